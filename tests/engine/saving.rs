//! The stored forms that this release writes. `old_versions` has those of earlier releases.

use std::fmt::Debug;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wodloop::{
    BytesError, FORMAT_VERSION, HostTime, Ignored, Input, Millis, Options, Outcome, Program,
    RestoreError, Runtime, SavedRun, SharedInput, Status, limits,
};

use crate::day::{dips, looped, stored};
use crate::{played, program, visible};

const RUN: &str = include_str!("../fixtures/v3/early.json");
const RESULTS: &str = include_str!("../fixtures/v3/results.json");
const RUNS: [&str; 7] =
    ["v3/shared", "v3/meet", "v3/tiebreak", "v3/early", "v3/run", "v3/partners", "v3/results"];

pub fn fixture(name: &str, ending: &str) -> Vec<u8> {
    std::fs::read(format!("tests/fixtures/{name}.{ending}")).unwrap()
}

/// A host's own message. serde buffers what is in it, and then calls every format a text format.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum InAMessage<T> {
    Sent { value: T },
}

pub fn restore(json: &str) -> Result<Runtime, String> {
    let saved = serde_json::from_str(json).map_err(|error| error.to_string())?;
    Runtime::restore(saved).map_err(|error| error.to_string())
}

/// `value` as a store that sorts its keys gives it back.
pub fn sorted(mut value: Value) -> String {
    value.sort_all_objects();
    value.to_string()
}

pub fn opens_in_each_encoding<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    for text in [serde_json::to_string(value).unwrap(), sorted(json!(value))] {
        assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
    }
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
    let mut cbor = ciborium::Value::serialized(value).unwrap();
    cbor.as_map_mut().unwrap().reverse();
    assert_eq!(&cbor.deserialized::<T>().unwrap(), value);
    let mut message = Vec::new();
    ciborium::into_writer(&InAMessage::Sent { value }, &mut message).unwrap();
    let InAMessage::<T>::Sent { value: sent } = ciborium::from_reader(&message[..]).unwrap();
    assert_eq!(&sent, value);
}

#[test]
fn each_fixture_opens_and_its_bytes_are_written_back_as_they_are() {
    assert_eq!(FORMAT_VERSION, 3, "add fixtures of the new version, and keep the old ones");
    let day = Program::from_bytes(&fixture("v3/program", "bytes")).unwrap();
    assert_eq!((&day, day.to_bytes()), (&crate::monday(), fixture("v3/program", "bytes")));
    assert_eq!(serde_json::from_slice::<Program>(&fixture("v3/program", "json")).unwrap(), day);
    opens_in_each_encoding(&day);
    for name in RUNS {
        let saved = SavedRun::from_bytes(&fixture(name, "bytes")).unwrap();
        let again = Runtime::restore(saved.clone()).unwrap().save();
        assert_eq!(again.to_bytes(), fixture(name, "bytes"));
        assert_eq!(serde_json::from_slice::<SavedRun>(&fixture(name, "json")).unwrap(), saved);
        opens_in_each_encoding(&saved);
    }
}

#[test]
fn listed_loads_sides_and_exclusions_are_kept() {
    let run =
        Runtime::restore(SavedRun::from_bytes(&fixture("v3/meet", "bytes")).unwrap()).unwrap();
    let scores = Vec::from_iter(run.scores().into_iter().map(|it| it.text));
    assert_eq!(scores, ["40kg", "DQ", "withdrawn", "DNS"]);
    assert_eq!(run.totals()[0].to_string(), "Lunges: 20 reps, 900kg moved");
}

#[test]
fn a_shared_class_keeps_its_changes_its_ids_and_what_is_yet_to_come() {
    let saved = SavedRun::from_bytes(&fixture("v3/shared", "bytes")).unwrap();
    let mut run = Runtime::restore(saved).unwrap();
    let again = run.merge(SharedInput::new(2, 20_000, Input::Extend(-5000)), 0, &mut ());
    assert_eq!(again, Outcome::Ignored(Ignored::Repeated));
    assert_eq!(
        (run.view().remaining_ms, run.scores()[0].finishes_ms.len()),
        (Some(Millis::from_secs(65)), 1)
    );
    run.handle(Input::Tick, 90_000, &mut ());
    assert_eq!(run.status(), Status::Paused);
    // A late undo of the first press put the second step, and what was said of it, in the future.
    run.handle(Input::Next, 90_000, &mut ());
    let step = run.view().step.unwrap();
    assert_eq!((step.number, step.done[0].reps, step.metrics[0].value), (2, 4, 150.0));
}

#[test]
fn a_tiebreak_in_reps_is_kept_and_ranked() {
    let saved = SavedRun::from_bytes(&fixture("v3/tiebreak", "bytes")).unwrap();
    let run = Runtime::restore(saved).unwrap();
    let typed = |text| run.program().score(text, None, run.options()).unwrap().score;
    let scores = [run.scores().remove(0), typed("12:34, TB 150 reps"), typed("12:34")];
    assert_eq!(scores[0].tiebreak_reps, Some(100));
    assert_eq!(wodloop::places(&scores), Ok(vec![2, 1, 3]));
}

