//! A run on the host's clock: its inputs, going back, saving, and what a screen shows.

mod amend;
mod back;
mod checkpoints;
mod cues;
mod frame;
mod held;
mod journal;
mod merge;
mod playback;
mod reopen;
mod rewind;
mod runtime;
mod saved;
mod scene;
mod spoken;
mod system_clock;
mod undo;
mod view;

pub use cues::Cue;
pub use frame::{EffortRef, Frame};
pub use held::{Address, Held};
pub use runtime::Runtime;
pub use saved::{RestoreError, SavedRun};
pub use scene::{Place, Scene, StepAtHand};
pub use spoken::SpokenCue;
pub use view::{BlockKind, BlockView, InterruptState, LoopState, TimerState, View};
