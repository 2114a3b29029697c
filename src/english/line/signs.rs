//! Finds the clues (signs) within a sentence that it is work, a heading or a note.

use alloc::vec::Vec;

use super::model::{Item, Reading};
use super::roles::Sign;
use crate::english::page::{Atom, Atoms};
use crate::english::phrasing::{Clause, pattern};
use crate::english::tree::{Exercise, Node};
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::{self, *};
use crate::lex::span::Span;
use crate::program::Millis;

/// Adds the signs that `sentence` has in itself to its `reading`.
pub fn weigh(sentence: Atoms<'_>, reading: &mut Reading) {
    let it = Sentence::new(sentence, reading);
    let Sentence {
        text,
        name,
        last,
        first,
        has_amount,
        is_plain,
        is_known,
        opens_a_header,
        is_sets,
        ..
    } = it;
    let (is_counted, is_unknown, is_numbered, is_a_step) = (
        it.opening.peek() == Number && is_plain,
        it.is_unknown(),
        it.is_numbered(),
        it.is_a_step(),
    );
    let is_a_sentence = last == Dot
        && text.peek() != Number
        && !is_sets
        && !opens_a_header
        && first.is_some_and(|it| {
            !it.known.is_exact || it.name_span.range().len() == 1 && it.movement.reps.is_none()
        });
    let talks_until = if (is_known || is_a_step) && !is_a_sentence {
        it.opening.span().range().end
    } else {
        usize::MAX
    };
    let is_long = || {
        it.loose().nth(if is_a_sentence { 3 } else { 6 }).is_some()
            || name.rest().len() > 8 && !is_plain
    };
    let is_a_first_load = || text.opens_like(pattern!("start at")) && it.any(Exercise::is_a_load);
    let is_sized = |it: &Exercise| {
        it.movement.load.is_some() || it.movement.height.is_some() || it.movement.targets.is_some()
    };
    let is_quoted = |kind| matches!(kind, DoublePrime | Prime);
    let signs = [
        (Sign::Amount, has_amount),
        (Sign::Load, !(is_unknown && has_amount) && it.any(is_sized)),
        (Sign::Unnamed, first.is_none() && !reading.items.is_empty() && reading.notes.is_empty()),
        (Sign::Quoted, it.any(|it| it.is_literal)),
        (Sign::Movement, is_plain),
        (Sign::MovementWord, !is_plain && is_known),
        (
            Sign::Talk,
            !is_counted && it.loose().any(|it| it.peek() == Talk && it.at() < talks_until),
        ),
        (Sign::Order, !is_sets && (name.peek() == Verb || !is_plain && it.is_a_cue())),
        (Sign::Conditional, it.is_conditional()),
        (Sign::Article, it.has_an_article()),
        (Sign::Long, !is_a_step && is_long() && !is_a_first_load()),
        (
            Sign::Unknown,
            has_amount
                && is_unknown
                && !is_numbered
                && (!is_a_step && text.peek() != Number || last == Colon && !opens_a_header),
        ),
        (
            Sign::Chat,
            has_amount
                && !is_known
                && last != Colon
                && !text.has(Number)
                && text.peek() == Other
                && it.loose().nth(1).is_some(),
        ),
        (Sign::Property, it.is_a_property()),
        (
            Sign::Dated,
            (!opens_a_header || !text.has(Number) && text.has(Weekday))
                && !is_sets
                && !is_counted
                && is_dated(text, is_plain),
        ),
        (
            Sign::Result,
            !is_known
                && !opens_a_header
                && text.figures().next().is_some_and(is_a_result)
                && !it.any(|it| it.is_rest || it.is_easy),
        ),
        (Sign::Exclaims, matches!(last, Bang | Question)),
        (
            Sign::Stimulus,
            sentence.has(Kind::Stimulus) && !(is_plain || has_amount && sentence.has(Number)),
        ),
        (Sign::TitleWord, it.has_a_title_word()),
        (Sign::Numbered, is_numbered),
        (
            Sign::LongUnknown,
            is_unknown
                && sentence.rest().len() == 2
                && text.peek() == Number
                && it.any(|it| it.time() >= Some(Millis::from_secs(300))),
        ),
        (Sign::EndsInColon, last == Colon),
        (
            Sign::InQuotes,
            is_quoted(sentence.peek()) && !is_counted && (!has_amount || is_quoted(last)),
        ),
    ];
    reading.evidence.add_all(&signs);
}

