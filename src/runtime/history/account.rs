//! A run as scoring reads it: its rounds, its steps and the work that was left undone.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::run_on::RunOn;
use super::steps::History;
use crate::program::Millis;
use crate::program::nodes::{Node, NodeId, Nodes, Role};
use crate::resolved::Resolved;
use crate::runtime::books::{
    Amendment, Credit, RecordEntry, Shortfall, Sparse, StepEntry, position_of,
};
use crate::runtime::work::{Amounts, Stretch, Tally};
use crate::runtime::{Ending, RecordStatus};

/// A round or an interval. Others name it by its position among them all.
pub struct RoundDone<'a> {
    history: History<'a>,
    entry: &'a RecordEntry,
    /// Its loop.
    pub node: NodeId,
    pub parent: Option<usize>,
    /// The round of an earlier AMRAP that it carries on.
    pub resumes: Option<usize>,
    pub start: Millis,
    pub status: RecordStatus,
}

/// A step, or one piece of it.
pub struct StepDone<'a, 'b> {
    tallies: &'b [Tally<'a>],
    runs_on: bool,
    pub node: &'a Node,
    /// The innermost round that it is in, and the one around that.
    pub round: Option<usize>,
    pub outer_round: Option<usize>,
    pub start: Millis,
    /// When it ended, or now.
    pub end: Millis,
    /// The reps of all its pieces so far, once it is over or has any.
    pub reps_in_all: Option<u64>,
    /// Whether it is the last work of its round, and finished or reported in full.
    pub ends_its_round: bool,
    /// Whether it was finished at `end`, by a press of its own or by its timer.
    pub is_timed: bool,
    /// Whether it carries on an earlier piece.
    pub is_resumed: bool,
    /// Whether a later piece carries it on.
    pub is_continued: bool,
    #[cfg_attr(not(feature = "fit"), expect(dead_code))]
    pub number: u32,
}

impl<'a> StepDone<'a, '_> {
    pub fn is_an_interrupt(&self) -> bool {
        self.node.role == Role::BreaksIn
    }

    /// What counts as done of each movement, and what was reported for it.
    pub fn amounts(&self) -> impl Iterator<Item = (Amounts<'a>, &Tally<'a>)> {
        let is_scored = !self.node.work.is_empty();
        (1..).zip(self.tallies).map(move |(number, tally)| {
            let runs_on = self.runs_on && number == self.tallies.len();
            (tally.amounts(is_scored, runs_on), tally)
        })
    }
}

impl RoundDone<'_> {
    /// When it ended, unless it is under way.
    #[cfg(feature = "fit")]
    pub fn end(&self) -> Option<Millis> {
        (self.status != RecordStatus::Active).then_some(self.entry.end)
    }

    pub fn label(&self) -> String {
        self.history.label_of(self.entry)
    }
}

