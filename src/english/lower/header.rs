//! Holds a header's clauses during lowering, and tracks which have not reached the program yet.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use super::arrange::Reps;
use crate::english::ledger::{Claim, Ledger};
use crate::english::phrasing::{Clause, Clauses, Says};
use crate::english::problem::Problem;
use crate::english::tree::{AMRAPS, COUNTS, INTERVALS};
use crate::lex::span::Span;
use crate::program::{Millis, validate};
use crate::reading::Mistake;

/// Up to this, a clock beside a count is for each round.
pub const LONGEST_ROUND: Millis = Millis::from_secs(5 * 60);

/// What the blocks around a node give it.
#[derive(Clone, Copy, Default)]
pub struct Around {
    /// The time of the nearest block or section that has one.
    pub clock: Option<Millis>,
    /// The time set aside for the section, if the node stands right in it.
    pub planned: Option<Millis>,
    pub has_reps: bool,
    pub has_rounds: bool,
    /// Whether it is under a header in English, where a lift of a complex with no count is one rep.
    pub is_english: bool,
    /// Whether a block around it decides how it is scored.
    pub is_scored: bool,
    /// The atom after the words of the nearest header, whose line may go on with a step.
    pub header_end: usize,
}

/// The clauses of a header that have not reached the program yet.
pub struct Header<'a, 'b> {
    pub ledger: &'b mut Ledger<'a>,
    pub clauses: Clauses,
    pub span: Span,
    pub reps: Reps,
    pub is_compact: bool,
    pub is_sets: bool,
    pub is_loose: bool,
    pub around: Around,
}

impl Header<'_, '_> {
    /// Takes and claims the first clause that says one of `any`, and those that say it again.
    pub fn take(&mut self, any: &[Says]) -> Option<Clause> {
        let first = self.clauses.remove(any)?;
        let says_again = |it: &mut Clause| {
            (it.says, it.value) == (first.says, first.value) && !COUNTS.contains(&it.says)
        };
        self.clauses
            .0
            .extract_if(.., says_again)
            .chain([first])
            .for_each(|it| self.ledger.claim(it.span, Claim::Field));
        Some(first)
    }

    /// Like `take`, for a time, which must be within the limits.
    pub fn time(&mut self, any: &[Says]) -> Option<Millis> {
        let Clause { value, span, .. } = self.take(any)?;
        if validate::time(Millis::from_millis(value)).is_err() {
            self.ledger.report(span, Mistake::TimeOutOfRange);
            return Some(Millis::MINUTE);
        }
        Some(Millis::from_millis(value))
    }

    pub fn count(&mut self) -> Option<u32> {
        let Clause { value, span, .. } = self.take(COUNTS)?;
        if value == 0 {
            self.ledger.report(span, Mistake::ZeroRounds);
        }
        Some(value.max(1))
    }

    pub fn doubt(&mut self, problem: impl Into<Problem>) {
        self.ledger.report(self.span, problem);
    }

    /// The time that one round of it has, or else all of it.
    pub fn clock(&self) -> Option<Millis> {
        let minute = || self.clauses.has(Says::Emom).then_some(60_000);
        let own = [Says::Work, Says::Every]
            .into_iter()
            .find_map(|it| self.clauses.get(it))
            .or_else(minute);
        let own = own.or_else(|| {
            [Says::Window, Says::Clock, Says::Total, Says::Cap]
                .into_iter()
                .find_map(|it| self.clauses.get(it))
        });
        own.map(Millis::from_millis).filter(|&it| validate::time(it).is_ok())
    }

    /// Leaves it only a `clock` for each round and a count of them. With `is_on_the_step`, not even the clock.
    pub fn keep_only_the_clock(&mut self, clock: Millis, is_on_the_step: bool) {
        let is_rhythmic = self.clauses.has_any(INTERVALS) || self.clauses.has(Says::Work);
        let is_for_all = !is_rhythmic
            && !self.clauses.has_any(AMRAPS)
            && self.clauses.has_any(COUNTS)
            && clock > LONGEST_ROUND
            && !self.clauses.has(Says::Clock);
        if is_for_all {
            return;
        }
        if let Some(total) = self.clauses.get(Says::Total).filter(|_| is_rhythmic) {
            let round = clock.as_millis() + self.clauses.get(Says::Off).unwrap_or(0);
            let count = self.clauses.find(COUNTS).map_or(total / round, |it| it.value);
            if Some(total) == count.checked_mul(round)
                && self.take(&[Says::Total]).is_some()
                && !self.clauses.has_any(COUNTS)
            {
                self.clauses.add(Says::Rounds, count, Span::default());
            }
        }
        let counts_reps = self.take(AMRAPS).is_some_and(|it| it.says == Says::MostReps);
        self.take(&[Says::Emom]);
        let own = [Says::Work, Says::Every, Says::Window, Says::Clock, Says::Total, Says::Cap]
            .into_iter()
            .find(|&it| self.clauses.get(it) == Some(clock.as_millis()));
        own.into_iter().for_each(|it| _ = self.take(&[it]));
        if !is_on_the_step {
            self.clauses.add(Says::RoundClock, clock.as_millis(), Span::default());
        } else if counts_reps {
            self.clauses.add(Says::ForReps, 0, Span::default());
        }
    }

    /// Warns of the clauses that nothing has taken, and gives them as notes.
    pub fn leftovers(&mut self) -> Vec<String> {
        let mut left = mem::take(&mut self.clauses.0);
        left.dedup_by_key(|it| it.span);
        let is_idle = |it: &Clause| {
            matches!(
                it.says,
                Says::Superset
                    | Says::Alternating
                    | Says::EachForTime
                    | Says::ForEachLine
                    | Says::Numbered
                    | Says::Dashed
            )
        };
        for clause in left.iter().filter(|it| !is_idle(it)) {
            self.ledger.report(
                clause.span,
                if clause.says == Says::Slot { Problem::Slots } else { Problem::Clash },
            );
        }
        left.iter().for_each(|it| {
            self.ledger.claim(it.span, if is_idle(it) { Claim::Field } else { Claim::Note })
        });
        let texts =
            left.iter().filter(|it| !is_idle(it)).map(|it| self.ledger.page.read(it.span).text());
        texts.filter(|it| !it.is_empty()).collect()
    }
}
