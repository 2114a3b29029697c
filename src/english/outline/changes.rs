//! Applies lines that change the steps above: a load on its own line, or `Scaled: 3 rounds`.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::binding::{MOST_CHANGES, bind, leaves_a_lift, swap};
use super::state::{Cause, Outline};
use crate::catalogue::Equipment;
use crate::english::ledger::Claim;
use crate::english::line::{Item, Line, Reading};
use crate::english::phrasing::Says;
use crate::english::problem::Problem;
use crate::english::tree::{self, Block, Exercise, Node};
use crate::lex::figures::Joint;
use crate::lex::kind::Kind;
use crate::lex::reader::require;
use crate::program::{Amount, LengthUnit, LoadUnit, Progression, Quantity, Value};
use crate::sort;

impl Outline<'_, '_> {
    /// Whether `items` are only loads and heights, for the work above or the header below.
    pub fn is_a_line_of_loads(&mut self, items: &[Item]) -> bool {
        let is_in_a_slot =
            self.open().last().is_some_and(|it| it.is_empty() && it.header.has(Says::Slot));
        let is_given_work =
            self.open().last().is_some_and(Block::gives_work) && !self.layout.after_gap;
        let mut steps = items
            .iter()
            .filter(|it| !matches!(it, Item::Then))
            .map(|it| if let Item::Node(node) = it { node.step() } else { None });
        let Some(steps) = steps.try_fold(Vec::new(), |mut all, it| {
            it.filter(|it| !it.has_work() && !it.is_rest).map(|it| {
                all.push(it);
                all
            })
        }) else {
            return false;
        };
        let above = self.latest_steps();
        // `Thrusters: 95/65`, under thrusters that have no load.
        let is_named_above = |it: &Exercise| {
            (it.movement.load.is_some() || it.movement.height.is_some())
                && !is_given_work
                && above.iter().any(|own| own.is_like(it) && own.movement.load.is_none())
        };
        let is_only_a_target = |it: &Exercise| it.is_nameless() && it.movement.targets.is_some();
        !steps.is_empty()
            && !is_in_a_slot
            && steps.iter().all(|it| it.is_a_load() || is_named_above(it) || is_only_a_target(it))
    }

    pub fn loads(&mut self, items: Vec<Item>) {
        let mut loads = Vec::from_iter(items.into_iter().filter_map(|it| {
            if let Item::Node(Node::Step(step)) = it { Some(*step) } else { None }
        }));
        let is_for_next =
            self.next_lines().next().is_some_and(|it| {
                !it.layout.after_gap && it.header().is_some_and(|it| it.is_compact)
            }) || !self.has_workout() && self.frames.is_empty();
        let rounds = self.marked_rounds();
        // `70/3` under a lift may be a load over its reps.
        if let [only] = &mut loads[..]
            && let Some(Quantity {
                amount: Value::Pair { men: load, women: reps, .. },
                unit: LoadUnit::Unstated,
            }) = only.movement.load
            && reps.whole().is_some_and(|it| it <= 12)
            && load.thousandths() > 4 * reps.thousandths()
            && !self.subject.is_empty()
        {
            (only.movement.reps, only.movement.load) = (
                reps.whole().map(Value::Exactly),
                Some(Quantity::new(load.into(), LoadUnit::Unstated)),
            );
            self.ledger.report(only.span, Problem::LoadOverReps);
            return self.node(loads.remove(0).into(), true);
        }
        if let [only] = &mut loads[..]
            && rounds.is_none()
        {
            if is_for_next {
                return self.pend(loads.remove(0));
            } else if self.awaits_steps() {
                let span = only.span;
                return self.top().absorb(Block {
                    amounts: loads.pop().map(Box::new),
                    span,
                    ..Block::default()
                });
            }
        }
        if rounds.is_some() && self.awaits_steps() && !self.subject.is_empty() {
            self.close(Cause::Other);
        }
        loads.iter_mut().for_each(|it| it.rounds = rounds);
        self.change(loads, false, false);
    }

    /// Keeps `amounts` for the next header.
    pub fn pend(&mut self, amounts: Exercise) {
        let span = amounts.span;
        if let Some(earlier) = self.pending.replace(Box::new(amounts)) {
            self.ledger.set_aside(earlier.span.through(span), Problem::UnboundLoad);
        }
    }

