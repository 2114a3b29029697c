//! `(3) Pullups, Pushups`: the same round a set number of times. A sequence is one such round.
//!
//! ```text
//!              ┌ running ─────────────────────────────┐
//! pending ───▶ │ working ◀──▶ resting     out_of_time │ ───▶ done
//!       mount  └──────────────────────────────────────┘  last round, cap, stop, cut
//! ```

use statig::prelude::*;

use super::{Cx, Phase, Rounds, Signal};
use crate::runtime::Ending;

#[derive(Clone, Debug)]
pub(in crate::runtime) struct Fixed {
    pub rounds: Rounds,
    /// Off for a legacy loop, which hands down no reps.
    pub hands_down_reps: bool,
}

#[state_machine(initial = "State::pending()", state(derive(Clone, Debug)))]
impl Fixed {
    #[state]
    fn pending(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::Mount = event else { return Super };
        self.rounds.mount(context);
        Transition(self.work(context))
    }

    #[superstate]
    fn running(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let (Signal::Cap | Signal::Stop | Signal::Cut) = event else { return Handled };
        self.rounds.interrupt(*event, context);
        Transition(State::done())
    }

    #[state(superstate = "running")]
    fn working(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::ChildDone = event else { return Super };
        if self.rounds.advance(context) {
            if self.rounds.are_all_done() {
                self.rounds.end(Ending::Done, context);
                return Transition(State::done());
            } else if self.rounds.push_rest(context) {
                return Transition(State::resting());
            }
        }
        match self.work(context) {
            State::Working {} => Handled,
            state => Transition(state),
        }
    }

    #[state(superstate = "running")]
    fn resting(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::ChildDone = event else { return Super };
        Transition(self.work(context))
    }

    /// A child ended on the bell, and the deadline that will end this loop has yet to fire.
    #[state(superstate = "running")]
    fn out_of_time() -> Outcome<State> {
        Super
    }

    #[state]
    fn done() -> Outcome<State> {
        Handled
    }
}

impl Fixed {
    #[inline(always)]
    fn work(&mut self, context: &mut Cx<'_>) -> State {
        if !context.has_time() {
            return State::out_of_time();
        }
        let reps = self.rounds.grown_reps(context).filter(|_| self.hands_down_reps);
        self.rounds.begin_child(reps, context);
        State::working()
    }
}

impl State {
    pub(super) fn phase(&self) -> Option<Phase> {
        match self {
            Self::Working {} => Some(Phase::Working),
            Self::Resting {} => Some(Phase::Resting),
            _ => None,
        }
    }
}
