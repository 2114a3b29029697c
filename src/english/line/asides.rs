//! Words beside a step. They are kept as its note, with a warning if they may change it.

use alloc::vec::Vec;

use super::amounts::Numbers;
use super::signs;
use crate::english::page::{Atoms, Page};
use crate::english::phrasing::{CLAUSES, Reach, pattern};
use crate::english::problem::Problem;
use crate::english::tree::Exercise;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::*;
use crate::lex::{self};
use crate::program::{Amount, Length, Load, Movement, Value};

/// What is doubtful in `written`, which stands beside `exercise`, or beside a header if that is `None`.
pub fn doubt(page: &Page<'_>, written: Atoms<'_>, exercise: Option<&Exercise>) -> Option<Problem> {
    let words = written.wholly(Atoms::bracketed).unwrap_or(written).unpunctuated();
    match written.peek() {
        OpenNote | OpenBrace => {
            let is_a_size = |it: &Figure| {
                matches!(
                    it.first(),
                    Figure::Quantity(Value::Pair { .. }, _)
                        | Figure::Quantity(_, Unit::Load(_) | Unit::Length(_) | Unit::DoublePrime)
                        | Figure::TwoWeights(..)
                )
            };
            let is_an_amount = words.rest().len() <= 3
                && (words.figure().is_some_and(is_a_size)
                    || words.is_like(pattern!("bw"))
                    || is_a_scheme(words));
            return (written.peek() == OpenNote && is_a_clause(words)
                || is_an_amount && exercise.is_some_and(|it| !restates(words, &it.movement)))
            .then_some(Problem::NoteAsClause);
        }
        // Beside no known movement, the hashtag of `400m #run` may be the name.
        Link if exercise.is_some_and(Exercise::is_nameless)
            && written.written().starts_with('#') =>
        {
            return Some(Problem::Aside);
        }
        Comment | Link => return None,
        _ => {}
    }
    let is_advice = words.opens_like(pattern!(
        "or|scale|option|goal|try|post|target|about|score|no|no_rest|build|increase|keep"
    )) || words.has_like(pattern!("should|as_needed|goal"))
        || words.opens_like(pattern!("add")) && words.has_like(pattern!("last"));
    if words.is_like(pattern!("or? not"))
        || (exercise.is_some_and(|it| it.is_rest) && words.has(Rounds) && !words.has(Talk))
    {
        return Some(Problem::Aside);
    }
    let is_an_offer = words.opens_like(pattern!("if"))
        && words.has_like(pattern!("can|have|unable|as_needed|scale|use"));
    let is_advice = is_advice || is_an_offer || words.is_like(pattern!("if _"));
    let is_for_others = words.has(Team)
        && words.figures().count() <= 1
        && !words.figures().any(|it| matches!(it, Figure::Quantity(_, Unit::Load(_))))
        || words.opens_like(pattern!("pace|together|switch every|each|after?"));
    if (is_advice && !words.has(Cap))
        || is_for_others
        || exercise.is_some_and(|it| restates(words, &it.movement))
    {
        return None;
    } else if has_a_typo(words) {
        return Some(Problem::Misspelt);
    }
    let picks_rounds = words.has_like(pattern!("last|first|only|other|third _? rounds|sets|min"))
        && words.has_like(pattern!("only"));
    let adds_work =
        words.opens_like(pattern!("and|plus|+|then")) && page.movements(words).next().is_some();
    let is_stray = words.peek().is_a_unit()
        || matches!(words.peek(), Condition | Every | Between | After | Rounds | Each)
        || words.rest().len() == 1 && words.peek() == Sets
        || words.previous() == Number && words.is_like(pattern!("singles|plates|wod|strength"));
    let is_slow = words.has_like(pattern!("pause|down|hold|tempo|count"))
        || exercise.is_some_and(|it| {
            it.known.entry.is_some() && it.movement.name.to_ascii_lowercase().contains("pause")
        });
    let is_brief = |it: &Figure| {
        is_slow
            && it
                .least_time()
                .map(|it| it.as_secs())
                .or(it.least_count())
                .is_some_and(|it| it <= 10)
    };
    let has_amount = words.figures().any(|it| {
        !is_brief(it)
            && !signs::is_a_result(it)
            && !matches!(it, Figure::Date | Figure::Ordinal(_) | Figure::Quantity(Value::Open, _))
    });
    let is_telling = words
        .kinds()
        .any(|it| it.shapes_a_run() || it == Half && exercise.is_none_or(|it| it.is_rest))
        && !words.has_like(pattern!("until|continue|swap|instead|again|wear|pattern"));
    let is_telling = is_telling || exercise.is_none() && (words.has(Rule) || words.has(Every));
    let is_a_sentence = words.opens_like(pattern!("is|has|will"));
    // The name of a movement that stands bare after a step may be the next step.
    let is_a_step = written.peek() != Open
        && exercise.is_some_and(|it| it.name_span.precedes(written.span()) && !it.is_paced())
        && (matches!(written.previous(), Close | Number)
            || exercise.is_some_and(|it| !it.known.is_known()))
        && page.glossary.describe(&words.name()).is_exact;
    (has_amount
        || is_a_step
        || is_telling
        || picks_rounds
        || adds_work
        || is_stray
        || is_a_sentence)
        .then_some(Problem::Aside)
}

