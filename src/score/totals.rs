//! The work in a plan, a run or a typed score, added up by movement.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, ptr};

use serde::Serialize;

use super::contest::Contest;
use super::text::Counted;
use crate::catalogue;
use crate::program::{Amount, Length, LengthUnit, Load, LoadUnit, Movement};
use crate::resolved::Resolved;
use crate::runtime::Runtime;
use crate::runtime::work::{Amounts, Workload};

/// All the work of one movement. It displays as `Thrusters: 45 reps, 4275lb moved`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Total {
    /// The movement's id in the built-in catalogue, which is the same for all its spellings.
    pub id: Option<&'static str>,
    /// The movement's name as it is first written.
    pub name: String,
    /// Its reps, among which no calorie or distance is counted.
    pub reps: u64,
    /// Its calories.
    pub calories: u64,
    /// The total distance, in the unit of the movement's first distance.
    pub distance: Option<TotalAmount<LengthUnit>>,
    /// Reps times load times implements, of the loads that are weights.
    pub volume: Option<TotalAmount<LoadUnit>>,
}

/// An amount that was added up, and so may be larger than a [`Measure`](crate::Measure).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TotalAmount<U> {
    /// How much, to a thousandth.
    pub amount: f64,
    /// The unit of `amount`.
    pub unit: U,
}

impl<U: fmt::Display> fmt::Display for TotalAmount<U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Whole numbers keep the code that prints floats out of a small host.
        let thousandths = (self.amount * 1000.0 + 0.5) as u64;
        write!(f, "{}", thousandths / 1000)?;
        crate::program::write_thousandths(f, (thousandths % 1000) as u32)?;
        self.unit.fmt(f)
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, reps, calories, distance, volume, .. } = self;
        let mut gap = if name.is_empty() { "" } else { ": " };
        f.write_str(name)?;
        let mut add = |amount: fmt::Arguments<'_>| {
            write!(f, "{}{amount}", core::mem::replace(&mut gap, ", "))
        };
        (*reps > 0).then(|| add(format_args!("{}", Counted(*reps, "rep")))).transpose()?;
        (*calories > 0).then(|| add(format_args!("{calories} cal"))).transpose()?;
        distance.map(|it| add(format_args!("{it}"))).transpose()?;
        volume.map_or(Ok(()), |it| add(format_args!("{it} moved")))
    }
}

/// Totals in the making.
#[derive(Default)]
pub(super) struct Tallies {
    totals: Vec<Total>,
    positions: BTreeMap<Cow<'static, str>, usize>,
    /// The same for each movement of the program, to look its name up only once.
    known: BTreeMap<*const Movement, usize>,
}

impl Tallies {
    pub fn add(&mut self, amounts: &Amounts<'_>) {
        let movement = amounts.picked.movement;
        let total = self.total_of(movement);
        let is_in_calories = movement.is_in_calories();
        let (reps, calories) = amounts.reps_and_calories();
        total.reps = total.reps.saturating_add(reps);
        total.calories = total.calories.saturating_add(calories);
        if let Some(unit) = amounts.length_unit.filter(|_| amounts.reach > 0) {
            let sum = total.distance.get_or_insert(TotalAmount { amount: 0.0, unit });
            sum.amount += amounts.reach as f64 / Length::new(Amount::ONE, sum.unit).reach() as f64;
        }
        let is_lifted = !movement.is_a_distance() && !is_in_calories && !movement.is_assisted();
        if let Some((moved, Load { unit, .. })) = amounts.moved.zip(amounts.heaviest)
            && is_lifted
            && moved > 0.0
            && (unit.is_a_weight() || unit == LoadUnit::Unstated)
        {
            let sum = total.volume.get_or_insert(TotalAmount { amount: 0.0, unit });
            // A number with no unit is in that of the others.
            sum.unit = if sum.unit.is_a_weight() { sum.unit } else { unit };
            let weight = |unit| Load::new(Amount::ONE, unit).heaviness().1 as f64;
            let rate = if unit.is_a_weight() { weight(unit) / weight(sum.unit) } else { 1.0 };
            sum.amount += moved * rate * f64::from(amounts.picked.implements());
        }
    }

    fn total_of(&mut self, movement: &Movement) -> &mut Total {
        let Self { totals, positions, known } = self;
        let look_up = || {
            *positions.entry(catalogue::identity(&movement.name)).or_insert_with(|| {
                let (id, name) = (catalogue::id(&movement.name), movement.name.clone());
                totals.push(Total { id, name, reps: 0, calories: 0, distance: None, volume: None });
                totals.len() - 1
            })
        };
        let position = *known.entry(ptr::from_ref(movement)).or_insert_with(look_up);
        &mut self.totals[position]
    }

    /// Those of the movements that have any, in order of first appearance.
    pub fn finish(mut self) -> Vec<Total> {
        self.totals.retain(|it| it.reps > 0 || it.calories > 0 || it.distance.is_some());
        for Total { distance, volume, .. } in &mut self.totals {
            let amounts = [
                distance.as_mut().map(|it| &mut it.amount),
                volume.as_mut().map(|it| &mut it.amount),
            ];
            amounts
                .into_iter()
                .flatten()
                .for_each(|it| *it = (*it * 1000.0 + 0.5) as u128 as f64 / 1000.0);
        }
        self.totals
    }
}

/// The totals of a whole program, and whether they hold only one round of some loop.
pub(crate) fn of_plan(resolved: &Resolved) -> (Vec<Total>, bool) {
    let work = Workload::of(resolved, resolved.nodes().work());
    let mut tallies = Tallies::default();
    work.amounts().for_each(|it| tallies.add(&it));
    (tallies.finish(), work.has_no_end)
}

impl Runtime {
    /// The work done so far by movement, with that of interrupts and recoveries.
    ///
    /// A part that has a [typed score](Self::enter_score) counts the work that the score implies.
    pub fn totals(&self) -> Vec<Total> {
        let (history, resolved) = (self.history(), self.resolved());
        let (mut tallies, run_ons) = (Tallies::default(), history.run_ons());
        // The program's order, and not that in which parts were pressed or typed.
        let all = Workload::of(resolved, resolved.nodes().work());
        all.amounts().for_each(|it| _ = tallies.total_of(it.picked.movement));
        let is_typed = |work| self.entered.has(resolved.parts().position_of(work) as u32);
        history.for_each_step(&run_ons, |step| {
            if step.is_an_interrupt() || !is_typed(step.node.work.start) {
                step.amounts().for_each(|(it, _)| tallies.add(&it));
            }
        });
        let credits =
            Vec::from_iter(history.credits_with(&run_ons).filter(|it| !is_typed(it.0.work)));
        credits.iter().flat_map(|it| history.amounts_of(it.0)).for_each(|it| tallies.add(&it));
        history.amounts_in_stretches(&credits).iter().for_each(|it| tallies.add(it));
        let contests = Contest::all(resolved);
        self.typed_work(&contests).for_each(|it| tallies.add(&it));
        tallies.finish()
    }
}
