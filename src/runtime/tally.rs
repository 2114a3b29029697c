//! What counts as done in a step: what was written, corrected by the athlete's reports.

use serde::Serialize;

use super::Report;
use super::effort::Picked;
use crate::program::{Length, Load};

/// What counts as done of one movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Done {
    /// The reps. A calorie is one rep, and so is a whole distance.
    pub reps: u32,
    /// The load, unless no rep was made with it.
    pub load: Option<Load>,
    /// The distance.
    pub distance: Option<Length>,
}

/// One movement of a step, and the latest of each value reported for it.
pub(crate) struct Tally<'a> {
    picked: Picked<'a>,
    is_finished: bool,
    reps: Option<u32>,
    load: Option<Load>,
    distance: Option<Length>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(picked: Picked<'a>, is_finished: bool) -> Self {
        Self { picked, is_finished, reps: None, load: None, distance: None }
    }

    /// The reps that it is worth as written, if it says.
    fn worth(&self) -> Option<u32> {
        let picked = &self.picked;
        let whole_distance = picked.movement.distance.filter(|_| !picked.movement.is_max_effort());
        picked.reps().or(picked.calories()).or(whole_distance.map(|_| 1))
    }

    /// Whether a report says that all of it was done.
    pub fn is_reported_in_full(&self) -> bool {
        self.worth().is_some_and(|worth| self.reps >= Some(worth))
    }

    pub fn done(&self) -> Done {
        let as_written = self.worth().filter(|_| self.is_finished);
        let reps = self.reps.or(as_written).unwrap_or(0);
        let was_attempted = self.is_finished || reps > 0;
        let was_missed = self.reps == Some(0);
        let written_load = self.picked.load().filter(|_| was_attempted);
        let written_distance = self.picked.distance().filter(|_| reps > 0);
        Done {
            reps,
            load: self.load.or(written_load).filter(|_| !was_missed),
            distance: self.distance.or(written_distance),
        }
    }

    fn report_distance(&mut self, distance: Length) {
        self.distance = Some(distance);
        let picked = &self.picked;
        if picked.movement.distance.is_some() && picked.movement.reps.is_none() {
            let is_whole = picked.distance().is_none_or(|whole| distance.reach() >= whole.reach());
            self.reps = Some(is_whole.into());
        }
    }
}

/// Applies `report` to the movements of its step.
pub(super) fn apply(report: &Report, tallies: &mut [Tally<'_>]) {
    let tallies = match report.movement.map(|named| named as usize) {
        Some(named) => &mut tallies[named..=named],
        None => tallies,
    };
    if let Some(distance) = report.distance {
        let taker = tallies.iter().position(|it| it.picked.movement.distance.is_some());
        tallies[taker.unwrap_or(0)].report_distance(distance);
    }
    if let Some(load) = report.load {
        let taker = tallies.iter().position(|it| it.picked.movement.load.is_some());
        tallies[taker.unwrap_or(0)].load = Some(load);
    }
    if let (Some(mut left), Some((last, others))) = (report.reps, tallies.split_last_mut()) {
        for tally in others {
            let share = tally.worth().map_or(left, |worth| worth.min(left));
            tally.reps = Some(share);
            left -= share;
        }
        last.reps = Some(left);
    }
}
