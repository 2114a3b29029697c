//! Reopens a run by undoing the press that just ended it, the only safe undo once a run is over.

use super::runtime::Runtime;
use crate::runtime::books::Figure;
use crate::runtime::protocol::Moment;
use crate::runtime::{EventSink, HostTime, Input};

/// For so long after the press, the clock may be taken to have run on.
const GRACE_MS: Moment = 10 * 60_000;

impl Runtime {
    /// Takes back the press that ended the run, and says whether it did. Once a run is over, offer
    /// this instead of [`Input::Undo`], which could take a round off an AMRAP that the clock ended,
    /// or restart the clock of yesterday's run.
    ///
    /// This works for ten minutes after a press has ended the run, unless the clock would have
    /// ended the run by `now`. Any score or count that was entered for the unfinished part is
    /// dropped.
    pub fn reopen(&mut self, now: impl Into<HostTime>, events: &mut impl EventSink) -> bool {
        let now = now.into();
        if !self.can_reopen(now) {
            return false;
        }
        let cut = self.history().work_backwards().next().filter(|it| it.is_cut);
        if let Some(step) = cut.map(|it| it.number) {
            self.withdraw(step, None, Figure::Reps);
            self.withdraw(step, None, Figure::Distance);
        }
        self.handle(Input::Undo, now, events);
        self.entered.take_from(self.open_part()).for_each(drop);
        true
    }

    /// Whether [`reopen`](Self::reopen) would apply.
    pub fn can_reopen(&self, now: impl Into<HostTime>) -> bool {
        let now = now.into().moment();
        let is_recent =
            |&press: &usize| self.log.time_of(press).is_some_and(|at| now - at <= GRACE_MS);
        let alone_ended_it = |press: usize| {
            let mut without = self.rehearse(press);
            let mut with = without.clone();
            self.log.entries_from(press).iter().take(1).for_each(|entry| _ = with.replay(entry));
            without.pass_time(now.max(self.clock.seen()), &mut ());
            with.status().is_over() && !without.status().is_over()
        };
        let is_no_back =
            |&press: &usize| self.log.retreats.last().is_none_or(|it| it.position != press);
        self.status().is_over()
            && self
                .log
                .latest_press()
                .filter(is_recent)
                .filter(is_no_back)
                .is_some_and(alone_ended_it)
    }
}
