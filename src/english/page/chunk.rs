//! Chunks the rows of a text into atoms, and pairs up their brackets.

use alloc::vec::Vec;
use core::ops::Range;

use super::atoms::{Atom, Atoms, Content};
use super::rows::{Row, Rows};
use super::tables;
use crate::catalogue::Description;
use crate::english::problem::Problem;
use crate::english::vocabulary::Glossary;
use crate::lex::figures::{self, Figure, List, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::Reader;
use crate::lex::span::{Span, Spanned};
use crate::lex::{IndexSlot, Spelling, Token, Word, word};
use crate::program::{Amount, Division, LengthUnit, Value};

/// No name of a movement has more words.
const LONGEST_NAME: usize = 8;

/// The atoms of a text. A `LineEnd` follows those of each row.
pub struct Page<'a> {
    pub source: &'a str,
    pub glossary: &'a Glossary<'a>,
    pub atoms: Vec<Atom>,
    pub rows: Vec<Row>,
    /// What is wrong with a figure. It matters only if the figure reaches the program.
    pub flaws: Vec<Spanned<Problem>>,
    /// The bytes of the first control character, each of which is read as a gap.
    pub control: Option<Range<usize>>,
    /// The unit of a distance that has none: metres, unless the text speaks of yards.
    pub bare_distance: LengthUnit,
}

impl<'a> Page<'a> {
    pub fn new(source: &'a str, glossary: &'a Glossary<'a>) -> Self {
        let Rows { mut tokens, rows, control, .. } = Rows::read(source);
        let (atoms, flaws) = (Vec::with_capacity(tokens.len() + rows.len()), Vec::new());
        let mut page = Self {
            source,
            glossary,
            atoms,
            rows,
            flaws,
            control,
            bare_distance: LengthUnit::Meters,
        };
        let mut open = Vec::new();
        for index in 0..page.rows.len() {
            let row = &mut tokens[page.rows[index].items.clone()];
            for token in row.iter_mut().filter(|it| it.kind == Term || it.kind == Other) {
                // A keyword of the host's or of another language stands for an English one.
                token.value =
                    glossary.keyword(&source[token.bytes()]).map_or(token.value, |it| it.0);
                token.kind = IndexSlot(token.value).word().kind();
            }
            let length = word::join_keywords(source, row);
            page.rows[index].items = page.chunk(&row[..length], &mut open);
        }
        page
    }

