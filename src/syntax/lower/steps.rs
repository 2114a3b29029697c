//! Steps become work and rests.

use alloc::string::String;
use alloc::vec::Vec;

use super::ledger::Ledger;
use crate::program::{Millis, Movement, Rest, Statement, Timer, Value, Work, limits, validate};
use crate::syntax::atoms;
use crate::syntax::claim::{Claim, Claims};
use crate::syntax::clauses::{Exercise, Field, Step};
use crate::syntax::problem::Problem;
use crate::syntax::span::Span;

/// Adds the steps of one line to `body`.
pub fn line(steps: Vec<Step>, body: &mut Vec<Statement>, ledger: &mut Ledger<'_>) {
    let is_a_complex = is_a_complex(&steps);
    for step in steps {
        match step {
            Step::Work { options, joins } => {
                let span = options[0].span;
                let notes = ledger.notes_before(span);
                let movement = choice(options, ledger);
                add_work(
                    Work { movements: Vec::from([movement]), notes },
                    joins,
                    span,
                    body,
                    ledger,
                );
            }
            Step::Rest { timer, span, remarks } => {
                let mut notes = ledger.notes_before(span);
                ledger.claims.claim(span, Claim::Field);
                notes.extend(ledger.keep(remarks));
                match rest(timer.value, timer.span, &mut ledger.claims) {
                    Some(timer) => body.push(Rest { timer, notes }.into()),
                    None => ledger.defer(notes),
                }
            }
        }
    }
    if let (true, Some(Statement::Work(complex))) = (is_a_complex, body.last_mut()) {
        let load = complex.movements.last().and_then(|last| last.load);
        complex.movements.iter_mut().for_each(|lift| lift.load = lift.load.or(load));
    }
}

/// `1 clean + 2 jerks @ 80%`: joined lifts with one load, after the last.
fn is_a_complex(steps: &[Step]) -> bool {
    let [Step::Work { joins: false, .. }, joined @ ..] = steps else { return false };
    let mut lifts = steps.iter().rev().filter_map(Step::exercise);
    !joined.is_empty()
        && joined.iter().all(|it| matches!(it, Step::Work { joins: true, .. }))
        && lifts.clone().all(|it| it.description.takes_a_load() && it.timer().is_none())
        && lifts.next().is_some_and(Exercise::has_load)
        && !lifts.any(Exercise::has_load)
}

/// The timer of a rest. One of no length is dropped.
pub fn rest(timer: Timer, span: Span, claims: &mut Claims) -> Option<Timer> {
    (timer.length() != Some(Millis::ZERO)).then(|| checked_timer(timer, span, claims))
}

/// `length`, with an error if it is out of range.
pub fn checked(length: Millis, span: Span, claims: &mut Claims) -> Millis {
    if validate::time(length).is_err() {
        claims.report(span, Problem::TimeOutOfRange);
    }
    length.clamp(limits::SHORTEST_TIME, limits::LONGEST_TIME)
}

fn checked_timer(timer: Timer, span: Span, claims: &mut Claims) -> Timer {
    let mut check = |length| checked(length, span, claims);
    match timer {
        Timer::Countdown(length) => Timer::Countdown(check(length)),
        Timer::Locked(length) => Timer::Locked(check(length)),
        Timer::CountUp(aim) => Timer::CountUp(aim.map(check)),
    }
}

/// `field`, with an error if it is a time out of range.
pub fn checked_field(field: Field, span: Span, claims: &mut Claims) -> Field {
    match field {
        Field::Timer(timer) => Field::Timer(checked_timer(timer, span, claims)),
        _ => field,
    }
}

/// Adds `work` as a step of its own, or with `joins` to the step above if neither is timed.
fn add_work(
    mut work: Work,
    joins: bool,
    span: Span,
    body: &mut Vec<Statement>,
    ledger: &mut Ledger<'_>,
) {
    let may_join = joins && !work.movements[0].is_timed();
    match body.last_mut() {
        Some(Statement::Work(above)) if may_join && !above.movements[0].is_timed() => {
            above.notes.append(&mut work.notes);
            if above.movements.len() < limits::WIDTH {
                above.movements.append(&mut work.movements);
            } else {
                ledger.claims.report(span, Problem::TooWide);
            }
        }
        _ => body.push(work.into()),
    }
}

fn choice(options: Vec<Exercise>, ledger: &mut Ledger<'_>) -> Movement {
    let is_literal = options.iter().any(|option| option.is_literal);
    let mut options = options.into_iter().map(|option| movement(option, ledger));
    let first = options.next().unwrap_or_default();
    if options.len() == 0 {
        return first;
    }
    let mut options: Vec<Movement> = [first].into_iter().chain(options).collect();
    if !is_literal {
        share_work(&mut options);
    }
    let first = options.remove(0);
    Movement { alternatives: options, ..first }
}

fn movement(exercise: Exercise, ledger: &mut Ledger<'_>) -> Movement {
    let Exercise { span, name, name_span, is_literal, fields, remarks, doubts, .. } = exercise;
    let mut movement = Movement::new(name);
    let claims = &mut ledger.claims;
    claims.claim(name_span, Claim::Name);
    claims.problems.extend(doubts);
    for field in fields {
        checked_field(claims.take(field), field.span, claims).put(&mut movement);
    }
    let mut note = String::new();
    ledger.keep(remarks).for_each(|remark| atoms::append(&mut note, "; ", &remark));
    movement.note = Some(note).filter(|note| !note.is_empty());
    let is_vague =
        movement.timer.is_none() && movement.distance.is_none() && movement.calories.is_none();
    if movement.name.is_empty() && is_vague && !is_literal {
        ledger.claims.report(span, Problem::NoName);
    }
    movement
}

/// In `10 Pullups | Ring Rows`, `Run or row 5k` and `1:00 Run | Row ?m`, amounts hold for both.
fn share_work(options: &mut [Movement]) {
    let timer = options[0].timer;
    let counted = options.iter().find(|option| option.has_count());
    let count = counted.map(|it| (it.reps, it.calories, it.distance)).unwrap_or_default();
    // An amount to report goes with a time. A fixed amount is instead of one.
    let is_open = count.2.is_some_and(|it| it.amount == Value::Open)
        || counted.is_some_and(Movement::is_max_effort);
    for option in options {
        let is_bare = !option.has_own_work();
        if is_bare || is_open {
            option.timer = option.timer.or(timer);
        }
        if !option.has_count() && (is_open || (is_bare && timer.is_none())) {
            (option.reps, option.calories, option.distance) = count;
        }
    }
}
