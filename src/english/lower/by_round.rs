//! Lists that stand apart from their movement: loads for each round, and the women's calories.

use alloc::vec::Vec;
use core::{iter, slice};

use super::inherit::each_movement;
use crate::catalogue::{self, Entry};
use crate::english::clauses::{Field, Series, Standard};
use crate::lex::figures::Joint;
use crate::lex::span::{Span, Spanned};
use crate::program::{Division, Loop, Movement, Progression, Repeat, Statement};

/// A standard, and the one or two lines that say it.
pub type Paired = ([Span; 2], Standard);

/// Makes one list of the loads that are each for some rounds, unless they leave one out.
pub fn join_loads(mut standards: Vec<Paired>) -> Option<Vec<Paired>> {
    let parts: Vec<_> = standards.extract_if(.., |(_, it)| it.rounds.is_some()).collect();
    let (Some((spans, first)), Some((last, _))) = (parts.first(), parts.last()) else {
        return Some(standards);
    };
    let mut entries = Vec::new();
    for (_, part) in &parts {
        let rounds = part
            .rounds
            .clone()
            .filter(|it| *it.start() as usize == entries.len() + 1 && part.list().is_none())?;
        entries.extend(rounds.map(|_| part.field));
    }
    let mut joined = Standard { rounds: None, ..first.clone() };
    joined.details.extend(Standard::of(Series::new(entries, Joint::DashOrComma)?).details);
    standards.push(([spans[0], last[1]], joined));
    Some(standards)
}

/// Whether each movement that has `list` as its loads is done for as many rounds.
pub fn loads_fit(list: &Series, statements: &mut [Statement]) -> bool {
    fits(list, statements, None)
}

/// Like `loads_fit`, for the steps of one loop.
pub fn loads_fit_in(list: &Series, looped: &mut Loop) -> bool {
    let rounds = rounds(looped).flatten();
    fits(list, &mut looped.body, rounds)
}

fn fits(list: &Series, statements: &mut [Statement], outer: Option<usize>) -> bool {
    statements.iter_mut().all(|statement| {
        if let Statement::Loop(looped) = statement {
            let rounds = rounds(looped).unwrap_or(outer);
            return fits(list, &mut looped.body, rounds);
        }
        let mut fits = true;
        each_movement(slice::from_mut(statement), &mut |movement| {
            let has_it = movement.load.map(Field::Load) == Some(list.entries[0])
                && movement.by_round.as_ref().is_some_and(|it| it.load.is_some());
            fits &= !has_it || outer == Some(list.entries.len());
        });
        fits
    })
}

/// If `looped` has rounds, how many where that is known.
fn rounds(looped: &Loop) -> Option<Option<usize>> {
    Some(match looped.repeat {
        Repeat::Once => return None,
        Repeat::Rounds(count) => Some(count as usize),
        Repeat::Scheme(ref rungs) => Some(rungs.len()),
        Repeat::Intervals { count, alternating, .. } => {
            count.map(|it| it as usize / if alternating { looped.body.len() } else { 1 })
        }
        Repeat::Endless | Repeat::Amrap(_) => None,
    })
}

/// Pairs each list of calories with the women's: one of `lists` for each, or one for all.
pub fn pair_calories(lists: &[Spanned<Standard>], statements: &mut [Statement]) -> bool {
    if lists.is_empty() {
        return true;
    }
    let mut ladders = Vec::new();
    each_movement(statements, &mut |movement| ladders.extend(calories(movement)));
    let pair = |(men, women): (&Vec<Field>, &Spanned<Standard>)| {
        let women = &women.value.list().filter(|it| it.entries.len() == men.len())?.entries;
        let pairs = men.iter().zip(women).map(|(men, &women)| men.paired(Division::Men, women));
        Series::new(pairs.collect::<Option<_>>()?, Joint::Arrow)
    };
    let is_one_for_all =
        lists.len() == 1 && !ladders.is_empty() && ladders.iter().all(|it| *it == ladders[0]);
    let paired = (is_one_for_all || lists.len() == ladders.len())
        .then(|| ladders.iter().zip(lists.iter().cycle()).map(pair).collect::<Option<Vec<_>>>());
    let Some(mut paired) = paired.flatten().map(Vec::into_iter) else { return false };
    each_movement(statements, &mut |movement| {
        if let Some(it) = calories(movement).and_then(|_| paired.next()) {
            it.put(movement);
        }
    });
    true
}

/// The calories of each round, if `movement` has a list of them.
fn calories(movement: &Movement) -> Option<Vec<Field>> {
    let Progression::Then(later) = movement.by_round.as_ref()?.calories.as_ref()? else {
        return None;
    };
    Some(iter::once(movement.calories?).chain(later.iter().copied()).map(Field::Calories).collect())
}

/// Whether a step of `body` itself has amounts by round.
pub fn is_in(body: &[Statement]) -> bool {
    let has = |it: &Movement| it.by_round.is_some();
    body.iter().any(|it| matches!(it, Statement::Work(it) if it.movements.iter().flat_map(Movement::options).any(has)))
}

/// Gives `rungs` as their own reps to the steps of `body` that have no work.
pub fn give_reps(rungs: &[u32], body: &mut [Statement]) {
    let series =
        Series::new(rungs.iter().map(|&it| Field::Reps(it.into())).collect(), Joint::Arrow);
    each_movement(body, &mut |movement| {
        if let Some(series) = series.as_ref().filter(|_| !movement.has_own_work()) {
            series.put(movement);
        }
    });
}

/// Gives other `reps` in one `round` to the one step of `body` that is `movement`.
pub fn except(
    rounds: Option<u32>,
    round: u32,
    reps: u32,
    movement: Entry,
    body: &mut [Statement],
) -> bool {
    let steps = body
        .iter_mut()
        .filter_map(|it| if let Statement::Work(it) = it { Some(&mut it.movements) } else { None });
    let mut named =
        steps.flatten().filter(|it| catalogue::describe(&it.name).entry == Some(movement));
    let (Some(step), None, Some(rounds)) = (named.next(), named.next(), rounds) else {
        return false;
    };
    let is_plain = step.by_round.is_none()
        && (1..=rounds).contains(&round)
        && rounds as usize <= Series::LONGEST_SHARED;
    let series = step.reps.filter(|_| is_plain).and_then(|usual| {
        let of_round = |it| Field::Reps(if it == round { reps.into() } else { usual });
        Series::new((1..=rounds).map(of_round).collect(), Joint::Arrow)
    });
    series.map(|it| it.put(step)).is_some()
}
