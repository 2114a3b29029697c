//! Generators of numbers, times and words.

use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use super::shape::{Feature, Shape};
use crate::program::{Proportion, Value};
use crate::{Amount, Division, LoadUnit, Millis, Timer};

/// Times are mostly multiples of this, so that deadlines and presses often coincide.
pub const BEAT_MS: u32 = 5000;

/// Plain names, and then text that looks like syntax or markup.
const TEXTS: &[&str] = &[
    "Pullups",
    "Thrusters",
    "Row",
    "Wall Balls",
    "Rope Climb",
    "Zottman",
    "俯卧撑",
    "Rest",
    "400m",
    "3 rounds",
    "For time",
    "Then",
    "a, b | c",
    "x 5",
    "min",
    "(easy)",
    "[x]",
    "`",
    "// no",
    "# 1",
    "- dash",
    "Odd: 5",
    "Men 95 lb",
    "<b>&",
    "Max",
    "or",
    "bw",
    "Warm-up",
    "Scaled",
    "Cindy",
    "Calorie Row",
    "Plank each side",
    "20 lb vest",
    "5k pace",
    "and so on",
    "penalty",
    "tiebreak",
    "any order",
    "teams of 2",
    "0:00-5:00",
    "for 1:1",
];

pub fn value<S: Strategy<Value: Ord + Copy>>(
    number: impl Fn() -> S,
) -> impl Strategy<Value = Value<S::Value>> {
    (number(), number(), division(), 0..9).prop_map(|(a, b, first, shape)| match shape {
        5 if a != b => Value::Range(a.min(b), a.max(b)),
        6 if a != b => Value::Pair { men: a, women: b, first },
        7 => Value::Open,
        8 => Value::AtLeast(a),
        _ => Value::Exactly(a),
    })
}

pub fn amount() -> BoxedStrategy<Amount> {
    let thousandths = prop_oneof![(1..9_u32).prop_map(|it| it * 1000), 0..500_000_u32];
    thousandths.prop_map(|it| Amount::from_thousandths(it).unwrap_or_default()).boxed()
}

pub fn load_unit() -> BoxedStrategy<LoadUnit> {
    use LoadUnit::{Bodyweight, Kilograms, Percent, Pood, Pounds, Unstated};
    select(&[Kilograms, Pounds, Pood, Bodyweight, Percent, Unstated][..]).boxed()
}

pub fn division() -> BoxedStrategy<Division> {
    select(&[Division::Men, Division::Women][..]).boxed()
}

pub fn timer(shape: &Shape) -> BoxedStrategy<Timer> {
    let countdown = time(3).prop_map(Timer::Countdown);
    if !shape.has(Feature::SpecialTimers) {
        return countdown.boxed();
    }
    prop_oneof![
        6 => countdown,
        1 => time(3).prop_map(Timer::Locked),
        1 => weighted(0.5, time(3)).prop_map(Timer::CountUp),
        1 => (1..3_u8, 1..4_u8, any::<bool>())
            .prop_map(|(work, rest, of_last_step)| Timer::Proportional(Proportion { work, rest, of_last_step })),
    ]
    .boxed()
}

pub fn time(most_beats: u32) -> BoxedStrategy<Millis> {
    let on_a_beat = (1..=most_beats).prop_map(|beats| beats * BEAT_MS);
    prop_oneof![12 => on_a_beat, 1 => 1000..BEAT_MS].prop_map(Millis::from_millis).boxed()
}

pub fn text() -> BoxedStrategy<String> {
    prop_oneof![select(&TEXTS[..5]), select(TEXTS)].prop_map(String::from).boxed()
}
