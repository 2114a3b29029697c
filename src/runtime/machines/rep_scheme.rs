//! `(21-15-9) Thrusters, Pullups`: a round for each entry, whose reps the children inherit.
//!
//! ```text
//!              ┌ running ─────────────────────────────────┐
//! pending ───▶ │ on_rung ◀──▶ resting         out_of_time │ ───▶ done
//!       mount  └──────────────────────────────────────────┘  last entry, cap, stop, cut
//! ```

use statig::prelude::*;

use super::{Cx, Phase, Rounds, Signal};
use crate::runtime::Ending;

#[derive(Clone, Debug)]
pub(in crate::runtime) struct RepScheme {
    pub rounds: Rounds,
}

#[state_machine(initial = "State::pending()", state(derive(Clone, Debug)))]
impl RepScheme {
    #[state]
    fn pending(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::Mount = event else { return Super };
        self.rounds.mount(context);
        Transition(self.climb(context))
    }

    #[superstate]
    fn running(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let (Signal::Cap | Signal::Stop | Signal::Cut) = event else { return Handled };
        self.rounds.interrupt(*event, context);
        Transition(State::done())
    }

    #[state(superstate = "running")]
    fn on_rung(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::ChildDone = event else { return Super };
        if self.rounds.advance(context) {
            let rests = !self.rounds.are_all_done() && self.rounds.push_rest(context);
            Transition(if rests { State::resting() } else { self.climb(context) })
        } else if context.has_time() {
            self.rounds.push_child(context);
            Handled
        } else {
            Transition(State::out_of_time())
        }
    }

    #[state(superstate = "running")]
    fn resting(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::ChildDone = event else { return Super };
        Transition(self.climb(context))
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

impl RepScheme {
    /// Begins the scheme's next entry, or ends the loop if there is none.
    #[inline(always)]
    fn climb(&mut self, context: &mut Cx<'_>) -> State {
        let completed = self.rounds.cursor.rounds();
        match context.node.header().and_then(|header| header.reps_after(completed)) {
            None => {
                self.rounds.end(Ending::Done, context);
                State::done()
            }
            Some(reps) if context.has_time() => {
                self.rounds.begin_child(Some(reps), context);
                State::on_rung()
            }
            Some(_) => State::out_of_time(),
        }
    }
}

impl State {
    pub(super) fn phase(&self) -> Option<Phase> {
        match self {
            Self::OnRung {} => Some(Phase::Working),
            Self::Resting {} => Some(Phase::Resting),
            _ => None,
        }
    }
}
