//! How far along a run is.

use super::driver::Engine;
use super::open::OpenLoop;
use crate::program::nodes::NodeId;
use crate::runtime::machines::{Block, Machine, Rounds, Stopwatch};

/// Folds the course from the inside out: each loop places its child's share within its own.
///
/// All of this file is inlined into a frame, and has no closure that gives a float. A watch that
/// never reads the progress then links no floating point.
#[inline(always)]
pub fn progress(engine: &Engine) -> f64 {
    if engine.status.is_over() {
        return 1.0;
    }
    let (mut inner, mut share) = (None, 0.0);
    if let Some(step) = engine.step_of_course() {
        (inner, share) =
            (Some(step.block.node), share_of_timer(step.block.timers.own(), &step.block, engine));
    }
    for open in engine.course().rev() {
        (inner, share) = (Some(open.block.node), share_of_loop(open, inner, share, engine));
    }
    share
}

/// How far along the loop `open` is, given the `share` that is done of the `inner` block.
#[inline(always)]
fn share_of_loop(open: &OpenLoop, inner: Option<NodeId>, share: f64, engine: &Engine) -> f64 {
    let (block, &Rounds { cursor, total, .. }) = (&open.block, open.rounds());
    let own_time = share_of_timer(block.timers.own(), block, engine);
    let share = match &open.machine {
        Machine::TimeBound(_) => own_time,
        Machine::Interval(intervals) => match intervals.count {
            Some(count) => (f64::from(intervals.elapsed()) + own_time) / f64::from(count),
            None => own_time,
        },
        Machine::Fixed(_) | Machine::RepScheme(_) => {
            let is_at_cursor = inner == Some(engine.node_of(block).child(cursor.position()));
            let children = f64::from(cursor.position()) + if is_at_cursor { share } else { 0.0 };
            let round = children / f64::from(cursor.groups());
            match total {
                Some(total) => (f64::from(cursor.rounds()) + round) / f64::from(total),
                None => round,
            }
        }
    };
    share.max(share_of_timer(block.timers.cap(), block, engine))
}

/// How much has run of a `timer` of `block`, if it counts down.
#[inline(always)]
fn share_of_timer(timer: Option<Stopwatch>, block: &Block, engine: &Engine) -> f64 {
    let Some((start, length)) = timer.and_then(|it| Some((it.start, it.length()?))) else {
        return 0.0;
    };
    let so_far = block.timers.reading(engine.now).since(start);
    f64::from(so_far.as_millis()) / f64::from(length.as_millis())
}
