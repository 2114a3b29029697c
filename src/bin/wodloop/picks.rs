//! Takes the day, the level and the section that the flags ask for.

use std::num::NonZeroU32;

use wodloop::{Diagnostic, Level, NotFound, ParseError, Parsed, ParsedDay, Program, Vocabulary};

use crate::failure::Failure;
use crate::vocabulary;

/// How a script is read, and how much of it.
#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct Picks {
    /// Accept only the strict grammar of the compact form, and no English
    #[arg(long)]
    strict: bool,
    /// Read with the movements, abbreviations, keywords and levels of this TOML file too
    #[arg(long, value_name = "FILE", value_parser = vocabulary::read, conflicts_with = "strict")]
    vocabulary: Option<Vocabulary>,
    /// In Markdown, take only this `wod` or `time` block, from 1
    #[arg(long, value_name = "N")]
    pub block: Option<NonZeroU32>,
    /// Take this day in the place of the first, by its number from 1 or its name
    #[arg(long, value_name = "N|NAME")]
    day: Option<String>,
    /// Take only this section of a class, by its number from 1, its label or a part of that
    #[arg(long, value_name = "N|NAME")]
    section: Option<String>,
    /// Take this level in the place of the default one, by its number from 1 or a name like `scaled`
    #[arg(long, value_name = "N|NAME")]
    level: Option<String>,
}

impl Picks {
    pub fn parse(&self, text: &str) -> Result<Parsed, ParseError> {
        match &self.vocabulary {
            Some(vocabulary) => vocabulary.parse(text),
            None if self.strict => wodloop::parse_strict(text),
            None => wodloop::parse(text),
        }
    }

    /// Whether the flags leave out a day, a level or a section.
    pub fn narrows(&self) -> bool {
        self.day.is_some() || self.section.is_some() || self.level.is_some()
    }

    /// One day of `parsed`, at the level that is asked for. Its other levels are still listed.
    pub fn one_workout(&self, parsed: Parsed) -> Result<Parsed, Failure> {
        let working = Vec::from_iter(working_days(&parsed).map(|it| &*it.name));
        // The days of separate Markdown blocks have no warning that only the first is read.
        if self.day.is_none() && working.len() > 1 && !parsed.warnings.iter().any(is_of_days) {
            let days = working.join(", ");
            return Err(Failure::Call(format!("there is work on {days}; pick one with --day")));
        }
        self.within_a_day(self.day(parsed)?)
    }

    /// All the days and levels of `parsed` that the flags do not leave out.
    pub fn all_workouts(&self, parsed: Parsed) -> Result<Parsed, Failure> {
        let mut parsed = self.day(parsed)?;
        if parsed.days.is_empty() {
            parsed = self.within_a_day(parsed)?;
            if self.level.is_some() {
                parsed.levels.clear();
            }
        }
        let has_levels = |it: &Parsed| !it.levels.is_empty();
        let any_has_levels = parsed.days.iter().flat_map(|it| &it.workout).any(has_levels);
        for ParsedDay { name, workout, .. } in &mut parsed.days {
            let Some(own) = workout.take() else { continue };
            // A day with no levels is for all of them.
            let level = self.level.clone().filter(|_| has_levels(&own) || !any_has_levels);
            let picks = Self { section: self.section.clone(), level, ..Self::default() };
            *workout = Some(picks.all_workouts(own).map_err(|it| it.under(&format!("{name}: ")))?);
        }
        Ok(parsed)
    }

    /// The day that is asked for, or else the first that has work.
    pub fn day_of<'a>(&self, parsed: &'a Parsed) -> Option<&'a ParsedDay> {
        self.day.as_ref().map_or_else(|| working_days(parsed).next(), |name| parsed.day(name).ok())
    }

    fn day(&self, parsed: Parsed) -> Result<Parsed, Failure> {
        let Some(name) = &self.day else { return Ok(parsed) };
        let day = parsed.day(name).map_err(missing("--day", name))?;
        let why = if day.is_unread { "has no step that can be read" } else { "is a rest day" };
        let lacks_work = || Failure::Call(format!("--day {name}: {} {why}", day.name));
        day.workout.clone().ok_or_else(lacks_work)
    }

    fn within_a_day(&self, mut parsed: Parsed) -> Result<Parsed, Failure> {
        if let Some(name) = &self.level {
            let level = parsed.level(name).map_err(missing("--level", name))?.clone();
            parsed = parsed.at_level(level);
        }
        if let Some(name) = &self.section {
            parsed = parsed.section(name).map_err(missing("--section", name))?;
        }
        Ok(parsed)
    }
}

fn missing(flag: &str, name: &str) -> impl FnOnce(NotFound) -> Failure {
    move |error| Failure::Call(format!("{flag} {name}: {error}"))
}

/// Whether `warning` only says that later days are not read.
pub fn is_of_days(warning: &Diagnostic) -> bool {
    warning.code == "days"
}

pub fn working_days(parsed: &Parsed) -> impl Iterator<Item = &ParsedDay> {
    parsed.days.iter().filter(|it| it.workout.is_some())
}

pub fn levels(parsed: &Parsed) -> Vec<Level> {
    parsed.levels.iter().map(|it| &it.program).filter_map(Program::level).cloned().collect()
}

/// The warnings of all the levels of one day, each once, in the order of the text.
pub fn warnings_at_any_level(parsed: &Parsed) -> Vec<Diagnostic> {
    if parsed.levels.len() < 2 {
        return parsed.warnings.clone();
    }
    let mut all: Vec<_> = parsed.levels.iter().flat_map(|it| &it.warnings).cloned().collect();
    all.sort_by(|a, b| {
        (a.span.start, a.span.end, &a.message).cmp(&(b.span.start, b.span.end, &b.message))
    });
    all.dedup_by(|a, b| (&a.span, &a.message) == (&b.span, &b.message));
    all
}

/// The warnings of all the levels of all the days.
pub fn warnings_on_any_day(parsed: &Parsed) -> Vec<Diagnostic> {
    match parsed.days.is_empty() {
        true => warnings_at_any_level(parsed),
        false => {
            parsed.days.iter().flat_map(|it| &it.workout).flat_map(warnings_at_any_level).collect()
        }
    }
}
