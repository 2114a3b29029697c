//! Generators of statements, loops and whole programs.

use core::ops::Range;

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;

use super::movement::{movement, realistic};
use super::shape::{Feature, Shape};
use super::values::{amount, load_unit, text, time, timer, value};
use crate::program::{
    Conversion, Goal, Growth, Interrupt, Loop, Movement, Progression, Quantity, Repeat, Rest,
    Scoring, Statement, Team, Trigger, Turns, Value, Work, Workout, validate,
};
use crate::{
    BlockKind, LengthUnit, Level, Load, LoadUnit, Millis, Program, ScoreKind, Section, Sets, limits,
};

// Parts are boxed because their value trees are large enough to overflow a debug build's stack.

/// Programs of the given shape.
pub fn program_of(shape: &Shape) -> BoxedStrategy<Program> {
    let statements = match shape.score {
        Some(kind) => scored(kind, shape).prop_map(|only| vec![only.into()]).boxed(),
        None if shape.has(Feature::Sections) => {
            let statement = statement(shape, shape.depth, Size::Any);
            vec(prop_oneof![5 => statement.clone(), 1 => section(statement, shape)], 1..3).boxed()
        }
        None => {
            vec(any_loop(shape, shape.depth, Size::Any).unwrap_or_else(|| step(shape)), 1).boxed()
        }
    };
    let title = shape.maybe(Feature::Notes, 0.2, words(shape));
    let level = (words(shape), 1..4_u32).prop_map(|(name, rank)| Level::new(name, rank));
    (title, statements, notes(shape), shape.maybe(Feature::Notes, 0.1, level), conversions(shape))
        .prop_map(|(title, statements, notes, level, conversions)| {
            Program::new(Workout { title, statements, notes, level, conversions })
                .expect("generated programs are valid")
        })
        .boxed()
}

fn conversions(shape: &Shape) -> BoxedStrategy<Vec<Conversion>> {
    let conversion = (amount(), amount()).prop_map(|(pounds, kilos)| {
        Conversion::new(Load::new(pounds, LoadUnit::Pounds), Load::new(kilos, LoadUnit::Kilograms))
    });
    shape.maybe(Feature::Amounts, 0.05, conversion).prop_map(Vec::from_iter).boxed()
}

/// A step, or a loop of up to `depth` levels.
fn statement(shape: &Shape, depth: u32, size: Size) -> BoxedStrategy<Statement> {
    match any_loop(shape, depth, size) {
        Some(looped) => prop_oneof![1 => step(shape), 12 => looped].boxed(),
        None => step(shape),
    }
}

/// Whether a loop may be as large as that of a real workout. Only an outermost one may, so that no
/// run grows by the product of several.
#[derive(Clone, Copy, PartialEq)]
enum Size {
    Small,
    Any,
}

/// A loop of up to `depth` levels, if the shape allows any.
///
/// The levels are built here once, since `prop_recursive` would build them again for each value.
fn any_loop(shape: &Shape, depth: u32, size: Size) -> Option<BoxedStrategy<Statement>> {
    let kinds = Vec::from_iter(shape.loops.iter().copied().filter(|it| *it != BlockKind::Step));
    // A section and the outermost loop of a scored program need room too.
    let inner = depth.min(limits::DEPTH as u32 - 1).checked_sub(1).filter(|_| !kinds.is_empty())?;
    let child = match any_loop(shape, inner, Size::Small) {
        Some(inner) => prop_oneof![2 => step(shape), 1 => inner].boxed(),
        None => step(shape),
    };
    let repeats = Union::new_weighted(kinds.iter().map(|&it| repeat(it, shape)).collect());
    let small = looped(repeats.boxed(), vec(child.clone(), 1..4), shape).prop_map_into().boxed();
    if size == Size::Small || !shape.has(Feature::LargeNumbers) {
        return Some(small);
    }
    let repeats = Union::new(kinds.iter().map(|&it| large_repeat(it, shape)));
    let body = prop_oneof![2 => vec(child, 1..3), 1 => vec(step(shape), 4..9)];
    Some(prop_oneof![4 => small, 1 => looped(repeats.boxed(), body, shape).prop_map_into()].boxed())
}

