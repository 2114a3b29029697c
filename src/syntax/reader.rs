//! A cursor over the tokens of one line, which every rule reads through.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::diagnostic::{Finding, Problem, Span};
use super::lexer::{Kind, Token};
use super::text;
use super::words::Word;

/// Brackets nested deeper than this are taken to be unbalanced, which keeps the search for closing
/// brackets linear.
const DEEPEST_ASIDE: i32 = 4;

/// A condition of a rule, for use with `?`.
#[inline]
pub(super) fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

pub(super) struct Reader<'a> {
    pub source: &'a str,
    pub tokens: &'a [Token],
    /// The next token.
    pub at: usize,
    /// The first token that is out of reach.
    pub end: usize,
    pub findings: Vec<Finding>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a str, tokens: &'a [Token]) -> Self {
        Self { source, tokens, at: 0, end: tokens.len(), findings: Vec::new() }
    }

    /// The kind of the token `ahead` of the next. Past the end, that is a line end.
    #[inline]
    pub fn peek_at(&self, ahead: usize) -> Kind {
        let index = self.at + ahead;
        if index < self.end { self.tokens[index].kind } else { Kind::LineEnd }
    }

    #[inline]
    pub fn peek(&self) -> Kind {
        self.peek_at(0)
    }

    /// The kind of the token before the next.
    pub fn previous(&self) -> Kind {
        self.at.checked_sub(1).map_or(Kind::LineEnd, |index| self.tokens[index].kind)
    }

    /// The kind of the last token within reach.
    pub fn last(&self) -> Kind {
        self.tokens[..self.end].last().map_or(Kind::LineEnd, |token| token.kind)
    }

    /// Whether the next token is `word`, for words too rare to earn a place in the vocabulary.
    pub fn next_is(&self, word: &str) -> bool {
        let text =
            |token: &Token| &self.source.as_bytes()[token.start as usize..token.end as usize];
        !self.is_done() && text(&self.tokens[self.at]).eq_ignore_ascii_case(word.as_bytes())
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let is_next = self.next_is(word);
        self.at += usize::from(is_next);
        is_next
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.end
    }

    /// The kind of the token before the one at `index`, if they touch.
    #[inline]
    pub fn glued_before(&self, index: usize) -> Option<Kind> {
        let [before, token] = self.tokens.get(index.checked_sub(1)?..index + 1)? else {
            return None;
        };
        (before.end == token.start && index < self.end).then_some(before.kind)
    }

    /// The kind of the token before the next, if they touch.
    pub fn glued_to(&self) -> Option<Kind> {
        self.glued_before(self.at)
    }

    /// Whether the token `ahead` of the next touches the one before it.
    pub fn is_glued_at(&self, ahead: usize) -> bool {
        self.glued_before(self.at + ahead).is_some()
    }

    pub fn is_glued(&self) -> bool {
        self.is_glued_at(0)
    }

    /// Takes the next token, and returns its text, which is empty at the end.
    pub fn bump(&mut self) -> &'a str {
        if self.is_done() {
            return "";
        }
        self.at += 1;
        self.raw(self.at - 1..self.at)
    }

    /// Takes the next token if it is a number.
    #[inline]
    pub fn number(&mut self) -> Option<Token> {
        self.eat(Kind::Number).then(|| self.tokens[self.at - 1])
    }

    #[inline]
    pub fn eat(&mut self, kind: impl Into<Kind>) -> bool {
        let is_next = self.peek() == kind.into();
        self.at += usize::from(is_next);
        is_next
    }

    /// Like `eat`, for use with `?`.
    #[inline]
    pub fn need(&mut self, kind: impl Into<Kind>) -> Option<()> {
        self.eat(kind).then_some(())
    }

    pub fn need_glued(&mut self, kind: impl Into<Kind>) -> Option<()> {
        (self.is_glued() && self.eat(kind)).then_some(())
    }

    /// Takes the next token if it is one of `words`.
    pub fn eat_any(&mut self, words: &[Word]) -> bool {
        let is_next = matches!(self.peek(), Kind::Word(word) if words.contains(&word));
        self.at += usize::from(is_next);
        is_next
    }

    pub fn need_any(&mut self, words: &[Word]) -> Option<()> {
        self.eat_any(words).then_some(())
    }

    /// Takes all of `words` in turn, with or without hyphens between them, or takes nothing.
    pub fn eat_all(&mut self, words: &[Word]) -> bool {
        let all = |reader: &mut Self| {
            for (position, &word) in words.iter().enumerate() {
                _ = position > 0 && reader.eat(Kind::Dash);
                reader.need(word)?;
            }
            Some(())
        };
        self.attempt(all).is_some()
    }

    pub fn skip_while(&mut self, skips: impl Fn(Kind) -> bool) {
        while !self.is_done() && skips(self.peek()) {
            self.at += 1;
        }
    }

    /// Runs `rule`. If it does not match, neither the position nor the findings change.
    #[inline]
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, findings) = (self.at, self.findings.len());
        let matched = rule(self);
        if matched.is_none() {
            self.at = at;
            self.findings.truncate(findings);
        }
        matched
    }

    /// Whether `rule` would match, without taking anything.
    pub fn sees<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        let mut matches = false;
        self.attempt(|reader| {
            matches = rule(reader).is_some();
            None::<()>
        });
        matches
    }

    /// Runs `rule` on `tokens` alone, and then comes back to where it was.
    pub fn within<T>(&mut self, tokens: Range<usize>, rule: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.at, self.end);
        (self.at, self.end) = (tokens.start, tokens.end);
        let result = rule(self);
        (self.at, self.end) = outer;
        result
    }

    /// Takes the bracket that opens here with all up to its partner, and returns what is inside.
    pub fn bracketed(&mut self) -> Option<Range<usize>> {
        let (open, close) = match self.peek() {
            Kind::Open => (Kind::Open, Kind::Close),
            Kind::OpenNote => (Kind::OpenNote, Kind::CloseNote),
            _ => return None,
        };
        let mut depth = 0;
        let length = self.kinds(self.rest()).position(|kind| {
            depth += i32::from(kind == open) - i32::from(kind == close);
            depth == 0 || depth > DEEPEST_ASIDE
        })?;
        require(depth == 0)?;
        let inside = self.at + 1..self.at + length;
        self.at = inside.end + 1;
        Some(inside)
    }

    /// The tokens not yet taken.
    pub fn rest(&self) -> Range<usize> {
        self.at.min(self.end)..self.end
    }

    pub fn kinds(&self, tokens: Range<usize>) -> impl Iterator<Item = Kind> + Clone + use<'a> {
        self.tokens[tokens].iter().map(|token| token.kind)
    }

    /// `tokens` without those at the end that `trail`.
    pub fn trim_end(&self, tokens: Range<usize>, trails: impl Fn(Kind) -> bool) -> Range<usize> {
        let last = self.tokens[tokens.clone()].iter().rposition(|token| !trails(token.kind));
        tokens.start..tokens.start + last.map_or(0, |last| last + 1)
    }

    pub fn span(&self, tokens: Range<usize>) -> Span {
        let tokens = &self.tokens[tokens];
        let ends = tokens.first().zip(tokens.last());
        ends.map_or(Span::default(), |(first, last)| Span { start: first.start, end: last.end })
    }

    pub fn raw(&self, tokens: Range<usize>) -> &'a str {
        &self.source[self.span(tokens).range()]
    }

    /// The text of `tokens` as a note or label. One literal gives what is inside it.
    pub fn text(&self, tokens: Range<usize>) -> String {
        match &self.tokens[tokens.clone()] {
            [Token { kind: Kind::Literal, .. }] => text::literal(self.raw(tokens)),
            _ => text::tidy(self.raw(tokens)),
        }
    }

    pub fn flag(&mut self, tokens: Range<usize>, problem: Problem) {
        self.findings.push((self.span(tokens), problem));
    }

    /// Flags all that was taken since `start`.
    pub fn flag_since(&mut self, start: usize, problem: Problem) {
        self.flag(start..self.at, problem);
    }
}

impl From<Word> for Kind {
    fn from(word: Word) -> Self {
        Self::Word(word)
    }
}
