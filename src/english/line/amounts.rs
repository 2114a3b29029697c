//! Puts the numbers of an amount into a field of a movement, such as its reps, load or time.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::catalogue::Description;
use crate::english::page::Page;
use crate::english::problem::Problem;
use crate::english::tree::Exercise;
use crate::lex::figures::{Figure, Joint, List, Unit};
use crate::program::{
    Amount, ByRound, Division, Gauge, Growth, LengthUnit, LoadUnit, Millis, Pace, Progression,
    Quantity, Timer, Value, validate,
};
use crate::reading::Mistake;

/// Where an amount goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Reps,
    Calories,
    Distance(LengthUnit),
    Height(LengthUnit),
    Load(LoadUnit),
    /// In units of so many seconds.
    Time(u32),
    Target(Gauge),
    /// It is an effort, to keep in its own words.
    Effort,
    /// It is the time for all of the work, and so belongs to a header.
    Total,
}

/// The numbers of a figure, whatever they measure.
pub struct Numbers {
    pub first: Value<Amount>,
    pub later: Option<Progression<Value<Amount>, Amount>>,
    /// `None` for times, which are in seconds.
    pub unit: Option<Unit>,
    joint: Option<Joint>,
}

impl Numbers {
    pub fn of(figure: &Figure) -> Option<Self> {
        let seconds = |time: Millis| Value::Exactly(Amount::at_most(time.as_millis().into()));
        let (first, unit) = match *figure.first() {
            Figure::Quantity(value, unit) => (value, Some(unit)),
            Figure::BothSides(sum) => (sum.into(), Some(Unit::Reps)),
            Figure::TwoWeights(each, unit) => (each, Some(Unit::Load(unit))),
            Figure::Plurals(each) => (each, Some(Unit::Load(LoadUnit::Unstated))),
            Figure::Timer(timer) => (timer.length().map_or(Value::Open, seconds), None),
            Figure::TimeRange(least) | Figure::Window(least, _) | Figure::TwoTimes(least) => {
                (seconds(least), None)
            }
            Figure::List(List { ref entries, is_open, is_slashed, unit }) => {
                let amount = |&it: &u32| Amount::at_most(u64::from(it) * 1000);
                let later = match is_open {
                    true => Progression::Add(amount(&Growth::of(entries)?.step)),
                    false => {
                        Progression::Then(entries[1..].iter().map(|it| amount(it).into()).collect())
                    }
                };
                let joint = Some(if is_slashed { Joint::Slash } else { Joint::DashOrComma });
                return Some(Self {
                    first: amount(&entries[0]).into(),
                    later: Some(later),
                    unit: Some(unit),
                    joint,
                });
            }
            _ => return None,
        };
        let Figure::Series(entries, joint) = figure else {
            return Some(Self { first, later: None, unit, joint: None });
        };
        let later: Vec<_> =
            entries[1..].iter().map(|it| Some(Self::of(it)?.first)).collect::<Option<_>>()?;
        let later = match (joint, &later[..]) {
            (Joint::Growth, &[Value::Exactly(step)]) => Progression::Add(step),
            (Joint::Growth, _) => return None,
            _ => Progression::Then(later),
        };
        Some(Self { first, later: Some(later), unit, joint: Some(*joint) })
    }

    /// Gives them to `exercise` as its times.
    pub fn put_times(&self, exercise: &mut Exercise) -> Result<(), Problem> {
        put(exercise, Field::Time(1), self, None)
    }

    /// The whole part of its first number, for men, or 0 if that is left open.
    pub fn size(&self) -> u32 {
        self.first.resolve(Some(Division::Men)).map_or(0, |it| it.thousandths() / 1000)
    }

    /// The lowest and the highest of its numbers.
    pub fn ends(&self) -> Option<[Amount; 2]> {
        let later = if let Some(Progression::Then(later)) = &self.later { &later[..] } else { &[] };
        let sides = |value: &Value<Amount>| match *value {
            Value::Range(a, b) | Value::Pair { men: a, women: b, .. } => [Some(a), Some(b)],
            value => [value.resolve(None); 2],
        };
        let all = later.iter().chain([&self.first]).flat_map(sides);
        Some([all.clone().min()??, all.max()??])
    }
}

