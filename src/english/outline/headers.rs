//! Places a header in the tree: it adds to the header above, opens a block inside it, or ends it.

use alloc::vec::Vec;

use super::nest::SLOTS;
use super::state::{Cause, Frame, Outline, Takes};
use crate::english::line::Line;
use crate::english::phrasing::{Reach, Says};
use crate::english::problem::Problem;
use crate::english::tree::{self, AMRAPS, Block, COUNTS, Exercise, GOALS, INTERVALS, Node};
use crate::lex::kind::Kind;

/// No header says more, on however many lines.
const MOST_CLAUSES: usize = 64;

impl Block {
    /// Whether `next`, which stands right under it, says more of the same loop.
    fn is_completed_by(&self, next: &Self) -> bool {
        let (has, adds) = (|any| self.header.has_any(any), |any| next.header.has_any(any));
        let is_bounded = has(COUNTS) || has(&[Says::Total]);
        match () {
            _ if self.is_compact || next.is_compact || has(SLOTS) || has(&[Says::Kept]) => false,
            _ if self.is_a_rider() => !has(&[Says::Cap]),
            _ if has(&[Says::Window]) => !adds(COUNTS) && !next.has_ladder(),
            _ if next.is_a_frame() && !next.header.has_any(&[Says::Total, Says::Clock]) => {
                !(has(GOALS) && adds(GOALS))
                    || self.header.find(GOALS).map(|it| it.says)
                        == next.header.find(GOALS).map(|it| it.says)
            }
            _ if self.has_ladder() => next.header.0.is_empty() && !next.has_ladder(),
            _ if adds(COUNTS) => {
                !is_bounded
                    && !next.is_clocked()
                    && (has(INTERVALS) || has(&[Says::Work, Says::EachFor, Says::Superset]))
                    || has(&[Says::Heavy]) && !has(COUNTS) && next.is_sets
            }
            _ if adds(&[Says::Work, Says::EachFor]) => {
                !has(&[Says::Work, Says::EachFor]) && (!has(GOALS) || has(COUNTS)) && !has(AMRAPS)
            }
            _ if adds(INTERVALS) => {
                has(COUNTS) && !self.is_clocked() && !adds(&[Says::Total])
                    || has(INTERVALS) && !has(&[Says::Every]) && adds(&[Says::Every])
            }
            _ if self.is_clocked()
                && !is_bounded
                && matches!(next.header.0[..], [only] if only.says == Says::Total) =>
            {
                true
            }
            _ if next.is_clocked() || adds(&[Says::Clock, Says::Total]) => {
                has(&[Says::Total]) && !self.repeats() && !adds(&[Says::Total]) && !has(GOALS)
            }
            _ => self.repeats(),
        }
    }
}

