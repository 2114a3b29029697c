//! Finds how far a total of reps reaches into a workout: 37 reps of Cindy are a round and 7 reps.

use alloc::vec::Vec;
use core::ops::Range;

use super::share::{Passes, Share, furthest};
use super::stretch::{Steady, Stretch};
use super::workload::Workload;
use crate::program::limits;
use crate::program::nodes::{NodeId, Siblings};

pub struct Fill<'a, 'b> {
    /// What the reps have paid for, but for the `stretches`.
    pub done: Workload<'a>,
    /// It has some only if it knows what is `steady`.
    pub stretches: Vec<Stretch>,
    steady: Option<&'b Steady>,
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

impl<'a, 'b> Fill<'a, 'b> {
    pub fn new(done: Workload<'a>, reps: u64, steady: Option<&'b Steady>) -> Self {
        Self { done, stretches: Vec::new(), steady, left: reps, rounds: Vec::new() }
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
        let mut children = self.done.in_scope(node.children_from(first));
        loop {
            if let Some(steady) = self.steady.filter(|_| !node.alternates()) {
                self.pay_for_steady(steady, &mut children, &inside);
            }
            let Some(child) = children.next() else { return Ok(()) };
            if round < node.rounds_with(child) {
                self.statement(child, &inside)?;
            }
        }
    }

    /// Takes out the first of `children` that are steady, and leave some reps over.
    fn pay_for_steady(&mut self, steady: &Steady, children: &mut Siblings, passes: &Passes) {
        let first = |count: u32| Stretch {
            statements: children.clone().take_first(count as usize),
            passes: passes.clone(),
        };
        let is_paid = |count| steady.reps.measure(&first(count)) < self.left;
        let paid = first(furthest(0..steady.run_in(children) as u32, is_paid));
        self.left -= steady.reps.measure(&paid);
        children.take_first(paid.statements.len());
        self.stretches.extend(Some(paid).filter(|it| it.statements.len() > 0));
    }

    /// Goes through the rounds of the loop `id` after the `completed` ones.
    pub fn rounds_from(&mut self, id: NodeId, completed: u32, pass: &Passes) -> Result<(), Spent> {
        let total = self.done.rounds_of(id);
        let end = total.unwrap_or(limits::HISTORY).max(completed);
        let sure = self.surely_paid(id, completed..end, total.is_some(), pass);
        let mut whole = WholeRounds { node: id, count: sure.len() as u32, reps: 0 };
        let (before, place) = (self.left, self.rounds.len());
        self.left -= self.work_of(id, sure.clone(), pass).reps();
        self.add_rounds(id, sure.clone(), pass);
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
            let has_endless_loop = work.done.loops.iter().any(|&(inner, _)| {
                let node = &work.done.nodes()[inner];
                inner != id && !node.work.is_empty() && node.facts.rounds.is_none()
            });
            let least = u64::from(!has_end);
            (least..self.left).contains(&work.reps())
                && !has_endless_loop
                && !has_no_limit(&work.done)
        };
        start..furthest(rounds, is_paid)
    }

    fn work_of(&self, id: NodeId, rounds: Range<u32>, pass: &Passes) -> Self {
        let mut work = Self::new(self.done.blank(), 0, self.steady);
        work.add_rounds(id, rounds, pass);
        work
    }

    /// The reps that all which it holds is worth.
    fn reps(&self) -> u64 {
        let stretches = self
            .steady
            .iter()
            .flat_map(|steady| self.stretches.iter().map(|it| steady.reps.measure(it)));
        stretches.fold(self.done.reps(), u64::saturating_add)
    }

    /// Adds `rounds` of the loop `id` without paying for them.
    fn add_rounds(&mut self, id: NodeId, rounds: Range<u32>, outer: &Passes) {
        let nodes = self.done.nodes();
        let Some(steady) = self.steady.filter(|_| !nodes[id].alternates() && !rounds.is_empty())
        else {
            return self.done.add_rounds(id, rounds, outer);
        };
        self.done.add_steps_between(id, &rounds, outer);
        let passes = outer.inside(id, rounds, nodes);
        let mut children = self.done.in_scope(nodes[id].children());
        loop {
            let statements = children.take_first(steady.run_in(&children));
            self.stretches.push(Stretch { statements, passes: passes.clone() });
            let Some(child) = children.next() else { return };
            match nodes[child].facts.rounds {
                Some(all) => self.add_rounds(child, 0..all, &passes),
                None => self.done.add(child, &passes),
            }
        }
    }
}

/// Whether some step of `work` takes as many reps as it is given.
fn has_no_limit(work: &Workload<'_>) -> bool {
    work.amounts().any(|it| it.is_scored && it.picked.movement.is_max_effort())
}
