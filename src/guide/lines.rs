//! The lines of a board: the current part, with the loops that are running at their rounds.

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::ops::Range;

use serde::Serialize;

use super::loads;
use crate::plan::{self, PlanLine};
use crate::program::nodes::{Content, Node, NodeId};
use crate::program::{Load, Loop, Millis, Repeat, ScoreKind, Timer};
use crate::runtime::run::{Place, Position};
use crate::runtime::work::{Briefing, Picked, Tally, pick};
use crate::runtime::{Runtime, Status};

const MOST_LINES: usize = 64;
/// How many rests in a row are looked through for the work after them.
const MOST_RESTS: usize = 8;

/// A movement, a rest or a heading of a [`Board`](super::Board).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BoardLine {
    /// How many headings it stands under.
    pub depth: u32,
    /// `21 Thrusters 95lb` or `Max Pullups`. A step has its time only until it begins, as the
    /// clock shows that.
    pub text: String,
    /// The notes written with it.
    pub notes: Vec<String>,
    /// Whether it has been done.
    pub standing: Standing,
}

/// How a [`BoardLine`] stands in its round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// It is over.
    Done,
    /// It is the open step, or one movement of that.
    Current,
    /// It is yet to be done.
    ToCome,
    /// It is the count of a loop that is running, such as `21-15-9 reps`.
    Heading,
}

pub(super) fn of(runtime: &Runtime, position: &Position) -> Vec<BoardLine> {
    let is_at_work = |position: &Position| {
        let node = position.step.map(|(id, _)| &runtime.program().nodes()[id]);
        node.is_some_and(|it| {
            !it.is_rest() && (!it.work.is_empty() || position.interrupt.is_some())
        })
    };
    let mut writer = Writer::new(runtime, position, true);
    if runtime.status() != Status::Ready {
        writer.part();
    }
    if !is_at_work(position) && !writer.is_in_mid_round() {
        writer.lines.clear();
        position.step.into_iter().for_each(|(id, _)| writer.open_step(id, 0));
        if let Some(ahead) = runtime.positions_ahead().take(MOST_RESTS).find(is_at_work) {
            let mut coming = Writer::new(runtime, &ahead, false);
            coming.part();
            writer.lines.append(&mut coming.lines);
        }
    }
    let mut lines = writer.lines;
    let current = lines.iter().position(|it| it.standing == Standing::Current).unwrap_or(0);
    lines.drain(
        ..current.saturating_sub(MOST_LINES / 4).min(lines.len().saturating_sub(MOST_LINES)),
    );
    lines.truncate(MOST_LINES);
    lines
}

pub(super) fn next(runtime: &Runtime) -> Option<String> {
    let ahead = runtime.positions_ahead().next()?;
    let (id, briefing) = ahead.step?;
    let mut writer = Writer::new(runtime, &ahead, false);
    writer.step(id, briefing, 0, Standing::ToCome);
    Some(Vec::from_iter(writer.lines.into_iter().map(|it| it.text)).join(" + "))
}

/// The most that is shown beside or around a loop.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Around {
    Nothing,
    Steps,
    Rounds,
}

struct Writer<'a> {
    runtime: &'a Runtime,
    position: &'a Position,
    /// Whether the run is at that position, and not only on its way there.
    is_there: bool,
    /// The work steps of the part.
    part: Range<u32>,
    is_for_time: bool,
    lines: Vec<BoardLine>,
    has_work_to_come: bool,
}

impl<'a> Writer<'a> {
    fn new(runtime: &'a Runtime, position: &'a Position, is_there: bool) -> Self {
        let program = runtime.program();
        let kind = program.parts().get(program.part_of(position.work)).map(|it| it.kind);
        let (part, is_for_time) =
            (program.part_around(position.work), kind == Some(ScoreKind::Time));
        Self {
            runtime,
            position,
            is_there,
            part,
            is_for_time,
            lines: Vec::new(),
            has_work_to_come: false,
        }
    }

