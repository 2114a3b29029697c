//! Splits the text into rows, and notes where each stands on the page.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::decoration;
use super::margin::{self, Bullet};
use super::tables::{self, Table};
use crate::lex::kind::Kind::*;
use crate::lex::reader::Reader;
use crate::lex::{Lexer, Token, is_line_end};

/// Where a line stands on the page.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub indent: u32,
    pub bullet: Bullet,
    /// A blank line or a ruled one comes before it.
    pub after_gap: bool,
    /// How many `#` open it.
    pub hashes: usize,
    /// Whether all of it is in bold, as a heading may be.
    pub is_bold: bool,
}

/// A line of text that says something.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its tokens, or at the next stage its atoms.
    pub items: Range<usize>,
    pub layout: Layout,
}

/// The tokens of a text.
#[derive(Default)]
pub struct Rows {
    pub tokens: Vec<Token>,
    pub rows: Vec<Row>,
    /// The bytes of the first control character, each of which is read as a gap.
    pub control: Option<Range<usize>>,
    after_gap: bool,
    /// The number of the latest numbered line.
    number: u32,
    expects_footnote: bool,
}

impl Rows {
    pub fn read(source: &str) -> Self {
        let source = &*tables::with_tabs(source);
        let mut rows = Self { tokens: Vec::with_capacity(source.len() / 3 + 4), ..Self::default() };
        let (mut line, mut start) = (Vec::with_capacity(32), 0);
        // The lines so far that may be the rows of a table, each with the byte where it begins.
        let mut table: Vec<(usize, Vec<Token>)> = Vec::new();
        let has_cells = source.contains('|') || source.contains('\t');
        let end = source.len() as u32;
        let last = Token { kind: LineEnd, is_glued: false, start: end, end, value: 0 };
        for token in Lexer::new(source).chain([last]) {
            if token.kind == Control {
                rows.control.get_or_insert(token.bytes());
            }
            if token.kind != LineEnd {
                line.push(Token { is_glued: token.is_glued && !line.is_empty(), ..token });
                continue;
            }
            let filled = || tables::cells(source, &line).iter().filter(|it| !it.is_empty()).count();
            // An editor may have trimmed the tabs from a row that has only its first day.
            let is_a_week = |(_, headings): &(usize, Vec<Token>)| {
                tables::are_days(&tables::cells(source, headings))
            };
            // An empty row ends a table in Markdown, but not one from a spreadsheet.
            let is_from_a_sheet = |it: &(usize, Vec<Token>)| {
                it.1.iter().all(|it| it.kind != Pipe)
                    && Table::new(&tables::cells(source, &it.1), &[]).is_some()
            };
            let goes_on = line.is_empty()
                && table.first().is_some_and(is_from_a_sheet)
                && source[token.end as usize..].split(is_line_end).next().is_some_and(|it| {
                    it.contains('\t') && it.contains(|it: char| it.is_ascii_digit())
                })
                || !line.is_empty()
                    && table.first().is_some_and(|it| {
                        source[start..token.start as usize].contains(['|', '\t']) || is_a_week(it)
                    });
            if has_cells && (goes_on || filled() > 1) {
                table.push((start, mem::take(&mut line)));
            } else {
                rows.add_table(source, &mem::take(&mut table));
                rows.add_lines(source, start, &line);
                line.clear();
            }
            start = token.end as usize;
        }
        rows.add_table(source, &table);
        rows
    }

    /// Adds `lines`, as a table if the first of them heads one.
    fn add_table(&mut self, source: &str, lines: &[(usize, Vec<Token>)]) {
        let Some(((_, headings), others)) = lines.split_first() else { return };
        let others = others.iter().filter(|it| !tables::is_a_rule(&it.1) && !it.1.is_empty());
        let (headings, rows) = (
            tables::cells(source, headings),
            Vec::from_iter(others.map(|it| tables::cells(source, &it.1))),
        );

        if tables::are_days(&headings) {
            for (column, day) in headings.iter().enumerate() {
                let cells = rows.iter().filter_map(|row| row.get(column));
                self.after_gap = true;
                [day]
                    .into_iter()
                    .chain(cells)
                    .filter(|it| !it.is_empty())
                    .for_each(|it| self.add_lines(source, it[0].start as usize, it));
            }
        } else if let Some(table) = Table::new(&headings, &rows).filter(|_| !rows.is_empty()) {
            self.after_gap = false;
            let above = [&[][..]].into_iter().chain(rows.iter().map(Vec::as_slice));
            for line in rows
                .iter()
                .zip(above)
                .map(|(cells, above)| table.line(cells, above))
                .filter(|it| !it.is_empty())
            {
                self.add_lines(source, line[0].start as usize, &line);
            }
        } else {
            for (start, line) in lines.iter().filter(|it| !tables::is_a_rule(&it.1)) {
                self.add(source, *start, line);
            }
        }
    }

