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

mod movement;
mod values;

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use self::movement::movement;
use self::values::{BEAT_MS, amount, division, load_unit, notes, text, time, timer, value};
use crate::program::{
    Goal, Growth, Loop, Movement, Quantity, Repeat, Rest, Statement, Value, Work, Workout,
};
use crate::{
    HostTime, Input, Length, LengthUnit, Level, Load, Metric, Options, Program, Report, Section,
};

// Parts are boxed because their value trees are large enough to overflow a debug build's stack.

/// Nested programs of all four loop types, with sections, a level, joined steps, choices, caps,
/// rests, amounts by round and targets.
pub fn program() -> BoxedStrategy<Program> {
    let leaf =
        prop_oneof![4 => work().prop_map(Statement::Work), 1 => rest().prop_map(Statement::Rest)];
    let statement = leaf.prop_recursive(4, 12, 3, |child| looped(child).prop_map(Statement::Loop));
    let outermost = prop_oneof![5 => statement.clone(), 1 => section(statement.boxed())];
    let level = weighted(0.1, (text(), 1..4_u32).prop_map(|(name, rank)| Level::new(name, rank)));
    (weighted(0.2, text()), vec(outermost, 1..3), notes(), level)
        .prop_map(|(title, statements, notes, level)| {
            Program::new(Workout { title, statements, notes, level })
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

fn section(child: BoxedStrategy<Statement>) -> BoxedStrategy<Statement> {
    (weighted(0.8, text()), weighted(0.4, time(99)), any::<bool>(), vec(child, 1..3), notes())
        .prop_map(|(label, planned_ms, scored, body, notes)| {
            Loop { notes, ..Loop::section(Section { label, planned_ms, scored }, body) }.into()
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
    let goal = weighted(
        0.2,
        select(&[Goal::Time, Goal::Reps, Goal::Load, Goal::Tabata, Goal::Quality][..]),
    );
    let vest = (value(amount), load_unit()).prop_map(|(amount, unit)| Quantity::new(amount, unit));
    (
        repeat,
        vec(child, 1..4),
        growth,
        weighted(0.25, time(12)),
        weighted(0.25, timer()),
        goal,
        weighted(0.1, text()),
        notes(),
        (weighted(0.15, movement(true)), weighted(0.1, vest)),
    )
        .prop_map(
            |(repeat, body, (growth, grows), cap, rest, goal, label, notes, (recovery, vest))| {
                Loop {
                    growth: match repeat {
                        Repeat::Once | Repeat::Scheme(_) => None,
                        Repeat::Endless => Some(growth),
                        _ => grows.then_some(growth),
                    },
                    rest_between: rest.filter(|_| repeat != Repeat::Once),
                    recovery: recovery
                        .filter(|it| repeat != Repeat::Once && rest.is_none() && it.has_own_work())
                        .map(Box::new),
                    repeat,
                    body,
                    cap,
                    goal,
                    label,
                    notes,
                    vest: vest.filter(|it| it.amount != Value::Open).map(Box::new),
                    ..Loop::new(Repeat::Once, Vec::new())
                }
            },
        )
        .boxed()
}

fn work() -> BoxedStrategy<Work> {
    let choice = |timed| {
        let alternatives = prop_oneof![5 => Just(Vec::new()), 1 => vec(movement(timed), 1..3)];
        (movement(timed), alternatives)
            .prop_map(|(first, alternatives)| Movement { alternatives, ..first })
    };
    let movements = prop_oneof![4 => vec(choice(true), 1), 1 => vec(choice(false), 2..4)];
    (movements, notes())
        .prop_map(|(movements, notes)| Work { notes, ..Work::new(movements) })
        .boxed()
}

fn rest() -> BoxedStrategy<Rest> {
    (timer(), notes()).prop_map(|(timer, notes)| Rest { timer, notes }).boxed()
}
