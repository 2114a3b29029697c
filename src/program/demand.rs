//! The least time and history that a workout needs, to check against the limits on a run.
//!
//! The workout is taken as written: countdowns run out, and no loop is stopped that would end.

use super::{Loop, Movement, Repeat, Statement, Timer, limits};

/// The time left under no cap, AMRAP or interval.
const UNBOUNDED: u64 = u64::MAX;

/// The least time and the least history. No one run need have both.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demand {
    millis: u64,
    /// Steps and records.
    entries: u64,
    /// Whether the athlete may take longer than `millis`.
    is_open: bool,
}

impl Demand {
    /// This, and then `statements`.
    pub fn followed_by(self, statements: &[Statement]) -> Self {
        self.plus(sequence(statements, UNBOUNDED))
    }

    pub fn millis(self) -> u64 {
        self.millis
    }

    pub fn is_too_long(self) -> bool {
        self.millis > limits::LONGEST_TIME.as_millis().into()
    }

    pub fn has_too_many_steps(self) -> bool {
        self.entries >= limits::HISTORY.into()
    }

    fn plus(self, more: Self) -> Self {
        Self {
            millis: self.millis.saturating_add(more.millis),
            entries: self.entries.saturating_add(more.entries),
            is_open: self.is_open || more.is_open,
        }
    }

    /// How much of `left` is sure to remain after this.
    fn leaves(self, left: u64) -> u64 {
        match left {
            UNBOUNDED => UNBOUNDED,
            _ if self.is_open => 0,
            _ => left.saturating_sub(self.millis),
        }
    }
}

/// Only the entries that are sure to begin within the time `left` count.
fn sequence(statements: &[Statement], left: u64) -> Demand {
    statements.iter().fold(Demand::default(), |before, statement| {
        let left = before.leaves(left);
        before.plus(match statement {
            Statement::Work(work) => {
                let options = work.movements.iter().take(1).flat_map(|it| it.options());
                step(options.map(steady_timer), left)
            }
            Statement::Rest(rest) => step([Some(rest.timer)], left),
            Statement::Loop(looped) => capped(looped, left),
        })
    })
}

/// The timer of `movement`, unless that changes by round and so may be of any length.
fn steady_timer(movement: &Movement) -> Option<Timer> {
    movement.timer.filter(|_| movement.by_round.as_ref().is_none_or(|it| it.time.is_none()))
}

/// A step that has one of `timers`.
fn step(timers: impl IntoIterator<Item = Option<Timer>>, left: u64) -> Demand {
    let (mut shortest, mut longest) = (UNBOUNDED, 0);
    for timer in timers {
        let countdown = timer.and_then(Timer::countdown);
        let millis = countdown.map(|it| u64::from(it.as_millis()));
        shortest = shortest.min(millis.unwrap_or(0));
        longest = longest.max(millis.unwrap_or(UNBOUNDED));
    }
    Demand { millis: shortest, entries: (left > 0).into(), is_open: shortest != longest }
}

fn capped(looped: &Loop, left: u64) -> Demand {
    let cap = looped.cap.map_or(UNBOUNDED, |cap| cap.as_millis().into());
    let whole = repeated(looped, left.min(cap));
    // Where an interrupt eats into a clock, or a loop starts midway, no step is sure to begin.
    let is_sure = looped.interrupt.is_none() && !looped.continues;
    Demand {
        millis: whole.millis.min(cap),
        entries: if is_sure { whole.entries } else { 0 },
        is_open: whole.is_open || looped.interrupt.is_some() || looped.later_caps.is_some(),
    }
}

fn repeated(looped: &Loop, left: u64) -> Demand {
    let Loop { body, repeat, .. } = looped;
    let between = looped.step_between();
    let rest = |left| sequence(between.as_slice(), left);
    let at_own_pace = |count, left| rounds(count, sequence(body, left), rest(left), left);
    match *repeat {
        Repeat::Once => sequence(body, left),
        Repeat::Rounds(count) => at_own_pace(count.into(), left),
        Repeat::Scheme(ref reps) => at_own_pace(reps.len() as u64, left),
        Repeat::Endless => Demand { is_open: true, ..at_own_pace(1, left) },
        Repeat::Amrap(length) => {
            let millis = length.as_millis().into();
            Demand { millis, is_open: false, ..at_own_pace(u64::MAX, left.min(millis)) }
        }
        Repeat::Intervals { every, count, alternating } => {
            let millis = every.as_millis().into();
            // Turns differ, and rest only after the last. Each has at least a step.
            let (entries, rest) = match alternating {
                true => (1, Demand { is_open: between.is_some(), ..Demand::default() }),
                false => (sequence(body, left.min(millis)).entries, rest(left)),
            };
            let interval = Demand { millis, entries, is_open: count.is_none() };
            rounds(count.unwrap_or(1).into(), interval, rest, left)
        }
    }
}

/// `count` rounds, each with its record, and a `rest` between them.
fn rounds(count: u64, round: Demand, rest: Demand, left: u64) -> Demand {
    let cycle = round.plus(rest);
    let begun = match left {
        UNBOUNDED => count,
        _ if left == 0 || cycle.is_open => left.min(1),
        _ => count.min(left / cycle.millis.max(1)).max(1),
    };
    let total = |count: u64, round: u64, rest: u64| {
        count.saturating_mul(round).saturating_add(count.saturating_sub(1).saturating_mul(rest))
    };
    Demand {
        millis: total(count, round.millis, rest.millis),
        entries: total(begun, round.entries.saturating_add(1), rest.entries),
        is_open: cycle.is_open,
    }
}

#[cfg(all(test, feature = "proptest"))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Input, Options, Runtime, Status, strategies};

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_run_takes_less(program in strategies::program(), pace in 1..200_000_u64) {
            let demand = Demand::default().followed_by(&program.to_workout().statements);
            let (mut runtime, mut now) = (Runtime::new(program, Options::default()), 0);
            runtime.handle(Input::Start, now, &mut ());
            for _ in 0..300 {
                let view = runtime.view();
                let press = (view.step)
                    .filter(|it| matches!(it.timer, None | Some(Timer::CountUp(_))))
                    .map(|step| Input::NextFor(step.number));
                let wait = view.remaining_ms.map_or(pace, |it| it.as_millis().into());
                now += if press.is_some() { pace } else { wait };
                runtime.handle(press.unwrap_or(Input::Tick), now, &mut ());
            }
            prop_assume!(runtime.status() == Status::Finished);
            let history = runtime.history();
            prop_assert!(demand.entries <= (history.steps().len() + history.records().len()) as u64);
            prop_assert!(demand.millis <= runtime.elapsed().as_millis().into());
        }
    }
}
