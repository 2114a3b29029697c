//! Chunks the rows of a text into atoms, and pairs up their brackets.

use alloc::vec::Vec;
use core::ops::Range;

use super::atom::{Atom, Atoms, Content};
use super::figure::{Figure, Unit};
use super::number::{self, Tokens};
use super::{list, quantity, series, tempo, time, word};
use crate::program::LengthUnit;
use crate::syntax::kind::Kind::{self, *};
use crate::syntax::problem::Problem;
use crate::syntax::reader::Reader;
use crate::syntax::span::{Span, Spanned};
use crate::syntax::tokens::{Row, Rows, Token};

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
            let length = join_keywords(source, row);
            page.rows[index].items = page.chunk(&row[..length], &mut open);
        }
        page
    }

    pub fn read(&self, span: Span) -> Atoms<'_> {
        Reader::new(self.source, &self.atoms, span.range())
    }

    /// The bytes of `span`.
    pub fn bytes(&self, span: Span) -> Range<usize> {
        let atoms = &self.atoms[span.range()];
        let ends = atoms.first().zip(atoms.last());
        ends.map_or(0..0, |(first, last)| first.start as usize..last.end as usize)
    }

    /// Adds the atoms of one row. `open` is room for the brackets that are not yet closed.
    fn chunk(&mut self, row: &[Token], open: &mut Vec<usize>) -> Range<usize> {
        let first = self.atoms.len();
        let mut reader = Reader::new(self.source, row, 0..row.len());
        let mut end = 0;
        open.clear();
        while let Some(&Token { kind, is_glued, start, .. }) = reader.item() {
            let (before, at) = (reader, self.atoms.len());
            let (kind, value) = match figure(&mut reader) {
                Some(figure) => {
                    let flaw = flaw(&figure, reader.since(before));
                    self.flaws.extend(flaw.map(|it| Span::new(at..at + 1).holding(it)));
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

/// Makes each keyword of several tokens one token, and gives how many are left at the front.
fn join_keywords(source: &str, row: &mut [Token]) -> usize {
    let (mut next, mut kept) = (0, 0);
    while let Some(&first) = row.get(next) {
        let mut reader = Reader::new(source, row, next..row.len());
        let kind = word::keyword(&mut reader).unwrap_or(first.kind);
        next = reader.at().max(next + 1);
        row[kept] = Token { kind, end: row[next - 1].end, ..first };
        kept += 1;
    }
    kept
}

fn closes(opening: Kind, kind: Kind) -> bool {
    matches!((opening, kind), (Open, Close) | (OpenNote, CloseNote) | (OpenBrace, CloseBrace))
}

fn figure(reader: &mut Tokens<'_>) -> Option<Figure> {
    let opens_a_figure =
        matches!(reader.peek(), Number | Colon | Star | Caret | Question | Men | Women);
    if opens_a_figure && let Some(series) = reader.attempt(series::any) {
        return Some(series);
    }
    match reader.peek() {
        Number => (reader.attempt(tempo::tempo))
            .or_else(|| reader.attempt(time::any))
            .or_else(|| reader.attempt(list::list))
            .or_else(|| reader.attempt(list::ladder))
            .or_else(|| reader.attempt(quantity::quantity)),
        Colon | Star | Caret => reader.attempt(time::any),
        Fraction | Spelled(_) | Half | A => {
            reader.attempt(time::any).or_else(|| reader.attempt(quantity::quantity))
        }
        // One that touches a word ends a question.
        Question
            if reader.is_glued()
                && reader.previous().is_word()
                && !matches!(reader.previous(), At | X) =>
        {
            None
        }
        Question | Men | Women => reader.attempt(quantity::quantity),
        _ => None,
    }
}

/// What is wrong with `figure`, which `written` holds the tokens of.
fn flaw(figure: &Figure, mut written: Tokens<'_>) -> Option<Problem> {
    let is_dotted = matches!(
        written.written().as_bytes(),
        [b'1'..=b'9', b'.', _, _, b'0'] | [_, _, b'.', _, _, b'0']
    );
    match figure {
        Figure::Timer(_)
        | Figure::Window(..)
        | Figure::Choice(_)
        | Figure::Series(..)
        | Figure::TwoTimes(_)
            if time::has_bad_field(written) =>
        {
            return Some(Problem::BadClock);
        }
        Figure::Timer(_) | Figure::TimeRange(_) | Figure::Window(..) => return None,
        Figure::Quantity(_, Unit::M | Unit::Length(LengthUnit::Meters)) if is_dotted => {
            return Some(Problem::DottedThousands);
        }
        _ => {}
    }
    let number = if matches!(figure, Figure::List(_) | Figure::Series(..)) {
        number::digits
    } else {
        number::any
    };
    while !written.is_done() {
        match number(&mut written) {
            Some(number) if !number::is_in_range(number) => return Some(Problem::NumberOutOfRange),
            Some(_) => {}
            None => written.advance(1),
        }
    }
    None
}
