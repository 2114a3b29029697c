//! The inputs that a host gives a run, and the outcome that says whether each one applied.

use alloc::string::String;

use serde::{Deserialize, Serialize};

use super::clock::HostTime;
use crate::program::{Length, Load};

/// Something that the athlete or the host does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// Starts the run.
    Start,
    /// Ends the current step, or starts a run that is ready.
    Next,
    /// Ends the step with this number, unless it is already over.
    NextFor(u32),
    /// Brings the run up to the host's time, and does nothing else.
    Tick,
    /// Stops every clock.
    Pause,
    /// Starts the clocks again.
    Resume,
    /// Ends all that is left of the round: the innermost AMRAP's, or else the innermost loop's.
    FinishRound,
    /// Ends the innermost loop that is not a plain sequence, and carries on.
    Stop,
    /// Ends the run.
    Abort,
    /// Takes back the latest press: any input but the start that moved the run on or ended it.
    Undo,
    /// Says what was really done in a step.
    Report(Report),
    /// Attaches a reading to the current step and the innermost open round.
    Metric(Metric),
    /// Breaks in with the penalty of the innermost loop that has one.
    Penalty,
    /// Says that all the work left in the current part, the work that one score covers, is done
    /// now. It adds no steps or splits.
    FinishPart,
    /// Abandons the current part, the work that one score covers, and starts the next.
    SkipPart,
    /// Adds a try at a lift. The heaviest that was made counts.
    Attempt(Attempt),
    /// Adds milliseconds to the innermost running timer, or takes them off if they are negative.
    Extend(i32),
    /// Gives the innermost loop that has a count one more round, or one more interval.
    AddRound,
    /// Takes the last round or interval off the innermost loop that has a count, unless that round
    /// or interval is under way.
    DropRound,
    /// Sets the workout clock to the start of the current step, or of the previous step if the
    /// current step is under 2 seconds old. The presses since then are taken back.
    Back,
    /// Notes that one athlete of a class has finished the current part. The run goes on.
    NoteFinish,
}

/// An input that several devices [merge](crate::Runtime::merge), so that they show the same run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SharedInput {
    /// A number below 2^53 that no other input of the run has. Of two inputs with the same time,
    /// the one with the lower id comes first.
    pub id: u64,
    /// When it was made, on the clock that the devices share.
    pub at_ms: HostTime,
    /// Any input but a tick or a metric.
    pub input: Input,
}

impl SharedInput {
    /// The `input` that was made `at` that time.
    pub fn new(id: u64, at: impl Into<HostTime>, input: Input) -> Self {
        Self { id, at_ms: at.into(), input }
    }
}

/// What was really done in a step. Later reports correct earlier ones, value by value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Report {
    /// The step's number, from 1. The default is the latest that is no rest or interrupt.
    pub step: Option<u32>,
    /// One movement of a joined step, from 0. Without it, reps fill the movements in order.
    pub movement: Option<u32>,
    /// Reps or calories.
    pub reps: Option<u32>,
    /// The load. A load with no unit takes the unit of the step's weight, or else of the options.
    pub load: Option<Load>,
    /// The distance.
    pub distance: Option<Length>,
}

impl Report {
    /// Reports reps or calories.
    pub fn reps(reps: u32) -> Self {
        Self { reps: Some(reps), ..Self::default() }
    }

    /// Reports a load.
    pub fn load(load: Load) -> Self {
        Self { load: Some(load), ..Self::default() }
    }

    /// Reports a distance.
    pub fn distance(distance: Length) -> Self {
        Self { distance: Some(distance), ..Self::default() }
    }

    /// Names the step.
    #[must_use]
    pub fn for_step(self, step: u32) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Names the movement.
    #[must_use]
    pub fn for_movement(self, movement: u32) -> Self {
        Self { movement: Some(movement), ..self }
    }

    pub(crate) fn is_empty(&self) -> bool {
        (self.reps, self.load, self.distance) == (None, None, None)
    }
}

impl From<Report> for Input {
    fn from(report: Report) -> Self {
        Self::Report(report)
    }
}

