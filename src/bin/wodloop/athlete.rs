//! The virtual athlete of `simulate`.

use std::iter;

use wodloop::{BlockKind, BlockView, Event, Input, Runtime, Step, Timer, View};

/// How many rounds the athlete does of a loop that nothing else would end.
const PATIENCE: u32 = 10;

/// Starts at 0, takes `pace` milliseconds over each untimed step, and lets timers run out.
pub fn work_out(runtime: &mut Runtime, pace: u64, events: &mut Vec<Event>) {
    runtime.handle(Input::Start, 0, events);
    while !runtime.status().is_over() {
        let (input, time) = decide(&runtime.view(), pace.saturating_sub(spent(runtime)));
        runtime.handle(input, time, events);
    }
}

/// The time that went into the earlier pieces of the open step, as far as that takes to tell.
fn spent(runtime: &Runtime) -> u64 {
    const MOST_PIECES: usize = 1000;
    let earlier = |step: &Step| runtime.history().step(step.resumes?);
    let pieces = iter::successors(runtime.history().steps().next_back(), earlier).skip(1);
    let lengths = pieces.take(MOST_PIECES).filter_map(|it| Some(it.end_ms?.since(it.start_ms)));
    lengths.map(|length| u64::from(length.as_millis())).sum()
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
