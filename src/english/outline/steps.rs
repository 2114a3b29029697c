//! Places steps, and the prefixes such as `Then` and `Min 1:` that stand before them.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::state::{Cause, Outline, Takes};
use crate::english::line::{Line, is_a_result};
use crate::english::phrasing::{Reach, Says, pattern};
use crate::english::problem::Problem;
use crate::english::tree::{self, Block, COUNTS, Exercise, Link, Node};
use crate::lex::figures::Joint;
use crate::lex::kind::Kind;
use crate::program::{Progression, Value};

impl Outline<'_, '_> {
    /// Places a step, or the sets of one. It `is_alone` if its line has nothing else.
    pub fn node(&mut self, node: Node, is_alone: bool) {
        if let Some(amounts) = self.pending.take() {
            self.header(
                Block { span: amounts.span, amounts: Some(amounts), ..Block::default() },
                true,
            );
        }
        match node {
            Node::Step(step) if !step.timing.0.is_empty() => self.timed_step(*step),
            Node::Step(rest) if rest.is_rest => self.rest(*rest),
            Node::Step(step) => self.step(*step, is_alone),
            // `Squat: 80 x 5, 5, 4`
            Node::Block(mut block)
                if block.header.0.is_empty()
                    && matches!(&block.body[..], [Node::Step(only)] if only.list_length().is_some()) =>
            {
                self.node(block.body.remove(0), is_alone)
            }
            Node::Block(block) if !block.is_sets && !block.header.reaches(Reach::Loop) => {
                self.ledger.problems.extend(
                    block
                        .header
                        .find(&[Says::Vest])
                        .filter(|_| !self.frames.is_empty())
                        .map(|it| it.span.holding(Problem::Vest)),
                );
                self.close_for_step(None, true);
                self.push(Node::Block(block));
            }
            Node::Block(block)
                if block.header.has(Says::Rounds)
                    && !block.is_sets
                    && !self.layout.after_gap
                    && self.top().body.last().and_then(Node::step).is_some()
                    && self.frames.is_empty() =>
            {
                self.ledger.report(block.span, Problem::Scope);
                self.sets(block);
            }
            Node::Block(block)
                if block.header.has_any(&[Says::BreaksIn, Says::Penalty])
                    || !block.is_sets && !block.header.has_any(COUNTS) =>
            {
                self.header(block, false)
            }
            Node::Block(block) if is_alone && self.heads_names(&block) => {
                self.header(block.into_header(), true)
            }
            Node::Block(block) => self.sets(block),
            Node::Score(..) | Node::Said(_) => {}
        }
    }

    /// Whether `sets`, such as `3 x 10`, are the header of the bare names below them.
    fn heads_names(&mut self, sets: &Block) -> bool {
        let mut ahead = self.next_lines();
        let (Some(next), after_next) =
            (ahead.next().filter(|it| it.is_a_bare_name()), ahead.next())
        else {
            return false;
        };
        let is_named_above = match (self.subject.first(), next.exercises().first()) {
            (Some(subject), Some(name)) => {
                !subject.is_like(name)
                    && (!self.is_subject_used
                        || !name.known.is_known()
                        || after_next.is_some_and(Line::is_nameless))
            }
            _ => false,
        };
        let is_close = !next.layout.after_gap || self.subject.is_empty();
        sets.only_step().is_some_and(Exercise::is_nameless) && !is_named_above && is_close
    }

