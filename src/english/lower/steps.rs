//! Steps become work and rests.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::ledger::Ledger;
use crate::catalogue;
use crate::compact::formats;
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Claims, Harmless};
use crate::english::clauses::{Detail, Exercise, Field, StepClause, Timing};
use crate::english::problem::Problem;
use crate::lex::kind::Kind;
use crate::lex::span::{Span, Spanned};
use crate::lex::text;
use crate::program::{
    Interrupt, LoadUnit, Loop, Millis, Movement, Repeat, Rest, Statement, Timer, Value, Work,
    limits, validate,
};
use crate::reading::{Mistake, checks};

/// The statements of a list, and the steps that say when they are done.
#[derive(Default)]
pub struct Steps {
    pub statements: Vec<Statement>,
    /// Where the step for the remaining time is.
    pub remaining: Option<Spanned<usize>>,
    /// The work that breaks in.
    pub interrupt: Option<Spanned<Interrupt>>,
    /// Where each step is that comes between the rounds or after each.
    pub periodic: Vec<(Spanned<Timing>, usize)>,
}

impl Steps {
    /// How many of its statements are to come between the rounds.
    pub fn recoveries(&self) -> usize {
        self.periodic.iter().filter(|(timing, _)| timing.value == Timing::BetweenRounds).count()
    }

    /// Makes one statement of all from `start` on.
    pub fn group_from(&mut self, start: usize) {
        let group = self.statements.split_off(start);
        self.statements.push(Loop::new(Repeat::Once, group).into());
        self.remaining.take_if(|it| it.value >= start);
        self.periodic.truncate(self.periodic.partition_point(|&(_, index)| index < start));
    }
}

/// Adds the steps of one line to `list`.
pub fn line(steps: Vec<StepClause>, list: &mut Steps, ledger: &mut Ledger<'_>) {
    let is_a_complex = is_a_complex(&steps);
    let body = &mut list.statements;
    for (index, step) in steps.into_iter().enumerate() {
        if let Some(timer) = step.timer().filter(|&it| !follows_its_work(it, body, ledger.page)) {
            ledger.claims.report(timer.span, Mistake::NoWorkBefore.into());
        }
        match step {
            StepClause::Work { mut options, joins } => {
                let Exercise { span, timing, .. } = options[0];
                if options[0].is_timed_by(Timing::RemainingTime) {
                    options.iter_mut().for_each(leave_calories_open);
                }
                let is_in_a_vest =
                    !joins && options.len() == 1 && options[0].is_in_a_vest(ledger.page);
                let notes = ledger.notes_before(span);
                let mut movement = choice(options, ledger);
                let vest = movement
                    .load
                    .take_if(|it| is_in_a_vest && it.amount != Value::Open)
                    .map(Box::new);
                let work = Work { notes, ..Work::new(Vec::from([movement])) };
                match timing {
                    Some(Spanned { value: Timing::RemainingTime, span }) => {
                        list.remaining = Some(span.holding(body.len()))
                    }
                    Some(timing) => list.periodic.push((timing, body.len())),
                    None => {}
                }
                match vest {
                    Some(_) => body.push(
                        Loop { vest, ..Loop::new(Repeat::Once, Vec::from([work.into()])) }.into(),
                    ),
                    None => add_work(
                        work,
                        timing.is_none() && (joins || (is_a_complex && index > 0)),
                        span,
                        body,
                        ledger,
                    ),
                }
            }
            StepClause::Rest { timer, span, remarks } => {
                let mut notes = ledger.notes_before(span);
                ledger.claims.claim(span, Claim::Field);
                notes.extend(ledger.keep(remarks));
                match rest(timer.value, timer.span, &mut ledger.claims) {
                    Some(timer) => body.push(Rest { timer, notes }.into()),
                    None => ledger.put_back(notes),
                }
            }
        }
    }
    if let (true, Some(Statement::Work(complex))) = (is_a_complex, body.last_mut()) {
        share_load(&mut complex.movements);
    }
}

/// `1 clean + 2 jerks @ 80%`: lifts with one load, after the last. With commas, that is a percentage.
fn is_a_complex(steps: &[StepClause]) -> bool {
    let [StepClause::Work { joins: false, .. }, joined @ ..] = steps else { return false };
    let mut lifts = steps.iter().rev().filter_map(StepClause::exercise);
    let has_share = |it: &Exercise| {
        it.fields().any(|it| matches!(it, Field::Load(it) if it.unit == LoadUnit::Percent))
    };
    let is_joined = joined.iter().all(|it| matches!(it, StepClause::Work { joins: true, .. }));
    !joined.is_empty()
        && !joined.iter().any(StepClause::is_rest)
        && lifts.clone().all(|it| it.description.takes_a_load() && it.timer().is_none())
        && lifts.next().is_some_and(|last| last.has_load() && (is_joined || has_share(last)))
        && !lifts.any(Exercise::has_load)
}

