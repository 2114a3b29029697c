//! The inputs that had an effect. Replaying them rebuilds a run, for undo and for restoring.

use alloc::vec::Vec;
use core::ops::Range;

use super::action::{Action, Entry};
use super::chunked::Chunked;
use crate::program::Millis;
use crate::runtime::Report;
use crate::runtime::protocol::Moment;

/// What one `back` did. The entries that it took back stay in the log, for an undo to bring back.
#[derive(Clone, Copy, Debug)]
pub struct Retreat {
    /// The position of the first entry that it took back, and its own.
    pub from: usize,
    pub position: usize,
    /// What it set the workout clock to, and whether that ran on from there.
    pub to: Millis,
    pub is_running: bool,
    /// How many steps and records it left.
    pub steps: u32,
    pub records: u32,
}

/// A long run is nearly all `next`, so that takes only its time, and other actions are kept aside.
#[derive(Clone, Debug, Default)]
pub struct Log {
    times: Chunked<Moment>,
    /// Each action but `next`, with its position among them all, in order.
    others: Vec<(usize, Action)>,
    /// One for each `back`, in order.
    pub retreats: Vec<Retreat>,
}

impl Log {
    pub fn new() -> Self {
        // Many runs have no other action than their start.
        Self { others: Vec::with_capacity(1), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.times.len()
    }

    pub fn push_next(&mut self, at_ms: Moment) {
        self.times.push(at_ms);
    }

    pub fn push(&mut self, at_ms: Moment, action: Action) {
        self.others.push((self.len(), action));
        self.times.push(at_ms);
    }

    pub fn time_of(&self, position: usize) -> Option<Moment> {
        self.times.get(position).copied()
    }

    /// The entries from `first` on.
    pub fn entries_from(&self, first: usize) -> Vec<Entry> {
        let press = |position| Entry { at_ms: self.times[position], input: Action::Next };
        let mut entries: Vec<Entry> = (first..self.len()).map(press).collect();
        for (position, action) in &self.others[self.others_before(first)..] {
            entries[position - first].input = action.clone();
        }
        entries
    }

    /// Each report with its position, the latest first, but for those whose steps `back` removed.
    pub fn reports(&self) -> impl Iterator<Item = (usize, &Report)> {
        let (mut retreats, mut steps) = (self.retreats.iter().rev(), u32::MAX);
        self.others.iter().rev().filter_map(move |(position, action)| {
            if let Action::Back = action {
                steps = steps.min(retreats.next()?.steps);
            }
            let Action::Report(report) = action else { return None };
            (report.step <= Some(steps)).then_some((*position, &**report))
        })
    }

    /// The retreats among the entries at `positions` that no later one there took back, the latest
    /// first.
    pub fn retreats_in(&self, Range { start, mut end }: Range<usize>) -> Vec<Retreat> {
        let mut standing = Vec::new();
        for &retreat in self.retreats.iter().rev().take_while(|it| it.position >= start) {
            if retreat.position < end {
                standing.push(retreat);
                end = retreat.from;
            }
        }
        standing
    }

    /// The position of the latest entry that undo can take back.
    pub fn latest_press(&self) -> Option<usize> {
        let mut others = self.others.iter().rev().peekable();
        (0..self.len()).rev().find(|&position| {
            others.next_if(|it| it.0 == position).is_none_or(|it| it.1.is_press())
        })
    }

    /// Keeps the first `count` entries, and all the retreats.
    pub fn truncate(&mut self, count: usize) {
        self.others.truncate(self.others_before(count));
        self.times.truncate(count);
    }

    pub fn shift(&mut self, shift: Moment) {
        self.times.iter_mut().for_each(|time| *time += shift);
    }

    fn others_before(&self, position: usize) -> usize {
        self.others.partition_point(|it| it.0 < position)
    }
}
