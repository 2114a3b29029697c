//! What the host adds to history: reports and metrics.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::effort::Taken;
use super::engine::Engine;
use super::ledger::Piece;
use super::tally::{self, Reported};
use super::{History, Ignored, Metric, Report};
use crate::program::limits;
use crate::program::nodes::Role;

/// A step or a record, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    Step(u32),
    Record(u32),
}

/// The number of a step's first piece and then its own, so that the pieces lie side by side.
type PieceKey = (u32, u32);

#[derive(Clone, Debug, Default)]
pub(super) struct Remarks {
    /// For each movement: what was reported, and what this piece and those before it add up to.
    reports: BTreeMap<PieceKey, Vec<(Reported, Taken)>>,
    metrics: BTreeMap<Subject, Vec<Metric>>,
}

impl Remarks {
    /// For each movement of a step: what was reported for it, and what its earlier pieces took.
    pub fn reported(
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

    pub fn metrics(&self, subject: Subject) -> &[Metric] {
        self.metrics.get(&subject).map_or(&[], Vec::as_slice)
    }

    pub fn all_metrics(&self) -> impl Iterator<Item = (Subject, &Metric)> {
        self.metrics.iter().flat_map(|(&subject, all)| all.iter().map(move |it| (subject, it)))
    }

    /// Files `report`, and returns it with its step named.
    pub fn report(&mut self, report: Report, engine: &Engine) -> Result<Report, Ignored> {
        let (nodes, ledger) = (engine.program.nodes(), &engine.ledger);
        let latest_work = || {
            let mut steps = ledger.steps.iter().map(|step| &nodes[step.node]);
            steps.rposition(|node| !node.is_rest() && node.role != Role::BreaksIn)
        };
        let number = report.step.or_else(|| latest_work().map(|index| index as u32 + 1));
        let movement = report.movement.unwrap_or(0) as usize;
        let (number, entry) = (number.and_then(|it| Some((it, ledger.step(it)?))))
            .filter(|(_, step)| movement < nodes[step.node].movements().len())
            .ok_or(Ignored::NoSuchStep)?;
        let is_empty = (report.reps, report.load, report.distance) == (None, None, None);
        if is_empty || report.reps > Some(limits::NUMBER) {
            return Err(Ignored::OutOfRange);
        }
        let mut tallies = Vec::new();
        History { engine, remarks: self }.tally(number, entry, &mut tallies);
        tally::apply(&report, &mut tallies);
        let reported = tallies.iter().map(|it| (it.reported, Taken::default())).collect();
        self.file(key(number, ledger.detail(number).resumes), reported);
        Ok(report.for_step(number))
    }

    /// Drops what was reported as done so far of a step that has now been declared done.
    pub fn complete(&mut self, number: u32, engine: &Engine) {
        let key = key(number, engine.ledger.detail(number).resumes);
        let Some(entry) = engine.ledger.step(number).filter(|_| self.reports.contains_key(&key))
        else {
            return;
        };
        let mut tallies = Vec::new();
        History { engine, remarks: self }.tally(number, entry, &mut tallies);
        let reported =
            tallies.iter().map(|it| (it.beyond_what_is_written(), Taken::default())).collect();
        self.file(key, reported);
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
    fn file(&mut self, key: PieceKey, reported: Vec<(Reported, Taken)>) {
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
