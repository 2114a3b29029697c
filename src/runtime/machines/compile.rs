//! Turns a loop and its parent's context into a machine, just before it runs.

use statig::blocking::IntoStateMachineExt as _;

use super::fixed::Fixed;
use super::inheritance::Inheritance;
use super::interval::Interval;
use super::machine::Machine;
use super::rep_scheme::RepScheme;
use super::rounds::{ResumePoint, Rounds};
use super::time_bound::TimeBound;
use crate::program::{Loop, Repeat};
use crate::runtime::Options;
use crate::runtime::work::rounds_of;

/// The machine for a loop of `groups` children, which starts at `point` if it continues.
pub fn compile(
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
