//! [mod@proptest] generators of programs and inputs, for testing an app's own integration.
//!
//! What they generate may grow in any release, so pin failing cases as examples and not as seeds.
//!
//! ```
//! use proptest::prelude::*;
//! use wodloop::{Runtime, strategies};
//!
//! proptest!(|(program in strategies::program(), inputs in strategies::inputs())| {
//!     let mut runtime = Runtime::new(program, Default::default());
//!     for (input, now) in inputs {
//!         runtime.handle(input, now, &mut ());
//!         prop_assert!((0.0..=1.0).contains(&runtime.view().progress));
//!     }
//! });
//! ```

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use crate::program::{
    Goal, Growth, Loop, Movement, Quantity, Repeat, Rest, Statement, Value, Work, Workout,
};
use crate::{
    Amount, Division, HostTime, Input, Length, LengthUnit, Load, LoadUnit, Metric, Millis, Options,
    Program, Report, Timer,
};

/// Times are mostly multiples of this, so that deadlines and presses often coincide.
const BEAT_MS: u32 = 5000;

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
];

// Parts are boxed because their value trees are large enough to overflow a debug build's stack.

/// Nested programs of all four loop types, with joined steps, choices, caps and rests.
pub fn program() -> BoxedStrategy<Program> {
    let leaf =
        prop_oneof![4 => work().prop_map(Statement::Work), 1 => rest().prop_map(Statement::Rest)];
    let statement = leaf.prop_recursive(4, 12, 3, |child| looped(child).prop_map(Statement::Loop));
    (weighted(0.2, text()), vec(statement, 1..3), notes())
        .prop_map(|(title, statements, notes)| {
            Program::new(Workout { title, statements, notes, level: None })
                .expect("generated programs are valid")
        })
        .boxed()
}

/// Options with any division and choices, and the current loop behaviour.
pub fn options() -> BoxedStrategy<Options> {
    (weighted(0.5, division()), vec(0..3_u32, 0..4))
        .prop_map(|(division, choices)| Options { division, choices, ..Options::default() })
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
    ];
    prop_oneof![
        36 => Just(Input::Next),
        8 => Just(Input::Tick),
        21 => select(rare.to_vec()),
        6 => report().prop_map(Input::Report),
        3 => (0..8_u32).prop_map(Input::NextFor),
        3 => (text(), select(&[0.5, 150.0, f64::INFINITY][..])).prop_map(|(name, value)| Metric::new(name, value).into()),
        1 => Just(Input::Abort),
    ].boxed()
}

