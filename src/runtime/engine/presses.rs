//! What the athlete's presses do to the stack. Those for a whole part are in `whole_part`.

use super::block::Block;
use super::driver::Engine;
use crate::program::Trigger;
use crate::runtime::machines::{Machine, Signal};
use crate::runtime::{Ending, EventSink, Ignored, Phase};

impl Engine {
    #[inline]
    pub fn next(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        self.end_step(sink)?;
        // A block that the end of an interrupt has woken may have had a mark of its own then.
        if self.deadline <= self.now {
            self.fire_deadlines(sink);
        }
        Ok(())
    }

    /// Presses next until the round is over, or until a press does nothing.
    pub fn finish_round(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let amrap = self.innermost(is_amrap);
        let level = self.round_level();
        let round_of = |engine: &Self| {
            let block = engine.course().nth(level?)?;
            let rounds = block.machine.rounds().filter(|it| !it.is_between_rounds())?;
            Some((block.id, rounds.open_record(), rounds.stages_done()))
        };
        let round = round_of(self).ok_or(Ignored::NoRound)?;
        self.next(sink)?;
        // An AMRAP that begins inside the round has no last step to press through.
        while (round_of(self), self.innermost(is_amrap)) == (Some(round), amrap)
            && self.next(sink).is_ok()
        {}
        Ok(())
    }

    /// The level of the loop whose round or stage `finish_round` ends.
    pub fn round_level(&self) -> Option<usize> {
        let has_stages =
            |it: &Block| self.node_of(it).header().is_some_and(|it| it.later_caps.is_some());
        self.innermost(is_amrap).or_else(|| self.innermost(|it| is_loop(it) || has_stages(it)))
    }

    pub fn stop(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let level = self.stack.blocks().rposition(is_loop).ok_or(Ignored::NoRound)?;
        self.cut_short(level, Ending::Stopped, sink);
        Ok(())
    }

    pub fn abort(&mut self, sink: &mut dyn EventSink) {
        self.cut_short(0, Ending::Cut, sink);
    }

    pub fn take_penalty(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        self.break_in(self.penalty_level()?, Signal::Penalty, sink);
        Ok(())
    }

    /// The level of the loop whose penalty can be taken now.
    pub fn penalty_level(&self) -> Result<usize, Ignored> {
        let has_penalty = |(_, block): &(usize, &Block)| {
            matches!(self.node_of(block).interrupt(), Some((_, Trigger::Penalty)))
        };
        match self.stack.blocks().enumerate().rfind(has_penalty) {
            None => Err(Ignored::NoPenalty),
            Some((_, it)) if it.machine.phase() == Some(Phase::Interrupted) => {
                Err(Ignored::AlreadySo)
            }
            Some((level, _)) => Ok(level),
        }
    }

    fn cut_short(&mut self, level: usize, ending: Ending, sink: &mut dyn EventSink) {
        self.fall_short(level, self.work_left(level), false);
        self.keep_bookmarks(level);
        self.end_inside(level, Ending::Cut, sink);
        self.drive(Signal::End(ending), sink);
    }

    /// The level of the innermost such block, also if it waits for an interrupt to end.
    fn innermost(&self, is_such: impl Fn(&Block) -> bool) -> Option<usize> {
        self.course().enumerate().filter(|(_, block)| is_such(block)).map(|it| it.0).last()
    }
}

fn is_loop(block: &Block) -> bool {
    block.counted_rounds().is_some()
}

/// Whether it is an AMRAP or a growing ladder.
fn is_amrap(block: &Block) -> bool {
    match &block.machine {
        Machine::Fixed(fixed) => fixed.rounds.total.is_none(),
        machine => matches!(machine, Machine::TimeBound(_)),
    }
}
