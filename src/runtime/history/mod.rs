//! What a run has done, spelled out for the host and for scoring.

mod account;
mod loads;
mod remarks;
mod reported;
mod run_on;
mod steps;

pub use account::{RoundDone, StepDone};
pub use remarks::{Remarks, Subject};
pub use reported::WorkStep;
pub use run_on::RunOn;
pub use steps::{History, Record, RecordKind, Round, Step};
