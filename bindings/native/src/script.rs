//! Reading what people write.

use std::ptr;
use std::sync::Arc;

use crate::arguments::{options_for, read};
use crate::error::{Result, WodloopError};
use crate::positions::Positions;
use crate::program::Program;
use crate::twins::{
    Diagnostic, Edit, Fix, Highlight, KnownMovement, Length, Load, Options, TypedScore, Vocabulary,
};
use crate::values::{Count, HasTwin as _};

/// A script that can run, as it is read for its default level.
#[derive(Clone, uniffi::Record)]
pub struct Parsed {
    /// What it was understood to say.
    pub program: Arc<Program>,
    /// Where `program` may have been misunderstood. Each other level and day has warnings of its
    /// own, so show those of the level and the day that the user picks.
    pub warnings: Vec<Diagnostic>,
    /// Each level that it offers, in the order written. `program` is one of them, if there are any.
    pub levels: Vec<ParsedLevel>,
    /// Each day that it names, in the order written. The other fields are those of the first day
    /// that has work.
    #[uniffi(default)]
    pub days: Vec<ParsedDay>,
}

/// One day of a script that names its days.
#[derive(Clone, uniffi::Record)]
pub struct ParsedDay {
    /// As written, such as `Monday`.
    pub name: String,
    /// Its workout, which has no days of its own. A rest day has none.
    pub workout: Option<Parsed>,
    /// What is written under a rest day.
    pub notes: Vec<String>,
    /// Its lines as they are written, under any that stand above all the days. Give this to a
    /// translation.
    #[uniffi(default)]
    pub text: String,
    /// Whether it has no workout, though it has lines that do not say that it is a rest day.
    #[uniffi(default)]
    pub is_unread: bool,
}

/// A script as it is read for one of its levels.
#[derive(Clone, uniffi::Record)]
pub struct ParsedLevel {
    /// What to do at this level, which its `level` names.
    pub program: Arc<Program>,
    /// Where this level may have been misunderstood.
    pub warnings: Vec<Diagnostic>,
}

#[uniffi::export]
impl Parsed {
    /// One of the levels, by its number from 1, its name or a part of that.
    pub fn level(&self, name: &str) -> Result<ParsedLevel> {
        let parsed = self.without_warnings();
        let found = parsed.level(name)?.program.level();
        let level = self.levels.iter().find(|it| it.program.engine().level() == found);
        level.cloned().ok_or_else(|| WodloopError::invalid("levels", "these are not one script's"))
    }

    /// One of the days, by its number from 1, its name or a part of that.
    pub fn day(&self, name: &str) -> Result<ParsedDay> {
        let parsed = self.without_warnings();
        let found = parsed.day(name)?;
        let position = parsed.days.iter().take_while(|it| !ptr::eq(*it, found)).count();
        Ok(self.days[position].clone())
    }

    /// A strict script that parses back to it, with all its days and levels.
    pub fn format(&self) -> String {
        self.without_warnings().to_string()
    }

    /// Like the `score` of a program, by the level that the text names, as `7:10 scaled` does.
    #[uniffi::method(default(part = None, options))]
    pub fn score(&self, text: &str, part: Option<Count>, options: Options) -> Result<TypedScore> {
        let (part, options) = (read("part", part)?, options_for(self.program.engine(), options)?);
        Ok(self.without_warnings().score(text, part, &options)?.twin())
    }
}

impl Parsed {
    fn without_warnings(&self) -> wodloop::Parsed {
        let levels = self.levels.iter().map(|it| it.program.engine().clone());
        let day = |ParsedDay { name, workout, notes, .. }: &ParsedDay| {
            wodloop::ParsedDay::new(
                name.clone(),
                workout.as_ref().map(Self::without_warnings),
                notes.clone(),
            )
        };
        let mut parsed = wodloop::Parsed::from(self.program.engine().clone()).with_levels(levels);
        parsed.days = self.days.iter().map(day).collect();
        parsed
    }
}

/// Reads a workout, in the compact form or in English.
#[uniffi::export]
pub fn parse(text: &str) -> Result<Parsed> {
    carried_over(wodloop::parse(text), &positions(text))
}

/// Reads a workout in the strict grammar of the compact form, and guesses nothing.
#[uniffi::export]
pub fn parse_strict(text: &str) -> Result<Parsed> {
    carried_over(wodloop::parse_strict(text), &positions(text))
}

/// Reads a program from JSON. A bad one throws a fault for each bad statement, with its path.
#[uniffi::export]
pub fn parse_json(text: &str) -> Result<Parsed> {
    carried_over(wodloop::parse_json(text), &positions(text))
}

