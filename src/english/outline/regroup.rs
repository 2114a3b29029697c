//! Puts nodes under a loop that their layout does not show.

use alloc::vec::Vec;
use core::mem;

use super::tree::{Node, Reach};
use crate::english::clauses::{Clause, Exercise, Field, Header, StepClause, Style, Timing, has};
use crate::lex::span::Span;
use crate::program::Goal;

/// Moves a step such as `400m jog between sets` into the loop right above it.
pub fn recoveries(nodes: &mut Vec<Node>, is_in_rounds: bool) {
    let is_periodic = |it: &Exercise| it.timing.is_some_and(|it| it.value != Timing::RemainingTime);
    for mut node in mem::take(nodes) {
        let has_rounds = node.header().is_some_and(Header::repeats);
        if let Some(body) = node.body_mut() {
            recoveries(body, has_rounds);
        }
        let belongs_above = !is_in_rounds
            && node.place.heading.is_none()
            && StepClause::only(node.steps()).is_some_and(is_periodic);
        let above =
            nodes.last_mut().filter(|it| belongs_above && it.header().is_some_and(Header::repeats));
        match above.and_then(Node::body_mut) {
            Some(body) => body.push(node),
            None => nodes.push(node),
        }
    }
}

/// Makes one block of lines of repeats that each have a rest of their own, if a further rest
/// "between sets" follows. That then comes between the lines.
pub fn lines_of_repeats(nodes: &mut Vec<Node>) {
    let has_own_rest = |node: &Node| {
        node.block().is_some_and(|it| {
            it.reach == Reach::Inline
                && it.header.style == Style::Sets
                && (has!(it.header, Clause::RestBetween(_)) || it.body[0].steps().len() > 1)
        })
    };
    let mut lines = 0;
    for node in mem::take(nodes) {
        let closes = lines > 1 && matches!(node.modifier(), Some(Clause::RestBetween(_)));
        let start = nodes.len() - lines;
        lines = if has_own_rest(&node) {
            1 + lines * usize::from(node.place.heading.is_none())
        } else {
            0
        };
        nodes.push(node);
        if closes {
            group_from(start, nodes);
        }
    }
}

/// Makes one block of the distances, each on a line, above a rest "between reps".
pub fn lines_of_efforts(nodes: &mut Vec<Node>) {
    fn effort(node: &Node) -> Option<&str> {
        let is_a_distance = |it: &&Exercise| it.fields().any(|it| matches!(it, Field::Distance(_)));
        StepClause::only(node.steps()).filter(is_a_distance).map(|it| &*it.name)
    }
    for node in mem::take(nodes) {
        let last = nodes
            .last()
            .and_then(effort)
            .filter(|_| matches!(node.modifier(), Some(Clause::RestBetweenSteps(_))));
        let alike = last
            .map_or(0, |name| nodes.iter().rev().take_while(|it| effort(it) == Some(name)).count());
        let start = nodes.len() - alike;
        nodes.push(node);
        if alike > 1 && nodes[start + 1..].iter().all(|it| it.place.heading.is_none()) {
            group_from(start, nodes);
        }
    }
}

fn group_from(start: usize, nodes: &mut Vec<Node>) {
    let header =
        Header { style: Style::Sets, ..Header::of([Span::default().holding(Clause::Groups)]) };
    let group = Node::around(header, nodes.split_off(start));
    nodes.push(group);
}

/// Makes one lift, which is scored by its load, of the sets of it that follow each other.
pub fn sets_of_one_lift(nodes: Vec<Node>) -> Vec<Node> {
    let mut kept = Vec::with_capacity(nodes.len());
    let mut nodes = nodes.into_iter();
    while !nodes.as_slice().is_empty() {
        let run: Vec<Node> = {
            let length = run_length(nodes.as_slice());
            nodes.by_ref().take(length).collect()
        };
        let has_borrowed_name = |it: &Node| {
            it.steps().iter().filter_map(StepClause::exercise).any(Exercise::is_named_above)
        };
        let is_weighed = |it: &Node| {
            it.has_exercise(&Exercise::has_load)
                || it.header().is_some_and(|it| has!(it, Clause::Standard(_)))
        };
        let is_of_sets = run.iter().any(has_borrowed_name)
            || (run.iter().filter_map(lift).count() > 1
                && run.iter().any(|it| it.block().is_some()));
        if is_of_sets && run.iter().any(is_weighed) && lift(&run[0]).is_some() {
            let clauses =
                [Clause::Goal(Goal::Load), Clause::Groups].map(|it| Span::default().holding(it));
            kept.push(Node::around(Header { style: Style::Sets, ..Header::of(clauses) }, run));
        } else {
            kept.extend(run);
        }
    }
    kept
}

/// How many of `nodes` are sets of the lift of the first, or stand between or under those.
fn run_length(nodes: &[Node]) -> usize {
    let Some(first) = lift(&nodes[0]) else { return 1 };
    let belongs = |node: &&Node| {
        let is_same = lift(node).is_some_and(|it| {
            it.name.eq_ignore_ascii_case(&first.name)
                || (it.description.is_exact
                    && first.description.is_exact
                    && it.description.entry == first.description.entry)
        });
        node.place.heading.is_none()
            && (is_same || node.is_rest() || node.modifier().is_some_and(Clause::is_a_rest))
    };
    let run = &nodes[..1 + nodes[1..].iter().take_while(belongs).count()];
    run.iter().rposition(|it| !it.is_rest()).map_or(1, |last| last + 1)
}

/// The exercise of `node`, if that is sets of one movement.
fn lift(node: &Node) -> Option<&Exercise> {
    let Some(block) = node.block() else {
        let mut sets = node.steps().iter().filter_map(StepClause::exercise);
        let first = sets.clone().next()?;
        return sets
            .all(|it| it.has_load() && it.reps().is_some() && it.name == first.name)
            .then_some(first);
    };
    let header = &block.header;
    let is_of_sets =
        (header.style == Style::Sets || has!(header, Clause::Sets(_))) && !header.is_clocked();
    let mut work = block.body.iter().filter(|it| !it.is_modifier() && !it.is_rest());
    let only = work.next().filter(|_| is_of_sets && work.next().is_none())?;
    StepClause::only(only.steps())
        .filter(|it| !it.name.is_empty() && !it.description.is_endurance())
}
