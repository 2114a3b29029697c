//! One prescribed exercise, with its amounts, its timer and what its load stands for.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, iter};

use serde::{Deserialize, Serialize};

use super::spell::Spell;
use super::{ByRound, LengthUnit, LoadUnit, Millis, Proportion, Quantity, Targets, Value};
use crate::catalogue;

/// The clock of one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timer {
    /// `1:00` ends the step when it runs out, unless `next` comes first.
    Countdown(Millis),
    /// `*1:00` is a countdown that `next` cannot skip.
    Locked(Millis),
    /// `:?`, or `^5:00` with a time to aim for, counts up until `next`.
    CountUp(Option<Millis>),
    /// `1:1` is a work-to-rest ratio. It becomes a countdown when its step begins, whose length
    /// depends on how long the work before it took.
    Proportional(Proportion),
}

impl Timer {
    /// The time as written.
    pub(crate) fn length(self) -> Option<Millis> {
        match self {
            Self::Countdown(length) | Self::Locked(length) => Some(length),
            Self::CountUp(aim) => aim,
            Self::Proportional(_) => None,
        }
    }

    /// The time after which it runs out by itself, if that is known.
    pub(crate) fn countdown(self) -> Option<Millis> {
        self.length().filter(|_| !matches!(self, Self::CountUp(_)))
    }

    /// The same kind of timer with another length.
    pub(crate) fn map(self, change: impl FnOnce(Millis) -> Millis) -> Self {
        match self {
            Self::Countdown(length) => Self::Countdown(change(length)),
            Self::Locked(length) => Self::Locked(change(length)),
            Self::CountUp(aim) => Self::CountUp(aim.map(change)),
            Self::Proportional(_) => self,
        }
    }
}

/// As a script has it.
impl Spell for Timer {
    fn spell(&self, out: &mut impl fmt::Write) -> fmt::Result {
        match *self {
            Self::Countdown(length) => length.spell(out),
            Self::Locked(length) => ("*", length).spell(out),
            Self::CountUp(Some(aim)) => ("^", aim).spell(out),
            Self::CountUp(None) => ":?".spell(out),
            Self::Proportional(Proportion { work, rest, of_last_step }) => {
                let order = if work > 1 { " work:rest" } else { "" };
                let scope = if of_last_step { " of the last step" } else { "" };
                ((u32::from(work), (":", u32::from(rest))), (order, scope)).spell(out)
            }
        }
    }
}

/// One exercise as it is prescribed, before the division, choices and round are known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Movement {
    /// What to do. It may be empty if a quantity says enough, as in a bare `1:00`.
    pub name: String,
    /// For how long. A timed movement is a step on its own.
    pub timer: Option<Timer>,
    /// How many. Without reps, a timer, calories or a distance, it takes its loop's reps.
    pub reps: Option<Value<u32>>,
    /// How many calories.
    pub calories: Option<Value<u32>>,
    /// How far, in any unit but inches and centimetres.
    pub distance: Option<Quantity<LengthUnit>>,
    /// How heavy.
    pub load: Option<Quantity<LoadUnit>>,
    /// How high the box, target or rope is.
    pub height: Option<Quantity<LengthUnit>>,
    /// A remark to show beside it.
    pub note: Option<String>,
    /// The movements that the host may pick instead. These have no alternatives of their own.
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    pub alternatives: Vec<Movement>,
    /// How to read the load, if it is not simply one weight to lift: two dumbbells, say.
    pub loading: Option<Box<Loading>>,
    /// How its amounts change after round 1.
    pub by_round: Option<Box<ByRound>>,
    /// How hard or how fast.
    pub targets: Option<Box<Targets>>,
    /// Whether its amount is done once for each side, and so counts twice.
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    pub each_side: bool,
}

/// How to read the load of a [`Movement`]. The default is one weight, which is lifted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Loading {
    /// How many of that weight there are: 1, or the 2 of `2x50lb`.
    pub implements: u32,
    /// Whether the load assists the athlete, as in `Pull-ups -20kg`.
    pub assisted: bool,
    /// The lift whose max a percentage load refers to, if the workout names one.
    pub percent_of: Option<String>,
}

impl Default for Loading {
    fn default() -> Self {
        Self { implements: 1, assisted: false, percent_of: None }
    }
}

impl Loading {
    /// What is written before the load.
    pub(crate) fn sign(&self) -> &'static str {
        match self {
            Self { assisted: true, .. } => "-",
            Self { implements: 2, .. } => "2x",
            _ => "",
        }
    }
}

impl Movement {
    /// A movement with only a name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Sets the timer.
    #[must_use]
    pub fn with_timer(self, timer: Timer) -> Self {
        Self { timer: Some(timer), ..self }
    }

