//! What the athlete's presses do to the stack. Those for a whole part are in `whole_part`.

use super::driver::Engine;
use super::open::OpenLoop;
use crate::program::Trigger;
use crate::runtime::machines::{Machine, Signal};
use crate::runtime::{Ending, EventSink, Ignored, Phase};

impl Engine {
    /// Ends the open step as the athlete asks, and goes on.
    pub fn press_once(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        match self.stack.step() {
            None => return Err(Ignored::Waiting),
            Some(step) if step.leaf.is_locked => return Err(Ignored::Locked),
            Some(_) => self.drive(Signal::Next, sink),
        }
        self.fire_deadlines(sink);
        Ok(())
    }

    /// Presses next until the round is over, or until a press does nothing.
    pub fn finish_round(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let amrap = self.innermost_amrap();
        let level = self.loop_of_round().map(|it| it.0);
        let round_of = |engine: &Self| {
            let open = engine.course().nth(level?)?;
            let rounds = Some(open.rounds()).filter(|it| !it.is_between_rounds())?;
            Some((open.block.id, rounds.open_record(), rounds.stages_done()))
        };
        let round = round_of(self).ok_or(Ignored::NoRound)?;
        self.press_once(sink)?;
        // An AMRAP that begins inside the round has no last step to press through.
        while (round_of(self), self.innermost_amrap()) == (Some(round), amrap)
            && self.press_once(sink).is_ok()
        {}
        Ok(())
    }

    /// The level of the loop whose round or stage `finish_round` ends, and that loop.
    pub fn loop_of_round(&self) -> Option<(usize, &OpenLoop)> {
        let has_stages = |it: &OpenLoop| self.node_of(&it.block).facts.extends_its_cap;
        self.course().enumerate().fold(None, |outer, (level, open)| {
            let is_in_amrap = outer.is_some_and(|(_, outer)| is_amrap(outer));
            let takes_it = is_amrap(open) || (!is_in_amrap && (is_loop(open) || has_stages(open)));
            if takes_it { Some((level, open)) } else { outer }
        })
    }

    pub fn stop(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let level = self.stack.loops().rposition(is_loop).ok_or(Ignored::NoRound)?;
        self.cut_short(level, Ending::Stopped, sink);
        Ok(())
    }

    #[cold]
    pub fn abort(&mut self, sink: &mut dyn EventSink) {
        self.cut_short(0, Ending::Cut, sink);
    }

    pub fn take_penalty(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        self.break_in(self.penalty_level()?, Signal::Penalty, sink);
        Ok(())
    }

    /// The level of the loop whose penalty can be taken now.
    pub fn penalty_level(&self) -> Result<usize, Ignored> {
        let has_penalty = |(_, open): &(usize, &OpenLoop)| {
            matches!(self.node_of(&open.block).interrupt(), Some((_, Trigger::Penalty)))
        };
        match self.stack.loops().enumerate().rfind(has_penalty) {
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

    /// The innermost AMRAP or ladder, also if it waits for an interrupt to end.
    fn innermost_amrap(&self) -> Option<u32> {
        self.course().rfind(|open| is_amrap(open)).map(|open| open.block.id)
    }
}

fn is_loop(open: &OpenLoop) -> bool {
    open.counted_rounds().is_some()
}

/// Whether it is an AMRAP or a growing ladder.
fn is_amrap(open: &OpenLoop) -> bool {
    match &open.machine {
        Machine::Fixed(fixed) => fixed.rounds.total.is_none(),
        machine => matches!(machine, Machine::TimeBound(_)),
    }
}
