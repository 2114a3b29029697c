//! The compact lists that a run writes as it goes.

mod chunked;
mod ledger;
mod log;
mod sparse;
mod unpressed;

pub use ledger::{
    Detail, Ledger, LedgerMark, LoopEntry, LoopId, Piece, RecordEntry, RecordId, RecordStatus,
    StepEntry, position_of,
};
pub use log::{Action, Entry, Log};
pub use sparse::Sparse;
pub use unpressed::{Credit, Shortfall};
