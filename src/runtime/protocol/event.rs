//! The events that a run emits to its host, and the statuses, endings and cues that they carry.

use alloc::vec::Vec;

use serde::Serialize;

use crate::program::Millis;

/// Something that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(rename = "RunEvent"))]
#[non_exhaustive]
pub struct Event {
    /// When, on the workout clock.
    pub at_ms: Millis,
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
}

/// The kinds of [`Event`]. In JSON, `name` tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(tag = "name")]
#[non_exhaustive]
pub enum EventKind {
    /// The run started, was paused or resumed, or ended.
    #[serde(rename = "status:changed")]
    #[non_exhaustive]
    StatusChanged {
        /// The new status.
        status: Status,
    },
    /// A step began.
    #[serde(rename = "step:started")]
    #[non_exhaustive]
    StepStarted {
        /// The step's block.
        block_id: u32,
        /// The step's number, from 1.
        step: u32,
    },
    /// A round after the first began.
    #[serde(rename = "rounds:changed")]
    #[non_exhaustive]
    RoundsChanged {
        /// The loop's block.
        block_id: u32,
        /// The round that began, from 1.
        round: u32,
        /// How many there are, if that is fixed.
        total_rounds: Option<u32>,
    },
    /// A loop ended, in whatever way.
    #[serde(rename = "rounds:complete")]
    #[non_exhaustive]
    RoundsComplete {
        /// The loop's block.
        block_id: u32,
        /// How many rounds it completed.
        rounds: u32,
        /// How many it had, if that was fixed.
        total_rounds: Option<u32>,
        /// How it ended.
        ended: Ending,
    },
    /// A loop or sequence ran all its children.
    #[serde(rename = "children:complete")]
    #[non_exhaustive]
    ChildrenComplete {
        /// The block.
        block_id: u32,
    },
    /// A block, which is a running step or loop, ended.
    #[serde(rename = "block:complete")]
    #[non_exhaustive]
    BlockComplete {
        /// The block.
        block_id: u32,
        /// How it ended.
        ended: Ending,
    },
    /// A step's timer, an AMRAP's, an interval or a cap started.
    #[serde(rename = "timer:started")]
    #[non_exhaustive]
    TimerStarted {
        /// The timer's block.
        block_id: u32,
        /// Its length, or what is left of it in a step that resumes, unless it counts up.
        duration_ms: Option<Millis>,
    },
    /// A tick came while a timer ran.
    #[serde(rename = "timer:tick")]
    #[non_exhaustive]
    TimerTick {
        /// The time until the nearest countdown runs out, if there is one.
        remaining_ms: Option<Millis>,
    },
    /// A timer ran out.
    #[serde(rename = "timer:complete")]
    #[non_exhaustive]
    TimerComplete {
        /// The timer's block.
        block_id: u32,
    },
    /// It is time for a sound.
    #[serde(rename = "cue")]
    #[non_exhaustive]
    Cue {
        /// Which sound.
        kind: CueKind,
    },
    /// The past was changed, by an undo, a `back` or a late input. Anything derived from earlier
    /// events must be read afresh.
    #[serde(rename = "undone")]
    #[non_exhaustive]
    Undone,
    /// The step that has just begun carries on an earlier one.
    #[serde(rename = "step:resumed")]
    #[non_exhaustive]
    StepResumed {
        /// The step's block.
        block_id: u32,
        /// The step's number.
        step: u32,
        /// The number of the earlier step that this step carries on.
        resumes: u32,
    },
    /// A loop's interrupt broke in.
    #[serde(rename = "interrupt:started")]
    #[non_exhaustive]
    InterruptStarted {
        /// The loop's block.
        block_id: u32,
    },
    /// An interrupt ended, in whatever way.
    #[serde(rename = "interrupt:complete")]
    #[non_exhaustive]
    InterruptComplete {
        /// The loop's block.
        block_id: u32,
    },
    /// `extend` changed a timer, or finishing a round or a stage added time to a cap.
    #[serde(rename = "timer:extended")]
    #[non_exhaustive]
    TimerExtended {
        /// The timer's block.
        block_id: u32,
        /// The timer's whole length now.
        duration_ms: Millis,
    },
    /// Another athlete of a team takes over.
    #[serde(rename = "turn:changed")]
    #[non_exhaustive]
    TurnChanged {
        /// The loop's block.
        block_id: u32,
        /// Which athlete, from 1.
        athlete: u32,
    },
    /// A step that is marked as the tiebreak was finished.
    #[serde(rename = "tiebreak:reached")]
    #[non_exhaustive]
    TiebreakReached {
        /// The step's block.
        block_id: u32,
    },
    /// `finish_part` applied.
    #[serde(rename = "part:finished")]
    #[non_exhaustive]
    PartFinished {
        /// The part's position among the scores, from 1.
        part: u32,
    },
    /// `skip_part` applied.
    #[serde(rename = "part:skipped")]
    #[non_exhaustive]
    PartSkipped {
        /// The part's position among the scores, from 1.
        part: u32,
    },
    /// `add_round` or `drop_round` applied.
    #[serde(rename = "rounds:recounted")]
    #[non_exhaustive]
    RoundsRecounted {
        /// The loop's block.
        block_id: u32,
        /// How many rounds or intervals it has now.
        count: u32,
    },
    /// `back` set the workout clock to this event's time. This event follows an `undone` event.
    #[serde(rename = "clock:rewound")]
    #[non_exhaustive]
    ClockRewound,
    /// A merged input came late, and was applied at its own time in the past. This event follows an
    /// `undone` event.
    #[serde(rename = "run:revised")]
    #[non_exhaustive]
    RunRevised,
    /// `note_finish` applied.
    #[serde(rename = "finish:noted")]
    #[non_exhaustive]
    FinishNoted {
        /// The part's position among the scores, from 1.
        part: u32,
    },
}