/// A loop that is one part, with a score of `kind`.
fn scored(kind: ScoreKind, shape: &Shape) -> BoxedStrategy<Loop> {
    let (block, goal) = match kind {
        ScoreKind::Time => (BlockKind::Fixed, Some(Goal::Time)),
        ScoreKind::Reps => (BlockKind::Fixed, Some(Goal::Reps)),
        ScoreKind::Load => (BlockKind::Fixed, Some(Goal::Load)),
        ScoreKind::Rounds => (BlockKind::TimeBound, None),
        ScoreKind::Intervals => (BlockKind::Interval, None),
        ScoreKind::Distance | ScoreKind::Hold => (BlockKind::Interval, None),
    };
    let body = vec(statement(shape, shape.depth.saturating_sub(1), Size::Small), 1..4);
    let looped = looped(repeat(block, shape).1, body, shape);
    (looped, realistic(false))
        .prop_map(move |(mut looped, first)| {
            close_open_values(&mut looped.body);
            let first = match kind {
                ScoreKind::Distance => Movement::new("Row")
                    .with_distance(Quantity::new(Value::Open, LengthUnit::Meters)),
                ScoreKind::Hold => Movement::new("Plank").with_reps(Value::Open),
                _ => first,
            };
            looped.body.insert(0, first.into());
            let grows = matches!(looped.repeat, Repeat::Intervals { count: Some(_), .. });
            let growth = looped.growth.filter(|_| grows || block != BlockKind::Interval);
            Loop { goal, growth, ..looped }
        })
        .boxed()
}

/// A value that is left to the athlete would decide the kind of score.
fn close_open_values(statements: &mut [Statement]) {
    for statement in statements {
        match statement {
            Statement::Loop(looped) => close_open_values(&mut looped.body),
            Statement::Work(work) => {
                for Movement { reps, calories, distance, load, .. } in &mut work.movements {
                    let distances = distance.iter_mut().filter(|it| it.amount == Value::Open);
                    distances.for_each(|it| it.amount = Value::Exactly(40.into()));
                    let counts = [reps, calories].into_iter().flatten();
                    counts.filter(|it| **it == Value::Open).for_each(|it| *it = 10.into());
                    let loads = load.iter_mut().filter(|it| it.amount == Value::Open);
                    loads.for_each(|it| it.amount = Value::Exactly(40.into()));
                }
            }
            Statement::Rest(_) => {}
        }
    }
}

/// The repeats of one `kind` of loop, and how often that kind comes.
fn repeat(kind: BlockKind, shape: &Shape) -> (u32, BoxedStrategy<Repeat>) {
    let rounds = (1..4_u32, shape.flag(Feature::Ladders, 0.25)).prop_map(|(count, is_endless)| {
        if is_endless { Repeat::Endless } else { Repeat::Rounds(count) }
    });
    match kind {
        BlockKind::Sequence | BlockKind::Step => (2, Just(Repeat::Once).boxed()),
        BlockKind::Fixed => (4, rounds.boxed()),
        BlockKind::RepScheme => (3, vec(1..22_u32, 2..4).prop_map(Repeat::Scheme).boxed()),
        BlockKind::TimeBound => (3, time(12).prop_map(Repeat::Amrap).boxed()),
        BlockKind::Interval => (4, intervals(time(4), 1..6, shape)),
    }
}

fn large_repeat(kind: BlockKind, shape: &Shape) -> BoxedStrategy<Repeat> {
    let half_minutes = |most: u32| (1..=most).prop_map(|it| Millis::from_secs(30 * it)).boxed();
    match kind {
        BlockKind::Sequence | BlockKind::Step => Just(Repeat::Once).boxed(),
        BlockKind::Fixed => (4..21_u32).prop_map(Repeat::Rounds).boxed(),
        BlockKind::RepScheme => vec(1..301_u32, 4..11).prop_map(Repeat::Scheme).boxed(),
        BlockKind::TimeBound => half_minutes(60).prop_map(Repeat::Amrap).boxed(),
        BlockKind::Interval => {
            intervals(prop_oneof![time(4), half_minutes(8)].boxed(), 6..61, shape)
        }
    }
}

