//! The driver, which carries out the commands of the machines on the stack.
//!
//! The engine knows only the workout clock. Host time, pauses and the log belong to `Runtime`.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;

use super::block::{Block, Worked};
use super::bookmark::Bookmark;
use super::compile::{Inheritance, compile};
use super::effort::{Briefing, timer_of};
use super::ledger::{Detail, Ledger, RecordEntry, StepEntry};
use super::machines::{Command, Cx, Leaf, Machine, Signal};
use super::stack::Stack;
use super::timers::{NEVER, Timers};
use super::{Ending, Event, EventKind, EventSink, Options, Status};
use crate::program::nodes::{Node, NodeId, Nodes, Role};
use crate::program::{Millis, Program, Timer};

#[derive(Clone, Debug)]
pub(super) struct Engine {
    pub program: Program,
    pub options: Options,
    pub ledger: Ledger,
    pub now: Millis,
    /// Never `Paused`: to the engine, a pause is time that does not pass.
    pub status: Status,
    /// The nearest deadline on the stack.
    pub deadline: Millis,
    pub stack: Stack,
    /// By the first AMRAP of each relay.
    pub bookmarks: BTreeMap<NodeId, Box<Bookmark>>,
    block_count: u32,
}

/// What came of a signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// A block began or ended.
    Moved,
    /// The stack is as it was.
    Stayed,
}

impl Engine {
    pub fn new(program: Program, options: Options) -> Self {
        Self {
            program,
            options,
            ledger: Ledger::default(),
            now: Millis::ZERO,
            status: Status::Ready,
            deadline: NEVER,
            stack: Stack::new(),
            bookmarks: BTreeMap::new(),
            block_count: 0,
        }
    }

    /// A copy for looking ahead. It has no history, so it costs the same at any point of a run.
    pub fn preview(&self) -> Self {
        Self {
            program: self.program.clone(),
            options: self.options.clone(),
            ledger: self.ledger.scratch(),
            stack: self.stack.clone(),
            bookmarks: self.bookmarks.clone(),
            ..*self
        }
    }

    pub fn node_of(&self, block: &Block) -> &Node {
        &self.program.nodes()[block.node]
    }

    pub fn loop_of(&self, record: &RecordEntry) -> &Node {
        &self.program.nodes()[self.ledger.loop_of(record).node]
    }

    /// What a step of the history was told, which follows from the records around it.
    pub fn briefing_of(&self, step: &StepEntry, detail: Detail) -> Briefing {
        let around = || self.ledger.records_around(step.record).map(|id| self.ledger.record(id));
        let reps_of = |record| {
            let header = self.loop_of(record).header()?;
            let hands_down = header.hands_down_reps(self.options.use_new_loop_behavior);
            header.reps_after(self.round_of(record) - 1).filter(|_| hands_down)
        };
        let round = around().next().map_or(1, |record| self.round_of(record));
        Briefing { round, reps: around().find_map(reps_of), length: detail.length }
    }

    /// The open step, and what it was told.
    pub fn open_leaf(&self) -> Option<(&Leaf, Briefing)> {
        let mut inwards = self.stack.blocks();
        let Machine::Leaf(leaf) = &inwards.next_back()?.machine else { return None };
        let briefing = inwards.next_back()?.machine.rounds()?.briefing();
        Some((leaf, Briefing { length: leaf.detail.length, ..briefing }))
    }

    /// The round that a record is of. Intervals that alternate share theirs.
    pub fn round_of(&self, record: &RecordEntry) -> u32 {
        let node = self.loop_of(record);
        if node.alternates() { record.number.div_ceil(node.groups()) } else { record.number }
    }

    /// The blocks as they will stand when every interrupt is over, outermost first.
    pub fn course(&self) -> impl DoubleEndedIterator<Item = &Block> {
        self.stack.course(self.program.nodes())
    }

    /// The block on top of the stack, if it is a step.
    pub fn open_step(&self) -> Option<&Block> {
        self.stack.top().filter(|block| matches!(block.machine, Machine::Leaf(_)))
    }

