//! What a loop passes to its children, such as the round, its reps and whose turn it is.

use core::num::NonZeroU8;

use crate::program::Millis;
use crate::program::nodes::NodeId;
use crate::runtime::Context;
use crate::runtime::books::{RecordId, StepEntry};

/// All that a parent hands to a child.
#[derive(Clone, Copy, Debug)]
pub struct Inheritance {
    pub context: Context,
    pub record: Option<RecordId>,
    /// Whose turn it is, in a team that takes turns.
    pub athlete: Option<NonZeroU8>,
}

impl Inheritance {
    pub const ROOT: Self = Self {
        context: Context {
            round: 1,
            position: 0,
            total_rounds: Some(1),
            reps: None,
            interval: None,
            interval_duration_ms: None,
        },
        record: None,
        athlete: None,
    };

    /// The entry of a step at `node`, but for its start.
    pub const fn step(&self, node: NodeId) -> StepEntry {
        StepEntry {
            node,
            record: self.record,
            start: Millis::ZERO,
            end: Millis::ZERO,
            ended: None,
            athlete: self.athlete,
            is_credited: false,
        }
    }
}
