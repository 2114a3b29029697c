//! What was done in a set or a part, and how several sets make one result.

use super::contest::Contest;
use crate::program::{Amount, LengthUnit, Load, LoadUnit, ScoreKind, Sets};
use crate::runtime::work::Amounts;

/// What counts of some work.
#[derive(Clone, Copy, Default)]
pub(super) struct Yield {
    pub reps: u64,
    pub work_ms: u64,
    /// As `Length::reach` measures it, with the unit that the first distance had.
    pub reach: u64,
    pub length_unit: Option<LengthUnit>,
    pub heaviest: Option<Load>,
}

impl Yield {
    /// Adds what `contest` counts of one movement. A percentage is a load only on the athlete's
    /// word.
    pub fn add(&mut self, amounts: &Amounts<'_>, has_reported_load: bool, contest: &Contest<'_>) {
        let movement = amounts.picked.movement;
        if contest.counts_reps_of(movement) {
            self.reps = self.reps.saturating_add(amounts.reps);
        }
        let load = amounts.heaviest.filter(|it| it.unit != LoadUnit::Percent || has_reported_load);
        if (amounts.reach > 0 || load.is_some()) && contest.counts(movement) {
            self.join(&Self {
                reach: amounts.reach,
                length_unit: amounts.length_unit,
                heaviest: load,
                ..Self::default()
            });
        }
    }

    pub fn join(&mut self, other: &Self) {
        self.reps = self.reps.saturating_add(other.reps);
        self.work_ms += other.work_ms;
        self.reach = self.reach.saturating_add(other.reach);
        self.length_unit = self.length_unit.or(other.length_unit.filter(|_| other.reach > 0));
        if let Some(load) = other.heaviest {
            self.heaviest = self.heaviest.into_iter().chain([load]).max_by_key(Load::heaviness);
        }
    }
}

/// Whether a larger value is a better one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Better {
    More,
    Less,
}

impl Better {
    /// For the times of a score of `kind`: a hold is to last, and a race is not.
    pub fn of_time(kind: ScoreKind) -> Self {
        if kind == ScoreKind::Hold { Self::More } else { Self::Less }
    }
}

/// The one value that `sets` makes of `values`. Any of the `planned` sets that is missing is a
/// zero.
pub(super) fn combine(
    sets: Sets,
    better: Better,
    values: impl Iterator<Item = u64> + Clone,
    planned: u64,
) -> u64 {
    let done = values.clone().count() as u64;
    let sum = || values.clone().fold(0, u64::saturating_add);
    match sets {
        Sets::Sum => sum(),
        Sets::Mean => {
            let count = done.max(planned).max(1);
            sum().saturating_add(count / 2) / count
        }
        _ if (sets == Sets::Best) == (better == Better::More) => values.max().unwrap_or(0),
        _ => values.min().filter(|_| done >= planned).unwrap_or(0),
    }
}

/// Like `combine`, in the unit of the heaviest load. A set with none is a zero.
pub(super) fn combine_loads(
    sets: Sets,
    loads: impl Iterator<Item = Option<Load>> + Clone,
    planned: u64,
) -> Option<Load> {
    let Load { unit, .. } = loads.clone().flatten().max_by_key(Load::heaviness)?;
    let in_unit = move |load: Option<Load>| {
        let load = load.and_then(|it| if it.unit == unit { Some(it) } else { it.to_unit(unit) });
        load.map_or(0, |it| it.amount.thousandths().into())
    };
    let thousandths = combine(sets, Better::More, loads.map(in_unit), planned);
    (thousandths > 0).then(|| Load::new(Amount::at_most(thousandths), unit))
}
