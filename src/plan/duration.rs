//! How long a plan or one of its sections lasts.

use core::fmt;

use serde::Serialize;

use crate::program::nodes::Times;
use crate::program::{Millis, limits};

/// How long something lasts if no timer is skipped or changed, and no penalty is taken.
///
/// It displays as `27:00`, `3:00 to 10:00`, `up to 10:00`, `at least 3:00` or `no set time`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlanDuration {
    /// The shortest that a run can last, with steps that have no timer taking no time.
    pub least_ms: Millis,
    /// The longest that a run can last. Absent if a step has no timer and no clock around it, or if
    /// a loop has no end.
    pub most_ms: Option<Millis>,
}

impl PlanDuration {
    pub(super) fn of(times: Times) -> Self {
        let (least_ms, most_ms) = times.within(limits::LONGEST_TIME);
        Self { least_ms, most_ms }
    }
}

impl fmt::Display for PlanDuration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least_ms, self.most_ms) {
            (Millis::ZERO, None) => f.write_str("no set time"),
            (least, None) => write!(f, "at least {least}"),
            (least, Some(most)) if least == most => write!(f, "{most}"),
            (Millis::ZERO, Some(most)) => write!(f, "up to {most}"),
            (least, Some(most)) => write!(f, "{least} to {most}"),
        }
    }
}
