//! Checks a typed list that has a result for each set: `1:40, 1:41, 1:44`.

use alloc::vec::Vec;

use crate::program::ScoreKind;
use crate::runtime::work::Workload;
use crate::score::typed::error::Refusal;
use crate::score::typed::said::Value::{self, Of, Plus};
use crate::score::written::Written;

/// One value, or one for each set, without the marks between them.
pub fn listed<T>(
    values: &[Value],
    written: &Written<'_>,
    read: impl Fn(Value) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    let is_a_mark = |it: &Value| matches!(it, Plus | Of);
    if values.first().is_none_or(is_a_mark) || values.last().is_some_and(is_a_mark) {
        return Err(Refusal::Unreadable);
    }
    let unmarked = values.iter().filter(|it| !is_a_mark(it));
    let list: Vec<T> = unmarked.map(|&it| read(it)).collect::<Result<_, _>>()?;
    let are_attempts = written.contest.kind == ScoreKind::Load && list.len() == values.len();
    match (list.len(), entries(written)) {
        (1, _) => Ok(list),
        (listed, Some(sets)) if listed as u64 == sets => Ok(list),
        (_, Some(1)) if are_attempts => Ok(list),
        (listed, Some(sets @ 2..)) => Err(Refusal::SetCount(listed, sets)),
        _ => Err(Refusal::Unreadable),
    }
}

/// How many a list must have: one for each set, or for each part of a total.
pub fn entries(written: &Written<'_>) -> Option<u64> {
    match written.contest.parts.len() {
        // Intervals that take turns with set work have no number of their own.
        0 if written.has_set_work_beside_a_max() && written.interval().is_some() => {
            let has_a_max =
                |it: &&Workload<'_>| it.amounts().any(|it| it.picked.leaves_reps_open());
            Some(written.sets()?.iter().filter(has_a_max).count() as u64)
        }
        0 => written.planned_sets(),
        parts => Some(parts as u64),
    }
}
