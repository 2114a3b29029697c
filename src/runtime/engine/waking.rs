//! The passing of time: the moments at which the engine wakes, each of which is one cue.

use super::driver::Engine;
use crate::program::{Millis, limits};
use crate::runtime::machines::NEVER;
use crate::runtime::{CueKind, Event, EventKind, EventSink, Status};

const SECOND: Millis = Millis::from_secs(1);
const COUNTDOWN_SECONDS: u32 = 3;

impl Engine {
    /// Moves the clock to `time`, through each deadline on the way.
    #[inline]
    pub fn run_until(&mut self, time: Millis, sink: &mut dyn EventSink) {
        if time >= self.quiet_until() {
            self.catch_up(time, sink);
        }
        if self.status == Status::Running {
            self.now = time;
        }
    }

    /// When the countdown to the nearest deadline begins.
    fn quiet_until(&self) -> Millis {
        self.deadline.since(Millis::from_secs(COUNTDOWN_SECONDS)).min(limits::LONGEST_TIME)
    }

    #[inline(never)]
    fn catch_up(&mut self, time: Millis, sink: &mut dyn EventSink) {
        loop {
            // A cue that is a second old was slept through, and is not sounded late.
            if self.deadline <= time.since(SECOND) && self.deadline < limits::LONGEST_TIME {
                self.now = self.deadline;
                self.fire_innermost(sink);
                continue;
            } else if time < self.quiet_until() || self.status != Status::Running {
                break;
            }
            let slept_until = time.since(SECOND).min(self.deadline.since(SECOND));
            self.now = self.now.max(slept_until.min(limits::LONGEST_TIME));
            let at_ms = self.next_cue_time().unwrap_or(limits::LONGEST_TIME);
            if at_ms > time {
                break;
            }
            let kind = self.wake(at_ms, sink);
            if time.since(at_ms) < SECOND {
                sink.emit(Event { at_ms, kind: EventKind::Cue { kind } });
            }
        }
    }

    /// The first countdown after now, or else the deadline itself.
    pub fn next_cue_time(&self) -> Option<Millis> {
        (self.deadline != NEVER).then(|| {
            let left = self.deadline.since(self.now).as_millis();
            let seconds_early = (left.saturating_sub(1) / 1000).min(COUNTDOWN_SECONDS);
            self.deadline.since(Millis::from_secs(seconds_early)).min(limits::LONGEST_TIME)
        })
    }

    /// Moves the clock to a cue's time, fires what is due, and says which cue it is.
    pub fn wake(&mut self, at: Millis, sink: &mut dyn EventSink) -> CueKind {
        self.now = at;
        if at < self.deadline.min(limits::LONGEST_TIME) {
            return CueKind::Countdown;
        }
        self.fire_deadlines(sink);
        match self.stack.step() {
            Some(step) if !self.node_of(&step.block).is_rest() => CueKind::Work,
            _ if self.status.is_over() => CueKind::Finish,
            _ => CueKind::Rest,
        }
    }
}
