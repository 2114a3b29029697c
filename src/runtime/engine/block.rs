//! A statement that is running.

use alloc::boxed::Box;

use crate::program::nodes::{Node, NodeId, Nodes, Role};
use crate::program::{Millis, Proportion};
use crate::runtime::books::Detail;
use crate::runtime::machines::{Inheritance, Leaf, Machine, NEVER, ResumePoint, Rounds, Timers};

#[derive(Clone, Debug)]
pub struct Block {
    /// Its number in the run, from 1.
    pub id: u32,
    pub node: NodeId,
    pub start: Millis,
    pub timers: Timers,
    pub machine: Machine,
    pub worked: Worked,
    /// Where its next child picks up, in an AMRAP that continues.
    pub bookmark: Option<Box<Bookmark>>,
}

impl Block {
    /// What a slot holds until a step or a loop is begun in it.
    pub const BLANK: Self = Self {
        id: 0,
        node: Nodes::ROOT,
        start: Millis::ZERO,
        timers: Timers::within(NEVER),
        machine: Machine::Leaf(Leaf::BLANK),
        worked: Worked::NONE,
        bookmark: None,
    };

    /// What its `child` begins with.
    #[inline(always)]
    pub fn hand_down(&mut self, child: NodeId, nodes: &Nodes) -> Handover {
        let Some(rounds) = self.machine.rounds() else { return Handover::NONE };
        if !rounds.is_sequence && child == nodes[self.node].child(0) {
            self.worked = Worked::NONE;
        }
        let bookmark = self.bookmark.take_if(|_| nodes[child].role != Role::BreaksIn);
        Handover { inherited: rounds.handed_down, worked: self.worked, bookmark }
    }

    /// The bookkeeping of a loop that has rounds, as a plain sequence has not.
    pub fn counted_rounds(&self) -> Option<&Rounds> {
        self.machine.rounds().filter(|rounds| !rounds.is_sequence)
    }
}

/// Where a block was cut, for the AMRAP that continues it.
#[derive(Clone, Debug)]
pub enum Bookmark {
    Loop { point: ResumePoint, inner: Option<Box<Bookmark>> },
    Step { detail: Detail, timers: Timers },
}

/// All that a block is given by the one around it.
pub struct Handover {
    pub inherited: Inheritance,
    pub worked: Worked,
    pub bookmark: Option<Box<Bookmark>>,
}

impl Handover {
    pub const NONE: Self =
        Self { inherited: Inheritance::ROOT, worked: Worked::NONE, bookmark: None };
}

/// How long the work of a round has taken since its latest rest, for a timer in proportion.
#[derive(Clone, Copy, Debug)]
pub struct Worked {
    all: Millis,
    last: Millis,
}

impl Worked {
    pub const NONE: Self = Self { all: Millis::ZERO, last: Millis::ZERO };

    /// Counts a `child` that has ended.
    pub fn add(&mut self, child: &Node, took: Millis) {
        if child.is_rest() && child.role != Role::BreaksIn {
            *self = Self::NONE;
        } else if !child.work.is_empty() {
            *self = Self { all: self.all.plus(took), last: took };
        }
    }

    pub fn length_of(self, proportion: Proportion) -> Millis {
        proportion.of(if proportion.of_last_step { self.last } else { self.all })
    }
}
