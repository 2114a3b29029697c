//! The signs that a sentence has in itself, whatever stands around it.

use super::model::{Item, Reading};
use super::roles::Sign;
use crate::english::page::Atoms;
use crate::english::phrasing::pattern;
use crate::english::tree::Exercise;
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::{self, *};
use crate::lex::span::Span;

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
            Item::Node(node) => {
                has_amount |= node.step().is_none_or(|it| it.is_rest || it.has_work())
            }
            Item::Then => {}
        }
    }
    let any = |test: fn(&Exercise) -> bool| exercises.iter().any(|it| test(it));
    let first = exercises.iter().find(|it| !it.is_nameless());
    let name = sentence.of(first.map(|it| it.name_span).unwrap_or_default());
    let is_plain = first.is_some_and(|it| it.known.is_plain);
    let is_known = first.is_some_and(|it| it.known.is_known()) || name.has(Drill);
    let (last, text) = (sentence.trimmed(|it| it == Comment).last(), sentence.unpunctuated());
    let opening = { sentence }.take_until(|it| {
        matches!(it.peek(), Comma | Dash | Colon | Open) && it.at() > sentence.at()
    });
    let is_counted = opening.peek() == Number && is_plain;
    let is_sets = text
        .rest()
        .windows(3)
        .any(|it| (it[0].kind, it[1].kind, it[2].kind) == (Number, X, Number))
        || text.has_like(pattern!("sets x|of"));
    let opens_a_header = matches!(reading.items.first(), Some(Item::Header { block, .. }) if block.is_compact || block.header.0.iter().any(|it| it.span.range().start <= text.at() + 1 || last == Colon && it.value > 0));
    let opens_with_a_length = text.figure().is_some_and(|it| !it.is_bare())
        && exercises.first().is_some_and(|it| it.has_work())
        && opening.rest().len() <= 4
        || text.opens_like(pattern!("warmup|cooldown for? <Aside>"));
    let is_a_step = is_sets
        || opens_a_header
        || opens_with_a_length
        || first.is_some_and(|it| {
            it.known.is_known()
                && (it.known.is_exact
                    || last != Dot
                    || text.peek() == Number
                    || name.at() == text.at())
                && it.has_work()
                && it.span.range().start <= text.at()
                && it.name_span.range().len() <= 7
                && (text.peek() != Verb || !name.has(The))
        });
    // The words that are in no phrasing, no known name and no brackets.
    let is_loose = |at: usize| {
        let has = |span: &Span| span.range().contains(&at);
        reading.asides.iter().chain(&reading.notes).take(32).any(has)
            || exercises.iter().take(32).any(|it| {
                (!it.known.is_plain || it.name_span.range().len() > 4) && has(&it.name_span)
            })
    };
    let loose = || outside_brackets(sentence).filter(|it| it.peek().is_word() && is_loose(it.at()));
    let is_a_sentence = last == Dot
        && text.peek() != Number
        && first.is_some_and(|it| {
            !it.known.is_exact || it.name_span.range().len() == 1 && it.movement.reps.is_none()
        })
        && !is_sets
        && !opens_a_header;
    let talks_until = if (is_known || is_a_step) && !is_a_sentence {
        opening.span().range().end
    } else {
        usize::MAX
    };
    let is_unknown = first.is_some_and(|it| !it.known.is_only_an_effort && !it.is_literal)
        && !exercises.iter().any(|it| it.known.is_known())
        && !is_known;
    let is_numbered = has_amount && !opens_a_header && first.is_some_and(|it| !it.known.is_exact && (!is_plain || it.movement.reps.and_then(|it| it.resolve(None)) < Some(10))) && text.places().find(|it| it.peek() == Number).is_some_and(|it| it.at() > name.at()) && !text.has(X) && text.figures().all(|it| it.count().is_some()) && reading.items.iter().all(|it| matches!(it, Item::Node(it) if it.step().is_some_and(|it| it.movement.reps.is_some() || !it.movement.has_quantity())));
    let is_a_cue = matches!(text.peek(), Verb | Condition)
        && !text.opens_like(pattern!("complete|accumulate|finish|take|stop|use|switch"))
        && !text.has(RepMax)
        && !(text.opens_like(pattern!("find|build")) && text.has_like(pattern!("heavy|max|hard")))
        && !any(|it| it.movement.load.is_some())
        && !opens_a_header;
    let after_label = sentence.skipping(opening.rest().len());
    let signs = [
        (Sign::Amount, has_amount),
        (
            Sign::Load,
            !(is_unknown && has_amount)
                && any(|it| {
                    it.movement.load.is_some()
                        || it.movement.height.is_some()
                        || it.movement.targets.is_some()
                }),
        ),
        (Sign::Unnamed, first.is_none() && !reading.items.is_empty() && reading.notes.is_empty()),
        (Sign::Quoted, any(|it| it.is_literal)),
        (Sign::Movement, is_plain),
        (Sign::MovementWord, !is_plain && is_known),
        (Sign::Talk, !is_counted && loose().any(|it| it.peek() == Talk && it.at() < talks_until)),
        (Sign::Order, !is_sets && (name.peek() == Verb || (is_a_cue && !is_plain))),
        (
            Sign::Conditional,
            text.opens_like(pattern!("dont"))
                || !is_known && text.has_like(pattern!("a|each week"))
                || text.opens_like(pattern!("if|while")) && !opens_a_header
                || !is_known
                    && text.opens_like(pattern!("<Cap> to sets|_ ![ <Aside> ]"))
                    && !opens_a_header,
        ),
        (
            Sign::Article,
            !is_plain
                && !is_sets
                && (name.has(The)
                    || name.has(A)
                    || first.is_some() && matches!(name.previous(), To | Each | The))
                || !has_amount
                    && (text.has_like(pattern!("to the")) || text.opens_like(pattern!("_ the|it"))),
        ),
        (
            Sign::Long,
            !is_a_step
                && !(text.opens_like(pattern!("start at")) && any(|it| it.is_a_load()))
                && (loose().nth(if is_a_sentence { 3 } else { 6 }).is_some()
                    || name.rest().len() > 8 && !is_plain),
        ),
        (
            Sign::Unknown,
            has_amount
                && is_unknown
                && !is_numbered
                && (!is_a_step && text.peek() != Number || last == Colon && !opens_a_header),
        ),
        (
            Sign::Chat,
            !is_known
                && last != Colon
                && !text.has(Number)
                && text.peek() == Other
                && has_amount
                && loose().nth(1).is_some(),
        ),
        (
            Sign::Property,
            !is_plain
                && !is_sets
                && !opens_a_header
                && opening.rest().len() <= 2
                && opening.kinds().all(|it| it == Other)
                && after_label.peek() == Colon
                && !matches!(after_label.peek_at(1), Number | LineEnd | Max),
        ),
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
                && text.has(Number)
                && text.figures().next().is_some_and(is_a_result)
                && !any(|it| it.is_rest || it.is_easy),
        ),
        (Sign::Exclaims, matches!(last, Bang | Question)),
        (
            Sign::Stimulus,
            sentence.has(Kind::Stimulus) && !(has_amount && sentence.has(Number)) && !is_plain,
        ),
        (
            Sign::TitleWord,
            !(is_sets && text.has(Dash) && !text.has(Section))
                && (name.is_like(pattern!("lift"))
                    || name.is_like(pattern!("_ _* day"))
                    || !is_plain
                        && !opens_a_header
                        && first.is_some()
                        && text.has_like(pattern!("day|wod|benchmark|week|burner"))),
        ),
        (Sign::Numbered, is_numbered),
        (
            Sign::LongUnknown,
            is_unknown
                && any(|it| it.time().is_some_and(|it| it.as_secs() >= 300))
                && sentence.rest().len() == 2
                && text.peek() == Number,
        ),
        (Sign::EndsInColon, last == Colon),
        (
            Sign::InQuotes,
            matches!(sentence.peek(), DoublePrime | Prime)
                && !is_counted
                && (!has_amount || matches!(last, DoublePrime | Prime)),
        ),
    ];
    reading.evidence.add_all(&signs);
}

fn outside_brackets(mut atoms: Atoms<'_>) -> impl Iterator<Item = Atoms<'_>> {
    core::iter::from_fn(move || Some(atoms).filter(|it| !it.is_done()).inspect(|_| atoms.step()))
}

/// Whether `words` have a date or the like. Beside a movement, only one with a number counts.
fn is_dated(words: Atoms<'_>, has_movement: bool) -> bool {
    let is_a_date = |it: &Figure| match it {
        // `9/18/12`, but not the ladder `8/10/12`.
        Figure::List(list) => {
            matches!(list.entries[..], [a, b, year] if list.is_slashed && a.min(b) <= 12 && a.max(b) <= 31 && year > a.min(b) && (10..40).contains(&year) && a + year != 2 * b)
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
