//! Athletes who share a loop.

use serde::{Deserialize, Serialize};

/// The athletes who share a loop's work, which runs once and as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Team {
    /// How many there are, from 2 to [`limits::TEAM`](super::limits::TEAM).
    pub size: u32,
    /// When the next athlete takes over. Absent if the athletes split the work as they like.
    pub turns: Option<Turns>,
}

/// When the next athlete of a [`Team`] takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Turns {
    /// With each round. Not for [`Repeat::Once`](super::Repeat::Once).
    Rounds,
    /// With each step of work. The loop then holds no other loop.
    Steps,
}

impl Team {
    /// `size` athletes, who split the work as they like.
    pub const fn new(size: u32) -> Self {
        Self { size, turns: None }
    }

    /// Makes the athletes take turns.
    #[must_use]
    pub const fn with_turns(self, turns: Turns) -> Self {
        Self { turns: Some(turns), ..self }
    }
}
