//! Format version 2, which is the serde form of the public types.
//!
//! Fixtures hold it still. Before a released type changes, freeze a copy of it, as in `v1`.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::versioned::{self, Version};
use crate::program::{self, Conversion, Level, Part, ProgramError, Statement, Workout};
use crate::runtime::books::Entry;
use crate::runtime::history::Subject;
use crate::runtime::protocol::Entered;
use crate::runtime::{Metric, Options, SavedRun};

const VERSION: u32 = Version::Two as u32;

/// A program as data.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(rename = "Program", optional_fields = nullable))]
#[serde(deny_unknown_fields)]
pub struct ProgramData {
    version: u32,
    title: Option<String>,
    statements: Vec<Statement>,
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    notes: Vec<String>,
    /// Stored so that a later change to how parts are found cannot rescore an old run.
    parts: Option<Vec<Part>>,
    level: Option<Level>,
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    conversions: Vec<Conversion>,
}

impl ProgramData {
    pub(super) fn new(program: &program::Program) -> Self {
        let Workout { title, statements, notes, level, conversions } = program.to_workout();
        Self {
            version: VERSION,
            title,
            statements,
            notes,
            parts: Some(program.parts().into()),
            level,
            conversions,
        }
    }

    pub(super) fn validate(self) -> Result<program::Program, ProgramError> {
        let Self { version: _, title, statements, notes, parts, level, conversions } = self;
        program::Program::with_parts(
            Workout { title, statements, notes, level, conversions },
            parts,
        )
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "SavedRun", deny_unknown_fields)]
pub struct Run {
    version: u32,
    /// It has a version of its own. Its nesting is already bounded, with the run's.
    #[serde(deserialize_with = "versioned::deserialize")]
    program: program::Program,
    options: Options,
    inputs: Vec<Entry>,
    metrics: Vec<(Subject, Metric)>,
    seen_ms: i64,
    /// Those that were typed, by their positions from 0.
    #[serde(default)]
    scores: Vec<(u32, Entered)>,
}

impl From<SavedRun> for Run {
    fn from(SavedRun { program, options, inputs, metrics, seen_ms, scores }: SavedRun) -> Self {
        Self { version: VERSION, program, options, inputs, metrics, seen_ms, scores }
    }
}

impl From<Run> for SavedRun {
    fn from(Run { version: _, program, options, inputs, metrics, seen_ms, scores }: Run) -> Self {
        Self { program, options, inputs, metrics, seen_ms, scores }
    }
}
