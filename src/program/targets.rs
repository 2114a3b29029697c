//! How hard and how fast. Targets describe a step, and never time or end it.

use alloc::string::String;
use core::fmt;

use serde::{Deserialize, Serialize};

use super::spell::{Spell, display_by_spelling};
use super::{Amount, Length, Millis};

/// What to aim for during a movement. Each range has its lower end first, and may be one value.
///
/// It displays as `@ tempo 31X1 @ RPE 7-8`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Targets {
    /// The seconds of each phase of a lift, as three or four of the digits, `X` and `A`: `31X1`.
    pub tempo: Option<String>,
    /// The rate of perceived exertion.
    pub rpe: Option<[Amount; 2]>,
    /// How fast.
    pub pace: Option<Pace>,
    /// In watts.
    pub power: Option<[u32; 2]>,
    /// In beats a minute.
    pub heart_rate: Option<[u32; 2]>,
    /// In strokes, steps or turns a minute.
    pub cadence: Option<[u32; 2]>,
    /// An effort that depends on the athlete, as it is written: `5k pace`, `85%`, `zone 2`.
    pub effort: Option<String>,
}

/// The time for a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pace {
    /// The least and the most time.
    pub ms: [Millis; 2],
    /// The distance, if the coach gave it. A bare `@ 1:50` may be for the step, a mile or 500 m.
    pub per: Option<Length>,
}

impl Pace {
    /// From `ms[0]` to `ms[1]` for each `per`.
    pub const fn new(ms: [Millis; 2], per: Option<Length>) -> Self {
        Self { ms, per }
    }
}

impl Targets {
    /// Whether `text` can be a [`tempo`](Self::tempo).
    pub(crate) fn is_a_tempo(text: &str) -> bool {
        matches!(text.len(), 3..=4)
            && text.starts_with(|c: char| c.is_ascii_digit())
            && text.bytes().all(|it| matches!(it, b'0'..=b'9' | b'X' | b'A'))
    }
}

impl Spell for Targets {
    fn spell(&self, out: &mut impl fmt::Write) -> fmt::Result {
        let mut first = Some("@ ");
        let mut tie = || first.take().unwrap_or(" @ ");
        let Self { tempo, rpe, pace, power, heart_rate, cadence, effort } = self;
        if let Some(tempo) = tempo {
            (tie(), ("tempo ", tempo.as_str())).spell(out)?;
        }
        rpe.iter().try_for_each(|&rpe| (tie(), ("RPE ", Band(rpe))).spell(out))?;
        pace.iter().try_for_each(|&pace| (tie(), (pace, " pace")).spell(out))?;
        for (band, unit) in [(power, " watts"), (heart_rate, " bpm"), (cadence, " rpm")] {
            band.iter().try_for_each(|&band| (tie(), (Band(band), unit)).spell(out))?;
        }
        effort.iter().try_for_each(|effort| (tie(), effort.as_str()).spell(out))
    }
}

/// `8:00-8:30/mi`
impl Spell for Pace {
    fn spell(&self, out: &mut impl fmt::Write) -> fmt::Result {
        use super::LengthUnit::{Kilometers, Miles};
        Band(self.ms).spell(out)?;
        match self.per {
            Some(Length { amount: Amount::ONE, unit: unit @ (Kilometers | Miles) }) => {
                ("/", unit.symbol()).spell(out)
            }
            Some(Length { amount, unit }) => ("/", (amount, unit.symbol())).spell(out),
            None => Ok(()),
        }
    }
}

display_by_spelling!(Targets, Pace);

/// A range that may be one value.
struct Band<T>([T; 2]);

impl<T: Copy + PartialEq + Spell> Spell for Band<T> {
    fn spell(&self, out: &mut impl fmt::Write) -> fmt::Result {
        let [low, high] = self.0;
        if low == high { low.spell(out) } else { (low, ("-", high)).spell(out) }
    }
}