    pub fn sets(&mut self, mut sets: Block) {
        self.weigh_bare_distance(&mut sets);
        let is_nameless = sets.only_step().is_some_and(Exercise::is_nameless);
        // `Every 2:00` above `5 x 3`
        if self.awaits_steps()
            && self.top().has_intervals()
            && self.top().rounds().is_none()
            && !self.top().header.has_any(&[Says::Total, Says::Work])
            && !self.top().is_compact
            && sets.header.has_any(COUNTS)
        {
            self.name_steps(&mut sets.body);
            return self.top().absorb(sets);
        }
        self.name_steps(&mut sets.body);
        self.close_for_step(Some(&sets), true);
        if self.layout.after_gap && self.open().any(|it| it.header.has(Says::Kept)) {
            self.ledger.report(sets.span, Problem::Scope);
        }
        if self.frames.is_empty() {
            self.leave_warm_up(Some(&sets));
            if !is_nameless {
                self.continue_or_begin(
                    sets.only_step().is_none_or(|it| !it.is_paced()) || self.layout.after_gap,
                );
            }
        }
        if !is_nameless && sets.only_step().is_some() {
            self.subject =
                Vec::from_iter(tree::exercises(&sets.body).into_iter().map(Exercise::as_subject));
            self.is_subject_used = true;
        }
        self.prefixes.retain(|it| it.says != Says::Then);
        self.push_open(sets, Takes::Row);
        self.close(Cause::Other);
    }

    pub fn step(&mut self, mut step: Exercise, is_alone: bool) {
        if step.is_nameless() && is_alone && self.is_a_bare_header(&step) {
            return;
        }
        let is_led_to = self.has_prefix(Says::Then);
        if self.has_prefix(Says::Or) {
            step.link = Link::Option;
        }
        let is_a_set =
            step.is_nameless() && !self.subject.is_empty() && step.movement.reps.is_some();
        if self.ledger.page.read(step.span).has_like(pattern!("cooldown"))
            && step.has_work()
            && !self.open().any(|it| it.is_compact)
        {
            self.close_all(Cause::Other);
        }
        // `8 x 40s on, 20s off` above a step with a time of its own
        let length = step.time().map(|it| it.as_millis());
        if self.awaits_steps()
            && length.is_some()
            && self.top().header.get(Says::Work).is_some_and(|it| Some(it) < length)
        {
            self.close(Cause::Other);
        }
        if step.link == Link::None {
            let stacks = !is_led_to
                && step.list_length().is_some()
                && step.is_a_ladder()
                && step.list_length() == self.open().last().and_then(Block::rounds);
            self.close_for_step(
                None,
                step.has_work()
                    && !stacks
                    && !(step.is_nameless() && self.awaits_steps() && step.movement.reps.is_none()),
            );
        }
        if self.frames.is_empty() && step.link == Link::None {
            self.leave_warm_up(None);
            if !is_a_set {
                self.continue_or_begin(self.layout.after_gap);
            }
        }
        for prefix in
            self.prefixes.iter_mut().filter(|it| matches!(it.says, Says::BuyIn | Says::CashOut))
        {
            step.timing.add(prefix.says, 0, prefix.span);
            prefix.value = prefix.value.max(1);
        }
        self.prefixes.retain(|it| !matches!(it.says, Says::Then | Says::Or));
        let is_in_a_loop =
            self.open().any(|it| !it.is_a_frame() || it.header.has(Says::ForTime) || it.is_compact);
        if !step.is_nameless()
            && !self.subject.first().is_some_and(|it| it.is_like(&step))
            && step.link == Link::None
        {
            self.subject.clear();
        }
        let trails = step.name_span.range().start == step.span.range().start && !step.is_nameless();
        // `Deadlift, 1 rep`
        let is_a_test = is_alone
            && trails
            && step.known.is_a_barbell_lift()
            && step.movement.reps == Some(Value::Exactly(1))
            && step.movement.load.is_none()
            && !step.is_literal;

        let words = self.ledger.page.read(step.span);
        if trails
            && words.has(Kind::X)
            && self.open().any(Block::has_ladder)
            && step.movement.reps.and_then(|it| it.resolve(None)) <= Some(4)
        {
            self.ledger.report(step.span, Problem::Multiplier);
        }
        // `10:00` or `225` under sets may be a result.
        let is_bare = step.is_nameless()
            && step.movement.load.is_none()
            && words.rest().len() <= 2
            && (step.movement.timer.is_some()
                || step.movement.reps.and_then(|it| it.resolve(None)) > Some(30));
        if is_bare
            && self.subject.first().is_some_and(|it| {
                self.is_subject_used && it.known.takes_a_load()
                    || !it.known.is_known() && step.movement.timer.is_none()
            })
        {
            self.ledger.report(step.span, Problem::NoName);
        }
        let mut nodes = vec![Node::from(step)];
        self.name_steps(&mut nodes);
        let Some(step) = nodes[0].step() else { return };
        let span = step.span;
        let follows_a_lift = || {
            tree::latest(&self.section.root.body)
                .first()
                .is_some_and(|it| it.known.is_plain && !it.is_paced() && !it.known.is_a_hold())
                && !self.open().any(|it| it.is_compact)
        };
        if step.is_nameless()
            && step.movement.timer.is_some()
            && !step.is_easy
            && (words.figures().next().is_some_and(is_a_result) || follows_a_lift())
        {
            self.ledger.report(span, Problem::LoneTime);
        }
        if let Some(length) = step
            .list_length()
            .filter(|_| step.joint != Some(Joint::Arrow) && step.link == Link::None)
        {
            return self.list(nodes, length, trails || is_a_set, is_led_to);
        } else if step.is_a_ladder() && step.joint == Some(Joint::DashOrComma) {
            return self.list(nodes, 0, false, is_led_to);
        } else if step.link != Link::None
            && self
                .top()
                .body
                .last()
                .and_then(Node::block)
                .is_some_and(|it| it.is_sets && it.count().is_none())
            && is_a_set
        {
            return self.at(self.frames.len() + 1).body.append(&mut nodes);
        } else if (is_a_set || is_a_test) && !is_in_a_loop {
            self.push_open(
                Block { is_sets: true, body: nodes, span, ..Block::default() },
                Takes::Row,
            );
            return self.close(Cause::Other);
        }
        nodes.into_iter().for_each(|it| self.push(it));
    }

