//! Adds up the work in some statements, by one fold over the program. No round is unrolled.

use alloc::vec::Vec;
use core::ops::Range;

use super::share::{Amounts, Passes, Share};
use crate::program::nodes::{Node, NodeId, Nodes, Siblings};
use crate::program::{Loop, Repeat};
use crate::resolved::Resolved;

#[derive(Clone)]
pub struct Workload<'a> {
    pub resolved: &'a Resolved,
    /// The work steps that it takes in, by their numbers in the program.
    scope: Range<u32>,
    /// Each step of work or recovery, once however often it comes.
    pub shares: Vec<Share>,
    /// Each loop that has rounds, and how often it is begun.
    pub loops: Vec<(NodeId, Passes)>,
    /// The header of each loop and sequence.
    pub headers: Vec<&'a Loop>,
    /// How many steps of work were added.
    pub steps: u32,
    /// Whether the latest is marked as the tiebreak.
    pub ends_on_tiebreak: bool,
    /// Whether it has a loop of work that no count ends, of which it holds one round, or a loop
    /// whose count is uneven.
    pub has_no_end: bool,
    /// Whether a rest, a recovery or a wait comes before some of its work.
    pub has_rest: bool,
    is_resting: bool,
    /// A loop that is under way, and how many rounds it has this time.
    pub under_way: Option<(NodeId, u32)>,
}

impl<'a> Workload<'a> {
    /// An empty one, which will take in only the work steps of `scope`.
    pub fn new(resolved: &'a Resolved, scope: Range<u32>) -> Self {
        Self {
            resolved,
            scope,
            shares: Vec::new(),
            loops: Vec::new(),
            headers: Vec::new(),
            steps: 0,
            ends_on_tiebreak: false,
            has_no_end: false,
            has_rest: false,
            is_resting: false,
            under_way: None,
        }
    }

    /// All that a run does of the work steps of `scope`.
    pub fn of(resolved: &'a Resolved, scope: Range<u32>) -> Self {
        let mut workload = Self::new(resolved, scope);
        workload.add(Nodes::ROOT, &Passes::FIRST);
        workload
    }

    pub fn nodes(&self) -> &'a Nodes {
        self.resolved.nodes()
    }

    /// An empty one with the same scope.
    pub fn blank(&self) -> Self {
        Self { under_way: self.under_way, ..Self::new(self.resolved, self.scope.clone()) }
    }

    /// How many rounds the loop `id` has, if a count ends it.
    pub fn rounds_of(&self, id: NodeId) -> Option<u32> {
        self.under_way.filter(|it| it.0 == id).map(|it| it.1).or(self.nodes()[id].facts.rounds)
    }

    /// What each movement of each step adds up to.
    pub fn amounts(&self) -> impl Iterator<Item = Amounts<'a>> {
        self.shares.iter().flat_map(|it| it.amounts(self.resolved))
    }

    /// The reps that it is worth as written.
    pub fn reps(&self) -> u64 {
        self.amounts().filter(|it| it.is_scored).fold(0, |sum, it| sum.saturating_add(it.reps))
    }

    /// The distance that it covers as written, as `Length::reach` measures it.
    pub fn reach(&self) -> u64 {
        self.amounts().filter(|it| it.is_scored).fold(0, |sum, it| sum.saturating_add(it.reach))
    }

    pub fn add(&mut self, id: NodeId, passes: &Passes) {
        let node = &self.nodes()[id];
        if node.header().is_some() {
            return self.add_rounds_after(id, 0, passes);
        }
        self.count_step(node);
        if !node.is_rest() {
            self.shares.push(Share::whole(id, passes.clone()));
        }
        self.has_rest |= node.work.is_empty() && passes.count() > 1;
    }

    /// Adds the rounds of a loop after the `completed` ones. One that no count ends has one in all.
    pub fn add_rounds_after(&mut self, id: NodeId, completed: u32, outer: &Passes) {
        let all = self.rounds_of(id).unwrap_or(1);
        self.add_rounds(id, completed..all, outer);
    }

    /// Adds those of the `rounds` of a loop, from 0, that it has. A sequence has one.
    pub fn add_rounds(&mut self, id: NodeId, rounds: Range<u32>, outer: &Passes) {
        let node = &self.nodes()[id];
        let Some(header) = node.header() else { return };
        self.headers.push(header);
        let total = self.rounds_of(id);
        self.has_no_end |= node.facts.has_uneven_count;
        self.has_no_end |= total.is_none() && (!node.work.is_empty() || header.recovery.is_some());

        let last = total.unwrap_or(rounds.end);
        let rounds = rounds.start..rounds.end.min(last);
        if rounds.is_empty() {
            return;
        } else if header.repeat != Repeat::Once {
            self.loops.push((id, outer.clone()));
            self.has_rest |= matches!(header.repeat, Repeat::Intervals { .. }) && last > 1;
        }
        self.add_steps_between(id, &rounds, outer);
        let every_round = outer.inside(id, rounds.clone(), self.nodes());
        for child in self.in_scope(node.children()) {
            match node.rounds_with(child) {
                turns if turns >= rounds.end => self.add(child, &every_round),
                turns if turns <= rounds.start => {}
                turns => self.add(child, &outer.inside(id, rounds.start..turns, self.nodes())),
            }
        }
    }

    /// Adds the rests or recoveries that come before the `rounds` of a loop.
    pub(crate) fn add_steps_between(&mut self, id: NodeId, rounds: &Range<u32>, outer: &Passes) {
        let (node, after) = (&self.nodes()[id], rounds.start.saturating_sub(1)..rounds.end - 1);
        // In a loop of several parts, they go with the first.
        let is_in_scope = self.scope.start <= node.work.start;
        if let Some(step) = node.rest_between().filter(|_| is_in_scope && !after.is_empty()) {
            self.add(step, &outer.inside(id, after, self.nodes()));
        }
    }

    /// Counts the step at `node` as work or as rest, without adding its amounts.
    pub fn count_step(&mut self, node: &Node) {
        if node.work.is_empty() {
            self.is_resting = true;
            return;
        }
        self.steps += 1;
        self.has_rest |= self.is_resting;
        self.ends_on_tiebreak = node.facts.is_a_tiebreak;
    }

    /// Those of `siblings` that are in scope, with the rests among and beside them.
    pub fn in_scope(&self, siblings: Siblings) -> Siblings {
        let Range { start, end } = self.scope;
        let is_before = |it: &Node| it.work.start < start && it.work.end <= start;
        let is_within = |it: &Node| it.work.start < end || it.work == (end..end);
        self.nodes().divide(self.nodes().divide(siblings, is_before).1, is_within).0
    }
}