    /// Sets the reps.
    #[must_use]
    pub fn with_reps(self, reps: impl Into<Value<u32>>) -> Self {
        Self { reps: Some(reps.into()), ..self }
    }

    /// Sets the calories.
    #[must_use]
    pub fn with_calories(self, calories: impl Into<Value<u32>>) -> Self {
        Self { calories: Some(calories.into()), ..self }
    }

    /// Sets the distance.
    #[must_use]
    pub fn with_distance(self, distance: impl Into<Quantity<LengthUnit>>) -> Self {
        Self { distance: Some(distance.into()), ..self }
    }

    /// Sets the load.
    #[must_use]
    pub fn with_load(self, load: impl Into<Quantity<LoadUnit>>) -> Self {
        Self { load: Some(load.into()), ..self }
    }

    /// Sets the targets.
    #[must_use]
    pub fn with_targets(self, targets: Targets) -> Self {
        Self { targets: Some(Box::new(targets)), ..self }
    }

    /// Its timer in `round`, from 1.
    #[inline]
    pub(crate) fn timer_in(&self, round: u32) -> Option<Timer> {
        match self.by_round.as_ref().and_then(|it| it.time.as_ref()) {
            Some(time) => Some(self.timer?.map(|first| time.in_round(first, round))),
            None => self.timer,
        }
    }

    /// This movement, then its alternatives.
    pub(crate) fn options(&self) -> impl Iterator<Item = &Self> {
        iter::once(self).chain(&self.alternatives)
    }

    /// Whether it takes the reps that a loop hands down, as it does not say how much to do.
    pub(crate) fn inherits_reps(&self) -> bool {
        !self.has_own_work()
    }

    /// Whether it says how much to do.
    pub(crate) fn has_own_work(&self) -> bool {
        self.timer.is_some() || self.has_count()
    }

    /// Whether it has reps, calories or a distance.
    pub(crate) fn has_count(&self) -> bool {
        self.reps.is_some() || self.calories.is_some() || self.distance.is_some()
    }

    pub(crate) fn has_quantity(&self) -> bool {
        self.has_own_work() || self.load.is_some() || self.height.is_some()
    }

    /// Whether its load helps the athlete, so that less is better. With none written, a name such
    /// as `Assisted dips` says so.
    pub(crate) fn is_assisted(&self) -> bool {
        match self.load {
            Some(_) => self.loading.as_ref().is_some_and(|it| it.assisted),
            None => self.name.get(..9).is_some_and(|it| it.eq_ignore_ascii_case("assisted ")),
        }
    }

    /// Whether it is some reps of a lift. A percentage makes a lift of any name.
    pub(crate) fn is_a_set_of_a_lift(&self) -> bool {
        self.timer.is_none()
            && self.distance.is_none()
            && self.calories.is_none()
            && (self.load.is_some_and(|it| it.unit == LoadUnit::Percent)
                || catalogue::describe(&self.name).is_a_lift())
    }

    /// Whether any of its options is timed.
    pub(crate) fn is_timed(&self) -> bool {
        self.options().any(|option| option.timer.is_some())
    }

    /// Whether it asks for as many reps or calories as possible.
    pub(crate) fn is_max_effort(&self) -> bool {
        self.reps == Some(Value::Open) || self.calories == Some(Value::Open)
    }

    /// Whether it asks for as long a distance as possible.
    pub(crate) fn is_max_distance(&self) -> bool {
        self.distance.is_some_and(|it| it.amount == Value::Open)
    }

    /// Whether it is a distance and no count, so that all of it is worth one rep.
    pub(crate) fn is_a_distance(&self) -> bool {
        self.distance.is_some() && self.reps.is_none() && self.calories.is_none()
    }

    /// Whether its reps are calories.
    pub(crate) fn is_in_calories(&self) -> bool {
        self.calories.is_some() && self.reps.is_none()
    }

    /// Whether no more may be done of it than is written, as may of `5+` or `6-10`.
    pub(crate) fn has_set_count(&self) -> bool {
        let is_set = |it: Value<u32>| matches!(it, Value::Exactly(_) | Value::Pair { .. });
        self.reps.or(self.calories).is_none_or(is_set)
    }

    /// Whether it lasts for a countdown, and says nothing of how much to do in that time.
    pub(crate) fn is_only_timed(&self) -> bool {
        !self.has_count() && self.timer.and_then(Timer::countdown).is_some()
    }

    /// Whether it is a position to hold for as long as possible.
    pub(crate) fn is_max_hold(&self) -> bool {
        self.has_no_limit() && catalogue::describe(&self.name).is_a_hold()
    }

    /// Whether neither a time nor an amount says when to stop.
    pub(crate) fn has_no_limit(&self) -> bool {
        matches!(self.timer, None | Some(Timer::CountUp(None)))
            && (self.reps == Some(Value::Open) || !self.has_count())
    }
}
