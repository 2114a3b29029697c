//! Between version 1 and today's types. Every field and variant is named here, so one that is added
//! to a public type does not compile until its place in the stored format is settled.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::program::*;
use super::run::*;
use crate::program::{Amount, Millis, ProgramError, Workout};
use crate::runtime::SavedRun;
use crate::stored::versioned::Version;

mod live {
    pub(crate) use crate::program::Part;
    pub use crate::program::{
        Division, Goal, Growth, LengthUnit, LoadUnit, Loop, Measure, Movement, Program, Quantity,
        Repeat, Rest, ScoreKind, Statement, Timer, Value, Work,
    };
    pub(crate) use crate::runtime::books::{Action, Entry};
    pub(crate) use crate::runtime::history::Subject;
    pub use crate::runtime::{Metric, Options, Report};
}

const VERSION: u32 = Version::One as u32;

/// The stored form of a type that is free to grow.
pub(crate) trait Frozen: Sized {
    type Live;

    /// `None` if version 1 cannot hold it.
    fn freeze(live: Self::Live) -> Option<Self>;
    fn thaw(self) -> Self::Live;
}

impl Program {
    /// `None` if version 1 cannot hold it.
    pub fn new(program: &live::Program) -> Option<Self> {
        let Workout { title, statements, notes, level, conversions } = program.to_workout();
        (level.is_none() && conversions.is_empty()).then_some(())?;
        let parts = Some(Frozen::freeze(program.parts().to_vec())?);
        Some(Self {
            version: VERSION,
            title,
            statements: Frozen::freeze(statements)?,
            notes,
            parts,
        })
    }

    pub fn validate(self) -> Result<live::Program, ProgramError> {
        let Self { version: _, title, statements, notes, parts } = self;
        let workout = Workout { title, statements: statements.thaw(), notes, ..Workout::default() };
        live::Program::with_parts(workout, parts.thaw())
    }
}

impl Frozen for Run {
    type Live = SavedRun;

    fn freeze(run: SavedRun) -> Option<Self> {
        let SavedRun { program, options, inputs, metrics, seen_ms, scores } = run;
        Program::new(&program).filter(|_| scores.is_empty())?;
        let (options, inputs) = (Frozen::freeze(options)?, Frozen::freeze(inputs)?);
        let metrics = Frozen::freeze(metrics)?;
        Some(Self { version: VERSION, program, options, inputs, metrics, seen_ms })
    }

    fn thaw(self) -> SavedRun {
        let Self { version: _, program, options, inputs, metrics, seen_ms } = self;
        let (options, inputs, metrics) = (options.thaw(), inputs.thaw(), metrics.thaw());
        SavedRun { program, options, inputs, metrics, seen_ms, scores: Vec::new() }
    }
}

/// Converts structs whose fields still have the same names. After a `;` come the fields that
/// were added since, each with the one value that version 1 stands for.
macro_rules! same_fields {
    ($($name:ident $(<$generic:ident>)? { $($field:ident),* $(; $($added:ident: $only:expr),*)? })*) => {$(
        impl$(<$generic: Frozen>)? Frozen for $name$(<$generic>)? {
            type Live = live::$name$(<$generic::Live>)?;

            fn freeze(live::$name { $($field,)* $($($added),*)? }: Self::Live) -> Option<Self> {
                $($(($added == $only).then_some(())?;)*)?
                Some(Self { $($field: Frozen::freeze($field)?),* })
            }

            fn thaw(self) -> Self::Live {
                live::$name { $($field: self.$field.thaw(),)* $($($added: $only),*)? }
            }
        }
    )*};
}

same_fields! {
    Work { movements, notes; any_order: false, tiebreak: false }
    Rest { timer, notes }
    Loop {
        repeat, body, growth, cap, rest_between, goal, label, notes;
        recovery: None, vest: None, section: None, interrupt: None, later_caps: None,
        team: None, continues: false, scoring: None
    }
    Growth { first, step }
    Movement {
        name, timer, reps, calories, distance, load, height, note, alternatives;
        loading: None, by_round: None, targets: None
    }
    Quantity<U> { amount, unit }
    Measure<U> { amount, unit }
    Part { kind, first_work, tabata; scored: true }
    Options {
        division, choices, use_new_loop_behavior;
        maxes: BTreeMap::new(), bodyweight: None, unit: None, load_step: None
    }
    Entry { at_ms, input }
    Report { step, movement, reps, load, distance }
    Metric { name, value }
}

