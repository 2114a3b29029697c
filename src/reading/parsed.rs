//! What reading a script gives.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::diagnostic::{Diagnostic, Severity};
use crate::program::{NotFound, Program, day};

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
}

impl ParsedDay {
    /// A day that a host has stored, to print among [`Parsed::days`].
    pub fn new(name: String, workout: Option<Parsed>, notes: Vec<String>) -> Self {
        Self { name, workout, notes }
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
}

impl Parsed {
    /// A script that has no days, and no level but that of `program`.
    pub(crate) fn of(program: Program, warnings: Vec<Diagnostic>) -> Self {
        let own = |_| ParsedLevel { program: program.clone(), warnings: warnings.clone() };
        let levels = Vec::from_iter(program.level().map(own));
        Self { program, warnings, levels, days: Vec::new() }
    }

    /// The same with `programs` as its levels, for a host that has stored them. It leaves out any
    /// that is of no level.
    #[must_use]
    pub fn with_levels(self, programs: impl IntoIterator<Item = Program>) -> Self {
        let levels = programs.into_iter().filter(|it| it.level().is_some());
        let levels = levels.map(|program| ParsedLevel { warnings: program.warnings(), program });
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

    /// One of the days, by its number from 1, its name or a part of that.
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
        let warnings = program.warnings();
        Self::of(program, warnings)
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
