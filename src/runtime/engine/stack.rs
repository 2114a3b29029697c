//! The blocks of a run: those that are running, and those that wait for an interrupt to end.

use alloc::vec::Vec;

use slotmap::SlotMap;

use super::block::Block;
use crate::program::Millis;
use crate::program::nodes::{NodeId, Nodes, Role};
use crate::runtime::machines::NEVER;

slotmap::new_key_type! { struct BlockKey; }

/// A block stays in its slot of the arena for life. An interrupt moves only its key.
#[derive(Clone, Debug)]
pub struct Stack {
    arena: SlotMap<BlockKey, Block>,
    /// Outermost first.
    running: Vec<BlockKey>,
    /// The next to be recalled is last.
    waiting: Vec<Waiting>,
    /// The block that was popped last, whose slot the next one takes over.
    spare: Option<BlockKey>,
}

#[derive(Clone, Copy, Debug)]
struct Waiting {
    key: BlockKey,
    /// Where it stood among the running blocks.
    level: usize,
}

impl Stack {
    pub fn new() -> Self {
        // A loop and its step, as in most workouts.
        let (arena, running) = (SlotMap::with_capacity_and_key(2), Vec::with_capacity(2));
        Self { arena, running, waiting: Vec::new(), spare: None }
    }

    /// How many blocks are running.
    pub fn depth(&self) -> usize {
        self.running.len()
    }

    /// Whether no block is left, running or waiting.
    pub fn is_empty(&self) -> bool {
        self.running.is_empty() && self.waiting.is_empty()
    }

    /// The running blocks, outermost first.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = &Block> + ExactSizeIterator {
        self.running.iter().map(|&key| &self.arena[key])
    }

    /// The blocks as they will stand when every interrupt is over, outermost first.
    pub fn course<'a>(&'a self, nodes: &'a Nodes) -> impl DoubleEndedIterator<Item = &'a Block> {
        let waiting = self.waiting.iter().rev().map(|it| &self.arena[it.key]);
        self.blocks().chain(waiting).filter(|block| nodes[block.node].role != Role::BreaksIn)
    }

    /// Every block, running or waiting.
    pub fn all(&self) -> impl Iterator<Item = &Block> {
        self.blocks().chain(self.waiting.iter().map(|it| &self.arena[it.key]))
    }

    pub fn top(&self) -> Option<&Block> {
        self.blocks().next_back()
    }

    #[inline]
    pub fn top_mut(&mut self) -> Option<&mut Block> {
        self.arena.get_mut(*self.running.last()?)
    }

    /// The nearest deadline of a running block.
    pub fn deadline(&self) -> Millis {
        self.top().map_or(NEVER, |block| block.timers.nearest())
    }

    /// The top block, after the one around it.
    #[inline(always)]
    pub fn top_two(&mut self) -> Option<[&mut Block; 2]> {
        self.arena.get_disjoint_mut(*self.running.last_chunk()?)
    }

    pub fn push(&mut self, block: Block) {
        self.push_blank();
        if let Some(top) = self.top_mut() {
            *top = block;
        }
    }

    /// Pushes a block that is yet to be begun. It is the spare one, if there is one.
    #[inline(always)]
    pub fn push_blank(&mut self) {
        self.running.push(self.spare.take().unwrap_or_else(|| self.arena.insert(Block::BLANK)));
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(older) = core::mem::replace(&mut self.spare, self.running.pop()) {
            self.arena.remove(older);
        }
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Takes the top block off with its timers stopped, to wait until it is recalled.
    pub fn set_aside(&mut self, now: Millis) {
        if let Some(key) = self.running.pop() {
            self.arena[key].timers.stop(now);
            self.waiting.push(Waiting { key, level: self.running.len() });
        }
    }

    /// The child of the top block that is waiting, if one is.
    #[inline]
    pub fn waiting_child(&self) -> Option<NodeId> {
        let next = self.waiting.last().filter(|it| it.level == self.running.len())?;
        Some(self.arena[next.key].node)
    }

    /// Puts the [waiting child](Self::waiting_child) back on top, and starts its timers again.
    pub fn recall(&mut self, now: Millis) {
        let outer = self.deadline();
        if let Some(Waiting { key, .. }) = self.waiting.pop() {
            self.arena[key].timers.restart(now, outer);
            self.running.push(key);
        }
    }
}
