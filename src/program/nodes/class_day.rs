//! Adapts a program's nodes to two options: changeovers between sections, and the class clock.

use super::Nodes;
use super::node::{Node, NodeId, Role};
use crate::program::{Millis, Statement, Timer, Trigger, limits};

impl Nodes {
    /// These nodes with a `changeover` between their sections, and on a class clock if asked. One
    /// rest node, after all the others, stands for every changeover.
    pub fn for_a_day(mut self, changeover: Option<Millis>, has_class_clock: bool) -> Self {
        self.has_class_clock = has_class_clock;
        self.has_sections = self.is_wrapped && self.sections().next().is_some();
        // On a class clock, the time that a section leaves over is such a rest too.
        if self.has_sections && (changeover.is_some() || has_class_clock) {
            let length = changeover.unwrap_or_default().min(limits::LONGEST_TIME);
            let mut nodes = self.nodes.to_vec();
            (nodes[0].facts.has_changeovers, nodes[0].facts.has_handovers) = (true, true);
            // It stands after all the work, so that it is never taken to have some of it left.
            let work = self.work().end..self.work().end;
            nodes.push(Node { work, ..Node::new(Statement::rest(length), Role::Changeover) });
            self.nodes = nodes.into();
        }
        self
    }

    /// The step that the loop at `node` runs between its rounds, or the root between its sections.
    pub fn step_between(&self, node: &Node) -> Option<NodeId> {
        let changeover = || NodeId(self.nodes.len() as u32 - 1);
        node.rest_between().or_else(|| node.facts.has_changeovers.then(changeover))
    }

    /// The length of the changeover before the child of `node` at `position`, if it has one.
    pub fn changeover_before(&self, node: &Node, position: u32) -> Option<Millis> {
        (node.facts.has_changeovers && self.begins_a_section(node, position)).then_some(())?;
        self.nodes.last()?.timer_in(1)?.length()
    }

    /// The time on which a class clock ends the section at `node`.
    pub fn planned_time(&self, node: &Node) -> Option<Millis> {
        node.section()?.planned_ms.filter(|_| self.has_class_clock)
    }

    /// The cap of the loop at `node` once so many stages are `done`.
    pub fn cap_after(&self, node: &Node, done: u32) -> Option<Millis> {
        node.header()?.cap_after(done).or_else(|| self.planned_time(node))
    }

    /// Whether a class clock only announces the interrupt of `node`, as it would wait for a press.
    pub fn announces(&self, node: &Node) -> bool {
        let waits = |step: &Node| matches!(step.timer_in(1), None | Some(Timer::CountUp(_)));
        self.has_class_clock
            && matches!(node.interrupt(), Some((steps, Trigger::Clock { .. }))
                if self.children_of(&self[steps]).iter().any(waits))
    }

    /// Whether the `earlier` step is in the same section as the root's child at `position`. A
    /// changeover is in none.
    pub fn is_in_section_of(&self, earlier: NodeId, mut position: u32) -> bool {
        let root = &self[Self::ROOT];
        // The nodes inside each loop lie together, in the order of the loops.
        let holds_it =
            |id: NodeId| id == earlier || (!self[id].is_a_step() && self[id].child(0) <= earlier);
        while self.has_sections && position > 0 && !holds_it(root.child(position)) {
            if self.begins_a_section(root, position) {
                return false;
            }
            position -= 1;
        }
        self[earlier].role != Role::Changeover
    }

    /// Whether the child of `node` at `position` begins a section other than the first. Statements
    /// under no heading make a section too.
    fn begins_a_section(&self, node: &Node, position: u32) -> bool {
        (1..node.groups()).contains(&position)
            && [position - 1, position].iter().any(|&it| self[node.child(it)].section().is_some())
    }
}
