//! What a program asks of one athlete, worked out with no run.

mod context;
mod effort;
mod fill;
pub mod loads;
mod share;
pub mod tally;
mod workload;

pub use context::{Context, rounds_of};
pub use effort::{Briefing, Effort, Picked, Spelled, Taken, chosen, pick, timer_of};
pub use fill::{Fill, WholeRounds};
pub use share::{Amounts, Passes, Share, furthest};
pub use tally::{Done, Reported, Tally};
pub use workload::Workload;
