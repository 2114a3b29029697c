//! Lines that change the steps above them: loads that stand apart, and what a level does otherwise.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::state::{Cause, Outline};
use crate::catalogue::{Description, Equipment, Loading};
use crate::english::line::{Item, Line, Reading};
use crate::english::phrasing::Says;
use crate::english::problem::Problem;
use crate::english::tree::{self, Block, Exercise, Node};
use crate::lex::figures::Joint;
use crate::lex::reader::require;
use crate::program::{Amount, LengthUnit, LoadUnit, Progression, Quantity, Value};

/// More changes than this are a table, which no rule could bind.
const MOST_CHANGES: usize = 24;

/// The ends of the ids of movements, each with those of the easier ones that may take its place.
#[rustfmt::skip]
const SUBSTITUTES: &[(&str, &[&str])] = &[
    ("muscle-up", &["pull-up", "dip"]),
    ("pull-up", &["row", "chin-up", "pull-up"]),
    ("toes-to-bar", &["raise", "elbows", "sit-up", "v-up"]),
    ("double-under", &["single-under", "jump-rope"]),
    ("handstand-push-up", &["push-up", "press"]),
    ("handstand-walk", &["wall-walk", "crawl", "tap"]),
    ("wall-walk", &["inchworm"]),
    ("rope-climb", &["row", "pull-up"]),
    ("box-jump", &["step-up"]),
    ("jump-over", &["step-over"]),
    ("pistol", &["squat", "lunge"]),
    ("v-up", &["tuck-up", "sit-up"]),
];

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
            self.ledger.report(only.span, Problem::GuessedReps);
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
                Item::Then => {}
                _ => self.ledger.report(line.span, Problem::Level),
            }
        }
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
            true => self.ledger.claim(line.span, crate::english::ledger::Claim::Field),
            false => self.ledger.note(line.span),
        }
    }

    /// Applies `changes`. One that `replaces` does so whatever a step has.
    fn change(&mut self, mut changes: Vec<Exercise>, replaces: bool, is_for_one_step: bool) {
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
        // The second pair of `95/65, 24/20` is the box.
        if let [_, .., last] = &mut changes[..]
            && last.is_nameless()
            && let Some(Quantity {
                amount: amount @ Value::Pair { men, .. },
                unit: LoadUnit::Unstated,
            }) = last.movement.load
            && matches!(men.whole(), Some(20 | 24 | 30))
            && steps.iter().any(|it| it.known.raised() == Some(Equipment::Box))
            && steps.iter().filter(|it| it.known.takes_a_load()).count() == 1
        {
            (last.movement.load, last.movement.height) =
                (None, Some(Quantity::new(amount, LengthUnit::Inches)));
        }
        gather_loads(&mut changes);
        // `75 lb cleans and presses`
        for at in 1..changes.len() {
            if self.ledger.page.atoms[changes[at].span.range().start.saturating_sub(1)].kind
                == crate::lex::kind::Kind::And
                && changes[at].movement.load.is_none()
                && !changes[at].has_work()
            {
                changes[at].movement.load = changes[at - 1].movement.load;
            }
        }
        // What names its movement goes first, then what names equipment, and the rest takes what is left.
        crate::sort::by_key(&mut changes, |it| {
            (!it.known.is_known(), it.known.named_equipment.is_none())
        });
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

/// Puts the movement of `change` in the place of the step that it is a version of.
fn swap(steps: &mut [&mut Exercise], change: &Exercise, is_for_one_step: bool) -> Option<Problem> {
    let id = |it: &Exercise| it.known.entry.map_or("", |it| it.id());
    let is_easier = |step: &Exercise| {
        SUBSTITUTES.iter().any(|(hard, easy)| {
            id(step).ends_with(hard) && easy.iter().any(|it| id(change).ends_with(it))
        })
    };
    let tests: [&dyn Fn(&Exercise) -> bool; 5] = [
        &|_| is_for_one_step && change.known.is_known(),
        &|it| change.known.is_known() && id(it) == id(change),
        &|it| it.is_like(change) || id(change).ends_with(id(it)) && it.known.is_known(),
        &is_easier,
        &|it| {
            change.known.is_known()
                && it.known.family() == change.known.family()
                && it.known.family() != Some("up")
        },
    ];
    if change.link == tree::Link::Option {
        return None;
    }
    let Some(test) = tests.into_iter().find(|test| steps.iter().any(|it| test(it))) else {
        return Some(Problem::Level);
    };
    for step in steps.iter_mut().filter(|it| test(it)) {
        if !step.is_like(change) {
            (step.movement.load, step.movement.loading, step.movement.height) = (None, None, None);
        }
        step.name_after(change);
        step.take_work(change);
        step.take_load(change, None);
    }
    None
}

/// Gives the load, the height and the targets of `change` to the steps that they are for.
fn bind(
    steps: &mut [&mut Exercise],
    change: &Exercise,
    replaces: bool,
    rounds: Option<usize>,
) -> Result<(), Problem> {
    if let Some(height) = change.movement.height {
        let is_short = matches!(height.unit, LengthUnit::Inches | LengthUnit::Centimeters);
        let usual = change.known.raised().or(change.known.named_equipment).unwrap_or(if is_short {
            Equipment::Box
        } else {
            Equipment::Ball
        });
        // With no box or ball, a target is for a burpee.
        let goes_up = |it: &Exercise, on| {
            it.known.raised().is_some_and(|it| it.overlaps(on))
                && (replaces || it.movement.height.is_none())
        };
        let on = [usual, Equipment::Floor]
            .into_iter()
            .find(|&on| steps.iter().any(|it| goes_up(it, on)))
            .ok_or(Problem::UnboundLoad)?;
        steps
            .iter_mut()
            .filter(|it| goes_up(it, on))
            .for_each(|it| it.movement.height = Some(height));
    }
    let Some(load) = change.movement.load else {
        let last = steps.iter().rev().take_while(|it| it.is_like(steps[steps.len() - 1])).count();
        let is_measured = change.movement.targets.as_ref().is_some_and(|it| it.effort.is_none());
        steps
            .iter_mut()
            .rev()
            .take(last)
            .filter(|_| is_measured)
            .for_each(|it| _ = it.inherit(change));
        return Ok(());
    };
    let has_loads = replaces
        && steps.iter().any(|it| {
            it.movement.load.is_some_and(|it| {
                (it.unit == LoadUnit::Percent) == (load.unit == LoadUnit::Percent)
            })
        });
    let is_free = |it: &Exercise| {
        change.rounds.is_some() || !it.is_changed && (replaces || it.movement.load.is_none())
    };
    let takes = |it: &Exercise| {
        if has_loads && change.known.named_equipment.is_none() {
            it.movement.load.is_some()
        } else {
            it.known.takes_a_load()
        }
    };
    let uses =
        |it: &Description, equipment| it.equipment().is_some_and(|own| own.overlaps(equipment));
    let equipment = change.known.named_equipment.filter(|it| it.is_lifted());
    let suits_any_lift =
        !matches!(equipment, Some(Equipment::Ball | Equipment::Plate | Equipment::Sled));
    let has_a_lift =
        steps.iter().any(|it| it.known.takes_a_load() && it.movement.load.is_some()) && !replaces;
    let tests: [&dyn Fn(&Exercise) -> bool; 5] = [
        &|it| {
            change.known.is_known()
                && (it.is_like(change)
                    || change.known.family() == Some("press") && it.known.family() == Some("press"))
        },
        &|it| {
            change.is_for_every_lift
                && takes(it)
                && (it.known.named_equipment.is_none() && !uses(&it.known, Equipment::Ball)
                    || equipment.is_some_and(|with| uses(&it.known, with)))
        },
        &|it| takes(it) && equipment.is_some_and(|with| uses(&it.known, with)),
        &|it| {
            !change.known.is_known()
                && takes(it)
                && suits_any_lift
                && (equipment.is_none()
                    || !it.known.named_equipment.is_some_and(Equipment::is_lifted))
        },
        &|it| {
            !change.known.is_known()
                && !has_a_lift
                && (it.known.loading() == Some(Loading::Either)
                    || equipment.is_some() && it.known.is_carried_in())
        },
    ];
    let test = tests.into_iter().find(|test| steps.iter().any(|it| is_free(it) && test(it)));
    let is_an_effort = load.unit == LoadUnit::Percent
        && (steps.last().is_some_and(|it| it.movement.load.is_some() || it.is_paced())
            || steps.is_empty());
    let Some(test) = test else {
        return if is_an_effort { Ok(()) } else { Err(Problem::UnboundLoad) };
    };
    let mut takers =
        Vec::from_iter(steps.iter_mut().map(|it| &mut **it).filter(|it| is_free(it) && test(it)));
    takers.iter_mut().for_each(|it| it.is_changed = replaces);
    if let Some((first, last)) = change.rounds {
        return takers
            .into_iter()
            .try_for_each(|it| it.load_rounds(load, first, last, rounds))
            .ok_or(Problem::UnboundLoad);
    }
    let later = change.movement.by_round.as_ref().and_then(|it| it.load.as_ref());
    let loads = Vec::from_iter([load.amount].into_iter().chain(
        if let Some(Progression::Then(later)) = later { later.clone() } else { Vec::new() },
    ));
    let sorts = sorts(&takers, has_loads);
    let count = sorts.iter().max().map_or(0, |it| it + 1);
    let is_named = change.known.is_known() || equipment.is_some() || load.unit == LoadUnit::Percent;
    let amount = |it: &Value<Amount>| it.resolve(None);
    let falls = loads.len() > 1 && loads.is_sorted_by(|a, b| amount(a) > amount(b));
    let is_numbered = takers.iter().all(|it| it.weight_number.is_some());
    let picks = match loads.len() {
        1 if is_numbered && takers.iter().any(|it| it.weight_number > Some(1)) => {
            return Err(Problem::ListLength);
        }
        1 if count == 1 || is_named => Vec::from_iter(takers.iter().map(|_| 0)),
        _ if is_numbered => takers
            .iter()
            .map(|it| it.weight_number.unwrap_or(1).saturating_sub(1) as usize)
            .collect(),
        length @ 2.. if rounds == Some(length) && (count == 1 || is_named) && !has_loads => {
            takers.into_iter().for_each(|it| it.take_load(change, None));
            return Ok(());
        }
        length if length == count && keeps_order(&takers, &sorts, &loads) => sorts,
        length @ 2.. if length == takers.len() && length != count && !(falls && length == 2) => {
            (0..length).collect()
        }
        _ => return Err(Problem::UnboundLoad),
    };
    for (taker, pick) in takers.into_iter().zip(picks) {
        taker.take_load(change, Some(*loads.get(pick).ok_or(Problem::ListLength)?));
    }
    require(!(falls && change.joint == Some(Joint::Slash) && !replaces)).ok_or(Problem::ListLength)
}

/// For each of `takers`, which of the different loads it has, or else of the kinds of equipment.
fn sorts(takers: &[&mut Exercise], by_load: bool) -> Vec<usize> {
    let is_alike = |a: &Exercise, b: &Exercise| match by_load {
        true => a.movement.load == b.movement.load,
        false => a.known.equipment().zip(b.known.equipment()).is_none_or(|(a, b)| a.overlaps(b)),
    };
    let mut firsts: Vec<&Exercise> = Vec::new();
    let sort = |taker: &'_ &mut Exercise, firsts: &Vec<&Exercise>| {
        firsts.iter().position(|it| is_alike(it, taker))
    };
    let mut sorts = Vec::new();
    for taker in takers {
        sorts.push(sort(taker, &firsts).unwrap_or(firsts.len()));
        firsts.extend(
            (sorts[sorts.len() - 1] == firsts.len() && firsts.len() <= MOST_CHANGES)
                .then_some(&**taker),
        );
    }
    sorts
}

