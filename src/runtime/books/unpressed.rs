//! Work for which no step was run: either credited as done, as by `finish_part`, or left undone.

use alloc::vec::Vec;
use core::ops::Range;

use crate::program::Millis;
use crate::program::nodes::NodeId;
use crate::runtime::work::Share;

/// Work that counts as done and has no steps: by `finish_part`, or by reps that run on.
#[derive(Clone, Debug)]
pub struct Credit {
    /// A work step of the part.
    pub work: u32,
    pub at: Millis,
    /// The number of the step that it follows.
    pub step: u32,
    pub shares: Vec<Share>,
    /// The innermost round that holds all of it, if any does.
    pub round: Option<usize>,
    /// Whether its last step is the tiebreak, whose time `at` then is.
    pub ends_on_tiebreak: bool,
    /// Whether rests lay within it, whose length nobody knows.
    pub has_rest: bool,
}

/// Work steps, by their numbers in the program, that were left undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortfall {
    pub work: Range<u32>,
    /// Whether a cap did that.
    pub capped: bool,
    /// The loop that was ended, and the number of the latest step then.
    pub node: NodeId,
    pub step: u32,
    /// The round around that loop, which is then not whole.
    pub round: Option<usize>,
}
