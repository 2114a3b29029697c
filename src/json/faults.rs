//! Reads a program from JSON, and finds each statement that is at fault.
//!
//! serde stops at the first fault. So the statement that has it is replaced by a sound one, and the
//! text is read again.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::ops::Range;

use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_path_to_error::Segment;

use crate::program::Program;
use crate::reading::{Diagnostic, Mistake, ParseError, Parsed, locate};
use crate::sort;
use crate::stored::ProgramData;

/// Each fault costs one more reading of the text.
const MOST_FAULTS: usize = 20;
/// A message may quote a key or a value of any length, so its two parts are cut to so many characters.
const LONGEST_PLACE: usize = 1000;
const LONGEST_CAUSE: usize = 400;
const SOUND_STATEMENT: &str = r#"{"rest": {"timer": {"count_up": null}}}"#;

/// Reads a program from JSON, and gives it with its [warnings](Program::warnings).
///
/// ```
/// let text = r#"{"statements": [{"work": {"movements": [{"name": "Dips", "reps": "ten"}]}}]}"#;
/// let fault = &wodloop::parse_json(text).unwrap_err().diagnostics[0];
/// assert_eq!((fault.path.as_deref(), &text[fault.span.clone()]), (Some(&[0][..]), r#""ten""#));
/// ```
///
/// # Errors
/// With the first fault of each bad statement, up to 20. Each has its path and its place in `text`.
pub fn parse_json(text: &str) -> Result<Parsed, ParseError> {
    let json = text.trim_start_matches('\u{feff}');
    let (mut mended, mut diagnostics) = (Cow::Borrowed(json), Vec::new());
    while diagnostics.len() < MOST_FAULTS {
        let fault = match read(&mended) {
            Ok(program) if diagnostics.is_empty() => return Ok(program.into()),
            Ok(_) => break,
            Err(fault) => fault,
        };
        let (statement, is_json) = (fault.statement(), serde_json::from_str::<IgnoredAny>(json));
        let Range { start, end } = match is_json {
            Ok(_) => find(json, &fault.fields),
            Err(error) => return Err(not_json(&error, json, text)),
        };
        let mark = text.len() - json.len();
        let (path, message) = (path_of(statement), fault.message.clone());
        let found =
            locate(Vec::from([(mark + start..mark + end, Mistake::BadProgram)]), text).remove(0);
        diagnostics.push(Diagnostic { message, path, ..found });
        if statement.is_empty() {
            break;
        }
        let bytes = find(&mended, statement);
        mended.to_mut().replace_range(bytes, SOUND_STATEMENT);
    }
    sort::by_key(&mut diagnostics, |it| it.span.start);
    diagnostics.dedup();
    Err(ParseError { diagnostics })
}

struct BadValue {
    /// The keys and positions that lead to the value at fault.
    fields: Vec<Segment>,
    message: String,
}

fn read(json: &str) -> Result<Program, BadValue> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let data = serde_path_to_error::deserialize::<_, ProgramData<IgnoredAny>>(&mut reader)
        .map_err(|error| {
            let fields = Vec::from_iter(error.path().iter().cloned());
            let place =
                if fields.is_empty() { String::new() } else { format!("{}: ", error.path()) };
            let (cause, place) =
                (without_position(error.inner()), place.chars().take(LONGEST_PLACE));
            BadValue { fields, message: place.chain(cause.chars().take(LONGEST_CAUSE)).collect() }
        })?;
    reader
        .end()
        .map_err(|error| BadValue { fields: Vec::new(), message: without_position(&error) })?;
    data.validate().map_err(|error| {
        let key = |key: &str| Segment::Map { key: key.into() };
        let (mut fields, mut place) = (Vec::new(), String::new());
        for &index in &error.path {
            let keys: &[&str] = if fields.is_empty() { &["statements"] } else { &["loop", "body"] };
            fields.extend(keys.iter().copied().map(key).chain([Segment::Seq { index }]));
            place +=
                &format!("{}{}[{index}]", if place.is_empty() { "" } else { "." }, keys.join("."));
        }
        let message = format!("{place}{}{}", if place.is_empty() { "" } else { ": " }, error.fault);
        BadValue { fields, message }
    })
}

impl BadValue {
    /// As many of its fields as lead to the innermost statement.
    fn statement(&self) -> &[Segment] {
        let holds_statements = |pair: &[Segment]| matches!(pair, [Segment::Map { key }, Segment::Seq { .. }] if key == "statements" || key == "body");
        let pairs = self.fields.windows(2).step_by(3).take_while(|it| holds_statements(it));
        &self.fields[..(pairs.count() * 3).saturating_sub(1)]
    }
}

fn path_of(statement: &[Segment]) -> Option<Vec<usize>> {
    let index = |it: &Segment| if let Segment::Seq { index } = *it { Some(index) } else { None };
    Some(Vec::from_iter(statement.iter().filter_map(index))).filter(|it| !it.is_empty())
}

/// The bytes of the value that `fields` lead to, or else of the last one on the way.
fn find(json: &str, fields: &[Segment]) -> Range<usize> {
    fn inside<'a>(outer: &'a str, field: &Segment) -> Option<&'a RawValue> {
        match field {
            Segment::Seq { index } => {
                serde_json::from_str::<Vec<_>>(outer).ok()?.get(*index).copied()
            }
            Segment::Map { key } | Segment::Enum { variant: key } => {
                serde_json::from_str::<BTreeMap<String, _>>(outer).ok()?.remove(key)
            }
            Segment::Unknown => None,
        }
    }
    let deeper = |outer, field| inside(outer, field).map(RawValue::get).ok_or(outer);
    let (Ok(value) | Err(value)) = fields.iter().try_fold(json.trim(), deeper);
    let start = value.as_ptr().addr() - json.as_ptr().addr();
    start..start + value.len()
}

/// A syntax `error` in `json`, which is the end of `text`.
fn not_json(error: &serde_json::Error, json: &str, text: &str) -> ParseError {
    let above: usize =
        json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let byte = text.len() - json.len() + above + error.column().saturating_sub(1);
    let at = (0..=byte).rfind(|&it| text.is_char_boundary(it)).unwrap_or(0);
    let mut diagnostics = locate(Vec::from([(at..at, Mistake::NotJson)]), text);
    diagnostics[0].message.extend([": ", &without_position(error)]);
    ParseError { diagnostics }
}

fn without_position(error: &serde_json::Error) -> String {
    let (message, position) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    message.strip_suffix(&position).unwrap_or(&message).into()
}
