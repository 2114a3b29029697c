//! Gives loads and heights that stand apart to the movements that take them.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::inherit::each_movement;
use crate::catalogue::{self, Description, Equipment, Loading};
use crate::english::clauses::{Field, Standard};
use crate::lex::reader::require;
use crate::program::{ByRound, LengthUnit, LoadUnit, Movement, Quantity, Statement};

/// Whether a lift has no load, and does not say what it is done with.
pub fn has_unloaded_lift(statements: &mut [Statement]) -> bool {
    let mut found = false;
    each_movement(statements, &mut |movement| {
        let is_vague = |it: Description| {
            it.equipment() == Some(Equipment::Barbell)
                && it.takes_a_load()
                && it.named_equipment.is_none()
        };
        found |= movement.load.is_none() && is_vague(catalogue::describe(&movement.name));
    });
    found
}

/// Whether a movement that may be done with a load or without has none.
pub fn has_unloaded_option(statements: &mut [Statement]) -> bool {
    let mut found = false;
    each_movement(statements, &mut |it| {
        found |=
            it.load.is_none() && catalogue::describe(&it.name).loading() == Some(Loading::Either)
    });
    found
}

/// Gives `standard` to its movements, and says whether it was clear which those are.
pub fn bind(standard: &Standard, statements: &mut [Statement]) -> bool {
    let mut candidates = Vec::new();
    each_movement(statements, &mut |movement| {
        let is_free = standard.field.like_it_in(movement).is_none();
        candidates.push(is_free.then(|| catalogue::describe(&movement.name)));
    });
    let Some(takers) = takers(standard, &candidates) else { return false };
    let mut takes = takers.into_iter();
    each_movement(statements, &mut |movement| {
        if takes.next() == Some(true) {
            standard.put(movement);
        }
    });
    true
}

/// Puts the `standards` of a level in the place of those that the movements have, if it is clear
/// which replaces which: by what they name, or else in the order written.
pub fn replace(standards: &[&Standard], statements: &mut [Statement]) -> bool {
    let mut movements = Vec::new();
    each_movement(statements, &mut |movement| movements.push(movement.clone()));
    let taken = |(index, standard): (usize, &&Standard)| {
        let own: Vec<_> = movements.iter().map(|it| standard.field.like_it_in(it)).collect();
        let alike =
            |all: &[&Standard]| all.iter().filter(|it| it.field.is_like(standard.field)).count();
        let candidates =
            own.iter().zip(&movements).map(|(own, it)| own.map(|_| catalogue::describe(&it.name)));
        let mut distinct: Vec<Field> = Vec::new();
        for &field in own.iter().flatten() {
            distinct.extend(
                (!distinct.contains(&field) && distinct.len() <= standards.len()).then_some(field),
            );
        }
        if standard.equipment.is_some() || !standard.movements.is_empty() {
            return takers(standard, &candidates.collect::<Vec<_>>());
        }
        let replaced = distinct
            .get(alike(&standards[..index]))
            .filter(|_| distinct.len() == alike(standards))?;
        // The heavier of two loads stays the heavier, unless they are written in another order.
        let others = standards.iter().map(|it| it.field).filter(|it| it.is_like(standard.field));
        let is_reversed = |(new, &old)| {
            let orders = compare(standard.field, new).zip(compare(*replaced, old));
            orders.is_some_and(|(new, old)| new.is_ne() && new == old.reverse())
        };
        require(!others.zip(&distinct).any(is_reversed))?;
        Some(own.iter().map(|it| it.as_ref() == Some(replaced)).collect())
    };
    let Some(takers) = standards.iter().enumerate().map(taken).collect::<Option<Vec<_>>>() else {
        return false;
    };
    for (standard, takes) in standards.iter().zip(takers) {
        let mut takes = takes.into_iter();
        each_movement(statements, &mut |movement| {
            if takes.next() == Some(true) {
                put_instead(standard, movement);
            }
        });
    }
    true
}

/// How two loads of one unit compare.
fn compare(a: Field, b: Field) -> Option<Ordering> {
    let (Field::Load(a), Field::Load(b)) = (a, b) else { return None };
    require(a.unit == b.unit)?;
    Some(a.amount.resolve(None)?.cmp(&b.amount.resolve(None)?))
}

fn put_instead(standard: &Standard, movement: &mut Movement) {
    if let (Field::Load(new), Some(old)) = (standard.field, movement.load) {
        // Two dumbbells stay two.
        movement
            .loading
            .take_if(|_| new.unit != old.unit && [new.unit, old.unit].contains(&LoadUnit::Percent));
        if let Some(by_round) = &mut movement.by_round {
            by_round.load = None;
        }
        movement.by_round.take_if(|it| **it == ByRound::default());
    }
    let unit = movement.load.map(|it| it.unit);
    standard.put(movement);
    // `Scaled: 65/45` is in the unit of the load that it replaces.
    if let Some(load) = movement.load.as_mut().filter(|it| it.unit == LoadUnit::Unstated) {
        load.unit = unit.filter(|&it| it != LoadUnit::Percent).unwrap_or(load.unit);
    }
}