impl Outline<'_, '_> {
    pub fn header(&mut self, mut block: Block, stays_open: bool) {
        // `Cap 12:00, rest 2:00 between rounds`
        if block.is_empty()
            && !block.is_compact
            && !block.header.reaches(Reach::Loop)
            && block.amounts.is_none()
        {
            core::mem::take(&mut block.body).into_iter().for_each(|it| self.node(it, false));
        }
        if self.trail().any(|it| it.header.0.len() > MOST_CLAUSES) {
            return self.ledger.set_aside(block.span, Problem::Clash);
        } else if block.is_a_rider() {
            return self.rider(block);
        } else if self.is_an_interrupt(&block) {
            return self.interrupt(block, stays_open);
        } else if block.is_sets && !block.is_empty() && !block.header.has(Says::Sets) {
            return self.sets(block);
        } else if let Some(stretch) = block.header.remove(&[Says::Stretch]) {
            self.window(stretch.span);
        }
        // `superset with`, between the sets of two lifts
        if block.header.has(Says::Superset)
            && self.ledger.page.read(block.span).has(Kind::With)
            && !self.layout.after_gap
        {
            let above = self
                .top()
                .body
                .pop_if(|it| it.block().is_some_and(|it| it.is_sets && it.steps().is_some()));
            if let Some(above) = above {
                block.span = above.span().through(block.span);
                block.body.insert(0, above);
                self.push_open(block, Takes::All);
                return;
            }
        }
        if let Some(amounts) = self.pending.take() {
            block.absorb(Block { span: block.span, amounts: Some(amounts), ..Block::default() });
        }
        // `24 x 10, 9, 8` that ends a paragraph is of a lift above, whose name is unknown.
        let is_a_log = block.has_ladder()
            && block.is_empty()
            && !block.is_compact
            && block.amounts.as_ref().is_some_and(|it| it.movement.load.is_some());
        if is_a_log
            && self.subject.is_empty()
            && !self.layout.after_gap
            && self.next_row().is_none()
            && self.ledger.page.read(block.span).has(Kind::X)
        {
            self.ledger.report(block.span, Problem::NoName);
        }
        self.close_by_indent();
        let is_indented = self.frames.last().is_some_and(|it| self.layout.indent > it.indent);
        let is_led_to = self.has_prefix(Says::Then);
        if self.awaits_steps()
            && !is_led_to
            && (is_indented || !self.is_spelled_out_by(&mut block))
            && !self.is_done_by_subject(&block)
        {
            if self.top().is_completed_by(&block)
                && !(is_indented && block.repeats() && self.top().repeats())
            {
                let is_whole = !block.is_empty() && !stays_open;
                self.top().is_sets &= !block.is_clocked();
                self.top().absorb(block);
                if is_whole {
                    self.close(Cause::Other);
                }
                return;
            }
            if self.top().header.has(Says::Clock)
                && block.header.has_any(COUNTS)
                && self.top().header.get(Says::Clock) <= Some(300_000)
                && !self.top().repeats()
            {
                self.ledger.report(block.span, Problem::ClockForEachRound);
            }
        } else {
            while !self.frames.is_empty() && !self.holds(&block) {
                self.close(if is_led_to { Cause::Then } else { Cause::Header });
            }
        }
        if self.frames.is_empty() {
            self.leave_warm_up(Some(&block));
            let has_own_clock = block.is_clocked()
                || block.header.has_any(GOALS)
                || block.header.has_any(&[Says::Total, Says::Clock, Says::Cap]);
            self.continue_or_begin(has_own_clock || self.layout.after_gap || block.is_sets);
        }
        if block.has_intervals()
            && !block.is_compact
            && !block.header.has_any(COUNTS)
            && !block.header.has_any(&[Says::Total, Says::DeathBy])
            && !self.layout.after_gap
            && self.top().body.last().is_some_and(|it| it.step().is_some_and(|it| !it.is_rest))
        {
            self.ledger.report(block.span, Problem::EndlessIntervals);
        }
        if self.frames.is_empty() && block.header.has(Says::ForTime) && !block.is_compact {
            let body = &mut self.section.root.body;
            let buy_in = body
                .iter()
                .rev()
                .take_while(|it| it.step().is_some_and(|it| it.timing.has(Says::BuyIn)))
                .count();
            block.body.splice(..0, body.drain(body.len() - buy_in..));
        }
        self.prefixes.retain(|it| !matches!(it.says, Says::Then | Says::BuyIn));
        block.follows_then = is_led_to;
        self.name_steps(&mut block.body);
        if tree::latest(&block.body)
            .first()
            .is_some_and(|it| !self.subject.iter().any(|own| own.is_like(it)))
        {
            self.subject.clear();
        }
        let is_listed = block.is_compact && !block.is_empty();
        // `(1)` and `(2)` may only number their lines.
        if is_listed
            && block.count() == Some(2)
            && self
                .nodes_above()
                .take(8)
                .filter_map(Node::block)
                .any(|it| it.is_compact && it.is_loose && it.count() == Some(1))
        {
            self.ledger.report(block.span, Problem::Numbering);
        }
        let is_a_frame = block.is_a_frame()
            && block.header.has(Says::ForTime)
            && block.span.range().start
                < block.body.first().map_or(usize::MAX, |it| it.span().range().start);
        if is_listed
            && self
                .ahead
                .iter()
                .find(|it| !it.shares_row)
                .is_some_and(|it| it.layout.indent > self.layout.indent)
        {
            self.ledger.report(
                block.span.through(block.body[block.body.len() - 1].span()),
                Problem::IndentedUnderList,
            );
        }
        let is_whole = !(stays_open || is_a_frame);
        if is_whole && !block.is_compact && self.frames.is_empty() && self.may_go_on_below(&block) {
            self.ledger.report(block.span, Problem::Scope);
        }
        self.push_open(block, Takes::All);
        if is_listed || is_whole {
            self.close(Cause::Other);
        }
    }

