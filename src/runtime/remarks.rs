//! What the host adds to history: reports and metrics.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::engine::Engine;
use super::{Ignored, Metric, Report};
use crate::program::limits;

/// A step or a record, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    Step(u32),
    Record(u32),
}

#[derive(Clone, Debug, Default)]
struct Remark {
    reports: Vec<Report>,
    metrics: Vec<Metric>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Remarks(BTreeMap<Subject, Remark>);

impl Remarks {
    pub fn reports(&self, step: u32) -> &[Report] {
        self.0.get(&Subject::Step(step)).map_or(&[], |remark| &remark.reports)
    }

    pub fn metrics(&self, subject: Subject) -> &[Metric] {
        self.0.get(&subject).map_or(&[], |remark| &remark.metrics)
    }

    pub fn all_metrics(&self) -> impl Iterator<Item = (Subject, &Metric)> {
        self.0.iter().flat_map(|(&subject, it)| it.metrics.iter().map(move |m| (subject, m)))
    }

    /// Files `report`, and returns it with its step named.
    pub fn report(&mut self, report: Report, engine: &Engine) -> Result<Report, Ignored> {
        let (nodes, ledger) = (engine.program.nodes(), &engine.ledger);
        let latest_work = || ledger.steps.iter().rposition(|step| !nodes[step.node].is_rest());
        let number = report.step.or_else(|| latest_work().map(|index| index as u32 + 1));
        let movement = report.movement.unwrap_or(0) as usize;
        let has_movement = |number: &u32| {
            ledger.step(*number).is_some_and(|step| movement < nodes[step.node].movements().len())
        };
        let number = number.filter(has_movement).ok_or(Ignored::NoSuchStep)?;
        let is_empty = (report.reps, report.load, report.distance) == (None, None, None);
        if is_empty || report.reps > Some(limits::NUMBER) {
            return Err(Ignored::OutOfRange);
        }
        let report = report.for_step(number);
        self.0.entry(Subject::Step(number)).or_default().reports.push(report);
        Ok(report)
    }

    /// Attaches `metric` to the open step and the innermost open record.
    pub fn measure(&mut self, metric: &Metric, engine: &Engine) -> Result<(), Ignored> {
        let step = engine.open_step().map(|_| Subject::Step(engine.ledger.step_count()));
        let record = engine.blocks().rev().find_map(|it| it.machine.rounds()?.open_record());
        let subjects = || step.into_iter().chain(record.map(|id| Subject::Record(id.get())));
        subjects().try_for_each(|subject| self.admits(subject, metric))?;
        subjects().try_for_each(|subject| self.attach(subject, metric))
    }

    pub fn attach(&mut self, subject: Subject, metric: &Metric) -> Result<(), Ignored> {
        self.admits(subject, metric)?;
        let metrics = &mut self.0.entry(subject).or_default().metrics;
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
}
