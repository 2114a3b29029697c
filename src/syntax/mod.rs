//! Text to program, and back.
//!
//! `lexer` makes tokens, `script` and `line` read what each line says through the `rules`, and
//! `nest` puts the lines into loops.

mod diagnostic;
mod header_line;
mod highlight;
mod lexer;
mod line;
mod measure;
mod nest;
mod print;
mod reader;
mod rules;
mod script;
mod text;
mod vocabulary;
mod words;

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

pub use diagnostic::{Diagnostic, Severity};
use diagnostic::{Problem, Span};
pub use highlight::{Highlight, HighlightKind, highlight};
use lexer::{Kind, Token};
pub use measure::MeasureError;
use reader::Reader;

use crate::program::{Program, limits, validate};

/// A script that can run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed {
    /// What it was understood to say.
    pub program: Program,
    /// Where it may have been misunderstood. Show these to the user.
    pub warnings: Vec<Diagnostic>,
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
        let diagnostics = diagnostic::locate(vec![(Span::default(), Problem::TooLong)], text, &[]);
        return Err(ParseError { diagnostics });
    }
    let mut tokens = lexer::lex(text);
    let control = remove_controls(&mut tokens, text);
    let mut reader = Reader::new(text, &tokens);
    let lines = script::lines(&mut reader);
    let workout = nest::nest(&mut reader, lines);

    let mut findings = reader.findings;
    findings.extend(control.map(|span| (span, Problem::ControlCharacter)));
    let has_errors = findings.iter().any(|(_, problem)| problem.is_error());
    let program = match (has_errors, workout.statements.is_empty()) {
        (true, _) => Err(None),
        (false, true) => Err(Some(Problem::EmptyScript)),
        (false, false) => Program::new(workout).map_err(|error| Some(error.fault.into())),
    };
    if let Err(Some(problem)) = program {
        findings.push((Span::default(), problem));
    }
    let diagnostics = diagnostic::locate(findings, text, &tokens);
    match program {
        Ok(program) => Ok(Parsed { program, warnings: diagnostics }),
        Err(_) => Err(ParseError { diagnostics }),
    }
}

/// Makes each control character a gap, and returns the place of the first.
fn remove_controls(tokens: &mut Vec<Token>, text: &str) -> Option<Span> {
    let span = |token: &Token| Span { start: token.start, end: token.end };
    let is_control = |token: &Token| {
        token.kind == Kind::Symbol && text[span(token).range()].starts_with(validate::is_control)
    };
    let first = tokens.iter().find(|token| is_control(token)).map(span)?;
    tokens.retain(|token| !is_control(token));
    Some(first)
}
