//! Scripts, as they are read, coloured and printed.

use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::ptr;

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;
use wodloop::{
    Diagnostic, NotFound, ParseError, Parsed, ParsedDay, ParsedLevel, Program, StatementSpan,
};
#[cfg(feature = "english")]
use wodloop::{highlight as highlight_any, parse as parse_any};
#[cfg(not(feature = "english"))]
use wodloop::{highlight_strict as highlight_any, parse_strict as parse_any};

use crate::positions::Positions;
use crate::values::{read, write};
use crate::{Json, Thrown, either};

/// `Parsed` of ts/scripts.ts, or with no levels and days a `ParsedLevel`.
#[derive(Serialize)]
struct Reading {
    program: Program,
    warnings: Vec<Diagnostic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spans: Option<Vec<StatementSpan>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    levels: Option<Vec<Reading>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    days: Option<Vec<DayRead>>,
}

#[derive(Serialize)]
struct DayRead {
    name: String,
    workout: Option<Reading>,
    notes: Vec<String>,
    text: String,
    is_unread: bool,
}

#[derive(Deserialize)]
struct Day {
    name: String,
    workout: Option<Programs>,
    notes: Vec<String>,
}

/// The programs of a script, as a host hands them back.
#[derive(Deserialize)]
pub struct Programs {
    program: Program,
    levels: Vec<Program>,
    days: Vec<Day>,
}

impl From<Programs> for Parsed {
    fn from(Programs { program, levels, days }: Programs) -> Self {
        let day = |it: Day| ParsedDay::new(it.name, it.workout.map(Self::from), it.notes);
        let mut parsed = Self::from(program).with_levels(levels);
        parsed.days = days.into_iter().map(day).collect();
        parsed
    }
}

impl Reading {
    fn of(
        Parsed { program, warnings, spans, levels, days, .. }: Parsed,
        positions: &Positions<'_>,
        has_spans: bool,
    ) -> Self {
        let level = |program, warnings, spans| Self {
            program,
            warnings: positions.converted(warnings),
            spans: has_spans.then(|| positions.converted_spans(spans).all()),
            levels: None,
            days: None,
        };
        let day = |ParsedDay { name, workout, notes, text, is_unread, .. }| DayRead {
            text,
            is_unread,
            name,
            workout: workout.map(|it| Self::of(it, positions, has_spans)),
            notes,
        };
        Self {
            levels: Some(
                levels.into_iter().map(|it| level(it.program, it.warnings, it.spans)).collect(),
            ),
            days: Some(days.into_iter().map(day).collect()),
            ..level(program, warnings, spans)
        }
    }
}

/// Gives what `text` says and its errors, of which one is null.
#[wasm_bindgen]
pub fn parse(text: &str, is_strict: bool, has_spans: bool) -> Json {
    outcome(text, if is_strict { wodloop::parse_strict(text) } else { parse_any(text) }, has_spans)
}

/// What was read of `text`, and its errors.
pub fn outcome(text: &str, parsed: Result<Parsed, ParseError>, has_spans: bool) -> Json {
    let positions = &Positions::of(text, char::len_utf16);
    let errors = |error: ParseError| positions.converted(error.diagnostics);
    either(parsed.map(|it| Reading::of(it, positions, has_spans)).map_err(errors))
}

/// Gives what was found and what there is instead, of which one is null.
pub fn found(result: Result<impl Serialize, NotFound>) -> Json {
    either(result.map_err(|it| (it.to_string(), it.names)))
}

/// Gives the position of the level that `name` picks.
#[wasm_bindgen]
pub fn level(programs: &[u8], name: &str) -> Json {
    let programs: Programs = read(programs)?;
    let levels = programs.levels.clone();
    let position =
        |own: &ParsedLevel| levels.iter().position(|it| it.level() == own.program.level());
    found(Parsed::from(programs).level(name).map(position))
}

/// Gives the position of the day that `name` picks.
#[wasm_bindgen]
pub fn day(programs: &[u8], name: &str) -> Json {
    let parsed = Parsed::from(read::<Programs>(programs)?);
    let position = |own: &ParsedDay| parsed.days.iter().position(|it| ptr::eq(it, own));
    found(parsed.day(name).map(position))
}

#[wasm_bindgen]
pub fn highlight(text: &str) -> Json {
    let (positions, mut highlights) = (Positions::of(text, char::len_utf16), highlight_any(text));
    highlights.iter_mut().for_each(|highlight| positions.convert(&mut highlight.span));
    write(&highlights)
}

#[wasm_bindgen]
pub fn format(program: &[u8]) -> Thrown<String> {
    Ok(read::<Program>(program)?.to_string())
}

#[wasm_bindgen]
pub fn format_all(programs: &[u8]) -> Thrown<String> {
    Ok(Parsed::from(read::<Programs>(programs)?).to_string())
}

#[wasm_bindgen]
pub fn warnings(program: &[u8]) -> Json {
    write(&read::<Program>(program)?.warnings())
}
