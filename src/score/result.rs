//! `Score`, the result of one part of a workout, with its splits and lifts.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Serialize};

use super::contest::Contest;
use crate::program::{Amount, Length, Load, Millis, Program, ScoreKind, Sets, counts};

/// The result of one part of a workout, such as an AMRAP or a lift. It displays as a gym writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Score {
    /// What the score measures, which decides which of the optional fields are set.
    pub kind: ScoreKind,
    /// `3:42`, `12+7`, `capped, 53 reps` and the like.
    pub text: String,
    /// Whether the part ran its course: it is neither under way, capped, stopped nor aborted. Work
    /// for time is not finished if less was reported than is written.
    pub finished: bool,
    /// Whether a cap left some of its work undone.
    pub capped: bool,
    /// The total reps. A calorie counts as one rep. So does a completed distance, such as a 400 m
    /// run, except in a part that also has max reps.
    pub reps: u64,
    /// The workout clock when the part began, which is zero for the first part.
    pub start_ms: Option<Millis>,
    /// For `time` and `hold`: the workout clock at the end of the part's last work step. A `time`
    /// score has this only once the part is over, and not if the part was left early.
    pub time_ms: Option<Millis>,
    /// For `rounds`: the whole rounds.
    pub rounds: Option<u32>,
    /// For `rounds`: the reps outside the whole rounds.
    pub extra_reps: Option<u64>,
    /// For `intervals`: how many were finished in time.
    pub intervals: Option<u32>,
    /// For a Tabata: the sum of each movement's lowest interval.
    pub lowest: Option<u64>,
    /// For `load`: the heaviest done, or what `sets` says.
    pub load: Option<Load>,
    /// Its rounds or intervals, in order.
    pub splits: Vec<Split>,
    /// The label of its section.
    pub label: Option<String>,
    /// Whether the score counts. A warm-up's does not, nor does that of work for quality.
    #[serde(default = "counts")]
    pub scored: bool,
    /// The name of the level that it was done at.
    pub level: Option<String>,
    /// The rank of `level`, from 1 for the hardest level that the workout has. A typed `Rx+` that
    /// is harder still has rank 0.
    pub level_rank: Option<u32>,
    /// The part's own clock when the latest step that is marked as a tiebreak was finished.
    pub tiebreak_ms: Option<Millis>,
    /// For `time` and `hold`: the time spent on the work that counts, without rests or waits. It is
    /// unknown where `finish_part` or a typed time covers rests as well as work.
    pub work_ms: Option<Millis>,
    /// For `distance`: how far, or what `sets` says. For an unfinished `time`: all that was
    /// covered. For `rounds`: the part of a distance that came after the reps.
    pub distance: Option<Length>,
    /// For `intervals`: how many there are in all.
    pub total_intervals: Option<u32>,
    /// Which of its sets count, where the workout says so, and for every hold.
    pub sets: Option<Sets>,
    /// For `time` and `hold`: the time of the one set that counts, or the mean time of the sets.
    pub set_ms: Option<Millis>,
    /// For `reps`: the reps of the one set that counts, or the mean of the sets. For a movement
    /// that is done on each side, these are the reps of one side.
    pub set_reps: Option<Amount>,
    /// For a total: the numbers, from 1, of the parts that it adds up.
    #[serde(default)]
    pub total_of: Vec<u32>,
    /// The reps that were typed as its tiebreak, such as those of the first round.
    pub tiebreak_reps: Option<u32>,
    /// For `load`: whether the load is assistance, of which less is better.
    #[serde(default)]
    pub assisted: bool,
    /// Why the athlete has no result, if a typed score said so.
    pub exclusion: Option<Exclusion>,
    /// Whether the score is humanly possible. Presses can make one that is well beyond any record.
    #[serde(default = "counts")]
    pub plausible: bool,
    /// Whether the score may stand as a personal best: it is scored and plausible, the athlete gave
    /// the result of its max efforts, and the part was neither left early nor modified.
    #[serde(default = "counts")]
    pub can_be_best: bool,
    /// The heaviest set that was made of each lift, for each count of reps.
    #[serde(default)]
    pub lifts: Vec<Lift>,
    /// Whether the part's work or clock was changed during the run, `back` was used in it, or the
    /// run was a class clock. The score is then no personal best.
    #[serde(default)]
    pub modified: bool,
    /// The time since the part began at each `note_finish` input, in order.
    #[serde(default)]
    pub finishes_ms: Vec<Millis>,
}

