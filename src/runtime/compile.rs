//! Turns a loop and its parent's context into a machine, just before it runs.

use core::num::NonZeroU8;

use serde::Serialize;
use statig::blocking::IntoStateMachineExt as _;

use super::Options;
use super::ledger::RecordId;
use super::machines::{Fixed, Interval, Machine, RepScheme, ResumePoint, Rounds, TimeBound};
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
    /// Whose turn it is, in a team that takes turns.
    pub athlete: Option<NonZeroU8>,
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
        athlete: None,
    };
}

/// How many rounds a loop makes, if that is fixed. Intervals that alternate share theirs.
pub(crate) fn rounds_of(header: &Loop, options: &Options) -> Option<u32> {
    match header.repeat {
        Repeat::Once => Some(1),
        Repeat::Amrap(_) => None,
        Repeat::Intervals { count, .. } => count,
        _ if !options.use_new_loop_behavior => Some(1),
        Repeat::Rounds(count) => Some(count),
        Repeat::Scheme(ref reps) => Some(reps.len() as u32),
        Repeat::Endless => None,
    }
}

/// The machine for a loop of `groups` children, which starts at `point` if it continues.
pub(super) fn compile(
    header: &Loop,
    groups: u32,
    inherited: Inheritance,
    point: Option<ResumePoint>,
    options: &Options,
) -> Machine {
    let mut rounds = Rounds::new(groups, rounds_of(header, options), inherited);
    rounds.is_sequence = header.repeat == Repeat::Once;
    if let Some(point) = point {
        rounds = rounds.starting_at(point);
    }
    match header.repeat {
        Repeat::Scheme(_) if options.use_new_loop_behavior => {
            Machine::RepScheme(RepScheme { rounds }.state_machine())
        }
        Repeat::Once | Repeat::Rounds(_) | Repeat::Endless | Repeat::Scheme(_) => {
            let hands_down_reps = options.use_new_loop_behavior;
            Machine::Fixed(Fixed { rounds, hands_down_reps }.state_machine())
        }
        Repeat::Amrap(length) => Machine::TimeBound(TimeBound { rounds, length }.state_machine()),
        Repeat::Intervals { every, count, alternating } => {
            if alternating {
                rounds.total = count.map(|count| count.div_ceil(groups));
            }
            let machine = Interval { rounds, every, count, alternating, is_work_done: false };
            Machine::Interval(machine.state_machine())
        }
    }
}
