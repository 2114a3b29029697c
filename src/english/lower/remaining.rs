//! Gives a closing step such as `Cal row in the remaining time` the length of its clock.

use super::arrange::Reps;
use super::header::Header;
use crate::catalogue::Dimension;
use crate::english::phrasing::Says;
use crate::english::problem::Problem;
use crate::english::tree::{self, AMRAPS, COUNTS, GOALS, INTERVALS, Link, Node};
use crate::program::{Millis, Timer, Value};

/// A closing max effort lasts to the end of an AMRAP of up to this.
const LONGEST_SPRINT: Millis = Millis::from_secs(6 * 60);

/// Gives the closing step of `nodes` the length of the clock, if it is for the time that remains.
/// The header then has only that clock, which cuts the step.
pub fn fill_remaining(header: &mut Header<'_, '_>, nodes: &mut [Node], outer: Option<Millis>) {
    let clauses = &header.clauses;
    let is_work = |it: &Node| match it {
        Node::Step(step) => !step.is_rest && step.link != Link::Option,
        node => !matches!(node, Node::Score(..)),
    };
    let (own, count) = (header.clock(), nodes.iter().filter(|it| is_work(it)).count());
    let last = nodes.iter().rposition(is_work);
    let Some((clock, Some(Node::Step(step)))) = own.or(outer).zip(last.map(|it| nodes.get(it)))
    else {
        return;
    };
    let is_open = step.movement.timer.is_none()
        && step.is_max
        && own.is_some()
        && !header.is_compact
        && !step.movement.name.to_ascii_lowercase().contains("unbroken");
    let is_an_amrap = clauses.has_any(AMRAPS);
    let is_a_round = header.is_loose
        && clauses.has(Says::Amrap)
        && !clauses.has_any(COUNTS)
        && step.span.range().start > header.span.range().end;
    let is_alone = count == 1
        && (is_an_amrap
            || clauses.has_any(&[Says::Clock, Says::Total])
                && !clauses.has_any(INTERVALS)
                && !clauses.has_any(GOALS))
        && own.is_some()
        && matches!(header.reps, Reps::None)
        && !header.is_compact
        && (is_open || !step.movement.has_own_work() && !is_a_round);
    let closes_a_sprint = is_open
        && count > 1
        && (!is_an_amrap
            || clock <= LONGEST_SPRINT
            || clauses.has_any(&[Says::MostReps, Says::ForReps])
            || step.movement.is_max_distance());
    let has_turns = nodes.iter().filter_map(Node::block).any(|it| it.header.has(Says::Slot))
        || clauses.has(Says::Alternating);
    if is_open && count > 1 && !closes_a_sprint && step.is_in_calories {
        header.ledger.report(step.span, Problem::RemainingTime);
    }
    let is_endless =
        clauses.has_any(INTERVALS) && !clauses.has_any(COUNTS) && !clauses.has(Says::Total);
    let fills = step.takes_remaining && step.movement.timer.is_none()
        || is_alone
        || closes_a_sprint && !is_endless && !clauses.has(Says::Cap);
    if !fills || has_turns {
        return;
    }
    if is_endless {
        header.doubt(Problem::ClockForEachRound);
    }
    let is_alone = is_alone && !step.takes_remaining;
    for step in tree::exercises_mut(&mut nodes[last.unwrap_or(0)..]) {
        let is_counted = step.known.takes(Dimension::Reps)
            || (is_alone && is_an_amrap && !step.known.is_endurance() && !step.known.is_a_hold());
        match () {
            _ if step.movement.has_count() => {}
            _ if step.is_in_calories => step.movement.calories = Some(Value::Open),
            _ => {
                step.movement.reps =
                    (is_counted && (is_an_amrap || !is_alone)).then_some(Value::Open)
            }
        }
        (step.movement.timer, step.takes_remaining) =
            (Some(if is_alone { Timer::Countdown(clock) } else { Timer::Locked(clock) }), false);
    }
    if own.is_some() {
        header.keep_only_the_clock(clock, is_alone);
    }
}
