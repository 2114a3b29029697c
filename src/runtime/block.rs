//! A statement that is running.

use alloc::boxed::Box;

use super::bookmark::Bookmark;
use super::machines::{Machine, Rounds};
use super::timers::Timers;
use crate::program::nodes::{Node, NodeId, Role};
use crate::program::{Millis, Proportion};

#[derive(Clone, Debug)]
pub(super) struct Block {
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
    /// The bookkeeping of a loop that has rounds, as a plain sequence has not.
    pub fn counted_rounds(&self) -> Option<&Rounds> {
        self.machine.rounds().filter(|rounds| !rounds.is_sequence)
    }
}

/// How long the work of a round has taken since its latest rest, for a timer in proportion.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Worked {
    all: Millis,
    last: Millis,
}

impl Worked {
    /// Counts a `child` that has ended.
    pub fn add(&mut self, child: &Node, took: Millis) {
        if child.is_rest() && child.role != Role::BreaksIn {
            *self = Self::default();
        } else if !child.work.is_empty() {
            *self = Self { all: self.all.plus(took), last: took };
        }
    }

    pub fn length_of(self, proportion: Proportion) -> Millis {
        proportion.of(if proportion.of_last_step { self.last } else { self.all })
    }
}
