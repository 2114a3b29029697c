//! The compact entries that a run writes for its steps and rounds. `history` expands them.

use alloc::vec::Vec;
use core::iter;
use core::num::{NonZeroU8, NonZeroU32};

use serde::Serialize;

use super::amendment::Amendment;
use super::chunked::Chunked;
use super::sparse::Sparse;
use super::unpressed::{Credit, Shortfall};
use crate::program::nodes::NodeId;
use crate::program::{Millis, limits};
use crate::runtime::Ending;

/// Whether a round or interval is under way, or else how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RecordStatus {
    /// It is under way.
    Active,
    /// All its children ran.
    Completed,
    /// It was ended from outside, or its interval ran out on unfinished work.
    Cut,
    /// `finish_part` declared it done along with later work, so its own time is not known.
    Untimed,
}

/// A record's number, from 1.
pub type RecordId = NonZeroU32;

/// The position of a record among them all.
pub fn position_of(id: RecordId) -> usize {
    id.get() as usize - 1
}

#[derive(Clone, Copy, Debug)]
pub struct StepEntry {
    pub node: NodeId,
    /// The innermost round or interval that it belongs to, or that it rests after.
    pub record: Option<RecordId>,
    pub start: Millis,
    /// Meaningful once `ended` is set.
    pub end: Millis,
    pub ended: Option<Ending>,
    pub athlete: Option<NonZeroU8>,
    /// Whether `finish_part` declared it done.
    pub is_credited: bool,
}

/// What few steps have, and so is kept apart from their entries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    pub resumes: Option<Piece>,
    /// What a timer in proportion or a changeover came to.
    pub length: Option<Millis>,
}

/// The steps that a step carries on, by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub first: u32,
    pub previous: u32,
}

impl StepEntry {
    pub fn is_finished(&self) -> bool {
        self.is_credited || matches!(self.ended, Some(Ending::Done | Ending::Expired))
    }
}

/// One run of a loop, and all that its records have in common.
#[derive(Clone, Copy, Debug)]
pub struct LoopEntry {
    pub node: NodeId,
    pub block_id: u32,
    /// The record that it runs in.
    pub parent: Option<RecordId>,
}

/// The position of a [`LoopEntry`].
pub type LoopId = u32;

#[derive(Clone, Copy, Debug)]
pub struct RecordEntry {
    pub looped: LoopId,
    /// Which round or interval of its loop it is, from 1.
    pub number: u32,
    pub start: Millis,
    /// Meaningful once `status` is not active.
    pub end: Millis,
    pub status: RecordStatus,
}

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub steps: Chunked<StepEntry>,
    pub records: Chunked<RecordEntry>,
    loops: Chunked<LoopEntry>,
    pub shortfalls: Vec<Shortfall>,
    pub credits: Vec<Credit>,
    pub amendments: Vec<Amendment>,
    /// By the step's number, in order.
    details: Vec<(u32, Detail)>,
    /// By the number of a step's first piece, that of its latest.
    last_pieces: Sparse<u32>,
    /// The number of each record that carries on another, in order, and that other.
    resumed_records: Vec<(u32, RecordId)>,
    step_count: u32,
    record_count: u32,
    /// A preview counts its entries but keeps none.
    is_scratch: bool,
}

/// How long the lists of a ledger were.
#[derive(Clone, Copy, Debug)]
pub struct LedgerCheckpoint {
    steps: u32,
    records: u32,
    loops: u32,
    shortfalls: u32,
    credits: u32,
    amendments: u32,
    is_step_open: bool,
}

impl Ledger {
    /// A ledger that carries on from this one and keeps nothing.
    pub fn scratch(&self) -> Self {
        let (step_count, record_count) = (self.step_count, self.record_count);
        Self { step_count, record_count, is_scratch: true, ..Self::default() }
    }

    /// The number of the latest step.
    pub fn step_count(&self) -> u32 {
        self.step_count
    }

    pub fn record_count(&self) -> u32 {
        self.record_count
    }

    pub fn checkpoint(&self) -> LedgerCheckpoint {
        LedgerCheckpoint {
            steps: self.step_count,
            records: self.record_count,
            loops: self.loops.len() as u32,
            shortfalls: self.shortfalls.len() as u32,
            credits: self.credits.len() as u32,
            amendments: self.amendments.len() as u32,
            is_step_open: self.steps.last().is_some_and(|step| step.ended.is_none()),
        }
    }