    /// Takes the `reading` of a `line` that a level or a division has in the place of the work above.
    pub fn change_for_version(&mut self, reading: Reading, line: &Line) {
        self.ledger.problems.extend(
            reading
                .doubts
                .iter()
                .filter(|it| !matches!(it.value, Problem::NoUnit | Problem::GuessedReps)),
        );
        let mut changes = Vec::new();
        for item in reading.items {
            match item {
                Item::Node(Node::Step(step)) if !step.is_rest => changes.push(*step),
                Item::Header { block, .. } if block.header.0.is_empty() && block.is_empty() => {
                    changes.extend(block.amounts.map(|it| *it))
                }
                Item::Header { block, .. } if self.resize(&block).is_some() => {}
                Item::Then => {}
                _ => self.ledger.report(line.span, Problem::Level),
            }
        }
        changes.retain(|it| self.resize_by(it).is_none());
        let (rounds, before) = (self.marked_rounds(), self.ledger.problems.len());
        for change in &mut changes {
            change.rounds = rounds;
            // The bare numbers of `Scaled: 60, 12` are loads.
            let movement = &mut change.movement;
            if let Some(reps) = movement.reps.take_if(|_| {
                movement.name.is_empty() && movement.load.is_none()
                    || change.is_unnamed && !change.is_in_calories
            }) {
                let amount =
                    |it: Value<u32>| it.try_map(|it| Amount::new(it.into())).unwrap_or(Value::Open);
                movement.load = Some(Quantity::new(amount(reps), LoadUnit::Unstated));
                if let Some(by_round) = &mut movement.by_round
                    && let Some(Progression::Then(later)) = by_round.reps.take()
                {
                    by_round.load =
                        Some(Progression::Then(later.into_iter().map(amount).collect()));
                }
            }
        }
        let is_for_one_step = self.is_for_one_step;
        self.change(changes, true, is_for_one_step);
        match self.ledger.problems.len() == before {
            true => self.ledger.claim(line.span, Claim::Field),
            false => self.ledger.note(line.span),
        }
    }

    /// Gives the one loop above that has such clauses the values of `header`: `Scaled: 3 rounds`.
    fn resize(&mut self, header: &Block) -> Option<()> {
        require(header.body.is_empty() && header.amounts.is_none() && !header.is_compact)?;
        let depth =
            self.only_loop(|it| header.header.0.iter().all(|new| it.header.has(new.says)))?;
        for own in &mut self.at(depth).header.0 {
            own.value = header.header.get(own.says).unwrap_or(own.value);
        }
        Some(())
    }

    /// Takes `amounts` as the length or the ladder of the loop above: `Scaled: 12 minutes`.
    fn resize_by(&mut self, amounts: &Exercise) -> Option<()> {
        require(amounts.is_nameless() && amounts.movement.load.is_none() && !self.is_for_one_step)?;
        if let Some(time) = amounts.time() {
            require(self.latest_steps().iter().all(|it| it.time().is_none()))?;
            return self.resize(&Block::of(
                Says::Total,
                time.as_millis(),
                Vec::new(),
                amounts.span,
            ));
        }
        let has_reps = |it: &Exercise| it.is_a_ladder() && it.movement.reps.is_some();
        require(has_reps(amounts) && amounts.joint == Some(Joint::DashOrComma))?;
        let depth = self.only_loop(|it| {
            it.count().is_none() && !it.is_sets && it.amounts.as_deref().is_some_and(has_reps)
        })?;
        self.at(depth).amounts.as_mut().map(|it| it.take_work(amounts))
    }

    /// The depth of the last loop, if no other one of its workout `fits`.
    fn only_loop(&self, fits: impl Fn(&Block) -> bool) -> Option<usize> {
        let earlier =
            self.section.root.body.iter().skip(self.linked).rev().skip(1).take(tree::IN_SIGHT);
        let mut depths = (1..).zip(self.trail()).filter(|it| fits(it.1)).map(|it| it.0);
        depths
            .next()
            .filter(|_| depths.next().is_none() && !earlier.filter_map(Node::block).any(&fits))
    }

