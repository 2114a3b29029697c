//! Checks a typed score of intervals or of reps against the workout.

use alloc::vec::Vec;

use super::lists::{entries, listed};
use super::rounds::{reps_in_rounds, rounds_and_reps};
use super::times::short_of_all;
use crate::program::{Amount, Sets};
use crate::runtime::protocol::Entered;
use crate::score::contest::Better;
use crate::score::sets::combine_all;
use crate::score::typed::error::Refusal;
use crate::score::typed::said::Value::{
    self, Bare, Intervals, Of, Plus, Reps, Rounds, Short, Time,
};
use crate::score::typed::said::{Said, amount, count, whole, within_limit};
use crate::score::written::Written;

pub fn intervals(values: &[Value], written: &Written<'_>) -> Result<Entered, Refusal> {
    let nodes = written.work.nodes();
    let alternating = written.counted_loop().map(|id| &nodes[id]).filter(|it| it.alternates());
    let (turns, planned) = (alternating.map_or(1, |it| it.groups().into()), written.planned_sets());
    let number = |value| match value {
        Bare(number) => whole(number),
        Intervals(count) | Rounds(count) => Ok(count.into()),
        _ => Err(Refusal::Unreadable),
    };
    let (done, all) = match *values {
        // All the rounds of intervals that alternate are not as many as the intervals.
        [Bare(done)] if turns > 1 && planned == whole(done)?.checked_mul(turns) => {
            return Err(Refusal::RoundsOrIntervals);
        }
        [done] => (number(done)?, None),
        [done, Of, all] => (number(done)?, Some(number(all)?)),
        _ => return Err(Refusal::Unreadable),
    };
    let is_in_rounds = matches!(values.last(), Some(Rounds(_)))
        && all.map_or(Some(done.saturating_mul(turns)) <= planned, |all| Some(all) != planned);
    let scaled = |number: u64| number.saturating_mul(if is_in_rounds { turns } else { 1 });
    match (scaled(done), all.map(scaled), planned) {
        (_, Some(all), Some(planned)) if all != planned => {
            Err(Refusal::TooMany(planned, "intervals"))
        }
        (done, Some(all), _) | (done, _, Some(all)) if done > all => {
            Err(Refusal::TooMany(all, "intervals"))
        }
        (done, all, _) => {
            let counted = |number: u64| count(number.saturating_mul(1000));
            Ok(Entered {
                rounds: Some(counted(done)?),
                intervals_begun: all.map(counted).transpose()?,
                ..Entered::default()
            })
        }
    }
}

pub fn reps(said: &Said, written: &Written<'_>) -> Result<Entered, Refusal> {
    let (values, most) = (&said.values[..], written.most_reps_under_cap());
    let in_all =
        |reps, tiebreak_ms| Entered { reps: Some(reps), tiebreak_ms, ..Entered::default() };
    let is_in_rounds = values.iter().any(|it| matches!(it, Rounds(_)))
        || (values.contains(&Plus)
            && (written.work.has_no_end
                || entries(written) != Some(values.len().div_ceil(2) as u64)));
    let entered = match (values, most) {
        // Who finishes such a workout gives a time, which decides among the finishers.
        (&[Time(time)], Some(most)) => in_all(most, Some(time)),
        (&[Bare(reps) | Reps(reps), Time(time)], Some(_)) => in_all(whole(reps)?, Some(time)),
        (&[Short(short)], Some(_)) => in_all(short_of_all(short, written)?, None),
        ([Plus, ..], Some(_)) => return Err(Refusal::ShortOrDone),
        _ if is_in_rounds => {
            in_all(reps_in_rounds(rounds_and_reps(values, written)?, written)?, None)
        }
        _ => of_sets(said, written)?,
    };
    let entered = match said.lowest.filter(|_| written.contest.sets == Some(Sets::Worst)) {
        // The other number is then the reps in all.
        Some(lowest) => Entered {
            reps: entered.reps.or(entered.set_reps.and_then(Amount::whole).map(u64::from)),
            set_reps: Some(amount(lowest.saturating_mul(1000))?),
            ..entered
        },
        None => entered,
    };
    let (reps, lowest) = (entered.reps.unwrap_or(0), said.lowest.or(entered.lowest));
    // A cap may leave out intervals that are written.
    let intervals = if written.has_cap() { 1 } else { written.fewest_passes() };
    if let Some(most) = most.filter(|&most| reps > most) {
        return Err(Refusal::TooManyReps(most));
    } else if entered.reps.is_some_and(|reps| lowest.unwrap_or(0).saturating_mul(intervals) > reps)
    {
        return Err(Refusal::LowestTooHigh);
    }
    within_limit(reps.saturating_sub(written.counted_reps()))?;
    Ok(Entered { lowest, ..entered })
}

/// The reps that count, or those of each set.
fn of_sets(said: &Said, written: &Written<'_>) -> Result<Entered, Refusal> {
    let list: Vec<u64> = listed(&said.values, written, |it| match it {
        Bare(thousandths) | Reps(thousandths) => Ok(thousandths),
        _ => Err(Refusal::Unreadable),
    })?;
    let (contest, is_a_list) = (written.contest, list.len() > 1);
    let sets = contest.sets.filter(|_| !said.is_in_all);
    // A set is typed for one side, as it is written. A total is of both.
    let is_for_one_side = is_a_list || (written.has_a_max_on_each_side() && !said.is_in_all);
    let sides = if is_for_one_side { written.typed_sides() } else { 1 };
    if sets != Some(Sets::Mean) || is_a_list {
        list.iter().try_for_each(|&it| whole(it).map(drop))?;
    }
    let of = |sets| combine_all(sets, Better::More, &list);
    let set_work = match written.has_set_work_beside_a_max() && !said.is_in_all {
        true if written.work.has_no_end && sets.is_none() => return Err(Refusal::MaxOrAll),
        true => written.counted_reps(),
        false => 0,
    };
    let is_of_one_movement = contest.is_a_tabata && contest.work.len() == 1;
    Ok(Entered {
        reps: (sets.is_none() || is_a_list)
            .then(|| set_work.saturating_add(of(Sets::Sum) / 1000 * sides)),
        lowest: (is_of_one_movement && is_a_list).then(|| of(Sets::Worst) / 1000 * sides),
        set_reps: sets
            .map(|it| within_limit(of(it) / 1000).map(|_| Amount::at_most(of(it))))
            .transpose()?,
        ..Entered::default()
    })
}
