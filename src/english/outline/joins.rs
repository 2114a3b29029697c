//! Adds a block to the tree as it closes. It may merge with the block above, or replace it.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::state::Outline;
use crate::english::phrasing::Says;
use crate::english::problem::Problem;
use crate::english::tree::{self, Block, COUNTS, Exercise, GOALS, Node};
use crate::reading::Mistake;

impl Outline<'_, '_> {
    /// Adds `block`, which has just closed, to the innermost open one.
    pub fn settle(&mut self, mut block: Block) {
        if block.is_empty() && !self.fill(&mut block) {
            return;
        }
        let is_racing = self.open().any(|it| it.header.has(Says::ForTime));
        let is_in_turn = self.top().header.has_any(&[Says::Superset, Says::Work]);
        let Some(above) = self
            .top()
            .body
            .last_mut()
            .filter(|_| !block.is_compact && !block.follows_then && !is_in_turn)
        else {
            return self.top().body.push(Node::Block(block));
        };
        let (mut doubt, mut summary) = (None, None);
        match above {
            Node::Block(above) if above.is_compact => {}
            // `Squat 3RM` above `3-3-3`
            Node::Block(above)
                if above.header.has(Says::Heavy)
                    && above.rounds().is_none()
                    && block.is_of_subject
                    && block.has_ladder()
                    && !block.is_clocked()
                    && block.amounts.as_ref().is_some_and(|it| it.movement.load.is_none())
                    && above.header.0.iter().all(|it| it.says == Says::Heavy) =>
            {
                summary = self.top().body.pop()
            }
            Node::Block(above) if sums_up(above, &block) => {
                let is_as_many = block.rounds().is_none()
                    || above.count() == Some(1)
                    || above.rounds() == block.rounds();
                match is_as_many || !block.is_clocked() {
                    true => summary = self.top().body.pop(),
                    false => doubt = Some((above.span, Problem::Summary)),
                }
            }
            // `Build to a 3RM in 20 minutes` under the sets that it speaks of.
            Node::Block(above)
                if above.is_sets
                    && above.rounds().is_some()
                    && block.header.has(Says::Heavy)
                    && block.is_of_subject
                    && are_of_one_lift(above, &block) =>
            {
                above.header.0.extend(block.header.remove(&[Says::Total]));
                return self.ledger.note(block.span);
            }
            Node::Block(above)
                if above.is_sets
                    && block.is_sets
                    && !block.is_clocked()
                    && are_of_one_lift(above, &block)
                    && !above.only_step().is_some_and(Exercise::is_paced)
                    && (above.is_a_group() || above.steps().is_some()) =>
            {
                if !above.is_a_group() {
                    let first = mem::take(above);
                    *above = Block {
                        is_sets: true,
                        span: first.span,
                        body: vec![Node::Block(first)],
                        ..Block::default()
                    };
                }
                return above.body.push(Node::Block(block));
            }
            Node::Block(above)
                if are_stacked(above, &block)
                    && (is_racing
                        || !(above.is_sets
                            && (block.is_sets
                                || above
                                    .only_step()
                                    .is_some_and(|it| it.movement.load.is_some())))) =>
            {
                let has_several = |it: &Block| tree::latest(&it.body).len() > 1 && !it.is_stacked;
                match has_several(above) || has_several(&block) {
                    true => doubt = Some((block.span, Problem::StackedLadders)),
                    false => return stack(above, block),
                }
            }
            Node::Step(above)
                if block.header.has_any(GOALS)
                    && block.only_step().is_some_and(|it| {
                        it.is_like(above)
                            && it.movement.distance.is_some()
                            && above.movement.distance.is_some()
                    })
                    && !block.repeats() =>
            {
                doubt = Some((above.span, Problem::Summary));
            }
            _ => {}
        }
        if let Some(Node::Block(summary)) = summary {
            self.ledger.note(summary.span);
            self.workout = self.workout.min(self.section.root.body.len());
            inherit(&mut block, summary);
        }
        self.ledger.problems.extend(doubt.map(|(span, problem)| span.holding(problem)));
        self.top().body.push(Node::Block(block));
    }

    /// Whether `block`, which has no steps, closes a section that is only a list of them.
    fn is_below_its_steps(&self, block: &Block) -> bool {
        let above = &self.section.root.body;
        let is_a_list = || {
            tree::exercises(above).iter().any(|it| it.has_work())
                && above.iter().all(|it| it.step().is_some())
        };
        let is_a_loop = block.header.has_any(COUNTS) && !block.is_clocked()
            || block.header.has(Says::Amrap) && block.header.has(Says::Total) && above.len() > 1;
        self.frames.is_empty()
            && !block.is_compact
            && block.amounts.is_none()
            && self.ahead.is_empty()
            && (is_a_loop && is_a_list()
                || block.is_a_frame()
                    && block.header.has(Says::ForTime)
                    && (is_a_list()
                        || matches!(&above[..], [Node::Block(only)]
                            if !only.is_clocked() && !only.is_sets && !only.header.has_any(GOALS))))
    }

