//! Adds up a run, in one pass over its rounds and one over its steps.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Score, Split};
use crate::program::nodes::{Node, Role};
use crate::program::{Load, Millis, Program, Repeat, ScoreKind};
use crate::runtime::account::{Credit, RoundDone, StepDone};
use crate::runtime::{History, RecordStatus};

/// The running totals of one part.
#[derive(Clone, Default)]
struct Totals {
    start: Option<Millis>,
    end: Millis,
    reps: u64,
    heaviest: Option<Load>,
    /// On the workout clock.
    tiebreak: Option<Millis>,
    splits: Vec<Split>,
    /// Whether an AMRAP or an interval loop ran in it.
    is_clocked: bool,
}

/// Which of its part's splits a round counts towards.
#[derive(Clone, Copy, PartialEq)]
enum Counts {
    Towards(usize),
    /// None, though the rounds inside it may be splits.
    TowardsNone,
    /// None, and nor may those inside it, as its end is not known.
    Untimed,
}

struct Sheet<'a> {
    program: &'a Program,
    totals: Vec<Totals>,
    /// For each round.
    counts: Vec<Counts>,
    /// For each work step of a Tabata program: its fewest reps in any interval.
    fewest: Vec<Option<u64>>,
}

pub(super) fn scores(history: History<'_>) -> Vec<Score> {
    let program = history.program();
    let mut sheet = Sheet {
        program,
        totals: vec![Totals::default(); program.parts().len()],
        counts: Vec::with_capacity(history.rounds_done().len()),
        fewest: Vec::new(),
    };
    history.rounds_done().for_each(|round| sheet.note_clock(round.node));
    for round in history.rounds_done() {
        let counts = sheet.split_of(&round);
        sheet.counts.push(counts);
    }
    history.steps_done().for_each(|step| sheet.count(&step));
    for &Credit { work, at, reps, heaviest, round, ends_on_tiebreak } in history.credits() {
        let counts = sheet.counts_of(round);
        let totals = sheet.totals_at(work, at);
        totals.add(at, reps, heaviest);
        totals.tiebreak = totals.tiebreak.max(ends_on_tiebreak.then_some(at));
        if let Counts::Towards(split) = counts {
            let split = &mut totals.splits[split];
            split.reps += reps;
            split.duration_ms = at.since(split.start_ms);
        }
    }
    sheet.into_scores(history)
}

