//! The number of each field and variant in the binary form.
//!
//! One that is added to a type does not compile until it is here. It takes the next number, and
//! older data leaves it blank. A released number never changes, and is never used again.

use super::data::{ProgramData, RunData};
use super::field::{Field, Numbered, Reader, Writer, write_struct, write_variant};
use crate::program::{
    ByRound, Conversion, Division, Gauge, Goal, Growth, Interrupt, LengthUnit, Level, LoadUnit,
    Loading, Loop, Measure, Movement, Pace, Part, Progression, Proportion, Quantity, Repeat, Rest,
    ScoreKind, Scoring, Section, Sets, Statement, Targets, Team, Timer, Trigger, Turns, Value,
    WeightUnit, Work,
};
use crate::resolved::Options;
use crate::runtime::books::{Action, Entry, Figure, Withdrawal};
use crate::runtime::history::Subject;
use crate::runtime::protocol::{End, Entered};
use crate::runtime::run::{Address, Held};
use crate::runtime::{Attempt, Metric, Report};

/// Implements [`Field`] for structs. A field after a `;` is not stored.
macro_rules! structs {
    ($($name:ident $(<$generic:ident>)? { $($number:tt $field:ident),* $(; $($other:ident),+)? })*) => {$(
        impl$(<$generic: Field>)? Field for $name$(<$generic>)? {
            fn blank() -> Self {
                Self { $($field: Field::blank(),)* $($($other: Default::default()),+)? }
            }

            fn write(&self, out: &mut Writer) {
                write_struct(out, &[$($number),*], &[$(self.$field.given()),*]);
            }

            fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
                from.fields(self)
            }
        }

        impl$(<$generic: Field>)? Numbered for $name$(<$generic>)? {
            fn field(&mut self, number: u8) -> Option<&mut dyn Field> {
                match number {
                    $($number => Some(self.$field.slot()),)*
                    _ => None,
                }
            }
        }
    )*};
}

/// Implements [`Field`] for enums. The blank of each is the variant after its `=`.
macro_rules! enums {
    ($($name:ident $(<$($generic:ident),*>)? = $blank:expr, {
        $($number:tt $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),*
    })*) => {$(
        impl$(<$($generic: Field),*>)? Field for $name$(<$($generic),*>)? {
            fn blank() -> Self {
                $blank
            }

            fn write(&self, out: &mut Writer) {
                let (number, values): (u8, &[Option<&dyn Field>]) = match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? =>
                        ($number, &[$($($item.given()),*)? $($($field.given()),*)?]),
                )*};
                write_variant(out, number, values);
            }

            fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
                let (number, count) = from.variant()?;
                *self = match number {
                    $($number => Self::$variant
                        $(($({ let $item = Field::blank(); $item }),*))?
                        $({ $($field: Field::blank()),* })?,)*
                    _ => return None,
                };
                let values: &mut [&mut dyn Field] = match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? =>
                        &mut [$($($item),*)? $($($field),*)?],
                )*};
                from.values(count, values)
            }
        }
    )*};
}

