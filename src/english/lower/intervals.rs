//! An EMOM, a Death by and other intervals, whose lines share an interval or take turns.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::arrange::Reps;
use super::header::{Around, Header};
use crate::compact::formats::LONGEST_IMPLIED_INTERVAL;
use crate::english::ledger::Claim;
use crate::english::phrasing::{Clause, Says};
use crate::english::problem::Problem;
use crate::english::tree::{self, Block, COUNTS, Link, Node};
use crate::program::Movement;
use crate::program::{Growth, Loop, Millis, Repeat, Timer};

/// Above this, the count of `Every 1:30 x 12 sets` may be of intervals and not of rounds.
const MOST_PASSES: u32 = 6;

/// Takes the prefixes that say one of `any` off the blocks among `nodes`, and gives them.
/// A block of several steps stays a group.
pub fn take_prefixes(nodes: &mut [Node], any: &[Says]) -> Vec<Clause> {
    let take = |block: &mut Block| {
        let prefix = block.header.remove(any)?;
        let groups = block
            .body
            .iter()
            .filter(|it| it.step().is_none_or(|it| it.link == Link::None || it.movement.is_timed()))
            .count();
        let is_split = block
            .only_step()
            .is_some_and(|it| it.movement.each_side && it.movement.timer.is_some());
        block
            .header
            .0
            .extend((groups > 1 || is_split).then_some(Clause { says: Says::Kept, ..prefix }));
        tree::exercises_mut(&mut block.body).into_iter().for_each(|it| it.needs_work = false);
        Some(prefix)
    };
    nodes.iter_mut().filter_map(Node::block_mut).filter_map(take).collect()
}

pub fn intervals(header: &mut Header<'_, '_>, mut nodes: Vec<Node>, inside: Around) -> Loop {
    let counts = header.clauses.find(COUNTS).map(|it| it.says);
    let (count, is_death_by, is_emom) = (
        header.count(),
        header.take(&[Says::DeathBy]).is_some(),
        header.take(&[Says::Emom]).is_some(),
    );
    let (mut every, mut total) =
        (header.time(&[Says::Every]), header.time(&[Says::Total, Says::Clock, Says::Window]));
    // With a count, or in other than whole minutes, the time of `1:30 EMOM` is that of one interval.
    let is_one = |it: &mut Millis| {
        !it.as_millis().is_multiple_of(60_000)
            || *it == Millis::MINUTE
            || count.is_some_and(|count| {
                !is_emom
                    || *it <= LONGEST_IMPLIED_INTERVAL && !(it.as_secs() / 60).is_multiple_of(count)
            })
    };
    let is_implied = every.is_none();
    every = every.or_else(|| total.take_if(is_one));
    let is_long = every.is_some_and(|it| it > Millis::MINUTE && it.as_secs().is_multiple_of(60));
    if is_implied && is_long && is_emom && !header.is_compact && counts == Some(Says::Times) {
        header.doubt(Problem::WholeEmoms);
    }
    let every = every.unwrap_or(Millis::MINUTE);
    if header.is_compact && !is_emom && every > LONGEST_IMPLIED_INTERVAL {
        header.doubt(Problem::LongInterval);
    }
    if is_death_by && matches!(header.reps, Reps::None) {
        header.reps = Reps::Growing(Growth::new(1, 1));
    }
    let (alternating, is_numbered) = alternates(header, &mut nodes, every);
    let groups = if alternating {
        nodes.iter().filter(|it| it.step().is_none_or(|it| it.link == Link::None)).count() as u32
    } else {
        1
    };
    let fitting = total
        .or(header.around.planned.filter(|_| count.is_none() && matches!(header.reps, Reps::None)))
        .map(|it| it.as_millis().div_ceil(every.as_millis()));
    let is_for_each = header.take(&[Says::ForEachLine]).is_some();
    let fills = |intervals: u32| {
        fitting.or(header.around.clock.map(|it| it.as_millis() / every.as_millis()))
            == Some(intervals)
    };
    let is_divisible =
        count.is_some_and(|it| it.is_multiple_of(groups) && it > groups) && !is_for_each;
    let intervals = match (count, counts) {
        (Some(count), _) if fills(count.saturating_mul(groups)) => {
            Some(count.saturating_mul(groups))
        }
        (Some(count), Some(Says::Intervals)) => Some(count),
        (Some(count), says)
            if is_divisible
                && (fills(count) || says == Some(Says::Times) && count > MOST_PASSES) =>
        {
            Some(count)
        }
        (Some(count), _) => {
            if is_divisible && is_numbered && count > MOST_PASSES {
                header.doubt(Problem::IntervalsOrRounds);
            }
            Some(count.saturating_mul(groups))
        }
        (None, _) => fitting,
    };
    let cap = total.filter(|it| {
        intervals.and_then(|it| it.checked_mul(every.as_millis())) != Some(it.as_millis())
    });
    if cap.is_some() {
        header.doubt(if count.is_some() { Problem::Clash } else { Problem::UnevenIntervals });
    }
    let is_a_workout = |it: &Block| it.repeats() && (!it.is_sets || it.count() > Some(2));
    if intervals.is_none()
        && !header.is_compact
        && !is_death_by
        && (header.clauses.has(Says::ForTime)
            || nodes.iter().filter_map(Node::block).any(is_a_workout))
    {
        header.doubt(Problem::EndlessIntervals);
    }
    let repeat = |count| Repeat::Intervals { every, count, alternating };
    let listed = tree::exercises(&nodes)
        .iter()
        .filter_map(|it| it.list_length())
        .max()
        .map(|it| it as u32 * groups);
    match mem::take(&mut header.reps) {
        Reps::Scheme(reps) => {
            let count = (reps.len() as u32).saturating_mul(groups);
            if intervals.is_some_and(|it| it != count) {
                header.doubt(Problem::Clash);
            }
            // Amounts by round follow the nearest loop, which must then be the one with all the rounds.
            let body = header.lower(nodes, inside);
            match listed {
                Some(_) => Loop::new(repeat(Some(count)), body),
                None => Loop::new(
                    Repeat::Scheme(reps),
                    vec![Loop::new(repeat(Some(groups)), body).into()],
                ),
            }
        }
        reps => {
            header.reps = reps;
            Loop { cap, ..with_reps(header, repeat(intervals.or(listed)), nodes, inside) }
        }
    }
}

