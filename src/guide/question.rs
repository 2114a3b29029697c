//! A question for the athlete about what presses cannot tell, such as the load of a set.

use alloc::string::String;

use serde::{Deserialize, Serialize};

use crate::program::LengthUnit;
use crate::runtime::work::{Picked, Tally};

/// One field of a form, which [`Runtime::answer`](crate::Runtime::answer) fills in or clears.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Question {
    /// What it asks for.
    pub kind: QuestionKind,
    /// The number of the score that the answer affects, from 1.
    pub part: u32,
    /// The number of its step, unless it is about the whole part.
    pub step: Option<u32>,
    /// Its movement in that step, from 0.
    pub movement: u32,
    /// `Set 2: 5 Back squat`, `Rounds and reps` and the like.
    pub text: String,
    /// The unit of an answer that is a bare number, such as `reps`, `cal`, `kg` or `m`.
    pub unit: Option<String>,
    /// Whether the value is known already, so that an answer would only correct it.
    pub optional: bool,
    /// What the athlete has said.
    pub answer: Option<String>,
    /// The value that counts while there is no answer. For a set that is under way, the value that
    /// will count once the set is finished.
    pub assumed: Option<String>,
}

/// What a [`Question`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum QuestionKind {
    /// A whole [typed score](crate::Program::score).
    Score,
    /// An AMRAP's score, such as `12+7`.
    RoundsAndReps,
    /// Whether all the intervals were done. The answer is `yes` or `no`.
    AsWritten,
    /// The total reps of a part that was cut short.
    RepsInAll,
    /// The reps or calories of a movement.
    Reps,
    /// The reps of a max effort that no press reached before the clock ran out. The fixed work
    /// before the max effort then counts as done.
    RepsBeyond,
    /// The load of a lift, or of a complex.
    Load,
    /// The distance of a movement.
    Distance,
}

/// The unit of a distance that is given as a bare number. Nobody counts part of a run in miles.
pub(super) fn length_unit(picked: &Picked<'_>) -> LengthUnit {
    let written = picked.movement.distance.map(|it| it.unit);
    let is_short = |it: &LengthUnit| matches!(it, LengthUnit::Feet | LengthUnit::Yards);
    written.filter(is_short).unwrap_or(LengthUnit::Meters)
}

/// The movements of a step that are lifted with one and the same bar as the `first`.
pub(super) fn on_the_bar(tallies: &[Tally<'_>], first: usize) -> impl Iterator<Item = usize> {
    let lifts = (0..tallies.len()).filter(|&it| tallies[it].picked.may_be_loaded());
    lifts.filter(move |&it| tallies[it].picked.movement.load == tallies[first].picked.movement.load)
}
