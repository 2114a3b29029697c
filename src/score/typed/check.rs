//! Holds what was said against the workout, kind by kind.

use alloc::vec::Vec;

use super::error::Refusal;
use super::said::Value::{Bare, By, Length as Far, Load as Heavy, Of, Plus, Reps, Rounds, Time};
use super::said::{Said, Value, count, whole};
use crate::program::{Amount, Length, LengthUnit, Load, Millis, Repeat, ScoreKind, Sets, limits};
use crate::runtime::entered::{End, Entered};
use crate::score::sets::{Better, combine, combine_loads};
use crate::score::written::Written;

/// Nobody does more than a rep a second for long, nor runs faster than this many metres in one.
const METERS_A_SECOND: u64 = 8;

/// Fewer metres than this are no score, so a bare number below it must be in another unit.
const SHORTEST_BARE_DISTANCE: u64 = 100;

type Checked = Result<Entered, Refusal>;

pub fn check(said: &Said, written: &Written<'_>) -> Checked {
    let kind = written.contest.kind;
    // In `completed 12 rounds`, the word adds nothing.
    let end = said.end.filter(|&it| it != End::AsWritten || said.values.is_empty());
    let has_nothing = matches!(kind, ScoreKind::Load | ScoreKind::Distance | ScoreKind::Hold);
    let fits = (!said.is_nothing || (has_nothing && said.values.is_empty()))
        && (!said.has_miss || kind == ScoreKind::Load)
        && (said.lowest.is_none() || written.contest.is_a_tabata)
        && (said.clock.is_none() || kind == ScoreKind::Time);
    let entered = match (kind, end) {
        _ if !fits => return Err(Refusal::Unreadable),
        (_, Some(End::Capped)) if !written.has_cap() => return Err(Refusal::NoCap),
        (_, Some(End::AsWritten)) => as_written(written)?,
        (_, None) if said.values.is_empty() && !said.is_nothing => return Err(Refusal::Empty),
        _ if said.values.is_empty() => Entered::default(),
        (ScoreKind::Time, None) if matches!(said.values[0], Time(_)) => time(said, written)?,
        (ScoreKind::Time, _) => progress(&said.values, end, written)?,
        (ScoreKind::Hold, _) => time(said, written)?,
        (ScoreKind::Rounds, _) => rounds(said, written)?,
        (ScoreKind::Intervals, _) => intervals(&said.values, written)?,
        (ScoreKind::Reps, _) => reps(said, written)?,
        (ScoreKind::Load, _) => load(&said.values, written)?,
        (ScoreKind::Distance, _) => distance(&said.values, written)?,
    };
    let latest =
        entered.time_ms.filter(|_| written.contest.sets.is_none()).unwrap_or(written.longest());
    if said.tiebreak > Some(latest) {
        return Err(Refusal::TimesDisagree);
    }
    Ok(Entered { end: end.unwrap_or(entered.end), tiebreak_ms: said.tiebreak, ..entered })
}

/// It fits where the writing says all: not where rounds, reps or a load are left to the athlete.
fn as_written(written: &Written<'_>) -> Checked {
    let is_open = written
        .scored_amounts()
        .any(|it| it.picked.movement.is_max_effort() || it.picked.movement.is_max_distance());
    let entered = match written.contest.kind {
        _ if written.work.has_no_end || is_open => None,
        ScoreKind::Hold | ScoreKind::Rounds => None,
        ScoreKind::Intervals => {
            return intervals(&[Rounds(written.planned_sets().unwrap_or(0) as u32)], written);
        }
        ScoreKind::Load => written
            .heaviest()
            .filter(|_| written.contest.sets.is_none())
            .map(|it| Entered { load: Some(it), ..Entered::default() }),
        ScoreKind::Reps => {
            written.most_reps().map(|it| Entered { reps: Some(it), ..Entered::default() })
        }
        ScoreKind::Time | ScoreKind::Distance => None,
    };
    let is_enough = match written.contest.kind {
        ScoreKind::Time => true,
        ScoreKind::Hold => false,
        _ => !written.work.has_no_end && !is_open,
    };
    entered.or(is_enough.then(Entered::default)).ok_or(Refusal::Empty)
}

