//! Colours each atom by what it was taken for.

use alloc::vec::Vec;

use super::atoms::{Atom, Page};
use super::claim::{Claim, Harmless};
use super::read;
use super::rows::Rows;
use crate::lex::figures::Figure;
use crate::lex::kind::Kind;
use crate::reading::{Highlight, HighlightKind, Highlights};

pub fn highlight(text: &str) -> Vec<Highlight> {
    let page = Page::new(text, Rows::read(text));
    let mut highlights = Highlights::default();
    for (atom, claim) in page.atoms.iter().zip(read::claims(&page)) {
        if atom.kind == Kind::LineEnd {
            highlights.end_line();
        } else if let Some(kind) = role(atom, claim) {
            highlights.add(kind, atom.bytes());
        }
    }
    highlights.all
}

fn role(atom: &Atom, claim: Claim) -> Option<HighlightKind> {
    let is_text = atom.kind.is_word() || matches!(atom.kind, Kind::Number | Kind::Literal);
    Some(match (claim, atom.figure()) {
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
