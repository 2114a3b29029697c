//! Amounts that grow: a pattern that ends in `and so on`, and `add 5 burpees each round`.

use alloc::vec::Vec;

use super::inherit::each_movement;
use crate::catalogue;
use crate::english::clauses::{Clause, Field, Increase, Series};
use crate::lex::figures::Joint;
use crate::program::{Amount, Growth, Movement, Quantity, Statement, Value};

/// A round of a pattern has no more steps than this.
const LONGEST_ROUND: usize = 12;

/// The growth of `ladder`, if it is one that rises evenly.
pub fn growth_of(ladder: &Clause) -> Option<Growth> {
    if let Clause::Scheme(rungs) = ladder { Growth::of(rungs) } else { None }
}

/// Makes one growing round of `statements`, if they are several that grow evenly.
pub fn fold(statements: &mut Vec<Statement>) -> bool {
    let movements: Option<Vec<&Movement>> = statements.iter().map(only_movement).collect();
    let Some(movements) = movements else { return false };
    let Some(steps) = (1..=LONGEST_ROUND.min(movements.len() / 2))
        .find_map(|length| steps_of(&movements, length))
    else {
        return false;
    };
    let notes: Vec<_> =
        statements.drain(steps.len()..).flat_map(|mut it| it.notes_mut().split_off(0)).collect();
    statements[0].notes_mut().extend(notes);
    let mut steps = steps.into_iter();
    each_movement(statements, &mut |movement| {
        if let Some(step) = steps.next().flatten() {
            _ = grow(movement, step);
        }
    });
    true
}

fn only_movement(statement: &Statement) -> Option<&Movement> {
    let Statement::Work(work) = statement else { return None };
    let [only] = &work.movements[..] else { return None };
    (only.alternatives.is_empty() && only.by_round.is_none()).then_some(only)
}

/// What each movement of a round of `length` adds to its work, if all rounds agree and one grows.
fn steps_of(movements: &[&Movement], length: usize) -> Option<Vec<Option<Field>>> {
    let pairs = movements.iter().zip(&movements[length..]);
    let steps: Vec<Option<Field>> =
        pairs.map(|(earlier, later)| step(earlier, later)).collect::<Option<_>>()?;
    let is_even = movements.len().is_multiple_of(length)
        && steps.iter().zip(&steps[length..]).all(|(a, b)| a == b);
    (is_even && steps.iter().any(Option::is_some)).then(|| steps[..length].into())
}

/// How much more work `later` is than `earlier`, if that is all in which they differ.
fn step(earlier: &Movement, later: &Movement) -> Option<Option<Field>> {
    let (a, b) = (catalogue::id(&earlier.name), catalogue::id(&later.name));
    let is_same = (a.is_some() && a == b) || earlier.name.eq_ignore_ascii_case(&later.name);
    if !is_same
        || earlier.timer != later.timer
        || later.load.is_some_and(|it| Some(it) != earlier.load)
    {
        return None;
    }
    let more = |a: Value<u32>, b: Value<u32>| match (a, b) {
        (Value::Exactly(a), Value::Exactly(b)) => b.checked_sub(a),
        _ => None,
    };
    let work = |it: &Movement| (it.reps, it.calories, it.distance);
    Some(Some(match (work(earlier), work(later)) {
        (a, b) if a == b => return Some(None),
        ((Some(a), None, None), (Some(b), None, None)) => Field::Reps(more(a, b)?.into()),
        ((None, Some(a), None), (None, Some(b), None)) => Field::Calories(more(a, b)?.into()),
        ((None, None, Some(a)), (None, None, Some(b))) if a.unit == b.unit => {
            let thousandths = |it: Value<Amount>| it.try_map(|it| Some(it.thousandths()));
            let step =
                Amount::from_thousandths(more(thousandths(a.amount)?, thousandths(b.amount)?)?)?;
            Field::Distance(Quantity::new(step.into(), a.unit))
        }
        _ => return None,
    }))
}

/// Lets the steps of one loop grow, and says whether any does.
pub fn increase(
    Increase { step, movement: named }: Increase,
    statements: &mut [Statement],
) -> bool {
    let mut is_used = false;
    // An inner loop has rounds of its own.
    for step_of_loop in statements.chunks_mut(1).filter(|it| matches!(it, [Statement::Work(_)])) {
        each_movement(step_of_loop, &mut |movement| {
            let step = match step {
                Field::Reps(count) if movement.calories.is_some() => Field::Calories(count),
                step => step,
            };
            let is_meant =
                named.is_none_or(|it| catalogue::describe(&movement.name).is_kind_of(it.id()));
            is_used |= is_meant && grow(movement, step);
        });
    }
    is_used
}

fn grow(movement: &mut Movement, step: Field) -> bool {
    let first = step.like_it_in(movement).filter(|_| movement.by_round.is_none());
    let series = first.and_then(|first| Series::new(Vec::from([first, step]), Joint::Growth));
    series.map(|it| it.put(movement)).is_some()
}
