//! A cursor over the tokens of one line, and the errors that it gives.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut, Range};

use crate::lex::kind::Kind;
use crate::lex::{Lexer, Tokens};
use crate::reading::Mistake;

/// A mistake, and the bytes that it is in.
pub type Error = (Range<usize>, Mistake);

pub struct Line<'a> {
    tokens: Tokens<'a>,
    /// Whether English would read all that has been taken in the same way. A caller that does not
    /// need to know starts it as false, which spares the checks.
    pub is_plain: bool,
}

impl<'a> Line<'a> {
    pub fn new(tokens: Tokens<'a>, is_plain: bool) -> Self {
        Self { tokens, is_plain }
    }

    /// What `rule` makes of the one line of `text`, if it takes all but the line end.
    pub fn wholly<T>(text: &str, rule: fn(&mut Line<'_>) -> Result<Option<T>, Error>) -> Option<T> {
        let tokens = Vec::from_iter(Lexer::new(text).take_while(|it| it.kind != Kind::LineEnd));
        let mut line = Line::new(Tokens::new(text, &tokens, 0..tokens.len()), false);
        rule(&mut line).ok()?.filter(|_| line.is_done())
    }

    /// Notes that the line is plain only if `holds` says so.
    pub fn plain_if(&mut self, holds: impl FnOnce() -> bool) {
        self.is_plain = self.is_plain && holds();
    }

    /// `mistake` at the next token, or at the last if none is left.
    pub fn error(&self, mistake: Mistake) -> Error {
        let token = self.item().or(self.taken().last());
        let is_unclosed = self.peek() == Kind::Symbol && self.written() == "`";
        (token.map_or(0..0, |it| it.bytes()), if is_unclosed { Mistake::Unclosed } else { mistake })
    }

    /// `mistake` at all that has been taken since `start`.
    pub fn error_since(&self, start: Tokens<'a>, mistake: Mistake) -> Error {
        match self.since(start).bytes() {
            bytes if bytes.is_empty() => self.error(mistake),
            bytes => (bytes, mistake),
        }
    }

    /// Fills `place` with what has been read since `start`, unless it is filled already.
    pub fn fill<T>(&self, place: &mut Option<T>, value: T, start: Tokens<'a>) -> Result<(), Error> {
        match place.replace(value) {
            None => Ok(()),
            Some(_) => Err(self.error_since(start, Mistake::Twice)),
        }
    }

    /// Takes all of `words` in turn, or nothing.
    pub fn eat_words(&mut self, words: &[&str]) -> bool {
        self.attempt(|it| words.iter().all(|word| it.eat_word(word)).then_some(())).is_some()
    }

    /// Nothing if `holds`, and otherwise `mistake` at the next token.
    pub fn check(&self, holds: bool, mistake: Mistake) -> Result<(), Error> {
        if holds { Ok(()) } else { Err(self.error(mistake)) }
    }
}

impl<'a> Deref for Line<'a> {
    type Target = Tokens<'a>;

    fn deref(&self) -> &Tokens<'a> {
        &self.tokens
    }
}

impl DerefMut for Line<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.tokens
    }
}
