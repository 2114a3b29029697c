//! The running totals of one part of a run, and the score that they come to.

use alloc::vec::Vec;
use core::cell::LazyCell;

use super::contest::Contest;
use super::sets::{self, Better, Yield};
use super::text::{self, Wording};
use super::written::Written;
use super::{Score, Split};
use crate::program::{Amount, Length, LengthUnit, LoadUnit, Millis, ScoreKind, Sets, limits};
use crate::resolved::Resolved;

#[derive(Clone, Default)]
pub(super) struct Card {
    pub start: Option<Millis>,
    end: Millis,
    pub all: Yield,
    /// On the workout clock.
    pub tiebreak: Option<Millis>,
    pub splits: Vec<Split>,
    /// The whole rounds that reported reps ran on into, which have no splits.
    pub rounds_beyond: u32,
    pub reps_in_rounds_beyond: u64,
    pub lowest: u64,
    /// Whether an AMRAP or an interval loop ran in it.
    pub is_clocked: bool,
    /// Whether `finish_part` passed over a rest, or over whole sets.
    pub has_untimed_rest: bool,
    pub has_unknown_sets: bool,
    /// Where it is scored by its sets: those that are splits, and the steps outside them.
    rounds: Vec<Option<Yield>>,
    steps: Vec<Yield>,
}

impl Card {
    pub fn add(&mut self, done: &Yield, end: Millis, split: Option<usize>) {
        self.end = self.end.max(end);
        self.all.join(done);
        if let Some(split) = split.map(|it| &mut self.splits[it]) {
            split.reps = split.reps.saturating_add(done.reps);
            split.duration_ms = end.since(split.start_ms);
        }
    }

    /// A step outside any split is a set, with any step that `carries_on` from it.
    pub fn add_to_set(&mut self, done: &Yield, split: Option<usize>, carries_on: bool) {
        match (split, self.steps.last_mut()) {
            (Some(split), _) => {
                self.rounds.resize(self.splits.len(), None);
                self.rounds[split].get_or_insert_default().join(done);
            }
            (None, Some(latest)) if carries_on => latest.join(done),
            (None, _) => self.steps.push(*done),
        }
    }

    /// Its rounds, or else its steps.
    fn sets(&self) -> impl Iterator<Item = &Yield> + Clone {
        let steps = if self.rounds.is_empty() { &self.steps[..] } else { &[] };
        self.rounds.iter().flatten().chain(steps)
    }

    /// Gives its values and its text to `score`, which says how the part ended.
    pub fn fill_in(
        mut self,
        mut score: Score,
        contest: &Contest<'_>,
        resolved: &Resolved,
    ) -> Score {
        let written = LazyCell::new(|| Written::new(contest, resolved));
        let mut wording = Wording::default();
        (score.reps, score.start_ms) = (self.all.reps, self.start);
        score.tiebreak_ms = self.tiebreak.zip(self.start).map(|(at, start)| at.since(start));
        score.lowest = contest.is_a_tabata.then_some(self.lowest);
        let whole = || self.splits.iter().filter(|split| split.whole);
        // Who leaves early has zeros for the sets that were not begun.
        let planned = || if score.finished { 0 } else { written.planned_sets().unwrap_or(0) };
        let one_set = contest.sets.filter(|&it| it != Sets::Sum && !self.has_unknown_sets);
        let of_sets = |sets, better, value: fn(&Yield) -> u64| {
            sets::combine(sets, better, self.sets().map(value), planned())
        };
        match contest.kind {
            ScoreKind::Time | ScoreKind::Hold if self.start.is_none() => {}
            ScoreKind::Time if !score.finished => {
                wording.progress =
                    written.progress(self.all.reps, self.all.reach, self.all.length_unit);
                (score.reps, score.distance) = (wording.progress.reps, wording.progress.covered);
                score.time_ms = score.capped.then_some(self.end);
                score.work_ms = score.time_ms.and(self.work_ms());
                self.trim_splits(score.reps);
            }
            ScoreKind::Time | ScoreKind::Hold => {
                let better = Better::of_time(contest.kind);
                let one_set = one_set.filter(|_| !self.has_untimed_rest);
                score.set_ms =
                    one_set.map(|it| Millis::at_most(of_sets(it, better, |it| it.work_ms)));
                (score.time_ms, score.work_ms) = (Some(self.end), self.work_ms());
            }
            ScoreKind::Rounds => {
                let rounds = self.rounds_beyond.saturating_add(whole().count() as u32);
                let in_rounds =
                    whole().map(|it| it.reps).fold(self.reps_in_rounds_beyond, u64::saturating_add);
                let extra = score.reps.saturating_sub(in_rounds);
                (score.rounds, score.extra_reps) = (Some(rounds), Some(extra));
                wording.is_uneven = extra > 0
                    && rounds <= limits::HISTORY
                    && written.carried(rounds, extra).0 > rounds;
            }
            ScoreKind::Intervals => {
                score.intervals = Some(whole().count() as u32);
                let planned = written.planned_sets().unwrap_or(0).max(self.splits.len() as u64);
                score.total_intervals = Some(u32::try_from(planned).unwrap_or(u32::MAX));
            }
            ScoreKind::Reps => {
                let thousandths = |sets| match (sets, score.lowest) {
                    (Sets::Worst, Some(lowest)) => lowest.saturating_mul(1000),
                    _ => of_sets(sets, Better::More, |it| it.reps.saturating_mul(1000)),
                };
                score.set_reps = one_set.map(thousandths).map(Amount::at_most);
                score.reps =
                    written.most_reps_under_cap().map_or(score.reps, |most| most.min(score.reps));
                score.lowest = score.lowest.map(|it| it.min(score.reps));
                self.trim_splits(score.reps);
            }
            ScoreKind::Load => {
                let loads = self.sets().map(|it| it.heaviest);
                score.load = match contest.sets {
                    None => self.all.heaviest,
                    Some(_) if self.has_unknown_sets => None,
                    Some(sets) => sets::combine_loads(sets, loads, planned()),
                };
                if let Some(load) = score.load.as_mut().filter(|it| it.unit == LoadUnit::Unstated) {
                    load.unit = written.bare_unit();
                }
            }
            ScoreKind::Distance => {
                let of_one = |sets| of_sets(sets, Better::More, |it| it.reach);
                let reach =
                    if contest.sets.is_some() { one_set.map_or(0, of_one) } else { self.all.reach };
                let unit = self.all.length_unit.unwrap_or(LengthUnit::Meters);
                score.distance = (reach > 0).then(|| Length::of_reach(reach, unit));
            }
        }
        score.splits = self.splits;
        score.text = text::write_up(&score, &wording);
        score
    }

    fn work_ms(&self) -> Option<Millis> {
        (!self.has_untimed_rest).then(|| Millis::at_most(self.all.work_ms))
    }

    /// Takes off the splits what was reported beyond the `reps` that there are.
    fn trim_splits(&mut self, mut reps: u64) {
        for split in &mut self.splits {
            split.reps = split.reps.min(reps);
            reps -= split.reps;
        }
    }
}
