//! What counts as done in a step: what was written, corrected by the athlete's reports.

use core::mem;

use serde::Serialize;

use super::effort::{Picked, Taken};
use super::share::Amounts;
use crate::program::{Length, Load};
use crate::runtime::{Attempt, Report};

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
pub struct Reported {
    pub reps: Option<u32>,
    pub load: Option<Load>,
    pub distance: Option<Length>,
}

impl Reported {
    pub(crate) fn added_to(self, Taken { reps, reach }: Taken) -> Taken {
        Taken {
            reps: reps.saturating_add(self.reps.unwrap_or(0)),
            reach: reach.saturating_add(self.distance.map_or(0, |it| it.reach())),
        }
    }
}

/// One movement of a step, and what was reported for it.
pub struct Tally<'a> {
    pub picked: Picked<'a>,
    pub is_finished: bool,
    pub reported: Reported,
    /// The load that it takes from an earlier set, as none was reported.
    pub carried: Option<Load>,
}

impl<'a> Tally<'a> {
    /// The reps beyond what is written, with those of its earlier pieces, unless they fall short.
    pub fn excess(&self) -> Option<u64> {
        let mut whole = self.picked;
        let taken = mem::take(&mut whole.taken).reps;
        (u64::from(taken) + u64::from(self.reported.reps.unwrap_or(0)))
            .checked_sub(whole.worth()?.into())
            .map(|reps| reps * whole.sides())
    }

    /// The reps by which a report falls short of what is written.
    pub fn lack(&self) -> u64 {
        // A watch measures a whole run a little short.
        let distances = self.reported.distance.zip(self.picked.distance());
        let is_near = distances.is_some_and(|(done, all)| done.reach() >= all.reach() / 100 * 99);
        let lack = self.reported.reps.zip(self.picked.worth());
        let lack =
            lack.filter(|_| !(is_near && self.is_finished && self.picked.movement.reps.is_none()));
        lack.map_or(0, |(done, worth)| u64::from(worth.saturating_sub(done)) * self.picked.sides())
    }

    /// What counts as done. With `runs_on`, the reps beyond what is written count elsewhere.
    pub fn amounts(&self, is_scored: bool, runs_on: bool) -> Amounts<'a> {
        let Done { reps, load, distance } = self.done();
        let reps = self.picked.worth().filter(|_| runs_on).map_or(reps, |worth| worth.min(reps));
        let reps = u64::from(reps) * self.picked.sides();
        let amounts = Amounts::new(self.picked, is_scored, reps, load, distance);
        let sides = if reps > 0 { self.picked.sides() } else { 1 };
        Amounts {
            // A reported distance is all that was covered, and a lift with no reps still has its
            // load.
            reach: self.reported.distance.map_or(amounts.reach, |it| it.reach() * sides),
            heaviest: load,
            ..amounts
        }
    }

    /// Whether its load is the athlete's word, and not only what is written.
    pub fn has_reported_load(&self) -> bool {
        self.reported.load.or(self.carried).is_some()
    }

    fn attempt(&mut self, load: Load, made: bool) {
        let best = self.reported.load.filter(|_| self.reported.reps != Some(0));
        if made {
            self.reported.load = self.picked.best_of(best.into_iter().chain([load]));
            self.reported.reps =
                self.reported.reps.max(Some(self.picked.worth().unwrap_or(1).max(1)));
        } else if best.is_none_or(|it| it == load && self.reported.reps.is_none()) {
            self.reported.reps = Some(0);
        }
    }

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

    pub fn reps(&self) -> u32 {
        self.reported.reps.or_else(|| self.is_finished.then(|| self.picked.worth())?).unwrap_or(0)
    }

    #[inline]
    pub fn done(&self) -> Done {
        let (Self { picked, is_finished, reported, carried }, reps) = (self, self.reps());
        let was_missed = reported.reps == Some(0);
        let written_load = if *is_finished || reps > 0 { picked.load() } else { None };
        let written_distance = if reps > 0 { picked.distance() } else { None };
        Done {
            reps,
            load: reported.load.or(*carried).or(written_load).filter(|_| !was_missed),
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

/// The movements of a step that share its bar: those that have a load, or else all.
fn lifts<'a, 'b>(tallies: &'b mut [Tally<'a>]) -> impl Iterator<Item = &'b mut Tally<'a>> {
    let is_loaded = |it: &Tally<'_>| it.picked.movement.load.is_some();
    let any_is_loaded = tallies.iter().any(is_loaded);
    tallies.iter_mut().filter(move |it| is_loaded(it) || !any_is_loaded)
}

/// Applies `attempt` to its step, and gives its load with the unit that a bare number has there.
pub fn attempt(attempt: Attempt, tallies: &mut [Tally<'_>]) -> Load {
    let load = lifts(tallies).next().map_or(attempt.load, |it| it.picked.with_unit(attempt.load));
    lifts(tallies).for_each(|it| it.attempt(load, attempt.made));
    load
}

/// Corrects what attempts gave a step, a miss too.
pub fn reload(load: Load, tallies: &mut [Tally<'_>]) {
    for lift in lifts(tallies) {
        lift.reported.load = Some(lift.picked.with_unit(load));
        lift.reported.reps = lift.reported.reps.filter(|&reps| reps > 0);
    }
}

/// Applies `report` to the movements of its step.
pub fn apply(report: &Report, tallies: &mut [Tally<'_>]) {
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
        let taker = &mut tallies[taker.unwrap_or(0)];
        taker.reported.load = Some(taker.picked.with_unit(load));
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
