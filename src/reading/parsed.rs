//! The result of parsing a script: its program, warnings, levels and days, or its errors.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::diagnostic::{Diagnostic, Severity};
use super::spans::Spans;
use crate::program::{NotFound, Program, day};

/// A script that can run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed {
    /// The workout that the script was understood to describe.
    pub program: Program,
    /// Where `program` may have been misunderstood. Each other level and day has warnings of its
    /// own, so show those of the level and the day that the user picks.
    pub warnings: Vec<Diagnostic>,
    /// Where each statement of `program` is written.
    pub spans: Spans,
    /// Each level that the script offers, in the order written. If there are any, `program` is the
    /// program of one of them.
    pub levels: Vec<ParsedLevel>,
    /// Each day that it names, in the order written. The other fields are those of the first day
    /// that has work.
    pub days: Vec<ParsedDay>,
}

/// One day of a script that names its days.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParsedDay {
    /// As written, such as `Monday`.
    pub name: String,
    /// Its workout, which has no days of its own. A rest day has none.
    pub workout: Option<Parsed>,
    /// What is written under a rest day.
    pub notes: Vec<String>,
    /// The day's lines as written, preceded by any earlier lines that apply to the day, such as the
    /// heading of its week. Give this text to a translation.
    pub text: String,
    /// Whether the day has lines, and is not marked as a rest day, but no workout could be read.
    pub is_unread: bool,
}

impl ParsedDay {
    /// A day that a host has stored, to print among [`Parsed::days`].
    pub fn new(name: String, workout: Option<Parsed>, notes: Vec<String>) -> Self {
        Self { name, workout, notes, text: String::new(), is_unread: false }
    }
}

/// A script as it is read for one of its levels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParsedLevel {
    /// What to do at this level, which [`Program::level`] names.
    pub program: Program,
    /// Where this level may have been misunderstood.
    pub warnings: Vec<Diagnostic>,
    /// Where each statement of `program` is written.
    pub spans: Spans,
}

impl ParsedLevel {
    /// A `program` that a parser has just made, and the `warnings` that it gave.
    pub(crate) fn of_text(program: Program, mut warnings: Vec<Diagnostic>) -> Self {
        Self { spans: Spans::of(&program, &mut warnings), program, warnings }
    }

    fn of_data(program: Program) -> Self {
        Self { warnings: program.warnings(), program, spans: Spans::default() }
    }

    /// One section, with the warnings and the spans counted from its first statement.
    fn section(&self, name: &str) -> Result<Self, NotFound> {
        let (program, statements) = self.program.section_and_place(name)?;
        let mut warnings = self.warnings.clone();
        for Diagnostic { path, .. } in &mut warnings {
            path.take_if(|it| !statements.contains(&it[0]));
            path.iter_mut().for_each(|it| it[0] -= statements.start);
        }
        Ok(Self {
            program,
            warnings,
            spans: self.spans.all().get(statements).unwrap_or(&[]).to_vec().into(),
        })
    }
}

impl Parsed {
    /// A script that has no days, and no level but `only`.
    pub(crate) fn of(only: ParsedLevel) -> Self {
        let levels = Vec::from_iter(only.program.level().map(|_| only.clone()));
        let ParsedLevel { program, warnings, spans } = only;
        Self { program, warnings, spans, levels, days: Vec::new() }
    }

    /// Like [`of`](Self::of), for what a parser has just made.
    pub(crate) fn of_text(program: Program, warnings: Vec<Diagnostic>) -> Self {
        Self::of(ParsedLevel::of_text(program, warnings))
    }

    /// Replaces the levels with `programs`, for a host that has stored them. A program that names
    /// no level is left out.
    #[must_use]
    pub fn with_levels(self, programs: impl IntoIterator<Item = Program>) -> Self {
        let levels = programs.into_iter().filter(|it| it.level().is_some());
        Self { levels: levels.map(ParsedLevel::of_data).collect(), ..self }
    }

    /// Replaces `program`, `warnings` and `spans` with those of the given level.
    #[must_use]
    pub fn at_level(self, ParsedLevel { program, warnings, spans }: ParsedLevel) -> Self {
        Self { program, warnings, spans, ..self }
    }

    /// One [section](Program::section) at each level that has it, with paths and spans to match.
    ///
    /// # Errors
    /// If `name` fits no section of `program`, or several.
    pub fn section(&self, name: &str) -> Result<Self, NotFound> {
        let Self { program, warnings, spans, levels, .. } = self.clone();
        let own = ParsedLevel { program, warnings, spans }.section(name)?;
        let levels = levels.iter().filter_map(|it| it.section(name).ok()).collect();
        Ok(Self { levels, ..Self::of(own) })
    }

    /// Calls `change` on the warnings and the spans of each level of each day, so it can move them.
    pub fn relocate(&mut self, change: &dyn Fn(&mut [Diagnostic], &mut Spans)) {
        change(&mut self.warnings, &mut self.spans);
        self.levels.iter_mut().for_each(|it| change(&mut it.warnings, &mut it.spans));
        self.days.iter_mut().flat_map(|it| &mut it.workout).for_each(|it| it.relocate(change));
    }

    /// The level that `name` picks: its number from 1, or all or part of its name.
    ///
    /// # Errors
    /// If `name` fits no level, or several.
    pub fn level(&self, name: &str) -> Result<&ParsedLevel, NotFound> {
        let levels = self.levels.iter().filter_map(|it| it.program.level());
        let index = day::find("level", levels.map(|it| it.name.clone()).collect(), name)?;
        Ok(&self.levels[index])
    }

    /// The day that `name` picks: its number from 1, or all or part of its name.
    ///
    /// # Errors
    /// If `name` fits no day, or several.
    pub fn day(&self, name: &str) -> Result<&ParsedDay, NotFound> {
        let index = day::find("day", self.days.iter().map(|it| it.name.clone()).collect(), name)?;
        Ok(&self.days[index])
    }
}

/// A program that came as data, with its own [warnings](Program::warnings) and level.
impl From<Program> for Parsed {
    fn from(program: Program) -> Self {
        Self::of(ParsedLevel::of_data(program))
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
