//! Goes through a program once, and writes a line for each header and each step.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use serde::Serialize;

use super::duration::PlanDuration;
use super::header::Header;
use super::step;
use super::words::joined;
use crate::program::nodes::{Content, Node, NodeId, Outset, Times};
use crate::program::{Loop, Millis, Movement, Section, Work};
use crate::resolved::Resolved;
use crate::runtime::work::{Briefing, pick};

/// One section of a [`Plan`](super::Plan).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlanSection {
    /// The section's heading as written, without any planned time.
    pub label: Option<String>,
    /// The time that the coach set aside for the section. It is a plan, and not a timer.
    pub planned_ms: Option<Millis>,
    /// Whether the section's work is scored. A warm-up's is not.
    pub scored: bool,
    /// The notes written with its heading.
    pub notes: Vec<String>,
    /// What to do, in order.
    pub lines: Vec<PlanLine>,
    /// How long the section's work and rests last, without the changeover rest before it.
    pub duration: PlanDuration,
}

/// A header or a step of a [`Plan`](super::Plan).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlanLine {
    /// How many headers it stands under, within its section.
    pub depth: u32,
    /// `3 rounds for time`, `21 Thrusters at 95lb` and the like.
    pub text: String,
    /// The notes written with it, and the options of a choice that were not taken.
    pub notes: Vec<String>,
    /// The [path](crate::Program::statement) of its statement. A loop may have several lines.
    pub path: Vec<usize>,
}

pub(super) fn sections(resolved: &Resolved) -> Vec<PlanSection> {
    let mut writer = Writer { resolved, lines: Vec::new(), path: Vec::from([0]) };
    let mut outset = Outset::first();
    let write = |(Section { label, planned_ms, scored }, ids): (Section, Vec<NodeId>)| {
        let mut times = Times::default();
        for &id in &ids {
            let took = resolved.timing().statement(id, &outset);
            outset.count(&resolved.nodes()[id], took);
            times = times.plus(took);
        }
        let (first, mut notes) = (&resolved.nodes()[ids[0]], Vec::new());
        if first.section().is_some() {
            notes = first.notes().into();
            writer.path.push(0);
            first.children().for_each(|id| writer.statement(id, 0, ""));
            writer.path.pop();
            writer.move_on();
        } else {
            ids.into_iter().for_each(|id| writer.statement(id, 0, ""));
        }
        let (lines, duration) = (mem::take(&mut writer.lines), PlanDuration::of(times));
        PlanSection { label, planned_ms, scored, notes, lines, duration }
    };
    resolved.nodes().by_section().into_iter().map(write).collect()
}

/// The lines of the one statement at `id`, which have no paths.
pub(crate) fn lines_of(resolved: &Resolved, id: NodeId) -> Vec<PlanLine> {
    let mut writer = Writer { resolved, lines: Vec::new(), path: Vec::new() };
    writer.statement(id, 0, "");
    writer.lines
}

/// A note for each option that the step at `id` offers and the athlete has not taken.
fn other_options(resolved: &Resolved, id: NodeId) -> impl Iterator<Item = String> {
    let (written, taken) =
        (resolved.program().nodes()[id].movements(), resolved.nodes()[id].movements());
    written.iter().zip(taken).flat_map(|(choice, taken)| {
        let options =
            choice.options().map(|it| Movement { alternatives: Vec::new(), ..it.clone() });
        options
            .filter(move |it| it != taken)
            .map(|it| format!("or {}", Movement { note: None, ..it }))
    })
}

struct Writer<'a> {
    resolved: &'a Resolved,
    lines: Vec<PlanLine>,
    /// That of the statement that is being written. It stays empty where no paths are wanted.
    path: Vec<usize>,
}

impl Writer<'_> {
    fn move_on(&mut self) {
        self.path.last_mut().into_iter().for_each(|position| *position += 1);
    }

    /// `interval` is the one that the statement has to itself, if any, such as `Minute 2`.
    fn statement(&mut self, id: NodeId, depth: u32, interval: &str) {
        let node = &self.resolved.nodes()[id];
        let first = self.lines.len();
        match &node.content {
            Content::Loop(looped) => self.block(node, looped, depth, interval),
            _ => {
                self.step(node, depth, |words| joined(": ", &[interval, words]));
                self.lines[first].notes.extend(other_options(self.resolved, id));
            }
        }
        // A bare sequence has no line of its own, so its notes go to the first one in it.
        let notes = &mut self.lines[first].notes;
        let mut own = core::mem::replace(notes, node.notes().into());
        notes.append(&mut own);
        self.move_on();
    }

    fn block(&mut self, node: &Node, looped: &Loop, mut depth: u32, interval: &str) {
        let header = Header::new(self.resolved, node, looped);
        let label = looped.label.as_deref().unwrap_or_default();
        let heading = joined(": ", &[interval, label, &header.words()]);
        let mut above = [heading, header.vest()].into_iter().filter(|it| !it.is_empty());
        if let Some(first) = above.next() {
            self.line(depth, first, Vec::new());
            depth += 1;
        }
        above.for_each(|vest| self.line(depth, vest, Vec::new()));

        // A line that the header adds among its steps has the path of the loop.
        let own = self.path.len();
        let heading = |writer: &mut Self, text| {
            let path = writer.path[..own].into();
            writer.lines.push(PlanLine { depth, text, notes: Vec::new(), path });
        };
        self.path.extend((own > 0).then_some(0));
        for (number, child) in (1..).zip(node.children()) {
            header.stage(number).into_iter().for_each(|it| heading(self, it));
            self.statement(child, depth, &header.interval(number));
        }
        if let Some(between) = node.rest_between().map(|it| &self.resolved.nodes()[it]) {
            if header.repeats() {
                self.step(between, depth, |it| format!("{it} between rounds"));
            }
            self.move_on();
        }
        if let Some((sequence, trigger)) = node.interrupt() {
            heading(self, Header::interrupt(trigger));
            let steps = self.resolved.nodes()[sequence].children();
            steps.for_each(|step| self.statement(step, depth + 1, ""));
        }
        self.path.truncate(own);
    }

    fn step(&mut self, node: &Node, depth: u32, worded: impl FnOnce(&str) -> String) {
        let movements = || pick(self.resolved, node, Briefing::FIRST);
        let takes_what_is_left = node.takes_what_is_left();
        let words = match &node.content {
            Content::Rest(rest) => step::rest(rest.timer, takes_what_is_left),
            _ => {
                let words = movements().map(|it| step::work(&it, takes_what_is_left));
                let flag = |is_set: fn(&Work) -> bool, words| {
                    if node.as_work().is_some_and(is_set) { words } else { "" }
                };
                let work = words.collect::<Vec<_>>().join(" + ");
                let order = flag(|it| it.any_order, "in any order");
                joined(", ", &[&work, order, flag(|it| it.tiebreak, "whose time is the tiebreak")])
            }
        };
        let notes = movements().filter_map(|it| it.movement.note.clone()).collect();
        self.line(depth, worded(&words), notes);
    }

    fn line(&mut self, depth: u32, text: String, notes: Vec<String>) {
        self.lines.push(PlanLine { depth, text, notes, path: self.path.clone() });
    }
}
