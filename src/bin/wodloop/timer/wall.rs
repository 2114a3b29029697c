//! What the timer shows a class beyond the clock: an announced interrupt, and the latest finishers.

use wodloop::{Event, EventKind, Millis, Runtime, View};

use crate::words::whole_seconds;

/// How long an announcement stays on the screen, in milliseconds of the workout clock.
const SHOWN_MS: u32 = 5000;
/// How many finishers the screen names.
const MOST_FINISHERS: usize = 5;

/// An interrupt of which a class clock runs no steps.
#[derive(Debug)]
pub struct Announcement {
    pub text: String,
    at: Millis,
}

impl Announcement {
    /// The latest one among `events`, where it is an interrupt that is complete as soon as it starts.
    pub fn among(events: &[Event], view: &View) -> Option<Self> {
        events.windows(2).rev().find_map(|pair| {
            let (EventKind::InterruptStarted { block_id, .. }, EventKind::InterruptComplete { .. }) =
                (pair[0].kind, pair[1].kind)
            else {
                return None;
            };
            let interrupt = view.blocks.iter().find(|it| it.id == block_id)?.interrupt.as_ref()?;
            Some(Self { text: interrupt.text.clone(), at: pair[0].at_ms })
        })
    }

    pub fn is_fresh(&self, now: Millis) -> bool {
        self.at <= now && now.since(self.at).as_millis() < SHOWN_MS
    }
}

/// `3. 8:05   2. 7:58   1. 7:41`, for the part that began last.
pub fn latest_finishers(runtime: &Runtime) -> Option<String> {
    let scores = runtime.scores();
    let score = scores.iter().rfind(|it| it.start_ms.is_some() && it.total_of.is_empty())?;
    let places = score.finishes_ms.iter().enumerate().rev().take(MOST_FINISHERS);
    let places = places.map(|(index, &time)| format!("{}. {}", index + 1, whole_seconds(time)));
    places.reduce(|all, it| all + "   " + &it)
}
