//! What a part prescribes, such as its reps, sets and caps, worked out from the program alone.

mod clocks;
mod pace;
mod progress;
mod sets;

use alloc::vec::Vec;

pub(super) use self::pace::{meters, top_speed};
pub(super) use self::progress::Progress;
use super::Score;
use super::contest::{Contest, sets_the_rounds};
use super::sets::Yield;
use crate::catalogue::{Description, Dimension};
use crate::program::nodes::{NodeId, Nodes, Role};
use crate::program::{Length, Load, LoadUnit, Millis, Repeat, ScoreKind};
use crate::resolved::Resolved;
use crate::runtime::work::{Amounts, Fill, Passes, Workload};

pub(super) struct Written<'a> {
    pub contest: &'a Contest<'a>,
    /// With one round of a loop that no count ends.
    pub work: Workload<'a>,
    /// Those of its steps of work.
    amounts: Vec<Amounts<'a>>,
    /// How many share its work, and so may all be at it at once.
    pub athletes: u64,
}

impl<'a> Written<'a> {
    pub fn new(contest: &'a Contest<'a>, resolved: &'a Resolved) -> Self {
        let work = Workload::of(resolved, contest.work.clone());
        let teams = work.headers.iter().filter_map(|it| it.team);
        let athletes = teams.map(|it| it.size.into()).max().unwrap_or(1);
        Self {
            contest,
            amounts: work.amounts().filter(|it| it.is_scored).collect(),
            athletes,
            work,
        }
    }

    fn nodes(&self) -> &'a Nodes {
        self.work.nodes()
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

    /// The best load that counts as written, of which a percentage is none.
    pub fn heaviest(&self) -> Option<Load> {
        let mut all = Yield::default();
        self.scored_amounts().for_each(|it| all.add(&it, false, self.contest));
        all.load
    }

    /// The most reps that there are, unless the athlete can add to them.
    pub fn most_reps(&self) -> Option<u64> {
        let mut counted =
            self.scored_amounts().filter(|it| self.contest.counts_reps_of(it.picked.movement));
        // In work for time, a timed plank or run is worth no reps.
        let is_set = |it: Amounts<'_>| {
            let movement = it.picked.movement;
            let is_uncounted = |it: &Description| it.is_a_hold() || it.is_endurance();
            let is_worthless = || {
                self.contest.kind == ScoreKind::Time
                    && movement.is_only_timed()
                    && is_uncounted(it.picked.description())
            };
            movement.has_set_count() && (it.reps > 0 || is_worthless())
        };
        (!self.work.has_no_end && counted.all(is_set)).then(|| self.counted_reps())
    }

    /// Like `most_reps`, where a cap makes a race of them. Elsewhere an athlete may do more.
    pub fn most_reps_under_cap(&self) -> Option<u64> {
        self.own_cap().and_then(|_| self.most_reps())
    }

    /// The reps that an athlete may say that they fell short of, beside a time.
    pub fn reps_to_fall_short_of(&self) -> Option<u64> {
        self.most_reps().filter(|_| !self.is_all_distance())
    }

    /// Whether some of its reps are the athlete's to count.
    pub fn has_max_effort(&self) -> bool {
        self.max_efforts().next().is_some()
    }

    /// The movements that count, and whose reps are the athlete's to count.
    pub fn max_efforts(&self) -> impl Iterator<Item = Amounts<'a>> {
        let counts = |it: &Amounts<'_>| self.contest.counts_reps_of(it.picked.movement);
        self.scored_amounts().filter(move |it| it.picked.leaves_reps_open() && counts(it))
    }

    /// Whether it is for reps, and a typed number is of its max efforts and not of its set work.
    pub fn has_set_work_beside_a_max(&self) -> bool {
        let contest = self.contest;
        contest.kind == ScoreKind::Reps
            && !(contest.counts_all_reps || contest.is_a_tabata)
            && self.has_max_effort()
            && self.counted_reps() > 0
    }

    /// Two if the reps that are typed for a set are all done on each side, or else one.
    pub fn typed_sides(&self) -> u64 {
        let counted =
            self.scored_amounts().filter(|it| self.contest.counts_reps_of(it.picked.movement));
        let sides = match self.has_set_work_beside_a_max() {
            true => self.max_efforts().map(|it| it.picked.sides()).min(),
            false => counted.map(|it| it.picked.sides()).min(),
        };
        sides.unwrap_or(1)
    }

    /// Whether a number alone is typed for one side of its max efforts.
    pub fn has_a_max_on_each_side(&self) -> bool {
        self.has_max_effort() && self.typed_sides() > 1
    }

    /// Whether all its work is a time on machines, which show both metres and calories.
    pub fn is_timed_on_ergs(&self) -> bool {
        self.scored_amounts().all(|it| {
            it.picked.movement.is_only_timed() && it.picked.description().takes(Dimension::Calories)
        })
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

    /// The work that `reps` pay for, from the start.
    pub fn first(&self, reps: u64) -> Fill<'a, 'a> {
        let mut fill = Fill::new(self.work.blank(), reps, None);
        _ = fill.statement(Nodes::ROOT, &Passes::FIRST);
        fill
    }

    /// The first `rounds` of the loop `id`, and then the work that `extra` reps pay for.
    pub fn rounds_and(&self, id: NodeId, rounds: u32, extra: u64) -> Fill<'a, 'a> {
        let (pass, mut fill) = (self.first_pass(id), Fill::new(self.work.blank(), extra, None));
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
        own.map_or(Passes::FIRST, |it| it.1.first(self.nodes()))
    }

    /// The distance that comes after `rounds` and `extra` reps, if that is what comes next.
    pub fn distance_after(&self, rounds: u32, extra: u64) -> Option<Amounts<'a>> {
        let id = self.counted_loop()?;
        let [before, after] = [extra, extra + 1].map(|it| self.rounds_and(id, rounds, it).done);
        let next = after.amounts().filter(|it| it.is_scored && it.reach > 0).last()?;
        let reach = after.reach().saturating_sub(before.reach());
        (reach > 0 && next.picked.movement.is_a_distance()).then_some(Amounts {
            reps: 0,
            reach,
            ..next
        })
    }

    /// Whether a distance comes after `rounds` and `extra` reps, and `far` is less than all of it.
    pub fn is_part_of_next_distance(&self, rounds: u32, extra: u64, far: Length) -> bool {
        self.distance_after(rounds, extra).is_some_and(|it| far.reach() < it.reach)
    }

    /// Whether what `score` has beyond its whole rounds could be the start of one more.
    pub fn fits_next_round(&self, score: &Score) -> bool {
        let (rounds, extra) = (score.rounds.unwrap_or(0), score.extra_reps.unwrap_or(0));
        let fits = |far| self.is_part_of_next_distance(rounds, extra, far);
        (extra == 0 || self.carried(rounds, extra).0 == rounds)
            && (!self.is_one_series() || score.distance.is_none_or(fits))
    }

    /// `rounds` and `extra` reps, with the rounds that those make carried over.
    pub fn carried(&self, rounds: u32, extra: u64) -> (u32, u64) {
        let Some(id) = self.counted_loop().filter(|_| self.is_one_series()) else {
            return (rounds, extra);
        };
        let more = self.rounds_and(id, rounds, extra).rounds[0];
        (rounds + more.count, extra - more.reps)
    }
}
