//! One amount of a movement, once it is known what it measures.

use alloc::vec::Vec;
use core::mem;

use crate::catalogue::Equipment;
use crate::program::{Amount, Division, LengthUnit, LoadUnit, Movement, Quantity, Timer, Value};
use crate::syntax::atoms::{Figure, Unit, labelled_pair};
use crate::syntax::reader::require;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Reps(Value<u32>),
    Calories(Value<u32>),
    Distance(Quantity<LengthUnit>),
    Height(Quantity<LengthUnit>),
    Load(Quantity<LoadUnit>),
    Timer(Timer),
}

/// A load or a height that stands apart from the steps, and what is said of where it goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Standard {
    pub field: Field,
    pub division: Option<Division>,
    pub equipment: Option<Equipment>,
    /// The ids of the movements that it names.
    pub movements: Vec<&'static str>,
}

impl Field {
    /// What `figure` measures by its unit alone. A number with none is reps, and must be whole.
    pub fn of(figure: &Figure) -> Option<Self> {
        use LengthUnit::{Centimeters, Feet, Inches, Meters};
        let whole = |value: Value<_>| value.try_map(Amount::whole);
        Some(match *figure {
            Figure::Quantity(value, unit) => match unit {
                Unit::None | Unit::Reps => Self::Reps(whole(value)?),
                Unit::Calories => Self::Calories(whole(value)?),
                Unit::Load(unit) => Self::Load(Quantity::new(value, unit)),
                Unit::Length(unit @ (Inches | Centimeters)) => {
                    Self::Height(Quantity::new(value, unit))
                }
                Unit::DoublePrime => Self::Height(Quantity::new(value, Inches)),
                Unit::Length(unit) => Self::Distance(Quantity::new(value, unit)),
                Unit::M => Self::Distance(Quantity::new(value, Meters)),
                Unit::Prime => Self::Distance(Quantity::new(value, Feet)),
            },
            Figure::BothSides(reps) => Self::Reps(reps.whole()?.into()),
            Figure::TwoWeights(value, unit) => Self::Load(Quantity::new(value, unit)),
            Figure::Timer(timer) => Self::Timer(timer),
            Figure::TimeRange(shortest) => Self::Timer(Timer::Countdown(shortest)),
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
                let (a, b) = (a.resolve(division)?.heft(), b.resolve(division)?.heft());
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

impl Standard {
    pub fn new(field: Field) -> Self {
        Self { field, division: None, equipment: None, movements: Vec::new() }
    }

    /// One standard for both divisions, from the two that each have one.
    pub fn paired_with(&self, later: &Self) -> Option<Self> {
        let first = self.division.filter(|&it| later.division.is_some_and(|other| other != it))?;
        let field = match (self.field, later.field) {
            (Field::Load(a), Field::Load(b)) => Field::Load(pair(first, a, b)?),
            (Field::Height(a), Field::Height(b)) => Field::Height(pair(first, a, b)?),
            _ => return None,
        };
        require(self.equipment.zip(later.equipment).is_none_or(|(a, b)| a == b))?;
        let movements = match (&self.movements[..], &later.movements[..]) {
            ([], named) | (named, []) => named,
            (a, b) => (a == b).then_some(a)?,
        };
        let equipment = self.equipment.or(later.equipment);
        Some(Self { field, division: None, equipment, movements: movements.into() })
    }
}

fn pair<U: PartialEq + Copy>(
    first: Division,
    a: Quantity<U>,
    b: Quantity<U>,
) -> Option<Quantity<U>> {
    match (a.amount, b.amount) {
        _ if a == b => Some(a),
        (Value::Exactly(x), Value::Exactly(y)) if a.unit == b.unit => {
            Some(Quantity::new(labelled_pair(first, x, y), a.unit))
        }
        _ => None,
    }
}
