//! The types that the `line` stage produces: a `Line`, and each kind of content that it may have.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::roles::{Evidence, Sign};
use crate::english::page::Layout;
use crate::english::phrasing::{Clause, Clauses, Reach, Says};
use crate::english::problem::Problem;
use crate::english::tree::{self, Block, Exercise, Node};
use crate::lex::span::{Span, Spanned};
use crate::program::{Conversion, Division, Millis, Section};

/// A label or a sentence. A row of the page is one or more of these.
#[derive(Clone)]
pub struct Line {
    pub span: Span,
    pub layout: Layout,
    /// Whether something comes before it in its row.
    pub shares_row: bool,
    /// Whether it changes the work above for one level or division, and adds none.
    pub is_a_change: bool,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Day,
    Heading(Heading),
    Version(Version),
    /// A label such as `Then`, `Buy-in:` or `Min 1:`.
    Prefix(Clause),
    /// `or`, on a line of its own.
    Or,
    /// A sentence that reshapes the workout above it.
    Rule(Clauses),
    Score,
    /// Prose that announces its kind, or else a comment.
    Note(Option<Says>),
    /// A line that is all in square brackets or braces.
    Bracketed,
    Conversion(Conversion),
    /// A row that is past the limit.
    TooLong,
    /// Anything else, whose role is decided by the lines around it.
    Open(Box<Reading>),
}

#[derive(Clone, Default)]
pub struct Heading {
    pub label: Span,
    pub planned: Option<Millis>,
    /// Whether it makes a section even if there is no other.
    pub is_firm: bool,
    pub is_unscored: bool,
    /// Whether it is a letter or a number of a part, which may stand inside a section.
    pub is_a_part: bool,
    /// Whether it is unknown words before a step, which may say that the step is not for all.
    pub is_unknown: bool,
    /// Set if the lines below are advice, or optional.
    pub mode: Option<Says>,
    /// The section that the compact form spells out.
    pub strict: Option<Section>,
}

/// The label of a level, of a division or of both.
#[derive(Clone, Default)]
pub struct Version {
    pub level: Option<String>,
    pub division: Option<Division>,
    /// Whether it is only some word before loads, which is a level if others stand beside it.
    pub is_guessed: bool,
    /// Whether it stands in brackets after a step, and is about that step alone.
    pub is_for_one_step: bool,
}

/// A sentence as it reads if it is work.
#[derive(Clone, Default)]
pub struct Reading {
    pub items: Vec<Item>,
    pub doubts: Vec<Spanned<Problem>>,
    /// What a header keeps as notes.
    pub notes: Vec<Span>,
    /// What steps keep as notes of their own.
    pub asides: Vec<Span>,
    pub evidence: Evidence,
}

#[derive(Clone)]
pub enum Item {
    Node(Node),
    /// A header, with any steps that are on its line. If it `stays_open` it takes more.
    Header {
        block: Block,
        stays_open: bool,
    },
    /// The lift of a header: `Deadlift EMOM 10`.
    Subject(Box<Exercise>),
    Then,
}

impl Line {
    pub fn reading(&self) -> Option<&Reading> {
        if let Content::Open(reading) = &self.content { Some(reading) } else { None }
    }

    pub fn is_a_note(&self) -> bool {
        matches!(self.content, Content::Note(_) | Content::Bracketed)
            || self.reading().is_some_and(|it| it.evidence.is_prose())
    }

    /// Whether it has `sign` in itself.
    pub fn has(&self, sign: Sign) -> bool {
        self.reading().is_some_and(|it| it.evidence.has(sign))
    }

    /// The one exercise that it is.
    pub fn only_step(&self) -> Option<&Exercise> {
        self.reading()?.only_step()
    }

    /// The header that opens it, unless that only says something of a workout, as a cap does.
    pub fn header(&self) -> Option<&Block> {
        match self.reading().filter(|it| !it.evidence.is_prose())?.items.first()? {
            Item::Header { block, .. } if !block.is_a_rider() => Some(block),
            _ => None,
        }
    }

    /// Its movements, if it may be work.
    pub fn exercises(&self) -> Vec<&Exercise> {
        self.reading()
            .filter(|it| !it.evidence.is_prose())
            .map(Reading::exercises)
            .unwrap_or_default()
    }

    pub fn is_a_rest(&self) -> bool {
        self.reading().and_then(Reading::only_step).is_some_and(|it| it.is_rest)
    }

    /// Whether it is only names of movements, or of anything else.
    pub fn is_a_bare_name(&self) -> bool {
        let reading = self.reading().filter(|it| {
            !it.evidence.is_prose()
                && !it.evidence.has(Sign::Hashed)
                && !it.evidence.has(Sign::EndsInColon)
        });
        let is_a_name = |it: &Item| {
            matches!(it, Item::Node(Node::Step(it))
            if !it.has_work() && !it.is_rest && !it.is_a_load())
        };
        reading.is_some_and(|it| !it.items.is_empty() && it.items.iter().all(is_a_name))
    }

    /// Whether it is sets, a ladder or an amount that names no movement.
    pub fn is_nameless(&self) -> bool {
        let lacks_a_name = |it: &Exercise| it.is_nameless() && it.has_work();
        match self.reading().and_then(|it| it.items.first()) {
            Some(Item::Header { block, .. }) if block.is_empty() => {
                !block.is_compact && block.amounts.as_deref().is_some_and(lacks_a_name)
            }
            _ => self.exercises().first().is_some_and(|it| lacks_a_name(it)),
        }
    }

    /// Whether it has a step that says how much to do.
    pub fn has_work(&self) -> bool {
        let Some(reading) = self.reading().filter(|it| !it.evidence.is_prose()) else {
            return false;
        };
        let mut has_work = false;
        reading.visit(&mut |it| has_work |= it.has_work());
        has_work
    }
}

impl Reading {
    pub fn exercises(&self) -> Vec<&Exercise> {
        let mut all = Vec::new();
        self.visit(&mut |it| all.push(it));
        all
    }

    fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Exercise)) {
        for item in &self.items {
            match item {
                Item::Node(node) => tree::visit(core::slice::from_ref(node), visitor),
                Item::Header { block, .. } => tree::visit(&block.body, visitor),
                Item::Subject(_) | Item::Then => {}
            }
        }
    }

    /// Whether all its words are understood.
    pub fn is_clean(&self) -> bool {
        self.doubts.is_empty() && self.notes.is_empty()
    }

    /// Whether it is wholly a cap, a rest between rounds or the like.
    pub fn is_a_rider(&self) -> bool {
        let is_so = match &self.items[..] {
            [Item::Header { block, .. }] => block.is_a_rider() && block.amounts.is_none(),
            _ => self.only_step().is_some_and(|it| it.is_rest && !it.timing.0.is_empty()),
        };
        is_so && self.is_clean()
    }

    /// The one exercise that it is.
    pub fn only_step(&self) -> Option<&Exercise> {
        if let [Item::Node(Node::Step(only))] = &self.items[..] { Some(only) } else { None }
    }
}

impl Block {
    /// Whether it makes no loop, and only says something of a workout: a cap, a vest or a team.
    pub fn is_a_rider(&self) -> bool {
        let is_plain = self.strict.is_none() && !self.is_compact && self.body.is_empty();
        is_plain
            && !self.header.reaches(Reach::Loop)
            && !self.amounts.as_ref().is_some_and(|it| it.has_work())
    }
}