/// Whether the heavier of any two loads of `takers` would stay the heavier.
fn keeps_order(takers: &[&mut Exercise], sorts: &[usize], loads: &[Value<Amount>]) -> bool {
    let old = |sort: usize| {
        sorts
            .iter()
            .position(|&it| it == sort)
            .and_then(|it| takers[it].movement.load?.amount.resolve(None))
    };
    (1..loads.len()).all(|sort| {
        let new = loads[sort - 1].resolve(None).cmp(&loads[sort].resolve(None));
        new.is_eq() || old(sort).is_none() || old(sort - 1).cmp(&old(sort)) != new.reverse()
    })
}

/// The doubt that a weight for the hands leaves a lift with no load, though it may be for that too.
fn leaves_a_lift(steps: &[&mut Exercise], change: &Exercise) -> Option<Problem> {
    let is_vague = |it: &Description| {
        it.is_a_barbell_lift() && it.named_equipment.is_none()
            || change.is_for_every_lift && it.loading() == Some(Loading::Either)
    };
    let is_in_hand =
        change.known.named_equipment.is_some_and(|it| it.overlaps(Equipment::HandWeight))
            && change.movement.load.is_some();
    (is_in_hand && steps.iter().any(|it| it.movement.load.is_none() && is_vague(&it.known)))
        .then_some(Problem::UnloadedLift)
}

