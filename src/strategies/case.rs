//! A generated test case: a program, its options and the timed inputs of one run.

use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use super::inputs::{inputs_of, options};
use super::programs::program_of;
use super::shape::{Feature, Shape};
use crate::{EventSink, HostTime, Input, Options, Program, Runtime, Status};

/// One run. In a failure it prints as the script, and the inputs on one line.
///
/// It serializes as the line that `wodloop conform` sends: `script`, `program`, `options`, and
/// `inputs` with an `at_ms` and an `input` each. A line of `wodloop cases` deserializes too.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Line", into = "Line")]
#[non_exhaustive]
pub struct Case {
    /// What is run.
    pub program: Program,
    /// The options of the run.
    pub options: Options,
    /// What the host does, and when.
    pub inputs: Vec<(Input, HostTime)>,
}

/// A case as it is serialized.
#[derive(Serialize, Deserialize)]
struct Line {
    /// The program again, for an engine that reads text. Only `program` is read back.
    #[serde(default)]
    script: String,
    program: Program,
    options: Options,
    inputs: Vec<TimedInput>,
}

#[derive(Serialize, Deserialize)]
struct TimedInput {
    at_ms: HostTime,
    input: Input,
}

impl From<Case> for Line {
    fn from(Case { program, options, inputs }: Case) -> Self {
        let inputs = inputs.into_iter().map(|(input, at_ms)| TimedInput { at_ms, input }).collect();
        Self { script: program.to_string(), program, options, inputs }
    }
}

impl From<Line> for Case {
    fn from(Line { program, options, inputs, .. }: Line) -> Self {
        Self::new(program, options, inputs.into_iter().map(|it| (it.input, it.at_ms)).collect())
    }
}

/// Runs of the given shape, which may end at any point.
pub fn case(shape: &Shape) -> BoxedStrategy<Case> {
    (program_of(shape), shape.maybe(Feature::Options, 0.95, options()), inputs_of(shape))
        .prop_map(|(program, options, inputs)| {
            Case::new(program, options.unwrap_or_default(), inputs).with_choices_on_offer()
        })
        .boxed()
}

/// Like [`case`], but each run is sure to end as [`Status::Finished`]. Whatever the shape, an
/// athlete who has not finished after 200 presses skips what is left.
pub fn finished_case(shape: &Shape) -> BoxedStrategy<Case> {
    case(shape).prop_map(Case::finished).boxed()
}

impl Case {
    /// The run of `program` under `inputs`.
    pub fn new(program: Program, options: Options, inputs: Vec<(Input, HostTime)>) -> Self {
        Self { program, options, inputs }
    }

    /// A run that is ready for the inputs.
    pub fn runtime(&self) -> Runtime {
        Runtime::new(self.program.clone(), self.options.clone())
    }

    /// The run after all the inputs.
    pub fn play(&self, events: &mut impl EventSink) -> Runtime {
        let mut runtime = self.runtime();
        for (input, now) in &self.inputs {
            runtime.handle(input.clone(), *now, events);
        }
        runtime
    }

    /// The same with only choices that the program offers, as every binding requires.
    pub(super) fn with_choices_on_offer(mut self) -> Self {
        if !self.options.choices.is_empty() {
            let choices = self.options.choices.iter().zip(self.program.choices());
            self.options.choices = choices.map(|(taken, all)| taken % all.len() as u32).collect();
        }
        self
    }

    /// The same with no abort, and then an athlete who works on until the end.
    fn finished(mut self) -> Self {
        /// After this many presses and bells, the athlete skips what is left.
        const PATIENCE: usize = 200;
        const PACE_MS: u64 = 2000;

        self.inputs.retain(|(input, _)| *input != Input::Abort);
        let mut runtime = self.play(&mut ());
        let mut now = self.inputs.iter().map(|(_, now)| now.as_millis()).max().unwrap_or(0);
        for turn in 0.. {
            let input = match runtime.status() {
                Status::Ready => Input::Start,
                Status::Paused => Input::Resume,
                Status::Running if turn < PATIENCE => Input::Next,
                Status::Running => Input::SkipPart,
                Status::Finished | Status::Aborted => break,
            };
            now += PACE_MS;
            runtime.handle(input.clone(), now, &mut ());
            self.inputs.push((input, now.into()));
        }
        self
    }
}
