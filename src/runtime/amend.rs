//! What was reported of each step of work, and changes to that while no time passes.

use alloc::vec::Vec;
use core::ops::Range;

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
    pub is_open: bool,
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
        }
        tallies
    }

    /// Whether one press declared steps of this `work` done, which so have no history.
    pub(crate) fn has_unpressed_steps(self, work: &Range<u32>) -> bool {
        self.engine.ledger.credits.iter().any(|it| work.contains(&it.work) && !it.shares.is_empty())
    }

    /// The step that the latest input ended, if it was work that was done.
    pub(crate) fn just_finished(self) -> Option<WorkStep<'a>> {
        let ledger = &self.engine.ledger;
        let step = self.work_backwards().find(|it| !it.is_open)?;
        let entry = ledger.step(step.number)?;
        (entry.is_finished() && entry.end == self.engine.now).then_some(step)
    }

    /// The number of the innermost round or interval that a step is in.
    pub(crate) fn round_around(self, number: u32) -> Option<u32> {
        Some(self.engine.round_of(self.record_of(self.engine.ledger.step(number)?)?))
    }
}

impl Runtime {
    /// Files `report` as of the latest input.
    pub(crate) fn report(&mut self, report: Report) -> Result<(), Ignored> {
        self.apply(&report.into(), self.clock.seen(), &mut ())
    }

    /// Whether the load of `step` is from its attempts alone.
    pub(crate) fn has_load_by_attempts(&self, step: u32) -> bool {
        let is_a_load = |it: &Report| it.step == Some(step) && it.load.is_some();
        !self.remarks.attempts(step).is_empty() && !self.log.reports().any(|(_, it)| is_a_load(it))
    }

    /// Makes it as if `figure` had never been reported for a `movement` of `step`, or for any.
    ///
    /// A report that names no movement goes too.
    pub(crate) fn withdraw(&mut self, step: u32, movement: Option<u32>, figure: Figure) {
        let is_meant = |it: &Report| {
            it.step == Some(step) && it.movement.zip(movement).is_none_or(|(own, it)| own == it)
        };
        let has_it = |it: &Report| is_meant(it) && it.without(figure) != *it;
        let Some((first, _)) = self.log.reports().find(|(_, it)| has_it(it)) else { return };
        let seen = self.clock.seen();
        for mut entry in self.rewind(first) {
            if let Action::Report(report) = &mut entry.input
                && is_meant(report)
            {
                **report = report.without(figure);
            }
            // A report that is left empty no longer applies.
            _ = self.replay(&entry);
        }
        self.pass_time(seen, &mut ());
    }
}

impl Report {
    fn without(self, figure: Figure) -> Self {
        match figure {
            Figure::Reps => Self { reps: None, ..self },
            Figure::Load => Self { load: None, ..self },
            Figure::Distance => Self { distance: None, ..self },
        }
    }
}
