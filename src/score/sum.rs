//! The total of several parts.

use super::Score;
use super::text::{self, Wording};
use super::written::Written;
use crate::program::{Length, Millis, ScoreKind};

/// With `is_exact`, a time shows its fraction, as a typed one does.
pub(super) fn of(written: &Written<'_>, parts: &[Score], is_exact: bool) -> Score {
    let contest = written.contest;

    let sum = |value: fn(&Score) -> u64| parts.iter().map(value).fold(0, u64::saturating_add);
    let count = |value| Some(u32::try_from(sum(value)).unwrap_or(u32::MAX));
    let time = |of: fn(&Score) -> Option<Millis>| {
        parts.iter().try_fold(Millis::ZERO, |sum, it| Some(sum.plus(of(it)?)))
    };
    let distance = || {
        let reach = sum(|it| it.distance.map_or(0, |it| it.reach()));
        parts.iter().find_map(|it| Some(Length::of_reach(reach, it.distance?.unit)))
    };
    let mut total = Score::blank(contest, written.work.resolved.program());
    total.finished = parts.iter().all(|it| it.finished);
    total.modified = parts.iter().any(|it| it.modified);
    total.capped = parts.iter().any(|it| it.capped);
    total.reps = sum(|it| it.set_reps.map_or(it.reps, |set| (set.thousandths() / 1000).into()));
    total.start_ms = parts[0].start_ms;
    // Scaling one part scales the whole.
    if let Some(easiest) = parts.iter().max_by_key(|it| it.level_rank.unwrap_or(1)) {
        (total.level, total.level_rank) = (easiest.level.clone(), easiest.level_rank);
    }
    match contest.kind {
        ScoreKind::Time if !total.finished => {
            (total.reps, total.distance) = (written.progress(total.reps, 0, None).reps, distance());
        }
        ScoreKind::Time | ScoreKind::Hold => {
            total.work_ms = time(Score::counted_time);
            let in_all = time(Score::own_time).filter(|_| total.work_ms.is_none());
            total.start_ms = total.start_ms.or(in_all.map(|_| Millis::ZERO));
            total.time_ms = total.start_ms.zip(in_all).map(|(start, in_all)| start.plus(in_all));
        }
        ScoreKind::Rounds => {
            total.rounds = count(|it| it.rounds.unwrap_or(0).into());
            total.extra_reps = Some(sum(|it| it.extra_reps.unwrap_or(0)));
        }
        ScoreKind::Intervals => {
            total.intervals = count(|it| it.intervals.unwrap_or(0).into());
            total.total_intervals = count(|it| it.total_intervals.unwrap_or(0).into());
        }
        ScoreKind::Reps => {}
        ScoreKind::Load => total.load = written.load_of_sets(parts.iter().map(|it| it.load), 0),
        ScoreKind::Distance => total.distance = distance(),
    }
    total.exclusion = parts.iter().filter_map(|it| it.exclusion).min();
    total.judge(
        parts.iter().all(|it| it.plausible),
        parts.iter().all(|it| it.can_be_best || it.capped),
    );
    total.text = text::write_up(&total, &Wording { is_exact, ..Wording::default() });
    total
}
