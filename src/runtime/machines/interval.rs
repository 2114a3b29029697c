//! `(30) :60 EMOM`: work, then wait for the bell that begins the next interval.
//!
//! ```text
//!            ┌ running ───────────────────────────────────────────────┐
//!            │ ┌ on_course ───────────┐  mark, penalty          mark  │
//! pending ─▶ │ │ working ──▶ waiting  │ ────────▶ interrupted ──────┐ │ ─▶ done
//!    │       │ │    ▲         │ bell  │ ◀────────   ▲     ▲─────────┘ │
//!    │       │ │    ├─────────┤       │ child done, │                 │
//!    │       │ │    ▼         ▼       │ bell        │                 │
//!    │       │ │  held ◀──▶ resting   │             │                 │
//!    │       │ └──────────────────────┘             │                 │
//!    │       └──────────────────────────────────────┼─────────────────┘
//!    └─────────────── an interrupt at 0:00 ─────────┘
//! ```
//!
//! A bell ends the interval in whatever state. The loop is done at its last bell, at the first that
//! catches work unfinished if it has no count, or when its cap, a press or an enclosing block ends it.
//! Anywhere in `running`, `extend` moves the bell, and `add round` and `drop round` change its count.

use statig::Outcome::{Handled, Super, Transition};

use super::count::Count;
use super::rounds::Rounds;
use super::signal::{Cx, Phase, Reaction, Signal};
use super::statechart::statechart;
use crate::program::Millis;
use crate::runtime::{Ending, RecordStatus};

#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub rounds: Rounds,
    pub every: Millis,
    /// Without a count, the first interval left unfinished is the last, except on a class clock.
    pub count: Option<u32>,
    /// Whether each group has an interval to itself.
    pub alternating: bool,
    /// Whether the interval under way has nothing left but to wait for its bell.
    pub is_work_done: bool,
}

statechart! {
    Interval:
    superstates {
        Running => running, entry mount;
        OnCourse in Running => on_course;
    }
    states {
        Pending => pending;
        Working in OnCourse => working, entry begin_child;
        Waiting in OnCourse => waiting;
        Resting in OnCourse => resting, entry begin_rest;
        Held in OnCourse => held;
        Interrupted in Running => interrupted, entry break_in, exit break_off;
        Done => done, entry end;
    }
}

impl Interval {
    fn pending(&self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        match event {
            Signal::Mount if context.opens_with_interrupt() => Transition(State::Interrupted),
            Signal::Mount => Transition(State::Working),
            _ => Handled,
        }
    }

    fn running(&mut self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        match *event {
            Signal::Bell => return Transition(self.end_interval(context)),
            Signal::End(ending) => return Transition(self.done_as(ending)),
            Signal::Extend(by) => context.extend(by),
            Signal::AddRound => self.recount(1, context),
            Signal::DropRound => self.recount(-1, context),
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
        self.is_work_done = self.alternating || self.rounds.cursor.is_on_last_group();
        if !self.is_work_done {
            self.rounds.cursor.skip(1);
        }
        self.work_on(context)
    }

    fn waiting(&mut self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        let Signal::Bell = event else { return Super };
        Transition(self.end_interval(context))
    }

    fn resting(&mut self, context: &mut Cx<'_>, event: &Signal) -> Reaction<State> {
        let Signal::ChildDone = event else { return Super };
        self.rounds.end_rest();
        Transition(self.carry_on(context))
    }

    /// A child or an interval ended on a deadline, which must fire before anything more begins.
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
        self.rounds.handed_down.context.interval_duration_ms = Some(self.every);
        self.open_interval(context);
    }

    #[inline(always)]
    fn begin_child(&mut self, context: &mut Cx<'_>) {
        self.open_interval(context);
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

impl Interval {
    /// How many intervals are over.
    pub fn elapsed(&self) -> u32 {
        let cursor = self.rounds.cursor;
        if self.alternating { cursor.index().unwrap_or(0) as u32 } else { cursor.rounds() }
    }

    /// Its count, unless it has none.
    pub fn count(&self) -> Option<Count> {
        Some(self.rounds.count_with(self.count?, self.elapsed()))
    }

    #[cold]
    #[inline(never)]
    fn recount(&mut self, by: i32, context: &mut Cx<'_>) {
        let turns = if self.alternating { self.rounds.cursor.groups() } else { 1 };
        if let Some(count) = self.count().and_then(|it| it.change(by, context)) {
            (self.count, self.rounds.total) = (Some(count), Some(count.div_ceil(turns)));
            self.rounds.handed_down.context.total_rounds = self.rounds.total;
        }
    }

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
        if self.is_work_done {
            State::Waiting
        } else if !context.has_time() {
            State::Held
        } else if self.rounds.owes_rest() {
            State::Resting
        } else {
            State::Working
        }
    }

    /// Begins the interval at the cursor, unless it is under way.
    #[inline(always)]
    fn open_interval(&mut self, context: &mut Cx<'_>) {
        if self.rounds.open_record().is_some() {
            return;
        }
        if self.rounds.cursor.position() == 0 {
            self.rounds.begin_round(context);
        }
        let number = self.elapsed() + 1;
        self.rounds.handed_down.context.interval = Some(number);
        self.rounds.begin_record(number, context);
        context.start_timer(Some(self.every));
    }

    #[inline(always)]
    fn end_interval(&mut self, context: &mut Cx<'_>) -> State {
        let was_finished = core::mem::take(&mut self.is_work_done);
        let status = if was_finished { RecordStatus::Completed } else { RecordStatus::Cut };
        self.rounds.close_record(status, context);
        context.block.timers.set_own(None);
        // No interrupt begins on the loop's own bell.
        context.pass_mark();
        if !was_finished && self.count.is_none() && !context.nodes.has_class_clock {
            return self.done_as(Ending::Missed);
        }
        if self.alternating {
            self.rounds.cursor.skip(1);
        } else {
            self.rounds.cursor.skip_round();
        }
        if self.count == Some(self.elapsed()) {
            return State::Done;
        }
        if self.rounds.cursor.position() == 0 {
            self.rounds.owe_rest(context);
        }
        self.carry_on(context)
    }
}

impl State {
    pub(super) fn phase(&self) -> Option<Phase> {
        match self {
            Self::Working => Some(Phase::Working),
            Self::Waiting => Some(Phase::Waiting),
            Self::Resting => Some(Phase::Resting),
            Self::Interrupted => Some(Phase::Interrupted),
            _ => None,
        }
    }
}
