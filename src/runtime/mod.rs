//! Runs a program against the host's clock. Each folder imports only those before it:
//!
//! ```text
//! protocol ─▶ work ─▶ books ─▶ machines ─▶ engine ─▶ history ─▶ run
//! ```

pub(crate) mod books;
mod engine;
pub(crate) mod history;
mod machines;
pub(crate) mod protocol;
pub(crate) mod run;
pub(crate) mod work;

pub use books::RecordStatus;
pub use history::{History, Record, RecordKind, Round, Step};
pub use machines::Phase;
pub use protocol::{
    Attempt, CueKind, Ending, Event, EventKind, EventSink, HostTime, Ignored, Input, Metric,
    Outcome, Report, SharedInput, Status, TimerSpan,
};
pub use run::{
    BlockKind, BlockView, Cue, EffortRef, Frame, InterruptState, LoopState, RestoreError, Runtime,
    SavedRun, SpokenCue, TimerState, View,
};
pub use work::{Context, Done, Effort};
