//! What a host does, and the options that it runs with.

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use super::values::{BEAT_MS, amount, division, load_unit, text};
use crate::{
    Attempt, HostTime, Input, Length, LengthUnit, Load, Metric, Options, Report, WeightUnit,
};

/// Options with any division and choices, at times an athlete's loads, and the current loop
/// behaviour.
pub fn options() -> BoxedStrategy<Options> {
    let unit = select(&[WeightUnit::Kilograms, WeightUnit::Pounds][..]);
    (weighted(0.5, division()), vec(0..3_u32, 0..4), weighted(0.2, unit), weighted(0.2, load()))
        .prop_map(|(division, choices, unit, bodyweight)| {
            let maxes = bodyweight.into_iter().map(|it| ("Thrusters".into(), it)).collect();
            Options { division, choices, unit, bodyweight, maxes, ..Options::default() }
        })
        .boxed()
}

/// Inputs with their host times. They have pauses, sleeps, ties, a clock that jumps back, and
/// inputs that do not apply.
pub fn inputs() -> BoxedStrategy<Vec<(Input, HostTime)>> {
    let beat = i64::from(BEAT_MS);
    let wait = prop_oneof![
        10 => (0..3_i64).prop_map(move |beats| beats * beat),
        1 => (3..40_i64).prop_map(move |beats| beats * beat),
        1 => -beat..beat,
    ];
    (0..2_000_000_000_000_u64, vec((input(), wait), 0..40))
        .prop_map(|(mut now, inputs)| {
            let timed = |(input, wait)| {
                now = now.saturating_add_signed(wait);
                (input, HostTime::from_millis(now))
            };
            inputs.into_iter().map(timed).collect()
        })
        .boxed()
}

fn input() -> BoxedStrategy<Input> {
    let rare = [
        Input::Start,
        Input::Pause,
        Input::Resume,
        Input::Resume,
        Input::FinishRound,
        Input::Stop,
        Input::Undo,
        Input::Penalty,
        Input::Penalty,
    ];
    prop_oneof![
        36 => Just(Input::Next),
        8 => Just(Input::Tick),
        24 => select(rare.to_vec()),
        6 => report().prop_map(Input::Report),
        1 => (weighted(0.3, 0..8_u32), load(), any::<bool>()).prop_map(|(step, load, made)| Attempt { step, load, made }.into()),
        3 => (0..8_u32).prop_map(Input::NextFor),
        3 => (text(), select(&[0.5, 150.0, f64::INFINITY][..])).prop_map(|(name, value)| Metric::new(name, value).into()),
        3 => select(&[Input::FinishPart, Input::FinishPart, Input::SkipPart][..]),
        1 => Just(Input::Abort),
    ].boxed()
}

fn load() -> BoxedStrategy<Load> {
    (amount(), load_unit()).prop_map(|(amount, unit)| Load::new(amount, unit)).boxed()
}

fn report() -> BoxedStrategy<Report> {
    let distance = amount().prop_map(|amount| Length::new(amount, LengthUnit::Meters));
    (
        weighted(0.5, 0..8_u32),
        weighted(0.2, 0..3_u32),
        weighted(0.7, 0..30_u32),
        weighted(0.3, load()),
        weighted(0.2, distance),
    )
        .prop_map(|(step, movement, reps, load, distance)| Report {
            step,
            movement,
            reps,
            load,
            distance,
        })
        .boxed()
}
