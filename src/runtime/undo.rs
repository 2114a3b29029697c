//! Undo: replay the log without its latest press.

use core::mem;

use super::ledger::Ledger;
use super::log::Action;
use super::remarks::Subject;
use super::{Event, EventKind, EventSink, Ignored, Input, Runtime};
use crate::program::Millis;
use crate::program::nodes::NodeId;

impl Runtime {
    pub(super) fn latest_press(&self) -> Option<usize> {
        self.log.iter().rposition(|entry| entry.input.is_press())
    }

    /// The run as its first `count` inputs left it.
    pub(super) fn after_inputs(&self, count: usize) -> Self {
        let mut rerun = Self::new(self.engine.program.clone(), self.engine.options.clone());
        rerun.log.reserve_exact(self.log.len());
        for entry in &self.log[..count] {
            _ = rerun.replay(&entry.input.to_input(), entry.at_ms);
        }
        rerun
    }

    pub(super) fn undo(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let press = self.latest_press().ok_or(Ignored::NothingToUndo)?;
        let mut rerun = self.after_inputs(press);
        rerun.pass_time(self.log[press].at_ms, &mut ());
        let fork = Fork::new(&self.engine.ledger, &rerun.engine.ledger);

        for entry in &self.log[press + 1..] {
            rerun.pass_time(entry.at_ms, &mut ());
            let input = match &entry.input {
                Action::Report(report) => (report.step)
                    .and_then(|step| fork.step(step, &rerun.engine.ledger))
                    .map(|step| Input::Report(report.for_step(step))),
                Action::Attempt(attempt) => (attempt.step)
                    .and_then(|step| fork.step(step, &rerun.engine.ledger))
                    .map(|step| Input::Attempt(attempt.for_step(step))),
                action => Some(action.to_input()),
            };
            // Without the press, the run may be over before a later pause, which then lapses.
            _ = input.map(|input| rerun.replay(&input, entry.at_ms));
        }
        rerun.pass_time(self.clock.seen(), &mut ());
        for (subject, metric) in self.remarks.all_metrics() {
            let ledger = &rerun.engine.ledger;
            let survivor = match subject {
                Subject::Step(number) => fork.step(number, ledger).map(Subject::Step),
                Subject::Record(id) => fork.record(id, ledger).map(Subject::Record),
            };
            _ = survivor.map(|subject| rerun.remarks.attach(subject, metric));
        }

        rerun.clock.boot = self.clock.boot;
        rerun.entered = mem::take(&mut self.entered);
        *self = rerun;
        sink.emit(Event { at_ms: self.engine.now, kind: EventKind::Undone });
        Ok(())
    }
}

/// Where the old history and the replay part ways.
///
/// Entries before the fork keep their numbers. One after it survives if the clock begins the same
/// statement at the same time anyway, as it does with the next interval of an EMOM.
struct Fork<'a> {
    old: &'a Ledger,
    shared_steps: usize,
    shared_records: usize,
}

impl<'a> Fork<'a> {
    fn new(old: &'a Ledger, shared: &Ledger) -> Self {
        Self { old, shared_steps: shared.steps.len(), shared_records: shared.records.len() }
    }

    fn step(&self, number: u32, new: &Ledger) -> Option<u32> {
        let lists = [&self.old.steps[..], &new.steps];
        survivor(number, self.shared_steps, lists, |step| (step.start, step.node))
    }

    fn record(&self, id: u32, new: &Ledger) -> Option<u32> {
        let lists = [&self.old.records[..], &new.records];
        survivor(id, self.shared_records, lists, |record| (record.start, record.node))
    }
}

fn survivor<T>(
    number: u32,
    shared: usize,
    [old, new]: [&[T]; 2],
    identity: fn(&T) -> (Millis, NodeId),
) -> Option<u32> {
    if number as usize <= shared {
        return Some(number);
    }
    let (start, node) = identity(old.get(number as usize - 1)?);
    let first = shared + new[shared..].partition_point(|entry| identity(entry).0 < start);
    let mut simultaneous = new[first..].iter().map(identity).take_while(|it| it.0 == start);
    simultaneous.position(|it| it.1 == node).map(|offset| (first + offset) as u32 + 1)
}
