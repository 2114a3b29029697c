//! A piece of a sentence: at most one name, with its amounts, clauses and asides.

use alloc::string::String;
use alloc::vec::Vec;

use crate::catalogue::Description;
use crate::english::page::Atoms;
use crate::english::phrasing::{Clauses, Says};
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::span::Span;
use crate::program::{Targets, Value};

/// A figure, and the small word or sign that ties it on.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub figure: &'a Figure,
    /// The figure with its tie.
    pub written: Atoms<'a>,
    /// A `Dash` is a minus sign.
    pub tie: Option<Kind>,
    /// Whether no name comes before it.
    pub leads: bool,
    /// Whether an `x` follows it, and then no figure.
    pub multiplies: bool,
    /// Whether it stands apart from the name, in brackets or after a comma.
    pub is_aside: bool,
}

pub struct Piece<'a> {
    /// The sentence that it is in.
    pub sentence: Atoms<'a>,
    /// The mark or word that parts it from the piece before. A plain space is an `Other`.
    pub joint: Option<Kind>,
    pub span: Span,
    pub name: String,
    pub name_span: Span,
    pub known: Description,
    pub mentions: Vec<Mention<'a>>,
    pub clauses: Clauses,
    /// How many of its clauses come before any name or amount.
    pub leading: usize,
    /// Words before its amount that are not its name.
    pub preface: Option<Atoms<'a>>,
    /// Other words that are not its name, and brackets.
    pub asides: Vec<Atoms<'a>>,
    /// What the brackets of `3 x (…)` hold.
    pub group: Option<Atoms<'a>>,
    /// The runs of words, until one is chosen as the name.
    pub runs: Vec<Atoms<'a>>,
}

impl Mention<'_> {
    /// Whether it is four digits that make a tempo, and no round distance.
    pub fn is_a_tempo(&self) -> bool {
        self.figure.count().is_some_and(|it| it > 1000 && it % 100 != 0)
            && Targets::is_a_tempo(self.written.source().trim_start_matches('@').trim_start())
    }

    /// Whether it may say how much to do, as a load or a height cannot.
    pub fn is_work(&self) -> bool {
        match self.figure.first() {
            _ if matches!(self.tie, Some(At | Hash | Dash | To | On))
                || (self.is_aside && self.is_a_tempo()) =>
            {
                false
            }
            Figure::Quantity(value, Unit::None) => {
                self.leads || self.tie == Some(X) || !matches!(value, Value::Pair { .. })
            }
            Figure::Quantity(_, Unit::Length(unit)) => !unit.is_for_heights(),
            Figure::Quantity(_, Unit::DoublePrime) => self.leads,
            Figure::Quantity(_, Unit::Load(_)) | Figure::TwoWeights(..) | Figure::Plurals(_) => {
                false
            }
            figure => !matches!(figure, Figure::Tempo(_) | Figure::Ordinal(_) | Figure::Date),
        }
    }
}

impl<'a> Piece<'a> {
    pub fn new(sentence: Atoms<'a>, joint: Option<Kind>) -> Self {
        let (span, name_span, known, clauses) = Default::default();
        let (name, mentions, asides, runs) = Default::default();
        Self {
            sentence,
            joint,
            span,
            name,
            name_span,
            known,
            mentions,
            clauses,
            leading: 0,
            preface: None,
            asides,
            group: None,
            runs,
        }
    }

    /// All that it has.
    pub fn words(&self) -> Atoms<'a> {
        self.sentence.of(self.span)
    }

    pub fn has_work(&self) -> bool {
        self.mentions.iter().any(Mention::is_work)
            || self.clauses.has_any(&[Says::Max, Says::Heavy, Says::Reps])
    }

    /// Whether it is a rest, and not a step that has one.
    pub fn is_a_rest(&self) -> bool {
        self.clauses.has_any(&[Says::Rest, Says::Rests])
            && self.mentions.is_empty()
            && self.name.is_empty()
            && self.runs.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.span.range().is_empty()
    }

    pub fn has_words(&self) -> bool {
        self.runs.iter().any(|run| !run.kinds().all(Kind::is_small))
    }
}
