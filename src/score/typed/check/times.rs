//! Checks a typed time, or how far an athlete got who did not finish, as in `capped 80`.

use alloc::vec::Vec;

use super::lists::{entries, listed};
use super::rounds::{reps_in_rounds, rounds_and_reps};
use crate::program::{Length, LengthUnit, Millis, ScoreKind, Sets};
use crate::runtime::protocol::{End, Entered};
use crate::runtime::work::Workload;
use crate::score::contest::Better;
use crate::score::plausible::Excess;
use crate::score::sets::{combine, combine_all};
use crate::score::typed::error::Refusal;
use crate::score::typed::said::Value::{
    self, Bare, Length as Far, Of, Plus, Reps, Rounds, Short, Time,
};
use crate::score::typed::said::{MOST_MINUTES, Said, whole};
use crate::score::written::Written;

/// Hours and minutes are no reading of a time that is more than this many times the least.
const SLOWEST: u32 = 20;

pub fn race(
    said: &Said,
    end: Option<End>,
    written: &Written<'_>,
    slack: u64,
) -> Result<Entered, Refusal> {
    let is_the_cap = |time| written.own_cap() == Some(time);
    match (&said.values[..], end) {
        // `capped at 10:00`, `10:00 (80 reps)`
        (&[Time(cap)], Some(_)) if is_the_cap(cap) => Ok(Entered::default()),
        (&[Time(cap), Plus, ..], _) if is_the_cap(cap) => Err(Refusal::ShortOrDone),
        (&[Time(cap), Bare(_) | Reps(_) | Far(_), ..], _) if is_the_cap(cap) => {
            progress(&said.values[1..], written)
        }
        (&[time @ Time(_), Short(short)], None | Some(End::Unfinished)) => {
            let all = written.reps_to_fall_short_of().ok_or(Refusal::Unreadable)?;
            let reps = all.checked_sub(whole(short)?).ok_or(Refusal::TooManyReps(all))?;
            let timed = self::time(
                &Said { values: [time].into(), ends: Vec::new(), ..*said },
                written,
                slack,
            )?;
            Ok(if reps == all {
                timed
            } else {
                Entered { end: End::Unfinished, reps: Some(reps), ..timed }
            })
        }
        (values, Some(_)) if values.iter().any(|it| matches!(it, Time(_))) => {
            with_capped_sets(said, written, slack)
        }
        ([Time(_), ..], None) => time(said, written, slack),
        ([Bare(_)], None) => Err(Refusal::BareTime),
        ([Far(far)], None)
            if far.unit == LengthUnit::Meters && far.amount <= MOST_MINUTES.into() =>
        {
            Err(Refusal::MinutesOrMeters)
        }
        (values, _) => progress(values, written),
    }
}

pub fn time(said: &Said, written: &Written<'_>, slack: u64) -> Result<Entered, Refusal> {
    let contest = written.contest;
    // With no rests, the times of the rounds add up to the whole.
    let adds_up = !written.work.has_rest && written.is_one_series();
    if contest.sets.is_none() && said.values.len() > 1 && !adds_up {
        return Err(Refusal::Unreadable);
    }
    let times = listed(&said.values, written, |value| match value {
        Time(Millis::ZERO) if contest.kind == ScoreKind::Time => Err(Refusal::NoTime),
        Time(time) => Ok(u64::from(time.as_millis())),
        Bare(_) => Err(Refusal::BareTime),
        _ => Err(Refusal::Unreadable),
    })?;
    if times.len() > 1 && contest.kind == ScoreKind::Time {
        let sets = written.sets().unwrap_or_default();
        times
            .iter()
            .zip(&sets)
            .try_for_each(|(&time, set)| check_set(time, set, written, slack))?;
    }
    let better = contest.better();
    let of = |sets, better| Millis::at_most(combine_all(sets, better, &times));
    let time = of(contest.sets.unwrap_or(Sets::Sum), better);
    let are_of_sets =
        times.len() > 1 || (contest.sets.is_some_and(|it| it != Sets::Sum) && !said.is_in_all);
    if let Some(interval) =
        written.interval().filter(|&it| are_of_sets && of(Sets::Best, Better::More) > it)
    {
        return Err(Refusal::PastInterval(interval));
    } else if of(Sets::Sum, better) > written.cap() {
        return Err(Refusal::PastCap(written.cap()));
    } else if said.clock.is_some_and(|clock| clock < time) {
        return Err(Refusal::TimesDisagree);
    }
    Ok(Entered {
        time_ms: Some(time),
        clock_ms: said.clock,
        is_in_all: said.is_in_all,
        ..Entered::default()
    })
}

