//! A score as a gym writes it. Whatever is written here, `typed` reads back.

use alloc::format;
use alloc::string::{String, ToString as _};
use core::fmt;

use super::written::{Progress, Written};
use super::{Exclusion, Score};
use crate::program::{Millis, ScoreKind};

/// What the text says beyond the fields of its score.
#[derive(Default)]
pub(super) struct Wording {
    pub progress: Progress,
    /// Whether the reps beyond the whole rounds would make another, had they been done in order.
    pub is_uneven: bool,
    /// Whether times keep their fractions. Otherwise they are what the clock on the wall showed.
    pub is_exact: bool,
    /// The reps that an athlete left out of work for time, who still came to its end.
    pub lack: Option<u64>,
    /// Whether a number alone would be typed for less than all: for the max efforts without the set
    /// work, or for one side.
    pub says_in_all: bool,
    /// Whether what stands in for a distance is calories.
    pub counts_calories: bool,
    /// Whether a round opens with its only distance, so that `2+900m` says where the athlete is.
    pub opens_with_its_distance: bool,
}

impl Wording {
    pub fn of(written: &Written<'_>) -> Self {
        let mut distances = written.scored_amounts().map(|it| it.reach > 0);
        Self {
            says_in_all: written.has_set_work_beside_a_max() || written.has_a_max_on_each_side(),
            counts_calories: written.is_timed_on_ergs(),
            opens_with_its_distance: distances.next() == Some(true)
                && !distances.any(|it| it)
                && written.is_one_series(),
            ..Self::default()
        }
    }
}

pub(super) fn write_up(score: &Score, wording: &Wording) -> String {
    let reps = Counted(score.reps, "rep");
    match (score.exclusion, wording.lack) {
        (Some(Exclusion::Disqualified), _) => return "DQ".into(),
        (Some(Exclusion::Withdrawn), _) => return "withdrawn".into(),
        (Some(Exclusion::DidNotStart), _) => return "DNS".into(),
        (None, Some(lack)) => {
            return format!("{}, {} short", time(score, wording), Counted(lack, "rep"));
        }
        (None, None) => {}
    }
    match score.kind {
        ScoreKind::Time if score.capped => {
            format!("capped, {}", progress(score, &wording.progress))
        }
        ScoreKind::Time if !score.finished => {
            format!("unfinished, {}", progress(score, &wording.progress))
        }
        ScoreKind::Time | ScoreKind::Hold => time(score, wording),
        ScoreKind::Rounds => {
            let (rounds, extra) = (score.rounds.unwrap_or(0), score.extra_reps.unwrap_or(0));
            let remark = if wording.is_uneven { " (uneven)" } else { "" };
            match score.distance {
                Some(far)
                    if extra == 0 && wording.opens_with_its_distance && !wording.is_uneven =>
                {
                    format!("{rounds}+{far}")
                }
                Some(far) => format!("{rounds}+{extra} + {far}{remark}"),
                None => format!("{rounds}+{extra}{remark}"),
            }
        }
        ScoreKind::Intervals => {
            let all = Counted(score.total_intervals.unwrap_or(0).into(), "interval");
            format!("{} of {all}", score.intervals.unwrap_or(0))
        }
        ScoreKind::Reps => match (score.set_reps, score.lowest) {
            (Some(reps), _) => {
                format!("{reps} rep{}", if reps.whole() == Some(1) { "" } else { "s" })
            }
            (None, None) if wording.says_in_all => format!("{reps} in all"),
            (None, _) if score.is_of_one_set() => format!("{reps} in all"),
            (None, Some(lowest)) if wording.says_in_all => {
                format!("{reps} in all, lowest {lowest}")
            }
            (None, Some(lowest)) => format!("{reps}, lowest {lowest}"),
            (None, None) => reps.to_string(),
        },
        ScoreKind::Load => match score.load {
            Some(load) => format!("{load}{}", if score.assisted { " assisted" } else { "" }),
            None => "no load".into(),
        },
        ScoreKind::Distance => match score.distance {
            Some(distance) => distance.to_string(),
            None if score.reps > 0 && wording.counts_calories => format!("{} cal", score.reps),
            None if score.reps > 0 => reps.to_string(),
            None => "no distance".into(),
        },
    }
}

/// `3:42`, `2:10 (clock 23:10)` or `16:30 in all`.
fn time(score: &Score, wording: &Wording) -> String {
    let shown =
        |time: Millis| if wording.is_exact { time } else { Millis::from_secs(time.as_secs()) };
    match (score.counted_time(), score.own_time(), score.time_ms) {
        (Some(own), _, Some(clock)) if shown(own) != shown(clock) && score.sets.is_none() => {
            format!("{} (clock {})", shown(own), shown(clock))
        }
        (Some(time), ..) => shown(time).to_string(),
        (None, Some(own), _) => format!("{} in all", shown(own)),
        (None, None, _) if score.finished => "as written".into(),
        (None, None, _) => "no time".into(),
    }
}

/// `53 reps`, `1900m` or `51 reps + 200m`.
fn progress(score: &Score, progress: &Progress) -> String {
    match (progress.covered.filter(|_| progress.is_all_distance), progress.beyond, score.reps) {
        (Some(distance), ..) | (None, Some(distance), 0) => distance.to_string(),
        (None, Some(beyond), reps) => format!("{} + {beyond}", Counted(reps, "rep")),
        (None, None, reps) => Counted(reps, "rep").to_string(),
    }
}

/// `1 rep` or `2 reps`.
pub(crate) struct Counted(pub u64, pub &'static str);

impl fmt::Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}
