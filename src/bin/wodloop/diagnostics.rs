//! Shows diagnostics, with the source line underlined or as JSON.

use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use serde::Serialize;
use wodloop::{Diagnostic, Fix, Severity};

use crate::failure::Failure;
use crate::json;
use crate::printable::printable;
use crate::source::{Reading, Source};

/// More than this are only counted. JSON has them all.
pub const MOST_DRAWN: usize = 100;
/// The fixes of a line of more bytes are only in JSON.
const LONGEST_FIXED: usize = 120;

pub fn json<T: Serialize>(diagnostics: &[T], out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Findings<'a, T> {
        diagnostics: &'a [T],
    }
    json::pretty(&Findings { diagnostics }, out)
}

/// A file that cannot be used at all, in the form of a diagnostic.
pub fn unreadable(message: &str) -> serde_json::Value {
    serde_json::json!({
        "severity": "error", "code": "unreadable", "message": message,
        "help": "give a workout as text in UTF-8",
        "line": 1, "column": 1, "span": { "start": 0, "end": 0 }, "path": null, "fixes": [],
    })
}

/// Shows a `failure` to use the input as a diagnostic, for a caller that expects JSON.
pub fn as_json(failure: Failure, is_json: bool, out: &mut impl Write) -> Failure {
    match failure {
        Failure::Content(message) if is_json => {
            _ = json(&[unreadable(&message)], out);
            Failure::Shown(1)
        }
        failure => failure,
    }
}

/// What was read, or else a failure once its errors have been drawn.
pub fn unless_errors<T>(reading: Reading<T>, source: &Source) -> Result<T, Failure> {
    reading.map_err(|errors| {
        draw(&errors, source);
        Failure::Shown(1)
    })
}

/// Draws them on standard error. If that is closed, there is nobody to tell.
pub fn draw(diagnostics: &[Diagnostic], source: &Source) {
    let mut stderr = anstream::stderr();
    // Errors come first in the count, so that warnings cannot crowd them out.
    let errors = diagnostics.iter().filter(|it| it.severity == Severity::Error).count();
    let mut room_for_warnings = MOST_DRAWN.saturating_sub(errors);
    let has_room = |it: &&Diagnostic| {
        it.severity == Severity::Error
            || room_for_warnings.checked_sub(1).map(|left| room_for_warnings = left).is_some()
    };
    for diagnostic in diagnostics.iter().filter(has_room).take(MOST_DRAWN) {
        _ = writeln!(stderr, "{}\n", render(diagnostic, source));
    }
    if diagnostics.len() > MOST_DRAWN {
        _ = writeln!(stderr, "and {} more", diagnostics.len() - MOST_DRAWN);
    }
}

/// The bytes of the line of `text` that `diagnostic` begins on.
pub fn line_of(diagnostic: &Diagnostic, text: &str) -> Range<usize> {
    let (before, from) = text.split_at(diagnostic.span.start);
    let indent: usize = before.chars().rev().take(diagnostic.column - 1).map(char::len_utf8).sum();
    before.len() - indent..before.len() + from.find(['\n', '\r']).unwrap_or(from.len())
}

/// The `line` of `text` as `fix` leaves it, unless the fix reaches beyond it or it is too long to show.
fn fixed_line(fix: &Fix, text: &str, line: Range<usize>) -> Option<String> {
    let (mut fix, written) =
        (fix.clone(), Some(&text[line.clone()]).filter(|it| it.len() <= LONGEST_FIXED)?);
    for edit in &mut fix.edits {
        edit.span = edit.span.start.checked_sub(line.start)?..edit.span.end - line.start;
    }
    Some(fix.apply(written)?.replace('\n', " / "))
}

fn render(diagnostic: &Diagnostic, source: &Source) -> String {
    let Range { start, end } = line_of(diagnostic, &source.text);
    let line = &source.text[start..end];
    // The renderer makes ASCII controls visible. These others have the width of a no-break space.
    let line = line.replace(|c| matches!(c, '\u{80}'..='\u{9f}'), "\u{a0}");
    let underline = diagnostic.span.start - start..diagnostic.span.end.min(end) - start;

    let name = printable(&source.name);
    let snippet = Snippet::source(&line).line_start(diagnostic.line).path(&name);
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(&diagnostic.message).id(diagnostic.code);
    // A warning on a program in JSON has no line to show, and so its message names its statement.
    let group = match source.is_json() && diagnostic.severity == Severity::Warning {
        true => title.element(Origin::path(&name)),
        false => title.element(snippet.annotation(AnnotationKind::Primary.span(underline))),
    };
    let fixes = diagnostic.fixes.iter().filter_map(|fix| {
        let fixed = fixed_line(fix, &source.text, start..end)?;
        Some(Level::NOTE.with_name("fix").message(format!(
            "{}: {}",
            fix.label,
            printable(fixed.trim())
        )))
    });
    let group = group.element(Level::HELP.message(diagnostic.help)).elements(fixes);
    Renderer::styled().render(&[group])
}
