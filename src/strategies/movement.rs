//! Generators of movements, with their loads, their amounts by round and their targets.

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use super::shape::{Feature, Shape};
use super::values::{amount, load_unit, text, time, timer, value};
use crate::program::{ByRound, Gauge, Loading, Movement, Pace, Progression, Quantity, Targets};
use crate::{Amount, Length, LengthUnit, Load, LoadUnit, Timer};

const COUNTED: &[&str] = &["Pull-ups", "Burpees", "Air Squats", "Sit-ups"];

/// A movement of that shape, with no alternatives.
pub fn movement(may_be_timed: bool, shape: &Shape) -> BoxedStrategy<Movement> {
    let may_be_timed = may_be_timed && shape.has(Feature::Timers);
    let timer =
        if may_be_timed { weighted(0.35, timer(shape)).boxed() } else { Just(None).boxed() };
    match (shape.has(Feature::Amounts), shape.realistic_names) {
        (true, true) => realistic(may_be_timed),
        (true, false) => detailed(timer, shape),
        (false, true) => counted(select(COUNTED).prop_map_into().boxed(), timer),
        (false, false) => counted(text(), timer),
    }
}

/// A name, which may have reps of its own or leave them to its loop.
fn counted(
    name: BoxedStrategy<String>,
    timer: BoxedStrategy<Option<Timer>>,
) -> BoxedStrategy<Movement> {
    (name, timer, weighted(0.4, 1..30_u32))
        .prop_map(|(name, timer, reps)| Movement {
            timer,
            reps: reps.map(Into::into),
            ..Movement::new(name)
        })
        .boxed()
}

fn detailed(timer: BoxedStrategy<Option<Timer>>, shape: &Shape) -> BoxedStrategy<Movement> {
    let details = (weighted(0.3, loading()), weighted(0.3, by_round()), weighted(0.15, targets()));
    (plain(timer, shape), details, proptest::bool::weighted(0.1))
        .prop_map(|(movement, (loading, by_round, targets), each_side)| Movement {
            each_side: each_side && (movement.timer.is_none() || movement.has_count()),
            loading: loading.and_then(|it| fitted_loading(it, &movement)).map(Box::new),
            by_round: by_round.and_then(|it| fitted_by_round(it, &movement)).map(Box::new),
            targets: targets.filter(|it| *it != Targets::default()).map(Box::new),
            ..movement
        })
        .boxed()
}

/// A known movement, with an amount that suits it.
pub fn realistic(may_be_timed: bool) -> BoxedStrategy<Movement> {
    let named = |names: &'static [&'static str]| select(names).prop_map(Movement::new);
    let counted = (named(COUNTED), 1..30_u32);
    let lift = (named(&["Thrusters", "Deadlifts", "Power Cleans"]), 1..22_u32, 9..46_u16);
    let run = (named(&["Run", "Row"]), 1..9_u16);
    let hold = (named(&["Plank", "Wall Sit"]), time(12));
    prop_oneof![
        4 => counted.prop_map(|(it, reps)| it.with_reps(reps)),
        3 => lift.prop_map(|(it, reps, load)| it.with_reps(reps).with_load(Load::new(5 * load, LoadUnit::Pounds))),
        2 => run.prop_map(|(it, length)| it.with_distance(Length::new(100 * length, LengthUnit::Meters))),
        2 => hold.prop_map(move |(it, time)| match may_be_timed {
            true => it.with_timer(Timer::Countdown(time)),
            false => Movement::new("Push-ups").with_reps(10),
        }),
    ]
    .boxed()
}

fn plain(timer: BoxedStrategy<Option<Timer>>, shape: &Shape) -> BoxedStrategy<Movement> {
    use LengthUnit::{Feet, Inches, Meters, Miles};
    let length = |units: &'static [LengthUnit]| {
        (value(amount), select(units)).prop_map(|(amount, unit)| Quantity::new(amount, unit))
    };
    let load = (value(amount), load_unit()).prop_map(|(amount, unit)| Quantity::new(amount, unit));
    let count = || value(|| 1..30_u32);
    let quantities = (
        timer,
        weighted(0.4, count()),
        weighted(0.1, count()),
        weighted(0.15, length(&[Meters, Miles, Feet])),
        weighted(0.3, load),
        weighted(0.1, length(&[Inches, Feet])),
    );
    (weighted(0.95, text()), quantities, shape.maybe(Feature::Notes, 0.1, text()))
        .prop_map(|(name, (timer, reps, calories, distance, load, height), note)| {
            let unnamed = Movement {
                timer,
                reps,
                calories,
                distance,
                load,
                height,
                note,
                ..Movement::default()
            };
            let fallback = if unnamed.has_quantity() { "" } else { "Burpees" };
            Movement { name: name.unwrap_or_else(|| fallback.into()), ..unnamed }
        })
        .boxed()
}

