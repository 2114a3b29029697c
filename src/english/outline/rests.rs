//! Places rests in the tree, and steps that say when they come, such as `between rounds`.

use alloc::vec::Vec;

use super::state::{Cause, Outline, Takes};
use crate::english::line::{Content, Line};
use crate::english::phrasing::{Clause, Says};
use crate::english::problem::Problem;
use crate::english::tree::{self, AMRAPS, BETWEEN, Block, Exercise, Node};
use crate::lex::span::Span;
use crate::program::Millis;

impl Outline<'_, '_> {
    /// Places a rest that does not say when it comes.
    pub fn rest(&mut self, mut rest: Exercise) {
        let (span, length) = (rest.span, rest.time());
        if self.awaits_steps()
            && self.top().header.has(Says::Work)
            && !self.top().header.has(Says::Off)
        {
            return self.top().header.add(Says::Off, length.map_or(0, Millis::as_millis), span);
        }
        self.close_by_indent();
        while self.frames.last().is_some_and(|it| it.takes == Takes::Names && self.layout.after_gap)
            || self.frames.last().is_some_and(|it| it.takes == Takes::All)
                && self.layout.after_gap
                && self.top().header.has(Says::Slot)
        {
            self.close(Cause::Other);
        }
        let next = self.next_lines().next().filter(|it| {
            it.header().is_some() || it.has_work() || matches!(it.content, Content::Prefix(_))
        });
        let is_before_more = next.is_some_and(|it| !it.layout.after_gap || self.layout.after_gap);
        let (is_before_a_name, is_in_a_loop) = (
            self.next_lines().next().is_some_and(Line::is_a_bare_name),
            self.open().any(Block::repeats),
        );
        let has_own_sets = self.awaits_steps()
            && !self.subject.is_empty()
            && self.top().gives_work()
            && !self.top().header.has(Says::Slot);
        let sets = self.top().body.last().and_then(Node::block).filter(|it| {
            it.is_sets
                && (it.repeats() || it.is_a_group())
                && !it.is_clocked()
                && !it.body.iter().any(Node::is_rest)
        });
        let is_under_sets = sets.is_some_and(|it| {
            it.body.iter().filter_map(Node::step).all(|it| it.timing.0.is_empty())
        }) && !is_in_a_loop
            && !self.has_prefix(Says::Then);
        // A rest that stands under each lift is for its sets.
        let is_a_habit = self.next_lines().take(4).any(Line::is_a_rest)
            || self.layout.indent > self.indent_above
            || self.shares_row
            || self
                .top()
                .body
                .iter()
                .rev()
                .take(3)
                .filter_map(Node::block)
                .any(|it| it.body.last().is_some_and(Node::is_rest));
        let is_a_lift =
            self.subject.first().is_some_and(|it| !it.is_paced() && !it.known.is_only_an_effort);
        if has_own_sets
            || (is_under_sets
                && (!is_before_more
                    || is_before_a_name
                    || is_a_lift
                        && is_a_habit
                        && !self.layout.after_gap
                        && !next.is_some_and(Line::is_nameless)))
        {
            rest.timing.add(Says::BetweenRounds, 0, span);
            return self.timed_step(rest);
        } else if is_under_sets && !self.layout.after_gap && !self.shares_row {
            self.ledger.report(span, Problem::RestAfterSets);
        }
        if self.has_prefix(Says::Then) {
            self.close_for_step(None, true);
        }
        rest.is_after_gap = self.layout.after_gap;
        self.push(rest.into());
    }

