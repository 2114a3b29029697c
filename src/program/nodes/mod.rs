//! A program's statements laid out flat, so that a running block can name one with a number.

mod class_day;
mod facts;
mod layout;
mod node;
mod timing;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::{Index, Range};
use core::{iter, mem};

pub(crate) use self::node::{Content, Finish, Node, NodeId, Role, Siblings};
pub(crate) use self::timing::{Outset, Times, Timetable, Timing};
use super::{Loop, Millis, Movement, Progression, Repeat, Section, Statement, Timer};

/// Clones share the nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Nodes {
    nodes: Arc<[Node]>,
    /// Whether the root is a sequence put around the statements, and not one of them.
    is_wrapped: bool,
    /// Whether any AMRAP continues.
    pub has_relay: bool,
    /// Whether any timer is in proportion to the work before it.
    pub has_proportion: bool,
    /// Whether they run on a class clock, and whether they have several sections. Only the nodes of
    /// a run say either. `class_day.rs` has what that changes.
    pub has_class_clock: bool,
    pub has_sections: bool,
}

impl Nodes {
    pub const ROOT: NodeId = NodeId(0);

    /// Lays out validated statements.
    pub fn new(mut statements: Vec<Statement>) -> Self {
        let is_wrapped = !matches!(statements[..], [Statement::Loop(_)]);
        let root = match is_wrapped {
            true => Loop::new(Repeat::Once, statements).into(),
            false => statements.swap_remove(0),
        };
        Self::decided(layout::flatten(root), is_wrapped, false)
    }

    /// These nodes with each choice taken, as [`Options`](crate::Options) lists them. With
    /// `is_legacy`, the loops that no clock ends make one pass.
    pub fn resolve(&self, choices: &[u32], is_legacy: bool) -> Self {
        let steps = self.with_choices();
        if steps.is_empty() && !is_legacy {
            return self.clone();
        }
        let (mut nodes, mut choices) = (self.nodes.to_vec(), choices.iter());
        for NodeId(step) in steps {
            let Content::Work(work) = &mut nodes[step as usize].content else { continue };
            for choice in work.movements.iter_mut().filter(|it| !it.alternatives.is_empty()) {
                let alternatives = mem::take(&mut choice.alternatives);
                let position = choices.next().and_then(|option| option.checked_sub(1));
                if let Some(other) = position.and_then(|it| alternatives.get(it as usize)) {
                    *choice = other.clone();
                }
            }
        }
        Self::decided(nodes, self.is_wrapped, is_legacy)
    }

    fn decided(mut nodes: Vec<Node>, is_wrapped: bool, is_legacy: bool) -> Self {
        let is_in_proportion = |it: &Node| matches!(it.timer_in(1), Some(Timer::Proportional(_)));
        let has_relay = nodes.iter().any(|node| matches!(node.role, Role::Relay(_)));
        let has_proportion = nodes.iter().any(is_in_proportion);
        facts::decide(&mut nodes, is_legacy, !has_relay && !has_proportion);
        Self {
            nodes: nodes.into(),
            is_wrapped,
            has_relay,
            has_proportion,
            has_class_clock: false,
            has_sections: false,
        }
    }

    /// Gives the loop `id` the `count` that a run has changed it to, so that the board and the
    /// scores go by it. A loop that is begun several times has no one count, and gets `None`.
    /// `written` is its node in the program.
    pub fn recount(&mut self, id: NodeId, count: Option<u32>, written: &Node) {
        let node = &mut Arc::make_mut(&mut self.nodes)[id.index()];
        let turns = if node.alternates() { node.groups() } else { 1 };
        let (Some(count), Content::Loop(header)) = (count, &mut node.content) else {
            return node.facts.has_uneven_count = true;
        };
        node.facts.rounds = Some(count.div_ceil(turns));
        match &mut header.repeat {
            Repeat::Rounds(own) | Repeat::Intervals { count: Some(own), .. } => *own = count,
            Repeat::Scheme(reps) => {
                reps.resize(count as usize, written.reps_after(count - 1).unwrap_or(0));
            }
            _ => {}
        }
    }

