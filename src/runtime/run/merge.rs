//! Merging: several devices follow one run, whatever the order in which its inputs reach them.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::identity::{find_again, record_at, step_at};
use super::journal::{Item, Journal, OWN, checked_id};
use super::runtime::Runtime;
use crate::runtime::books::{Action, Entry};
use crate::runtime::history::Subject;
use crate::runtime::protocol::Moment;
use crate::runtime::{EventKind, EventSink, HostTime, Ignored, Input, Outcome, SharedInput};

impl Runtime {
    /// Puts an input from any device, this one too, in its place by its own time, and then brings
    /// the run up to `now`. Devices that have merged the same inputs show the same run, in whatever
    /// order and however often each came.
    ///
    /// The outcome says whether the input applies as the run stands. One that does not is kept, as
    /// an earlier input may yet come. If a late one applies, the only event of the replay is
    /// [`EventKind::RunRevised`].
    ///
    /// ```
    /// use wodloop::{Input, Options, Runtime, SharedInput};
    ///
    /// let mut phone = Runtime::new(wodloop::parse("10:00 AMRAP 5 Dips")?.program, Options::default());
    /// phone.merge(SharedInput::new(1, 0, Input::Start), 0, &mut ());
    /// // The wall was paused for ten seconds. The phone hears of that late, and in the wrong order.
    /// phone.merge(SharedInput::new(3, 70_000, Input::Resume), 79_000, &mut ());
    /// phone.merge(SharedInput::new(2, 60_000, Input::Pause), 80_000, &mut ());
    /// assert_eq!(phone.view().clock, "8:50");
    /// # Ok::<(), wodloop::ParseError>(())
    /// ```
    pub fn merge(
        &mut self,
        shared: SharedInput,
        now: impl Into<HostTime>,
        events: &mut impl EventSink,
    ) -> Outcome {
        let now = now.into().moment().max(self.clock.seen());
        let outcome = self.admit(&shared, now, events);
        self.play_until(now, events);
        outcome.into()
    }

    /// The journal, which begins with all that the run has done by itself so far.
    pub(super) fn journal(&mut self) -> &mut Journal {
        self.journal.get_or_insert_with(|| {
            let mut journal = Box::<Journal>::default();
            for mut entry in self.log.entries_from(0) {
                let step = entry.input.step_mut().and_then(|it| step_at(&self.engine.ledger, *it));
                let logged = journal.played;
                journal.items.insert(logged, Item { id: OWN, entry, logged, kept: logged, step });
                journal.played += 1;
            }
            journal
        })
    }

    /// Files `shared`, and plays the journal as far as that input unless it is later than `now`.
    fn admit(
        &mut self,
        shared: &SharedInput,
        now: Moment,
        sink: &mut dyn EventSink,
    ) -> Result<(), Ignored> {
        let input = Action::of(&shared.input).ok_or(Ignored::NotShared)?;
        let (at_ms, seen) = (shared.at_ms.moment(), self.clock.seen());
        let (id, journal) = (checked_id(shared.id)?, self.journal());
        let place = journal.admit(id, Entry { at_ms, input })?;
        if at_ms > now {
            return Err(Ignored::Early);
        } else if place >= journal.played && at_ms >= seen {
            return self.play_through(place, sink);
        }
        let logged =
            if place < journal.played { journal.go_back_before(place) } else { self.log.len() };
        self.revise(logged, place)?;
        self.engine.announce(EventKind::RunRevised, sink);
        Ok(())
    }

    /// Replays in silence from the first `logged` entries of the log on, with the new item at
    /// `place`. It says whether that item applies.
    fn revise(&mut self, logged: usize, place: usize) -> Result<(), Ignored> {
        let seen = self.clock.seen();
        self.checkpoints.forget_from(logged);
        let (steps, records) = self.counts_before(logged);
        let metrics = self.remarks.take_metrics_after(steps, records);
        let ledger = &self.engine.ledger;
        let identities: Vec<_> = (metrics.iter())
            .map(|(subject, _)| match *subject {
                Subject::Step(number) => step_at(ledger, number),
                Subject::Record(id) => record_at(ledger, id),
            })
            .collect();

        self.rewind(logged);
        let outcome = self.play_through(place, &mut ());
        self.play_until(seen, &mut ());

        for ((subject, metrics), identity) in metrics.into_iter().zip(identities) {
            let ledger = &self.engine.ledger;
            let again = identity.and_then(|it| match subject {
                Subject::Step(number) => find_again(step_at, number, it, ledger).map(Subject::Step),
                Subject::Record(id) => find_again(record_at, id, it, ledger).map(Subject::Record),
            });
            self.remarks.attach_all(again, &metrics);
        }
        outcome
    }

    /// Takes an input that a shared run is given by `handle`, and so keeps to itself.
    #[cold]
    pub(super) fn take_own(
        &mut self,
        input: &Input,
        now: Moment,
        sink: &mut dyn EventSink,
    ) -> Result<(), Ignored> {
        self.play_until(now, sink);
        match Action::of(input) {
            Some(action) => self.enter_own(action, sink),
            None => self.apply(input, now, sink),
        }
    }

    /// Plays `action` at the latest time. One that is ignored is not kept, since the host is told
    /// that it had no effect.
    pub(super) fn enter_own(
        &mut self,
        input: Action,
        sink: &mut dyn EventSink,
    ) -> Result<(), Ignored> {
        let entry = Entry { at_ms: self.clock.seen(), input };
        let journal = self.journal();
        let place = journal.played;
        journal.items.insert(place, Item::new(OWN, entry));
        self.play_next(sink).inspect_err(|_| {
            let journal = self.journal();
            journal.items.remove(place);
            journal.played = place;
        })
    }

    /// Plays the items that are due by `now`, and lets the time pass.
    pub(super) fn play_until(&mut self, now: Moment, sink: &mut dyn EventSink) {
        while self.journal.as_ref().and_then(|it| it.next_time()).is_some_and(|at| at <= now) {
            _ = self.play_next(sink);
        }
        self.pass_time(now, sink);
    }

    /// Plays the items up to the one at `place`, and says whether that one applies.
    fn play_through(&mut self, place: usize, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        while self.journal.as_ref().is_some_and(|it| it.played < place) {
            _ = self.play_next(sink);
        }
        self.play_next(sink)
    }

    fn play_next(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let (logged, journal) = (self.log.len(), self.journal());
        let place = journal.played;
        let mut item = journal.items[place].clone();
        journal.kept = logged;
        self.pass_time(item.entry.at_ms, sink);
        // What an athlete said of a step stays with it, if a late input gives it another number.
        if let Some(number) = item.entry.input.step_mut().filter(|_| item.id == OWN) {
            let ledger = &self.engine.ledger;
            item.step = item.step.or(step_at(ledger, *number));
            *number = item
                .step
                .and_then(|it| find_again(step_at, *number, it, ledger))
                .unwrap_or(*number);
        }
        let outcome = match &item.entry.input {
            Action::Withdraw(withdrawal) => self.strike_out(**withdrawal),
            action => self.apply(&action.to_input(), item.entry.at_ms, sink),
        };
        let journal = self.journal();
        journal.items[place] = Item { logged, kept: journal.kept, ..item };
        journal.played += 1;
        outcome
    }
}
