//! The types that pass between a host and a run: inputs, events and the host's time.

mod clock;
mod entered;
mod event;
mod input;

pub use clock::{Clock, ClockCheckpoint, ClockSpan, HostTime, Moment, TimerSpan};
pub use entered::{End, Entered};
pub use event::{CueKind, Ending, Event, EventKind, EventSink, Status};
pub use input::{Attempt, Ignored, Input, Metric, Outcome, Report, SharedInput};
