//! A figure: numbers that are read as one item, such as `95/65 lb`, `:30` or `21-15-9`, before it
//! is known what they count.

use alloc::string::String;
use alloc::vec::Vec;

use crate::program::{Amount, Division, LengthUnit, LoadUnit, Millis, Timer, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// `21`, `95/65 lb`, `6-10`, `400m`, `?cal`
    Quantity(Value<Amount>, Unit),
    /// `8/8`, as the sum of both sides.
    BothSides(Amount),
    /// `2x50 lb`, as the weight of each.
    TwoWeights(Value<Amount>, LoadUnit),
    /// `:30`, `1 min 30 sec`, `*1:00`, `:?`
    Timer(Timer),
    /// `2-3 minutes`, as its lower end.
    TimeRange(Millis),
    /// `0:00-5:00`: a stretch of the clock or a range of times.
    Window(Millis, Millis),
    /// `21-15-9`, `3, 6, 9…`
    List(List),
    /// `70-80-90%`, `1/2/1 minutes`, `30>20>10`, `5>+5`: quantities of one unit, or timers.
    Series(Vec<Figure>, Joint),
    /// `20/20 sec`: a time for each side.
    TwoTimes(Millis),
    /// `50s/35s`: two weights for each division, or seconds of work and of rest.
    Plurals(Value<Amount>),
    /// `31X1`
    Tempo(String),
    /// `10|20|30lb`
    Choice(Vec<Figure>),
    /// `2nd`
    Ordinal(u32),
    /// `2026-12-25`, `6:30 am`
    Date,
    /// Numbers that belong together but make no value: `40/20 sec`, `1:1`.
    Unread,
}

/// What parts the entries of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    /// `>`, which says that they go by round.
    Arrow,
    /// `>+`, between the first amount and what each round adds.
    Growth,
    /// As it also parts the amounts for each athlete.
    Slash,
    DashOrComma,
}

/// A unit as it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    None,
    Reps,
    Calories,
    Length(LengthUnit),
    Load(LoadUnit),
    /// `m`: metres, or minutes where no length could be meant.
    M,
    /// `'`: feet or minutes.
    Prime,
    /// `"`: inches or seconds.
    DoublePrime,
}

impl Unit {
    /// The unit of length that it is, where it cannot be one of time.
    pub fn length(self) -> Option<LengthUnit> {
        match self {
            Self::Length(unit) => Some(unit),
            Self::M => Some(LengthUnit::Meters),
            Self::Prime => Some(LengthUnit::Feet),
            Self::DoublePrime => Some(LengthUnit::Inches),
            Self::None | Self::Reps | Self::Calories | Self::Load(_) => None,
        }
    }
}

/// Whole numbers in a row, with a middle that was left out filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct List {
    pub entries: Vec<u32>,
    /// It ends in an ellipsis.
    pub is_open: bool,
    /// Slashes part it, as they also part the amounts for each athlete or round.
    pub is_slashed: bool,
    /// None, reps or calories.
    pub unit: Unit,
}

/// `2m` and `20'` are minutes up to here.
const MOST_LOOSE_MINUTES: u32 = 90;

impl Figure {
    /// A whole number with no unit.
    pub fn count(&self) -> Option<u32> {
        match self {
            Self::Quantity(Value::Exactly(number), Unit::None) => number.whole(),
            _ => None,
        }
    }

    /// A whole number with no unit, or the lower end of a range of them.
    pub fn least_count(&self) -> Option<u32> {
        match self {
            Self::Quantity(Value::Exactly(least) | Value::Range(least, _), Unit::None) => {
                least.whole()
            }
            _ => None,
        }
    }

    /// A [loose time](Self::loose_time), or the lower end of a range of times.
    pub fn least_time(&self) -> Option<Millis> {
        match *self {
            Self::TimeRange(least) | Self::Window(least, _) => {
                Some(least).filter(|it| it.as_millis() > 0)
            }
            _ => self.loose_time(),
        }
    }

    /// A length of time.
    pub fn time(&self) -> Option<Millis> {
        match *self {
            Self::Timer(Timer::Countdown(length)) => Some(length),
            _ => None,
        }
    }

    /// A time where no length could be meant, so that `2m` and `20'` are minutes and `30"` seconds.
    pub fn loose_time(&self) -> Option<Millis> {
        match *self {
            Self::Quantity(Value::Exactly(number), Unit::M | Unit::Prime)
                if number.thousandths() <= MOST_LOOSE_MINUTES * 1000 =>
            {
                Some(minutes(number))
            }
            Self::Quantity(Value::Exactly(number), Unit::DoublePrime) => {
                Some(Millis::from_millis(number.thousandths()))
            }
            _ => self.time(),
        }
    }

    /// A number with no unit, where it can only count minutes: `AMRAP 20`.
    pub fn bare_minutes(&self) -> Option<Millis> {
        match *self {
            Self::Quantity(Value::Exactly(number), Unit::None) => Some(minutes(number)),
            _ => None,
        }
    }

    /// Whether it is a pair with no unit that may be a day and a month: `4/10`.
    pub fn may_be_a_date(&self) -> bool {
        matches!(*self, Self::Quantity(Value::Pair { men, women, .. }, Unit::None) if matches!((men.min(women).whole(), men.max(women).whole()), (Some(1..=12), Some(1..=31))))
    }

    /// It, or the first entry of a series.
    pub fn first(&self) -> &Self {
        match self {
            Self::Series(entries, _) => &entries[0],
            _ => self,
        }
    }

    /// Whether it has no unit and is no time.
    pub fn is_bare(&self) -> bool {
        matches!(self, Self::Quantity(_, Unit::None) | Self::BothSides(_))
            || matches!(self, Self::Ordinal(_) | Self::Date)
    }

    /// Whether its value loses something of what was written, which a note should then keep.
    pub fn is_abridged(&self) -> bool {
        matches!(self, Self::BothSides(_) | Self::TimeRange(_) | Self::Window(..))
    }
}

fn minutes(number: Amount) -> Millis {
    Millis::from_millis(number.thousandths().saturating_mul(60))
}

/// A pair whose side `a`, which is written first, is for the division `first`.
pub fn labelled_pair<T: PartialEq>(first: Division, a: T, b: T) -> Value<T> {
    let (men, women) = if first == Division::Men { (a, b) } else { (b, a) };
    if men == women { Value::Exactly(men) } else { Value::Pair { men, women, first } }
}
