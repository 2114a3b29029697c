//! Where a statement was written, which a parser notes on it as it reads.

use core::ops::Range;

/// The bytes of a step or a header, in the text that a parser was given.
///
/// It is no part of what a statement says: it is not stored, and all origins are equal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    start: u32,
    end: u32,
}

impl Origin {
    /// That of a statement that was built or loaded, or that a format such as a Tabata implies.
    pub const NONE: Self = Self { start: u32::MAX, end: 0 };

    /// They are empty if it has none.
    pub fn bytes(self) -> Range<usize> {
        self.start.min(self.end) as usize..self.end as usize
    }

    pub fn or(self, other: Self) -> Self {
        if self.end == 0 { other } else { self }
    }

    /// The shortest stretch that holds both.
    pub fn and(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

impl Default for Origin {
    fn default() -> Self {
        Self::NONE
    }
}

/// The limit on text keeps every position within 32 bits.
impl From<Range<usize>> for Origin {
    fn from(bytes: Range<usize>) -> Self {
        Self { start: bytes.start as u32, end: bytes.end as u32 }
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origin {}
