//! The engine's borrowed frame, as plain data.

use alloc::string::{String, ToString as _};

use serde::Serialize;
use wodloop::{Millis, Status};

/// What changes on a screen from one moment to the next. The board has the work.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(ts_rs::TS))]
pub struct Frame {
    /// Where the run stands.
    status: Status,
    /// The workout clock.
    elapsed_ms: Millis,
    /// What the big clock shows, such as `19:59`.
    clock: String,
    /// The time left until the innermost cap, as a clock shows it.
    cap: Option<String>,
    /// How far along the run is, from 0 to 1.
    progress: f64,
    /// The round of the innermost loop that has rounds, such as `Round 2 of 3`.
    round: Option<String>,
    /// The number of the open step, for `next_for`.
    step: Option<u32>,
}

impl From<wodloop::Frame<'_>> for Frame {
    fn from(frame: wodloop::Frame<'_>) -> Self {
        Self {
            status: frame.status,
            elapsed_ms: frame.elapsed_ms,
            clock: frame.clock_ms.to_string(),
            cap: frame.cap_left_ms.map(|it| it.to_string()),
            progress: frame.progress,
            round: frame.round.map(|it| it.to_string()),
            step: frame.step,
        }
    }
}
