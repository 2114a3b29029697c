//! The sets of a part: the rounds of its outermost loops, or else its steps.

use alloc::vec::Vec;

use super::Written;
use crate::program::nodes::NodeId;
use crate::program::{Load, Repeat, Sets};
use crate::runtime::work::{Passes, Workload};
use crate::score::sets::combine_loads;

/// A typed score has no room to list more sets.
const MOST_LISTED: u64 = 128;

impl<'a> Written<'a> {
    /// How many sets or intervals it has, if a count says so.
    pub fn planned_sets(&self) -> Option<u64> {
        let sets_of = |(id, passes): (NodeId, &Passes)| {
            let node = &self.nodes()[id];
            let each = match node.header()?.repeat {
                Repeat::Intervals { count, .. } => count,
                _ => node.facts.rounds,
            };
            Some(passes.count().saturating_mul(each?.into()))
        };
        let is_repeated_without_end = |(id, _): &(NodeId, Passes)| {
            let node = &self.nodes()[*id];
            !self.contest.holds(node) && !node.work.is_empty() && node.facts.rounds.is_none()
        };
        let in_loops = self
            .counted_loops()
            .map(sets_of)
            .try_fold(0, |sum: u64, it| Some(sum.saturating_add(it?)))?;
        let sets = if in_loops > 0 { in_loops } else { self.step_count() };
        Some(sets).filter(|_| !self.work.loops.iter().any(is_repeated_without_end))
    }

    /// The work of each set, in order, if they are few enough to be listed.
    pub fn sets(&self) -> Option<Vec<Workload<'a>>> {
        self.planned_sets().filter(|&it| it <= MOST_LISTED && self.contest.parts.is_empty())?;
        let (nodes, mut sets) = (self.nodes(), Vec::new());
        let mut add =
            |times: u64, own: &[Workload<'a>]| (0..times).for_each(|_| sets.extend_from_slice(own));
        let one = |id: NodeId, pass: &Passes| {
            let mut work = self.work.blank();
            work.add(id, pass);
            work
        };
        for (id, passes) in self.counted_loops() {
            let (node, mut own) = (&nodes[id], Vec::new());
            for round in 0..node.facts.rounds? {
                let inside = passes.first(nodes).inside(id, round..round + 1, nodes);
                let turns = node.children().filter(|&it| round < node.rounds_with(it));
                match node.alternates() {
                    true => own.extend(turns.map(|it| one(it, &inside))),
                    false => own.push(self.round(id, round)),
                }
            }
            add(passes.count(), &own);
        }
        if self.counted_loops().next().is_none() {
            let steps = self.work.shares.iter().filter(|it| self.contest.holds(&nodes[it.node]));
            steps.for_each(|it| add(it.count(), &[one(it.node, &Passes::FIRST)]));
        }
        Some(sets)
    }

    /// Each of its work steps, by its number in the program, with how often it is done.
    pub fn steps(&self) -> impl Iterator<Item = (u32, u64)> {
        let steps = self.work.shares.iter().map(|it| (&self.nodes()[it.node], it.count()));
        steps.filter(|it| self.contest.holds(it.0)).map(|(step, count)| (step.work.start, count))
    }

    /// How many steps of work it has in all its rounds.
    pub fn step_count(&self) -> u64 {
        self.steps().fold(0, |sum, it| sum.saturating_add(it.1))
    }

    /// How often the step is done that comes least often.
    pub fn fewest_passes(&self) -> u64 {
        self.steps().map(|it| it.1).min().unwrap_or(1)
    }

    /// The first round of the loop `id`, which is begun in these `passes`.
    pub fn first_round(&self, id: NodeId, passes: &Passes) -> Workload<'a> {
        let mut work = self.work.blank();
        work.add_rounds(id, 0..1, &passes.first(self.nodes()));
        work
    }

    /// The one load that the `loads` of its sets make. A total of several lifts needs each of them.
    pub fn load_of_sets(
        &self,
        loads: impl Iterator<Item = Option<Load>> + Clone,
        planned: u64,
    ) -> Option<Load> {
        let sets = self.contest.sets.unwrap_or(Sets::Best);
        let mut names = self.scored_amounts().map(|it| &it.picked.movement.name);
        let are_other_lifts = names.next().is_some_and(|first| names.any(|it| it != first))
            && self.counted_loops().next().is_none();
        let needs_each = sets == Sets::Sum && (are_other_lifts || !self.contest.parts.is_empty());
        let is_made = |it: Option<Load>| {
            it.is_some_and(|it| it.amount.thousandths() > 0 || self.contest.is_assisted)
        };
        let are_all_made = loads.clone().all(is_made) && loads.clone().count() as u64 >= planned;
        combine_loads(sets, self.contest.better(), loads, planned)
            .filter(|_| are_all_made || !needs_each)
    }
}
