//! Handles the inputs `extend`, `add_round`, `drop_round` and `note_finish`.

use alloc::sync::Arc;

use super::driver::Engine;
use super::open::OpenLoop;
use crate::program::limits;
use crate::program::nodes::Role;
use crate::runtime::books::Amendment;
use crate::runtime::machines::{Command, Count, Machine, Signal};
use crate::runtime::{Ending, EventKind, EventSink, Ignored};

impl Engine {
    pub fn extend(&mut self, by: i32, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        if !(1..=limits::LONGEST_TIME.as_millis()).contains(&by.unsigned_abs()) {
            return Err(Ignored::OutOfRange);
        }
        let before = self.stack.clone();
        let level = self.request(Signal::Extend(by), Ignored::NoTimer, sink)?;
        self.deadline = self.stack.refresh_deadlines();
        let Some((old, new)) = before.loops().zip(self.stack.loops()).nth(level) else {
            return Ok(());
        };
        let (node, cap) = (new.block.node, new.block.timers.cap());
        let end = |open: &OpenLoop| {
            let timers = &open.block.timers;
            timers.own().or(timers.cap()).map_or(0, |it| it.end.as_millis().cast_signed())
        };
        let is_one_interval =
            matches!(new.machine, Machine::Interval(_)) && new.block.timers.own().is_some();
        let moved = end(new) - end(old);
        if let Some(cap) =
            cap.filter(|_| level == 1 && self.resolved.nodes()[node].section().is_some())
        {
            self.signal_at(0, Signal::Replan(cap.end), sink);
        } else if self.is_begun_once(level) && !is_one_interval {
            Arc::make_mut(&mut self.resolved).retime(node, moved);
        }
        Ok(())
    }

    /// Whether the loop at `level` runs only this once, so that a change to it holds for the whole run.
    fn is_begun_once(&self, level: usize) -> bool {
        self.stack.loops().take(level).all(|it| it.rounds().is_sequence)
    }

    /// Adds a round or drops one, as `signal` says.
    pub fn recount(&mut self, signal: Signal, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let level = self.request(signal, Ignored::NoCount, sink)?;
        let Some(open) = self.stack.loops().nth(level) else { return Ok(()) };
        let count = open.machine.count().filter(|_| self.is_begun_once(level)).map(|it| it.all);
        Arc::make_mut(&mut self.resolved).recount(open.block.node, count);
        // The rest before a round that is dropped leads nowhere.
        if open.rounds().are_all_done() {
            self.end_inside(level, Ending::Cut, sink);
            self.drive(Signal::End(Ending::Done), sink);
        }
        Ok(())
    }

    /// The count that `recount` would change.
    pub fn count(&self) -> Option<Count> {
        self.stack.loops().rev().find_map(|open| open.machine.count())
    }

    pub fn note_finish(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        if self.is_between_parts() {
            return Err(Ignored::NoWorkLeft);
        }
        let work = self.current_work();
        self.ledger.amend(Amendment::Finish { work, at: self.now });
        let part = self.resolved.parts().position_of(work) as u32 + 1;
        self.announce(EventKind::FinishNoted { part }, sink);
        Ok(())
    }

    /// Notes that the clock or the work of the block at `level` is no longer as it is written.
    pub fn note_change(&mut self, level: usize) {
        let Some(block) = self.stack.blocks().nth(level) else { return };
        let (own, current) = (self.node_of(block).work.clone(), self.current_work());
        if !own.is_empty() {
            self.ledger.amend(Amendment::Change(own));
        } else if !self.is_between_parts() {
            self.ledger.amend(Amendment::Change(current..current + 1));
        }
    }

    /// Offers `signal` to each running block from the innermost out, and gives the level of the one
    /// that makes the change. If none answers, the request is refused as `unanswered`.
    fn request(
        &mut self,
        signal: Signal,
        unanswered: Ignored,
        sink: &mut dyn EventSink,
    ) -> Result<usize, Ignored> {
        for level in (0..self.stack.depth()).rev() {
            if let Command::Answer(answer) = self.signal_at(level, signal, sink) {
                answer?;
                self.note_change(level);
                return Ok(level);
            }
        }
        Err(unanswered)
    }

    /// Whether the run rests after the last work of a part, on no clock or round that work shares.
    fn is_between_parts(&self) -> bool {
        let is_loose = |open: &OpenLoop| {
            let node = self.node_of(&open.block);
            let is_plain = node.is_sequence() && node.header().is_some_and(|it| !it.has_clock());
            node.role != Role::BreaksIn && (is_plain || node.work.is_empty())
        };
        let top = self.stack.blocks().next_back().map(|it| self.node_of(it));
        top.is_some_and(|node| {
            let next = node.work.start;
            let is_an_edge = next == self.resolved.nodes().work().end
                || (next > 0 && self.resolved.part_around(next).start == next);
            node.role == Role::Changeover
                || (node.work.is_empty() && is_an_edge && self.stack.loops().all(is_loose))
        })
    }
}
