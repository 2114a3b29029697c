//! The prefixes that stand before work, such as `Then`, `Min 1:` and `A1.`.

use alloc::vec::Vec;

use super::state::{Cause, Outline, Takes};
use crate::english::ledger::Claim;
use crate::english::line::{Content, Line, Numbers};
use crate::english::phrasing::{Clause, Says, pattern};
use crate::english::problem::Problem;
use crate::english::tree::{Block, COUNTS};
use crate::lex::kind::Kind;
use crate::lex::span::Span;
use crate::program::Millis;

impl Outline<'_, '_> {
    pub fn prefix(&mut self, mut prefix: Clause) {
        self.ledger.claim(prefix.span, Claim::Field);
        let is_inline = self.ahead.first().is_some_and(|it| it.shares_row);
        let next = self.ahead.first().map(|it| self.ledger.page.read(it.span));
        if let Some(words) =
            next.filter(|it| prefix.says == Says::ForRounds && it.opens_like(pattern!("same")))
        {
            self.ledger.report(words.span(), Problem::Pattern);
        } else if prefix.says == Says::ForRounds && self.ahead.first().is_some_and(Line::has_work) {
            self.round_by_round(&mut prefix);
        }
        match prefix.says {
            Says::Then => {
                if self.awaits_steps()
                    && self.top().count().is_some()
                    && self.nodes_above().nth(1).is_some_and(|it| it.step().is_some())
                {
                    let span = self.top().span;
                    self.ledger.report(span, Problem::Scope);
                }
                self.prefixes.retain(|it| it.says != Says::BuyIn);
                self.widen_race();
            }
            Says::BuyIn | Says::CashOut => {
                self.ledger.note_as(prefix.span, self.ledger.page.read(prefix.span).text());
                // Its value says that it has been used, and then whether for one row only.
                prefix.value = 2 * u32::from(is_inline);
            }
            Says::Stretch => return self.window(prefix.span),
            Says::Until => return self.rest_until(Millis::from_millis(prefix.value), prefix.span),
            Says::Slot
                if !self.open().any(Block::is_clocked)
                    && self.ledger.page.read(prefix.span).opens_like(pattern!("station")) =>
            {
                return;
            }
            Says::Slot => {
                while self.open().any(|it| it.header.has(Says::Slot)) {
                    self.close(Cause::Other);
                }
                self.layout.after_gap &= prefix.value == 1;
                self.close_for_step(None, false);
                return self.push_open(
                    Block::of(Says::Slot, prefix.value, Vec::new(), prefix.span),
                    if is_inline { Takes::Row } else { Takes::All },
                );
            }
            Says::Pair => {
                let is_going_on =
                    self.frames.last().is_some_and(|it| it.takes == Takes::Pair(prefix.value));
                let is_in_a_loop = self
                    .frames
                    .last()
                    .is_some_and(|it| it.takes == Takes::Letters && prefix.value == 1)
                    || (self.awaits_steps() && self.top().repeats());
                if is_in_a_loop {
                    self.frames.iter_mut().rev().take(1).for_each(|it| it.takes = Takes::Letters);
                    self.prefixes.push(Clause { says: Says::Letter, ..prefix });
                    self.layout.after_gap = false;
                } else if !is_going_on
                    && self.ahead.first().and_then(Line::header).is_none_or(|it| it.is_sets)
                {
                    self.close_all(Cause::Other);
                    self.leave_warm_up(None);
                    self.continue_or_begin(true);
                    self.push_open(
                        Block {
                            is_sets: true,
                            ..Block::of(Says::Superset, 0, Vec::new(), prefix.span)
                        },
                        Takes::Pair(prefix.value),
                    );
                }
            }
            _ => {}
        }
        self.prefixes.retain(|it| it.says != prefix.says);
        self.prefixes.push(prefix);
    }

    /// Takes a `prefix` such as `Round 2:` before work that is only for that round.
    fn round_by_round(&mut self, prefix: &mut Clause) {
        let number = self
            .ledger
            .page
            .figure(prefix.value)
            .count()
            .filter(|_| self.ledger.page.read(prefix.span).figures().count() == 1);
        let later = self
            .ahead
            .iter()
            .take(200)
            .filter(|it| matches!(&it.content, Content::Prefix(it) if it.says == Says::ForRounds))
            .count();
        if let Some(number) = number.filter(|_| self.open().any(Block::has_intervals)) {
            (prefix.says, prefix.value) = (Says::Slot, number);
        } else if number == Some(1)
            && self.awaits_steps()
            && self.top().count() == Some(later as u32 + 1)
            && !self.top().is_compact
        {
            let count = self.top().header.remove(COUNTS).map(|it| it.span);
            self.top().header.add(Says::Kept, 0, count.unwrap_or_default());
        } else if self.open().any(Block::repeats) {
            self.ledger.report(prefix.span, Problem::Condition);
        } else if let Some((first, last)) = self.rounds_of(prefix.span).filter(|it| it.0 < it.1) {
            // `Sets 4-6: 2 @ 80%` is three sets.
            let is_sets = self.ledger.page.read(prefix.span).peek() == Kind::Sets;
            let sets = Block {
                is_sets,
                ..Block::of(Says::Times, last - first + 1, Vec::new(), prefix.span)
            };
            match self.ahead.first().is_some_and(|it| it.shares_row) {
                true => self.push_open(sets, Takes::Row),
                false => self.ledger.report(prefix.span, Problem::Condition),
            }
        }
    }

    /// The first and the last of the rounds that the line is marked as being for.
    pub fn marked_rounds(&self) -> Option<(u32, u32)> {
        self.rounds_of(self.prefixes.iter().find(|it| it.says == Says::ForRounds)?.span)
    }

    fn rounds_of(&self, prefix: Span) -> Option<(u32, u32)> {
        let ends = self
            .ledger
            .page
            .read(prefix)
            .figures()
            .filter_map(|it| Numbers::of(it)?.ends())
            .flatten();
        Some((ends.clone().min()?.whole()?, ends.max()?.whole()?))
    }
}
