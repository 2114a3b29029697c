//! `20:00 AMRAP`: rounds until the time is up.
//!
//! ```text
//!            ┌ running ───────────────────────────────────────────────┐
//!            │ ┌ on_course ───────────┐  mark, penalty          mark  │
//! pending ─▶ │ │ working ◀─▶ resting  │ ────────▶ interrupted ──────┐ │ ─▶ done
//!    │       │ │    ▲           ▲     │ ◀────────   ▲     ▲─────────┘ │
//!    │       │ │    └─▶ held ◀──┘     │ child done  │                 │
//!    │       │ └──────────────────────┘             │                 │
//!    │       └──────────────────────────────────────┼─────────────────┘
//!    └─────────────── an interrupt at 0:00 ─────────┘
//! ```
//!
//! It is done at its bell, or when its cap, a press or an enclosing block ends it.
//! Anywhere in `running`, `extend` moves its bell. It has no count to change.

use statig::Outcome::{Handled, Super, Transition};

use super::rounds::Rounds;
use super::signal::{Cx, Phase, Reaction, Signal};
use super::statechart::statechart;
use crate::program::Millis;
use crate::runtime::Ending;

#[derive(Clone, Copy, Debug)]
pub struct TimeBound {
    pub rounds: Rounds,
    pub length: Millis,
}

statechart! {
    TimeBound:
    superstates {
        Running => running, entry mount;
        OnCourse in Running => on_course;
    }
    states {
        Pending => pending;
        Working in OnCourse => working, entry begin_child;
        Resting in OnCourse => resting, entry begin_rest;
        Held in OnCourse => held;
        Interrupted in Running => interrupted, entry break_in, exit break_off;
        Done => done, entry end;
    }
}

impl TimeBound {
    fn pending(&self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        match event {
            Signal::Mount if context.opens_with_interrupt() => Transition(State::Interrupted),
            Signal::Mount => Transition(State::Working),
            _ => Handled,
        }
    }

    fn running(&mut self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        match *event {
            Signal::Bell => return Transition(self.done_as(Ending::Expired)),
            Signal::End(ending) => return Transition(self.done_as(ending)),
            Signal::Extend(by) => context.extend(by),
            Signal::Announce => context.announce_interrupt(),
            _ => {}
        }
        Handled
    }

    fn on_course(&self, _: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        let (Signal::Mark | Signal::Penalty) = event else { return Super };
        Transition(State::Interrupted)
    }

    fn working(&mut self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        let Signal::ChildDone = event else { return Super };
        self.rounds.advance(0, context);
        self.work_on(context)
    }

    fn resting(&mut self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        let Signal::ChildDone = event else { return Super };
        self.rounds.end_rest();
        Transition(self.carry_on(context))
    }

    /// A child ended on a deadline, which must fire before anything more begins.
    fn held(&mut self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        let Signal::Wake = event else { return Super };
        Transition(self.carry_on(context))
    }

    fn interrupted(&mut self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        match event {
            Signal::ChildDone => Transition(self.carry_on(context)),
            Signal::Mark => Transition(State::Interrupted),
            _ => Super,
        }
    }

    fn done(&self, _: &mut Cx<'_>, _: &Signal) -> Reaction<State> {
        Handled
    }

    fn mount(&mut self, context: &mut Cx<'_>) {
        self.rounds.mount(context);
        context.start_timer(Some(self.length));
        self.rounds.open_round(context);
    }

    #[inline(always)]
    fn begin_child(&mut self, context: &mut Cx<'_>) {
        self.rounds.open_round(context);
        self.rounds.push_child(context);
    }

    fn begin_rest(&self, context: &mut Cx<'_>) {
        context.begin_rest();
    }

    fn break_in(&self, context: &mut Cx<'_>) {
        context.begin_interrupt();
    }

    fn break_off(&self, context: &mut Cx<'_>) {
        context.end_interrupt();
    }

    fn end(&mut self, context: &mut Cx<'_>) {
        self.rounds.end(context);
    }
}

impl TimeBound {
    /// Goes on from `working`, by an internal transition if the next child follows at once.
    #[inline]
    fn work_on(&mut self, context: &mut Cx<'_>) -> Reaction<State> {
        match self.carry_on(context) {
            State::Working => self.begin_child(context),
            other => return Transition(other),
        }
        Handled
    }

    fn done_as(&mut self, ending: Ending) -> State {
        self.rounds.ending = ending;
        State::Done
    }

    fn carry_on(&self, context: &Cx<'_>) -> State {
        if !context.has_time() {
            State::Held
        } else if self.rounds.owes_rest() {
            State::Resting
        } else {
            State::Working
        }
    }
}

impl State {
    pub(super) fn phase(&self) -> Option<Phase> {
        match self {
            Self::Working => Some(Phase::Working),
            Self::Resting => Some(Phase::Resting),
            Self::Interrupted => Some(Phase::Interrupted),
            _ => None,
        }
    }
}
