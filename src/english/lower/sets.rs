//! How sets are scored, and where their rests come.

use super::arrange::{self};
use crate::english::phrasing::Says;
use crate::english::tree::{self, BETWEEN, Block, Node};
use crate::program::{Goal, LoadUnit, Movement, Progression};

const MOST_HEAVY_REPS: u32 = 10;

/// More reps than this, done once, are a race.
const LONGEST_SET: u32 = 30;

/// Sets are scored by load if a movement takes one, and otherwise by reps. They are never a race.
pub fn sets_goal(block: &Block) -> Option<Goal> {
    let is_one_lift = block.only_step().is_some_and(|it| {
        it.known.takes_a_load() && it.movement.load.is_some_and(|it| it.unit == LoadUnit::Percent)
    });
    // `5-3-1` over one lift is sets that get heavier.
    let builds_up = block
        .only_step()
        .is_some_and(|it| it.known.takes_a_load() && it.known.raised().is_none() && !it.has_work())
        && block.amounts.as_ref().is_some_and(|it| falls_from_few(&it.movement))
        && !block.header.has(Says::Cap);
    let has_rounds = |it: &Block| it.header.has(Says::Rounds) && !it.is_sets;
    let is_a_race = block.header.has(Says::Cap) && block.only_step().is_none()
        || block.body.iter().filter_map(Node::block).any(has_rounds);
    let steps = ((builds_up
        || block.is_sets && !is_a_race
        || is_one_lift && block.header.has(Says::Times))
        && !block.is_clocked()
        && !block.is_compact)
        .then(|| tree::exercises(&block.body))?;
    let is_counted = |it: &&tree::Exercise| {
        it.movement.distance.is_none()
            && it.movement.calories.is_none()
            && !(it.is_max && it.known.is_a_hold())
    };
    let is_loaded = |it: &&tree::Exercise| {
        it.known.takes_a_load()
            || it.known.may_be_on_a_bar()
            || it.movement.load.is_some()
            || it.movement.is_assisted()
    };
    let has_reps = steps.iter().any(|it| it.movement.timer.is_none() && !it.is_easy)
        && block.body.iter().filter_map(Node::block).all(|it| !it.is_clocked());
    let is_one_long_set = !block.repeats()
        && matches!(steps[..], [only]
            if only.movement.reps.and_then(|it| it.resolve(None)) > Some(LONGEST_SET));
    (steps.iter().all(is_counted)
        && !is_one_long_set
        && has_reps
        && !block.header.has(Says::EachFor))
    .then(|| if steps.iter().any(is_loaded) { Goal::Load } else { Goal::Reps })
}

/// Whether the reps of `ladder` are few from the start, and never rise.
fn falls_from_few(ladder: &Movement) -> bool {
    let Some(Progression::Then(later)) = ladder.by_round.as_ref().and_then(|it| it.reps.as_ref())
    else {
        return false;
    };
    let mut reps = ladder.reps.iter().chain(later).map(|it| it.resolve(None));
    reps.clone().is_sorted_by(|a, b| a >= b) && reps.next() <= Some(Some(MOST_HEAVY_REPS))
}

/// Puts the rest between the sets of a group within each of its loops too.
pub fn share_rest(group: &mut Block) {
    let Some(Node::Step(mut rest)) = arrange::take_timed(&mut group.body, BETWEEN).pop() else {
        return;
    };
    for own in group
        .body
        .iter_mut()
        .filter_map(Node::block_mut)
        .filter(|it| it.rounds() > Some(1) && !it.body.iter().any(Node::is_rest))
    {
        own.body.push(Node::Step(rest.clone()));
    }
    rest.timing.0.iter_mut().for_each(|it| it.says = Says::BetweenSteps);
    group.body.push(Node::Step(rest));
}