    /// Finds the steps of `block`, which has none, and says whether it is still a block of its own.
    fn fill(&mut self, block: &mut Block) -> bool {
        let is_a_setting =
            !block.is_compact && block.amounts.as_ref().is_none_or(|it| !it.has_work());
        let is_alone = self.done.is_empty()
            && self.section.root.body.len() <= self.frames.len()
            && self.ahead.iter().take(tree::IN_SIGHT).all(|it| !it.has_work())
            || self.frames.last().is_some();
        let above = self
            .top()
            .body
            .last_mut()
            .and_then(Node::block_mut)
            .filter(|it| it.is_sets && is_a_setting);
        // `Every 2:30` under `Deadlift 5x3`
        if let Some(sets) = above.filter(|it| {
            !it.is_clocked()
                && !block.header.has(Says::Heavy)
                && (!block.header.has_any(COUNTS) || block.count() == it.count())
        }) {
            sets.absorb(mem::take(block));
            return false;
        }
        // A ladder below its movements.
        let names = self
            .top()
            .body
            .iter()
            .rev()
            .take_while(|it| it.step().is_some_and(|it| !it.has_work() && !it.is_rest))
            .count();
        if names > 0 && block.has_ladder() && !block.is_compact {
            let body = &mut self.top().body;
            block.body.splice(..0, body.drain(body.len() - names..));
            let last =
                self.subject.drain(..).map(|it| Node::from(Exercise { span: block.span, ..it }));
            block.body.extend(Vec::from_iter(last));
            self.workout = self.workout.min(self.section.root.body.len());
            return true;
        }
        let is_work = block.header.has(Says::Work) && (is_alone || self.subject.is_empty())
            || block.is_clocked()
                && !block.is_compact
                && is_alone
                && (block.header.has(Says::Total)
                    || block.header.has_any(COUNTS)
                    || block.header.has(Says::Tabata));
        let mut step = block
            .amounts
            .take_if(|it| !it.is_a_ladder() || it.movement.reps.is_none())
            .map_or_else(|| Exercise { span: block.span, ..Exercise::default() }, |it| *it);
        if !self.subject.is_empty()
            && !block.is_compact
            && (block.repeats()
                || step.has_work()
                || block.header.has_any(GOALS)
                || block.header.has(Says::Slot))
        {
            if block.header.has(Says::Heavy)
                && !step.has_work()
                && self.subject.iter().all(|it| !it.has_work())
            {
                step.movement.reps = Some(1.into());
            }
            if self.is_subject_used
                && self.subject[0].known.is_endurance()
                && block.amounts.as_ref().is_some_and(|it| {
                    it.movement.reps.and_then(|it| it.resolve(None)).is_some_and(|it| it < 50)
                })
            {
                self.ledger.report(block.span, Problem::NoUnit);
            }
            step.needs_work = !block.is_clocked()
                && block.header.has_any(COUNTS)
                && self.subject.len() == 1
                && !self.subject[0].has_work()
                && !block.gives_work();
            let ladder = block.amounts.as_mut().map(|it| it.movement.clone());
            block.is_sets |= ladder.is_some()
                && !block.is_clocked()
                && (self.subject[0].known.takes_a_load() || !self.subject[0].known.is_endurance());
            block.body.splice(..0, self.subject.iter().map(|lift| Node::from(step.of_lift(lift))));
            (self.is_subject_used, block.is_of_subject) = (true, true);
        } else if (step.movement.distance.is_some()
            || step.movement.timer.is_some()
            || step.movement.calories.is_some())
            && !block.header.has(Says::Cap) | block.repeats()
        {
            if let Some(length) = step.list_length().filter(|_| block.count().is_none()) {
                block.header.add(Says::Times, length as u32, step.span);
            }
            block.body.insert(0, step.into());
        } else if self.is_below_its_steps(block) && !step.movement.has_quantity() {
            let steps = mem::take(&mut self.section.root.body);
            block.body.splice(..0, steps);
            (self.workout, self.linked) = (0, 0);
        } else if is_work && !step.movement.has_quantity() {
            step.movement.name = "Work".into();
            step.known.is_only_an_effort = true;
            block.body.insert(0, step.into());
        } else {
            let span = block.body.iter().fold(block.span, |span, it| span.through(it.span()));
            match block.is_compact {
                true => self.ledger.report(span, Mistake::NoSteps),
                false
                    if block.header.0.iter().all(|it| {
                        matches!(
                            it.says,
                            Says::Superset
                                | Says::Slot
                                | Says::Kept
                                | Says::Numbered
                                | Says::Dashed
                                | Says::Team
                                | Says::ForQuality
                        )
                    }) && !step.movement.has_quantity()
                        && block.amounts.is_none() =>
                {
                    self.ledger.note(span)
                }
                false => self.ledger.set_aside(span, Problem::IdleHeader),
            }
            return false;
        }
        true
    }
}

