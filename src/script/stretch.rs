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
    for (number, line) in lines(text).enumerate() {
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
        // What the pieces before its own take up.
        let (mut bytes, mut lines, mut own) = (0, 0, &pieces[0]);
        for next in &pieces[1..] {
            if diagnostic.span.start < bytes + own.text.len() {
                break;
            }
            (bytes, lines, own) = (bytes + own.text.len(), lines + own.count, next);
        }
        let moved = |byte: usize| own.start + (byte - bytes).min(own.text.len());
        diagnostic.span = moved(diagnostic.span.start)..moved(diagnostic.span.end);
        for edit in diagnostic.fixes.iter_mut().flat_map(|it| &mut it.edits) {
            edit.span = moved(edit.span.start.max(bytes))..moved(edit.span.end.max(bytes));
        }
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
