//! A workout as it is laid out, before any format has been given its meaning.

use alloc::vec::Vec;

use crate::english::claim::{Claim, Remark};
use crate::english::clauses::{Clause, Exercise, Header, Rider, Standard, StepClause, has};
use crate::english::problem::Problem;
use crate::english::rows::Layout;
use crate::lex::span::{Span, Spanned};
use crate::program::{self, Millis};

#[derive(Debug, Default)]
pub struct Outline {
    pub sections: Vec<Section>,
    pub margin: Margin,
}

/// What stands beside the tree.
#[derive(Debug, Default)]
pub struct Margin {
    /// The notes and prose that belong to no one line, in the order written.
    pub remarks: Vec<Remark>,
    /// The places for which two readings survive.
    pub doubts: Vec<Spanned<Problem>>,
}

/// What stands under one heading, or before the first.
#[derive(Debug, Default)]
pub struct Section {
    pub heading: Option<Spanned<Heading>>,
    pub pieces: Vec<Piece>,
    pub standing: Standing,
}

/// What a [`Section`] is in the program.
#[derive(Debug, Default)]
pub enum Standing {
    /// Statements at the top.
    #[default]
    Loose,
    Named(program::Section),
    /// A further part of the section above.
    GoesOn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// `Metcon`, with the time set aside for it.
    Section(Option<Millis>),
    /// `Part A`, which may also stand inside a workout.
    Part,
}

/// One workout among the several of a section: the reach of a trailing cap or load.
#[derive(Debug, Default)]
pub struct Piece {
    pub nodes: Vec<Node>,
    pub standards: Vec<Spanned<Standard>>,
    pub riders: Vec<Spanned<Rider>>,
}

/// Where a line stands, and what introduces it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub span: Span,
    pub layout: Layout,
    /// The least indent of it and of the labels above it.
    pub least_indent: u32,
    /// Something other than a remark comes before it on its row.
    pub is_continuation: bool,
    /// A letter or a number labels it: `B)`, `Part 2`, `A1`.
    pub is_lettered: bool,
    pub lead: Option<Lead>,
    pub heading: Option<Spanned<Heading>>,
}

/// A label that ties a line to those above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Then,
    BuyIn,
    CashOut,
    Or,
    Round,
    /// With the letter or the digit of its group.
    Superset(u8),
    With,
}

#[derive(Debug)]
pub struct Node {
    pub place: Place,
    pub kind: NodeKind,
}

#[derive(Debug)]
pub enum NodeKind {
    /// The steps of one line.
    Steps(Vec<StepClause>),
    Block(Block),
    /// The work of one interval, from 1, of an alternating EMOM.
    Slot(u32, Vec<Node>),
    /// A cap, rest or load that no block has taken.
    Modifier(Spanned<Clause>),
}

#[derive(Debug)]
pub struct Block {
    pub header: Header,
    pub body: Vec<Node>,
    pub reach: Reach,
}

/// Which lines a header takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only the rest of its own.
    Inline,
    /// Those indented below it.
    Indented,
    /// Those up to the next header, label or blank line.
    Paragraph,
    /// All, as `For time` does.
    Lasting,
}

impl Margin {
    pub fn doubt(&mut self, span: Span, problem: Problem) {
        self.doubts.push(span.holding(problem));
    }

    /// Claims `span` with no note to show for it.
    pub fn claim(&mut self, span: Span, claim: Claim) {
        self.remarks.push(Remark::unshown(span, claim));
    }
}

impl Place {
    /// Whether a label says how it follows what is above.
    pub fn is_introduced(&self) -> bool {
        self.heading.is_some()
            || matches!(self.lead, Some(Lead::Then | Lead::BuyIn | Lead::CashOut))
    }

    /// The place of something else on the same line.
    pub fn within(&self) -> Self {
        let (span, indent) = (self.span, self.layout.indent);
        let layout = Layout { indent, ..Layout::default() };
        Self {
            span,
            layout,
            least_indent: indent,
            is_continuation: true,
            is_lettered: false,
            lead: None,
            heading: None,
        }
    }
}

impl Section {
    pub fn nodes(&self) -> impl Iterator<Item = &Node> + Clone {
        self.pieces.iter().flat_map(|piece| &piece.nodes)
    }

    pub fn is_unscored(&self) -> bool {
        matches!(&self.standing, Standing::Named(section) if !section.scored)
    }

    /// The time set aside for it.
    pub fn planned(&self) -> Option<Millis> {
        if let Heading::Section(planned) = self.heading?.value { planned } else { None }
    }
}

impl Block {
    /// Whether its header is in words, so that what stands under it may be inferred from.
    pub fn is_english(&self) -> bool {
        !self.header.is_compact()
    }
}

impl Node {
    /// Puts `body` under a header that no line has, in the place of its first node.
    pub fn around(header: Header, mut body: Vec<Self>) -> Self {
        let place = body[0].place;
        body[0].place = Place { is_continuation: place.is_continuation, ..place.within() };
        Self { place, kind: NodeKind::Block(Block { header, body, reach: Reach::Lasting }) }
    }

    pub fn header(&self) -> Option<&Header> {
        self.block().map(|block| &block.header)
    }

    pub fn modifier(&self) -> Option<&Clause> {
        if let NodeKind::Modifier(clause) = &self.kind { Some(&clause.value) } else { None }
    }

    /// The nodes in it, if it can hold any.
    pub fn body_mut(&mut self) -> Option<&mut Vec<Self>> {
        match &mut self.kind {
            NodeKind::Block(Block { body, .. }) | NodeKind::Slot(_, body) => Some(body),
            _ => None,
        }
    }

    pub fn steps_mut(&mut self) -> &mut [StepClause] {
        match &mut self.kind {
            NodeKind::Steps(steps) => steps,
            _ => &mut [],
        }
    }

    pub fn block(&self) -> Option<&Block> {
        match &self.kind {
            NodeKind::Block(block) => Some(block),
            _ => None,
        }
    }

    pub fn steps(&self) -> &[StepClause] {
        match &self.kind {
            NodeKind::Steps(steps) => steps,
            _ => &[],
        }
    }

    /// The nodes in it.
    pub fn body(&self) -> &[Self] {
        match &self.kind {
            NodeKind::Block(Block { body, .. }) | NodeKind::Slot(_, body) => body,
            _ => &[],
        }
    }

    pub fn is_modifier(&self) -> bool {
        matches!(self.kind, NodeKind::Modifier(_))
    }

    pub fn is_interrupt(&self) -> bool {
        self.header().is_some_and(|it| has!(it, Clause::Interrupt(_)))
    }

    pub fn is_cap(&self) -> bool {
        matches!(self.kind, NodeKind::Modifier(Spanned { value: Clause::Cap(_), .. }))
    }

    pub fn is_rest(&self) -> bool {
        matches!(self.steps(), [StepClause::Rest { .. }])
    }

    /// Whether `test` holds for an exercise in it, at any depth.
    pub fn has_exercise(&self, test: &dyn Fn(&Exercise) -> bool) -> bool {
        self.steps().iter().filter_map(StepClause::exercise).any(test)
            || self.body().iter().any(|node| node.has_exercise(test))
    }
}

/// The first of `nodes` that is more than a modifier.
pub fn first_work(nodes: &[Node]) -> Option<&Node> {
    nodes.iter().take(64).find(|node| !node.is_modifier())
}
