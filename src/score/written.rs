//! What a part asks for as it is written, and how far some reps or a distance reach into it.

use alloc::vec::Vec;

use super::contest::{Contest, sets_the_rounds};
use super::sets::Yield;
use crate::catalogue::{self, Description};
use crate::program::nodes::{NodeId, Nodes, Role};
use crate::program::{
    Goal, Length, LengthUnit, Load, LoadUnit, Loop, Millis, Program, Repeat, ScoreKind, limits,
};
use crate::runtime::Options;
use crate::runtime::entered::Entered;
use crate::runtime::fill::Fill;
use crate::runtime::share::{Amounts, Passes};
use crate::runtime::workload::Workload;

pub(super) struct Written<'a> {
    pub contest: &'a Contest<'a>,
    /// With one round of a loop that no count ends.
    pub work: Workload<'a>,
    /// Those of its steps of work.
    amounts: Vec<Amounts<'a>>,
}

/// How far an athlete got in work for time.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub reps: u64,
    /// All that was covered, and the share of that which made no whole rep.
    pub covered: Option<Length>,
    pub beyond: Option<Length>,
    /// Whether the part is nothing but distances, so that `covered` says it all.
    pub is_all_distance: bool,
}

impl<'a> Written<'a> {
    pub fn new(contest: &'a Contest<'a>, program: &'a Program, options: &'a Options) -> Self {
        let work = Workload::of(program, options, contest.work.clone());
        Self { contest, amounts: work.amounts().filter(|it| it.is_scored).collect(), work }
    }

