//! The kinds of score, and a loop's rules for scoring, such as which sets and movements count.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

/// What a score measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ScoreKind {
    /// When the work was done.
    Time,
    /// Whole rounds, and the reps beyond them.
    Rounds,
    /// Intervals finished in time.
    Intervals,
    /// Total reps.
    Reps,
    /// The heaviest load.
    Load,
    /// How far the athlete got in the time.
    Distance,
    /// How long a position was held. Longer is better.
    Hold,
}

/// How the work under a [`Loop`](super::Loop) is scored. The default changes no rule.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scoring {
    /// Which sets count, such as the best. A time score then covers only the work, without rests.
    pub sets: Option<Sets>,
    /// The names of the only movements that count. If the list is empty, all movements count.
    pub movements: Vec<String>,
    /// Whether the scores of the loop's parts are also added up, as one more score.
    pub total: bool,
}

/// How the results of several sets are combined into one score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sets {
    /// All of them, added up.
    Sum,
    /// The fastest, heaviest, longest or largest.
    Best,
    /// The slowest, lightest, shortest or smallest.
    Worst,
    /// Their average.
    Mean,
    /// The first alone.
    First,
    /// The last alone.
    Last,
}

impl Sets {
    pub(crate) const ALL: [Self; 6] =
        [Self::Sum, Self::Best, Self::Worst, Self::Mean, Self::First, Self::Last];

    /// As a script spells it.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Best => "best",
            Self::Worst => "worst",
            Self::Mean => "mean",
            Self::First => "first",
            Self::Last => "last",
        }
    }
}
