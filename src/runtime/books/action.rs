//! An entry of the input log: a host's input in the form that a run keeps and saves.

use alloc::boxed::Box;

use serde::{Deserialize, Serialize};

use crate::runtime::protocol::Moment;
use crate::runtime::{Attempt, Input, Report};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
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
    Extend(i32),
    AddRound,
    DropRound,
    Back,
    NoteFinish,
    // Only a shared run keeps these three. Any other keeps what came of them.
    NextFor(u32),
    Undo,
    Withdraw(Box<Withdrawal>),
}

/// Takes back one `figure` of all that was reported for a `movement` of a `step`, or for any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Withdrawal {
    pub step: u32,
    pub movement: Option<u32>,
    pub figure: Figure,
}

/// One of the values of a [`Report`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    Reps,
    Load,
    Distance,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub at_ms: Moment,
    pub input: Action,
}

impl Action {
    /// That of any `input` but a tick or a metric.
    pub fn of(input: &Input) -> Option<Self> {
        Some(match *input {
            Input::Tick | Input::Metric(_) => return None,
            Input::Start => Self::Start,
            Input::Next => Self::Next,
            Input::NextFor(step) => Self::NextFor(step),
            Input::Pause => Self::Pause,
            Input::Resume => Self::Resume,
            Input::FinishRound => Self::FinishRound,
            Input::Stop => Self::Stop,
            Input::Abort => Self::Abort,
            Input::Undo => Self::Undo,
            Input::Report(report) => Self::Report(Box::new(report)),
            Input::Penalty => Self::Penalty,
            Input::FinishPart => Self::FinishPart,
            Input::SkipPart => Self::SkipPart,
            Input::Attempt(attempt) => Self::Attempt(Box::new(attempt)),
            Input::Extend(by) => Self::Extend(by),
            Input::AddRound => Self::AddRound,
            Input::DropRound => Self::DropRound,
            Input::Back => Self::Back,
            Input::NoteFinish => Self::NoteFinish,
        })
    }

    /// Whether undo can take it back.
    pub fn is_press(&self) -> bool {
        !matches!(
            self,
            Self::Start | Self::Pause | Self::Resume | Self::Report(_) | Self::Attempt(_)
        )
    }

    /// The number of the step that it is about, if it is about one.
    pub fn step_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Report(report) => report.step.as_mut(),
            Self::Attempt(attempt) => attempt.step.as_mut(),
            Self::Withdraw(withdrawal) => Some(&mut withdrawal.step),
            _ => None,
        }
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
            Self::Extend(by) => Input::Extend(*by),
            Self::AddRound => Input::AddRound,
            Self::DropRound => Input::DropRound,
            Self::Back => Input::Back,
            Self::NoteFinish => Input::NoteFinish,
            Self::NextFor(step) => Input::NextFor(*step),
            Self::Undo => Input::Undo,
            Self::Withdraw(_) => Input::Tick,
        }
    }
}
