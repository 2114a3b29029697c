//! The table, packed while the crate is compiled. A watch links all of it, and this takes 10 KiB
//! where a map of strings takes 21.

use core::num::NonZeroU32;

use super::entry::{Dimension, Equipment, Loading, Row};
use super::table::{FAMILIES, MOVEMENTS};

/// What is known of one movement, or of one family of them.
///
/// From its lowest bit on, it has 5 bits for its dimensions, 2 for its loading, 5 for its equipment,
/// 6 for the length of its id, and 14 for where its spellings begin in [`TEXT`], the id first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing(NonZeroU32);

impl Listing {
    const fn new(row: &Row, start: usize) -> Self {
        let (id_length, kinds) =
            (row.spellings[0].len(), (row.equipment as u32) << 2 | row.loading as u32);
        assert!(start < 1 << 14 && id_length < 1 << 6, "an entry needs more bits");
        let bits =
            (start as u32) << 18 | (id_length as u32) << 12 | kinds << 5 | row.dimensions as u32;
        Self(NonZeroU32::new(bits).expect("a movement has a dimension"))
    }

    fn bits(self, first: u32, count: u32) -> usize {
        (self.0.get() >> first & ((1 << count) - 1)) as usize
    }

    fn start(self) -> usize {
        self.bits(18, 14)
    }

    /// Singular, in lower case and hyphenated.
    pub fn id(self) -> &'static str {
        &TEXT[self.start()..][..self.bits(12, 6)]
    }

    /// Its id, and then its other spellings.
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        let next = ENTRIES.iter().map(|it| it.start()).find(|&it| it > self.start());
        TEXT[self.start()..next.unwrap_or(TEXT.len()) - 1].split(' ')
    }

    pub fn equipment(self) -> Equipment {
        Equipment::ALL[self.bits(7, 5)]
    }

    pub fn loading(self) -> Loading {
        [Loading::Loaded, Loading::Unloaded, Loading::Either][self.bits(5, 2)]
    }

    pub fn takes(self, dimension: Dimension) -> bool {
        self.bits(0, 5) & dimension as usize != 0
    }

    pub fn takes_only(self, dimension: Dimension) -> bool {
        self.bits(0, 5) == dimension as usize
    }
}

/// Every movement that has an id.
pub fn all() -> impl Iterator<Item = Listing> {
    ENTRIES[..MOVEMENTS.len()].iter().copied()
}

/// The movement that `key` spells.
pub fn movement(key: &str) -> Option<Listing> {
    find(key, false)
}

/// The family that the one word `key` names.
pub fn family(key: &str) -> Option<Listing> {
    find(key, true)
}

/// Each word of each spelling.
pub fn words() -> impl Iterator<Item = &'static str> {
    TEXT.split(['-', ' ']).filter(|word| !word.is_empty())
}

fn find(key: &str, is_a_family: bool) -> Option<Listing> {
    let (first, tag) = place(key);
    let slots = (first..).map(|slot| INDEX[slot % SLOTS]).take_while(|&slot| slot != EMPTY);
    let rows = slots.filter(|slot| slot % TAGS == tag).map(|slot| usize::from(slot / TAGS));
    let mut rows = rows.filter(|&row| (row >= MOVEMENTS.len()) == is_a_family);
    let spells_it = |&row: &usize| {
        let end = ENTRIES.get(row + 1).map_or(TEXT.len(), |next| next.start());
        let spellings = &TEXT.as_bytes()[ENTRIES[row].start()..end - 1];
        spellings.split(|&byte| byte == b' ').any(|it| it == key.as_bytes())
    };
    rows.find(spells_it).map(|row| ENTRIES[row])
}

const ROWS: usize = MOVEMENTS.len() + FAMILIES.len();
/// A slot of the hash index holds a row and a tag, which spares most comparisons of text.
const SLOTS: usize = 1024;
const TAGS: u16 = 128;
const EMPTY: u16 = u16::MAX;

/// A constant of its own, since a reference into [`Packed`] would link all of that a second time.
const BYTES: [u8; pack::<0>().length] = pack::<{ pack::<0>().length }>().text;

/// Every spelling, each with a space after it.
static TEXT: &str = match core::str::from_utf8(&BYTES) {
    Ok(text) => text,
    Err(_) => panic!("a spelling is text"),
};
static ENTRIES: [Listing; ROWS] = pack::<0>().entries;
static INDEX: [u16; SLOTS] = pack::<0>().index;

/// The first slot for `key`, and its tag.
const fn place(key: &str) -> (usize, u16) {
    let hash = hash(key.as_bytes());
    (hash as usize % SLOTS, (hash >> 16) as u16 % TAGS)
}

/// FNV-1a, which is quick for a short word.
pub const fn hash(mut bytes: &[u8]) -> u32 {
    let mut hash: u32 = 0x811c_9dc5;
    while let [byte, later @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), later);
    }
    hash
}

struct Packed<const LENGTH: usize> {
    text: [u8; LENGTH],
    length: usize,
    entries: [Listing; ROWS],
    index: [u16; SLOTS],
}

/// Packs the table, with as much of its text as `LENGTH` has room for.
const fn pack<const LENGTH: usize>() -> Packed<LENGTH> {
    assert!(ROWS < (EMPTY / TAGS) as usize, "a slot needs more bits for its row");
    let entries = [Listing(NonZeroU32::MIN); ROWS];
    let mut packed = Packed { text: [b' '; LENGTH], length: 0, entries, index: [EMPTY; SLOTS] };
    let mut row = 0;
    while row < ROWS {
        let own =
            if row < MOVEMENTS.len() { &MOVEMENTS[row] } else { &FAMILIES[row - MOVEMENTS.len()] };
        packed.entries[row] = Listing::new(own, packed.length);
        let mut spellings = own.spellings;
        while let [spelling, others @ ..] = spellings {
            let (mut slot, tag) = place(spelling);
            while packed.index[slot % SLOTS] != EMPTY {
                slot += 1;
            }
            packed.index[slot % SLOTS] = row as u16 * TAGS + tag;
            if LENGTH > 0 {
                let room = packed.text.split_at_mut(packed.length).1;
                room.split_at_mut(spelling.len()).0.copy_from_slice(spelling.as_bytes());
            }
            (packed.length, spellings) = (packed.length + spelling.len() + 1, others);
        }
        row += 1;
    }
    packed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_finds_its_own_row_and_the_index_has_room() {
        for (rows, is_a_family) in [(MOVEMENTS, false), (FAMILIES, true)] {
            for (row, spelling) in
                rows.iter().flat_map(|it| it.spellings.iter().map(move |own| (it, own)))
            {
                let found = find(spelling, is_a_family)
                    .map(|it| (it.id(), it.equipment(), it.loading(), it.bits(0, 5) as u8));
                assert_eq!(
                    found,
                    Some((row.spellings[0], row.equipment, row.loading, row.dimensions)),
                    "{spelling}"
                );
            }
        }
        assert_eq!((movement(""), movement("carry"), family("pull-up")), (None, None, None));
        assert!(INDEX.iter().filter(|&&it| it != EMPTY).count() < SLOTS * 3 / 4);
    }
}
