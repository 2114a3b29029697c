//! The stack of running blocks, and the loop that carries out their machines' commands.
//!
//! The engine knows only the workout clock. Host time, pauses and the log belong to `Runtime`.

use alloc::vec::Vec;
use core::ops::Range;

use slotmap::SlotMap;

use super::compile::{Context, Inheritance, compile};
use super::ledger::{Ledger, Shortfall};
use super::machines::{Command, Cx, Machine, NEVER, Phase, Rounds, Signal};
use super::{Event, EventKind, EventSink, Ignored, Options, Status};
use crate::program::nodes::{NodeId, Nodes};
use crate::program::{Millis, Program, limits};

slotmap::new_key_type! { struct BlockKey; }

#[derive(Clone, Debug)]
pub(super) struct Block {
    pub id: u32,
    pub node: NodeId,
    pub start: Millis,
    pub context: Context,
    /// The nearest deadline among the enclosing blocks, none of which moves while this one lives.
    outer_deadline: Millis,
    pub machine: Machine,
}

impl Block {
    /// The bookkeeping of a loop that has rounds, as a plain sequence has not.
    pub fn counted_rounds(&self) -> Option<&Rounds> {
        self.machine.rounds().filter(|rounds| !rounds.is_sequence)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Engine {
    pub program: Program,
    pub options: Options,
    pub ledger: Ledger,
    pub now: Millis,
    /// Never `Paused`: to the engine, a pause is time that does not pass.
    pub(super) status: Status,
    /// The nearest deadline on the stack.
    pub(super) deadline: Millis,
    arena: SlotMap<BlockKey, Block>,
    stack: Vec<BlockKey>,
    block_count: u32,
}

impl Engine {
    pub(super) fn new(program: Program, options: Options) -> Self {
        Self {
            program,
            options,
            ledger: Ledger::default(),
            now: Millis::ZERO,
            status: Status::Ready,
            deadline: NEVER,
            // A loop and its step, as in most workouts.
            arena: SlotMap::with_capacity_and_key(2),
            stack: Vec::new(),
            block_count: 0,
        }
    }

    /// A copy for looking ahead. It has no history, so it costs the same at any point of a run.
    pub(super) fn preview(&self) -> Self {
        Self {
            program: self.program.clone(),
            options: self.options.clone(),
            ledger: self.ledger.scratch(),
            arena: self.arena.clone(),
            stack: self.stack.clone(),
            ..*self
        }
    }

    /// The stacked blocks, outermost first.
    pub(super) fn blocks(&self) -> impl DoubleEndedIterator<Item = &Block> + ExactSizeIterator {
        self.stack.iter().map(|&key| &self.arena[key])
    }

    /// The block on top of the stack, if it is a step.
    pub(super) fn open_step(&self) -> Option<&Block> {
        self.blocks().next_back().filter(|block| matches!(block.machine, Machine::Step(_)))
    }

    /// The time until the nearest deadline.
    pub(super) fn remaining(&self) -> Option<Millis> {
        (self.deadline != NEVER).then(|| self.deadline.since(self.now))
    }

    pub(super) fn start(&mut self, sink: &mut dyn EventSink) {
        self.set_status(Status::Running, sink);
        self.push(Nodes::ROOT, &Inheritance::ROOT);
        self.drive(Signal::Mount, sink);
    }

    pub(super) fn next(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        match self.dispatch(Signal::Next, sink) {
            Some(signal) => self.drive(signal, sink),
            None if self.open_step().is_some() => return Err(Ignored::Locked),
            None => return Err(Ignored::Waiting),
        }
        Ok(())
    }

    /// Presses next until the round is over, or until a press does nothing.
    pub(super) fn finish_round(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let amrap = self.innermost_amrap();
        let level = amrap.or_else(|| self.innermost_loop()).ok_or(Ignored::NoRound)?;
        let record_of = |engine: &Self| engine.blocks().nth(level)?.machine.rounds()?.open_record();
        let round = record_of(self).ok_or(Ignored::NoRound)?;
        self.next(sink)?;
        // An AMRAP that begins inside the round has no last step to press through.
        while (record_of(self), self.innermost_amrap()) == (Some(round), amrap)
            && self.next(sink).is_ok()
        {}
        Ok(())
    }

    pub(super) fn stop(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let level = self.innermost_loop().ok_or(Ignored::NoRound)?;
        self.interrupt(level, Signal::Stop, sink);
        Ok(())
    }

    pub(super) fn abort(&mut self, sink: &mut dyn EventSink) {
        self.ledger.fall_short(Shortfall { work: self.work_left(0), capped: false });
        self.cut_down_to(0, sink);
        self.set_status(Status::Aborted, sink);
    }

    /// Fires all that is due now, innermost first.
    pub(super) fn fire_deadlines(&mut self, sink: &mut dyn EventSink) {
        while self.deadline <= self.now {
            let due =
                |(level, block): (usize, &Block)| Some((level, block.machine.alarm(self.now)?));
            let Some((level, signal)) = self.blocks().enumerate().rev().find_map(due) else {
                break;
            };
            self.interrupt(level, signal, sink);
        }
        if self.now >= limits::LONGEST_TIME && self.status == Status::Running {
            self.abort(sink);
        }
    }

    /// The work steps, by their numbers in the program, that the block at `level` has yet to do.
    pub fn work_left(&self, level: usize) -> Range<u32> {
        let nodes = self.program.nodes();
        let first_left = |block: &Block| {
            let node = &nodes[block.node];
            let in_last_round = |rounds: &&Rounds| rounds.total == Some(rounds.cursor.rounds() + 1);
            let Some(rounds) = block.machine.rounds().filter(in_last_round) else {
                return node.work.start;
            };
            let child = &nodes[node.child(rounds.cursor.position())];
            match block.machine.phase() {
                // A running child answers for itself, from further up the stack.
                Some(Phase::Working | Phase::Waiting) => child.work.end,
                _ => child.work.start,
            }
        };
        let Some(outermost) = self.blocks().nth(level) else {
            return if self.status == Status::Ready {
                nodes[Nodes::ROOT].work.clone()
            } else {
                0..0
            };
        };
        let end = nodes[outermost.node].work.end;
        self.blocks().skip(level).map(first_left).fold(end, u32::min)..end
    }

    /// The level of the innermost AMRAP or growing ladder.
    fn innermost_amrap(&self) -> Option<usize> {
        self.blocks().rposition(|block| match &block.machine {
            Machine::Fixed(fixed) => fixed.rounds.total.is_none(),
            machine => matches!(machine, Machine::TimeBound(_)),
        })
    }

    fn innermost_loop(&self) -> Option<usize> {
        self.blocks().rposition(|block| block.counted_rounds().is_some())
    }

    /// Cuts all that is inside the block at `level`, and then gives it `signal`.
    fn interrupt(&mut self, level: usize, signal: Signal, sink: &mut dyn EventSink) {
        if signal != Signal::Bell {
            let capped = signal == Signal::Cap;
            self.ledger.fall_short(Shortfall { work: self.work_left(level), capped });
        }
        self.cut_down_to(level + 1, sink);
        self.drive(signal, sink);
    }

    fn cut_down_to(&mut self, height: usize, sink: &mut dyn EventSink) {
        for _ in height..self.stack.len() {
            self.dispatch(Signal::Cut, sink);
        }
    }

    /// Passes signals down and up the stack until a block waits or the run is over.
    fn drive(&mut self, mut signal: Signal, sink: &mut dyn EventSink) {
        while let Some(following) = self.dispatch(signal, sink) {
            if self.stack.is_empty() {
                return self.set_status(Status::Finished, sink);
            }
            signal = following;
        }
        if self.ledger.is_full() {
            self.abort(sink);
        }
    }

    /// Gives `signal` to the top block and obeys it. Returns the signal for a new top block.
    fn dispatch(&mut self, signal: Signal, sink: &mut dyn EventSink) -> Option<Signal> {
        let key = *self.stack.last()?;
        let block = &mut self.arena[key];
        let mut context = Cx {
            now: self.now,
            block_id: block.id,
            node_id: block.node,
            node: &self.program.nodes()[block.node],
            outer_deadline: block.outer_deadline,
            ledger: &mut self.ledger,
            sink,
            command: Command::Wait,
        };
        block.machine.handle(signal, &mut context);
        match context.command {
            Command::Wait => {
                self.deadline = block.outer_deadline.min(block.machine.deadline());
                None
            }
            Command::Push(child) => {
                self.deadline = block.outer_deadline.min(block.machine.deadline());
                let inherited = block.machine.rounds()?.bequest;
                self.push(child, &inherited);
                Some(Signal::Mount)
            }
            Command::Pop(ended) => {
                let kind = EventKind::BlockComplete { block_id: block.id, ended };
                sink.emit(Event { at_ms: self.now, kind });
                self.stack.pop();
                self.arena.remove(key);
                Some(Signal::ChildDone)
            }
        }
    }

    fn push(&mut self, node: NodeId, inherited: &Inheritance) {
        self.block_count += 1;
        self.stack.push(self.arena.insert(Block {
            id: self.block_count,
            node,
            start: self.now,
            context: inherited.context,
            outer_deadline: self.deadline,
            machine: compile(&self.program.nodes()[node], inherited, &self.options),
        }));
        debug_assert_eq!(self.arena.len(), self.stack.len(), "the arena holds exactly the stack");
    }

    fn set_status(&mut self, status: Status, sink: &mut dyn EventSink) {
        debug_assert!(self.arena.is_empty(), "no block outlives its run");
        (self.status, self.deadline) = (status, NEVER);
        self.announce(status, sink);
    }

    pub(super) fn announce(&self, status: Status, sink: &mut dyn EventSink) {
        sink.emit(Event { at_ms: self.now, kind: EventKind::StatusChanged { status } });
    }
}
