//! Prose that says how a workout is run, and adds no work to it.
//!
//! Each rule knows all the words that its sentence may have, so one that says more is not taken.

use alloc::vec::Vec;

use super::clause::Clause;
use super::counts::Context;
use super::scoring::ScoreLine;
use super::teams;
use crate::english::atoms::Atoms;
use crate::lex::kind::Kind::{self, *};
use crate::lex::kind::Significance;
use crate::lex::reader::require;
use crate::program::{Millis, Team, Turns};

/// No rider has more atoms.
const LONGEST: usize = 40;

const ANY_ORDER: &str = "partition|partitioned|any order|anyhow";
const FREELY: &str = "partition|partitioned|any order|anyhow|as needed|as desired|as necessary|however|\
    any|way|in|as|you|like|want|wish|see|fit|choose|may|can|be|done|do|complete|completed|perform|\
    break|broken|up|the|all|reps|work|movements|exercises|and|&|of|your|choice";

#[derive(Clone, Debug, PartialEq)]
pub enum Rider {
    /// `Pick up where you left off`
    Continues,
    /// `Partition the pull-ups and push-ups as needed`
    AnyOrder(Which),
    /// `Tiebreak: time after the row`
    Tiebreak(Which),
    /// `Start and finish with the run`, which only says what the steps show.
    Bookends(&'static str),
    /// `Start with the burpees`, which break in at 0:00.
    OpensWith(&'static str),
    /// `Note: we have extended the cap to 18:00`, which only says what a header has.
    Cap(Millis),
    /// `In teams of 2`
    Team(Team),
    /// `Partners alternate rounds`, with the size of the team unless that is said elsewhere.
    Turns(Turns, Option<u32>),
    /// `Score is slowest set`
    Score(ScoreLine),
}

/// Which steps of a workout a rider is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Which {
    /// All of them, or the last for a tiebreak. A run at both ends stays where it is.
    All,
    /// All of them, whatever they are.
    Every,
    /// All but the first and the last.
    Middle,
    /// Those of these movements.
    Named(Vec<&'static str>),
}

impl Rider {
    pub fn read(sentence: Atoms<'_>) -> Option<Self> {
        require(sentence.rest().len() <= LONGEST)?;
        let words = sentence.unbracketed().unpunctuated();
        (words.wholly(continues).map(|()| Self::Continues))
            .or_else(|| any_order(words))
            .or_else(|| tiebreak(words))
            .or_else(|| opening(words))
            .or_else(|| cap(words))
            .or_else(|| {
                let size = words.has_one_of("partner|partners").then_some(teams::PARTNERS);
                Some(Self::Turns(words.wholly(teams::turns)?, size))
            })
            .or_else(|| words.wholly(teams::team).map(Self::Team))
    }
}

/// The riders that are a whole header, such as `tiebreak`, and `in any order` after one.
pub fn clause(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    if context.header.is_amrap() && reader.eat_word("continued") {
        return Some(Clause::Continues);
    }
    let start = *reader;
    require(reader.kinds().take(2).any(|it| it == Condition))?;
    if reader.eat_word("tiebreak") {
        let is_alone = start.previous() == LineEnd || context.header.clauses.is_empty();
        return (is_alone && context.has_children && reader.is_done()).then_some(Clause::Tiebreak);
    }
    reader.eat(In);
    require(reader.eat_one_of(ANY_ORDER))?;
    reader.skip_words("as needed|as desired|any|way|however|you|like|anyhow|in|any order");
    let is_a_heading = context.has_children || reader.previous() == Colon;
    (is_a_heading || context.header.is_unmistakable()).then_some(Clause::AnyOrder)
}

fn continues(reader: &mut Atoms<'_>) -> Option<()> {
    const SMALL_WORDS: &str = "pick|picking|up|start|starting|continue|continuing|resume|carry|on|from|\
        where|you|we|they|left off|stopped|finished|ended|each|every|time|round|amrap|interval|set|\
        the|in|at|previous|last|next|right|back|after|rest|and";
    let words = *reader;
    reader.skip_words(SMALL_WORDS);
    require(words.has_one_of("where") && words.has_one_of("left off|stopped|finished|ended"))
}

fn any_order(words: Atoms<'_>) -> Option<Rider> {
    require(words.has_one_of(ANY_ORDER))?;
    let steps =
        match named(words, &|it| it.is_one_of(FREELY) || it.is_one_of("middle|part|section"))? {
            Which::All if words.has_one_of("middle") => Which::Middle,
            steps => steps,
        };
    Some(Rider::AnyOrder(steps))
}

fn tiebreak(words: Atoms<'_>) -> Option<Rider> {
    const KEYS: &str = "tiebreak|tie break|tie-break|tiebreaker|tie-breaker";
    const SMALL_WORDS: &str = "time|is|=|the|your|after|at|at the end|end|of|completion|each|every|last|\
        final|set|round|when|you|finish|finishing|complete|completing|completed|recorded|record|taken|\
        clock|on|to|will|be|a|as|for|full";
    require(words.has_one_of(KEYS))?;
    let steps = named(words, &|it| it.is_one_of(KEYS) || it.is_one_of(SMALL_WORDS))?;
    let is_one = match &steps {
        Which::Named(ids) => ids.len() == 1,
        _ => words.has_one_of("round") && words.has_one_of("each|every|last|final"),
    };
    is_one.then_some(Rider::Tiebreak(steps))
}

fn opening(words: Atoms<'_>) -> Option<Rider> {
    const START: &str = "start|starts|starting|begin|begins|beginning";
    const SMALL_WORDS: &str = "workout|wod|and|finish|end|with|the|a";
    require(words.has_one_of(START) && words.has_one_of("with"))?;
    let is_small = |it: Atoms<'_>| it.is_one_of(START) || it.is_one_of(SMALL_WORDS);
    let Which::Named(ids) = named(words, &is_small)? else { return None };
    let rider = if words.has_one_of("finish|end") { Rider::Bookends } else { Rider::OpensWith };
    (ids.len() == 1).then(|| rider(ids[0]))
}

fn cap(words: Atoms<'_>) -> Option<Rider> {
    let mut figures = words.rest().iter().filter_map(|it| it.figure());
    let (cap, None) = (figures.next()?.time()?, figures.next()) else { return None };
    let is_plain = words
        .rest()
        .iter()
        .all(|it| matches!(it.kind, Cap | Number) || it.significance() <= Significance::Word);
    (is_plain
        && words.kinds().any(|it| it == Talk)
        && words.kinds().any(|it| it == Cap)
        && words.kinds().all(|it| it != Each)
        && !words.names_a_movement())
    .then_some(Rider::Cap(cap))
}

/// The movements that `words` name, if all their other words are `small`.
fn named(mut words: Atoms<'_>, is_small: &dyn Fn(Atoms<'_>) -> bool) -> Option<Which> {
    let is_between = |it: Atoms<'_>| is_small(it) || Kind::is_punctuation(it.peek());
    let mut ids = Vec::new();
    loop {
        words.take_until(|it| !is_between(it));
        if words.is_done() {
            return Some(if ids.is_empty() { Which::All } else { Which::Named(ids) });
        }
        let name = words.take_until(is_between);
        require(name.kinds().all(|it| matches!(it, Other | Common | Manner | Calories)))?;
        ids.push(name.describe_ahead().entry?.id());
    }
}
