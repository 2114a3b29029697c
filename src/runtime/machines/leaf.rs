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

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::{Command, Cx, Reaction, Signal};
use crate::program::Timer;
use crate::runtime::ledger::{Detail, Piece, StepEntry};
use crate::runtime::{Ending, EventKind};

#[derive(Clone, Debug)]
pub(in crate::runtime) struct Leaf {
    /// What it writes in the ledger.
    pub entry: StepEntry,
    pub detail: Detail,
    /// Never in proportion, as that is worked out before the step begins.
    timer: Option<Timer>,
    /// The number of its latest piece.
    pub number: u32,
}

impl Leaf {
    /// Mounts a step. With no children to push, it needs no signal for that.
    #[inline(always)]
    pub fn begin(
        entry: StepEntry,
        detail: Detail,
        timer: Option<Timer>,
        context: &mut Cx<'_>,
    ) -> InitializedStateMachine<Self> {
        let leaf = Self { entry, detail, timer, number: 0 };
        let state = leaf.at_work();
        let mut machine = leaf.uninitialized_state_machine();
        *machine.state_mut() = state;
        machine.init_with_context(context)
    }

    /// The detail of a step that carries this one on.
    pub fn next_piece(&self) -> Detail {
        let first = self.detail.resumes.map_or(self.number, |piece| piece.first);
        Detail { resumes: Some(Piece { first, previous: self.number }), ..self.detail }
    }

    fn at_work(&self) -> State {
        if let Some(Timer::Locked(_)) = self.timer { State::locked() } else { State::skippable() }
    }

    #[inline(always)]
    fn finish(ending: Ending, context: &mut Cx<'_>) -> Reaction<State> {
        context.ledger.close_step(context.now, ending);
        if context.node().as_work().is_some_and(|work| work.tiebreak) {
            context.emit(EventKind::TiebreakReached { block_id: context.block_id });
        }
        Transition(State::done(ending))
    }

    /// Only a press for the whole part leaves a step done, of all that can end it from outside.
    fn end_from_outside(&self, ending: Ending, context: &mut Cx<'_>) -> Ending {
        if ending != Ending::Finished {
            return Ending::Cut;
        }
        context.ledger.credit_step(self.number);
        Ending::Done
    }
}

#[state_machine(initial = "State::skippable()", state(derive(Clone, Debug)))]
impl Leaf {
    #[superstate(entry_action = "open_step")]
    fn active(&mut self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        match event {
            Signal::Bell => Self::finish(Ending::Expired, context),
            Signal::SetAside => Transition(State::aside()),
            Signal::End(ending) => {
                let ending = self.end_from_outside(*ending, context);
                context.ledger.close_step(context.now, ending);
                Transition(State::done(ending))
            }
            _ => Handled,
        }
    }

    #[state(superstate = "active")]
    fn skippable(context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        let Signal::Next = event else { return Super };
        Self::finish(Ending::Done, context)
    }

    #[state(superstate = "active")]
    fn locked() -> Reaction<State> {
        Super
    }

    /// Woken on a mark, it stays here, since it is about to be set aside again.
    #[state(entry_action = "close_piece")]
    fn aside(&mut self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        match event {
            Signal::Wake if context.has_time() => {
                self.detail = self.next_piece();
                Transition(self.at_work())
            }
            Signal::End(ending) => Transition(State::done(self.end_from_outside(*ending, context))),
            _ => Handled,
        }
    }

    #[state(entry_action = "end", local_storage("ending: Ending"))]
    fn done() -> Reaction<State> {
        Handled
    }

    #[action]
    #[inline(always)]
    fn open_step(&mut self, context: &mut Cx<'_>) {
        let block_id = context.block_id;
        self.entry.start = context.now;
        self.number = context.ledger.open_step(self.entry, self.detail);
        context.emit(EventKind::StepStarted { block_id, step: self.number });
        if let Some(Piece { previous, .. }) = self.detail.resumes {
            context.emit(EventKind::StepResumed { block_id, step: self.number, resumes: previous });
        }
        match (context.timers.own(), self.timer) {
            (Some(carried), _) => {
                let duration_ms = carried.left_at(context.now);
                context.emit(EventKind::TimerStarted { block_id, duration_ms });
            }
            (None, Some(timer)) => context.start_timer(timer.countdown()),
            (None, None) => {}
        }
    }

    #[action]
    fn close_piece(context: &mut Cx<'_>) {
        context.ledger.close_step(context.now, Ending::Interrupted);
    }

    #[action]
    fn end(ending: &mut Ending, context: &mut Cx<'_>) {
        context.command = Command::Pop(*ending);
    }
}
