//! Adds a step or a rest to a sentence, inside or outside the repeats that are counted there.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::assemble::Assembly;
use super::complexes::{complete_complexes, follow};
use super::model::Item;
use crate::english::page::Atoms;
use crate::english::phrasing::Says;
use crate::english::problem::Problem;
use crate::english::tree::{self, Block, COUNTS, Exercise, GOALS, Link, Node};
use crate::lex::kind::Kind::{self, *};
use crate::program::Millis;

/// A run of more seconds than this is not taken for one half of a repeat.
const LONGEST_REPEAT: u32 = 9 * 60;

impl Assembly<'_> {
    pub fn add_step(
        &mut self,
        mut exercise: Exercise,
        options: Vec<Exercise>,
        mut own: Block,
        joint: Option<Kind>,
        is_led: bool,
    ) {
        let previous = tree::exercises(&self.nodes[self.nodes.len().saturating_sub(1)..])
            .last()
            .map(|&it| it.clone());
        exercise.link = match joint {
            Some(Plus)
                if !own.is_sets
                    || self.nodes.last().and_then(Node::step).is_some_and(|it| !it.is_paced()) =>
            {
                Link::Joined
            }
            Some(Or | Pipe) => Link::Option,
            _ => Link::None,
        };
        if let Some(previous) = previous.filter(|_| exercise.is_nameless()) {
            // In `Bike 30 min, 300 cal`, the calories may be the result of the ride, and no step.
            if exercise.movement.calories.is_some()
                && previous.time().is_some()
                && joint == Some(Comma)
            {
                self.doubt(exercise.span, Problem::GuessedStep);
            }
            follow(&mut exercise, &previous);
        }
        // `Row and run 5k`
        if let Some(Node::Step(first)) =
            self.nodes.last_mut().filter(|_| joint == Some(And) && exercise.known.is_endurance())
            && !first.has_work()
        {
            first.inherit(&exercise);
        }
        if own.header.has(Says::Heavy) && !exercise.has_work() {
            exercise.movement.reps = Some(1.into());
        }
        let (link, is_easy) = (exercise.link, exercise.is_easy || joint == Some(With));
        // `21-15-9 reps for time of thrusters and pull-ups`
        if (is_led || own.header.0.iter().all(|it| GOALS.contains(&it.says)))
            && (!is_led && !own.header.0.is_empty()
                || exercise.span.range().start
                    < own.header.0.first().map_or(0, |it| it.span.range().start))
            && let Some(ladder) = exercise.take_ladder()
        {
            own.amounts = Some(Box::new(ladder));
        }
        let options = options.into_iter().map(|it| Exercise { link: Link::Option, ..it });
        let mut steps = Vec::from_iter([exercise].into_iter().chain(options).map(Node::from));
        // `Run 1 min, walk 2 min x 8`
        let is_timed = |it: &Node| {
            it.step().is_some_and(|it| {
                it.is_paced() && it.time().is_some_and(|it| it.as_secs() <= LONGEST_REPEAT)
            })
        };
        let ends_a_pair = matches!(&self.nodes[..], [first] if is_timed(first))
            && is_timed(&steps[0])
            && self.header.is_none()
            && own
                .header
                .find(&[Says::Times])
                .is_some_and(|it| it.span.range().end == own.span.range().end);
        let counts_all = (own.header.has(Says::Rounds) || ends_a_pair)
            && !self.nodes.is_empty()
            && self.nodes.iter().all(|it| it.step().is_some());
        let is_a_set = own.is_sets && own.header.0.is_empty();
        if own.header.0.is_empty() && !is_a_set {
            // `3x 10 squats, 10 dips`
            let is_times = |it: &&Block| {
                it.header
                    .find(&[Says::Times])
                    .is_some_and(|count| count.span.range().start == it.span.range().start)
                    && it
                        .only_step()
                        .is_some_and(|it| it.movement.reps.is_some() && it.movement.load.is_none())
            };
            if joint == Some(Comma)
                && self.nodes.len() == 1
                && self.nodes[0].block().filter(is_times).is_some()
                && steps[0].step().is_some_and(|it| !it.is_nameless() && it.movement.reps.is_some())
            {
                self.doubt(own.span, Problem::Scope);
            }
            let is_for_sets = self.header.is_some()
                && steps[0].step().is_some_and(|it| it.timing.has(Says::BetweenSets));
            if let Some(repeats) =
                self.repeats().filter(|_| is_easy && link == Link::None && !is_for_sets)
            {
                let may_be_the_end =
                    steps[0].step().zip(repeats.only_step()).is_some_and(|(easy, hard)| {
                        easy.movement.distance.zip(hard.movement.distance).is_some_and(
                            |(easy, hard)| {
                                easy.resolve(None).map(|it| it.reach())
                                    > hard.resolve(None).map(|it| it.reach())
                            },
                        )
                    });
                repeats.body.append(&mut steps);
                if may_be_the_end && joint == Some(Comma) {
                    self.doubt(own.span, Problem::OnceOnly);
                }
                return;
            } else if joint == Some(With) && self.nodes.iter().any(|it| it.block().is_some()) {
                self.doubt(own.span, Problem::Scope);
            }
        } else if is_led && steps[0].step().is_some_and(|it| !it.is_nameless())
            || counts_all
            || (self.header.is_some() && !own.is_sets)
        {
            if is_led && !self.nodes.is_empty() {
                self.flush_before(&own);
            }
            let nodes = mem::take(&mut self.nodes);
            self.add_header(own, joint);
            self.nodes = nodes;
        } else {
            steps = vec![self.sets(own, steps, link, joint)];
        }
        let follows_a_colon = joint == Some(Colon) && self.nodes.is_empty();
        self.stays_open &= follows_a_colon;
        self.nodes.append(&mut steps);
    }

    /// The sets that `own` counts of the `steps`, and of those before them that they `link` to.
    fn sets(
        &mut self,
        mut own: Block,
        mut steps: Vec<Node>,
        link: Link,
        joint: Option<Kind>,
    ) -> Node {
        // The sets of `clean + jerk 5x2` are of the whole complex.
        let first =
            self.nodes.iter().rposition(|it| it.step().is_none_or(|it| it.link == Link::None));
        let first = first.filter(|&it| link != Link::None && self.nodes[it].step().is_some());
        own.body = self.nodes.split_off(first.unwrap_or(self.nodes.len()));
        own.body.append(&mut steps);
        complete_complexes(&mut own.body, true);
        if self.header.as_ref().is_some_and(|it| !it.is_compact && it.count().is_some())
            && own.is_sets
            && !self.nodes.is_empty()
        {
            self.doubt(own.span, Problem::Scope);
        }
        // `10 dips, 10 squats x 5`
        let counts_last =
            own.header.find(&[Says::Times]).zip(own.only_step()).is_some_and(|(count, step)| {
                step.name_span.precedes(count.span)
                    && (step.span.range().start < step.name_span.range().start
                        || step.is_paced() && count.span.range().end == own.span.range().end)
            });
        let follows_a_step = matches!(joint, Some(Comma | Slash | And))
            && self.nodes.last().and_then(Node::step).is_some();
        if counts_last && follows_a_step {
            self.doubt(own.span, Problem::Scope);
        }
        Node::Block(own)
    }

    /// `3 x (400m, 200m)`
    pub fn group(&mut self, mut block: Block, exercise: Option<Exercise>, inside: Atoms<'_>) {
        let mut inner = Assembly {
            reading: self.reading,
            items: Vec::new(),
            header: None,
            nodes: Vec::new(),
            stays_open: false,
            depth: self.depth + 1,
            page: self.page,
            is_indented: false,
        };
        inner.sentence(inside);
        for item in inner.finish() {
            match item {
                Item::Node(node) => block.body.push(node),
                Item::Header { block: inner, .. } => block.body.push(Node::Block(inner)),
                Item::Subject(name) => block.body.push(Node::Step(name)),
                Item::Then => {}
            }
        }
        // `8 x (2 min on, 1 min off)`
        if let [Node::Block(only)] = &mut block.body[..]
            && only.is_empty()
            && exercise.is_none()
            && only.count().is_none()
        {
            let only = mem::take(only);
            block.body.clear();
            block.absorb(only);
            return self.add_header(block, None);
        }
        if let Some(exercise) = exercise {
            tree::exercises_mut(&mut block.body)
                .into_iter()
                .filter(|it| it.is_nameless())
                .for_each(|it| it.name_after(&exercise));
            block.amounts = exercise.movement.has_quantity().then(|| Box::new(exercise));
        }
        let steps = tree::exercises(&block.body);
        block.is_sets &= steps.len() < 2
            || steps.iter().all(|it| {
                it.known.takes_a_load() || it.is_nameless() || it.movement.reps.is_none()
            });
        self.stays_open = false;
        self.nodes.push(Node::Block(block));
    }

    /// The repeats that end the sentence so far, if nothing comes between them yet.
    fn repeats(&mut self) -> Option<&mut Block> {
        let is_free = |it: &&mut Block| {
            it.header.has_any(COUNTS)
                && !it.body.iter().filter_map(Node::step).skip(1).any(|it| it.is_rest || it.is_easy)
        };
        self.nodes.last_mut()?.block_mut().filter(is_free)
    }

    pub fn add_rest(&mut self, mut rest: Exercise) {
        let (span, has_timing) = (rest.span, !rest.timing.0.is_empty());
        let is_off = !has_timing || rest.timing.has(Says::AfterRounds);
        let timed = self.nodes.last_mut().and_then(Node::block_mut).or(self.header.as_mut());
        if let Some(block) =
            timed.filter(|it| is_off && it.header.has(Says::Work) && !it.header.has(Says::Off))
        {
            return block.header.add(Says::Off, rest.time().map_or(0, Millis::as_millis), span);
        }
        let has_outer_sets = matches!(self.items.first(), Some(Item::Header { block, .. })
            if block.is_empty() && block.header.has(Says::Sets));
        if has_outer_sets && rest.timing.has(Says::BetweenSets) {
            self.flush();
        }
        let is_in_a_series =
            self.nodes.last().and_then(Node::step).is_some_and(Exercise::is_a_ladder);
        let has_rounds = self.header.as_ref().is_some_and(|it| !it.is_compact && it.repeats());
        let is_for_sets = rest.timing.has(Says::BetweenSets)
            && (self.nodes.len() > 1
                || self.header.as_ref().is_some_and(|it| it.header.has(Says::Sets)))
            || rest.timing.has(Says::BetweenReps)
                && tree::exercises(&self.nodes).last().is_some_and(|it| it.movement.reps.is_some());
        let is_for_all = self
            .nodes
            .iter()
            .filter_map(Node::block)
            .filter(|it| {
                it.body.len() == 1 && !it.body[0].step().is_some_and(|it| it.known.takes_a_load())
            })
            .count()
            > 1;
        let repeats = self.repeats().filter(|_| !is_for_sets);
        if !has_timing && (repeats.is_some() || is_in_a_series || has_rounds) {
            rest.timing.add(Says::BetweenRounds, 0, span);
        }
        match repeats {
            Some(repeats) => repeats.body.push(rest.into()),
            None => self.nodes.push(rest.into()),
        }
        if is_for_all {
            self.doubt(span, Problem::RestForLastSets);
        }
    }
}
