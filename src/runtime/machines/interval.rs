//! `(30) :60 EMOM`: work, then wait for the bell that begins the next interval.
//!
//! ```text
//!              ┌ running ─────────────────────────────────────┐
//!              │ ┌ in_interval ────────────┐                  │
//! pending ───▶ │ │ working ──▶ waiting     │ ◀──▶ resting     │ ───▶ done
//!       mount  │ │    └──────▶ overrunning │ ───▶ out_of_time │  last bell, a missed
//!              │ └─────────────────────────┘ bell             │  interval, cap, stop, cut
//!              └──────────────────────────────────────────────┘
//! ```

use statig::prelude::*;

use super::{Cx, Phase, Rounds, Signal, Stopwatch};
use crate::program::Millis;
use crate::runtime::{Ending, RecordStatus};

#[derive(Clone, Debug)]
pub(in crate::runtime) struct Interval {
    pub rounds: Rounds,
    pub every: Millis,
    /// Without a count, the first interval left unfinished is the last.
    pub count: Option<u32>,
    /// Whether each group has an interval to itself.
    pub alternating: bool,
    pub timer: Option<Stopwatch>,
}

#[state_machine(initial = "State::pending()", state(derive(Clone, Debug)))]
impl Interval {
    #[state]
    fn pending(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::Mount = event else { return Super };
        self.rounds.mount(context);
        Transition(self.begin_interval(context))
    }

    #[superstate]
    fn running(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let (Signal::Cap | Signal::Stop | Signal::Cut) = event else { return Handled };
        self.rounds.interrupt(*event, context);
        Transition(State::done())
    }

    /// A bell that reaches this far has caught work unfinished.
    #[superstate(superstate = "running")]
    fn in_interval(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::Bell = event else { return Super };
        Transition(self.end_interval(RecordStatus::Cut, context))
    }

    #[state(superstate = "in_interval")]
    fn working(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::ChildDone = event else { return Super };
        if self.alternating || self.rounds.cursor.is_on_last_group() {
            return Transition(State::waiting());
        }
        self.rounds.cursor.advance();
        if context.has_time() {
            self.rounds.push_child(context);
            Handled
        } else {
            Transition(State::overrunning())
        }
    }

    #[state(superstate = "in_interval")]
    fn waiting(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::Bell = event else { return Super };
        Transition(self.end_interval(RecordStatus::Completed, context))
    }

    /// A child ended on the bell, with groups still to do.
    #[state(superstate = "in_interval")]
    fn overrunning() -> Outcome<State> {
        Super
    }

    #[state(superstate = "running")]
    fn resting(&mut self, context: &mut Cx<'_>, event: &Signal) -> Outcome<State> {
        let Signal::ChildDone = event else { return Super };
        Transition(self.begin_interval(context))
    }

    /// An interval ended just as a cap or an enclosing block ran out.
    #[state(superstate = "running")]
    fn out_of_time() -> Outcome<State> {
        Super
    }

    #[state]
    fn done() -> Outcome<State> {
        Handled
    }
}

impl Interval {
    /// How many intervals are over.
    pub fn elapsed(&self) -> u32 {
        let cursor = self.rounds.cursor;
        if self.alternating { cursor.index().unwrap_or(0) as u32 } else { cursor.rounds() }
    }

    #[inline(always)]
    fn begin_interval(&mut self, context: &mut Cx<'_>) -> State {
        if !context.has_time() {
            return State::out_of_time();
        }
        if self.rounds.cursor.position() == 0 {
            self.rounds.begin_round(self.rounds.grown_reps(context), context);
        }
        let number = self.elapsed() + 1;
        self.rounds.bequest.context.interval = Some(number);
        self.rounds.bequest.context.interval_duration_ms = Some(self.every);
        self.rounds.begin_record(number, context);
        self.timer = Some(context.start_timer(Some(self.every)));
        self.rounds.push_child(context);
        State::working()
    }

    #[inline(always)]
    fn end_interval(&mut self, status: RecordStatus, context: &mut Cx<'_>) -> State {
        self.timer = None;
        context.timer_ran_out();
        context.keep_only(self.rounds.cap);
        self.rounds.close_record(status, context);
        if status == RecordStatus::Cut && self.count.is_none() {
            self.rounds.end(Ending::Missed, context);
            return State::done();
        }
        if self.alternating {
            self.rounds.cursor.advance();
        } else {
            self.rounds.cursor.skip_round();
        }
        if self.count == Some(self.elapsed()) {
            self.rounds.end(Ending::Done, context);
            State::done()
        } else if self.rounds.cursor.position() == 0 && self.rounds.push_rest(context) {
            State::resting()
        } else {
            self.begin_interval(context)
        }
    }
}

impl State {
    pub(super) fn phase(&self) -> Option<Phase> {
        match self {
            Self::Working {} => Some(Phase::Working),
            Self::Waiting {} => Some(Phase::Waiting),
            Self::Resting {} => Some(Phase::Resting),
            _ => None,
        }
    }
}
