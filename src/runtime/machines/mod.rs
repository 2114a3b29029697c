//! The state machines: one for each loop type, and one for a step.
//!
//! A machine hears a [`Signal`], decides, and leaves a [`Command`] in its [`Cx`] for the engine.
//! The four loops have one shape. A handler notes what happened and asks `carry_on` for the next
//! state, and that state's entry action does what it is for.

mod fixed;
mod interval;
mod leaf;
mod rep_scheme;
mod rounds;
mod time_bound;

use core::fmt;

use serde::Serialize;
use statig::blocking::StateMachine;

pub(super) use self::fixed::Fixed;
pub(super) use self::interval::Interval;
pub(super) use self::leaf::Leaf;
pub(super) use self::rep_scheme::RepScheme;
pub(super) use self::rounds::{ResumePoint, Rounds};
pub(super) use self::time_bound::TimeBound;
use super::ledger::Ledger;
use super::timers::{Stopwatch, Timers};
use super::{Ending, Event, EventKind, EventSink};
use crate::program::nodes::{Node, NodeId, Nodes};
use crate::program::{Millis, Trigger, limits};

/// What a state makes of a signal.
type Reaction<State> = statig::Outcome<State>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signal {
    /// The loop was pushed.
    Mount,
    /// Its child ended by itself and was popped.
    ChildDone,
    /// A press for a whole part ended its child, and passed over this many more.
    PassOver(u32),
    /// The athlete pressed next.
    Next,
    /// Its interrupt is due. The blocks inside it were set aside, and an open interrupt was cut.
    Mark,
    /// The athlete took its penalty. The blocks inside it were set aside.
    Penalty,
    /// It is about to be set aside for the interrupt of an enclosing loop.
    SetAside,
    /// It was recalled, and its timers run again.
    Wake,
    /// Its own timer ran out. The blocks inside it were cut.
    Bell,
    /// Its cap, a press or an enclosing block ends it. The blocks inside it have ended.
    End(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Wait,
    /// Runs this child: the one that was set aside, or else a new one.
    Push(NodeId),
    Pop(Ending),
}

/// What a machine may see and do while it handles one signal.
pub(super) struct Cx<'a> {
    pub now: Millis,
    pub block_id: u32,
    pub node_id: NodeId,
    pub node: &'a Node,
    pub nodes: &'a Nodes,
    pub timers: &'a mut Timers,
    pub ledger: &'a mut Ledger,
    pub sink: &'a mut dyn EventSink,
    pub command: Command,
}

impl Cx<'_> {
    fn emit(&mut self, kind: EventKind) {
        self.sink.emit(Event { at_ms: self.now, kind });
    }

    /// Whether anything may still start inside this block.
    fn has_time(&self) -> bool {
        self.now < self.timers.nearest() && self.now < limits::LONGEST_TIME
    }

    fn start_timer(&mut self, length: Option<Millis>) {
        self.emit(EventKind::TimerStarted { block_id: self.block_id, duration_ms: length });
        self.timers.set_own(Some(Stopwatch::new(self.now, length)));
    }

    /// Whether its interrupt breaks in at 0:00.
    fn opens_with_interrupt(&self) -> bool {
        matches!(self.node.interrupt(), Some((_, Trigger::Clock { first: Millis::ZERO, .. })))
    }

    /// Moves on to the next mark, if one is due.
    fn pass_mark(&mut self) {
        if self.timers.mark() <= self.now
            && let Some((_, Trigger::Clock { every, .. })) = self.node.interrupt()
        {
            self.timers.set_mark(self.now.plus(every));
        }
    }

    fn begin_interrupt(&mut self) {
        self.pass_mark();
        self.emit(EventKind::InterruptStarted { block_id: self.block_id });
        self.command = self.node.interrupt().map_or(Command::Wait, |it| Command::Push(it.0));
    }

    fn end_interrupt(&mut self) {
        self.emit(EventKind::InterruptComplete { block_id: self.block_id });
    }

    fn begin_rest(&mut self) {
        self.command = self.node.rest_between().map_or(Command::Wait, Command::Push);
    }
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
    /// Its interrupt has broken in.
    Interrupted,
}

// A plain tag is cheaper to match on than one packed into a niche.
#[derive(Clone)]
#[repr(u8)]
pub(super) enum Machine {
    Fixed(StateMachine<Fixed>),
    RepScheme(StateMachine<RepScheme>),
    TimeBound(StateMachine<TimeBound>),
    Interval(StateMachine<Interval>),
    Leaf(Leaf),
}

impl Machine {
    #[inline(always)]
    pub fn handle(&mut self, signal: Signal, context: &mut Cx<'_>) {
        #[cfg(all(test, feature = "proptest"))]
        let watch = crate::proof::watch(self.describe(), &signal);
        match self {
            Self::Fixed(machine) => machine.handle_with_context(&signal, context),
            Self::RepScheme(machine) => machine.handle_with_context(&signal, context),
            Self::TimeBound(machine) => machine.handle_with_context(&signal, context),
            Self::Interval(machine) => machine.handle_with_context(&signal, context),
            Self::Leaf(leaf) => leaf.handle(signal, context),
        }
        #[cfg(all(test, feature = "proptest"))]
        watch(self.describe().1, context.command != Command::Wait);
    }

    /// The bookkeeping of a loop or sequence.
    pub fn rounds(&self) -> Option<&Rounds> {
        match self {
            Self::Fixed(machine) => Some(&machine.rounds),
            Self::RepScheme(machine) => Some(&machine.rounds),
            Self::TimeBound(machine) => Some(&machine.rounds),
            Self::Interval(machine) => Some(&machine.rounds),
            Self::Leaf(_) => None,
        }
    }

    /// The number of a step's latest piece.
    pub fn step_number(&self) -> Option<u32> {
        if let Self::Leaf(leaf) = self { Some(leaf.number) } else { None }
    }

    /// What a loop is doing, unless it is held for a deadline that is about to fire.
    pub fn phase(&self) -> Option<Phase> {
        match self {
            Self::Fixed(machine) => machine.state().phase(),
            Self::RepScheme(machine) => machine.state().phase(),
            Self::TimeBound(machine) => machine.state().phase(),
            Self::Interval(machine) => machine.state().phase(),
            Self::Leaf(_) => None,
        }
    }

    /// Its kind and its state.
    fn describe(&self) -> (&'static str, &dyn fmt::Debug) {
        match self {
            Self::Fixed(machine) => ("Fixed", machine.state()),
            Self::RepScheme(machine) => ("RepScheme", machine.state()),
            Self::TimeBound(machine) => ("TimeBound", machine.state()),
            Self::Interval(machine) => ("Interval", machine.state()),
            Self::Leaf(leaf) => ("Leaf", &leaf.state),
        }
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, state) = self.describe();
        f.debug_tuple(kind).field(state).finish()
    }
}
