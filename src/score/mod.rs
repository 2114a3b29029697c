//! Turns history into a score for each part of the workout.

mod sheet;

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;

use serde::{Deserialize, Serialize};

use crate::program::{Load, Millis, ScoreKind, counts};
use crate::runtime::Runtime;

/// The result of one part of a workout. It displays as a gym writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Score {
    /// What it measures, which says which of the optional values it has.
    pub kind: ScoreKind,
    /// `3:42`, `12+7`, `capped, 53 reps` and the like.
    pub text: String,
    /// Whether the part ran its course: it is neither under way, capped, stopped nor aborted.
    pub finished: bool,
    /// Whether a cap left some of its work undone.
    pub capped: bool,
    /// The total reps. A calorie is one rep, and so is a whole distance.
    pub reps: u64,
    /// The workout clock when the part began, which is zero for the first part.
    pub start_ms: Option<Millis>,
    /// For `time`, once finished or capped: the workout clock at the end of its last work step.
    pub time_ms: Option<Millis>,
    /// For `rounds`: the whole rounds.
    pub rounds: Option<u32>,
    /// For `rounds`: the reps outside the whole rounds.
    pub extra_reps: Option<u64>,
    /// For `intervals`: those finished in time.
    pub intervals: Option<u32>,
    /// For a Tabata: the sum of each movement's lowest interval.
    pub lowest: Option<u64>,
    /// For `load`: the heaviest done.
    pub load: Option<Load>,
    /// Its rounds or intervals, in order.
    pub splits: Vec<Split>,
    /// The label of its section.
    pub label: Option<String>,
    /// Whether it counts, as that of a warm-up or of work for quality does not.
    #[serde(default = "counts")]
    pub scored: bool,
    /// The name of the level that it was done at.
    pub level: Option<String>,
    /// The rank of that level, from 1 for the hardest.
    pub level_rank: Option<u32>,
    /// The part's own clock when the latest step that is marked as a tiebreak was finished.
    pub tiebreak_ms: Option<Millis>,
}

/// One round or interval of a [`Score`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Split {
    /// `Round 1` or `Interval 1`.
    pub label: String,
    /// When it began.
    pub start_ms: Millis,
    /// From then to the end of its last work step.
    pub duration_ms: Millis,
    /// The reps done in it.
    pub reps: u64,
    /// Whether all its work was done.
    pub whole: bool,
}

impl Runtime {
    /// A score for each part of the workout, as things stand.
    pub fn scores(&self) -> Vec<Score> {
        sheet::scores(self.history())
    }
}

impl Score {
    /// Orders scores of one part for a leaderboard, best first: `scores.sort_by(Score::rank)`.
    ///
    /// Finishers come before all others, who are ordered by their reps. Between equal scores the
    /// earlier tiebreak wins, and any beats none.
    pub fn rank(&self, other: &Self) -> Ordering {
        let tiebreak = |score: &Self| (score.tiebreak_ms.is_none(), score.tiebreak_ms);
        other.merit().cmp(&self.merit()).then(tiebreak(self).cmp(&tiebreak(other)))
    }

    /// A key that is greater for a better score.
    fn merit(&self) -> (u8, u64, u64) {
        match (self.kind, self.own_time()) {
            (ScoreKind::Time, Some(time)) if self.finished => {
                (1, u64::from(u32::MAX - time.as_millis()), 0)
            }
            (ScoreKind::Time | ScoreKind::Reps, _) => (0, self.reps, self.lowest.unwrap_or(0)),
            (ScoreKind::Rounds, _) => {
                (0, self.rounds.unwrap_or(0).into(), self.extra_reps.unwrap_or(0))
            }
            (ScoreKind::Intervals, _) => (0, self.intervals.unwrap_or(0).into(), self.reps),
            (ScoreKind::Load, _) => {
                let (class, weight) = self.load.map_or((0, 0), |load| load.heaviness());
                (class, weight, 0)
            }
        }
    }

    /// The time that the part itself took.
    fn own_time(&self) -> Option<Millis> {
        Some(self.time_ms?.since(self.start_ms?))
    }

    fn write_up(&self) -> String {
        let reps = Counted(self.reps, "rep");
        match self.kind {
            ScoreKind::Time if self.capped => format!("capped, {reps}"),
            ScoreKind::Time => match (self.own_time(), self.time_ms) {
                (Some(own), Some(clock)) if own != clock => {
                    format!("{} (clock {})", whole_seconds(own), whole_seconds(clock))
                }
                (Some(own), _) => whole_seconds(own).to_string(),
                (None, _) => format!("unfinished, {reps}"),
            },
            ScoreKind::Rounds => {
                format!("{}+{}", self.rounds.unwrap_or(0), self.extra_reps.unwrap_or(0))
            }
            ScoreKind::Intervals => {
                format!(
                    "{} of {}",
                    self.intervals.unwrap_or(0),
                    Counted(self.splits.len() as u64, "interval")
                )
            }
            ScoreKind::Reps => match self.lowest {
                Some(lowest) => format!("{reps}, lowest {lowest}"),
                None => reps.to_string(),
            },
            ScoreKind::Load => self.load.map_or_else(|| "no load".into(), |load| load.to_string()),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// What the clock on the wall showed.
fn whole_seconds(time: Millis) -> Millis {
    Millis::from_secs(time.as_secs())
}

/// `1 rep` or `2 reps`.
pub(crate) struct Counted(pub u64, pub &'static str);

impl fmt::Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}
