//! The stored formats. A fixture of each version must open in every later release.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wodloop::program::Statement;
use wodloop::{
    FORMAT_VERSION, HostTime, Input, Options, Program, Runtime, SavedRun, Score, Status, limits,
};

use crate::{played, visible};

const RUN_V1: &str = include_str!("../fixtures/run-v1.json");
const PROGRAM_V1: &str = include_str!("../fixtures/program-v1.json");

pub fn restore(json: &str) -> Result<Runtime, String> {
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
fn each_version_has_fixtures() {
    assert_eq!(FORMAT_VERSION, 2, "add fixtures of the new version, and keep the old ones");
}

#[test]
fn version_1_of_a_run_is_written_as_its_fixture() {
    assert_eq!(
        json!(restore(RUN_V1).unwrap().save()),
        serde_json::from_str::<Value>(RUN_V1).unwrap()
    );
}

/// A run that the released code saved: as JSON, as postcard, and what that code showed of it.
fn released_runs() -> impl Iterator<Item = (String, Vec<u8>, Value)> {
    ["ready", "running", "paused", "finished", "aborted"].into_iter().map(|name| {
        let read = |ending| std::fs::read(format!("tests/fixtures/v1/{name}.{ending}")).unwrap();
        let shown = serde_json::from_slice(&read("shown.json")).unwrap();
        (String::from_utf8(read("json")).unwrap(), read("postcard"), shown)
    })
}

/// Whether `now` has all that `before` had. Later releases may add fields.
fn keeps(now: &Value, before: &Value) -> bool {
    match (now, before) {
        (Value::Object(now), Value::Object(before)) => {
            before.iter().all(|(key, value)| now.get(key).is_some_and(|it| keeps(it, value)))
        }
        (Value::Array(now), Value::Array(before)) => {
            now.len() == before.len() && now.iter().zip(before).all(|(a, b)| keeps(a, b))
        }
        _ => now == before,
    }
}

/// `value` as a store that sorts its keys gives it back.
pub fn sorted(mut value: Value) -> String {
    value.sort_all_objects();
    value.to_string()
}

#[test]
fn released_runs_open_whole_in_each_encoding() {
    for (text, bytes, shown) in released_runs() {
        let saved: SavedRun = postcard::from_bytes(&bytes).unwrap();
        for text in [&text, &sorted(text.parse().unwrap())] {
            assert_eq!(serde_json::from_str::<SavedRun>(text).unwrap(), saved);
        }
        let run = Runtime::restore(saved).unwrap();
        let now = json!({
            "status": run.status(),
            "elapsed_ms": run.elapsed(),
            "options": run.options(),
            "statements": run.program().to_workout().statements,
            "steps": Vec::from_iter(run.history().steps()),
            "records": Vec::from_iter(run.history().records()),
            "scores": run.scores(),
        });
        assert!(keeps(&now, &shown), "{now}\n{shown}");
    }
}

#[test]
fn what_fits_version_1_is_written_as_it_was_released() {
    for (text, bytes, _) in released_runs() {
        let saved = restore(&text).unwrap().save();
        assert_eq!(serde_json::to_string(&saved).unwrap(), text.trim_end());
        assert_eq!(postcard::to_allocvec(&saved).unwrap(), bytes);
    }
    let bytes = include_bytes!("../fixtures/program-v1.postcard");
    let program: Program = serde_json::from_str(PROGRAM_V1).unwrap();
    assert_eq!(postcard::from_bytes::<Program>(bytes).unwrap(), program);
    assert_eq!(postcard::to_allocvec(&program).unwrap(), bytes);
}

#[test]
fn fields_may_be_numbered_as_in_packed_cbor() {
    let run: Value = RUN_V1.parse().unwrap();
    let names = ["version", "program", "options", "inputs", "metrics", "seen_ms"];
    let numbered = MapDeserializer::new((0_u64..).zip(names.map(|name| run[name].clone())));
    assert_eq!(SavedRun::deserialize(numbered).unwrap(), restore(RUN_V1).unwrap().save());
}

#[test]
fn bare_values_that_were_kept_as_json_open_whole() {
    fn opens<T: Serialize + DeserializeOwned>(kept: &Value) {
        assert!(keeps(&json!(T::deserialize(kept).unwrap()), kept), "{kept}");
    }
    for (text, _, shown) in released_runs() {
        opens::<Vec<Score>>(&shown["scores"]);
        opens::<Vec<Statement>>(&shown["statements"]);
        opens::<Options>(&shown["options"]);
        let run: Value = text.parse().unwrap();
        run["inputs"].as_array().unwrap().iter().for_each(|it| opens::<Input>(&it["input"]));
    }
}

#[test]
fn the_fixtures_use_every_variant_of_version_1() {
    let fixtures = String::from_iter(released_runs().map(|(text, ..)| text));
    let variants = "work rest loop once rounds endless scheme amrap intervals time reps load tabata
        countdown locked count_up exactly range pair open men women kg lb pood bw % m km mi ft yd
        in cm start next pause resume finish_round stop abort report step record";
    for variant in variants.split_whitespace() {
        assert!(fixtures.contains(&format!("\"{variant}\"")), "{variant}");
    }
}

#[test]
fn a_newer_version_is_named_whatever_its_shape() {
    let mut run: Value = RUN_V1.parse().unwrap();
    run["program"]["levels"] = json!([{ "rank": 1 }]);
    run["program"]["statements"][0] = json!({ "relay": [1, 2.5, null] });
    run["program"]["version"] = json!(99);
    let program = serde_json::from_str::<Program>(&sorted(run["program"].clone()));
    let in_a_run = restore(&sorted(run.clone())).unwrap_err();
    run["inputs"] = json!("packed");
    run["version"] = json!(99);
    let mut bytes = released_runs().next().unwrap().1;
    bytes[0] = 99;

    for error in [program.unwrap_err().to_string(), in_a_run, restore(&sorted(run)).unwrap_err()] {
        assert!(error.contains("format version 99"), "{error}");
    }
    // postcard drops the text of every error.
    assert_eq!(postcard::from_bytes::<SavedRun>(&bytes), Err(postcard::Error::SerdeDeCustom));
}

#[test]
fn nesting_is_bounded_while_reading() {
    // Version 1, no title, and then one statement that is a loop, run once over one more.
    let loops = [&[1, 0, 1][..], &[2, 0, 1].repeat(1_000_000)].concat();
    // One step of one movement, which has no name or values, and one alternative like it.
    let choices = [&[1, 0, 1, 0, 1][..], &[0, 0, 0, 0, 0, 0, 0, 0, 1].repeat(1_000_000)].concat();
    for program in [loops, choices] {
        assert_eq!(postcard::from_bytes::<Program>(&program), Err(postcard::Error::SerdeDeCustom));
        let run = [&[1][..], &program].concat();
        assert_eq!(postcard::from_bytes::<SavedRun>(&run), Err(postcard::Error::SerdeDeCustom));
    }
    let before_the_version = (0..200).fold(json!(0), |inner, _| Value::Array(vec![inner]));
    let error = SavedRun::deserialize(json!({ "inputs": before_the_version })).unwrap_err();
    assert_eq!(error.to_string(), "the data is nested too deeply");
}

#[test]
fn the_deepest_program_opens_in_each_encoding() {
    let headers = String::from_iter((0..limits::DEPTH).map(|it| format!("{:it$}(1)\n", "")));
    let saved = crate::runtime(&format!("{headers}{:99}5 Dips | 5 Cleans 95/65lb", "")).save();
    let bytes = postcard::to_allocvec(&saved).unwrap();
    assert_eq!(postcard::from_bytes::<SavedRun>(&bytes).unwrap(), saved);
    assert_eq!(restore(&sorted(json!(saved))).unwrap().save(), saved);
}

#[test]
fn a_truncated_file_is_an_error() {
    let json = RUN_V1.trim_end();
    for length in (0..json.len()).step_by(97).filter(|&length| json.is_char_boundary(length)) {
        assert!(restore(&json[..length]).is_err());
    }
    for (_, bytes, _) in released_runs() {
        assert!((0..bytes.len()).all(|it| postcard::from_bytes::<SavedRun>(&bytes[..it]).is_err()));
    }
}

#[test]
fn an_edited_file_gets_an_error_that_names_the_cause() {
    let edits = [
        ("/version", json!(3), "format version 3"),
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
