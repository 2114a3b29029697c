//! What counts as done in a step: what was written, corrected by the athlete's reports.

use serde::Serialize;

use super::Report;
use super::effort::{Picked, Taken};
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

/// The latest of each value that was reported for one movement.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reported {
    reps: Option<u32>,
    load: Option<Load>,
    distance: Option<Length>,
}

impl Reported {
    pub fn added_to(self, Taken { reps, reach }: Taken) -> Taken {
        Taken {
            reps: reps.saturating_add(self.reps.unwrap_or(0)),
            reach: reach.saturating_add(self.distance.map_or(0, |it| it.reach())),
        }
    }
}

/// One movement of a step, and what was reported for it.
pub(super) struct Tally<'a> {
    pub picked: Picked<'a>,
    pub is_finished: bool,
    pub reported: Reported,
}

impl Tally<'_> {
    /// Whether a report says that all of it was done.
    pub fn is_reported_in_full(&self) -> bool {
        self.picked.worth().is_some_and(|worth| self.reported.reps >= Some(worth))
    }

    /// What was reported, less an amount that falls short of the written one.
    pub fn beyond_what_is_written(&self) -> Reported {
        match self.picked.worth().is_some() && !self.is_reported_in_full() {
            true => Reported { load: self.reported.load, ..Reported::default() },
            false => self.reported,
        }
    }

    pub fn done(&self) -> Done {
        let Self { picked, is_finished, reported } = self;
        let reps = reported.reps.or(picked.worth().filter(|_| *is_finished)).unwrap_or(0);
        let was_attempted = *is_finished || reps > 0;
        let was_missed = reported.reps == Some(0);
        let written_load = picked.load().filter(|_| was_attempted);
        let written_distance = picked.distance().filter(|_| reps > 0);
        Done {
            reps,
            load: reported.load.or(written_load).filter(|_| !was_missed),
            distance: reported.distance.or(written_distance),
        }
    }

    fn report_distance(&mut self, distance: Length) {
        let Self { picked, reported, .. } = self;
        reported.distance = Some(distance);
        if picked.movement.distance.is_some() && picked.movement.reps.is_none() {
            let is_whole = picked.distance().is_none_or(|whole| distance.reach() >= whole.reach());
            reported.reps = Some((is_whole && picked.taken.reps == 0).into());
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
        tallies[taker.unwrap_or(0)].reported.load = Some(load);
    }
    if let (Some(mut left), Some((last, others))) = (report.reps, tallies.split_last_mut()) {
        for tally in others {
            let share = tally.picked.worth().map_or(left, |worth| worth.min(left));
            tally.reported.reps = Some(share);
            left -= share;
        }
        last.reported.reps = Some(left);
    }
}
