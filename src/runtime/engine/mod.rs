//! Drives the machines on a stack, by the workout clock alone.

mod ahead;
mod block;
mod bookmark;
mod deadlines;
mod driver;
mod presses;
mod progress;
mod scope;
mod stack;
mod waking;
mod whole_part;

pub use block::Block;
pub use driver::Engine;
pub use progress::progress;
