//! Carries extra reps, reported on a step that was cut off, into the steps and rounds after it. In
//! `5 Pullups, 10 Pushups`, 8 reps reported on the pull-ups also count 3 push-ups.

use alloc::vec::Vec;
use core::cell::LazyCell;
use core::mem;

use super::steps::History;
use crate::program::nodes::{NodeId, Nodes};
use crate::program::{Repeat, ScoreKind};
use crate::runtime::Ending;
use crate::runtime::books::{Credit, Sparse, StepEntry, position_of};
use crate::runtime::work::{Fill, Passes, Share, Steady, Stretch, Tally, WholeRounds, Workload};

/// What the reps beyond one step came to.
pub struct RunOn {
    /// The work step that was cut, by its number in the program, and the round that it was in.
    pub work: u32,
    pub round: Option<usize>,
    /// Each credit, with the stretches of work that it holds beside its shares.
    pub credits: Vec<(Credit, Vec<Stretch>)>,
    /// The loops whose rounds, under way at the cut, it completes.
    pub completed: Vec<NodeId>,
    /// The whole rounds after those.
    pub rounds: Vec<WholeRounds>,
    /// The number of the cut step, if it covers all the work that the cut left undone.
    pub mends: Option<u32>,
}

/// One of the loops around a step.
struct Level {
    node: NodeId,
    /// That of the child which holds the step.
    position: u32,
    /// The rounds that it had completed.
    completed: u32,
    /// How many it had, if the run changed that.
    recount: Option<u32>,
    /// The innermost round around the loop, and that around its children.
    outer_round: Option<usize>,
    round: Option<usize>,
    pass: Passes,
}

impl History<'_> {
    /// By the number of the first piece of each such step.
    pub(crate) fn run_ons(self) -> Sparse<RunOn> {
        let ledger = &self.engine.ledger;
        let (mut run_ons, mut tallies) = (Sparse::default(), Vec::new());
        let steady = LazyCell::new(|| Steady::new(self.resolved()));
        for (first, number) in self.remarks.latest_reported() {
            let last = ledger.last_piece(first).unwrap_or(number);
            let entry =
                ledger.step(last).filter(|it| it.ended == Some(Ending::Cut) && !it.is_finished());
            let Some(entry) = entry.filter(|it| !self.resolved().nodes()[it.node].work.is_empty())
            else {
                continue;
            };
            self.remarks.tally(self.engine, last, entry, &mut tallies);
            let run_on = excess(&tallies).and_then(|reps| self.run_on(last, entry, reps, &steady));
            run_on.into_iter().for_each(|it| run_ons.insert(first, it));
        }
        run_ons
    }

    fn run_on(self, number: u32, entry: &StepEntry, reps: u64, steady: &Steady) -> Option<RunOn> {
        let resolved = self.resolved();
        let (nodes, work) = (resolved.nodes(), resolved.nodes()[entry.node].work.start);
        let levels = self.levels(entry);
        // A bell leaves no shortfall.
        let shortfall = self.engine.ledger.shortfall_at(number);
        let cut = shortfall.map(|it| it.node);
        let cut = levels.iter().position(|it| Some(it.node) == cut);
        let repeat = |level: &Level| nodes[level.node].header().map(|it| &it.repeat);
        let clocked = levels.iter().rposition(|it| repeat(it).is_some_and(Repeat::is_clocked));
        let scope = cut.max(clocked)?;

        let mut fill =
            Fill::new(Workload::new(resolved, resolved.part_around(work)), reps, Some(steady));
        let (mut credits, mut completed) = (Vec::new(), Vec::new());
        let mut credit = |fill: &mut Fill<'_, '_>, round| {
            let (at, step, shares) = (entry.end, number, mem::take(&mut fill.done.shares));
            let credit =
                Credit { work, at, step, shares, round, ends_on_tiebreak: false, has_rest: false };
            credits.push((credit, mem::take(&mut fill.stretches)));
        };
        let outcome = levels[scope..].iter().rev().try_for_each(|level| {
            fill.done.under_way = level.recount.map(|rounds| (level.node, rounds));
            let first = if nodes[level.node].alternates() { u32::MAX } else { level.position + 1 };
            let outcome = fill.children_from(level.node, first, level.completed, &level.pass);
            credit(&mut fill, level.round);
            outcome?;
            completed.push(level.node);
            // Later intervals have their own steps to report on.
            if matches!(repeat(level), Some(Repeat::Once | Repeat::Intervals { .. })) {
                return Ok(());
            }
            let outcome = fill.rounds_from(level.node, level.completed + 1, &level.pass);
            credit(&mut fill, level.outer_round);
            outcome
        });

        let innermost = levels.last()?;
        // A race has only so many reps.
        let is_a_race = resolved.parts().all()[resolved.parts().position_of(work)].kind
            == ScoreKind::Time
            || shortfall.is_some_and(|it| it.capped && cut == Some(scope));
        if fill.left > 0 && !is_a_race {
            let round = innermost.completed..innermost.completed + 1;
            let pass = innermost.pass.inside(innermost.node, round, nodes);
            fill.done.shares.push(Share::beyond(fill.left, entry.node, pass));
            credit(&mut fill, innermost.round);
        }
        let mends = outcome.ok().map(|()| number);
        Some(RunOn { work, round: innermost.round, credits, completed, rounds: fill.rounds, mends })
    }

    /// The loops around a step, outermost first.
    fn levels(self, entry: &StepEntry) -> Vec<Level> {
        let (resolved, ledger) = (self.resolved(), &self.engine.ledger);
        let (nodes, work) = (resolved.nodes(), resolved.nodes()[entry.node].work.start);
        let mut records: Vec<_> = ledger.records_around(entry.record).collect();
        let (mut levels, mut id, mut pass, mut outer_round) =
            (Vec::new(), Nodes::ROOT, Passes::FIRST, None);
        while id != entry.node {
            let record = records.pop_if(|it| ledger.loop_of(ledger.record(*it)).node == id);
            let completed = record.map_or(0, |it| self.engine.round_of(ledger.record(it)) - 1);
            let round = record.map(position_of).or(outer_round);
            let position =
                nodes.children_of(&nodes[id]).partition_point(|it| it.work.end <= work) as u32;
            let inside = pass.inside(id, completed..completed + 1, nodes);
            let recount = record.and_then(|it| ledger.recount_of(ledger.record(it).looped));
            levels.push(Level { node: id, position, completed, recount, outer_round, round, pass });
            (id, pass, outer_round) = (nodes[id].child(position), inside, round);
        }
        levels
    }
}

/// The reps beyond what is written, once all the movements of a step are reported in full.
fn excess(tallies: &[Tally<'_>]) -> Option<u64> {
    let (last, others) = tallies.split_last()?;
    others
        .iter()
        .all(|it| it.excess().is_some())
        .then(|| last.excess().filter(|_| last.picked.movement.has_set_count()))?
}
