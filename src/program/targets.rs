//! Intensity targets such as pace, RPE and tempo. They describe a step, and never time or end it.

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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// In kilometres an hour.
    pub kph: Option<[Amount; 2]>,
    /// In miles an hour.
    pub mph: Option<[Amount; 2]>,
    /// The slope of a treadmill or a hill, in percent.
    pub incline: Option<[Amount; 2]>,
    /// In percent of the athlete's functional threshold power.
    pub ftp: Option<[Amount; 2]>,
    /// In percent of the athlete's highest heart rate.
    pub max_heart_rate: Option<[Amount; 2]>,
    /// Which target, if any, ramps up from the lower end of its range to the upper.
    pub rises: Option<Gauge>,
    /// Which target, if any, ramps down from the upper end of its range to the lower.
    pub falls: Option<Gauge>,
    /// Which target, if any, has a single value that is an upper limit, as in `under 150 bpm`.
    pub at_most: Option<Gauge>,
    /// Which target, if any, has a single value that is a lower limit.
    pub at_least: Option<Gauge>,
}

/// Names one of the numeric fields of [`Targets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gauge {
    /// [`Targets::rpe`]
    Rpe,
    /// [`Targets::pace`]. Its numbers are times, so a pace that falls gets faster.
    Pace,
    /// [`Targets::power`]
    Power,
    /// [`Targets::heart_rate`]
    HeartRate,
    /// [`Targets::cadence`]
    Cadence,
    /// [`Targets::kph`]
    Kph,
    /// [`Targets::mph`]
    Mph,
    /// [`Targets::incline`]
    Incline,
    /// [`Targets::ftp`]
    Ftp,
    /// [`Targets::max_heart_rate`]
    MaxHeartRate,
}

impl Gauge {
    /// Each gauge in the order declared, and what a script writes after its numbers.
    pub(crate) const ALL: &[(Self, &str)] = &[
        (Self::Rpe, ""),
        (Self::Pace, " pace"),
        (Self::Power, " watts"),
        (Self::HeartRate, " bpm"),
        (Self::Cadence, " rpm"),
        (Self::Kph, " km/h"),
        (Self::Mph, " mph"),
        (Self::Incline, "% incline"),
        (Self::Ftp, "% FTP"),
        (Self::MaxHeartRate, "% HRmax"),
    ];
}

/// The time for a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// The least and the most of `gauge`. Those of a pace are seconds.
    pub(crate) fn range(&self, gauge: Gauge) -> Option<[Amount; 2]> {
        let scaled = |[low, high]: [u32; 2], by: u64| {
            [Amount::at_most(u64::from(low) * by), Amount::at_most(u64::from(high) * by)]
        };
        let wholes = match gauge {
            Gauge::Rpe => return self.rpe,
            Gauge::Pace => return self.pace.map(|it| scaled(it.ms.map(Millis::as_millis), 1)),
            Gauge::Power => self.power,
            Gauge::HeartRate => self.heart_rate,
            Gauge::Cadence => self.cadence,
            Gauge::Kph => return self.kph,
            Gauge::Mph => return self.mph,
            Gauge::Incline => return self.incline,
            Gauge::Ftp => return self.ftp,
            Gauge::MaxHeartRate => return self.max_heart_rate,
        };
        wholes.map(|it| scaled(it, 1000))
    }

    /// Sets `gauge` to the range between `ends`, unless it has one or takes only whole numbers.
    pub(crate) fn set(&mut self, gauge: Gauge, [a, b]: [Amount; 2]) -> Option<()> {
        let range = Some([a.min(b), a.max(b)]).filter(|_| self.range(gauge).is_none())?;
        let wholes = || Some(Some([range[0].whole()?, range[1].whole()?]));
        match gauge {
            Gauge::Rpe => self.rpe = Some(range),
            Gauge::Pace => {
                self.pace =
                    Some(Pace::new(range.map(|it| Millis::from_millis(it.thousandths())), None));
            }
            Gauge::Power => self.power = wholes()?,
            Gauge::HeartRate => self.heart_rate = wholes()?,
            Gauge::Cadence => self.cadence = wholes()?,
            Gauge::Kph => self.kph = Some(range),
            Gauge::Mph => self.mph = Some(range),
            Gauge::Incline => self.incline = Some(range),
            Gauge::Ftp => self.ftp = Some(range),
            Gauge::MaxHeartRate => self.max_heart_rate = Some(range),
        }
        Some(())
    }

    /// Makes `gauge` a ramp between `ends`, unless they are equal or another ramp goes that way.
    pub(crate) fn ramp(&mut self, gauge: Gauge, [from, to]: [Amount; 2]) -> Option<()> {
        let way = if from < to { &mut self.rises } else { &mut self.falls };
        (from != to && way.is_none()).then(|| *way = Some(gauge))
    }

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
        if let Some(tempo) = &self.tempo {
            (tie(), ("tempo ", tempo.as_str())).spell(out)?;
        }
        for &(gauge, unit) in Gauge::ALL {
            let Some([low, high]) = self.range(gauge) else { continue };
            let (limit, from, joint, to) = match Some(gauge) {
                it if it == self.at_most => ("under ", low, "", high),
                it if it == self.at_least => ("over ", low, "", high),
                it if it == self.falls => ("", high, " to ", low),
                it => ("", low, if it == self.rises { " to " } else { "-" }, high),
            };
            (tie(), (limit, if gauge == Gauge::Rpe { "RPE " } else { "" })).spell(out)?;
            for (before, end) in
                [("", from), (joint, to)].into_iter().take(1 + usize::from(low < high))
            {
                match gauge {
                    Gauge::Pace => (before, Millis::from_millis(end.thousandths())).spell(out)?,
                    _ => (before, end).spell(out)?,
                }
            }
            self.pace.filter(|_| gauge == Gauge::Pace).map_or(Ok(()), |it| it.spell_length(out))?;
            unit.spell(out)?;
        }
        self.effort.iter().try_for_each(|effort| (tie(), effort.as_str()).spell(out))
    }
}

impl Pace {
    /// The `/mi` of `8:00/mi`.
    fn spell_length(self, out: &mut impl fmt::Write) -> fmt::Result {
        use super::LengthUnit::{Kilometers, Miles};
        match self.per {
            Some(Length { amount: Amount::ONE, unit: unit @ (Kilometers | Miles) }) => {
                ("/", unit.symbol()).spell(out)
            }
            Some(Length { amount, unit }) => ("/", (amount, unit.symbol())).spell(out),
            None => Ok(()),
        }
    }
}

/// `8:00-8:30/mi`
impl Spell for Pace {
    fn spell(&self, out: &mut impl fmt::Write) -> fmt::Result {
        let [least, most] = self.ms;
        if least == most { least.spell(out) } else { (least, ("-", most)).spell(out) }?;
        self.spell_length(out)
    }
}

display_by_spelling!(Targets, Pace);
