//! A program with all that happens in one run of it.

use core::fmt;

use proptest::prelude::*;

use super::{Shape, inputs, options, program_of};
use crate::{
    Attempt, EventSink, HostTime, Input, Millis, Options, Program, Report, Runtime, Status,
};

/// One run. In a failure it prints as the script, and the inputs on one line.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// What is run.
    pub program: Program,
    /// With what.
    pub options: Options,
    /// What the host does, and when.
    pub inputs: Vec<(Input, HostTime)>,
}

/// Runs of programs of the given shape, which may end at any point.
pub fn case(shape: &Shape) -> BoxedStrategy<Case> {
    (program_of(shape), options(), inputs())
        .prop_map(|(program, options, inputs)| Case::new(program, options, inputs))
        .boxed()
}

/// Like [`case`], but each run is sure to end as [`Status::Finished`].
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

/// The inputs are written as for `wodloop simulate --do`, in seconds from the earliest.
impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.program)?;
        let Options {
            division,
            choices,
            use_new_loop_behavior,
            maxes,
            bodyweight,
            unit,
            load_step,
            changeover_ms,
            halfway_cue,
            warning_cues_ms,
            class_clock,
        } = &self.options;
        if (*division, &choices[..], *use_new_loop_behavior) != (None, &[], true) {
            writeln!(
                f,
                "options: {division:?}, choices {choices:?}, new loops {use_new_loop_behavior}"
            )?;
        }
        if !maxes.is_empty() || unit.is_some() || bodyweight.or(*load_step).is_some() {
            writeln!(f, "athlete: {maxes:?}, {bodyweight:?}, in {unit:?}, by {load_step:?}")?;
        }
        let seconds = |it: &Millis| f64::from(it.as_millis()) / 1000.0;
        let flags = (changeover_ms.iter().map(|it| format!("--changeover {}", seconds(it))))
            .chain(halfway_cue.then(|| "--cue halfway".into()))
            .chain(warning_cues_ms.iter().map(|it| format!("--cue {}", seconds(it))))
            .chain(class_clock.then(|| "--class-clock".into()));
        if let Some(flags) = flags.reduce(|all, it| all + " " + &it) {
            writeln!(f, "flags: {flags}")?;
        }
        let origin = self.inputs.iter().map(|(_, now)| now.as_millis()).min().unwrap_or(0);
        f.write_str("inputs:")?;
        self.inputs.iter().try_for_each(|(input, now)| {
            let seconds = (now.as_millis() - origin) as f64 / 1000.0;
            spelled(input).iter().try_for_each(|word| write!(f, " {word}@{seconds}"))
        })
    }
}

/// A report of several values is one word for each.
fn spelled(input: &Input) -> Vec<String> {
    vec![match input {
        Input::Report(Report { step, movement, reps, load, distance }) => {
            let step = step.map(|it| format!(":{it}")).unwrap_or_default();
            let target = movement.map_or(step.clone(), |it| format!("{step}.{}", it + 1));
            let words = [
                reps.map(|it| format!("reps{target}={it}")),
                load.map(|it| format!("load{target}={it}")),
                distance.map(|it| format!("distance{target}={it}")),
            ];
            return words.into_iter().flatten().collect();
        }
        Input::Attempt(Attempt { step, load, made }) => {
            let step = step.map(|it| format!(":{it}")).unwrap_or_default();
            format!("{}{step}={load}", if *made { "made" } else { "missed" })
        }
        Input::NextFor(step) => format!("next={step}"),
        Input::Metric(metric) => format!("metric:{}={}", metric.name, metric.value),
        Input::FinishRound => "finish_round".into(),
        Input::FinishPart => "finish_part".into(),
        Input::SkipPart => "skip_part".into(),
        Input::Extend(by) => format!("extend={}", f64::from(*by) / 1000.0),
        Input::AddRound => "add_round".into(),
        Input::DropRound => "drop_round".into(),
        Input::NoteFinish => "note_finish".into(),
        word => format!("{word:?}").to_lowercase(),
    }]
}
