//! A header whose body is still being read.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::Place;
use crate::program::Statement;
use crate::syntax::rules::header::Header;
use crate::syntax::script::Bullet;

pub(super) enum Role {
    Loop(Box<Header>),
    /// The work of one interval of an alternating EMOM.
    Slot(u32),
}

/// Which lines a header takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Those indented below it, or the rest of its own.
    Indented,
    /// Those up to the next header, `Then`, cash-out, or blank line after its first step.
    Paragraph,
    /// All, as `For time` does.
    ToTheEnd,
}

pub(super) struct Frame {
    pub role: Role,
    pub reach: Reach,
    pub place: Place,
    pub notes: Vec<String>,
    pub body: Vec<Statement>,
    /// The numbers of the slots in its body.
    pub slots: Vec<u32>,
    /// How many groups of its body are marked `-`, and how many are numbered.
    pub dashed: usize,
    pub numbered: usize,
    /// A blank line came between the header and its first step.
    pub is_spaced: bool,
    /// It was an AMRAP until a buy-in made it the clock around one.
    pub owes_amrap: bool,
}

impl Frame {
    pub fn new(role: Role, reach: Reach, place: Place, notes: Vec<String>) -> Self {
        let (body, slots) = (Vec::new(), Vec::new());
        Self {
            role,
            reach,
            place,
            notes,
            body,
            slots,
            dashed: 0,
            numbered: 0,
            is_spaced: false,
            owes_amrap: false,
        }
    }

    pub fn header(&self) -> Option<&Header> {
        match &self.role {
            Role::Loop(header) => Some(header),
            Role::Slot(_) => None,
        }
    }

    pub fn header_mut(&mut self) -> Option<&mut Header> {
        match &mut self.role {
            Role::Loop(header) => Some(header),
            Role::Slot(_) => None,
        }
    }

    pub fn slot(&self) -> Option<u32> {
        match self.role {
            Role::Slot(slot) => Some(slot),
            Role::Loop(_) => None,
        }
    }

    /// Whether it has a header of which `test` holds.
    pub fn is(&self, test: impl FnOnce(&Header) -> bool) -> bool {
        self.header().is_some_and(test)
    }

    pub fn repeats(&self) -> bool {
        self.is(Header::repeats)
    }

    /// Whether it is a header of a whiteboard with nothing under it yet.
    pub fn is_waiting(&self) -> bool {
        self.reach != Reach::Indented && self.body.is_empty()
    }

    pub fn count_bullet(&mut self, bullet: Bullet) {
        self.dashed += usize::from(bullet == Bullet::Dash);
        self.numbered += usize::from(bullet == Bullet::Numbered);
    }

    /// In `3 rounds`, `AMRAP 4`, …, `Rest 1:00`, the rest follows each AMRAP and is not in it.
    pub fn take_rest_after(&mut self, parent: Option<&Self>) -> Option<Statement> {
        let is_repeated = self.is(|it| it.rounds.is_none()) && parent.is_some_and(Self::repeats);
        is_repeated.then(|| self.take_closing_rest())?
    }

    /// The rest at the end of an unindented AMRAP.
    pub fn take_closing_rest(&mut self) -> Option<Statement> {
        let may_lose_it =
            self.reach == Reach::Paragraph && self.is(|it| it.is_amrap) && self.body.len() > 1;
        self.body.pop_if(|last| may_lose_it && matches!(last, Statement::Rest(_)))
    }
}
