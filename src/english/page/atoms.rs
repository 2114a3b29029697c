//! Defines the atom (a figure with its unit, a keyword, a word or a mark) and a cursor over atoms.

use alloc::string::String;
use core::iter;

use crate::lex::figures::Figure;
use crate::lex::kind::Kind;
use crate::lex::reader::{Item, Reader};
use crate::lex::{self, Word, text};

/// A figure with its unit, a keyword, a word or a mark. A figure's kind is `Number`.
pub type Atom = Item<Content>;
pub type Atoms<'a> = Reader<'a, Content>;

#[derive(Clone, Debug)]
pub enum Content {
    Word(Word),
    Figure(Figure),
    /// A bracket that opens, with this many atoms before the one that closes it.
    Bracket(usize),
}

impl Atom {
    pub fn figure(&self) -> Option<&Figure> {
        if let Content::Figure(figure) = &self.value { Some(figure) } else { None }
    }

    pub fn word(&self) -> Word {
        match self.value {
            Content::Word(word) => word,
            _ if self.kind == Kind::Open => const { Word::of(b"(") },
            _ => Word::UNKNOWN,
        }
    }
}

impl<'a> Atoms<'a> {
    /// The figure that comes next.
    pub fn figure(&self) -> Option<&'a Figure> {
        self.item()?.figure()
    }

    /// The figures not yet taken.
    pub fn figures(&self) -> impl Iterator<Item = &'a Figure> + Clone + use<'a> {
        self.rest().iter().filter_map(Atom::figure)
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.kinds().any(|it| it == kind)
    }

    /// Takes the bracket that opens here with all up to its partner, and gives what is inside.
    pub fn bracketed(&mut self) -> Option<Self> {
        let Content::Bracket(length) = self.item()?.value else { return None };
        (length + 2 <= self.rest().len()).then(|| {
            self.bump();
            let inside = self.take(length);
            self.bump();
            inside
        })
    }

    /// Takes `count` atoms, and gives a reader of them.
    pub fn take(&mut self, count: usize) -> Self {
        let start = *self;
        self.advance(count);
        self.since(start)
    }

    /// Takes one atom, or a bracket with all that is in it.
    pub fn step(&mut self) {
        if self.bracketed().is_none() {
            self.bump();
        }
    }

    /// Takes all before the first place outside brackets that `ends`, and gives a reader of it.
    pub fn take_until(&mut self, ends: impl Fn(Self) -> bool) -> Self {
        let start = *self;
        while !self.is_done() && !ends(*self) {
            self.step();
        }
        self.since(start)
    }

    /// A reader at each atom, from here on.
    pub fn places(mut self) -> impl Iterator<Item = Self> {
        iter::from_fn(move || Some(self).filter(|_| self.bump().is_some()))
    }

    /// A reader that is `count` atoms further on.
    pub fn skipping(mut self, count: usize) -> Self {
        self.advance(count);
        self
    }

    /// The same reader, short of the punctuation at both its ends.
    pub fn unpunctuated(mut self) -> Self {
        while self.peek().is_punctuation() {
            self.bump();
        }
        self.trimmed(Kind::is_punctuation)
    }

    /// What is inside the parentheses, if they hold all that is left.
    pub fn unbracketed(self) -> Self {
        let whole = Some(self.unpunctuated()).filter(|it| it.peek() == Kind::Open);
        whole.and_then(|it| it.wholly(Self::bracketed)).unwrap_or(self)
    }

    /// What is left, as a note or a label. One literal gives what is inside it.
    pub fn text(&self) -> String {
        match self.rest() {
            [only @ Atom { kind: Kind::Literal, .. }] => text::literal(self.written_as(only)),
            [only @ Atom { kind: Kind::Comment, .. }] => text::comment(self.written_as(only)),
            _ => self.joined(|c| if c.is_alphanumeric() { lex::plain(c) } else { c }),
        }
    }

    /// What is left, as a name, in which typographic dashes and quotes make no difference.
    pub fn name(&self) -> String {
        if self.kinds().eq([Kind::Literal]) { self.text() } else { self.joined(lex::plain) }
    }

    fn joined(&self, plain: fn(char) -> char) -> String {
        let mut joined = String::with_capacity(self.bytes().len().min(256));
        for atom in self.rest() {
            if !atom.is_glued && !joined.is_empty() {
                joined.push(' ');
            }
            match self.written_as(atom) {
                ascii if ascii.is_ascii() => joined.push_str(ascii),
                written => joined.extend(written.chars().map(plain)),
            }
        }
        text::tidy(joined)
    }
}
