//! What one step adds up to over all the rounds that it comes in.

use core::ops::Range;

use super::context::Context;
use super::effort::{Briefing, Picked, pick};
use crate::program::nodes::{NodeId, Nodes};
use crate::program::{Length, LengthUnit, Load, Progression};
use crate::resolved::Resolved;

/// A rounded load grows by no steady step, so its volume is added up round by round.
const MOST_GROWING_ROUNDS: usize = 200;

/// How often a statement is gone through, and with what from the loops around it.
#[derive(Clone, Debug)]
pub struct Passes {
    /// The rounds of the nearest loop that has rounds, from 0.
    rounds: Range<u32>,
    /// How often it goes through all of those.
    times: u64,
    reps: Option<HandedDown>,
}

#[derive(Clone, Copy, Debug)]
struct HandedDown {
    /// Added up over every pass.
    total: u64,
    /// The nearest loop that has rounds, if they are its own. Otherwise each round has as many.
    by_round: Option<NodeId>,
}

impl Passes {
    pub const FIRST: Self = Self { rounds: 0..1, times: 1, reps: None };

    pub fn one(context: &Context) -> Self {
        let reps = context.reps.map(|it| HandedDown { total: it.into(), by_round: None });
        Self { rounds: context.round - 1..context.round, times: 1, reps }
    }

    /// So many passes, with nothing handed down.
    pub fn times(times: u64) -> Self {
        Self { times, ..Self::FIRST }
    }

    /// So many passes, which hand down `reps` in all.
    pub fn handing_down(times: u64, reps: u64) -> Self {
        Self { times, reps: Some(HandedDown { total: reps, by_round: None }), ..Self::FIRST }
    }

    /// The reps that all of them hand down.
    pub fn reps(&self) -> u64 {
        self.reps.map_or(0, |it| it.total)
    }

    /// The first of these.
    pub fn first(&self, nodes: &Nodes) -> Self {
        let Self { rounds, times, reps } = self.in_round(self.rounds.start, nodes);
        Self {
            rounds,
            times: 1,
            reps: reps.map(|it| HandedDown { total: it.total / times.max(1), ..it }),
        }
    }

    pub fn count(&self) -> u64 {
        self.times.saturating_mul(self.rounds.len() as u64)
    }

    /// Those of the body of the loop `id` in its `rounds`, if these are the loop's own.
    pub fn inside(&self, id: NodeId, rounds: Range<u32>, nodes: &Nodes) -> Self {
        let node = &nodes[id];
        let Some(header) = node.header().filter(|_| !node.is_sequence()) else {
            return self.clone();
        };
        let mut inside = Self { rounds, times: self.count(), reps: None };
        inside.reps = if node.facts.hands_down_reps {
            let total = header.reps_in(inside.rounds.clone()).saturating_mul(inside.times);
            Some(HandedDown { total, by_round: Some(id) })
        } else {
            let total = |each: u64| each.saturating_mul(inside.rounds.len() as u64);
            self.reps.map(|it| HandedDown { total: total(it.total), by_round: None })
        };
        inside
    }

    /// Those that are in the round after so many `completed` ones.
    fn in_round(&self, completed: u32, nodes: &Nodes) -> Self {
        let own = |id: NodeId| u64::from(nodes[id].reps_after(completed).unwrap_or(0));
        let reps = self.reps.map(|it| {
            let total = it.by_round.map_or(it.total / self.rounds.len().max(1) as u64, |id| {
                own(id).saturating_mul(self.times)
            });
            HandedDown { total, ..it }
        });
        Self { rounds: completed..completed + 1, times: self.times, reps }
    }

    /// The sum of `amount` by round, which [`series`] describes after the first `listed`.
    fn sum(&self, listed: u32, amount: impl Fn(u32) -> u64) -> u64 {
        let steady = self.steady(listed);
        let listed: u128 = (self.rounds.start..steady.start).map(|it| u128::from(amount(it))).sum();
        u64::try_from(listed + series(steady, amount))
            .unwrap_or(u64::MAX)
            .saturating_mul(self.times)
    }

    fn steady(&self, listed: u32) -> Range<u32> {
        listed.clamp(self.rounds.start, self.rounds.end)..self.rounds.end
    }

