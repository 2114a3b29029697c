use super::machines::{Frame, Machine, Rounds};
use crate::program::Millis;

/// A statement that is running.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub frame: Frame,
    pub start: Millis,
    pub machine: Machine,
}

impl Block {
    /// The bookkeeping of a loop that has rounds, as a plain sequence has not.
    pub fn counted_rounds(&self) -> Option<&Rounds> {
        self.machine.rounds().filter(|rounds| !rounds.is_sequence)
    }
}
