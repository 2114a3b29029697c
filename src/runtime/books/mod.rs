//! The compact lists that a run writes: the ledger of steps and rounds, and the log of inputs.

mod action;
mod amendment;
mod chunked;
mod ledger;
mod log;
mod sparse;
mod unpressed;

pub use action::{Action, Entry, Figure, Withdrawal};
pub use amendment::Amendment;
pub use ledger::{
    Detail, Ledger, LedgerCheckpoint, LoopEntry, LoopId, Piece, RecordEntry, RecordId,
    RecordStatus, StepEntry, position_of,
};
pub use log::{Log, Retreat};
pub use sparse::Sparse;
pub use unpressed::{Credit, Shortfall};