#[test]
fn a_tiebreak_in_reps_is_kept_when_it_answers_a_question() {
    let mut run =
        played("5:00 AMRAP 10 Burpees", [(0, Input::Start), (9, Input::Next), (400, Input::Tick)]);
    run.answer(&run.questions()[0], "1+4, TB 8 reps").unwrap();
    assert_eq!(run.scores()[0].tiebreak_reps, Some(8));
}

#[test]
fn a_run_that_serde_flattens_opens_from_a_format_that_goes_by_position() {
    #[derive(Serialize, Deserialize)]
    struct Flat {
        #[serde(flatten)]
        run: SavedRun,
    }
    let run = SavedRun::from_bytes(&fixture("v3/results", "bytes")).unwrap();
    let bytes = rmp_serde::to_vec(&Flat { run: run.clone() }).unwrap();
    assert_eq!(rmp_serde::from_slice::<Flat>(&bytes).unwrap().run, run);
}

#[test]
fn a_binary_format_holds_the_version_and_one_byte_string() {
    let (dips, bytes) = (program("5 Dips"), program("5 Dips").to_bytes());
    let length = bytes.len() as u8 - 1;
    assert_eq!(postcard::to_allocvec(&dips).unwrap(), [&[3, length], &bytes[1..]].concat());
}

#[test]
fn a_press_takes_seven_bytes_at_any_time_of_day() {
    let bytes = |presses: u64| {
        let inputs = (0..presses).map(|it| (1_800_000_000 + it * 20, Input::Next));
        played("(1000) Dips", inputs).save().to_bytes().len()
    };
    assert_eq!(bytes(200) - bytes(100), 100 * 7);
}

