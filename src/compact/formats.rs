//! Spells out the shorthands that both parsers have: Tabatas, stations and shared amounts.

use alloc::vec;
use alloc::vec::Vec;
use core::{iter, mem};

use crate::program::{Goal, Loop, Millis, Movement, Repeat, Rest, Statement, Timer, Value, Work};

pub const TABATA_ROUNDS: u32 = 8;
pub const TABATA_WORK: Millis = Millis::from_secs(20);
pub const TABATA_REST: Millis = Millis::from_secs(10);
/// Above this, the time of `4:00 Tabata` is that of the whole.
pub const LONGEST_TABATA_WORK: Millis = Millis::from_secs(2 * 60);
/// With no keyword, a time above this is as likely a cap as an interval.
pub const LONGEST_IMPLIED_INTERVAL: Millis = Millis::from_secs(5 * 60);

/// All the `rounds` of each movement of `body` in turn, each round with its work and rest `times`.
pub fn tabata(
    rounds: u32,
    times: (Millis, Millis),
    rest_between: Option<Timer>,
    body: Vec<Statement>,
) -> Loop {
    let is_one_movement = movements_in(&body) == 1;
    let mut tabatas = Vec::new();
    for statement in body {
        let Statement::Work(step) = statement else {
            tabatas.push(statement);
            continue;
        };
        for step in unjoin(step) {
            let rest = rest_between.filter(|_| !tabatas.is_empty());
            tabatas.extend(rest.map(|timer| Rest::new(timer).into()));
            tabatas.push(Loop::new(Repeat::Rounds(rounds), timed(step, times).collect()).into());
        }
    }
    let whole = match &mut tabatas[..] {
        [Statement::Loop(only)] if is_one_movement => {
            mem::replace(only, Loop::new(Repeat::Once, Vec::new()))
        }
        _ => Loop::new(Repeat::Once, tabatas),
    };
    Loop { goal: Some(Goal::Tabata), ..whole }
}

/// One round of stations: each movement of `body` with its work and rest `times`.
pub fn stations(times: (Millis, Millis), body: Vec<Statement>) -> Vec<Statement> {
    let mut round = Vec::new();
    for statement in body {
        match statement {
            Statement::Work(step) => round.extend(unjoin(step).flat_map(|it| timed(it, times))),
            other => round.push(other),
        }
    }
    round
}

/// How many movements the steps of `body` have, leaving out those in its loops.
pub fn movements_in(body: &[Statement]) -> usize {
    body.iter().map(|it| if let Statement::Work(it) = it { it.movements.len() } else { 0 }).sum()
}

/// Each movement of a step on its own, since a timed one never joins.
fn unjoin(Work { movements, mut notes, origin, .. }: Work) -> impl Iterator<Item = Work> {
    let alone = move |it| Work { notes: mem::take(&mut notes), origin, ..Work::new(vec![it]) };
    movements.into_iter().map(alone)
}

/// A `step` of one movement under the work time, and then the rest.
fn timed(mut step: Work, (work, rest): (Millis, Millis)) -> impl Iterator<Item = Statement> {
    let movement = &mut step.movements[0];
    let others = movement.alternatives.iter_mut().map(|it| &mut it.timer);
    for timer in iter::once(&mut movement.timer).chain(others) {
        timer.get_or_insert(Timer::Countdown(work));
    }
    iter::once(step.into()).chain((rest > Millis::ZERO).then(|| Statement::rest(rest)))
}

/// In `10 Pullups | Ring Rows`, `Run or row 5k` and `1:00 Run | Row ?m`, amounts hold for both.
pub fn share_work(options: &mut [Movement]) {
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
