//! Spends a number of reps on the work in its order, to find how far they reach.

use alloc::vec::Vec;
use core::ops::Range;

use super::share::{Passes, Share, furthest};
use super::workload::Workload;
use crate::program::limits;
use crate::program::nodes::NodeId;

pub struct Fill<'a> {
    /// What the reps have paid for.
    pub done: Workload<'a>,
    pub left: u64,
    /// The whole rounds that they came to, in each loop that they reached. Outer loops come first.
    pub rounds: Vec<WholeRounds>,
}

#[derive(Clone, Copy, Debug)]
pub struct WholeRounds {
    pub node: NodeId,
    pub count: u32,
    pub reps: u64,
}

/// The reps ran out before the work did.
pub struct Spent;

impl<'a> Fill<'a> {
    pub fn new(done: Workload<'a>, reps: u64) -> Self {
        Self { done, left: reps, rounds: Vec::new() }
    }

    /// Goes once through the statement `id`.
    pub fn statement(&mut self, id: NodeId, pass: &Passes) -> Result<(), Spent> {
        let node = &self.done.nodes()[id];
        if node.work.is_empty() {
            return Ok(());
        } else if node.header().is_some() {
            return self.rounds_from(id, 0, pass);
        }
        let mut step = self.done.blank();
        step.add(id, pass);
        let reps = step.reps();
        // Work that is worth no reps shows as done only by the reps after it.
        let is_paid = self.left >= reps.max(1) && !has_no_limit(&step);
        if is_paid {
            self.left -= reps;
            self.done.add(id, pass);
            return Ok(());
        } else if self.left > 0 {
            self.done.shares.push(Share::first(self.left, id, pass.clone()));
        }
        self.left = 0;
        Err(Spent)
    }

    /// Goes through the children of the loop `id` that stand at `first` or later, in one round.
    pub fn children_from(
        &mut self,
        id: NodeId,
        first: u32,
        round: u32,
        pass: &Passes,
    ) -> Result<(), Spent> {
        let nodes = self.done.nodes();
        let (node, inside) = (&nodes[id], pass.inside(id, round..round + 1, nodes));
        for position in self.done.positions(node).filter(|&it| it >= first) {
            if round < node.rounds_with(position) {
                self.statement(node.child(position), &inside)?;
            }
        }
        Ok(())
    }

    /// Goes through the rounds of the loop `id` after the `completed` ones.
    pub fn rounds_from(&mut self, id: NodeId, completed: u32, pass: &Passes) -> Result<(), Spent> {
        let total = self.done.nodes()[id].facts.rounds;
        let end = total.unwrap_or(limits::HISTORY).max(completed);
        let sure = self.surely_paid(id, completed..end, total.is_some(), pass);
        let mut whole = WholeRounds { node: id, count: sure.len() as u32, reps: 0 };
        let (before, place) = (self.left, self.rounds.len());
        self.left -= self.work_of(id, sure.clone(), pass).reps();
        self.done.add_rounds(id, sure.clone(), pass);
        whole.reps = before - self.left;
        let mut outcome = Ok(());
        if sure.end < end {
            if self.left > 0 {
                self.done.add_steps_between(id, &(sure.end..sure.end + 1), pass);
            }
            outcome = self.children_from(id, 0, sure.end, pass);
            if outcome.is_ok() && before - self.left > whole.reps {
                whole = WholeRounds { node: id, count: whole.count + 1, reps: before - self.left };
            }
            outcome = outcome.and(if sure.end + 1 == end { Ok(()) } else { Err(Spent) });
        }
        self.rounds.insert(place, whole);
        outcome
    }

    /// The first of `rounds` that leave some reps over.
    fn surely_paid(
        &self,
        id: NodeId,
        rounds: Range<u32>,
        has_end: bool,
        pass: &Passes,
    ) -> Range<u32> {
        let start = rounds.start;
        let is_paid = |end| {
            let work = self.work_of(id, start..end, pass);
            let has_endless_loop = work.loops.iter().any(|&(inner, _)| {
                let node = &work.nodes()[inner];
                inner != id && !node.work.is_empty() && node.facts.rounds.is_none()
            });
            let least = u64::from(!has_end);
            (least..self.left).contains(&work.reps()) && !has_endless_loop && !has_no_limit(&work)
        };
        start..furthest(rounds, is_paid)
    }

    fn work_of(&self, id: NodeId, rounds: Range<u32>, pass: &Passes) -> Workload<'a> {
        let mut work = self.done.blank();
        work.add_rounds(id, rounds, pass);
        work
    }
}

/// Whether some step of `work` takes as many reps as it is given.
fn has_no_limit(work: &Workload<'_>) -> bool {
    work.amounts().any(|it| it.is_scored && it.picked.movement.is_max_effort())
}
