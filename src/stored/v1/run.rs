//! A run in version 1.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::program::{Division, LengthUnit, LoadUnit};
use crate::program::{Amount, Program};
use crate::stored::versioned;

#[derive(Serialize, Deserialize)]
#[serde(rename = "SavedRun", deny_unknown_fields)]
pub struct Run {
    pub version: u32,
    /// It has a version of its own. Its nesting is already bounded, with the run's.
    #[serde(deserialize_with = "versioned::deserialize")]
    pub program: Program,
    pub options: Options,
    pub inputs: Vec<Entry>,
    pub metrics: Vec<(Subject, Metric)>,
    pub seen_ms: i64,
}

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub division: Option<Division>,
    pub choices: Vec<u32>,
    pub use_new_loop_behavior: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { division: None, choices: Vec::new(), use_new_loop_behavior: true }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub at_ms: i64,
    pub input: Action,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Start,
    Next,
    Pause,
    Resume,
    FinishRound,
    Stop,
    Abort,
    Report(Box<Report>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub step: Option<u32>,
    pub movement: Option<u32>,
    pub reps: Option<u32>,
    pub load: Option<Measure<LoadUnit>>,
    pub distance: Option<Measure<LengthUnit>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Measure<U> {
    pub amount: Amount,
    pub unit: U,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Step(u32),
    Record(u32),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Metric {
    pub name: String,
    pub value: f64,
}
