//! Looks words up in the vocabulary, through an index that is built while the crate is compiled.

use super::kind::Kind;
use super::letters;
use super::vocabulary::WORDS;
use crate::catalogue::hash;

/// A word or a few, gathered to be looked up.
#[derive(Clone, Copy, Default)]
pub struct Spelling {
    /// No keyword is longer.
    bytes: [u8; 24],
    length: usize,
}

impl Spelling {
    /// `word` in lower case, unless it is too long for a keyword or has a letter that none has.
    pub fn of(word: &str) -> Option<Self> {
        let mut spelling = Self { length: word.len(), ..Self::default() };
        let is_plain = |(slot, byte): (&mut u8, u8)| {
            *slot = byte | 0x20;
            slot.is_ascii_lowercase()
        };
        match spelling
            .bytes
            .get_mut(..word.len())
            .is_some_and(|it| it.iter_mut().zip(word.bytes()).all(is_plain))
        {
            true => Some(spelling),
            false => Self::default().and(word),
        }
    }

    /// With `text` added, unless that makes it unlike any keyword.
    pub fn and(mut self, text: &str) -> Option<Self> {
        for c in text.chars().map(letters::plain).filter(|&c| c != '\'') {
            *self.bytes.get_mut(self.length)? = u8::try_from(c.to_ascii_lowercase()).ok()?;
            self.length += 1;
        }
        Some(self)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    pub fn look_up(&self) -> Option<Kind> {
        let first = hash(self.as_bytes()) as usize % SLOTS;
        let mut entries = (first..).map_while(|slot| WORDS.get(usize::from(INDEX[slot % SLOTS])));
        entries.find(|it| it.0.as_bytes() == self.as_bytes()).map(|it| it.1)
    }
}

/// The size of the hash index. Over half of it stays empty, so a search for an unknown word is short.
const SLOTS: usize = 2048;
const EMPTY: u16 = u16::MAX;

/// The position in [`WORDS`] of each spelling, at the first free slot from its hash on.
static INDEX: [u16; SLOTS] = {
    assert!(WORDS.len() < SLOTS / 2, "the index needs more slots");
    let (mut index, mut position) = ([EMPTY; SLOTS], 0);
    while position < WORDS.len() {
        let mut slot = hash(WORDS[position].0.as_bytes()) as usize;
        while index[slot % SLOTS] != EMPTY {
            slot = slot % SLOTS + 1;
        }
        index[slot % SLOTS] = position as u16;
        position += 1;
    }
    index
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_can_be_found() {
        for &(spelling, kind) in WORDS {
            assert_eq!(Spelling::default().and(spelling).and_then(|it| it.look_up()), Some(kind));
            let first = spelling.split(|c: char| !c.is_ascii_lowercase()).next().unwrap();
            assert!(WORDS.iter().any(|it| it.0 == first), "{spelling}");
        }
    }
}
