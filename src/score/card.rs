//! The running totals of one part of a run, and the score that they come to.

use alloc::vec::Vec;

use super::contest::Better;
use super::lifts::Lifts;
use super::sets::{self, Yield};
use super::text::{self, Wording};
use super::written::Written;
use super::{Score, Split, plausible};
use crate::program::{Amount, Length, LengthUnit, LoadUnit, Millis, ScoreKind, Sets, limits};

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
    /// The reach of the distances that were cut before their end.
    pub unfinished_reach: u64,
    /// For each step of a Tabata: its fewest reps in any interval, and how many intervals it had.
    pub fewest: Vec<(u64, u64)>,
    pub lifts: Lifts,
    /// Whether the run has left some of its work behind, which is then never done.
    pub was_left: bool,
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

    /// Its rounds, or else its steps, each with whether all its work was done.
    fn sets(&self) -> impl Iterator<Item = (&Yield, bool)> + Clone {
        let steps = if self.rounds.is_empty() { &self.steps[..] } else { &[] };
        let rounds = self.rounds.iter().zip(&self.splits);
        let rounds = rounds.filter_map(|(set, split)| Some((set.as_ref()?, split.whole)));
        rounds.chain(steps.iter().map(|it| (it, it.lack == 0)))
    }

    /// Gives its values and its text to `score`, which says how the part ended.
    pub fn fill_in(mut self, mut score: Score, written: &Written<'_>) -> Score {
        let (contest, mut wording) = (written.contest, Wording::of(written));
        (score.reps, score.start_ms) = (self.all.reps, self.start);
        score.tiebreak_ms = self.tiebreak.zip(self.start).map(|(at, start)| at.since(start));
        score.lowest = contest.is_a_tabata.then(|| self.lowest(written));
        let whole = self.splits.iter().filter(|split| split.whole);
        // Who leaves early has not made the sets that were not begun.
        let planned = if score.finished { 0 } else { written.planned_sets().unwrap_or(0) };
        let one_set = contest.sets.filter(|&it| it != Sets::Sum && !self.has_unknown_sets);
        match contest.kind {
            ScoreKind::Time | ScoreKind::Hold if self.start.is_none() => {}
            ScoreKind::Time | ScoreKind::Hold => {
                let is_made = |is_whole| is_whole || contest.kind == ScoreKind::Hold;
                let times =
                    self.sets().map(|(it, is_whole)| is_made(is_whole).then_some(it.work_ms));
                let one_set = one_set.filter(|_| !self.has_untimed_rest);
                let set_ms = one_set.map(|it| sets::combine(it, contest.better(), times, planned));
                self.fill_in_time(&mut score, set_ms, &mut wording, written);
            }
            ScoreKind::Rounds => {
                let rounds = self.rounds_beyond.saturating_add(whole.clone().count() as u32);
                let in_rounds =
                    whole.map(|it| it.reps).fold(self.reps_in_rounds_beyond, u64::saturating_add);
                let extra = score.reps.saturating_sub(in_rounds);
                (score.rounds, score.extra_reps) = (Some(rounds), Some(extra));
                score.distance = self.length_of(self.unfinished_reach);
                wording.is_uneven = rounds <= limits::HISTORY && !written.fits_next_round(&score);
            }
            ScoreKind::Intervals => {
                score.intervals = Some(whole.count() as u32);
                let planned = written.planned_sets().unwrap_or(0).max(self.splits.len() as u64);
                score.total_intervals = Some(u32::try_from(planned).unwrap_or(u32::MAX));
            }
            ScoreKind::Reps => {
                // Beside set work, a set goes by its max efforts, as a typed one does.
                let (has_set_work, sides) =
                    (written.has_set_work_beside_a_max(), written.typed_sides());
                let of_set =
                    |set: &Yield| if has_set_work { set.open_reps } else { Some(set.reps) };
                let reps = self
                    .sets()
                    .filter_map(|it| of_set(it.0))
                    .map(|it| Some(it.saturating_mul(1000) / sides));
                let thousandths = |sets| match (sets, score.lowest) {
                    (Sets::Worst, Some(lowest)) => lowest.saturating_mul(1000),
                    _ => sets::combine(sets, Better::More, reps, planned).unwrap_or(0),
                };
                score.set_reps = one_set.map(thousandths).map(Amount::at_most);
                score.reps =
                    written.most_reps_under_cap().map_or(score.reps, |most| most.min(score.reps));
                score.lowest = score.lowest.map(|it| it.min(score.reps));
                self.trim_splits(score.reps);
            }
            ScoreKind::Load => {
                score.load = match contest.sets {
                    None => self.all.load,
                    Some(_) if self.has_unknown_sets => None,
                    Some(_) => written.load_of_sets(self.sets().map(|it| it.0.load), planned),
                };
                if let Some(load) = score.load.as_mut().filter(|it| it.unit == LoadUnit::Unstated) {
                    load.unit = written.bare_unit();
                }
            }
            ScoreKind::Distance => {
                let reaches = self.sets().map(|it| Some(it.0.reach));
                let of_one =
                    one_set.and_then(|it| sets::combine(it, Better::More, reaches, planned));
                let reach =
                    if contest.sets.is_some() { of_one.unwrap_or(0) } else { self.all.reach };
                score.distance = self.length_of(reach);
            }
        }
        let is_answered = contest.kind != ScoreKind::Reps
            || self.all.open_reps != Some(0)
            || !written.has_max_effort();
        score.judge(plausible::check(&score, written).is_ok(), is_answered);
        (score.splits, score.lifts) = (self.splits, self.lifts.finish());
        score.text = text::write_up(&score, &wording);
        score
    }

    /// `set_ms` is given if one set makes the score, and holds nothing if that set was not made.
    fn fill_in_time(
        &mut self,
        score: &mut Score,
        set_ms: Option<Option<u64>>,
        wording: &mut Wording,
        written: &Written<'_>,
    ) {
        let (Yield { reps, lack, reach, length_unit, .. }, mut has_a_time) = (self.all, true);
        if score.kind == ScoreKind::Time {
            // The bell of an interval is a cap on its set.
            let missed_a_bell =
                self.splits.iter().any(|it| !it.whole && written.interval().is_some());
            let is_spoilt = set_ms.map_or(lack > 0 || missed_a_bell, |it| it.is_none());
            if score.finished && is_spoilt {
                (score.finished, score.capped) = (false, lack == 0 && missed_a_bell);
                wording.lack =
                    written.reps_to_fall_short_of().filter(|_| lack > 0).map(|all| lack.min(all));
            }
            has_a_time = score.finished || score.capped || wording.lack.is_some();
        }
        if score.kind == ScoreKind::Time && !score.finished {
            let reps = wording.lack.map_or(reps, |lack| written.counted_reps() - lack);
            wording.progress = written.progress(reps, reach, length_unit);
            (score.reps, score.distance) = (wording.progress.reps, wording.progress.covered);
            self.trim_splits(score.reps);
        } else {
            score.set_ms = set_ms.map(|it| Millis::at_most(it.unwrap_or(0)));
        }
        score.time_ms = has_a_time.then_some(self.end);
        let knows_work = has_a_time && !self.has_untimed_rest;
        score.work_ms = knows_work.then(|| Millis::at_most(self.all.work_ms));
    }

    /// The sum of each step's lowest interval so far. One that was left out has no reps.
    fn lowest(&self, written: &Written<'_>) -> u64 {
        let first = written.contest.work.start;
        let of_step = |(work, planned): (u32, u64)| {
            let &(fewest, intervals) = self.fewest.get((work - first) as usize)?;
            (!self.was_left || intervals >= planned).then_some(fewest)
        };
        written.steps().filter_map(of_step).sum()
    }

    fn length_of(&self, reach: u64) -> Option<Length> {
        let unit = self.all.length_unit.unwrap_or(LengthUnit::Meters);
        Some(Length::of_reach(reach, unit)).filter(|it| it.reach() > 0)
    }

    /// Takes off the splits what was reported beyond the `reps` that there are.
    fn trim_splits(&mut self, mut reps: u64) {
        for split in &mut self.splits {
            split.reps = split.reps.min(reps);
            reps -= split.reps;
        }
    }
}
