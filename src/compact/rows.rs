//! Lexes a script one line at a time, so that the strict parser can give up on English text at its
//! first line.

use alloc::string::String;
use alloc::vec::Vec;

use crate::lex::kind::Kind;
use crate::lex::{Lexer, Token, Tokens, text};

/// A line that is more than a comment. At the end of the text it has no tokens.
#[derive(Default)]
pub struct Row {
    pub indent: u32,
    /// All of its tokens but a comment.
    pub tokens: Vec<Token>,
    pub comment: Option<Token>,
    /// The comments on the lines above it.
    pub notes: Vec<String>,
}

impl Row {
    /// Becomes the next line of `lexer`, in the room that it has.
    pub fn read(&mut self, lexer: &mut Lexer<'_>) {
        self.tokens.clear();
        self.comment = None;
        let (source, mut start) = (lexer.source(), lexer.offset());
        for token in lexer {
            match token.kind {
                Kind::LineEnd if !self.tokens.is_empty() => break,
                Kind::LineEnd => start = token.end as usize,
                Kind::Comment if self.tokens.is_empty() => self.notes.extend(note(token, source)),
                Kind::Comment => self.comment = Some(token),
                _ => self.tokens.push(token),
            }
        }
        if let Some(first) = self.tokens.first_mut() {
            first.is_glued = false;
            self.indent = text::width(&source[start..first.start as usize]);
        }
    }

    /// Its indent, unless the text has ended.
    pub fn level(&self) -> Option<u32> {
        (!self.tokens.is_empty()).then_some(self.indent)
    }

    pub fn tokens<'a>(&'a self, source: &'a str) -> Tokens<'a> {
        Tokens::new(source, &self.tokens, 0..self.tokens.len())
    }
}

/// The text of a `comment`, unless it has none.
pub fn note(comment: Token, source: &str) -> Option<String> {
    Some(text::comment(&source[comment.bytes()])).filter(|it| !it.is_empty())
}
