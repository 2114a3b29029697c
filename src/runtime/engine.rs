//! The stack of running blocks, and the loop that carries out their machines' commands.
//!
//! The engine knows only the workout clock. Host time, pauses and the log belong to `Runtime`.

use alloc::vec::Vec;
use core::ops::Range;

use slotmap::SlotMap;

use super::block::Block;
use super::compile::{Inheritance, compile};
use super::effort::timer_of;
use super::ledger::{Ledger, Shortfall};
use super::machines::{Command, Cx, Frame, Machine, NEVER, Phase, Rounds, Signal, Step, Stopwatch};
use super::{Event, EventKind, EventSink, Ignored, Options, Status};
use crate::program::nodes::Nodes;
use crate::program::{Millis, Program, limits};

slotmap::new_key_type! { struct BlockKey; }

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
            stack: Vec::with_capacity(2),
            block_count: Frame::ROOT.id,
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
        let root = &self.program.nodes()[Nodes::ROOT];
        if let Some(header) = root.header() {
            let machine = compile(header, root.groups(), Inheritance::ROOT, &self.options);
            self.stack.push(self.arena.insert(Block {
                frame: Frame::ROOT,
                start: self.now,
                machine,
            }));
            self.drive(0, Signal::Mount, sink);
        }
    }

    #[inline]
    pub(super) fn next(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        match self.drive(self.stack.len() - 1, Signal::Next, sink) {
            true => Ok(()),
            false if self.open_step().is_some() => Err(Ignored::Locked),
            false => Err(Ignored::Waiting),
        }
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
        self.interrupt(0, Signal::Cut, sink);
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
            let node = &nodes[block.frame.node];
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
        let end = nodes[outermost.frame.node].work.end;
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

    /// Whether all that is left under the cap at `level` is a step as long as that cap, and so
    /// meant to be cut by it.
    fn is_in_remaining_time(&self, level: usize) -> bool {
        let cap = self.blocks().nth(level).and_then(|block| block.machine.cap());
        let timer = self.open_step().and_then(|step| step.machine.timer());
        let fills = |(cap, timer): (Stopwatch, Stopwatch)| timer.length() == cap.length();
        cap.zip(timer).is_some_and(fills) && self.work_left(level).len() == 1
    }

    /// Notes the work that `signal` leaves undone, and gives it to the block at `level`.
    fn interrupt(&mut self, level: usize, signal: Signal, sink: &mut dyn EventSink) {
        let capped = signal == Signal::Cap;
        if signal != Signal::Bell && !(capped && self.is_in_remaining_time(level)) {
            self.ledger.fall_short(Shortfall { work: self.work_left(level), capped });
        }
        self.drive(level, signal, sink);
    }

    /// Cuts all that is inside the block at `level` and gives it `first`. Then obeys the machines
    /// until one waits or the run is over. Says whether `first` led to anything.
    fn drive(&mut self, level: usize, first: Signal, sink: &mut dyn EventSink) -> bool {
        let Self { program, options, ledger, arena, stack, block_count, now, .. } = self;
        let nodes = program.nodes();
        let Some(mut key) = stack.last().copied() else { return false };
        let mut block = &mut arena[key];
        let mut context = Cx {
            now: *now,
            frame: block.frame,
            node: &nodes[block.frame.node],
            ledger,
            sink: &mut *sink,
            command: Command::Wait,
        };
        let mut signal = if stack.len() > level + 1 { Signal::Cut } else { first };
        loop {
            (context.frame, context.command) = (block.frame, Command::Wait);
            block.machine.handle(signal, &mut context);
            block.frame.deadline = context.frame.deadline;
            signal = match context.command {
                Command::Wait => break,
                Command::Push(child) => {
                    let Some(Rounds { bequest, .. }) = block.machine.rounds() else { break };
                    *block_count += 1;
                    let frame = context.frame.for_child(*block_count, child);
                    let (start, node) = (context.now, &nodes[child]);
                    (context.frame, context.node) = (frame, node);
                    let Some(header) = node.header() else {
                        let timer = timer_of(node, bequest.context.round, options);
                        let step = Step::begin(timer, bequest, &mut context);
                        let frame = context.frame;
                        stack.push(arena.insert_with_key(|_| Block {
                            frame,
                            start,
                            machine: Machine::Step(step),
                        }));
                        break;
                    };
                    let machine = compile(header, node.groups(), *bequest, options);
                    key = arena.insert(Block { frame, start, machine });
                    stack.push(key);
                    block = &mut arena[key];
                    Signal::Mount
                }
                Command::Pop(ended) => {
                    context.emit(EventKind::BlockComplete { block_id: context.frame.id, ended });
                    arena.remove(key);
                    stack.pop();
                    let Some(&parent) = stack.last() else {
                        self.set_status(
                            if first == Signal::Cut { Status::Aborted } else { Status::Finished },
                            sink,
                        );
                        return true;
                    };
                    (key, block) = (parent, &mut arena[parent]);
                    context.node = &nodes[block.frame.node];
                    match signal {
                        Signal::Cut if stack.len() > level + 1 => Signal::Cut,
                        Signal::Cut => first,
                        _ => Signal::ChildDone,
                    }
                }
            };
        }
        debug_assert_eq!(arena.len(), stack.len(), "the arena holds exactly the stack");
        self.deadline = context.frame.deadline;
        if self.ledger.is_full() {
            self.abort(sink);
        }
        signal != first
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