impl Sheet<'_> {
    /// The one part that holds all of `node`'s work.
    fn part_holding(&self, node: &Node) -> Option<usize> {
        let part = self.program.part_of(node.work.clone().next()?);
        (part == self.program.part_of(node.work.end - 1)).then_some(part)
    }

    /// The totals of the part that holds `work`, which has begun by the time `at`.
    fn totals_at(&mut self, work: u32, at: Millis) -> &mut Totals {
        let part = self.program.part_of(work);
        let totals = &mut self.totals[part];
        totals.start.get_or_insert(if part == 0 { Millis::ZERO } else { at });
        totals
    }

    fn counts_of(&self, round: Option<usize>) -> Counts {
        round.map_or(Counts::TowardsNone, |round| self.counts[round])
    }

    /// Whether `node` is an AMRAP, a ladder or an interval loop.
    fn sets_the_rounds(node: &Node) -> bool {
        node.header().is_some_and(|it| it.repeat.is_clocked() || it.repeat == Repeat::Endless)
    }

    fn note_clock(&mut self, node: &Node) {
        if let Some(part) = Self::sets_the_rounds(node).then(|| self.part_holding(node)).flatten() {
            self.totals[part].is_clocked = true;
        }
    }

    /// A part's splits are the rounds of its outermost loops; for rounds and intervals, of its
    /// outermost clocked loops. A round that another carries on makes one split with it.
    fn split_of(&mut self, round: &RoundDone<'_>) -> Counts {
        let (node, enclosing) = (round.node, self.counts_of(round.parent));
        if enclosing != Counts::TowardsNone {
            return enclosing;
        } else if round.status == RecordStatus::Untimed {
            return Counts::Untimed;
        }
        let part = self.part_holding(node).filter(|_| !self.program.nodes().ends_in_ladder(node));
        let Some(part) = part else { return Counts::TowardsNone };
        let counts_clocked_rounds = self.totals[part].is_clocked
            && matches!(self.program.parts()[part].kind, ScoreKind::Rounds | ScoreKind::Intervals);
        if counts_clocked_rounds && !Self::sets_the_rounds(node) {
            return Counts::TowardsNone;
        }
        let (resumed, whole) =
            (self.counts_of(round.resumes), round.status == RecordStatus::Completed);
        let splits = &mut self.totals[part].splits;
        if let Counts::Towards(split) = resumed
            && let Some(split) = splits.get_mut(split)
        {
            split.whole = whole;
            return resumed;
        }
        let (label, start_ms) = (round.label(), round.start);
        splits.push(Split { label, start_ms, duration_ms: Millis::ZERO, reps: 0, whole });
        Counts::Towards(splits.len() - 1)
    }

    fn count(&mut self, step: &StepDone<'_>) {
        let (node, work) = (step.node, step.node.work.start);
        if node.work.is_empty() {
            // An interrupt at 0:00 starts its part's clock.
            if node.role == Role::BreaksIn && self.program.part_around(work).contains(&work) {
                self.totals_at(work, step.start);
            }
            return;
        }
        let (own, outer) = (self.counts_of(step.round), self.counts_of(step.outer_round));
        let totals = self.totals_at(work, step.start);
        totals.add(step.end, step.reps, step.heaviest);
        if step.is_timed && node.as_work().is_some_and(|it| it.tiebreak) {
            totals.tiebreak = Some(step.end);
        }
        if let Counts::Towards(split) = own {
            let split = &mut totals.splits[split];
            split.reps += step.reps;
            split.duration_ms = step.end.since(split.start_ms);
            // Even if the bell cut a closing rest, or came before the athlete's press.
            split.whole |= step.ends_its_round && outer == Counts::TowardsNone;
        }
        if let Some(reps) = step.reps_in_all
            && self.program.parts()[self.program.part_of(work)].tabata
        {
            self.fewest.resize(self.fewest.len().max(work as usize + 1), None);
            let fewest = &mut self.fewest[work as usize];
            *fewest = Some(fewest.map_or(reps, |fewest| fewest.min(reps)));
        }
    }

    /// For each part, whether any of `ranges` of work steps reaches into it. With no
    /// ranges, as after most runs, it is empty.
    fn touched_by(&self, ranges: impl Iterator<Item = Range<u32>>) -> Vec<bool> {
        let mut reaches = Vec::new();
        for work in ranges.filter(|work| !work.is_empty()) {
            reaches.resize(self.totals.len(), 0);
            let reach = &mut reaches[self.program.part_of(work.start)];
            *reach = (self.program.part_of(work.end - 1) + 1).max(*reach);
        }
        let mut furthest = 0;
        let is_reached = |(part, reach): (usize, usize)| {
            furthest = reach.max(furthest);
            part < furthest
        };
        reaches.into_iter().enumerate().map(is_reached).collect()
    }

    fn into_scores(self, history: History<'_>) -> Vec<Score> {
        let capped = self.touched_by(history.shortfalls().filter(|it| it.capped).map(|it| it.work));
        let left = self.touched_by(history.shortfalls().map(|it| it.work));

        let mut scores: Vec<Score> = (self.program.parts().iter().zip(self.totals))
            .enumerate()
            .map(|(index, (part, totals))| {
                let holds = |flags: &[bool]| flags.get(index) == Some(&true);
                let mut score = totals.into_score(part.kind, !holds(&left), holds(&capped));
                score.lowest = part.tabata.then_some(0);
                score.scored = part.scored;
                score.level = self.program.level().map(|level| level.name.clone());
                score.level_rank = self.program.level().map(|level| level.rank);
                score
            })
            .collect();
        for (section, work) in self.program.nodes().sections().filter(|it| !it.1.is_empty()) {
            let parts = self.program.part_of(work.start)..=self.program.part_of(work.end - 1);
            scores[parts].iter_mut().for_each(|score| score.label.clone_from(&section.label));
        }
        for (work, fewest) in (0..).zip(self.fewest) {
            if let Some(lowest) = &mut scores[self.program.part_of(work)].lowest {
                *lowest += fewest.unwrap_or(0);
            }
        }
        scores.iter_mut().for_each(|score| score.text = score.write_up());
        scores
    }
}

impl Totals {
    fn add(&mut self, end: Millis, reps: u64, load: Option<Load>) {
        self.end = self.end.max(end);
        self.reps = self.reps.saturating_add(reps);
        self.heaviest = self.heaviest.into_iter().chain(load).max_by_key(Load::heaviness);
    }

    fn into_score(self, kind: ScoreKind, finished: bool, capped: bool) -> Score {
        let whole = || self.splits.iter().filter(|split| split.whole);
        let has_time = kind == ScoreKind::Time && (finished || capped) && self.start.is_some();
        Score {
            kind,
            text: String::new(),
            finished,
            capped,
            reps: self.reps,
            start_ms: self.start,
            time_ms: has_time.then_some(self.end),
            rounds: (kind == ScoreKind::Rounds).then(|| whole().count() as u32),
            extra_reps: (kind == ScoreKind::Rounds)
                .then(|| self.reps - whole().map(|split| split.reps).sum::<u64>()),
            intervals: (kind == ScoreKind::Intervals).then(|| whole().count() as u32),
            lowest: None,
            load: self.heaviest.filter(|_| kind == ScoreKind::Load),
            splits: self.splits,
            label: None,
            scored: true,
            level: None,
            level_rank: None,
            tiebreak_ms: self.tiebreak.zip(self.start).map(|(at, start)| at.since(start)),
        }
    }
}