impl Block {
    /// Whether it is sets of one lift that follow each other, with one score.
    pub fn is_a_group(&self) -> bool {
        self.is_sets && self.header.0.is_empty() && self.amounts.is_none()
    }
}

fn are_of_one_lift(above: &Block, below: &Block) -> bool {
    // All the sets of a group are of one lift.
    let above =
        above.body.first().and_then(Node::block).filter(|_| above.is_a_group()).unwrap_or(above);
    let (above, below) = (tree::latest(&above.body), tree::latest(&below.body));
    let name = |it: Option<&&Exercise>| it.map(|it| it.movement.name.to_ascii_lowercase());
    name(above.last()) == name(below.last())
        && name(above.first()) == name(below.first())
        && above.first().is_some_and(|it| !it.is_nameless())
}

/// Whether the sets `above` are spelled out `below`: `Front squat 4x2` above `Every 2:00 x 4`.
fn sums_up(above: &Block, below: &Block) -> bool {
    let Some(lift) = above
        .only_step()
        .filter(|_| above.is_sets && !above.is_clocked() && above.rounds().is_some())
    else {
        return false;
    };
    let steps = tree::exercises(&below.body);
    let is_it = |it: &&&Exercise| {
        it.is_like(lift)
            || it.known.is_known()
                && it.known.family() == lift.known.family()
                && it.movement.reps == lift.movement.reps
    };
    let Some(first) = steps.iter().find(is_it) else { return false };
    let is_as_many_reps = first.movement.reps.is_none()
        || lift.movement.reps.is_none()
        || first.movement.reps == lift.movement.reps
        || steps.len() > 1;
    let gives_the_loads = lift.movement.load.is_none()
        && first.known.id() == lift.known.id()
        && below.is_a_group()
        && first.movement.load.is_some()
        && (is_as_many_reps || above.has_ladder());
    below.has_intervals()
        || gives_the_loads
        || (above.count() == Some(1)
            && [Some(below), below.body.first().and_then(Node::block)]
                .into_iter()
                .flatten()
                .any(|it| it.header.has(Says::Heavy)))
}

/// Gives `block` what only its `summary` says: its rests, and the amounts that its lift lacks.
fn inherit(block: &mut Block, mut summary: Block) {
    if let Some(lift) = summary.only_step() {
        tree::exercises_mut(&mut block.body)
            .into_iter()
            .filter(|it| it.is_like(lift))
            .for_each(|it| _ = it.inherit(lift));
    }
    if block.rounds().is_none() && !block.header.has(Says::Total) && block.has_intervals() {
        block.header.0.extend(summary.header.remove(COUNTS));
        block.amounts = block.amounts.take().or(summary.amounts);
    }
    block.body.extend(summary.body.into_iter().filter(Node::is_rest));
}

/// Whether two ladders have as many rounds, and so take turns.
fn are_stacked(above: &Block, below: &Block) -> bool {
    let is_a_ladder = |it: &Block| {
        (it.has_ladder() || it.only_step().is_some_and(Exercise::is_a_ladder))
            && !it.is_clocked()
            && it.steps().is_some()
            && !it.body.iter().any(Node::is_rest)
    };
    let is_another = !above.only_step().zip(below.only_step()).is_some_and(|(a, b)| a.is_like(b));
    is_a_ladder(above)
        && is_a_ladder(below)
        && above.rounds() == below.rounds()
        && !below.header.has_any(GOALS)
        && is_another
}

fn stack(above: &mut Block, below: Block) {
    let Block { mut body, amounts, .. } = below;
    if let Some(ladder) = amounts {
        tree::exercises_mut(&mut body).into_iter().for_each(|it| _ = it.inherit(&ladder));
        body.push(Node::Said(ladder.span));
    }
    (above.is_stacked, above.is_sets) = (true, false);
    above.body.append(&mut Vec::from_iter(body));
}
