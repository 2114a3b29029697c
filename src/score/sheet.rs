//! Adds up a run, in one pass over its rounds and one over its steps.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::Score;
use super::Split;
use super::card::Card;
use super::contest::{Contest, sets_the_rounds};
use super::sets::Yield;
use super::written::Written;
use crate::program::nodes::{Node, NodeId};
use crate::program::{Millis, ScoreKind};
use crate::resolved::Resolved;
use crate::runtime::books::{Credit, Sparse};
use crate::runtime::history::{RoundDone, RunOn, StepDone};
use crate::runtime::work::{Amounts, Ruler, Stretch};
use crate::runtime::{History, RecordStatus};

/// Which of its part's splits a round counts towards.
#[derive(Clone, Copy, PartialEq)]
enum Counts {
    /// That one, which is a round of this loop.
    Towards(usize, NodeId),
    /// None, though the rounds inside it may be splits.
    TowardsNone,
    /// None, and nor may those inside it, as its end is not known.
    Untimed,
}

struct Sheet<'a> {
    history: History<'a>,
    resolved: &'a Resolved,
    contests: &'a [Contest<'a>],
    /// For each part.
    cards: Vec<Card>,
    /// For each round.
    counts: Vec<Counts>,
    /// The part and the split of each finished step of which less was reported than is written.
    short_splits: Vec<(usize, usize)>,
}

/// A score for each part.
pub(super) fn scores(history: History<'_>, contests: &[Contest<'_>]) -> Vec<Score> {
    let resolved = history.resolved();
    let mut sheet = Sheet {
        history,
        resolved,
        contests,
        cards: vec![Card::default(); resolved.parts().all().len()],
        counts: Vec::with_capacity(history.rounds_done().len()),
        short_splits: Vec::new(),
    };
    history.rounds_done().for_each(|round| sheet.note_clock(round.node));
    for round in history.rounds_done() {
        let counts = sheet.split_of(&round);
        sheet.counts.push(counts);
    }
    let run_ons = history.run_ons();
    history.for_each_step(&run_ons, |step| sheet.count(step));
    history.credits().iter().for_each(|credit| sheet.credit(credit, None));
    let mut mended = Sparse::default();
    if run_ons.iter().next().is_some() {
        let contest_of = |step: &Node| &contests[resolved.parts().position_of(step.work.start)];
        let measure = |step: &Node, amounts: &Amounts<'_>| {
            let mut done = Yield::default();
            done.add(amounts, false, contest_of(step));
            done
        };
        let reps = Ruler::new(resolved, |step, it| measure(step, it).reps);
        let reach = Ruler::new(resolved, |step, it| measure(step, it).reach);
        let measure = |it: &Stretch| Yield::of(reps.measure(it), reach.measure(it));
        for (_, run_on) in run_ons.iter() {
            sheet.run_on(run_on, measure);
            run_on.mends.into_iter().for_each(|step| mended.insert(step, ()));
        }
    }
    sheet.break_rounds(&mended);
    sheet.into_scores()
}