    /// Each of the first `listed` rounds on its own, and then all the others together.
    fn apart(&self, listed: u32, nodes: &Nodes) -> impl Iterator<Item = Self> + Clone {
        let rounds = self.steady(listed);
        let single = (self.rounds.start..rounds.start).map(move |it| self.in_round(it, nodes));
        let taken = single
            .clone()
            .filter_map(|it| it.reps)
            .fold(0, |sum: u64, it| sum.saturating_add(it.total));
        let reps = self.reps.map(|it| HandedDown { total: it.total.saturating_sub(taken), ..it });
        single.chain((!rounds.is_empty()).then_some(Self { rounds, times: self.times, reps }))
    }
}

/// The sum over `rounds` of an `amount` that grows by a steady step, if at all, until it reaches
/// its limit. It may also be the product of two amounts that grow so.
fn series(rounds: Range<u32>, amount: impl Fn(u32) -> u64) -> u128 {
    let (at, Range { start, end }) = (|round| u128::from(amount(round)), rounds);
    if end - start <= 3 {
        return (start..end).map(at).sum();
    }
    let last = at(end - 1);
    let growing =
        if at(end - 2) == last { furthest(start..end, |it| at(it - 1) < last) } else { end };
    let (count, level) = (u128::from(growing - start), u128::from(end - growing) * last);
    if count <= 3 {
        return (start..growing).map(at).sum::<u128>() + level;
    }
    let straight = (at(start) + at(growing - 1)) * count * 6;
    let bend = (at(start) + at(start + 2)).saturating_sub(2 * at(start + 1));
    straight.saturating_sub(bend.saturating_mul(count * (count - 1) * (count - 2))) / 12 + level
}

/// The furthest end for the start of `rounds` that `holds`, which all nearer ones then do too.
pub fn furthest(rounds: Range<u32>, holds: impl Fn(u32) -> bool) -> u32 {
    let (mut low, mut high) = (rounds.start, rounds.end);
    // Most answers are near, so the stride doubles before it halves.
    let mut stride = 1;
    while low < high {
        let end = low + stride.min((high - low).div_ceil(2));
        (low, high, stride) =
            if holds(end) { (end, high, stride.saturating_mul(2)) } else { (low, end - 1, stride) };
    }
    low
}

/// So much of one step.
#[derive(Clone, Debug)]
pub struct Share {
    pub node: NodeId,
    passes: Passes,
    portion: Portion,
}

#[derive(Clone, Copy, Debug)]
enum Portion {
    Whole,
    /// So many reps, which fill its movements in order. One that has no set amount takes all.
    Reps(u64),
    /// So many more reps of its last movement.
    Beyond(u64),
}

/// What one movement adds up to.
#[derive(Clone, Copy)]
pub struct Amounts<'a> {
    pub picked: Picked<'a>,
    /// Whether it is work of a part, as a recovery and an interrupt are not.
    pub is_scored: bool,
    /// Those of both sides. A calorie is one rep, and so is a whole distance.
    pub reps: u64,
    /// The distance, as [`Length::reach`] measures it.
    pub reach: u64,
    pub length_unit: Option<LengthUnit>,
    /// Of assistance, it is the least.
    pub heaviest: Option<Load>,
    /// Reps times load, in the unit of `heaviest`.
    pub moved: Option<f64>,
}

impl Share {
    pub fn whole(node: NodeId, passes: Passes) -> Self {
        Self { node, passes, portion: Portion::Whole }
    }

    pub fn first(reps: u64, node: NodeId, passes: Passes) -> Self {
        Self { node, passes, portion: Portion::Reps(reps) }
    }

    pub fn beyond(reps: u64, node: NodeId, passes: Passes) -> Self {
        Self { node, passes, portion: Portion::Beyond(reps) }
    }

    /// How often the step is done.
    pub fn count(&self) -> u64 {
        self.passes.count()
    }

