//! `Amount`: the fixed-point number of loads and distances, exact to a thousandth.

use core::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::limits;
use super::spell::{Spell, display_by_spelling, write_thousandths};

/// A number from 0 to [`limits::NUMBER`], exact to a thousandth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Amount(u32);

impl Amount {
    pub(crate) const ONE: Self = Self(1000);
    pub(crate) const MAX: Self = Self(limits::NUMBER * 1000);

    /// `value` to the nearest thousandth, or `None` if it is out of range or NaN.
    pub fn new(value: f64) -> Option<Self> {
        let in_range = (0.0..=f64::from(limits::NUMBER)).contains(&value);
        in_range.then_some(Self((value * 1000.0 + 0.5) as u32))
    }

    /// That many thousandths, or `None` if it is out of range.
    pub fn from_thousandths(thousandths: u32) -> Option<Self> {
        (thousandths <= limits::NUMBER * 1000).then_some(Self(thousandths))
    }

    /// That many thousandths, or the most that there can be.
    pub(crate) fn at_most(thousandths: u64) -> Self {
        u32::try_from(thousandths).ok().and_then(Self::from_thousandths).unwrap_or(Self::MAX)
    }

    /// The exact value, in thousandths.
    pub const fn thousandths(self) -> u32 {
        self.0
    }

    /// The value, if it has no fraction.
    pub(crate) fn whole(self) -> Option<u32> {
        self.0.is_multiple_of(1000).then_some(self.0 / 1000)
    }
}

impl From<u16> for Amount {
    fn from(whole: u16) -> Self {
        Self(u32::from(whole) * 1000)
    }
}

impl From<Amount> for f64 {
    fn from(amount: Amount) -> Self {
        f64::from(amount.0) / 1000.0
    }
}

impl Spell for Amount {
    fn spell(&self, out: &mut impl fmt::Write) -> fmt::Result {
        (self.0 / 1000).spell(out)?;
        write_thousandths(out, self.0 % 1000)
    }
}

display_by_spelling!(Amount);

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.whole() {
            // Binary formats must read back the type that they wrote.
            Some(whole) if serializer.is_human_readable() => serializer.serialize_u32(whole),
            _ => serializer.serialize_f64((*self).into()),
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(f64::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("an amount must be from 0 to 1,000,000"))
    }
}
