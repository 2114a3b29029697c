//! Turns a loop and its parent's context into a machine, just before it runs.

use serde::Serialize;
use statig::blocking::IntoStateMachineExt as _;

use super::Options;
use super::ledger::RecordId;
use super::machines::{Fixed, Interval, Machine, RepScheme, Rounds, TimeBound};
use crate::program::{Loop, Millis, Repeat};

/// What a block is told of the loops around it. The nearest loop that has a value gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Context {
    /// The round, from 1.
    pub round: u32,
    /// Its position among its parent's child groups, from 0.
    pub position: u32,
    /// How many rounds there are, if that is fixed.
    pub total_rounds: Option<u32>,
    /// The reps of a scheme or a ladder.
    pub reps: Option<u32>,
    /// The interval, from 1.
    pub interval: Option<u32>,
    /// The length of the interval.
    pub interval_duration_ms: Option<Millis>,
}

/// All that a parent hands to a child.
#[derive(Clone, Copy, Debug)]
pub(super) struct Inheritance {
    pub context: Context,
    pub record: Option<RecordId>,
}

impl Inheritance {
    pub const ROOT: Self = Self {
        context: Context {
            round: 1,
            position: 0,
            total_rounds: Some(1),
            reps: None,
            interval: None,
            interval_duration_ms: None,
        },
        record: None,
    };
}

#[inline(never)]
pub(super) fn compile(
    header: &Loop,
    groups: u32,
    inherited: Inheritance,
    options: &Options,
) -> Machine {
    let rounds = |total| Rounds::new(groups, total, inherited);
    let fixed =
        |rounds, hands_down_reps| Machine::Fixed(Fixed { rounds, hands_down_reps }.state_machine());
    match header.repeat {
        Repeat::Once => fixed(Rounds::sequence(groups, inherited), false),
        Repeat::Rounds(_) | Repeat::Endless | Repeat::Scheme(_)
            if !options.use_new_loop_behavior =>
        {
            fixed(rounds(Some(1)), false)
        }
        Repeat::Rounds(count) => fixed(rounds(Some(count)), true),
        Repeat::Endless => fixed(rounds(None), true),
        Repeat::Scheme(ref reps) => {
            let rounds = rounds(Some(reps.len() as u32));
            Machine::RepScheme(RepScheme { rounds }.state_machine())
        }
        Repeat::Amrap(length) => {
            let rounds = rounds(None);
            Machine::TimeBound(TimeBound { rounds, length, timer: None }.state_machine())
        }
        Repeat::Intervals { every, count, alternating } => {
            let intervals_per_round = if alternating { groups } else { 1 };
            let rounds = rounds(count.map(|count| count.div_ceil(intervals_per_round)));
            let machine = Interval { rounds, every, count, alternating, timer: None };
            Machine::Interval(machine.state_machine())
        }
    }
}
