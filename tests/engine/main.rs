//! The library's tests, as one binary so that they link once.

mod api;
mod budgets;
mod clock;
mod day;
mod diagnostics;
mod editing;
mod english;
mod firmware;
mod guide;
mod imports;
#[cfg(all(feature = "json", feature = "schema"))]
mod json;
mod layout;
mod levels;
mod old_versions;
mod phrasings;
mod plan;
mod properties;
mod results;
mod saving;
mod scenarios;
mod scores;
mod silence;
mod strategies;
mod strict;
mod timeline;
mod translation;
mod typed;

use wodloop::{Options, Program, Runtime};

/// Parses a script that must have no warnings.
fn program(script: &str) -> Program {
    let parsed = wodloop::parse(script).unwrap_or_else(|error| panic!("{script:?}: {error}"));
    assert_eq!(parsed.warnings, [], "{script:?}");
    parsed.program
}

/// A class that uses all that format version 2 adds.
fn monday() -> Program {
    serde_json::from_str(include_str!("../fixtures/v2/program.json")).unwrap()
}

fn runtime(script: &str) -> Runtime {
    Runtime::new(program(script), Options::default())
}

/// Runs `script` under inputs at times in seconds.
fn played(script: &str, inputs: impl IntoIterator<Item = (u64, wodloop::Input)>) -> Runtime {
    let mut runtime = runtime(script);
    for (seconds, input) in inputs {
        runtime.handle(input, seconds * 1000, &mut ());
    }
    runtime
}

/// Saves to JSON and restores.
fn reloaded(runtime: &Runtime) -> Runtime {
    let json = serde_json::to_string(&runtime.save()).unwrap();
    Runtime::restore(serde_json::from_str(&json).unwrap()).unwrap()
}

/// All that a host can see of a run.
fn visible(runtime: &Runtime) -> impl PartialEq + std::fmt::Debug + use<> {
    let history = runtime.history();
    let (steps, records) = (Vec::from_iter(history.steps()), Vec::from_iter(history.records()));
    let cues = Vec::from_iter(runtime.cues().take(8));
    (
        runtime.view(),
        steps,
        records,
        runtime.scores(),
        runtime.totals(),
        cues,
        runtime.next_deadline(),
    )
}
