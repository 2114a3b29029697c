//! Lines that belong to the workout above them: caps, rests, interrupts, scores and windows.

use alloc::vec;
use alloc::vec::Vec;

use super::state::{Cause, Frame, Outline, Takes};
use crate::english::ledger::Claim;
use crate::english::line::Line;
use crate::english::line::{Content, Item};
use crate::english::page::Bullet;
use crate::english::phrasing::Says;
use crate::english::problem::Problem;
use crate::english::tree::{self, AMRAPS, Block, Exercise, Node};
use crate::lex::figures::Figure;
use crate::lex::span::Span;
use crate::program::{Millis, Timer};

const BETWEEN: &[Says] = &[Says::BetweenRounds, Says::BetweenSets, Says::BetweenReps];

impl Outline<'_, '_> {
    /// The one block of the latest workout, which is made if it has several nodes.
    pub fn whole_workout(&mut self) -> &mut Block {
        let start = self.workout.min(self.section.root.body.len());
        let body = &mut self.section.root.body;

        if !matches!(&body[start..], [Node::Block(_)]) {
            let nodes = body.split_off(start);
            let span = nodes.first().map(Node::span).unwrap_or_default();
            body.push(Node::Block(Block {
                body: nodes,
                span: Span::new(span.range().start..span.range().start),
                is_loose: true,
                ..Block::default()
            }));
        }

        self.at(1)
    }

    pub fn has_workout(&mut self) -> bool {
        !self.latest_steps().is_empty()
    }

    /// Places a cap, a vest or a team.
    pub fn rider(&mut self, mut rider: Block) {
        let (span, has_cap) = (rider.span, rider.header.has(Says::Cap));
        let is_above_a_header = self
            .next_lines()
            .next()
            .is_some_and(|it| it.header().is_some() && !it.layout.after_gap);
        let opens_work = is_above_a_header && (self.layout.after_gap || self.is_marked(Says::Then));
        if has_cap && is_above_a_header && self.has_workout() {
            self.ledger.report(span, Problem::Scope);
        }
        if !has_cap && rider.header.has_any(&[Says::Team, Says::TurnsByRound, Says::TurnsByStep]) {
            self.ledger.note(span);
        }
        if self.awaits_steps() && !self.top().header.has(Says::Slot) {
            self.top().absorb(rider);
        } else if opens_work || !self.has_workout() {
            self.close_all(Cause::Header);
            self.continue_or_begin(true);
            self.marks.retain(|it| it.says != Says::Then);
            self.push_open(rider, Takes::All);
        } else {
            let loads = rider.amounts.take();
            if has_cap
                && self
                    .next_lines()
                    .next()
                    .is_none_or(|it| it.layout.after_gap || it.header().is_some() || !it.has_work())
                || self.frames.is_empty()
            {
                self.close_all(Cause::Other);
                self.whole_workout();
            }
            let depth = if rider.header.has(Says::Continued) {
                self.trail().position(|it| it.header.has_any(AMRAPS)).map_or(1, |it| it + 1)
            } else {
                1
            };
            self.at(depth).header.0.append(&mut rider.header.0);
            loads.into_iter().for_each(|it| self.loads(vec![Item::Node(Node::Step(it))]));
        }
    }