/// For each movement, whether it takes `standard`. `None` stands for one that has its own.
fn takers(standard: &Standard, candidates: &[Option<Description>]) -> Option<Vec<bool>> {
    let select = |test: &dyn Fn(&Description) -> bool| {
        let takers: Vec<bool> = candidates.iter().map(|it| it.as_ref().is_some_and(test)).collect();
        takers.contains(&true).then_some(takers)
    };
    let uses =
        |it: &Description, equipment| it.equipment().is_some_and(|own| own.overlaps(equipment));
    match (standard.field, standard.equipment) {
        _ if !standard.movements.is_empty() => {
            // With no shoulder press in the workout, `press` is short for the push press.
            let named = |id: &str| {
                select(&|it| it.is_kind_of(id)).or_else(|| {
                    select(&|it| {
                        it.entry.is_some_and(|it| (id, it.id()) == ("shoulder-press", "push-press"))
                    })
                })
            };
            let each = standard.movements.iter().map(|id| named(id)).collect::<Option<Vec<_>>>()?;
            Some((0..candidates.len()).map(|index| each.iter().any(|it| it[index])).collect())
        }
        (Field::Height(height), equipment) => {
            let is_short = matches!(height.unit, LengthUnit::Inches | LengthUnit::Centimeters);
            let usual = if is_short { Equipment::Box } else { Equipment::Ball };
            let goes_up = |it: &Description, equipment| {
                it.raised().is_some_and(|own| own.overlaps(equipment))
            };
            // With no box or ball, a target is for a burpee.
            select(&|it| goes_up(it, equipment.unwrap_or(usual))).or_else(|| {
                equipment.is_none().then(|| select(&|it| goes_up(it, Equipment::Floor)))?
            })
        }
        (_, Some(Equipment::Vest)) => None,
        (_, Some(equipment)) if standard.is_for_every_lift => select(&|it| {
            it.takes_a_load()
                && (uses(it, equipment)
                    || (it.named_equipment.is_none() && !uses(it, Equipment::Ball)))
        }),
        (_, Some(equipment)) => {
            select(&|it| it.takes_a_load() && uses(it, equipment)).or_else(|| {
                let suits_any_lift =
                    !matches!(equipment, Equipment::Ball | Equipment::Plate | Equipment::Sled);
                let is_unspecific =
                    |it: &Description| !it.named_equipment.is_some_and(Equipment::is_lifted);
                (suits_any_lift && equipment.is_lifted())
                    .then(|| select(&|it| it.takes_a_load() && is_unspecific(it)))?
            })
        }
        (_, None) => {
            let mut lifts = candidates.iter().flatten().filter(|it| it.takes_a_load());
            let Some(first) = lifts.next() else {
                return select(&|it| it.loading() == Some(Loading::Either));
            };
            let is_alike = |it: &Description| first.equipment().is_none_or(|first| uses(it, first));
            lifts.all(is_alike).then(|| select(&Description::takes_a_load))?
        }
    }
}

/// Carries a load that is written once to later lines of the same movement or named equipment.
pub fn carry(statements: &mut [Statement]) {
    // For each movement and equipment so far, its load, unless it has had two.
    let mut loads: Vec<(_, Option<(Quantity<LoadUnit>, _)>)> = Vec::new();
    each_movement(statements, &mut |movement| {
        if movement.load.is_none() && loads.is_empty() {
            return;
        }
        let description = catalogue::describe(&movement.name);
        let key = match description.named_equipment.filter(|it| it.is_lifted()) {
            Some(equipment) => (None, Some(equipment)),
            None if description.is_exact && description.takes_a_load() => {
                (description.entry.map(|it| it.id()), None)
            }
            None => return,
        };
        // A load that changes by round is for its own step.
        let own = movement.load.map(|load| {
            Some((load, movement.loading.clone()))
                .filter(|_| movement.by_round.as_ref().is_none_or(|it| it.load.is_none()))
        });
        match (loads.iter_mut().find(|(known, _)| *known == key), own) {
            (None, Some(own)) => loads.push((key, own)),
            (Some((_, known)), Some(own)) => {
                _ = known.take_if(|it| own.as_ref().is_none_or(|own| own.0 != it.0))
            }
            // A note such as `empty bar` may give another load.
            (Some((_, Some((load, loading)))), None) if movement.note.is_none() => {
                (movement.load, movement.loading) = (Some(*load), loading.clone());
            }
            (_, None) => {}
        }
    });
}