structs! {
    ProgramData<P> { 0 title, 1 statements, 2 notes, 3 parts, 4 level, 5 conversions; version }
    Level { 0 name, 1 rank }
    Conversion { 0 written, 1 other }
    Part { 0 kind, 1 first_work, 2 tabata, 3 scored }

    Work { 0 movements, 1 notes, 2 any_order, 3 tiebreak; origin }
    Rest { 0 timer, 1 notes; origin }
    Loop {
        0 repeat, 1 body, 2 growth, 3 cap, 4 rest_between, 5 goal, 6 label, 7 notes, 8 recovery,
        9 vest, 10 section, 11 interrupt, 12 later_caps, 13 team, 14 continues, 15 scoring; origin, origin_between
    }
    Growth { 0 first, 1 step }
    Section { 0 label, 1 planned_ms, 2 scored }
    Interrupt { 0 trigger, 1 steps }
    Team { 0 size, 1 turns }
    Scoring { 0 sets, 1 movements, 2 total }
    Proportion { 0 work, 1 rest, 2 of_last_step }

    Movement {
        0 name, 1 timer, 2 reps, 3 calories, 4 distance, 5 load, 6 height, 7 note, 8 alternatives,
        9 loading, 10 by_round, 11 targets, 12 each_side
    }
    Loading { 0 implements, 1 assisted, 2 percent_of }
    ByRound { 0 reps, 1 calories, 2 distance, 3 load, 4 time }
    Targets {
        0 tempo, 1 rpe, 2 pace, 3 power, 4 heart_rate, 5 cadence, 6 effort, 7 kph, 8 mph, 9 incline,
        10 ftp, 11 max_heart_rate, 12 rises, 13 falls, 14 at_most, 15 at_least
    }
    Pace { 0 ms, 1 per }
    Quantity<U> { 0 amount, 1 unit }
    Measure<U> { 0 amount, 1 unit }

    RunData { 0 program, 1 options, 2 inputs, 3 metrics, 4 seen_ms, 5 scores, 6 ids, 7 held; version }
    Options {
        0 division, 1 choices, 2 use_new_loop_behavior, 3 maxes, 4 bodyweight, 5 unit, 6 load_step,
        7 changeover_ms, 8 halfway_cue, 9 warning_cues_ms, 10 class_clock
    }
    Entry { 0 at_ms, 1 input }
    Report { 0 step, 1 movement, 2 reps, 3 load, 4 distance }
    Attempt { 0 step, 1 load, 2 made }
    Withdrawal { 0 step, 1 movement, 2 figure }
    Held { 0 about, 1 input, 2 metrics }
    Address { 0 subject, 1 node, 2 rounds, 3 piece }
    Metric { 0 name, 1 value }
    Entered {
        0 end, 1 time_ms, 2 clock_ms, 3 rounds, 4 intervals_begun, 5 reps, 6 lowest, 7 set_reps,
        8 load, 9 distance, 10 is_in_all, 11 is_uneven, 12 level, 13 tiebreak_ms, 14 tiebreak_reps,
        15 loads, 16 is_modified
    }
}

enums! {
    Statement = Self::Work(Field::blank()), { 0 Work(work), 1 Rest(rest), 2 Loop(looped) }
    Repeat = Self::Once, {
        0 Once, 1 Rounds(count), 2 Endless, 3 Scheme(reps), 4 Amrap(length),
        5 Intervals { every, count, alternating }
    }
    Goal = Self::Time, { 0 Time, 1 Reps, 2 Load, 3 Tabata, 4 Quality }
    Trigger = Self::Penalty, { 0 Clock { first, every }, 1 Penalty }
    Gauge = Self::Rpe, {
        0 Rpe, 1 Pace, 2 Power, 3 HeartRate, 4 Cadence, 5 Kph, 6 Mph, 7 Incline, 8 Ftp, 9 MaxHeartRate
    }
    Turns = Self::Rounds, { 0 Rounds, 1 Steps }
    Sets = Self::Sum, { 0 Sum, 1 Best, 2 Worst, 3 Mean, 4 First, 5 Last }
    ScoreKind = Self::Time, { 0 Time, 1 Rounds, 2 Intervals, 3 Reps, 4 Load, 5 Distance, 6 Hold }

    Timer = Self::CountUp(None), {
        0 Countdown(length), 1 Locked(length), 2 CountUp(aim), 3 Proportional(proportion)
    }
    Value<T> = Self::Open, {
        0 Exactly(number), 1 Range(low, high), 2 Pair { men, women, first }, 3 Open, 4 AtLeast(least)
    }
    Progression<T, Increment> = Self::Then(Field::blank()), { 0 Then(later), 1 Add(increment) }
    Division = Self::Men, { 0 Men, 1 Women }
    LoadUnit = Self::Unstated, { 0 Kilograms, 1 Pounds, 2 Pood, 3 Bodyweight, 4 Percent, 5 Unstated }
    WeightUnit = Self::Kilograms, { 0 Kilograms, 1 Pounds }
    LengthUnit = Self::Meters, {
        0 Meters, 1 Kilometers, 2 Miles, 3 Feet, 4 Yards, 5 Inches, 6 Centimeters
    }

    Action = Self::Next, {
        0 Start, 1 Next, 2 Pause, 3 Resume, 4 FinishRound, 5 Stop, 6 Abort, 7 Report(report),
        8 Penalty, 9 FinishPart, 10 SkipPart, 11 Attempt(attempt), 12 Extend(by), 13 AddRound,
        14 DropRound, 15 Back, 16 NoteFinish, 17 NextFor(step), 18 Undo, 19 Withdraw(withdrawal)
    }
    Figure = Self::Reps, { 0 Reps, 1 Load, 2 Distance }
    Subject = Self::Step(0), { 0 Step(number), 1 Record(id) }
    End = Self::Finished, {
        0 Finished, 1 AsWritten, 2 Capped, 3 Unfinished, 4 Disqualified, 5 Withdrawn, 6 DidNotStart
    }
}
