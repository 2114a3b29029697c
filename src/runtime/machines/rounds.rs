//! The bookkeeping that all loop machines share: the cursor, round records, the cap and a team's
//! turns. It never picks a machine's next state.

use core::num::NonZeroU8;

use super::count::Count;
use super::cursor::Cursor;
use super::inheritance::Inheritance;
use super::signal::{Command, Cx};
use super::timers::Stopwatch;
use crate::program::nodes::Node;
use crate::program::{Millis, Team, Trigger, Turns};
use crate::runtime::books::{Amendment, LoopEntry, LoopId, RecordEntry, RecordId};
use crate::runtime::work::Briefing;
use crate::runtime::{Context, Ending, EventKind, RecordStatus};

#[derive(Clone, Copy, Debug)]
pub struct Rounds {
    pub cursor: Cursor,
    /// How many rounds there are, if that is fixed.
    pub total: Option<u32>,
    /// What the current child is compiled with.
    pub handed_down: Inheritance,
    /// A plain sequence has one round, which nobody hears of.
    pub is_sequence: bool,
    /// How the loop ends. It is not in the `done` state, as a state with data is slower to match on.
    pub(super) ending: Ending,
    /// What its records have in common, once it is mounted.
    entry: LoopId,
    /// The record of an earlier AMRAP that its first round carries on.
    resumes: Option<RecordId>,
    is_record_open: bool,
    /// Whether the step between rounds comes next, or is under way.
    owes_rest: bool,
    /// In the root of a class day: when the time that is set aside for its current section ends.
    pub planned_end: Millis,
}

/// Where a loop stands, for a later AMRAP to carry on from.
#[derive(Clone, Copy, Debug)]
pub struct ResumePoint {
    pub cursor: Cursor,
    total: Option<u32>,
    record: Option<RecordId>,
}

impl Rounds {
    /// Those of the loop at `node`, from its beginning or from the `point` where another was cut.
    pub fn new(node: &Node, inherited: Inheritance, point: Option<ResumePoint>) -> Self {
        Self {
            cursor: point.map_or(Cursor::new(node.groups()), |it| it.cursor),
            total: point.map_or(node.facts.rounds, |it| it.total),
            handed_down: inherited,
            is_sequence: node.is_sequence(),
            ending: Ending::Done,
            entry: 0,
            resumes: point.and_then(|it| it.record),
            is_record_open: false,
            owes_rest: false,
            planned_end: Millis::ZERO,
        }
    }

    pub fn resume_point(&self) -> ResumePoint {
        ResumePoint { cursor: self.cursor, total: self.total, record: self.open_record() }
    }

    /// The latest round that began, from 1.
    pub fn round(&self) -> u32 {
        self.handed_down.context.round
    }

    /// Whether no round is to come after this one.
    pub fn is_in_last(&self) -> bool {
        self.total == Some(self.cursor.rounds() + 1)
    }

    /// What it tells its children.
    pub fn briefing(&self) -> Briefing {
        let Context { round, reps, .. } = self.handed_down.context;
        Briefing { round, reps, length: None }
    }

    /// The record of the round or interval under way.
    pub fn open_record(&self) -> Option<RecordId> {
        self.handed_down.record.filter(|_| self.is_record_open)
    }

    /// Whether the next child opens a round.
    pub fn is_between_rounds(&self) -> bool {
        !self.is_record_open && !self.is_sequence
    }

    /// Whether the cursor has passed the last round.
    pub fn are_all_done(&self) -> bool {
        self.total == Some(self.cursor.rounds())
    }

    pub fn owes_rest(&self) -> bool {
        self.owes_rest
    }

    /// Its count of rounds, unless it has none or is a plain sequence.
    pub(super) fn count(&self) -> Option<Count> {
        Some(self.count_with(self.total.filter(|_| !self.is_sequence)?, self.cursor.rounds()))
    }

