//! When work breaks into a loop.

use serde::{Deserialize, Serialize};

use super::Millis;

/// What sets off an [`Interrupt`](super::Interrupt).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Trigger {
    /// Marks on the loop's own clock.
    #[non_exhaustive]
    Clock {
        /// The time of the first mark, which may be zero.
        first: Millis,
        /// The time from each mark to the next.
        every: Millis,
    },
    /// [`Input::Penalty`](crate::Input::Penalty).
    Penalty,
}

impl Trigger {
    /// A mark at `first`, and then one `every` so long.
    pub const fn clock(first: Millis, every: Millis) -> Self {
        Self::Clock { first, every }
    }
}
