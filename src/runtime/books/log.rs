//! The inputs that had an effect. Replaying them rebuilds a run, for undo and for restoring.

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::chunked::Chunked;
use crate::runtime::protocol::Moment;
use crate::runtime::{Attempt, Input, Report};

/// An input as it is stored.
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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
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

    /// The number of the step that it is about, if it is about one.
    pub fn step_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Report(report) => report.step.as_mut(),
            Self::Attempt(attempt) => attempt.step.as_mut(),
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
        }
    }
}

/// A long run is nearly all `next`, so that takes only its time, and other actions are kept aside.
#[derive(Clone, Debug, Default)]
pub struct Log {
    times: Chunked<Moment>,
    /// Each action but `next`, with its position among them all, in order.
    others: Vec<(usize, Action)>,
}

impl Log {
    pub fn len(&self) -> usize {
        self.times.len()
    }

    pub fn push_next(&mut self, at_ms: Moment) {
        self.times.push(at_ms);
    }

    pub fn push(&mut self, at_ms: Moment, action: Action) {
        self.others.push((self.len(), action));
        self.times.push(at_ms);
    }

    pub fn time_of(&self, position: usize) -> Option<Moment> {
        self.times.get(position).copied()
    }

    /// The entries from `position` on.
    pub fn entries_from(&self, position: usize) -> impl Iterator<Item = Entry> {
        let mut others = self.others[self.others_before(position)..].iter().peekable();
        (position..self.len()).map(move |position| {
            let other = others.next_if(|it| it.0 == position);
            Entry {
                at_ms: self.times[position],
                input: other.map_or(Action::Next, |it| it.1.clone()),
            }
        })
    }

    /// Each report, with its position.
    pub fn reports(&self) -> impl Iterator<Item = (usize, &Report)> {
        self.others.iter().filter_map(|(position, action)| match action {
            Action::Report(report) => Some((*position, &**report)),
            _ => None,
        })
    }

    /// The position of the latest entry that undo can take back.
    pub fn latest_press(&self) -> Option<usize> {
        let mut others = self.others.iter().rev().peekable();
        (0..self.len()).rev().find(|&position| {
            others.next_if(|it| it.0 == position).is_none_or(|it| it.1.is_press())
        })
    }

    /// Keeps the first `count` entries.
    pub fn truncate(&mut self, count: usize) {
        self.others.truncate(self.others_before(count));
        self.times.truncate(count);
    }

    pub fn shift(&mut self, shift: Moment) {
        self.times.iter_mut().for_each(|time| *time += shift);
    }

    fn others_before(&self, position: usize) -> usize {
        self.others.partition_point(|it| it.0 < position)
    }
}
