//! `20:00 AMRAP`: rounds until the time is up.
//!
//! ```text
//!              ┌ on_the_clock ────────────────────────┐
//! pending ───▶ │ working ◀──▶ resting     out_of_time │ ───▶ done
//!       mount  └──────────────────────────────────────┘  bell, cap, stop, cut
//! ```

use statig::prelude::*;

use super::{Cx, Phase, Rounds, Signal, Stopwatch};
use crate::program::Millis;
use crate::runtime::Ending;

#[derive(Clone, Debug)]
pub(in crate::runtime) struct TimeBound {
    pub rounds: Rounds,
    pub length: Millis,
    pub timer: Option<Stopwatch>,
}

#[state_machine(initial = "State::pending()", state(derive(Clone, Debug)))]
impl TimeBound {
    #[state]
    fn pending(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::Mount = event else { return Super };
        self.rounds.mount(context);
        self.timer = Some(context.start_timer(Some(self.length)));
        self.begin_child(context);
        Transition(State::working())
    }

    #[superstate]
    fn on_the_clock(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        match event {
            Signal::Bell => {
                context.timer_ran_out();
                self.rounds.end(Ending::Expired, context);
            }
            Signal::Cap | Signal::Stop | Signal::Cut => self.rounds.interrupt(*event, context),
            _ => return Handled,
        }
        Transition(State::done())
    }

    #[state(superstate = "on_the_clock")]
    fn working(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::ChildDone = event else { return Super };
        let round_is_over = self.rounds.advance(context);
        if !context.has_time() {
            Transition(State::out_of_time())
        } else if round_is_over && self.rounds.push_rest(context) {
            Transition(State::resting())
        } else {
            self.begin_child(context);
            Handled
        }
    }

    #[state(superstate = "on_the_clock")]
    fn resting(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::ChildDone = event else { return Super };
        if !context.has_time() {
            return Transition(State::out_of_time());
        }
        self.begin_child(context);
        Transition(State::working())
    }

    /// A child ended on the bell, and the deadline that will end this loop has yet to fire.
    #[state(superstate = "on_the_clock")]
    fn out_of_time() -> Outcome<State> {
        Super
    }

    #[state]
    fn done() -> Outcome<State> {
        Handled
    }
}

impl TimeBound {
    #[inline(always)]
    fn begin_child(&mut self, context: &mut Cx<'_>) {
        self.rounds.begin_child(self.rounds.grown_reps(context), context);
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
