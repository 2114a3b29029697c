//! What the host adds to history: reports, attempts and metrics.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::program::limits;
use crate::program::nodes::Role;
use crate::runtime::books::{Detail, Piece, Sparse, StepEntry};
use crate::runtime::engine::Engine;
use crate::runtime::work::{Briefing, Reported, Taken, Tally, pick, tally};
use crate::runtime::{Attempt, Ignored, Metric, Report};

/// A step or a record, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Step(u32),
    Record(u32),
}

/// The number of a step's first piece and then its own.
type PieceKey = (u32, u32);

/// For each movement of a piece: what was reported, and what it and the earlier pieces add up to.
type Movements = Vec<(Reported, Taken)>;

/// A piece of a step that has a report.
#[derive(Clone, Debug)]
struct ReportedPiece {
    number: u32,
    movements: Movements,
}

#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// By the number of a step's first piece, in order.
    reports: Sparse<Vec<ReportedPiece>>,
    /// The numbers of the pieces that have a load among their reports, in order.
    loaded: Vec<u32>,
    /// By the number of their step.
    attempts: Sparse<Vec<Attempt>>,
    step_metrics: Sparse<Vec<Metric>>,
    record_metrics: Sparse<Vec<Metric>>,
    /// Each change to the reports and attempts, in order, to take it back by.
    revisions: Vec<Revision>,
}

#[derive(Clone, Debug)]
enum Revision {
    /// With what the piece had before, if anything.
    Report(PieceKey, Option<Vec<Reported>>),
    Attempt(u32),
}