    fn node(&self, id: NodeId) -> &'a Node {
        &self.runtime.program().nodes()[id]
    }

    /// Whether the open step stands among the lines, with work after it.
    fn is_in_mid_round(&self) -> bool {
        self.has_work_to_come && self.lines.iter().any(|it| it.standing == Standing::Current)
    }

    fn part(&mut self) {
        let Position { loops, interrupt, .. } = self.position;
        if let Some(sequence) = interrupt {
            self.round(sequence, &[], 0, Around::Rounds);
        }
        if let [outermost, inner @ ..] = &loops[..] {
            self.round(outermost, inner, 0, Around::Nothing);
        }
    }

    /// Writes the round of the loop at `place`, around the loops that run `inside` it.
    fn round(&mut self, place: &Place, inside: &[Place], mut depth: u32, around: Around) {
        let node = self.node(place.node);
        let repeat = node.header().map(|it| &it.repeat);
        // Clocks are for the timer to show, and so is the count of the only loop.
        if matches!(repeat, Some(Repeat::Scheme(_) | Repeat::Endless))
            || (matches!(repeat, Some(Repeat::Rounds(2..))) && around != Around::Nothing)
        {
            let text = plan::count_of(self.runtime.program(), node, self.runtime.options());
            self.line(depth, text, Vec::new(), Standing::Heading);
            depth += 1;
        }
        let around = if repeat == Some(&Repeat::Once) { around } else { Around::Rounds };
        // Only a race may be done to its end with no press, so other parts wait to show their loops.
        let shows_all = around == Around::Rounds || self.is_for_time;
        // What stands beside an AMRAP or an EMOM would seem a part of its round.
        let is_clocked = |id| self.node(id).header().is_some_and(|it| it.repeat.is_clocked());
        let alone = inside.first().map(|it| it.node).filter(|&it| is_clocked(it));
        let is_shown = |&(position, id): &(u32, NodeId)| {
            let child = self.node(id);
            alone.is_none_or(|it| it == id)
                && (self.is_of_part(child) || node.work.is_empty())
                && (shows_all || position == place.done || child.header().is_none())
        };
        let first = place.done.saturating_sub(MOST_LINES as u32);
        let children = (0..).zip(node.children()).skip(first as usize).filter(is_shown);
        let children: Vec<(u32, NodeId)> = children.take(2 * MOST_LINES).collect();
        let around = if children.len() > 1 { around.max(Around::Steps) } else { around };
        for (position, id) in children {
            let standing = if position < place.done { Standing::Done } else { Standing::ToCome };
            match inside {
                [running, inside @ ..] if running.node == id => {
                    self.round(running, inside, depth, around)
                }
                _ if self.is_there && self.position.step.is_some_and(|it| it.0 == id) => {
                    self.open_step(id, depth)
                }
                _ if self.node(id).header().is_some() => self.as_planned(id, depth, standing),
                _ => self.step(id, place.briefing, depth, standing),
            }
        }
    }

    /// A rest goes with the work before it.
    fn is_of_part(&self, Node { work, .. }: &Node) -> bool {
        self.part.start < work.end && work.start < self.part.end + u32::from(work.is_empty())
    }

    /// A loop that is not running has no round to show.
    fn as_planned(&mut self, id: NodeId, depth: u32, standing: Standing) {
        self.has_work_to_come |= standing == Standing::ToCome && !self.node(id).work.is_empty();
        let lines = plan::lines_of(self.runtime.program(), id, self.runtime.options());
        for PlanLine { depth: own, text, notes } in lines {
            self.line(depth + own, text, notes, standing);
        }
    }

    /// Its amounts are less those of its earlier pieces, and its load is the one on the bar.
    fn open_step(&mut self, id: NodeId, depth: u32) {
        let history = self.runtime.history();
        let number = history.steps().len() as u32;
        let lifted = |(index, tally): (usize, Tally<'a>)| {
            (
                tally.picked,
                tally.reported.load.or_else(|| loads::carried(self.runtime, number, index)),
            )
        };
        let movements = history.tallies_of(number).into_iter().enumerate().map(lifted).collect();
        self.movements(self.node(id), movements, None, depth, Standing::Current);
    }

    fn step(&mut self, id: NodeId, briefing: Briefing, depth: u32, standing: Standing) {
        let node = self.node(id);
        self.has_work_to_come |= standing == Standing::ToCome && !node.work.is_empty();
        let movements = pick(self.runtime.program(), node, briefing, self.runtime.options());
        self.movements(
            node,
            movements.map(|it| (it, None)).collect(),
            briefing.length,
            depth,
            standing,
        );
    }

    /// `length` is what a timer in proportion came to.
    fn movements(
        &mut self,
        node: &Node,
        movements: Vec<(Picked<'_>, Option<Load>)>,
        length: Option<Millis>,
        depth: u32,
        standing: Standing,
    ) {
        let is_to_come = standing == Standing::ToCome;
        let mut notes = node.notes().to_vec();
        if let Content::Rest(rest) = &node.content {
            let timer = length.map_or(rest.timer, Timer::Countdown);
            let remaining = timer.length().filter(|&it| self.is_a_clock(it));
            let text = if is_to_come { plan::rest(timer, remaining) } else { "Rest".into() };
            return self.line(depth, text, notes, standing);
        }
        for (picked, load) in movements {
            let words = picked.plainly_with(load).to_string();
            let text = match (picked.length().filter(|_| is_to_come), &*words) {
                (None, "") => "Work".into(),
                (None, words) => words.into(),
                (Some(length), "") => length.to_string(),
                (Some(length), words) if self.is_a_clock(length) => {
                    format!("{words} until the time is up")
                }
                (Some(length), words) => format!("{length} {words}"),
            };
            notes.extend(picked.movement.note.clone());
            self.line(depth, text, core::mem::take(&mut notes), standing);
        }
    }

    /// Whether a timer of that `length` stands for the remaining time of a running loop.
    fn is_a_clock(&self, length: Millis) -> bool {
        let loops = self.position.loops.iter().map(|it| self.node(it.node));
        let mut shared = loops.filter(|it| it.groups() > 1 && !it.alternates());
        shared.any(|it| it.header().and_then(Loop::shortest_clock) == Some(length))
    }

    fn line(&mut self, depth: u32, text: String, notes: Vec<String>, standing: Standing) {
        self.lines.push(BoardLine { depth, text, notes, standing });
    }
}