fn intervals(
    every: BoxedStrategy<Millis>,
    count: Range<u32>,
    shape: &Shape,
) -> BoxedStrategy<Repeat> {
    (every, count, shape.flag(Feature::DeathBy, 0.2), shape.flag(Feature::Alternating, 0.5))
        .prop_map(|(every, count, is_endless, alternating)| Repeat::Intervals {
            every,
            count: (!is_endless).then_some(count),
            alternating,
        })
        .boxed()
}

fn section(child: BoxedStrategy<Statement>, shape: &Shape) -> BoxedStrategy<Statement> {
    (
        weighted(0.8, words(shape)),
        weighted(0.4, time(99)),
        any::<bool>(),
        vec(child, 1..3),
        notes(shape),
    )
        .prop_map(|(label, planned_ms, scored, body, notes)| {
            Loop { notes, ..Loop::section(Section { label, planned_ms, scored }, body) }.into()
        })
        .boxed()
}

fn looped(
    repeat: BoxedStrategy<Repeat>,
    body: impl Strategy<Value = Vec<Statement>> + 'static,
    shape: &Shape,
) -> BoxedStrategy<Loop> {
    let growth = (1..5_u32, 1..4_u32).prop_map(|(first, step)| Growth::new(first, step));
    let goals = &[Goal::Time, Goal::Reps, Goal::Load, Goal::Tabata, Goal::Quality][..];
    let vest = (value(amount), load_unit()).prop_map(|(amount, unit)| Quantity::new(amount, unit));
    let plain = (
        repeat,
        body,
        shape.maybe(Feature::Scoring, 0.2, select(goals)),
        shape.maybe(Feature::Notes, 0.1, words(shape)),
        notes(shape),
    )
        .prop_map(|(repeat, body, goal, label, notes)| Loop {
            goal,
            label,
            notes,
            ..Loop::new(repeat, body)
        });
    let between = (
        shape.maybe(Feature::Rests, 0.25, timer(shape)),
        shape.maybe(Feature::Amounts, 0.15, movement(true, shape)),
    );
    let vest = shape.maybe(Feature::Amounts, 0.1, vest);
    let with_rounds = (plain, growth, shape.flag(Feature::Ladders, 0.2), between, vest).prop_map(
        |(looped, growth, grows, (rest, recovery), vest)| {
            let has_rounds = looped.repeat != Repeat::Once;
            Loop {
                growth: match looped.repeat {
                    Repeat::Once | Repeat::Scheme(_) => None,
                    Repeat::Endless => Some(growth),
                    _ => grows.then_some(growth),
                },
                rest_between: rest.filter(|_| has_rounds),
                recovery: recovery
                    .filter(|it| has_rounds && rest.is_none() && it.has_own_work())
                    .map(Box::new),
                vest: vest.filter(|it| it.amount != Value::Open).map(Box::new),
                ..looped
            }
        },
    );
    (
        with_rounds.boxed(),
        shape.maybe(Feature::Caps, 0.3, caps(shape)),
        shape.maybe(Feature::Interrupts, 0.25, interrupt(shape)),
        shape.maybe(Feature::Teams, 0.2, team()),
        shape.flag(Feature::Stages, 0.5),
        shape.maybe(Feature::Scoring, 0.15, scoring(shape)),
    )
        .prop_map(|(looped, caps, interrupt, team, continues, scoring)| {
            let (cap, later_caps) = caps.unzip();
            let extends = !matches!(looped.repeat, Repeat::Intervals { .. });
            Loop {
                cap,
                later_caps: later_caps.flatten().filter(|_| extends).map(Box::new),
                interrupt: interrupt.map(Box::new),
                scoring: scoring.filter(|it| *it != Scoring::default()).map(Box::new),
                team: team.filter(|&it| validate::team(it, &looped).is_ok()),
                continues: continues && matches!(looped.repeat, Repeat::Amrap(_)),
                ..looped
            }
        })
        .boxed()
}

