//! The state machines: one for each loop type, and one for a step.
//!
//! A machine hears a [`Signal`], decides, and leaves a [`Command`] in its [`Cx`] for the engine.

mod fixed;
mod interval;
mod rep_scheme;
mod rounds;
mod step;
mod time_bound;

use core::fmt;

use serde::Serialize;
use statig::blocking::{InitializedStateMachine, StateMachine};

pub(super) use self::fixed::Fixed;
pub(super) use self::interval::Interval;
pub(super) use self::rep_scheme::RepScheme;
pub(super) use self::rounds::Rounds;
pub(super) use self::step::Step;
pub(super) use self::time_bound::TimeBound;
use super::ledger::Ledger;
use super::{Ending, Event, EventKind, EventSink};
use crate::program::nodes::{Node, NodeId, Nodes};
use crate::program::{Millis, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signal {
    /// The loop was pushed.
    Mount,
    /// Its child ended by itself and was popped.
    ChildDone,
    /// The athlete pressed next.
    Next,
    /// Its own timer ran out. Like the signals below, this comes after its children were cut.
    Bell,
    /// Its cap ran out.
    Cap,
    /// The athlete stopped this loop.
    Stop,
    /// An enclosing block ended it, or the run was aborted.
    Cut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Wait,
    Push(NodeId),
    Pop(Ending),
}

/// What every block has, whichever machine runs it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub id: u32,
    pub node: NodeId,
    /// The nearest deadline among the enclosing blocks, none of which moves while this one lives.
    pub outer_deadline: Millis,
    /// The nearest of that and its own deadlines.
    pub deadline: Millis,
}

impl Frame {
    pub const ROOT: Self =
        Self { id: 1, node: Nodes::ROOT, outer_deadline: NEVER, deadline: NEVER };

    pub fn for_child(self, id: u32, node: NodeId) -> Self {
        Self { id, node, outer_deadline: self.deadline, ..self }
    }
}

/// What a machine may see and do while it handles one signal.
pub(super) struct Cx<'a> {
    pub now: Millis,
    pub frame: Frame,
    pub node: &'a Node,
    pub ledger: &'a mut Ledger,
    pub sink: &'a mut dyn EventSink,
    pub command: Command,
}

impl Cx<'_> {
    pub fn emit(&mut self, kind: EventKind) {
        self.sink.emit(Event { at_ms: self.now, kind });
    }

    /// Whether anything may still start inside this block.
    fn has_time(&self) -> bool {
        self.now < self.frame.deadline && self.now < limits::LONGEST_TIME
    }

    fn start_timer(&mut self, length: Option<Millis>) -> Stopwatch {
        self.emit(EventKind::TimerStarted { block_id: self.frame.id, duration_ms: length });
        let end = length.map_or(NEVER, |length| self.now.plus(length));
        self.frame.deadline = self.frame.deadline.min(end);
        Stopwatch { start: self.now, end }
    }

    /// Forgets a timer that has run out, which leaves only `cap` of the block's own deadlines.
    fn keep_only(&mut self, cap: Option<Stopwatch>) {
        self.frame.deadline = self.frame.outer_deadline.min(end_of(cap));
    }

    fn timer_ran_out(&mut self) {
        self.emit(EventKind::TimerComplete { block_id: self.frame.id });
    }
}

/// The deadline of something that has none.
pub(super) const NEVER: Millis = Millis::from_millis(u32::MAX);

/// A timer that has started. One that counts up ends [`NEVER`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopwatch {
    pub start: Millis,
    pub end: Millis,
}

impl Stopwatch {
    /// How long it runs, unless it counts up.
    pub fn length(self) -> Option<Millis> {
        (self.end != NEVER).then(|| self.end.since(self.start))
    }
}

fn end_of(timer: Option<Stopwatch>) -> Millis {
    timer.map_or(NEVER, |timer| timer.end)
}

/// What a loop is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// One of its child groups is running.
    Working,
    /// It rests between rounds.
    Resting,
    /// It waits for the interval to end.
    Waiting,
}

// A plain tag is cheaper to match on than one packed into a niche.
#[derive(Clone)]
#[repr(u8)]
pub(super) enum Machine {
    Fixed(StateMachine<Fixed>),
    RepScheme(StateMachine<RepScheme>),
    TimeBound(StateMachine<TimeBound>),
    Interval(StateMachine<Interval>),
    Step(InitializedStateMachine<Step>),
}

impl Machine {
    #[inline(always)]
    pub fn handle(&mut self, signal: Signal, context: &mut Cx<'_>) {
        match self {
            Self::Fixed(machine) => machine.handle_with_context(&signal, context),
            Self::RepScheme(machine) => machine.handle_with_context(&signal, context),
            Self::TimeBound(machine) => machine.handle_with_context(&signal, context),
            Self::Interval(machine) => machine.handle_with_context(&signal, context),
            Self::Step(machine) => machine.handle_with_context(&signal, context),
        }
    }

    /// The bookkeeping of a loop or sequence.
    pub fn rounds(&self) -> Option<&Rounds> {
        match self {
            Self::Fixed(machine) => Some(&machine.rounds),
            Self::RepScheme(machine) => Some(&machine.rounds),
            Self::TimeBound(machine) => Some(&machine.rounds),
            Self::Interval(machine) => Some(&machine.rounds),
            Self::Step(_) => None,
        }
    }

    /// What a loop is doing, unless it is only waiting to be cut.
    pub fn phase(&self) -> Option<Phase> {
        match self {
            Self::Fixed(machine) => machine.state().phase(),
            Self::RepScheme(machine) => machine.state().phase(),
            Self::TimeBound(machine) => machine.state().phase(),
            Self::Interval(machine) => machine.state().phase(),
            Self::Step(_) => None,
        }
    }

    /// The timer that ends in a [`Signal::Bell`].
    pub fn timer(&self) -> Option<Stopwatch> {
        match self {
            Self::Fixed(_) | Self::RepScheme(_) => None,
            Self::TimeBound(machine) => machine.timer,
            Self::Interval(machine) => machine.timer,
            Self::Step(machine) => machine.timer,
        }
    }

    pub fn cap(&self) -> Option<Stopwatch> {
        self.rounds()?.cap
    }

    /// The signal that is due at `now`. The bell comes before a cap at the same instant.
    pub fn alarm(&self, now: Millis) -> Option<Signal> {
        let is_due = |timer| end_of(timer) <= now;
        (is_due(self.timer()).then_some(Signal::Bell))
            .or_else(|| is_due(self.cap()).then_some(Signal::Cap))
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, state): (&str, &dyn fmt::Debug) = match self {
            Self::Fixed(machine) => ("Fixed", machine.state()),
            Self::RepScheme(machine) => ("RepScheme", machine.state()),
            Self::TimeBound(machine) => ("TimeBound", machine.state()),
            Self::Interval(machine) => ("Interval", machine.state()),
            Self::Step(machine) => ("Step", machine.state()),
        };
        f.debug_tuple(name).field(state).finish()
    }
}