    /// A count of `all`, of which so many are `over` and one more may be under way.
    pub(super) fn count_with(&self, all: u32, over: u32) -> Count {
        Count { all, begun: over + u32::from(self.is_record_open) }
    }

    /// Adds a round or drops one, if it has a count.
    #[cold]
    #[inline(never)]
    pub(super) fn recount(&mut self, by: i32, context: &mut Cx<'_>) {
        if let Some(rounds) = self.count().and_then(|it| it.change(by, context)) {
            self.total = Some(rounds);
            self.handed_down.context.total_rounds = self.total;
            context.ledger.amend(Amendment::Recount { looped: self.entry, rounds });
        }
    }

    /// Moves to the first child, starts the cap and sets the first mark.
    pub(super) fn mount(&mut self, context: &mut Cx<'_>) {
        self.cursor.mount();
        let (block_id, node) = (context.block.id, context.node);
        if !self.is_sequence {
            self.handed_down.context.total_rounds = self.total;
            let (node, parent) = (context.block.node, self.handed_down.record);
            self.entry = context.ledger.open_loop(LoopEntry { node, block_id, parent });
        }
        // A loop that an AMRAP continues keeps the count that it was cut with.
        if let Some(rounds) = self.total.filter(|_| self.total != node.facts.rounds) {
            context.ledger.amend(Amendment::Recount { looped: self.entry, rounds });
        }
        if let Some(cap) = context.nodes.cap_after(node, self.stages_done()) {
            context.emit(EventKind::TimerStarted { block_id, duration_ms: Some(cap) });
            context.block.timers.set_cap(Stopwatch::new(context.now, Some(cap)));
        }
        if let Some((_, Trigger::Clock { first, .. })) = node.interrupt() {
            context.block.timers.set_mark(context.now.plus(first));
        }
    }

    /// Moves past the child that has ended and `passed_over` more, which may complete a round.
    #[inline(always)]
    pub(super) fn advance(&mut self, passed_over: u32, context: &mut Cx<'_>) {
        self.cursor.skip(1 + passed_over);
        if self.cursor.position() == 0 {
            self.close_record(RecordStatus::Completed, context);
            self.owe_rest(context);
        }
        if context.node.facts.has_handovers {
            self.end_stage(context);
        }
    }

    /// The length of the changeover that comes before the child at the cursor.
    pub fn changeover(&self, node: &Node, context: &Cx<'_>) -> Millis {
        let written = context.nodes.changeover_before(node, self.cursor.position());
        written.map_or(Millis::ZERO, |it| it.plus(self.planned_end.since(context.now)))
    }

    pub(super) fn owe_rest(&mut self, context: &Cx<'_>) {
        self.owes_rest = context.node.rest_between().is_some();
    }

    pub(super) fn end_rest(&mut self) {
        self.owes_rest = false;
    }

    /// Begins the round at the cursor and its record, unless they are under way.
    #[inline]
    pub(super) fn open_round(&mut self, context: &mut Cx<'_>) {
        if self.is_between_rounds() {
            self.begin_round(context);
            self.begin_record(self.round(), context);
        }
    }

    #[inline(always)]
    pub(super) fn begin_round(&mut self, context: &mut Cx<'_>) {
        let reps = context.node.reps_after(self.cursor.rounds());
        let (round, total_rounds) = (self.cursor.rounds() + 1, self.total);
        let handed_down = &mut self.handed_down.context;
        handed_down.round = round;
        if reps.is_some() {
            handed_down.reps = reps;
        }
        if round > 1 {
            let block_id = context.block.id;
            context.emit(EventKind::RoundsChanged { block_id, round, total_rounds });
        }
    }

    pub(super) fn begin_record(&mut self, number: u32, context: &mut Cx<'_>) {
        self.is_record_open = true;
        let entry = RecordEntry {
            looped: self.entry,
            number,
            start: context.now,
            end: context.now,
            status: RecordStatus::Active,
        };
        self.handed_down.record = Some(context.ledger.open_record(entry, self.resumes.take()));
    }

