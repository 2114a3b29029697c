//! Goes through a program once, and writes a line for each header and each step.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;

use super::header::Header;
use super::step;
use super::words::joined;
use crate::program::nodes::{Content, Node, NodeId};
use crate::program::{Loop, Millis, Program, Section, Work};
use crate::runtime::Options;
use crate::runtime::work::{Briefing, pick};

/// One section of a [`Plan`](super::Plan).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PlanSection {
    /// Its heading as written, less any time.
    pub label: Option<String>,
    /// The time set aside for it, which is no timer.
    pub planned_ms: Option<Millis>,
    /// Whether its work counts, as that of a warm-up does not.
    pub scored: bool,
    /// The notes written with its heading.
    pub notes: Vec<String>,
    /// What to do, in order.
    pub lines: Vec<PlanLine>,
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
    /// The notes written with it.
    pub notes: Vec<String>,
}

pub(super) fn sections(program: &Program, options: &Options) -> Vec<PlanSection> {
    let write = |(Section { label, planned_ms, scored }, mut ids): (Section, Vec<NodeId>)| {
        let (first, mut notes) = (&program.nodes()[ids[0]], Vec::new());
        if first.section().is_some() {
            (ids, notes) = (first.children().collect(), first.notes().into());
        }
        let mut writer = Writer { program, options, lines: Vec::new() };
        ids.into_iter().for_each(|id| writer.statement(id, Setting::default(), ""));
        PlanSection { label, planned_ms, scored, notes, lines: writer.lines }
    };
    program.nodes().by_section().into_iter().map(write).collect()
}

/// The lines of the one statement at `id`.
pub(crate) fn lines_of(program: &Program, id: NodeId, options: &Options) -> Vec<PlanLine> {
    let mut writer = Writer { program, options, lines: Vec::new() };
    writer.statement(id, Setting::default(), "");
    writer.lines
}

/// Where a statement stands.
#[derive(Clone, Copy, Default)]
struct Setting {
    depth: u32,
    /// The shortest cap, AMRAP or interval around it.
    clock: Option<Millis>,
    /// Whether a step comes before it on that clock.
    is_clock_used: bool,
}

impl Setting {
    /// The setting of the first statement under `header`, at the same depth.
    fn on_the_clock_of(self, header: &Loop) -> Self {
        match header.shortest_clock() {
            Some(own) if self.clock.is_none_or(|outer| own < outer) => {
                Self { clock: Some(own), is_clock_used: false, ..self }
            }
            _ => self,
        }
    }

    /// The length of a timer that stands for the remaining time. A step that has the whole clock
    /// is plainer with its length.
    fn remaining_time(self) -> Option<Millis> {
        self.clock.filter(|_| self.is_clock_used)
    }
}

struct Writer<'a> {
    program: &'a Program,
    options: &'a Options,
    lines: Vec<PlanLine>,
}

impl Writer<'_> {
    /// `interval` is the one that the statement has to itself, if any, such as `Minute 2`.
    fn statement(&mut self, id: NodeId, setting: Setting, interval: &str) {
        let node = &self.program.nodes()[id];
        let first = self.lines.len();
        match &node.content {
            Content::Loop(looped) => self.block(node, looped, setting, interval),
            _ => self.step(node, setting, |words| joined(": ", &[interval, words])),
        }
        // A bare sequence has no line of its own, so its notes go to the first one in it.
        self.lines[first].notes.splice(0..0, node.notes().iter().cloned());
    }

    fn block(&mut self, node: &Node, looped: &Loop, setting: Setting, interval: &str) {
        let header = Header::new(self.program, node, looped, self.options);
        let label = looped.label.as_deref().unwrap_or_default();
        let mut setting = setting.on_the_clock_of(looped);
        let heading = joined(": ", &[interval, label, &header.words()]);
        let mut above = [heading, header.vest()].into_iter().filter(|it| !it.is_empty());
        if let Some(first) = above.next() {
            self.line(setting, first, Vec::new());
            setting.depth += 1;
        }
        above.for_each(|vest| self.line(setting, vest, Vec::new()));

        for (number, child) in (1..).zip(node.children()) {
            header.stage(number).into_iter().for_each(|it| self.line(setting, it, Vec::new()));
            self.statement(child, setting, &header.interval(number));
            setting.is_clock_used |= !node.alternates();
        }
        if let Some(between) = node.rest_between().filter(|_| header.repeats()) {
            let setting = Setting { clock: None, ..setting };
            self.step(&self.program.nodes()[between], setting, |it| format!("{it} between rounds"));
        }
        if let Some((sequence, trigger)) = node.interrupt() {
            self.line(setting, Header::interrupt(trigger), Vec::new());
            self.statement(
                sequence,
                Setting { depth: setting.depth + 1, ..Setting::default() },
                "",
            );
        }
    }

    fn step(&mut self, node: &Node, setting: Setting, worded: impl FnOnce(&str) -> String) {
        let movements = || pick(self.program, node, Briefing::FIRST, self.options);
        let remaining = setting.remaining_time();
        let words = match &node.content {
            Content::Rest(rest) => step::rest(rest.timer, remaining),
            _ => {
                let words = movements().map(|it| step::work(&it, remaining, self.options.division));
                let flag = |is_set: fn(&Work) -> bool, words| {
                    if node.as_work().is_some_and(is_set) { words } else { "" }
                };
                let work = words.collect::<Vec<_>>().join(" + ");
                let order = flag(|it| it.any_order, "in any order");
                joined(", ", &[&work, order, flag(|it| it.tiebreak, "whose time is the tiebreak")])
            }
        };
        let notes = movements().filter_map(|it| it.movement.note.clone()).collect();
        self.line(setting, worded(&words), notes);
    }

    fn line(&mut self, Setting { depth, .. }: Setting, text: String, notes: Vec<String>) {
        self.lines.push(PlanLine { depth, text, notes });
    }
}
