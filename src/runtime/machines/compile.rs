//! Turns a loop and its parent's context into a machine, just before it runs.

use statig::blocking::IntoStateMachineExt as _;

use super::fixed::Fixed;
use super::inheritance::Inheritance;
use super::interval::Interval;
use super::machine::Machine;
use super::rep_scheme::RepScheme;
use super::rounds::{ResumePoint, Rounds};
use super::time_bound::TimeBound;
use crate::program::Repeat;
use crate::program::nodes::Node;

/// The machine for the loop at `node`, which starts at `point` if it continues an AMRAP.
pub fn compile(node: &Node, inherited: Inheritance, point: Option<ResumePoint>) -> Machine {
    let rounds = Rounds::new(node, inherited, point);
    match node.header().map(|header| &header.repeat) {
        Some(Repeat::Scheme(_)) if !node.facts.is_one_pass => {
            Machine::RepScheme(RepScheme { rounds }.state_machine())
        }
        Some(&Repeat::Amrap(length)) => {
            Machine::TimeBound(TimeBound { rounds, length }.state_machine())
        }
        Some(&Repeat::Intervals { every, count, alternating }) => {
            let machine = Interval { rounds, every, count, alternating, is_work_done: false };
            Machine::Interval(machine.state_machine())
        }
        _ => Machine::Fixed(Fixed { rounds }.state_machine()),
    }
}
