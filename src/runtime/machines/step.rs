//! The leaf: one step of work or rest.
//!
//! ```text
//!              ┌ active ───────────────┐
//! pending ───▶ │ skippable      locked │ ───▶ done
//!       mount  └───────────────────────┘  next (if skippable), bell, cut
//! ```

use statig::prelude::*;

use super::{Command, Cx, Signal, Stopwatch};
use crate::program::Timer;
use crate::runtime::ledger::{RecordId, StepEntry};
use crate::runtime::{Ending, EventKind};

#[derive(Clone, Debug)]
pub(in crate::runtime) struct Step {
    pub written: Option<Timer>,
    pub record: Option<RecordId>,
    pub inherited_reps: Option<u32>,
    pub timer: Option<Stopwatch>,
}

#[state_machine(initial = "State::pending()", state(derive(Clone, Debug)))]
impl Step {
    #[state]
    fn pending(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::Mount = event else { return Super };
        let entry = StepEntry::open(context.node_id, self.record, self.inherited_reps, context.now);
        let step = context.ledger.open_step(entry);
        context.emit(EventKind::StepStarted { block_id: context.block_id, step });
        self.timer = self.written.map(|timer| match timer {
            Timer::Countdown(length) | Timer::Locked(length) => context.start_timer(Some(length)),
            Timer::CountUp(_) => context.start_timer(None),
        });
        Transition(match self.written {
            Some(Timer::Locked(_)) => State::locked(),
            _ => State::skippable(),
        })
    }

    #[superstate]
    fn active(context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        match event {
            Signal::Bell => {
                context.timer_ran_out();
                end(Ending::Expired, context)
            }
            Signal::Cut => end(Ending::Cut, context),
            _ => Handled,
        }
    }

    #[state(superstate = "active")]
    fn skippable(context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::Next = event else { return Super };
        end(Ending::Done, context)
    }

    #[state(superstate = "active")]
    fn locked() -> Outcome<State> {
        Super
    }

    #[state]
    fn done() -> Outcome<State> {
        Handled
    }
}

fn end(ended: Ending, context: &mut Cx<'_>) -> Outcome<State> {
    context.ledger.close_step(context.now, ended);
    context.command = Command::Pop(ended);
    Transition(State::done())
}
