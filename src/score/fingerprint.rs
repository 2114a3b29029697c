//! Hashes the work of a part, so that different ways of writing the same work give one number.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::mem;
use core::ops::Range;

use super::contest::Contest;
use super::written::Written;
use crate::catalogue;
use crate::program::nodes::{Node, NodeId, Nodes};
use crate::program::{
    Length, LengthUnit, Load, LoadUnit, Loop, Quantity, ScoreKind, Sets, Timer, Value,
};
use crate::resolved::Resolved;
use crate::runtime::books::Sparse;
use crate::runtime::work::{Briefing, Picked, Workload, pick};

/// Rounds are the same as their lines if they come to no more steps than anybody writes out.
const MOST_UNROLLED: u64 = 256;

/// What comes next in the hash, so that no two kinds of thing can be taken for each other.
#[derive(Hash)]
enum Tag {
    Movement,
    Rest,
    AnyOrder,
    Loop,
    Rules,
    Turn,
    End,
    /// A loop that it shares with other parts.
    Shared,
}

pub(super) struct Fingerprint<'a> {
    resolved: &'a Resolved,
    hash: Fnv,
    /// The work steps that it is of.
    work: Range<u32>,
    /// Whether it is of one score, and so of the notes on its movements too.
    is_of_a_score: bool,
    unrolls: bool,
    /// The rests since the latest work, which make a difference only if more work follows.
    rests: Vec<Timer>,
    /// The hash of each loop that several parts share, so that it is gone through only once.
    shared: Sparse<u128>,
}

