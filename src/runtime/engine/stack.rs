//! The blocks of a run: those that are running, and those that wait for an interrupt to end.

use alloc::vec::Vec;

use slotmap::SlotMap;

use super::open::{OpenLoop, OpenStep};
use crate::program::Millis;
use crate::program::nodes::{NodeId, Nodes, Role};
use crate::runtime::machines::{Alarm, Block, NEVER};

slotmap::new_key_type! { struct LoopKey; }

/// A loop stays in its slot of the arena for life, and an interrupt moves only its key. Each press
/// replaces the step, so that is kept outside the arena.
#[derive(Clone, Debug)]
pub struct Stack {
    arena: SlotMap<LoopKey, OpenLoop>,
    /// Outermost first.
    running: Vec<LoopKey>,
    /// The open step, which is inside all the running loops.
    step: Option<OpenStep>,
    /// The next to be recalled is last.
    waiting: Vec<Waiting>,
}

#[derive(Clone, Copy, Debug)]
struct Waiting {
    aside: Aside,
    /// Where it stood among the running blocks.
    level: usize,
}

#[derive(Clone, Copy, Debug)]
enum Aside {
    Loop(LoopKey),
    Step(OpenStep),
}

impl Stack {
    pub fn new() -> Self {
        // Most workouts are one loop.
        let (arena, running) = (SlotMap::with_capacity_and_key(1), Vec::with_capacity(1));
        Self { arena, running, step: None, waiting: Vec::new() }
    }

    /// How many blocks are running.
    pub fn depth(&self) -> usize {
        self.running.len() + usize::from(self.step.is_some())
    }

    /// Whether no block is left, running or waiting.
    pub fn is_empty(&self) -> bool {
        self.running.is_empty() && self.waiting.is_empty()
    }

    /// The running loops, outermost first.
    pub fn loops(&self) -> impl DoubleEndedIterator<Item = &OpenLoop> + ExactSizeIterator {
        self.running.iter().map(|&key| &self.arena[key])
    }

    pub fn step(&self) -> Option<&OpenStep> {
        self.step.as_ref()
    }

    /// The running loops and then the open step. A block's position here is its level.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = &Block> {
        self.loops().map(|it| &it.block).chain(self.step().map(|it| &it.block))
    }

    /// Every loop, running or waiting, outermost first.
    pub fn all_loops(&self) -> impl DoubleEndedIterator<Item = &OpenLoop> {
        self.loops().chain(self.waiting.iter().rev().filter_map(|it| match it.aside {
            Aside::Loop(key) => Some(&self.arena[key]),
            Aside::Step(_) => None,
        }))
    }

    /// Every step, open or waiting.
    pub fn all_steps(&self) -> impl Iterator<Item = &OpenStep> {
        self.step.iter().chain(self.waiting.iter().filter_map(|it| match &it.aside {
            Aside::Loop(_) => None,
            Aside::Step(step) => Some(step),
        }))
    }

    /// The loops as they will stand when every interrupt is over, outermost first.
    pub fn course<'a>(&'a self, nodes: &'a Nodes) -> impl DoubleEndedIterator<Item = &'a OpenLoop> {
        self.all_loops().filter(|it| nodes[it.block.node].role != Role::BreaksIn)
    }

    /// The step that will be open when every interrupt is over.
    pub fn step_of_course(&self, nodes: &Nodes) -> Option<&OpenStep> {
        self.all_steps().find(|it| nodes[it.block.node].role != Role::BreaksIn)
    }

    /// The innermost running loop, and the place of the step inside it.
    pub fn top(&mut self) -> Option<(&mut OpenLoop, &mut Option<OpenStep>)> {
        Some((self.arena.get_mut(*self.running.last()?)?, &mut self.step))
    }

    /// The running loop at `level`, and the open step. With no such loop, that is the step's level.
    pub fn at(&mut self, level: usize) -> (Option<&mut OpenLoop>, Option<&mut OpenStep>) {
        (self.running.get(level).map(|&key| &mut self.arena[key]), self.step.as_mut())
    }

    /// Tells each running block anew of the deadlines around it, and gives the nearest of all.
    pub fn refresh_deadlines(&mut self) -> Millis {
        let mut nearest = NEVER;
        let mut refresh = |block: &mut Block| {
            block.timers.set_outer(nearest);
            nearest = block.timers.nearest();
        };
        self.running.iter().for_each(|&key| refresh(&mut self.arena[key].block));
        self.step.iter_mut().for_each(|step| refresh(&mut step.block));
        nearest
    }

    /// The nearest deadline of a running block.
    pub fn deadline(&self) -> Millis {
        self.blocks().next_back().map_or(NEVER, |block| block.timers.nearest())
    }

    /// The innermost running block that has something due at `now`, with its level.
    pub fn innermost_alarm<'a>(&'a self, now: Millis) -> Option<(usize, &'a Block, Alarm)> {
        let due = |level, block: &'a Block| Some((level, block, block.timers.alarm(now)?));
        let of_step = self.step().and_then(|it| due(self.running.len(), &it.block));
        of_step.or_else(|| {
            self.loops().enumerate().rev().find_map(|(level, it)| due(level, &it.block))
        })
    }

    pub fn push(&mut self, open: OpenLoop) {
        self.running.push(self.arena.insert(open));
    }

    /// Takes the top block off for good.
    pub fn pop(&mut self) -> Option<Block> {
        match self.step.take() {
            Some(step) => Some(step.block),
            None => self.arena.remove(self.running.pop()?).map(|it| it.block),
        }
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Takes the top block off with its timers stopped, to wait until it is recalled.
    pub fn set_aside(&mut self, now: Millis) {
        let top = self.step.take().map(Aside::Step).or_else(|| self.running.pop().map(Aside::Loop));
        if let Some(mut aside) = top {
            self.block_of(&mut aside).timers.stop(now);
            self.waiting.push(Waiting { aside, level: self.running.len() });
        }
    }

    /// The child of the top block that is waiting, if one is.
    pub fn waiting_child(&self) -> Option<NodeId> {
        Some(match &self.waiting.last().filter(|it| it.level == self.depth())?.aside {
            Aside::Loop(key) => self.arena[*key].block.node,
            Aside::Step(step) => step.block.node,
        })
    }

    /// Puts the [waiting child](Self::waiting_child) back on top, and starts its timers again.
    pub fn recall(&mut self, now: Millis) {
        let outer = self.deadline();
        let Some(Waiting { mut aside, .. }) = self.waiting.pop() else { return };
        self.block_of(&mut aside).timers.restart(now, outer);
        match aside {
            Aside::Loop(key) => self.running.push(key),
            Aside::Step(step) => self.step = Some(step),
        }
    }

    fn block_of<'a>(&'a mut self, aside: &'a mut Aside) -> &'a mut Block {
        match aside {
            Aside::Loop(key) => &mut self.arena[*key].block,
            Aside::Step(step) => &mut step.block,
        }
    }
}
