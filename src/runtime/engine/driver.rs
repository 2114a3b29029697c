//! The driver, which carries out the commands of the machines on the stack.
//!
//! The engine knows only the workout clock. Host time, pauses and the log belong to `Runtime`.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::open::{Bookmark, OpenLoop, OpenStep};
use super::scope::Scope;
use super::stack::Stack;
use crate::program::Millis;
use crate::program::nodes::{Node, NodeId, Nodes, Role};
use crate::resolved::Resolved;
use crate::runtime::books::{Detail, Ledger, RecordEntry, StepEntry};
use crate::runtime::machines::{Block, Command, NEVER, Signal};
use crate::runtime::work::Briefing;
use crate::runtime::{Ending, Event, EventKind, EventSink, Ignored, Status};

/// The last seconds before a deadline each have a cue.
pub const COUNTDOWN: Millis = Millis::from_secs(3);

#[derive(Clone, Debug)]
pub struct Engine {
    pub resolved: Arc<Resolved>,
    pub ledger: Ledger,
    pub now: Millis,
    /// Never `Paused`: to the engine, a pause is time that does not pass.
    pub status: Status,
    /// The nearest deadline on the stack.
    pub deadline: Millis,
    pub stack: Stack,
    /// Where each relay was last cut, by its first AMRAP, in order.
    pub bookmarks: Vec<(NodeId, Box<Bookmark>)>,
    pub block_count: u32,
    /// How long before a deadline its first cue can come.
    pub notice: Millis,
}

impl Engine {
    pub fn new(resolved: Arc<Resolved>) -> Self {
        Self {
            notice: if resolved.options().has_alerts() { NEVER } else { COUNTDOWN },
            resolved,
            ledger: Ledger::default(),
            now: Millis::ZERO,
            status: Status::Ready,
            deadline: NEVER,
            stack: Stack::new(),
            bookmarks: Vec::new(),
            block_count: 0,
        }
    }

    /// A copy for looking ahead. It has no history, so it costs the same at any point of a run.
    pub fn preview(&self) -> Self {
        Self {
            resolved: Arc::clone(&self.resolved),
            ledger: self.ledger.scratch(),
            stack: self.stack.clone(),
            bookmarks: self.bookmarks.clone(),
            ..*self
        }
    }

    pub fn node_of(&self, block: &Block) -> &Node {
        &self.resolved.nodes()[block.node]
    }

    pub fn loop_of(&self, record: &RecordEntry) -> &Node {
        &self.resolved.nodes()[self.ledger.loop_of(record).node]
    }

    /// What a step of the history was told, which follows from the records around it.
    pub fn briefing_of(&self, step: &StepEntry, detail: Detail) -> Briefing {
        let around = || self.ledger.records_around(step.record).map(|id| self.ledger.record(id));
        let reps_of = |record| self.loop_of(record).reps_after(self.round_of(record) - 1);
        let round = around().next().map_or(1, |record| self.round_of(record));
        Briefing { round, reps: around().find_map(reps_of), length: detail.length }
    }

    /// The round that a record is of. Intervals that alternate share theirs.
    pub fn round_of(&self, record: &RecordEntry) -> u32 {
        let node = self.loop_of(record);
        if node.alternates() { record.number.div_ceil(node.groups()) } else { record.number }
    }

    /// The loops as they will stand when every interrupt is over, outermost first.
    pub fn course(&self) -> impl DoubleEndedIterator<Item = &OpenLoop> {
        self.stack.course(self.resolved.nodes())
    }

    /// The step that will be open when every interrupt is over.
    pub fn step_of_course(&self) -> Option<&OpenStep> {
        self.stack.step_of_course(self.resolved.nodes())
    }

    /// The time until the nearest deadline.
    pub fn remaining(&self) -> Option<Millis> {
        (self.deadline != NEVER).then(|| self.deadline.since(self.now))
    }

    pub fn start(&mut self, sink: &mut dyn EventSink) {
        self.set_status(Status::Running, sink);
        self.push_loop(Nodes::ROOT, sink);
        self.drive(Signal::Mount, sink);
    }

    /// Gives the top block `signal`, and then obeys the machines until one waits or the run is over.
    pub fn drive(&mut self, mut signal: Signal, sink: &mut dyn EventSink) {
        loop {
            let has_waiting = self.stack.has_waiting();
            let (stack, mut scope) = self.scope(sink);
            let Some((top, place)) = stack.top() else { return };
            let command = match place {
                Some(step) => scope.signal_step(step, signal),
                None => scope.signal_loop(top, signal),
            };
            if let Command::Push(child) = command
                && !has_waiting
                && scope.nodes[child].is_a_step()
            {
                let deadline = scope.begin_step(child, top, place);
                return self.settle(deadline, sink);
            }
            let Some(next) = self.obey(command, signal, sink) else { return };
            signal = next;
        }
    }

