//! What a host does, and the options that it runs with.

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::values::{BEAT_MS, amount, division, load_unit, text};
use crate::{
    Attempt, HostTime, Input, Length, LengthUnit, Load, Metric, Millis, Options, Report,
    SharedInput, WeightUnit,
};

/// Options with any division and choices, and the current loop behaviour. At times they have an
/// athlete's loads, a changeover, more cues or a class clock.
pub fn options() -> BoxedStrategy<Options> {
    let unit = select(&[WeightUnit::Kilograms, WeightUnit::Pounds][..]);
    let beats = || (1..4_u32).prop_map(|count| Millis::from_millis(count * BEAT_MS));
    let athlete = (
        weighted(0.5, division()),
        vec(0..3_u32, 0..4),
        weighted(0.2, unit),
        weighted(0.2, load()),
    );
    let day =
        (weighted(0.4, beats()), weighted(0.2, vec(beats(), 0..3)), proptest::bool::weighted(0.2));
    (athlete, day)
        .prop_map(
            |((division, choices, unit, bodyweight), (changeover_ms, warnings, class_clock))| {
                let maxes = bodyweight.into_iter().map(|it| ("Thrusters".into(), it)).collect();
                let (halfway_cue, warning_cues_ms) =
                    (warnings.is_some(), warnings.unwrap_or_default());
                let athlete =
                    Options { division, choices, unit, bodyweight, maxes, ..Options::default() };
                Options { changeover_ms, halfway_cue, warning_cues_ms, class_clock, ..athlete }
            },
        )
        .boxed()
}

/// What a channel that reorders and repeats makes of `inputs`, for [`Runtime::merge`](crate::Runtime::merge).
/// Each has its position as its id, and comes at least once. Ticks and metrics are left out.
pub fn delivery(inputs: &[(Input, HostTime)]) -> BoxedStrategy<Vec<SharedInput>> {
    let shared =
        (0..).zip(inputs).filter(|(_, it)| !matches!(it.0, Input::Tick | Input::Metric(_)));
    let shared =
        Vec::from_iter(shared.map(|(id, (input, at))| SharedInput::new(id, *at, input.clone())));
    let repeats = subsequence(shared.clone(), 0..=shared.len());
    repeats.prop_map(move |repeats| [&shared[..], &repeats].concat()).prop_shuffle().boxed()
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
        12 => change(),
        6 => report().prop_map(Input::Report),
        1 => (weighted(0.3, 0..8_u32), load(), any::<bool>()).prop_map(|(step, load, made)| Attempt { step, load, made }.into()),
        3 => (0..8_u32).prop_map(Input::NextFor),
        3 => (text(), select(&[0.5, 150.0, f64::INFINITY][..])).prop_map(|(name, value)| Metric::new(name, value).into()),
        3 => select(&[Input::FinishPart, Input::FinishPart, Input::SkipPart][..]),
        1 => Just(Input::Abort),
    ].boxed()
}

/// An input that changes the timeline, or notes a finisher.
fn change() -> BoxedStrategy<Input> {
    let bare = [Input::AddRound, Input::DropRound, Input::Back, Input::Back, Input::NoteFinish];
    prop_oneof![
        2 => (-2..4_i32).prop_map(|beats| Input::Extend(beats * BEAT_MS.cast_signed())),
        5 => select(bare.to_vec()),
    ]
    .boxed()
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
