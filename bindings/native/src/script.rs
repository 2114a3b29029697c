//! Reading what people write.

use std::sync::Arc;

use crate::arguments::{options_for, read};
use crate::error::{Result, WodloopError};
use crate::positions::Positions;
use crate::program::Program;
use crate::twins::{Diagnostic, Highlight, Length, Load, Options, TypedScore};
use crate::values::{Count, HasTwin as _};

/// A script that can run, as it is read for its default level.
#[derive(uniffi::Record)]
pub struct Parsed {
    /// What it was understood to say.
    program: Arc<Program>,
    /// Where it may have been misunderstood. Show these to the user.
    warnings: Vec<Diagnostic>,
    /// Each level that it offers, in the order written. `program` is one of them, if there are any.
    levels: Vec<ParsedLevel>,
}

/// A script as it is read for one of its levels.
#[derive(Clone, uniffi::Record)]
pub struct ParsedLevel {
    /// What to do at this level, which its `level` names.
    program: Arc<Program>,
    /// Where this level may have been misunderstood.
    warnings: Vec<Diagnostic>,
}

#[uniffi::export]
impl Parsed {
    /// One of the levels, by its number from 1, its name or a part of that.
    fn level(&self, name: &str) -> Result<ParsedLevel> {
        let parsed = self.without_warnings();
        let found = parsed.level(name)?.program.level();
        let level = self.levels.iter().find(|it| it.program.engine().level() == found);
        level.cloned().ok_or_else(|| WodloopError::invalid("levels", "these are not one script's"))
    }

    /// Like the `score` of a program, by the level that the text names, as `7:10 scaled` does.
    #[uniffi::method(default(part = None, options))]
    fn score(&self, text: &str, part: Option<Count>, options: Options) -> Result<TypedScore> {
        let (part, options) = (read("part", part)?, options_for(self.program.engine(), options)?);
        Ok(self.without_warnings().score(text, part, &options)?.twin())
    }
}

impl Parsed {
    fn without_warnings(&self) -> wodloop::Parsed {
        let levels = self.levels.iter().map(|it| it.program.engine().clone());
        wodloop::Parsed::from(self.program.engine().clone()).with_levels(levels)
    }
}

/// Reads a workout, in the compact form or in English.
#[uniffi::export]
fn parse(text: &str) -> Result<Parsed> {
    let located = |mut diagnostics: Vec<wodloop::Diagnostic>| {
        if !diagnostics.is_empty() {
            let positions = positions(text);
            diagnostics.iter_mut().for_each(|it| positions.convert_diagnostic(it));
        }
        diagnostics.twin()
    };
    let parsed = wodloop::parse(text).map_err(|error| WodloopError::Parse {
        message: error.to_string(),
        diagnostics: located(error.diagnostics),
    })?;
    let level = |level: wodloop::ParsedLevel| ParsedLevel {
        program: level.program.twin(),
        warnings: located(level.warnings),
    };
    Ok(Parsed {
        program: parsed.program.twin(),
        warnings: located(parsed.warnings),
        levels: parsed.levels.into_iter().map(level).collect(),
    })
}

/// The spans to colour in a script, in order.
#[uniffi::export]
fn highlight(text: &str) -> Vec<Highlight> {
    let (positions, mut highlights) = (positions(text), wodloop::highlight(text));
    highlights.iter_mut().for_each(|it| positions.convert(&mut it.span));
    highlights.twin()
}

/// Reads a load as an athlete types it, such as `225 lb`.
#[uniffi::export]
fn parse_load(text: &str) -> Result<Load> {
    let load = text.parse::<wodloop::Load>();
    Ok(load.map_err(|cause| WodloopError::invalid("load", cause))?.twin())
}

/// Reads a distance as an athlete types it, such as `400m`.
#[uniffi::export]
fn parse_length(text: &str) -> Result<Length> {
    let length = text.parse::<wodloop::Length>();
    Ok(length.map_err(|cause| WodloopError::invalid("length", cause))?.twin())
}

/// A load as a script writes it, such as `225lb`.
#[uniffi::export]
fn format_load(load: Load) -> Result<String> {
    Ok(read::<wodloop::Load>("load", load)?.to_string())
}

/// A distance as a script writes it, such as `400m`.
#[uniffi::export]
fn format_length(length: Length) -> Result<String> {
    Ok(read::<wodloop::Length>("length", length)?.to_string())
}

fn positions(text: &str) -> Positions {
    Positions::of(text, if cfg!(feature = "python") { |_| 1 } else { char::len_utf16 })
}
