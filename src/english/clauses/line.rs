//! One thing said. A row with labels, sentences or a `then` in it says several.

use alloc::vec::Vec;

use super::clause::{Clause, Header};
use super::step::StepClause;
use crate::english::claim::Remark;
use crate::english::rows::Layout;
use crate::lex::span::{Span, Spanned};
use crate::program::Millis;

#[derive(Clone, Debug)]
pub struct Line {
    pub span: Span,
    pub layout: Layout,
    /// Something comes before it on its row.
    pub is_continuation: bool,
    /// It ends its row, and the next row that is more than a remark is indented further.
    pub has_children: bool,
    pub kind: LineKind,
}

impl Line {
    pub fn label(&self) -> Option<Label> {
        if let LineKind::Label(label) = self.kind { Some(label) } else { None }
    }
}

#[derive(Clone, Debug)]
pub enum LineKind {
    /// A note, or prose of any kind.
    Remark(Remark),
    Label(Label),
    /// A header, with the steps that it has on its own line.
    Header(Header, Vec<StepClause>),
    /// Steps, and any caps or rests between rounds that are listed among them.
    Steps(Vec<StepClause>, Vec<Spanned<Clause>>),
}

/// What may stand before a line's content, or alone above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Then,
    BuyIn,
    CashOut,
    /// What follows is an alternative to the step above.
    Or,
    /// `Strength`, `WARM UP 5MIN`, with the time set aside for it.
    Section(Option<Millis>),
    /// `Part A`, `B)`
    Part,
    /// `A1`, `A2`, `1a`, with the letter or the digit that they share.
    Superset(u8),
    /// `Superset:` above sets that take turns.
    SupersetHeading,
    /// What follows goes on from the line above: `w/ 200m jog`.
    With,
    /// `Scaled`, `Women`, `Option B`
    Level,
    /// `Round 2:`
    Round,
    /// `Odd:`, `Min 2:`: the interval, from 1, that it fills in an alternating EMOM.
    Slot(u32),
    /// Any other few words with a colon.
    Unknown,
}

/// What a rule may know of the rows around the one that it reads.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    /// The next row that is more than a remark is indented further.
    pub has_children: bool,
    /// There is such a row at all.
    pub is_followed: bool,
    /// It opens a paragraph, or stands above a header or a label.
    pub is_set_off: bool,
}
