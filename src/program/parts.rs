//! Divides a program into the parts that are scored on their own.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::nodes::{Node, NodeId, Nodes, Role};
use super::{Goal, Movement, Repeat, Value};

/// What a score measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ScoreKind {
    /// When the work was done.
    Time,
    /// Whole rounds, and the reps beyond them.
    Rounds,
    /// Intervals finished in time.
    Intervals,
    /// Total reps.
    Reps,
    /// The heaviest load.
    Load,
}

/// A stretch of work steps with one score. It lasts until the next part begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(crate) struct Part {
    pub kind: ScoreKind,
    /// The number of its first work step, from 0 in the order written.
    pub first_work: u32,
    /// Whether the score also gives the sum of each movement's lowest interval.
    pub tabata: bool,
    /// Whether its score counts. Version 1 has no part whose score does not.
    #[serde(default = "counts")]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>", optional))]
    pub scored: bool,
}

/// A part or a score that was kept with no word on it counts.
pub(crate) fn counts() -> bool {
    true
}

pub(super) fn divide(nodes: &Nodes) -> Vec<Part> {
    let mut divider =
        Divider { nodes, parts: Vec::with_capacity(1), open: Open::Closed, scored: true };
    divider.visit(Nodes::ROOT);
    divider.parts
}

/// Whether stored `parts` cover all of the work, in order, and each within one section.
pub(super) fn fit(parts: &[Part], nodes: &Nodes) -> bool {
    let work = &nodes[Nodes::ROOT].work;
    parts.first().map(|part| part.first_work) == work.clone().next()
        && parts.is_sorted_by(|a, b| a.first_work < b.first_work)
        && parts.last().is_none_or(|part| work.contains(&part.first_work))
        && nodes.sections().flat_map(|(_, own)| [own.start, own.end]).all(|edge| {
            edge == work.end || parts.binary_search_by_key(&edge, |part| part.first_work).is_ok()
        })
}

/// What the latest part holds, which decides what may still join it.
#[derive(Clone, Copy, PartialEq)]
enum Open<'a> {
    Closed,
    /// Untimed work with no goal of its own.
    Untimed,
    /// Work with no goal of its own, some of it timed or for max reps.
    Mixed,
    /// Rounds for time, which take in the untimed work on either side.
    ForTime,
    /// Single sets of the lift with this name.
    Lift(&'a str),
}

struct Divider<'a> {
    nodes: &'a Nodes,
    parts: Vec<Part>,
    open: Open<'a>,
    /// Whether the work that is being gone through is scored.
    scored: bool,
}

impl<'a> Divider<'a> {
    fn visit(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        match node.header() {
            Some(header) if header.section.is_some() || header.goal == Some(Goal::Quality) => {
                let outer = self.scored;
                self.scored &= header.section.as_ref().is_some_and(|section| section.scored);
                self.open = Open::Closed;
                self.divide(id);
                (self.scored, self.open) = (outer, Open::Closed);
            }
            _ => self.divide(id),
        }
    }

    fn divide(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        if node.work.is_empty() {
            return;
        }
        let Some(header) = node.header() else { return self.loose_work(node) };
        let continues_another = matches!(node.role, Role::Relay(first) if first != id);
        if continues_another && self.parts.last().is_some_and(|part| part.scored == self.scored) {
            return;
        }
        let kind = match (header.goal.filter(|&it| it != Goal::Quality), &header.repeat) {
            (Some(Goal::Time), Repeat::Rounds(_) | Repeat::Scheme(_)) => {
                return self.rounds_for_time(node);
            }
            (Some(Goal::Time), _) => ScoreKind::Time,
            (Some(Goal::Reps | Goal::Tabata), _) => ScoreKind::Reps,
            (Some(Goal::Load), _) => ScoreKind::Load,
            (None, Repeat::Amrap(_) | Repeat::Endless) => self.asked(id, ScoreKind::Rounds),
            (None, Repeat::Intervals { count: None, .. }) if header.growth.is_some() => {
                self.asked(id, ScoreKind::Rounds)
            }
            (None, Repeat::Intervals { .. }) => self.asked(id, ScoreKind::Intervals),
            (None, Repeat::Rounds(_) | Repeat::Scheme(_)) if self.is_lift(node) => ScoreKind::Load,
            (None, _) if header.is_indivisible() => {
                let mut loops = self.nodes.descend(id).filter_map(Node::header);
                let has_rounds =
                    loops.any(|it| matches!(it.repeat, Repeat::Amrap(_) | Repeat::Endless));
                self.asked(id, if has_rounds { ScoreKind::Rounds } else { ScoreKind::Time })
            }
            (None | Some(Goal::Quality), _) => {
                return node.children().for_each(|child| self.visit(child));
            }
        };
        self.begin(node, kind);
        self.open = Open::Closed;
    }

    /// Whether `node` holds only steps, one of which asks for a load.
    fn is_lift(&self, node: &Node) -> bool {
        let children = || node.children().map(|child| &self.nodes[child]);
        asked_by(children().flat_map(Node::movements), ScoreKind::Time) == ScoreKind::Load
            && children().all(|child| child.header().is_none())
    }

    fn rounds_for_time(&mut self, node: &Node) {
        if self.open != Open::Untimed {
            self.begin(node, ScoreKind::Time);
        }
        self.open = Open::ForTime;
    }

    fn loose_work(&mut self, node: &'a Node) {
        let movements = node.movements();
        let kind = asked_by(movements.iter(), ScoreKind::Time);
        let own = match (kind, movements) {
            (ScoreKind::Load, [first, ..]) => Open::Lift(&first.name),
            (ScoreKind::Time, _) if !movements.iter().any(Movement::is_timed) => Open::Untimed,
            _ => Open::Mixed,
        };
        match (self.open, own) {
            (Open::ForTime | Open::Untimed | Open::Mixed, Open::Untimed) => return,
            (Open::Lift(latest), Open::Lift(name)) if latest == name => {}
            (Open::Untimed | Open::Mixed, Open::Mixed) => {
                if let (ScoreKind::Reps, Some(part)) = (kind, self.parts.last_mut()) {
                    part.kind = kind;
                }
            }
            _ => self.begin(node, kind),
        }
        self.open = own;
    }

    fn asked(&self, id: NodeId, otherwise: ScoreKind) -> ScoreKind {
        asked_by(self.nodes.descend(id).flat_map(Node::movements), otherwise)
    }

    fn begin(&mut self, node: &Node, kind: ScoreKind) {
        let tabata = node.header().is_some_and(|header| header.goal == Some(Goal::Tabata));
        self.parts.push(Part { kind, first_work: node.work.start, tabata, scored: self.scored });
    }
}

/// The kind that a value left for the athlete to report calls for.
fn asked_by<'a>(movements: impl Iterator<Item = &'a Movement>, otherwise: ScoreKind) -> ScoreKind {
    let mut kind = otherwise;
    for movement in movements {
        if movement.load.is_some_and(|load| load.amount == Value::Open) {
            return ScoreKind::Load;
        } else if movement.is_max_effort() {
            kind = ScoreKind::Reps;
        }
    }
    kind
}
