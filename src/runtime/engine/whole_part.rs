//! The presses for a whole part, and the work that is left for them to finish or skip.

use alloc::vec::Vec;
use core::ops::Range;

use super::block::Block;
use super::driver::Engine;
use crate::program::Repeat;
use crate::program::nodes::{Node, NodeId, Nodes};
use crate::runtime::books::{Credit, RecordId, Shortfall, position_of};
use crate::runtime::machines::{Machine, Signal};
use crate::runtime::work::{Passes, Workload};
use crate::runtime::{Ending, EventKind, EventSink, Ignored, Phase, RecordStatus, Status};

/// As much of the current part as lies ahead without other work in between.
struct Stretch {
    /// The part's number, from 1.
    part: u32,
    /// The work steps of the whole part.
    work: Range<u32>,
    /// The level of the outermost block that the part fills.
    level: usize,
    /// The statements after that block which the part also fills.
    followers: Vec<NodeId>,
}

/// What `finish_part` would declare done.
struct Remainder<'a> {
    workload: Workload<'a>,
    /// The open rounds that hold all of it, and so truly end with it.
    last_rounds: Vec<RecordId>,
}

impl Engine {
    pub fn finish_part(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let stretch = self.stretch_to_finish();
        let Remainder { workload, last_rounds } = self.remainder(&stretch)?;
        let Workload { shares, ends_on_tiebreak, has_rest, .. } = workload;
        let round = last_rounds.first().copied().map(position_of);
        let credit = Credit::new(stretch.work.start, self.now, shares, round);
        self.ledger.credits.push(Credit { ends_on_tiebreak, has_rest, ..credit });
        self.announce(EventKind::PartFinished { part: stretch.part }, sink);
        self.leave(&stretch, Ending::Finished, sink);
        for id in last_rounds {
            self.ledger.close_record(id, self.now, RecordStatus::Completed);
        }
        Ok(())
    }

