//! Drives the machines on a stack, by the workout clock alone.

mod ahead;
mod alerts;
mod bookmark;
mod changes;
mod deadlines;
mod driver;
mod open;
mod presses;
mod progress;
mod scope;
mod stack;
mod time_left;
mod waking;
mod whole_part;

pub use driver::Engine;
pub use open::{OpenLoop, OpenStep};
pub use progress::progress;
pub use waking::Cues;
