//! The virtual athlete of `simulate`.

use wodloop::{BlockKind, BlockView, Event, Input, Runtime, Step, Timer, View};

/// How many rounds the athlete does of a loop that nothing else would end.
const PATIENCE: u32 = 10;

/// Starts at 0, takes `pace` milliseconds over each untimed step, and lets timers run out.
pub fn work_out(runtime: &mut Runtime, pace: u64, events: &mut Vec<Event>) {
    runtime.handle(Input::Start, 0, events);
    while !runtime.status().is_over() {
        let (input, time) = decide(&runtime.view(), pace);
        runtime.handle(input, time, events);
    }
}

/// With no pauses, the host's clock and the workout clock agree.
fn decide(view: &View, pace: u64) -> (Input, u64) {
    let now = u64::from(view.elapsed_ms.as_millis());
    if let Some(input) = give_up(&view.blocks) {
        return (input, now);
    }
    let deadline = view.remaining_ms.map_or(u64::MAX, |left| now + u64::from(left.as_millis()));
    let press = |step: &Step| u64::from(step.start_ms.as_millis()).saturating_add(pace);
    match &view.step {
        Some(step) if !counts_down(step) && press(step) < deadline => {
            (Input::NextFor(step.number), press(step))
        }
        _ => (Input::Tick, deadline),
    }
}

fn counts_down(step: &Step) -> bool {
    matches!(step.timer, Some(Timer::Countdown(_) | Timer::Locked(_)))
}

fn give_up(blocks: &[BlockView]) -> Option<Input> {
    for block in blocks {
        let state = block.loop_state.as_ref()?;
        if block.cap.is_some() || block.kind == BlockKind::TimeBound {
            return None;
        } else if state.total_rounds.is_none() && state.rounds >= PATIENCE {
            // A stop only reaches the innermost loop, so it cannot end one that is all loops.
            return Some(if state.rounds == PATIENCE { Input::Stop } else { Input::Abort });
        } else if block.kind == BlockKind::Interval {
            return None;
        }
    }
    None
}
