//! What the loops around a step tell it.

use serde::Serialize;

use crate::program::Millis;

/// What a block is told of the loops around it. The nearest loop that has a value gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Context {
    /// The round, from 1.
    pub round: u32,
    /// Its position among its parent's child groups, from 0.
    pub position: u32,
    /// How many rounds there are, if that is fixed.
    pub total_rounds: Option<u32>,
    /// The reps of a scheme or a ladder.
    pub reps: Option<u32>,
    /// The interval, from 1.
    pub interval: Option<u32>,
    /// The length of the interval.
    pub interval_duration_ms: Option<Millis>,
}
