//! The inputs that had an effect. Replaying them rebuilds a run, for undo and for restoring.

use alloc::boxed::Box;

use serde::{Deserialize, Serialize};

use super::clock::Moment;
use super::{Attempt, Input, Report};

/// An input as it is logged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Start,
    Next,
    Pause,
    Resume,
    FinishRound,
    Stop,
    Abort,
    /// Boxed, since nearly every entry is a bare press.
    Report(Box<Report>),
    Penalty,
    FinishPart,
    SkipPart,
    Attempt(Box<Attempt>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub at_ms: Moment,
    pub input: Action,
}

impl Action {
    /// Whether undo can take it back.
    pub fn is_press(&self) -> bool {
        !matches!(
            self,
            Self::Start | Self::Pause | Self::Resume | Self::Report(_) | Self::Attempt(_)
        )
    }

    pub fn to_input(&self) -> Input {
        match self {
            Self::Start => Input::Start,
            Self::Next => Input::Next,
            Self::Pause => Input::Pause,
            Self::Resume => Input::Resume,
            Self::FinishRound => Input::FinishRound,
            Self::Stop => Input::Stop,
            Self::Abort => Input::Abort,
            Self::Report(report) => Input::Report(**report),
            Self::Penalty => Input::Penalty,
            Self::FinishPart => Input::FinishPart,
            Self::SkipPart => Input::SkipPart,
            Self::Attempt(attempt) => Input::Attempt(**attempt),
        }
    }
}
