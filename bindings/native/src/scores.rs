//! Leaderboards.

use crate::error::Result;
use crate::twins::Score;
use crate::values::{Count, HasTwin as _, read};

/// The place of each score, from 1. Equal scores share one.
#[uniffi::export]
fn places(scores: Vec<Score>) -> Result<Vec<Count>> {
    let scores: Vec<wodloop::Score> = read("scores", scores)?;
    Ok(wodloop::places(&scores)?.twin())
}

/// Whether `first` ranks ahead of `second`, as a new personal best does of the old.
#[uniffi::export]
fn beats(first: Score, second: Score) -> Result<bool> {
    let scores: [wodloop::Score; 2] = [read("first", first)?, read("second", second)?];
    Ok(wodloop::places(&scores)? == [1, 2])
}
