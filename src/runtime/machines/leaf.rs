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
//! `extend` moves its countdown, and changes no state.
//!
//! One is begun and ended by every press, and it has no children, so it is a plain `match`.

use super::signal::{Command, Cx, Signal};
use crate::program::Timer;
use crate::runtime::books::{Detail, Piece, StepEntry};
use crate::runtime::{Ending, EventKind};

#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    /// What it writes in the ledger.
    pub entry: StepEntry,
    pub detail: Detail,
    /// The number of its latest piece.
    pub number: u32,
    pub is_locked: bool,
    state: State,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Skippable,
    Locked,
    Aside,
    Done,
}

impl Leaf {
    /// Begins the step of `entry`, which `set_up` may then make more than a plain one.
    #[inline]
    pub fn begin(mut entry: StepEntry, context: &mut Cx<'_>) -> Self {
        let number = open_piece(&mut entry, context);
        Self { entry, detail: Detail::default(), number, is_locked: false, state: State::Skippable }
    }

    /// Gives it its `detail` and its `timer`, which is never in proportion by now.
    pub fn set_up(&mut self, detail: Detail, timer: Option<Timer>, context: &mut Cx<'_>) {
        self.is_locked = matches!(timer, Some(Timer::Locked(_)));
        self.state = self.take_detail(detail, context);
        if let (Some(timer), None) = (timer, context.block.timers.own()) {
            context.start_timer(timer.countdown());
        }
    }

    #[inline]
    pub fn handle(&mut self, signal: Signal, context: &mut Cx<'_>) {
        use State::{Aside, Locked, Skippable};
        #[cfg(all(test, feature = "proptest"))]
        let watch = crate::proof::watch(("Leaf", &self.state), &signal);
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
            // The timer of a step for the remaining time only has to outlast the clock around it.
            (state, Signal::Extend(by)) if context.node.takes_what_is_left() => {
                context.block.timers.extend(by.max(0), context.now);
                state
            }
            (state, Signal::Extend(by)) => {
                context.extend(by);
                state
            }
            // Woken on a mark, it stays aside, since it is about to be set aside again.
            (Aside, Signal::Wake) if context.has_time() => {
                let detail = self.next_piece();
                self.number = open_piece(&mut self.entry, context);
                self.take_detail(detail, context)
            }
            (Aside, Signal::End(ending)) => done(self.end_from_outside(ending, context), context),
            (state, _) => state,
        };
        #[cfg(all(test, feature = "proptest"))]
        watch(&self.state, context.command != Command::Wait);
    }

    /// The detail of a step that carries this one on.
    pub fn next_piece(&self) -> Detail {
        let first = self.detail.resumes.map_or(self.number, |piece| piece.first);
        Detail { resumes: Some(Piece { first, previous: self.number }), ..self.detail }
    }

    fn take_detail(&mut self, detail: Detail, context: &mut Cx<'_>) -> State {
        let block_id = context.block.id;
        self.detail = detail;
        context.ledger.note_detail(detail);
        if let Some(Piece { previous, .. }) = self.detail.resumes {
            context.emit(EventKind::StepResumed { block_id, step: self.number, resumes: previous });
            if let Some(carried) = context.block.timers.own() {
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

/// Writes `entry` in the ledger as begun now, and gives its number.
#[inline(always)]
fn open_piece(entry: &mut StepEntry, context: &mut Cx<'_>) -> u32 {
    entry.start = context.now;
    let step = context.ledger.open_step(*entry);
    context.emit(EventKind::StepStarted { block_id: context.block.id, step });
    step
}

fn finish(ending: Ending, context: &mut Cx<'_>) -> State {
    context.ledger.close_step(context.now, ending);
    if context.node.facts.is_a_tiebreak {
        context.emit(EventKind::TiebreakReached { block_id: context.block.id });
    }
    done(ending, context)
}

fn done(ending: Ending, context: &mut Cx<'_>) -> State {
    context.command = Command::Pop(ending);
    State::Done
}
