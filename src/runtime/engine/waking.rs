//! Advances the workout clock, stopping at each deadline and each cue on the way.

use super::driver::{COUNTDOWN, Engine};
use crate::program::{Millis, limits};
use crate::runtime::machines::NEVER;
use crate::runtime::{CueKind, Event, EventKind, EventSink, Status};

const SECOND: Millis = Millis::from_secs(1);

/// The cues of one moment: a countdown or a boundary, a timer's middle, and a warning.
pub type Cues = [Option<CueKind>; 3];

impl Engine {
    /// Moves the clock to `time`, through each deadline on the way.
    #[inline]
    pub fn run_until(&mut self, time: Millis, sink: &mut dyn EventSink) {
        if !self.is_quiet_at(time) {
            self.catch_up(time, sink);
        }
        if self.status == Status::Running {
            self.now = time;
        }
    }

    /// Whether no cue can come by `time`.
    #[inline(always)]
    fn is_quiet_at(&self, time: Millis) -> bool {
        let (time, notice) = (time.as_millis(), self.notice.as_millis());
        u64::from(time) + u64::from(notice) < self.deadline.as_millis().into()
            && time < limits::LONGEST_TIME.as_millis()
    }

    #[inline(never)]
    fn catch_up(&mut self, time: Millis, sink: &mut dyn EventSink) {
        loop {
            // A cue that is a second old was slept through, and is not sounded late.
            if self.deadline <= time.since(SECOND) && self.deadline < limits::LONGEST_TIME {
                self.now = self.deadline;
                self.fire_innermost(sink);
            } else if self.is_quiet_at(time) || !self.sound_next(time, sink) {
                break;
            }
        }
    }

    /// Goes on to the next cue that is not slept through, unless that comes after `time`. It says
    /// whether it did.
    #[inline(never)]
    fn sound_next(&mut self, time: Millis, sink: &mut dyn EventSink) -> bool {
        if self.status != Status::Running {
            return false;
        }
        let slept_until = time.since(SECOND).min(self.deadline.since(SECOND));
        self.now = self.now.max(slept_until.min(limits::LONGEST_TIME));
        let at_ms = self.next_cue_time().unwrap_or(limits::LONGEST_TIME);
        if at_ms > time {
            return false;
        }
        for kind in
            self.wake(at_ms, sink).into_iter().flatten().filter(|_| time.since(at_ms) < SECOND)
        {
            sink.emit(Event { at_ms, kind: EventKind::Cue { kind } });
        }
        true
    }

    /// The time of the first cue after now.
    pub fn next_cue_time(&self) -> Option<Millis> {
        (self.deadline != NEVER).then(|| self.next_beat().min(self.next_alert()))
    }

    /// The first countdown after now, or else the deadline itself.
    fn next_beat(&self) -> Millis {
        let left = self.deadline.since(self.now).as_millis();
        let seconds_early = (left.saturating_sub(1) / 1000).min(COUNTDOWN.as_secs());
        self.deadline.since(Millis::from_secs(seconds_early)).min(limits::LONGEST_TIME)
    }

    /// Moves the clock to the time of the next cue, fires what is due, and says which cues it has.
    pub fn wake(&mut self, at: Millis, sink: &mut dyn EventSink) -> Cues {
        let is_a_beat = at == self.next_beat();
        self.now = at;
        let beat = match at < self.deadline.min(limits::LONGEST_TIME) {
            true => is_a_beat.then_some(CueKind::Countdown),
            false => Some(self.cross_boundary(sink)),
        };
        let alert = |kind| self.alert_now(kind).map(|_| kind);
        [beat, alert(CueKind::Halfway), alert(CueKind::Warning)]
    }

    /// Fires all that is due now, and says what begins.
    fn cross_boundary(&mut self, sink: &mut dyn EventSink) -> CueKind {
        let mut has_announced = false;
        if self.resolved.nodes().has_class_clock {
            let mut previous = None;
            self.fire_deadlines(&mut |event: Event| {
                has_announced |= event.kind.announced_after(previous.replace(event.kind)).is_some();
                sink.emit(event);
            });
        } else {
            self.fire_deadlines(sink);
        }
        match self.stack.step() {
            _ if self.status.is_over() => CueKind::Finish,
            Some(step) if !self.node_of(&step.block).is_rest() => CueKind::Work,
            _ if has_announced => CueKind::Work,
            _ => CueKind::Rest,
        }
    }
}
