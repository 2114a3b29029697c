//! Attaches a trailing line such as `Wear a vest` to the workout above it. Such riders are caps,
//! vests, teams, interrupts and score lines.

use alloc::vec;

use super::state::{Cause, Frame, Outline, Takes};
use crate::english::line::Item;
use crate::english::line::is_a_result;
use crate::english::page::Bullet;
use crate::english::phrasing::Says;
use crate::english::problem::Problem;
use crate::english::tree::{self, AMRAPS, Block, Node};
use crate::lex::kind::Kind;
use crate::lex::span::Span;

impl Outline<'_, '_> {
    /// The one block of the latest workout, which is made if it has several nodes.
    pub fn whole_workout(&mut self) -> &mut Block {
        let start = self.workout.min(self.section.root.body.len());
        if !matches!(&self.section.root.body[start..], [Node::Block(_)]) {
            let nodes = self.take_from(start);
            let span = nodes.first().map(Node::span).unwrap_or_default();
            self.section.root.body.push(Node::Block(Block {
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
        // Nobody sets a cap of `18:02`.
        if has_cap && self.ledger.page.read(span).figures().next().is_some_and(is_a_result) {
            return self.ledger.set_aside(span, Problem::UnreadCap);
        }
        let is_above_a_header = self
            .next_lines()
            .next()
            .is_some_and(|it| it.header().is_some() && !it.layout.after_gap);
        let opens_work =
            is_above_a_header && (self.layout.after_gap || self.has_prefix(Says::Then));
        if has_cap && is_above_a_header && self.has_workout() {
            self.ledger.report(span, Problem::Scope);
        }
        if !has_cap && rider.header.has_any(&[Says::Team, Says::TurnsByRound, Says::TurnsByStep]) {
            self.ledger.note(span);
        }
        let awaits_steps =
            self.awaits_steps() || self.open().last().is_some_and(Block::has_only_a_buy_in);
        if awaits_steps && !self.top().header.has(Says::Slot) {
            self.top().absorb(rider);
        } else if opens_work || !self.has_workout() {
            self.close_all(Cause::Header);
            self.continue_or_begin(true);
            self.prefixes.retain(|it| it.says != Says::Then);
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

    /// Whether `block` is work that breaks into a workout, and no intervals of its own.
    pub fn is_an_interrupt(&mut self, block: &Block) -> bool {
        let is_endless = block.has_intervals()
            && !block.is_compact
            && block.rounds().is_none()
            && !block.has_ladder()
            && !block.header.has_any(&[Says::Total, Says::DeathBy]);
        let is_racing =
            self.open().any(|it| it.header.has(Says::ForTime) || it.header.has_any(AMRAPS))
                && !self.has_prefix(Says::Then);
        let is_under_sets =
            self.top().body.last().and_then(Node::block).is_some_and(|it| it.is_sets);
        let is_said = block.header.has_any(&[Says::BreaksIn, Says::FromStart])
            || self.layout.bullet == Bullet::Footnote
            || (!block.is_empty()
                && !self.layout.after_gap
                && !is_under_sets
                && !self.has_prefix(Says::Then));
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
            && self.ledger.page.atoms[block.span.range().end].kind != Kind::Colon;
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
                is_an_item: false,
                takes: Takes::Row,
            });
        }
        block.header.add(Says::BreaksIn, 0, block.span);
        let takes = if stays_open && block.is_empty() { Takes::All } else { Takes::Row };
        self.frames.iter_mut().filter(|it| it.takes == Takes::Row).for_each(|it| it.takes = takes);
        self.push_open(block, takes);
    }
}
