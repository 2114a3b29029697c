//! Whether a person could make a score, at the rates that the catalogue gives for its movements.

use super::Score;
use super::written::{Written, meters, top_speed};
use crate::catalogue::Description;
use crate::program::{Load, LoadUnit, Millis, ScoreKind, Sets};
use crate::runtime::work::Amounts;

/// An athlete who scales in a way that the workout does not spell out may do only a quarter of the
/// work, and so be this many times faster.
const SCALED_SPEED_UP: u64 = 4;

/// How a score goes beyond what anybody can do.
#[derive(Clone, Copy, Debug)]
pub(super) enum Excess {
    /// The time is too short. This is the least that the work takes.
    Speed(Millis),
    /// More rounds, reps or metres than there is time for.
    Amount,
    Weight,
    /// There are far more reps than the sets have. This is how many they have.
    Reps(u64),
    /// A hold that outlasts its timers, with their length.
    Hold(Millis),
}

pub(super) fn check(score: &Score, written: &Written<'_>) -> Result<(), Excess> {
    let judge = Judge { score, written, slack: slack(score.level_rank, written) };
    match score.kind {
        ScoreKind::Time if score.finished => judge.time(),
        ScoreKind::Time if score.capped => judge.in_time(judge.progress()),
        ScoreKind::Rounds => judge.rounds(),
        ScoreKind::Reps => match written.most_reps() {
            // An athlete may add some reps to a set, or go on to failure in the last.
            Some(all) if score.reps > all.saturating_mul(5) && written.times().room == u64::MAX => {
                Err(Excess::Reps(all))
            }
            _ => judge.in_time(judge.reps()),
        },
        ScoreKind::Distance => judge.in_time(judge.distance()),
        ScoreKind::Load => judge.load(),
        ScoreKind::Hold => match written.times().room {
            room if score.counted_time().is_some_and(|it| u64::from(it.as_millis()) > room) => {
                Err(Excess::Hold(Millis::at_most(room)))
            }
            _ => Ok(()),
        },
        ScoreKind::Time | ScoreKind::Intervals => Ok(()),
    }
}

/// By how much the least times are divided for a score at the level of this rank.
pub(super) fn slack(level_rank: Option<u32>, written: &Written<'_>) -> u64 {
    let own = written.work.resolved.program().level().map_or(1, |it| it.rank);
    if level_rank > Some(own) { SCALED_SPEED_UP } else { 1 }
}

struct Judge<'a> {
    score: &'a Score,
    written: &'a Written<'a>,
    slack: u64,
}

