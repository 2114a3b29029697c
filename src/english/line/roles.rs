//! The roles that a line of words may have, and the one table of evidence that weighs them.

use super::model::{Item, Reading};
use crate::english::page::Atoms;
use crate::english::phrasing::pattern;
use crate::english::tree::Exercise;
use crate::lex::kind::Kind::{self, *};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A step or a header.
    Work,
    /// A title, the name of a section, or the lift of the sets below.
    Heading,
    Note,
}

/// A role that wins by less than this is in doubt.
const SAFE_MARGIN: i8 = 3;

macro_rules! evidence {
    ($($(#[$doc:meta])* $sign:ident: $work:literal $heading:literal $note:literal;)*) => {
        #[derive(Clone, Copy)]
        pub enum Sign { $($(#[$doc])* $sign,)* }
        const WEIGHTS: &[[i8; 3]] = &[$([$work, $heading, $note]),*];
    };
}

// What each sign adds to the case for work, for a heading and for a note.
evidence! {
    /// Every line has this, so that one with no other sign is a note.
    Always:         0   0   2;

    /// It says how much to do, or has a phrasing of a header or a rest.
    Amount:         8   0   0;
    /// It has a load, a height or a target.
    Load:           5   0   0;
    /// It has no other words.
    Unnamed:        3   0   0;
    /// Its name is in backticks.
    Quoted:        20   0   0;
    /// Its name is a movement, or has a word of one.
    Movement:       3   2   0;
    MovementWord:   1   1   0;
    /// `we`, `should` or the like comes before any comma.
    Talk:          -6  -3   4;
    /// It opens with a verb such as `keep`.
    Order:         -3  -1   4;
    /// Its name has an article, or opens with a preposition.
    Article:       -3   0   3;
    /// Unknown words come before its amount.
    Preface:       -2   0   2;
    /// It has more words than a step does.
    Long:          -2  -3   3;
    Exclaims:      -3   0   3;
    /// It names what is trained: `aerobic power`.
    Stimulus:      -4   0   4;
    /// It has a word such as `day`, `workout` or `burner`.
    TitleWord:     -4   4   0;
    /// Its only amount is a number after its name: `Push 1`, `Open 19.4`.
    Numbered:      -7   2   0;
    /// An unknown name lasts for minutes.
    LongUnknown:   -3   0   3;
    EndsInColon:    0   5   0;
    InQuotes:      -3   6   0;
    /// `#` opens it.
    Hashed:         0   8   0;
    Bold:           0   3   0;

    /// No work stands above it in its section.
    First:          0   2   0;
    /// The header above gives it reps or a time.
    GivenWork:      5   0   0;
    /// It stands in a warm-up or a list of stretches.
    AmongDrills:    5   0   0;
    /// It is indented under a header.
    Indented:       7   0   0;
    /// It is an item of a list, or one of several bare names.
    Listed:         4   0   0;
    /// It follows a step or a header in a loop.
    InLoop:         1   0   0;
    /// Sets that name no movement follow it.
    AboveSets:      0  12   0;
    AboveHeader:    0   3   0;
    /// A lift and some minutes open a paragraph: `DEADLIFT 15MIN`.
    TimedLift:      0  12   0;
    AfterProse:    -2   0   3;
}

/// A set of signs.
#[derive(Clone, Copy, Default)]
pub struct Evidence(u64);

impl Evidence {
    pub fn add(&mut self, sign: Sign) {
        self.0 |= 1 << sign as u8;
    }

    pub fn add_all(&mut self, signs: &[(Sign, bool)]) {
        signs.iter().filter(|it| it.1).for_each(|it| self.add(it.0));
    }

    pub fn has(self, sign: Sign) -> bool {
        self.0 & 1 << sign as u8 != 0
    }

    /// The role with the best case, and whether a runner-up that would run differently is close.
    pub fn verdict(self) -> (Role, bool) {
        let (mut signs, mut sums) = (self.0 | 1 << Sign::Always as u8, [0; 3]);
        while signs != 0 {
            let weights = WEIGHTS[signs.trailing_zeros() as usize];
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
            signs &= signs - 1;
        }
        let [work, heading, note] = sums;
        let role = match heading.max(note) {
            other if work > other => Role::Work,
            _ if heading > note => Role::Heading,
            _ => Role::Note,
        };
        (role, (work - heading.max(note)).abs() < SAFE_MARGIN)
    }

    /// Whether it is prose wherever it stands.
    pub fn is_prose(self) -> bool {
        [Sign::Talk, Sign::Order, Sign::Long, Sign::Stimulus].into_iter().any(|it| self.has(it)) && self.verdict().0 == Role::Note
    }
}

/// Adds the signs that `sentence` has in itself to its `reading`.
pub fn weigh(sentence: Atoms<'_>, reading: &mut Reading) {
    let mut exercises = reading.exercises();
    let mut has_amount = false;
    for item in &reading.items {
        match item {
            Item::Header { block, .. } => {
                has_amount = true;
                exercises.extend(block.amounts.as_deref());
            }
            Item::Subject(subject) => exercises.push(subject),
            Item::Node(node) => has_amount |= node.step().is_none_or(|it| it.is_rest || it.has_work()),
            Item::Then => {}
        }
    }
    let any = |test: fn(&Exercise) -> bool| exercises.iter().any(|it| test(it));
    let first = exercises.iter().find(|it| !it.is_nameless());
    let name = sentence.of(first.map(|it| it.name_span).unwrap_or_default());
    let is_plain = first.is_some_and(|it| it.known.is_plain);
    let opening = { sentence }.take_until(|it| matches!(it.peek(), Comma | Dash | Colon | Open) && it.at() > sentence.at());
    let count_words = |words: Atoms<'_>| words.kinds().filter(|it| it.is_word()).count();
    let is_counted = opening.peek() == Number && is_plain;
    let (last, text) = (sentence.trimmed(|it| it == Comment).last(), sentence.unpunctuated());
    let is_numbered = reading.only_step().is_some_and(|it| !it.known.is_exact && text.figures().count() == 1)
        && text.peek() != Number
        && text.rest().last().and_then(|it| it.figure()).is_some_and(|it| it.is_bare())
        && !text.has(X);
    let is_named_in = |kind: Kind| name.has(kind);
    let signs = [
        (Sign::Amount, has_amount),
        (Sign::Load, any(|it| it.movement.load.is_some() || it.movement.height.is_some() || it.movement.targets.is_some())),
        (Sign::Unnamed, first.is_none() && !reading.items.is_empty() && reading.notes.is_empty()),
        (Sign::Quoted, any(|it| it.is_literal)),
        (Sign::Movement, is_plain),
        (Sign::MovementWord, !is_plain && (first.is_some_and(|it| it.known.is_known()) || is_named_in(Drill))),
        (Sign::Talk, !is_counted && opening.places().any(|it| it.peek() == Talk && !is_in_a_clause(reading, it))),
        (Sign::Order, name.peek() == Verb || (first.is_none() && sentence.peek() == Condition)),
        (Sign::Article, !is_plain && (is_named_in(The) || is_named_in(A) || first.is_some() && matches!(name.previous(), To | Each | The))),
        (Sign::Long, count_words(opening) > 12 || count_words(name) > 7),
        (Sign::Exclaims, matches!(last, Bang | Question)),
        (Sign::Stimulus, is_named_in(Kind::Stimulus) && !sentence.has(Number)),
        (Sign::TitleWord, !is_plain && name.has_like(pattern!("day|wod|benchmark|week|burner|~monday|~june"))),
        (Sign::Numbered, is_numbered),
        (Sign::LongUnknown, any(|it| !it.known.is_known() && !it.known.is_only_an_effort && it.movement.timer.and_then(|it| it.length()).is_some_and(|it| it.as_secs() >= 300)) && count_words(sentence) == 1),
        (Sign::EndsInColon, last == Colon),
        (Sign::InQuotes, matches!(sentence.peek(), DoublePrime | Prime) && !has_amount),
    ];
    reading.evidence.add_all(&signs);
}

/// Whether the word at `place` is of a phrasing, and so in no aside.
fn is_in_a_clause(reading: &Reading, place: Atoms<'_>) -> bool {
    !reading.asides.iter().chain(&reading.notes).any(|it| it.range().contains(&place.at()))
}
