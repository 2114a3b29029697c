//! Handles `finish_part` and `skip_part`, and finds the work that is left in the current part.

use alloc::vec::Vec;
use core::ops::Range;

use super::driver::Engine;
use super::open::OpenLoop;
use crate::program::Repeat;
use crate::program::nodes::{Finish, Node, NodeId, Siblings};
use crate::runtime::books::{Credit, RecordId, Shortfall, position_of};
use crate::runtime::machines::Signal;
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
    followers: Siblings,
}

/// What `finish_part` would declare done.
struct Remainder<'a> {
    workload: Workload<'a>,
    /// The open rounds that hold all of it, and so truly end with it.
    last_rounds: Vec<RecordId>,
}

impl Engine {
    pub fn finish_part(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let stretch = self.stretch_to_finish()?;
        let Remainder { workload, last_rounds } = self.remainder(&stretch);
        let Workload { shares, ends_on_tiebreak, has_rest, .. } = workload;
        let round = last_rounds.first().copied().map(position_of);
        let (work, at, step) = (stretch.work.start, self.now, self.ledger.step_count());
        self.ledger.credits.push(Credit {
            work,
            at,
            step,
            shares,
            round,
            ends_on_tiebreak,
            has_rest,
        });
        self.announce(EventKind::PartFinished { part: stretch.part }, sink);
        self.leave(&stretch, Ending::Finished, sink);
        for id in last_rounds {
            self.ledger.close_record(id, self.now, RecordStatus::Completed);
        }
        Ok(())
    }

    pub fn can_finish_part(&self) -> bool {
        self.status == Status::Running && self.stretch_to_finish().is_ok()
    }

