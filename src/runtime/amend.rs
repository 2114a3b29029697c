//! What was reported of each step of work, and changes to that while no time passes.

use alloc::vec::Vec;

use super::log::Action;
use super::tally::Tally;
use super::{Ending, History, Ignored, Report, Runtime};
use crate::program::nodes::Node;

/// One of the values of a [`Report`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Reps,
    Load,
    Distance,
}

/// A step that is no rest, recovery or interrupt.
#[derive(Clone, Copy)]
pub(crate) struct WorkStep<'a> {
    pub number: u32,
    pub node: &'a Node,
    /// Whether it ended with its work undone, and for good.
    pub is_cut: bool,
}

impl<'a> History<'a> {
    /// The steps of work so far, the latest first.
    pub(crate) fn work_backwards(self) -> impl Iterator<Item = WorkStep<'a>> {
        (1..=self.engine.ledger.step_count()).rev().filter_map(move |it| self.work_step(it))
    }

    pub(crate) fn work_step(self, number: u32) -> Option<WorkStep<'a>> {
        let entry = self.engine.ledger.step(number)?;
        let node = &self.program().nodes()[entry.node];
        let is_cut = entry.ended == Some(Ending::Cut) && !entry.is_finished();
        (!node.work.is_empty()).then_some(WorkStep { number, node, is_cut })
    }

    /// Each movement of a step, with what was reported for it.
    pub(crate) fn tallies_of(self, number: u32) -> Vec<Tally<'a>> {
        let mut tallies = Vec::new();
        if let Some(entry) = self.engine.ledger.step(number) {
            self.tally(number, entry, &mut tallies);
        }
        tallies
    }

    /// The number of the innermost round or interval that a step is in.
    pub(crate) fn round_around(self, number: u32) -> Option<u32> {
        Some(self.round_of(self.record_of(self.engine.ledger.step(number)?)?))
    }
}

impl Runtime {
    /// Files `report` as of the latest input.
    pub(crate) fn report(&mut self, report: Report) -> Result<(), Ignored> {
        self.replay(&report.into(), self.clock.seen())
    }

    /// Makes it as if `figure` had never been reported for a `movement` of `step`, or for any.
    ///
    /// A report that names no movement goes too, and with a load go the attempts.
    pub(crate) fn withdraw(&mut self, step: u32, movement: Option<u32>, figure: Figure) {
        let is_meant = |it: &Report| {
            it.step == Some(step) && it.movement.zip(movement).is_none_or(|(own, it)| own == it)
        };
        let mut saved = self.save();
        saved.inputs.retain_mut(|entry| match &mut entry.input {
            Action::Report(report) if is_meant(report) => {
                match figure {
                    Figure::Reps => report.reps = None,
                    Figure::Load => report.load = None,
                    Figure::Distance => report.distance = None,
                }
                !report.is_empty()
            }
            Action::Attempt(attempt) => figure != Figure::Load || attempt.step != Some(step),
            _ => true,
        });
        // No input depends on a report, so the others still apply.
        if saved.inputs != self.log
            && let Ok(mut rerun) = Self::restore(saved)
        {
            rerun.clock.boot = self.clock.boot;
            *self = rerun;
        }
    }
}