    /// Moves the AMRAP of the loop `id`, or else its caps, as a run has moved them `by` milliseconds.
    pub fn retime(&mut self, id: NodeId, by: i32) {
        let Content::Loop(header) = &mut Arc::make_mut(&mut self.nodes)[id.index()].content else {
            return;
        };
        let shift =
            |it: &mut Millis| *it = Millis::from_millis(it.as_millis().saturating_add_signed(by));
        match (&mut header.repeat, header.later_caps.as_deref_mut()) {
            (Repeat::Amrap(length), _) => return shift(length),
            (_, Some(Progression::Then(later))) => later.iter_mut().for_each(shift),
            _ => {}
        }
        header.cap.iter_mut().for_each(shift);
    }

    /// The statements at the top of the program.
    pub fn top(&self) -> impl Iterator<Item = NodeId> + use<> {
        let ids = if self.is_wrapped { self[Self::ROOT].children.clone() } else { 0..1 };
        ids.map(NodeId)
    }

    /// The statements inside `node`, in the order that a path numbers them: its body, its step
    /// between rounds, and the steps of its interrupt.
    pub fn inside(&self, node: &Node) -> impl Iterator<Item = NodeId> + use<> {
        let breaks_in = node.interrupt().map_or(Siblings::NONE, |(it, _)| self[it].children());
        node.children().chain(node.rest_between()).chain(breaks_in)
    }

    pub fn all(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter()
    }

    /// All the work steps, by their numbers.
    pub fn work(&self) -> Range<u32> {
        self[Self::ROOT].work.clone()
    }

    pub fn children_of(&self, node: &Node) -> &[Node] {
        &self.nodes[node.children.start as usize..node.children.end as usize]
    }

    /// The first of `siblings`, for which `holds` is true, and the others. It takes a binary search.
    pub fn divide(
        &self,
        mut siblings: Siblings,
        holds: impl Fn(&Node) -> bool,
    ) -> (Siblings, Siblings) {
        let count = self.nodes[siblings.indices()].partition_point(holds);
        (siblings.take_first(count), siblings)
    }

    /// Each node, with a loop before the nodes inside it.
    pub fn ids(&self) -> Siblings {
        Siblings(0..self.nodes.len() as u32)
    }

    /// The sections that have a heading, each with its work steps.
    pub fn sections(&self) -> impl Iterator<Item = (&Section, &Range<u32>)> {
        self.top().filter_map(|id| Some((self[id].section()?, &self[id].work)))
    }

    /// Whether `node` is an AMRAP over a growing ladder, whose rungs count as its rounds.
    pub fn ends_in_ladder(&self, node: &Node) -> bool {
        let last = node.children().next_back().and_then(|id| self[id].header());
        matches!(node.header(), Some(Loop { repeat: Repeat::Amrap(_), .. }))
            && matches!(last, Some(Loop { repeat: Repeat::Endless, cap: None, .. }))
    }

    /// `id` and all that is under it, in the order written.
    pub fn descend(&self, id: NodeId) -> impl Iterator<Item = &Node> {
        let mut pending = Vec::new();
        iter::successors(Some(&self[id]), move |node| {
            pending.extend(node.children().rev());
            pending.pop().map(|id| &self[id])
        })
    }

    /// The steps that have a choice, in the order that their choices are numbered. Those of an
    /// interrupt come after those of its loop.
    pub fn with_choices(&self) -> Vec<NodeId> {
        fn gather(nodes: &Nodes, id: NodeId, steps: &mut Vec<NodeId>) {
            let is_a_choice = |it: &Movement| !it.alternatives.is_empty();
            if nodes[id].movements().iter().any(is_a_choice) {
                steps.push(id);
            }
            for inner in nodes[id].children().chain(nodes[id].interrupt().map(|it| it.0)) {
                gather(nodes, inner, steps);
            }
        }
        let mut steps = Vec::new();
        gather(self, Self::ROOT, &mut steps);
        steps
    }

    /// The statement at `id`, with its body and its interrupt's steps put back.
    pub fn rebuild(&self, id: NodeId) -> Statement {
        let body_of = |id: NodeId| self[id].children().map(|child| self.rebuild(child)).collect();
        match &self[id].content {
            Content::Work(work) => work.clone().into(),
            Content::Rest(rest) => rest.clone().into(),
            Content::Loop(header) => {
                let mut looped = Loop::clone(header);
                looped.body = body_of(id);
                if let Some((own, (steps, _))) = looped.interrupt.as_mut().zip(self[id].interrupt())
                {
                    own.steps = body_of(steps);
                }
                looped.into()
            }
        }
    }
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}
