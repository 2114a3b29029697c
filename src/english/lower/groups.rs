//! Groups of sets, and the rests that come between the statements of a loop.

use alloc::vec::Vec;
use core::mem;

use crate::catalogue;
use crate::english::clauses::Timing;
use crate::program::{Goal, Loop, Repeat, Rest, Statement, Timer, limits};

/// Puts a rest between each two of `statements` that have none.
pub fn between_steps(timer: Timer, statements: &mut Vec<Statement>) {
    let is_work = |it: &Statement| !matches!(it, Statement::Rest(_));
    for statement in mem::take(statements) {
        if is_work(&statement) && statements.last().is_some_and(is_work) {
            statements.push(Rest::new(timer).into());
        }
        statements.push(statement);
    }
}

/// Gives a rest between its rounds to each loop of `statements` that has no step there.
pub fn within_loops(timer: Timer, statements: &mut [Statement]) {
    for statement in statements {
        if let Statement::Loop(
            looped @ Loop { repeat: Repeat::Rounds(2..) | Repeat::Scheme(_), .. },
        ) = statement
            && !looped.has_step_between()
            && looped.body.len() == 1
        {
            looped.rest_between = Some(timer);
        }
    }
}

/// Groups of sets, of which none is scored on its own, and single sets have no loop.
pub fn ungrouped(statements: Vec<Statement>) -> Vec<Statement> {
    let mut flat = Vec::with_capacity(statements.len());
    for statement in statements {
        let Statement::Loop(mut group) = statement else {
            flat.push(statement);
            continue;
        };
        group.goal.take_if(|goal| *goal == Goal::Load);
        let body = mem::take(&mut group.body);
        if group == Loop::new(Repeat::Once, Vec::new()) {
            flat.extend(body);
        } else {
            flat.push(Loop { body, ..group }.into());
        }
    }
    flat
}

/// Whether it is clear where `timing` puts the step at `index` of `statements`.
pub fn has_a_place(index: usize, timing: Timing, statements: &[Statement]) -> bool {
    let movement = |it: &Statement| match it {
        Statement::Work(work) => catalogue::describe(&work.movements[0].name).entry,
        _ => None,
    };
    let own = || movement(&statements[index]);
    match timing {
        // One that is there already may only be described.
        Timing::BeforeEachRound => {
            let own = own();
            own.is_some() && statements.iter().filter(|it| movement(it) == own).count() == 1
        }
        _ if timing.is_by_step() => {
            statements.len() <= limits::WIDTH
                && !statements.iter().any(|it| matches!(it, Statement::Loop(_)))
        }
        _ => true,
    }
}

/// Puts `step` among `statements`, wherever `timing` says.
pub fn place(mut step: Statement, timing: Timing, statements: &mut Vec<Statement>) {
    match timing {
        Timing::BeforeEachRound => statements.insert(0, step),
        _ if timing.is_by_step() => {
            let notes = mem::take(step.notes_mut());
            let others = mem::take(statements);
            statements.extend((timing == Timing::AroundEachStep).then(|| step.clone()));
            for other in others {
                let after = (!matches!(other, Statement::Rest(_))).then(|| step.clone());
                statements.extend([other].into_iter().chain(after));
            }
            statements.pop_if(|it| timing == Timing::BetweenSteps && *it == step);
            statements[0].notes_mut().extend(notes);
        }
        _ => statements.push(step),
    }
}
