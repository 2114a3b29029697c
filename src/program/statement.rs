//! The statements of a workout: steps of work, rests, and loops with their settings.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    LoadUnit, Millis, Movement, Origin, Progression, Quantity, Scoring, Section, Team, Timer,
    Trigger,
};

/// A step of work, a rest or a loop, in the body of a loop or at the top of a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Statement {
    /// A step of work, which a single `next` input finishes.
    Work(Work),
    /// A rest.
    Rest(Rest),
    /// More statements, run once or repeatedly.
    Loop(Loop),
}

/// A step of work: one movement, or several joined by `+`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Work {
    /// At least one.
    pub movements: Vec<Movement>,
    /// The notes written above it.
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>", optional))]
    pub notes: Vec<String>,
    /// Whether its movements, of which there are several, may be broken up and done in any order.
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>", optional))]
    pub any_order: bool,
    /// Whether the time at which it is finished decides between equal scores.
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>", optional))]
    pub tiebreak: bool,
    #[serde(skip)]
    pub(crate) origin: Origin,
}

/// A step of rest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rest {
    /// How long the rest lasts. A rest that lasts until `next` has a timer that counts up.
    pub timer: Timer,
    /// The notes written above or beside it.
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>", optional))]
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(crate) origin: Origin,
}

/// Statements under a header.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Loop {
    /// How the body repeats, which picks the machine that runs it.
    pub repeat: Repeat,
    /// The statements that each round runs. At least one.
    pub body: Vec<Statement>,
    /// Reps that grow each round. Not for [`Repeat::Once`] or [`Repeat::Scheme`].
    pub growth: Option<Growth>,
    /// The time after which unfinished work is cut.
    pub cap: Option<Millis>,
    /// A rest after each round but the last. Not for [`Repeat::Once`].
    pub rest_between: Option<Timer>,
    /// What the header says to score.
    pub goal: Option<Goal>,
    /// A name, such as `Warmup`.
    pub label: Option<String>,
    /// The notes written above or beside it.
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    pub notes: Vec<String>,
    /// Easy work in the place of `rest_between`, such as a jog. It has no alternatives, and is not
    /// scored.
    pub recovery: Option<Box<Movement>>,
    /// The weight of a vest that is worn throughout.
    pub vest: Option<Box<Quantity<LoadUnit>>>,
    /// Makes the loop a section of a class. The loop must then be a plain sequence at the top of
    /// the program, with no other setting.
    pub section: Option<Box<Section>>,
    /// Work that interrupts the loop, at set times or as a penalty.
    pub interrupt: Option<Box<Interrupt>>,
    /// What `cap` extends to as each round, or each statement of a sequence, is finished in time:
    /// `cap 8:00>12:00`. The times count from the loop's start, and never decrease. Not for
    /// [`Repeat::Intervals`].
    pub later_caps: Option<Box<Progression<Millis, Millis>>>,
    /// The athletes who share it.
    pub team: Option<Team>,
    /// Whether this AMRAP picks up where its own last run was cut off. If the AMRAP above it has
    /// the same body, it picks up where that AMRAP was cut off.
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    pub continues: bool,
    /// How its work makes a score, if not in the usual way.
    pub scoring: Option<Box<Scoring>>,
    #[serde(skip)]
    pub(crate) origin: Origin,
    /// Where its step between rounds was written.
    #[serde(skip)]
    pub(crate) origin_between: Origin,
}

/// Steps that break into a loop, while all that runs inside it waits. They are not scored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Interrupt {
    /// What starts the interrupt.
    pub trigger: Trigger,
    /// At least one step of work or rest, and no loop.
    pub steps: Vec<Statement>,
}

/// How a [`Loop`] repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Repeat {
    /// A plain sequence, which has no rounds.
    #[default]
    Once,
    /// `(3)`
    Rounds(u32),
    /// `(3-6-9...)`: rounds until it is stopped or cut. It needs a [`Growth`].
    Endless,
    /// `(21-15-9)`: a round for each of at least two entries.
    Scheme(Vec<u32>),
    /// `20:00 AMRAP`
    Amrap(Millis),
    /// `(30) :60 EMOM`
    Intervals {
        /// The length of one interval.
        every: Millis,
        /// How many intervals. Without a count, the first one left unfinished is the last.
        count: Option<u32>,
        /// Whether each statement of the body takes an interval of its own, in turn.
        alternating: bool,
    },
}

