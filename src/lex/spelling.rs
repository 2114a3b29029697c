//! Interns words: finds each in the vocabulary, by an index that is built while the crate compiles.

use super::kind::Kind;
use super::letters;
use super::vocabulary::{KINDS, TEXT};
use crate::catalogue::hash;

/// A word of the vocabulary, in any of its spellings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Word(pub u16);

/// What the index holds of one spelling. It is the value of a word's token.
///
/// From the lowest bit: its word, two flags, its length, and where it starts in [`TEXT`].
#[derive(Clone, Copy, Default)]
pub struct IndexSlot(pub u32);

/// A word or a few, gathered to be looked up.
#[derive(Clone, Copy, Default)]
pub struct Spelling {
    /// No keyword is longer.
    bytes: [u8; 24],
    length: usize,
}

const MOST_WORDS: usize = 1 << 9;
const OPENS_A_KEYWORD: u32 = 1 << 9;
const IS_FOREIGN: u32 = 1 << 10;
/// Over half of the index stays empty, so a search for an unknown word is short.
const SLOTS: usize = 4096;

static INDEX: [IndexSlot; SLOTS] = index().0;
static KIND_OF_WORD: [Kind; MOST_WORDS] = index().1;

impl Word {
    /// Stands for every word that is not in the vocabulary.
    pub const UNKNOWN: Self = Self(0);

    /// The word that has `spelling`. A rule that asks for an unknown one does not compile.
    pub const fn of(spelling: &[u8]) -> Self {
        let word = INDEX[slot(&INDEX, spelling)].word();
        assert!(word.0 != 0, "a rule has a word that is not in the vocabulary");
        word
    }

    /// The first word of `kind`, which a mark or a sign such as `&` stands for.
    pub fn of_kind(kind: Kind) -> Self {
        Self(KIND_OF_WORD.iter().position(|&it| it == kind).unwrap_or_default() as u16)
    }

    pub const fn kind(self) -> Kind {
        KIND_OF_WORD[self.0 as usize % MOST_WORDS]
    }
}

impl IndexSlot {
    pub const fn word(self) -> Word {
        Word((self.0 as usize % MOST_WORDS) as u16)
    }

    /// Its kind to the strict grammar, which knows only English.
    pub fn kind(self) -> Kind {
        if self.0 & IS_FOREIGN == 0 { self.word().kind() } else { Kind::Term }
    }

    /// Whether a keyword of several tokens begins with it.
    pub fn opens_a_keyword(self) -> bool {
        self.0 & OPENS_A_KEYWORD != 0
    }

    const fn spelling(self) -> &'static [u8] {
        TEXT.as_bytes().split_at((self.0 >> 16) as usize).1.split_at((self.0 >> 11) as usize % 32).0
    }
}

impl Spelling {
    /// `word` in lower case, unless it is too long for a keyword or has a letter that none has.
    pub fn of(word: &str) -> Option<Self> {
        let mut spelling = Self { length: word.len(), ..Self::default() };
        let is_plain = |(slot, byte): (&mut u8, u8)| {
            *slot = byte | 0x20;
            slot.is_ascii_lowercase()
        };
        let room = spelling.bytes.get_mut(..word.len());
        match room.is_some_and(|it| it.iter_mut().zip(word.bytes()).all(is_plain)) {
            true => Some(spelling),
            false => Self::default().and(word),
        }
    }

    /// With `text` added, unless that makes it unlike any keyword.
    pub fn and(mut self, text: &str) -> Option<Self> {
        for c in text.chars().map(letters::unaccented).filter(|&c| c != '\'') {
            *self.bytes.get_mut(self.length)? = u8::try_from(c.to_ascii_lowercase()).ok()?;
            self.length += 1;
        }
        Some(self)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    pub fn look_up(&self) -> IndexSlot {
        INDEX[slot(&INDEX, self.as_bytes())]
    }
}

/// The slot of `index` that has `spelling`, or else the empty one where it belongs.
const fn slot(index: &[IndexSlot; SLOTS], spelling: &[u8]) -> usize {
    let mut slot = hash(spelling) as usize % SLOTS;
    while index[slot].0 != 0 && !are_equal(index[slot].spelling(), spelling) {
        slot = (slot + 1) % SLOTS;
    }
    slot
}

/// `a == b`, which a constant cannot use.
pub const fn are_equal(a: &[u8], b: &[u8]) -> bool {
    let mut same = 0;
    while a.len() == b.len() && same < a.len() && a[same] == b[same] {
        same += 1;
    }
    same == a.len() && same == b.len()
}

const fn index() -> ([IndexSlot; SLOTS], [Kind; MOST_WORDS]) {
    let (mut index, mut kinds) = ([IndexSlot(0); SLOTS], [Kind::Other; MOST_WORDS]);
    let (mut at, mut start, mut line, mut word, mut flags) = (0, 0, 0, 0, 0);
    while at < TEXT.len() {
        let byte = TEXT.as_bytes()[at];
        let ends = matches!(byte, b' ' | b'|' | b'~');
        // Each start of a longer keyword gets a slot too, which says so.
        let is_inside = at > start
            && (matches!(byte, b'_' | b'/' | b'+' | b'0'..=b'9')
                || TEXT.as_bytes()[at - 1].is_ascii_digit());
        if ends || is_inside {
            let place = IndexSlot((start << 16 | (at - start) << 11) as u32);
            let entry = &mut index[slot(&index, place.spelling())];
            assert!(!ends || entry.word().0 == 0, "the vocabulary has a spelling twice");
            entry.0 = entry.0 & 0x7ff | place.0 | if ends { word | flags } else { OPENS_A_KEYWORD };
        }
        match byte {
            b' ' => (kinds[word as usize], word, flags) = (KINDS[line], word + 1, 0),
            b'~' => flags = IS_FOREIGN,
            b'\n' => line += 1,
            _ => {}
        }
        at += 1;
        start = if ends || byte == b'\n' { at } else { start };
    }
    (index, kinds)
}