    /// The work after the open step that `finish_part` would declare done, if it would apply.
    pub fn rest_of_part(&self) -> Option<Workload<'_>> {
        let stretch = (self.status == Status::Running).then(|| self.stretch_to_finish())?;
        Some(self.remainder(&stretch).ok()?.workload)
    }

    pub fn skip_part(&mut self, sink: &mut dyn EventSink) {
        let stretch = self.stretch();
        let Range { start, end } = self.work_left(stretch.level);
        let end = stretch.followers.last().map_or(end, |&it| self.program.nodes()[it].work.end);
        self.fall_short(stretch.level, start..end, false);
        self.keep_bookmarks(stretch.level);
        self.announce(EventKind::PartSkipped { part: stretch.part }, sink);
        self.leave(&stretch, Ending::Skipped, sink);
    }

    /// Notes that the block at `level` is about to end with `work` undone.
    pub fn fall_short(&mut self, level: usize, work: Range<u32>, capped: bool) {
        let Some(node) = self.stack.blocks().nth(level).map(|block| block.node) else { return };
        // Nothing but a cut ends a ladder, so that leaves no round unfinished.
        let has_end =
            self.program.nodes()[node].header().is_none_or(|it| it.repeat != Repeat::Endless);
        let around = self.holder(level).and_then(|it| it.machine.rounds()?.handed_down.record);
        let round = around.filter(|_| has_end).map(position_of);
        self.ledger.fall_short(Shortfall {
            work,
            capped,
            node,
            step: self.ledger.step_count(),
            round,
        });
    }

    /// The work steps, by their numbers in the program, that the block at `level` has yet to do.
    pub fn work_left(&self, level: usize) -> Range<u32> {
        let first_left = |(block, next_child): (&Block, u32)| {
            let node = self.node_of(block);
            match block.machine.rounds() {
                Some(rounds) if rounds.is_in_last() => {
                    let next = node.children().nth(next_child as usize);
                    next.map_or(node.work.end, |child| self.program.nodes()[child].work.start)
                }
                _ => node.work.start,
            }
        };
        let Some(outermost) = self.course().nth(level) else {
            let all = self.program.nodes()[Nodes::ROOT].work.clone();
            return if self.status == Status::Ready { all } else { 0..0 };
        };
        let end = self.node_of(outermost).work.end;
        self.course_and_next_children().skip(level).map(first_left).fold(end, u32::min)..end
    }

    /// Each block of the course, with the position of its first child that has not begun.
    fn course_and_next_children(&self) -> impl Iterator<Item = (&Block, u32)> {
        let children = self.course().skip(1).map(|child| Some(child.node)).chain([None]);
        self.course().zip(children).map(|(block, child)| {
            let position = block.machine.rounds().map_or(0, |rounds| rounds.cursor.position());
            let has_begun = child == Some(self.node_of(block).child(position))
                || matches!(&block.machine, Machine::Interval(it) if it.is_work_done);
            (block, position + u32::from(has_begun))
        })
    }

    /// The number of the work step that is under way, or else of the one before a rest.
    pub fn current_work(&self) -> u32 {
        let Some(block) = self.course().rfind(|it| !self.node_of(it).work.is_empty()) else {
            return 0;
        };
        let node = self.node_of(block);
        let before_cursor = block.machine.rounds().map_or(0, |rounds| {
            self.program.nodes()[node.child(rounds.cursor.position())].work.start.saturating_sub(1)
        });
        before_cursor.max(node.work.start)
    }

    fn stretch(&self) -> Stretch {
        let (nodes, current) = (self.program.nodes(), self.current_work());
        let work = self.program.part_around(current);
        let is_inside = |node: &Node| work.start <= node.work.start && node.work.end <= work.end;
        let is_whole =
            |node: &Node| is_inside(node) || node.header().is_none_or(|it| it.is_indivisible());
        let level = self.stack.blocks().take_while(|it| !is_whole(self.node_of(it))).count();
        let holder = self.holder(level).filter(|it| it.machine.phase() == Some(Phase::Working));
        let later = holder.into_iter().flat_map(|holder| {
            let position = holder.machine.rounds().map_or(0, |rounds| rounds.cursor.position());
            self.node_of(holder).children().skip(position as usize + 1)
        });
        let followers = later.take_while(|&child| is_inside(&nodes[child])).collect();
        Stretch { part: self.program.part_of(current) as u32 + 1, work, level, followers }
    }

    /// A rest after the part is still to be taken.
    fn stretch_to_finish(&self) -> Stretch {
        let mut stretch = self.stretch();
        while stretch.followers.pop_if(|it| self.program.nodes()[*it].work.is_empty()).is_some() {}
        stretch
    }

    /// The loop around the block at `level`.
    fn holder(&self, level: usize) -> Option<&Block> {
        self.stack.blocks().nth(level.checked_sub(1)?)
    }

    fn remainder(&self, stretch: &Stretch) -> Result<Remainder<'_>, Ignored> {
        let all = self.program.nodes()[Nodes::ROOT].work.clone();
        let mut workload = Workload::new(&self.program, &self.options, all);
        let mut open_rounds = Vec::new();
        let blocks: Vec<_> = self.course_and_next_children().skip(stretch.level).collect();
        for &(block, next_child) in blocks.iter().rev() {
            let node = self.node_of(block);
            let Some(rounds) = block.machine.rounds() else {
                workload.add_pace_of(node);
                continue;
            };
            let this_round = Passes::one(&rounds.handed_down.context);
            let mut completed = rounds.cursor.rounds();
            if !rounds.is_between_rounds() {
                node.children()
                    .skip(next_child as usize)
                    .for_each(|it| workload.add(it, &this_round));
                open_rounds.extend(rounds.open_record().map(|id| (id, workload.steps)));
                completed += 1;
            }
            workload.add_rounds_after(block.node, completed, &this_round);
        }
        if let Some(rounds) = self.holder(stretch.level).and_then(|it| it.machine.rounds()) {
            let this_round = Passes::one(&rounds.handed_down.context);
            stretch.followers.iter().for_each(|&it| workload.add(it, &this_round));
        }
        workload.check_that_the_athlete_ends_it()?;
        let last_rounds = open_rounds.into_iter().filter(|&(_, steps)| steps == workload.steps);
        Ok(Remainder { last_rounds: last_rounds.map(|(id, _)| id).collect(), workload })
    }

    /// Ends the blocks of `stretch`, and carries on after it.
    fn leave(&mut self, stretch: &Stretch, ending: Ending, sink: &mut dyn EventSink) {
        if let Some(holder) = stretch.level.checked_sub(1) {
            self.end_above(holder, ending, sink);
            self.drive(Signal::PassOver(stretch.followers.len() as u32), sink);
        } else {
            self.end_inside(0, ending, sink);
            self.drive(Signal::End(ending), sink);
        }
    }
}
