//! Undo: go back to before the latest press, and replay what came after it.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::runtime::Runtime;
use crate::program::Millis;
use crate::program::nodes::NodeId;
use crate::runtime::books::{Entry, Ledger};
use crate::runtime::history::Subject;
use crate::runtime::work::furthest;
use crate::runtime::{Event, EventKind, EventSink, Ignored};

impl Runtime {
    pub(super) fn undo(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let press = self.log.latest_press().ok_or(Ignored::NothingToUndo)?;
        let (seen, ledger) = (self.clock.seen(), &self.engine.ledger);
        let (steps, records) = self.counts_before(press);
        let mut steps = Fork::new(step_at, steps + 1..=ledger.step_count(), ledger);
        let mut records = Fork::new(record_at, records + 1..=ledger.record_count(), ledger);

        // What came after a `back` has only the steps and records in common that it left.
        let retreat = self.log.retreats.last().filter(|it| it.position == press);
        let left = retreat.map(|it| (it.steps, it.records));

        let later = self.rewind(press);
        self.pass_time(later[0].at_ms, &mut ());
        let ledger = &self.engine.ledger;
        (steps.shared, records.shared) =
            left.unwrap_or((ledger.step_count(), ledger.record_count()));
        for Entry { at_ms, mut input } in later.into_iter().skip(1) {
            self.pass_time(at_ms, &mut ());
            if let Some(step) = input.step_mut() {
                let Some(survivor) = steps.survivor(*step, &self.engine.ledger) else { continue };
                *step = survivor;
            }
            // Without the press, the run may be over before a later pause, which then lapses.
            _ = self.replay(&Entry { at_ms, input });
        }
        self.pass_time(seen, &mut ());

        for (subject, metrics) in self.remarks.take_metrics_after(steps.shared, records.shared) {
            let ledger = &self.engine.ledger;
            let survivor = match subject {
                Subject::Step(number) => steps.survivor(number, ledger).map(Subject::Step),
                Subject::Record(id) => records.survivor(id, ledger).map(Subject::Record),
            };
            self.remarks.attach_all(survivor, &metrics);
        }
        sink.emit(Event { at_ms: self.engine.now, kind: EventKind::Undone });
        Ok(())
    }
}

/// When a step or a record began, and of which statement it is.
type Identity = (Millis, NodeId);

fn step_at(ledger: &Ledger, number: u32) -> Option<Identity> {
    ledger.step(number).map(|step| (step.start, step.node))
}

fn record_at(ledger: &Ledger, id: u32) -> Option<Identity> {
    ledger.find_record(id).map(|record| (record.start, ledger.loop_of(record).node))
}

/// Where the old steps, or records, and those of the replay part ways.
///
/// Those before the fork keep their numbers. One after it survives if the clock begins the same
/// statement at the same time anyway, as it does with the next interval of an EMOM.
struct Fork {
    identity: fn(&Ledger, u32) -> Option<Identity>,
    /// The latest old ones, from the number `first` on.
    old: Vec<Identity>,
    first: u32,
    /// How many come before the fork.
    shared: u32,
}

impl Fork {
    fn new(
        identity: fn(&Ledger, u32) -> Option<Identity>,
        numbers: RangeInclusive<u32>,
        ledger: &Ledger,
    ) -> Self {
        let first = *numbers.start();
        let old = numbers.filter_map(|number| identity(ledger, number)).collect();
        Self { identity, old, first, shared: first - 1 }
    }

    fn survivor(&self, number: u32, new: &Ledger) -> Option<u32> {
        if number <= self.shared {
            return Some(number);
        }
        let (start, node) = *self.old.get((number - self.first) as usize)?;
        let at = |number| (self.identity)(new, number);
        let earlier = furthest(self.shared..u32::MAX, |it| at(it).is_some_and(|it| it.0 < start));
        let mut simultaneous =
            (earlier + 1..).take_while(|&it| at(it).is_some_and(|it| it.0 == start));
        simultaneous.find(|&it| at(it) == Some((start, node)))
    }
}
