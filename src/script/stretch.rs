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
    /// How many lines do.
    lines_before: usize,
    count: usize,
}

pub fn divide(text: &str) -> Vec<Stretch<'_>> {
    let empty = |start, lines_before| Lines { text: "", start, lines_before, count: 0 };
    let mut stretches = Vec::new();
    let mut latest = Stretch { marker: None, heading: empty(0, 0), body: empty(0, 0) };
    let mut start = 0;
    for (number, line) in lines(text).enumerate() {
        let end = start + line.len();
        match Marker::read(line) {
            None => {
                (latest.body.text, latest.body.count) =
                    (&text[latest.body.start..end], latest.body.count + 1)
            }
            marker => {
                let heading = Lines { text: line, ..empty(start, number) };
                stretches.push(latest);
                latest = Stretch { marker, heading, body: empty(end, number + 1) };
            }
        }
        start = end;
    }
    stretches.push(latest);
    stretches
}

/// Each line of `text`, with its line end.
fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let length = text.split_inclusive(lex::is_line_end).next()?.len();
        let has_two_ends = text[..length].ends_with('\r') && text[length..].starts_with('\n');
        let line;
        (line, text) = text.split_at(length + usize::from(has_two_ends));
        Some(line)
    })
}

/// The text of all `pieces`, to be read as one.
pub fn joined(pieces: &[Lines<'_>]) -> String {
    pieces.iter().map(|it| it.text).collect()
}

/// Moves `diagnostics` from their places in the [`joined`] text of `pieces` to those in the script.
pub fn relocate(diagnostics: &mut [Diagnostic], pieces: &[Lines<'_>]) {
    for diagnostic in diagnostics {
        let (mut bytes, mut lines) = (0, 0);
        let mut earlier = pieces[..pieces.len() - 1].iter();
        let own = earlier.find(|it| {
            let is_it = diagnostic.span.start < bytes + it.text.len();
            (bytes, lines) =
                if is_it { (bytes, lines) } else { (bytes + it.text.len(), lines + it.count) };
            is_it
        });
        let own = own.unwrap_or(&pieces[pieces.len() - 1]);
        let moved = |byte: usize| own.start + (byte - bytes).min(own.text.len());
        diagnostic.span = moved(diagnostic.span.start)..moved(diagnostic.span.end);
        diagnostic.line = (diagnostic.line + own.lines_before).saturating_sub(lines).max(1);
    }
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