/// Whether `size` with no unit is a distance of `exercise`, as in `Run 400` and `8 x 50 free`.
pub fn measure(exercise: &Exercise, size: u32, is_sets: bool) -> bool {
    if size < 25 {
        return false;
    }
    let (known, is_swum) = (exercise.known, is_a_stroke(exercise));
    let is_far =
        size >= 100 || (size.is_multiple_of(25) && (is_sets || is_swum || known.is_on_foot()));
    let is_counted = !is_sets && exercise.movement.name.ends_with(['s', 'S']);
    is_far
        && !is_counted
        && !exercise.is_in_calories
        && (known.is_endurance() || known.is_only_an_effort || (is_swum && size.is_multiple_of(25)))
}

/// Whether the name of `exercise` is what a swimmer writes after a distance.
pub fn is_a_stroke(exercise: &Exercise) -> bool {
    names_a_stroke(&exercise.movement.name, exercise.known)
}

pub fn names_a_stroke(name: &str, known: Description) -> bool {
    const STROKES: &[&str] = &[
        "free",
        "back",
        "breast",
        "fly",
        "im",
        "fc",
        "bk",
        "stroke",
        "kick",
        "pull",
        "drill",
        "choice",
        "build",
        "scull",
        "underwater",
    ];
    const OTHERS: &[&str] = &[
        "freestyle",
        "backstroke",
        "breaststroke",
        "butterfly",
        "w",
        "with",
        "paddles",
        "fins",
        "buoy",
        "board",
        "easy",
        "moderate",
        "hard",
        "fast",
    ];
    let is_among = |list: &[&str], word: &str| list.iter().any(|it| it.eq_ignore_ascii_case(word));
    let mut has_a_stroke = false;
    for (position, word) in name.split([' ', '/']).filter(|it| !it.is_empty()).enumerate() {
        let is_a_stroke = is_among(STROKES, word);
        // A `back squat` is known as something else, and a `fly drill` has only a swimmer's words.
        if is_a_stroke && position == 0 && !known.is_known() {
            return true;
        } else if !is_a_stroke && !is_among(OTHERS, word) {
            return false;
        }
        has_a_stroke |= is_a_stroke;
    }
    has_a_stroke
}

/// Makes distances or calories of the bare reps of `exercise`, if that is what its name calls for.
pub fn measure_ladder(page: &Page<'_>, exercise: &mut Exercise) {
    let Some(first) = exercise.movement.reps.filter(|&it| it != Value::Open) else { return };
    let is_far = measure(exercise, first.resolve(None).unwrap_or(0), false) && !exercise.is_literal;
    let movement = &mut exercise.movement;
    if !(is_far || exercise.is_in_calories) {
        return;
    }
    let later = movement.by_round.as_mut().and_then(|it| it.reps.take());
    let amount = |it: u32| Amount::at_most(u64::from(it) * 1000);
    let amounts = |it: Value<u32>| it.try_map(|it| Some(amount(it))).unwrap_or(Value::Open);
    let later = later.map(|it| match it {
        Progression::Then(list) => Progression::Then(list.into_iter().map(amounts).collect()),
        Progression::Add(step) => Progression::Add(amount(step)),
    });
    movement.reps = None;
    let field = if is_far { Field::Distance(page.bare_distance) } else { Field::Calories };
    let numbers = Numbers { first: amounts(first), later, unit: None, joint: None };
    _ = put(exercise, field, &numbers, None);
}

