//! How the engine drives a machine: a `Signal` in, a `Command` out, and a `Cx` for its effects.

use serde::Serialize;

use super::timers::{Stopwatch, Timers};
use crate::program::nodes::{Node, NodeId, Nodes};
use crate::program::{Millis, Trigger, limits};
use crate::runtime::books::Ledger;
use crate::runtime::{Ending, Event, EventKind, EventSink, Ignored};

/// What a state makes of a signal.
pub type Reaction<State> = statig::Outcome<State>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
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
    /// The athlete asks for so many more milliseconds on a timer. No block inside it has one.
    Extend(i32),
    /// The athlete asks for one more round. No loop inside it has a count.
    AddRound,
    /// The athlete asks for one round fewer. No loop inside it has a count.
    DropRound,
    /// The interrupt that a class clock only announces is due. The blocks inside it run on.
    Announce,
    /// The time that is set aside for its current section now ends at this time.
    Replan(Millis),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Wait,
    /// Runs this child: the one that was set aside, or else a new one.
    Push(NodeId),
    Pop(Ending),
    /// It has made the change that was asked for, or refuses to. A block that has no such timer or
    /// count waits instead, and the request goes on to the block around it.
    Answer(Result<(), Ignored>),
}

/// What a loop and a step have in common.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Its number in the run, from 1.
    pub id: u32,
    pub node: NodeId,
    pub start: Millis,
    pub timers: Timers,
}

/// What a machine may see and do while it handles one signal.
pub struct Cx<'a> {
    pub now: Millis,
    pub block: &'a mut Block,
    pub node: &'a Node,
    pub nodes: &'a Nodes,
    pub ledger: &'a mut Ledger,
    pub sink: &'a mut dyn EventSink,
    pub command: Command,
}

impl Cx<'_> {
    pub(super) fn emit(&mut self, kind: EventKind) {
        self.sink.emit(Event { at_ms: self.now, kind });
    }

    /// Whether anything may still start inside this block.
    pub(super) fn has_time(&self) -> bool {
        self.now < self.block.timers.nearest() && self.now < limits::LONGEST_TIME
    }

    pub(super) fn start_timer(&mut self, length: Option<Millis>) {
        self.emit(EventKind::TimerStarted { block_id: self.block.id, duration_ms: length });
        self.block.timers.set_own(Some(Stopwatch::new(self.now, length)));
    }

    /// Moves the end of its own countdown, or else of its cap, if it has either.
    #[cold]
    #[inline(never)]
    pub(super) fn extend(&mut self, by: i32) {
        if let Some(duration_ms) = self.block.timers.extend(by, self.now) {
            self.emit(EventKind::TimerExtended { block_id: self.block.id, duration_ms });
            self.command = Command::Answer(Ok(()));
        }
    }

    /// Whether its interrupt breaks in at 0:00.
    pub(super) fn opens_with_interrupt(&self) -> bool {
        matches!(self.node.interrupt(), Some((_, Trigger::Clock { first: Millis::ZERO, .. })))
            && !self.nodes.announces(self.node)
    }

    /// Moves on to the next mark, if one is due.
    pub(super) fn pass_mark(&mut self) {
        if self.block.timers.mark() <= self.now
            && let Some((_, Trigger::Clock { every, .. })) = self.node.interrupt()
        {
            self.block.timers.set_mark(self.now.plus(every));
        }
    }

    pub(super) fn begin_interrupt(&mut self) {
        self.pass_mark();
        self.emit(EventKind::InterruptStarted { block_id: self.block.id });
        self.command = self.node.interrupt().map_or(Command::Wait, |it| Command::Push(it.0));
    }

    pub(super) fn end_interrupt(&mut self) {
        self.emit(EventKind::InterruptComplete { block_id: self.block.id });
    }

    /// Tells of its interrupt, and runs none of its steps.
    #[cold]
    #[inline(never)]
    pub(super) fn announce_interrupt(&mut self) {
        self.begin_interrupt();
        self.end_interrupt();
        self.command = Command::Answer(Ok(()));
    }

    pub(super) fn begin_rest(&mut self) {
        self.command = self.nodes.step_between(self.node).map_or(Command::Wait, Command::Push);
    }
}

/// What a loop is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// A statement of the loop's body is running.
    Working,
    /// It rests between rounds, or between sections.
    Resting,
    /// It waits for the interval to end.
    Waiting,
    /// The loop's interrupt, such as a penalty, is running.
    Interrupted,
}
