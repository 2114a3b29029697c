//! Writes a case as `wodloop simulate` reads it.

use core::fmt;

use super::case::Case;
use crate::{Attempt, Division, Input, Millis, Options, Report, WeightUnit};

impl Case {
    /// A command for a POSIX shell, with which `wodloop simulate` makes this very run.
    pub fn simulate_command(&self) -> String {
        let script = quoted(self.program.to_string().trim_end());
        let inputs = quoted(&self.spelled_inputs());
        let flags = String::from_iter(flags(&self.options).iter().map(|it| format!(" {it}")));
        format!("wodloop simulate -e {script} --do {inputs}{flags}")
    }

    fn spelled_inputs(&self) -> String {
        let inputs = self.inputs.iter();
        let words =
            inputs.map(|(input, at)| format!("{}@{}", spelled(input), seconds(at.as_millis())));
        Vec::from_iter(words).join(" ")
    }
}

/// The script, any options as the flags of `wodloop simulate`, and the inputs as for its `--do`.
impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.program)?;
        let flags = flags(&self.options);
        if !flags.is_empty() {
            writeln!(f, "flags: {}", flags.join(" "))?;
        }
        write!(f, "inputs: {}", self.spelled_inputs())
    }
}

fn flags(options: &Options) -> Vec<String> {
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
    } = options;
    let length = |it: &Millis| seconds(it.as_millis().into());
    let choices = Vec::from_iter(choices.iter().map(|it| (u64::from(*it) + 1).to_string()));
    let single = [
        division.map(|it| if it == Division::Men { "--division men" } else { "--division women" }),
        unit.map(|it| if it == WeightUnit::Pounds { "--unit lb" } else { "--unit kg" }),
        (!use_new_loop_behavior).then_some("--legacy-loops"),
        halfway_cue.then_some("--cue halfway"),
        class_clock.then_some("--class-clock"),
    ];
    (single.into_iter().flatten().map(String::from))
        .chain((!choices.is_empty()).then(|| format!("--choose {}", choices.join(","))))
        .chain(
            maxes.iter().map(|(lift, max)| format!("--max={}", quoted(&format!("{lift}={max}")))),
        )
        .chain(bodyweight.map(|it| format!("--bodyweight {}", quoted(&it.to_string()))))
        .chain(load_step.map(|it| format!("--load-step {}", quoted(&it.to_string()))))
        .chain(changeover_ms.iter().map(|it| format!("--changeover {}", length(it))))
        .chain(warning_cues_ms.iter().map(|it| format!("--cue {}", length(it))))
        .collect()
}

/// The word for `input`, or its JSON if no word says all of it.
fn spelled(input: &Input) -> String {
    let of_step = |step: &Option<u32>| step.map(|it| format!(":{it}")).unwrap_or_default();
    let word = match input {
        Input::Report(Report { step, movement, reps, load, distance }) => {
            let movement = movement.map(|it| format!(".{}", u64::from(it) + 1));
            let target = of_step(step) + &movement.unwrap_or_default();
            match (reps, load, distance) {
                (Some(reps), None, None) => Some(format!("reps{target}={reps}")),
                (None, Some(load), None) => Some(format!("load{target}={load}")),
                (None, None, Some(distance)) => Some(format!("distance{target}={distance}")),
                _ => None,
            }
        }
        Input::Attempt(Attempt { step, load, made }) => {
            Some(format!("{}{}={load}", if *made { "made" } else { "missed" }, of_step(step)))
        }
        Input::NextFor(step) => Some(format!("next={step}")),
        Input::Metric(it) if !it.name.contains('=') => {
            Some(format!("metric:{}={}", it.name, it.value))
        }
        Input::Extend(by) if *by != 0 => Some(format!("extend={}", f64::from(*by) / 1000.0)),
        _ => None,
    };
    word.filter(|it| !it.contains(char::is_whitespace)).unwrap_or_else(|| {
        // The word for an input with no value is its name in JSON.
        serde_json::to_string(input).unwrap_or_default().trim_matches('"').into()
    })
}

fn seconds(millis: u64) -> f64 {
    millis as f64 / 1000.0
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
