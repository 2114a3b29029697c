//! The classes of words, and how a word is looked up in the vocabulary.

use super::vocabulary;
use crate::program::{LengthUnit, LoadUnit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Word {
    // Numbers and units.
    Count(u8), Half, Seconds, Minutes, Hours, Weight(LoadUnit), Length(LengthUnit), Calories, Reps,
    Body, Rm, X,
    /// Metres, minutes or men.
    M,
    /// `in`, which may be inches.
    In,

    // Headers.
    Rounds, Times, Sets, Rft, Amrap, Emom, E, Mom, Every, Tabata, Death, Cap, Time, Clock, Load,
    Many, Possible, Alternating, Intervals, Ladder, Work, Off, Rest, Between, Max, Total, Effort,
    Remaining, Etc, Score, Heavy,
    /// A verb that only introduces the work, as in `Complete 3 rounds`.
    Complete,
    /// A verb that introduces a heavy lift, as in `Find a 1-rep max`.
    Find,

    // Labels.
    Then, Directly, Buy, Cash, Out, Odd, Even, Part, Men, Women, Rx, Use,
    /// The name of a section of a class.
    Section,

    // Small words.
    A, After, And, As, At, By, Each, For, Of, On, Or, The, To, With,

    // Words that tell steps from prose.
    /// Names a movement.
    Move(Loading),
    Gear(Gear),
    /// `front` and `back`, which make a squat a loaded one.
    Rack,
    /// `arm`, `leg` or `side`.
    Limb,
    /// Says how a movement is done, and is none itself.
    Manner,
    /// Suggests a rule that the engine cannot follow.
    Rule,
    /// Suggests several athletes.
    Team,
    /// Belongs in a sentence, not in a name.
    Talk,
    /// Begins an instruction.
    Instruction,
    /// Belongs to a sign-off or a date, whose numbers prescribe nothing.
    Chatter,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Loading {
    /// It takes a load.
    Lift,
    /// It takes a load only if the name says so.
    Free,
    /// A squat, which is a lift with a word such as `front` before it.
    Squat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gear {
    Barbell,
    Dumbbell,
    Kettlebell,
    Ball,
    Sandbag,
    Plate,
    Sled,
    Vest,
    Box,
    Rope,
}

/// No word in the vocabulary is longer.
const LONGEST: usize = 14;

static KEYWORDS: Index<1024> = Index::new(vocabulary::KEYWORDS);
static NOUNS: Index<512> = Index::new(vocabulary::NOUNS);

#[inline(never)]
pub(super) fn look_up(text: &str) -> Word {
    let mut buffer = [0; LONGEST];
    let Some(lower) = buffer.get_mut(..text.len()) else { return Word::Other };
    // Setting this bit lowers an ASCII letter, and leaves other text unlike any keyword.
    lower.iter_mut().zip(text.bytes()).for_each(|(lower, byte)| *lower = byte | 0x20);
    KEYWORDS.get(lower).or_else(|| NOUNS.get(singular(lower))).unwrap_or(Word::Other)
}

/// A hash table that is filled at compile time. It is a fifth of the size of a `match`.
struct Index<const SLOTS: usize>([Option<(&'static [u8], Word)>; SLOTS]);

impl<const SLOTS: usize> Index<SLOTS> {
    const fn new(mut entries: &[(Word, &'static str)]) -> Self {
        let mut slots = [None; SLOTS];
        while let [(word, spellings), later @ ..] = entries {
            let mut rest = spellings.as_bytes();
            while !rest.is_empty() {
                let mut length = 0;
                while length < rest.len() && rest[length] != b' ' {
                    length += 1;
                }
                assert!(length <= LONGEST);
                let (spelling, after) = rest.split_at(length);
                let mut slot = Self::home(spelling);
                while slots[slot].is_some() {
                    slot = (slot + 1) % SLOTS;
                }
                slots[slot] = Some((spelling, *word));
                rest = after.trim_ascii_start();
            }
            entries = later;
        }
        Self(slots)
    }

    const fn home(spelling: &[u8]) -> usize {
        let [first, .., last] = *spelling else { return spelling.len() };
        let middle = spelling[spelling.len() / 2];
        let key = u32::from_le_bytes([first, middle, last, spelling.len() as u8]);
        (key.wrapping_mul(0x9e37_79b9) >> 16) as usize % SLOTS
    }

    fn get(&self, spelling: &[u8]) -> Option<Word> {
        let mut probes = (Self::home(spelling)..).map_while(|slot| self.0[slot % SLOTS]);
        probes.find(|&(known, _)| known == spelling).map(|(_, word)| word)
    }
}

/// `word` without a plural ending, which is all that comparing two names needs.
pub(super) fn singular(word: &[u8]) -> &[u8] {
    match word {
        [.., b's', b's'] => word,
        [.., b's', b's', b'e', b's'] | [.., b'h' | b'x', b'e', b's'] => &word[..word.len() - 2],
        [stem @ .., b's'] => stem,
        _ => word,
    }
}

impl Word {
    /// Whether it suggests a rule about when or how often to work.
    pub fn is_scheduling(self) -> bool {
        use Word::*;
        matches!(
            self,
            Rule | Every
                | After
                | Between
                | Minutes
                | Rounds
                | Amrap
                | Emom
                | Tabata
                | Cap
                | Etc
                | Remaining
                | Rft
                | Then
        )
    }

    /// Whether it can belong to a header and makes a line worth trying as one.
    pub fn hints_at_header(self) -> bool {
        use Word::*;
        matches!(
            self,
            Rounds
                | Times
                | Sets
                | Rft
                | Amrap
                | Emom
                | Mom
                | Every
                | Tabata
                | Death
                | Cap
                | Time
                | Clock
                | Many
                | Intervals
                | Work
                | Off
                | X
                | For
                | In
                | Rm
                | Max
                | Reps
                | Minutes
                | Heavy
                | To
        )
    }
}