    pub(super) fn close_record(&mut self, status: RecordStatus, context: &mut Cx<'_>) {
        if let Some(id) = self.open_record() {
            context.ledger.close_record(id, context.now, status);
            self.is_record_open = false;
        }
    }

    #[inline(always)]
    pub(super) fn push_child(&mut self, context: &mut Cx<'_>) {
        let (node, position) = (context.node, self.cursor.position());
        self.handed_down.context.position = position;
        if node.facts.has_handovers {
            self.hand_over(context);
        }
        context.command = Command::Push(node.child(position));
    }

    pub(super) fn end(&mut self, context: &mut Cx<'_>) {
        let (block_id, ended) = (context.block.id, self.ending);
        let status =
            if ended == Ending::Finished { RecordStatus::Untimed } else { RecordStatus::Cut };
        self.close_record(status, context);
        if !self.is_sequence {
            let (rounds, total_rounds) = (self.cursor.rounds(), self.total);
            context.emit(EventKind::RoundsComplete { block_id, rounds, total_rounds, ended });
        }
        if ended == Ending::Done {
            context.emit(EventKind::ChildrenComplete { block_id });
        }
        context.command = Command::Pop(ended);
    }

    /// The rounds that are finished, or the statements of a sequence.
    pub fn stages_done(&self) -> u32 {
        if self.is_sequence { self.cursor.position() } else { self.cursor.rounds() }
    }

    /// Owes any changeover, and adds to the cap what the stage that has just ended earns.
    #[cold]
    #[inline(never)]
    fn end_stage(&mut self, context: &mut Cx<'_>) {
        self.owes_rest |= self.changeover(context.node, context) > Millis::ZERO;
        let is_over = self.is_sequence || self.cursor.position() == 0;
        let earned =
            is_over.then(|| self.earning(context.node, self.stages_done().checked_sub(1)?));
        if let (Some(old), Some(Some(earned))) = (context.block.timers.cap(), earned) {
            let end = old.end.plus(earned);
            context.block.timers.set_cap(Stopwatch { end, ..old });
            let (block_id, duration_ms) = (context.block.id, end.since(old.start));
            context.emit(EventKind::TimerExtended { block_id, duration_ms });
        }
    }

    /// What the cap of `node` gains when the `stage`, from 0, is finished. The last gains nothing.
    pub fn earning(&self, node: &Node, stage: u32) -> Option<Millis> {
        let header = node.header()?;
        let stages = if self.is_sequence { Some(self.cursor.groups()) } else { self.total };
        let added = header.cap_after(stage + 1)?.since(header.cap_after(stage)?);
        Some(added).filter(|&it| it > Millis::ZERO && stages != Some(stage + 1))
    }

    /// Notes when the child at the cursor is planned to end, and gives it to the athlete whose turn
    /// it is.
    #[cold]
    #[inline(never)]
    fn hand_over(&mut self, context: &mut Cx<'_>) {
        let node = context.node;
        let child = &context.nodes[node.child(self.cursor.position())];
        self.planned_end = context.now.plus(context.nodes.planned_time(child).unwrap_or_default());
        let Some(Team { size, turns: Some(turns) }) = node.header().and_then(|it| it.team) else {
            return;
        };
        let work = &child.work;
        let rounds = u64::from(self.cursor.rounds());
        let taken = match turns {
            Turns::Rounds => rounds,
            Turns::Steps => {
                rounds * node.work.len() as u64 + u64::from(work.start - node.work.start)
            }
        };
        let athlete = NonZeroU8::MIN.saturating_add((taken % u64::from(size)) as u8);
        if !work.is_empty() && self.handed_down.athlete.replace(athlete) != Some(athlete) {
            let (block_id, athlete) = (context.block.id, athlete.get().into());
            context.emit(EventKind::TurnChanged { block_id, athlete });
        }
    }
}
