//! The stages, one after the other.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::atoms::Page;
use super::claim::{Claim, Claims, Harmless};
use super::diagnostic::{self, Diagnostic};
use super::levels::{Offer, Selection};
use super::problem::{Problem, Severity};
use super::span::Spanned;
use super::tokens::Rows;
use super::{audit, clauses, lower, outline};
use crate::program::{Level, NotFound, Program, ProgramError, Workout, day, limits};

/// A script that can run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed {
    /// What it was understood to say.
    pub program: Program,
    /// Where it may have been misunderstood. Show these to the user.
    pub warnings: Vec<Diagnostic>,
    /// Each level that it offers, in the order written. `program` is one of them, if there are any.
    pub levels: Vec<ParsedLevel>,
}

/// A script as it is read for one of its levels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParsedLevel {
    /// What to do at this level, which [`Program::level`] names.
    pub program: Program,
    /// Where this level may have been misunderstood.
    pub warnings: Vec<Diagnostic>,
}

impl Parsed {
    /// The same with `programs` as its levels, for a host that has stored them. It leaves out any
    /// that is of no level.
    #[must_use]
    pub fn with_levels(self, programs: impl IntoIterator<Item = Program>) -> Self {
        let levels = programs.into_iter().filter(|it| it.level().is_some());
        let levels = levels.map(|program| ParsedLevel { program, warnings: Vec::new() });
        Self { levels: levels.collect(), ..self }
    }

    /// One of the levels, by its number from 1, its name or a part of that.
    ///
    /// # Errors
    /// If `name` fits no level, or several.
    pub fn level(&self, name: &str) -> Result<&ParsedLevel, NotFound> {
        let levels = self.levels.iter().filter_map(|it| it.program.level());
        let index = day::find("level", levels.map(|it| it.name.clone()).collect(), name)?;
        Ok(&self.levels[index])
    }
}

/// A program that came as data, and so has no warnings and no level but its own.
impl From<Program> for Parsed {
    fn from(program: Program) -> Self {
        Self { program: program.clone(), warnings: Vec::new(), levels: Vec::new() }
            .with_levels([program])
    }
}

/// A script that cannot run. It displays its first error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ParseError {
    /// All its errors and warnings, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut errors = self.diagnostics.iter().filter(|it| it.severity == Severity::Error);
        errors.next().map_or(Ok(()), |first| first.fmt(f))?;
        match errors.count() {
            0 => Ok(()),
            more => write!(f, " (and {more} more)"),
        }
    }
}

/// Reads a workout, in the compact form or in English.
///
/// # Errors
/// With every error in the script, each with its place and a way to mend it.
pub fn parse(text: &str) -> Result<Parsed, ParseError> {
    if text.len() > limits::TEXT_BYTES {
        let diagnostics = diagnostic::locate(vec![(0..0, Problem::TooLong)], text);
        return Err(ParseError { diagnostics });
    }
    let rows = Rows::read(text);
    let control = rows.control.clone().map(|bytes| (bytes, Problem::ControlCharacter));
    let page = Page::new(text, rows);
    let mut offer = Offer::new(&page, clauses::lines(&page));
    let reading = |selection, level: Option<&Spanned<Level>>| {
        let (workout, claims) = read(&page, selection);
        let problems = audit::audit(&page, &claims).into_iter();
        let mut found: Vec<_> =
            problems.map(|it| (page.bytes(it.span), it.value)).chain(control.clone()).collect();
        let level = level.map(|it| it.value.clone());
        (program(Workout { level, ..workout }, &mut found), found)
    };
    let (program, mut found) = reading(offer.select_default(), offer.levels.get(offer.default));
    let Some(program) = program else {
        return Err(ParseError { diagnostics: diagnostic::locate(found, text) });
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
                levels.push(ParsedLevel { program, warnings: diagnostic::locate(found, text) })
            }
            // An error at one level refuses no other.
            (None, _) => found.push((page.bytes(level.span), Problem::UnreadLevel)),
        }
    }
    let warnings = diagnostic::locate(found, text);
    if program.level().is_some() {
        levels.insert(
            place_of_default,
            ParsedLevel { program: program.clone(), warnings: warnings.clone() },
        );
    }
    Ok(Parsed { program, warnings, levels })
}

/// What became of each atom of `page`, at the level that it is for.
pub(super) fn claims(page: &Page<'_>) -> Vec<Claim> {
    let mut offer = Offer::new(page, clauses::lines(page));
    let mut claims = read(page, offer.select_default()).1.by_atom;
    for index in (0..offer.levels.len()).filter(|&it| it != offer.default) {
        let pairs = claims.iter_mut().zip(read(page, offer.select(index)).1.by_atom);
        pairs
            .filter(|(it, _)| **it == Claim::Harmless(Harmless::OtherLevel))
            .for_each(|(it, own)| *it = own);
    }
    claims
}

/// The workout of one level, and what became of each atom.
fn read(page: &Page<'_>, Selection { lines, aside }: Selection) -> (Workout, Claims) {
    let (workout, mut claims) = lower::lower(page, outline::outline(page, lines));
    aside.claim(&mut claims);
    (workout, claims)
}

/// The program of `workout`, unless an error has been `found` or is found now.
fn program(workout: Workout, found: &mut Vec<(Range<usize>, Problem)>) -> Option<Program> {
    if workout.statements.is_empty() {
        // With no other steps, a header that has none is no aside.
        let idle = found.iter_mut().filter(|(_, problem)| *problem == Problem::IdleHeader);
        idle.for_each(|(_, problem)| *problem = Problem::NoSteps);
    }
    if found.iter().any(|(_, problem)| problem.is_error()) {
        // The length of a run is only known once its numbers are sound.
        found.retain(|(_, problem)| {
            !matches!(problem, Problem::TooManySteps | Problem::TooManyDays)
        });
        return None;
    }
    let is_empty = workout.statements.is_empty();
    let problem =
        |error: ProgramError| if is_empty { Problem::EmptyScript } else { error.fault.into() };
    Program::new(workout).map_err(|error| found.push((0..0, problem(error)))).ok()
}