    /// Takes a time or an amount on a line of its own as a header, if that is what it is.
    fn is_a_bare_header(&mut self, step: &Exercise) -> bool {
        let next = self.next_lines().next().filter(|it| !it.layout.after_gap && !it.shares_row);
        let (has_children, is_above_steps) = (
            next.is_some_and(|it| it.layout.indent > self.layout.indent),
            next.is_some_and(|it| {
                it.header().is_some() || it.has_work() && !it.is_nameless() || it.is_a_bare_name()
            }),
        );
        let is_compact_below = next.and_then(|it| it.header()).is_some_and(|it| it.is_compact);
        let is_in_compact = self.open().last().is_some_and(|it| it.is_compact) && !has_children;
        let time = step.time().filter(|_| {
            step.movement.is_only_timed()
                && step.movement.targets.is_none()
                && (step.movement.note.is_none() || self.section.root.body.is_empty())
                && !step.is_a_ladder()
        });
        let is_first = self.top().is_empty() || self.layout.after_gap;
        let takes_it = !has_children
            && next.is_some_and(|it| {
                it.exercises().first().is_some_and(|it| !it.has_work() || it.is_max)
            })
            && (step.movement.each_side || self.awaits_steps() && !self.top().is_clocked());
        let block = match time.filter(|_| !takes_it) {
            _ if is_in_compact || !self.subject.is_empty() || self.has_prefix(Says::BuyIn) => {
                return false;
            }
            Some(time) if has_children || (is_above_steps && is_first) => {
                let completes =
                    self.awaits_steps() && self.top().is_clocked() || next_is_amrap(self);
                if !has_children && !completes {
                    self.ledger.report(step.span, Problem::BareTime);
                }
                Block {
                    is_compact: has_children,
                    ..Block::of(Says::Total, time.as_millis(), Vec::new(), step.span)
                }
            }
            Some(_)
                if self.top().body.last().is_some_and(|it| {
                    tree::latest(core::slice::from_ref(it)).first().is_some_and(|it| !it.is_paced())
                }) || self.section.root.body.is_empty()
                    && self.next_lines().any(|it| it.has_work() || it.header().is_some()) =>
            {
                self.ledger.report(step.span, Problem::LoneTime);
                return false;
            }
            None if is_compact_below && step.movement.reps.is_none() => {
                self.pend(step.clone());
                return true;
            }
            None if (takes_it || has_children || next.is_some_and(Line::is_a_bare_name))
                && step.has_work()
                && is_first =>
            {
                Block { amounts: Some(Box::new(step.clone())), span: step.span, ..Block::default() }
            }
            _ => return false,
        };
        self.header(block, true);
        true
    }

