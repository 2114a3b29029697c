//! Snapshots of a run, so that going back replays only the end of the input log.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::runtime::books::{Action, LedgerCheckpoint};
use crate::runtime::engine::Engine;
use crate::runtime::protocol::{Clock, ClockCheckpoint};

/// How far the extent of a run grows between checkpoints. It trades the time of an undo for memory.
/// The unit tests have far more of them, to meet every state.
pub const SPACING: u32 = if cfg!(test) { 4 } else { 200 };

/// A report takes as long to take back and to file again as so many steps take to replay.
const REPORT_WEIGHT: u32 = 12;

/// A run between two inputs. Its history only grows, so its lengths are enough to cut that back.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub inputs: usize,
    /// It has no history.
    pub engine: Engine,
    pub ledger: LedgerCheckpoint,
    pub clock: ClockCheckpoint,
    pub revisions: usize,
}

impl Checkpoint {
    /// The checkpoint of a run whose `engine` has not started.
    pub fn blank(mut engine: Engine) -> Self {
        let ledger = engine.ledger.checkpoint();
        engine.ledger = engine.ledger.scratch();
        Self { inputs: 0, engine, ledger, clock: Clock::new().checkpoint(), revisions: 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Checkpoints {
    #[expect(clippy::vec_box, reason = "spare room for whole ones would outweigh them")]
    pub all: Vec<Box<Checkpoint>>,
    /// The extent at which the next one is taken.
    pub due: u32,
}

impl Checkpoints {
    pub const NONE: Self = Self { all: Vec::new(), due: u32::MAX };

    pub const fn new() -> Self {
        Self { all: Vec::new(), due: SPACING }
    }

    /// Brings the next one nearer for an `action` other than a plain press, which may begin nothing.
    pub fn weigh(&mut self, action: &Action) {
        let is_a_report = matches!(action, Action::Report(_) | Action::Attempt(_));
        self.due = self.due.saturating_sub(if is_a_report { REPORT_WEIGHT } else { 1 });
    }

    /// Forgets the checkpoints with so many `inputs` or more. One with just so many goes too, as
    /// the clock may have run on between its last input and the checkpoint.
    pub fn forget_from(&mut self, inputs: usize) {
        self.all.truncate(self.all.partition_point(|it| it.inputs < inputs));
    }

    pub fn before(&self, inputs: usize) -> &[Box<Checkpoint>] {
        &self.all[..self.all.partition_point(|it| it.inputs <= inputs)]
    }
}
