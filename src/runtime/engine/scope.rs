//! What happens to one block: it is begun, it hears a signal, and it is complete.

use super::block::{Block, Bookmark, Handover};
use crate::program::nodes::{NodeId, Nodes};
use crate::program::{Millis, Timer};
use crate::runtime::books::{Detail, Ledger};
use crate::runtime::machines::{Command, Cx, Leaf, Machine, Signal, Timers};
use crate::runtime::work::timer_of;
use crate::runtime::{Ending, Event, EventKind, EventSink, Options};

/// All of the engine that a block needs, which is borrowed apart from the stack that holds it.
pub struct Scope<'a> {
    pub now: Millis,
    pub nodes: &'a Nodes,
    pub options: &'a Options,
    pub ledger: &'a mut Ledger,
    pub block_count: &'a mut u32,
    pub sink: &'a mut dyn EventSink,
}

impl Scope<'_> {
    /// Gives `block` one signal, and returns its machine's answer.
    #[inline(always)]
    pub fn signal(&mut self, block: &mut Block, signal: Signal) -> Command {
        let mut context = self.context(block.id, block.node, &mut block.timers);
        block.machine.handle(signal, &mut context);
        context.command
    }

    /// Makes `block` the step at `node`, whatever it was before.
    #[inline(always)]
    pub fn begin_step(&mut self, block: &mut Block, node: NodeId, parent: &mut Block) {
        let Handover { inherited, worked, bookmark } = parent.hand_down(node, self.nodes);
        let (mut detail, deadline) = (Detail::default(), parent.timers.nearest());
        block.timers = Timers::within(deadline);
        if let Some(&Bookmark::Step { detail: left, timers }) = bookmark.as_deref() {
            (detail, block.timers) = (left, timers);
            block.timers.restart(self.now, deadline);
        }
        let timer = match timer_of(&self.nodes[node], inherited.context.round, self.options) {
            Some(Timer::Proportional(it)) => {
                Some(Timer::Countdown(*detail.length.get_or_insert(worked.length_of(it))))
            }
            timer => timer,
        };
        *self.block_count += 1;
        (block.id, block.node, block.start) = (*self.block_count, node, self.now);
        let mut context = self.context(block.id, node, &mut block.timers);
        let leaf = Leaf::begin(inherited.step(node), detail, timer, &mut context);
        match &mut block.machine {
            // A loop's machine is far larger, and would be copied whole.
            Machine::Leaf(old) => *old = leaf,
            other => *other = Machine::Leaf(leaf),
        }
    }

    #[inline(always)]
    pub fn complete(&mut self, block: &Block, ended: Ending, parent: Option<&mut Block>) {
        let kind = EventKind::BlockComplete { block_id: block.id, ended };
        self.sink.emit(Event { at_ms: self.now, kind });
        if let Some(parent) = parent {
            parent.worked.add(&self.nodes[block.node], self.now.since(block.start));
        }
    }

    #[inline(always)]
    fn context<'b>(&'b mut self, block_id: u32, node_id: NodeId, timers: &'b mut Timers) -> Cx<'b> {
        let Self { now, nodes, ledger, sink, .. } = self;
        let (node, command) = (&nodes[node_id], Command::Wait);
        Cx { now: *now, block_id, node_id, node, nodes, timers, ledger, sink: *sink, command }
    }
}
