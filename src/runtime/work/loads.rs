//! Turns a written load into the one that this athlete puts on the bar.

use alloc::string::String;

use crate::catalogue::{self, Equipment};
use crate::program::{Amount, Load, LoadUnit, Movement, Program, Quantity, WeightUnit, Work};
use crate::runtime::Options;

/// `written` for the athlete of `options`. `max` gives what a percentage is of, if that is known.
pub fn for_athlete(
    written: Quantity<LoadUnit>,
    max: impl FnOnce() -> Option<Load>,
    program: &Program,
    options: &Options,
) -> Quantity<LoadUnit> {
    let worked_out = match written.unit {
        LoadUnit::Percent => max().and_then(|max| share(written, 100, max, options)),
        LoadUnit::Bodyweight => options.bodyweight.and_then(|it| share(written, 1, it, options)),
        LoadUnit::Unstated => None,
        _ => options.unit.and_then(|unit| converted(written, unit.into(), program)),
    };
    worked_out.unwrap_or(written)
}

/// The max that the percentage of `movement` is of. The lifts of a complex share a bar, which the
/// weakest of them loads.
pub fn max_for(movement: &Movement, step: &Work, options: &Options) -> Option<Load> {
    let own = |it: &Movement| {
        let named = it.loading.as_ref().and_then(|it| it.percent_of.as_deref());
        named.map_or_else(
            || own_max(&it.name, options),
            |lift| max_of(&catalogue::identity(lift), options),
        )
    };
    let shares_the_bar = |it: &&Movement| !step.any_order && it.load == movement.load;
    match step.movements.len() {
        _ if options.maxes.is_empty() => None,
        1 => own(movement),
        _ => (step.movements.iter().filter(shares_the_bar).chain([movement]))
            .filter_map(own)
            .min_by_key(Load::heaviness),
    }
}

/// A paused back squat goes by the back squat and a squat clean by the clean, unless it has a max of its own.
fn own_max(lift: &str, options: &Options) -> Option<Load> {
    max_of(&catalogue::identity(lift), options).or_else(|| {
        let id = plain_lift(lift)?;
        max_of(id, options).or_else(|| max_of(id.strip_prefix("squat-")?, options))
    })
}

/// The lift whose max would turn the percentage of `movement` into a load, in plain words.
pub fn lift_of(movement: &Movement) -> String {
    let named = movement.loading.as_ref().and_then(|it| it.percent_of.as_deref());
    let identity = match (named, plain_lift(&movement.name)) {
        (None, Some(id)) => id.trim_start_matches("squat-").into(),
        _ => catalogue::identity(named.unwrap_or(&movement.name)),
    };
    identity.replace('-', " ")
}

/// The id of the barbell lift that `name` is a variant of.
fn plain_lift(name: &str) -> Option<&'static str> {
    let described = catalogue::describe(name);
    let is_on_a_bar = described.named_equipment.is_none_or(|it| it == Equipment::Barbell);
    Some(described.entry.filter(|_| is_on_a_bar)?.id)
}

fn max_of(identity: &str, options: &Options) -> Option<Load> {
    options
        .maxes
        .iter()
        .find(|(name, _)| catalogue::identity(name) == identity)
        .map(|(_, max)| *max)
}

/// `written` parts of `whole`, of which `parts` make it up, to the nearest step.
fn share(
    written: Quantity<LoadUnit>,
    parts: u128,
    whole: Load,
    options: &Options,
) -> Option<Quantity<LoadUnit>> {
    let unit = options.unit.unwrap_or(match options.load_step.unwrap_or(whole).unit {
        LoadUnit::Pounds => WeightUnit::Pounds,
        _ => WeightUnit::Kilograms,
    });
    let usual = if unit == WeightUnit::Pounds { 5000 } else { 2500 };
    let step = options.load_step.and_then(|it| it.to_unit(unit.into()));
    let step = step.map_or(usual, |it| it.amount.thousandths().max(1));
    let whole = u128::from(whole.to_unit(unit.into())?.amount.thousandths());
    let exact = |share: Amount| whole * u128::from(share.thousandths()) / (1000 * parts);
    let amount = written.amount.try_map(|share| nearest(exact(share), step))?;
    Some(Quantity::new(amount, unit.into()))
}

fn converted(
    written: Quantity<LoadUnit>,
    unit: LoadUnit,
    program: &Program,
) -> Option<Quantity<LoadUnit>> {
    let amount = written.amount.try_map(|amount| {
        let load = Load::new(amount, written.unit);
        let mut stated = program.conversions().iter().filter(|it| it.written == load);
        let stated = stated.find(|it| it.other.unit == unit).map(|it| it.other);
        stated.or_else(|| load.to_whole(unit)).map(|it| it.amount)
    });
    Some(Quantity::new(amount.filter(|_| unit != written.unit)?, unit))
}

/// The multiple of `step` that is nearest to `exact`, both in thousandths. Only 0 comes to 0.
fn nearest(exact: u128, step: u32) -> Option<Amount> {
    let step = u128::from(step);
    Amount::from_thousandths(
        u32::try_from(((exact + step / 2) / step).max(exact.min(1)) * step).ok()?,
    )
}
