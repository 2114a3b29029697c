//! A clause: one fact that a matched phrasing gives, such as a count of rounds or a cap.

use alloc::vec::Vec;

use crate::lex::figures::{Figure, Unit};
use crate::lex::span::Span;
use crate::program::{LoadUnit, Millis, Value};

/// One thing that is said, such as a count of rounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clause {
    pub says: Says,
    /// A count, milliseconds or the position of a figure, as its [`Measure`] has it.
    pub value: u32,
    /// All of the phrasing that gave it.
    pub span: Span,
}

/// What a clause is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It makes a loop of the steps.
    Loop,
    /// It is about a whole workout, and may stand below it.
    Workout,
    /// It is a sentence that reshapes the workout above it.
    Rule,
    Step,
    /// It describes a step, and never times or counts it.
    Target,
    /// It opens a line, and says what kind of line that is.
    Label,
}

/// What a pattern takes for the value of a clause.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Nothing,
    /// A whole number. A range counts as its lower end.
    Count,
    Minutes,
    /// A time, for which a bare number of 10 or more is seconds.
    Seconds,
    /// The position of a figure that is a load, a percentage, bare numbers or times.
    Load,
    Percent,
    Numbers,
    Times,
    /// The position of a code such as `30X1`.
    Code,
    Length,
    /// `0:00`
    Zero,
    One,
    Anything,
}

