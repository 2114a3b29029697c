//! When to call again, and the sounds to come.

use serde::Serialize;

use super::runtime::Runtime;
use crate::program::Millis;
use crate::runtime::{CueKind, HostTime};

/// A cue that is yet to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Cue {
    /// When, on the workout clock.
    pub at_ms: Millis,
    /// When, on the host's clock.
    pub host_time: HostTime,
    /// Which sound.
    pub kind: CueKind,
}

impl Runtime {
    /// When to call [`handle`](Self::handle) again, for the next cue or deadline.
    ///
    /// It is `None` while nothing counts down, and so also in a pause.
    pub fn next_deadline(&self) -> Option<HostTime> {
        self.clock.host_time_of(self.engine.next_cue_time()?)
    }

    /// The cues to come if nobody presses, for a host to schedule before it sleeps.
    ///
    /// They are worked out one by one, so `take` as many as you need.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        let mut engine = self.engine.preview();
        core::iter::from_fn(move || {
            let at_ms = engine.next_cue_time()?;
            let host_time = self.clock.host_time_of(at_ms)?;
            Some(Cue { at_ms, host_time, kind: engine.wake(at_ms, &mut ()) })
        })
    }
}
