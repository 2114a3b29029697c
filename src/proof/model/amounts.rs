//! The reference model's amounts: what a step asks for in one round.

use super::tree::Leaf;
use crate::program::{Movement, Progression, Value};
use crate::{Division, Millis, Timer};

/// The reps that `movement` is worth in `round`, unless it does not say.
pub fn worth(
    movement: &Movement,
    round: u32,
    inherited: Option<u32>,
    division: Option<Division>,
) -> Option<u32> {
    let Movement { timer, reps, calories, distance, by_round, .. } = movement;
    if (timer, reps, calories, distance) == (&None, &None, &None, &None) {
        return inherited;
    }
    let by_round = by_round.as_deref().cloned().unwrap_or_default();
    let count = |first: Option<Value<u32>>, later: Option<Progression<Value<u32>, u32>>| {
        let (value, added) = in_round(first?, later, round);
        let number = match value {
            Value::Exactly(number) | Value::Range(number, _) | Value::AtLeast(number) => number,
            Value::Pair { men, first, .. } if division.unwrap_or(first) == Division::Men => men,
            Value::Pair { women, .. } => women,
            Value::Open => return None,
        };
        Some(number + added.map_or(0, |it| it * (round - 1)))
    };
    let is_open = [reps, calories].contains(&&Some(Value::Open));
    (count(*reps, by_round.reps).or(count(*calories, by_round.calories)))
        .or(distance.filter(|_| !is_open).map(|_| 1))
}

/// How long `step` lasts in `round` unless it is pressed. `worked` is the work since the latest
/// rest, and the last statement of that.
pub fn countdown(step: &Leaf, round: u32, worked: [u32; 2]) -> Option<u32> {
    match step.timer? {
        Timer::Countdown(first) | Timer::Locked(first) => {
            let later = step.movements.first().and_then(|it| it.by_round.clone()?.time);
            Some(time_in_round(first, later, round))
        }
        Timer::Proportional(it) => {
            let worked = worked[usize::from(it.of_last_step)];
            Some((worked * u32::from(it.rest) / u32::from(it.work)).max(1000))
        }
        Timer::CountUp(_) => None,
    }
}

pub fn time_in_round(first: Millis, later: Option<Progression<Millis, Millis>>, round: u32) -> u32 {
    let (length, added) = in_round(first, later, round);
    length.as_millis() + added.map_or(0, |it| it.as_millis() * (round - 1))
}

/// The amount that is listed for `round`, and what each round adds to it.
fn in_round<T: Copy, Added>(
    first: T,
    later: Option<Progression<T, Added>>,
    round: u32,
) -> (T, Option<Added>) {
    match later {
        Some(Progression::Then(later)) => {
            (later.into_iter().take(round as usize - 1).next_back().unwrap_or(first), None)
        }
        Some(Progression::Add(added)) => (first, Some(added)),
        None => (first, None),
    }
}
