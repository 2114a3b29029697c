//! The steps and rounds of a run so far, spelled out for the host.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::Serialize;

use super::remarks::{Remarks, Subject};
use crate::program::nodes::Role;
use crate::program::{Millis, Repeat, Spell, Timer, display_by_spelling};
use crate::runtime::books::{Detail, RecordEntry, StepEntry};
use crate::runtime::engine::Engine;
use crate::runtime::protocol::{Clock, ClockSpan};
use crate::runtime::work::Briefing;
use crate::runtime::{Attempt, Done, Effort, Ending, Metric, RecordStatus, Status, TimerSpan};

/// One step of work or rest.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    /// Its number in the run, from 1.
    pub number: u32,
    /// When it began.
    pub start_ms: Millis,
    /// When it ended, unless it is open.
    pub end_ms: Option<Millis>,
    /// How it ended, unless it is open.
    pub ended: Option<Ending>,
    /// Whether it is a rest, which has no movements.
    pub rest: bool,
    /// The rounds of the enclosing loops, outermost first, leaving out plain sequences.
    pub rounds: Vec<u32>,
    /// The step's timer. A work-to-rest ratio is given as the countdown that it worked out to.
    pub timer: Option<Timer>,
    /// What was prescribed.
    pub movements: Vec<Effort>,
    /// What counts as done, for each of the movements.
    pub done: Vec<Done>,
    /// The notes written with it.
    pub notes: Vec<String>,
    /// The host's latest readings during it.
    pub metrics: Vec<Metric>,
    /// The prescription on one line: `5 Pullups + 10 Pushups`, or `1:00 Rest`.
    pub text: String,
    /// The number of the earlier step that this one resumes, after an interrupt or in an AMRAP that
    /// continues. What was reported before the break is subtracted from this step's movements.
    pub resumes: Option<u32>,
    /// Whether it belongs to an interrupt, and so is not scored.
    pub interrupt: bool,
    /// Whose work it is, from 1, where partners take turns.
    pub athlete: Option<u32>,
    /// Whether its movements may be broken up and done in any order.
    pub any_order: bool,
    /// Whether the time at which it is finished decides between equal scores.
    pub tiebreak: bool,
    /// The tries at its lift, in order.
    pub attempts: Vec<Attempt>,
    /// The id of the innermost round or interval that the step is in, or that it rests after.
    pub record_id: Option<u32>,
}

/// One round or interval.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(rename = "RoundRecord"))]
#[non_exhaustive]
pub struct Record {
    /// Its number in the run, from 1.
    pub id: u32,
    /// The id of the block (the running loop) that this round or interval belongs to.
    pub block_id: u32,
    /// The id of the record of the outer round in which this record's loop runs.
    pub parent_id: Option<u32>,
    /// Round or interval. In JSON, this is `type`.
    #[serde(rename = "type")]
    pub kind: RecordKind,
    /// `Round 1` or `Interval 1`.
    pub label: String,
    /// When it began.
    pub start_ms: Millis,
    /// When it ended, unless it is active.
    pub end_ms: Option<Millis>,
    /// Whether the round or interval is under way, or else how it ended.
    pub status: RecordStatus,
    /// The host's latest readings during it.
    pub metrics: Vec<Metric>,
}

/// What a [`Record`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RecordKind {
    /// A round of a fixed, rep-scheme or time-bound loop.
    Round,
    /// An interval.
    Interval,
}

/// The steps, rounds and intervals of a run so far. Each is built only when it is asked for.
#[derive(Clone, Copy, Debug)]
pub struct History<'a> {
    pub(crate) engine: &'a Engine,
    pub(crate) remarks: &'a Remarks,
    pub(crate) clock: &'a Clock,
}

