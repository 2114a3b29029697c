//! Checks a typed load or distance against the workout.

use alloc::vec::Vec;

use super::lists::{entries, listed};
use crate::program::{Length, LengthUnit, Load, Repeat, Sets};
use crate::runtime::protocol::Entered;
use crate::score::contest::Better;
use crate::score::sets::combine_all;
use crate::score::typed::error::Refusal;
use crate::score::typed::said::Value::{
    self, Bare, By, Length as Far, Load as Heavy, Missed, Reps,
};
use crate::score::typed::said::{amount, whole};
use crate::score::written::Written;

/// In thousandths. Fewer metres than this are no score, and nor are more miles.
const LARGE_DISTANCE: u64 = 100_000;

/// A strong athlete makes a calorie on an erg in this many milliseconds. A bare number that such a
/// pace could reach may be calories as well as metres.
const FAST_CALORIE_MS: u64 = 1500;

/// The calories that a sprint can add to those of that steady pace.
const SPRINT_CALORIES: u64 = 60;

pub fn load(values: &[Value], written: &Written<'_>) -> Result<Entered, Refusal> {
    let mut values = without_reps(values, written)?;
    // In `225, 235, 245 lb` the unit is for all.
    let own = values.iter().rev().find_map(|it| match *it {
        Heavy(load) => Some(load.unit),
        Missed(unit) => unit,
        _ => None,
    });
    // A miss may be one of the sets, or a further try.
    let is_a_result = |it: &&Value| matches!(it, Heavy(_) | Bare(_) | Missed(_));
    if entries(written) != Some(values.iter().filter(is_a_result).count() as u64) {
        values.retain(|it| !matches!(it, Missed(_)));
    }
    let unit = own.unwrap_or_else(|| written.bare_unit());
    let loads = listed(&values, written, |it| match it {
        Heavy(load) => Ok(Some(load)),
        Bare(number) => Ok(Some(Load::new(amount(number)?, unit))),
        Missed(_) => Ok(None),
        _ => Err(Refusal::Unreadable),
    })?;
    // `5` for five lifts on the clock may be the intervals that were made.
    if let [Bare(number)] = values[..]
        && written.interval().is_some()
        && whole(number).is_ok_and(|it| it > 0 && Some(it) <= written.planned_sets())
    {
        return Err(Refusal::NoUnit);
    }
    let is_assisted = written.contest.is_assisted;
    let load = match (&loads[..], written.contest.sets) {
        (&[only], _) => return Ok(Entered { load: only, ..Entered::default() }),
        (_, None) => loads.iter().copied().flatten().max_by_key(|it| it.merit(is_assisted)),
        (_, Some(_)) => written.load_of_sets(loads.iter().copied(), 0),
    };
    // Assistance adds no volume, and a zero of it is no miss.
    let loads = loads.iter().filter(|_| !is_assisted).map(|it| it.unwrap_or(Load::new(0, unit)));
    Ok(Entered { load, loads: loads.collect(), ..Entered::default() })
}

/// Leaves the loads of `225x5`, `5 @ 225` and `3x5 @ 225`, if the workout has such sets.
fn without_reps(mut values: &[Value], written: &Written<'_>) -> Result<Vec<Value>, Refusal> {
    let in_a_scheme = |reps: u64| {
        let lists = |it: &Repeat| match it {
            Repeat::Scheme(all) => all.iter().any(|&it| u64::from(it) == reps),
            _ => false,
        };
        written.work.headers.iter().any(|it| lists(&it.repeat))
    };
    let in_a_step = |reps: u64| {
        written.scored_amounts().any(|it| it.picked.reps().map(u64::from) == Some(reps))
    };
    let is_reps = |value| match value {
        Bare(number) | Reps(number) => {
            whole(number).is_ok_and(|it| in_a_scheme(it) || in_a_step(it))
        }
        _ => false,
    };
    let is_sets = |value| matches!(value, Bare(it) if whole(it).ok() == written.planned_sets());
    let mut loads = Vec::new();
    loop {
        let (load, rest) = match *values {
            [] => return Ok(loads),
            [sets, By, reps, By, load, ref rest @ ..] if is_sets(sets) && is_reps(reps) => {
                (load, rest)
            }
            [load, By, reps, ref rest @ ..] if is_reps(reps) => (load, rest),
            [reps, By, load, ref rest @ ..] if is_reps(reps) => (load, rest),
            [_, By, ..] => return Err(Refusal::Unreadable),
            [value, ref rest @ ..] => (value, rest),
        };
        loads.push(load);
        values = rest;
    }
}

pub fn distance(values: &[Value], written: &Written<'_>) -> Result<Entered, Refusal> {
    if let [Reps(reps)] = *values {
        return Ok(Entered { reps: Some(whole(reps)?), ..Entered::default() });
    }
    let own =
        values.iter().rev().find_map(|it| if let Far(far) = it { Some(far.unit) } else { None });
    let mut open = written.scored_amounts().filter(|it| it.picked.movement.is_max_distance());
    let unit = own.or(open.find_map(|it| it.length_unit)).unwrap_or(LengthUnit::Meters);
    let is_long = matches!(unit, LengthUnit::Kilometers | LengthUnit::Miles);
    let lengths = listed(values, written, |it| match it {
        Far(far) => Ok(far),
        Bare(number) if own.is_none() && is_long == (number >= LARGE_DISTANCE) => {
            Err(Refusal::NoUnit)
        }
        Bare(number) => Ok(Length::new(amount(number)?, unit)),
        _ => Err(Refusal::Unreadable),
    })?;
    let most_calories = written.times().room / FAST_CALORIE_MS + SPRINT_CALORIES;
    let in_all = lengths.iter().map(|it| u64::from(it.amount.thousandths())).sum::<u64>() / 1000;
    if own.is_none() && written.is_timed_on_ergs() && in_all <= most_calories {
        return Err(Refusal::NoUnit);
    }
    let sets = written.contest.sets.unwrap_or(Sets::Sum);
    let reach = combine_all(sets, Better::More, &Vec::from_iter(lengths.iter().map(Length::reach)));
    Ok(Entered { distance: Some(Length::of_reach(reach, lengths[0].unit)), ..Entered::default() })
}
