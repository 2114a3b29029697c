//! Keeps a run that uses Unix time correct when somebody changes the system clock.

use super::runtime::Runtime;
use crate::runtime::HostTime;
use crate::runtime::protocol::Moment;

/// Two clocks that are read one after the other can disagree by less than this, in milliseconds.
const JITTER: Moment = 100;

impl Runtime {
    /// Corrects a run on Unix time for changes to the system clock. Call it before each input.
    ///
    /// `uptime` is from a clock that nobody sets and that counts sleep, with any origin. If the
    /// system clock has been set by a tenth of a second or more, all the run's host times move with
    /// it and this returns true: save again, and schedule the cues again. A run that has
    /// [merged](Self::merge) an input keeps the clock that it shares, and does not move.
    ///
    /// ```
    /// # use wodloop::{Input, Options, Runtime};
    /// let mut runtime = Runtime::new(wodloop::parse("5:00 Plank")?.program, Options::default());
    /// runtime.follow_clock(7_200_000, 0);
    /// runtime.handle(Input::Start, 7_200_000, &mut ());
    ///
    /// // A minute later, the clock has been set back by an hour.
    /// assert!(runtime.follow_clock(3_660_000, 60_000));
    /// runtime.handle(Input::Tick, 3_660_000, &mut ());
    /// assert_eq!(runtime.view().clock, "4:00");
    /// # Ok::<(), wodloop::ParseError>(())
    /// ```
    pub fn follow_clock(
        &mut self,
        unix_time: impl Into<HostTime>,
        uptime: impl Into<HostTime>,
    ) -> bool {
        if self.journal.is_some() {
            return false;
        }
        let now = unix_time.into().moment();
        let boot = now - uptime.into().moment();
        let change = boot - *self.clock.boot.get_or_insert(boot);
        // A restored run may lie in the future, if the clock was set back while it was stored.
        let shift = change.min(now - self.clock.seen());
        if shift.abs() < JITTER {
            return false;
        }
        // Times beyond the range could not be restored.
        let earliest = self.log.time_of(0).unwrap_or(self.clock.seen());
        let shift = shift.max(-HostTime::MAX.moment() - earliest);
        self.clock.boot = Some(boot);
        self.clock.shift(shift);
        self.log.shift(shift);
        true
    }
}
