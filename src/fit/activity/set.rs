//! One set or rest of an activity.

use core::ops::Range;

use crate::program::Millis;
use crate::runtime::work::Amounts;

pub struct SetDone<'a> {
    /// When it was done: first by the run's clock, and in the end by the activity's timer.
    pub readings: Range<Millis>,
    /// What was done, unless it is a rest.
    pub work: Option<Amounts<'a>>,
    /// The position of its round, if it is a step in one.
    pub round: Option<usize>,
}

impl<'a> SetDone<'a> {
    /// Work that had no press of its own.
    pub fn untimed(amounts: Amounts<'a>, at: Millis) -> Self {
        Self { readings: at..at, work: Some(amounts), round: None }
    }
}

pub fn is_some_work(amounts: &Amounts<'_>) -> bool {
    amounts.reps > 0 || amounts.reach > 0
}
