//! The stored formats. A fixture of each version must open in every later release.

use std::time::Duration;

use serde_json::{Value, json};
use wodloop::{FORMAT_VERSION, HostTime, Input, Program, Runtime, SavedRun, Status};

use crate::{played, visible};

const RUN_V1: &str = include_str!("../fixtures/run-v1.json");
const PROGRAM_V1: &str = include_str!("../fixtures/program-v1.json");

fn restore(json: &str) -> Result<Runtime, String> {
    let saved = serde_json::from_str(json).map_err(|error| error.to_string())?;
    Runtime::restore(saved).map_err(|error| error.to_string())
}

#[test]
fn version_1_of_a_run_opens_whole() {
    let runtime = restore(RUN_V1).unwrap();
    let step = |it: wodloop::Step| {
        format!("{}-{:?} {} {:?}\n", it.start_ms, it.end_ms, it.text, (it.done, it.metrics))
    };
    let score = |score: wodloop::Score| format!("{:?}: {score}\n", score.kind);
    let summary = String::from_iter(
        runtime.history().steps().map(step).chain(runtime.scores().into_iter().map(score)),
    );
    assert_eq!(runtime.status(), Status::Aborted);
    insta::assert_snapshot!(summary);
}

#[test]
fn version_1_of_a_program_opens_whole() {
    let program: Program = serde_json::from_str(PROGRAM_V1).unwrap();
    assert_eq!(program, crate::program(include_str!("../fixtures/every-feature.wod")));
}

#[test]
fn the_current_version_is_written_as_its_fixture() {
    assert_eq!(FORMAT_VERSION, 1, "add fixtures of the new version, and keep the old ones");
    assert_eq!(
        json!(restore(RUN_V1).unwrap().save()),
        serde_json::from_str::<Value>(RUN_V1).unwrap()
    );
}

#[test]
fn a_binary_format_round_trips() {
    let saved = restore(RUN_V1).unwrap().save();
    let bytes = postcard::to_allocvec(&saved).unwrap();
    assert_eq!(postcard::from_bytes::<SavedRun>(&bytes).unwrap(), saved);
}

#[test]
fn a_truncated_file_is_an_error() {
    let json = RUN_V1.trim_end();
    for length in (0..json.len()).step_by(97).filter(|&length| json.is_char_boundary(length)) {
        assert!(restore(&json[..length]).is_err());
    }
}

#[test]
fn an_edited_file_gets_an_error_that_names_the_cause() {
    let edits = [
        ("/version", json!(2), "format version 2"),
        ("/program/version", json!(0), "format version 0"),
        ("/program/statements", json!([]), "there are no steps"),
        ("/program/title", json!("\u{1b}[2J"), "no control characters"),
        ("/program/parts/0/first_work", json!(1), "parts do not fit"),
        ("/program/parts/1/first_work", json!(999), "parts do not fit"),
        ("/options", json!({ "divison": "men" }), "unknown field `divison`"),
        (
            "/inputs/0/input",
            json!("resume"),
            "input 1 does not apply, as the workout has not started",
        ),
        ("/inputs/2/at_ms", json!(5), "out of order"),
        ("/inputs/0/at_ms", json!(i64::MIN), "out of range"),
        ("/seen_ms", json!(i64::MAX), "out of range"),
        ("/metrics/0/0", json!({ "step": 999 }), "a metric"),
        ("/metrics/0/0", json!({ "record": 0 }), "a metric"),
        ("/metrics/0/1/name", json!(""), "a metric"),
    ];
    for (pointer, value, cause) in edits {
        let mut file: Value = serde_json::from_str(RUN_V1).unwrap();
        *file.pointer_mut(pointer).unwrap() = value;
        let error = restore(&file.to_string()).unwrap_err();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn the_stored_parts_outrank_the_rules_that_found_them() {
    let mut file = json!(played("5 Dips", [(0, Input::Start), (9, Input::Next)]).save());
    file["program"]["parts"][0]["kind"] = json!("reps");
    assert_eq!(restore(&file.to_string()).unwrap().scores()[0].text, "5 reps");
}

#[test]
fn a_run_moves_to_a_clock_with_another_origin() {
    let inputs =
        [(5000, Input::Start), (5010, Input::Pause), (5020, Input::Resume), (5030, Input::Tick)];
    let saved = played("5:00 Plank", inputs).save();
    let mut runtime = Runtime::restore_after(saved, 7000, Duration::from_secs(100)).unwrap();
    runtime.handle(Input::Tick, 7000, &mut ());
    assert_eq!(runtime.elapsed().as_secs(), 120);
    assert_eq!(runtime.next_deadline(), Some(HostTime::from_millis(7000 + 177_000)));
    assert_eq!(visible(&crate::reloaded(&runtime)), visible(&runtime));
}

#[test]
fn a_run_that_has_seen_no_time_moves_too() {
    let saved = crate::runtime("5 Dips").save();
    let mut runtime = Runtime::restore_after(saved, 0, Duration::MAX).unwrap();
    assert!(runtime.handle(Input::Start, 0, &mut ()).is_applied());
}