/// Reps that grow by the same step each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Growth {
    /// The reps of round 1.
    pub first: u32,
    /// How many more each later round has. At least 1.
    pub step: u32,
}

/// What a header says to score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// `for time`
    Time,
    /// `for reps`
    Reps,
    /// `for load`
    Load,
    /// Reps, and also the sum of each movement's lowest interval.
    Tabata,
    /// `for quality`: the work is not scored.
    Quality,
}

impl Statement {
    /// A rest that counts down from `length`.
    pub fn rest(length: Millis) -> Self {
        Rest::new(Timer::Countdown(length)).into()
    }

    /// The notes that belong to it.
    pub fn notes(&self) -> &[String] {
        match self {
            Self::Work(Work { notes, .. })
            | Self::Rest(Rest { notes, .. })
            | Self::Loop(Loop { notes, .. }) => notes,
        }
    }

    /// The notes, to edit.
    pub fn notes_mut(&mut self) -> &mut Vec<String> {
        match self {
            Self::Work(Work { notes, .. })
            | Self::Rest(Rest { notes, .. })
            | Self::Loop(Loop { notes, .. }) => notes,
        }
    }
}

impl Work {
    /// One step that joins `movements`.
    pub fn new(movements: Vec<Movement>) -> Self {
        Self {
            movements,
            notes: Vec::new(),
            any_order: false,
            tiebreak: false,
            origin: Origin::NONE,
        }
    }

    /// Each option of each of its movements.
    pub(crate) fn options(&self) -> impl Iterator<Item = &Movement> {
        self.movements.iter().flat_map(Movement::options)
    }
}

impl Rest {
    /// A rest under `timer`.
    pub const fn new(timer: Timer) -> Self {
        Self { timer, notes: Vec::new(), origin: Origin::NONE }
    }
}

impl Loop {
    /// A loop over `body`, with no cap, goal or other setting.
    pub const fn new(repeat: Repeat, body: Vec<Statement>) -> Self {
        Self {
            repeat,
            body,
            growth: None,
            cap: None,
            rest_between: None,
            goal: None,
            label: None,
            notes: Vec::new(),
            recovery: None,
            vest: None,
            section: None,
            interrupt: None,
            later_caps: None,
            team: None,
            continues: false,
            scoring: None,
            origin: Origin::NONE,
            origin_between: Origin::NONE,
        }
    }

    /// The section that holds `body`.
    pub fn section(section: Section, body: Vec<Statement>) -> Self {
        Self { section: Some(Box::new(section)), ..Self::new(Repeat::Once, body) }
    }

    /// The step that comes between its rounds.
    pub(crate) fn step_between(&self) -> Option<Statement> {
        let origin = self.origin_between;
        let rest = self.rest_between.map(|timer| Rest { origin, ..Rest::new(timer) }.into());
        let work = |it: &Movement| Work { origin, ..Work::new(vec![it.clone()]) }.into();
        rest.or_else(|| self.recovery.as_deref().map(work))
    }

    pub(crate) fn has_step_between(&self) -> bool {
        self.rest_between.is_some() || self.recovery.is_some()
    }

    /// Whether a clock or an interrupt ties its steps together, so that they make one part.
    pub(crate) fn is_indivisible(&self) -> bool {
        self.repeat.is_clocked() || self.interrupt.is_some() || self.later_caps.is_some()
    }

    /// Whether it has the same steps as `other`, whatever the notes above them.
    pub(crate) fn has_body_of(&self, other: &Self) -> bool {
        let is_same = |pair: (&Statement, &Statement)| match pair {
            (Statement::Work(a), Statement::Work(b)) => a.movements == b.movements,
            (a, b) => a == b,
        };
        self.body.len() == other.body.len() && self.body.iter().zip(&other.body).all(is_same)
    }

