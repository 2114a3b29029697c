//! The total of several parts.

use super::Score;
use super::sets::combine_loads;
use super::text::{self, Wording};
use super::written::Written;
use crate::program::{Length, Millis, ScoreKind, Sets};

pub(super) fn of(written: &Written<'_>, parts: &[Score]) -> Score {
    let contest = written.contest;
    // Typed times show their fractions, and so then does their sum.
    let is_exact = parts.iter().any(|it| it.text.contains('.'));
    let mut wording = Wording { is_exact, ..Wording::default() };
    let sum = |value: fn(&Score) -> u64| parts.iter().map(value).fold(0, u64::saturating_add);
    let count = |value| Some(u32::try_from(sum(value)).unwrap_or(u32::MAX));
    let mut total = Score::blank(contest, written.work.program);
    total.finished = parts.iter().all(|it| it.finished);
    total.capped = parts.iter().any(|it| it.capped);
    total.reps = sum(|it| it.set_reps.map_or(it.reps, |set| (set.thousandths() / 1000).into()));
    total.start_ms = parts[0].start_ms;
    // Scaling one part scales the whole.
    if let Some(easiest) = parts.iter().max_by_key(|it| it.level_rank) {
        (total.level, total.level_rank) = (easiest.level.clone(), easiest.level_rank);
    }
    match contest.kind {
        ScoreKind::Time if !total.finished => {
            wording.progress = written.progress(total.reps, 0, None);
            (total.reps, total.distance) = (wording.progress.reps, wording.progress.covered);
        }
        ScoreKind::Time | ScoreKind::Hold => {
            let mut times = parts.iter().map(Score::counted_time);
            total.work_ms = times.try_fold(Millis::ZERO, |sum, it| Some(sum.plus(it?)));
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
        ScoreKind::Load => total.load = combine_loads(Sets::Sum, parts.iter().map(|it| it.load), 0),
        ScoreKind::Distance => {
            let reach = sum(|it| it.distance.map_or(0, |it| it.reach()));
            let unit = parts.iter().find_map(|it| Some(it.distance?.unit));
            total.distance = unit.map(|unit| Length::new(Length::amount_in(unit, reach), unit));
        }
    }
    total.text = text::write_up(&total, &wording);
    total
}
