//! What was done in a set or a part, and how several sets make one result.

use super::contest::{Better, Contest};
use crate::program::{Amount, LengthUnit, Load, LoadUnit, Sets};
use crate::runtime::work::Amounts;

/// What counts of some work.
#[derive(Clone, Copy, Default)]
pub(super) struct Yield {
    pub reps: u64,
    /// Those of its max efforts, if it has any.
    pub open_reps: Option<u64>,
    /// The reps by which reports on its finished steps fall short of what is written.
    pub lack: u64,
    pub work_ms: u64,
    /// As `Length::reach` measures it, with the unit that the first distance had.
    pub reach: u64,
    pub length_unit: Option<LengthUnit>,
    /// The heaviest load that was made, or the least assistance.
    pub load: Option<Load>,
    is_assisted: bool,
}

impl Yield {
    /// Adds what `contest` counts of one movement. A percentage is a load only on the athlete's
    /// word.
    pub fn add(&mut self, amounts: &Amounts<'_>, has_reported_load: bool, contest: &Contest<'_>) {
        let movement = amounts.picked.movement;
        if contest.counts_reps_of(movement) {
            self.reps = self.reps.saturating_add(amounts.reps);
            if amounts.picked.leaves_reps_open() {
                self.open_reps = Some(amounts.reps.saturating_add(self.open_reps.unwrap_or(0)));
            }
        }
        let load = amounts.heaviest.filter(|it| it.unit != LoadUnit::Percent || has_reported_load);
        if (amounts.reach > 0 || load.is_some()) && contest.counts(movement) {
            let (reach, length_unit, is_assisted) =
                (amounts.reach, amounts.length_unit, contest.is_assisted);
            self.join(&Self { reach, length_unit, load, is_assisted, ..Self::default() });
        }
    }

    /// So many `reps`, over a distance of this `reach`.
    pub fn of(reps: u64, reach: u64) -> Self {
        Self { reps, reach, ..Self::default() }
    }

    pub fn join(&mut self, other: &Self) {
        self.reps = self.reps.saturating_add(other.reps);
        self.open_reps =
            self.open_reps.into_iter().chain(other.open_reps).reduce(u64::saturating_add);
        self.lack += other.lack;
        self.work_ms += other.work_ms;
        self.reach = self.reach.saturating_add(other.reach);
        self.length_unit = self.length_unit.or(other.length_unit.filter(|_| other.reach > 0));
        if let Some(load) = other.load {
            self.is_assisted = other.is_assisted;
            self.load =
                self.load.into_iter().chain([load]).max_by_key(|it| it.merit(other.is_assisted));
        }
    }
}

/// The one value that `sets` makes of `values`. A set that has none was not made, and nor was any
/// of the `planned` sets that is missing. It is a zero where more is better. Where less is, there
/// is no result that takes it in.
pub(super) fn combine(
    sets: Sets,
    better: Better,
    values: impl Iterator<Item = Option<u64>> + Clone,
    planned: u64,
) -> Option<u64> {
    let done = values.clone().count() as u64;
    let unmade = (better == Better::More).then_some(0);
    let mut all = values.chain((done < planned).then_some(None)).map(|it| it.or(unmade));
    let sum = |sum: u64, it: Option<u64>| Some(sum.saturating_add(it?));
    match (sets, better) {
        (Sets::Sum, _) => all.try_fold(0, sum),
        (Sets::Mean, _) => {
            let count = done.max(planned).max(1);
            Some(all.try_fold(count / 2, sum)? / count)
        }
        (Sets::First, _) => all.next()?,
        (Sets::Last, _) => all.last()?,
        (Sets::Best, Better::More) => all.flatten().max(),
        (Sets::Best, Better::Less) => all.flatten().min(),
        (Sets::Worst, Better::More) => all.flatten().min(),
        (Sets::Worst, Better::Less) => all.try_fold(0, |most, it| Some(it?.max(most))),
    }
}

/// Like `combine`, where every set was made.
pub(super) fn combine_all(sets: Sets, better: Better, values: &[u64]) -> u64 {
    combine(sets, better, values.iter().copied().map(Some), 0).unwrap_or(0)
}

/// Like `combine`, in the unit of the heaviest load.
pub(super) fn combine_loads(
    sets: Sets,
    better: Better,
    loads: impl Iterator<Item = Option<Load>> + Clone,
    planned: u64,
) -> Option<Load> {
    let Load { unit, .. } = loads.clone().flatten().max_by_key(Load::heaviness)?;
    let in_unit = move |load: Option<Load>| {
        let load = load.and_then(|it| if it.unit == unit { Some(it) } else { it.to_unit(unit) });
        load.map(|it| it.amount.thousandths().into())
    };
    let thousandths = combine(sets, better, loads.map(in_unit), planned)?;
    (thousandths > 0 || better == Better::Less)
        .then(|| Load::new(Amount::at_most(thousandths), unit))
}
