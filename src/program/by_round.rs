//! Amounts that change from one round to the next.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Amount, Millis, Value, limits};

/// How a movement's amounts change after round 1 of the nearest loop that has rounds.
///
/// Round 1 has the movement's own amounts, which also give the units.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ByRound {
    /// Its reps.
    pub reps: Option<Progression<Value<u32>, u32>>,
    /// Its calories.
    pub calories: Option<Progression<Value<u32>, u32>>,
    /// Its distance.
    pub distance: Option<Progression<Value<Amount>, Amount>>,
    /// Its load.
    pub load: Option<Progression<Value<Amount>, Amount>>,
    /// The length of its timer.
    pub time: Option<Progression<Millis, Millis>>,
}

/// How one amount, of the type `T`, goes on after round 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(rename = "Progression_{Increment}")
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Progression<T, Increment> {
    /// `30>20>10`: the amounts of round 2 and on, of which there is at least one. The last holds
    /// for any further rounds.
    Then(Vec<T>),
    /// `5>+5`: each round has this much more than the one before.
    Add(Increment),
}

impl ByRound {
    pub(crate) const NONE: Self =
        Self { reps: None, calories: None, distance: None, load: None, time: None };

    /// How many rounds after the first have a count, a distance or a load that is listed.
    pub(crate) fn longest_list(&self) -> u32 {
        fn length<T, Increment>(progression: &Option<Progression<T, Increment>>) -> usize {
            if let Some(Progression::Then(later)) = progression { later.len() } else { 0 }
        }
        let counts = length(&self.reps).max(length(&self.calories));
        counts.max(length(&self.distance)).max(length(&self.load)) as u32
    }
}

/// An amount that a [`Progression`] can add to. It stops growing at its limit.
pub(crate) trait Grows<Increment>: Copy {
    fn grown(self, step: Increment, times: u32) -> Self;
}

impl<T: Copy, Increment: Copy> Progression<T, Increment> {
    /// The amount in `round`, from 1, if that of round 1 is `first`.
    pub(crate) fn in_round(&self, first: T, round: u32) -> T
    where
        T: Grows<Increment>,
    {
        let completed = round.saturating_sub(1);
        match self {
            Self::Then(later) => {
                later[..later.len().min(completed as usize)].last().copied().unwrap_or(first)
            }
            Self::Add(step) => first.grown(*step, completed),
        }
    }
}

impl Grows<u32> for u32 {
    fn grown(self, step: u32, times: u32) -> Self {
        self.saturating_add(step.saturating_mul(times))
    }
}

impl Grows<Amount> for Amount {
    fn grown(self, step: Amount, times: u32) -> Self {
        Self::from_thousandths(self.thousandths().grown(step.thousandths(), times))
            .unwrap_or(Self::MAX)
    }
}

impl Grows<Millis> for Millis {
    fn grown(self, step: Millis, times: u32) -> Self {
        Self::from_millis(self.as_millis().grown(step.as_millis(), times)).min(limits::LONGEST_TIME)
    }
}

impl<T: Grows<T>> Grows<T> for Value<T> {
    fn grown(self, step: T, times: u32) -> Self {
        self.try_map(|number| Some(number.grown(step, times))).unwrap_or(self)
    }
}
