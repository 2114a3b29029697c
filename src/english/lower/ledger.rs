//! What lowering carries along: the claims, and the notes that wait for their statement.

use alloc::string::String;
use alloc::vec::{IntoIter, Vec};
use core::iter::Peekable;
use core::mem;

use crate::english::atoms::Page;
use crate::english::claim::{Claim, Claims, Harmless, Remark};
use crate::english::problem::Problem;
use crate::lex::span::Span;
use crate::lex::text;
use crate::program::Statement;
use crate::reading::checks::RunLength;

/// The claims so far, and the notes that no statement has yet.
pub struct Ledger<'a> {
    pub page: &'a Page<'a>,
    pub claims: Claims,
    ahead: Peekable<IntoIter<Remark>>,
    waiting: Vec<String>,
    run: RunLength,
}

impl<'a> Ledger<'a> {
    pub fn new(page: &'a Page<'a>, mut remarks: Vec<Remark>) -> Self {
        Remark::sort(&mut remarks);
        let (claims, ahead) = (Claims::new(page.atoms.len()), remarks.into_iter().peekable());
        Self { page, claims, ahead, waiting: Vec::new(), run: RunLength::default() }
    }

    /// Takes the first remark as the title, if it is one and comes before `first`.
    pub fn title(&mut self, first: Span) -> Option<String> {
        use Harmless::{Date, Heading, Title};
        let is_a_title = |it: &Remark| {
            let is_unread = it.claim == Claim::Doubt(Problem::HeadingAsHeader);
            (is_unread || matches!(it.claim, Claim::Harmless(Title | Heading | Date)))
                && it.span.precedes(first)
                && !it.text.is_empty()
        };
        let title = self.ahead.next_if(is_a_title)?;
        Some(self.sentences(title))
    }

    /// The notes that wait, with all that are written before `span`.
    pub fn notes_before(&mut self, span: Span) -> Vec<String> {
        while let Some(remark) = self.ahead.next_if(|it| it.span.range().start < span.range().start)
        {
            let note = self.sentences(remark);
            self.defer(note);
        }
        mem::take(&mut self.waiting)
    }

    /// Claims `first` and the sentences that follow it on its row, and gives them as one note.
    fn sentences(&mut self, mut first: Remark) -> String {
        self.claims.claim(first.span, first.claim);
        let is_prose = |it: &Remark| {
            !matches!(it.claim, Claim::Field | Claim::Note | Claim::Harmless(Harmless::Label))
        };
        while let Some(next) =
            self.ahead.next_if(|it| first.span.touches(it.span) && is_prose(&first) && is_prose(it))
        {
            self.claims.claim(next.span, next.claim);
            text::append(&mut first.text, " ", &next.text);
            first.span = next.span;
        }
        first.text
    }

    /// Claims `remarks`, and gives those that have any text.
    pub fn keep(&mut self, mut remarks: Vec<Remark>) -> impl Iterator<Item = String> + use<> {
        Remark::sort(&mut remarks);
        remarks.iter().for_each(|remark| self.claims.claim(remark.span, remark.claim));
        remarks.into_iter().map(|remark| remark.text).filter(|text| !text.is_empty())
    }

    /// Warns if the `statements` of `line` are the ones that take a run past a limit.
    pub fn add_to_run(&mut self, statements: &[Statement], line: Span) {
        if let Some(limit) = self.run.add(statements) {
            self.claims.report(line, limit.into());
        }
    }

    /// Leaves `note` to the next statement, unless it is empty.
    pub fn defer(&mut self, note: String) {
        self.waiting.extend(Some(note).filter(|note| !note.is_empty()));
    }

    /// Returns what [`Self::notes_before`] gave. They are not copied, since every line may do this.
    pub fn put_back(&mut self, mut notes: Vec<String>) {
        notes.append(&mut self.waiting);
        self.waiting = notes;
    }

    /// Keeps `span`, which has no place in the program, as a note for the next statement.
    pub fn reject(&mut self, span: Span, problem: Problem) {
        let words = self.page.read(span).unpunctuated();
        self.claims.claim(span, Claim::Doubt(problem));
        self.defer(words.text());
    }
}
