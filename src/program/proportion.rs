//! A work-to-rest ratio such as `1:2`, which sets a timer by how long the work before it took.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::{Millis, limits};

/// A ratio of work to rest, such as `1:2` for a rest that is twice as long as the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Proportion {
    /// The work's share, from 1 to 9.
    pub work: u8,
    /// The timer's share, from 1 to 9.
    pub rest: u8,
    /// Whether the work is only the statement right above the timer. Otherwise it is all the work
    /// since the start of the round or the latest rest.
    pub of_last_step: bool,
}

impl Proportion {
    /// As long as the work.
    pub const EQUAL: Self = Self::new(1, 1);

    /// `work` to `rest`, for all the work since the latest rest.
    pub const fn new(work: u8, rest: u8) -> Self {
        Self { work, rest, of_last_step: false }
    }

    /// The length that goes with work that took `worked`, within the limits on a timer.
    pub(crate) fn of(self, worked: Millis) -> Millis {
        let millis = u64::from(worked.as_millis()) * u64::from(self.rest) / u64::from(self.work);
        let length = Millis::from_millis(u32::try_from(millis).unwrap_or(u32::MAX));
        length.clamp(limits::SHORTEST_TIME, limits::LONGEST_TIME)
    }
}

/// The bare ratio: `1:2`.
impl fmt::Display for Proportion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.work, self.rest)
    }
}
