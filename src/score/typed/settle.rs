//! Turns a checked typed score (`Entered`) into a `Score`. It cannot fail, so a saved one opens.

use alloc::vec::Vec;

use crate::program::{Level, Millis, ScoreKind, Sets, limits};
use crate::runtime::protocol::{End, Entered};
use crate::score::text::{self, Wording};
use crate::score::written::Written;
use crate::score::{Exclusion, Score, plausible};

pub fn score(entered: &Entered, written: &Written<'_>, reps_done: u64) -> Score {
    let mut score = Score::blank(written.contest, written.work.resolved.program());
    let mut wording =
        Wording { is_exact: true, is_uneven: entered.is_uneven, ..Wording::of(written) };
    score.exclusion = match entered.end {
        End::Disqualified => Some(Exclusion::Disqualified),
        End::Withdrawn => Some(Exclusion::Withdrawn),
        End::DidNotStart => Some(Exclusion::DidNotStart),
        _ => None,
    };
    score.finished = entered.is_finished();
    score.capped = entered.end == End::Capped;
    (score.reps, score.tiebreak_ms) = (reps_done, entered.tiebreak_ms);
    score.tiebreak_reps = entered.tiebreak_reps;
    if let Some(Level { name, rank }) = &entered.level {
        (score.level, score.level_rank) = (Some(name.clone()), Some(*rank));
    }
    match score.kind {
        ScoreKind::Time if !score.finished => {
            wording.progress = written.progress_of(entered);
            (score.reps, score.distance) = (wording.progress.reps, wording.progress.covered);
            score.time_ms = written.own_cap().filter(|_| score.capped);
            score.start_ms = score.time_ms.map(|_| Millis::ZERO);
            if entered.time_ms.is_some() {
                wording.lack = Some(written.counted_reps().saturating_sub(score.reps));
                time(entered, written, &mut score);
            }
        }
        ScoreKind::Time | ScoreKind::Hold => time(entered, written, &mut score),
        ScoreKind::Rounds => {
            (score.rounds, score.extra_reps) =
                (entered.rounds.or(Some(0)), entered.reps.or(Some(0)));
            (score.reps, score.distance) =
                (score.reps.max(entered.reps.unwrap_or(0)), entered.distance);
        }
        ScoreKind::Intervals => {
            let done = entered.rounds.unwrap_or(0);
            let planned = written.planned_sets().map(|it| u32::try_from(it).unwrap_or(u32::MAX));
            // Intervals with no count end on one that is missed.
            score.total_intervals = planned
                .or(entered.intervals_begun)
                .or(Some(done.saturating_add(1).min(limits::NUMBER)));
            score.intervals = Some(done);
        }
        ScoreKind::Reps => {
            (score.reps, score.lowest) = (entered.reps.unwrap_or(0), entered.lowest);
            score.set_reps = entered.set_reps;
        }
        ScoreKind::Load => score.load = entered.load,
        ScoreKind::Distance => {
            (score.reps, score.distance) = (entered.reps.unwrap_or(0), entered.distance)
        }
    }
    let is_bare = Entered {
        end: End::Finished,
        level: None,
        tiebreak_ms: None,
        tiebreak_reps: None,
        loads: Vec::new(),
        ..*entered
    } == Entered::default();
    score.judge(plausible::check(&score, written).is_ok(), true);
    score.text = match entered.end {
        End::AsWritten if is_bare => "as written".into(),
        End::Capped if is_bare => "capped".into(),
        End::Unfinished if is_bare => "DNF".into(),
        _ => text::write_up(&score, &wording),
    };
    score
}

fn time(entered: &Entered, written: &Written<'_>, score: &mut Score) {
    let Some(time) = entered.time_ms else {
        score.finished &= score.kind == ScoreKind::Time;
        return;
    };
    let sets = score.sets.filter(|_| !entered.is_in_all);
    let is_all_work = !written.work.has_rest
        && written.scored_amounts().all(|it| written.contest.counts(it.picked.movement));
    let is_of_all = sets.is_none_or(|it| it == Sets::Sum) || written.planned_sets() == Some(1);
    if sets.is_none() || (is_all_work && is_of_all) {
        let clock = entered.clock_ms.unwrap_or(time);
        (score.start_ms, score.time_ms) = (Some(clock.since(time)), Some(clock));
    }
    score.work_ms =
        (is_of_all && (sets.is_some() || (is_all_work && !entered.is_in_all))).then_some(time);
    score.set_ms = sets.filter(|&it| it != Sets::Sum).map(|_| time);
}