fn scoring(shape: &Shape) -> BoxedStrategy<Scoring> {
    let name = movement(false, shape).prop_map(|it| Some(it.name).filter(|it| !it.is_empty()));
    (weighted(0.7, select(&Sets::ALL[..])), weighted(0.15, name), prop::bool::weighted(0.3))
        .prop_map(|(sets, name, total)| Scoring {
            sets,
            movements: Vec::from_iter(name.flatten()),
            total,
        })
        .boxed()
}

/// A cap, and what becomes of it.
fn caps(shape: &Shape) -> BoxedStrategy<(Millis, Option<Progression<Millis, Millis>>)> {
    let extended = |cap: Millis, more: Vec<Millis>| {
        let sums = more.into_iter().scan(cap, |sum, more| {
            *sum = sum.plus(more);
            Some(*sum)
        });
        (cap, Some(Progression::Then(sums.collect())))
    };
    let fixed = time(12).prop_map(|cap| (cap, None));
    if !shape.has(Feature::Stages) {
        return fixed.boxed();
    }
    prop_oneof![
        3 => fixed,
        1 => (time(4), time(3)).prop_map(|(cap, more)| (cap, Some(Progression::Add(more)))),
        1 => (time(4), vec(time(3), 1..3)).prop_map(move |(cap, more)| extended(cap, more)),
    ]
    .boxed()
}

fn interrupt(shape: &Shape) -> BoxedStrategy<Interrupt> {
    let trigger = prop_oneof![
        2 => Just(Trigger::Penalty),
        2 => time(4).prop_map(|every| Trigger::Clock { first: every, every }),
        1 => time(4).prop_map(|every| Trigger::Clock { first: Millis::ZERO, every }),
        1 => (time(4), time(4)).prop_map(|(first, every)| Trigger::Clock { first, every }),
    ];
    let unmarked = step(shape).prop_map(|step| match step {
        Statement::Work(work) => Work { tiebreak: false, ..work }.into(),
        rest => rest,
    });
    (trigger, vec(unmarked, 1..3))
        .prop_map(|(trigger, steps)| Interrupt::new(trigger, steps))
        .boxed()
}

fn team() -> BoxedStrategy<Team> {
    let turns = weighted(0.8, select(&[Turns::Rounds, Turns::Steps][..]));
    (2..4_u32, turns).prop_map(|(size, turns)| Team { size, turns }).boxed()
}

fn step(shape: &Shape) -> BoxedStrategy<Statement> {
    let choice = |timed| {
        let alternatives = shape.maybe(Feature::Choices, 0.17, vec(movement(timed, shape), 1..3));
        (movement(timed, shape), alternatives).prop_map(|(first, alternatives)| Movement {
            alternatives: alternatives.unwrap_or_default(),
            ..first
        })
    };
    let movements = match shape.has(Feature::JoinedSteps) {
        true => prop_oneof![4 => vec(choice(true), 1), 1 => vec(choice(false), 2..4)].boxed(),
        false => vec(choice(true), 1).boxed(),
    };
    let (any_order, tiebreak) =
        (shape.flag(Feature::Scoring, 0.5), shape.flag(Feature::Scoring, 0.1));
    let work = (movements, notes(shape), any_order, tiebreak)
        .prop_map(|(movements, notes, any_order, tiebreak)| {
            let any_order = any_order && movements.len() > 1;
            Work { notes, any_order, tiebreak, ..Work::new(movements) }.into()
        })
        .boxed();
    let rest = (timer(shape), notes(shape))
        .prop_map(|(timer, notes)| Rest { notes, ..Rest::new(timer) }.into());
    if shape.has(Feature::Rests) { prop_oneof![4 => work, 1 => rest].boxed() } else { work }
}

/// A title, a label or a note.
fn words(shape: &Shape) -> BoxedStrategy<String> {
    match shape.realistic_names {
        true => {
            select(&["Engine", "Grip and rip", "Stay smooth"][..]).prop_map(String::from).boxed()
        }
        false => text(),
    }
}

fn notes(shape: &Shape) -> BoxedStrategy<Vec<String>> {
    shape.maybe(Feature::Notes, 0.1, words(shape)).prop_map(Vec::from_iter).boxed()
}
