//! Whether two programs prescribe the same work, however each was written.

use alloc::boxed::Box;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::mem;

use super::{
    Division, Length, LengthUnit, Loop, Movement, Parts, Program, Quantity, Repeat, Statement,
    Value, Workout,
};
use crate::catalogue;

impl Program {
    /// Whether `other` prescribes the same work on the same clocks, and scores it the same way.
    ///
    /// Movements go by their ids. Titles, notes, labels and the name of the level make no
    /// difference.
    ///
    /// ```
    /// let fran = wodloop::parse("(21-15-9) Thrusters 95lb, Pullups")?.program;
    /// let again = wodloop::parse("Fran\n21-15-9 for time\nthruster (95#)\npull-ups")?.program;
    /// assert!(fran.has_same_work(&again));
    /// # Ok::<(), wodloop::ParseError>(())
    /// ```
    pub fn has_same_work(&self, other: &Self) -> bool {
        let work = |program: &Self| bare(program.to_workout().statements);
        Parts::of(self.nodes()) == Parts::of(other.nodes()) && work(self) == work(other)
    }
}

/// The one script of all `statements` that have the same work as these.
pub(crate) fn script(statements: Vec<Statement>) -> String {
    Program::compile(Workout { statements: bare(statements), ..Workout::default() }).to_string()
}

fn bare(statements: Vec<Statement>) -> Vec<Statement> {
    let mut kept = Vec::with_capacity(statements.len());
    for statement in statements {
        match bare_statement(statement) {
            Statement::Loop(looped) if only_groups(&looped) => kept.extend(looped.body),
            statement => kept.push(statement),
        }
    }
    kept
}

/// Whether `looped` says nothing of how its statements are done.
pub(crate) fn only_groups(looped: &Loop) -> bool {
    let Loop { repeat, growth, cap, vest, interrupt, team, scoring, .. } = looped;
    matches!(repeat, Repeat::Once | Repeat::Rounds(1))
        && (growth, cap, vest, interrupt, team, scoring)
            == (&None, &None, &None, &None, &None, &None)
}

fn bare_statement(mut statement: Statement) -> Statement {
    statement.notes_mut().clear();
    match &mut statement {
        Statement::Work(work) => work.movements.iter_mut().for_each(bare_movement),
        Statement::Rest(_) => {}
        Statement::Loop(looped) => bare_loop(looped),
    }
    statement
}

fn bare_loop(looped: &mut Loop) {
    // The parts say what is scored. Only in a window does a goal change the run.
    looped.goal = looped.window_for_time().and(looped.goal);
    (looped.label, looped.section) = (None, None);
    looped.recovery.iter_mut().for_each(|it| bare_movement(it));
    looped.vest.iter_mut().for_each(|it| it.amount = men_first(it.amount));
    looped.scoring.iter_mut().flat_map(|it| &mut it.movements).for_each(bare_name);
    if let Some(interrupt) = &mut looped.interrupt {
        interrupt.steps = bare(mem::take(&mut interrupt.steps));
    }
    // Each statement of these has an interval, a cap or a turn of its own.
    let keeps_groups = looped.later_caps.is_some()
        || matches!(looped.repeat, Repeat::Intervals { alternating: true, .. });
    let body = mem::take(&mut looped.body);
    let as_one = |statement| Loop::new(Repeat::Once, bare(Vec::from([statement]))).into();
    looped.body = if keeps_groups { body.into_iter().map(as_one).collect() } else { bare(body) };
    // `For time, cap 9:00` above `3 rounds` is `3 rounds, cap 9:00`.
    let only_caps = looped.cap.is_some() && only_groups(&Loop { cap: None, ..header_of(looped) });
    if let [Statement::Loop(only @ Loop { cap: None, .. })] = &mut looped.body[..]
        && only_caps
        && !keeps_groups
    {
        let body = mem::take(&mut only.body);
        *looped = Loop { cap: looped.cap, body, ..only.clone() };
    }
}

fn header_of(looped: &mut Loop) -> Loop {
    let body = mem::take(&mut looped.body);
    let header = looped.clone();
    looped.body = body;
    header
}

fn bare_movement(movement: &mut Movement) {
    let Movement { name, reps, calories, distance, load, height, loading, by_round, .. } = movement;
    bare_name(name);
    [reps, calories].into_iter().flatten().for_each(|it| *it = men_first(*it));
    load.iter_mut().for_each(|it| it.amount = men_first(it.amount));
    height.iter_mut().for_each(|it| it.amount = men_first(it.amount));
    // Amounts by round are in the unit that is written.
    *distance = distance.map(|it| if by_round.is_none() { in_meters(it) } else { it });
    loading.iter_mut().flat_map(|it: &mut Box<_>| &mut it.percent_of).for_each(bare_name);
    movement.note = None;
    movement.alternatives.iter_mut().for_each(bare_movement);
}

fn bare_name(name: &mut String) {
    *name = catalogue::identity(name).into();
}

fn men_first<T>(value: Value<T>) -> Value<T> {
    match value {
        Value::Pair { men, women, .. } => Value::Pair { men, women, first: Division::Men },
        value => value,
    }
}

fn in_meters(written: Quantity<LengthUnit>) -> Quantity<LengthUnit> {
    let meters = |amount| {
        let reach = Length::new(amount, written.unit).reach();
        let meters = Length::of_reach(reach, LengthUnit::Meters);
        (meters.reach() == reach).then_some(meters.amount)
    };
    let amount = men_first(written.amount);
    amount
        .try_map(meters)
        .map_or(Quantity { amount, ..written }, |it| Quantity::new(it, LengthUnit::Meters))
}