/// Like `parse`, with the words of a vocabulary too.
#[uniffi::export]
pub fn parse_with(text: &str, vocabulary: Vocabulary) -> Result<Parsed> {
    carried_over(checked(vocabulary)?.parse(text), &positions(text))
}

/// The movements of a vocabulary, and then those of the catalogue.
#[uniffi::export(default(vocabulary))]
pub fn known_movements(vocabulary: Vocabulary) -> Result<Vec<KnownMovement>> {
    Ok(checked(vocabulary)?.known_movements().twin())
}

/// The movement that all of a name stands for.
#[uniffi::export(default(vocabulary))]
pub fn look_up(name: &str, vocabulary: Vocabulary) -> Result<Option<KnownMovement>> {
    Ok(checked(vocabulary)?.look_up(name).twin())
}

fn checked(vocabulary: Vocabulary) -> Result<wodloop::Vocabulary> {
    let vocabulary: wodloop::Vocabulary = read("vocabulary", vocabulary)?;
    vocabulary
        .check()
        .map_err(|it| WodloopError::invalid("vocabulary", &it.diagnostics[0].message))?;
    Ok(vocabulary)
}

/// A script with the edits of one of the fixes of its warnings.
#[uniffi::export]
pub fn apply_fix(text: &str, fix: Fix) -> Result<String> {
    let (mut chars, mut fixed, mut passed) = (text.chars(), String::new(), 0);
    let mut take_until = |end: i32| {
        let rest = chars.as_str();
        while passed < end {
            passed += UNITS_OF(chars.next()?) as i32;
        }
        (passed == end).then(|| &rest[..rest.len() - chars.as_str().len()])
    };
    let apply = |edit: &Edit| {
        let &[start, end] = &edit.span.0[..] else { return None };
        fixed.extend([take_until(start)?, &edit.text]);
        take_until(end).map(drop)
    };
    let fits = fix.edits.iter().try_for_each(apply);
    fits.ok_or_else(|| WodloopError::invalid("fix", "it was not made for this script"))?;
    Ok(fixed + chars.as_str())
}

fn carried_over(
    outcome: std::result::Result<wodloop::Parsed, wodloop::ParseError>,
    positions: &Positions<'_>,
) -> Result<Parsed> {
    outcome
        .map(|parsed| twin_of(parsed, positions))
        .map_err(|it| WodloopError::parse(it, positions))
}

fn twin_of(parsed: wodloop::Parsed, positions: &Positions<'_>) -> Parsed {
    let level = |level: wodloop::ParsedLevel| ParsedLevel {
        program: Program::written(level.program, positions.converted_spans(level.spans)),
        warnings: positions.converted(level.warnings).twin(),
    };
    let day = |wodloop::ParsedDay { name, workout, notes, text, is_unread, .. }| ParsedDay {
        name,
        workout: workout.map(|it| twin_of(it, positions)),
        notes,
        text,
        is_unread,
    };
    Parsed {
        program: Program::written(parsed.program, positions.converted_spans(parsed.spans)),
        warnings: positions.converted(parsed.warnings).twin(),
        levels: parsed.levels.into_iter().map(level).collect(),
        days: parsed.days.into_iter().map(day).collect(),
    }
}

/// The spans to colour in a script, in order.
#[uniffi::export]
pub fn highlight(text: &str) -> Vec<Highlight> {
    let (positions, mut highlights) = (positions(text), wodloop::highlight(text));
    highlights.iter_mut().for_each(|it| positions.convert(&mut it.span));
    highlights.twin()
}

/// Reads a load as an athlete types it, such as `225 lb`.
#[uniffi::export]
pub fn parse_load(text: &str) -> Result<Load> {
    let load = text.parse::<wodloop::Load>();
    Ok(load.map_err(|cause| WodloopError::invalid("load", cause))?.twin())
}

/// Reads a distance as an athlete types it, such as `400m`.
#[uniffi::export]
pub fn parse_length(text: &str) -> Result<Length> {
    let length = text.parse::<wodloop::Length>();
    Ok(length.map_err(|cause| WodloopError::invalid("length", cause))?.twin())
}

/// A load as a script writes it, such as `225lb`.
#[uniffi::export]
pub fn format_load(load: Load) -> Result<String> {
    Ok(read::<wodloop::Load>("load", load)?.to_string())
}

/// A distance as a script writes it, such as `400m`.
#[uniffi::export]
pub fn format_length(length: Length) -> Result<String> {
    Ok(read::<wodloop::Length>("length", length)?.to_string())
}

/// How many units of this language's strings a character takes.
const UNITS_OF: fn(char) -> usize = if cfg!(feature = "python") { |_| 1 } else { char::len_utf16 };

pub fn positions(text: &str) -> Positions<'_> {
    Positions::of(text, UNITS_OF)
}
