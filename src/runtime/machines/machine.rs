//! Any one of the four loop machines.

use core::fmt;

use statig::blocking::{IntoStateMachine, State, StateMachine, Superstate};

use super::count::Count;
use super::fixed::Fixed;
use super::interval::Interval;
use super::rep_scheme::RepScheme;
use super::rounds::Rounds;
use super::signal::{Cx, Phase, Signal};
use super::time_bound::TimeBound;

// A plain tag is cheaper to match on than one packed into a niche.
#[derive(Clone)]
#[repr(u8)]
pub enum Machine {
    Fixed(StateMachine<Fixed>),
    RepScheme(StateMachine<RepScheme>),
    TimeBound(StateMachine<TimeBound>),
    Interval(StateMachine<Interval>),
}

impl Machine {
    #[inline(always)]
    pub fn handle(&mut self, signal: Signal, context: &mut Cx<'_>) {
        #[cfg(all(test, feature = "proptest"))]
        let watch = crate::proof::watch(self.describe(), &signal);
        match self {
            Self::Fixed(machine) => run(machine, &signal, context),
            Self::RepScheme(machine) => run(machine, &signal, context),
            Self::TimeBound(machine) => run(machine, &signal, context),
            Self::Interval(machine) => run(machine, &signal, context),
        }
        #[cfg(all(test, feature = "proptest"))]
        watch(self.describe().1, context.command != super::Command::Wait);
    }

    pub fn rounds(&self) -> &Rounds {
        match self {
            Self::Fixed(machine) => &machine.rounds,
            Self::RepScheme(machine) => &machine.rounds,
            Self::TimeBound(machine) => &machine.rounds,
            Self::Interval(machine) => &machine.rounds,
        }
    }

    /// The count that `add_round` and `drop_round` would change, if it has one.
    pub fn count(&self) -> Option<Count> {
        match self {
            Self::Interval(machine) => machine.count(),
            _ => self.rounds().count(),
        }
    }

    /// Whether it is an interval loop that has nothing left but to wait for its bell.
    pub fn is_work_done(&self) -> bool {
        matches!(self, Self::Interval(it) if it.is_work_done)
    }

    /// What a loop is doing, unless it is held for a deadline that is about to fire.
    pub fn phase(&self) -> Option<Phase> {
        match self {
            Self::Fixed(machine) => machine.state().phase(),
            Self::RepScheme(machine) => machine.state().phase(),
            Self::TimeBound(machine) => machine.state().phase(),
            Self::Interval(machine) => machine.state().phase(),
        }
    }

    /// Its kind and its state.
    fn describe(&self) -> (&'static str, &dyn fmt::Debug) {
        match self {
            Self::Fixed(machine) => ("Fixed", machine.state()),
            Self::RepScheme(machine) => ("RepScheme", machine.state()),
            Self::TimeBound(machine) => ("TimeBound", machine.state()),
            Self::Interval(machine) => ("Interval", machine.state()),
        }
    }
}

/// Each machine is compiled by itself, so that what one needs costs the others no registers.
#[inline(never)]
fn run<M>(machine: &mut StateMachine<M>, signal: &M::Event<'_>, context: &mut M::Context<'_>)
where
    M: IntoStateMachine<State: State<M>>,
    for<'sub> M::Superstate<'sub>: Superstate<M>,
{
    machine.handle_with_context(signal, context);
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, state) = self.describe();
        f.debug_tuple(kind).field(state).finish()
    }
}