    /// Becomes what it was at `checkpoint`, when those `steps` and `records` were still under way.
    pub fn go_back_to(
        &mut self,
        checkpoint: LedgerCheckpoint,
        steps: impl Iterator<Item = u32>,
        records: impl Iterator<Item = RecordId>,
    ) {
        (self.step_count, self.record_count) = (checkpoint.steps, checkpoint.records);
        self.steps.truncate(checkpoint.steps as usize);
        self.records.truncate(checkpoint.records as usize);
        self.loops.truncate(checkpoint.loops as usize);
        self.shortfalls.truncate(checkpoint.shortfalls as usize);
        self.credits.truncate(checkpoint.credits as usize);
        self.amendments.truncate(checkpoint.amendments as usize);
        while self.resumed_records.pop_if(|it| it.0 > checkpoint.records).is_some() {}
        while let Some((_, detail)) = self.details.pop_if(|it| it.0 > checkpoint.steps) {
            match detail.resumes {
                Some(it) if it.previous == it.first => _ = self.last_pieces.remove(it.first),
                Some(it) => *self.last_pieces.at(it.first) = it.previous,
                None => {}
            }
        }
        if let Some(step) = self.steps.last_mut().filter(|_| checkpoint.is_step_open) {
            step.ended = None;
        }
        steps.for_each(|number| self.credit_step(number, false));
        records.for_each(|id| self.close_record(id, Millis::ZERO, RecordStatus::Active));
    }

    pub fn is_full(&self) -> bool {
        self.step_count + self.record_count >= limits::HISTORY
    }

    pub fn step(&self, number: u32) -> Option<&StepEntry> {
        self.steps.get(number.checked_sub(1)? as usize)
    }

    pub fn record(&self, id: RecordId) -> &RecordEntry {
        &self.records[id.get() as usize - 1]
    }

    pub fn find_record(&self, id: u32) -> Option<&RecordEntry> {
        self.records.get(id.checked_sub(1)? as usize)
    }

    pub fn loop_of(&self, record: &RecordEntry) -> &LoopEntry {
        &self.loops[record.looped as usize]
    }

    /// `innermost` and each record around it.
    pub fn records_around(&self, innermost: Option<RecordId>) -> impl Iterator<Item = RecordId> {
        iter::successors(innermost, |&id| self.loop_of(self.record(id)).parent)
    }

    pub fn detail(&self, step: u32) -> Detail {
        look_up(&self.details, step).unwrap_or_default()
    }

    /// The number of the latest step that carries on the one numbered `first`.
    pub fn last_piece(&self, first: u32) -> Option<u32> {
        self.last_pieces.get(first).copied()
    }

    /// The latest shortfall that came while the step `number` was the latest.
    pub fn shortfall_at(&self, number: u32) -> Option<&Shortfall> {
        let later = self.shortfalls.partition_point(|it| it.step <= number);
        self.shortfalls[..later].last().filter(|it| it.step == number)
    }

    /// The record that the one numbered `record` carries on.
    pub fn resumed_by(&self, record: u32) -> Option<RecordId> {
        look_up(&self.resumed_records, record)
    }

    /// How many rounds one run of a loop had in the end, if a press changed that.
    pub fn recount_of(&self, id: LoopId) -> Option<u32> {
        self.amendments.iter().rev().find_map(|amendment| match *amendment {
            Amendment::Recount { looped, rounds } if looped == id => Some(rounds),
            _ => None,
        })
    }

    pub fn amend(&mut self, amendment: Amendment) {
        if !self.is_scratch {
            self.amendments.push(amendment);
        }
    }

    #[inline]
    pub fn open_step(&mut self, entry: StepEntry) -> u32 {
        self.step_count += 1;
        if !self.is_scratch {
            self.steps.push(entry);
        }
        self.step_count
    }

    /// Keeps the `detail` of the latest step, if it has any.
    pub fn note_detail(&mut self, detail: Detail) {
        if self.is_scratch || detail == Detail::default() {
            return;
        }
        self.details.push((self.step_count, detail));
        if let Some(piece) = detail.resumes {
            *self.last_pieces.at(piece.first) = self.step_count;
        }
    }

    pub fn credit_step(&mut self, number: u32, is_credited: bool) {
        if let Some(step) = self.steps.get_mut(number as usize - 1) {
            step.is_credited = is_credited;
        }
    }

    pub fn close_step(&mut self, end: Millis, ended: Ending) {
        if let Some(step) = self.steps.last_mut() {
            (step.end, step.ended) = (end, Some(ended));
        }
    }

    pub fn open_loop(&mut self, entry: LoopEntry) -> LoopId {
        let id = self.loops.len() as LoopId;
        if !self.is_scratch {
            self.loops.push(entry);
        }
        id
    }

    pub fn open_record(&mut self, entry: RecordEntry, resumes: Option<RecordId>) -> RecordId {
        let id = RecordId::MIN.saturating_add(self.record_count);
        self.record_count += 1;
        if !self.is_scratch {
            self.records.push(entry);
            if let Some(earlier) = resumes {
                self.resumed_records.push((id.get(), earlier));
            }
        }
        id
    }

    pub fn close_record(&mut self, id: RecordId, end: Millis, status: RecordStatus) {
        if let Some(record) = self.records.get_mut(id.get() as usize - 1) {
            (record.end, record.status) = (end, status);
        }
    }

    pub fn fall_short(&mut self, shortfall: Shortfall) {
        if !shortfall.work.is_empty() && !self.is_scratch {
            self.shortfalls.push(shortfall);
        }
    }
}

fn look_up<T: Copy>(sorted: &[(u32, T)], number: u32) -> Option<T> {
    sorted.binary_search_by_key(&number, |it| it.0).ok().map(|index| sorted[index].1)
}
