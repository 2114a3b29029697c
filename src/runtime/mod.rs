//! Runs a program against the host's clock.

pub(crate) mod account;
pub(crate) mod amend;
mod block;
mod bookmark;
mod chunked;
mod clock;
mod compile;
mod cues;
mod cursor;
mod deadlines;
pub(crate) mod effort;
mod engine;
pub(crate) mod entered;
mod event;
pub(crate) mod fill;
mod frame;
mod history;
mod input;
mod ledger;
pub(crate) mod loads;
mod log;
mod machines;
pub(crate) mod position;
mod presses;
mod progress;
mod remarks;
mod reopen;
mod rewind;
pub(crate) mod run_on;
mod saved;
pub(crate) mod share;
mod stack;
mod stage;
mod system_clock;
pub(crate) mod tally;
mod timers;
mod undo;
mod view;
mod whole_part;
pub(crate) mod workload;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;

#[cfg(feature = "fit")]
pub(crate) use clock::ClockSpan;
use clock::{Clock, Moment};
pub use clock::{HostTime, TimerSpan};
pub use compile::Context;
#[cfg(feature = "fit")]
pub(crate) use compile::rounds_of;
pub use cues::Cue;
pub use effort::Effort;
use engine::Engine;
use entered::Entered;
pub use event::{CueKind, Ending, Event, EventKind, EventSink, Status};
pub use frame::{EffortRef, Frame, Round};
pub use history::{History, Record, RecordKind, Step};
pub use input::{Attempt, Ignored, Input, Metric, Options, Outcome, Report};
pub use ledger::RecordStatus;
use log::Log;
pub(crate) use log::{Action, Entry};
pub use machines::Phase;
use remarks::Remarks;
pub(crate) use remarks::Subject;
use rewind::Checkpoints;
pub use saved::{RestoreError, SavedRun};
pub use tally::Done;
pub use view::{BlockKind, BlockView, InterruptState, LoopState, TimerState, View};

use crate::program::{Millis, Program};

/// One run of a program. It reads no clock: each input comes with the host's time.
#[derive(Clone, Debug)]
pub struct Runtime {
    engine: Engine,
    clock: Clock,
    log: Log,
    checkpoints: Checkpoints,
    remarks: Remarks,
    /// The scores that were typed, by their positions among the scores.
    pub(crate) entered: BTreeMap<u32, Entered>,
}

impl Runtime {
    /// A run that is ready to start.
    pub fn new(program: Program, options: Options) -> Self {
        Self {
            engine: Engine::new(program, options),
            clock: Clock::new(),
            log: Log::default(),
            checkpoints: Checkpoints::new(),
            remarks: Remarks::default(),
            entered: BTreeMap::new(),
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
        match self.apply(&input, now.into().moment(), events) {
            Ok(()) => Outcome::Applied,
            Err(reason) => Outcome::Ignored(reason),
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
        &self.engine.program
    }

    /// What it was created with.
    pub fn options(&self) -> &Options {
        &self.engine.options
    }

    #[inline]
    fn pass_time(&mut self, now: Moment, sink: &mut dyn EventSink) {
        if let Some(time) = self.clock.advance(now) {
            self.engine.run_until(time, sink);
        }
    }

    /// Inlined, so that a host which names its input pays for that one alone.
    #[inline(always)]
    fn apply(
        &mut self,
        input: &Input,
        now: Moment,
        sink: &mut dyn EventSink,
    ) -> Result<(), Ignored> {
        self.pass_time(now, sink);
        match *input {
            Input::Tick => self.tick(sink),
            Input::Next if self.engine.status == Status::Ready => self.act(&Input::Start, sink)?,
            Input::Next => self.next(None, sink)?,
            Input::NextFor(step) => self.next(Some(step), sink)?,
            _ => self.act(input, sink)?,
        }
        Ok(())
    }

    /// Applies an entry of the log again, in silence.
    fn replay(&mut self, entry: &Entry) -> Result<(), Ignored> {
        self.apply(&entry.input.to_input(), entry.at_ms, &mut ())
    }

    /// Ends the open step, if it is the one that is `meant`.
    #[inline(always)]
    fn next(&mut self, meant: Option<u32>, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        match self.engine.status {
            Status::Ready => return Err(Ignored::NotStarted),
            Status::Finished | Status::Aborted => return Err(Ignored::Ended),
            _ if meant.is_some_and(|step| !self.engine.ledger.is_open(step)) => {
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
        let counts_up = || engine.open_step().is_some_and(|step| step.timers.own().is_some());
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
        let action = match (input, status) {
            (Input::Undo, _) => return self.undo(sink),
            (Input::Start, Status::Ready) => {
                self.clock.run_from(Millis::ZERO);
                engine.start(sink);
                Action::Start
            }
            (_, Status::Ready) => return Err(Ignored::NotStarted),
            (Input::Report(report), _) => {
                Action::Report(Box::new(self.remarks.report(*report, engine)?))
            }
            (Input::Attempt(attempt), _) => {
                Action::Attempt(Box::new(self.remarks.attempt(*attempt, engine)?))
            }
            (_, Status::Finished | Status::Aborted) => return Err(Ignored::Ended),
            (Input::Metric(metric), _) => return self.remarks.measure(metric, engine),
            (Input::FinishRound, _) => engine.finish_round(sink).map(|()| Action::FinishRound)?,
            (Input::Stop, _) => engine.stop(sink).map(|()| Action::Stop)?,
            (Input::Penalty, _) => engine.take_penalty(sink).map(|()| Action::Penalty)?,
            (Input::FinishPart, _) => {
                let open =
                    engine.course().next_back().and_then(|block| block.machine.step_number());
                engine.finish_part(sink)?;
                open.into_iter().for_each(|number| self.remarks.complete(number, engine));
                Action::FinishPart
            }
            (Input::SkipPart, _) => {
                engine.skip_part(sink);
                Action::SkipPart
            }
            (Input::Abort, _) => {
                engine.abort(sink);
                Action::Abort
            }
            (Input::Pause, Status::Running) => {
                self.clock.pause(engine.now);
                engine.announce(EventKind::StatusChanged { status: Status::Paused }, sink);
                Action::Pause
            }
            (Input::Resume, Status::Paused) => {
                self.clock.run_from(engine.now);
                engine.announce(EventKind::StatusChanged { status: Status::Running }, sink);
                Action::Resume
            }
            _ => return Err(Ignored::AlreadySo),
        };
        self.log.push(self.clock.seen(), action);
        Ok(())
    }
}