    /// Places the `nodes` of a step whose amount is a list of some `length`, which is 0 if it has no end.
    pub fn list(&mut self, mut nodes: Vec<Node>, length: usize, trails: bool, follows_then: bool) {
        let Some(Node::Step(step)) = nodes.first_mut() else { return };
        let (span, is_slashed) = (step.span, step.joint == Some(Joint::Slash));
        let rounds =
            self.open().filter(|it| it.repeats()).last().map(|it| (it.rounds(), it.is_clocked()));
        // Loads that fall between slashes are for levels, unless there is one for each round.
        let loads = step
            .movement
            .by_round
            .as_ref()
            .and_then(|it| it.load.as_ref())
            .filter(|_| is_slashed && !step.is_a_ladder());
        if loads.is_some() && rounds.is_some_and(|it| it.0 != Some(length)) {
            step.movement.by_round = None;
            self.ledger.set_aside(span, Problem::ListLength);
        } else if is_slashed
            && self
                .nodes_above()
                .take(16)
                .filter_map(Node::block)
                .any(|it| it.header.has(Says::Team))
        {
            step.movement.by_round = None;
            self.ledger.note(span);
        } else if is_slashed
            && step.movement.note.as_ref().is_some_and(|it| it.matches('/').count() + 1 == length)
        {
            self.ledger.report(span, Problem::ListLength);
        } else if let Some((rounds, is_clocked)) =
            rounds.filter(|it| it.0.is_some() || length == 0 || !trails && !self.awaits_steps())
        {
            if rounds.is_some_and(|it| it != length) || (rounds.is_none() && !is_clocked) {
                self.ledger.report(span, Problem::ListLength);
            }
        } else {
            let later = step.movement.by_round.as_ref().and_then(|it| it.reps.as_ref());
            let repeats = matches!(later, Some(Progression::Then(later))
                if later.windows(2).any(|it| it[0] == it[1])
                    || Some(later[0]) == step.movement.reps);
            let is_sets = !step.is_a_ladder()
                || trails
                    && (step.movement.load.is_some()
                        || is_slashed
                        || step.known.takes_a_load()
                        || repeats
                        || step.movement.load.is_some()
                        || step.is_paced());
            if trails && !step.is_nameless() {
                (self.subject, self.is_subject_used) = (vec![step.as_subject()], true);
            }
            crate::english::line::measure_ladder(self.ledger.page, step);
            let mut block = Block { is_sets, span, follows_then, ..Block::default() };
            match step.take_ladder() {
                Some(ladder) => block.amounts = Some(Box::new(ladder)),
                None => block.header.add(Says::Times, length as u32, span),
            }
            block.body = nodes;
            if self.frames.is_empty() && is_sets {
                self.continue_or_begin(true);
            }
            self.push_open(block, Takes::Names);
            if trails {
                self.close(Cause::Other);
            }
            return;
        }
        nodes.into_iter().for_each(|it| self.push(it));
    }
}

fn next_is_amrap(outline: &Outline<'_, '_>) -> bool {
    outline
        .next_lines()
        .next()
        .and_then(|it| it.header())
        .is_some_and(|it| it.is_clocked() && !it.header.has(Says::Total))
}

impl Block {
    /// The header that these sets of a step with no name are.
    fn into_header(mut self) -> Self {
        let first = self.body.iter().position(|it| !it.is_rest()).map(|it| self.body.remove(it));
        self.amounts = if let Some(Node::Step(step)) = first { Some(step) } else { None };
        self
    }
}
