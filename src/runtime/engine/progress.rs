//! How far along a run is.

use super::block::Block;
use super::driver::Engine;
use crate::program::nodes::NodeId;
use crate::runtime::machines::{Machine, Rounds, Stopwatch};

/// Folds the course from the inside out: each block places its child's share within its own.
pub fn progress(engine: &Engine) -> f64 {
    if engine.status.is_over() {
        return 1.0;
    }
    let outwards = engine.course().rev();
    let outermost =
        outwards.fold(None, |inner, block| Some((block.node, share(engine, block, inner))));
    outermost.map_or(0.0, |(_, share)| share)
}

/// How far along `block` is, given that of the `inner` one.
fn share(engine: &Engine, block: &Block, inner: Option<(NodeId, f64)>) -> f64 {
    let share_of = |timer: Option<Stopwatch>| {
        let length = timer?.length()?.as_millis();
        let so_far = block.timers.reading(engine.now).since(timer?.start);
        Some(f64::from(so_far.as_millis()) / f64::from(length))
    };
    let own_time = share_of(block.timers.own()).unwrap_or(0.0);
    let share = match (&block.machine, block.machine.rounds()) {
        (Machine::Interval(intervals), _) => (intervals.count).map_or(own_time, |count| {
            (f64::from(intervals.elapsed()) + own_time) / f64::from(count)
        }),
        (Machine::Fixed(_) | Machine::RepScheme(_), Some(&Rounds { cursor, total, .. })) => {
            let at_cursor = engine.node_of(block).child(cursor.position());
            let inner = inner.filter(|it| it.0 == at_cursor).map_or(0.0, |it| it.1);
            let round = (f64::from(cursor.position()) + inner) / f64::from(cursor.groups());
            total.map_or(round, |total| (f64::from(cursor.rounds()) + round) / f64::from(total))
        }
        _ => own_time,
    };
    share.max(share_of(block.timers.cap()).unwrap_or(0.0))
}
