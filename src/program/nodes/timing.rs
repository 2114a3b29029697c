//! How long statements take at the least and at the most, if no timer is skipped or changed.
//!
//! It is one fold, which serves a plan from the start of each loop and a view from its middle. No
//! round is unrolled, unless its times differ from those of the others.

use alloc::boxed::Box;
use alloc::vec;

use super::Nodes;
use super::node::{Node, NodeId};
use crate::program::{Millis, Repeat, Timer, Trigger, limits};

/// A time with no bound. Sums saturate at it.
const FOREVER: Millis = Millis::from_millis(u32::MAX);

/// So many rounds that differ are added up one by one. The time of any more is left open.
const MOST_ROUNDS: u32 = 1000;

/// The bounds on a length of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Times {
    least: Millis,
    most: Millis,
}

impl Times {
    /// That of a step which lasts until a press.
    pub const OPEN: Self = Self { least: Millis::ZERO, most: FOREVER };

    pub const fn exactly(time: Millis) -> Self {
        Self { least: time, most: time }
    }

    /// The least and any most, within the `limit` at which a run is aborted.
    pub fn within(self, limit: Millis) -> (Millis, Option<Millis>) {
        let has_most = self.most != FOREVER || self.least >= limit;
        (self.least.min(limit), has_most.then(|| self.most.min(limit)))
    }

    pub fn plus(self, other: Self) -> Self {
        Self { least: self.least.plus(other.least), most: self.most.plus(other.most) }
    }

    pub fn at_least(self, time: Millis) -> Self {
        Self { least: self.least.max(time), most: self.most.max(time) }
    }

    fn at_most(self, time: Millis) -> Self {
        Self { least: self.least.min(time), most: self.most.min(time) }
    }

    fn times(self, count: u32) -> Self {
        let of = |it: Millis| Millis::from_millis(it.as_millis().saturating_mul(count));
        Self { least: of(self.least), most: of(self.most) }
    }
}

/// Where the fold takes up a loop: at its start, or where a run stands in it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outset {
    /// What is left of the child or the rest that is under way, or of the loop's own timer.
    pub under_way: Times,
    /// Whether the step between rounds comes first, and has not begun.
    pub owes_rest: bool,
    /// The rounds that are over, and how many there are.
    pub completed: u32,
    pub total: Option<u32>,
    /// The first child of the current round that has not begun.
    pub next_child: u32,
    /// The intervals that have not begun, if they have a count.
    pub intervals: Option<u32>,
    /// The round that its steps' timers go by, from 1.
    pub round: u32,
    /// All the work since the latest rest, and the last of that, for a timer in proportion.
    pub worked: [Times; 2],
    /// The stages that have extended its cap, and what is left of that.
    pub stage: u32,
    pub cap_left: Option<Millis>,
    /// The time until its next mark, and what is left of an interrupt that has broken in.
    pub mark_left: Millis,
    pub interrupt_left: Times,
}

impl Outset {
    /// That of the top of a program.
    pub fn first() -> Self {
        Self { round: 1, ..Self::default() }
    }

    /// Counts a `child` that `took` so long towards the timers in proportion after it.
    pub fn count(&mut self, child: &Node, took: Times) {
        if child.is_rest() {
            self.worked = Default::default();
        } else if !child.work.is_empty() {
            self.worked = [self.worked[0].plus(took), took];
        }
    }
}

/// The times that depend neither on the round nor on the work before, so that a view of a long
/// program need not go through it.
#[derive(Clone, Debug)]
pub(crate) struct Timetable {
    /// For each node: its own time, and that of it with the later statements of its loop.
    rows: Box<[[Option<Times>; 2]]>,
    /// Whether an interrupt or a changeover can change what a timer in proportion goes by.
    is_work_unsure: bool,
}

impl Timetable {
    pub fn of(nodes: &Nodes) -> Self {
        let is_unsure = |it: &Node| it.facts.has_changeovers || marks_of(nodes, it).is_some();
        let (rows, is_work_unsure) =
            (vec![[None; 2]; nodes.ids().len()], nodes.all().any(is_unsure));
        let mut table = Self { rows: rows.into(), is_work_unsure };
        // Going backwards, each loop finds the times of its children ready.
        for id in nodes.ids().rev() {
            let (node, mut later) = (&nodes[id], Some(Times::default()));
            for (position, child) in (0..node.groups()).zip(node.children()).rev() {
                let own = table.rows[child.index()][0];
                let own = own.map(|it| table.timing(nodes).with_changeover(node, position, it));
                later = own.zip(later).map(|(own, later)| own.plus(later));
                table.rows[child.index()][1] = later;
            }
            let varies = match node.timer_in(1) {
                Some(Timer::Proportional(_)) => true,
                Some(_) => node.has_time_by_round(),
                None => node.is_sequence() && later.is_none(),
            };
            let own = || table.timing(nodes).statement(id, &Outset::first());
            table.rows[id.index()][0] = (!varies).then(own);
        }
        table
    }