/// One try at the lift of a step, which may have any number of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Attempt {
    /// The step's number, as in a [`Report`].
    pub step: Option<u32>,
    /// What was on the bar, for every lift of a complex.
    pub load: Load,
    /// Whether all the step's reps were made with this load.
    pub made: bool,
}

impl Attempt {
    /// A good lift.
    pub fn made(load: Load) -> Self {
        Self { step: None, load, made: true }
    }

    /// A failed lift.
    pub fn missed(load: Load) -> Self {
        Self { step: None, load, made: false }
    }

    /// Names the step.
    #[must_use]
    pub fn for_step(self, step: u32) -> Self {
        Self { step: Some(step), ..self }
    }
}

impl From<Attempt> for Input {
    fn from(attempt: Attempt) -> Self {
        Self::Attempt(attempt)
    }
}

/// A reading of the host's own, such as a heart rate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Metric {
    /// From 1 to 64 bytes.
    pub name: String,
    /// A finite number.
    pub value: f64,
}

impl Metric {
    /// A reading of `name`.
    pub fn new(name: impl Into<String>, value: f64) -> Self {
        Self { name: name.into(), value }
    }
}

impl From<Metric> for Input {
    fn from(metric: Metric) -> Self {
        Self::Metric(metric)
    }
}

/// Whether an input applied. Either way, the deadlines that were due have fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It had an effect.
    Applied,
    /// It changed nothing.
    Ignored(Ignored),
}

impl From<Result<(), Ignored>> for Outcome {
    fn from(result: Result<(), Ignored>) -> Self {
        result.map_or_else(Self::Ignored, |()| Self::Applied)
    }
}

impl Outcome {
    /// Whether it had an effect.
    pub fn is_applied(self) -> bool {
        self == Self::Applied
    }
}

/// Why an input changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ignored {
    /// The run has not started.
    #[error("the workout has not started")]
    NotStarted,
    /// The run has ended.
    #[error("the workout is over")]
    Ended,
    /// The run is already in the state asked for: started, paused, running or in its penalty.
    #[error("that is already so")]
    AlreadySo,
    /// The named step is not the current one.
    #[error("that step is not the current one")]
    Stale,
    /// The step's timer is locked, as in `*1:00`, and so cannot be skipped.
    #[error("this timer cannot be skipped")]
    Locked,
    /// The interval's work is done, and the run is waiting for the interval to end.
    #[error("waiting for the next interval")]
    Waiting,
    /// No loop or round is under way.
    #[error("no round is under way")]
    NoRound,
    /// There is no press to take back.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// A report names no step of work so far, or a movement that the step lacks.
    #[error("there is no such step of work")]
    NoSuchStep,
    /// A report, a metric, an extension, a count of rounds or an id is empty or out of range.
    #[error("the value is out of range")]
    OutOfRange,
    /// No loop that is running has a penalty.
    #[error("there is no penalty to take")]
    NoPenalty,
    /// No press can finish the part, because only the clock ends it or because it has no end.
    #[error("this part does not end when its work is done")]
    OnTheClock,
    /// Only rest is left of the part.
    #[error("this part has no work left")]
    NoWorkLeft,
    /// No timer is counting down.
    #[error("no timer is counting down")]
    NoTimer,
    /// No loop that is running has a count of rounds.
    #[error("nothing here has a set number of rounds")]
    NoCount,
    /// The round under way is the last one.
    #[error("the last round is under way")]
    LastRound,
    /// The clock is at the earliest start that `back` can reach.
    #[error("this is already the start")]
    AtStart,
    /// The shared input was merged before.
    #[error("that input was merged before")]
    Repeated,
    /// An input with another time was merged under the same id. The host must mend its ids.
    #[error("another input has that id")]
    IdTaken,
    /// The time of the shared input is yet to come. The input is kept, and applies at that time.
    #[error("that input waits for its time")]
    Early,
    /// A tick or a metric cannot be merged.
    #[error("ticks and readings are not shared")]
    NotShared,
}
