//! The state that the reference model keeps as it walks through a program.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::seen::{Record, RoundEvent, SeenStep};
use super::tree::{Block, Leaf, Node, Tree};
use crate::{Ending, Input, Timer};

/// Why the walk unwinds. A level is a position in [`Walk::frames`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Bell(usize),
    /// The loop at this level ends so, and those inside it are cut.
    End(usize, Ending),
    /// The interrupt of the loop at this level begins again.
    Again(usize),
    /// All from this level in is skipped.
    Skip(usize),
    NoMoreInput,
}

/// A loop that is under way.
#[derive(Clone)]
pub struct Frame<'a> {
    pub node: &'a Node,
    pub block: &'a Block,
    pub id: usize,
    /// Its own clock, on which the next three are.
    pub clock: u32,
    pub bell: Option<u32>,
    pub cap: Option<u32>,
    pub mark: Option<u32>,
    /// What `extend` has added to its cap.
    pub extension: i32,
    /// Its count of rounds or intervals as it stands, and how many of them have begun.
    pub count: Option<u32>,
    pub begun: u32,
    pub is_interrupted: bool,
    /// The rounds that are over, and the child that is running or comes next.
    pub completed: u32,
    pub position: usize,
    pub has_begun_child: bool,
    pub is_in_round: bool,
    pub context: HandedDown,
}

impl Frame<'_> {
    pub fn is_in_last_round(&self) -> bool {
        let turns = if self.block.alternates() { self.block.children.len() as u32 } else { 1 };
        self.count.is_some_and(|it| it <= (self.completed + 1) * turns)
    }
}

/// What a loop hands down.
#[derive(Clone, Default)]
pub struct HandedDown {
    pub rounds: Vec<u32>,
    pub reps: Option<u32>,
    pub athlete: Option<u32>,
    pub record: Option<usize>,
    /// The work since the latest rest, and the last statement of that.
    pub worked: [u32; 2],
}

/// Where an AMRAP was cut.
#[derive(Clone)]
pub enum Cut {
    Loop {
        count: Option<u32>,
        completed: u32,
        position: usize,
        record: Option<usize>,
        inner: Option<Box<Cut>>,
    },
    Step {
        piece: usize,
        left: Option<u32>,
    },
}

pub struct Round<'a> {
    pub record: Record,
    pub node: &'a Node,
    /// The work of this one round or interval.
    pub work: Range<u32>,
    pub resumes: Option<usize>,
}

pub struct Walk<'a> {
    pub tree: &'a Tree,
    pub presses: VecDeque<(u32, Input)>,
    pub horizon: u32,
    pub now: u32,
    pub has_ignored: bool,
    pub frames: Vec<Frame<'a>>,
    /// The frames that wait for each interrupt.
    pub aside: Vec<Vec<Frame<'a>>>,
    /// The step of the course that is open or waits, with the first level whose cap it may fill.
    pub leaf: Option<(&'a Node, Option<usize>)>,
    /// The length of the changeover that is under way.
    pub changeover: Option<u32>,
    /// The record of the interval whose bell was last waited for.
    pub awaited: Option<usize>,
    /// When the time that is set aside for the current section ends.
    pub planned_end: u32,
    pub pressing: Option<Pressing>,
    pub leaving: Option<Leaving>,
    pub cut: Option<Box<Cut>>,
    pub relays: HashMap<usize, Option<Box<Cut>>>,
    pub loops: usize,
    pub pieces: Vec<Piece<'a>>,
    pub rounds: Vec<Round<'a>>,
    pub events: Vec<RoundEvent>,
    /// Work that is not done, and whether a cap saw to that.
    pub undone: Vec<(Range<u32>, bool)>,
    /// The rounds in which a loop that could have been finished was not.
    pub broken: Vec<usize>,
    /// The work, the time and the reps of each `finish_part`, and whether it ends on a tiebreak.
    pub credits: Vec<Credit>,
}

/// The work that one `finish_part` declared done.
pub struct Credit {
    pub work: u32,
    pub at: u32,
    pub reps: u64,
    /// The open rounds that hold all of it.
    pub rounds: Vec<usize>,
    pub ends_on_tiebreak: bool,
}

/// A step of the history, which may be one piece of several.
pub struct Piece<'a> {
    pub node: &'a Node,
    pub source: &'a Leaf,
    pub shown: SeenStep,
    pub record: Option<usize>,
    /// How many edges between sections lie before it. A changeover is in no section.
    pub section: Option<usize>,
    /// Whether it lasts for the remaining time of a clock that other work has begun.
    pub takes_what_is_left: bool,
    /// For a step of an interrupt, the first work of the loop that it breaks into.
    pub owner: Option<u32>,
    /// For each movement: what it is worth as written, what earlier pieces took, and its report.
    pub worths: Vec<Option<u32>>,
    pub taken: Vec<u32>,
    pub reported: Vec<Option<u32>>,
    pub is_credited: bool,
}

impl Piece<'_> {
    pub fn forget_short_reports(&mut self) {
        for movement in 0..self.worths.len() {
            let left = self.left(movement);
            self.reported[movement].take_if(|reps| Some(*reps) < left);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.is_credited || matches!(self.shown.end, Some((_, Ending::Done | Ending::Expired)))
    }

    pub fn left(&self, movement: usize) -> Option<u32> {
        Some(self.worths[movement]?.saturating_sub(self.taken[movement]))
    }

    pub fn step(&self) -> SeenStep {
        let done = self.source.movements.iter().enumerate().map(|(index, movement)| {
            let as_written = self.left(index).filter(|_| self.is_finished());
            (movement.name.clone(), self.reported[index].or(as_written).unwrap_or(0))
        });
        SeenStep { done: done.collect(), ..self.shown.clone() }
    }
}

/// A `finish_round` that goes on pressing while all this stays the same.
#[derive(PartialEq)]
pub struct Pressing {
    pub level: usize,
    pub amrap: Option<usize>,
    pub round: (usize, Option<usize>, u32),
}

/// A `finish_part` or a `skip_part` on its way to the end of the part.
#[derive(Default)]
pub struct Leaving {
    /// The outermost level that the part fills, and how many statements after that one.
    pub level: usize,
    pub followers: usize,
    pub finishes: bool,
    pub work: u32,
    /// The rounds that each frame had completed at the press.
    pub completed: Vec<(usize, u32)>,
    /// The records that have ended on the way, each with how many steps there had been by then.
    pub records: Vec<(usize, usize)>,
    /// The timer of each step of work.
    pub timers: Vec<Option<Timer>>,
    pub reps: u64,
    pub ends_on_tiebreak: bool,
}

impl Leaving {
    pub fn completed_by(&self, frame: usize) -> Option<u32> {
        self.completed.iter().find(|it| it.0 == frame).map(|it| it.1)
    }

    pub fn note_round(&mut self, record: usize) {
        self.records.push((record, self.timers.len()));
    }

    pub fn count(&mut self, node: &Node, step: &Leaf, reps: u64) {
        if !node.work.is_empty() {
            self.timers.push(step.timer);
            (self.reps, self.ends_on_tiebreak) = (self.reps + reps, step.is_a_tiebreak);
        }
    }
}

/// Why a wait is over.
pub enum Woken {
    Ended(Ending),
    /// The interrupt of the loop at this level breaks in.
    Interrupted(usize),
    /// The whole part is declared done.
    Finished,
}
