//! Decides the facts of each node: round counts, inherited reps, the remaining time and what ends it.

use super::node::{Facts, Finish, Node, NodeId, RemainingTime};
use crate::program::{Loop, Millis, Movement, Repeat, Timer};

/// Fills in the facts of all `nodes`. With `is_legacy`, the loops that no clock ends make one pass.
/// `may_be_plain` says that no AMRAP continues another and no timer is in proportion.
pub fn decide(nodes: &mut [Node], is_legacy: bool, may_be_plain: bool) {
    // Going backwards, each loop finds the facts of its children ready.
    for at in (0..nodes.len()).rev() {
        let node = &nodes[at];
        nodes[at].facts = match node.header() {
            Some(header) => of_loop(header, &nodes[children(node)], is_legacy),
            None => of_step(node, may_be_plain),
        };
    }
    find_remaining_time(nodes, 0, None);
}

fn children(node: &Node) -> core::ops::Range<usize> {
    node.children.start as usize..node.children.end as usize
}

fn of_step(step: &Node, may_be_plain: bool) -> Facts {
    let timer = step.timer_in(1);
    let finish = Finish {
        has_open_loop: false,
        waits_for_a_press: matches!(timer, None | Some(Timer::CountUp(_))),
        ends_locked: Some(matches!(timer, Some(Timer::Locked(_)))),
    };
    Facts {
        takes_reps: step.movements().iter().any(Movement::inherits_reps),
        is_plain: timer.is_none() && may_be_plain,
        is_a_tiebreak: step.as_work().is_some_and(|work| work.tiebreak),
        finish: if step.work.is_empty() { Finish::default() } else { finish },
        ..Facts::default()
    }
}

fn of_loop(header: &Loop, body: &[Node], is_legacy: bool) -> Facts {
    let is_clocked = header.repeat.is_clocked();
    let is_one_pass = is_legacy && !is_clocked && header.repeat != Repeat::Once;
    let rounds = match header.repeat {
        _ if is_one_pass => Some(1),
        Repeat::Once => Some(1),
        Repeat::Rounds(count) => Some(count),
        Repeat::Scheme(ref reps) => Some(reps.len() as u32),
        Repeat::Intervals { count, alternating: false, .. } => count,
        Repeat::Intervals { count, .. } => count.map(|it| it.div_ceil(body.len() as u32)),
        Repeat::Amrap(_) | Repeat::Endless => None,
    };
    let own = Finish { has_open_loop: is_clocked || rounds.is_none(), ..Finish::default() };
    Facts {
        rounds,
        is_one_pass,
        hands_down_reps: !is_one_pass && header.reps_after(0).is_some(),
        takes_reps: body.iter().any(|it| it.facts.takes_reps && !it.facts.hands_down_reps),
        is_a_window_for_time: header.window_for_time().is_some(),
        extends_its_cap: header.later_caps.is_some(),
        has_handovers: header.later_caps.is_some()
            || header.team.is_some_and(|it| it.turns.is_some()),
        has_step_between: header.has_step_between(),
        finish: body.iter().fold(own, |before, child| before.then(child.facts.finish)),
        ..Facts::default()
    }
}

/// Marks each step at or under `at` whose countdown is as long as the shortest clock around it.
/// `around` is the length of that clock, and what such a step would be marked with.
fn find_remaining_time(nodes: &mut [Node], at: usize, mut around: Option<(Millis, RemainingTime)>) {
    let node = &nodes[at];
    if node.is_a_step() {
        let countdown = steady_countdown(node);
        nodes[at].facts.remaining_time = around.filter(|it| Some(it.0) == countdown).map(|it| it.1);
        return;
    }
    let shares_its_clock = !node.alternates();
    for (position, child) in (0..).zip(children(node)) {
        let follows_a_step = shares_its_clock && position > 0;
        around.iter_mut().for_each(|it| it.1.follows_a_step |= follows_a_step);
        let own = clock_of(&nodes[at], position)
            .filter(|&(own, _)| around.is_none_or(|(outer, _)| own < outer))
            .map(|(own, is_a_bell)| {
                (own, RemainingTime { clock: NodeId(at as u32), is_a_bell, follows_a_step })
            });
        find_remaining_time(nodes, child, own.or(around));
    }
}

/// The length of a step's countdown, unless that changes by round.
fn steady_countdown(step: &Node) -> Option<Millis> {
    step.timer_in(1)?.countdown().filter(|_| !step.has_time_by_round())
}

/// The shortest of a loop's cap, AMRAP and interval, with `true` unless it is the cap. A cap that
/// extends counts as it stands when the child at `position` runs for the last time.
fn clock_of(node: &Node, position: u32) -> Option<(Millis, bool)> {
    let header = node.header()?;
    let (own, stages_done) = match header.repeat {
        Repeat::Once => (None, position),
        Repeat::Amrap(length) | Repeat::Intervals { every: length, .. } => (Some(length), 0),
        _ => (None, node.facts.rounds.unwrap_or(1) - 1),
    };
    own.map(|it| (it, true))
        .into_iter()
        .chain(header.cap_after(stages_done).map(|it| (it, false)))
        .min()
}
