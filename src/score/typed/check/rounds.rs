//! Checks typed rounds and reps (`12+7`), as a score of their own or as a way to give total reps.

use core::cmp::Ordering;

use crate::program::nodes::NodeId;
use crate::program::{Amount, Length, LengthUnit, Repeat, limits};
use crate::runtime::protocol::Entered;
use crate::runtime::work::Passes;
use crate::score::typed::error::Refusal;
use crate::score::typed::said::Value::{self, Bare, Length as Far, Of, Plus, Reps, Rounds};
use crate::score::typed::said::{Said, count, whole, within_limit};
use crate::score::written::Written;

/// Nobody does more than a rep a second for long, nor covers more than this many metres in one.
const METERS_A_SECOND: u64 = 8;

pub fn rounds(said: &Said, written: &Written<'_>) -> Result<Entered, Refusal> {
    let (values, far) = match said.values[..] {
        // `5+15 + 200m`
        [ref values @ .., Bare(_) | Reps(_), Plus, Far(far)] if !values.is_empty() => {
            (&said.values[..values.len() + 1], Some(far))
        }
        [Rounds(_), Far(far)] | [Rounds(_) | Bare(_), Plus, Far(far)] => {
            let (rounds, extra) = carried(&said.values, written)?;
            let is_unfinished = written.is_part_of_next_distance(rounds, extra, far);
            let distance = Some(far).filter(|it| is_unfinished && it.reach() > 0);
            return Ok(Entered {
                rounds: Some(rounds),
                reps: Some(extra),
                distance,
                ..Entered::default()
            });
        }
        _ => (&said.values[..], None),
    };
    let (rounds, extra) = match *values {
        // Each time that the AMRAP ended left reps over, which make no rounds.
        [Bare(_) | Reps(_)] if written.is_restarted() => return Err(Refusal::UnequalRounds),
        [Bare(number)] if may_be_rounds(whole(number)?, written) => {
            return Err(Refusal::RoundsOrReps);
        }
        [Bare(reps) | Reps(reps)] => {
            let (id, reps) =
                (written.counted_loop().ok_or(Refusal::UnequalRounds)?, count(reps)?.into());
            let whole = written.first(reps).rounds.into_iter().find(|it| it.node == id);
            whole.map_or((0, reps), |it| (it.count, reps - it.reps))
        }
        [Bare(rounds), Plus, Bare(extra)] if said.is_uneven => (count(rounds)?, whole(extra)?),
        _ if said.is_uneven => return Err(Refusal::Unreadable),
        _ => carried(values, written)?,
    };
    let (rounds, extra, distance) = match far.filter(|it| it.reach() > 0) {
        Some(_) if written.length_unit().is_none() => return Err(Refusal::Unreadable),
        Some(far) if written.is_one_series() && !said.is_uneven => {
            let next = written.distance_after(rounds, extra).ok_or(Refusal::NoDistanceThere)?;
            match far.reach().cmp(&next.reach) {
                Ordering::Less => (rounds, extra, Some(far)),
                Ordering::Equal => {
                    let (rounds, extra) = written.carried(rounds, extra + 1);
                    (rounds, extra, None)
                }
                Ordering::Greater => {
                    return Err(Refusal::TooFar(Length::of_reach(next.reach, far.unit)));
                }
            }
        }
        far => (rounds, extra, far),
    };
    Ok(Entered {
        rounds: Some(rounds),
        reps: Some(extra),
        distance,
        is_uneven: said.is_uneven,
        ..Entered::default()
    })
}

fn carried(values: &[Value], written: &Written<'_>) -> Result<(u32, u64), Refusal> {
    let (rounds, extra) = rounds_and_reps(values, written)?;
    let carried = written.carried(rounds, within_limit(extra)?);
    // A bell comes between those rounds.
    if carried.0 > rounds && written.interval().is_some() {
        return Err(Refusal::PastRound);
    }
    Ok(carried)
}

/// `12+7`, `12 rounds 7 reps`, `12 rounds`, or the sum of such for each time that an AMRAP is done.
pub fn rounds_and_reps(values: &[Value], written: &Written<'_>) -> Result<(u32, u64), Refusal> {
    let amraps = written.counted_loops().fold(0, |sum: u64, it| sum.saturating_add(it.1.count()));
    if values.len() <= 3 || values.len() as u64 != amraps.saturating_mul(3) {
        return one_pair(values, written);
    }
    values.chunks(3).try_fold((0, 0), |(rounds, extra): (u32, u64), pair| {
        let more = one_pair(pair, written)?;
        Ok((count(u64::from(rounds + more.0) * 1000)?, extra.saturating_add(more.1)))
    })
}

