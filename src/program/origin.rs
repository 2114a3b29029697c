//! Where a statement was written, which a parser notes on it as it reads.

use core::ops::Range;

/// The bytes of a step or a header, in the text that a parser was given.
///
/// It is no part of what a statement says: it is not stored, and all origins are equal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    // The limit on text keeps a position within three bytes, and six fit in what a step has spare.
    start: [u8; 3],
    end: [u8; 3],
}

impl Origin {
    /// The origin of a statement that was built or loaded, or that a format such as a Tabata implies.
    pub const NONE: Self = Self { start: [0; 3], end: [0; 3] };

    /// Its bytes, which are empty for [`NONE`](Self::NONE).
    pub fn bytes(self) -> Range<usize> {
        let position = |[a, b, c]: [u8; 3]| u32::from_le_bytes([a, b, c, 0]) as usize;
        position(self.start)..position(self.end)
    }

    pub fn or(self, other: Self) -> Self {
        if self.end == [0; 3] { other } else { self }
    }

    /// The shortest stretch that holds both.
    pub fn and(self, other: Self) -> Self {
        let (own, other) = (self.or(other).bytes(), other.or(self).bytes());
        (own.start.min(other.start)..own.end.max(other.end)).into()
    }
}

impl Default for Origin {
    fn default() -> Self {
        Self::NONE
    }
}

impl From<Range<usize>> for Origin {
    fn from(Range { start, end }: Range<usize>) -> Self {
        let packed = |it: usize| [it as u8, (it >> 8) as u8, (it >> 16) as u8];
        Self { start: packed(start), end: packed(end) }
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origin {}