/// Why an athlete has no result in a competition. They rank in this order, after all who have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Exclusion {
    /// `DQ`
    Disqualified,
    /// `withdrawn`
    Withdrawn,
    /// `DNS`
    DidNotStart,
}

/// One set that was made, such as a five-rep best.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Lift {
    /// The movement as it was written.
    pub name: String,
    /// The reps that were done. For a movement that is done on each side, those of one side.
    pub reps: u32,
    /// The weight of each implement.
    pub load: Load,
    /// How many implements had that weight.
    pub implements: u32,
    /// The movement's id in the built-in catalogue.
    pub id: Option<String>,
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

impl Score {
    /// That of `contest` before anything is done, with no text.
    pub(super) fn blank(contest: &Contest<'_>, program: &Program) -> Self {
        Self {
            kind: contest.kind,
            text: String::new(),
            finished: false,
            capped: false,
            reps: 0,
            start_ms: None,
            time_ms: None,
            rounds: (contest.kind == ScoreKind::Rounds).then_some(0),
            extra_reps: (contest.kind == ScoreKind::Rounds).then_some(0),
            intervals: (contest.kind == ScoreKind::Intervals).then_some(0),
            lowest: None,
            load: None,
            splits: Vec::new(),
            label: contest.label.map(String::from),
            scored: contest.scored,
            level: program.level().map(|level| level.name.clone()),
            level_rank: program.level().map(|level| level.rank),
            tiebreak_ms: None,
            tiebreak_reps: None,
            work_ms: None,
            distance: None,
            total_intervals: None,
            sets: contest.sets,
            set_ms: None,
            set_reps: None,
            total_of: contest.parts.clone().map(|part| part as u32 + 1).collect(),
            assisted: contest.is_assisted,
            exclusion: None,
            plausible: true,
            can_be_best: false,
            lifts: Vec::new(),
            modified: false,
            finishes_ms: Vec::new(),
        }
    }

    /// The time that the part itself took.
    pub(crate) fn own_time(&self) -> Option<Millis> {
        Some(self.time_ms?.since(self.start_ms?))
    }

    /// The time that it ranks by.
    pub(super) fn counted_time(&self) -> Option<Millis> {
        match self.sets {
            None => self.own_time(),
            Some(Sets::Sum) => self.work_ms,
            Some(_) => self.set_ms,
        }
    }

    /// Says whether it is `plausible`, and so whether it can be a best. `is_answered` is false if
    /// nobody said what came of the max efforts in it.
    pub(super) fn judge(&mut self, plausible: bool, is_answered: bool) {
        let has_a_value = match self.kind {
            ScoreKind::Time if self.finished => self.counted_time().is_some(),
            ScoreKind::Hold => self.counted_time() > Some(Millis::ZERO),
            ScoreKind::Load => self.load.is_some(),
            ScoreKind::Intervals => self.intervals > Some(0),
            ScoreKind::Reps if self.is_of_one_set() => self.set_reps > Some(Amount::default()),
            _ => self.reps > 0 || self.rounds > Some(0) || self.distance.is_some(),
        };
        self.plausible = plausible;
        self.can_be_best = self.scored
            && plausible
            && is_answered
            && has_a_value
            && (self.finished || self.capped);
    }

    /// Whether one set, or their mean, stands for them all.
    pub(super) fn is_of_one_set(&self) -> bool {
        self.sets.is_some_and(|it| it != Sets::Sum)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