    /// Whether it has a timer, a cap or marks of its own.
    pub(crate) fn has_clock(&self) -> bool {
        let has_marks = self.interrupt.as_ref().is_some_and(|it| it.trigger != Trigger::Penalty);
        self.repeat.is_clocked() || self.cap.is_some() || has_marks
    }

    /// The length of its one interval, if it is a window such as `0:00-5:00`.
    pub(crate) fn window(&self) -> Option<Millis> {
        match self.repeat {
            Repeat::Intervals { every, count: Some(1), alternating: false } => Some(every),
            _ => None,
        }
    }

    /// The length of a window whose work is for time, so that its bell is a cap on that work.
    pub(crate) fn window_for_time(&self) -> Option<Millis> {
        self.window().filter(|_| self.goal == Some(Goal::Time))
    }

    /// The cap once `completed` rounds are finished, or as many statements of a sequence.
    pub(crate) fn cap_after(&self, completed: u32) -> Option<Millis> {
        let first = self.cap?;
        Some(self.later_caps.as_ref().map_or(first, |later| later.in_round(first, completed + 1)))
    }

    /// Its label, or that of the section that it is.
    #[cfg(feature = "fit")]
    pub(crate) fn heading(&self) -> Option<&str> {
        self.label.as_deref().or_else(|| self.section.as_ref()?.label.as_deref())
    }

    /// The reps of the round that follows `completed` whole rounds. A round that a run adds to a
    /// scheme repeats its last entry.
    pub(crate) fn reps_after(&self, completed: u32) -> Option<u32> {
        match &self.repeat {
            Repeat::Scheme(reps) => reps.get(completed as usize).or(reps.last()).copied(),
            _ => self.growth.map(|growth| growth.reps_after(completed)),
        }
    }

    /// The sum of the reps that it hands down in `rounds`, from 0.
    pub(crate) fn reps_in(&self, Range { start, end }: Range<u32>) -> u64 {
        let at = |round: u32| u64::from(self.reps_after(round).unwrap_or(0));
        let Some(Growth { first, step }) = self.growth else { return (start..end).map(at).sum() };
        // The reps grow by `step` until they saturate.
        let level = (u32::MAX - first).checked_div(step).map_or(end, |it| it.saturating_add(1));
        let level = level.min(end).max(start);
        let growing = (at(start) + at(level.saturating_sub(1))) * u64::from(level - start) / 2;
        growing + u64::from(end.saturating_sub(level)) * u64::from(u32::MAX)
    }
}

impl Interrupt {
    /// An interrupt that runs `steps` each time that `trigger` fires.
    pub const fn new(trigger: Trigger, steps: Vec<Statement>) -> Self {
        Self { trigger, steps }
    }
}

impl Repeat {
    /// Whether the clock, and not the athlete, decides when it ends.
    pub(crate) fn is_clocked(&self) -> bool {
        matches!(self, Self::Amrap(_) | Self::Intervals { .. })
    }
}

impl Growth {
    /// Reps that start at `first` and grow by `step`.
    pub const fn new(first: u32, step: u32) -> Self {
        Self { first, step }
    }

    /// How `reps` grow, if each is the same step above the one before.
    pub(crate) fn of(reps: &[u32]) -> Option<Self> {
        let step = reps.get(1)?.checked_sub(reps[0]).filter(|&step| step > 0)?;
        reps.windows(2).all(|pair| pair[0] + step == pair[1]).then(|| Self::new(reps[0], step))
    }

    pub(crate) fn reps_after(self, completed: u32) -> u32 {
        self.first.saturating_add(self.step.saturating_mul(completed))
    }
}

impl From<Movement> for Statement {
    fn from(movement: Movement) -> Self {
        Self::Work(Work::new(vec![movement]))
    }
}

impl From<Work> for Statement {
    fn from(work: Work) -> Self {
        Self::Work(work)
    }
}

impl From<Rest> for Statement {
    fn from(rest: Rest) -> Self {
        Self::Rest(rest)
    }
}

impl From<Loop> for Statement {
    fn from(looped: Loop) -> Self {
        Self::Loop(looped)
    }
}
