//! Chunks the rows of a text into atoms, and pairs up their brackets.

use alloc::vec::Vec;
use core::ops::Range;

use super::atom::{Atom, Atoms, Content};
use crate::english::problem::Problem;
use crate::english::rows::{Row, Rows};
use crate::lex::figures::{self};
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::Reader;
use crate::lex::span::{Span, Spanned};
use crate::lex::{Token, word};

/// The atoms of a text. A `LineEnd` follows those of each row.
pub struct Page<'a> {
    pub source: &'a str,
    pub atoms: Vec<Atom>,
    pub rows: Vec<Row>,
    /// What is wrong with a figure. It matters only if the figure reaches the program.
    pub flaws: Vec<Spanned<Problem>>,
}

impl<'a> Page<'a> {
    pub fn new(source: &'a str, Rows { mut tokens, rows, .. }: Rows) -> Self {
        let atoms = Vec::with_capacity(tokens.len() + rows.len());
        let mut page = Self { source, atoms, rows, flaws: Vec::new() };
        let mut open = Vec::new();
        for index in 0..page.rows.len() {
            let row = &mut tokens[page.rows[index].items.clone()];
            let length = word::join_keywords(source, row);
            page.rows[index].items = page.chunk(&row[..length], &mut open);
        }
        page
    }

    pub fn read(&self, span: Span) -> Atoms<'_> {
        Reader::new(self.source, &self.atoms, span.range())
    }

    /// The bytes of `span`.
    pub fn bytes(&self, span: Span) -> Range<usize> {
        self.read(span).bytes()
    }

    /// Adds the atoms of one row. `open` is room for the brackets that are not yet closed.
    fn chunk(&mut self, row: &[Token], open: &mut Vec<usize>) -> Range<usize> {
        let first = self.atoms.len();
        let mut reader = Reader::new(self.source, row, 0..row.len());
        let mut end = 0;
        open.clear();
        while let Some(&Token { kind, is_glued, start, .. }) = reader.item() {
            let (before, at) = (reader, self.atoms.len());
            let (kind, value) = match figures::any(&mut reader) {
                Some(figure) => {
                    let flaw = figures::flaw(&figure, reader.since(before));
                    self.flaws.extend(flaw.map(|it| Span::new(at..at + 1).holding(it.into())));
                    (Number, Content::Figure(figure))
                }
                None => {
                    let word = word::word(&mut reader);
                    reader.advance(usize::from(word.is_none()));
                    (word.unwrap_or(kind), Content::Plain)
                }
            };
            if kind.opens_brackets() {
                open.push(at);
            } else if let Some(opening) = open.pop_if(|it| closes(self.atoms[*it].kind, kind)) {
                self.atoms[opening].value = Content::Bracket(at - opening - 1);
            }
            end = reader.taken().last().map_or(start, |last| last.end);
            self.atoms.push(Atom { kind, is_glued, start, end, value });
        }
        let value = Content::Plain;
        self.atoms.push(Atom { kind: LineEnd, is_glued: false, start: end, end, value });
        first..self.atoms.len() - 1
    }
}

fn closes(opening: Kind, kind: Kind) -> bool {
    matches!((opening, kind), (Open, Close) | (OpenNote, CloseNote) | (OpenBrace, CloseBrace))
}
