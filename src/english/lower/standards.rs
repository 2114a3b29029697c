//! The lines of loads and other standards under one workout: which belong together, and in what
//! order they are given out.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use super::by_round::Paired;
use super::{by_round, in_turn, loads};
use crate::catalogue::Equipment;
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Claims};
use crate::english::clauses::{Field, Standard};
use crate::english::problem::Problem;
use crate::lex::kind::Kind;
use crate::lex::span::{Span, Spanned};
use crate::program::{LoadUnit, Loop, Quantity, Repeat, Statement, Value};

/// More loads than this are a table, which no rule could bind.
const MOST_STANDARDS: usize = 24;

/// Gives out the standards of one workout, with a warning on each line that has one left over.
///
/// With `carries`, a load that is written once also goes to later lines.
pub fn apply(
    page: &Page<'_>,
    written: Vec<Spanned<Standard>>,
    carries: bool,
    statements: &mut Vec<Statement>,
    claims: &mut Claims,
) {
    written.iter().for_each(|it| claims.claim(it.span, Claim::Field));
    let (calories, written): (Vec<_>, Vec<_>) =
        written.into_iter().partition(|it| matches!(it.value.field, Field::Calories(_)));
    if !by_round::pair_calories(&calories, statements) {
        calories.iter().for_each(|it| claims.report(it.span, Problem::ListLength));
    }
    let (of_level, own): (Vec<_>, Vec<_>) = written.into_iter().partition(|it| it.value.replaces);
    let [mut own, mut of_level] = [own, of_level].map(|it| paired(page, &it, claims));
    let vests: Vec<Paired> = [&mut own, &mut of_level]
        .into_iter()
        .flat_map(|it| it.extract_if(.., |it| vest(&it.1).is_some()))
        .collect();
    in_turn::bind(&mut own, statements, claims);
    bind_all(&own, statements, claims);
    if carries {
        loads::carry(statements);
    }
    if !of_level.is_empty()
        && !loads::replace(&of_level.iter().map(|it| &it.1).collect::<Vec<_>>(), statements)
    {
        bind_all(&of_level, statements, claims);
    }
    for (spans, standard) in vests {
        if !wear(&standard, statements) {
            claims.report(spans[0], Problem::UnboundLoad);
        }
    }
}

/// The weight of `standard`, if it is a vest's.
pub fn vest(standard: &Standard) -> Option<Box<Quantity<LoadUnit>>> {
    let Field::Load(load) = standard.field else { return None };
    let is_a_vest = standard.equipment == Some(Equipment::Vest) && standard.details.is_empty();
    (is_a_vest && load.amount != Value::Open).then(|| Box::new(load))
}

/// Makes the vest of `standard` that of all `statements`.
fn wear(standard: &Standard, statements: &mut Vec<Statement>) -> bool {
    let is_a_section = |it: &Statement| matches!(it, Statement::Loop(it) if it.section.is_some());
    match &mut statements[..] {
        all if all.is_empty() || all.iter().any(is_a_section) => return false,
        [Statement::Loop(only)] if only.vest.is_some() && !standard.replaces => return false,
        [Statement::Loop(only)] => only.vest = vest(standard),
        _ => {
            let all =
                Loop { vest: vest(standard), ..Loop::new(Repeat::Once, mem::take(statements)) };
            statements.push(all.into());
        }
    }
    true
}

/// `written`, with those for men and women and those for some of the rounds each made one.
fn paired(page: &Page<'_>, written: &[Spanned<Standard>], claims: &mut Claims) -> Vec<Paired> {
    let paired = (written.len() <= MOST_STANDARDS).then(|| pair_up(written)).flatten();
    let Some(paired) = paired.and_then(by_round::join_loads) else {
        written.iter().for_each(|it| claims.report(it.span, Problem::UnboundLoad));
        return Vec::new();
    };
    for (spans, _) in
        paired.iter().filter(|(spans, it)| it.division.is_some() && !is_for_all(page, spans[0]))
    {
        claims.report(spans[0], Problem::OneDivision);
    }
    paired
}

fn bind_all(paired: &[Paired], statements: &mut [Statement], claims: &mut Claims) {
    // What names its movement goes first, then what names equipment, and the rest takes what is left.
    let vagueness =
        |it: &Standard| u8::from(it.movements.is_empty()) * (1 + u8::from(it.equipment.is_none()));
    for level in 0..3 {
        for (spans, standard) in paired.iter().filter(|(_, it)| vagueness(it) == level) {
            let is_alike = |(_, other): &&Paired| {
                other.field.is_like(standard.field)
                    && other.equipment == standard.equipment
                    && vagueness(other) == level
            };
            let has_rival = level > 0 && paired.iter().filter(is_alike).count() > 1;
            if has_rival || !loads::bind(standard, statements) {
                spans.iter().for_each(|&span| claims.report(span, Problem::UnboundLoad));
            } else if standard.list().is_some_and(|list| !by_round::loads_fit(list, statements)) {
                claims.report(spans[0], Problem::ListLength);
            }
        }
    }
    let mut weights = paired.iter().filter(|(_, it)| matches!(it.field, Field::Load(_)));
    if let (Some((spans, only)), None) = (weights.next(), weights.next())
        && only.equipment.is_some_and(|it| it.overlaps(Equipment::HandWeight))
        && (loads::has_unloaded_lift(statements)
            || (only.is_for_every_lift && loads::has_unloaded_option(statements)))
    {
        claims.report(spans[0], Problem::UnloadedLift);
    }
}

/// Whether a line for one division is a sentence that gives the men's load, as an announcement of
/// a competition does, and not one row of a table whose other row is missing.
fn is_for_all(page: &Page<'_>, line: Span) -> bool {
    let words = page.read(line);
    words.peek() == Kind::Men && words.next_is("men") && words.peek_at(1).is_word()
}

/// Joins each standard of one division with the other's in the same position.
fn pair_up(written: &[Spanned<Standard>]) -> Option<Vec<Paired>> {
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