    pub fn timing<'a>(&'a self, nodes: &'a Nodes) -> Timing<'a> {
        Timing { nodes, table: self }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Timing<'a> {
    nodes: &'a Nodes,
    table: &'a Timetable,
}

/// The time of a loop so far, as the fold goes through its stages.
struct Tally {
    so_far: Times,
    /// The earliest cap that a slow athlete misses.
    first_miss: Millis,
    /// Whether even the fastest has missed one.
    is_over: bool,
}

impl Timing<'_> {
    /// The whole program.
    pub fn all(self) -> Times {
        self.statement(Nodes::ROOT, &Outset::first())
    }

    /// The statement `id` from its start, in the round and after the work that `around` tells of.
    pub fn statement(self, id: NodeId, around: &Outset) -> Times {
        let node = &self.nodes[id];
        let (None, Some(header)) = (self.table.rows[id.index()][0], node.header()) else {
            return self.table.rows[id.index()][0].unwrap_or_else(|| self.step(node, around));
        };
        let mut outset = Outset {
            total: node.facts.rounds,
            cap_left: self.nodes.cap_after(node, 0),
            mark_left: marks_of(self.nodes, node).map_or(FOREVER, |it| it.0),
            ..Outset::first()
        };
        match header.repeat {
            Repeat::Once => (outset.round, outset.worked) = (around.round, around.worked),
            Repeat::Amrap(length) => outset.under_way = Times::exactly(length),
            Repeat::Intervals { every, count, .. } => {
                (outset.under_way, outset.intervals) =
                    (Times::exactly(every), count.map(|it| it - 1));
            }
            _ => {}
        }
        self.rest_of_loop(node, outset)
    }

    /// The time of the child of `node` at `position`, which `took` so long, and of any changeover
    /// after it.
    fn with_changeover(self, node: &Node, position: u32, took: Times) -> Times {
        let Some(changeover) = self.nodes.changeover_before(node, position + 1) else {
            return took;
        };
        let planned = self.nodes.planned_time(&self.nodes[node.child(position)]);
        took.at_least(planned.unwrap_or_default()).plus(Times::exactly(changeover))
    }

    fn step(self, node: &Node, around: &Outset) -> Times {
        match node.timer_in(around.round) {
            // Its clock ends it, however long that has become.
            _ if node.takes_what_is_left() => Times::exactly(FOREVER),
            Some(Timer::Countdown(length) | Timer::Locked(length)) => Times::exactly(length),
            Some(Timer::Proportional(it)) => {
                let worked = around.worked[usize::from(it.of_last_step)];
                let Times { least, most } =
                    if self.table.is_work_unsure { Times::OPEN } else { worked };
                Times {
                    least: it.of(least),
                    most: if most == FOREVER { most } else { it.of(most) },
                }
            }
            _ => Times::OPEN,
        }
    }

    /// The loop at `node`, from the `outset` to its end.
    pub fn rest_of_loop(self, node: &Node, outset: Outset) -> Times {
        let cap = outset.cap_left.unwrap_or(FOREVER);
        let marks = marks_of(self.nodes, node);
        let repeat = node.header().map(|it| &it.repeat);
        let is_missable =
            matches!(repeat, Some(Repeat::Intervals { .. })) && !self.nodes.has_class_clock;
        match (repeat, outset.total) {
            (Some(Repeat::Amrap(_)), _) if !node.facts.extends_its_cap => {
                outset.under_way.at_most(cap)
            }
            (Some(Repeat::Amrap(_)), _) => {
                Times { least: outset.under_way.least.min(cap), ..outset.under_way }
            }
            // A Death by ends with the first interval that is missed.
            (_, None) if is_missable => Times { most: FOREVER, ..outset.under_way }.at_most(cap),
            // Nothing but a cut ends it, and its own cap is the only one that is known here.
            (_, None) if node.facts.extends_its_cap => Times { least: cap, most: FOREVER },
            (_, None) if cap != FOREVER => Times::exactly(cap),
            (_, None) => Times::OPEN,
            (Some(&Repeat::Intervals { every, .. }), Some(_)) => {
                let later = Times::exactly(every).times(outset.intervals.unwrap_or(0));
                let all = self.rounds(node, outset).plus(later);
                // An interrupt holds up a rest between intervals, but no interval.
                let is_held_up = marks.is_some() && node.facts.has_step_between;
                all.plus(if is_held_up { Times::OPEN } else { Times::default() }).at_most(cap)
            }
            _ => match (marks, self.rounds(node, outset)) {
                (None, work) if node.facts.extends_its_cap => work,
                (None, work) => work.at_most(cap),
                (Some(_), work) if node.facts.extends_its_cap => {
                    Times { least: work.least.min(cap), most: FOREVER }
                }
                (Some((_, every, steps)), work) => {
                    let each = self.table.rows[steps.index()][0].unwrap_or(Times::OPEN);
                    let Outset { mark_left, interrupt_left: open, .. } = outset;
                    let least =
                        with_interrupts(work.least, open.least, mark_left, each.least, every);
                    let most = with_interrupts(work.most, open.most, mark_left, each.most, every);
                    Times { least, most }.at_most(cap)
                }
            },
        }
    }