impl Remarks {
    /// Replaces `tallies` with those of a step.
    pub fn tally<'a>(
        &self,
        engine: &'a Engine,
        number: u32,
        entry: &StepEntry,
        tallies: &mut Vec<Tally<'a>>,
    ) {
        let detail = engine.ledger.detail(number);
        tallies.clear();
        tallies.extend(self.tallies(
            engine,
            number,
            entry,
            detail,
            engine.briefing_of(entry, detail),
        ));
    }

    #[inline]
    pub fn tallies<'a>(
        &self,
        engine: &'a Engine,
        number: u32,
        entry: &StepEntry,
        detail: Detail,
        briefing: Briefing,
    ) -> impl ExactSizeIterator<Item = Tally<'a>> {
        let resolved = &engine.resolved;
        let movements = pick(resolved, &resolved.nodes()[entry.node], briefing);
        let (own, before) = self.own_and_before(key(number, detail.resumes));
        let is_finished = entry.is_finished();
        movements.enumerate().map(move |(movement, mut picked)| {
            picked.taken = before.map(|it| it[movement].1).unwrap_or_default();
            Tally {
                picked,
                is_finished,
                reported: own.map(|it| it[movement].0).unwrap_or_default(),
                carried: None,
            }
        })
    }

    /// The numbers of the steps that have a reported load, in order.
    pub fn loaded(&self) -> &[u32] {
        &self.loaded
    }

    /// The numbers of the first piece of each step that has a report, and of its latest that has
    /// one.
    pub fn latest_reported(&self) -> impl Iterator<Item = PieceKey> {
        self.reports.iter().filter_map(|(first, pieces)| Some((first, pieces.last()?.number)))
    }

    pub fn attempts(&self, step: u32) -> &[Attempt] {
        self.attempts.get(step).map_or(&[], Vec::as_slice)
    }

    pub fn metrics(&self, subject: Subject) -> &[Metric] {
        match subject {
            Subject::Step(number) => self.step_metrics.get(number),
            Subject::Record(id) => self.record_metrics.get(id),
        }
        .map_or(&[], Vec::as_slice)
    }

    pub fn all_metrics(&self) -> impl Iterator<Item = (Subject, &Metric)> {
        let steps = self.step_metrics.iter().map(|(number, all)| (Subject::Step(number), all));
        let records = self.record_metrics.iter().map(|(id, all)| (Subject::Record(id), all));
        steps.chain(records).flat_map(|(subject, all)| all.iter().map(move |it| (subject, it)))
    }

    /// Files `report`, and returns it with its step named.
    pub fn report(&mut self, report: Report, engine: &Engine) -> Result<Report, Ignored> {
        let number = step_of_work(report.step, report.movement.unwrap_or(0), engine)?;
        if report.is_empty() || report.reps > Some(limits::NUMBER) {
            return Err(Ignored::OutOfRange);
        }
        let bar =
            report.load.filter(|_| report.movement.is_none() && !self.attempts(number).is_empty());
        self.revise(number, engine, &mut |tallies| {
            bar.into_iter().for_each(|load| tally::reload(load, tallies));
            tally::apply(&report, tallies);
        });
        Ok(report.for_step(number))
    }

    /// Files `attempt`, and returns it with its step named.
    pub fn attempt(&mut self, attempt: Attempt, engine: &Engine) -> Result<Attempt, Ignored> {
        let number = step_of_work(attempt.step, 0, engine)?;
        let mut shown = attempt.for_step(number);
        self.revise(number, engine, &mut |tallies| shown.load = tally::attempt(attempt, tallies));
        self.attempts.at(number).push(shown);
        self.revisions.push(Revision::Attempt(number));
        Ok(attempt.for_step(number))
    }

    /// Drops what was reported as done so far of a step that has now been declared done.
    pub fn complete(&mut self, number: u32, engine: &Engine) {
        let is_reported =
            self.own_and_before(key(number, engine.ledger.detail(number).resumes)).0.is_some();
        // A lift that was only ever missed stays so.
        if is_reported && self.attempts(number).is_empty() {
            self.revise(number, engine, &mut |tallies| {
                tallies.iter_mut().for_each(|it| it.reported = it.beyond_what_is_written());
            });
        }
    }

    /// Lets `change` rewrite what is reported of the step `number`.
    fn revise(&mut self, number: u32, engine: &Engine, change: &mut dyn FnMut(&mut [Tally<'_>])) {
        let Some(entry) = engine.ledger.step(number) else { return };
        let mut tallies = Vec::new();
        self.tally(engine, number, entry, &mut tallies);
        change(&mut tallies);
        let key = key(number, engine.ledger.detail(number).resumes);
        let before = self.own_and_before(key).0.map(|old| old.iter().map(|it| it.0).collect());
        self.revisions.push(Revision::Report(key, before));
        self.file(key, Some(tallies.iter().map(|it| it.reported).collect()));
    }

    pub fn revisions(&self) -> usize {
        self.revisions.len()
    }

    /// Takes back all but so many `revisions`. Metrics stay.
    pub fn go_back_to(&mut self, revisions: usize) {
        while self.revisions.len() > revisions
            && let Some(revision) = self.revisions.pop()
        {
            match revision {
                Revision::Report(key, before) => self.file(key, before),
                Revision::Attempt(step) => _ = self.attempts.at(step).pop(),
            }
        }
    }

    /// Takes out the metrics of all but so many `steps` and `records`.
    pub fn take_metrics_after(&mut self, steps: u32, records: u32) -> Vec<(Subject, Vec<Metric>)> {
        let steps = self.step_metrics.take_from(steps + 1).map(|it| (Subject::Step(it.0), it.1));
        let records = self.record_metrics.take_from(records + 1);
        steps.chain(records.map(|it| (Subject::Record(it.0), it.1))).collect()
    }

    /// Attaches `metric` to the open step and the innermost open record.
    pub fn measure(&mut self, metric: &Metric, engine: &Engine) -> Result<(), Ignored> {
        let step = engine.stack.step().map(|_| Subject::Step(engine.ledger.step_count()));
        let record = engine.stack.loops().rev().find_map(|it| it.rounds().open_record());
        let subjects = || step.into_iter().chain(record.map(|id| Subject::Record(id.get())));
        subjects().try_for_each(|subject| self.admits(subject, metric))?;
        subjects().try_for_each(|subject| self.attach(subject, metric))
    }

    /// Puts `metrics` that were taken out on the `subject` that has taken the place of theirs, if any.
    pub fn attach_all(&mut self, subject: Option<Subject>, metrics: &[Metric]) {
        let Some(subject) = subject else { return };
        metrics.iter().for_each(|metric| _ = self.attach(subject, metric));
    }

    pub fn attach(&mut self, subject: Subject, metric: &Metric) -> Result<(), Ignored> {
        self.admits(subject, metric)?;
        let metrics = match subject {
            Subject::Step(number) => self.step_metrics.at(number),
            Subject::Record(id) => self.record_metrics.at(id),
        };
        match metrics.iter_mut().find(|known| known.name == metric.name) {
            Some(known) => known.value = metric.value,
            None => metrics.push(metric.clone()),
        }
        Ok(())
    }

    fn admits(&self, subject: Subject, metric: &Metric) -> Result<(), Ignored> {
        let others = self.metrics(subject).iter().filter(|known| known.name != metric.name);
        let fits = metric.value.is_finite()
            && (1..=limits::METRICS).contains(&metric.name.len())
            && others.count() < limits::METRICS;
        if fits { Ok(()) } else { Err(Ignored::OutOfRange) }
    }

    /// The movements of a piece, and of the latest earlier one of its step, where they have reports.
    fn own_and_before(
        &self,
        (first, number): PieceKey,
    ) -> (Option<&Movements>, Option<&Movements>) {
        let pieces = self.reports.get(first).map_or(&[][..], Vec::as_slice);
        let (earlier, later) = pieces.split_at(pieces.partition_point(|it| it.number < number));
        let own = later.first().filter(|it| it.number == number);
        (own.map(|it| &it.movements), earlier.last().map(|it| &it.movements))
    }

    /// Replaces what is `reported` for a piece, and adds it up with the pieces on either side.
    fn file(&mut self, (first, number): PieceKey, reported: Option<Vec<Reported>>) {
        let has_load = reported.iter().flatten().any(|it| it.load.is_some());
        match (self.loaded.binary_search(&number), has_load) {
            (Err(place), true) => self.loaded.insert(place, number),
            (Ok(place), false) => _ = self.loaded.remove(place),
            _ => {}
        }
        let pieces = self.reports.at(first);
        let place = pieces.partition_point(|it| it.number < number);
        if pieces.get(place).is_some_and(|it| it.number == number) {
            pieces.remove(place);
        }
        if let Some(reported) = reported {
            let movements = reported.iter().map(|&it| (it, Taken::default())).collect();
            pieces.insert(place, ReportedPiece { number, movements });
        }
        for place in place..pieces.len() {
            let (earlier, later) = pieces.split_at_mut(place);
            for (movement, (reported, sum)) in later[0].movements.iter_mut().enumerate() {
                let before = earlier.last().map(|it| it.movements[movement].1);
                *sum = reported.added_to(before.unwrap_or_default());
            }
        }
    }
}

fn key(number: u32, resumes: Option<Piece>) -> PieceKey {
    (resumes.map_or(number, |piece| piece.first), number)
}

/// The number of the `named` step, or else of the latest work, if it has such a `movement`.
fn step_of_work(named: Option<u32>, movement: u32, engine: &Engine) -> Result<u32, Ignored> {
    let (nodes, ledger) = (engine.resolved.nodes(), &engine.ledger);
    let latest_work = || {
        let mut steps = ledger.steps.iter().map(|step| &nodes[step.node]);
        steps.rposition(|node| !node.is_rest() && node.role != Role::BreaksIn)
    };
    let has_it = |number: &u32| {
        ledger
            .step(*number)
            .is_some_and(|it| (movement as usize) < nodes[it.node].movements().len())
    };
    let number = named.or_else(|| latest_work().map(|index| index as u32 + 1));
    number.filter(has_it).ok_or(Ignored::NoSuchStep)
}
