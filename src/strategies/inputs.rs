//! Generators of a host's inputs and options.

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::Union;

use super::shape::{Feature, InputKind, Shape};
use super::values::{BEAT_MS, amount, division, load_unit, text};
use crate::{
    Amount, Attempt, HostTime, Input, Length, LengthUnit, Load, LoadUnit, Metric, Millis, Options,
    Report, SharedInput, WeightUnit,
};

/// Options with any division and choices, and the current loop behaviour. At times they have an
/// athlete's loads, a changeover, more cues or a class clock.
pub fn options() -> BoxedStrategy<Options> {
    let unit = select(&[WeightUnit::Kilograms, WeightUnit::Pounds][..]);
    let weight =
        (1..500_000_u32, select(&[LoadUnit::Kilograms, LoadUnit::Pounds, LoadUnit::Pood][..]))
            .prop_map(|(amount, unit)| {
                Load::new(Amount::from_thousandths(amount).unwrap_or_default(), unit)
            });
    let beats = || (1..4_u32).prop_map(|count| Millis::from_millis(count * BEAT_MS));
    let athlete = (
        weighted(0.5, division()),
        vec(0..3_u32, 0..4),
        weighted(0.2, unit),
        weighted(0.2, weight.clone()),
        weighted(0.4, vec((text(), weight.clone()), 1..8)),
        weighted(0.1, weight),
    )
        .prop_map(|(division, choices, unit, bodyweight, maxes, load_step)| {
            let maxes = maxes.into_iter().flatten().collect();
            Options { division, choices, unit, bodyweight, maxes, load_step, ..Options::default() }
        });
    let day =
        (weighted(0.4, beats()), weighted(0.2, vec(beats(), 0..3)), proptest::bool::weighted(0.2));
    (athlete, day)
        .prop_map(|(athlete, (changeover_ms, warnings, class_clock))| {
            let (halfway_cue, warning_cues_ms) = (warnings.is_some(), warnings.unwrap_or_default());
            Options { changeover_ms, halfway_cue, warning_cues_ms, class_clock, ..athlete }
        })
        .boxed()
}

/// Generates `inputs` as a network might deliver them, reordered and repeated, for
/// [`Runtime::merge`](crate::Runtime::merge). Each input has its position as its id, and comes at
/// least once. Ticks and metrics are left out.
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
    inputs_of(&Shape::default())
}

/// Like [`inputs`], with only what the shape allows.
pub fn inputs_of(shape: &Shape) -> BoxedStrategy<Vec<(Input, HostTime)>> {
    let (beat, is_untidy) = (i64::from(BEAT_MS), shape.has(Feature::UntidyHost));
    let wait = prop_oneof![
        10 => (0..3_i64).prop_map(move |beats| beats * beat),
        1 => (3..40_i64).prop_map(move |beats| beats * beat),
        1 => if is_untidy { -beat..beat } else { 0..beat },
    ];
    let origin = shape.maybe(Feature::UntidyHost, 0.9, 0..2_000_000_000_000_u64);
    let slowness = shape.maybe(Feature::LargeNumbers, 0.2, select(&[6, 12][..]));
    // An input that is a millisecond off the beat leaves those after it on the beat.
    let nudge = select(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 1][..]);
    (origin, slowness, vec((input(shape), wait, nudge), 0..40))
        .prop_map(move |(origin, slowness, inputs)| {
            let (mut on_the_beat, mut latest) = (origin.unwrap_or(0), 0);
            let timed = |(input, wait, nudge): (Input, i64, i64)| {
                on_the_beat = on_the_beat.saturating_add_signed(wait * slowness.unwrap_or(1));
                let time = on_the_beat.saturating_add_signed(nudge);
                latest = if is_untidy { time } else { time.max(latest) };
                (input, HostTime::from_millis(latest))
            };
            let start = (!is_untidy).then_some((Input::Start, 0, 0));
            start.into_iter().chain(inputs).map(timed).collect()
        })
        .boxed()
}

fn input(shape: &Shape) -> BoxedStrategy<Input> {
    let bare = |input| Just(input).boxed();
    let always = [(36, bare(Input::Next)), (2, bare(Input::Start))];
    let allowed = shape.inputs.iter().map(|kind| match kind {
        InputKind::Tick => (8, bare(Input::Tick)),
        InputKind::Pause => (8, select(&[Input::Pause, Input::Resume, Input::Resume][..]).boxed()),
        InputKind::Undo => (3, bare(Input::Undo)),
        InputKind::NextFor => (3, (0..8_u32).prop_map(Input::NextFor).boxed()),
        InputKind::FinishRound => (3, bare(Input::FinishRound)),
        InputKind::FinishPart => (2, bare(Input::FinishPart)),
        InputKind::SkipPart => (1, bare(Input::SkipPart)),
        InputKind::Stop => (3, bare(Input::Stop)),
        InputKind::Abort => (1, bare(Input::Abort)),
        InputKind::Penalty => (5, bare(Input::Penalty)),
        InputKind::Extend => {
            (3, (-2..4_i32).prop_map(|beats| Input::Extend(beats * BEAT_MS.cast_signed())).boxed())
        }
        InputKind::Recount => (4, select(&[Input::AddRound, Input::DropRound][..]).boxed()),
        InputKind::Back => (3, bare(Input::Back)),
        InputKind::NoteFinish => (2, bare(Input::NoteFinish)),
        InputKind::Report => (6, report().prop_map_into().boxed()),
        InputKind::Attempt => (1, attempt().prop_map_into().boxed()),
        InputKind::Metric => (3, metric().prop_map_into().boxed()),
    });
    Union::new_weighted(always.into_iter().chain(allowed).collect()).boxed()
}

fn attempt() -> impl Strategy<Value = Attempt> {
    (weighted(0.3, 0..8_u32), load(), any::<bool>()).prop_map(|(step, load, made)| Attempt {
        step,
        load,
        made,
    })
}

/// Some have no name, which a run refuses. All are finite, so that they pass through JSON.
fn metric() -> impl Strategy<Value = Metric> {
    (weighted(0.8, text()), select(&[0.5, 150.0][..]))
        .prop_map(|(name, value)| Metric::new(name.unwrap_or_default(), value))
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
