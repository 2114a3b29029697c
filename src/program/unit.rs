//! The units of loads and lengths, and `Measure`, an amount with its unit.

use core::fmt;

use serde::{Deserialize, Serialize};

use super::Amount;

/// Defines a unit, so that its one spelling serves scripts, JSON and `Display`.
///
/// It takes an enum as Rust writes one, which the native bindings can read.
macro_rules! unit {
    ($(#[$attribute:meta])* pub enum $name:ident {
        $($(#[doc = $doc:tt])* #[serde(rename = $symbol:tt)] $variant:ident $(= $shown:tt)?,)*
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name {
            $($(#[doc = $doc])* #[serde(rename = $symbol)] $variant,)*
        }

        impl $name {
            pub(crate) fn symbol(self) -> &'static str {
                match self {
                    $(Self::$variant => [$($shown,)? $symbol][0],)*
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.symbol())
            }
        }
    };
}

unit! {
    /// What a load is measured in.
    #[non_exhaustive]
    pub enum LoadUnit {
        /// `kg`
        #[serde(rename = "kg")]
        Kilograms,
        /// `lb`
        #[serde(rename = "lb")]
        Pounds,
        /// `pood`, a kettlebell of 16 kg
        #[serde(rename = "pood")]
        Pood,
        /// `bw`, multiples of the athlete's body weight
        #[serde(rename = "bw")]
        Bodyweight,
        /// `%` of the athlete's maximum
        #[serde(rename = "%")]
        Percent,
        /// A number with no unit, as in `@135`. It displays as nothing, and is `unstated` in JSON.
        #[serde(rename = "unstated")]
        Unstated = "",
    }
}

unit! {
    /// What an athlete's plates are marked in.
    #[non_exhaustive]
    pub enum WeightUnit {
        /// `kg`
        #[serde(rename = "kg")]
        Kilograms,
        /// `lb`
        #[serde(rename = "lb")]
        Pounds,
    }
}

impl From<WeightUnit> for LoadUnit {
    fn from(unit: WeightUnit) -> Self {
        match unit {
            WeightUnit::Kilograms => Self::Kilograms,
            WeightUnit::Pounds => Self::Pounds,
        }
    }
}

impl LoadUnit {
    /// Whether it is a unit of weight, and so converts to the others.
    pub(crate) fn is_a_weight(self) -> bool {
        matches!(self, Self::Kilograms | Self::Pounds | Self::Pood)
    }
}

unit! {
    /// What a distance or a height is measured in.
    #[non_exhaustive]
    pub enum LengthUnit {
        /// `m`
        #[serde(rename = "m")]
        Meters,
        /// `km`
        #[serde(rename = "km")]
        Kilometers,
        /// `mi`
        #[serde(rename = "mi")]
        Miles,
        /// `ft`
        #[serde(rename = "ft")]
        Feet,
        /// `yd`
        #[serde(rename = "yd")]
        Yards,
        /// `in`
        #[serde(rename = "in")]
        Inches,
        /// `cm`
        #[serde(rename = "cm")]
        Centimeters,
    }
}

impl LengthUnit {
    /// Whether it measures only heights, and never a distance to cover.
    pub(crate) fn is_for_heights(self) -> bool {
        matches!(self, Self::Inches | Self::Centimeters)
    }
}

/// An amount of a unit, such as `95lb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Measure_{U}"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Measure<U> {
    /// How much.
    pub amount: Amount,
    /// The unit of `amount`.
    pub unit: U,
}

/// A weight, or a share of the athlete's body weight or maximum.
pub type Load = Measure<LoadUnit>;

/// A distance or a height.
pub type Length = Measure<LengthUnit>;

/// A load that a workout also gives in the other system, as in `135 lb (60 kg)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Conversion {
    /// The load as the workout's steps have it: the `135 lb`.
    pub written: Load,
    /// The load for an athlete who uses the other unit: the `60 kg`.
    pub other: Load,
}

impl Conversion {
    /// A conversion that gives `other` in place of `written` to an athlete who uses its unit.
    pub const fn new(written: Load, other: Load) -> Self {
        Self { written, other }
    }
}

impl<U> Measure<U> {
    /// `amount` of `unit`.
    pub fn new(amount: impl Into<Amount>, unit: U) -> Self {
        Self { amount: amount.into(), unit }
    }

    fn scaled(&self, factor: u64) -> u64 {
        u64::from(self.amount.thousandths()) * factor
    }
}

impl<U: fmt::Display> fmt::Display for Measure<U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.amount, self.unit)
    }
}

impl Load {
    /// Orders loads. A true weight outranks a relative one, with which it cannot be compared.
    pub(crate) fn heaviness(&self) -> (u8, u64) {
        match self.unit {
            LoadUnit::Percent => (0, self.scaled(1)),
            LoadUnit::Bodyweight => (1, self.scaled(1)),
            LoadUnit::Unstated => (2, self.scaled(1)),
            LoadUnit::Kilograms => (3, self.scaled(100_000_000)),
            LoadUnit::Pounds => (3, self.scaled(45_359_237)),
            LoadUnit::Pood => (3, self.scaled(1_600_000_000)),
        }
    }

    /// Orders loads from the worst. Less assistance is better, and any load that is lifted better
    /// still.
    pub(crate) fn merit(&self, is_assistance: bool) -> (u8, u64) {
        let (class, weight) = self.heaviness();
        if is_assistance { (0, u64::MAX - weight) } else { (class + 1, weight) }
    }

    /// The same weight in `unit`, to the nearest thousandth, if both are of weight.
    pub(crate) fn to_unit(self, unit: LoadUnit) -> Option<Self> {
        self.in_steps_of(1, unit)
    }

    /// Like `to_unit`, to the nearest whole number.
    pub(crate) fn to_whole(self, unit: LoadUnit) -> Option<Self> {
        self.in_steps_of(1000, unit)
    }

    fn in_steps_of(self, thousandths: u64, unit: LoadUnit) -> Option<Self> {
        let step = Self::new(Amount::ONE, unit).heaviness().1 / 1000 * thousandths;
        let steps = (self.heaviness().1 + step / 2) / step;
        let amount = Amount::from_thousandths(u32::try_from(steps * thousandths).ok()?)?;
        (self.unit.is_a_weight() && unit.is_a_weight()).then_some(Self { amount, unit })
    }
}

impl Length {
    /// Orders lengths.
    pub(crate) fn reach(&self) -> u64 {
        self.scaled(match self.unit {
            LengthUnit::Meters => 10_000,
            LengthUnit::Kilometers => 10_000_000,
            LengthUnit::Miles => 16_093_440,
            LengthUnit::Feet => 3_048,
            LengthUnit::Yards => 9_144,
            LengthUnit::Inches => 254,
            LengthUnit::Centimeters => 100,
        })
    }

    /// The length in `unit` that has this [`reach`](Self::reach), rounded down.
    pub(crate) fn of_reach(reach: u64, unit: LengthUnit) -> Self {
        Self::new(Amount::at_most(reach / (Self::new(Amount::ONE, unit).reach() / 1000)), unit)
    }
}
