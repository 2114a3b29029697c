//! How long a run has yet to go, where the clock alone decides that.

use super::driver::Engine;
use super::open::OpenLoop;
use crate::program::nodes::{Node, NodeId, Nodes, Outset, Times};
use crate::program::{Millis, Trigger, limits};
use crate::runtime::machines::{Block, NEVER, Stopwatch};
use crate::runtime::{Phase, Status};

impl Engine {
    /// The time until the run ends, where it is the same for every athlete who skips no timer.
    pub fn time_left(&self) -> Option<Millis> {
        let is_a_penalty = |it: &OpenLoop| {
            it.machine.phase() == Some(Phase::Interrupted)
                && matches!(self.node_of(&it.block).interrupt(), Some((_, Trigger::Penalty)))
        };
        let times = match self.stack.loops().next() {
            Some(_) if self.deadline == NEVER => return None,
            // The time that work waits for a penalty adds to a timer in proportion after it.
            Some(_)
                if self.resolved.nodes().has_proportion
                    && self.stack.all_loops().any(is_a_penalty) =>
            {
                return None;
            }
            Some(root) => self.left_of_loop(root, 1),
            None if self.status == Status::Ready => self.resolved.timing().all(),
            None => return None,
        };
        let (least, most) = times.within(limits::LONGEST_TIME.since(self.now));
        most.filter(|&it| it == least)
    }

    /// The block of a statement that `is_it`, running or waiting, and what is left of it.
    fn left_of_child(&self, round: u32, is_it: &dyn Fn(NodeId) -> bool) -> Option<(&Block, Times)> {
        if let Some(open) = self.stack.all_loops().find(|it| is_it(it.block.node)) {
            return Some((&open.block, self.left_of_loop(open, round)));
        }
        let block = &self.stack.all_steps().find(|it| is_it(it.block.node))?.block;
        Some((block, self.left_on(block.timers.own(), block).map_or(Times::OPEN, Times::exactly)))
    }

    fn left_on(&self, timer: Option<Stopwatch>, block: &Block) -> Option<Millis> {
        timer?.left_at(block.timers.reading(self.now))
    }

    /// What is left of the loop `open`, which stands in that `round` of the loops around it.
    fn left_of_loop(&self, open: &OpenLoop, round: u32) -> Times {
        let (block, rounds, nodes) = (&open.block, open.rounds(), self.resolved.nodes());
        let node = &nodes[block.node];
        let mut outset = Outset {
            owes_rest: rounds.owes_rest(),
            completed: rounds.cursor.rounds(),
            total: rounds.total,
            next_child: rounds.cursor.position(),
            intervals: open.machine.count().map(|it| it.all - it.begun),
            round: if rounds.is_sequence { round } else { rounds.round() },
            worked: [open.worked.all, open.worked.last].map(Times::exactly),
            stage: rounds.stages_done(),
            cap_left: self.left_on(block.timers.cap(), block),
            mark_left: block.timers.mark().since(block.timers.reading(self.now)),
            ..Outset::default()
        };
        if let Some(left) = self.left_on(block.timers.own(), block) {
            outset.under_way = Times::exactly(left);
        } else {
            self.add_child(open, node, nodes, &mut outset);
        }
        if let Some((steps, trigger)) = node.interrupt()
            && let Some((_, left)) = self.left_of_child(outset.round, &|it| it == steps)
        {
            outset.interrupt_left = left;
            // No mark cuts a penalty, so it holds up all but the loop's own timer for its whole length.
            if trigger == Trigger::Penalty && block.timers.own().is_none() {
                outset.under_way = outset.under_way.plus(left);
            }
        }
        self.resolved.timing().rest_of_loop(node, outset)
    }

    /// Fills in the child or the rest that is under way in `open`, if one is.
    fn add_child(&self, open: &OpenLoop, node: &Node, nodes: &Nodes, outset: &mut Outset) {
        let (at_cursor, between) = (node.child(outset.next_child), nodes.step_between(node));
        let is_a_child = |id| id == at_cursor || Some(id) == between;
        let Some((child, left)) = self.left_of_child(outset.round, &is_a_child) else { return };
        (outset.under_way, outset.owes_rest) = (left, false);
        if child.node == at_cursor {
            outset.next_child += 1;
            outset.count(&nodes[at_cursor], left.plus(Times::exactly(self.now.since(child.start))));
            if let Some(changeover) = nodes.changeover_before(node, outset.next_child) {
                let planned = open.rounds().planned_end.since(self.now);
                outset.under_way = left.at_least(planned).plus(Times::exactly(changeover));
            }
        }
    }
}
