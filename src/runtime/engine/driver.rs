//! The driver, which carries out the commands of the machines on the stack.
//!
//! The engine knows only the workout clock. Host time, pauses and the log belong to `Runtime`.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;

use super::block::{Block, Bookmark, Handover, Worked};
use super::scope::Scope;
use super::stack::Stack;
use crate::program::nodes::{Node, NodeId, Nodes, Role};
use crate::program::{Millis, Program};
use crate::runtime::books::{Detail, Ledger, RecordEntry, StepEntry};
use crate::runtime::machines::{Command, Leaf, Machine, NEVER, Signal, Timers, compile};
use crate::runtime::work::Briefing;
use crate::runtime::{Ending, Event, EventKind, EventSink, Ignored, Options, Status};

#[derive(Clone, Debug)]
pub struct Engine {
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
    pub block_count: u32,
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
        self.push_loop(Nodes::ROOT);
        self.drive(Signal::Mount, sink);
    }

    /// Gives the top block `signal`, and then obeys the machines until one waits or the run is over.
    pub fn drive(&mut self, signal: Signal, sink: &mut dyn EventSink) {
        let command = self.signal(signal, sink);
        self.obey(command, signal == Signal::Wake, sink);
    }

    /// Ends the open step as the athlete asks, and goes on. A step that follows takes over its block.
    #[inline(always)]
    pub fn end_step(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let has_waiting = self.stack.has_waiting();
        let (stack, mut scope) = self.scope(sink);
        let Some([parent, step @ Block { machine: Machine::Leaf(_), .. }]) = stack.top_two() else {
            return Err(Ignored::Waiting);
        };
        let Command::Pop(ended) = scope.signal(step, Signal::Next) else {
            return Err(Ignored::Locked);
        };
        scope.complete(step, ended, Some(parent));
        match scope.signal(parent, Signal::ChildDone) {
            Command::Push(child) if !has_waiting && scope.nodes[child].header().is_none() => {
                scope.begin_step(step, child, parent);
                self.deadline = step.timers.nearest();
                self.abort_if_full(sink);
            }
            command => {
                stack.pop();
                self.obey(command, false, sink);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn obey(&mut self, mut command: Command, mut has_woken: bool, sink: &mut dyn EventSink) {
        loop {
            let signal = match command {
                Command::Push(child) if self.stack.waiting_child() == Some(child) => self.recall(),
                Command::Push(child) if self.program.nodes()[child].header().is_some() => {
                    self.push_loop(child);
                    Signal::Mount
                }
                Command::Push(child) => break self.push_step(child, sink),
                Command::Pop(ended) if self.stack.depth() == 1 => {
                    self.pop(ended, sink);
                    let is_aborted = ended == Ending::Cut;
                    return self.set_status(
                        if is_aborted { Status::Aborted } else { Status::Finished },
                        sink,
                    );
                }
                Command::Pop(ended) => {
                    self.pop(ended, sink);
                    Signal::ChildDone
                }
                // A loop that wakes with nothing to begin had a child running when it was set aside.
                Command::Wait if has_woken && self.stack.waiting_child().is_some() => self.recall(),
                Command::Wait => break,
            };
            (command, has_woken) = (self.signal(signal, sink), signal == Signal::Wake);
        }
        self.deadline = self.stack.deadline();
        self.abort_if_full(sink);
    }

    #[inline(always)]
    fn abort_if_full(&mut self, sink: &mut dyn EventSink) {
        if self.ledger.is_full() {
            self.abort(sink);
        }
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

    #[inline(always)]
    fn scope<'a>(&'a mut self, sink: &'a mut dyn EventSink) -> (&'a mut Stack, Scope<'a>) {
        let Self { program, options, ledger, now, stack, block_count, .. } = self;
        (stack, Scope { now: *now, nodes: program.nodes(), options, ledger, block_count, sink })
    }

    /// Gives the top block one signal, and returns its machine's answer.
    fn signal(&mut self, signal: Signal, sink: &mut dyn EventSink) -> Command {
        let (stack, mut scope) = self.scope(sink);
        stack.top_mut().map_or(Command::Wait, |top| scope.signal(top, signal))
    }

    fn recall(&mut self) -> Signal {
        self.stack.recall(self.now);
        Signal::Wake
    }

    fn push_step(&mut self, node: NodeId, sink: &mut dyn EventSink) {
        let (stack, mut scope) = self.scope(sink);
        stack.push_blank();
        if let Some([parent, step]) = stack.top_two() {
            scope.begin_step(step, node, parent);
        }
    }

    /// Compiles the loop at `node`, inside the top block if there is one.
    #[inline(never)]
    fn push_loop(&mut self, node: NodeId) {
        let nodes = self.program.nodes();
        let Handover { inherited, worked, bookmark } =
            self.stack.top_mut().map_or(Handover::NONE, |parent| parent.hand_down(node, nodes));
        let (point, bookmark) = match bookmark.or_else(|| self.bookmark_for(node)).map(|it| *it) {
            Some(Bookmark::Loop { point, inner }) => (Some(point), inner),
            _ => (None, None),
        };
        let Some(header) = nodes[node].header() else { return };
        let machine = compile(header, nodes[node].groups(), inherited, point, &self.options);
        // A sequence is part of the round that it stands in.
        let is_sequence = machine.rounds().is_some_and(|rounds| rounds.is_sequence);
        let worked = if is_sequence { worked } else { Worked::NONE };
        self.block_count += 1;
        let (id, timers) = (self.block_count, Timers::within(self.stack.deadline()));
        self.stack.push(Block { id, node, start: self.now, timers, machine, worked, bookmark });
    }

    fn pop(&mut self, ended: Ending, sink: &mut dyn EventSink) {
        let (stack, mut scope) = self.scope(sink);
        if let Some([parent, block]) = stack.top_two() {
            scope.complete(block, ended, Some(parent));
        } else if let Some(root) = stack.top() {
            scope.complete(root, ended, None);
        }
        stack.pop();
    }

    fn set_status(&mut self, status: Status, sink: &mut dyn EventSink) {
        debug_assert!(self.stack.is_empty(), "no block outlives its run");
        (self.status, self.deadline) = (status, NEVER);
        self.announce(EventKind::StatusChanged { status }, sink);
    }
}