impl<'a> History<'a> {
    pub(crate) fn resolved(self) -> &'a Resolved {
        &self.engine.resolved
    }

    pub(crate) fn rounds_done(self) -> impl ExactSizeIterator<Item = RoundDone<'a>> {
        let ledger = &self.engine.ledger;
        ledger.records.iter().enumerate().map(move |(index, entry)| RoundDone {
            history: self,
            entry,
            node: ledger.loop_of(entry).node,
            parent: ledger.loop_of(entry).parent.map(position_of),
            resumes: ledger.resumed_by(index as u32 + 1).map(position_of),
            start: entry.start,
            status: entry.status,
        })
    }

    /// Calls `count` on each step, less the reps that are in `run_ons`.
    pub(crate) fn for_each_step(
        self,
        run_ons: &Sparse<RunOn>,
        mut count: impl FnMut(&StepDone<'a, '_>),
    ) {
        let ledger = &self.engine.ledger;
        // One buffer serves the whole run.
        let mut tallies = Vec::new();
        for (number, entry) in (1..).zip(ledger.steps.iter()) {
            self.remarks.tally(self.engine, number, entry, &mut tallies);
            tallies.iter_mut().for_each(|it| self.apply_loads(number, entry, it));
            let first = ledger.detail(number).resumes.map(|it| it.first);
            let runs_on = run_ons.has(first.unwrap_or(number));
            count(&self.step_done(number, entry, &tallies, runs_on, first));
        }
    }

    #[cfg(feature = "fit")]
    pub(crate) fn attempts(self, step: u32) -> &'a [crate::Attempt] {
        self.remarks.attempts(step)
    }

    #[cfg(feature = "fit")]
    pub(crate) fn metrics(self) -> impl Iterator<Item = &'a crate::Metric> {
        self.remarks.all_metrics().map(|(_, metric)| metric)
    }

    /// What each movement of `credit` adds up to, with any load that it carries.
    pub(crate) fn amounts_of(self, credit: &Credit) -> impl Iterator<Item = Amounts<'a>> {
        let amounts = credit.shares.iter().flat_map(move |it| it.amounts(self.resolved()));
        amounts.map(move |it| self.carrying(credit, it))
    }

    pub(crate) fn amendments(self) -> &'a [Amendment] {
        &self.engine.ledger.amendments
    }

    pub(crate) fn credits(self) -> &'a [Credit] {
        &self.engine.ledger.credits
    }

    /// The credits, and then those of `run_ons`, each with its stretches of work.
    pub(crate) fn credits_with<'b>(
        self,
        run_ons: &'b Sparse<RunOn>,
    ) -> impl Iterator<Item = (&'b Credit, &'b [Stretch])>
    where
        'a: 'b,
    {
        let run_on = run_ons.iter().flat_map(|(_, it)| &it.credits).map(|it| (&it.0, &it.1[..]));
        self.credits().iter().map(|it| (it, &[][..])).chain(run_on)
    }

    /// What was cut short.
    pub(crate) fn left_behind(self) -> &'a [Shortfall] {
        &self.engine.ledger.shortfalls
    }

    /// What was cut short, and then what the run has yet to do.
    pub(crate) fn shortfalls(self) -> impl Iterator<Item = Shortfall> {
        let work = self.engine.work_left(0);
        let ahead = Shortfall { work, capped: false, node: Nodes::ROOT, step: 0, round: None };
        self.left_behind().iter().cloned().chain([ahead])
    }

    fn step_done<'b>(
        self,
        number: u32,
        entry: &StepEntry,
        tallies: &'b [Tally<'a>],
        runs_on: bool,
        first_piece: Option<u32>,
    ) -> StepDone<'a, 'b> {
        let (node, record) = (&self.resolved().nodes()[entry.node], self.record_of(entry));
        let reps: u64 = tallies.iter().map(|it| u64::from(it.reps()) * it.picked.sides()).sum();
        let taken: u64 =
            tallies.iter().map(|it| u64::from(it.picked.taken.reps) * it.picked.sides()).sum();
        let is_settled = entry.ended.map_or(reps > 0, |it| it != Ending::Interrupted);
        StepDone {
            node,
            round: entry.record.map(position_of),
            outer_round: record
                .and_then(|it| self.engine.ledger.loop_of(it).parent)
                .map(position_of),
            start: entry.start,
            end: if entry.ended.is_some() { entry.end } else { self.engine.now },
            tallies,
            runs_on,
            reps_in_all: is_settled.then_some(taken + reps),
            ends_its_round: record.is_some_and(|it| self.work_of(it).end == node.work.end)
                && tallies.iter().all(|it| it.is_finished || it.is_reported_in_full()),
            is_timed: entry.is_finished() && !entry.is_credited,
            is_resumed: first_piece.is_some(),
            is_continued: self.engine.ledger.last_piece(first_piece.unwrap_or(number))
                > Some(number),
            number,
        }
    }

    /// The work steps of one round, or of one interval.
    fn work_of(self, record: &RecordEntry) -> &'a Range<u32> {
        let nodes = self.resolved().nodes();
        match self.engine.loop_of(record) {
            node if node.alternates() => {
                &nodes[node.child((record.number - 1) % node.groups())].work
            }
            node => &node.work,
        }
    }
}
