//! Finds the parts whose time says nothing, as the clock sets it or longer is better.

use super::{Loop, Movement, Repeat, ScoreKind};
use crate::catalogue;

/// What all the steps of a part are like, if that makes its time a poor score.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// It has no step yet.
    Unknown,
    Held,
    /// Countdowns in rounds, and what can be counted in them.
    Timed(ScoreKind),
    Other,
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
    pub fn of(movement: &Movement, around: Around) -> Self {
        if around != Around::Reps && movement.is_max_hold() {
            return Self::Held;
        } else if !movement.is_only_timed() || around == Around::Nothing {
            return Self::Other;
        }
        Self::Timed(match catalogue::describe(&movement.name) {
            it if it.is_a_hold() || movement.name.is_empty() => ScoreKind::Time,
            it if it.is_endurance() => ScoreKind::Distance,
            _ => ScoreKind::Reps,
        })
    }

    pub fn and(self, next: Self) -> Self {
        match (self, next) {
            (Self::Unknown, _) | (Self::Held, Self::Held) => next,
            (Self::Timed(ScoreKind::Time), Self::Timed(_)) => next,
            (Self::Timed(_), Self::Timed(ScoreKind::Reps)) => next,
            (Self::Timed(_), Self::Timed(_)) => self,
            _ => Self::Other,
        }
    }
}
