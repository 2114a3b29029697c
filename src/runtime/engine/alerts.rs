//! The optional cues of a timer: the halfway cue, and warnings that its end is near.

use super::driver::{COUNTDOWN, Engine};
use crate::program::Millis;
use crate::runtime::CueKind;
use crate::runtime::machines::NEVER;

impl Engine {
    /// The time of the first alert after now, or [`NEVER`].
    pub fn next_alert(&self) -> Millis {
        let mut next = NEVER;
        self.for_each_alert(&mut |_, at, _| next = if at > self.now { next.min(at) } else { next });
        next
    }

    /// What is left of the innermost timer that has an alert of this `kind` now.
    pub fn alert_now(&self, kind: CueKind) -> Option<Millis> {
        let mut found = None;
        self.for_each_alert(&mut |own, at, left| {
            found = if (own, at) == (kind, self.now) { Some(left) } else { found };
        });
        found
    }

    /// Calls `visit` with the kind and the time of each alert, and what its timer has left then.
    /// A timer that an enclosing one will cut has none, as it would tell of an end that never comes.
    fn for_each_alert(&self, visit: &mut dyn FnMut(CueKind, Millis, Millis)) {
        let (options, mut first_end) = (self.resolved.options(), NEVER);
        if !options.has_alerts() {
            return;
        }
        for block in self.stack.blocks() {
            // A step for the remaining time shares the alerts of its clock.
            let own = block.timers.own().filter(|_| !self.node_of(block).takes_what_is_left());
            for timer in [block.timers.cap(), own].into_iter().flatten() {
                let Some(length) = timer.length().filter(|_| timer.end <= first_end) else {
                    continue;
                };
                first_end = timer.end;
                let half = Millis::from_millis(length.as_millis() / 2);
                if options.halfway_cue && half > COUNTDOWN {
                    visit(CueKind::Halfway, timer.end.since(half), half);
                }
                for &left in options.warning_cues_ms.iter().filter(|&&it| it < length) {
                    visit(CueKind::Warning, timer.end.since(left), left);
                }
            }
        }
    }
}
