//! Keywords of a phrase, such as `each side`, that hint at what the numbers beside them mean.

use crate::english::Atoms;
use crate::lex::kind::Kind::{self, *};

const AGAIN: &str =
    "repeat|repeated|again|twice|thrice|pattern|same|in reverse|reverse order|back down";

/// A set of signs, as bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Signs(u32);

impl Signs {
    pub const REST: Self = Self(1);
    pub const CAP: Self = Self(1 << 1);
    pub const AMRAP: Self = Self(1 << 2);
    pub const EMOM: Self = Self(1 << 3);
    pub const TABATA: Self = Self(1 << 4);
    pub const ROUNDS: Self = Self(1 << 5);
    pub const HEADING: Self = Self(1 << 6);
    /// A time may be that allowed for the work: `in 12 minutes`, `on a 3:00 clock`.
    pub const CLOCK: Self = Self(1 << 7);
    /// An amount may hold more than once: `each side`, `between sets`.
    pub const SPREADS: Self = Self(1 << 8);
    /// Earlier work may come again: `repeat in reverse`.
    pub const REPEATS: Self = Self(1 << 9);
    /// It is a remark, a condition or a choice, and so no plain step or header.
    pub const TALK: Self = Self(1 << 10);
    /// `each side`, `per leg`
    pub const SIDES: Self = Self(1 << 11);
    /// `in the remaining time`, which may be that of a heading
    pub const REMAINS: Self = Self(1 << 12);
    pub const TEAM: Self = Self(1 << 13);
    /// The `on` of `40s on, 20s off`
    pub const WORK: Self = Self(1 << 14);
    /// A pace, which describes work and is none.
    pub const ASIDE: Self = Self(1 << 15);
    pub const TWO_WEIGHTS: Self = Self(1 << 16);
    /// `Total: 600m`
    pub const TOTAL: Self = Self(1 << 17);
    /// `Rx`, `Scaled`
    pub const LEVEL: Self = Self(1 << 18);
    pub const CLOCKS: Self = Self::CAP.and(Self::AMRAP).and(Self::EMOM).and(Self::TABATA);
    pub const HEADERS: Self = Self::CLOCKS.and(Self::ROUNDS);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Those of it that are among `others`.
    pub const fn only(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    /// Whether it has any of `others`.
    pub fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    /// The one that the words right beside a number give it, which is the next of `atoms`.
    pub fn beside(atoms: Atoms<'_>) -> Self {
        let is_a_link = |it: &Kind| matches!(it, Colon | Of | In | For | X | Dash);
        let before = atoms.taken().iter().rev().take(2).map(|it| it.kind).find(|it| !is_a_link(it));
        let after = atoms.skipping(1);
        let is_a_time = atoms.figure().is_some_and(|it| it.loose_time().is_some());
        match (before, after.peek()) {
            (_, Cap) if is_a_time => Self::CAP,
            (_, Amrap) if is_a_time => Self::AMRAP,
            (_, Rest) if is_a_time && after.peek_at(1) != Number => Self::REST,
            _ if is_a_time && after.is_one_of("off") => Self::REST,
            (_, On | Work) if is_a_time && matches!(after.peek_at(1), Number | Slash | Comma) => {
                Self::WORK
            }
            _ if after.is_one_of("pace") => Self::ASIDE,
            (Some(Amrap), next) if next == LineEnd || next.is_punctuation() => Self::AMRAP,
            (Some(Small), LineEnd)
                if atoms
                    .taken()
                    .iter()
                    .rev()
                    .take(2)
                    .any(|it| atoms.written_as(it).eq_ignore_ascii_case("total")) =>
            {
                Self::TOTAL
            }
            (Some(Team), next) if !next.is_in_a_name() => Self::TEAM,
            _ => Self::default(),
        }
    }

    /// Those of the next of `atoms`.
    pub fn of(atoms: Atoms<'_>) -> Self {
        match atoms.peek() {
            Rest => Self::REST,
            _ if atoms.is_one_of("dumbbells|kettlebells|dbs|kbs|double|dual|pair|two|hand") => {
                Self::TWO_WEIGHTS
            }
            // `50s`, `2 x 50`
            Number
                if atoms.written().ends_with(['s', 'S'])
                    || atoms.written() == "2" && atoms.peek_at(1) == X =>
            {
                Self::TWO_WEIGHTS
            }
            Cap => Self::CAP,
            Amrap => Self::AMRAP,
            Emom | Every => Self::EMOM.and(Self::SPREADS),
            Tabata => Self::TABATA.and(Self::SPREADS),
            // `5 rounds + 9` is a logged result, which a script may keep as a note.
            Rounds if atoms.peek_at(1) == Plus => Self::ROUNDS.and(Self::TALK),
            Rounds | Sets | Rft => Self::ROUNDS,
            Section => Self::HEADING,
            In | For | On | ForTime => Self::CLOCK,
            _ if atoms.is_one_of("e/s|p/s") => Self::SPREADS.and(Self::SIDES),
            Each | Slash if atoms.peek_at(1) == Limb => Self::SPREADS.and(Self::SIDES),
            Each | Between | After | Limb | Alternating => Self::SPREADS,
            Rule | Term if atoms.is_one_of(AGAIN) => Self::REPEATS,
            Rule | Term if atoms.written().to_ascii_lowercase().contains("remain") => {
                Self::CLOCK.and(Self::REMAINS)
            }
            Rule if atoms.is_one_of("death by|odd|even") => Self::EMOM,
            Rule => Self::CLOCK,
            Verb => Self::CLOCK.and(Self::TALK),
            Level => Self::TALK.and(Self::LEVEL),
            Talk | Condition | Score | Or | Men | Women => Self::TALK,
            Team => Self::TALK.and(Self::TEAM),
            _ if atoms.is_one_of("pause") => Self::REST.and(Self::TALK),
            _ if atoms.is_one_of("off|r|ri|rec|recovery|recover|break|transition") => Self::REST,
            _ if atoms.is_one_of("e|mom|momx|motm|minute|min") => Self::EMOM,
            _ if atoms.is_one_of("clock|window") => Self::CLOCK,
            _ => Self::default(),
        }
    }
}
