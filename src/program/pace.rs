//! Picks reps, distance or hold as the score of a part whose finishing time means nothing, because
//! a timer fixes it or because longer is better.

use super::{Loop, Movement, Repeat, ScoreKind};
use crate::catalogue::{self, Dimension};

/// What a step leaves the athlete to do better. Of the steps of a part, the greatest decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    /// It is a stretch, or a timer that names no movement.
    Nothing,
    Hold,
    Distance,
    Reps,
    /// The athlete ends it by getting it done.
    Race,
}

/// What the loops around a step give it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Around {
    Nothing,
    Rounds,
    /// Rounds, each with its reps.
    Reps,
}

impl Around {
    pub fn of(header: &Loop) -> Self {
        match header.reps_after(0) {
            Some(_) => Self::Reps,
            None if header.repeat == Repeat::Once => Self::Nothing,
            None => Self::Rounds,
        }
    }
}

impl Pace {
    /// `is_for_time` says that the workout has that goal, which only a max hold turns around.
    pub fn of(movement: &Movement, around: Around, is_for_time: bool) -> Self {
        let is_timed = movement.is_only_timed() && !is_for_time;
        if !(is_timed || (around != Around::Reps && movement.has_no_limit())) {
            return Self::Race;
        }
        match catalogue::describe(&movement.name) {
            it if !is_timed && !it.is_a_hold() => Self::Race,
            it if it.has_no_result() && !is_for_time => Self::Nothing,
            it if it.is_a_hold() => Self::Hold,
            it if it.takes(Dimension::Distance) && !it.takes(Dimension::Reps) => Self::Distance,
            _ => Self::Reps,
        }
    }

    pub fn kind(self) -> ScoreKind {
        match self {
            Self::Nothing | Self::Race => ScoreKind::Time,
            Self::Hold => ScoreKind::Hold,
            Self::Distance => ScoreKind::Distance,
            Self::Reps => ScoreKind::Reps,
        }
    }
}
