//! Gives a lift that is named once (the subject) to the sets below that name none, as in `5x225`.

use alloc::vec::Vec;

use super::state::Outline;
use crate::catalogue::Dimension;
use crate::english::phrasing::pattern;
use crate::english::tree::{self, Block, Exercise, Link, Node};
use crate::program::{LoadUnit, Quantity};
use crate::program::{Progression, Value};

impl Outline<'_, '_> {
    /// Reads `5x225` under a lift as 5 reps at 225. With no lift, it is 5 repeats of 225 metres.
    pub fn weigh_bare_distance(&self, sets: &mut Block) {
        let is_under_a_lift = self
            .subject
            .first()
            .is_some_and(|it| it.known.takes_a_load() && !it.known.takes(Dimension::Distance));
        let (true, [count], [Node::Step(step)]) =
            (is_under_a_lift, &sets.header.0[..], &mut sets.body[..])
        else {
            return;
        };
        let is_bare = self.ledger.page.read(step.span).is_like(pattern!("<Sets> x <Reps>"));
        if let Some(distance) = step.movement.distance.take_if(|_| is_bare) {
            (step.movement.reps, step.movement.load) = (
                Some(count.value.into()),
                Some(Quantity::new(distance.amount, LoadUnit::Unstated)),
            );
            sets.header.0.clear();
        }
    }

    /// Gives the subject to each of `nodes` that has reps or a load and no name.
    pub fn name_steps(&mut self, nodes: &mut Vec<Node>) {
        if !tree::exercises(nodes).iter().any(|it| it.is_nameless()) {
            return;
        }
        // `5 x (1+2)` under a complex has a count for each of its lifts.
        let is_a_count = |(index, node): (usize, &Node)| {
            node.step()
                .is_some_and(|it| it.is_nameless() && (index == 0 || it.link == Link::Joined))
        };
        if nodes.len() > 1 && self.subject.len() > 1 && nodes.iter().enumerate().all(is_a_count) {
            let fits = nodes.len() == self.subject.len();
            let counts = tree::exercises_mut(nodes).into_iter().filter(|_| fits);
            return counts
                .zip(&self.subject)
                .for_each(|(count, lift)| *count = count.of_lift(lift));
        }
        for node in core::mem::take(nodes) {
            match node {
                Node::Step(step)
                    if step.is_nameless()
                        && !step.is_easy
                        && self.subject.first().is_some_and(|it| {
                            step.movement.distance.is_none()
                                && (it.known.is_known()
                                    || step.movement.targets.is_none()
                                    || step.movement.load.is_some())
                                || it.known.takes(Dimension::Distance)
                        }) =>
                {
                    self.is_subject_used = true;
                    nodes.extend(self.subject.iter().map(|lift| Node::from(step.of_lift(lift))));
                }
                Node::Block(mut block) => {
                    self.name_steps(&mut block.body);
                    nodes.push(Node::Block(block));
                }
                other => nodes.push(other),
            }
        }
    }
}

impl Exercise {
    /// Its name and its targets, for later sets that have none.
    pub fn as_subject(&self) -> Self {
        let mut subject = Self { link: self.link, ..Self::default() };
        subject.name_after(self);
        subject.movement.targets = None;
        subject
    }

    /// These amounts, for one `lift` of a subject.
    pub fn of_lift(&self, lift: &Self) -> Self {
        let mut named = Self {
            link: if lift.link == Link::None { self.link } else { lift.link },
            ..self.clone()
        };
        named.name_after(lift);
        named.movement.reps = lift.movement.reps.or(named.movement.reps);
        if named.movement.load.is_none() {
            (named.movement.load, named.movement.loading) =
                (lift.movement.load, lift.movement.loading.clone());
        }
        named
    }

    /// Takes its reps out of it, if they are a ladder that a header can hand down.
    pub fn take_ladder(&mut self) -> Option<Self> {
        let by_round = self.movement.by_round.as_mut()?;
        let is_exact = |it: &Value<u32>| matches!(it, Value::Exactly(_));
        let later = by_round
            .reps
            .take_if(|it| !matches!(it, Progression::Then(list) if !list.iter().all(is_exact)))?;
        self.movement.by_round.take_if(|it| **it == Default::default());
        let mut ladder = Self { span: self.span, ..Self::default() };
        ladder.movement.reps = self.movement.reps.take();
        ladder.movement.by_round.get_or_insert_default().reps = Some(later);
        Some(ladder)
    }
}

impl Outline<'_, '_> {
    pub fn set_subject(&mut self, subject: Vec<Exercise>) {
        (self.subject, self.is_subject_used) = (subject, false);
    }
}
