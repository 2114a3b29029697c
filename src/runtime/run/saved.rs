//! Saving a run, and restoring it by replay.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::time::Duration;

use super::held::Held;
use super::journal::{Item, OWN, checked_id};
use super::runtime::Runtime;
use crate::program::{Parts, Program};
use crate::resolved::{Options, Resolved};
use crate::runtime::books::Entry;
use crate::runtime::history::Subject;
use crate::runtime::protocol::{Entered, Moment};
use crate::runtime::{HostTime, Ignored, Metric};

/// A whole run, to store through serde. Every later release of wodloop restores it.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedRun {
    pub(crate) program: Program,
    /// Kept so that a later change to how parts are found cannot rescore the run.
    pub(crate) parts: Parts,
    pub(crate) options: Options,
    pub(crate) inputs: Vec<Entry>,
    pub(crate) metrics: Vec<(Subject, Metric)>,
    pub(crate) seen_ms: Moment,
    pub(crate) scores: Vec<(u32, Entered)>,
    /// The id of each input that was merged, by its position from 0. With any, `inputs` has all
    /// that the run was given, and not only what came of it.
    pub(crate) ids: Vec<(u32, u64)>,
    pub(crate) held: Vec<Held>,
}

/// Why a saved run cannot be restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// A time is out of range, or before the one that precedes it.
    #[error("the saved run is damaged: its times are out of order or out of range")]
    Times,
    /// A saved input has no effect at its place in the run.
    #[error("the saved run is damaged: input {number} does not apply, as {reason}")]
    #[non_exhaustive]
    Input {
        /// Which input, from 1.
        number: usize,
        /// Why the input was ignored.
        reason: Ignored,
    },
    /// A metric is out of range, or belongs to no step or record.
    #[error("the saved run is damaged: a metric is out of range or belongs to nothing")]
    Metric,
    /// A typed score is out of range, or for a part that the program does not have.
    #[error("the saved run is damaged: a score is out of range or for no part")]
    Score,
    /// The id of a merged input is out of order, or for an input that the run does not have.
    #[error("the saved run is damaged: an id is out of order or for no input")]
    Ids,
}

impl Runtime {
    /// All that is needed to carry on later.
    pub fn save(&self) -> SavedRun {
        let (mut inputs, mut ids) = (Vec::new(), Vec::new());
        match &self.journal {
            None => inputs = self.log.entries_from(0),
            Some(journal) => {
                for (position, Item { id, entry, .. }) in (0..).zip(&journal.items) {
                    inputs.push(entry.clone());
                    ids.extend((*id != OWN).then_some((position, *id)));
                }
            }
        }
        SavedRun {
            program: self.program().clone(),
            parts: self.resolved().parts().clone(),
            options: self.options().clone(),
            inputs,
            ids,
            held: self.journal.as_ref().map(|it| it.held.clone()).unwrap_or_default(),
            metrics: self.remarks.all_metrics().map(|(on, metric)| (on, metric.clone())).collect(),
            seen_ms: self.clock.seen(),
            scores: self.entered.iter().map(|(position, it)| (position, it.clone())).collect(),
        }
    }

    /// The run as it was saved, for a host whose clock has kept its origin, as Unix time does.
    ///
    /// The next input catches up with the time that has passed since.
    ///
    /// # Errors
    /// If the saved inputs or metrics could not have come from a run of its program.
    pub fn restore(saved: SavedRun) -> Result<Self, RestoreError> {
        saved.check_times()?;
        let mut runtime =
            Self::of(Arc::new(Resolved::with_parts(saved.parts, saved.program, saved.options)));
        runtime.take_inputs(&saved.inputs, &saved.ids)?;
        if let Some(journal) = &mut runtime.journal {
            journal.held = saved.held.clone();
        }
        runtime.play_until(saved.seen_ms, &mut ());
        for (subject, metric) in &saved.metrics {
            let ledger = &runtime.engine.ledger;
            let (number, count) = match *subject {
                Subject::Step(number) => (number, ledger.steps.len()),
                Subject::Record(id) => (id, ledger.records.len()),
            };
            let exists = (1..=count).contains(&(number as usize));
            if !exists || runtime.remarks.attach(*subject, metric).is_err() {
                return Err(RestoreError::Metric);
            }
        }
        let parts = runtime.resolved().parts();
        let count = parts.all().len() + parts.totals().len();
        if saved.scores.iter().any(|(position, it)| *position as usize >= count || !it.is_sound()) {
            return Err(RestoreError::Score);
        }
        saved.scores.into_iter().for_each(|(position, it)| *runtime.entered.at(position) = it);
        Ok(runtime)
    }

    /// Replays the `inputs` of a saved run, or puts them in its journal if it has any `ids`.
    #[inline(never)]
    fn take_inputs(&mut self, inputs: &[Entry], ids: &[(u32, u64)]) -> Result<(), RestoreError> {
        let mut later_ids = ids;
        for (position, entry) in inputs.iter().enumerate() {
            let outcome = match *later_ids {
                _ if ids.is_empty() => self.replay(entry),
                [(of, id), ref later @ ..] if of as usize == position => {
                    later_ids = later;
                    checked_id(id).and_then(|id| self.journal().admit(id, entry.clone())).map(drop)
                }
                _ => {
                    self.journal().items.push(Item::new(OWN, entry.clone()));
                    Ok(())
                }
            };
            outcome.map_err(|reason| RestoreError::Input { number: position + 1, reason })?;
        }
        if later_ids.is_empty() { Ok(()) } else { Err(RestoreError::Ids) }
    }

    /// Restores a run for a host whose clock has a new origin, as after a reboot. `now` is that
    /// clock's reading, and `away` is how long ago the run had its last input.
    ///
    /// The next input catches up with the time away.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore).
    pub fn restore_after(
        mut saved: SavedRun,
        now: impl Into<HostTime>,
        away: Duration,
    ) -> Result<Self, RestoreError> {
        saved.check_times()?;
        let away = HostTime::from_millis(u64::try_from(away.as_millis()).unwrap_or(u64::MAX));
        let shift = now.into().moment() - away.moment() - saved.seen_ms;
        saved.seen_ms += shift;
        saved.inputs.iter_mut().for_each(|entry| entry.at_ms += shift);
        Self::restore(saved)
    }
}

impl SavedRun {
    fn check_times(&self) -> Result<(), RestoreError> {
        let latest = HostTime::MAX.moment();
        let times = self.inputs.iter().map(|entry| entry.at_ms);
        // A merged input may wait for its time.
        let last = if self.ids.is_empty() { self.seen_ms } else { latest };
        let in_order = [-latest].into_iter().chain(times).chain([last]).is_sorted()
            && (-latest..=latest).contains(&self.seen_ms);
        if in_order { Ok(()) } else { Err(RestoreError::Times) }
    }
}