/// Puts `numbers` in a `field` of `exercise` that is free. `figure` is what they were read from.
pub fn put(
    exercise: &mut Exercise,
    field: Field,
    numbers: &Numbers,
    figure: Option<&Figure>,
) -> Result<(), Problem> {
    let Numbers { first, later, joint, .. } = numbers;
    let (movement, first) = (&mut exercise.movement, *first);
    let is_free = match field {
        Field::Reps => movement.reps.is_none(),
        Field::Calories => movement.calories.is_none(),
        Field::Distance(_) => movement.distance.is_none(),
        Field::Height(_) => movement.height.is_none() && later.is_none(),
        Field::Load(_) => movement.load.is_none(),
        Field::Time(_) => movement.timer.is_none(),
        Field::Target(_) | Field::Effort | Field::Total => true,
    };
    is_free.then_some(()).ok_or(Problem::StrayNumber)?;
    let mut by_round = ByRound::default();
    match field {
        Field::Reps | Field::Calories => {
            let whole = |it: Value<Amount>| it.try_map(Amount::whole);
            let later = later
                .as_ref()
                .map(|it| convert(it, whole, Amount::whole).ok_or(Mistake::NotWhole))
                .transpose()?;
            let first = Some(whole(first).ok_or(Mistake::NotWhole)?);
            match field {
                Field::Reps => (movement.reps, by_round.reps) = (first, later),
                _ => (movement.calories, by_round.calories) = (first, later),
            }
        }
        Field::Distance(unit) => {
            (movement.distance, by_round.distance) =
                (Some(Quantity::new(first, unit)), later.clone())
        }
        Field::Height(unit) => movement.height = Some(Quantity::new(first, unit)),
        Field::Load(unit) => {
            (movement.load, by_round.load) = (Some(Quantity::new(first, unit)), later.clone())
        }
        Field::Time(scale) => {
            let millis = |it: Amount| {
                Some(Millis::from_millis(it.thousandths().saturating_mul(scale)))
                    .filter(|&it| validate::time(it).is_ok())
            };
            let length = |it: Value<Amount>| millis(it.resolve(None)?);
            let timer = match figure.map(Figure::first) {
                Some(&Figure::Timer(timer)) => {
                    Some(timer).filter(|it| it.length().is_none() || length(first).is_some())
                }
                _ => length(first).map(Timer::Countdown),
            };
            by_round.time = later
                .as_ref()
                .map(|it| convert(it, length, millis).ok_or(Mistake::TimeOutOfRange))
                .transpose()?;
            movement.timer = Some(timer.ok_or(Mistake::TimeOutOfRange)?);
        }
        Field::Target(gauge) => {
            let ends = match figure {
                Some(&Figure::Window(a, b)) => {
                    Some([a, b].map(|it| Amount::at_most(it.as_millis().into())))
                }
                _ => numbers.ends(),
            };
            let is_sound = |it: &[Amount; 2]| {
                gauge != Gauge::Pace
                    || it.iter().all(|&it| it >= Amount::ONE && it.thousandths() < 100_000_000)
            };
            let mut targets = movement.targets.as_deref().cloned().unwrap_or_default();
            ends.filter(is_sound)
                .and_then(|it| targets.set(gauge, it))
                .ok_or(Problem::StrayNumber)?;
            movement.targets = Some(Box::new(targets));
            return Ok(());
        }
        Field::Effort | Field::Total => return Ok(()),
    }
    if later.is_some() {
        let own = movement.by_round.get_or_insert_default();
        own.reps = own.reps.take().or(by_round.reps);
        own.calories = own.calories.take().or(by_round.calories);
        own.distance = own.distance.take().or(by_round.distance);
        own.load = own.load.take().or(by_round.load);
        own.time = own.time.take().or(by_round.time);
    }
    exercise.joint = exercise.joint.or(*joint);
    Ok(())
}

/// Makes the pace of `exercise` the time for its own distance: `400m in 90 sec`.
pub fn pace_for_distance(exercise: &mut Exercise) {
    let per = exercise.movement.distance.and_then(|it| it.resolve(None));
    if let Some(Pace { per: own, .. }) =
        exercise.movement.targets.as_mut().and_then(|it| it.pace.as_mut())
    {
        *own = per;
    }
}

fn convert<T, Step>(
    later: &Progression<Value<Amount>, Amount>,
    entry: impl Fn(Value<Amount>) -> Option<T>,
    step: impl Fn(Amount) -> Option<Step>,
) -> Option<Progression<T, Step>> {
    Some(match later {
        Progression::Then(list) => {
            Progression::Then(list.iter().map(|&it| entry(it)).collect::<Option<_>>()?)
        }
        Progression::Add(more) => {
            Progression::Add(step(*more).filter(|_| *more != Amount::default())?)
        }
    })
}
