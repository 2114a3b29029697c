//! One amount of a movement, once it is known what it measures.

use core::mem;

use crate::lex::figures::{Figure, Unit};
use crate::program::{Amount, Division, LengthUnit, LoadUnit, Movement, Quantity, Timer, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Reps(Value<u32>),
    Calories(Value<u32>),
    Distance(Quantity<LengthUnit>),
    Height(Quantity<LengthUnit>),
    Load(Quantity<LoadUnit>),
    Timer(Timer),
}

impl Field {
    /// What `figure` measures by its unit alone. A number with none is reps, and must be whole.
    pub fn of(figure: &Figure) -> Option<Self> {
        let whole = |value: Value<_>| value.try_map(Amount::whole);
        Some(match *figure {
            Figure::Quantity(value, unit) => match unit {
                Unit::None | Unit::Reps => Self::Reps(whole(value)?),
                Unit::Calories => Self::Calories(whole(value)?),
                Unit::Load(unit) => Self::Load(Quantity::new(value, unit)),
                unit => match unit.length()? {
                    unit if unit.is_for_heights() => Self::Height(Quantity::new(value, unit)),
                    unit => Self::Distance(Quantity::new(value, unit)),
                },
            },
            Figure::BothSides(reps) => Self::Reps(reps.whole()?.into()),
            Figure::TwoWeights(value, unit) => Self::Load(Quantity::new(value, unit)),
            Figure::Timer(timer) => Self::Timer(timer),
            Figure::TimeRange(shortest) | Figure::TwoTimes(shortest) => {
                Self::Timer(Timer::Countdown(shortest))
            }
            _ => return None,
        })
    }

    /// Whether it says how much to do, as a load and a height do not.
    pub fn is_work(self) -> bool {
        !matches!(self, Self::Load(_) | Self::Height(_))
    }

    /// Whether it is reps, calories or a distance that is not left for the athlete to report.
    pub fn is_fixed_count(self) -> bool {
        match self {
            Self::Reps(value) | Self::Calories(value) => value != Value::Open,
            Self::Distance(distance) => distance.amount != Value::Open,
            _ => false,
        }
    }

    pub fn is_like(self, other: Self) -> bool {
        mem::discriminant(&self) == mem::discriminant(&other)
    }

    /// Whether it is of the same sort as `other`, and in the same unit.
    pub fn has_unit_of(self, other: Self) -> bool {
        match (self, other) {
            (Self::Load(a), Self::Load(b)) => a.unit == b.unit,
            (Self::Distance(a), Self::Distance(b)) => a.unit == b.unit,
            _ => self.is_like(other),
        }
    }

    /// The load that `figure` is, with or without a unit.
    pub fn load(figure: &Figure) -> Option<Self> {
        match *figure {
            Figure::Quantity(value, Unit::None) | Figure::Plurals(value) => {
                Some(Self::Load(Quantity::new(value, LoadUnit::Unstated)))
            }
            _ => Self::of(figure).filter(|field| matches!(field, Self::Load(_))),
        }
    }

    /// The field of this sort that `movement` has.
    pub fn like_it_in(self, movement: &Movement) -> Option<Self> {
        match self {
            Self::Reps(_) => movement.reps.map(Self::Reps),
            Self::Calories(_) => movement.calories.map(Self::Calories),
            Self::Distance(_) => movement.distance.map(Self::Distance),
            Self::Height(_) => movement.height.map(Self::Height),
            Self::Load(_) => movement.load.map(Self::Load),
            Self::Timer(_) => movement.timer.map(Self::Timer),
        }
    }

    pub fn put(self, movement: &mut Movement) {
        match self {
            Self::Reps(reps) => movement.reps = Some(reps),
            Self::Calories(calories) => movement.calories = Some(calories),
            Self::Distance(distance) => movement.distance = Some(distance),
            Self::Height(height) => movement.height = Some(height),
            Self::Load(load) => movement.load = Some(load),
            Self::Timer(timer) => movement.timer = Some(timer),
        }
    }

    /// Whether `other` is this again in another unit, as in `35 lb (15 kg)`.
    pub fn converts_to(self, other: Self) -> bool {
        let is_close = |a: u64, b: u64| a.abs_diff(b) <= a.max(b) / 6;
        let agrees = |division| match (self, other) {
            (Self::Load(a), Self::Load(b)) if a.unit != b.unit => {
                let (a, b) = (a.resolve(division)?.heaviness(), b.resolve(division)?.heaviness());
                Some(a.0 == b.0 && is_close(a.1, b.1))
            }
            (Self::Distance(a) | Self::Height(a), Self::Distance(b) | Self::Height(b)) => {
                let is_close = is_close(a.resolve(division)?.reach(), b.resolve(division)?.reach());
                Some(a.unit != b.unit && is_close)
            }
            _ => None,
        };
        agrees(Some(Division::Men)) == Some(true)
    }
}