    /// Adds the text that begins at the byte `start`. As in Markdown, `<br>` or a closing `\` ends a line.
    fn add_lines(&mut self, source: &str, mut start: usize, mut text: &[Token]) {
        let break_at = |text: &[Token], at: usize| {
            let rest = &source.as_bytes()[text[at].start as usize..];
            let tag = [&b"<br>"[..], b"<br/>", b"<br />"]
                .into_iter()
                .find(|it| rest.get(..it.len()).is_some_and(|own| own.eq_ignore_ascii_case(it)));
            let length = tag
                .map(<[u8]>::len)
                .or((at + 1 == text.len() && rest.starts_with(b"\\")).then_some(1))?;
            Some((at, text[at].start as usize + length))
        };
        while let Some((at, end)) =
            (0..text.len()).filter(|&at| text[at].kind == Symbol).find_map(|at| break_at(text, at))
        {
            self.add(source, start, &text[..at]);
            text =
                &text[at + text[at..].iter().take_while(|it| (it.start as usize) < end).count()..];
            let Some(next) = text.first() else { return };
            start = next.start as usize;
        }
        self.add(source, start, text);
    }

    /// Whether the tokens from `first` on complete the row above: `w/ 2:00 rest`, or the time under `Cap:`.
    fn goes_on(&self, source: &str, first: usize) -> bool {
        let Some(above) =
            self.rows.last().filter(|_| !self.after_gap).map(|it| &self.tokens[it.items.clone()])
        else {
            return false;
        };
        let has_number = above.iter().any(|it| it.kind == Number);
        let mut own = Reader::new(source, &self.tokens, first..self.tokens.len());
        match above {
            [.., cap, colon] if (cap.kind, colon.kind) == (Cap, Colon) => {
                !has_number && own.peek() == Number
            }
            // `5x 3min @ 110% FTP,` above the easy part
            [_, x, .., comma] if (x.kind, comma.kind) == (X, Comma) && own.peek() == Number => {
                own.trimmed(|it| it == Comma).source().to_ascii_lowercase().ends_with("ftp")
            }
            _ => {
                has_number
                    && matches!(own.written(), "w" | "with")
                    && own.bump().is_some()
                    && !own.kinds().any(|it| it == Team)
            }
        }
    }

    /// Adds the line that begins at the byte `start`.
    fn add(&mut self, source: &str, start: usize, tokens: &[Token]) {
        let mut line = Reader::new(source, tokens, 0..tokens.len());
        let indent = margin::indent(&mut line, source, start);
        let bytes = line.item().zip(tokens.last()).map(|(a, b)| a.start as usize..b.end as usize);
        if bytes.is_some_and(|bytes| is_fence(&source[bytes])) {
            return;
        }
        let first = self.tokens.len();
        let is_heading = line.peek() == Hash && !(line.is_glued_at(1) && line.peek_at(1) == Number);
        let hashes = is_heading.then(|| line.bump()).flatten().map_or(0, |it| it.bytes().len());
        // A sign that touches the first word of a heading is a part of it.
        let is_signed = is_heading && line.peek() == Symbol && line.is_glued_at(1);
        let mut bullet =
            if is_signed { Bullet::None } else { margin::bullet(&mut line, &mut self.number) };
        let is_bold = line.written() == "**" && line.trimmed(|it| it == Colon).last() == Star;
        if !is_bold && self.expects_footnote && margin::is_starred(line) {
            bullet = Bullet::Footnote;
        }
        self.expects_footnote |= decoration::strip(line, &mut self.tokens);
        // A row of signs closes a line, as in `== 3 rounds ==`. One alone may be part of a name.
        let signs = self.tokens[first..]
            .iter()
            .rev()
            .take_while(|it| matches!(it.kind, Symbol | Arrow))
            .count();
        self.tokens.truncate(self.tokens.len() - if signs > 1 { signs } else { 0 });

        if let Some(opening) = self.tokens.get_mut(first) {
            opening.is_glued = false;
            if self.goes_on(source, first) && bullet == Bullet::None {
                return self
                    .rows
                    .iter_mut()
                    .rev()
                    .take(1)
                    .for_each(|it| it.items.end = self.tokens.len());
            }
            let layout = Layout { indent, bullet, after_gap: self.after_gap, hashes, is_bold };
            self.rows.push(Row { items: first..self.tokens.len(), layout });
            self.after_gap = false;
        } else {
            // A rule parts two paragraphs, as an emoji, an image or struck text does not.
            let is_a_rule = |it: &Token| {
                matches!(it.kind, Arrow | Dash | Dot | Star | Symbol | Tilde | Underscore)
            };
            self.after_gap |= tokens.iter().all(is_a_rule);
        }
    }
}

/// Whether `line` opens a block of code and names its language.
fn is_fence(line: &str) -> bool {
    let is_a_language = |word: &str| {
        ["wod", "time", "text", "txt", "md"].iter().any(|it| word.eq_ignore_ascii_case(it))
    };
    line.strip_prefix("```").is_some_and(is_a_language)
}