fn loading() -> BoxedStrategy<Loading> {
    (any::<bool>(), text())
        .prop_map(|(assisted, lift)| Loading {
            implements: if assisted { 1 } else { 2 },
            assisted,
            percent_of: Some(lift),
        })
        .boxed()
}

/// As much of `loading` as suits the load of `movement`.
fn fitted_loading(loading: Loading, movement: &Movement) -> Option<Loading> {
    Some(match movement.load?.unit {
        LoadUnit::Percent => Loading { percent_of: loading.percent_of, ..Loading::default() },
        _ => Loading { percent_of: None, ..loading },
    })
}

fn by_round() -> BoxedStrategy<ByRound> {
    fn progression<T: Strategy + 'static, S: Strategy + 'static>(
        amount: T,
        step: S,
    ) -> BoxedStrategy<Option<Progression<T::Value, S::Value>>> {
        let either = prop_oneof![
            vec(amount, 1..4).prop_map(Progression::Then),
            step.prop_map(Progression::Add)
        ];
        weighted(0.6, either).boxed()
    }
    let count = || progression(value(|| 1..30_u32), 1..6_u32);
    let measure = || progression(value(amount), (1..20_u16).prop_map(Amount::from));
    (count(), count(), measure(), measure(), progression(time(3), time(1)))
        .prop_map(|(reps, calories, distance, load, time)| ByRound {
            reps,
            calories,
            distance,
            load,
            time,
        })
        .boxed()
}

/// Those of `by_round` for which `movement` has an amount in round 1.
fn fitted_by_round(
    ByRound { reps, calories, distance, load, time }: ByRound,
    movement: &Movement,
) -> Option<ByRound> {
    let fitted = ByRound {
        reps: movement.reps.and(reps),
        calories: movement.calories.and(calories),
        distance: movement.distance.and(distance),
        load: movement.load.and(load),
        time: movement.timer.and_then(Timer::length).and(time),
    };
    (fitted != ByRound::default()).then_some(fitted)
}

fn targets() -> BoxedStrategy<Targets> {
    fn range<S: Strategy<Value: Ord + Copy> + 'static>(
        bound: impl Fn() -> S,
    ) -> BoxedStrategy<Option<[S::Value; 2]>> {
        let bounds = (bound(), weighted(0.5, bound()))
            .prop_map(|(a, b)| [b.map_or(a, |b| a.min(b)), b.map_or(a, |b| a.max(b))]);
        weighted(0.3, bounds).boxed()
    }
    let tempo = weighted(0.3, select(&["31X1", "4010", "311", "20A0"][..]).prop_map(String::from));
    let per = weighted(
        0.6,
        select(vec![Length::new(1, LengthUnit::Miles), Length::new(500, LengthUnit::Meters)]),
    );
    let whole = || range(|| 1..400_u32);
    (
        tempo,
        range(amount),
        range(|| time(99)),
        per,
        whole(),
        whole(),
        whole(),
        weighted(0.3, text()),
        weighted(
            0.3,
            (select(Vec::from_iter(Gauge::ALL.iter().map(|it| it.0))), [1..99_u16, 1..99], 0..4_u8),
        ),
    )
        .prop_map(|(tempo, rpe, ms, per, power, heart_rate, cadence, effort, more)| {
            let pace = ms.map(|ms| Pace::new(ms, per));
            let mut targets = Targets {
                tempo,
                rpe,
                pace,
                power,
                heart_rate,
                cadence,
                effort,
                ..Targets::default()
            };
            // One more target, which may be a ramp or a limit.
            if let Some((gauge, ends, form)) = more {
                let ends = if form > 1 { [ends[0]; 2] } else { ends }.map(Amount::from);
                match targets.set(gauge, ends).map(|()| form) {
                    Some(1) => _ = targets.ramp(gauge, ends),
                    Some(2) => targets.at_most = Some(gauge),
                    Some(3) => targets.at_least = Some(gauge),
                    _ => {}
                }
            }
            targets
        })
        .boxed()
}
