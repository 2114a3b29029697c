//! Spans for an editor to colour. They show what each atom was taken for.

use alloc::vec::Vec;
use core::ops::Range;

use serde::Serialize;

use super::atoms::{Atom, Figure, Page};
use super::claim::{Claim, Harmless};
use super::kind::Kind;
use super::parse;
use super::tokens::Rows;
use crate::program::limits;

/// A stretch of a script with one role.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Highlight {
    /// Its role.
    pub kind: HighlightKind,
    /// Where it is, in the units that index a string: bytes in Rust.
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
    let text = if text.len() > limits::TEXT_BYTES { "" } else { text };
    let page = Page::new(text, Rows::read(text));
    let claims = parse::claims(&page);
    let mut highlights: Vec<Highlight> = Vec::new();
    let mut is_on_same_row = false;
    for (atom, &claim) in page.atoms.iter().zip(&claims) {
        is_on_same_row &= atom.kind != Kind::LineEnd;
        let Some(kind) = role(atom, claim) else { continue };
        match highlights.last_mut().filter(|_| is_on_same_row && kind != HighlightKind::Quantity) {
            Some(latest) if latest.kind == kind => latest.span.end = atom.bytes().end,
            _ => highlights.push(Highlight { kind, span: atom.bytes() }),
        }
        is_on_same_row = true;
    }
    highlights
}

fn role(atom: &Atom, claim: Claim) -> Option<HighlightKind> {
    let is_text = atom.kind.is_word() || matches!(atom.kind, Kind::Number | Kind::Literal);
    Some(match (claim, atom.figure()) {
        _ if atom.kind == Kind::LineEnd => return None,
        (Claim::Field, Some(Figure::Timer(_) | Figure::TimeRange(_) | Figure::Window(..))) => {
            HighlightKind::Time
        }
        (Claim::Field, Some(_)) => HighlightKind::Quantity,
        (Claim::Field | Claim::Harmless(Harmless::Label), _) => {
            is_text.then_some(HighlightKind::Keyword)?
        }
        (Claim::Name, _) => HighlightKind::Movement,
        (Claim::None, _) => is_text.then_some(HighlightKind::Note)?,
        (Claim::Note | Claim::Harmless(_) | Claim::Doubt(_), _) => HighlightKind::Note,
    })
}
