//! Plays the journal of a shared run: the inputs that it has merged, and the device's own.

use alloc::boxed::Box;
use core::mem;

use super::held::Held;
use super::journal::{Item, Journal, OWN};
use super::runtime::Runtime;
use crate::runtime::books::{Action, Entry};
use crate::runtime::history::Subject;
use crate::runtime::protocol::Moment;
use crate::runtime::{EventSink, Ignored, Input};

impl Runtime {
    /// The journal, which begins with all that the run has done by itself so far.
    pub(super) fn journal(&mut self) -> &mut Journal {
        self.journal.get_or_insert_with(|| Box::new(Journal::after(&self.log, &self.engine)))
    }

    /// Takes an input that a shared run is given by `handle`, and so keeps to itself.
    #[cold]
    #[inline(never)]
    pub(super) fn take_own(
        &mut self,
        input: &Input,
        now: Moment,
        sink: &mut dyn EventSink,
    ) -> Result<(), Ignored> {
        self.play_until(now, sink);
        let Some(action) = Action::of(input) else { return self.apply(input, now, sink) };
        let outcome = self.enter_own(action, sink);
        self.release_held();
        outcome
    }

    /// Plays `input` at the latest time. One that is ignored is not kept, since the host is told
    /// that it had no effect.
    pub(super) fn enter_own(
        &mut self,
        input: Action,
        sink: &mut dyn EventSink,
    ) -> Result<(), Ignored> {
        let mut item = Item::new(OWN, Entry { at_ms: self.clock.seen(), input });
        self.play(&mut item, sink)?;
        // The log has named the step of a report that named none.
        if matches!(item.entry.input, Action::Report(_) | Action::Attempt(_)) {
            item.entry = self.log.entries_from(item.logged).pop().unwrap_or(item.entry);
        }
        item.find_step(&self.engine);
        let journal = self.journal();
        journal.items.insert(journal.played, item);
        journal.played += 1;
        Ok(())
    }

    /// Plays the items that are due by `now`, and lets the time pass.
    pub(super) fn play_until(&mut self, now: Moment, sink: &mut dyn EventSink) {
        while self.journal.as_ref().and_then(|it| it.next_time()).is_some_and(|at| at <= now) {
            self.play_next(sink);
        }
        self.pass_time(now, sink);
        if self.journal.is_some() {
            self.release_held();
        }
    }

    /// Plays the items up to the one with this `id`, and says whether that one applies.
    pub(super) fn play_through(
        &mut self,
        id: u64,
        sink: &mut dyn EventSink,
    ) -> Result<(), Ignored> {
        loop {
            match self.play_next(sink) {
                Some((played, outcome)) if played == id => return outcome,
                _ => {}
            }
        }
    }

    /// Plays the first item that has not been played, and gives its id and its outcome. One of the
    /// device's own whose step has not begun is held instead.
    fn play_next(&mut self, sink: &mut dyn EventSink) -> Option<(u64, Result<(), Ignored>)> {
        let journal = self.journal();
        let place = journal.played;
        let mut item = journal.items[place].clone();
        self.pass_time(item.entry.at_ms, sink);
        item.find_step(&self.engine);
        if let (Some(about), Some(number)) = (&item.step, item.entry.input.step_mut()) {
            let is_behind = |it: &Held| it.input.is_some() && it.about.is_that_of(about);
            let waits_its_turn = self.journal().held.iter().any(is_behind);
            let Some(Subject::Step(now)) = about.find(&self.engine).filter(|_| !waits_its_turn)
            else {
                let journal = self.journal();
                let input = Some(journal.items.remove(place).entry.input);
                journal.held.push(Held { about: item.step?, input, metrics: Default::default() });
                return None;
            };
            *number = now;
        }
        let (id, outcome) = (item.id, self.play(&mut item, sink));
        let journal = self.journal();
        journal.items[place] = item;
        journal.played += 1;
        Some((id, outcome))
    }

    /// Applies `item`, and notes in it what it does to the log.
    fn play(&mut self, item: &mut Item, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        item.logged = self.log.len();
        self.journal().kept = item.logged;
        let outcome = match &item.entry.input {
            Action::Withdraw(withdrawal) => self.strike_out(**withdrawal),
            action => self.apply(&action.to_input(), item.entry.at_ms, sink),
        };
        item.kept = self.journal().kept;
        outcome
    }

    /// Files all that is held for a step or a record that has now begun.
    fn release_held(&mut self) {
        let extent = self.engine.ledger.step_count() + self.engine.ledger.record_count();
        if mem::replace(&mut self.journal().searched, extent) == extent {
            return;
        }
        for held in mem::take(&mut self.journal().held) {
            match (held.about.find(&self.engine), held.input.clone()) {
                (Some(Subject::Step(number)), Some(mut input)) => {
                    input.step_mut().into_iter().for_each(|step| *step = number);
                    _ = self.enter_own(input, &mut ());
                }
                (subject @ Some(_), _) => self.remarks.attach_all(subject, &held.metrics),
                (None, _) => self.journal().held.push(held),
            }
        }
    }
}
