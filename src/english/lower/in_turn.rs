//! Loads that go to the steps one each: `thrusters (weight 2)` above `65 lb, 75 lb, 85 lb`.

use alloc::vec::Vec;

use super::by_round::Paired;
use super::inherit::each_movement;
use crate::catalogue;
use crate::english::claim::Claims;
use crate::english::clauses::{self, Field, Standard};
use crate::english::problem::Problem;
use crate::lex::figures::Joint;
use crate::program::{Repeat, Statement, Value};

/// Takes the loads out of `standards` if they are for the steps in turn, and gives them to those.
pub fn bind(standards: &mut Vec<Paired>, statements: &mut [Statement], claims: &mut Claims) {
    let is_a_load = |it: &Paired| matches!(it.1.field, Field::Load(_));
    let lines: Vec<&Paired> = standards.iter().filter(|it| is_a_load(it)).collect();
    let Some((spans, first)) = lines.first() else { return };
    let is_alike = |it: &&Paired| it.1.movements.is_empty() && it.1.equipment == first.equipment;
    let loads: Vec<Standard> = lines.iter().flat_map(|it| entries(&it.1)).collect();

    // A slash parts the loads of levels too, and a list in a loop is for its rounds.
    let is_one_row = lines
        .iter()
        .all(|it| it.0 == *spans && it.1.list().is_none_or(|it| it.joint != Joint::Slash));
    // Two single loads may be for men and women, or one load in two units.
    let is_a_pair = |it: &Standard| matches!(it.field, Field::Load(it) if matches!(it.amount, Value::Pair { .. }));
    let is_a_sequence = (loads.len() > 2 || (loads.len() == 2 && loads.iter().all(is_a_pair)))
        && loads.iter().all(|it| it.field.has_unit_of(first.field));
    let numbers = match written_numbers(statements) {
        Some(numbers) => numbers,
        None if is_a_sequence && is_one_row && !has_rounds(statements) => {
            sets_of_one_lift(statements)
        }
        None => return,
    };
    if !lines.iter().all(is_alike) || numbers.iter().max() != Some(&Some(loads.len())) {
        if loads.len() == 1 {
            claims.report(spans[0], Problem::ListLength);
        }
        return;
    }
    let mut numbers = numbers.into_iter();
    each_movement(statements, &mut |movement| {
        if let Some(number) = numbers.next().flatten() {
            loads[number - 1].put(movement);
        }
    });
    standards.retain(|it| !is_a_load(it));
}

fn entries(standard: &Standard) -> Vec<Standard> {
    match standard.list() {
        Some(list) => list.entries.iter().copied().map(Standard::new).collect(),
        None => Vec::from([standard.clone()]),
    }
}

/// The number of the load that each movement names, if any does.
fn written_numbers(statements: &mut [Statement]) -> Option<Vec<Option<usize>>> {
    let mut numbers = Vec::new();
    each_movement(statements, &mut |movement| {
        numbers.push(
            movement.note.iter().flat_map(|it| it.split("; ")).find_map(clauses::load_number),
        );
    });
    numbers.iter().any(Option::is_some).then_some(numbers)
}

/// Numbers the movements that lack a load, if they are all one lift.
fn sets_of_one_lift(statements: &mut [Statement]) -> Vec<Option<usize>> {
    let (mut numbers, mut lifts) = (Vec::new(), Vec::<Option<&str>>::new());
    each_movement(statements, &mut |movement| {
        let description = catalogue::describe(&movement.name);
        let is_a_lift = movement.load.is_none() && description.takes_a_load();
        lifts.extend(is_a_lift.then_some(description.entry.map(|it| it.id())));
        numbers.push(is_a_lift.then_some(lifts.len()));
    });
    if lifts.iter().all(|it| *it == lifts[0]) { numbers } else { Vec::new() }
}

fn has_rounds(statements: &[Statement]) -> bool {
    statements.iter().any(
        |it| matches!(it, Statement::Loop(it) if it.repeat != Repeat::Once || has_rounds(&it.body)),
    )
}
