//! The stages, one after the other.

use alloc::vec::Vec;
use core::ops::Range;

use super::atoms::Page;
use super::claim::{Claim, Claims, Harmless};
use super::levels::{Offer, Selection};
use super::problem::Problem;
use super::rows::Rows;
use super::{audit, clauses, lower, outline};
use crate::lex::span::Spanned;
use crate::program::{Level, Program, ProgramError, Workout};
use crate::reading::{Finding as _, Mistake, ParseError, Parsed, ParsedLevel, locate};

/// Reads one day's `text`, which is within the limit on size. A `marked` level is that of all of it.
pub fn read(text: &str, marked: Option<&Level>) -> Result<Parsed, ParseError> {
    let rows = Rows::read(text);
    let control = rows.control.clone().map(|bytes| (bytes, Problem::ControlCharacter));
    let page = Page::new(text, rows);
    let mut offer = Offer::new(&page, clauses::lines(&page));
    let reading = |selection, level: Option<&Spanned<Level>>| {
        let (workout, claims) = workout(&page, selection);
        let problems = audit::audit(&page, &claims).into_iter();
        let mut found: Vec<_> =
            problems.map(|it| (page.bytes(it.span), it.value)).chain(control.clone()).collect();
        let level = marked.or(level.map(|it| &it.value)).cloned();
        (program(Workout { level, ..workout }, &mut found), found)
    };
    let (program, mut found) = reading(offer.select_default(), offer.levels.get(offer.default));
    let Some(program) = program else {
        return Err(ParseError { diagnostics: locate(found, text) });
    };
    let mut levels = Vec::new();
    let mut place_of_default = 0;
    for (index, level) in offer.levels.iter().enumerate() {
        if index == offer.default {
            place_of_default = levels.len();
            continue;
        }
        match reading(offer.select(index), Some(level)) {
            (Some(program), found) => {
                levels.push(ParsedLevel { program, warnings: locate(found, text) })
            }
            // An error at one level refuses no other.
            (None, _) => found.push((page.bytes(level.span), Problem::UnreadLevel)),
        }
    }
    let warnings = locate(found, text);
    if program.level().is_some() {
        levels.insert(
            place_of_default,
            ParsedLevel { program: program.clone(), warnings: warnings.clone() },
        );
    }
    Ok(Parsed { program, warnings, levels, days: Vec::new() })
}

/// What became of each atom of `page`, at the level that it is for.
pub(super) fn claims(page: &Page<'_>) -> Vec<Claim> {
    let mut offer = Offer::new(page, clauses::lines(page));
    let mut claims = workout(page, offer.select_default()).1.by_atom;
    for index in (0..offer.levels.len()).filter(|&it| it != offer.default) {
        let pairs = claims.iter_mut().zip(workout(page, offer.select(index)).1.by_atom);
        pairs
            .filter(|(it, _)| **it == Claim::Harmless(Harmless::OtherLevel))
            .for_each(|(it, own)| *it = own);
    }
    claims
}

/// The workout of one level, and what became of each atom.
fn workout(page: &Page<'_>, Selection { lines, aside }: Selection) -> (Workout, Claims) {
    let (workout, mut claims) = lower::lower(page, outline::outline(page, lines));
    aside.claim(&mut claims);
    (workout, claims)
}

/// The program of `workout`, unless an error has been `found` or is found now.
fn program(workout: Workout, found: &mut Vec<(Range<usize>, Problem)>) -> Option<Program> {
    if workout.statements.is_empty() {
        // With no other steps, a header that has none is no aside.
        let idle = found.iter_mut().filter(|(_, problem)| *problem == Problem::IdleHeader);
        idle.for_each(|(_, problem)| *problem = Mistake::NoSteps.into());
    }
    if found.iter().any(|(_, problem)| problem.is_error()) {
        // The length of a run is only known once its numbers are sound.
        found.retain(|(_, problem)| {
            !matches!(problem, Problem::Common(Mistake::TooManySteps | Mistake::TooManyDays))
        });
        return None;
    }
    let is_empty = workout.statements.is_empty();
    let problem =
        |error: ProgramError| if is_empty { Mistake::EmptyScript } else { error.fault.into() };
    Program::new(workout).map_err(|error| found.push((0..0, problem(error).into()))).ok()
}
