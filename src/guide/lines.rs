//! The lines of a board: the current part, with the loops that are running at their rounds.

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::ops::Range;

use serde::Serialize;

use crate::plan::{self, PlanLine};
use crate::program::nodes::{Node, NodeId};
use crate::program::{Load, Millis, Repeat, ScoreKind, Timer};
use crate::runtime::run::{Place, Scene, StepAtHand};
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
    /// `21 Thrusters 95lb` or `Max Pullups`. A timed step's text includes its time only until the
    /// step begins, since the clock then shows it.
    pub text: String,
    /// The notes written with it.
    pub notes: Vec<String>,
    /// Whether it has been done.
    pub standing: Standing,
}

/// Whether a [`BoardLine`] is done, current or still to come in its round, or is a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// It is over.
    Done,
    /// The line is the step under way, or one movement of that step.
    Current,
    /// It is yet to be done.
    ToCome,
    /// It is the count of a loop that is running, such as `21-15-9 reps`.
    Heading,
}

/// The lines of the board, and the text of the step that follows the open one.
pub(super) fn with_next(runtime: &Runtime) -> (Vec<BoardLine>, Option<String>) {
    let is_at_work = |step: StepAtHand<'_>| {
        let node = step.node();
        !node.is_rest() && (!node.work.is_empty() || step.scene().interrupt().is_some())
    };
    let scene = runtime.scene();
    let mut writer = Writer::new(runtime, scene, scene.step());
    if runtime.status() != Status::Ready {
        writer.part();
    }
    let mut looks_ahead = !scene.step().is_some_and(is_at_work) && !writer.is_in_mid_round();
    if looks_ahead {
        writer.lines.clear();
        scene.step().into_iter().for_each(|step| writer.open_step(step, 0));
    }
    let (mut ahead, mut next) = (scene.ahead(), None);
    for _ in 0..MOST_RESTS {
        let Some(step) = ahead.next_step() else { break };
        next.get_or_insert_with(|| in_one_line(step));
        if looks_ahead && is_at_work(step) {
            let mut coming = Writer::new(runtime, step.scene(), None);
            coming.part();
            writer.lines.append(&mut coming.lines);
            looks_ahead = false;
        }
        if !looks_ahead {
            break;
        }
    }
    let mut lines = writer.lines;
    let current = lines.iter().position(|it| it.standing == Standing::Current).unwrap_or(0);
    lines.drain(
        ..current.saturating_sub(MOST_LINES / 4).min(lines.len().saturating_sub(MOST_LINES)),
    );
    lines.truncate(MOST_LINES);
    (lines, next)
}

/// The text of a `step` that is yet to begin.
pub(super) fn in_one_line(step: StepAtHand<'_>) -> String {
    let node = step.node();
    let movements = step.tallies().map(|it| movement_text(node, it.picked, None, Standing::ToCome));
    let text = movements.reduce(|all, it| all + " + " + &it);
    text.unwrap_or_else(|| rest_text(node, step.briefing))
}

/// The text of a rest that is yet to begin.
fn rest_text(node: &Node, briefing: Briefing) -> String {
    // A length that the run has worked out is given as its countdown will first show it.
    let whole = |it: Millis| Timer::Countdown(Millis::from_secs(it.as_millis().div_ceil(1000)));
    let timer = briefing.length.map(whole).or(node.timer_in(briefing.round));
    timer.map(|it| plan::rest(it, node.takes_what_is_left())).unwrap_or_default()
}

/// The text of one movement of `step`, with any `load` in the place of the written one.
fn movement_text(
    step: &Node,
    picked: Picked<'_>,
    load: Option<Load>,
    standing: Standing,
) -> String {
    let words = picked.plainly_with(load);
    match (picked.length().filter(|_| standing == Standing::ToCome), words.is_empty()) {
        (None, true) => "Work".into(),
        (None, false) => words,
        (Some(length), true) => length.to_string(),
        (Some(_), false) if step.takes_what_is_left() => words + " until the time is up",
        (Some(length), false) => format!("{length} {words}"),
    }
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
    scene: Scene<'a>,
    /// The open step, unless the run is only on its way to the scene.
    current: Option<StepAtHand<'a>>,
    /// The work steps of the part.
    part: Range<u32>,
    is_for_time: bool,
    lines: Vec<BoardLine>,
    has_work_to_come: bool,
}

