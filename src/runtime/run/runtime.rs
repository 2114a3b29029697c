//! One run: it turns inputs on the host's clock into calls on the engine, and logs them.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::checkpoints::Checkpoints;
use super::journal::Journal;
use crate::program::{Millis, Program};
use crate::resolved::{Options, Resolved};
use crate::runtime::books::{Action, Entry, Log, Sparse};
use crate::runtime::engine::Engine;
use crate::runtime::history::Remarks;
use crate::runtime::machines::Signal;
use crate::runtime::protocol::{Clock, Entered, Moment};
use crate::runtime::{
    Event, EventKind, EventSink, History, HostTime, Ignored, Input, Outcome, Status,
};

/// One run of a program. It reads no clock: each input comes with the host's time.
#[derive(Clone, Debug)]
pub struct Runtime {
    pub(super) engine: Engine,
    pub(super) clock: Clock,
    pub(super) log: Log,
    pub(super) checkpoints: Checkpoints,
    pub(super) remarks: Remarks,
    /// The scores that were typed, by their positions among the scores.
    pub(crate) entered: Sparse<Entered>,
    /// A run has a journal from its first merge on.
    pub(super) journal: Option<Box<Journal>>,
    /// The program before the run changed a count, a cap or an AMRAP. The engine has it as it is now.
    pub(crate) written: Arc<Resolved>,
}

impl Runtime {
    /// A run that is ready to start.
    pub fn new(program: Program, options: Options) -> Self {
        Self::of(Arc::new(Resolved::new(program, options)))
    }

    pub(super) fn of(resolved: Arc<Resolved>) -> Self {
        Self {
            engine: Engine::new(Arc::clone(&resolved)),
            clock: Clock::new(),
            log: Log::new(),
            checkpoints: Checkpoints::new(),
            remarks: Remarks::default(),
            entered: Sparse::default(),
            journal: None,
            written: resolved,
        }
    }

    /// Fires each deadline that is due by `now`, and then applies `input`.
    ///
    /// A time earlier than the latest seen counts as the latest seen. No input panics.
    pub fn handle(
        &mut self,
        input: Input,
        now: impl Into<HostTime>,
        events: &mut impl EventSink,
    ) -> Outcome {
        match self.take(&input, now.into().moment(), events) {
            Ok(()) => Outcome::Applied,
            Err(reason) => Outcome::Ignored(reason),
        }
    }

    /// Applies an input of this device's own.
    #[inline(never)]
    pub(super) fn take(
        &mut self,
        input: &Input,
        now: Moment,
        sink: &mut dyn EventSink,
    ) -> Result<(), Ignored> {
        match self.journal {
            None => self.dispatch(input, now, sink),
            Some(_) => self.take_own(input, now, sink),
        }
    }

    /// Where the run stands.
    pub fn status(&self) -> Status {
        match self.engine.status {
            Status::Running if !self.clock.is_running() => Status::Paused,
            status => status,
        }
    }

    /// The workout clock, as of the latest input.
    pub fn elapsed(&self) -> Millis {
        self.engine.now
    }

