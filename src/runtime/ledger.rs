//! The compact entries that a run writes as it goes. `history` spells them out.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::Range;

use serde::Serialize;

use super::Ending;
use crate::program::nodes::NodeId;
use crate::program::{Millis, limits};

/// How a round or interval stands.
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
}

/// A record's number, from 1.
pub(crate) type RecordId = NonZeroU32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct StepEntry {
    pub node: NodeId,
    /// The innermost round or interval that it belongs to, or that it rests after.
    pub record: Option<RecordId>,
    pub inherited_reps: Option<u32>,
    pub start: Millis,
    /// Meaningful once `ended` is set.
    pub end: Millis,
    pub ended: Option<Ending>,
}

impl StepEntry {
    pub fn open(node: NodeId, record: Option<RecordId>, reps: Option<u32>, start: Millis) -> Self {
        Self { node, record, inherited_reps: reps, start, end: start, ended: None }
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.ended, Some(Ending::Done | Ending::Expired))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RecordEntry {
    pub node: NodeId,
    pub block_id: u32,
    pub parent: Option<RecordId>,
    /// Which round or interval of its loop it is, from 1.
    pub number: u32,
    pub start: Millis,
    /// Meaningful once `status` is not active.
    pub end: Millis,
    pub status: RecordStatus,
}

/// Work steps, by their numbers in the program, that a cap, stop or abort left undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shortfall {
    pub work: Range<u32>,
    pub capped: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    pub steps: Vec<StepEntry>,
    pub records: Vec<RecordEntry>,
    pub shortfalls: Vec<Shortfall>,
    step_count: u32,
    record_count: u32,
    /// A preview counts its entries but keeps none.
    is_scratch: bool,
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

    pub fn is_full(&self) -> bool {
        self.step_count + self.record_count >= limits::HISTORY
    }

    pub fn step(&self, number: u32) -> Option<&StepEntry> {
        self.steps.get(number.checked_sub(1)? as usize)
    }

    pub fn record(&self, id: RecordId) -> &RecordEntry {
        &self.records[id.get() as usize - 1]
    }

    pub fn open_step(&mut self, entry: StepEntry) -> u32 {
        if !self.is_scratch {
            push_frugally(&mut self.steps, 8, entry);
        }
        self.step_count += 1;
        self.step_count
    }

    pub fn close_step(&mut self, end: Millis, ended: Ending) {
        if let Some(step) = self.steps.last_mut() {
            (step.end, step.ended) = (end, Some(ended));
        }
    }

    pub fn open_record(&mut self, entry: RecordEntry) -> RecordId {
        if !self.is_scratch {
            push_frugally(&mut self.records, 4, entry);
        }
        let id = RecordId::MIN.saturating_add(self.record_count);
        self.record_count += 1;
        id
    }

    pub fn close_record(&mut self, id: RecordId, end: Millis, status: RecordStatus) {
        if let Some(record) = self.records.get_mut(id.get() as usize - 1) {
            (record.end, record.status) = (end, status);
        }
    }

    pub fn fall_short(&mut self, shortfall: Shortfall) {
        let is_news = !shortfall.work.is_empty() && self.shortfalls.last() != Some(&shortfall);
        if is_news && !self.is_scratch {
            self.shortfalls.push(shortfall);
        }
    }
}

/// Starts with room for `first`, and then grows by half instead of doubling, since history is
/// nearly all of a long run's memory.
#[inline]
pub(super) fn push_frugally<T>(entries: &mut Vec<T>, first: usize, entry: T) {
    if entries.len() == entries.capacity() {
        entries.reserve_exact(if entries.is_empty() { first } else { (entries.len() / 2).max(64) });
    }
    entries.push(entry);
}
