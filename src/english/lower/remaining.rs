//! A step for the remaining time has the length of the clock around it, which cuts it.

use alloc::vec;
use alloc::vec::Vec;

use crate::catalogue::{self, Dimension};
use crate::english::claim::Claims;
use crate::lex::span::Spanned;
use crate::program::{Loop, Millis, Movement, Repeat, Statement, Timer, Value, Work};

/// Gives the length of `clock` to the step at `remaining`, if it is open and no work follows it.
pub fn fill(
    remaining: Spanned<usize>,
    clock: Millis,
    statements: &mut [Statement],
    claims: &mut Claims,
) -> bool {
    let Some([Statement::Work(Work { movements, .. }), after @ ..]) =
        statements.get_mut(remaining.value..)
    else {
        return false;
    };
    let is_open = |it: &Movement| it.timer.is_none() && (it.is_max_effort() || !it.has_count());
    let [only] = &mut movements[..] else { return false };
    if !only.options().all(is_open) || after.iter().any(|it| !matches!(it, Statement::Rest(_))) {
        return false;
    }
    let give = |option: &mut Movement| {
        let description = catalogue::describe(&option.name);
        if !option.has_count() && description.takes(Dimension::Reps) {
            option.reps = Some(Value::Open);
        }
        option.timer = Some(Timer::Locked(clock));
    };
    give(only);
    only.alternatives.iter_mut().for_each(give);
    claims.take(remaining);
    true
}

/// `statements` under a cap of `clock`, and then the rests that close them.
pub fn capped(clock: Millis, mut statements: Vec<Statement>) -> Vec<Statement> {
    let work = statements.iter().rposition(|it| !matches!(it, Statement::Rest(_)));
    let mut rests = statements.split_off(work.map_or(statements.len(), |last| last + 1));
    let mut all = vec![Loop { cap: Some(clock), ..Loop::new(Repeat::Once, statements) }.into()];
    all.append(&mut rests);
    all
}