    /// Ends the open step for the athlete's own press. It is a faster `press_once`: when another
    /// step or a wait follows, as it mostly does, the stack is looked at only once.
    pub fn next(&mut self, sink: &mut dyn EventSink) -> Result<(), Ignored> {
        let has_waiting = self.stack.has_waiting();
        let (stack, mut scope) = self.scope(sink);
        let (parent, place) = stack.top().ok_or(Ignored::Waiting)?;
        let step = place.as_mut().ok_or(Ignored::Waiting)?;
        let Command::Pop(ended) = scope.signal_step(step, Signal::Next) else {
            return Err(Ignored::Locked);
        };
        scope.complete(&step.block, ended, Some(parent));
        *place = None;
        let deadline = match scope.signal_loop(parent, Signal::ChildDone) {
            Command::Push(child) if !has_waiting && scope.nodes[child].is_a_step() => {
                scope.begin_step(child, parent, place)
            }
            Command::Wait if scope.now < parent.block.timers.nearest() => {
                parent.block.timers.nearest()
            }
            command => {
                let next = self.obey(command, Signal::ChildDone, sink);
                next.into_iter().for_each(|signal| self.drive(signal, sink));
                // A block that the end of an interrupt has woken may have had a mark of its own then.
                self.fire_deadlines(sink);
                return Ok(());
            }
        };
        self.settle(deadline, sink);
        Ok(())
    }

    /// Carries out the `command` that answered `signal`, and gives the next signal, if any.
    #[inline(never)]
    fn obey(
        &mut self,
        command: Command,
        signal: Signal,
        sink: &mut dyn EventSink,
    ) -> Option<Signal> {
        let waiting = self.stack.waiting_child();
        match command {
            Command::Push(child) if waiting == Some(child) => return Some(self.recall()),
            Command::Push(child) if self.resolved.nodes()[child].is_a_step() => {
                self.push_step(child, sink)
            }
            Command::Push(child) => {
                self.push_loop(child, sink);
                return Some(Signal::Mount);
            }
            Command::Pop(ended) => {
                self.pop(ended, sink);
                match (self.stack.depth(), ended) {
                    (0, Ending::Cut) => self.set_status(Status::Aborted, sink),
                    (0, _) => self.set_status(Status::Finished, sink),
                    _ => return Some(Signal::ChildDone),
                }
                return None;
            }
            // A loop that wakes with nothing to begin had a child running when it was set aside.
            Command::Wait if signal == Signal::Wake && waiting.is_some() => {
                return Some(self.recall());
            }
            Command::Wait | Command::Answer(_) => {}
        }
        self.settle(self.stack.deadline(), sink);
        None
    }

    /// Waits for the athlete or for `deadline`, unless the history is full.
    #[inline]
    fn settle(&mut self, deadline: Millis, sink: &mut dyn EventSink) {
        self.deadline = deadline;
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
                node.role == Role::BreaksIn || (node.is_a_step() && node.work.is_empty())
            };
            let is_cut =
                self.stack.blocks().next_back().is_some_and(|it| is_no_work(self.node_of(it)));
            let ending = if is_cut { Ending::Cut } else { ending };
            if let Command::Pop(ended) = self.signal_top(Signal::End(ending), sink) {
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
            self.signal_top(Signal::SetAside, sink);
            self.stack.set_aside(self.now);
        }
    }

    pub fn announce(&self, kind: EventKind, sink: &mut dyn EventSink) {
        sink.emit(Event { at_ms: self.now, kind });
    }

    fn scope<'a>(&'a mut self, sink: &'a mut dyn EventSink) -> (&'a mut Stack, Scope<'a>) {
        let Self { resolved, ledger, now, stack, block_count, .. } = self;
        (stack, Scope { now: *now, nodes: resolved.nodes(), ledger, block_count, sink })
    }

    /// Gives the running block at `level` one signal, and returns its machine's answer.
    pub fn signal_at(&mut self, level: usize, signal: Signal, sink: &mut dyn EventSink) -> Command {
        let (stack, mut scope) = self.scope(sink);
        match stack.at(level) {
            (Some(open), _) => scope.signal_loop(open, signal),
            (None, Some(step)) => scope.signal_step(step, signal),
            (None, None) => Command::Wait,
        }
    }

    fn signal_top(&mut self, signal: Signal, sink: &mut dyn EventSink) -> Command {
        self.signal_at(self.stack.depth() - 1, signal, sink)
    }

    fn recall(&mut self) -> Signal {
        self.stack.recall(self.now);
        Signal::Wake
    }

    fn push_step(&mut self, node: NodeId, sink: &mut dyn EventSink) {
        let (stack, mut scope) = self.scope(sink);
        if let Some((parent, place)) = stack.top() {
            scope.begin_step(node, parent, place);
        }
    }

    /// Compiles the loop at `node`, inside the top block if there is one.
    #[inline(never)]
    fn push_loop(&mut self, node: NodeId, sink: &mut dyn EventSink) {
        let bookmark = self.bookmark_for(node);
        let (stack, mut scope) = self.scope(sink);
        let open = scope.begin_loop(node, stack.top().map(|it| it.0), bookmark);
        stack.push(open);
    }

    fn pop(&mut self, ended: Ending, sink: &mut dyn EventSink) {
        let (stack, mut scope) = self.scope(sink);
        if let Some(block) = stack.pop() {
            scope.complete(&block, ended, stack.top().map(|it| it.0));
        }
    }

    fn set_status(&mut self, status: Status, sink: &mut dyn EventSink) {
        debug_assert!(self.stack.is_empty(), "no block outlives its run");
        (self.status, self.deadline) = (status, NEVER);
        self.announce(EventKind::StatusChanged { status }, sink);
    }
}
