//! Picks the input of a timer's big button: finish the part, or else the round, or else the step.
//! It takes the largest that skips no timer and nothing that the athlete must be asked.

use super::loads::is_load_unknown;
use crate::program::nodes::{Node, NodeId};
use crate::runtime::work::{Briefing, Picked, pick};
use crate::runtime::{Input, Runtime, Status};
use crate::score::Contest;

pub(super) fn main(runtime: &Runtime, contests: &[Contest<'_>]) -> Option<Input> {
    let scene = runtime.scene();
    match runtime.status() {
        Status::Ready => return Some(Input::Start),
        Status::Paused => return Some(Input::Resume),
        _ if !scene.can_press() => return None,
        _ => {}
    }
    let nodes = runtime.resolved().nodes();
    let contest = contests.get(runtime.open_part() as usize);
    let is_plain =
        |id: NodeId| !nodes.descend(id).any(|it| needs_its_own_press(it, contest, runtime));
    // A press in an interrupt is for the interrupt, and never for the work that waits under it.
    let is_plain_now =
        scene.step().is_some_and(|step| is_plain(step.id())) && scene.interrupt().is_none();

    // Sets are timed one by one, and a stage must be pressed to earn the next.
    let is_one_race = contest.is_none_or(|it| it.sets.is_none() || !it.scored)
        && !scene.places().any(|it| nodes[it.node].facts.extends_its_cap);
    let part = scene.rest_of_part().filter(|it| !it.has_rest && is_one_race);

    Some(if is_plain_now && part.is_some_and(|it| it.shares.iter().all(|it| is_plain(it.node))) {
        Input::FinishPart
    } else if is_plain_now && scene.rest_of_round().is_some_and(|mut it| it.all(is_plain)) {
        Input::FinishRound
    } else {
        Input::NextFor(runtime.history().steps().len() as u32)
    })
}

/// Whether a press that passed over `node` would lose a clock, or something that is to be asked.
fn needs_its_own_press(node: &Node, contest: Option<&Contest<'_>>, runtime: &Runtime) -> bool {
    let is_open = |picked @ Picked { movement, .. }| {
        movement.timer.is_some()
            || movement.is_max_effort()
            || movement.is_max_distance()
            || picked.is_max_hold()
            || contest.is_some_and(|it| it.scored && is_load_unknown(&picked, it))
    };
    node.is_rest()
        || node.header().is_some_and(|it| it.has_step_between() || it.repeat.is_clocked())
        || pick(runtime.resolved(), node, Briefing::FIRST).any(is_open)
}