/// What several signs ask of a sentence.
struct Sentence<'a> {
    whole: Atoms<'a>,
    /// All of it but the punctuation at its ends.
    text: Atoms<'a>,
    /// What comes before its first comma, dash, colon or bracket.
    opening: Atoms<'a>,
    /// Its last atom, other than a comment.
    last: Kind,
    reading: &'a Reading,
    exercises: Vec<&'a Exercise>,
    /// Its first exercise that has a name, that name, and what is known of it.
    first: Option<&'a Exercise>,
    name: Atoms<'a>,
    is_plain: bool,
    is_known: bool,
    has_amount: bool,
    is_sets: bool,
    opens_a_header: bool,
}

impl<'a> Sentence<'a> {
    fn new(whole: Atoms<'a>, reading: &'a Reading) -> Self {
        let (mut exercises, mut has_amount) = (reading.exercises(), false);
        for item in &reading.items {
            match item {
                Item::Header { block, .. } => {
                    has_amount = true;
                    exercises.extend(block.amounts.as_deref());
                }
                Item::Subject(subject) => exercises.push(subject),
                Item::Node(node) => {
                    has_amount |= node.step().is_none_or(|it| it.is_rest || it.has_work())
                }
                Item::Then => {}
            }
        }
        let first = exercises.iter().copied().find(|it| !it.is_nameless());
        let name = whole.of(first.map(|it| it.name_span).unwrap_or_default());
        let (last, text) = (whole.trimmed(|it| it == Comment).last(), whole.unpunctuated());
        let opens =
            |it: &Clause| it.span.range().start <= text.at() + 1 || last == Colon && it.value > 0;
        let is_a_product =
            |it: &[Atom]| (it[0].kind, it[1].kind, it[2].kind) == (Number, X, Number);
        let opens_a_header = match reading.items.first() {
            Some(Item::Header { block, .. }) => {
                block.is_compact || block.header.0.iter().any(opens)
            }
            _ => false,
        };
        Self {
            opening: { whole }.take_until(|it| {
                matches!(it.peek(), Comma | Dash | Colon | Open) && it.at() > whole.at()
            }),
            is_plain: first.is_some_and(|it| it.known.is_plain),
            is_known: first.is_some_and(|it| it.known.is_known()) || name.has(Drill),
            is_sets: text.rest().windows(3).any(is_a_product)
                || text.has_like(pattern!("sets x|of")),
            whole,
            text,
            last,
            reading,
            exercises,
            first,
            name,
            has_amount,
            opens_a_header,
        }
    }

    fn any(&self, test: impl Fn(&Exercise) -> bool) -> bool {
        self.exercises.iter().any(|it| test(it))
    }

