//! Leaderboards and personal bests.

use crate::arguments::read;
use crate::error::Result;
use crate::twins::{Lift, Score};
use crate::values::{Count, HasTwin as _};

/// The place of each score, from 1. Equal scores share one.
#[uniffi::export]
pub fn places(scores: Vec<Score>) -> Result<Vec<Count>> {
    let scores: Vec<wodloop::Score> = read("scores", scores)?;
    Ok(wodloop::places(&scores)?.twin())
}

/// The heaviest set among `scores` for each lift and count of reps, such as a five-rep best.
#[uniffi::export]
pub fn best_lifts(scores: Vec<Score>) -> Result<Vec<Lift>> {
    let scores: Vec<wodloop::Score> = read("scores", scores)?;
    Ok(wodloop::best_lifts(&scores).twin())
}

/// Orders scores of one part, best first: below 0 if `first` is the better, and 0 if they are equal.
#[uniffi::export]
pub fn rank(first: Score, second: Score) -> Result<Count> {
    let first: wodloop::Score = read("first", first)?;
    Ok((first.rank(&read("second", second)?) as i32).twin())
}
