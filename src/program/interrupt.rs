//! Work that breaks into a loop.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Millis, Statement};

/// Steps that break into a loop, while all that runs inside it waits. They are not scored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Interrupt {
    /// What sets it off.
    pub trigger: Trigger,
    /// At least one step of work or rest, and no loop.
    pub steps: Vec<Statement>,
}

/// What sets off an [`Interrupt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Trigger {
    /// Marks on the loop's own clock.
    Clock {
        /// The time of the first mark, which may be zero.
        first: Millis,
        /// The time from each mark to the next.
        every: Millis,
    },
    /// [`Input::Penalty`](crate::Input::Penalty).
    Penalty,
}

impl Interrupt {
    /// `steps`, whenever `trigger` says.
    pub const fn new(trigger: Trigger, steps: Vec<Statement>) -> Self {
        Self { trigger, steps }
    }
}
