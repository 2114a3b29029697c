//! Groups of sets, and the rests that come between the statements of a loop.

use alloc::vec::Vec;
use core::mem;

use crate::program::{Goal, Loop, Repeat, Rest, Statement, Timer};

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
