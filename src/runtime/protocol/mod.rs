//! What a host and a run say to each other.

mod clock;
mod entered;
mod event;
mod input;

pub use clock::{Clock, ClockCheckpoint, ClockSpan, HostTime, Moment, TimerSpan};
pub use entered::{End, Entered};
pub use event::{CueKind, Ending, Event, EventKind, EventSink, Status};
pub use input::{Attempt, Ignored, Input, Metric, Outcome, Report, SharedInput};
