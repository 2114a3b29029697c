//! What the clock does to the stack: bells, caps and marks.

use super::block::Block;
use super::driver::Engine;
use crate::program::{Goal, Repeat, limits};
use crate::runtime::machines::{Alarm, Rounds, Signal, Stopwatch};
use crate::runtime::{Ending, EventKind, EventSink, Phase, Status};

impl Engine {
    /// Fires all that is due now, innermost first.
    pub fn fire_deadlines(&mut self, sink: &mut dyn EventSink) {
        while self.deadline <= self.now {
            let due = |(level, block): (usize, &Block)| {
                Some((level, block.id, block.timers.alarm(self.now)?))
            };
            let innermost = self.stack.blocks().enumerate().rev().find_map(due);
            match innermost {
                Some((level, _, Alarm::Mark)) => self.break_in(level, Signal::Mark, sink),
                Some((level, block_id, alarm)) => self.ring(level, block_id, alarm, sink),
                None => break,
            }
        }
        if self.now >= limits::LONGEST_TIME && self.status == Status::Running {
            self.abort(sink);
        }
    }

    /// Makes way for the interrupt of the loop at `level`, and tells the loop why.
    pub fn break_in(&mut self, level: usize, cause: Signal, sink: &mut dyn EventSink) {
        let phase = self.stack.blocks().nth(level).and_then(|block| block.machine.phase());
        if phase == Some(Phase::Interrupted) {
            self.end_above(level, Ending::Cut, sink);
        } else {
            self.set_aside_above(level, sink);
        }
        self.drive(cause, sink);
    }

    fn ring(&mut self, level: usize, block_id: u32, alarm: Alarm, sink: &mut dyn EventSink) {
        let is_a_limit = match alarm {
            Alarm::Cap => !self.is_in_remaining_time(level),
            _ => self.is_a_window_for_time(level),
        };
        if is_a_limit {
            self.fall_short(level, self.work_left(level), true);
        }
        self.keep_bookmarks(level);
        self.end_inside(level, Ending::Cut, sink);
        self.announce(EventKind::TimerComplete { block_id }, sink);
        self.drive(
            if alarm == Alarm::Cap { Signal::End(Ending::Capped) } else { Signal::Bell },
            sink,
        );
    }

    /// Whether the loop at `level` is one interval for time, whose bell is then a cap on its work.
    fn is_a_window_for_time(&self, level: usize) -> bool {
        let header = self.stack.blocks().nth(level).and_then(|block| self.node_of(block).header());
        header.is_some_and(|it| {
            matches!(
                (&it.repeat, it.goal),
                (Repeat::Intervals { count: Some(1), alternating: false, .. }, Some(Goal::Time))
            )
        })
    }

    /// Whether all that is left under the cap at `level` is a step as long as that cap, and so
    /// meant to be cut by it.
    fn is_in_remaining_time(&self, level: usize) -> bool {
        let cap = self.stack.blocks().nth(level).and_then(|block| block.timers.cap());
        let is_work =
            |it: &&Block| it.machine.rounds().is_none() && !self.node_of(it).work.is_empty();
        let step = self.course().next_back().filter(is_work);
        let fills = |(cap, timer): (Stopwatch, Stopwatch)| timer.length() == cap.length();
        cap.zip(step.and_then(|step| step.timers.own())).is_some_and(fills)
            && self.work_left(level).len() == 1
            && self
                .course()
                .skip(level)
                .filter_map(|it| it.machine.rounds())
                .all(Rounds::is_in_last)
    }
}
