//! Divides a program into the parts that are scored on their own.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use serde::{Deserialize, Serialize};

use super::nodes::{Node, NodeId, Nodes, Role};
use super::pace::{Around, Pace};
use super::{Goal, LoadUnit, Movement, Repeat, ScoreKind, Value};

/// A stretch of work steps with one score. It lasts until the next part begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Part {
    pub kind: ScoreKind,
    /// The number of its first work step, from 0 in the order written.
    pub first_work: u32,
    /// Whether the score also gives the sum of each movement's lowest interval.
    pub tabata: bool,
    /// Whether its score counts.
    #[serde(default = "counts")]
    pub scored: bool,
}

/// A part or a score that was kept with no word on it counts.
pub(crate) fn counts() -> bool {
    true
}

/// The parts of a program in order, and the totals that add several of them up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parts {
    all: Box<[Part]>,
    totals: Box<[Range<usize>]>,
}

impl Parts {
    /// Divides a program as it is written, so that all who do it have the same parts.
    pub fn of(nodes: &Nodes) -> Self {
        let mut divider = Divider {
            nodes,
            parts: Vec::with_capacity(1),
            open: Open::Closed,
            scored: true,
            pace: Pace::Race,
            around: Around::Nothing,
        };
        divider.visit(Nodes::ROOT);
        divider.settle();
        Self::new(divider.parts, nodes)
    }

    /// The `parts` that a saved run has kept, if they cover all of the work, in order, and each
    /// lies within one section.
    pub fn kept(parts: Vec<Part>, nodes: &Nodes) -> Option<Self> {
        let work = nodes.work();
        let is_an_edge = |edge: u32| {
            edge == work.end || parts.binary_search_by_key(&edge, |part| part.first_work).is_ok()
        };
        let fits = parts.first().map(|part| part.first_work) == work.clone().next()
            && parts.is_sorted_by(|a, b| a.first_work < b.first_work)
            && parts.last().is_none_or(|part| work.contains(&part.first_work))
            && nodes.sections().all(|(_, own)| is_an_edge(own.start) && is_an_edge(own.end));
        fits.then(|| Self::new(parts, nodes))
    }

    fn new(parts: Vec<Part>, nodes: &Nodes) -> Self {
        Self { totals: totals(&parts, nodes), all: parts.into() }
    }

    pub fn all(&self) -> &[Part] {
        &self.all
    }

    /// For each score that follows those of the parts, the positions of the parts that it adds up.
    pub fn totals(&self) -> &[Range<usize>] {
        &self.totals
    }

    /// The position of the part that holds the work step numbered `work`.
    pub fn position_of(&self, work: u32) -> usize {
        self.all.partition_point(|part| part.first_work <= work).saturating_sub(1)
    }
}

/// The parts under each loop that asks for a total, if they are several and can be added up.
fn totals(parts: &[Part], nodes: &Nodes) -> Box<[Range<usize>]> {
    let asks =
        |it: &&Node| it.header().and_then(|it| it.scoring.as_ref()).is_some_and(|it| it.total);
    let before = |work: u32| parts.partition_point(|part| part.first_work < work);
    let under = nodes.all().filter(asks).map(|it| before(it.work.start)..before(it.work.end));
    under.filter(|it| it.len() > 1 && kind_of_total(&parts[it.clone()]).is_some()).collect()
}

