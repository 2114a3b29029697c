//! Spans for an editor to colour.

use alloc::vec::Vec;
use core::ops::Range;

use serde::Serialize;

use super::lexer::{self, Kind};
use super::line::Says;
use super::reader::Reader;
use super::rules::quantity::{self, Amounted};
use super::script::{self, Line};
use super::words::Word;
use crate::program::limits;

/// A stretch of a script with one role.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Highlight {
    /// Its role.
    pub kind: HighlightKind,
    /// Its bytes.
    pub span: Range<usize>,
}

/// The roles of a [`Highlight`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HighlightKind {
    /// A word of a header, a label such as `Buy-in`, or `Rest`.
    Keyword,
    /// A time.
    Time,
    /// Any other number, with its unit.
    Quantity,
    /// A word of a step.
    Movement,
    /// A note, a heading or prose.
    Note,
}

/// The spans to colour in `text`, in order and without overlap. Errors make no difference.
///
/// Text above [`limits::TEXT_BYTES`] has none.
pub fn highlight(text: &str) -> Vec<Highlight> {
    let tokens = if text.len() > limits::TEXT_BYTES { Vec::new() } else { lexer::lex(text) };
    let mut reader = Reader::new(text, &tokens);
    let mut highlights = Vec::new();
    for line in script::lines(&mut reader) {
        reader.within(line.tokens.clone(), |reader| paint(reader, &line, &mut highlights));
        if let Some(comment) = tokens.get(line.tokens.end).filter(|it| it.kind == Kind::Comment) {
            let span = comment.start as usize..comment.end as usize;
            highlights.push(Highlight { kind: HighlightKind::Note, span });
        }
    }
    highlights
}

fn paint(reader: &mut Reader<'_>, line: &Line, highlights: &mut Vec<Highlight>) {
    let first_of_line = highlights.len();
    while !reader.is_done() {
        let start = reader.at;
        let Some(kind) = role(reader, line) else { continue };
        let span = reader.span(start..reader.at).range();
        match highlights[first_of_line..].last_mut() {
            Some(latest) if latest.kind == kind && kind != HighlightKind::Quantity => {
                latest.span.end = span.end
            }
            _ => highlights.push(Highlight { kind, span }),
        }
    }
}

/// Takes at least one token, and gives the role of what it took.
fn role(reader: &mut Reader<'_>, line: &Line) -> Option<HighlightKind> {
    if matches!(line.says, Says::Heading(_) | Says::Note(_) | Says::Prose) {
        reader.at = reader.end;
        return Some(HighlightKind::Note);
    } else if !matches!(line.says, Says::Lead(_))
        && let Some(reading) = quantity::any(reader)
    {
        let is_time = matches!(reading.first, Amounted::Timer(_));
        return Some(if is_time { HighlightKind::Time } else { HighlightKind::Quantity });
    }
    let is_step = match &line.says {
        Says::Steps(_) => true,
        Says::Header(_, Some(body)) => body.tokens.contains(&reader.at),
        _ => false,
    };
    let kind = reader.peek();
    reader.at += 1;
    match kind {
        Kind::Word(Word::Rest) => Some(HighlightKind::Keyword),
        Kind::Word(_) | Kind::Literal | Kind::Number if is_step => Some(HighlightKind::Movement),
        Kind::Word(_) | Kind::Literal | Kind::Number => Some(HighlightKind::Keyword),
        _ => None,
    }
}
