//! The totals of a lap or a session.

use crate::fit::file;
use crate::fit::losses::{Loss, Losses};
use crate::fit::sport::{self, Profile};
use crate::runtime::work::Amounts;

/// What some work adds up to.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    reps: u64,
    calories: u64,
    reach: u64,
}

impl Sum {
    pub fn of(amounts: &Amounts<'_>) -> Self {
        let (reps, calories) = amounts.reps_and_calories();
        Self { reps, calories, reach: amounts.reach }
    }

    pub fn plus(self, more: Self) -> Self {
        Self {
            reps: self.reps.saturating_add(more.reps),
            calories: self.calories.saturating_add(more.calories),
            reach: self.reach.saturating_add(more.reach),
        }
    }

    /// Its cycles, calories and distance as fields, where all ones stand for none. Cycles are reps
    /// only in some sports. In others they would be read as strides or strokes.
    pub fn fields(self, profile: Profile, losses: &mut Losses) -> (u32, u16, u32) {
        let (reps, calories) = (u32::try_from(self.reps).ok(), u16::try_from(self.calories).ok());
        let distance = file::centimeters(self.reach);
        if reps.and(calories).and(distance).is_none() {
            losses.add(Loss::TooLarge, "The totals");
        }
        (
            reps.filter(|&it| it > 0 && sport::counts_reps(profile)).unwrap_or(u32::MAX),
            calories.filter(|&it| it > 0).unwrap_or(u16::MAX),
            distance.filter(|&it| it > 0).unwrap_or(u32::MAX),
        )
    }
}
