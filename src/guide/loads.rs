//! Decides for which lifts the athlete is asked the load of each set.

use crate::program::{LoadUnit, ScoreKind, Value};
use crate::runtime::work::Picked;
use crate::score::Contest;

/// Whether it is a lift whose load is taken set by set. Nobody stops for that in a race.
pub(super) fn is_load_unknown(picked: &Picked<'_>, contest: &Contest<'_>) -> bool {
    let load = picked.movement.load;
    let is_in_sets = contest.kind == ScoreKind::Intervals
        || (contest.kind == ScoreKind::Time && !contest.is_a_race);
    match load.map(|it| it.unit) {
        _ if contest.kind == ScoreKind::Load => contest.counts(picked.movement),
        Some(LoadUnit::Percent) => is_in_sets,
        Some(_) => load.is_some_and(|it| it.amount == Value::Open),
        None => is_in_sets && picked.description().is_a_barbell_lift(),
    }
}
