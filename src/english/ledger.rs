//! Tracks whether each atom (figure, word or mark) was used, so that no figure is dropped without a
//! warning. It also collects the notes and problems that reading finds.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::page::Page;
use super::phrasing::Clauses;
use super::problem::Problem;
use crate::lex::kind::Kind;
use crate::lex::span::{Span, Spanned};
use crate::program::Origin;
use crate::sort;

#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    /// Nothing has used it, which is how every atom starts.
    None,
    /// Its value is in the program, or it shaped the program as a keyword.
    Field,
    /// It is in the name of a movement.
    Name,
    /// It is kept as a note, or is for another level.
    Note,
}

pub struct Ledger<'a> {
    pub page: &'a Page<'a>,
    /// The atoms of the lines that are being read, and the claim on each of them.
    pub whole: Span,
    pub claims: Vec<Claim>,
    pub problems: Vec<Spanned<Problem>>,
    /// The name of a classic that is all of the workout.
    pub classic: Option<String>,
    /// The notes that no statement has taken yet.
    notes: Vec<Spanned<String>>,
    is_sorted: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(page: &'a Page<'a>, whole: Span) -> Self {
        let claims = vec![Claim::None; whole.range().len()];
        Self {
            page,
            whole,
            claims,
            problems: Vec::new(),
            classic: None,
            notes: Vec::new(),
            is_sorted: true,
        }
    }

    /// Claims the atoms of `span` that have no claim yet.
    pub fn claim(&mut self, span: Span, claim: Claim) {
        let (Range { start, end }, first) = (span.range(), self.whole.range().start);
        let own = self.claims.get_mut(start.wrapping_sub(first)..end.wrapping_sub(first));
        own.into_iter().flatten().filter(|it| **it == Claim::None).for_each(|it| *it = claim);
    }

    /// The bytes of `span`, for the statement that is made of it.
    pub fn origin(&self, span: Span) -> Origin {
        Some(self.page.read(span).bytes())
            .filter(|it| !it.is_empty())
            .map_or(Origin::NONE, Into::into)
    }

    /// The same, with its `clauses`, which may be written apart from it, as a cap is below the steps.
    pub fn origin_with(&self, span: Span, clauses: &Clauses) -> Origin {
        clauses.0.iter().fold(self.origin(span), |all, it| all.and(self.origin(it.span)))
    }

    pub fn report(&mut self, span: Span, problem: impl Into<Problem>) {
        self.problems.push(span.holding(problem.into()));
    }

    /// Keeps `span` as a note above the statement that follows it.
    pub fn note(&mut self, span: Span) {
        self.note_as(span, self.page.read(span).text());
    }

    pub fn note_as(&mut self, span: Span, text: String) {
        self.claim(span, Claim::Note);
        if !text.is_empty() && self.notes.last().is_none_or(|it| it.span != span) {
            self.notes.push(span.holding(text));
            self.is_sorted = false;
        }
    }

    /// Keeps `span` as a note, with a warning that it is no more than that.
    pub fn set_aside(&mut self, span: Span, problem: impl Into<Problem>) {
        self.note(span);
        self.report(span, problem);
    }

    /// Takes the first note, if it begins before `span` does and `fits`.
    pub fn note_before(
        &mut self,
        span: Span,
        fits: impl Fn(Span) -> bool,
    ) -> Option<Spanned<String>> {
        if !self.is_sorted {
            sort::by(&mut self.notes, |a, b| b.span.cmp(&a.span));
            self.is_sorted = true;
        }
        self.notes.pop_if(|it| it.span.range().start < span.range().start && fits(it.span))
    }

    /// Takes all the notes that begin before `span` does.
    pub fn notes_before(&mut self, span: Span) -> Vec<String> {
        Vec::from_iter(core::iter::from_fn(|| self.note_before(span, |_| true).map(|it| it.value)))
    }

    /// Checks the `lines` once all is lowered. A figure that has reached the program must be sound,
    /// and one that has reached neither the program nor a note gets a warning.
    pub fn audit(&mut self, lines: impl Iterator<Item = Span>) {
        let (page, first) = (self.page, self.whole.range().start);
        for at in lines.flat_map(Span::range).filter(|&it| page.atoms[it].kind == Kind::Number) {
            let flaw = page.flaws.binary_search_by_key(&at, |it| it.span.range().start);
            match (self.claims[at - first], flaw) {
                (Claim::None, _) => self.report(Span::new(at..at + 1), Problem::LostAmount),
                (Claim::Field, Ok(index)) => self.problems.push(page.flaws[index]),
                _ => {}
            }
        }
    }
}
