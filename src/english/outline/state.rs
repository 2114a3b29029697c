//! The tree so far, and the stack of its blocks that are still open.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter::Rev;
use core::slice;

use crate::english::ledger::Ledger;
use crate::english::line::{Heading, Line};
use crate::english::page::Layout;
use crate::english::phrasing::{Clause, Says};
use crate::english::tree::{self, Block, Exercise, IN_SIGHT, Node};
use crate::lex::span::Span;
use crate::program::{Conversion, Millis};

#[derive(Default)]
pub struct Section {
    pub heading: Option<Heading>,
    /// It has no header.
    pub root: Block,
    /// Whether its parts, such as `A)` and `B)`, stay in it.
    pub has_parts: bool,
    /// Where its heading stands, if it ends with the lines that are indented further.
    pub indent: Option<u32>,
    /// Whether its heading shares a row with its work.
    pub is_inline: bool,
}

/// An open block. It is the last node of the open block before it, or of the section.
#[derive(Clone, Copy)]
pub struct Frame {
    /// That of its header.
    pub indent: u32,
    /// Whether its lines are indented further, so that one which is not ends it.
    pub is_indented: bool,
    /// Whether a blank line has come before each of its steps, and so is only spacing.
    pub is_spaced: bool,
    /// Whether its header is an item of a list, so that dashes below it make only an inner list.
    pub is_an_item: bool,
    pub takes: Takes,
}

/// Which of the rows below an open block takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    All,
    /// Bare names, as the ladder of `21-15-9 thrusters` does.
    Names,
    /// Those with this letter, as in `A1.` and `A2.`.
    Pair(u32),
    /// Those that open with a letter.
    Letters,
    /// Only the rest of its own row.
    Row,
}

/// What ends a block.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Then,
    Header,
    Other,
}

pub struct Outline<'a, 'b> {
    pub ledger: &'b mut Ledger<'a>,
    pub done: Vec<Section>,
    pub section: Section,
    pub frames: Vec<Frame>,
    /// Where in the section the latest workout begins, and the first that only rests part from it.
    pub workout: usize,
    pub linked: usize,
    /// The lift, or the complex, of sets that name none.
    pub subject: Vec<Exercise>,
    pub is_subject_used: bool,
    /// The prefixes that wait for the next work, such as `Then` and `Buy-in:`.
    pub prefixes: Vec<Clause>,
    /// Set while the lines are advice, or optional.
    pub mode: Option<Says>,
    /// The end of the latest window on the clock, and where in the section the work after it begins.
    pub window: (Millis, usize),
    pub conversions: Vec<Conversion>,
    /// That of the line that is being placed.
    pub layout: Layout,
    pub shares_row: bool,
    /// That of the latest line of work before it.
    pub indent_above: u32,
    /// Whether the latest level is about one step alone.
    pub is_for_one_step: bool,
    pub has_level: bool,
    /// Whether the latest label is only `Men`, whose loads go to steps that have none.
    pub keeps_loads: bool,
    /// Amounts on a line of their own, which wait for the header below.
    pub pending: Option<Box<Exercise>>,
    /// The score lines of the latest workout.
    pub scores: Vec<Span>,
    /// The lines below it.
    pub ahead: &'b [Line],
}

impl<'b> Outline<'_, 'b> {
    /// The block that is `depth` nodes down the end of the section.
    pub fn at(&mut self, depth: usize) -> &mut Block {
        let mut block = &mut self.section.root;
        for _ in 0..depth {
            if block.body.last().and_then(Node::block).is_some() {
                block = block.body.last_mut().and_then(Node::block_mut).expect("it was just seen");
            }
        }
        block
    }

    /// The innermost open block, or else the section.
    pub fn top(&mut self) -> &mut Block {
        self.at(self.frames.len())
    }

    /// The open blocks, outermost first.
    pub fn open(&self) -> impl Iterator<Item = &Block> {
        self.trail().take(self.frames.len())
    }

    /// The last node of the section, the last of that, and so on while they are blocks.
    pub fn trail(&self) -> impl Iterator<Item = &Block> {
        core::iter::successors(Some(&self.section.root), |it| it.body.last()?.block()).skip(1)
    }

    /// The nodes of the section, latest first.
    pub fn nodes_above(&self) -> Rev<slice::Iter<'_, Node>> {
        self.section.root.body.iter().rev()
    }

    /// Whether a header is open that has no steps yet.
    pub fn awaits_steps(&self) -> bool {
        self.open().last().is_some_and(Block::is_empty)
    }

    /// The nodes of the latest workout.
    pub fn workout(&mut self) -> &mut [Node] {
        let body = &mut self.section.root.body;
        let start = self.workout.min(body.len());
        &mut body[start..]
    }

    /// Whether no work has come yet.
    pub fn is_at_the_start(&self) -> bool {
        self.done.is_empty() && self.section.root.body.is_empty()
    }

    /// The last movements of the latest workout, latest first.
    pub fn latest_steps(&self) -> Vec<&Exercise> {
        tree::latest(self.section.root.body.get(self.workout..).unwrap_or_default())
    }

    /// The first line of the next row, unless a blank line comes before it.
    pub fn next_row(&self) -> Option<&'b Line> {
        self.ahead.iter().take(IN_SIGHT).find(|it| !it.shares_row).filter(|it| !it.layout.after_gap)
    }

    pub fn has_prefix(&self, says: Says) -> bool {
        self.prefixes.iter().any(|it| it.says == says)
    }

    /// The lines below that are no notes, among the next few.
    pub fn next_lines(&self) -> impl Iterator<Item = &'b Line> + Clone + use<'b> {
        self.ahead.iter().take(12).filter(|it| !it.is_a_note())
    }
}