impl<'a> History<'a> {
    /// The steps begun so far, in order.
    pub fn steps(self) -> impl DoubleEndedIterator<Item = Step> + ExactSizeIterator + use<'a> {
        let entries = self.engine.ledger.steps.iter().enumerate();
        entries.map(move |(index, entry)| self.spell_past(index as u32 + 1, entry))
    }

    /// The step with this number, from 1.
    pub fn step(self, number: u32) -> Option<Step> {
        self.engine.ledger.step(number).map(|entry| self.spell_past(number, entry))
    }

    /// The rounds and intervals begun so far, in order.
    pub fn records(self) -> impl DoubleEndedIterator<Item = Record> + ExactSizeIterator + use<'a> {
        let entries = self.engine.ledger.records.iter().enumerate();
        entries.map(move |(index, entry)| self.spell_record(index as u32 + 1, entry))
    }

    /// The round or interval with this id, from 1.
    pub fn record(self, id: u32) -> Option<Record> {
        self.engine.ledger.find_record(id).map(|entry| self.spell_record(id, entry))
    }

    /// The stretches of host time in which the workout clock has run. Pauses lie between them.
    pub fn spans(self) -> Vec<TimerSpan> {
        let mut spans: Vec<_> = self.clock_spans().map(|it| it.on_host_clock()).collect();
        if let Some(last) = spans.last_mut()
            && self.clock.is_running()
            && self.engine.status == Status::Running
        {
            last.end = None;
        }
        spans
    }

    pub(crate) fn clock_spans(self) -> impl Iterator<Item = ClockSpan> {
        self.clock.spans(self.engine.now)
    }

    /// The innermost round that a step is in, or that it rests after.
    pub(crate) fn record_of(self, step: &StepEntry) -> Option<&'a RecordEntry> {
        step.record.map(|id| self.engine.ledger.record(id))
    }

    pub(crate) fn label_of(self, record: &RecordEntry) -> String {
        Round { kind: self.kind_of(record), number: record.number, total: None }.to_text()
    }

    pub(crate) fn spell(
        self,
        number: u32,
        entry: &StepEntry,
        detail: Detail,
        briefing: Briefing,
        rounds: Vec<u32>,
    ) -> Step {
        let node = &self.engine.resolved.nodes()[entry.node];
        let written = node.timer_in(briefing.round);
        let timer = detail.length.map(Timer::Countdown).or(written);
        let tallies = self.remarks.tallies(self.engine, number, entry, detail, briefing);
        let width = tallies.len();
        let (mut movements, mut done) = (Vec::with_capacity(width), Vec::with_capacity(width));
        for mut tally in tallies {
            self.apply_loads(number, entry, &mut tally);
            done.push(tally.done());
            movements.push(tally.picked.effort());
        }
        let text = match (node.is_rest(), timer.and_then(Timer::length)) {
            (true, Some(length)) => length.to_text() + " Rest",
            (true, None) => "Rest".into(),
            (false, _) if movements.len() == 1 => movements[0].text.clone(),
            (false, _) => movements.iter().map(|it| &*it.text).collect::<Vec<_>>().join(" + "),
        };
        Step {
            number,
            start_ms: entry.start,
            end_ms: entry.ended.map(|_| entry.end),
            ended: entry.ended,
            rest: node.is_rest(),
            rounds,
            timer,
            movements,
            done,
            notes: node.notes().to_vec(),
            metrics: self.remarks.metrics(Subject::Step(number)).to_vec(),
            text,
            resumes: detail.resumes.map(|piece| piece.previous),
            interrupt: node.role == Role::BreaksIn,
            athlete: entry.athlete.filter(|_| !node.work.is_empty()).map(|it| it.get().into()),
            any_order: node.as_work().is_some_and(|work| work.any_order),
            tiebreak: node.as_work().is_some_and(|work| work.tiebreak),
            attempts: self.remarks.attempts(number).to_vec(),
            record_id: entry.record.map(u32::from),
        }
    }

    fn spell_past(self, number: u32, entry: &StepEntry) -> Step {
        let Engine { ledger, .. } = self.engine;
        let around = ledger.records_around(entry.record);
        let mut rounds: Vec<u32> =
            around.map(|id| self.engine.round_of(ledger.record(id))).collect();
        rounds.reverse();
        let detail = ledger.detail(number);
        self.spell(number, entry, detail, self.engine.briefing_of(entry, detail), rounds)
    }

    fn spell_record(self, id: u32, entry: &RecordEntry) -> Record {
        let looped = self.engine.ledger.loop_of(entry);
        Record {
            id,
            block_id: looped.block_id,
            parent_id: looped.parent.map(u32::from),
            kind: self.kind_of(entry),
            label: self.label_of(entry),
            start_ms: entry.start,
            end_ms: (entry.status != RecordStatus::Active).then_some(entry.end),
            status: entry.status,
            metrics: self.remarks.metrics(Subject::Record(id)).to_vec(),
        }
    }

    fn kind_of(self, record: &RecordEntry) -> RecordKind {
        match self.engine.loop_of(record).header().map(|header| &header.repeat) {
            Some(Repeat::Intervals { .. }) => RecordKind::Interval,
            _ => RecordKind::Round,
        }
    }
}

/// The round or interval that a loop is in. It displays as `Round 2 of 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Round {
    /// Round or interval.
    pub kind: RecordKind,
    /// From 1.
    pub number: u32,
    /// How many there are, if that is fixed.
    pub total: Option<u32>,
}

impl Spell for Round {
    fn spell(&self, out: &mut impl fmt::Write) -> fmt::Result {
        out.write_str(match self.kind {
            RecordKind::Round => "Round ",
            RecordKind::Interval => "Interval ",
        })?;
        self.number.spell(out)?;
        self.total.map_or(Ok(()), |total| (" of ", total).spell(out))
    }
}

display_by_spelling!(Round);