fn one_pair(values: &[Value], written: &Written<'_>) -> Result<(u32, u64), Refusal> {
    let (rounds, extra) = match *values {
        [Rounds(rounds)] => return Ok((rounds, 0)),
        [Rounds(rounds), extra] | [Rounds(rounds), Plus, extra] => (rounds, extra),
        [Bare(rounds), Plus, extra] => (count(rounds)?, extra),
        [Bare(_), Bare(_)] | [Bare(_), Of, Bare(_)] => return Err(Refusal::NoPlus),
        _ => return Err(Refusal::Unreadable),
    };
    let reps = match extra {
        // `5+200`, in rounds that have a run.
        Bare(reps)
            if written.length_unit().is_some()
                && written.carried(rounds, whole(reps)?).0 > rounds =>
        {
            return Err(Refusal::RepsOrMeters);
        }
        Bare(reps) | Reps(reps) => whole(reps)?,
        Far(far) => reps_up_to(far, rounds, written)?,
        _ => return Err(Refusal::Unreadable),
    };
    Ok((rounds, reps))
}

/// The reps of the round after `rounds` that take an athlete so `far` into its one distance.
fn reps_up_to(far: Length, rounds: u32, written: &Written<'_>) -> Result<u64, Refusal> {
    let round = written.round(written.counted_loop().ok_or(Refusal::Unreadable)?, rounds);
    let mut distances = round.amounts().enumerate().filter(|(_, it)| it.is_scored && it.reach > 0);
    let (position, run) = distances.next().ok_or(Refusal::Unreadable)?;
    if distances.next().is_some() || run.reps != 1 {
        return Err(Refusal::WhichDistance);
    } else if far.reach() > run.reach {
        return Err(Refusal::TooFar(Length::of_reach(run.reach, far.unit)));
    }
    let before = round.amounts().take(position).filter(|it| it.is_scored).map(|it| it.reps);
    Ok(before.fold(u64::from(far.reach() == run.reach), u64::saturating_add))
}

/// The reps up to the end of some rounds, and those beyond.
pub fn reps_in_rounds((rounds, extra): (u32, u64), written: &Written<'_>) -> Result<u64, Refusal> {
    let is_set =
        written.scored_amounts().all(|it| it.picked.movement.has_set_count() && it.reps > 0);
    let (id, passes) = written.counted_loops().next().ok_or(Refusal::Unreadable)?;
    let nodes = written.work.nodes();
    let all = nodes[id].facts.rounds;
    if !is_set || written.counted_loop().is_none() || (all.is_some() && passes.count() > 1) {
        return Err(Refusal::UnequalRounds);
    } else if let Some(all) = all.filter(|&all| rounds > all) {
        return Err(Refusal::TooMany(all.into(), "rounds"));
    }
    let mut before = written.work.clone();
    before.shares.retain(|it| nodes[it.node].work.end <= nodes[id].work.start);
    // Some of the extra reps may be of movements that do not count.
    let fill = written.rounds_and(id, rounds, extra);
    Ok(fill
        .left
        .saturating_add(written.reps_of(&before))
        .saturating_add(written.reps_of(&fill.done)))
}

/// Whether anybody could do so many rounds in the time, or in an hour if there is none.
fn may_be_rounds(number: u64, written: &Written<'_>) -> bool {
    let (Some(id), Ok(rounds @ 1..=limits::NUMBER)) =
        (written.counted_loop(), u32::try_from(number))
    else {
        return false;
    };
    let nodes = written.work.nodes();
    let length = |(id, passes): &(NodeId, Passes)| match nodes[*id].header()?.repeat {
        Repeat::Amrap(length) => Some(passes.count().saturating_mul(length.as_secs().into())),
        _ => None,
    };
    let seconds = written.work.loops.iter().filter_map(length).reduce(u64::saturating_add);
    let meter = Length::new(Amount::ONE, LengthUnit::Meters).reach();
    let work = written.rounds_and(id, rounds, 0).done;
    let least = work.amounts().map(|it| it.reps.max(it.reach / meter / METERS_A_SECOND));
    !written.is_one_bare_movement() && least.fold(0, u64::saturating_add) <= seconds.unwrap_or(3600)
}