    fn nodes(&self) -> &'a Nodes {
        self.work.program.nodes()
    }

    pub fn scored_amounts(&self) -> impl Iterator<Item = Amounts<'a>> {
        self.amounts.iter().copied()
    }

    /// The reps that count as written, with one round of a loop that no count ends.
    pub fn counted_reps(&self) -> u64 {
        self.reps_of(&self.work)
    }

    /// The reps that count of some of its `work`.
    pub fn reps_of(&self, work: &Workload<'_>) -> u64 {
        let counted = work
            .amounts()
            .filter(|it| it.is_scored && self.contest.counts_reps_of(it.picked.movement));
        counted.fold(0, |sum, it| sum.saturating_add(it.reps))
    }

    /// The unit of a load that is given as a bare number.
    pub fn bare_unit(&self) -> LoadUnit {
        let has_bare_loads =
            self.scored_amounts().any(|it| it.picked.load_unit() == Some(LoadUnit::Unstated));
        let usual = self.scored_amounts().find_map(|it| it.picked.weight_unit());
        usual.filter(|_| !has_bare_loads).unwrap_or(LoadUnit::Unstated)
    }

    /// The heaviest load that counts as written, of which a percentage is none.
    pub fn heaviest(&self) -> Option<Load> {
        let mut all = Yield::default();
        self.scored_amounts().for_each(|it| all.add(&it, false, self.contest));
        all.heaviest
    }

    /// The most reps that there are, unless the athlete can add to them.
    pub fn most_reps(&self) -> Option<u64> {
        let mut counted =
            self.scored_amounts().filter(|it| self.contest.counts_reps_of(it.picked.movement));
        // In work for time, a timed plank or run is worth no reps.
        let is_set = |it: Amounts<'_>| {
            let movement = it.picked.movement;
            let is_uncounted = |it: Description| it.is_a_hold() || it.is_endurance();
            let is_worthless = || {
                self.contest.kind == ScoreKind::Time
                    && movement.is_only_timed()
                    && is_uncounted(catalogue::describe(&movement.name))
            };
            movement.has_set_count() && (it.reps > 0 || is_worthless())
        };
        (!self.work.has_no_end && counted.all(is_set)).then(|| self.counted_reps())
    }

    /// Like `most_reps`, where a cap makes a race of them. Elsewhere an athlete may do more.
    pub fn most_reps_under_cap(&self) -> Option<u64> {
        self.own_cap().and_then(|_| self.most_reps())
    }

    /// Whether all its work is one step, which is done once.
    pub fn is_one_step(&self) -> bool {
        self.contest.work.len() == 1 && self.planned_sets() == Some(1)
    }

    /// Whether all its work is one movement with no amount, as in `AMRAP 7: burpees`.
    pub fn is_one_bare_movement(&self) -> bool {
        matches!(self.amounts[..], [only] if only.reps == 0)
    }

    /// The length of its sets, if they are the intervals of one loop.
    pub fn interval(&self) -> Option<Millis> {
        match self.nodes()[self.counted_loop()?].header()?.repeat {
            Repeat::Intervals { every, .. } => Some(every),
            _ => None,
        }
    }

    /// The outermost loops whose rounds the score counts, each with how often it is begun.
    pub fn counted_loops(&self) -> impl Iterator<Item = (NodeId, &Passes)> {
        let is_clocked = matches!(self.contest.kind, ScoreKind::Rounds | ScoreKind::Intervals);
        let mut covered = 0;
        let is_outermost = move |&&(id, _): &&(NodeId, Passes)| {
            let node = &self.nodes()[id];
            let counts = self.contest.holds(node)
                && node.work.start >= covered
                && (sets_the_rounds(node) || !is_clocked)
                && !self.nodes().ends_in_ladder(node);
            covered = if counts { node.work.end } else { covered };
            counts
        };
        self.work.loops.iter().filter(is_outermost).map(|(id, passes)| (*id, passes))
    }

    /// The one loop whose rounds the score counts. AMRAPs with the same steps count as the first.
    pub fn counted_loop(&self) -> Option<NodeId> {
        let mut loops = self.counted_loops().map(|it| it.0);
        let first = loops.next()?;
        let is_a_twin = |id| self.nodes()[id].role == Role::Relay(first);
        loops.all(is_a_twin).then_some(first)
    }

    /// Whether a loop whose rounds count is begun afresh more than once.
    pub fn is_restarted(&self) -> bool {
        self.counted_loops()
            .any(|(id, passes)| passes.count() > 1 && self.nodes()[id].role == Role::Plain)
    }

    /// Whether all its reps lie in one unbroken series of rounds, so that enough of them make one.
    pub fn is_one_series(&self) -> bool {
        let inside: usize = self.counted_loops().map(|it| self.nodes()[it.0].work.len()).sum();
        self.counted_loop().is_some() && !self.is_restarted() && inside == self.contest.work.len()
    }

    /// How many sets or intervals it has, if a count says so.
    pub fn planned_sets(&self) -> Option<u64> {
        let sets_of = |(id, passes): (NodeId, &Passes)| {
            let node = &self.nodes()[id];
            let each = match node.header()?.repeat {
                Repeat::Intervals { count, .. } => count,
                _ => self.work.rounds_in(node),
            };
            Some(passes.count().saturating_mul(each?.into()))
        };
        let is_repeated_without_end = |(id, _): &(NodeId, Passes)| {
            let node = &self.nodes()[*id];
            !self.contest.holds(node)
                && !node.work.is_empty()
                && self.work.rounds_in(node).is_none()
        };
        let in_loops = self
            .counted_loops()
            .map(sets_of)
            .try_fold(0, |sum: u64, it| Some(sum.saturating_add(it?)))?;
        let steps = self.work.shares.iter().filter(|it| self.contest.holds(&self.nodes()[it.node]));
        let sets = if in_loops > 0 {
            in_loops
        } else {
            steps.fold(0, |sum: u64, it| sum.saturating_add(it.count()))
        };
        Some(sets).filter(|_| !self.work.loops.iter().any(is_repeated_without_end))
    }

    /// The work that `reps` pay for, from the start.
    pub fn first(&self, reps: u64) -> Fill<'a> {
        let mut fill = Fill::new(self.work.blank(), reps);
        _ = fill.statement(Nodes::ROOT, &Passes::FIRST);
        fill
    }

    /// The first `rounds` of the loop `id`, and then the work that `extra` reps pay for.
    pub fn rounds_and(&self, id: NodeId, rounds: u32, extra: u64) -> Fill<'a> {
        let (pass, mut fill) = (self.first_pass(id), Fill::new(self.work.blank(), extra));
        fill.done.add_rounds(id, 0..rounds, &pass);
        _ = fill.rounds_from(id, rounds, &pass);
        fill
    }

    /// The round of the loop `id` that follows so many `completed` ones.
    pub fn round(&self, id: NodeId, completed: u32) -> Workload<'a> {
        let mut work = self.work.blank();
        work.add_rounds(id, completed..completed + 1, &self.first_pass(id));
        work
    }

    fn first_pass(&self, id: NodeId) -> Passes {
        let own = self.work.loops.iter().find(|it| it.0 == id);
        own.map_or(Passes::FIRST, |it| it.1.first(self.work.program))
    }

    /// `rounds` and `extra` reps, with the rounds that those make carried over.
    pub fn carried(&self, rounds: u32, extra: u64) -> (u32, u64) {
        let Some(id) = self.counted_loop().filter(|_| self.is_one_series()) else {
            return (rounds, extra);
        };
        let more = self.rounds_and(id, rounds, extra).rounds[0];
        (rounds + more.count, extra - more.reps)
    }

    /// The distance that the first `reps` cover.
    pub fn reach_of(&self, reps: u64) -> u64 {
        let fill = self.first(reps);
        fill.done
            .amounts()
            .filter(|it| it.is_scored)
            .fold(0, |sum, it| sum.saturating_add(it.reach))
    }

    /// That of its first distance. A total has none, as its parts may each have been cut anywhere.
    pub fn length_unit(&self) -> Option<LengthUnit> {
        self.scored_amounts()
            .find_map(|it| it.length_unit)
            .filter(|_| self.contest.parts.is_empty())
    }

    pub fn is_all_distance(&self) -> bool {
        self.most_reps().is_some()
            && self.length_unit().is_some()
            && self.scored_amounts().all(|it| it.picked.movement.is_a_distance() && it.reach > 0)
    }

    /// Where `reps` and the distance `reach` leave an athlete, within what there is to do.
    pub fn progress(&self, reps: u64, reach: u64, unit: Option<LengthUnit>) -> Progress {
        let mut reps = self.most_reps().map_or(reps, |most| most.min(reps));
        let Some(unit) = self.length_unit().map(|written| unit.unwrap_or(written)) else {
            return Progress { reps, ..Progress::default() };
        };
        let is_all_distance = self.is_all_distance();
        if is_all_distance && reach > self.reach_of(reps) {
            let mut most = self.most_reps().unwrap_or(reps);
            while reps < most {
                let middle = most - (most - reps) / 2;
                (reps, most) = if self.reach_of(middle) <= reach {
                    (middle, most)
                } else {
                    (reps, middle - 1)
                };
            }
        }
        let whole = self.reach_of(reps);
        let covered = if (whole..self.reach_of(reps.saturating_add(1))).contains(&reach) {
            reach
        } else {
            whole
        };
        let length = |reach| (reach > 0).then(|| Length::of_reach(reach, unit));
        Progress {
            reps,
            covered: length(covered),
            beyond: length(covered.saturating_sub(whole)),
            is_all_distance,
        }
    }

    /// Where what was `entered` leaves an athlete.
    pub fn progress_of(&self, entered: &Entered) -> Progress {
        let whole = entered.reps.map_or(0, |reps| self.reach_of(reps));
        let reach = whole.saturating_add(entered.distance.map_or(0, |it| it.reach()));
        self.progress(entered.reps.unwrap_or(0), reach, entered.distance.map(|it| it.unit))
    }

    /// Whether a cap can cut any of it.
    pub fn has_cap(&self) -> bool {
        self.work.headers.iter().any(|it| it.cap.is_some() || window(it).is_some())
    }

    /// Whether a clock inside it can cut some work, and let the work after that go on.
    pub fn has_inner_clock(&self) -> bool {
        let count =
            |is_such: fn(&Loop) -> bool| self.work.headers.iter().filter(|it| is_such(it)).count();
        let counted = self.counted_loops().filter_map(|it| self.nodes()[it.0].header());
        let counted = counted.filter(|it| it.repeat.is_clocked()).count();
        let counts_rounds =
            matches!(self.contest.kind, ScoreKind::Rounds | ScoreKind::Intervals | ScoreKind::Reps);
        count(|it| it.cap.is_some()) > usize::from(self.own_cap().is_some())
            || count(|it| it.repeat.is_clocked()) > if counts_rounds { counted } else { 0 }
    }

    /// The cap on all of it, if it has one.
    pub fn own_cap(&self) -> Option<Millis> {
        Some(self.cap()).filter(|&it| it < limits::LONGEST_TIME)
    }

    /// The longest that it can take, also by the bell of an AMRAP that is all of it.
    pub fn longest(&self) -> Millis {
        let only = self
            .counted_loop()
            .filter(|&id| self.is_one_series() && self.nodes()[id].role == Role::Plain);
        match only.and_then(|id| self.nodes()[id].header()).map(|it| &it.repeat) {
            Some(&Repeat::Amrap(length)) => length.min(self.cap()),
            _ => self.cap(),
        }
    }

    /// The longest that its caps let it take.
    pub fn cap(&self) -> Millis {
        let mut node = &self.nodes()[Nodes::ROOT];
        let mut cap = limits::LONGEST_TIME;
        while let Some(header) = node.header() {
            let stages = if header.repeat == Repeat::Once {
                Some(node.groups())
            } else {
                self.work.rounds_in(node)
            };
            let own = header.cap_after(stages.unwrap_or(limits::HISTORY) - 1);
            cap = own.into_iter().chain(window(header)).fold(cap, Millis::min);
            let children = self.nodes().children_of(node);
            let position = children.partition_point(|it| it.work.end <= self.contest.work.start);
            let holds_it = children[position].work.end >= self.contest.work.end;
            // Other rounds, an interrupt and a rest before the first part are outside an inner cap.
            let adds_time = self.work.rounds_in(node) != Some(1)
                || header.interrupt.is_some()
                || (position > 0 && self.contest.work.start == 0);
            if adds_time || !holds_it {
                break;
            }
            node = &children[position];
        }
        cap
    }
}

/// The length of one interval for time, whose bell is a cap.
fn window(header: &Loop) -> Option<Millis> {
    match (&header.repeat, header.goal) {
        (&Repeat::Intervals { every, count: Some(1), .. }, Some(Goal::Time)) => Some(every),
        _ => None,
    }
}
