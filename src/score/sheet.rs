//! Adds up the ledger, in one pass over its records and one over its steps.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Score, Split};
use crate::program::nodes::Node;
use crate::program::{Load, Millis, Program, Repeat, ScoreKind};
use crate::runtime::ledger::{RecordEntry, RecordId, StepEntry};
use crate::runtime::tally::Tally;
use crate::runtime::{History, RecordStatus};

/// The running totals of one part.
#[derive(Clone, Default)]
struct Totals {
    start: Option<Millis>,
    end: Millis,
    reps: u64,
    heaviest: Option<Load>,
    splits: Vec<Split>,
    /// Whether an AMRAP or an interval loop ran in it.
    is_clocked: bool,
}

/// Where a record's steps are counted: the part, and the split within it.
type Place = Option<(usize, usize)>;

struct Sheet<'a> {
    history: History<'a>,
    program: &'a Program,
    totals: Vec<Totals>,
    /// For each record.
    places: Vec<Place>,
    /// For each work step of a Tabata program: its fewest reps in any interval.
    fewest: Vec<Option<u64>>,
}

pub(super) fn scores(history: History<'_>) -> Vec<Score> {
    let (program, ledger) = (&history.engine.program, &history.engine.ledger);
    let mut sheet = Sheet {
        history,
        program,
        totals: vec![Totals::default(); program.parts().len()],
        places: Vec::with_capacity(ledger.records.len()),
        fewest: Vec::new(),
    };
    for record in &ledger.records {
        sheet.note_clock(record);
    }
    for record in &ledger.records {
        let place = sheet.place(record);
        sheet.places.push(place);
    }
    let mut tallies = Vec::new();
    for (number, step) in (1..).zip(&ledger.steps) {
        history.tally(number, step, &mut tallies);
        sheet.count(step, &tallies);
    }
    sheet.into_scores()
}

impl Sheet<'_> {
    /// The one part that holds all of `node`'s work.
    fn part_holding(&self, node: &Node) -> Option<usize> {
        let part = self.program.part_of(node.work.clone().next()?);
        (part == self.program.part_of(node.work.end - 1)).then_some(part)
    }

    fn place_of(&self, record: Option<RecordId>) -> Place {
        self.places[record?.get() as usize - 1]
    }

    /// Whether `node` is an AMRAP, a ladder or an interval loop.
    fn sets_the_rounds(node: &Node) -> bool {
        node.header().is_some_and(|it| it.repeat.is_clocked() || it.repeat == Repeat::Endless)
    }

    fn note_clock(&mut self, record: &RecordEntry) {
        let node = &self.program.nodes()[record.node];
        if let Some(part) = Self::sets_the_rounds(node).then(|| self.part_holding(node)).flatten() {
            self.totals[part].is_clocked = true;
        }
    }

    /// A part's splits are the records of its outermost loops; for rounds and intervals, of its
    /// outermost clocked loops.
    fn place(&mut self, record: &RecordEntry) -> Place {
        if let Some(enclosing) = self.place_of(record.parent) {
            return Some(enclosing);
        }
        let node = &self.program.nodes()[record.node];
        let part =
            self.part_holding(node).filter(|_| !self.program.nodes().ends_in_ladder(node))?;
        let totals = &mut self.totals[part];
        let counts_clocked_rounds = totals.is_clocked
            && matches!(self.program.parts()[part].kind, ScoreKind::Rounds | ScoreKind::Intervals);
        if counts_clocked_rounds && !Self::sets_the_rounds(node) {
            return None;
        }
        totals.splits.push(Split {
            label: self.history.label_of(record),
            start_ms: record.start,
            duration_ms: Millis::ZERO,
            reps: 0,
            whole: record.status == RecordStatus::Completed,
        });
        Some((part, totals.splits.len() - 1))
    }

    fn count(&mut self, step: &StepEntry, tallies: &[Tally<'_>]) {
        let Some(work) = self.program.nodes()[step.node].work.clone().next() else { return };
        let part = self.program.part_of(work);
        let end = if step.ended.is_some() { step.end } else { self.history.engine.now };
        let place = self.place_of(step.record);
        let ends_its_round = place.is_some() && self.ends_its_round(step, work, tallies);

        let totals = &mut self.totals[part];
        let mut reps = 0;
        for done in tallies.iter().map(Tally::done) {
            reps += u64::from(done.reps);
            totals.heaviest = totals.heaviest.into_iter().chain(done.load).max_by_key(Load::heft);
        }
        totals.start.get_or_insert(if part == 0 { Millis::ZERO } else { step.start });
        totals.end = end;
        totals.reps += reps;
        if let Some((_, split)) = place {
            let split = &mut totals.splits[split];
            split.reps += reps;
            split.duration_ms = end.since(split.start_ms);
            split.whole |= ends_its_round;
        }
        if self.program.parts()[part].tabata && (step.ended.is_some() || reps > 0) {
            self.fewest.resize(self.fewest.len().max(work as usize + 1), None);
            let fewest = &mut self.fewest[work as usize];
            *fewest = Some(fewest.map_or(reps, |fewest| fewest.min(reps)));
        }
    }

    /// Whether `step` is the last work of a split, and done. The round is then whole even if the
    /// bell cut a closing rest, or came before the athlete's press.
    fn ends_its_round(&self, step: &StepEntry, work: u32, tallies: &[Tally<'_>]) -> bool {
        let Some(record) = step.record.map(|id| self.history.engine.ledger.record(id)) else {
            return false;
        };
        let nodes = self.program.nodes();
        let round = match &nodes[record.node] {
            node if node.alternates() => &nodes[node.child((record.number - 1) % node.groups())],
            node => node,
        };
        self.place_of(record.parent).is_none()
            && round.work.end == work + 1
            && (step.is_finished() || tallies.iter().all(Tally::is_reported_in_full))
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

    fn into_scores(self) -> Vec<Score> {
        let engine = self.history.engine;
        let shortfalls = || engine.ledger.shortfalls.iter();
        let capped = self.touched_by(shortfalls().filter(|it| it.capped).map(|it| it.work.clone()));
        let left =
            self.touched_by(shortfalls().map(|it| it.work.clone()).chain([engine.work_left(0)]));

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
        }
    }
}
