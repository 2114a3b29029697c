//! The numbers of a ladder as the amounts of one step, which may count calories or metres.

use alloc::vec::Vec;

use super::tree::{Block, Node, NodeKind};
use crate::catalogue::Dimension;
use crate::english::clauses::{
    Clause, Exercise, Field, Header, SHORTEST_BARE_DISTANCE, Series, Style, has,
};
use crate::english::problem::Problem;
use crate::lex::figures::Joint;
use crate::lex::span::Span;
use crate::program::{Amount, LengthUnit, Quantity};

/// Gives their own amounts to the steps that do not count reps: `Calorie Row` under `21-15-9`.
pub fn convert(nodes: &mut [Node]) {
    for node in nodes {
        if let NodeKind::Block(Block { header, body, .. }) = &mut node.kind
            && header.has_reps()
            && header.style != Style::Compact
        {
            let mut is_used = false;
            for exercise in
                body.iter_mut().flat_map(Node::steps_mut).flat_map(|it| it.options_mut())
            {
                if !exercise.has_work()
                    && let Some(unit) = other_unit(header, exercise)
                {
                    is_used = true;
                    give_as(header, exercise, unit);
                }
            }
            header.clauses.retain(|it| !(is_used && it.value == Clause::InCalories));
        }
        if let Some(body) = node.body_mut() {
            convert(body);
        }
    }
}

/// Gives `exercise` the numbers of the ladder in `header`.
pub fn give(header: &Header, exercise: &mut Exercise) {
    let unit = other_unit(header, exercise).unwrap_or(|it| Some(Field::Reps(it.into())));
    give_as(header, exercise, unit);
}

type Unit = fn(u32) -> Option<Field>;

/// What the numbers of `header` count for `exercise`, if not its reps.
fn other_unit(header: &Header, exercise: &mut Exercise) -> Option<Unit> {
    let description = exercise.description;
    let is_far = header.scheme().is_some_and(|it| {
        it.iter().take(Series::LONGEST_SHARED).all(|&it| it >= SHORTEST_BARE_DISTANCE)
    });
    if exercise.take_calories()
        || (has!(header, Clause::InCalories) && description.takes(Dimension::Calories))
    {
        Some(|it| Some(Field::Calories(it.into())))
    } else if is_far && description.is_endurance() {
        Some(|it| {
            Some(Field::Distance(Quantity::new(Amount::new(it.into())?.into(), LengthUnit::Meters)))
        })
    } else {
        None
    }
}

fn give_as(header: &Header, exercise: &mut Exercise, unit: Unit) {
    if header.scheme().is_some_and(|it| it.len() > Series::LONGEST_SHARED) {
        return exercise.doubts.push(exercise.span.holding(Problem::LongList));
    }
    let numbers = header.find(|clause| match clause {
        Clause::Scheme(rungs) => Some((rungs.clone(), Joint::Arrow)),
        Clause::Growth(growth) => Some((Vec::from([growth.first, growth.step]), Joint::Growth)),
        Clause::Each(Field::Reps(reps)) => Some((Vec::from([reps.resolve(None)?]), Joint::Arrow)),
        _ => None,
    });
    let (numbers, joint) = numbers.unwrap_or((Vec::new(), Joint::Arrow));
    let fields: Vec<Field> = numbers.into_iter().filter_map(unit).collect();
    match Series::new(fields.clone(), joint) {
        Some(series) => exercise.give(series, Span::default()),
        None => exercise.fields.extend(fields.first().map(|&it| Span::default().holding(it))),
    }
}
