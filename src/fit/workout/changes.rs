//! Which rounds of a loop differ from the one before, and so cannot be in a repeat with it.

use alloc::collections::BTreeSet;

use crate::program::nodes::{Node, Nodes};
use crate::program::{Loop, Movement, Progression, Repeat};

#[derive(Default)]
pub struct Changes {
    /// From 0.
    listed: BTreeSet<u32>,
    /// Whether every round does.
    pub grows: bool,
}

impl Changes {
    pub fn of(node: &Node, header: &Loop, nodes: &Nodes) -> Self {
        let mut changes = Self::default();
        if node.facts.hands_down_reps && node.facts.takes_reps {
            match &header.repeat {
                Repeat::Scheme(reps) => changes.add_list(reps.iter()),
                _ => changes.grows = true,
            }
        }
        changes.add_steps(node, nodes);
        header.recovery.iter().for_each(|it| changes.add_movement(it));
        changes
    }

    /// The first round after `round` that differs from it.
    pub fn after(&self, round: u32) -> Option<u32> {
        let next = round + 1;
        if self.grows { Some(next) } else { self.listed.range(next..).next().copied() }
    }

    /// An amount goes by the nearest loop that has rounds, so only sequences are looked into.
    fn add_steps(&mut self, node: &Node, nodes: &Nodes) {
        for child in nodes.children_of(node) {
            child.movements().iter().for_each(|it| self.add_movement(it));
            if child.is_sequence() {
                self.add_steps(child, nodes);
            }
        }
    }

    fn add_movement(&mut self, movement: &Movement) {
        let Some(later) = movement.by_round.as_deref() else { return };
        self.add(movement.reps, &later.reps);
        self.add(movement.calories, &later.calories);
        self.add(movement.distance.map(|it| it.amount), &later.distance);
        self.add(movement.load.map(|it| it.amount), &later.load);
        self.add(movement.timer.and_then(|it| it.length()), &later.time);
    }

    fn add<T: PartialEq, Step>(&mut self, first: Option<T>, later: &Option<Progression<T, Step>>) {
        match later {
            Some(Progression::Then(later)) => self.add_list(first.iter().chain(later)),
            Some(Progression::Add(_)) => self.grows = true,
            None => {}
        }
    }

    fn add_list<T: PartialEq>(&mut self, amounts: impl Iterator<Item = T> + Clone) {
        let pairs = (1..).zip(amounts.clone().zip(amounts.skip(1)));
        self.listed.extend(pairs.filter(|(_, (before, now))| before != now).map(|it| it.0));
    }
}