    /// The time until the nearest deadline.
    pub fn remaining(&self) -> Option<Millis> {
        (self.deadline != NEVER).then(|| self.deadline.since(self.now))
    }

    pub fn start(&mut self, sink: &mut dyn EventSink) {
        self.set_status(Status::Running, sink);
        self.push_loop(Nodes::ROOT, Inheritance::ROOT, Worked::default(), None);
        self.drive(Signal::Mount, sink);
    }

    /// Gives the top block `signal`, and then obeys the machines until one waits or the run is over.
    pub fn drive(&mut self, mut signal: Signal, sink: &mut dyn EventSink) -> Effect {
        let mut effect = Effect::Stayed;
        loop {
            let waiting_child = self.stack.waiting_child();
            signal = match self.signal(signal, sink) {
                Command::Push(child) if waiting_child == Some(child) => self.recall(),
                Command::Push(child) => match self.push(child, sink) {
                    Some(signal) => signal,
                    None => {
                        effect = Effect::Moved;
                        break;
                    }
                },
                Command::Pop(ended) => {
                    self.pop(ended, sink);
                    if self.stack.depth() == 0 {
                        let is_aborted = ended == Ending::Cut;
                        self.set_status(
                            if is_aborted { Status::Aborted } else { Status::Finished },
                            sink,
                        );
                        return Effect::Moved;
                    }
                    Signal::ChildDone
                }
                // A loop that wakes with nothing to begin had a child running when it was set aside.
                Command::Wait if signal == Signal::Wake && waiting_child.is_some() => self.recall(),
                Command::Wait => break,
            };
            effect = Effect::Moved;
        }
        self.deadline = self.stack.deadline();
        if self.ledger.is_full() {
            self.abort(sink);
        }
        effect
    }

    /// Ends the running blocks above `level`, and those that wait inside them, innermost first.
    pub fn end_above(&mut self, level: usize, ending: Ending, sink: &mut dyn EventSink) {
        while self.stack.depth() > level + 1 {
            if self.stack.waiting_child().is_some() {
                self.stack.recall(self.now);
                continue;
            }
            // Nothing says that a rest or an interrupt was done.
            let is_no_work = |node: &Node| {
                node.role == Role::BreaksIn || (node.header().is_none() && node.work.is_empty())
            };
            let is_cut = self.stack.top().is_some_and(|it| is_no_work(self.node_of(it)));
            let ending = if is_cut { Ending::Cut } else { ending };
            if let Command::Pop(ended) = self.signal(Signal::End(ending), sink) {
                self.pop(ended, sink);
            }
        }
    }

    /// Ends all that is inside the block at `level`, whether it runs or waits.
    pub fn end_inside(&mut self, level: usize, ending: Ending, sink: &mut dyn EventSink) {
        self.end_above(level, ending, sink);
        if self.stack.waiting_child().is_some() {
            self.stack.recall(self.now);
            self.end_above(level, ending, sink);
        }
    }

    /// Sets aside the running blocks above `level`.
    pub fn set_aside_above(&mut self, level: usize, sink: &mut dyn EventSink) {
        while self.stack.depth() > level + 1 {
            self.signal(Signal::SetAside, sink);
            self.stack.set_aside(self.now);
        }
    }

    pub fn announce(&self, kind: EventKind, sink: &mut dyn EventSink) {
        sink.emit(Event { at_ms: self.now, kind });
    }

    /// Gives the top block one signal, and returns its machine's answer.
    #[inline(always)]
    fn signal(&mut self, signal: Signal, sink: &mut dyn EventSink) -> Command {
        let Some(Block { id, node, timers, machine, .. }) = self.stack.top_mut() else {
            return Command::Wait;
        };
        let mut context = Cx {
            now: self.now,
            block_id: *id,
            node_id: *node,
            nodes: self.program.nodes(),
            timers,
            ledger: &mut self.ledger,
            sink,
            command: Command::Wait,
        };
        machine.handle(signal, &mut context);
        context.command
    }

    fn recall(&mut self) -> Signal {
        self.stack.recall(self.now);
        Signal::Wake
    }

