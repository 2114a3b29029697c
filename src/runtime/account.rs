//! What a run has to show for itself, in the terms that a score needs.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::ledger::{RecordEntry, RecordId, StepEntry};
use super::tally::Tally;
use super::{Ending, History, RecordStatus};
use crate::program::nodes::Node;
use crate::program::{Load, Millis, Program};

/// A round or an interval. Others name it by its position among them all.
pub(crate) struct RoundDone<'a> {
    history: History<'a>,
    entry: &'a RecordEntry,
    /// Its loop.
    pub node: &'a Node,
    pub parent: Option<usize>,
    /// The round of an earlier AMRAP that it carries on.
    pub resumes: Option<usize>,
    pub start: Millis,
    pub status: RecordStatus,
}

/// A step, or one piece of it.
pub(crate) struct StepDone<'a> {
    pub node: &'a Node,
    /// The innermost round that it is in, and the one around that.
    pub round: Option<usize>,
    pub outer_round: Option<usize>,
    pub start: Millis,
    /// When it ended, or now.
    pub end: Millis,
    pub reps: u64,
    /// Those of all its pieces so far, once it is over or has any.
    pub reps_in_all: Option<u64>,
    pub heaviest: Option<Load>,
    /// Whether it is the last work of its round, and finished or reported in full.
    pub ends_its_round: bool,
    /// Whether it was finished at `end`, by a press of its own or by its timer.
    pub is_timed: bool,
}

/// Work that `finish_part` declared done, beyond the step that was open.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Credit {
    /// A work step of the part.
    pub work: u32,
    pub at: Millis,
    pub reps: u64,
    pub heaviest: Option<Load>,
    /// The innermost round that holds all of it, if any does.
    pub round: Option<usize>,
    /// Whether its last step is the tiebreak, whose time `at` then is.
    pub ends_on_tiebreak: bool,
}

/// Work steps, by their numbers in the program, that were left undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shortfall {
    pub work: Range<u32>,
    /// Whether a cap did that.
    pub capped: bool,
}

impl RoundDone<'_> {
    pub fn label(&self) -> String {
        self.history.label_of(self.entry)
    }
}

impl<'a> History<'a> {
    pub(crate) fn program(self) -> &'a Program {
        &self.engine.program
    }

    pub(crate) fn rounds_done(self) -> impl ExactSizeIterator<Item = RoundDone<'a>> {
        let ledger = &self.engine.ledger;
        ledger.records.iter().enumerate().map(move |(index, entry)| RoundDone {
            history: self,
            entry,
            node: &self.program().nodes()[entry.node],
            parent: entry.parent.map(position),
            resumes: ledger.resumed_by(index as u32 + 1).map(position),
            start: entry.start,
            status: entry.status,
        })
    }

    pub(crate) fn steps_done(self) -> impl Iterator<Item = StepDone<'a>> {
        // One buffer serves the whole run.
        let mut tallies = Vec::new();
        (1..).zip(&self.engine.ledger.steps).map(move |(number, entry)| {
            self.tally(number, entry, &mut tallies);
            self.step_done(entry, &tallies)
        })
    }

    pub(crate) fn credits(self) -> &'a [Credit] {
        &self.engine.ledger.credits
    }

    /// What was cut short, and then what the run has yet to do.
    pub(crate) fn shortfalls(self) -> impl Iterator<Item = Shortfall> {
        let ahead = Shortfall { work: self.engine.work_left(0), capped: false };
        self.engine.ledger.shortfalls.iter().cloned().chain([ahead])
    }

    fn step_done(self, entry: &StepEntry, tallies: &[Tally<'_>]) -> StepDone<'a> {
        let (node, record) = (&self.program().nodes()[entry.node], self.record_of(entry));
        let (mut reps, mut taken, mut heaviest) = (0, 0, None);
        for tally in tallies {
            let done = tally.done();
            reps += u64::from(done.reps);
            taken += u64::from(tally.picked.taken.reps);
            heaviest = heaviest.into_iter().chain(done.load).max_by_key(Load::heaviness);
        }
        let is_settled = entry.ended.map_or(reps > 0, |it| it != Ending::Interrupted);
        StepDone {
            node,
            round: entry.record.map(position),
            outer_round: record.and_then(|it| it.parent).map(position),
            start: entry.start,
            end: if entry.ended.is_some() { entry.end } else { self.engine.now },
            reps,
            reps_in_all: is_settled.then_some(taken + reps),
            heaviest,
            ends_its_round: record.is_some_and(|it| self.work_of(it).end == node.work.end)
                && (entry.is_finished() || tallies.iter().all(Tally::is_reported_in_full)),
            is_timed: entry.is_finished() && !entry.is_credited,
        }
    }

    /// The work steps of one round, or of one interval.
    fn work_of(self, record: &RecordEntry) -> &'a Range<u32> {
        let nodes = self.program().nodes();
        match &nodes[record.node] {
            node if node.alternates() => {
                &nodes[node.child((record.number - 1) % node.groups())].work
            }
            node => &node.work,
        }
    }
}

pub(super) fn position(id: RecordId) -> usize {
    id.get() as usize - 1
}