fn report() -> BoxedStrategy<Report> {
    let load = (amount(), load_unit()).prop_map(|(amount, unit)| Load::new(amount, unit));
    let distance = amount().prop_map(|amount| Length::new(amount, LengthUnit::Meters));
    (
        weighted(0.5, 0..8_u32),
        weighted(0.2, 0..3_u32),
        weighted(0.7, 0..30_u32),
        weighted(0.3, load),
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

fn looped(child: BoxedStrategy<Statement>) -> BoxedStrategy<Loop> {
    let repeat = prop_oneof![
        2 => Just(Repeat::Once),
        3 => (1..4_u32).prop_map(Repeat::Rounds),
        1 => Just(Repeat::Endless),
        3 => vec(1..22_u32, 2..4).prop_map(Repeat::Scheme),
        3 => time(12).prop_map(Repeat::Amrap),
        4 => (time(4), weighted(0.8, 1..6_u32), any::<bool>())
            .prop_map(|(every, count, alternating)| Repeat::Intervals { every, count, alternating }),
    ];
    let growth = (
        (1..5_u32, 1..4_u32).prop_map(|(first, step)| Growth::new(first, step)),
        prop::bool::weighted(0.2),
    );
    let goal = weighted(0.2, select(&[Goal::Time, Goal::Reps, Goal::Load, Goal::Tabata][..]));
    (
        repeat,
        vec(child, 1..4),
        growth,
        weighted(0.25, time(12)),
        weighted(0.25, timer()),
        goal,
        weighted(0.1, text()),
        notes(),
    )
        .prop_map(|(repeat, body, (growth, grows), cap, rest, goal, label, notes)| Loop {
            growth: match repeat {
                Repeat::Once | Repeat::Scheme(_) => None,
                Repeat::Endless => Some(growth),
                _ => grows.then_some(growth),
            },
            rest_between: rest.filter(|_| repeat != Repeat::Once),
            repeat,
            body,
            cap,
            goal,
            label,
            notes,
            recovery: None,
            vest: None,
            section: None,
        })
        .boxed()
}

fn work() -> BoxedStrategy<Work> {
    let choice = |timed| {
        let alternatives = prop_oneof![5 => Just(Vec::new()), 1 => vec(movement(timed), 1..3)];
        (movement(timed), alternatives)
            .prop_map(|(first, alternatives)| Movement { alternatives, ..first })
    };
    let movements = prop_oneof![4 => vec(choice(true), 1), 1 => vec(choice(false), 2..4)];
    (movements, notes()).prop_map(|(movements, notes)| Work { movements, notes }).boxed()
}

fn rest() -> BoxedStrategy<Rest> {
    (timer(), notes()).prop_map(|(timer, notes)| Rest { timer, notes }).boxed()
}

fn movement(may_be_timed: bool) -> BoxedStrategy<Movement> {
    use LengthUnit::{Feet, Inches, Meters, Miles};
    let length = |units: &'static [LengthUnit]| {
        (value(amount), select(units)).prop_map(|(amount, unit)| Quantity::new(amount, unit))
    };
    let load = (value(amount), load_unit()).prop_map(|(amount, unit)| Quantity::new(amount, unit));
    let count = || value(|| 1..30_u32);
    let quantities = (
        weighted(0.35, timer()),
        weighted(0.4, count()),
        weighted(0.1, count()),
        weighted(0.15, length(&[Meters, Miles, Feet])),
        weighted(0.3, load),
        weighted(0.1, length(&[Inches, Feet])),
    );
    (weighted(0.95, text()), quantities, weighted(0.1, text()))
        .prop_map(move |(name, (timer, reps, calories, distance, load, height), note)| {
            let timer = timer.filter(|_| may_be_timed);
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

fn value<S: Strategy<Value: Ord + Copy>>(
    number: impl Fn() -> S,
) -> impl Strategy<Value = Value<S::Value>> {
    (number(), number(), division(), 0..8).prop_map(|(a, b, first, shape)| match shape {
        5 if a != b => Value::Range(a.min(b), a.max(b)),
        6 if a != b => Value::Pair { men: a, women: b, first },
        7 => Value::Open,
        _ => Value::Exactly(a),
    })
}

fn amount() -> BoxedStrategy<Amount> {
    let thousandths = prop_oneof![(1..9_u32).prop_map(|it| it * 1000), 0..500_000_u32];
    thousandths.prop_map(|it| Amount::from_thousandths(it).unwrap_or_default()).boxed()
}

fn load_unit() -> BoxedStrategy<LoadUnit> {
    use LoadUnit::{Bodyweight, Kilograms, Percent, Pood, Pounds};
    select(&[Kilograms, Pounds, Pood, Bodyweight, Percent][..]).boxed()
}

fn division() -> BoxedStrategy<Division> {
    select(&[Division::Men, Division::Women][..]).boxed()
}

fn timer() -> BoxedStrategy<Timer> {
    prop_oneof![
        6 => time(3).prop_map(Timer::Countdown),
        1 => time(3).prop_map(Timer::Locked),
        1 => weighted(0.5, time(3)).prop_map(Timer::CountUp),
    ]
    .boxed()
}

fn time(most_beats: u32) -> BoxedStrategy<Millis> {
    let on_a_beat = (1..=most_beats).prop_map(|beats| beats * BEAT_MS);
    prop_oneof![12 => on_a_beat, 1 => 1000..BEAT_MS].prop_map(Millis::from_millis).boxed()
}

fn text() -> BoxedStrategy<String> {
    prop_oneof![select(&TEXTS[..5]), select(TEXTS)].prop_map(String::from).boxed()
}

fn notes() -> impl Strategy<Value = Vec<String>> {
    weighted(0.1, text()).prop_map(Vec::from_iter)
}
