//! Begins, signals and completes one block (a running loop or step), apart from the stack.

use alloc::boxed::Box;

use super::open::{Bookmark, OpenLoop, OpenStep, Worked};
use crate::program::nodes::{Node, NodeId, Nodes, Role};
use crate::program::{Millis, Timer};
use crate::runtime::books::{Detail, Ledger};
use crate::runtime::machines::{
    Block, Command, Cx, Inheritance, Leaf, NEVER, Signal, Stopwatch, Timers, compile,
};
use crate::runtime::{Ending, Event, EventKind, EventSink};

/// All of the engine that a block needs, which is borrowed apart from the stack that holds it.
pub struct Scope<'a> {
    pub now: Millis,
    pub nodes: &'a Nodes,
    pub ledger: &'a mut Ledger,
    pub block_count: &'a mut u32,
    pub sink: &'a mut dyn EventSink,
}

impl Scope<'_> {
    /// Gives a loop one signal, and returns its machine's answer.
    #[inline]
    pub fn signal_loop(&mut self, open: &mut OpenLoop, signal: Signal) -> Command {
        let mut context = self.context(&mut open.block);
        open.machine.handle(signal, &mut context);
        context.command
    }

    /// Gives a step one signal, and returns its answer.
    #[inline]
    pub fn signal_step(&mut self, step: &mut OpenStep, signal: Signal) -> Command {
        let mut context = self.context(&mut step.block);
        step.leaf.handle(signal, &mut context);
        context.command
    }

    /// Compiles the loop at `node`. An AMRAP that continues another has a `bookmark` to start at.
    pub fn begin_loop(
        &mut self,
        node: NodeId,
        mut parent: Option<&mut OpenLoop>,
        bookmark: Option<Box<Bookmark>>,
    ) -> OpenLoop {
        let nodes = self.nodes;
        let inner = parent.as_mut().and_then(|it| it.take_bookmark(&nodes[node]));
        let (point, bookmark) = match inner.or(bookmark).map(|it| *it) {
            Some(Bookmark::Loop { point, inner }) => (Some(point), inner),
            _ => (None, None),
        };
        let worked = parent.as_mut().map(|it| it.worked_before(node, &nodes[it.block.node]));
        let inherited = parent.as_ref().map_or(Inheritance::ROOT, |it| it.rounds().handed_down);
        OpenLoop {
            block: self.block(node, parent.map_or(NEVER, |it| it.block.timers.nearest())),
            machine: compile(&nodes[node], inherited, point),
            // A sequence is part of the round that it stands in.
            worked: worked.filter(|_| nodes[node].is_sequence()).unwrap_or(Worked::NONE),
            bookmark,
        }
    }

    /// Begins the step at `node` in `place`, and gives the nearest deadline then.
    #[inline(always)]
    pub fn begin_step(
        &mut self,
        node: NodeId,
        parent: &mut OpenLoop,
        place: &mut Option<OpenStep>,
    ) -> Millis {
        let (own, mut block) = (&self.nodes[node], self.block(node, parent.block.timers.nearest()));
        let is_plain = own.facts.is_plain;
        let leaf = Leaf::begin(
            parent.rounds().handed_down.step(node),
            &mut self.context_at(own, &mut block),
        );
        let step = place.insert(OpenStep { block, leaf });
        if !is_plain {
            set_up(&mut step.leaf, parent, self.context(&mut step.block));
        }
        step.block.timers.nearest()
    }

    /// Says that `block` has ended, and counts its time in its parent's round.
    pub fn complete(&mut self, block: &Block, ended: Ending, parent: Option<&mut OpenLoop>) {
        let kind = EventKind::BlockComplete { block_id: block.id, ended };
        self.sink.emit(Event { at_ms: self.now, kind });
        if self.nodes.has_proportion
            && let Some(parent) = parent
        {
            parent.worked.add(&self.nodes[block.node], self.now.since(block.start));
        }
    }

    /// The next block of the run, inside blocks whose nearest deadline is `outer`.
    fn block(&mut self, node: NodeId, outer: Millis) -> Block {
        *self.block_count += 1;
        Block { id: *self.block_count, node, start: self.now, timers: Timers::within(outer) }
    }

    fn context<'b>(&'b mut self, block: &'b mut Block) -> Cx<'b> {
        self.context_at(&self.nodes[block.node], block)
    }

    fn context_at<'b>(&'b mut self, node: &'b Node, block: &'b mut Block) -> Cx<'b> {
        let Self { now, nodes, ledger, sink, .. } = self;
        Cx { now: *now, block, node, nodes, ledger, sink: *sink, command: Command::Wait }
    }
}

/// Gives a step that has just begun its timer, and the rest of any step that it carries on.
#[inline(never)]
fn set_up(leaf: &mut Leaf, parent: &mut OpenLoop, mut context: Cx<'_>) {
    let mut detail = Detail::default();
    if let Some(&Bookmark::Step { detail: left, timers }) =
        parent.take_bookmark(context.node).as_deref()
    {
        (detail, context.block.timers) = (left, timers);
        context.block.timers.restart(context.now, parent.block.timers.nearest());
    }
    let worked = parent.worked_before(context.block.node, &context.nodes[parent.block.node]);
    let timer = match context.node.timer_in(parent.rounds().round()) {
        Some(Timer::Proportional(it)) => {
            Some(Timer::Countdown(*detail.length.get_or_insert(worked.length_of(it))))
        }
        _ if context.node.role == Role::Changeover => {
            let length = parent.rounds().changeover(&context.nodes[Nodes::ROOT], &context);
            Some(Timer::Countdown(*detail.length.insert(length)))
        }
        timer => timer,
    };
    leaf.set_up(detail, timer, &mut context);
    // A clock that was extended has more left than the step for its remaining time is written with.
    if let Some(own) = context.block.timers.own()
        && context.node.takes_what_is_left()
        && detail.resumes.is_none()
    {
        let end = own.end.max(parent.block.timers.nearest());
        context.block.timers.set_own(Some(Stopwatch { end, ..own }));
    }
}
