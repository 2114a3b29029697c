//! Back: set the workout clock to the start of a step, as if the run had been paused there.

use super::runtime::Runtime;
use crate::program::Millis;
use crate::runtime::books::{Action, Entry, Retreat};
use crate::runtime::engine::OpenStep;
use crate::runtime::work::furthest;
use crate::runtime::{EventKind, EventSink, Ignored};

/// From a step that is younger than this, `back` goes on to the one before.
const YOUNG: Millis = Millis::from_secs(2);

impl Runtime {
    pub(super) fn can_go_back(&self) -> bool {
        // In a workout of one section, a step that has only just begun can go back to the first.
        let has_sections = self.resolved().nodes().has_sections;
        let earliest =
            |step: &OpenStep| if has_sections { step.leaf.entry.start } else { Millis::ZERO };
        let has_run = |step: &OpenStep| earliest(step) < self.engine.now;
        self.engine.stack.step().is_some_and(has_run) || self.back_to().is_some()
    }

    /// The time that `back` would set the workout clock to, unless the clock is already there.
    #[inline(never)]
    fn back_to(&self) -> Option<Millis> {
        let (engine, ledger) = (&self.engine, &self.engine.ledger);
        let start = match engine.stack.step() {
            Some(step) if engine.now.since(step.leaf.entry.start) < YOUNG => {
                let (open, nodes) = (&step.leaf.entry, engine.resolved.nodes());
                // Steps that took no time are passed over.
                let before = ledger.steps.iter().rfind(|it| it.start < open.start);
                let position = engine.stack.loops().next()?.rounds().cursor.position();
                before.filter(|it| nodes.is_in_section_of(it.node, position)).unwrap_or(open).start
            }
            Some(step) => step.leaf.entry.start,
            None => {
                ledger
                    .find_record(engine.stack.loops().next_back()?.rounds().open_record()?.get())?
                    .start
            }
        };
        (start < engine.now).then_some(start)
    }

    pub(super) fn back(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let to = self.back_to().ok_or(Ignored::AtStart)?;
        let left_at = self.clock.moment_of_leaving(to).ok_or(Ignored::AtStart)?;
        let position = self.log.len();
        let is_kept = |count: u32| self.log.time_of(count as usize - 1) <= Some(left_at);
        let from = furthest(0..position as u32, is_kept) as usize;
        let is_running = self.clock.is_running();
        let ledger = &self.engine.ledger;
        let steps =
            furthest(0..ledger.step_count(), |it| ledger.step(it).is_some_and(|it| it.start <= to));
        let records = furthest(0..ledger.record_count(), |it| {
            ledger.find_record(it).is_some_and(|it| it.start <= to)
        });

        self.log.push(self.clock.seen(), Action::Back);
        self.log.retreats.push(Retreat { from, position, to, is_running, steps, records });
        while self.checkpoints.all.pop_if(|it| it.inputs > from || it.engine.now > to).is_some() {}
        self.rewind(position + 1);
        self.keep_checkpoint();
        self.remarks.take_metrics_after(steps, records);
        self.engine.announce(EventKind::Undone, sink);
        self.engine.announce(EventKind::ClockRewound, sink);
        Ok(())
    }

    /// Logs the `entry` at `position`, which `retreat` took back or which is the retreat itself.
    /// The clock stands still through them all, and only what is said of a step that remains applies.
    #[inline(never)]
    pub(super) fn pass_over(&mut self, position: usize, entry: &Entry, retreat: &Retreat) {
        if position == retreat.from
            && let Some(left_at) = self.clock.moment_of_leaving(retreat.to)
        {
            self.pass_time(left_at, &mut ());
            self.clock.pause(retreat.to);
        }
        self.clock.advance(entry.at_ms);
        match &entry.input {
            Action::Report(report) => _ = self.remarks.report(**report, &self.engine),
            Action::Attempt(attempt) => _ = self.remarks.attempt(**attempt, &self.engine),
            _ if position == retreat.position => {
                self.engine.note_change(self.engine.stack.depth().saturating_sub(1));
                if retreat.is_running {
                    self.clock.run_from(retreat.to);
                }
            }
            _ => {}
        }
        self.checkpoints.weigh(&entry.input);
        self.log.push(entry.at_ms, entry.input.clone());
    }
}
