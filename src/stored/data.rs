//! A program and a run as plain data, which every format reads and writes.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::version::Version;
use crate::program::{
    Conversion, Fault, Level, Part, Parts, Program, ProgramError, Statement, Workout,
};
use crate::resolved::Options;
use crate::runtime::books::Entry;
use crate::runtime::history::Subject;
use crate::runtime::protocol::Entered;
use crate::runtime::run::Held;
use crate::runtime::{Metric, SavedRun};

/// A program as data.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "_typescript", ts(rename = "Program", optional_fields = nullable, concrete(P = ())))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a wodloop program")]
pub struct ProgramData<P = ()> {
    /// The version of the format. If it is left out, it is the newest.
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(type = "number", optional))]
    #[cfg_attr(feature = "schema", schemars(with = "u32"))]
    pub(super) version: Version,
    /// Its name.
    pub(super) title: Option<String>,
    /// What to do, in order.
    pub(super) statements: Vec<Statement>,
    /// The notes written below the last statement.
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    pub(super) notes: Vec<String>,
    /// Only the program of a saved run keeps its parts. Those of any other are ignored.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "_typescript", ts(skip))]
    pub(super) parts: Option<P>,
    /// Which version of the workout it is, if there are several.
    pub(super) level: Option<Level>,
    /// The loads that it gives in both systems.
    #[serde(default)]
    #[cfg_attr(feature = "_typescript", ts(as = "Option<_>"))]
    pub(super) conversions: Vec<Conversion>,
}

pub type WithParts = ProgramData<Vec<Part>>;

impl<P> ProgramData<P> {
    pub(super) fn new(program: &Program, parts: Option<P>) -> Self {
        let Workout { title, statements, notes, level, conversions } = program.to_workout();
        Self { version: Version::NEWEST, title, statements, notes, parts, level, conversions }
    }

    /// The program, whatever parts it has brought.
    pub(crate) fn validate(self) -> Result<Program, ProgramError> {
        let Self { version: _, title, statements, notes, parts: _, level, conversions } = self;
        Program::new(Workout { title, statements, notes, level, conversions })
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "SavedRun", deny_unknown_fields, expecting = "a saved wodloop run")]
pub struct RunData<Inputs = Vec<Entry>> {
    #[serde(default)]
    pub(super) version: Version,
    pub(super) program: WithParts,
    pub(super) options: Options,
    pub(super) inputs: Inputs,
    pub(super) metrics: Vec<(Subject, Metric)>,
    pub(super) seen_ms: i64,
    /// Those that were typed, by their positions from 0.
    #[serde(default)]
    pub(super) scores: Vec<(u32, Entered)>,
    /// Those of the inputs that were merged, by their positions from 0.
    #[serde(default)]
    pub(super) ids: Vec<(u32, u64)>,
    /// What was said of steps that a late input has put in the future.
    #[serde(default)]
    pub(super) held: Vec<Held>,
}

impl<Inputs> RunData<Inputs> {
    /// The data of `run`, with its `inputs` as they are to be written: borrowed, or a copy.
    pub fn new(run: &SavedRun, inputs: Inputs) -> Self {
        Self {
            version: Version::NEWEST,
            program: ProgramData::new(&run.program, Some(run.parts.all().into())),
            options: run.options.clone(),
            inputs,
            metrics: run.metrics.clone(),
            seen_ms: run.seen_ms,
            scores: run.scores.clone(),
            ids: run.ids.clone(),
            held: run.held.clone(),
        }
    }
}

impl RunData {
    pub fn validate(self) -> Result<SavedRun, ProgramError> {
        let Self { version: _, mut program, options, inputs, metrics, seen_ms, scores, ids, held } =
            self;
        let (kept, program) = (program.parts.take(), program.validate()?);
        let parts = match kept {
            Some(kept) => Parts::kept(kept, program.nodes()),
            None => Some(Parts::of(program.nodes())),
        };
        let parts = parts.ok_or(Fault::Inconsistent("the parts do not fit the steps"))?;
        Ok(SavedRun { program, parts, options, inputs, metrics, seen_ms, scores, ids, held })
    }
}
