//! Which open blocks a header or a step ends, and which one it goes into.

use alloc::vec::Vec;

use super::carry;
use super::state::{Cause, Frame, Outline, Takes};
use crate::english::page::Bullet;
use crate::english::phrasing::Says;
use crate::english::problem::Problem;
use crate::english::tree::{self, AMRAPS, Block, COUNTS, GOALS, IN_SIGHT, Node};
use crate::program::limits;
use crate::reading::Mistake;

pub const SLOTS: &[Says] = &[Says::Slot, Says::Numbered, Says::Dashed];

impl Block {
    /// Whether it has no rounds, and only gives a goal or a clock to all the work below it.
    pub fn is_a_frame(&self) -> bool {
        !self.repeats()
            && !self.is_sets
            && !self.header.has_any(SLOTS)
            && !self.header.has_any(&[Says::EachFor, Says::Superset, Says::Penalty, Says::AnyOrder])
            && !self.is_compact
    }

    /// Whether it has nothing yet but a buy-in.
    pub fn has_only_a_buy_in(&self) -> bool {
        !self.body.is_empty()
            && self
                .body
                .iter()
                .take(IN_SIGHT)
                .all(|it| it.step().is_some_and(|it| it.timing.has(Says::BuyIn)))
    }
}

impl Outline<'_, '_> {
    /// Whether the innermost open block takes the loop of `next` as well.
    pub fn holds(&mut self, next: &Block) -> bool {
        let (frame, layout, is_led_to) =
            (self.frames[self.frames.len() - 1], self.layout, self.has_prefix(Says::Then));
        let (has_parts, is_outermost) = (self.section.has_parts, self.frames.len() == 1);
        let top = self.top();
        let has_own_goal = next.header.has_any(GOALS) && (top.header.has_any(GOALS) || !is_led_to);
        let needs_a_clock = next.header.has_any(AMRAPS) && !next.header.has(Says::Total);
        let has_loops = top.body.first().is_some_and(|it| {
            it.block().is_some_and(|it| !it.is_sets && !it.header.has_any(SLOTS))
        });
        match () {
            _ if frame.is_indented && layout.indent > frame.indent => true,
            _ if top.is_compact || frame.takes != Takes::All || top.header.has_any(SLOTS) => false,
            _ if needs_a_clock
                && top.header.has_any(&[Says::Total, Says::Clock, Says::Cap])
                && top.body.iter().all(|it| !it.is_rest()) =>
            {
                true
            }
            _ if top.has_only_a_buy_in() || top.header.has(Says::Kept) => true,
            _ if top.header.has(Says::Window) => !layout.after_gap && !has_own_goal,
            _ if top.is_a_frame() => {
                let is_another_clock = next.header.has_any(&[Says::Total, Says::Clock])
                    && top.header.has_any(&[Says::Total, Says::Clock]);
                !has_own_goal
                    && !is_another_clock
                    && (is_led_to
                        || has_parts
                        || !next.is_clocked()
                            && (!layout.after_gap || has_loops || top.header.has(Says::ForTime))
                            && !next.is_sets)
            }
            _ => {
                has_loops
                    && is_outermost
                    && !has_own_goal
                    && (is_led_to || !layout.after_gap)
                    && !(next.is_clocked() && top.is_clocked())
            }
        }
    }

    /// Closes the blocks that a step, or the `sets` of one, is not in.
    pub fn close_for_step(&mut self, sets: Option<&Block>, has_work: bool) {
        self.close_by_indent();
        while let Some(&frame) = self.frames.last() {
            let (layout, is_paired) = (self.layout, self.has_prefix(Says::Pair));
            let (is_cash_out, is_led_to, has_subject) = (
                self.has_prefix(Says::CashOut),
                self.has_prefix(Says::Then),
                !self.subject.is_empty(),
            );
            let ends_the_drills = self.has_drills()
                && sets.and_then(Block::only_step).is_some_and(|it| it.known.is_a_barbell_lift())
                && sets.and_then(Block::count) > Some(2);
            let top = self.top();
            let is_a_lift =
                sets.is_some_and(|it| it.only_step().is_some_and(|it| it.known.takes_a_load()));
            let has_own_sets = has_work
                && top.is_empty()
                && has_subject
                && top.amounts.as_ref().is_some_and(|it| it.has_work());
            let ends = match frame.takes {
                Takes::Row => false,
                Takes::Names => has_work || layout.after_gap,
                Takes::Pair(_) => !is_paired && (sets.is_some() || layout.after_gap),
                _ if frame.is_indented && layout.indent > frame.indent => false,
                _ if top.is_empty() => has_own_sets,
                _ if top.is_a_frame() => {
                    (layout.after_gap
                        && (is_a_lift
                            || !is_led_to
                                && !is_cash_out
                                && !top.header.has_any(&[Says::ForTime, Says::Kept])
                                && !frame.is_spaced))
                        && !top.header.has(Says::Kept)
                }
                _ if top.has_only_a_buy_in() => false,
                _ if ends_the_drills => true,
                _ if is_cash_out && !is_led_to => !top.header.has(Says::ForTime),
                _ if sets.is_some_and(|it| it.header.has(Says::Heavy)) && !top.has_intervals() => {
                    true
                }
                _ => {
                    is_led_to
                        || (layout.after_gap && !frame.is_spaced)
                        || (is_a_lift
                            && top.is_sets
                            && !top.header.has(Says::Superset)
                            && top.body.iter().all(|it| it.step().is_some()))
                }
            };
            if !ends {
                break;
            }
            self.close(if is_led_to { Cause::Then } else { Cause::Other });
        }
    }