    /// The rounds of a loop that has a count, and the steps between them, under a cap that extends.
    /// The work inside intervals adds nothing.
    fn rounds(self, node: &Node, mut at: Outset) -> Times {
        let mut tally = Tally { so_far: at.under_way, first_miss: FOREVER, is_over: false };
        let (first, total) = (at.completed, at.total.unwrap_or(1));
        let between = node.rest_between();
        let is_steady = |id: NodeId, column: usize| self.table.rows[id.index()][column].is_some();
        let interval = node.header().and_then(|it| match it.repeat {
            Repeat::Intervals { every, .. } => Some(Times::exactly(every)),
            _ => None,
        });
        let has_steady_rounds = between.is_none_or(|it| is_steady(it, 0))
            && (interval.is_some() || is_steady(node.child(0), 1))
            && !node.facts.extends_its_cap;
        for completed in first..total {
            let before = core::mem::take(&mut tally.so_far);
            if let Some(every) = interval {
                at.worked = [Times { least: Millis::ZERO, ..every.times(node.groups()) }; 2];
            }
            if let Some(step) = between.filter(|_| completed > first || at.owes_rest) {
                tally.so_far = self.statement(step, &at);
            }
            if completed > first {
                at.next_child = 0;
            }
            if at.next_child == 0 && !node.is_sequence() {
                (at.round, at.worked) = (completed + 1, Default::default());
            }
            if has_steady_rounds && completed > first {
                let round =
                    self.table.rows[node.child(0).index()][1].filter(|_| interval.is_none());
                return before
                    .plus(tally.so_far.plus(round.unwrap_or_default()).times(total - completed));
            }
            tally.so_far = tally.so_far.plus(before);
            if interval.is_none() {
                self.children(node, &mut at, &mut tally);
            } else {
                at.round = completed + 1;
            }
            if !node.is_sequence() {
                self.end_stage(node, completed, &at, &mut tally);
            }
            if tally.is_over || tally.so_far.least >= limits::LONGEST_TIME {
                break;
            } else if completed - first == MOST_ROUNDS {
                tally.so_far.most = FOREVER;
                tally.first_miss = tally.first_miss.min(at.cap_left.unwrap_or(FOREVER));
                break;
            }
        }
        Times { least: tally.so_far.least.min(tally.first_miss), ..tally.so_far }
    }

    /// Adds the children of one round that have not begun.
    fn children(self, node: &Node, at: &mut Outset, tally: &mut Tally) {
        let has_stages = node.is_sequence() && node.facts.extends_its_cap;
        // A rest in proportion needs the work of the round statement by statement.
        let needs_each = has_stages
            || node.rest_between().is_some_and(|it| self.table.rows[it.index()][0].is_none());
        if has_stages {
            self.end_stage(node, at.stage, at, tally);
        }
        for (position, child) in (at.next_child..).zip(node.children_from(at.next_child)) {
            if tally.is_over {
                return;
            } else if let Some(onward) = self.table.rows[child.index()][1].filter(|_| !needs_each) {
                return tally.so_far = tally.so_far.plus(onward);
            }
            let took = self.statement(child, at);
            at.count(&self.nodes[child], took);
            tally.so_far = tally.so_far.plus(self.with_changeover(node, position, took));
            if has_stages {
                self.end_stage(node, position, at, tally);
            }
        }
    }

    /// Holds the time so far to the cap of the `stage` that ends there, if the cap extends.
    fn end_stage(self, node: &Node, stage: u32, at: &Outset, tally: &mut Tally) {
        let cap_after = |done| self.nodes.cap_after(node, done).unwrap_or_default();
        let earned = cap_after(stage).since(cap_after(at.stage));
        let cap = at.cap_left.filter(|_| node.facts.extends_its_cap).map(|it| it.plus(earned));
        if let Some(cap) = cap.filter(|&it| tally.so_far.most > it && !tally.is_over) {
            tally.is_over = tally.so_far.least > cap;
            (tally.so_far, tally.first_miss) =
                (tally.so_far.at_most(cap), tally.first_miss.min(cap));
        }
    }
}

/// The first mark of `node`, the time between its marks, and the steps that then hold up its work.
fn marks_of(nodes: &Nodes, node: &Node) -> Option<(Millis, Millis, NodeId)> {
    match node.interrupt() {
        Some((steps, Trigger::Clock { first, every })) if !nodes.announces(node) => {
            Some((first, every, steps))
        }
        _ => None,
    }
}

/// How long `work` takes if it waits for an interrupt that has `open` left, and for one that takes
/// `each` at the next `mark` and then `every` so long.
fn with_interrupts(
    work: Millis,
    open: Millis,
    mark: Millis,
    each: Millis,
    every: Millis,
) -> Millis {
    if open < mark && work <= mark.since(open) {
        return open.plus(work);
    } else if each >= every || work == FOREVER {
        return FOREVER;
    }
    let later = work.since(mark.since(open));
    let count = later.as_millis().div_ceil(every.since(each).as_millis()).max(1);
    mark.plus(later).plus(Times::exactly(each).times(count).least)
}
