//! An atom, and what a reader of atoms can do beyond one of tokens.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

use crate::catalogue::{self, Description};
use crate::english::claim::{Claim, Harmless, Remark};
use crate::lex::figures::Figure;
use crate::lex::kind::{Kind, Significance};
use crate::lex::reader::{Item, Reader};
use crate::lex::{self, text};
use crate::program::Millis;

/// A name of more words than this is a sentence.
pub const LONGEST_NAME: usize = 9;

/// A figure with its unit, a keyword, a word or a mark. A figure's kind is `Number`.
pub type Atom = Item<Content>;

pub type Atoms<'a> = Reader<'a, Content>;

#[derive(Clone, Debug)]
pub enum Content {
    Plain,
    Figure(Figure),
    /// A bracket that opens, with this many atoms before the one that closes it.
    Bracket(usize),
}

impl Atom {
    pub fn figure(&self) -> Option<&Figure> {
        match &self.value {
            Content::Figure(figure) => Some(figure),
            _ => None,
        }
    }

    pub fn significance(&self) -> Significance {
        match self.figure() {
            Some(figure) if !figure.is_bare() => Significance::Measure,
            _ => self.kind.significance(),
        }
    }
}

impl<'a> Atoms<'a> {
    /// The figure that comes next.
    pub fn figure(&self) -> Option<&'a Figure> {
        self.item()?.figure()
    }

    /// Takes the next figure if `read` makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a Figure) -> Option<T>) -> Option<T> {
        let value = read(self.figure()?)?;
        self.bump();
        Some(value)
    }

    pub fn count(&mut self) -> Option<u32> {
        self.take(Figure::count)
    }

    pub fn time(&mut self) -> Option<Millis> {
        self.take(Figure::time)
    }

    pub fn loose_time(&mut self) -> Option<Millis> {
        self.take(Figure::loose_time)
    }

    /// Takes the bracket that opens here with all up to its partner, and gives what is inside.
    pub fn bracketed(&mut self) -> Option<Self> {
        let Content::Bracket(length) = self.item()?.value else { return None };
        (length + 2 <= self.rest().len()).then(|| {
            self.bump();
            let start = *self;
            self.advance(length);
            let inside = self.since(start);
            self.bump();
            inside
        })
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

    /// A reader at each place outside brackets, from here on.
    pub fn places(mut self) -> impl Iterator<Item = Self> {
        iter::from_fn(move || {
            let place = (!self.is_done()).then_some(self)?;
            self.step();
            Some(place)
        })
    }

    /// The same reader, short of the punctuation at its end.
    pub fn unpunctuated(&self) -> Self {
        self.trimmed(Kind::is_punctuation)
    }

    /// What is inside the parentheses, if they hold all that is left.
    pub fn unbracketed(self) -> Self {
        let inside =
            (self.peek() == Kind::Open).then(|| self.unpunctuated().wholly(Self::bracketed));
        inside.flatten().unwrap_or(self)
    }

    /// The highest significance of what is left.
    pub fn significance(&self) -> Significance {
        self.rest().iter().map(Atom::significance).max().unwrap_or(Significance::Filler)
    }

    /// What is left, as a note or a label. One literal gives what is inside it.
    pub fn text(&self) -> String {
        match self.rest() {
            [only @ Atom { kind: Kind::Literal, .. }] => text::literal(self.written_as(only)),
            _ => self.joined(|c| if c.is_alphanumeric() { lex::plain(c) } else { c }),
        }
    }

    /// What is left, as a name, in which typographic dashes and quotes make no difference.
    pub fn name(&self) -> String {
        self.joined(lex::plain)
    }

    /// What is left, to keep as a note.
    pub fn remark(&self, claim: Claim) -> Remark {
        Remark { span: self.span(), text: self.text(), claim }
    }

    pub fn harmless(&self, kind: Harmless) -> Remark {
        self.remark(Claim::Harmless(kind))
    }

    /// What the catalogue makes of the words that come next.
    pub fn describe_ahead(&self) -> Description {
        let mut words = *self;
        let is_in_a_name = |kind: Kind| kind.is_word() && kind.significance() <= Significance::Word;
        words.advance(self.kinds().take(LONGEST_NAME).take_while(|&it| is_in_a_name(it)).count());
        catalogue::describe(&words.since(*self).name())
    }

    /// Whether a movement that the catalogue knows is named anywhere in what is left.
    pub fn names_a_movement(&self) -> bool {
        let names = |words: &[Atom]| {
            words.iter().any(|it| it.kind == Kind::Other) && {
                let name: Vec<&str> = words.iter().map(|it| self.written_as(it)).collect();
                catalogue::describe(&name.join(" ")).is_known()
            }
        };
        self.rest().split(|it| !it.kind.is_word()).flat_map(|it| it.chunks(LONGEST_NAME)).any(names)
    }

    fn joined(&self, plain: fn(char) -> char) -> String {
        let mut joined = String::new();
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
