//! What work some statements hold, by one fold over the program. No round is unrolled.

use core::ops::Range;

use super::compile::rounds_of;
use super::effort::{Briefing, Picked, pick, timer_of};
use super::{Context, Ignored, Options};
use crate::program::nodes::{Node, NodeId, Nodes};
use crate::program::{Load, Loop, Repeat, Timer};

/// How often a statement is gone through, and with what from the loops around it.
#[derive(Clone)]
pub(super) struct Passes {
    /// The rounds of the nearest loop that has rounds, from 0.
    rounds: Range<u32>,
    /// How often it goes through all of those.
    times: u64,
    /// The reps that are handed down to it, added up over every pass.
    reps: Option<u64>,
}

impl Passes {
    pub fn one(context: &Context) -> Self {
        Self {
            rounds: context.round - 1..context.round,
            times: 1,
            reps: context.reps.map(u64::from),
        }
    }

    fn count(&self) -> u64 {
        self.times.saturating_mul(self.rounds.len() as u64)
    }
}

pub(super) struct Workload<'a> {
    nodes: &'a Nodes,
    options: &'a Options,
    /// The reps that it is worth as written.
    pub reps: u64,
    pub heaviest: Option<Load>,
    /// How many steps of work were added, each once however often it comes.
    pub steps: u32,
    /// Whether the latest is marked as the tiebreak.
    pub ends_on_tiebreak: bool,
    /// Whether some step lasts until a press.
    waits_for_a_press: bool,
    /// Whether the latest step cannot be ended by one.
    ends_locked: bool,
    /// Whether it has a loop that no amount of work ends.
    has_no_end: bool,
}

impl<'a> Workload<'a> {
    pub fn new(nodes: &'a Nodes, options: &'a Options) -> Self {
        Self {
            nodes,
            options,
            reps: 0,
            heaviest: None,
            steps: 0,
            ends_on_tiebreak: false,
            waits_for_a_press: false,
            ends_locked: false,
            has_no_end: false,
        }
    }

    pub fn add(&mut self, id: NodeId, passes: &Passes) {
        let node = &self.nodes[id];
        if node.header().is_some() {
            self.add_rounds(node, 0, passes);
        } else {
            self.add_pace_of(node);
            pick(node, Briefing::FIRST, self.options).for_each(|it| self.add_movement(it, passes));
        }
    }

    /// Adds the rounds of a loop after the `completed` ones. A sequence has one.
    pub fn add_rounds(&mut self, node: &Node, completed: u32, outer: &Passes) {
        let Some(header) = node.header() else { return };
        let total = rounds_of(header, self.options).filter(|_| !header.repeat.is_clocked());
        self.has_no_end |= total.is_none();
        let rounds = completed..total.unwrap_or(0);
        if rounds.is_empty() {
            return;
        }
        let passes = match header.repeat {
            Repeat::Once => outer.clone(),
            _ => {
                let own = self
                    .reps_handed_down(header, &rounds)
                    .map(|it| it.saturating_mul(outer.count()));
                let inherited = outer.reps.map(|it| it.saturating_mul(rounds.len() as u64));
                Passes { rounds, times: outer.count(), reps: own.or(inherited) }
            }
        };
        node.children().for_each(|child| self.add(child, &passes));
    }

    /// Notes who ends the step at `node`, without adding its work.
    pub fn add_pace_of(&mut self, node: &Node) {
        if !node.work.is_empty() {
            let timer = timer_of(node, 1, self.options);
            self.steps += 1;
            self.ends_on_tiebreak = node.as_work().is_some_and(|work| work.tiebreak);
            self.waits_for_a_press |= matches!(timer, None | Some(Timer::CountUp(_)));
            self.ends_locked = matches!(timer, Some(Timer::Locked(_)));
        }
    }

    pub fn check_that_the_athlete_ends_it(&self) -> Result<(), Ignored> {
        if self.has_no_end {
            Err(Ignored::OnTheClock)
        } else if self.steps == 0 {
            Err(Ignored::NoWorkLeft)
        } else if self.ends_locked || !self.waits_for_a_press {
            Err(Ignored::OnTheClock)
        } else {
            Ok(())
        }
    }

    fn reps_handed_down(&self, header: &Loop, rounds: &Range<u32>) -> Option<u64> {
        let listed = if let Repeat::Scheme(reps) = &header.repeat { reps.len() as u32 } else { 0 };
        let has_reps = self.options.use_new_loop_behavior && header.reps_after(0).is_some();
        has_reps.then(|| sum(rounds, listed, |round| header.reps_after(round).unwrap_or(0)))
    }

    fn add_movement(&mut self, picked: Picked<'_>, passes: &Passes) {
        let in_round = |completed: u32| {
            picked.with_briefing(Briefing { round: completed + 1, ..Briefing::FIRST })
        };
        let listed = picked.movement.by_round.as_ref().map_or(0, |it| it.longest_list());
        let reps = match passes.reps.filter(|_| !picked.movement.has_own_work()) {
            Some(inherited) => inherited,
            None => sum(&passes.rounds, listed, |round| in_round(round).worth().unwrap_or(0))
                .saturating_mul(passes.times),
        };
        self.reps = self.reps.saturating_add(reps);
        let Range { start, end } = passes.rounds;
        let loads = (start..end.min(listed)).chain([end - 1]).filter_map(|it| in_round(it).load());
        self.heaviest = self.heaviest.into_iter().chain(loads).max_by_key(Load::heaviness);
    }
}

/// The sum of `amount` over `rounds`. After the first `listed` it changes by a steady step, if at all.
fn sum(rounds: &Range<u32>, listed: u32, amount: impl Fn(u32) -> u32) -> u64 {
    let amount = |round| u64::from(amount(round));
    let steady = listed.clamp(rounds.start, rounds.end)..rounds.end;
    let series = match steady.len() as u64 {
        0 => 0,
        count => (amount(steady.start) + amount(steady.end - 1)) * count / 2,
    };
    (rounds.start..steady.start).map(amount).sum::<u64>() + series
}
