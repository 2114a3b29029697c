//! Goes back to an earlier input, by replaying the log from the checkpoint before it.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::checkpoints::{Checkpoint, Checkpoints, SPACING};
use super::runtime::Runtime;
use crate::runtime::Input;
use crate::runtime::books::{Entry, Log, Retreat};
use crate::runtime::engine::Engine;
use crate::runtime::history::Remarks;
use crate::runtime::protocol::Moment;

impl Runtime {
    #[inline]
    pub(super) fn keep_checkpoint(&mut self) {
        if self.extent() >= self.checkpoints.due {
            self.take_checkpoint();
        }
    }

    /// The same run, whose next undo replays it from its start.
    #[cfg(all(test, feature = "proptest"))]
    pub(crate) fn without_checkpoints(self) -> Self {
        Self { checkpoints: Checkpoints::NONE, ..self }
    }

    /// How many blocks and records have begun, which measures the work of replaying the presses.
    fn extent(&self) -> u32 {
        self.engine.block_count + self.engine.ledger.record_count()
    }

    #[cold]
    fn take_checkpoint(&mut self) {
        let checkpoint = self.checkpoint();
        self.checkpoints.all.push(Box::new(checkpoint));
        self.checkpoints.due = self.extent() + SPACING;
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            inputs: self.log.len(),
            engine: self.engine.preview(),
            ledger: self.engine.ledger.checkpoint(),
            clock: self.clock.checkpoint(),
            revisions: self.remarks.revisions(),
        }
    }

    /// The latest checkpoint with at most so many `inputs`, or else the run before it began.
    fn checkpoint_before(&self, inputs: usize) -> Checkpoint {
        match self.checkpoints.before(inputs).last() {
            Some(it) => Checkpoint { engine: it.engine.preview(), ..**it },
            None => Checkpoint::blank(Engine::new(self.written.clone())),
        }
    }

    /// A count of steps and one of records that were already there after so many `inputs`.
    pub(super) fn counts_before(&self, inputs: usize) -> (u32, u32) {
        let ledger = self.checkpoints.before(inputs).last().map(|it| &it.engine.ledger);
        ledger.map_or((0, 0), |it| (it.step_count(), it.record_count()))
    }

    /// Becomes the run that its first `count` inputs made, and gives the others. Its metrics and
    /// typed scores stay as they are.
    pub(super) fn rewind(&mut self, count: usize) -> Vec<Entry> {
        let Checkpoint { inputs, mut engine, ledger, clock, revisions } =
            self.checkpoint_before(count);
        let mut entries = self.log.entries_from(inputs);
        let later = entries.split_off(count - inputs);
        let retreats = self.log.retreats_in(inputs..count);

        self.log.truncate(inputs);
        while self.log.retreats.pop_if(|it| it.position >= count).is_some() {}
        self.journal.iter_mut().for_each(|journal| journal.note_rewind(count));
        self.clock.go_back_to(clock);
        self.remarks.go_back_to(revisions);
        core::mem::swap(&mut engine.ledger, &mut self.engine.ledger);
        let steps = engine.stack.all_steps().map(|it| it.leaf.number);
        let records = engine.stack.all_loops().filter_map(|it| it.rounds().open_record());
        engine.ledger.go_back_to(ledger, steps, records);
        self.engine = engine;
        self.checkpoints.all.truncate(self.checkpoints.before(count).len());
        self.checkpoints.due = self.extent() + SPACING;

        self.retrace(inputs, &entries, retreats);
        later
    }

    /// Replays the `entries` of a log from the position `first` on. Those that the `retreats` took
    /// back, of which the first is the latest, are only logged.
    fn retrace(&mut self, first: usize, entries: &[Entry], mut retreats: Vec<Retreat>) {
        for (position, entry) in (first..).zip(entries) {
            match retreats.last() {
                Some(retreat) if position >= retreat.from => {
                    self.pass_over(position, entry, retreat);
                    retreats.pop_if(|it| it.position == position);
                }
                _ => _ = self.replay(entry),
            }
        }
    }

    /// A copy of the run that its first `count` inputs made, with no history.
    pub(super) fn rehearse(&self, count: usize) -> Self {
        let Checkpoint { inputs, engine, clock, .. } = self.checkpoint_before(count);
        let mut copy = self.with_no_history(engine);
        copy.clock.go_back_to(clock);
        let mut entries = self.log.entries_from(inputs);
        entries.truncate(count - inputs);
        copy.retrace(inputs, &entries, self.log.retreats_in(inputs..count));
        copy
    }

    /// A copy of the run just before the press that undo would take back, and that press. If it is the
    /// latest input of all, also how many milliseconds ago it was made.
    pub(crate) fn before_latest_press(&self) -> Option<(Self, Input, Option<Moment>)> {
        let position = self.log.latest_press()?;
        let Entry { at_ms, input } = self.log.entries_from(position).swap_remove(0);
        let mut before = self.rehearse(position);
        before.pass_time(at_ms, &mut ());
        let age = (position + 1 == self.log.len()).then(|| self.clock.seen() - at_ms);
        Some((before, input.to_input(), age))
    }

    /// A copy of the run, with no history, that has been given `input` just now.
    pub(crate) fn after(&self, input: &Input) -> Self {
        let mut copy = self.with_no_history(self.engine.preview());
        _ = copy.apply(input, self.clock.seen(), &mut ());
        copy
    }

    fn with_no_history(&self, engine: Engine) -> Self {
        Self {
            engine,
            clock: self.clock.clone(),
            log: Log::default(),
            checkpoints: Checkpoints::NONE,
            remarks: Remarks::default(),
            entered: Default::default(),
            journal: None,
            written: self.written.clone(),
        }
    }
}