fn check_set(
    time: u64,
    set: &Workload<'_>,
    written: &Written<'_>,
    slack: u64,
) -> Result<(), Refusal> {
    match (written.least_for(set) / slack, written.interval()) {
        (least, _) if time < least => Err(Excess::Speed(Millis::at_most(least)).into()),
        (_, Some(interval)) if Millis::at_most(time) > interval => {
            Err(Refusal::PastInterval(interval))
        }
        _ => Ok(()),
    }
}

/// Why a time that is too fast is refused, where it may have been meant in another way.
pub fn other_reading(excess: Excess, said: &Said, written: &Written<'_>) -> Refusal {
    let (Excess::Speed(least), &[Time(time)], false) = (excess, &said.values[..], said.is_in_all)
    else {
        return excess.into();
    };
    let times = |factor: u64| Millis::at_most(u64::from(time.as_millis()).saturating_mul(factor));
    let slowest =
        Millis::at_most(u64::from(least.as_millis()) * u64::from(SLOWEST)).min(written.cap());
    let is_of_efforts = written.contest.sets == Some(Sets::Sum) || written.is_all_distance();
    if is_of_efforts && entries(written).is_some_and(|sets| times(sets) >= least) {
        Refusal::OneSet
    } else if (least..=slowest).contains(&times(60)) && time.as_secs() >= 60 {
        Refusal::HoursOrMinutes
    } else {
        excess.into()
    }
}

/// `1:45, 1:50, capped 400m`: a list in which some sets have no time, and may say how far they got.
fn with_capped_sets(said: &Said, written: &Written<'_>, slack: u64) -> Result<Entered, Refusal> {
    let sets = written
        .sets()
        .filter(|it| it.len() > 1 && written.is_one_series())
        .ok_or(Refusal::Unreadable)?;
    // Each set has a time, or else whatever follows its word.
    let mut results: Vec<Result<Millis, Option<Value>>> = Vec::new();
    for position in 0..=said.values.len() {
        results.extend(said.ends.iter().filter(|&&it| it == position).map(|_| Err(None)));
        match (said.values.get(position), results.last_mut()) {
            (Some(&Time(time)), _) => results.push(Ok(time)),
            (Some(&value), Some(Err(progress @ None))) => *progress = Some(value),
            (None, _) => {}
            _ => return Err(Refusal::Unreadable),
        }
    }
    if results.len() != sets.len() {
        return Err(Refusal::SetCount(results.len(), sets.len() as u64));
    }
    let (mut reps, mut reach) = (0_u64, 0_u64);
    for (result, set) in results.iter().zip(&sets) {
        let all = written.reps_of(set);
        let far = set.reach();
        let done = match (*result, written.is_all_distance()) {
            (Ok(time), _) => {
                check_set(time.as_millis().into(), set, written, slack).map(|()| (all, far))?
            }
            (Err(None), _) => (0, 0),
            (Err(Some(Far(own))), true) if own.reach() > far => {
                return Err(Refusal::TooFar(Length::of_reach(far, own.unit)));
            }
            (Err(Some(Far(own))), true) => (0, own.reach()),
            (Err(Some(_)), true) => return Err(Refusal::RepsOrMeters),
            (Err(Some(Bare(own) | Reps(own))), _) if whole(own)? <= all => (whole(own)?, 0),
            (Err(Some(Short(own))), _) if whole(own)? <= all => (all - whole(own)?, 0),
            (Err(Some(Bare(_) | Reps(_) | Short(_))), _) => return Err(Refusal::PastRound),
            (Err(Some(_)), _) => return Err(Refusal::Unreadable),
        };
        (reps, reach) = (reps.saturating_add(done.0), reach.saturating_add(done.1));
    }
    let times = results.iter().map(|it| it.ok().map(|time| time.as_millis().into()));
    let one_set = written.contest.sets.and_then(|it| combine(it, Better::Less, times, 0));
    Ok(match (one_set, written.length_unit().filter(|_| written.is_all_distance())) {
        (Some(time), _) => Entered { time_ms: Some(Millis::at_most(time)), ..Entered::default() },
        (None, Some(unit)) => {
            Entered { distance: Some(Length::of_reach(reach, unit)), ..unfinished(written) }
        }
        (None, None) => Entered { reps: Some(reps), ..unfinished(written) },
    })
}

