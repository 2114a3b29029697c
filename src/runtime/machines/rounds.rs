//! The bookkeeping that all loops share. It records what a machine decides, and decides nothing.

use super::{Command, Cx, Signal, Stopwatch};
use crate::runtime::compile::Inheritance;
use crate::runtime::cursor::Cursor;
use crate::runtime::ledger::{RecordEntry, RecordId, RecordStatus};
use crate::runtime::{Ending, EventKind};

#[derive(Clone, Debug)]
pub(in crate::runtime) struct Rounds {
    pub cursor: Cursor,
    /// How many rounds there are, if that is fixed.
    pub total: Option<u32>,
    /// What the current child is compiled with.
    pub bequest: Inheritance,
    pub cap: Option<Stopwatch>,
    /// A plain sequence has one round, which nobody hears of.
    pub is_sequence: bool,
    /// The record that this loop's own records sit in.
    parent: Option<RecordId>,
    is_record_open: bool,
}

impl Rounds {
    pub fn new(groups: u32, total: Option<u32>, inherited: Inheritance) -> Self {
        Self {
            cursor: Cursor::new(groups),
            total,
            bequest: inherited,
            cap: None,
            is_sequence: false,
            parent: inherited.record,
            is_record_open: false,
        }
    }

    pub fn sequence(groups: u32, inherited: Inheritance) -> Self {
        Self { is_sequence: true, ..Self::new(groups, Some(1), inherited) }
    }

    /// The latest round that began, from 1.
    pub fn round(&self) -> u32 {
        self.bequest.context.round
    }

    /// The record of the round or interval under way.
    pub fn open_record(&self) -> Option<RecordId> {
        self.bequest.record.filter(|_| self.is_record_open)
    }

    /// Moves to child 0 and starts the cap.
    pub(super) fn mount(&mut self, context: &mut Cx<'_>) {
        self.cursor.advance();
        let cap = context.node.header().and_then(|header| header.cap);
        self.cap = cap.map(|length| context.start_timer(Some(length)));
    }

    /// Whether the cursor has passed the last round.
    pub(super) fn are_all_done(&self) -> bool {
        self.total == Some(self.cursor.rounds())
    }

    /// Moves to the next child. If that wraps, completes the round's record and says so.
    pub(super) fn advance(&mut self, context: &mut Cx<'_>) -> bool {
        self.cursor.advance();
        let wrapped = self.cursor.position() == 0;
        if wrapped {
            self.close_record(RecordStatus::Completed, context);
        }
        wrapped
    }

    /// Pushes the child at the cursor. At position 0, a round and its record begin first.
    #[inline(always)]
    pub(super) fn begin_child(&mut self, reps: Option<u32>, context: &mut Cx<'_>) {
        if self.cursor.position() == 0 && !self.is_sequence {
            self.begin_round(reps, context);
            self.begin_record(self.round(), context);
        }
        self.push_child(context);
    }

    /// The reps of the round at the cursor, if they grow.
    pub(super) fn grown_reps(&self, context: &Cx<'_>) -> Option<u32> {
        let growth = context.node.header()?.growth?;
        Some(growth.reps_after(self.cursor.rounds()))
    }

    #[inline(always)]
    pub(super) fn begin_round(&mut self, reps: Option<u32>, context: &mut Cx<'_>) {
        let (round, total_rounds) = (self.cursor.rounds() + 1, self.total);
        let handed_down = &mut self.bequest.context;
        handed_down.round = round;
        handed_down.total_rounds = total_rounds;
        handed_down.reps = reps.or(handed_down.reps);
        if round > 1 {
            let block_id = context.frame.id;
            context.emit(EventKind::RoundsChanged { block_id, round, total_rounds });
        }
    }

    #[inline(always)]
    pub(super) fn begin_record(&mut self, number: u32, context: &mut Cx<'_>) {
        self.is_record_open = true;
        self.bequest.record = Some(context.ledger.open_record(RecordEntry {
            node: context.frame.node,
            block_id: context.frame.id,
            parent: self.parent,
            number,
            start: context.now,
            end: context.now,
            status: RecordStatus::Active,
        }));
    }

    pub(super) fn close_record(&mut self, status: RecordStatus, context: &mut Cx<'_>) {
        if let Some(id) = self.open_record() {
            context.ledger.close_record(id, context.now, status);
            self.is_record_open = false;
        }
    }

    pub(super) fn push_child(&mut self, context: &mut Cx<'_>) {
        let position = self.cursor.position();
        self.bequest.context.position = position;
        context.command = Command::Push(context.node.child(position));
    }

    /// Pushes the rest between rounds, if there is one and time for it, and says so.
    pub(super) fn push_rest(&self, context: &mut Cx<'_>) -> bool {
        let rest = context.node.rest_between().filter(|_| context.has_time());
        rest.map(|rest| context.command = Command::Push(rest)).is_some()
    }

    /// Ends the loop for a cap, a stop or a cut.
    pub(super) fn interrupt(&mut self, signal: Signal, context: &mut Cx<'_>) {
        let ended = match signal {
            Signal::Cap => {
                context.timer_ran_out();
                Ending::Capped
            }
            Signal::Stop => Ending::Stopped,
            _ => Ending::Cut,
        };
        self.end(ended, context);
    }

    pub(super) fn end(&mut self, ended: Ending, context: &mut Cx<'_>) {
        let block_id = context.frame.id;
        self.close_record(RecordStatus::Cut, context);
        if !self.is_sequence {
            let (rounds, total_rounds) = (self.cursor.rounds(), self.total);
            context.emit(EventKind::RoundsComplete { block_id, rounds, total_rounds, ended });
        }
        if ended == Ending::Done {
            context.emit(EventKind::ChildrenComplete { block_id });
        }
        context.command = Command::Pop(ended);
    }
}
