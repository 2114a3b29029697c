//! What can be wrong with a script, and how to mend it. Drawing it is the host's job.

use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use serde::Serialize;

use super::lexer::{Kind, Token};
use crate::program::Fault;

/// Something wrong or doubtful in a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the script still runs.
    pub severity: Severity,
    /// A stable name for the kind of mistake, such as `no-steps`. The wording may change.
    pub code: &'static str,
    /// The cause. It never quotes the script.
    pub message: String,
    /// A way to mend it.
    pub help: &'static str,
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
    /// The text at fault, in bytes.
    pub span: Range<usize>,
}

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The script cannot run.
    Error,
    /// The script runs, but perhaps not as meant.
    Warning,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

/// Defines [`Problem`] as a table of severity, code, message and help.
macro_rules! problems {
    ($($name:ident: $severity:ident $code:literal $message:literal $help:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Problem {
            /// A rule of programs that has no entry of its own here.
            Invalid(Fault),
            $($name,)*
        }

        impl Problem {
            pub fn is_error(self) -> bool {
                match self {
                    Self::Invalid(_) => true,
                    $(Self::$name => Severity::$severity == Severity::Error,)*
                }
            }

            fn explain(self) -> (Severity, &'static str, String, &'static str) {
                let (severity, code, message, help) = match self {
                    Self::Invalid(fault) => {
                        let help = "split the workout up, or write it more simply";
                        return (Severity::Error, "invalid", fault.to_string(), help);
                    }
                    $(Self::$name => (Severity::$severity, $code, $message, $help),)*
                };
                (severity, code, message.into(), help)
            }
        }
    };
}

problems! {
    TooLong: Error "too-long" "the script is longer than 1 MiB"
        "give one workout at a time",
    TooDeep: Error "too-deep" "loops nest more than 32 deep"
        "remove some levels of indentation",
    TooWide: Error "too-wide" "more than 32 movements are joined or offered as a choice"
        "make some of them steps of their own",
    EmptyScript: Error "empty-script" "the script has no steps"
        "write at least one movement, such as `10 Burpees`",
    NoSteps: Error "no-steps" "this loop has no steps"
        "write its movements after it, as in `(3) Pullups, Pushups`, or on the lines below",
    ZeroRounds: Error "zero-rounds" "a loop needs at least one round"
        "write a count of 1 or more, as in `(3)`",
    NumberOutOfRange: Error "number-out-of-range" "this number is above 1,000,000"
        "write a smaller number, or use a larger unit",
    NotWhole: Error "not-whole" "reps and calories are whole numbers"
        "round it, or add a unit, as in `1.5 mi`",
    BadClock: Error "bad-time" "the minutes and seconds of a time go up to 59"
        "write `2:15` for `1:75`, or give only seconds, as in `:135`",
    TimeOutOfRange: Error "time-out-of-range" "a time must be from 1 second to 7 days"
        "write a time such as `:30` or `20:00`",
    AmrapWithoutTime: Error "amrap-without-time" "an AMRAP needs a time"
        "write `20:00 AMRAP` or `AMRAP 20`",

    Prose: Warning "not-understood" "this may change the workout, but it is only kept as a note"
        "write it as steps or a loop, such as `(3) 10 Burpees`, or put `//` before it",
    Aside: Warning "aside" "this may change the step, but it is only kept as a note"
        "make it a step of its own, or move it after a `//`",
    Team: Warning "team" "the workout is timed and scored as for one athlete"
        "write what one athlete does, or move this after a `//`",
    UnknownName: Warning "unknown-name" "this is kept as a note, as it names no movement that wodloop knows"
        "to make it a step, put its name in backticks; to keep it a note, put `//` before it",
    NoName: Warning "no-name" "this step names no movement"
        "write the movement beside it, as in `5 Back Squat 70%`",
    StrayNumber: Warning "stray-number" "it is not clear what this number counts, so it is only shown"
        "add a unit, as in `95/65lb`, put a comma between movements, or put the name in backticks",
    GuessedReps: Warning "guessed-reps" "this number is taken as reps, but may be a load"
        "put reps first, as in `10 Thrusters`, or add a unit, as in `95lb`",
    DottedThousands: Warning "dotted-thousands" "this is read as a decimal, but may mean thousands"
        "write `1000m` or `1,000m`",
    ShortLadder: Warning "short-ladder" "this is read as two rounds, but may mean all the numbers between"
        "write `10-9-8...1` for a ladder, or `(10-1)` for two rounds",
    Slash: Warning "slash" "both sides of this slash are run, one after the other"
        "write `,` for one after the other, or `|` for a choice",
    Property: Warning "property" "this reads as a step, but under an unknown label it is only a note"
        "remove the label, or write it as `Part A:`",
    StepAsLabel: Warning "step-as-label" "over indented lines, this is a label and not a step"
        "move it to an indented line of its own",
    IndentedUnderList: Warning "indented-under-list" "the lines indented below run after this loop, not in it"
        "put all of the loop's steps on indented lines, or remove the indent",
    LongInterval: Warning "long-interval" "this is read as the time for each round, but may be a cap"
        "write `(3) cap 9:00` for a cap, or `(3) 9:00 EMOM` for intervals",
    BareTime: Warning "bare-time" "this is read as a cap on the lines below"
        "write `cap 20:00` for a cap, or `20:00 AMRAP` to repeat them",
    UnevenIntervals: Warning "uneven-intervals" "the total time is not a whole number of intervals, so the last is cut"
        "write the count, as in `(5) 3:00 EMOM`",
    EndlessIntervals: Warning "endless-intervals" "these intervals run after the work above, until one is missed"
        "work cannot be interrupted on the clock; for intervals of their own, write `(10) 1:00 EMOM`",
    Slots: Warning "interval-labels" "these labels do not give each interval its work in turn"
        "under an EMOM, write `Odd:` and `Even:`, or `Min 1:`, `Min 2:` and so on",
    Scope: Warning "scope" "it is not clear which loop this line belongs to"
        "indent the lines that belong to each loop",
    Clash: Warning "clash" "this conflicts with the rest of the workout, and is only kept as a note"
        "write one loop per header, and indent its steps",
    NoRoundsToRest: Warning "no-rounds" "there are no rounds above to rest between"
        "put it under a loop, or write `1:00 Rest` where the rest belongs",
    NoGrowth: Warning "no-growth" "a step with its own reps, time or distance does not grow"
        "leave the quantity off, as in `Death by Burpees`",
    UnboundLoad: Warning "unbound-load" "it is not clear which movement takes this load, so it is only a note"
        "write it beside the movement, as in `Thrusters 95/65lb`",
    ControlCharacter: Warning "control-character" "this control character is read as a space"
        "remove it, and check that the file is plain text in UTF-8",
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Empty => Self::NoSteps,
            Fault::TooDeep => Self::TooDeep,
            Fault::TooWide => Self::TooWide,
            Fault::NoRounds => Self::ZeroRounds,
            Fault::NumberOutOfRange => Self::NumberOutOfRange,
            Fault::TimeOutOfRange => Self::TimeOutOfRange,
            fault => Self::Invalid(fault),
        }
    }
}

/// Bytes of the script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub(super) type Finding = (Span, Problem);

/// Gives each finding its line and column, in one pass over the text.
pub(super) fn locate(mut findings: Vec<Finding>, text: &str, tokens: &[Token]) -> Vec<Diagnostic> {
    findings.sort_unstable_by_key(|&(span, _)| span);
    findings.dedup();
    let mut line_ends = tokens.iter().filter(|token| token.kind == Kind::LineEnd).peekable();
    let (mut line, mut column, mut counted_to) = (1, 1, 0);
    let place = |(span, problem): Finding| {
        while let Some(line_end) = line_ends.next_if(|it| it.end <= span.start) {
            (line, column, counted_to) = (line + 1, 1, line_end.end as usize);
        }
        let before = &text[counted_to..span.start as usize];
        column += before.chars().filter(|&c| c != '\u{feff}').count();
        counted_to = span.start as usize;
        let (severity, code, message, help) = problem.explain();
        Diagnostic { severity, code, message, help, line, column, span: span.range() }
    };
    findings.into_iter().map(place).collect()
}