    /// Whether `block`, which has one step on its own line, may be meant to take the steps below too.
    pub fn may_go_on_below(&self, block: &Block) -> bool {
        let is_a_step =
            |it: &Line| !it.layout.after_gap && it.has_work() && it.only_step().is_some();
        let is_vague = |it: &Exercise| {
            !it.is_nameless()
                && !it.is_paced()
                && (!it.known.is_known()
                    || it.has_work() && !it.is_max && !block.header.has(Says::Heavy))
        };
        block.only_step().is_some_and(is_vague)
            && !block.is_sets
            && self.next_lines().next().is_some_and(is_a_step)
    }

    /// Whether the open header is the sets of its subject, and so takes no `next` header.
    fn is_done_by_subject(&mut self, next: &Block) -> bool {
        let has_work = self.top().amounts.as_ref().is_some_and(|it| it.has_work());
        let are_both_timed = self.top().header.has(Says::Work) && next.header.has(Says::Work);
        are_both_timed
            || has_work
                && !self.subject.is_empty()
                && (next.amounts.as_ref().is_some_and(|it| it.has_work())
                    || next.header.has_any(GOALS) && next.repeats()
                    || self.layout.after_gap)
    }

    /// Whether the open header only sums up the `next`: `Two AMRAPs` above the first of them.
    fn is_spelled_out_by(&mut self, next: &mut Block) -> bool {
        let both = |top: &Block, any| top.header.has_any(any) && next.header.has_any(any);
        let (start, page) = (
            self.top().header.find(COUNTS).map_or(0, |it| it.span.range().start),
            self.ledger.page,
        );
        let clocks = 1 + self
            .ahead
            .iter()
            .take(64)
            .filter_map(Line::header)
            .filter(|it| it.is_clocked())
            .count() as u32;
        // `Metcon (5 rounds for reps)`
        let is_a_tag =
            start > 0 && page.atoms[start - 1].kind == Kind::Open && !self.top().is_compact;
        let top = self.top();
        let is_an_overview = (is_a_tag
            && top.count() == next.count().or(Some(clocks).filter(|_| next.is_clocked())))
            || (both(top, AMRAPS) && next.header.has(Says::Total))
            || both(top, &[Says::Tabata]);
        if is_an_overview && is_a_tag && next.has_intervals() && !next.header.has_any(GOALS) {
            next.header.0.extend(top.header.find(GOALS));
        }
        if is_an_overview {
            self.drop_overview(!is_a_tag && !next.header.has_any(GOALS));
        }
        is_an_overview && !self.awaits_steps()
    }

    /// Keeps the open header as a note. With `keeps_goal`, any goal of it holds for the work below.
    pub fn drop_overview(&mut self, keeps_goal: bool) {
        let mut overview = core::mem::take(self.top());
        self.ledger.note(overview.span);
        overview.body.iter().for_each(|it| self.ledger.set_aside(it.span(), Problem::Scope));
        match overview.header.remove(GOALS).filter(|_| keeps_goal) {
            Some(goal) => {
                *self.top() = Block::of(goal.says, 0, Vec::new(), overview.span);
                self.top().header.add(Says::Kept, 0, overview.span);
            }
            None => {
                self.frames.pop();
                self.top().body.pop();
            }
        }
    }

    /// Makes one race of the open loop for time and of the steps that `Then` leads to.
    pub fn widen_race(&mut self) {
        let is_more = |it: &Line| {
            it.only_step().is_some_and(|it| it.has_work() && !it.is_rest)
                || it
                    .header()
                    .is_some_and(|it| it.header.has(Says::Rounds) && it.header.0.len() == 1)
        };
        let is_open = self.frames.len() == 1
            && self
                .next_lines()
                .find(|it| it.reading().is_none_or(|it| !it.items.is_empty()))
                .is_some_and(is_more);
        if is_open
            && self.top().repeats()
            && !self.top().is_clocked()
            && !self.top().is_empty()
            && !self.top().has_only_a_buy_in()
            && !self.top().body.iter().any(|it| it.block().is_some())
            && let Some(goal) = self.top().header.remove(&[Says::ForTime])
        {
            let inner = core::mem::take(self.top());
            *self.top() =
                Block { span: inner.span, ..Block::of(Says::ForTime, 0, Vec::new(), goal.span) };
            self.top().body.push(Node::Block(inner));
            self.frames.insert(0, Frame { is_indented: false, ..self.frames[0] });
        }
    }
}
