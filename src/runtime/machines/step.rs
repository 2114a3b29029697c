//! The leaf: one step of work or rest.
//!
//! ```text
//!          ┌ active ───────────────┐
//! begin ─▶ │ skippable      locked │ ───▶ done
//!          └───────────────────────┘  next (if skippable), bell, cut
//! ```

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::{Command, Cx, Signal, Stopwatch};
use crate::program::Timer;
use crate::runtime::compile::Inheritance;
use crate::runtime::ledger::StepEntry;
use crate::runtime::{Ending, EventKind};

#[derive(Clone, Debug)]
pub(in crate::runtime) struct Step {
    pub timer: Option<Stopwatch>,
}

impl Step {
    /// Mounts a step. With no children to push, it needs no signal for that.
    #[inline(always)]
    pub fn begin(
        written: Option<Timer>,
        inherited: &Inheritance,
        context: &mut Cx<'_>,
    ) -> InitializedStateMachine<Self> {
        let entry = StepEntry::open(
            context.frame.node,
            inherited.record,
            inherited.context.reps,
            context.now,
        );
        let step = context.ledger.open_step(entry);
        context.emit(EventKind::StepStarted { block_id: context.frame.id, step });
        let timer = written.map(|timer| match timer {
            Timer::Countdown(length) | Timer::Locked(length) => context.start_timer(Some(length)),
            Timer::CountUp(_) => context.start_timer(None),
        });
        let mut machine = Self { timer }.uninitialized_state_machine();
        if let Some(Timer::Locked(_)) = written {
            *machine.state_mut() = State::locked();
        }
        machine.init_with_context(context)
    }
}

#[state_machine(initial = "State::skippable()", state(derive(Clone, Debug)))]
impl Step {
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