    /// The work after the open step that `finish_part` would declare done, if it would apply.
    pub fn rest_of_part(&self) -> Option<Workload<'_>> {
        let stretch = (self.status == Status::Running).then(|| self.stretch_to_finish())?.ok()?;
        Some(self.remainder(&stretch).workload)
    }

    pub fn skip_part(&mut self, sink: &mut dyn EventSink) {
        let stretch = self.stretch();
        let Range { start, end } = self.work_left(stretch.level);
        let end = stretch
            .followers
            .clone()
            .next_back()
            .map_or(end, |it| self.resolved.nodes()[it].work.end);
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
            self.resolved.nodes()[node].header().is_none_or(|it| it.repeat != Repeat::Endless);
        let around = self.holder(level).and_then(|it| it.rounds().handed_down.record);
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
        let nodes = self.resolved.nodes();
        let first_left = |(open, next_child): (&OpenLoop, u32)| {
            let node = self.node_of(&open.block);
            match node.children_from(next_child).next() {
                _ if !open.rounds().is_in_last() => node.work.start,
                Some(child) => nodes[child].work.start,
                None => node.work.end,
            }
        };
        let step = self.step_of_course().map(|it| &it.block);
        let Some(outermost) = self.course().map(|it| &it.block).chain(step).nth(level) else {
            return if self.status == Status::Ready { nodes.work() } else { 0..0 };
        };
        let end = self.node_of(outermost).work.end;
        let of_step = step.map_or(end, |it| self.node_of(it).work.start.min(end));
        self.outwards_to(level).map(first_left).fold(of_step, u32::min)..end
    }

    /// Each loop of the course from the innermost out to `level`, with the position of its first
    /// child that has not begun.
    fn outwards_to(&self, level: usize) -> impl Iterator<Item = (&OpenLoop, u32)> {
        let mut inner = self.step_of_course().map(|it| it.block.node);
        self.course().rev().take(self.course().count().saturating_sub(level)).map(move |open| {
            let position = open.rounds().cursor.position();
            let at_cursor = self.node_of(&open.block).child(position);
            let has_begun = inner.replace(open.block.node) == Some(at_cursor);
            (open, position + u32::from(has_begun || open.machine.is_work_done()))
        })
    }

    /// The number of the work step that is under way, or else of the one before a rest.
    pub fn current_work(&self) -> u32 {
        let nodes = self.resolved.nodes();
        let step = self.step_of_course().map(|it| &nodes[it.block.node].work);
        let before_cursor = |open: &OpenLoop| {
            let node = Some(&nodes[open.block.node]).filter(|it| !it.work.is_empty())?;
            let at_cursor = &nodes[node.child(open.rounds().cursor.position())];
            Some(at_cursor.work.start.saturating_sub(1).max(node.work.start))
        };
        let own = step.and_then(|work| work.clone().next());
        own.or_else(|| self.course().rev().find_map(before_cursor)).unwrap_or(0)
    }

    fn stretch(&self) -> Stretch {
        let (nodes, current) = (self.resolved.nodes(), self.current_work());
        let work = self.resolved.part_around(current);
        let is_inside = |node: &Node| work.start <= node.work.start && node.work.end <= work.end;
        let is_whole =
            |node: &Node| is_inside(node) || node.header().is_none_or(|it| it.is_indivisible());
        let level = self.stack.blocks().take_while(|it| !is_whole(self.node_of(it))).count();
        let holder = self.holder(level).filter(|it| it.machine.phase() == Some(Phase::Working));
        let followers = holder.map_or(Siblings::NONE, |holder| {
            let later =
                self.node_of(&holder.block).children_from(holder.rounds().cursor.position() + 1);
            nodes.divide(later, is_inside).0
        });
        Stretch {
            part: self.resolved.parts().position_of(current) as u32 + 1,
            work,
            level,
            followers,
        }
    }

    /// What `finish_part` would end, or why it cannot. A rest after the part is still to be taken.
    fn stretch_to_finish(&self) -> Result<Stretch, Ignored> {
        let mut stretch = self.stretch();
        let nodes = self.resolved.nodes();
        let end = stretch.followers.clone().next_back().map_or(0, |it| nodes[it].work.end);
        stretch.followers = nodes.divide(stretch.followers, |it| it.work.start < end).0;
        self.check_that_the_athlete_ends(&stretch).map(|()| stretch)
    }

    /// The loop around the block at `level`.
    fn holder(&self, level: usize) -> Option<&OpenLoop> {
        self.stack.loops().nth(level.checked_sub(1)?)
    }

    /// Refuses unless work is left in `stretch`, which is over when the athlete has done it.
    fn check_that_the_athlete_ends(&self, stretch: &Stretch) -> Result<(), Ignored> {
        let nodes = self.resolved.nodes();
        let add = |before: Finish, id: NodeId| before.then(nodes[id].facts.finish);
        let step = self.step_of_course().map(|it| it.block.node);
        let mut finish = step.into_iter().fold(Finish::default(), add);
        for (open, next_child) in self.outwards_to(stretch.level) {
            let (node, rounds) = (self.node_of(&open.block), open.rounds());
            let is_clocked = node.header().is_some_and(|it| it.repeat.is_clocked());
            finish = match rounds.is_in_last() && !rounds.is_between_rounds() && !is_clocked {
                true => finish.then(self.resolved.finish_of(node.children_from(next_child))),
                false => add(finish, open.block.node),
            };
        }
        match finish.then(self.resolved.finish_of(stretch.followers.clone())) {
            Finish { has_open_loop: false, ends_locked: None, .. } => Err(Ignored::NoWorkLeft),
            Finish { has_open_loop: false, ends_locked: Some(false), waits_for_a_press: true } => {
                Ok(())
            }
            _ => Err(Ignored::OnTheClock),
        }
    }

    fn remainder(&self, stretch: &Stretch) -> Remainder<'_> {
        let mut workload = Workload::new(&self.resolved, self.resolved.nodes().work());
        let mut open_rounds = Vec::new();
        if let Some(step) = self.step_of_course() {
            workload.count_step(self.node_of(&step.block));
        }
        for (open, next_child) in self.outwards_to(stretch.level) {
            let rounds = open.rounds();
            let this_round = Passes::one(&rounds.handed_down.context);
            let mut completed = rounds.cursor.rounds();
            if !rounds.is_between_rounds() {
                let later = self.node_of(&open.block).children_from(next_child);
                later.for_each(|it| workload.add(it, &this_round));
                open_rounds.extend(rounds.open_record().map(|id| (id, workload.steps)));
                completed += 1;
            }
            workload.under_way = rounds.total.map(|total| (open.block.node, total));
            workload.add_rounds_after(open.block.node, completed, &this_round);
        }
        if let Some(holder) = self.holder(stretch.level) {
            let this_round = Passes::one(&holder.rounds().handed_down.context);
            stretch.followers.clone().for_each(|it| workload.add(it, &this_round));
        }
        let last_rounds = open_rounds.into_iter().filter(|&(_, steps)| steps == workload.steps);
        Remainder { last_rounds: last_rounds.map(|(id, _)| id).collect(), workload }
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