    /// Puts the score lines that have come since the latest workout began at its end.
    pub fn place_scores(&mut self) {
        let count = self.workout().len();
        let scores = self.scores.drain(..).filter(|_| count > 0).enumerate();
        self.section.root.body.extend(scores.map(|(earlier, it)| Node::Score(it, count + earlier)));
    }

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
            it.header().is_some() || it.has_work() || matches!(it.content, Content::Mark(_))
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
            && !self.is_marked(Says::Then);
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
        if self.is_marked(Says::Then) {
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
        let follows_a_clock = matches!(&self.section.root.body[..], [.., Node::Block(above), _] if above.is_clocked())
            && trail.first().is_some_and(|it| it.header.has_any(AMRAPS))
            || self.linked != self.workout;
        let closed = (open..trail.len()).find(|&it| has_rounds(trail[it]) && is_free(trail[it]));
        let depth = match () {
            _ if is_for_steps => inner_first(0..open, &|it| !it.header.has(Says::Slot)),
            _ if is_for_reps && closed.is_some() => closed,
            _ => inner_first(0..open, &has_rounds)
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
        whole.header.0.extend((blocks > 1).then_some(crate::english::phrasing::Clause {
            says: Says::Kept,
            value: 0,
            span: Span::default(),
        }));
        whole.body.push(step.into());
    }

    /// Whether `block` is work that breaks into a workout, and no intervals of its own.
    pub fn is_an_interrupt(&mut self, block: &Block) -> bool {
        let is_endless = block.has_intervals()
            && !block.is_compact
            && block.rounds().is_none()
            && !block.has_ladder()
            && !block.header.has_any(&[Says::Total, Says::DeathBy]);
        let is_racing =
            self.open().any(|it| it.header.has(Says::ForTime) || it.header.has_any(AMRAPS))
                && !self.is_marked(Says::Then);
        let is_under_sets =
            self.top().body.last().and_then(Node::block).is_some_and(|it| it.is_sets);
        let is_said = block.header.has_any(&[Says::BreaksIn, Says::FromStart])
            || self.layout.bullet == Bullet::Footnote
            || (!block.is_empty()
                && !self.layout.after_gap
                && !is_under_sets
                && !self.is_marked(Says::Then));
        block.header.has(Says::Penalty)
            || (is_endless
                && (is_racing && (self.has_workout() || !block.is_empty())
                    || is_said && self.has_workout()))
    }

    pub fn interrupt(&mut self, mut block: Block, stays_open: bool) {
        let is_said = block.header.has_any(&[Says::BreaksIn, Says::FromStart, Says::Penalty])
            || self.layout.bullet == Bullet::Footnote;
        let (own, is_apart) =
            (tree::exercises(&block.body), self.layout.after_gap && block.is_empty());
        let is_the_pace =
            self.latest_steps().iter().any(|it| own.iter().any(|own| own.is_like(it)));
        let is_a_line_below = block.is_empty()
            && self.ledger.page.read(block.span).rest().len() <= 3
            && self.ledger.page.atoms[block.span.range().end].kind != crate::lex::kind::Kind::Colon;
        if !self.has_workout() && self.frames.is_empty() {
            return self.ledger.set_aside(block.span, Problem::Interruption);
        } else if !self.has_workout() || (!is_said && (is_the_pace || is_apart || is_a_line_below))
        {
            self.ledger.report(block.span, Problem::BreaksIn);
        }
        while self.frames.len() > 1 {
            self.close(Cause::Other);
        }
        if self.frames.is_empty() {
            self.whole_workout();
            self.frames.push(Frame {
                indent: self.layout.indent,
                is_indented: false,
                is_spaced: false,
                takes: Takes::Row,
            });
        }
        block.header.add(Says::BreaksIn, 0, block.span);
        let takes = if stays_open && block.is_empty() { Takes::All } else { Takes::Row };
        self.frames.iter_mut().filter(|it| it.takes == Takes::Row).for_each(|it| it.takes = takes);
        self.push_open(block, takes);
    }

    /// Opens a window such as `From 6:00-9:00:`, after a rest for any time before it.
    pub fn window(&mut self, span: Span) {
        let mut times = self
            .ledger
            .page
            .read(span)
            .figures()
            .flat_map(|it| match *it {
                Figure::Window(from, to) => [Some(from), Some(to)],
                ref other => [other.loose_time(), None],
            })
            .flatten();
        let Some((from, to)) = times.next().zip(times.next()).filter(|it| it.0 < it.1) else {
            return self.ledger.set_aside(span, Problem::Window);
        };
        if self.awaits_steps()
            && self.top().header.has_any(AMRAPS)
            && self.section.root.body.len() == 1
        {
            self.drop_overview(false);
        }
        self.close_all(Cause::Header);
        self.ledger.claim(span, Claim::Field);
        if self.section.root.body.len() > self.window.1
            && from > self.window.0
            && !self.section.root.body[self.window.1..]
                .iter()
                .all(|it| it.block().is_some_and(|it| it.header.has(Says::Window)))
        {
            self.rest_until(from, span);
        }
        if from < self.window.0 || (from > Millis::ZERO && self.section.root.body.is_empty()) {
            self.ledger.report(span, Problem::Window);
        } else if from > self.window.0 && !self.section.root.body.last().is_some_and(Node::is_rest)
        {
            let mut gap = Exercise { is_rest: true, span, ..Exercise::default() };
            gap.movement.timer = Some(Timer::Locked(from.since(self.window.0)));
            self.push(gap.into());
        }
        // A line of loads below is for all the windows.
        let linked = self.linked;
        self.continue_or_begin(true);
        if self.window.0 > Millis::ZERO {
            self.linked = linked;
        }
        self.push_open(
            Block::of(Says::Window, to.since(from).as_millis(), Vec::new(), span),
            Takes::All,
        );
        self.window = (to, self.section.root.body.len());
    }

    /// Makes a window of all the work since the latest one, which lasts until `time`.
    pub fn rest_until(&mut self, time: Millis, span: Span) {
        self.close_all(Cause::Other);
        self.begin_workout();
        let (start, first) = (self.window.0, self.window.1.min(self.section.root.body.len()));
        let nodes = &self.section.root.body[first..];
        let lasts_so_long = matches!(nodes, [Node::Block(only)] if only.header.has(Says::Amrap) && only.header.get(Says::Total) == Some(time.since(start).as_millis()));
        if lasts_so_long {
            self.window = (time, first + 1);
        }
        if lasts_so_long || time == start && nodes.is_empty() {
            return self.ledger.claim(span, Claim::Field);
        } else if time <= start || nodes.is_empty() {
            return self.ledger.set_aside(span, Problem::Window);
        }
        let (opening, nodes) =
            (nodes[0].span().range().start, self.section.root.body.split_off(first));
        let block = Block::of(Says::Window, time.since(start).as_millis(), nodes, span);
        self.section
            .root
            .body
            .push(Node::Block(Block { span: Span::new(opening..opening), ..block }));
        (self.window, self.workout, self.linked) = ((time, first + 1), first, first);
    }
}
