//! The table, packed while the crate is compiled. A watch links all of it, and this takes 12 KiB
//! where a map of strings takes 21.

use super::entry::{Dimension, Equipment, Loading, Row};
use super::table::{FAMILIES, MOVEMENTS};

/// What is known of one movement, or of one family of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Where its spellings begin in [`TEXT`], the id first.
    start: u16,
    id_length: u8,
    pub equipment: Equipment,
    pub loading: Loading,
    /// A bit for each [`Dimension`] that it takes.
    pub dimensions: u8,
}

impl Entry {
    /// Singular, in lower case and hyphenated.
    pub fn id(&self) -> &'static str {
        &TEXT[self.start.into()..][..self.id_length.into()]
    }

    pub fn takes(&self, dimension: Dimension) -> bool {
        self.dimensions & dimension as u8 != 0
    }
}

/// The movement that `key` spells.
pub fn movement(key: &str) -> Option<&'static Entry> {
    find(key, false)
}

/// The family that the one word `key` names.
pub fn family(key: &str) -> Option<&'static Entry> {
    find(key, true)
}

/// Each word of each spelling.
pub fn words() -> impl Iterator<Item = &'static str> {
    TEXT.split(['-', ' ']).filter(|word| !word.is_empty())
}

fn find(key: &str, is_a_family: bool) -> Option<&'static Entry> {
    let (first, tag) = hash(key);
    let slots = (first..).map(|slot| INDEX[slot % SLOTS]).take_while(|&slot| slot != EMPTY);
    let rows = slots.filter(|slot| slot % TAGS == tag).map(|slot| usize::from(slot / TAGS));
    let mut rows = rows.filter(|&row| (row >= MOVEMENTS.len()) == is_a_family);
    let spells_it = |&row: &usize| {
        let end = ENTRIES.get(row + 1).map_or(TEXT.len(), |next| next.start.into());
        let spellings = &TEXT.as_bytes()[ENTRIES[row].start.into()..end - 1];
        spellings.split(|&byte| byte == b' ').any(|it| it == key.as_bytes())
    };
    rows.find(spells_it).map(|row| &ENTRIES[row])
}

const ROWS: usize = MOVEMENTS.len() + FAMILIES.len();
/// A slot of the hash index holds a row and a tag, which spares most comparisons of text.
const SLOTS: usize = 1024;
const TAGS: u16 = 128;
const EMPTY: u16 = u16::MAX;

/// Every spelling, each with a space after it.
static TEXT: &str = match core::str::from_utf8(&pack::<{ pack::<0>().length }>().text) {
    Ok(text) => text,
    Err(_) => panic!("a spelling is text"),
};
static ENTRIES: [Entry; ROWS] = pack::<0>().entries;
static INDEX: [u16; SLOTS] = pack::<0>().index;

/// The first slot for `key`, and its tag, by FNV-1a.
const fn hash(key: &str) -> (usize, u16) {
    let (mut hash, mut bytes) = (0x811c_9dc5_u32, key.as_bytes());
    while let [byte, later @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), later);
    }
    (hash as usize % SLOTS, (hash >> 16) as u16 % TAGS)
}

struct Packed<const LENGTH: usize> {
    text: [u8; LENGTH],
    length: usize,
    entries: [Entry; ROWS],
    index: [u16; SLOTS],
}

/// Packs the table, with as much of its text as `LENGTH` has room for.
const fn pack<const LENGTH: usize>() -> Packed<LENGTH> {
    assert!(ROWS < (EMPTY / TAGS) as usize, "a slot needs more bits for its row");
    let (equipment, loading) = (Equipment::Floor, Loading::Unloaded);
    let entries = [Entry { start: 0, id_length: 0, equipment, loading, dimensions: 0 }; ROWS];
    let mut packed = Packed { text: [b' '; LENGTH], length: 0, entries, index: [EMPTY; SLOTS] };
    let mut row = 0;
    while row < ROWS {
        let Row { mut spellings, equipment, loading, dimensions } =
            *if row < MOVEMENTS.len() { &MOVEMENTS[row] } else { &FAMILIES[row - MOVEMENTS.len()] };
        let (start, id_length) = (packed.length as u16, spellings[0].len() as u8);
        packed.entries[row] = Entry { start, id_length, equipment, loading, dimensions };
        while let [spelling, others @ ..] = spellings {
            let (mut slot, tag) = hash(spelling);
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
                let found = find(spelling, is_a_family).map(|it| (it.id(), it.dimensions));
                assert_eq!(found, Some((row.spellings[0], row.dimensions)), "{spelling}");
            }
        }
        assert_eq!((movement(""), movement("carry"), family("pull-up")), (None, None, None));
        assert!(INDEX.iter().filter(|&&it| it != EMPTY).count() < SLOTS * 3 / 4);
    }
}
