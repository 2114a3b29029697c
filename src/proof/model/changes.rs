//! The presses that change a timer or a count, or set the clock back.

use super::state::{Exit, Frame, Walk, Woken};
use crate::Ending;
use crate::program::Trigger;

impl Walk<'_> {
    /// Moves the innermost timer, which is the open step's if that has some time `left`. It says
    /// whether there is one.
    pub fn extend(&mut self, by: i32, left: &mut Option<u32>) -> bool {
        if by == 0 {
            return false;
        } else if let Some(left) = left {
            let is_its_own = self.pieces.last().is_some_and(|it| !it.takes_what_is_left);
            *left = left.saturating_add_signed(if is_its_own { by } else { by.max(0) });
            if is_its_own {
                return true;
            }
        }
        let Some(frame) = self.frames.iter_mut().rfind(|it| it.bell.or(it.cap).is_some()) else {
            return false;
        };
        let moved = |end: u32| end.saturating_add_signed(by).max(frame.clock);
        if let Some(bell) = frame.bell {
            frame.bell = Some(moved(bell));
        } else if let Some(cap) = frame.cap {
            frame.extension += moved(cap) as i32 - cap as i32;
            if frame.block.header.section.is_some() {
                self.planned_end = self.now + moved(cap) - frame.clock;
            }
            frame.cap = Some(moved(cap));
        }
        true
    }

    pub fn recount(&mut self, by: i32) -> Result<Option<Woken>, Exit> {
        let has_a_count = |it: &Frame<'_>| it.count.is_some() && !it.block.is_sequence();
        let Some(level) = self.frames.iter().rposition(has_a_count) else { return self.ignore() };
        let frame = &mut self.frames[level];
        let count = frame.count.and_then(|it| it.checked_add_signed(by));
        if count < Some(frame.begun) {
            return self.ignore();
        }
        frame.count = count;
        match count == Some(frame.begun) && !frame.is_in_round {
            true => Err(Exit::End(level, Ending::Done)),
            false => Ok(None),
        }
    }

    /// Whether the walk rests after a part's last work, apart from all work. It is `in_a_step`, or
    /// else in a wait.
    pub fn is_between_parts(&self, in_a_step: bool) -> bool {
        let piece = self.pieces.last().filter(|_| in_a_step);
        let work = &piece.map_or(self.frames[self.frames.len() - 1].node, |it| it.node).work;
        let has_no_clock = |it: &Frame<'_>| {
            it.block.header.cap.is_none()
                && !matches!(it.block.interrupt, Some((Trigger::Clock { .. }, _)))
        };
        let is_apart = |it: &Frame<'_>| {
            !it.is_interrupted
                && (it.node.work.is_empty() || (it.block.is_sequence() && has_no_clock(it)))
        };
        let ends_a_part =
            self.tree.parts.is_empty() || self.tree.parts.iter().any(|it| it.1.end == work.start);
        self.changeover.is_some()
            || (work.is_empty() && ends_a_part && self.frames.iter().all(is_apart))
    }

    /// The time that `back` goes to from the end of this walk, and how many steps it leaves.
    pub fn start_to_go_back_to(&self) -> Option<(u32, u32)> {
        let start = match self.pieces.last().filter(|it| it.shown.end.is_none()) {
            Some(open) if self.now < open.shown.start + 2000 => {
                let before = self.pieces.iter().rfind(|it| it.shown.start < open.shown.start);
                let is_near = |section: Option<usize>| section.is_some() && section == open.section;
                before.filter(|it| is_near(it.section)).unwrap_or(open).shown.start
            }
            Some(open) => open.shown.start,
            None => self.rounds[self.awaited?].record.start,
        };
        let steps = self.pieces.iter().filter(|it| it.shown.start <= start).count() as u32;
        (start < self.now).then_some((start, steps))
    }
}