impl Exercise {
    fn take_work(&mut self, from: &Self) {
        if from.has_work() {
            let (own, movement) = (&mut self.movement, &from.movement);
            (own.reps, own.calories, own.distance, own.timer) = (
                movement.reps,
                movement.calories,
                movement.distance,
                movement.timer.or(own.timer.filter(|_| from.is_max)),
            );
            own.by_round.clone_from(&movement.by_round);
        }
    }

    /// Takes the load of `from`, or one `amount` of its list.
    fn take_load(&mut self, from: &Self, amount: Option<Value<Amount>>) {
        let (own, Some(load)) = (&mut self.movement, from.movement.load) else { return };
        let old = own.load.map(|it| it.unit).filter(|&it| it != LoadUnit::Percent);
        // `Scaled: 65/45` is in the unit of the load that it replaces, and two dumbbells stay two.
        own.load = Some(Quantity::new(
            amount.unwrap_or(load.amount),
            old.filter(|&it| {
                load.unit == LoadUnit::Unstated
                    && (it != LoadUnit::Pood || load.amount.resolve(None) < Some(5.into()))
            })
            .unwrap_or(load.unit),
        ));
        own.loading = from
            .movement
            .loading
            .clone()
            .or(own.loading.take().filter(|_| old.is_some() && load.unit != LoadUnit::Percent));
        own.by_round.get_or_insert_default().load = from
            .movement
            .by_round
            .as_ref()
            .filter(|_| amount.is_none())
            .and_then(|it| it.load.clone());
        own.by_round.take_if(|it| **it == Default::default());
    }

