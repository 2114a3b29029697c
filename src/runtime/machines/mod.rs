//! The state machines: one for each loop type, and one for a step.
//!
//! A machine hears a [`Signal`], decides, and leaves a [`Command`] in its [`Cx`] for the engine.
//! The four loops have one shape. A handler notes what happened and asks `carry_on` for the next
//! state, and that state's entry action does what it is for. A change to that shape is made in
//! all four.

mod compile;
mod count;
mod cursor;
mod fixed;
mod inheritance;
mod interval;
mod leaf;
mod machine;
mod rep_scheme;
mod rounds;
mod signal;
mod statechart;
mod time_bound;
mod timers;

pub use compile::compile;
pub use count::Count;
pub use inheritance::Inheritance;
pub use leaf::Leaf;
pub use machine::Machine;
pub use rounds::{ResumePoint, Rounds};
pub use signal::{Block, Command, Cx, Phase, Signal};
pub use timers::{Alarm, NEVER, Stopwatch, Timers};
