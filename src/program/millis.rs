//! `Millis`: a length of time, or a reading of the workout clock, in whole milliseconds.

use core::fmt;
use core::time::Duration;

use serde::{Deserialize, Serialize};

use super::spell::{Spell, digits, display_by_spelling, write_thousandths};

/// Workout time in whole milliseconds: a length, or a reading of the workout clock.
///
/// It displays as a gym clock does: `0:45`, `3:42.5`, `1:30:00`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Millis(u32);

impl Millis {
    /// No time at all, or the start of the workout.
    pub const ZERO: Self = Self(0);
    pub(crate) const MINUTE: Self = Self::from_secs(60);

    /// That many milliseconds.
    pub const fn from_millis(millis: u32) -> Self {
        Self(millis)
    }

    /// That many seconds, saturating.
    pub const fn from_secs(secs: u32) -> Self {
        Self(secs.saturating_mul(1000))
    }

    /// That many milliseconds, saturating.
    pub(crate) fn at_most(millis: u64) -> Self {
        Self(u32::try_from(millis).unwrap_or(u32::MAX))
    }

    /// The number of milliseconds.
    pub const fn as_millis(self) -> u32 {
        self.0
    }

    /// The number of whole seconds.
    pub const fn as_secs(self) -> u32 {
        self.0 / 1000
    }

    /// The time from `earlier` to `self`, or zero if `earlier` is later.
    #[must_use]
    pub const fn since(self, earlier: Self) -> Self {
        Self(self.0.saturating_sub(earlier.0))
    }

    pub(crate) const fn plus(self, length: Self) -> Self {
        Self(self.0.saturating_add(length.0))
    }
}

impl From<Millis> for Duration {
    fn from(millis: Millis) -> Self {
        Self::from_millis(millis.0.into())
    }
}

impl Spell for Millis {
    fn spell(&self, out: &mut impl fmt::Write) -> fmt::Result {
        let (secs, hours) = (self.as_secs(), self.as_secs() / 3600);
        if hours > 0 {
            hours.spell(out)?;
            out.write_char(':')?;
        }
        digits(out, secs / 60 % 60, if hours > 0 { 2 } else { 1 })?;
        out.write_char(':')?;
        digits(out, secs % 60, 2)?;
        write_thousandths(out, self.0 % 1000)
    }
}

display_by_spelling!(Millis);