    /// Takes `load` for the rounds from `first` to `last`, which must follow those that have one.
    fn load_rounds(
        &mut self,
        load: Quantity<LoadUnit>,
        first: u32,
        last: u32,
        rounds: Option<usize>,
    ) -> Option<()> {
        let by_round = self.movement.by_round.get_or_insert_default();
        let mut later = if let Some(Progression::Then(later)) = by_round.load.take() {
            later
        } else {
            Vec::new()
        };
        let loaded = self.movement.load.map_or(0, |_| later.len() as u32 + 1);
        let fits = first == loaded + 1
            && last <= 50
            && rounds.is_none_or(|it| last as usize <= it)
            && self.movement.load.is_none_or(|it| it.unit == load.unit);
        later.extend((first.max(2)..=last).filter(|_| fits).map(|_| load.amount));
        by_round.load = (!later.is_empty()).then_some(Progression::Then(later));
        self.movement.by_round.take_if(|it| **it == Default::default());
        fits.then(|| _ = self.movement.load.get_or_insert(load))
    }
}

type Carried = (Option<&'static str>, Option<Equipment>);

/// Carries a load that is written once to later lines of the same movement or named equipment.
/// `loads` has each so far, unless there have been two.
pub fn carry(nodes: &mut [Node], loads: &mut Vec<(Carried, Option<Exercise>)>) {
    for node in nodes {
        let step = match node {
            Node::Block(block)
                if !(block.is_compact
                    || block.is_sets && block.only_step().is_some()
                    || block.is_a_group()) =>
            {
                carry(&mut block.body, loads);
                continue;
            }
            Node::Step(step) if step.movement.load.is_some() || !loads.is_empty() => step,
            _ => continue,
        };
        let key = match step.known.named_equipment.filter(|it| it.is_lifted()) {
            Some(equipment) => (None, Some(equipment)),
            None if step.known.is_plain
                && (step.known.takes_a_load() || step.known.is_carried_in()) =>
            {
                (step.known.entry.map(|it| it.id()), None)
            }
            None => continue,
        };
        // A load that changes by round is for its own step, and a note such as `empty bar` may give another.
        let is_steady = step.movement.by_round.as_ref().is_none_or(|it| it.load.is_none());
        match (loads.iter_mut().find(|it| it.0 == key), step.movement.load) {
            (None, Some(_)) => loads.push((key, is_steady.then(|| (**step).clone()))),
            (Some((_, known)), Some(own)) => _ = known.take_if(|it| it.movement.load != Some(own)),
            (Some((_, Some(known))), None)
                if step.movement.note.is_none() && step.link != tree::Link::Option =>
            {
                step.take_load(known, None)
            }
            _ => {}
        }
    }
}
