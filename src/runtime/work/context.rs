//! What a step inherits from the loops around it: the round, the interval and a scheme's reps.

use serde::Serialize;

use crate::program::Millis;

/// What a step or loop inherits from the loops around it. Each value comes from the nearest loop
/// that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Context {
    /// The round, from 1.
    pub round: u32,
    /// The position of the step or loop in its parent's body, from 0.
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
