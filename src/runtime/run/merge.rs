//! Merging: several devices follow one run, whatever the order in which its inputs reach them.

use super::held::{Address, Held};
use super::journal::checked_id;
use super::runtime::Runtime;
use crate::runtime::books::{Action, Entry};
use crate::runtime::protocol::Moment;
use crate::runtime::{EventKind, EventSink, HostTime, Ignored, Outcome, SharedInput};

impl Runtime {
    /// Inserts an input from any device, this one included, at the time when it was made, and then
    /// brings the run up to `now`. Devices that have merged the same inputs show the same run, in
    /// whatever order and however often each input came.
    ///
    /// The outcome says whether the input applies as the run stands. An input that does not apply
    /// is kept, as an earlier input may yet come. If a late input applies, the run is replayed
    /// without events, and then emits [`EventKind::Undone`] and [`EventKind::RunRevised`].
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
            return self.play_through(id, sink);
        }
        let logged =
            if place < journal.played { journal.go_back_before(place) } else { self.log.len() };
        self.revise(logged, id)?;
        self.engine.announce(EventKind::Undone, sink);
        self.engine.announce(EventKind::RunRevised, sink);
        Ok(())
    }

    /// Replays in silence from the first `logged` entries of the log on, and says whether the new
    /// input with this `id` applies.
    fn revise(&mut self, logged: usize, id: u64) -> Result<(), Ignored> {
        let seen = self.clock.seen();
        self.checkpoints.forget_from(logged);
        let (steps, records) = self.counts_before(logged);
        for (subject, metrics) in self.remarks.take_metrics_after(steps, records) {
            if let Some(about) = Address::of(subject, &self.engine) {
                self.journal().held.push(Held { about, input: None, metrics });
            }
        }
        self.rewind(logged);
        let outcome = self.play_through(id, &mut ());
        self.play_until(seen, &mut ());
        outcome
    }
}
