//! Fires the deadlines that are due: timers that run out (bells), caps, and interrupts (marks).

use super::driver::Engine;
use crate::program::limits;
use crate::program::nodes::NodeId;
use crate::runtime::machines::{Alarm, Block, Signal};
use crate::runtime::{Ending, EventKind, EventSink, Phase, Status};

impl Engine {
    /// Fires all that is due now, innermost first.
    pub fn fire_deadlines(&mut self, sink: &mut dyn EventSink) {
        while self.deadline <= self.now && self.fire_innermost(sink) {}
        if self.now >= limits::LONGEST_TIME && self.status == Status::Running {
            self.abort(sink);
        }
    }

    /// Fires the innermost deadline that is due, and says whether there was one.
    pub fn fire_innermost(&mut self, sink: &mut dyn EventSink) -> bool {
        match self.stack.innermost_alarm(self.now) {
            Some((level, _, Alarm::Mark)) => self.mark(level, sink),
            Some((level, &Block { id, node, .. }, alarm)) => {
                self.ring(level, (id, node), alarm, sink)
            }
            None => return false,
        }
        true
    }

    /// Runs or announces the interrupt of the loop at `level`, which is due.
    #[inline(never)]
    fn mark(&mut self, level: usize, sink: &mut dyn EventSink) {
        let block = self.stack.blocks().nth(level);
        if !block.is_some_and(|it| self.resolved.nodes().announces(self.node_of(it))) {
            return self.break_in(level, Signal::Mark, sink);
        }
        self.signal_at(level, Signal::Announce, sink);
        self.stack.refresh_deadlines();
        // A loop whose child ended on the mark was held for it.
        self.drive(Signal::Wake, sink);
    }

    /// Makes way for the interrupt of the loop at `level`, and tells the loop why.
    pub fn break_in(&mut self, level: usize, cause: Signal, sink: &mut dyn EventSink) {
        let phase = self.stack.loops().nth(level).and_then(|it| it.machine.phase());
        if phase == Some(Phase::Interrupted) {
            self.end_above(level, Ending::Cut, sink);
        } else {
            self.set_aside_above(level, sink);
        }
        self.drive(cause, sink);
    }

    fn ring(
        &mut self,
        level: usize,
        (block_id, node): (u32, NodeId),
        alarm: Alarm,
        sink: &mut dyn EventSink,
    ) {
        let is_a_limit = match alarm {
            Alarm::Cap => !self.is_in_remaining_time(level, node),
            _ => self.resolved.nodes()[node].facts.is_a_window_for_time,
        };
        if is_a_limit {
            self.fall_short(level, self.work_left(level), true);
        }
        // Most bells find the work of their interval done.
        if self.stack.depth() > level + 1
            || self.stack.has_waiting()
            || self.resolved.nodes().has_relay
        {
            self.keep_bookmarks(level);
            self.end_inside(level, Ending::Cut, sink);
        }
        self.announce(EventKind::TimerComplete { block_id }, sink);
        self.drive(
            if alarm == Alarm::Cap { Signal::End(Ending::Capped) } else { Signal::Bell },
            sink,
        );
    }

    /// Whether all that is left under the cap of `node`, at `level`, is a step for the remaining
    /// time. That is meant to be cut.
    fn is_in_remaining_time(&self, level: usize, node: NodeId) -> bool {
        let step = self.step_of_course().map(|it| self.node_of(&it.block));
        let remaining =
            step.filter(|it| !it.work.is_empty()).and_then(|it| it.facts.remaining_time);
        remaining.is_some_and(|it| it.clock < node || (it.clock == node && !it.is_a_bell))
            && self.work_left(level).len() == 1
            && self.course().skip(level).all(|it| it.rounds().is_in_last())
    }
}