impl<'a> Writer<'a> {
    fn new(runtime: &'a Runtime, scene: Scene<'a>, current: Option<StepAtHand<'a>>) -> Self {
        let (resolved, work) = (runtime.resolved(), scene.work());
        let kind = resolved.part_holding(work).map(|it| it.kind);
        let (part, is_for_time) = (resolved.part_around(work), kind == Some(ScoreKind::Time));
        Self {
            runtime,
            scene,
            current,
            part,
            is_for_time,
            lines: Vec::new(),
            has_work_to_come: false,
        }
    }

    fn node(&self, id: NodeId) -> &'a Node {
        &self.runtime.resolved().nodes()[id]
    }

    /// Whether the open step stands among the lines, with work after it.
    fn is_in_mid_round(&self) -> bool {
        self.has_work_to_come && self.lines.iter().any(|it| it.standing == Standing::Current)
    }

    fn part(&mut self) {
        if let Some(sequence) = self.scene.interrupt() {
            self.round(&sequence, &[], 0, Around::Rounds);
        }
        if let [outermost, inner @ ..] = &Vec::from_iter(self.scene.places())[..] {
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
            let text = plan::count_of(self.runtime.resolved(), node);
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
                && (shows_all || position == place.done || child.is_a_step())
        };
        let first = place.done.saturating_sub(MOST_LINES as u32);
        let children = (0..).zip(node.children()).skip(first as usize).filter(is_shown);
        let children: Vec<(u32, NodeId)> = children.take(2 * MOST_LINES).collect();
        let around = if children.len() > 1 { around.max(Around::Steps) } else { around };
        for (position, id) in children {
            let standing = if position < place.done { Standing::Done } else { Standing::ToCome };
            match (inside, self.current) {
                ([running, inside @ ..], _) if running.node == id => {
                    self.round(running, inside, depth, around)
                }
                (_, Some(step)) if step.id() == id => self.open_step(step, depth),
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
        let lines = plan::lines_of(self.runtime.resolved(), id);
        for PlanLine { depth: own, text, notes, .. } in lines {
            self.line(depth + own, text, notes, standing);
        }
    }

    /// Its amounts are less those of its earlier pieces, and its load is the one on the bar.
    fn open_step(&mut self, step: StepAtHand<'a>, depth: u32) {
        let (history, work) = (self.runtime.history(), step.node().work.start);
        let lifted = |tally: Tally<'a>| {
            let carried = || history.carried_load(&tally.picked, work, step.number());
            (tally.picked, tally.reported.load.or_else(carried))
        };
        let movements = step.tallies().map(lifted);
        self.movements(step.node(), movements, step.briefing, depth, Standing::Current);
    }

    fn step(&mut self, id: NodeId, briefing: Briefing, depth: u32, standing: Standing) {
        let node = self.node(id);
        self.has_work_to_come |= standing == Standing::ToCome && !node.work.is_empty();
        let movements = pick(self.runtime.resolved(), node, briefing).map(|it| (it, None));
        self.movements(node, movements, briefing, depth, standing);
    }

    fn movements(
        &mut self,
        node: &Node,
        movements: impl Iterator<Item = (Picked<'a>, Option<Load>)>,
        briefing: Briefing,
        depth: u32,
        standing: Standing,
    ) {
        let mut notes = node.notes().to_vec();
        if node.is_rest() {
            let is_to_come = standing == Standing::ToCome;
            let text = if is_to_come { rest_text(node, briefing) } else { "Rest".into() };
            return self.line(depth, text, notes, standing);
        }
        for (picked, load) in movements {
            notes.extend(picked.movement.note.clone());
            let text = movement_text(node, picked, load, standing);
            self.line(depth, text, core::mem::take(&mut notes), standing);
        }
    }

    fn line(&mut self, depth: u32, text: String, notes: Vec<String>, standing: Standing) {
        self.lines.push(BoardLine { depth, text, notes, standing });
    }
}