#[test]
fn json_may_have_bare_numbers_and_no_version() {
    let load = json!("42.5 kg".parse::<wodloop::Load>().unwrap());
    let by_round = json!({ "reps": { "then": [3, { "exactly": 1 }] } });
    let movement = json!({ "name": "Cleans", "reps": 5, "load": load, "by_round": by_round });
    let body = json!([{ "work": { "movements": [movement] } }]);
    let file = json!({ "statements": [{ "loop": { "repeat": { "rounds": 3 }, "body": body } }] });
    assert_eq!(Program::deserialize(file).unwrap(), program("(3) 5>3>1 Cleans 42.5kg"));

    for (reps, cause) in
        [(json!(2.5), "floating point"), (json!(-1), "a number"), (json!("5"), "a number")]
    {
        let error = stored(json!({ "statements": [dips(json!({ "reps": reps }))] })).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_edited_program_is_divided_afresh_whatever_parts_it_brings() {
    let mut file = json!(program("Back squat 3x5\n\nAMRAP 5\n10 burpees"));
    assert_eq!(file.get("parts"), None);
    let jumps = json!({ "work": { "movements": [{ "name": "box jumps", "reps": 3 }] } });
    file.pointer_mut("/statements/0/loop/body").unwrap().as_array_mut().unwrap().push(jumps);
    let part = |kind, first| json!({ "kind": kind, "first_work": first, "tabata": false });
    for parts in [json!([part("load", 0), part("rounds", 1)]), json!("anything")] {
        file["parts"] = parts;
        let mut run = Runtime::new(Program::deserialize(&file).unwrap(), Options::default());
        (0..7).for_each(|_| _ = run.handle(Input::Next, 0, &mut ()));
        run.handle(Input::Tick, 300_000, &mut ());
        assert_eq!(run.scores()[1].text, "0+0");
    }
}

#[test]
fn a_newer_version_is_named_whatever_its_shape() {
    let text = r#"{"version": 99, "statements": [{"relay": [1, 2.5, null]}], "levels": []}"#;
    let in_a_run = restore(&format!(r#"{{"version": 3, "program": {text}}}"#)).unwrap_err();
    let alone = serde_json::from_str::<Program>(text).unwrap_err().to_string();
    let cbor = ciborium::Value::serialized(&json!({ "version": 99 })).unwrap();
    for error in [alone, in_a_run, cbor.deserialized::<SavedRun>().unwrap_err().to_string()] {
        assert!(error.contains("format version 99"), "{error}");
    }
    assert_eq!(SavedRun::from_bytes(&[4, 0xff]), Err(BytesError::Newer(4)));
    // postcard drops the text of every error.
    assert_eq!(postcard::from_bytes::<SavedRun>(&[99, 0]), Err(postcard::Error::SerdeDeCustom));
}

#[test]
fn nesting_is_bounded_in_bytes() {
    // Each level is a map whose field 1 holds one statement: a loop, whose body is its field 1.
    let loops = [0xa1, 1, 0x81, 0x82, 2].repeat(1_000_000);
    // One step of one movement, whose field 8 holds one alternative like it.
    let choices =
        [&[0xa1, 1, 0x81, 0x82, 0, 0xa1, 0, 0x81][..], &[0xa1, 8, 0x81].repeat(1_000_000)];
    for fields in [loops, choices.concat()] {
        assert_eq!(Program::from_bytes(&[&[3], &fields[..]].concat()), Err(BytesError::Damaged));
        let run = [&[3, 0xa1, 0], &fields[..]].concat();
        assert_eq!(SavedRun::from_bytes(&run), Err(BytesError::Damaged));
    }
}

#[test]
fn bytes_that_are_cut_short_too_long_or_of_another_kind_are_refused() {
    let (run, day) = (fixture("v3/partners", "bytes"), fixture("v3/program", "bytes"));
    let others = [
        [&run[..], &[0]].concat(),
        day.clone(),
        RUN.into(),
        "\n{}".into(),
        fixture("v2/run", "postcard"),
    ];
    for bytes in (0..run.len()).map(|it| &run[..it]).chain(others.iter().map(Vec::as_slice)) {
        assert_eq!(SavedRun::from_bytes(bytes), Err(BytesError::Damaged));
    }
    assert_eq!(Program::from_bytes(&run), Err(BytesError::Damaged));
    let (unknown_field, no_steps) = ([3, 0xa1, 23, 0], [3, 0xa0]);
    assert_eq!(Program::from_bytes(&unknown_field), Err(BytesError::Damaged));
    assert_eq!(Program::from_bytes(&no_steps).unwrap_err().to_string(), "there are no steps");
    assert!(
        (0..RUN.len()).step_by(97).filter_map(|it| RUN.get(..it)).all(|it| restore(it).is_err())
    );
}

#[test]
fn a_changed_byte_never_causes_a_panic() {
    let (bytes, mut opened) = (fixture("v3/results", "bytes"), 0);
    for (position, change) in (0..bytes.len()).flat_map(|it| [(it, 1), (it, 0x1b), (it, 0x80)]) {
        let mut damaged = bytes.clone();
        damaged[position] ^= change;
        let run = SavedRun::from_bytes(&damaged).ok().and_then(|it| Runtime::restore(it).ok());
        opened += run.map_or(0, |it| it.scores().len().min(1));
    }
    assert!((100..3 * bytes.len()).contains(&opened), "{opened}");
}

#[test]
fn the_deepest_run_opens_in_each_encoding() {
    let pair = json!({ "pair": { "men": 95, "women": 65, "first": "men" } });
    let step = dips(json!({ "alternatives": [{
        "name": "Cleans",
        "load": { "amount": pair, "unit": "lb" },
        "by_round": { "load": { "then": [pair] } },
        "targets": { "pace": { "ms": [1000, 2000], "per": { "amount": 1, "unit": "m" } } },
    }] }));
    let interrupt = json!({ "trigger": "penalty", "steps": [step] });
    let innermost = looped(json!({ "body": [step], "interrupt": interrupt }));
    let nested = (1..limits::DEPTH).fold(innermost, |inner, _| looped(json!({ "body": [inner] })));
    let program = stored(json!({ "statements": [nested] })).unwrap();
    let saved = Runtime::new(program, Options::default()).save();
    opens_in_each_encoding(&saved);
    assert_eq!(SavedRun::from_bytes(&saved.to_bytes()), Ok(saved));
}

#[test]
fn a_typed_score_that_nobody_could_type_is_damage() {
    let edits = [
        ("/0/0", json!(99)),
        ("/6/1/rounds", json!(u32::MAX)),
        ("/1/1/level/name", json!("\u{1b}[2J")),
    ];
    for (path, value) in edits {
        let mut file: Value = RESULTS.parse().unwrap();
        *file["scores"].pointer_mut(path).unwrap() = value;
        let saved = SavedRun::deserialize(file).unwrap();
        assert_eq!(Runtime::restore(saved).err(), Some(RestoreError::Score), "{path}");
    }
}

#[test]
fn a_stored_part_cannot_cross_a_section() {
    // The third part is the only one that begins inside a section.
    for (dropped, fits) in [(1, false), (2, true), (3, false), (4, false)] {
        let mut file = json!(Runtime::new(crate::monday(), Options::default()).save());
        file["program"]["parts"].as_array_mut().unwrap().remove(dropped);
        let error = SavedRun::deserialize(file).err().map(|error| error.to_string());
        assert_eq!(
            error.as_deref(),
            (!fits).then_some("the parts do not fit the steps"),
            "{dropped}"
        );
    }
}

#[test]
fn an_edited_file_gets_an_error_that_names_the_cause() {
    let edits = [
        ("/version", json!(4), "format version 4"),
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
        let mut file: Value = serde_json::from_str(RUN).unwrap();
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
