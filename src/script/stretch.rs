//! Cuts a script at the lines that name a day or a level, and puts diagnostics back in their places.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::compact::Marker;
use crate::lex;
use crate::reading::{Diagnostic, Mistake, locate};

/// The lines from one marker to the next. The first stretch of a script has no marker.
pub struct Stretch<'a> {
    pub marker: Option<Marker>,
    /// The line of its marker.
    pub heading: Lines<'a>,
    pub body: Lines<'a>,
}

/// Whole lines of a script.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub text: &'a str,
    /// How many bytes of the script come before them.
    pub start: usize,
    /// How many lines of the script come before them.
    lines_before: usize,
    count: usize,
}

pub fn divide(text: &str) -> Vec<Stretch<'_>> {
    let empty = |start, lines_before| Lines { text: "", start, lines_before, count: 0 };
    let mut stretches = Vec::new();
    let mut latest = Stretch { marker: None, heading: empty(0, 0), body: empty(0, 0) };
    let mut start = 0;
    for (number, line) in lex::text::lines(text).enumerate() {
        let end = start + line.len();
        match Marker::read(line) {
            None => {
                (latest.body.text, latest.body.count) =
                    (&text[latest.body.start..end], latest.body.count + 1)
            }
            Some((marker, length)) => {
                let (heading, comment) = line.split_at(length);
                let count = usize::from(!comment.is_empty());
                let body =
                    Lines { text: comment, count, ..empty(start + length, number + 1 - count) };
                let heading = Lines { text: heading, ..empty(start, number) };
                stretches.push(latest);
                latest = Stretch { marker: Some(marker), heading, body };
            }
        }
        start = end;
    }
    stretches.push(latest);
    stretches
}

/// The text of all `pieces`, to be read as one.
pub fn joined(pieces: &[Lines<'_>]) -> String {
    pieces.iter().map(|it| it.text).collect()
}

/// Moves `diagnostics` from their places in the [`joined`] text of `pieces` to those in the script.
pub fn relocate(diagnostics: &mut [Diagnostic], pieces: &[Lines<'_>]) {
    for diagnostic in diagnostics {
        let (own, _, lines) = piece_at(diagnostic.span.start, pieces);
        diagnostic.line = (diagnostic.line + own.lines_before).saturating_sub(lines).max(1);
        relocate_span(&mut diagnostic.span, pieces);
        let edits = diagnostic.fixes.iter_mut().flat_map(|it| &mut it.edits);
        edits.for_each(|it| relocate_span(&mut it.span, pieces));
    }
}

/// Like [`relocate`], for one span. It ends in the piece of its last byte.
pub fn relocate_span(span: &mut Range<usize>, pieces: &[Lines<'_>]) {
    let moved = |byte: usize, within: usize| {
        let (own, bytes, _) = piece_at(within, pieces);
        own.start + (byte - bytes).min(own.text.len())
    };
    *span = moved(span.start, span.start)..moved(span.end, span.end.max(span.start + 1) - 1);
}

/// The piece that holds a `byte` of the joined text, and the bytes and lines of those before it.
fn piece_at<'a>(byte: usize, pieces: &[Lines<'a>]) -> (Lines<'a>, usize, usize) {
    let (mut own, mut bytes, mut lines) = (pieces[0], 0, 0);
    for &next in &pieces[1..] {
        if byte < bytes + own.text.len() {
            break;
        }
        (own, bytes, lines) = (next, bytes + own.text.len(), lines + own.count);
    }
    (own, bytes, lines)
}

impl Stretch<'_> {
    /// `mistake`, at its marker.
    pub fn diagnostic(&self, mistake: Mistake) -> Vec<Diagnostic> {
        let line = self.heading.text;
        let bytes: Range<usize> = line.len() - line.trim_start().len()..line.trim_end().len();
        let mut diagnostics = locate(Vec::from([(bytes, mistake)]), line);
        relocate(&mut diagnostics, &[self.heading]);
        diagnostics
    }
}
