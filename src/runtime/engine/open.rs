//! A statement that is running: a loop, or a step.

use alloc::boxed::Box;

use crate::program::nodes::{Node, NodeId, Role};
use crate::program::{Millis, Proportion};
use crate::runtime::books::Detail;
use crate::runtime::machines::{Block, Leaf, Machine, ResumePoint, Rounds, Timers};
use crate::runtime::work::Briefing;

#[derive(Clone, Debug)]
pub struct OpenLoop {
    pub block: Block,
    pub machine: Machine,
    /// Kept only in a program that has a timer in proportion.
    pub worked: Worked,
    /// Where its next child picks up, in an AMRAP that continues.
    pub bookmark: Option<Box<Bookmark>>,
}

#[derive(Clone, Copy, Debug)]
pub struct OpenStep {
    pub block: Block,
    pub leaf: Leaf,
}

impl OpenLoop {
    pub fn rounds(&self) -> &Rounds {
        self.machine.rounds()
    }

    /// The bookkeeping of a loop that has rounds, as a plain sequence has not.
    pub fn counted_rounds(&self) -> Option<&Rounds> {
        Some(self.rounds()).filter(|rounds| !rounds.is_sequence)
    }

    /// What it has told `step`, which is its child.
    pub fn briefing_of(&self, step: &OpenStep) -> Briefing {
        Briefing { length: step.leaf.detail.length, ..self.rounds().briefing() }
    }

    /// The work of its round before `child`, which is about to begin. `own` is its own node.
    pub fn worked_before(&mut self, child: NodeId, own: &Node) -> Worked {
        if !own.is_sequence() && child == own.child(0) {
            self.worked = Worked::NONE;
        }
        self.worked
    }

    /// Where `child` picks up, if it was cut in the AMRAP that this one continues.
    pub fn take_bookmark(&mut self, child: &Node) -> Option<Box<Bookmark>> {
        self.bookmark.take_if(|_| child.role != Role::BreaksIn)
    }
}

/// Where a block was cut, for the AMRAP that continues it.
#[derive(Clone, Debug)]
pub enum Bookmark {
    Loop { point: ResumePoint, inner: Option<Box<Bookmark>> },
    Step { detail: Detail, timers: Timers },
}

/// How long the work of a round has taken since its latest rest, for a timer in proportion.
#[derive(Clone, Copy, Debug)]
pub struct Worked {
    pub all: Millis,
    pub last: Millis,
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