/// Converts enums whose variants still have the same names and shapes. After a `;` come those
/// that were added since.
macro_rules! same_variants {
    ($($name:ident $(<$generic:ident>)? {
        $($variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),*
        $(; $($added:ident),*)?
    })*) => {$(
        impl$(<$generic: Frozen>)? Frozen for $name$(<$generic>)? {
            type Live = live::$name$(<$generic::Live>)?;

            fn freeze(live: Self::Live) -> Option<Self> {
                match live {
                    $(live::$name::$variant $(($($item),*))? $({ $($field),* })? => Some(
                        Self::$variant $(($(Frozen::freeze($item)?),*))?
                            $({ $($field: Frozen::freeze($field)?),* })?
                    ),)*
                    $($(live::$name::$added { .. } => None,)*)?
                }
            }

            fn thaw(self) -> Self::Live {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => live::$name::$variant
                        $(($($item.thaw()),*))? $({ $($field: $field.thaw()),* })?,
                )*}
            }
        }
    )*};
}

same_variants! {
    Statement { Work(work), Rest(rest), Loop(looped) }
    Repeat {
        Once, Rounds(count), Endless, Scheme(reps), Amrap(length),
        Intervals { every, count, alternating }
    }
    Goal { Time, Reps, Load, Tabata; Quality }
    Timer { Countdown(length), Locked(length), CountUp(aim); Proportional }
    Value<T> { Exactly(number), Range(low, high), Pair { men, women, first }, Open; AtLeast }
    Division { Men, Women }
    LoadUnit { Kilograms, Pounds, Pood, Bodyweight, Percent; Unstated }
    LengthUnit { Meters, Kilometers, Miles, Feet, Yards, Inches, Centimeters }
    ScoreKind { Time, Rounds, Intervals, Reps, Load; Distance, Hold }
    Action {
        Start, Next, Pause, Resume, FinishRound, Stop, Abort, Report(report);
        Penalty, FinishPart, SkipPart, Attempt
    }
    Subject { Step(number), Record(id) }
}

macro_rules! unchanging {
    ($($type:ty),*) => {$(
        impl Frozen for $type {
            type Live = Self;

            fn freeze(live: Self) -> Option<Self> {
                Some(live)
            }

            fn thaw(self) -> Self {
                self
            }
        }
    )*};
}

unchanging!(bool, u32, i64, f64, String, Amount, Millis);

impl<T: Frozen> Frozen for Option<T> {
    type Live = Option<T::Live>;

    fn freeze(live: Self::Live) -> Option<Self> {
        live.map_or(Some(None), |live| T::freeze(live).map(Some))
    }

    fn thaw(self) -> Self::Live {
        self.map(T::thaw)
    }
}

impl<T: Frozen> Frozen for Vec<T> {
    type Live = Vec<T::Live>;

    fn freeze(live: Self::Live) -> Option<Self> {
        live.into_iter().map(T::freeze).collect()
    }

    fn thaw(self) -> Self::Live {
        self.into_iter().map(T::thaw).collect()
    }
}

impl<T: Frozen> Frozen for Box<T> {
    type Live = Box<T::Live>;

    fn freeze(live: Self::Live) -> Option<Self> {
        T::freeze(*live).map(Box::new)
    }

    fn thaw(self) -> Self::Live {
        Box::new((*self).thaw())
    }
}

impl<A: Frozen, B: Frozen> Frozen for (A, B) {
    type Live = (A::Live, B::Live);

    fn freeze((first, second): Self::Live) -> Option<Self> {
        A::freeze(first).zip(B::freeze(second))
    }

    fn thaw(self) -> Self::Live {
        (self.0.thaw(), self.1.thaw())
    }
}
