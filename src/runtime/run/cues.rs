//! When to call again, and the sounds to come.

use serde::Serialize;

use super::runtime::Runtime;
use crate::program::Millis;
use crate::runtime::engine::{Cues, Engine};
use crate::runtime::protocol::Clock;
use crate::runtime::{CueKind, EventSink, HostTime};

/// A cue that is yet to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
    /// When to call [`handle`](Self::handle) again, for the next cue or deadline, or for a
    /// merged input whose time is yet to come.
    ///
    /// It is `None` while nothing counts down, and so also in a pause.
    pub fn next_deadline(&self) -> Option<HostTime> {
        let cue = self.engine.next_cue_time().and_then(|at| self.clock.host_time_of(at));
        let input = self.journal.as_ref().and_then(|it| it.next_time()).map(HostTime::at);
        cue.zip(input).map(|(cue, input)| cue.min(input)).or(cue).or(input)
    }

    /// The cues to come if nobody presses, for a host to schedule before it sleeps.
    ///
    /// They are worked out one by one, so `take` as many as you need.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        let mut coming = Coming::of(self);
        core::iter::from_fn(move || coming.next(&mut ()))
    }
}

/// A copy of a run that goes from cue to cue.
pub(super) struct Coming<'a> {
    pub engine: Engine,
    clock: &'a Clock,
    /// Those of the moment that it has reached, and that it has not given yet.
    due: Cues,
}

impl<'a> Coming<'a> {
    pub fn of(runtime: &'a Runtime) -> Self {
        Self { engine: runtime.engine.preview(), clock: &runtime.clock, due: Cues::default() }
    }

    /// The next cue. `sink` hears of what happens at its moment.
    pub fn next(&mut self, sink: &mut dyn EventSink) -> Option<Cue> {
        loop {
            let at_ms = self.engine.now;
            let host_time = self.clock.host_time_of(at_ms)?;
            if let Some(kind) = self.due.iter_mut().find_map(Option::take) {
                return Some(Cue { at_ms, host_time, kind });
            }
            self.due = self.engine.wake(self.engine.next_cue_time()?, sink);
        }
    }
}