    /// Applies `changes`. One that `replaces` does so whatever a step has.
    pub fn change(&mut self, mut changes: Vec<Exercise>, replaces: bool, is_for_one_step: bool) {
        let Some(span) = changes.iter().map(|it| it.span).reduce(|a, b| a.through(b)) else {
            return;
        };
        if !replaces {
            self.ledger.note(span);
        }
        let rounds = self.trail().filter_map(Block::rounds).last();
        let is_wide = changes.iter().all(|it| it.known.named_equipment.is_some()) || replaces;
        let body = &mut self.section.root.body;
        let start = (if is_wide { self.linked } else { self.workout }).min(body.len());
        if tree::latest(&body[start..]).len() == tree::IN_SIGHT {
            return self.ledger.report(span, Problem::UnboundLoad);
        }
        let mut steps = tree::exercises_mut(&mut body[start..]);
        steps.drain(..if is_for_one_step { steps.len().saturating_sub(1) } else { 0 });
        if changes.len() > MOST_CHANGES {
            return self.ledger.report(span, Problem::UnboundLoad);
        }
        // The second pair of `95/65, 24/20` is the box, and so is one far too light for any lift.
        let is_second = changes.len() > 1;
        if let [.., last] = &mut changes[..]
            && last.is_nameless()
            && let Some(Quantity {
                amount: amount @ Value::Pair { men, .. },
                unit: LoadUnit::Unstated,
            }) = last.movement.load
            && let Some(inches @ (12 | 16 | 18 | 20 | 24 | 30)) = men.whole()
            && steps.iter().any(|it| it.known.raised() == Some(Equipment::Box))
            && let lifts = steps.iter().filter(|it| it.known.takes_a_load())
            && let is_heavy = (|it: &&mut Exercise| {
                it.movement.load.and_then(|it| it.amount.resolve(None)?.whole()) > Some(4 * inches)
            })
            && (is_second && inches >= 20 && lifts.clone().count() == 1
                || replaces && lifts.clone().all(is_heavy))
        {
            (last.movement.load, last.movement.height) =
                (None, Some(Quantity::new(amount, LengthUnit::Inches)));
        }
        gather_loads(&mut changes);
        // `75 lb cleans and presses`
        for at in 1..changes.len() {
            if self.ledger.page.atoms[changes[at].span.range().start.saturating_sub(1)].kind
                == Kind::And
                && changes[at].movement.load.is_none()
                && !changes[at].has_work()
            {
                changes[at].movement.load = changes[at - 1].movement.load;
            }
        }
        // What names its movement goes first, then what names equipment, and the rest takes what is left.
        sort::by_key(&mut changes, |it| (!it.known.is_known(), it.known.named_equipment.is_none()));
        let (is_alone, mut calories) = (changes.len() == 1, 0);
        let lists =
            changes.iter().filter(|it| it.is_nameless() && it.movement.calories.is_some()).count();
        for change in &changes {
            let problem = match &change.movement {
                it if change.is_nameless() && it.calories.is_some() => {
                    calories += 1;
                    let takers = steps
                        .iter_mut()
                        .filter(|it| it.movement.calories.is_some() || it.is_in_calories)
                        .enumerate();
                    let done = takers
                        .filter(|it| lists == 1 || it.0 + 1 == calories)
                        .map(|(_, it)| it.take_work(change))
                        .count();
                    (done == 0)
                        .then_some(Problem::Level)
                        .or(bind(&mut steps, change, replaces, rounds).err())
                }
                _ if change.is_unnamed && change.has_work() && replaces => match &mut steps[..] {
                    [only] => {
                        only.take_work(change);
                        bind(&mut steps, change, replaces, rounds).err()
                    }
                    _ => Some(Problem::Level),
                },
                _ if !change.is_unnamed
                    && (change.has_work()
                        || !steps.iter().any(|it| it.is_like(change))
                        || !change.movement.has_quantity())
                    && replaces =>
                {
                    swap(&mut steps, change, is_for_one_step)
                }
                _ => bind(&mut steps, change, replaces && !self.keeps_loads, rounds)
                    .err()
                    .or_else(|| leaves_a_lift(&steps, change).filter(|_| is_alone)),
            };
            self.ledger.problems.extend(problem.map(|it| change.span.holding(it)));
        }
    }
}

/// Makes one list of loads that say nothing of what they are for: `65 lb, then 75 lb`.
fn gather_loads(changes: &mut Vec<Exercise>) {
    changes.dedup_by(|next, first| {
        let is_bare =
            |it: &Exercise| it.is_nameless() && !it.has_work() && it.movement.height.is_none();
        let Some((own, more)) = first
            .movement
            .load
            .zip(next.movement.load)
            .filter(|_| is_bare(first) && is_bare(next) && next.list_length().is_none())
        else {
            return false;
        };
        if own.unit != more.unit && own.unit != LoadUnit::Unstated {
            return false;
        }
        first.movement.load = Some(Quantity::new(own.amount, more.unit));
        first.span = first.span.through(next.span);
        if let Progression::Then(later) = first
            .movement
            .by_round
            .get_or_insert_default()
            .load
            .get_or_insert(Progression::Then(Vec::new()))
        {
            later.push(more.amount);
        }
        true
    });
}