    /// Places a rest or a step that says when it comes, such as `between rounds`.
    pub fn timed_step(&mut self, mut step: Exercise) {
        let is_between = step.timing.has_any(BETWEEN);
        let is_for_steps =
            !is_between && !step.timing.has_any(&[Says::AfterRounds, Says::BeforeRounds]);
        let is_free = |it: &Block| {
            !is_between
                || !it.body.iter().filter_map(Node::step).any(|it| it.timing.has_any(BETWEEN))
        };
        let has_rounds = |it: &Block| {
            it.rounds().is_some()
                || it.is_a_group() && it.body.len() > 1
                || it.header.has(Says::Superset)
        };
        self.close_by_indent();
        let (trail, open) = (Vec::from_iter(self.trail()), self.frames.len());
        let inner_first = |range: core::ops::Range<usize>, test: &dyn Fn(&Block) -> bool| {
            range.rev().find(|&it| test(trail[it]) && is_free(trail[it]))
        };
        let is_for_reps = step.timing.has(Says::BetweenReps);
        let mut earlier = self.nodes_above().skip(1).filter(|it| !matches!(it, Node::Score(..)));
        let follows_a_clock = earlier.next().and_then(Node::block).is_some_and(Block::is_clocked)
            && trail.first().is_some_and(|it| it.header.has_any(AMRAPS))
            || self.linked != self.workout;
        let closed = (open..trail.len()).find(|&it| has_rounds(trail[it]) && is_free(trail[it]));
        let depth = match () {
            _ if is_for_steps => inner_first(0..open, &|it| !it.header.has(Says::Slot)),
            _ if is_for_reps && closed.is_some() => closed,
            _ => inner_first(0..open, &|it| {
                it.header.has(Says::Sets) && step.timing.has(Says::BetweenSets)
            })
            .or_else(|| inner_first(0..open, &has_rounds))
            .or_else(|| {
                inner_first(0..open, &Block::repeats)
                    .filter(|_| open == 1 && !follows_a_clock || !is_between)
            })
            .or(closed),
        };
        let target = depth.map(|it| trail[it]);
        if is_for_reps
            && target.and_then(Block::only_step).is_some_and(|it| it.movement.reps.is_some())
        {
            return self.ledger.set_aside(step.span, Problem::RestBetweenReps);
        }
        let has_several =
            target.is_none_or(|it| tree::latest(&it.body).len() > 1 && !it.is_a_group());
        if is_for_reps && has_several && !self.awaits_steps() {
            step.timing.0.iter_mut().for_each(|it| it.says = Says::BetweenSteps);
        }
        // A rest below a score line may also be meant for the work above that line.
        let follows_a_score = self.nodes_above().take(3).any(|it| matches!(it, Node::Score(..)));
        if follows_a_score
            && depth.is_none_or(|it| it >= open)
            && !self.shares_row
            && self.layout.after_gap
        {
            self.ledger.report(step.span, Problem::RestForLastSets);
        }
        match depth {
            Some(depth) if depth == open && is_between => self.rest_within_each(step),
            Some(depth) => {
                // An open block must stay last.
                let body = &mut self.at(depth + 1).body;
                body.insert(body.len() - usize::from(depth + 1 < open), step.into());
            }
            None => self.between_nodes(step, is_for_steps),
        }
    }

    /// Puts `rest` between the sets of each of the lifts that stand right above.
    fn rest_within_each(&mut self, rest: Exercise) {
        let is_own = self.shares_row
            || self.next_lines().next().is_some_and(|it| it.has_work() && !it.layout.after_gap)
            || self.layout.indent > self.indent_above;
        let is_like = |it: &&mut Block| {
            it.is_sets
                && !it.is_clocked()
                && !it.body.iter().filter_map(Node::step).any(|it| it.timing.has_any(BETWEEN))
        };
        let mut lifts = self.top().body.iter_mut().rev().map_while(Node::block_mut);
        if let Some(last) = lifts.next() {
            last.body.push(rest.clone().into());
        }
        lifts
            .take_while(is_like)
            .take(if is_own { 0 } else { 64 })
            .for_each(|it| it.body.push(rest.clone().into()));
    }

    /// Puts `step` between the blocks or the steps above, which no one loop holds.
    fn between_nodes(&mut self, mut step: Exercise, is_for_steps: bool) {
        self.close_all(Cause::Other);
        if self
            .ahead
            .first()
            .is_some_and(|it| matches!(&it.content, Content::Rule(it) if it.has(Says::Again)))
        {
            return self.push(step.into());
        }
        let body = &self.section.root.body;
        let blocks = body.iter().rev().take_while(|it| it.block().is_some()).count();
        let is_for_reps = step.timing.has(Says::BetweenSteps);
        let is_for_attempts =
            body.last().and_then(Node::block).is_some_and(|it| it.header.has(Says::Heavy));
        if blocks > 1 && !(is_for_steps && self.workout().len() > 1) {
            self.workout = self.section.root.body.len() - blocks;
            self.linked = self.linked.min(self.workout);
        } else if is_for_attempts {
            return self.ledger.note(step.span);
        } else if !(is_for_steps || is_for_reps) || !self.has_workout() {
            return self.ledger.set_aside(step.span, Problem::NoRoundsToRest);
        }
        if !is_for_steps {
            step.timing.0.iter_mut().for_each(|it| it.says = Says::BetweenSteps);
        }
        let whole = self.whole_workout();
        whole.header.0.extend((blocks > 1).then_some(Clause {
            says: Says::Kept,
            value: 0,
            span: Span::default(),
        }));
        whole.body.push(step.into());
    }
}
