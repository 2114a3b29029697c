//! Where a statement was written, which a parser notes on it as it reads.

use core::ops::Range;

/// The bytes of a step or a header, in the text that a parser was given.
///
/// It is no part of what a statement says: it is not stored, and all origins are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    start: u32,
    end: u32,
}

impl Origin {
    /// That of a statement that was built or loaded, or that a format such as a Tabata implies.
    pub const NONE: Self = Self { start: 0, end: 0 };

    pub fn bytes(self) -> Option<Range<usize>> {
        (self.start < self.end).then_some(self.start as usize..self.end as usize)
    }

    /// The shortest stretch that holds both.
    pub fn and(self, other: Self) -> Self {
        match (self.bytes(), other.bytes()) {
            (None, _) => other,
            (_, None) => self,
            _ => Self { start: self.start.min(other.start), end: self.end.max(other.end) },
        }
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
