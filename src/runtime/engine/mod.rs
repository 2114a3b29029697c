//! Drives the machines on a stack, by the workout clock alone.

mod ahead;
mod bookmark;
mod deadlines;
mod driver;
mod open;
mod presses;
mod progress;
mod scope;
mod stack;
mod waking;
mod whole_part;

pub use driver::Engine;
pub use open::OpenLoop;
pub use progress::progress;
