//! What the host adds to history: reports, attempts and metrics.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::iter;

use serde::{Deserialize, Serialize};

use crate::program::limits;
use crate::program::nodes::Role;
use crate::runtime::books::{Detail, Piece, StepEntry};
use crate::runtime::engine::Engine;
use crate::runtime::work::{Briefing, Reported, Taken, Tally, pick, tally};
use crate::runtime::{Attempt, Ignored, Metric, Report};

/// A step or a record, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Step(u32),
    Record(u32),
}

/// The number of a step's first piece and then its own, so that the pieces lie side by side.
type PieceKey = (u32, u32);

#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// For each movement: what was reported, and what this piece and those before it add up to.
    reports: BTreeMap<PieceKey, Vec<(Reported, Taken)>>,
    /// By the number of their step.
    attempts: BTreeMap<u32, Vec<Attempt>>,
    metrics: BTreeMap<Subject, Vec<Metric>>,
    /// Each change to the reports and attempts, in order, to take it back by.
    revisions: Vec<Revision>,
}

#[derive(Clone, Debug)]
enum Revision {
    /// With what the piece had before, if anything.
    Report(PieceKey, Option<Box<[Reported]>>),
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

    pub fn tallies<'a>(
        &self,
        engine: &'a Engine,
        number: u32,
        entry: &StepEntry,
        detail: Detail,
        briefing: Briefing,
    ) -> impl Iterator<Item = Tally<'a>> {
        let Engine { program, options, .. } = engine;
        let movements = pick(program, &program.nodes()[entry.node], briefing, options);
        let is_finished = entry.is_finished();
        movements.zip(self.reported(number, detail.resumes)).map(
            move |(mut picked, (reported, taken))| {
                picked.taken = taken;
                Tally { picked, is_finished, reported }
            },
        )
    }

    /// For each movement of a step: what was reported for it, and what its earlier pieces took.
    fn reported(
        &self,
        number: u32,
        resumes: Option<Piece>,
    ) -> impl Iterator<Item = (Reported, Taken)> {
        let key = key(number, resumes);
        let (own, before) = (self.reports.get(&key), resumes.and_then(|_| self.before(key)));
        (0..).map(move |movement| {
            let reported = own.map(|it| it[movement].0).unwrap_or_default();
            (reported, before.map(|it| it[movement].1).unwrap_or_default())
        })
    }

    /// The numbers of the first piece of each step that has a report, and of its latest that has
    /// one.
    pub fn latest_reported(&self) -> impl Iterator<Item = PieceKey> {
        let mut keys = self.reports.keys().copied().peekable();
        iter::from_fn(move || {
            let first = keys.next()?;
            Some(iter::from_fn(|| keys.next_if(|it| it.0 == first.0)).last().unwrap_or(first))
        })
    }

    pub fn attempts(&self, step: u32) -> &[Attempt] {
        self.attempts.get(&step).map_or(&[], Vec::as_slice)
    }

    pub fn metrics(&self, subject: Subject) -> &[Metric] {
        self.metrics.get(&subject).map_or(&[], Vec::as_slice)
    }

    pub fn all_metrics(&self) -> impl Iterator<Item = (Subject, &Metric)> {
        self.metrics.iter().flat_map(|(&subject, all)| all.iter().map(move |it| (subject, it)))
    }

    /// Files `report`, and returns it with its step named.
    pub fn report(&mut self, report: Report, engine: &Engine) -> Result<Report, Ignored> {
        let number = step_of_work(report.step, report.movement.unwrap_or(0), engine)?;
        if report.is_empty() || report.reps > Some(limits::NUMBER) {
            return Err(Ignored::OutOfRange);
        }
        let bar =
            report.load.filter(|_| report.movement.is_none() && !self.attempts(number).is_empty());
        self.revise(number, engine, |tallies| {
            bar.into_iter().for_each(|load| tally::reload(load, tallies));
            tally::apply(&report, tallies);
        });
        Ok(report.for_step(number))
    }

    /// Files `attempt`, and returns it with its step named.
    pub fn attempt(&mut self, attempt: Attempt, engine: &Engine) -> Result<Attempt, Ignored> {
        let number = step_of_work(attempt.step, 0, engine)?;
        let mut shown = attempt.for_step(number);
        self.revise(number, engine, |tallies| shown.load = tally::attempt(attempt, tallies));
        self.attempts.entry(number).or_default().push(shown);
        self.revisions.push(Revision::Attempt(number));
        Ok(attempt.for_step(number))
    }

    /// Drops what was reported as done so far of a step that has now been declared done.
    pub fn complete(&mut self, number: u32, engine: &Engine) {
        let is_reported =
            self.reports.contains_key(&key(number, engine.ledger.detail(number).resumes));
        // A lift that was only ever missed stays so.
        if is_reported && self.attempts(number).is_empty() {
            self.revise(number, engine, |tallies| {
                tallies.iter_mut().for_each(|it| it.reported = it.beyond_what_is_written());
            });
        }
    }

    /// Lets `change` rewrite what is reported of the step `number`.
    fn revise(&mut self, number: u32, engine: &Engine, change: impl FnOnce(&mut [Tally<'_>])) {
        let Some(entry) = engine.ledger.step(number) else { return };
        let mut tallies = Vec::new();
        self.tally(engine, number, entry, &mut tallies);
        change(&mut tallies);
        let key = key(number, engine.ledger.detail(number).resumes);
        let before = self.reports.get(&key).map(|old| old.iter().map(|it| it.0).collect());
        self.revisions.push(Revision::Report(key, before));
        self.file(key, tallies.iter().map(|it| it.reported));
    }

    pub fn revisions(&self) -> usize {
        self.revisions.len()
    }

    /// Takes back all but so many `revisions`. Metrics stay.
    pub fn go_back_to(&mut self, revisions: usize) {
        for revision in self.revisions.split_off(revisions).into_iter().rev() {
            match revision {
                Revision::Report(key, Some(before)) => self.file(key, before.into_iter()),
                Revision::Report(key, None) => {
                    // The later pieces are first added up without it.
                    self.file(key, iter::repeat_n(Reported::default(), self.reports[&key].len()));
                    self.reports.remove(&key);
                }
                Revision::Attempt(step) => _ = self.attempts.get_mut(&step).map(Vec::pop),
            }
        }
    }

    /// Takes out the metrics of all but so many `steps` and `records`.
    pub fn take_metrics_after(&mut self, steps: u32, records: u32) -> Vec<(Subject, Vec<Metric>)> {
        let of_steps = self.metrics.range(Subject::Step(steps + 1)..=Subject::Step(u32::MAX));
        let later = of_steps.chain(self.metrics.range(Subject::Record(records + 1)..));
        let subjects: Vec<Subject> = later.map(|(&subject, _)| subject).collect();
        subjects.iter().filter_map(|subject| self.metrics.remove_entry(subject)).collect()
    }

    /// Attaches `metric` to the open step and the innermost open record.
    pub fn measure(&mut self, metric: &Metric, engine: &Engine) -> Result<(), Ignored> {
        let step = engine.open_step().map(|_| Subject::Step(engine.ledger.step_count()));
        let record = engine.stack.blocks().rev().find_map(|it| it.machine.rounds()?.open_record());
        let subjects = || step.into_iter().chain(record.map(|id| Subject::Record(id.get())));
        subjects().try_for_each(|subject| self.admits(subject, metric))?;
        subjects().try_for_each(|subject| self.attach(subject, metric))
    }

    pub fn attach(&mut self, subject: Subject, metric: &Metric) -> Result<(), Ignored> {
        self.admits(subject, metric)?;
        let metrics = self.metrics.entry(subject).or_default();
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

    /// The latest earlier piece of the same step that has a report.
    fn before(&self, (first, number): PieceKey) -> Option<&Vec<(Reported, Taken)>> {
        self.reports.range((first, 0)..(first, number)).next_back().map(|it| it.1)
    }

    /// Keeps what is `reported` for a piece, and adds it up with the pieces on either side.
    fn file(&mut self, key: PieceKey, reported: impl Iterator<Item = Reported>) {
        let reported: Vec<_> = reported.map(|it| (it, Taken::default())).collect();
        let before = self.before(key).unwrap_or(&reported);
        let mut sums: Vec<Taken> = before.iter().map(|it| it.1).collect();
        self.reports.insert(key, reported);
        for (_, piece) in self.reports.range_mut(key..=(key.0, u32::MAX)) {
            for ((reported, so_far), sum) in piece.iter_mut().zip(&mut sums) {
                *sum = reported.added_to(*sum);
                *so_far = *sum;
            }
        }
    }
}

fn key(number: u32, resumes: Option<Piece>) -> PieceKey {
    (resumes.map_or(number, |piece| piece.first), number)
}

/// The number of the `named` step, or else of the latest work, if it has such a `movement`.
fn step_of_work(named: Option<u32>, movement: u32, engine: &Engine) -> Result<u32, Ignored> {
    let (nodes, ledger) = (engine.program.nodes(), &engine.ledger);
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
