//! How far along a run is.

use super::driver::Engine;
use super::open::OpenLoop;
use crate::program::nodes::NodeId;
use crate::runtime::machines::{Block, Machine, Rounds, Stopwatch};

/// Folds the course from the inside out: each loop places its child's share within its own.
pub fn progress(engine: &Engine) -> f64 {
    if engine.status.is_over() {
        return 1.0;
    }
    let step = engine.step_of_course().map(|it| &it.block);
    let step = step.map(|it| (it.node, share_of_timer(it.timers.own(), it, engine)));
    let outwards = engine.course().rev();
    let outermost =
        outwards.fold(step, |inner, open| Some((open.block.node, share(open, inner, engine))));
    outermost.map_or(0.0, |(_, share)| share)
}

/// How far along the loop `open` is, given that of the `inner` block.
fn share(open: &OpenLoop, inner: Option<(NodeId, f64)>, engine: &Engine) -> f64 {
    let (block, &Rounds { cursor, total, .. }) = (&open.block, open.rounds());
    let own_time = share_of_timer(block.timers.own(), block, engine);
    let share = match &open.machine {
        Machine::TimeBound(_) => own_time,
        Machine::Interval(intervals) => (intervals.count).map_or(own_time, |count| {
            (f64::from(intervals.elapsed()) + own_time) / f64::from(count)
        }),
        Machine::Fixed(_) | Machine::RepScheme(_) => {
            let at_cursor = engine.node_of(block).child(cursor.position());
            let inner = inner.filter(|it| it.0 == at_cursor).map_or(0.0, |it| it.1);
            let round = (f64::from(cursor.position()) + inner) / f64::from(cursor.groups());
            total.map_or(round, |total| (f64::from(cursor.rounds()) + round) / f64::from(total))
        }
    };
    share.max(share_of_timer(block.timers.cap(), block, engine))
}

/// How much has run of a `timer` of `block`, if it counts down.
fn share_of_timer(timer: Option<Stopwatch>, block: &Block, engine: &Engine) -> f64 {
    timer.and_then(|it| Some((it.start, it.length()?))).map_or(0.0, |(start, length)| {
        let so_far = block.timers.reading(engine.now).since(start);
        f64::from(so_far.as_millis()) / f64::from(length.as_millis())
    })
}