/// One value, or one for each set, without the marks between them.
fn listed<T>(
    values: &[Value],
    written: &Written<'_>,
    read: impl Fn(Value) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    let is_a_mark = |it: &Value| matches!(it, Plus | Of);
    if values.first().is_some_and(is_a_mark) || values.last().is_some_and(is_a_mark) {
        return Err(Refusal::Unreadable);
    }
    let list: Vec<T> =
        values.iter().filter(|it| !is_a_mark(it)).map(|&it| read(it)).collect::<Result<_, _>>()?;
    let contest = written.contest;
    let sets = if contest.parts.is_empty() {
        written.planned_sets()
    } else {
        Some(contest.parts.len() as u64)
    };
    match (list.len(), sets) {
        (1, _) => Ok(list),
        (listed, Some(sets)) if listed as u64 == sets => Ok(list),
        // Attempts at one lift.
        (_, Some(1))
            if contest.kind == ScoreKind::Load
                && !values.contains(&Of)
                && !values.contains(&Plus) =>
        {
            Ok(list)
        }
        (listed, Some(sets @ 2..)) => Err(Refusal::SetCount(listed, sets)),
        _ => Err(Refusal::Unreadable),
    }
}

fn time(said: &Said, written: &Written<'_>) -> Checked {
    if written.contest.sets.is_none() && said.values.len() > 1 {
        return Err(Refusal::Unreadable);
    }
    let times = listed(&said.values, written, |value| match value {
        Time(Millis::ZERO) if written.contest.kind == ScoreKind::Time => Err(Refusal::NoTime),
        Time(time) => Ok(u64::from(time.as_millis())),
        Bare(_) => Err(Refusal::BareTime),
        _ => Err(Refusal::Unreadable),
    })?;
    let better = if written.contest.kind == ScoreKind::Hold { Better::More } else { Better::Less };
    let of = |sets| Millis::at_most(combine(sets, better, times.iter().copied(), 0));
    let time = of(written.contest.sets.unwrap_or(Sets::Sum));
    if of(Sets::Sum) > written.cap() {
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

/// How far the athlete got in work for time.
fn progress(values: &[Value], end: Option<End>, written: &Written<'_>) -> Checked {
    let most = written.most_reps();
    let (reps, far) = match *values {
        [Bare(_)] if end.is_none() => return Err(Refusal::BareTime),
        // `capped at 10:00, 80 reps`
        [Time(cap)] if cap == written.cap() => return Ok(Entered::default()),
        [Time(cap), ref rest @ ..] if cap == written.cap() => return progress(rest, end, written),
        [Plus, Bare(short) | Reps(short)] if end == Some(End::Capped) => {
            let most = most.ok_or(Refusal::Unreadable)?;
            (most.checked_sub(whole(short)?).ok_or(Refusal::TooManyReps(most))?, None)
        }
        [Bare(reps) | Reps(reps)] => (whole(reps)?, None),
        [Bare(reps) | Reps(reps), Of, Bare(all) | Reps(all)] if Some(whole(all)?) == most => {
            (whole(reps)?, None)
        }
        [Far(far)] if written.is_all_distance() => return covered(far, written),
        [Far(far)] if written.reach_of(1) >= far.reach() => (0, Some(far)),
        [Far(_)] if written.length_unit().is_some() => return Err(Refusal::WhichDistance),
        [Bare(reps) | Reps(reps), Plus, Far(far)] | [Reps(reps), Far(far)] => {
            (whole(reps)?, Some(far))
        }
        _ => (reps_in_rounds(rounds_and_reps(values)?, written)?, None),
    };
    if let Some(most) = most.filter(|&most| reps > most) {
        return Err(Refusal::TooManyReps(most));
    }
    let next = far.map_or(0, |_| written.reach_of(reps + 1) - written.reach_of(reps));
    let (reps, distance) = match far {
        Some(_) if next == 0 => return Err(Refusal::Unreadable),
        Some(far) if far.reach() > next => return Err(too_far(next, far.unit)),
        Some(far) if far.reach() == next => (reps + 1, None),
        far => (reps, far),
    };
    Ok(Entered { reps: Some(reps), distance, ..unfinished(written) })
}

fn covered(far: Length, written: &Written<'_>) -> Checked {
    match written.reach_of(written.most_reps().unwrap_or(0)) {
        all if far.reach() > all => Err(too_far(all, far.unit)),
        _ => Ok(Entered { distance: Some(far), ..unfinished(written) }),
    }
}

fn too_far(reach: u64, unit: LengthUnit) -> Refusal {
    Refusal::TooFar(Length::new(Length::amount_in(unit, reach), unit))
}

fn unfinished(written: &Written<'_>) -> Entered {
    Entered {
        end: if written.has_cap() { End::Capped } else { End::Unfinished },
        ..Entered::default()
    }
}

/// `12+7`, `12 rounds 7 reps` or `12 rounds`.
fn rounds_and_reps(values: &[Value]) -> Result<(u32, u64), Refusal> {
    match *values {
        [Rounds(rounds)] => Ok((rounds, 0)),
        [Rounds(rounds), Bare(reps) | Reps(reps)]
        | [Rounds(rounds), Plus, Bare(reps) | Reps(reps)] => Ok((rounds, whole(reps)?)),
        [Bare(rounds), Plus, Bare(reps) | Reps(reps)] => Ok((count(rounds)?, whole(reps)?)),
        [Bare(_), Bare(_)] | [Bare(_), Of, Bare(_)] => Err(Refusal::NoPlus),
        _ => Err(Refusal::Unreadable),
    }
}

/// The reps up to the end of some rounds, and those beyond.
fn reps_in_rounds((rounds, extra): (u32, u64), written: &Written<'_>) -> Result<u64, Refusal> {
    let is_set =
        written.scored_amounts().all(|it| it.picked.movement.has_set_count() && it.reps > 0);
    let (id, passes) = written.counted_loops().next().ok_or(Refusal::Unreadable)?;
    let nodes = written.work.program.nodes();
    let all = written.work.rounds_in(&nodes[id]);
    if !is_set || written.counted_loop().is_none() || (all.is_some() && passes.count() > 1) {
        return Err(Refusal::UnequalRounds);
    } else if let Some(all) = all.filter(|&all| rounds > all) {
        return Err(Refusal::TooMany(all.into(), "rounds"));
    }
    let mut before = written.work.clone();
    before.shares.retain(|it| nodes[it.node].work.end <= nodes[id].work.start);
    let counted = |sum: u64, reps| sum.saturating_add(reps);
    let in_rounds = written.reps_of(&written.rounds_and(id, rounds, 0).done);
    Ok([written.reps_of(&before), in_rounds].into_iter().fold(extra, counted))
}

fn rounds(said: &Said, written: &Written<'_>) -> Checked {
    let (rounds, extra) = match said.values[..] {
        [Bare(number)] if may_be_rounds(whole(number)?, written) => {
            return Err(Refusal::RoundsOrReps);
        }
        [Bare(reps) | Reps(reps)] => {
            let id = written.counted_loop().ok_or(Refusal::UnequalRounds)?;
            let fill = written.first(within_limit(whole(reps)?)?);
            let rounds = fill.rounds.iter().find(|it| it.node == id);
            (rounds.map_or(0, |it| it.count), whole(reps)? - rounds.map_or(0, |it| it.reps))
        }
        _ if said.is_uneven => rounds_and_reps(&said.values)?,
        _ => {
            let (rounds, extra) = rounds_and_reps(&said.values)?;
            written.carried(rounds, within_limit(extra)?)
        }
    };
    Ok(Entered {
        rounds: Some(rounds),
        reps: Some(extra),
        is_uneven: said.is_uneven,
        ..Entered::default()
    })
}

fn within_limit(reps: u64) -> Result<u64, Refusal> {
    if reps <= limits::NUMBER.into() { Ok(reps) } else { Err(Refusal::OutOfRange) }
}

/// Whether anybody could do so many rounds in the time, or in an hour if there is none.
fn may_be_rounds(number: u64, written: &Written<'_>) -> bool {
    let (Some(id), Ok(rounds @ 1..=limits::NUMBER)) =
        (written.counted_loop(), u32::try_from(number))
    else {
        return false;
    };
    let nodes = written.work.program.nodes();
    let length =
        |(id, passes): &(_, crate::runtime::share::Passes)| match nodes[*id].header()?.repeat {
            Repeat::Amrap(length) => Some(passes.count().saturating_mul(length.as_secs().into())),
            _ => None,
        };
    let seconds = written.work.loops.iter().filter_map(length).reduce(u64::saturating_add);
    let meter = Length::new(Amount::ONE, LengthUnit::Meters).reach();
    let work = written.rounds_and(id, rounds, 0).done;
    let least = work.amounts().map(|it| it.reps.max(it.reach / meter / METERS_A_SECOND));
    least.fold(0, u64::saturating_add) <= seconds.unwrap_or(3600)
}

fn intervals(values: &[Value], written: &Written<'_>) -> Checked {
    let number = |value| match value {
        Bare(number) => count(number),
        Rounds(count) => Ok(count),
        _ => Err(Refusal::Unreadable),
    };
    let (done, all) = match *values {
        [done] => (number(done)?, None),
        [done, Of, all] => (number(done)?, Some(u64::from(number(all)?))),
        _ => return Err(Refusal::Unreadable),
    };
    match (written.planned_sets(), all) {
        (Some(planned), Some(all)) if all != planned => {
            Err(Refusal::SetCount(all as usize, planned))
        }
        (Some(all), _) | (_, Some(all)) if u64::from(done) > all => {
            Err(Refusal::TooMany(all, "intervals"))
        }
        _ => Ok(Entered {
            rounds: Some(done),
            intervals_begun: all.map(|it| it as u32),
            ..Entered::default()
        }),
    }
}

fn reps(said: &Said, written: &Written<'_>) -> Checked {
    let is_in_rounds = said.values.iter().any(|it| matches!(it, Rounds(_)))
        || (matches!(said.values[..], [_, Plus, _])
            && written.planned_sets() != Some(2)
            && written.contest.parts.len() != 2);
    let list = match is_in_rounds {
        true => Vec::from([
            reps_in_rounds(rounds_and_reps(&said.values)?, written)?.saturating_mul(1000)
        ]),
        false => listed(&said.values, written, |it| match it {
            Bare(reps) | Reps(reps) => Ok(reps),
            _ => Err(Refusal::Unreadable),
        })?,
    };
    let sum = combine(Sets::Sum, Better::More, list.iter().copied(), 0);
    let sets = written.contest.sets.filter(|_| !said.is_in_all && !is_in_rounds);
    let set_reps = sets.map(|it| combine(it, Better::More, list.iter().copied(), 0));
    if sets != Some(Sets::Mean) || list.len() > 1 {
        list.iter().try_for_each(|&it| whole(it).map(drop))?;
    }
    let reps = (sets.is_none() || list.len() > 1).then_some(sum / 1000);
    let is_one_tabata = written.contest.is_a_tabata
        && list.len() > 1
        && written.counted_loop().is_some()
        && written.contest.work.len() == 1;
    let lowest = said.lowest.or(list.iter().min().filter(|_| is_one_tabata).map(|it| it / 1000));
    if lowest > reps.or(Some(u64::MAX)) {
        return Err(Refusal::LowestTooHigh);
    }
    within_limit(set_reps.unwrap_or(0) / 1000)?;
    Ok(Entered { reps, lowest, set_reps: set_reps.map(Amount::at_most), ..Entered::default() })
}

fn load(values: &[Value], written: &Written<'_>) -> Checked {
    // `225x5` and `5 @ 225`, where the sets have five reps.
    let is_the_count = |it| matches!(it, Bare(reps) | Reps(reps) if written.planned_sets().and_then(|sets| sets.checked_mul(reps)) == written.counted_reps().checked_mul(1000));
    if let [first, By, second] = *values {
        let only = [(first, second), (second, first)].into_iter().find(|it| is_the_count(it.0));
        return load(&[only.ok_or(Refusal::Unreadable)?.1], written);
    }
    // In `225, 235, 245 lb` the unit is for all.
    let own = values
        .iter()
        .rev()
        .find_map(|it| if let Heavy(load) = it { Some(load.unit) } else { None });
    let unit = own.unwrap_or_else(|| written.bare_unit());
    let loads = listed(values, written, |it| match it {
        Heavy(load) => Ok(Some(load)),
        Bare(number) => Ok(Some(Load::new(amount(number)?, unit))),
        _ => Err(Refusal::Unreadable),
    })?;
    let load = match (&loads[..], written.contest.sets) {
        (&[only], _) => only,
        (_, None) => loads.into_iter().flatten().max_by_key(Load::heaviness),
        (_, Some(sets)) => combine_loads(sets, loads.into_iter(), 0),
    };
    Ok(Entered { load, ..Entered::default() })
}

fn amount(thousandths: u64) -> Result<Amount, Refusal> {
    u32::try_from(thousandths).ok().and_then(Amount::from_thousandths).ok_or(Refusal::OutOfRange)
}

fn distance(values: &[Value], written: &Written<'_>) -> Checked {
    if let [Reps(reps)] = *values {
        return Ok(Entered { reps: Some(whole(reps)?), ..Entered::default() });
    }
    let own =
        values.iter().rev().find_map(|it| if let Far(far) = it { Some(far.unit) } else { None });
    let open = written
        .scored_amounts()
        .filter(|it| it.picked.movement.is_max_distance())
        .find_map(|it| it.length_unit);
    let lengths = listed(values, written, |it| match (it, own.or(open)) {
        (Far(far), _) => Ok(far),
        (Bare(number), None | Some(LengthUnit::Meters))
            if own.is_none() && number < SHORTEST_BARE_DISTANCE * 1000 =>
        {
            Err(Refusal::NoUnit)
        }
        (Bare(number), Some(unit))
            if own.is_none()
                && unit != LengthUnit::Meters
                && number >= SHORTEST_BARE_DISTANCE * 1000 =>
        {
            Err(Refusal::NoUnit)
        }
        (Bare(number), unit) => {
            Ok(Length::new(amount(number)?, unit.unwrap_or(LengthUnit::Meters)))
        }
        _ => Err(Refusal::Unreadable),
    })?;
    let sets = written.contest.sets.unwrap_or(Sets::Sum);
    let (reach, unit) =
        (combine(sets, Better::More, lengths.iter().map(Length::reach), 0), lengths[0].unit);
    Ok(Entered {
        distance: Some(Length::new(Length::amount_in(unit, reach), unit)),
        ..Entered::default()
    })
}
