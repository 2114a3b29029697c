//! Limits on human speed and strength, for spotting impossible scores. Each is well beyond the
//! world record, so that a real result is never taken for a typo.

use super::description::Description;
use super::entry::{Dimension, Equipment};
use super::spelling::mentions;

/// A sprint is kept up for no more metres than these.
const SPRINT: u64 = 200;

/// After so many metres of one piece, everybody has slowed down again.
const MIDDLE_DISTANCE: u64 = 2000;

/// The milliseconds that each metre takes.
#[derive(Clone, Copy)]
pub struct Speed {
    in_a_sprint: u64,
    after_that: u64,
    when_far: u64,
}

impl Speed {
    /// 100 m in 0:07.5, a mile in 3:03 and 5 km in 10:51. The records are 0:09.58, 3:43 and 12:35.
    const RUN: Self = Self { in_a_sprint: 75, after_that: 120, when_far: 140 };
    /// 500 m in 0:59 and 2 km in 4:14, where the records on an erg are about 1:10 and 5:35.
    const ROW: Self = Self { in_a_sprint: 100, after_that: 130, when_far: 140 };
    /// 50 m in 0:12.5 and 1,500 m in 9:30, which leaves room for fins.
    const SWIM: Self = Self { in_a_sprint: 250, after_that: 400, when_far: 400 };
    /// 90 km in an hour. What is not in the catalogue may be as fast.
    pub const BIKE: Self = Self { in_a_sprint: 25, after_that: 40, when_far: 40 };

    /// The milliseconds for `meters` in all, which are covered in so many `pieces`.
    pub fn over(self, meters: u64, pieces: u64) -> u64 {
        let [sprinted, near] =
            [SPRINT, MIDDLE_DISTANCE].map(|it| meters.min(pieces.max(1).saturating_mul(it)));
        (sprinted * self.in_a_sprint + (near - sprinted) * self.after_that)
            .saturating_add((meters - near) * self.when_far)
    }
}

impl Description {
    /// The fewest milliseconds that a calorie takes. The record is about 100 calories in a minute.
    pub const CALORIE_MS: u64 = 200;

    pub fn top_speed(&self) -> Speed {
        match self.entry.filter(|_| self.is_plain).map(|it| it.id()) {
            None | Some("bike" | "air-bike" | "bike-erg" | "cardio" | "drill") => Speed::BIKE,
            // `Bike sprint`
            Some("sprint") if !self.is_exact => Speed::BIKE,
            Some("row") => Speed::ROW,
            Some("swim" | "freestyle" | "backstroke" | "breaststroke" | "butterfly") => Speed::SWIM,
            Some(_) => Speed::RUN,
        }
    }

    /// The fewest milliseconds that a rep takes.
    pub fn rep_ms(&self) -> u64 {
        let Some(entry) = self.entry.filter(|_| self.is_plain) else { return 25 };
        match (self.family(), entry.equipment()) {
            // Its reps may be calories or metres.
            _ if !self.takes(Dimension::Reps) => self.top_speed().in_a_sprint,
            (_, Equipment::Rope) => 1000,
            _ if mentions(entry.id(), "burpee") => 600,
            _ if self.is_olympic() => 500,
            (Some("squat" | "lunge"), _)
            | (_, Equipment::Bar | Equipment::Rings | Equipment::Box | Equipment::Ball) => 300,
            (Some("up"), _) => 200,
            _ if self.takes_a_load() => 200,
            // Speed skipping is the fastest, at under 8 jumps a second.
            _ => 80,
        }
    }

    /// The most kilograms that it is done with, if it is a barbell lift.
    pub fn most_kilograms(&self) -> Option<u16> {
        let most = if self.is_olympic() { 350 } else { 900 };
        (self.is_plain && self.is_a_barbell_lift() && self.family() != Some("lift")).then_some(most)
    }

    fn is_olympic(&self) -> bool {
        matches!(self.family(), Some("snatch" | "clean" | "jerk" | "thruster" | "cluster"))
    }
}