impl EventKind {
    /// The block whose interrupt was only announced, if this event completes one that the
    /// `previous` event began.
    pub(crate) fn announced_after(self, previous: Option<Self>) -> Option<u32> {
        let Self::InterruptComplete { block_id } = self else { return None };
        (previous == Some(Self::InterruptStarted { block_id })).then_some(block_id)
    }
}

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// Not started.
    Ready,
    /// The clock is running.
    Running,
    /// The clock is stopped for now.
    Paused,
    /// It ran to its end.
    Finished,
    /// It was aborted, or reached a limit.
    Aborted,
}

impl Status {
    /// Whether the run is finished or aborted.
    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Aborted)
    }
}

/// How a block, which is a running step or loop, ended. A step only ends as done, expired, cut or
/// interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// A step was ended by `next`, or a loop ran all its rounds.
    Done,
    /// The timer of a step or an AMRAP ran out.
    Expired,
    /// A loop reached its time cap.
    Capped,
    /// An interval loop with no count, such as a Death by, had an interval left unfinished.
    Missed,
    /// A loop was ended by `stop`.
    Stopped,
    /// An enclosing loop or an abort ended the block.
    Cut,
    /// An interrupt broke into a step. A later step carries it on.
    Interrupted,
    /// A loop was ended by `finish_part`.
    Finished,
    /// A loop was ended by `skip_part`.
    Skipped,
}

/// A sound for the host to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CueKind {
    /// 3, 2 or 1 seconds before a deadline.
    Countdown,
    /// The clock began work.
    Work,
    /// The clock began a rest, or the wait for the next interval.
    Rest,
    /// The clock ended the run.
    Finish,
    /// Half of a timer has run, if [`Options::halfway_cue`](crate::Options::halfway_cue) is set.
    Halfway,
    /// A timer has one of [`Options::warning_cues_ms`](crate::Options::warning_cues_ms) left.
    Warning,
}

/// Where events go: a `Vec<Event>`, a closure, or `()` to drop them.
pub trait EventSink {
    /// Takes one event.
    fn emit(&mut self, event: Event);
}

impl EventSink for Vec<Event> {
    fn emit(&mut self, event: Event) {
        // A plain `push` saves registers for its rare growth on every call.
        #[cold]
        #[inline(never)]
        fn grow_and_push(events: &mut Vec<Event>, event: Event) {
            events.push(event);
        }
        if self.len() == self.capacity() { grow_and_push(self, event) } else { self.push(event) }
    }
}

impl EventSink for () {
    fn emit(&mut self, _: Event) {}
}

impl<F: FnMut(Event)> EventSink for F {
    fn emit(&mut self, event: Event) {
        self(event);
    }
}
