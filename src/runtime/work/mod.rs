//! Works out the reps, loads and distances that a program asks of one athlete, without running it.

mod context;
mod effort;
mod fill;
mod share;
mod stretch;
pub mod tally;
mod words;
mod workload;

pub use context::Context;
pub use effort::{Briefing, Effort, Picked, Taken, pick};
pub use fill::{Fill, WholeRounds};
pub use share::{Amounts, Passes, Share, furthest};
pub use stretch::{Ruler, Steady, Stretch};
pub use tally::{Done, Reported, Tally};
pub use words::Spelled;
pub use workload::Workload;