impl<'a> Fingerprint<'a> {
    /// The hash of the work of each score.
    pub fn of_scores(resolved: &'a Resolved) -> Vec<u128> {
        let mut shared = Sparse::default();
        let of = |contest: &Contest<'_>| {
            let mut own = Self::new(resolved, contest.work.clone(), true);
            own.shared = mem::take(&mut shared);
            own.add_rules_of(contest);
            own.statement(Nodes::ROOT, Briefing::FIRST, false);
            shared = own.shared;
            own.hash.0
        };
        Contest::all(resolved).iter().map(of).collect()
    }

    /// The hash of a whole program, with the rests between its parts.
    pub fn of_all(resolved: &'a Resolved) -> u128 {
        let mut own = Self::new(resolved, resolved.nodes().work(), false);
        for contest in Contest::all(resolved) {
            own.add_rules_of(&contest);
            own.add((contest.scored, &contest.parts));
        }
        own.statement(Nodes::ROOT, Briefing::FIRST, false);
        own.hash.0
    }

    fn new(resolved: &'a Resolved, work: Range<u32>, is_of_a_score: bool) -> Self {
        let all = Workload::of(resolved, work.clone());
        let steps = all.shares.iter().fold(0, |sum: u64, it| sum.saturating_add(it.count()));
        Self {
            resolved,
            hash: Fnv::START,
            work,
            is_of_a_score,
            unrolls: steps <= MOST_UNROLLED,
            rests: Vec::new(),
            shared: Sparse::default(),
        }
    }

    fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.hash);
    }

    fn add_rules_of(&mut self, contest: &Contest<'_>) {
        let written = Written::new(contest, self.resolved);
        let count = contest.sets.filter(|&it| it != Sets::Sum).and_then(|_| written.planned_sets());
        // With no rests to leave out, the sum of the sets is the whole time.
        let is_the_whole = (contest.kind, contest.sets) == (ScoreKind::Time, Some(Sets::Sum))
            && !written.work.has_rest;
        self.add((
            contest.kind,
            contest.sets.filter(|_| !is_the_whole),
            count,
            contest.is_a_tabata,
        ));
        contest.only.iter().for_each(|name| self.add(catalogue::identity(name)));
    }

    /// The kind of the part that holds the work step numbered `work`.
    fn kind_at(&self, work: u32) -> Option<ScoreKind> {
        self.resolved.part_holding(work).map(|it| it.kind)
    }

    /// With `is_whole`, even a rest before the first work makes a difference, as it comes round again.
    fn statement(&mut self, id: NodeId, briefing: Briefing, is_whole: bool) {
        let node = &self.resolved.nodes()[id];
        match node.header() {
            Some(header) => self.looped(id, header, briefing, is_whole),
            None if !node.is_rest() => self.step(node, briefing),
            None if is_whole || node.work.start > self.work.start => {
                self.rest(node, node.work.start)
            }
            None => {}
        }
    }

    /// Notes a `rest` that comes after the work steps up to the one numbered `end`.
    fn rest(&mut self, rest: &Node, end: u32) {
        let follows_a_lift = self.kind_at(end.saturating_sub(1)) == Some(ScoreKind::Load);
        self.rests.extend(rest.timer_in(1).filter(|_| !follows_a_lift));
    }

    fn looped(&mut self, id: NodeId, header: &Loop, briefing: Briefing, is_whole: bool) {
        let node = &self.resolved.nodes()[id];
        let is_raced = |work| matches!(self.kind_at(work), Some(ScoreKind::Time | ScoreKind::Load));
        let has_free_cap = !node.work.is_empty()
            && is_raced(node.work.start.max(self.work.start))
            && is_raced(node.work.end.min(self.work.end).saturating_sub(1));
        let cap = header.cap.filter(|_| !has_free_cap).map(|cap| (cap, &header.later_caps));
        let vest = header.vest.as_deref().map(|it| self.load(*it));
        let rules = (cap, vest, header.team, node.interrupt().map(|it| it.1));
        let has_rules = rules != (None, None, None, None);
        let is_clocked = header.repeat.is_clocked() && !node.facts.is_a_window_for_time;
        let rounds = node.facts.rounds.filter(|&it| {
            !is_clocked
                && (it == 1
                    || (self.unrolls && !node.work.is_empty() && u64::from(it) <= MOST_UNROLLED))
        });
        let is_shared = node.work.start < self.work.start || self.work.end < node.work.end;
        if is_shared && (rounds != Some(1) || cap.is_some()) {
            return self.shared_loop(id, briefing);
        }
        let is_whole = is_whole || rounds != Some(1);
        if has_rules {
            self.tag(Tag::Rules);
            self.add(rules);
        }
        if rounds.is_none() {
            self.tag(Tag::Loop);
            self.add((&header.repeat, header.growth, header.continues, node.facts.rounds));
        }
        let nodes = self.resolved.nodes();
        let children = match is_whole {
            true => node.children(),
            false => Workload::new(self.resolved, self.work.clone()).in_scope(node.children()),
        };
        for round in 0..rounds.unwrap_or(1) {
            let inside = if rounds.is_some() {
                briefing.inside(node, round)
            } else {
                Briefing { round: 0, ..briefing }
            };
            for child in children.clone() {
                self.statement(child, inside, is_whole);
                if node.alternates() || (cap.is_some() && header.later_caps.is_some()) {
                    self.tag(Tag::Turn);
                }
            }
            match node.rest_between().filter(|_| rounds != Some(round + 1)).map(|it| &nodes[it]) {
                Some(rest) if rest.is_rest() => self.rest(rest, node.work.end),
                Some(recovery) => self.step(recovery, inside),
                None => {}
            }
        }
        if rounds.is_none() {
            self.tag(Tag::End);
        }
        if has_rules {
            node.interrupt().into_iter().for_each(|it| self.statement(it.0, briefing, true));
            self.add(Tag::End);
        }
    }

    /// Adds a loop that also holds other parts: all of its work, and where in it this part lies.
    fn shared_loop(&mut self, id: NodeId, briefing: Briefing) {
        let (resolved, all) = (self.resolved, self.resolved.nodes()[id].work.clone());
        let hash = self.shared.get(id.index() as u32).copied().unwrap_or_else(|| {
            let mut whole = Self::new(resolved, all.clone(), true);
            whole.statement(id, briefing, true);
            self.shared.insert(id.index() as u32, whole.hash.0);
            whole.hash.0
        });
        self.tag(Tag::Shared);
        self.add((
            hash,
            [self.work.start, self.work.end].map(|it| it.clamp(all.start, all.end) - all.start),
        ));
    }

    /// Adds the rests that wait, and then `tag`.
    fn tag(&mut self, tag: Tag) {
        for rest in self.rests.drain(..) {
            (Tag::Rest, rest).hash(&mut self.hash);
        }
        self.add(tag);
    }

    /// A round of 0 in `briefing` says that its loop is not unrolled.
    fn step(&mut self, node: &'a Node, briefing: Briefing) {
        if node.as_work().is_some_and(|it| it.any_order) {
            self.tag(Tag::AnyOrder);
            self.add(node.movements().len());
        }
        let by_round = node.movements().iter().filter_map(|it| it.by_round.as_deref());
        // Two rounds beyond the longest list show what each further one adds.
        let shown = by_round.map(|it| it.longest_list() + 2).max().unwrap_or(1);
        let rounds = if briefing.round == 0 { 1..=shown } else { briefing.round..=briefing.round };
        for round in rounds {
            for picked in pick(self.resolved, node, Briefing { round, ..briefing }) {
                self.tag(Tag::Movement);
                self.movement(picked, round);
            }
        }
    }

    fn movement(&mut self, picked: Picked<'_>, round: u32) {
        let (movement, division) = (picked.movement, picked.division());
        // A program that an earlier release read has `each leg` in the name.
        let each_side = movement.each_side || catalogue::names_both_sides(&movement.name);
        let is_timed = movement.timer.is_some();
        let is_unbroken = catalogue::mentions(&movement.name.to_ascii_lowercase(), "unbroken");
        self.add((
            catalogue::identity(&movement.name),
            each_side,
            is_unbroken,
            movement.timer_in(round),
            &movement.targets,
        ));
        // `1:00 burpees` is `1:00 max burpees`, and `Row 20 min` is for its distance.
        let reps = picked.reps_value().filter(|it| *it != Value::Open || !is_timed);
        let distance = picked.distance_value().filter(|it| it.amount != Value::Open || !is_timed);
        self.add([reps, picked.calories_value()].map(|it| it.map(|it| it.for_division(division))));
        let reach = |it: Quantity<LengthUnit>, step: u64| {
            it.amount
                .for_division(division)
                .try_map(|amount| Some(nearest(Length::new(amount, it.unit).reach(), step)))
        };
        let meter = Length::new(1, LengthUnit::Meters).reach();
        // A box of 24 inches is one of 60 cm.
        let five_centimeters = Length::new(5, LengthUnit::Centimeters).reach();
        self.add((
            distance.map(|it| reach(it, meter)),
            movement.height.map(|it| reach(it, five_centimeters)),
        ));
        if let Some(load) = picked.written_load().filter(|it| it.amount != Value::Open) {
            let lift = movement.loading.as_ref().and_then(|it| it.percent_of.as_deref());
            self.add((
                self.load(load),
                picked.implements(),
                movement.is_assisted(),
                lift.map(catalogue::identity),
            ));
        }
        let note = movement.note.as_deref().filter(|_| self.is_of_a_score);
        self.add(note.map(str::to_ascii_lowercase));
    }

    /// A weight to the nearest 5 lb, or below 30 lb to the nearest 2. A percentage stays as it is.
    fn load(&self, written: Quantity<LoadUnit>) -> (LoadUnit, Option<Value<u64>>) {
        let options = self.resolved.options();
        let Quantity { amount, unit } = match written.unit {
            LoadUnit::Unstated => {
                Quantity { unit: options.unit.map_or(LoadUnit::Pounds, Into::into), ..written }
            }
            // The text may give the athlete's unit a figure of its own.
            unit if unit.is_a_weight() && !self.resolved.program().conversions().is_empty() => {
                self.resolved.load(written, None)
            }
            _ => written,
        };
        let pound = Load::new(1, LoadUnit::Pounds).heaviness().1;
        let rounded = |amount| match Load::new(amount, unit).heaviness().1 {
            weight if !unit.is_a_weight() => Some(weight),
            weight => Some(nearest(weight, pound * if weight < 30 * pound { 2 } else { 5 })),
        };
        (
            if unit.is_a_weight() { LoadUnit::Pounds } else { unit },
            amount.for_division(options.division).try_map(rounded),
        )
    }
}

/// The multiple of `step` that is nearest to `value`.
fn nearest(value: u64, step: u64) -> u64 {
    (value + step / 2) / step * step
}

/// FNV-1a, with 128 bits.
struct Fnv(u128);

impl Fnv {
    const START: Self = Self(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d);
    const PRIME: u128 = 1 << 88 | 0x13b;
}

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &it| (hash ^ u128::from(it)).wrapping_mul(Self::PRIME));
    }

    /// A key is the same on a server and in WebAssembly, whose lengths have fewer bits.
    fn write_usize(&mut self, length: usize) {
        self.write_u64(length as u64);
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