    /// Closes the blocks whose lines are indented further than this one.
    pub fn close_by_indent(&mut self) {
        let indent = self.layout.indent;
        let first = self
            .frames
            .iter()
            .position(|it| it.is_indented && indent <= it.indent && it.takes != Takes::Row);
        let first = first.filter(|_| !self.shares_row).unwrap_or(self.frames.len());
        while self.frames.len() > first {
            self.close(Cause::Other);
        }
        // Under a compact header that has no lines, a blank line and a dedent show that it has none.
        while self.frames.last().is_some_and(|it| indent < it.indent) && self.top().is_compact {
            self.close(Cause::Other);
        }
    }

    /// Adds `node` to the innermost open block.
    pub fn push(&mut self, node: Node) {
        let (layout, shares_row) = (self.layout, self.shares_row);
        let is_first = self.top().is_empty();
        if let Some(frame) = self.frames.last_mut() {
            frame.is_indented |= is_first && layout.indent > frame.indent;
            frame.is_spaced &= layout.after_gap || shares_row;
        }
        self.top().body.push(node);
    }

    pub fn push_open(&mut self, block: Block, takes: Takes) {
        if self.frames.len() >= limits::DEPTH + 2 {
            return self.ledger.report(block.span, Mistake::TooDeep);
        }
        let (is_spaced, is_an_item) =
            (block.is_empty(), !block.is_compact && self.layout.bullet != Bullet::None);
        self.push(Node::Block(block));
        self.frames.push(Frame {
            indent: self.layout.indent,
            is_indented: false,
            is_spaced,
            is_an_item,
            takes,
        });
    }

    /// Takes the nodes of the section from `start` on, to put them in a block. Those that are too deep are dropped.
    pub fn take_from(&mut self, start: usize) -> Vec<Node> {
        let body = &mut self.section.root.body;
        let mut nodes = body.split_off(start.min(body.len()));
        if tree::depth(&nodes) > limits::DEPTH + 2 {
            self.ledger.report(nodes[0].span(), Mistake::TooDeep);
            nodes.clear();
        }
        nodes
    }

    /// Closes the innermost open block.
    pub fn close(&mut self, cause: Cause) {
        let Some(frame) = self.frames.pop() else { return };
        let Some(Node::Block(mut block)) = self.top().body.pop() else { return };
        block.is_loose = !frame.is_indented;
        let is_repeated = self.open().any(|it| it.header.has_any(COUNTS));
        let ends_in_a_rest = block.is_loose
            && block.body.len() > 1
            && !(block.is_compact && frame.takes == Takes::All && cause == Cause::Other)
            && block
                .body
                .last()
                .and_then(Node::step)
                .is_some_and(|it| it.is_rest && it.timing.0.is_empty() && !it.is_a_ladder());
        let has_own_end = (block.is_clocked()
            && !block.header.has_any(&[Says::Work])
            && (block.has_intervals() || !block.header.has_any(COUNTS)))
            || block.is_a_frame() && !block.header.has(Says::Kept);
        let is_after_gap = block.body.last().and_then(Node::step).is_some_and(|it| it.is_after_gap)
            && !frame.is_spaced;
        let is_outside = ends_in_a_rest
            && !block.header.has_any(SLOTS)
            && match cause {
                Cause::Then => true,
                Cause::Header => has_own_end || is_after_gap,
                Cause::Other => has_own_end && (is_repeated || block.header.has(Says::Window)),
            };
        if ends_in_a_rest
            && !is_outside
            && cause == Cause::Header
            && !self.layout.after_gap
            && block.repeats()
            && !block.is_clocked()
            && !block.is_sets
        {
            self.ledger.report(block.body[block.body.len() - 1].span(), Problem::RestInEachRound);
        }
        let is_only_a_run = block.header.has_any(AMRAPS)
            && !block.is_compact
            && block.only_step().is_some_and(|it| it.movement.distance.is_some() && !it.is_max);
        if cause == Cause::Then && is_only_a_run {
            self.ledger.report(block.span, Problem::Scope);
        }
        let rest = block.body.pop_if(|_| is_outside);
        self.settle(block);
        self.top().body.extend(rest);
    }

    pub fn close_all(&mut self, cause: Cause) {
        while !self.frames.is_empty() {
            self.close(cause);
        }
    }

    /// Notes whether what comes next, outside any block, is a workout of its own if nothing ties it on.
    pub fn continue_or_begin(&mut self, is_own: bool) {
        let last = self.section.root.body.last();
        let is_tied = self.has_prefix(Says::Then)
            || self.has_prefix(Says::CashOut)
            || last.and_then(Node::step).is_some_and(|it| it.timing.has(Says::BuyIn));
        let follows_sets = last.and_then(Node::block).is_some_and(|it| it.is_sets);
        match (is_own || follows_sets) && !is_tied {
            true if last.is_some_and(Node::is_rest) => {
                self.place_scores();
                self.workout = self.section.root.body.len();
            }
            true => self.begin_workout(),
            false => {}
        }
    }

    /// Ends the workouts so far, within which a load that is written once carries.
    pub fn begin_workout(&mut self) {
        self.place_scores();
        let body = &mut self.section.root.body;
        let start = self.linked.min(body.len());
        let is_english = self.section.heading.as_ref().is_some_and(|it| it.strict.is_none())
            || body[start..].iter().filter_map(Node::block).any(|it| !it.is_compact && !it.is_sets);
        if is_english {
            carry::carry(&mut body[start..], &mut Vec::new());
        }
        (self.workout, self.linked) = (body.len(), body.len());
    }
}
