//! Tells a host when next to call `Runtime::handle`, and which cues to schedule.

use alloc::borrow::Cow;

use serde::Serialize;

use super::runtime::Runtime;
use crate::program::Millis;
use crate::runtime::engine::{Cues, Engine};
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
    /// It is copied only to play a merged input whose time is yet to come.
    run: Cow<'a, Runtime>,
    /// The cues of the moment that `engine` has reached, less those that were given already.
    due: Cues,
}

impl<'a> Coming<'a> {
    pub fn of(run: &'a Runtime) -> Self {
        Self { engine: run.engine.preview(), run: Cow::Borrowed(run), due: Cues::default() }
    }

    /// The next cue. `sink` hears of what happens at its moment.
    pub fn next(&mut self, sink: &mut dyn EventSink) -> Option<Cue> {
        loop {
            let (clock, at_ms) = (&self.run.clock, self.engine.now);
            if let Some(kind) = self.due.iter_mut().find_map(Option::take) {
                return Some(Cue { at_ms, host_time: clock.host_time_of(at_ms)?, kind });
            }
            let next =
                self.engine.next_cue_time().and_then(|at| Some((at, clock.host_time_of(at)?)));
            match self.run.journal.as_ref().and_then(|it| it.next_time()) {
                Some(input) if next.is_none_or(|(_, cue)| input < cue.moment()) => {
                    self.run.to_mut().play_until(input, &mut ());
                    self.engine = self.run.engine.preview();
                }
                _ => self.due = self.engine.wake(next?.0, sink),
            }
        }
    }
}
