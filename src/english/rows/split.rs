//! Splits the text into rows, and notes where each stands on the page.

use alloc::vec::Vec;
use core::ops::Range;

use super::decoration;
use super::margin::{self, Bullet};
use crate::lex::kind::Kind::{self, Arrow, Dash, Dot, Star, Symbol, Tilde, Underscore};
use crate::lex::reader::Reader;
use crate::lex::{Lexer, Token};

/// Where a line stands on the page.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub indent: u32,
    pub bullet: Bullet,
    /// A blank line or a ruled one comes before it.
    pub after_gap: bool,
}

/// A line of text that says something.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its tokens, or at the next stage its atoms.
    pub items: Range<usize>,
    pub layout: Layout,
    /// The bytes of the whole line, if it opens with `#`. That mark is then its first item.
    pub heading: Option<Range<usize>>,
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
        let mut rows = Self { tokens: Vec::with_capacity(source.len() / 3 + 4), ..Self::default() };
        let (mut line, mut start) = (Vec::with_capacity(16), 0);
        for token in Lexer::new(source) {
            if token.kind == Kind::Control {
                rows.control.get_or_insert(token.bytes());
            }
            if token.kind == Kind::LineEnd {
                rows.add(source, start, &line);
                line.clear();
                start = token.end as usize;
            } else {
                line.push(Token { is_glued: token.is_glued && !line.is_empty(), ..token });
            }
        }
        rows.add(source, start, &line);
        rows
    }

    /// Adds the line that begins at the byte `start`.
    fn add(&mut self, source: &str, start: usize, tokens: &[Token]) {
        let mut line = Reader::new(source, tokens, 0..tokens.len());
        let indent = margin::indent(&mut line, source, start);
        let bytes = line.item().zip(tokens.last()).map(|(a, b)| a.start as usize..b.end as usize);
        if bytes.clone().is_some_and(|bytes| is_fence(&source[bytes])) {
            return;
        }
        let first = self.tokens.len();
        let is_heading =
            line.peek() == Kind::Hash && !(line.is_glued_at(1) && line.peek_at(1) == Kind::Number);
        self.tokens.extend(is_heading.then(|| line.bump()).flatten());
        let mut bullet = margin::bullet(&mut line, &mut self.number);
        if self.expects_footnote && margin::is_starred(line) {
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
            let layout = Layout { indent, bullet, after_gap: self.after_gap };
            let heading = bytes.filter(|_| is_heading);
            self.rows.push(Row { items: first..self.tokens.len(), layout, heading });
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
