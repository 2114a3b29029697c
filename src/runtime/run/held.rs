//! Keeps a device's own reports and metrics with the right step in a shared run, when an input that
//! is merged late gives that step another time and number.
//!
//! A late pause can even put the step in the future. Its reports and metrics are then held until it begins.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::program::nodes::Role;
use crate::runtime::Metric;
use crate::runtime::books::Action;
use crate::runtime::engine::Engine;
use crate::runtime::history::Subject;

/// A step or a record, by what no late input changes: "the burpees of round 2".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Address {
    /// The number that it last had, which is tried first.
    pub subject: Subject,
    /// The position of its step or its loop among the program's nodes. Saves hold this, so the
    /// order of the nodes must not change.
    pub node: u32,
    /// The rounds or intervals that it is in, innermost first.
    pub rounds: Vec<u32>,
    /// How many steps of that node came before it in that round, as where an interrupt breaks in.
    pub piece: u32,
}

/// A report, an attempt or a withdrawal, or else the metrics of a step or a record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Held {
    pub about: Address,
    pub input: Option<Action>,
    pub metrics: Vec<Metric>,
}

impl Address {
    /// That of `subject`, if the run has it.
    pub fn of(subject: Subject, engine: &Engine) -> Option<Self> {
        let ledger = &engine.ledger;
        let (mut rounds, mut piece) = (Vec::new(), 0);
        let innermost = match subject {
            Subject::Record(id) => id.try_into().ok(),
            Subject::Step(number) => {
                let step = ledger.step(number)?;
                let comes_again = engine.resolved.nodes()[step.node].role != Role::Plain;
                if comes_again || ledger.detail(number).resumes.is_some() {
                    let earlier = (1..number).filter_map(|it| ledger.step(it));
                    piece = earlier
                        .filter(|it| (it.node, it.record) == (step.node, step.record))
                        .count();
                }
                step.record
            }
        };
        let node = node_of(subject, engine)?;
        ledger.records_around(innermost).for_each(|id| rounds.push(ledger.record(id).number));
        Some(Self { subject, node, rounds, piece: piece as u32 })
    }

    /// Whether `other` is of the same step or record, whatever its number.
    pub fn is_that_of(&self, other: &Self) -> bool {
        (self.node, &self.rounds, self.piece) == (other.node, &other.rounds, other.piece)
    }

    /// The step or the record that has this address now, if it has begun.
    pub fn find(&self, engine: &Engine) -> Option<Subject> {
        let (numbered, count): (fn(u32) -> Subject, _) = match self.subject {
            Subject::Step(_) => (Subject::Step, engine.ledger.step_count()),
            Subject::Record(_) => (Subject::Record, engine.ledger.record_count()),
        };
        let is_it = |&subject: &Subject| {
            node_of(subject, engine) == Some(self.node)
                && Self::of(subject, engine).is_some_and(|it| it.is_that_of(self))
        };
        Some(self.subject).filter(is_it).or_else(|| (1..=count).rev().map(numbered).find(is_it))
    }
}

fn node_of(subject: Subject, engine: &Engine) -> Option<u32> {
    let ledger = &engine.ledger;
    let node = match subject {
        Subject::Step(number) => ledger.step(number)?.node,
        Subject::Record(id) => ledger.loop_of(ledger.find_record(id)?).node,
    };
    Some(node.index() as u32)
}
