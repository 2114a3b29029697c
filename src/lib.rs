//! wodloop reads a workout as a coach writes it, runs it against a clock, and scores it.
//!
//! ```
//! use wodloop::{Input, Options, Runtime};
//!
//! let fran = wodloop::parse("(21-15-9) Thrusters 95lb, Pullups")?;
//! let mut runtime = Runtime::new(fran.program, Options::default());
//! let mut events = Vec::new();
//!
//! // The host gives the time, in milliseconds. The first press starts the run.
//! for press in 0..7 {
//!     runtime.handle(Input::Next, press * 37_000, &mut events);
//! }
//! assert_eq!(runtime.scores()[0].text, "3:42");
//! # Ok::<(), wodloop::ParseError>(())
//! ```
//!
//! Start with [`parse`] and [`Runtime`]. The [`program`] module builds workouts without text.
//!
//! The library is `no_std` + `alloc`, and has no I/O, threads, clock or `unsafe`. No script, saved
//! run or input makes it panic: a panic is a bug. Turn off default features to leave out the
//! command line's dependencies.

#![cfg_attr(not(any(feature = "proptest", feature = "_typescript")), no_std)]
#![warn(missing_docs)]

extern crate alloc;

mod catalogue;
mod class;
mod compact;
mod english;
#[cfg(feature = "fit")]
#[clippy::msrv = "1.93"]
mod fit;
mod guide;
#[cfg(any(feature = "json", feature = "schema"))]
mod json;
mod lex;
mod plan;
pub mod program;
#[cfg(all(test, feature = "proptest"))]
mod proof;
mod reading;
mod resolved;
mod runtime;
mod score;
mod script;
mod sort;
mod stored;
#[cfg(feature = "proptest")]
pub mod strategies;
mod translation;

pub use english::{HostMovement, KnownMovement, Vocabulary};
#[cfg(feature = "fit")]
pub use fit::{FitError, FitFile, FitSettings, FitWarning};
pub use guide::{Board, BoardLine, Controls, Question, QuestionKind, Standing};
#[cfg(feature = "schema")]
pub use json::json_schema;
#[cfg(feature = "json")]
pub use json::parse_json;
pub use lex::MeasureError;
pub use plan::{MissingMax, Plan, PlanDuration, PlanLine, PlanSection};
pub use program::{
    Amount, Division, Gauge, Length, LengthUnit, Level, Load, LoadUnit, Measure, Millis, NotFound,
    Pace, Program, ScoreKind, Section, Sets, Targets, Team, Timer, WeightUnit, limits,
};
pub use reading::{
    Diagnostic, Edit, Fix, Highlight, HighlightKind, ParseError, Parsed, ParsedDay, ParsedLevel,
    Severity, Spans, StatementSpan,
};
pub use resolved::{Options, OptionsError};
pub use runtime::{
    Attempt, BlockKind, BlockView, Context, Cue, CueKind, Done, Effort, EffortRef, Ending, Event,
    EventKind, EventSink, Frame, History, HostTime, Ignored, Input, InterruptState, LoopState,
    Metric, Outcome, Phase, Record, RecordKind, RecordStatus, Report, RestoreError, Round, Runtime,
    SavedRun, SharedInput, SpokenCue, Status, Step, TimerSpan, TimerState, View,
};
pub use score::{
    Exclusion, Incomparable, Lift, Score, ScoreError, Split, Total, TotalAmount, TypedScore,
    best_lifts, places,
};
pub use script::{highlight, highlight_strict, parse, parse_strict};
#[cfg(feature = "_typescript")]
#[doc(hidden)]
pub use stored::ProgramData;
pub use stored::{BytesError, FORMAT_VERSION};
pub use translation::{Comparison, Translation, TranslationError, compare};

/// Runs the examples of the README and the guides.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/getting-a-workout-in.md")]
struct Guides;
