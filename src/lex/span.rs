//! Where a value was written.

use core::ops::Range;

/// A run of atoms, by their positions in the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

/// A value, and the atoms to claim once it has reached the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

impl Span {
    /// The limit on text keeps every position within 32 bits.
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this one to the end of `last`.
    pub fn through(self, last: Self) -> Self {
        Self { start: self.start.min(last.start), end: self.end.max(last.end) }
    }

    /// Whether it ends before `other` begins.
    pub fn precedes(self, other: Self) -> bool {
        self.end <= other.start
    }

    /// Whether `other` begins where this ends, which no line end allows.
    pub fn touches(self, other: Self) -> bool {
        self.end == other.start
    }

    pub fn holding<T>(self, value: T) -> Spanned<T> {
        Spanned { value, span: self }
    }
}
