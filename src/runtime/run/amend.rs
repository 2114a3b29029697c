//! Adds and withdraws reports of reps, load or distance, without advancing the clock.

use alloc::boxed::Box;

use super::runtime::Runtime;
use crate::runtime::books::{Action, Figure, Withdrawal};
use crate::runtime::{Ignored, Report};

impl Runtime {
    /// Files `report` as of the latest input.
    pub(crate) fn report(&mut self, report: Report) -> Result<(), Ignored> {
        self.take(&report.into(), self.clock.seen(), &mut ())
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
        let withdrawal = Withdrawal { step, movement, figure };
        match self.journal {
            Some(_) => _ = self.enter_own(Action::Withdraw(Box::new(withdrawal)), &mut ()),
            None => _ = self.strike_out(withdrawal),
        }
    }

    /// Carries out a withdrawal in the log, unless no report has its figure.
    pub(super) fn strike_out(&mut self, withdrawal: Withdrawal) -> Result<(), Ignored> {
        let Withdrawal { step, movement, figure } = withdrawal;
        let is_meant = |it: &Report| {
            it.step == Some(step) && it.movement.zip(movement).is_none_or(|(own, it)| own == it)
        };
        let has_it = |it: &Report| is_meant(it) && it.without(figure) != *it;
        let (first, _) =
            self.log.reports().filter(|(_, it)| has_it(it)).last().ok_or(Ignored::AlreadySo)?;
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
        Ok(())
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
