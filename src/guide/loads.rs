//! Lifts that take their load set by set. A set that is given none has that of the one before.

use alloc::vec::Vec;

use crate::program::{Load, LoadUnit, ScoreKind, Value};
use crate::runtime::work::Picked;
use crate::runtime::{Report, Runtime};
use crate::score::Contest;

/// A load is carried from no further back than this many steps of work.
const LONGEST_CARRY: usize = 32;

impl Runtime {
    /// Gives a set that the latest input finished with no load that of the set before, where the
    /// workout asks the same of both. Call it after each press. It says whether it carried one.
    ///
    /// While that set is open, the board and its question show the load that it will get.
    pub fn carry_load(&mut self) -> bool {
        let Some(step) = self.history().just_finished().map(|it| it.number) else { return false };
        let contests = Contest::all(self.resolved());
        let movements = 0..self.history().tallies_of(step).len();
        let loads: Vec<_> = movements.map(|it| carried(self, &contests, step, it)).collect();
        let mut has_carried = false;
        for (movement, load) in (0..).zip(loads) {
            let report = load.map(|it| Report::load(it).for_step(step).for_movement(movement));
            has_carried |= report.is_some_and(|it| self.report(it).is_ok());
        }
        has_carried
    }
}

/// What a `movement` of `step` that lacks its load takes from an earlier set.
pub(super) fn carried(
    runtime: &Runtime,
    contests: &[Contest<'_>],
    step: u32,
    movement: usize,
) -> Option<Load> {
    let (history, resolved) = (runtime.history(), runtime.resolved());
    let own = history.tallies_of(step).get(movement).filter(|it| !it.has_reported_load())?.picked;
    let work = history.work_step(step)?.node.work.start;
    let contest = &contests[resolved.parts().position_of(work)];
    // No press ends a set that its timer ends.
    (contest.scored && own.length().is_none() && is_load_unknown(&own, contest)).then_some(())?;
    let earlier = history.work_backwards().skip_while(|it| it.number >= step).take(LONGEST_CARRY);
    (earlier.filter(|it| contest.work.contains(&it.node.work.start)))
        .flat_map(|it| history.tallies_of(it.number))
        .filter(|it| it.picked.movement.name == own.movement.name && it.picked.load() == own.load())
        .find_map(|it| it.reported.load)
}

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
