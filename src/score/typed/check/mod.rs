//! Checks a parsed typed score against the workout, with a file for each kind of score.

mod counts;
mod lists;
mod measures;
mod rounds;
mod times;

pub use self::times::other_reading;
use super::error::Refusal;
use super::said::{Said, Value, within_limit};
use crate::program::{Millis, ScoreKind, Sets};
use crate::runtime::protocol::{End, Entered};
use crate::score::written::Written;

/// The entry that `said` stands for. A listed set may be `slack` times faster than the limit for its
/// work, as it is when the athlete has scaled.
pub fn check(said: &Said, written: &Written<'_>, slack: u64) -> Result<Entered, Refusal> {
    let kind = written.contest.kind;
    // In `completed 12 rounds`, the word adds nothing.
    let end = said.end.filter(|&it| it != End::AsWritten || said.values.is_empty());
    let is_empty = said.values.is_empty();
    let entered = match (kind, end) {
        (_, Some(end)) if end.excludes() => return Ok(Entered { end, ..Entered::default() }),
        _ if !has_words_that_fit(said, written) => return Err(Refusal::Unreadable),
        (_, Some(End::Capped)) if !written.has_cap() => return Err(Refusal::NoCap),
        (_, Some(End::AsWritten)) => as_written(written)?,
        _ if is_empty && said.lowest.is_some() => return Err(Refusal::OnlyLowest),
        (_, None) if is_empty && !said.is_nothing => return Err(Refusal::Empty),
        _ if is_empty => Entered::default(),
        (ScoreKind::Time, _) => times::race(said, end, written, slack)?,
        (ScoreKind::Hold, _) => times::time(said, written, slack)?,
        (ScoreKind::Rounds, _) => rounds::rounds(said, written)?,
        (ScoreKind::Intervals, _) => counts::intervals(&said.values, written)?,
        (ScoreKind::Reps, _) => counts::reps(said, written)?,
        (ScoreKind::Load, _) => measures::load(&said.values, written)?,
        (ScoreKind::Distance, _) => measures::distance(&said.values, written)?,
    };
    let tiebreak_ms = said.tiebreak.or(entered.tiebreak_ms);
    let own_time = entered.time_ms.filter(|_| written.contest.sets.is_none());
    if tiebreak_ms > own_time.or(Some(written.longest())) {
        return Err(Refusal::TimesDisagree);
    }
    // A tiebreak counts some of the reps that were done.
    let most_reps = entered
        .reps
        .filter(|_| kind == ScoreKind::Time && entered.rounds.is_none())
        .or(written.most_reps());
    if most_reps.is_some_and(|most| u64::from(said.tiebreak_reps.unwrap_or(0)) > most) {
        return Err(Refusal::TiebreakTooHigh);
    }
    Ok(Entered {
        // The set that counts may have a time, though another was capped.
        end: end
            .filter(|_| kind != ScoreKind::Time || entered.time_ms.is_none())
            .unwrap_or(entered.end),
        tiebreak_ms,
        tiebreak_reps: said.tiebreak_reps,
        ..entered
    })
}

/// Whether it has only such words as its kind of score can have.
fn has_words_that_fit(said: &Said, written: &Written<'_>) -> bool {
    let contest = written.contest;
    let may_be_nothing =
        matches!(contest.kind, ScoreKind::Load | ScoreKind::Distance | ScoreKind::Hold);
    (!said.is_nothing || (may_be_nothing && said.values.is_empty()))
        && (!said.has_miss || contest.kind == ScoreKind::Load)
        && (!said.is_assisted || contest.is_assisted)
        && (said.lowest.is_none() || contest.is_a_tabata)
        && (said.clock.is_none() || contest.kind == ScoreKind::Time)
        && (!said.has_working || contest.sets.is_none_or(|it| it == Sets::Sum))
        && (!said.is_in_all
            || said.values.len() == 1
            || matches!(said.values[..], [_, Value::Short(_)]))
}

/// It fits where the writing says all, and not where rounds or reps are left to the athlete.
fn as_written(written: &Written<'_>) -> Result<Entered, Refusal> {
    let mut movements = written.scored_amounts().map(|it| it.picked.movement);
    let is_open =
        written.work.has_no_end || movements.any(|it| it.is_max_effort() || it.is_max_distance());
    let nothing = Entered::default();
    Ok(match written.contest.kind {
        ScoreKind::Time => nothing,
        _ if is_open => return Err(Refusal::Empty),
        ScoreKind::Hold
            if written.scored_amounts().all(|it| it.picked.movement.is_only_timed()) =>
        {
            let times = written.times();
            let is_known = (written.contest.sets == Some(Sets::Sum) || written.is_one_step())
                && times.work > 0
                && !written.has_cap();
            Entered {
                time_ms: Some(Millis::at_most(
                    is_known.then_some(times.work).ok_or(Refusal::Empty)?,
                )),
                ..nothing
            }
        }
        ScoreKind::Hold | ScoreKind::Rounds => return Err(Refusal::Empty),
        ScoreKind::Intervals => {
            let all = written.planned_sets().ok_or(Refusal::Empty)?;
            Entered { rounds: Some(within_limit(all)? as u32), ..nothing }
        }
        ScoreKind::Load => Entered {
            load: written.heaviest().filter(|_| written.contest.sets.is_none()),
            ..nothing
        },
        ScoreKind::Reps => Entered { reps: written.most_reps(), ..nothing },
        ScoreKind::Distance => nothing,
    })
}
