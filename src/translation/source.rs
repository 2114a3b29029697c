//! Cuts a text into phrases, and finds the numbers and the movements of each.
//!
//! It guesses at no structure, so it works on text that the English reader cannot read.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::quantities::{Units, Written};
use crate::catalogue::{self, Description};
use crate::english::{Atoms, Glossary, Page};
use crate::lex::kind::Kind::*;

/// A longer run of words is cut, which bounds the work of comparing a step with a phrase.
const LONGEST_PHRASE: usize = 24;

const AGAIN: &str =
    "repeat|repeated|again|twice|thrice|pattern|same|in reverse|reverse order|back down";

/// A line of a text, or a piece of one up to a comma, a full stop or the like.
#[derive(Default)]
pub struct Phrase {
    pub bytes: Range<usize>,
    pub numbers: Vec<(Range<usize>, Written)>,
    /// The known movements that it names.
    pub movements: Vec<Description>,
    /// Its words in their plain forms, and those of the ids of its movements.
    pub words: Vec<String>,
    pub signs: Signs,
    /// The signs of all the phrases of its line.
    pub line_signs: Signs,
}

/// What the words of a phrase suggest, as a set of bits.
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
    pub const HEADERS: Self =
        Self::CAP.and(Self::AMRAP).and(Self::EMOM).and(Self::TABATA).and(Self::ROUNDS);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has any of `others`.
    pub fn has(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    /// Those of the next of `atoms`.
    fn of(atoms: Atoms<'_>) -> Self {
        match atoms.peek() {
            Rest => Self::REST,
            Cap => Self::CAP,
            Amrap => Self::AMRAP,
            Emom | Every => Self::EMOM.and(Self::SPREADS),
            Tabata => Self::TABATA.and(Self::SPREADS),
            Rounds | Sets | Rft => Self::ROUNDS,
            Section => Self::HEADING,
            In | For | On | ForTime => Self::CLOCK,
            Each | Between | After | Limb | Alternating => Self::SPREADS,
            Rule | Term if atoms.is_one_of(AGAIN) => Self::REPEATS,
            Rule => Self::CLOCK,
            Verb => Self::CLOCK.and(Self::TALK),
            Talk | Condition | Level | Score | Team | Or | Men | Women => Self::TALK,
            _ if atoms.is_one_of("off|r|ri|rec|recovery|recover|break|pause|transition") => {
                Self::REST
            }
            _ if atoms.is_one_of("e|mom|momx|motm|minute|min") => Self::EMOM,
            _ if atoms.is_one_of("clock|window") => Self::CLOCK,
            _ => Self::default(),
        }
    }
}

/// The phrases of `text`, in the order that it is read.
pub fn phrases(text: &str) -> Vec<Phrase> {
    // Backticks and `//` would hide what they hold. Each stand-in has as many bytes.
    let text =
        text.replace('`', " ").replace("://", ":\0\0").replace("//", ", ").replace(":\0\0", "://");
    let glossary = Glossary::default();
    let (page, mut units, mut all) = (Page::new(&text, &glossary), Units::default(), Vec::new());
    page.atoms.iter().for_each(|it| units.note(it.kind, it.figure()));
    units.note(Length(page.bare_distance), None);
    for mut line in page.lines() {
        let first = all.len();
        units.weight = None;
        while !line.is_done() {
            let ends = line.places().take(LONGEST_PHRASE).skip(1).position(opens_a_phrase);
            all.push(Phrase::read(
                line.take(ends.map_or(LONGEST_PHRASE, |it| it + 1)),
                &page,
                &mut units,
            ));
        }
        let signs = all[first..].iter().fold(Signs::default(), |all, it| all.and(it.signs));
        all[first..].iter_mut().for_each(|it| it.line_signs = signs);
    }
    all
}

fn opens_a_phrase(atoms: Atoms<'_>) -> bool {
    matches!(atoms.previous(), Comma | Dot | Plus | Then | Bang | Pipe)
        || matches!(atoms.previous(), And | Slash | With) && atoms.peek() == Number
}

impl Phrase {
    /// The ids of its movements.
    pub fn ids(&self) -> impl Iterator<Item = &'static str> {
        self.movements.iter().filter_map(|it| Some(it.entry?.id()))
    }

    /// Whether a name in the text only stands for it, as `Fran` does for its steps.
    pub fn is_implied(&self) -> bool {
        self.bytes.is_empty()
    }

    fn read(atoms: Atoms<'_>, page: &Page<'_>, units: &mut Units) -> Self {
        let ends = atoms.unpunctuated().bytes();
        let mut phrase =
            Self { bytes: if ends.is_empty() { atoms.bytes() } else { ends }, ..Self::default() };
        for place in atoms.places() {
            phrase.signs = phrase.signs.and(Signs::of(place));
            let bytes = place.item().map_or(0..0, |it| it.bytes());
            match place.figure() {
                Some(figure) => phrase
                    .numbers
                    .extend(units.read(figure, place).into_iter().map(|it| (bytes.clone(), it))),
                None if place.peek().is_word() => phrase.words.extend(words_of(place.written())),
                None => {}
            }
        }
        phrase.movements = page.movements(atoms).filter(|it| !it.is_only_an_effort).collect();
        phrase.words.extend(Vec::from_iter(phrase.ids().flat_map(words_of)));
        phrase
    }
}

/// The words of `name` in their plain forms, less those that tell no two movements apart.
pub fn words_of(name: &str) -> Vec<String> {
    let is_small = |it: &&str| {
        matches!(*it, "" | "and" | "to" | "with" | "w" | "of" | "on" | "in" | "or" | "for" | "at")
    };
    let key = catalogue::key(name);
    key.split('-')
        .filter(|it| !is_small(it) && !it.starts_with(|c: char| c.is_ascii_digit()))
        .map(String::from)
        .collect()
}
