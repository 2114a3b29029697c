//! Spans for an editor to colour.

use alloc::vec::Vec;
use core::ops::Range;

use serde::Serialize;

/// A stretch of a script with one role.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Highlight {
    /// Its role.
    pub kind: HighlightKind,
    /// Where it is, in the units that index a string: bytes in Rust.
    pub span: Range<usize>,
}

/// The roles of a [`Highlight`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HighlightKind {
    /// A word of a header, a label such as `Buy-in`, or `Rest`.
    Keyword,
    /// A time.
    Time,
    /// Any other number, with its unit.
    Quantity,
    /// A word of a step.
    Movement,
    /// A note, a heading or prose.
    Note,
}

/// The highlights of a text so far.
#[derive(Default)]
pub struct Highlights {
    pub all: Vec<Highlight>,
    /// Whether the latest is on the line that is being read.
    is_open: bool,
}

impl Highlights {
    /// Adds `span`. Neighbours of one kind become one, but each quantity stands alone.
    pub fn add(&mut self, kind: HighlightKind, span: Range<usize>) {
        match self.all.last_mut().filter(|_| self.is_open && kind != HighlightKind::Quantity) {
            Some(latest) if latest.kind == kind => latest.span.end = span.end,
            _ => self.all.push(Highlight { kind, span }),
        }
        self.is_open = true;
    }

    pub fn end_line(&mut self) {
        self.is_open = false;
    }
}