    /// Begins a child of the top block. A loop then needs the signal that is returned, and a step none.
    #[inline(always)]
    fn push(&mut self, child: NodeId, sink: &mut dyn EventSink) -> Option<Signal> {
        let (nodes, parent) = (self.program.nodes(), self.stack.top_mut()?);
        let (node, rounds) = (&nodes[child], parent.machine.rounds()?);
        if !rounds.is_sequence && child == nodes[parent.node].child(0) {
            parent.worked = Worked::default();
        }
        let bookmark = parent.bookmark.take_if(|_| node.role != Role::BreaksIn);
        let (inherited, worked) = (rounds.handed_down, parent.worked);
        if node.header().is_some() {
            self.push_loop(child, inherited, worked, bookmark);
            Some(Signal::Mount)
        } else {
            let deadline = parent.timers.nearest();
            self.push_step(child, inherited, worked, bookmark, deadline, sink);
            None
        }
    }

    #[inline(always)]
    fn push_step(
        &mut self,
        node: NodeId,
        inherited: Inheritance,
        worked: Worked,
        bookmark: Option<Box<Bookmark>>,
        deadline: Millis,
        sink: &mut dyn EventSink,
    ) {
        let nodes = self.program.nodes();
        let (mut detail, mut timers) = (Detail::default(), Timers::within(deadline));
        if let Some(&Bookmark::Step { detail: left, timers: stopped }) = bookmark.as_deref() {
            (detail, timers) = (left, stopped);
            timers.restart(self.now, deadline);
        }
        let timer =
            timer_of(&nodes[node], inherited.context.round, &self.options).map(
                |timer| match timer {
                    Timer::Proportional(it) => {
                        Timer::Countdown(*detail.length.get_or_insert(worked.length_of(it)))
                    }
                    _ => timer,
                },
            );
        self.block_count += 1;
        let mut context = Cx {
            now: self.now,
            block_id: self.block_count,
            node_id: node,
            nodes,
            timers: &mut timers,
            ledger: &mut self.ledger,
            sink,
            command: Command::Wait,
        };
        let entry = StepEntry::new(node, &inherited);
        let machine = Machine::Leaf(Leaf::begin(entry, detail, timer, &mut context));
        let (id, start) = (self.block_count, self.now);
        self.stack.push(Block { id, node, start, timers, machine, worked, bookmark: None });
    }

    #[inline(never)]
    fn push_loop(
        &mut self,
        node: NodeId,
        inherited: Inheritance,
        worked: Worked,
        bookmark: Option<Box<Bookmark>>,
    ) {
        let (point, bookmark) = match bookmark.or_else(|| self.bookmark_for(node)).map(|it| *it) {
            Some(Bookmark::Loop { point, inner }) => (Some(point), inner),
            _ => (None, None),
        };
        let looped = &self.program.nodes()[node];
        let Some(header) = looped.header() else { return };
        let machine = compile(header, looped.groups(), inherited, point, &self.options);
        // A sequence is part of the round that it stands in.
        let is_sequence = machine.rounds().is_some_and(|rounds| rounds.is_sequence);
        let worked = if is_sequence { worked } else { Worked::default() };
        self.block_count += 1;
        let (id, timers) = (self.block_count, Timers::within(self.stack.deadline()));
        self.stack.push(Block { id, node, start: self.now, timers, machine, worked, bookmark });
    }

    #[inline(always)]
    fn pop(&mut self, ended: Ending, sink: &mut dyn EventSink) {
        let Some(Block { id, node, start, .. }) = self.stack.pop() else { return };
        self.announce(EventKind::BlockComplete { block_id: id, ended }, sink);
        if let Some(parent) = self.stack.top_mut() {
            parent.worked.add(&self.program.nodes()[node], self.now.since(start));
        }
    }

    fn set_status(&mut self, status: Status, sink: &mut dyn EventSink) {
        debug_assert!(self.stack.is_empty(), "no block outlives its run");
        (self.status, self.deadline) = (status, NEVER);
        self.announce(EventKind::StatusChanged { status }, sink);
    }
}