impl Sheet<'_> {
    /// The one part that holds all of `node`'s work.
    fn part_holding(&self, node: &Node) -> Option<usize> {
        let part = self.resolved.parts().position_of(node.work.clone().next()?);
        self.contests[part].holds(node).then_some(part)
    }

    /// The part that holds `work`, which has begun by the time `at`.
    fn begin(&mut self, work: u32, at: Millis) -> usize {
        let part = self.resolved.parts().position_of(work);
        let (start, at) = (&mut self.cards[part].start, if part == 0 { Millis::ZERO } else { at });
        // Work that one press declared done is counted after the steps, though it may have come first.
        *start = Some(start.map_or(at, |it| it.min(at)));
        part
    }

    fn counts_of(&self, round: Option<usize>) -> Counts {
        round.map_or(Counts::TowardsNone, |round| self.counts[round])
    }

    fn split_at(&self, round: Option<usize>) -> Option<usize> {
        if let Counts::Towards(split, _) = self.counts_of(round) { Some(split) } else { None }
    }

    fn note_clock(&mut self, id: NodeId) {
        let node = &self.resolved.nodes()[id];
        if let Some(part) = sets_the_rounds(node).then(|| self.part_holding(node)).flatten() {
            self.cards[part].is_clocked = true;
        }
    }

    /// A part's splits are the rounds of its outermost loops; for rounds and intervals, of its
    /// outermost clocked loops. A round that another carries on makes one split with it.
    fn split_of(&mut self, round: &RoundDone<'_>) -> Counts {
        let (node, enclosing) = (&self.resolved.nodes()[round.node], self.counts_of(round.parent));
        if enclosing != Counts::TowardsNone {
            return enclosing;
        } else if round.status == RecordStatus::Untimed {
            return Counts::Untimed;
        }
        let part = self.part_holding(node).filter(|_| !self.resolved.nodes().ends_in_ladder(node));
        let Some(part) = part else { return Counts::TowardsNone };
        let counts_clocked_rounds = self.cards[part].is_clocked
            && matches!(self.contests[part].kind, ScoreKind::Rounds | ScoreKind::Intervals);
        if counts_clocked_rounds && !sets_the_rounds(node) {
            return Counts::TowardsNone;
        }
        let (resumed, whole) =
            (self.split_at(round.resumes), round.status == RecordStatus::Completed);
        let splits = &mut self.cards[part].splits;
        if let Some(split) = resumed.filter(|&it| it < splits.len()) {
            splits[split].whole = whole;
            return Counts::Towards(split, round.node);
        }
        let (label, start_ms) = (round.label(), round.start);
        splits.push(Split { label, start_ms, duration_ms: Millis::ZERO, reps: 0, whole });
        Counts::Towards(splits.len() - 1, round.node)
    }

    fn count(&mut self, step: &StepDone<'_, '_>) {
        let (node, work) = (step.node, step.node.work.start);
        let length = step.end.since(step.start).as_millis().into();
        if node.work.is_empty() {
            // An interrupt at 0:00 starts its part's clock.
            if step.is_an_interrupt() && self.resolved.part_around(work).contains(&work) {
                let part = self.begin(work, step.start);
                if node.movements().iter().any(|it| self.contests[part].counts(it)) {
                    self.cards[part].all.work_ms += length;
                }
            }
            return;
        }
        let (part, split) = (self.begin(work, step.start), self.split_at(step.round));
        let is_outermost = self.counts_of(step.outer_round) == Counts::TowardsNone;
        let (contest, card) = (&self.contests[part], &mut self.cards[part]);
        let (mut done, mut is_counted) = (Yield::default(), false);
        for (mut amounts, tally) in step.amounts() {
            let lack = if step.is_continued { 0 } else { tally.lack() };
            if amounts.heaviest.is_some() && (tally.is_finished || tally.has_reported_load()) {
                card.lifts.add(&amounts, contest.kind);
            }
            if lack > 0 {
                // A set with fewer reps than are written was not made.
                amounts.heaviest = None;
                match tally.is_finished {
                    true => done.lack += lack,
                    false if amounts.picked.movement.is_a_distance() => {
                        card.unfinished_reach += amounts.reach + tally.picked.taken.reach;
                    }
                    false => {}
                }
            }
            done.add(&amounts, tally.has_reported_load(), contest);
            is_counted |= contest.counts(amounts.picked.movement);
        }
        self.short_splits.extend(split.filter(|_| done.lack > 0).map(|split| (part, split)));
        done.work_ms = if is_counted { length } else { 0 };
        card.add(&done, step.end, split);
        if is_counted && contest.sets.is_some() {
            card.add_to_set(&done, split, step.is_resumed);
        }
        if step.is_timed && node.as_work().is_some_and(|it| it.tiebreak) {
            card.tiebreak = Some(step.end);
        }
        if let Some(split) = split {
            // Even if the bell cut a closing rest, or came before the athlete's press.
            card.splits[split].whole |= step.ends_its_round && is_outermost;
        }
        if let Some(reps) = step.reps_in_all.filter(|_| contest.is_a_tabata && is_counted) {
            let own = (work - contest.work.start) as usize;
            card.fewest.resize(card.fewest.len().max(own + 1), (0, 0));
            let (fewest, intervals) = card.fewest[own];
            card.fewest[own] =
                (if intervals == 0 { reps } else { fewest.min(reps) }, intervals + 1);
        }
    }

    /// If `credit` is for reps that run on, `steady` is what its stretches of work come to.
    fn credit(&mut self, credit: &Credit, steady: Option<Yield>) {
        let (part, split) = (self.begin(credit.work, credit.at), self.split_at(credit.round));
        let (contest, card) = (&self.contests[part], &mut self.cards[part]);
        let (mut done, amounts) = (steady.unwrap_or_default(), self.history.amounts_of(credit));
        amounts.filter(|it| it.is_scored).for_each(|it| done.add(&it, false, contest));
        card.add(&done, credit.at, split);
        card.tiebreak = card.tiebreak.max(credit.ends_on_tiebreak.then_some(credit.at));
        card.has_untimed_rest |= credit.has_rest;
        match split {
            _ if contest.sets.is_none() || (credit.shares.is_empty() && done.reps == 0) => {}
            Some(_) => card.add_to_set(&done, split, true),
            None => card.has_unknown_sets |= steady.is_none(),
        }
    }

    fn run_on(&mut self, run_on: &RunOn, measure: impl Fn(&Stretch) -> Yield) {
        for (credit, stretches) in &run_on.credits {
            let mut steady = Yield::default();
            stretches.iter().for_each(|it| steady.join(&measure(it)));
            self.credit(credit, Some(steady));
        }
        let (part, nodes) = (self.resolved.parts().position_of(run_on.work), self.resolved.nodes());
        let own = self.counts_of(run_on.round);
        let is_counted = |id: NodeId| match own {
            Counts::Towards(_, node) => node == id,
            _ => sets_the_rounds(&nodes[id]) && !nodes.ends_in_ladder(&nodes[id]),
        };
        let card = &mut self.cards[part];
        if let Counts::Towards(split, node) = own {
            card.splits[split].whole |= run_on.completed.contains(&node);
        }
        if let Some(rounds) = run_on.rounds.iter().find(|it| is_counted(it.node)) {
            card.rounds_beyond = card.rounds_beyond.saturating_add(rounds.count);
            card.reps_in_rounds_beyond = card.reps_in_rounds_beyond.saturating_add(rounds.reps);
        }
    }

    /// A round in which a loop was stopped or capped is not whole, unless a report has `mended`
    /// that. Nor is one with a step that fell short.
    fn break_rounds(&mut self, mended: &Sparse<()>) {
        self.short_splits
            .iter()
            .for_each(|&(part, split)| self.cards[part].splits[split].whole = false);
        for shortfall in self.history.shortfalls().filter(|it| !mended.has(it.step)) {
            if let Some(split) = self.split_at(shortfall.round) {
                self.cards[self.resolved.parts().position_of(shortfall.work.start)].splits[split]
                    .whole = false;
            }
        }
    }

    /// For each part, whether any of `ranges` of work steps reaches into it. With no
    /// ranges, as after most runs, it is empty.
    fn touched_by(&self, ranges: impl Iterator<Item = Range<u32>>) -> Vec<bool> {
        let mut reaches = Vec::new();
        for work in ranges.filter(|work| !work.is_empty()) {
            reaches.resize(self.cards.len(), 0);
            let reach = &mut reaches[self.resolved.parts().position_of(work.start)];
            *reach = (self.resolved.parts().position_of(work.end - 1) + 1).max(*reach);
        }
        let mut furthest = 0;
        let is_reached = |(part, reach): (usize, usize)| {
            furthest = reach.max(furthest);
            part < furthest
        };
        reaches.into_iter().enumerate().map(is_reached).collect()
    }

    fn into_scores(self) -> Vec<Score> {
        let Self { history, resolved, contests, .. } = self;
        let capped = self.touched_by(history.shortfalls().filter(|it| it.capped).map(|it| it.work));
        let left = self.touched_by(history.shortfalls().map(|it| it.work));
        let behind = self.touched_by(history.left_behind().iter().map(|it| it.work.clone()));
        let score = |(part, mut card): (usize, Card)| {
            let holds = |flags: &[bool]| flags.get(part) == Some(&true);
            card.was_left = holds(&behind);
            let blank = Score::blank(&contests[part], resolved.program());
            let score = Score { finished: !holds(&left), capped: holds(&capped), ..blank };
            card.fill_in(score, &Written::new(&contests[part], resolved))
        };
        self.cards.into_iter().enumerate().map(score).collect()
    }
}