/// Gives the load of the last of `lifts` to those that have none.
fn share_load(lifts: &mut [Movement]) {
    let Some((last, others)) = lifts.split_last_mut() else { return };
    for lift in others.iter_mut().filter(|it| it.load.is_none()) {
        (lift.load, lift.loading) = (last.load, last.loading.clone());
        if let Some(later) = last.by_round.as_ref().and_then(|it| it.load.clone()) {
            lift.by_round.get_or_insert_default().load = Some(later);
        }
    }
}

/// Joins all of `statements` into one step, if they are lifts that can be joined.
pub fn join_complex(statements: &mut Vec<Statement>) -> bool {
    join(statements).map(|complex| share_load(&mut complex.movements)).is_some()
}

/// Makes one step of all `statements`, unless any is timed or no step of work.
pub fn join(statements: &mut Vec<Statement>) -> Option<&mut Work> {
    let width = |it: &Statement| match it {
        Statement::Work(work) if !work.movements[0].is_timed() => Some(work.movements.len()),
        _ => None,
    };
    statements.iter().map(width).sum::<Option<usize>>().filter(|&it| it <= limits::WIDTH)?;
    let mut joined = Work::new(Vec::new());
    for statement in statements.drain(..) {
        if let Statement::Work(mut work) = statement {
            joined.movements.append(&mut work.movements);
            joined.notes.append(&mut work.notes);
            joined.tiebreak |= work.tiebreak;
        }
    }
    statements.push(joined.into());
    if let [Statement::Work(joined)] = &mut statements[..] { Some(joined) } else { None }
}

/// Whether the work that a timer in proportion goes by is what `above` ends with.
fn follows_its_work(timer: Spanned<Timer>, above: &[Statement], page: &Page<'_>) -> bool {
    let Timer::Proportional(_) = timer.value else { return true };
    let named = page
        .read(timer.span)
        .places()
        .take_while(|it| !it.next_is("last"))
        .find_map(|it| it.describe_ahead().entry.filter(|_| it.peek() == Kind::Other));
    match (above.last(), named) {
        _ if !checks::ends_in_work(above) => false,
        (Some(Statement::Work(work)), Some(named)) => {
            work.movements.iter().any(|it| catalogue::describe(&it.name).is_kind_of(named.id()))
        }
        (_, named) => named.is_none(),
    }
}

/// `Cal row` asks for calories where it has no amount.
fn leave_calories_open(exercise: &mut Exercise) {
    if !exercise.has_work() && exercise.take_calories() {
        exercise.fields.push(Span::default().holding(Field::Calories(Value::Open)));
    }
}

/// The timer of a rest. One of no length is dropped.
pub fn rest(timer: Timer, span: Span, claims: &mut Claims) -> Option<Timer> {
    (timer.length() != Some(Millis::ZERO)).then(|| checked_timer(timer, span, claims))
}

/// `length`, with an error if it is out of range.
pub fn checked(length: Millis, span: Span, claims: &mut Claims) -> Millis {
    if validate::time(length).is_err() {
        claims.report(span, Mistake::TimeOutOfRange.into());
    }
    length.clamp(limits::SHORTEST_TIME, limits::LONGEST_TIME)
}

fn checked_timer(timer: Timer, span: Span, claims: &mut Claims) -> Timer {
    timer.map(|length| checked(length, span, claims))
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
                ledger.claims.report(span, Mistake::TooWide.into());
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
        formats::share_work(&mut options);
    }
    let first = options.remove(0);
    Movement { alternatives: options, ..first }
}

fn movement(exercise: Exercise, ledger: &mut Ledger<'_>) -> Movement {
    let Exercise {
        span,
        name,
        name_span,
        is_literal,
        fields,
        details,
        mut remarks,
        doubts,
        each_side,
        ..
    } = exercise;
    let mut movement = Movement { each_side, ..Movement::new(name) };
    let claims = &mut ledger.claims;
    claims.claim(name_span, Claim::Name);
    claims.problems.extend(doubts);
    for field in fields {
        checked_field(claims.take(field), field.span, claims).put(&mut movement);
    }
    for Spanned { value, span } in details {
        let is_put = match value {
            Detail::Series(mut series) => {
                series.entries.iter_mut().for_each(|it| *it = checked_field(*it, span, claims));
                series.put(&mut movement);
                true
            }
            Detail::Target(target) => target.put(movement.targets.get_or_insert_default()),
            detail => {
                detail.put(&mut movement);
                true
            }
        };
        // A second target of one sort is only shown.
        let claim = if is_put { Claim::Field } else { Claim::Harmless(Harmless::Target) };
        claims.claim(span, claim);
        remarks.extend((!is_put).then(|| ledger.page.read(span).remark(claim)));
    }
    let mut note = String::new();
    ledger.keep(remarks).for_each(|remark| text::append(&mut note, "; ", &remark));
    movement.note = Some(note).filter(|note| !note.is_empty());
    let is_vague =
        movement.timer.is_none() && movement.distance.is_none() && movement.calories.is_none();
    if movement.name.is_empty() && is_vague && !is_literal {
        ledger.claims.report(span, Problem::NoName);
    }
    movement
}
