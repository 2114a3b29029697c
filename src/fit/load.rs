//! A movement's load as a FIT weight.

use rustyfit::profile::typedef::FitBaseUnit;

use super::losses::Loss;
use crate::program::{Load, LoadUnit};
use crate::runtime::work::Picked;

/// The `load` of `picked` in so many `parts` of a kilogram, and the unit to show it in.
pub fn weight(
    picked: &Picked<'_>,
    load: Option<Load>,
    parts: u64,
    lose: &mut impl FnMut(Loss),
) -> Option<(u16, FitBaseUnit)> {
    let is_assisted = picked.movement.loading.as_ref().is_some_and(|it| it.assisted);
    convert(picked.with_unit(load?), is_assisted, parts).map_err(lose).ok()
}

fn convert(load: Load, is_assisted: bool, parts: u64) -> Result<(u16, FitBaseUnit), Loss> {
    if is_assisted {
        return Err(Loss::Assisted);
    } else if !load.unit.is_a_weight() {
        return Err(Loss::LoadNeedsMore);
    }
    let grams = load.to_unit(LoadUnit::Kilograms).ok_or(Loss::TooLarge)?.amount.thousandths();
    let scaled = u16::try_from((u64::from(grams) * parts + 500) / 1000).ok();
    let unit =
        if load.unit == LoadUnit::Pounds { FitBaseUnit::POUND } else { FitBaseUnit::KILOGRAM };
    Ok((scaled.filter(|&it| it != u16::MAX).ok_or(Loss::TooLarge)?, unit))
}