/// Whether each of `nodes` takes an interval of its own, and whether only its number says so.
fn alternates(header: &mut Header<'_, '_>, nodes: &mut [Node], every: Millis) -> (bool, bool) {
    let is_emom = every == Millis::MINUTE;
    let mut prefixes = take_prefixes(nodes, &[Says::Slot, Says::Numbered, Says::Dashed]);
    prefixes.iter().for_each(|it| header.ledger.claim(it.span, Claim::Field));
    if nodes.len() == 2 && prefixes.iter().map(|it| it.value).eq([2, 1]) {
        nodes.reverse();
        prefixes.reverse();
    }
    let alternates = header.take(&[Says::Alternating]).is_some() || prefixes.len() == nodes.len();
    let is_in_turn = prefixes
        .iter()
        .zip(1..)
        .all(|(it, number)| it.says != Says::Slot || it.value == number && nodes.len() > 1);
    let mut in_all = Millis::ZERO;
    for node in nodes.iter_mut() {
        let own = match node {
            Node::Block(block) if alternates && block.body.len() == 1 => &mut block.body[0],
            node => node,
        };
        if let Node::Step(step) = own {
            let timer = &mut step.movement.timer;
            *timer = timer.or((step.is_rest && alternates).then_some(Timer::Countdown(every)));
            in_all = in_all.plus(
                timer
                    .and_then(Timer::length)
                    .filter(|_| step.link != Link::Option)
                    .unwrap_or_default(),
            );
            step.needs_work = false;
        }
    }
    // Lines that are too long to share an interval must be meant to take one each.
    // Lines that end in a `Rest` with no time may also be meant to take one minute each.
    let ends_in_a_rest = matches!(nodes, [_, _, .., Node::Step(last)]
        if last.is_rest && last.movement == Movement::default());
    let is_crowded =
        header.is_loose && nodes.len() > 1 && (in_all > every || ends_in_a_rest && is_emom);
    if !is_in_turn
        || (!alternates && (is_crowded || prefixes.iter().any(|it| it.says != Says::Dashed)))
    {
        header.doubt(Problem::Slots);
    }
    (alternates && nodes.len() > 1, prefixes.iter().any(|it| it.says == Says::Numbered))
}

/// A loop whose reps may grow, or that may have a whole ladder in each round.
pub fn with_reps(
    header: &mut Header<'_, '_>,
    repeat: Repeat,
    nodes: Vec<Node>,
    inside: Around,
) -> Loop {
    let body = header.lower(nodes, inside);
    match mem::take(&mut header.reps) {
        Reps::None => Loop::new(repeat, body),
        Reps::Growing(growth) => Loop { growth: Some(growth), ..Loop::new(repeat, body) },
        Reps::Scheme(reps) => {
            let scheme = Loop::new(Repeat::Scheme(reps), body);
            if !header.is_compact && !scheme.uses_its_rounds() {
                header.doubt(Problem::UnusedReps);
            }
            if repeat == Repeat::Once { scheme } else { Loop::new(repeat, vec![scheme.into()]) }
        }
    }
}
