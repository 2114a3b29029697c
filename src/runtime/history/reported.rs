//! What was reported of each step of work.

use alloc::vec::Vec;
use core::ops::Range;

use super::steps::History;
use crate::program::nodes::Node;
use crate::runtime::Ending;
use crate::runtime::work::Tally;

/// A step that is no rest, recovery or interrupt.
#[derive(Clone, Copy)]
pub struct WorkStep<'a> {
    pub number: u32,
    pub node: &'a Node,
    /// Whether it ended with its work undone, and for good.
    pub is_cut: bool,
    pub is_open: bool,
}

impl<'a> History<'a> {
    /// The steps of work so far, the latest first.
    pub(crate) fn work_backwards(self) -> impl Iterator<Item = WorkStep<'a>> {
        (1..=self.engine.ledger.step_count()).rev().filter_map(move |it| self.work_step(it))
    }

    pub(crate) fn work_step(self, number: u32) -> Option<WorkStep<'a>> {
        let entry = self.engine.ledger.step(number)?;
        let node = &self.resolved().nodes()[entry.node];
        let is_cut = entry.ended == Some(Ending::Cut) && !entry.is_finished();
        (!node.work.is_empty()).then_some(WorkStep {
            number,
            node,
            is_cut,
            is_open: entry.ended.is_none(),
        })
    }

    /// Each movement of a step, with what was reported for it.
    pub(crate) fn tallies_of(self, number: u32) -> Vec<Tally<'a>> {
        let mut tallies = Vec::new();
        if let Some(entry) = self.engine.ledger.step(number) {
            self.remarks.tally(self.engine, number, entry, &mut tallies);
            tallies.iter_mut().for_each(|it| self.apply_loads(number, entry, it));
        }
        tallies
    }

    /// Whether one press declared steps of this `work` done, which so have no history.
    pub(crate) fn has_unpressed_steps(self, work: &Range<u32>) -> bool {
        self.engine.ledger.credits.iter().any(|it| work.contains(&it.work) && !it.shares.is_empty())
    }

    /// The number of the innermost round or interval that a step is in.
    pub(crate) fn round_around(self, number: u32) -> Option<u32> {
        Some(self.engine.round_of(self.record_of(self.engine.ledger.step(number)?)?))
    }
}
