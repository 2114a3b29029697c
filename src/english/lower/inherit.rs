//! Hands the amounts of a header down to its steps. Only reps that differ by round wait for the run.

use alloc::format;
use core::slice;

use crate::catalogue::{self, Dimension};
use crate::english::clauses::{Field, Standard, Target};
use crate::program::{LoadUnit, Movement, Quantity, Rest, Statement, Timer, Value};

/// Calls `visit` on each option of each movement in `statements`, at any depth.
pub fn each_movement(statements: &mut [Statement], visit: &mut dyn FnMut(&mut Movement)) {
    for statement in statements {
        match statement {
            Statement::Work(work) => {
                for movement in &mut work.movements {
                    visit(movement);
                    movement.alternatives.iter_mut().for_each(&mut *visit);
                }
            }
            Statement::Loop(looped) => {
                each_movement(&mut looped.body, visit);
                looped.interrupt.iter_mut().for_each(|it| each_movement(&mut it.steps, visit));
            }
            Statement::Rest(_) => {}
        }
    }
}

/// Gives `target` to each step that has none of its sort, and says whether any has it now.
pub fn hand_down_target(target: &Target, body: &mut [Statement]) -> bool {
    let mut is_used = false;
    each_movement(body, &mut |it| is_used |= target.put(it.targets.get_or_insert_default()));
    is_used
}

/// Gives `amount` to the steps that have none of their own, and says whether any has it now.
pub fn hand_down(amount: &Standard, body: &mut [Statement]) -> bool {
    let field = amount.field;
    // A distance is also for steps that have reps, as in `4 shuttles`.
    let needs_bare_step = field.is_work() && !matches!(field, Field::Distance(_));
    let has_enough = |it: &Movement| {
        needs_bare_step
            && it.has_own_work()
            && !(matches!(field, Field::Timer(_)) && it.is_max_effort())
    };
    let mut is_used = false;
    for statement in body {
        match statement {
            // `Rest as needed` has a note.
            Statement::Rest(Rest { timer: own @ Timer::CountUp(None), notes })
                if notes.is_empty() =>
            {
                if let Field::Timer(timer) = field {
                    *own = timer;
                }
            }
            // A nearer scheme wins.
            Statement::Loop(looped) if needs_bare_step && looped.reps_after(0).is_some() => {}
            Statement::Loop(looped) => is_used |= hand_down(amount, &mut looped.body),
            Statement::Work(work)
                if matches!(field, Field::Timer(_)) && work.movements.len() > 1 => {}
            _ => each_movement(slice::from_mut(statement), &mut |movement| {
                if let Some(effort) = effort(amount, movement) {
                    is_used |= effort.put(movement.targets.get_or_insert_default());
                } else if field.like_it_in(movement).is_none()
                    && !has_enough(movement)
                    && suits(field, movement)
                {
                    amount.put(movement);
                }
                is_used |= field.like_it_in(movement) == Some(field);
            }),
        }
    }
    is_used
}

/// A distance is not for a movement that is known to cover none, such as dips.
fn suits(field: Field, movement: &Movement) -> bool {
    !matches!(field, Field::Distance(_)) || {
        let description = catalogue::describe(&movement.name);
        !description.is_exact || description.takes(Dimension::Distance)
    }
}

/// A percentage on a run or an erg is an effort, and no load.
fn effort(amount: &Standard, movement: &Movement) -> Option<Target> {
    let Field::Load(Quantity { amount: share, unit: LoadUnit::Percent }) = amount.field else {
        return None;
    };
    let is_paced = catalogue::describe(&movement.name).is_endurance()
        || (movement.name.is_empty() && movement.reps.is_none());
    let text = match share {
        Value::Exactly(share) => format!("{share}%"),
        Value::Range(low, high) => format!("{low}-{high}%"),
        _ => return None,
    };
    (is_paced && amount.details.is_empty()).then_some(Target::Effort(text))
}
