//! The stored form of a score that an athlete typed. A run keeps these values and not the text,
//! which a later release might parse differently.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::program::{Amount, Length, Level, Load, Millis, limits, validate};

/// What was said of one part. Which of the values there are depends on its kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entered {
    pub end: End,
    /// The time that counts: the part's own, or else that of its sets.
    pub time_ms: Option<Millis>,
    /// The workout clock at its end.
    pub clock_ms: Option<Millis>,
    /// The whole rounds or intervals.
    pub rounds: Option<u32>,
    /// The intervals that were begun, where no count says.
    pub intervals_begun: Option<u32>,
    /// Those beyond `rounds`, or else all of them.
    pub reps: Option<u64>,
    pub lowest: Option<u64>,
    /// The reps of the set that counts.
    pub set_reps: Option<Amount>,
    pub load: Option<Load>,
    /// That beyond `reps`, or else all of it.
    pub distance: Option<Length>,
    /// Whether the time is that of the whole part, though it is scored by its sets.
    pub is_in_all: bool,
    /// Whether the reps beyond `rounds` are from rounds that were left unfinished.
    pub is_uneven: bool,
    pub level: Option<Level>,
    pub tiebreak_ms: Option<Millis>,
    pub tiebreak_reps: Option<u32>,
    /// The load of each set, if they were listed. That of a missed set is zero.
    #[serde(default)]
    pub loads: Vec<Load>,
    /// Whether the part was modified when this was typed. An undo of the change does not alter that.
    #[serde(default)]
    pub is_modified: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    #[default]
    Finished,
    AsWritten,
    Capped,
    Unfinished,
    Disqualified,
    Withdrawn,
    DidNotStart,
}

impl End {
    /// Whether it leaves the athlete with no result.
    pub fn excludes(self) -> bool {
        matches!(self, Self::Disqualified | Self::Withdrawn | Self::DidNotStart)
    }
}

impl Entered {
    pub fn is_finished(&self) -> bool {
        matches!(self.end, End::Finished | End::AsWritten)
    }

    /// Whether it is within what can be typed, as one from a file may not be.
    pub fn is_sound(&self) -> bool {
        // Reps that are carried add to the rounds.
        self.rounds <= Some(limits::NUMBER + limits::HISTORY)
            && self.level.as_ref().is_none_or(|it| validate::is_tidy(&it.name))
    }
}
