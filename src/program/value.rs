//! Numbers as a coach prescribes them: `21`, `6-10`, `95/65`, `5+` or `?`.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::spell::Spell;
use super::{Amount, Measure};

/// Which side of a pair such as `95/65 lb` applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Division {
    /// The men's side.
    Men,
    /// The women's side.
    Women,
}

/// A number as a coach prescribes it. JSON may give a bare number for [`Exactly`](Self::Exactly).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "Value_{T}", deny_unknown_fields)
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value<T> {
    /// `21`
    Exactly(T),
    /// `6-10`, counted as the lower end, which comes first.
    Range(T, T),
    /// `95/65`, two different numbers, of which the division picks one.
    Pair {
        /// The men's number.
        men: T,
        /// The women's number.
        women: T,
        /// The side written first, which applies when the host names no division.
        first: Division,
    },
    /// `?`, for the athlete to report.
    Open,
    /// `5+`, counted as that number until the athlete reports more.
    AtLeast(T),
}

impl<T: Copy> Value<T> {
    /// The number that counts in `division`, unless it is left open.
    pub(crate) fn resolve(self, division: Option<Division>) -> Option<T> {
        match self {
            Self::Exactly(number) | Self::Range(number, _) | Self::AtLeast(number) => Some(number),
            Self::Pair { men, women, first } => Some(match division.unwrap_or(first) {
                Division::Men => men,
                Division::Women => women,
            }),
            Self::Open => None,
        }
    }

    /// The same, but for a pair, of which it is the side that counts in `division`.
    pub(crate) fn for_division(self, division: Option<Division>) -> Self {
        match (self, self.resolve(division)) {
            (Self::Pair { .. }, Some(side)) => Self::Exactly(side),
            _ => self,
        }
    }

    /// The same shape over other numbers, if each of them converts.
    pub(crate) fn try_map<R>(self, convert: impl Fn(T) -> Option<R>) -> Option<Value<R>> {
        Some(match self {
            Self::Exactly(number) => Value::Exactly(convert(number)?),
            Self::Range(low, high) => Value::Range(convert(low)?, convert(high)?),
            Self::Pair { men, women, first } => {
                Value::Pair { men: convert(men)?, women: convert(women)?, first }
            }
            Self::Open => Value::Open,
            Self::AtLeast(least) => Value::AtLeast(convert(least)?),
        })
    }
}

/// As a script has it. A pair is labelled unless the men's side is first and the larger.
impl<T: Copy + Ord + Spell> Spell for Value<T> {
    fn spell(&self, out: &mut impl fmt::Write) -> fmt::Result {
        let (before, first, joint, second) = match *self {
            Self::Exactly(number) => return number.spell(out),
            Self::AtLeast(least) => return (least, "+").spell(out),
            Self::Open => return "?".spell(out),
            Self::Range(low, high) => ("", low, "-", high),
            Self::Pair { men, women, first: Division::Women } => ("♀", women, "/♂", men),
            Self::Pair { men, women, .. } if men > women => ("", men, "/", women),
            Self::Pair { men, women, .. } => ("♂", men, "/♀", women),
        };
        ((before, first), (joint, second)).spell(out)
    }
}

impl<T> From<T> for Value<T> {
    fn from(number: T) -> Self {
        Self::Exactly(number)
    }
}

/// A prescribed load, distance or height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Quantity_{U}"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Quantity<U> {
    /// How much.
    pub amount: Value<Amount>,
    /// The unit of `amount`.
    pub unit: U,
}

impl<U: Copy> Quantity<U> {
    /// `amount` of `unit`.
    pub const fn new(amount: Value<Amount>, unit: U) -> Self {
        Self { amount, unit }
    }

    pub(crate) fn resolve(self, division: Option<Division>) -> Option<Measure<U>> {
        Some(Measure::new(self.amount.resolve(division)?, self.unit))
    }
}

impl<U> From<Measure<U>> for Quantity<U> {
    fn from(measure: Measure<U>) -> Self {
        Self { amount: Value::Exactly(measure.amount), unit: measure.unit }
    }
}