/// Whether `words` are wholly a phrasing of a header.
pub fn is_a_clause(words: Atoms<'_>) -> bool {
    is_a_scheme(words)
        || CLAUSES
            .wholly(words)
            .is_some_and(|it| it.reaches(Reach::Loop) || it.reaches(Reach::Workout))
}

/// Whether `words` are wholly sets and reps, or a ladder.
fn is_a_scheme(words: Atoms<'_>) -> bool {
    words.is_like(pattern!("<Sets> x <Reps>"))
        || words.rest().len() == 1 && matches!(words.figure(), Some(Figure::List(_)))
}

/// Whether one of `words` is a slip of the finger from a keyword or a unit.
pub fn has_a_typo(words: Atoms<'_>) -> bool {
    words
        .places()
        .any(|it| it.peek() == Other && lex::is_a_typo(it.written(), it.previous() == Number))
}

/// Whether `words` only break an amount of `movement` down, sum it up, or say how it is counted.
fn restates(words: Atoms<'_>, movement: &Movement) -> bool {
    let is_a_way_to_count = words.is_like(pattern!("arm|hand <Aside>"))
        || words.is_like(pattern!("<Aside> count"))
        || words.has_like(pattern!("= <Aside>")) && !words.has(Level)
        || (words.has_like(pattern!("out|back|down"))
            && words.has_like(pattern!("and|/|,"))
            && movement.has_count());
    // `95, 135 lb (43, 61 kg)`
    let unit = |it: &Figure| {
        if let Figure::Quantity(_, Unit::Load(unit)) = it.first() {
            Some(*unit).filter(|it| it.is_a_weight())
        } else {
            None
        }
    };
    let is_converted = words.has(Comma)
        && movement
            .load
            .zip(words.figures().last().and_then(unit))
            .is_some_and(|(own, unit)| own.unit != unit && own.unit.is_a_weight());
    let is_a_way_to_count = is_a_way_to_count || is_converted;
    let size = |figure| {
        let Numbers { first, unit, .. } = Numbers::of(figure)?;
        let amount = first.resolve(None)?;
        Some(match unit {
            None => (2, u64::from(amount.thousandths())),
            Some(Unit::Load(unit)) => (3, Load::new(amount, unit).heaviness().1),
            Some(unit) => unit.length().map_or((0, amount.thousandths().into()), |it| {
                (1, Length::new(amount, it).reach())
            }),
        })
    };
    let Some(parts) =
        words.figures().map(size).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
    else {
        return is_a_way_to_count;
    };
    let count = movement
        .reps
        .or(movement.calories)
        .and_then(|it| it.resolve(None))
        .map(|it| u64::from(it) * 1000);
    let distance = movement.distance.and_then(|it| it.resolve(None)).map(|it| it.reach());
    let time = movement.timer.and_then(|it| it.length()).map(|it| u64::from(it.as_millis()));
    let weight = movement.load.and_then(|it| it.resolve(None)).map(|it| it.heaviness().1);
    let (sort, last) = parts[parts.len() - 1];
    let Some(whole) = [count, distance, time, weight][sort] else { return is_a_way_to_count };
    let said = match parts[..] {
        [(0, times), _] if words.has(X) => {
            last.saturating_mul(times / u64::from(Amount::ONE.thousandths()))
        }
        [_] if words.has(Each) || words.has(Limb) || words.has_like(pattern!("e/s")) => {
            last * if last == whole { 1 } else { 2 }
        }
        [_] if words.has_like(pattern!("total")) && last > whole => whole,
        _ => parts.iter().map(|it| it.1).sum(),
    };
    is_a_way_to_count || is_near(said, whole, sort == 1 || sort == 3)
}

/// Whether `a` is `b`, or near enough to be the same in other units if it `may_be_rounded`.
pub fn is_near(a: u64, b: u64, may_be_rounded: bool) -> bool {
    a.abs_diff(b) <= if may_be_rounded { a.max(b) / 8 } else { 0 }
}
