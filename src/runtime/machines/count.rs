//! The count of a loop, which the athlete can change while it runs.

use super::signal::{Command, Cx};
use crate::program::limits;
use crate::runtime::{EventKind, Ignored};

/// How many rounds a loop has, or how many intervals in an interval loop.
#[derive(Clone, Copy, Debug)]
pub struct Count {
    pub all: u32,
    /// Those that are over or under way.
    pub begun: u32,
}

impl Count {
    /// What `all` would be with one more or one fewer, or why it cannot change so.
    pub fn changed_by(self, by: i32) -> Result<u32, Ignored> {
        match self.all.saturating_add_signed(by) {
            count if count < self.begun => Err(Ignored::LastRound),
            count if count > limits::NUMBER => Err(Ignored::OutOfRange),
            count => Ok(count),
        }
    }

    /// Answers the request for such a change, and gives the new count if it is made.
    pub(super) fn change(self, by: i32, context: &mut Cx<'_>) -> Option<u32> {
        let changed = self.changed_by(by);
        context.command = Command::Answer(changed.map(drop));
        let count = changed.ok()?;
        context.emit(EventKind::RoundsRecounted { block_id: context.block.id, count });
        Some(count)
    }
}
