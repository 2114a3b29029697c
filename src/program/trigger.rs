//! What starts a loop's interrupt: set times on the loop's clock, or a penalty.

use serde::{Deserialize, Serialize};

use super::Millis;

/// What sets off an [`Interrupt`](super::Interrupt).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Trigger {
    /// At regular times on the loop's own clock.
    #[non_exhaustive]
    Clock {
        /// The time of the first interrupt, which may be zero.
        first: Millis,
        /// The time from each interrupt to the next.
        every: Millis,
    },
    /// [`Input::Penalty`](crate::Input::Penalty).
    Penalty,
}

impl Trigger {
    /// A trigger that fires at `first`, and then at intervals of `every`.
    pub const fn clock(first: Millis, every: Millis) -> Self {
        Self::Clock { first, every }
    }
}