    /// The steps and records so far.
    pub fn history(&self) -> History<'_> {
        History { engine: &self.engine, remarks: &self.remarks, clock: &self.clock }
    }

    /// What is being run.
    pub fn program(&self) -> &Program {
        self.resolved().program()
    }

    /// The options that the run was created with.
    pub fn options(&self) -> &Options {
        self.resolved().options()
    }

    pub(crate) fn resolved(&self) -> &Resolved {
        &self.engine.resolved
    }

    #[inline]
    pub(super) fn pass_time(&mut self, now: Moment, sink: &mut dyn EventSink) {
        if let Some(time) = self.clock.advance(now) {
            self.engine.run_until(time, sink);
        }
    }

    /// Applies an input that the log or the journal holds.
    #[inline(never)]
    pub(super) fn apply(
        &mut self,
        input: &Input,
        now: Moment,
        sink: &mut dyn EventSink,
    ) -> Result<(), Ignored> {
        self.dispatch(input, now, sink)
    }

    #[inline(always)]
    fn dispatch(
        &mut self,
        input: &Input,
        now: Moment,
        sink: &mut dyn EventSink,
    ) -> Result<(), Ignored> {
        self.pass_time(now, sink);
        match *input {
            Input::Tick => {
                self.tick(sink);
                Ok(())
            }
            Input::Next if self.engine.status == Status::Ready => self.act(&Input::Start, sink),
            Input::Next | Input::NextFor(_) => {
                self.next(if let Input::NextFor(step) = *input { Some(step) } else { None }, sink)
            }
            _ => self.act(input, sink),
        }
    }

    /// Applies an entry of the log again, in silence.
    pub(super) fn replay(&mut self, entry: &Entry) -> Result<(), Ignored> {
        self.apply(&entry.input.to_input(), entry.at_ms, &mut ())
    }

    /// Ends the open step, if it is the one that is `meant`.
    #[inline]
    fn next(&mut self, meant: Option<u32>, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        match self.engine.status {
            Status::Ready => return Err(Ignored::NotStarted),
            Status::Finished | Status::Aborted => return Err(Ignored::Ended),
            _ if meant.is_some() && meant != self.engine.stack.step().map(|it| it.leaf.number) => {
                return Err(Ignored::Stale);
            }
            _ => {}
        }
        self.keep_checkpoint();
        self.engine.next(sink)?;
        self.log.push_next(self.clock.seen());
        Ok(())
    }

    #[inline]
    fn tick(&self, sink: &mut dyn EventSink) {
        let (engine, remaining_ms) = (&self.engine, self.engine.remaining());
        let counts_up =
            || engine.stack.step().is_some_and(|step| step.block.timers.own().is_some());
        if self.clock.is_running() && (remaining_ms.is_some() || counts_up()) {
            sink.emit(Event { at_ms: engine.now, kind: EventKind::TimerTick { remaining_ms } });
        }
    }

    /// Carries out and logs one of the rarer inputs.
    #[inline(never)]
    fn act(&mut self, input: &Input, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        self.keep_checkpoint();
        let status = self.status();
        let engine = &mut self.engine;
        let mut filed = None;
        match (input, status) {
            (Input::Undo, _) => return self.undo(sink),
            (Input::Start, Status::Ready) => {
                self.clock.run_from(Millis::ZERO);
                engine.start(sink);
            }
            (_, Status::Ready) => return Err(Ignored::NotStarted),
            (Input::Report(report), _) => {
                filed = Some(Action::Report(Box::new(self.remarks.report(*report, engine)?)))
            }
            (Input::Attempt(attempt), _) => {
                filed = Some(Action::Attempt(Box::new(self.remarks.attempt(*attempt, engine)?)))
            }
            (_, Status::Finished | Status::Aborted) => return Err(Ignored::Ended),
            (Input::Metric(metric), _) => self.remarks.measure(metric, engine)?,
            (Input::Back, _) => return self.back(sink),
            (Input::FinishRound, _) => engine.finish_round(sink)?,
            (Input::Stop, _) => engine.stop(sink)?,
            (Input::Penalty, _) => engine.take_penalty(sink)?,
            (Input::Extend(by), _) => engine.extend(*by, sink)?,
            (Input::AddRound, _) => engine.recount(Signal::AddRound, sink)?,
            (Input::DropRound, _) => engine.recount(Signal::DropRound, sink)?,
            (Input::NoteFinish, _) => engine.note_finish(sink)?,
            (Input::FinishPart, _) => {
                let open = engine.step_of_course().map(|step| step.leaf.number);
                engine.finish_part(sink)?;
                open.into_iter().for_each(|number| self.remarks.complete(number, engine));
            }
            (Input::SkipPart, _) => engine.skip_part(sink),
            (Input::Abort, _) => engine.abort(sink),
            (Input::Pause, Status::Running) => {
                self.clock.pause(engine.now);
                engine.announce(EventKind::StatusChanged { status: Status::Paused }, sink);
            }
            (Input::Resume, Status::Paused) => {
                self.clock.run_from(engine.now);
                engine.announce(EventKind::StatusChanged { status: Status::Running }, sink);
            }
            _ => return Err(Ignored::AlreadySo),
        }
        if filed.is_none() {
            // A timer may have been shortened to now, or a loop begun with an announcement.
            engine.fire_deadlines(sink);
        }
        // A report or an attempt is logged with its step named.
        if let Some(action) = filed.or_else(|| Action::of(input)) {
            self.checkpoints.weigh(&action);
            self.log.push(self.clock.seen(), action);
        }
        Ok(())
    }
}
