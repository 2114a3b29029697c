//! Cuts a text into phrases, and finds the numbers and the movements of each.
//!
//! It guesses at no structure, so it works on text that the English reader cannot read.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::quantities::{NumberReader, Sense, Written};
use super::signs::Signs;
use crate::catalogue::{self, Description};
use crate::english::{Atoms, Glossary, Page};
use crate::lex;
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::*;
use crate::program::LoadUnit;

/// A longer run of words is cut, which bounds the work of comparing a step with a phrase.
const LONGEST_PHRASE: usize = 24;

/// A line of a text, or a piece of one up to a comma, a full stop or the like.
#[derive(Default)]
pub struct Phrase {
    pub bytes: Range<usize>,
    pub numbers: Vec<Numeral>,
    /// The known movements that it names.
    pub movements: Vec<Description>,
    /// Its words, in their plain forms.
    pub words: Vec<String>,
    /// Those of them that no rule knows, and so are most likely those of a name.
    pub name_words: Vec<String>,
    pub signs: Signs,
    /// The signs of all the phrases of its line.
    pub line_signs: Signs,
    /// Whether the text has only a name for it, as `Fran` is for its steps. Its bytes are that name's.
    pub is_implied: bool,
    pub opens_its_line: bool,
    /// Whether it has an amount such as `8/8`, or a word such as `left`.
    pub has_two_sides: bool,
}

/// One number of a phrase.
pub struct Numeral {
    pub bytes: Range<usize>,
    pub senses: Vec<Sense>,
    /// Whether a script must run it or keep it as a note.
    pub counts: bool,
    /// What the words right beside it say that it is.
    pub sign: Signs,
}

/// The phrases of `text`, in the order that it is read.
pub fn phrases(text: &str) -> Vec<Phrase> {
    // Backticks and `//` would hide what they hold. Each stand-in has as many bytes.
    let text =
        text.replace('`', " ").replace("://", ":\0\0").replace("//", ", ").replace(":\0\0", "://");
    let glossary = Glossary::default();
    let (page, mut reader, mut all) =
        (Page::new(&text, &glossary), NumberReader::default(), Vec::new());
    page.atoms.iter().for_each(|it| reader.note_unit(it.kind, it.figure()));
    reader.note_unit(Length(page.bare_distance), None);
    for (mut line, is_a_heading) in page.lines() {
        let first = all.len();
        reader.begin_line();
        while !line.is_done() {
            let ends = line.places().take(LONGEST_PHRASE).skip(1).position(opens_a_phrase);
            all.push(Phrase::read(
                line.take(ends.map_or(LONGEST_PHRASE, |it| it + 1)),
                &page,
                &mut reader,
            ));
        }
        let of_line = if is_a_heading { Signs::TALK } else { Signs::default() };
        let signs = all[first..].iter().fold(of_line, |all, it| all.and(it.signs));
        all[first..].iter_mut().for_each(|it| it.line_signs = signs);
    }
    all
}

fn opens_a_phrase(atoms: Atoms<'_>) -> bool {
    let opens_a_step = atoms.peek() == Number && matches!(atoms.peek_at(1), Other | Drill);
    match atoms.previous() {
        // The marks that spell out the row of a table are not written, and part nothing.
        _ if atoms.taken().last().is_some_and(|it| it.bytes().is_empty()) => false,
        Comma | Dot | Then | Bang => true,
        And | With => atoms.peek() == Number,
        // `45s / 15s` is one phrase, and `10 dips / 20 squats` two.
        Slash => opens_a_step,
        Dash | Arrow => opens_a_step && !atoms.is_glued(),
        _ => false,
    }
}

impl Phrase {
    /// The ids of its movements.
    pub fn ids(&self) -> impl Iterator<Item = &'static str> {
        self.movements.iter().filter_map(|it| Some(it.entry?.id()))
    }

    /// Whether it has `word`, a slip for it, or a movement that is spelled out with it.
    pub fn has_word(&self, word: &str) -> bool {
        let is_it = |own: &String| {
            own == word || word.len() > 4 && catalogue::is_one_edit(own.as_bytes(), word.as_bytes())
        };
        self.words.iter().any(is_it) || self.ids().any(|id| id.split('-').any(|it| it == word))
    }

    fn read(atoms: Atoms<'_>, page: &Page<'_>, reader: &mut NumberReader) -> Self {
        let ends = atoms.unpunctuated().bytes();
        let mut phrase =
            Self { bytes: if ends.is_empty() { atoms.bytes() } else { ends }, ..Self::default() };
        phrase.opens_its_line = atoms.previous() == LineEnd;
        for place in atoms.places() {
            phrase.signs = phrase.signs.and(Signs::of(place));
            phrase.has_two_sides |=
                matches!(place.figure(), Some(Figure::BothSides(_) | Figure::TwoTimes(_)))
                    || place.is_one_of("l/r|r/l|left|right|es|left and right");
            let implied = || {
                amount_in_words(place).map(|it| Written { senses: Vec::from([it]), counts: false })
            };
            let written = place
                .figure()
                .map_or_else(|| Vec::from_iter(implied()), |it| reader.read(it, place));
            let bytes = place.item().map_or(0..0, |it| it.bytes());
            phrase.numbers.extend(written.into_iter().map(|Written { senses, counts }| Numeral {
                bytes: bytes.clone(),
                senses,
                counts,
                sign: Signs::beside(place),
            }));
            if place.peek().is_word() {
                let words = words_of(place.written());
                let is_in_a_name = matches!(place.peek(), Other | Drill);
                phrase.name_words.extend(words.iter().filter(|_| is_in_a_name).cloned());
                phrase.words.extend(words);
            }
        }
        phrase.movements = page.movements(atoms).filter(|it| !it.is_only_an_effort).collect();
        phrase
    }
}

/// The amount that the next word stands for, as in `a heavy triple` and `bodyweight deadlifts`.
fn amount_in_words(atoms: Atoms<'_>) -> Option<Sense> {
    match atoms.peek() {
        Weight(LoadUnit::Bodyweight) => Some(Sense::Load(LoadUnit::Bodyweight, 1000)),
        _ if atoms.peek_at(1).is_in_a_name() => None,
        _ if atoms.is_one_of("double|doubles") => Some(Sense::Reps(2000)),
        _ => atoms.is_one_of("triple|triples").then_some(Sense::Reps(3000)),
    }
}

/// The words of `name` in their plain forms, less those that tell no two movements apart.
fn words_of(name: &str) -> Vec<String> {
    let is_small = |it: &&str| {
        matches!(*it, "" | "and" | "to" | "with" | "w" | "of" | "on" | "in" | "or" | "for" | "at")
    };
    let key = catalogue::key(&String::from_iter(name.chars().map(lex::plain)));
    key.split('-')
        .filter(|it| !is_small(it) && !it.starts_with(|c: char| c.is_ascii_digit()))
        .map(String::from)
        .collect()
}