macro_rules! says {
    ($($reach:ident { $($(#[$doc:meta])* $name:ident $(: $measure:ident)?,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Says { $($($(#[$doc])* $name,)*)* }

        /// Each, with the name that a pattern gives it.
        pub const NAMES: &[(Says, &str)] = &[$($((Says::$name, stringify!($name)),)*)*];
        static TRAITS: &[(Reach, Measure)] =
            &[$($((Reach::$reach, [$(Measure::$measure,)? Measure::Nothing][0]),)*)*];
    };
}

says! {
    Loop {
        Rounds: Count,
        Sets: Count,
        /// `x 5`, which may count rounds or intervals.
        Times: Count,
        Intervals: Count,
        /// The count is for each line: `x 4 sets each`.
        ForEachLine,
        Amrap,
        /// `As many reps as possible`
        MostReps,
        Emom,
        Tabata,
        DeathBy,
        Alternating,
        Every: Minutes,
        /// The length of the whole: `in 12 minutes`.
        Total: Minutes,
        /// `On a 2:00 clock`, which may start again for each round.
        Clock: Minutes,
        Work: Seconds,
        Off: Seconds,
        /// `1:00 each`
        EachFor: Seconds,
        /// The length of a window such as `0:00-5:00`.
                Window,
        /// Its two ends, as they are written.
        Stretch: Times,
        /// A clock for each round, which cuts its work.
        RoundClock,
        /// An interval for each round: `on 1:45/1:40/1:35`.
        SendOffs,
        /// A group that stays one though it says nothing.
        Kept,
        /// One line of intervals that has a number or a dash before it.
        Numbered,
        Dashed,
        ForTime,
        ForReps,
        ForLoad,
        ForQuality,
        /// Each set is timed on its own.
        EachForTime,
        /// The reps of a lift that is built up to a heavy one, or 0 if they are not given.
        Heavy: Count,
        Superset,
        Complex,
        Penalty,
        /// `stop and do`, which makes an interrupt of intervals.
        BreaksIn,
        FromStart: Zero,
    }
    Workout {
        Cap: Minutes,
        Vest: Load,
        Team: Count,
        TurnsByRound,
        TurnsByStep,
        AnyOrder,
        Continued,
        /// A later cap, or what each round adds to the cap.
        LaterCap,
        CapGrowth: Minutes,
    }
    Rule {
        /// `If finished before 8:00`
        Stage: Minutes,
        /// What a stage adds to the cap, or else when it ends.
        Extra: Minutes,
        Until: Minutes,
        /// How many times the workout above is done in all.
        Again: Count,
        Grows: Anything,
        Shrinks: Anything,
        FirstReps: Count,
        /// `and so on`
        GoesOn,
        /// The round that has other reps, and those reps.
        InRound: Count,
        Instead: Count,
        Partition,
        Tiebreak,
        Restated: Minutes,

        Harmless,
    }
    Step {
        /// A rest, which is 0 if it has no timer.
        Rest: Seconds,
        Rests: Times,
        /// The two sides of a ratio of work to rest.
        WorkShare: Count,
        RestShare: Count,
        OfLastStep,
        BetweenRounds,
        BetweenSets,
        BetweenReps,
        BetweenSteps,
        AfterRounds,
        AfterSteps,
        BeforeRounds,
        BeforeSteps,
        EachSide,
        Max,
        Reps: Count,
        Calories,
        Distance,
        Remaining,
        Accumulate,
        Assisted,
        TwoWeights,
        OneWeight,
        /// The 2 of `weight 2`.
        WeightNumber: Count,
        /// Words to keep as a note, whose figures change nothing.
        Aside: Anything,
        /// Words that only tie others together.
        Glue,
 /// A count that changes nothing, and one that must be 1.
 Several: Count,
 One: One,
 }
    Target {
        Rpe: Numbers,
        Pace: Times,
        Per: Length,
        Power: Numbers,
        HeartRate: Numbers,
        Cadence: Numbers,
        Kph: Numbers,
        Mph: Numbers,
        Incline: Percent,
        Ftp: Percent,
        MaxHeartRate: Percent,
        AtMost,
        AtLeast,
        Tempo: Code,
        /// An effort that is kept in its own words.
        Effort: Anything,
    }
    Label {
        Then,
        BuyIn,
        CashOut,
        /// The number of an interval: `Min 2:`, `Even:`.
        Slot: Count,
        /// The rounds or sets that a line is for.
        ForRounds: Numbers,
        Part: Anything,
        /// `A1.`, and the letter or number that its partners share.
        Pair: Count,
        /// `A.` before a step, and `or` on a line of its own.
        Letter,
        Or,
        Day: Anything,
        Level: Anything,
        /// Prose that changes nothing unless it sets a rule.
        Aim,
        Scaling,
        Detail,
        Advice,
        Optional,
 Score,
 Share: Percent,
    }
}

impl Says {
    pub fn reach(self) -> Reach {
        TRAITS[self as usize].0
    }

    /// The value that `figure`, which is the atom at `position`, gives this clause.
    pub fn value(self, figure: &Figure, position: usize, may_be_bare: bool) -> Option<u32> {
        let whole = figure.least_count();
        let fits = match (TRAITS[self as usize].1, figure.first()) {
            (Measure::Count, _) => {
                return if let Figure::Ordinal(nth) = *figure { Some(nth) } else { whole };
            }
            (measure @ (Measure::Minutes | Measure::Seconds), _) => {
                // No cap is a few seconds long, so `12″` is minutes.
                if let (Self::Cap, Figure::Quantity(Value::Exactly(minutes), Unit::DoublePrime)) =
                    (self, figure)
                {
                    return minutes.thousandths().checked_mul(60);
                }
                let is_seconds = measure == Measure::Seconds && whole.is_none_or(|it| it >= 10);
                // The `m` of `50m rest` is metres.
                let marked = if let Figure::Timer(timer) = figure { timer.length() } else { None };
                let time = figure.least_time().or(marked).filter(|it| {
                    measure == Measure::Minutes
                        || it.as_secs() <= 600
                        || !matches!(figure, Figure::Quantity(_, Unit::M))
                });
                let bare = figure.bare_minutes().filter(|_| may_be_bare);
                let bare = bare.map(|it| it.as_millis() / if is_seconds { 60 } else { 1 });
                return time.map(Millis::as_millis).or(bare);
            }
            (Measure::Load, Figure::Quantity(value, Unit::Load(_) | Unit::None)) => {
                *value != Value::Open
            }
            (Measure::Percent, Figure::Quantity(_, unit)) => {
                *unit == Unit::Load(LoadUnit::Percent) || (may_be_bare && *unit == Unit::None)
            }
            (Measure::Numbers, Figure::Quantity(value, Unit::None)) => *value != Value::Open,
            (Measure::Numbers, Figure::List(list)) => list.unit == Unit::None,
            (Measure::Times, first) => {
                matches!(first, Figure::Window(..) | Figure::TimeRange(_)) || first.time().is_some()
            }
            (Measure::Length, first) => {
                matches!(first, Figure::Quantity(_, Unit::Length(_) | Unit::M))
            }
            (Measure::Zero, first) => {
                return first.least_time().filter(|&it| it == Millis::ZERO).map(|_| 0);
            }
            (Measure::One, _) => return figure.count().filter(|&it| it == 1),
            (Measure::Code, first) => {
                matches!(first, Figure::Tempo(_) | Figure::List(_)) || whole >= Some(1000)
            }
            (measure, _) => measure == Measure::Anything,
        };
        fits.then_some(position as u32)
    }
}

/// The clauses of a header or a step, in the order written.
#[derive(Clone, Debug, Default)]
pub struct Clauses(pub Vec<Clause>);

impl Clauses {
    pub fn add(&mut self, says: Says, value: u32, span: Span) {
        self.0.push(Clause { says, value, span });
    }

    pub fn find(&self, any: &[Says]) -> Option<Clause> {
        self.0.iter().copied().find(|it| any.contains(&it.says))
    }

    pub fn get(&self, says: Says) -> Option<u32> {
        self.find(&[says]).map(|it| it.value)
    }

    pub fn has(&self, says: Says) -> bool {
        self.has_any(&[says])
    }

    pub fn has_any(&self, any: &[Says]) -> bool {
        self.find(any).is_some()
    }

    pub fn reaches(&self, reach: Reach) -> bool {
        self.0.iter().any(|it| it.says.reach() == reach)
    }

    /// Removes the first clause that says one of `any`.
    pub fn remove(&mut self, any: &[Says]) -> Option<Clause> {
        self.0.iter().position(|it| any.contains(&it.says)).map(|index| self.0.remove(index))
    }

    /// Removes the clauses that are such, and gives them.
    pub fn extract(&mut self, is_such: fn(Says) -> bool) -> Self {
        Self(self.0.extract_if(.., |it| is_such(it.says)).collect())
    }
}
