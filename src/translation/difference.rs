//! Each way in which a script can differ from its text, in words.

use super::matching::Lack;
use super::needs::Role;
use crate::reading::{Explanation, Finding, Severity};

#[derive(Clone, Copy, PartialEq)]
pub enum Difference {
    NoText,
    TextTooLong,
    ScriptTooLong,
    /// With a count that tells two at one place apart.
    NotInSource(Lack, usize),
    Amount,
    Movement,
    OnlyANote,
    OneSide,
    OneLevel,
}

impl Finding for Difference {
    fn explain(self) -> Explanation {
        let (message, help) = match self {
            Self::TextTooLong => {
                ("the text is longer than 64 KiB", "give a day or a week at a time")
            }
            Self::ScriptTooLong => (
                "the script has more than 20,000 steps, notes and amounts to compare",
                "give a day or a week at a time",
            ),
            Self::NoText => {
                return (
                    Severity::Error,
                    "empty-script",
                    "the text is empty".into(),
                    "give the workout to translate",
                );
            }
            Self::Amount => (
                "the script lacks this amount",
                "run it as it is written; if it is no part of the work, keep it in a note",
            ),
            Self::Movement => (
                "the script lacks this movement",
                "run it under this name; if it is no part of the work, keep it in a note",
            ),
            Self::OnlyANote => (
                "the script keeps this only as a note",
                "run it, since it reads as a part of the work",
            ),
            Self::OneLevel => ("one level of the script lacks this", "write each level in full"),
            Self::OneSide => (
                "the script runs this for only one side",
                "write `each side` after reps, or a timed step for each side",
            ),
            Self::NotInSource(lack, _) => {
                let message = ["the text does not give this ", lack.noun()].concat();
                let help = "write it with the text's own words, numbers and units, or leave it out";
                return (Severity::Warning, "not-in-source", message.into(), help);
            }
        };
        match self {
            Self::TextTooLong | Self::ScriptTooLong => {
                (Severity::Error, "too-long", message.into(), help)
            }
            _ => (Severity::Warning, "left-out", message.into(), help),
        }
    }
}

impl Lack {
    fn noun(self) -> &'static str {
        match self {
            Self::Name => "movement",
            Self::Sides => "step for each side",
            Self::Version => "step on this day and at this level",
            Self::Again => "step so often",
            Self::Rest | Self::Number(Role::Rest) => "rest",
            Self::Number(Role::Reps) => "count of reps",
            Self::Number(Role::Calories) => "count of calories",
            Self::Number(Role::Distance) => "distance",
            Self::Number(Role::Time | Role::Note) => "time",
            Self::Number(Role::Load) => "load",
            Self::Number(Role::Height) => "height",
            Self::Number(Role::Target) => "target or conversion",
            Self::Number(Role::Rounds) => "count of rounds",
            Self::Number(Role::Ladder) => "ladder",
            Self::Number(Role::Amrap) => "AMRAP",
            Self::Number(Role::Interval | Role::Window) => "interval",
            Self::Number(Role::TwoWeights) => "pair of weights",
            Self::Number(Role::Cap | Role::Clock) => "cap",
            Self::Number(Role::Team) => "size of team",
        }
    }
}