/// What `parts` add up to, if they do. Rounds and intervals can be counted in reps.
pub(crate) fn kind_of_total(parts: &[Part]) -> Option<ScoreKind> {
    let is_counted = |it| matches!(it, ScoreKind::Rounds | ScoreKind::Intervals | ScoreKind::Reps);
    parts.iter().try_fold(parts.first()?.kind, |sum, part| match sum == part.kind {
        true => Some(sum),
        false => (is_counted(sum) && is_counted(part.kind)).then_some(ScoreKind::Reps),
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
    pace: Pace,
    around: Around,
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
                self.rounds_for_time(node);
                return self.note_goal(id);
            }
            (Some(Goal::Time), _) => ScoreKind::Time,
            (Some(Goal::Reps | Goal::Tabata), _) => ScoreKind::Reps,
            (Some(Goal::Load), _) => ScoreKind::Load,
            (None, Repeat::Amrap(_) | Repeat::Endless) => self.asked(id, ScoreKind::Rounds),
            (None, Repeat::Intervals { count: None, .. }) if header.growth.is_some() => {
                self.asked(id, ScoreKind::Rounds)
            }
            (None, Repeat::Intervals { .. }) => match self.asked(id, ScoreKind::Intervals) {
                // One window that nothing repeats has no sets.
                kind if header.window().is_some() && self.around == Around::Nothing => kind,
                ScoreKind::Intervals if self.leaves_all_weights_open(id) => ScoreKind::Load,
                kind => kind,
            },
            (None, Repeat::Rounds(_) | Repeat::Scheme(_)) if self.is_lift(node) => ScoreKind::Load,
            (None, _) if header.is_indivisible() => {
                let mut loops = self.nodes.descend(id).filter_map(Node::header);
                let has_rounds =
                    loops.any(|it| matches!(it.repeat, Repeat::Amrap(_) | Repeat::Endless));
                self.asked(id, if has_rounds { ScoreKind::Rounds } else { ScoreKind::Time })
            }
            (None | Some(Goal::Quality), _) => {
                let outer = self.around;
                self.around = outer.max(Around::of(header));
                node.children().for_each(|child| self.visit(child));
                self.around = outer;
                return;
            }
        };
        self.begin(node, kind);
        if kind == ScoreKind::Time {
            self.note_goal(id);
        }
        self.open = Open::Closed;
    }

    /// Whether `node` holds only steps, one of which asks for a load.
    fn is_lift(&self, node: &Node) -> bool {
        let children = || node.children().map(|child| &self.nodes[child]);
        asked_by(children().flat_map(Node::movements), ScoreKind::Time) == ScoreKind::Load
            && children().all(Node::is_a_step)
    }

    /// Whether all under `id` are lifts, with no load or with a percentage.
    fn leaves_all_weights_open(&self, id: NodeId) -> bool {
        self.nodes.descend(id).flat_map(Node::movements).all(|it| {
            it.load.is_none_or(|load| load.unit == LoadUnit::Percent) && it.is_a_set_of_a_lift()
        })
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
            (Open::ForTime | Open::Untimed | Open::Mixed, Open::Untimed) => {
                return self.note_pace(movements, self.around, false);
            }
            (Open::Lift(latest), Open::Lift(name)) if latest == name => {}
            (Open::Untimed | Open::Mixed, Open::Mixed) => {
                if let Some(part) = self.parts.last_mut() {
                    part.kind = weightier(part.kind, kind);
                }
            }
            _ => self.begin(node, kind),
        }
        self.open = own;
        self.note_pace(movements, self.around, false);
    }

    /// Notes the pace of all that is under the loop `id`, which is one part.
    fn note_goal(&mut self, id: NodeId) {
        let Some(header) = self.nodes[id].header() else { return };
        for step in self.nodes.descend(id) {
            self.note_pace(step.movements(), Around::of(header), header.goal == Some(Goal::Time));
        }
    }

    fn note_pace(&mut self, movements: &[Movement], around: Around, is_for_time: bool) {
        for movement in movements {
            if self.pace != Pace::Race {
                self.pace = self.pace.max(Pace::of(movement, around, is_for_time));
            }
        }
    }

    /// Gives the latest part another kind, if the clock and not the athlete decides its time.
    fn settle(&mut self) {
        if let Some(part) = self.parts.last_mut().filter(|it| it.kind == ScoreKind::Time) {
            part.kind = self.pace.kind();
            part.scored &= self.pace != Pace::Nothing;
        }
        self.pace = Pace::Nothing;
    }

    fn asked(&self, id: NodeId, otherwise: ScoreKind) -> ScoreKind {
        asked_by(self.nodes.descend(id).flat_map(Node::movements), otherwise)
    }

    fn begin(&mut self, node: &Node, kind: ScoreKind) {
        self.settle();
        let tabata = node.header().is_some_and(|header| header.goal == Some(Goal::Tabata));
        self.parts.push(Part { kind, first_work: node.work.start, tabata, scored: self.scored });
    }
}

/// The kind that a value left for the athlete to report calls for.
fn asked_by<'a>(movements: impl Iterator<Item = &'a Movement>, otherwise: ScoreKind) -> ScoreKind {
    let asked = |movement: &Movement| match movement {
        it if it.load.is_some_and(|load| load.amount == Value::Open) => ScoreKind::Load,
        it if it.is_max_effort() && it.is_max_hold() => ScoreKind::Hold,
        it if it.is_max_effort() => ScoreKind::Reps,
        it if it.is_max_distance() => ScoreKind::Distance,
        _ => otherwise,
    };
    movements.map(asked).fold(otherwise, weightier)
}

/// The kind of a part whose steps call for both.
fn weightier(first: ScoreKind, second: ScoreKind) -> ScoreKind {
    let order = [ScoreKind::Load, ScoreKind::Reps, ScoreKind::Distance, ScoreKind::Hold];
    order.into_iter().find(|it| [first, second].contains(it)).unwrap_or(first)
}
