//! What the words of a phrase suggest about the numbers beside them.

use crate::english::Atoms;
use crate::lex::kind::Kind::*;

const AGAIN: &str =
    "repeat|repeated|again|twice|thrice|pattern|same|in reverse|reverse order|back down";

/// A set of signs, as bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Signs(u16);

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
    pub const HEADERS: Self =
        Self::CAP.and(Self::AMRAP).and(Self::EMOM).and(Self::TABATA).and(Self::ROUNDS);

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

    /// Those of the next of `atoms`.
    pub fn of(atoms: Atoms<'_>) -> Self {
        match atoms.peek() {
            Rest => Self::REST,
            Cap => Self::CAP,
            Amrap => Self::AMRAP,
            Emom | Every => Self::EMOM.and(Self::SPREADS),
            Tabata => Self::TABATA.and(Self::SPREADS),
            Rounds | Sets | Rft => Self::ROUNDS,
            Section => Self::HEADING,
            In | For | On | ForTime => Self::CLOCK,
            Each if atoms.peek_at(1) == Limb => Self::SPREADS.and(Self::SIDES),
            Each | Between | After | Limb | Alternating => Self::SPREADS,
            Rule | Term if atoms.is_one_of(AGAIN) => Self::REPEATS,
            Rule | Term if atoms.written().to_ascii_lowercase().contains("remain") => {
                Self::CLOCK.and(Self::REMAINS)
            }
            Rule => Self::CLOCK,
            Verb => Self::CLOCK.and(Self::TALK),
            Talk | Condition | Level | Score | Team | Or | Men | Women => Self::TALK,
            _ if atoms.is_one_of("pause") => Self::REST.and(Self::TALK),
            _ if atoms.is_one_of("off|r|ri|rec|recovery|recover|break|transition") => Self::REST,
            _ if atoms.is_one_of("e|mom|momx|motm|minute|min") => Self::EMOM,
            _ if atoms.is_one_of("clock|window") => Self::CLOCK,
            _ => Self::default(),
        }
    }
}