fn progress(values: &[Value], written: &Written<'_>) -> Result<Entered, Refusal> {
    let most = written.most_reps();
    let (reps, far) = match *values {
        [Far(far)] if written.is_all_distance() => return covered(far, written),
        [Bare(_)] | [Short(_)] if written.is_all_distance() => return Err(Refusal::RepsOrMeters),
        [Short(short)] => (short_of_all(short, written)?, None),
        [Plus, Bare(_) | Reps(_)] => return Err(Refusal::ShortOrDone),
        [Bare(reps) | Reps(reps)] => (whole(reps)?, None),
        [Bare(reps) | Reps(reps), Of, Bare(all) | Reps(all)] if Some(whole(all)?) == most => {
            (whole(reps)?, None)
        }
        [Far(far)] if written.reach_of(1) >= far.reach() => (0, Some(far)),
        [Far(_)] | [Bare(_), Plus, Far(_)] if written.length_unit().is_some() => {
            return Err(Refusal::WhichDistance);
        }
        [Reps(reps), Plus, Far(far)] | [Reps(reps), Far(far)] => (whole(reps)?, Some(far)),
        [rounds @ Rounds(_), Plus, Far(far)] => {
            let up_to_it = [rounds, Plus, Far(Length::new(0, far.unit))];
            (reps_in_rounds(rounds_and_reps(&up_to_it, written)?, written)?, Some(far))
        }
        _ => (reps_in_rounds(rounds_and_reps(values, written)?, written)?, None),
    };
    if let Some(most) = most.filter(|&most| reps > most) {
        return Err(Refusal::TooManyReps(most));
    }
    let next = far.map_or(0, |_| {
        written.reach_of(reps.saturating_add(1)).saturating_sub(written.reach_of(reps))
    });
    let (reps, distance) = match far {
        Some(_) if next == 0 => return Err(Refusal::Unreadable),
        Some(far) if far.reach() > next => {
            return Err(Refusal::TooFar(Length::of_reach(next, far.unit)));
        }
        Some(far) if far.reach() == next => (reps + 1, None),
        far => (reps, far),
    };
    Ok(Entered { reps: Some(reps), distance, ..unfinished(written) })
}

/// The reps of an athlete who is so many thousandths `short` of them all.
pub fn short_of_all(short: u64, written: &Written<'_>) -> Result<u64, Refusal> {
    let most = written.most_reps().ok_or(Refusal::Unreadable)?;
    most.checked_sub(whole(short)?).ok_or(Refusal::TooManyReps(most))
}

fn covered(far: Length, written: &Written<'_>) -> Result<Entered, Refusal> {
    match written.reach_of(written.most_reps().unwrap_or(0)) {
        all if far.reach() > all => Err(Refusal::TooFar(Length::of_reach(all, far.unit))),
        _ => Ok(Entered { distance: Some(far), ..unfinished(written) }),
    }
}

fn unfinished(written: &Written<'_>) -> Entered {
    Entered {
        end: if written.has_cap() { End::Capped } else { End::Unfinished },
        ..Entered::default()
    }
}
