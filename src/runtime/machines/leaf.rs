//! The leaf: one step of work or rest. Each stay in `active` is a step of the history.
//!
//! ```text
//!          ┌ active ────────────┐  set aside
//! begin ─▶ │ skippable   locked │ ──────▶ aside
//!          └────────────────────┘ ◀──────   │
//!                    │             wake     │ end
//!  next (if skippable), bell, end           ▼
//!                    └───────────────────▶ done
//! ```
//!
//! One is begun and ended by every press, and it has no children, so it is a plain `match`.

use super::inheritance::Inheritance;
use super::signal::{Command, Cx, Signal};
use crate::program::Timer;
use crate::program::nodes::Nodes;
use crate::runtime::books::{Detail, Piece, StepEntry};
use crate::runtime::{Ending, EventKind};

#[derive(Clone, Debug)]
pub struct Leaf {
    /// What it writes in the ledger.
    pub entry: StepEntry,
    pub detail: Detail,
    /// The number of its latest piece.
    pub number: u32,
    pub is_locked: bool,
    pub(super) state: State,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum State {
    Skippable,
    Locked,
    Aside,
    Done,
}

impl Leaf {
    /// No step at all, and so one with no movements.
    pub const BLANK: Self = Self {
        entry: Inheritance::ROOT.step(Nodes::ROOT),
        detail: Detail { resumes: None, length: None },
        number: 0,
        is_locked: false,
        state: State::Done,
    };

    /// Mounts a step. Its `timer` is never in proportion, as that is worked out before it begins.
    #[inline(always)]
    pub fn begin(
        entry: StepEntry,
        detail: Detail,
        timer: Option<Timer>,
        context: &mut Cx<'_>,
    ) -> Self {
        let is_locked = matches!(timer, Some(Timer::Locked(_)));
        let mut leaf = Self { entry, detail, is_locked, ..Self::BLANK };
        leaf.state = leaf.open_piece(context);
        if let (Some(timer), None) = (timer, context.timers.own()) {
            context.start_timer(timer.countdown());
        }
        leaf
    }

    #[inline(always)]
    pub(super) fn handle(&mut self, signal: Signal, context: &mut Cx<'_>) {
        use State::{Aside, Locked, Skippable};
        self.state = match (self.state, signal) {
            (Skippable, Signal::Next) => finish(Ending::Done, context),
            (Skippable | Locked, Signal::Bell) => finish(Ending::Expired, context),
            (Skippable | Locked, Signal::SetAside) => {
                context.ledger.close_step(context.now, Ending::Interrupted);
                Aside
            }
            (Skippable | Locked, Signal::End(ending)) => {
                let ending = self.end_from_outside(ending, context);
                context.ledger.close_step(context.now, ending);
                done(ending, context)
            }
            // Woken on a mark, it stays aside, since it is about to be set aside again.
            (Aside, Signal::Wake) if context.has_time() => {
                self.detail = self.next_piece();
                self.open_piece(context)
            }
            (Aside, Signal::End(ending)) => done(self.end_from_outside(ending, context), context),
            (state, _) => state,
        };
    }

    /// The detail of a step that carries this one on.
    pub fn next_piece(&self) -> Detail {
        let first = self.detail.resumes.map_or(self.number, |piece| piece.first);
        Detail { resumes: Some(Piece { first, previous: self.number }), ..self.detail }
    }

    #[inline(always)]
    fn open_piece(&mut self, context: &mut Cx<'_>) -> State {
        let block_id = context.block_id;
        self.entry.start = context.now;
        self.number = context.ledger.open_step(self.entry, self.detail);
        context.emit(EventKind::StepStarted { block_id, step: self.number });
        if let Some(Piece { previous, .. }) = self.detail.resumes {
            context.emit(EventKind::StepResumed { block_id, step: self.number, resumes: previous });
            if let Some(carried) = context.timers.own() {
                let duration_ms = carried.left_at(context.now);
                context.emit(EventKind::TimerStarted { block_id, duration_ms });
            }
        }
        if self.is_locked { State::Locked } else { State::Skippable }
    }

    /// Only a press for the whole part leaves a step done, of all that can end it from outside.
    fn end_from_outside(&self, ending: Ending, context: &mut Cx<'_>) -> Ending {
        if ending != Ending::Finished {
            return Ending::Cut;
        }
        context.ledger.credit_step(self.number, true);
        Ending::Done
    }
}

#[inline(always)]
fn finish(ending: Ending, context: &mut Cx<'_>) -> State {
    context.ledger.close_step(context.now, ending);
    if context.node.as_work().is_some_and(|work| work.tiebreak) {
        context.emit(EventKind::TiebreakReached { block_id: context.block_id });
    }
    done(ending, context)
}

fn done(ending: Ending, context: &mut Cx<'_>) -> State {
    context.command = Command::Pop(ending);
    State::Done
}
