//! Positions in bytes and characters, in the units by which another language counts its strings.

use alloc::vec::Vec;
use core::cell::OnceCell;
use core::iter;
use core::ops::Range;

use wodloop::{Diagnostic, Spans, limits};

/// Converts positions in one text. Most scripts have none to convert, so it counts only on demand.
pub struct Positions<'a> {
    text: &'a str,
    units_of: fn(char) -> usize,
    counts: OnceCell<Option<Counts>>,
}

struct Counts {
    /// For each byte, and for the end: the characters before it, and their units.
    before_byte: Vec<(usize, usize)>,
    /// For each character, and for the end: the units before it.
    before_char: Vec<usize>,
}

impl<'a> Positions<'a> {
    pub fn of(text: &'a str, units_of: fn(char) -> usize) -> Self {
        Self { text, units_of, counts: OnceCell::new() }
    }

    /// ASCII needs no counts, as all languages count it alike. Nor does text above the limit on
    /// size, whose one error is at its start.
    fn counts(&self) -> Option<&Counts> {
        let needs_counts = || self.text.len() <= limits::TEXT_BYTES && !self.text.is_ascii();
        self.counts.get_or_init(|| needs_counts().then(|| self.count())).as_ref()
    }

    fn count(&self) -> Counts {
        let (mut before_byte, mut before_char, mut units) = (Vec::new(), Vec::new(), 0);
        for (chars, c) in self.text.chars().chain(['\0']).enumerate() {
            before_byte.extend(iter::repeat_n((chars, units), c.len_utf8()));
            before_char.push(units);
            units += (self.units_of)(c);
        }
        Counts { before_byte, before_char }
    }

    pub fn convert(&self, span: &mut Range<usize>) {
        if let Some(Counts { before_byte, .. }) = self.counts() {
            *span = before_byte[span.start].1..before_byte[span.end].1;
        }
    }

    #[allow(dead_code, reason = "the build of `wodloop/translate` gives no spans")]
    pub fn converted_spans(&self, mut spans: Spans) -> Spans {
        if self.counts().is_some() {
            spans.relocate(&|span| self.convert(span));
        }
        spans
    }

    pub fn converted(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        for diagnostic in &mut diagnostics {
            let Some(Counts { before_byte, before_char }) = self.counts() else { break };
            let (chars, units) = before_byte[diagnostic.span.start];
            diagnostic.column = 1 + units - before_char[chars + 1 - diagnostic.column];
            self.convert(&mut diagnostic.span);
            diagnostic
                .fixes
                .iter_mut()
                .flat_map(|it| &mut it.edits)
                .for_each(|it| self.convert(&mut it.span));
        }
        diagnostics
    }
}