impl<'a> Judge<'a> {
    fn counted(&self) -> impl Iterator<Item = Amounts<'a>> {
        let contest = self.written.contest;
        self.written.scored_amounts().filter(|it| contest.counts(it.picked.movement))
    }

    /// Whether the work is repeats of 500 m or more, which nobody does all at the pace of a single one.
    fn is_of_long_repeats(&self) -> bool {
        self.written.planned_sets() > Some(1)
            && self.counted().all(|it| meters(it.reach) >= it.reps.max(1).saturating_mul(500))
    }

    fn time(&self) -> Result<(), Excess> {
        let (Self { score, written, .. }, times) = (self, self.written.times());
        let easiest_set = || {
            let sets = written.sets()?;
            sets.iter().map(|it| written.least_for(it)).filter(|&it| it > 0).min()
        };
        let (time, least) = match (score.counted_time(), score.sets) {
            (None, _) | (_, None) => (score.own_time(), times.in_all()),
            (time, Some(Sets::Sum)) if self.is_of_long_repeats() => (time, times.work / 5 * 6),
            (time, Some(Sets::Sum)) => (time, times.work),
            (time, Some(_)) => (time, easiest_set().unwrap_or(0)),
        };
        // The text of a run has whole seconds, and must read back.
        let least = Millis::at_most(least / self.slack / 1000 * 1000);
        if time.is_some_and(|it| it < least) { Err(Excess::Speed(least)) } else { Ok(()) }
    }

    /// Refuses work that takes at least `least` milliseconds, unless the clocks leave as many.
    fn in_time(&self, least: u64) -> Result<(), Excess> {
        let fits = least == 0 || least / self.slack <= self.written.times().room;
        if fits { Ok(()) } else { Err(Excess::Amount) }
    }

    fn progress(&self) -> u64 {
        self.written.least_for(&self.written.first(self.score.reps).done)
    }

    fn rounds(&self) -> Result<(), Excess> {
        let (written, rounds) = (self.written, self.score.rounds.unwrap_or(0));
        let least_for = |id, round| written.least_for(&written.round(id, round));
        let in_rounds = match written.counted_loop().filter(|_| written.is_one_series()) {
            _ if rounds == 0 => 0,
            Some(id) => {
                let interval = written.interval().map_or(u64::MAX, |it| it.as_millis().into());
                if least_for(id, rounds - 1) / self.slack > interval {
                    return Err(Excess::Amount);
                }
                written.least_for(&written.rounds_and(id, rounds, 0).done)
            }
            // Rounds of several AMRAPs may all be of the easiest.
            None => {
                let first_rounds =
                    written.counted_loops().map(|it| written.first_round(it.0, it.1));
                let easiest = first_rounds.map(|it| written.least_for(&it)).min().unwrap_or(0);
                easiest.saturating_mul(rounds.into())
            }
        };
        self.in_time(in_rounds.saturating_add(self.of_reps(self.score.extra_reps.unwrap_or(0))))
    }

    /// The least for so many `reps`, were they all of the fastest movement.
    fn of_reps(&self, reps: u64) -> u64 {
        let rep_ms = |it: Amounts<'_>| match it.picked.movement.is_in_calories() {
            true => Description::CALORIE_MS,
            false => it.picked.description().rep_ms(),
        };
        reps.saturating_mul(self.counted().map(rep_ms).min().unwrap_or(0)) / self.written.athletes
    }

    /// How many sets must have been at least as good as the one value that counts.
    fn sets_as_good(&self) -> u64 {
        match self.score.sets {
            Some(Sets::Worst | Sets::Mean) => self.written.fewest_passes(),
            _ => 1,
        }
    }

    fn reps(&self) -> u64 {
        let of_a_set = self.score.set_reps.map_or(0, |it| u64::from(it.thousandths()) / 1000);
        self.of_reps(self.score.reps.max(of_a_set.saturating_mul(self.sets_as_good())))
    }

    fn distance(&self) -> u64 {
        let Some(distance) = self.score.distance else { return self.of_reps(self.score.reps) };
        let pieces =
            if self.written.work.has_no_end { u64::MAX } else { self.written.step_count() };
        let meters = meters(distance.reach());
        let least = self.counted().map(|it| top_speed(&it.picked).over(meters, pieces));
        least.min().unwrap_or(0).saturating_mul(self.sets_as_good()) / self.written.athletes
    }

    fn load(&self) -> Result<(), Excess> {
        let lifts = self.counted().filter(|it| it.picked.may_be_loaded());
        let most = lifts
            .map(|it| it.picked.description().most_kilograms())
            .reduce(|a, b| Some(a?.max(b?)));
        let (Some(most), Some(load)) = (most.flatten(), self.score.load) else { return Ok(()) };
        let added = if self.score.sets == Some(Sets::Sum) { self.written.step_count() } else { 1 };
        // A number with no unit may be in pounds, which are the lighter.
        let unit = if load.unit == LoadUnit::Unstated { LoadUnit::Pounds } else { load.unit };
        let each = Load { unit, ..load }.heaviness().1 / added.max(1) / self.written.athletes;
        let is_too_heavy =
            unit.is_a_weight() && each > Load::new(most, LoadUnit::Kilograms).heaviness().1;
        if is_too_heavy { Err(Excess::Weight) } else { Ok(()) }
    }
}