    pub fn amounts<'a>(&self, resolved: &'a Resolved) -> impl Iterator<Item = Amounts<'a>> {
        let nodes = resolved.nodes();
        let node = &nodes[self.node];
        let mut portion = self.portion;
        (1..).zip(pick(resolved, node, Briefing::FIRST)).map(move |(number, picked)| {
            let whole = self.of_movement(picked, !node.work.is_empty(), nodes);
            let reps = match &mut portion {
                Portion::Whole => return whole,
                Portion::Beyond(reps) => {
                    if number == node.movements().len() {
                        *reps
                    } else {
                        0
                    }
                }
                Portion::Reps(left) => {
                    let own =
                        if picked.movement.is_max_effort() { *left } else { whole.reps.min(*left) };
                    *left -= own;
                    own
                }
            };
            let picked = in_round(picked, self.passes.rounds.start);
            Amounts::new(picked, whole.is_scored, reps, picked.load(), picked.distance())
        })
    }

    fn of_movement<'a>(&self, picked: Picked<'a>, is_scored: bool, nodes: &Nodes) -> Amounts<'a> {
        let by_round = picked.movement.by_round.as_deref();
        let listed = by_round.map_or(0, |it| it.longest_list());
        let reps_in = |passes: &Passes| {
            let inherited =
                passes.reps.map(|it| it.total).filter(|_| picked.movement.inherits_reps());
            let own = |round| in_round(picked, round).worth().unwrap_or(0).into();
            inherited.unwrap_or_else(|| passes.sum(listed, own)).saturating_mul(picked.sides())
        };
        let reach = |round| {
            let picked = in_round(picked, round);
            Amounts::new(
                picked,
                is_scored,
                u64::from(picked.worth().unwrap_or(0)) * picked.sides(),
                None,
                picked.distance(),
            )
            .reach
        };
        let load_in = |passes: &Passes| in_round(picked, passes.rounds.end - 1).load();
        let first = in_round(picked, self.passes.rounds.start).load();
        let later = self.passes.apart(listed, nodes).filter_map(|it| load_in(&it));
        let heaviest = picked.best_of(first.into_iter().chain(later));
        let grows = by_round.is_some_and(|it| matches!(it.load, Some(Progression::Add(_))));
        let moved =
            |passes: Passes| Some(reps_in(&passes) as f64 * f64::from(load_in(&passes)?.amount));
        Amounts {
            picked,
            is_scored,
            reps: reps_in(&self.passes),
            reach: picked.movement.distance.map_or(0, |_| self.passes.sum(listed, reach)),
            length_unit: picked.movement.distance.map(|it| it.unit),
            heaviest,
            moved: match grows {
                _ if heaviest.is_none() => None,
                true if self.passes.rounds.len() > MOST_GROWING_ROUNDS => None,
                _ => Some(
                    self.passes
                        .apart(if grows { u32::MAX } else { listed }, nodes)
                        .filter_map(moved)
                        .sum(),
                ),
            },
        }
    }
}

impl<'a> Amounts<'a> {
    /// `reps` of `picked` at `load`. Each has the `distance`, unless it is a calorie.
    pub fn new(
        picked: Picked<'a>,
        is_scored: bool,
        reps: u64,
        load: Option<Load>,
        distance: Option<Length>,
    ) -> Self {
        let heaviest = load.filter(|_| reps > 0);
        let times = if picked.movement.is_in_calories() { reps.min(1) } else { reps };
        Self {
            picked,
            is_scored,
            reps,
            reach: distance.map_or(0, |it| it.reach()).saturating_mul(times),
            length_unit: distance.map(|it| it.unit),
            heaviest,
            moved: heaviest.map(|it| reps as f64 * f64::from(it.amount)),
        }
    }

    /// Its reps and its calories, with no distance among either.
    pub fn reps_and_calories(&self) -> (u64, u64) {
        match self.picked.movement {
            movement if movement.is_in_calories() => (0, self.reps),
            movement if movement.is_a_distance() => (0, 0),
            _ => (self.reps, 0),
        }
    }

    /// The same, all with this `load`.
    pub fn with_load(self, load: Option<Load>) -> Self {
        let Self { heaviest, moved, .. } = Self::new(self.picked, true, self.reps, load, None);
        Self { heaviest, moved, ..self }
    }

    /// The same, over this `distance` in all.
    pub fn over(self, distance: Length) -> Self {
        Self { reach: distance.reach(), length_unit: Some(distance.unit), ..self }
    }
}

fn in_round(picked: Picked<'_>, completed: u32) -> Picked<'_> {
    picked.with_briefing(Briefing { round: completed + 1, ..Briefing::FIRST })
}
