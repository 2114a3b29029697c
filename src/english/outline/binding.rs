//! Finds the steps that a load on its own line, or a level's substitute movement, applies to.

use alloc::vec::Vec;

use crate::catalogue::{Description, Equipment, Loading};
use crate::english::problem::Problem;
use crate::english::tree::{self, Exercise};
use crate::lex::figures::Joint;
use crate::lex::reader::require;
use crate::program::{Amount, ByRound, LengthUnit, LoadUnit, Progression, Quantity, Value};

/// More changes than this are a table, which no rule could bind.
pub const MOST_CHANGES: usize = 24;

/// The ends of the ids of movements, each with those of the easier ones that may take its place.
#[rustfmt::skip]
const SUBSTITUTES: &[(&str, &[&str])] = &[
    ("muscle-up", &["pull-up", "dip"]),
    ("pull-up", &["-row", "chin-up", "pull-up"]),
    ("toes-to-bar", &["raise", "elbows", "sit-up", "v-up"]),
    ("double-under", &["single-under", "jump-rope"]),
    ("handstand-push-up", &["push-up", "press"]),
    ("handstand-walk", &["wall-walk", "crawl", "tap"]),
    ("wall-walk", &["inchworm"]),
    ("rope-climb", &["-row", "pull-up"]),
    ("box-jump", &["step-up"]),
    ("jump-over", &["step-over"]),
    ("pistol", &["squat", "lunge"]),
    ("v-up", &["tuck-up", "sit-up"]),
];

/// How like `step` the `change` of a level is, from 0 for the same movement, if it may take its place.
pub fn likeness(step: &Exercise, change: &Exercise) -> Option<usize> {
    let [own, new] = [step, change].map(|it| it.known.entry.map_or("", |it| it.id()));
    let is_easier = |(hard, easy): &(&str, &[&str])| {
        own.ends_with(hard) && easy.iter().any(|it| new.ends_with(it))
    };
    let family = change.known.family().filter(|&it| it != "up");
    [
        change.known.is_known() && own == new,
        step.is_like(change) || new.ends_with(own) && step.known.is_known(),
        SUBSTITUTES.iter().any(is_easier),
        family.is_some() && step.known.family() == family,
        step.known.is_endurance() && change.known.is_endurance(),
    ]
    .into_iter()
    .position(|it| it)
}

/// Puts the movement of `change` in the place of the step that it is a version of.
pub fn swap(
    steps: &mut [&mut Exercise],
    change: &Exercise,
    is_for_one_step: bool,
) -> Option<Problem> {
    let likeness = |it: &Exercise| {
        likeness(it, change).or((is_for_one_step && change.known.is_known()).then_some(0))
    };
    if change.link == tree::Link::Option {
        return None;
    }
    let Some(nearest) = steps.iter().filter_map(|it| likeness(it)).min() else {
        return Some(Problem::Level);
    };
    for step in steps.iter_mut().filter(|it| likeness(it) == Some(nearest)) {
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
pub fn bind(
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
pub fn leaves_a_lift(steps: &[&mut Exercise], change: &Exercise) -> Option<Problem> {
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
    pub fn take_work(&mut self, from: &Self) {
        if from.has_work() {
            let (own, movement) = (&mut self.movement, &from.movement);
            (own.reps, own.calories, own.distance, own.timer) = (
                movement.reps,
                movement.calories,
                movement.distance,
                movement.timer.or(own.timer.filter(|_| from.is_max)),
            );
            let load = own.by_round.take().and_then(|it| it.load);
            let lists =
                ByRound { load, ..movement.by_round.as_deref().cloned().unwrap_or_default() };
            own.by_round = (lists != ByRound::default()).then(|| lists.into());
        }
    }

    /// Takes the load of `from`, or one `amount` of its list.
    pub fn take_load(&mut self, from: &Self, amount: Option<Value<Amount>>) {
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