    /// The words that are in no phrasing, no known name and no brackets.
    fn loose(&self) -> impl Iterator<Item = Atoms<'a>> {
        let is_loose = |at: usize| {
            let has = |span: &Span| span.range().contains(&at);
            let is_vague = |it: &Exercise| !it.known.is_plain || it.name_span.range().len() > 4;
            self.reading.asides.iter().chain(&self.reading.notes).take(32).any(has)
                || self.exercises.iter().take(32).any(|it| is_vague(it) && has(&it.name_span))
        };
        outside_brackets(self.whole).filter(move |it| it.peek().is_word() && is_loose(it.at()))
    }

    /// Whether it opens as a step or a header does, so that many words after that are only a remark.
    fn is_a_step(&self) -> bool {
        let Self { text, name, .. } = *self;
        let has_a_length = text.figure().is_some_and(|it| !it.is_bare())
            && self.exercises.first().is_some_and(|it| it.has_work())
            && self.opening.rest().len() <= 4;
        let is_in_form = |it: &Exercise| {
            (it.known.is_exact
                || self.last != Dot
                || text.peek() == Number
                || name.at() == text.at())
                && (text.peek() != Verb || !name.has(The))
        };
        let opens = |it: &Exercise| {
            it.known.is_known()
                && it.has_work()
                && it.span.range().start <= text.at()
                && name.rest().len() <= 7
                && is_in_form(it)
        };
        self.is_sets
            || self.opens_a_header
            || has_a_length
            || self.first.is_some_and(opens)
            || text.opens_like(pattern!("warmup|cooldown for? <Aside>"))
    }

    fn is_unknown(&self) -> bool {
        !self.is_known
            && self.first.is_some_and(|it| !it.known.is_only_an_effort && !it.is_literal)
            && !self.any(|it| it.known.is_known())
    }

    fn is_numbered(&self) -> bool {
        let is_vague = |it: &Exercise| {
            !it.known.is_exact
                && (!self.is_plain || it.movement.reps.and_then(|it| it.resolve(None)) < Some(10))
        };
        let has_only_reps = |it: &Item| match it {
            Item::Node(Node::Step(it)) => it.movement.reps.is_some() || !it.movement.has_quantity(),
            _ => false,
        };
        self.has_amount
            && !self.opens_a_header
            && self.first.is_some_and(is_vague)
            && self
                .text
                .places()
                .find(|it| it.peek() == Number)
                .is_some_and(|it| it.at() > self.name.at())
            && !self.text.has(X)
            && self.text.figures().all(|it| it.count().is_some())
            && self.reading.items.iter().all(has_only_reps)
    }

    /// Whether it opens with a verb that coaches, and does not prescribe.
    fn is_a_cue(&self) -> bool {
        let text = self.text;
        let prescribes = || {
            self.opens_a_header
                || text.has(RepMax)
                || self.any(|it| it.movement.load.is_some())
                || text.opens_like(pattern!("complete|accumulate|finish|take|stop|use|switch"))
                || text.opens_like(pattern!("find|build"))
                    && text.has_like(pattern!("heavy|max|hard"))
        };
        matches!(text.peek(), Verb | Condition) && !prescribes()
    }

    fn is_conditional(&self) -> bool {
        let text = self.text;
        let is_a_plan = || {
            text.has_like(pattern!("a|each week"))
                || !self.opens_a_header && text.opens_like(pattern!("<Cap> to sets|_ ![ <Aside> ]"))
        };
        // `No rower? Run 800m`
        let asks = || {
            { text }.take_until(|it| it.peek() == Number).places().any(|it| {
                it.peek() == Question && it.is_glued() && !it.is_glued_at(1) && it.rest().len() > 1
            })
        };
        text.opens_like(pattern!("dont"))
            || !self.opens_a_header && asks()
            || !self.opens_a_header && text.opens_like(pattern!("if|while"))
            || !self.is_known && is_a_plan()
    }

    fn has_an_article(&self) -> bool {
        let Self { text, name, .. } = *self;
        let is_in_its_name = name.has(The)
            || name.has(A)
            || self.first.is_some() && matches!(name.previous(), To | Each | The);
        !self.is_plain && !self.is_sets && is_in_its_name
            || !self.has_amount
                && (text.has_like(pattern!("to the")) || text.opens_like(pattern!("_ the|it")))
    }

    fn is_a_property(&self) -> bool {
        let (label, after) = (self.opening, self.whole.skipping(self.opening.rest().len()));
        !(self.is_plain || self.is_sets || self.opens_a_header)
            && label.rest().len() <= 2
            && label.kinds().all(|it| it == Other)
            && after.peek() == Colon
            && !matches!(after.peek_at(1), Number | LineEnd | Max)
    }

    fn has_a_title_word(&self) -> bool {
        let Self { text, name, .. } = *self;
        let is_a_lift = self.is_sets && text.has(Dash) && !text.has(Section);
        let is_vague = self.first.is_some() && !self.is_plain && !self.opens_a_header;
        !is_a_lift
            && (name.is_like(pattern!("lift"))
                || name.is_like(pattern!("_ _* day"))
                || is_vague && text.has_like(pattern!("day|wod|benchmark|week|burner")))
    }
}

fn outside_brackets(mut atoms: Atoms<'_>) -> impl Iterator<Item = Atoms<'_>> {
    core::iter::from_fn(move || Some(atoms).filter(|it| !it.is_done()).inspect(|_| atoms.step()))
}

/// Whether `words` have a date or the like. Beside a movement, only one with a number counts.
fn is_dated(words: Atoms<'_>, has_movement: bool) -> bool {
    let is_a_date = |it: &Figure| match it {
        // `9/18/12`, but not the ladder `8/10/12`.
        Figure::List(list) => {
            matches!(list.entries[..], [a, b, year]
                if list.is_slashed && a.min(b) <= 12 && a.max(b) <= 31 && year > a.min(b)
                    && (10..40).contains(&year) && a + year != 2 * b)
        }
        figure => *figure == Figure::Date || figure.count() >= Some(10_000),
    };
    let has_a_date = words.has(Month) || words.has(Weekday) || words.figures().any(is_a_date);
    words.has_like(pattern!("week|day #? <Rounds> $"))
        || words.has_like(pattern!("week <Rounds> day"))
        || (has_a_date && !has_movement)
        || words.rest().windows(2).any(|it| (it[0].kind, it[1].kind) == (Number, Month))
}

/// Whether `figure` is a time that nobody would prescribe.
pub fn is_a_result(figure: &Figure) -> bool {
    figure.time().is_some_and(|it| {
        it.as_secs() > 120 && it.as_secs() % if it.as_secs() < 300 { 5 } else { 30 } != 0
    })
}