    pub fn read(&self, span: Span) -> Atoms<'_> {
        Reader::new(self.source, &self.atoms, span.range())
    }

    /// The atoms of each row, and whether it is a heading in Markdown.
    pub fn lines(&self) -> impl Iterator<Item = (Atoms<'_>, bool)> {
        self.rows.iter().map(|it| (self.read(Span::new(it.items.clone())), it.layout.hashes > 0))
    }

    /// The figure that a clause has captured as its `value`.
    pub fn figure(&self, value: u32) -> &Figure {
        self.atoms[value as usize].figure().unwrap_or(&Figure::Unread)
    }

    /// What is known of each movement that `atoms` name.
    pub fn movements<'b>(&'b self, atoms: Atoms<'b>) -> impl Iterator<Item = Description> + 'b {
        let is_in_a_name = |it: &Atom| it.kind.is_in_a_name() || (it.kind == To && !it.is_glued);
        let runs = atoms.rest().split(move |it| !is_in_a_name(it)).filter(|it| !it.is_empty());
        let describe = move |words: &[Atom]| {
            let bytes = words[0].start as usize..words[words.len() - 1].end as usize;
            self.glossary.describe(&self.glossary.expand(self.source[bytes].into()))
        };
        runs.flat_map(|it| it.chunks(LONGEST_NAME)).map(describe).filter(Description::is_known)
    }

    /// Adds the atoms of one row. `open` is room for the brackets that are not yet closed.
    fn chunk(&mut self, row: &[Token], open: &mut Vec<usize>) -> Range<usize> {
        let first = self.atoms.len();
        let mut reader = Reader::new(self.source, row, 0..row.len());
        let mut end = 0;
        open.clear();
        while let Some(&Token { kind, is_glued, start, value, .. }) = reader.item() {
            let (before, at) = (reader, self.atoms.len());
            let (kind, value) = if let Some(figure) = figures::any(&mut reader) {
                let flaw = figures::flaw(&figure, reader.since(before));
                let is_guessed = reader.taken().last().is_some_and(tables::is_a_guess);
                let flaw = flaw.map(Problem::from).or(is_guessed.then_some(Problem::NoUnit));
                self.flaws.extend(flaw.map(|it| Span::new(at..at + 1).holding(it)));
                if let Figure::Quantity(_, Unit::Length(LengthUnit::Yards)) = figure {
                    self.bare_distance = LengthUnit::Yards;
                }
                let is_an_event = before.previous() != At
                    && before.previous() != X
                    && !reader.peek().is_in_a_name()
                    && names_an_event(&figure);
                let is_in_brackets = before.previous() == Open
                    && reader.peek() == Close
                    && reader.since(before).kinds().eq([Number, Comma, Number]);
                let figure = as_a_pair(&figure).filter(|_| is_in_brackets).unwrap_or(figure);
                (Number, Content::Figure(if is_an_event { Figure::Date } else { figure }))
            } else {
                let kind = word::word(&mut reader)
                    .unwrap_or_else(|| reader.bump().map_or(kind, |it| it.kind));
                let word = match kind {
                    _ if reader.at() > before.at() + 1 || kind == Number => Word::UNKNOWN,
                    Symbol => Spelling::of(before.written()).unwrap_or_default().look_up().word(),
                    _ if value == 0 => Word::of_kind(kind),
                    _ => IndexSlot(value).word(),
                };
                // A pool of short course yards is `SCY`.
                if kind == Length(LengthUnit::Yards) || word == const { Word::of(b"scy") } {
                    self.bare_distance = LengthUnit::Yards;
                }
                (kind, Content::Word(word))
            };
            if kind.opens_brackets() {
                open.push(at);
            } else if let Some(opening) = open.pop_if(|it| closes(self.atoms[*it].kind, kind)) {
                self.atoms[opening].value = Content::Bracket(at - opening - 1);
            }
            end = reader.taken().last().map_or(start, |last| last.end);
            self.atoms.push(Atom { kind, is_glued, start, end, value });
        }
        let value = Content::Word(Word::UNKNOWN);
        self.atoms.push(Atom { kind: LineEnd, is_glued: false, start: end, end, value });
        first..self.atoms.len() - 1
    }
}

/// Whether `figure` is a year and a number, as in `Open 21.3`, which counts no more than a date.
fn names_an_event(figure: &Figure) -> bool {
    let Figure::Quantity(Value::Exactly(amount), Unit::None) = figure else {
        return false;
    };
    matches!(
        (amount.thousandths() / 1000, amount.thousandths() % 1000),
        (11..=35, 100 | 200 | 300 | 400)
    )
}

/// The loads of men and women that the list of `(135, 95)` is, if they fall as such loads do.
fn as_a_pair(figure: &Figure) -> Option<Figure> {
    let Figure::List(List { entries, unit: Unit::None, .. }) = figure else { return None };
    let [men @ 14..1000, women] = entries[..] else { return None };
    let pair = Value::Pair {
        men: Amount::new(men.into())?,
        women: Amount::new(women.into())?,
        first: Division::Men,
    };
    (men / 2 < women && women < men).then_some(Figure::Quantity(pair, Unit::None))
}

fn closes(opening: Kind, kind: Kind) -> bool {
    matches!((opening, kind), (Open, Close) | (OpenNote, CloseNote) | (OpenBrace, CloseBrace))
}
