//! Gives loads and heights that stand apart to the movements that take them.

use alloc::vec::Vec;

use super::inherit::each_movement;
use crate::catalogue::{self, Description, Equipment, Loading};
use crate::program::{LengthUnit, Statement};
use crate::syntax::atoms::Page;
use crate::syntax::claim::{Claim, Claims};
use crate::syntax::clauses::{Field, Standard};
use crate::syntax::kind::Kind;
use crate::syntax::problem::Problem;
use crate::syntax::span::{Span, Spanned};

/// More loads than this are a table, which no rule could bind.
const MOST_STANDARDS: usize = 24;

/// Binds the standards of one workout, with a warning on each line that has one left over.
pub fn bind_all(
    page: &Page<'_>,
    written: &[Spanned<Standard>],
    statements: &mut [Statement],
    claims: &mut Claims,
) {
    written.iter().for_each(|it| claims.claim(it.span, Claim::Field));
    let Some(paired) = (written.len() <= MOST_STANDARDS).then(|| pair_up(written)).flatten() else {
        return written.iter().for_each(|it| claims.report(it.span, Problem::UnboundLoad));
    };
    // What names its movement goes first, then what names equipment, and the rest takes what is left.
    let vagueness =
        |it: &Standard| u8::from(it.movements.is_empty()) * (1 + u8::from(it.equipment.is_none()));
    for level in 0..3 {
        for (spans, standard) in paired.iter().filter(|(_, it)| vagueness(it) == level) {
            let is_alike = |(_, other): &&(_, Standard)| {
                other.field.is_like(standard.field)
                    && other.equipment == standard.equipment
                    && vagueness(other) == level
            };
            let has_rival = level > 0 && paired.iter().filter(is_alike).count() > 1;
            if has_rival || !bind(standard, statements) {
                spans.iter().for_each(|&span| claims.report(span, Problem::UnboundLoad));
            } else if standard.division.is_some() && !is_for_all(page, spans[0]) {
                claims.report(spans[0], Problem::OneDivision);
            }
        }
    }
    let mut loads = paired.iter().filter(|(_, it)| matches!(it.field, Field::Load(_)));
    if let (Some((spans, only)), None) = (loads.next(), loads.next())
        && only.equipment.is_some_and(|it| it.overlaps(Equipment::HandWeight))
        && has_unloaded_lift(statements)
    {
        claims.report(spans[0], Problem::UnloadedLift);
    }
}

/// Whether a lift has no load, and does not say what it is done with.
fn has_unloaded_lift(statements: &mut [Statement]) -> bool {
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

/// Whether a line for one division is a sentence that gives the men's load, as an announcement of
/// a competition does, and not one row of a table whose other row is missing.
fn is_for_all(page: &Page<'_>, line: Span) -> bool {
    let words = page.read(line);
    words.peek() == Kind::Men && words.next_is("men") && words.peek_at(1).is_word()
}

/// Joins each standard of one division with the other's in the same position.
fn pair_up(written: &[Spanned<Standard>]) -> Option<Vec<([Span; 2], Standard)>> {
    let first = written.iter().find_map(|it| it.value.division);
    let (earlier, later): (Vec<_>, Vec<_>) = written
        .iter()
        .filter(|it| it.value.division.is_some())
        .partition(|it| it.value.division == first);
    let is_alone = |it: &&Spanned<Standard>| it.value.division.is_none() || later.is_empty();
    let alone = written.iter().filter(is_alone).map(|it| Some(([it.span; 2], it.value.clone())));
    let pairs = earlier
        .iter()
        .zip(&later)
        .map(|(a, b)| Some(([a.span, b.span], a.value.paired_with(&b.value)?)));
    (later.is_empty() || later.len() == earlier.len()).then(|| pairs.chain(alone).collect())?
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
            standard.field.put(movement);
        }
    });
    true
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
            let all_exist =
                standard.movements.iter().all(|id| select(&|it| it.is_kind_of(id)).is_some());
            all_exist
                .then(|| select(&|it| standard.movements.iter().any(|id| it.is_kind_of(id))))?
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
    let mut loads = Vec::new();
    each_movement(statements, &mut |movement| {
        if movement.load.is_none() && loads.is_empty() {
            return;
        }
        let description = catalogue::describe(&movement.name);
        let key = match description.named_equipment.filter(|it| it.is_lifted()) {
            Some(equipment) => (None, Some(equipment)),
            None if description.is_exact && description.takes_a_load() => {
                (description.entry.map(|it| it.id), None)
            }
            None => return,
        };
        match (loads.iter_mut().find(|(known, _)| *known == key), movement.load) {
            (None, Some(load)) => loads.push((key, Some(load))),
            (Some((_, known)), Some(load)) => *known = known.filter(|&it| it == load),
            // A note such as `empty bar` may give another load.
            (Some((_, known)), None) if movement.note.is_none() => movement.load = *known,
            (_, None) => {}
        }
    });
}
