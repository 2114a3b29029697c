//! A time, or how far an athlete got who has none.

use super::lists::listed;
use super::rounds::{reps_in_rounds, rounds_and_reps};
use crate::program::{Length, LengthUnit, Millis, ScoreKind, Sets};
use crate::runtime::protocol::{End, Entered};
use crate::score::sets::{Better, combine};
use crate::score::typed::error::Refusal;
use crate::score::typed::said::Value::{
    self, Bare, Length as Far, Of, Plus, Reps, Rounds, Short, Time,
};
use crate::score::typed::said::{Said, whole};
use crate::score::written::Written;

/// A larger number before `m` is no time.
const MOST_MINUTES: u16 = 240;

pub fn race(said: &Said, end: Option<End>, written: &Written<'_>) -> Result<Entered, Refusal> {
    let is_the_cap = |time| written.own_cap() == Some(time);
    match (&said.values[..], end) {
        // `capped at 10:00`, `10:00 (80 reps)`
        (&[Time(cap)], Some(_)) if is_the_cap(cap) => Ok(Entered::default()),
        (&[Time(cap), Plus, ..], _) if is_the_cap(cap) => Err(Refusal::ShortOrDone),
        (&[Time(cap), Bare(_) | Reps(_) | Far(_), ..], _) if is_the_cap(cap) => {
            progress(&said.values[1..], written)
        }
        ([Time(_), ..], None) => time(said, written),
        ([Bare(_)], None) => Err(Refusal::BareTime),
        ([Far(far)], None)
            if far.unit == LengthUnit::Meters && far.amount <= MOST_MINUTES.into() =>
        {
            Err(Refusal::MinutesOrMeters)
        }
        (values, _) => progress(values, written),
    }
}

pub fn time(said: &Said, written: &Written<'_>) -> Result<Entered, Refusal> {
    let contest = written.contest;
    if contest.sets.is_none() && said.values.len() > 1 {
        return Err(Refusal::Unreadable);
    }
    let times = listed(&said.values, written, |value| match value {
        Time(Millis::ZERO) if contest.kind == ScoreKind::Time => Err(Refusal::NoTime),
        Time(time) => Ok(u64::from(time.as_millis())),
        Bare(_) => Err(Refusal::BareTime),
        _ => Err(Refusal::Unreadable),
    })?;
    let better = Better::of_time(contest.kind);
    let of = |sets, better| Millis::at_most(combine(sets, better, times.iter().copied(), 0));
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
