//! Numbers beside a movement that have no unit and are no reps: `(95/65)`, `@ 135`, `50s`.

use alloc::string::ToString as _;

use super::field::Field;
use super::mention::Mention;
use super::step::Exercise;
use super::target::Target;
use crate::catalogue::{Equipment, Loading};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, At, Dash, Hash, With};
use crate::program::{
    Amount, Division, LengthUnit, LoadUnit, Millis, Pace, Quantity, Targets, Value,
};

/// No box has more inches than this, nor fewer centimetres.
const TALLEST_BOX: u16 = 42;
/// The usual heights of a box for men, which tell them from the weight that is carried onto it.
const BOXES: [u32; 3] = [24, 30, 60];

/// Whether `exercise` is a run or the like, or an amount of one with no name: `400m`, `3 min hard`.
pub fn is_paced(exercise: &Exercise) -> bool {
    let has_length = exercise.fields().any(|it| matches!(it, Field::Distance(_) | Field::Timer(_)));
    exercise.description.is_endurance() || (has_length && exercise.names_only_an_effort())
}

/// `200m @ 45` is seconds, `Squat @ 8` an RPE and `Squat @ 3010` a tempo.
pub fn target(mention: Mention<'_>, exercise: &Exercise) -> Option<Target> {
    let &Figure::Quantity(value, Unit::None) = mention.figure else { return None };
    let band = match value {
        _ if mention.tie != Some(At) || mention.implements.is_some() || exercise.is_literal => {
            return None;
        }
        Value::Exactly(it) => [it; 2],
        Value::Range(low, high) => [low, high],
        _ => return None,
    };
    let is_within =
        |least: u16, most: u16| band.iter().all(|it| (least.into()..=most.into()).contains(it));
    if is_paced(exercise) {
        let seconds = band.map(|it| Millis::from_millis(it.thousandths()));
        let has_distance = exercise.fields().any(|it| matches!(it, Field::Distance(it) if it.resolve(None).is_some_and(|it| it.amount <= 400.into() && it.unit == LengthUnit::Meters)));
        (has_distance && is_within(10, 120)).then(|| Target::Pace(Pace::new(seconds, None)))
    } else {
        let code = band[0].to_string();
        let is_a_tempo = is_within(1010, 6060) && Targets::is_a_tempo(&code) && band[0] == band[1];
        (is_a_tempo.then_some(Target::Tempo(code))).or_else(|| {
            (exercise.description.may_be_on_a_bar() && is_within(5, 10))
                .then_some(Target::Rpe(band))
        })
    }
}

/// The load or the height that `mention` is.
pub fn field(mention: Mention<'_>, exercise: &Exercise) -> Option<Field> {
    let description = exercise.description;
    let is_tied = matches!(mention.tie, Some(At | Hash | With))
        || mention.written.kinds().eq([At, Dash, Kind::Number]);
    let load = |value| Field::Load(Quantity::new(value, LoadUnit::Unstated));
    let is_held_in_hand =
        description.equipment().is_some_and(|it| it.overlaps(Equipment::HandWeight));
    let value = match *mention.figure {
        Figure::Quantity(value, Unit::None) if exercise.is_literal => {
            return is_tied.then(|| load(value));
        }
        Figure::Plurals(value) if !mention.leads => return Some(load(value)),
        // `10 DB snatches 50s`
        Figure::Timer(timer) if is_held_in_hand => {
            let written = mention.written.written_as(mention.written.rest().last()?);
            let is_plural =
                written.strip_suffix(['s', 'S'])?.ends_with(|c: char| c.is_ascii_digit());
            let has_reps = exercise.fields().any(|it| matches!(it, Field::Reps(_)));
            let weight = Amount::from_thousandths(timer.length()?.as_millis())?;
            // The `60s` of `10 DB rows, 60s` is as likely a rest.
            let may_be_a_rest = mention.written.previous() == Kind::Comma
                && timer.length()?.as_secs().is_multiple_of(30);
            return (is_plural && has_reps && !mention.leads && !may_be_a_rest)
                .then(|| load(weight.into()));
        }
        Figure::Quantity(value, Unit::None)
            if mention.tie != Some(Kind::X) && (is_tied || !mention.leads) =>
        {
            value
        }
        _ => return None,
    };
    if value == Value::Open && is_tied {
        return Some(load(value));
    }
    let most = value.resolve(Some(Division::Men)).filter(|_| !is_paced(exercise))?;
    let is_a_pair = matches!(value, Value::Pair { .. });
    let is_lifted = description.takes_a_load() && !exercise.has_load();
    let is_a_box = most.whole().is_some_and(|it| BOXES.contains(&it));

    match description.raised() {
        Some(Equipment::Box) if (is_a_pair || is_tied) && (!is_lifted || is_a_box) => {
            box_height(value)
        }
        // `Wall balls (20/14, 10/9)`
        Some(Equipment::Ball) if is_a_pair && exercise.has_load() && most <= 12.into() => {
            Some(Field::Height(Quantity::new(value, LengthUnit::Feet)))
        }
        _ => {
            let may_be_loaded = description.loading() != Some(Loading::Unloaded);
            let is_a_load = is_tied
                || (is_a_pair
                    && (is_lifted
                        || (exercise.has_work()
                            && (may_be_loaded || description.is_carried_in()))))
                || (is_lifted && exercise.has_work() && most >= 10.into());
            is_a_load.then(|| load(value))
        }
    }
}

pub fn box_height(value: Value<Amount>) -> Option<Field> {
    let is_in_inches = value.resolve(Some(Division::Men))? <= TALLEST_BOX.into();
    let unit = if is_in_inches { LengthUnit::Inches } else { LengthUnit::Centimeters };
    Some(Field::Height(Quantity::new(value, unit)))
}
