//! Data that earlier releases stored. Its fixtures never change, and must open in every later one.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wodloop::program::Statement;
use wodloop::{Input, Options, Program, Runtime, SavedRun, Score, Status};

use crate::monday;
use crate::saving::{InAMessage, fixture, restore, sorted};

const RUN_V1: &str = include_str!("../fixtures/run-v1.json");
const PROGRAM: &str = include_str!("../fixtures/v2/program.json");
const RUN: &str = include_str!("../fixtures/v2/run.json");
const PARTNERS: &str = include_str!("../fixtures/v2/partners.json");
const RESULTS: &str = include_str!("../fixtures/v2/results.json");

/// The fixture `name`, which must be the same from JSON, sorted JSON, postcard and CBOR, and must
/// be refused if it is cut short.
fn in_each_encoding<T: DeserializeOwned + PartialEq + Debug>(name: &str) -> T {
    let [text, packed, cbor] = ["json", "postcard", "cbor"].map(|ending| fixture(name, ending));
    let value: T = serde_json::from_slice(&text).unwrap();
    let reordered = sorted(serde_json::from_slice(&text).unwrap());
    assert_eq!(serde_json::from_str::<T>(&reordered).unwrap(), value);
    assert_eq!(postcard::from_bytes::<T>(&packed).unwrap(), value);
    assert_eq!(ciborium::from_reader::<T, _>(&cbor[..]).unwrap(), value);

    let mut fields: Vec<(String, ciborium::Value)> = Vec::new();
    for (key, value) in
        ciborium::from_reader::<ciborium::Value, _>(&cbor[..]).unwrap().into_map().unwrap()
    {
        fields.insert(0, (key.into_text().unwrap(), value));
    }
    let version_last =
        ciborium::Value::Map(fields.into_iter().map(|it| (it.0.into(), it.1)).collect());
    assert_eq!(version_last.deserialized::<T>().unwrap(), value);
    let message = ciborium::Value::serialized(&InAMessage::Sent { value: version_last }).unwrap();
    let InAMessage::Sent { value: sent } = message.deserialized::<InAMessage<T>>().unwrap();
    assert_eq!(sent, value);

    assert!((0..packed.len()).all(|it| postcard::from_bytes::<T>(&packed[..it]).is_err()));
    value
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
    let program: Program = in_each_encoding("program-v1");
    assert_eq!(program, crate::program(include_str!("../fixtures/every-feature.wod")));
}

/// A run that version 1 saved: its name, its JSON, and what that release showed of it.
fn released_runs() -> impl Iterator<Item = (String, String, Value)> {
    ["ready", "running", "paused", "finished", "aborted"].into_iter().map(|name| {
        let name = format!("v1/{name}");
        let shown = serde_json::from_slice(&fixture(&name, "shown.json")).unwrap();
        (name.clone(), String::from_utf8(fixture(&name, "json")).unwrap(), shown)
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

/// Corrects what version 1 showed of its finished run: an interval with 2 of 3 dips is not made,
/// and the second set of snatches has the load that was reported for the first.
fn correct(shown: &mut Value) {
    let emom = &mut shown["scores"][1];
    (emom["intervals"], emom["text"]) = (json!(0), json!("0 of 2 intervals"));
    emom["splits"][0]["whole"] = json!(false);
    shown["steps"][4]["done"][0]["load"] = shown["steps"][1]["done"][0]["load"].clone();
}

#[test]
fn released_runs_open_whole_in_each_encoding() {
    for (name, _, mut shown) in released_runs() {
        if name == "v1/finished" {
            correct(&mut shown);
        }
        let run = Runtime::restore(in_each_encoding(&name)).unwrap();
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
    for (_, text, shown) in released_runs() {
        opens::<Vec<Score>>(&shown["scores"]);
        opens::<Vec<Statement>>(&shown["statements"]);
        opens::<Options>(&shown["options"]);
        let run: Value = text.parse().unwrap();
        run["inputs"].as_array().unwrap().iter().for_each(|it| opens::<Input>(&it["input"]));
    }
}

#[test]
fn the_fixtures_use_every_variant_of_version_1() {
    let fixtures = String::from_iter(released_runs().map(|(_, text, _)| text));
    let variants = "work rest loop once rounds endless scheme amrap intervals time reps load tabata
        countdown locked count_up exactly range pair open men women kg lb pood bw % m km mi ft yd
        in cm start next pause resume finish_round stop abort report step record";
    for variant in variants.split_whitespace() {
        assert!(fixtures.contains(&format!("\"{variant}\"")), "{variant}");
    }
}

#[test]
fn version_2_opens_in_each_encoding() {
    assert_eq!(in_each_encoding::<Program>("v2/program"), monday());
    for name in ["v2/run", "v2/partners", "v2/results"] {
        assert!(Runtime::restore(in_each_encoding(name)).is_ok());
    }
}

#[test]
fn a_run_of_version_2_may_hold_a_program_of_version_1() {
    // Version 2, `5 Dips` in version 1, seven options, no inputs or metrics, a time and no scores.
    let program =
        [&[1, 0, 1, 0, 1, 4][..], b"Dips", &[0, 1, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0]].concat();
    let bytes = [&[2][..], &program, &[0, 0, 1, 0, 0, 1, 0, 0], &[0, 0, 0, 0]].concat();
    let run = Runtime::restore(postcard::from_bytes(&bytes).unwrap()).unwrap();
    assert_eq!(run.program(), &crate::program("5 Dips"));
    assert_eq!(run.options(), &Options::default().with_unit(wodloop::WeightUnit::Kilograms));
}

#[test]
fn nesting_is_bounded_while_reading() {
    for version in [1, 2] {
        // No title, and then one statement that is a loop, run once over one more.
        let loops = [&[version, 0, 1][..], &[2, 0, 1].repeat(1_000_000)].concat();
        // One step of one movement, which has no name or values, and one alternative like it.
        let choice = [0, 0, 0, 0, 0, 0, 0, 0, 1];
        let choices = [&[version, 0, 1, 0, 1][..], &choice.repeat(1_000_000)].concat();
        for program in [loops, choices] {
            let error = Some(postcard::Error::SerdeDeCustom);
            assert_eq!(postcard::from_bytes::<Program>(&program).err(), error);
            let run = [&[version][..], &program].concat();
            assert_eq!(postcard::from_bytes::<SavedRun>(&run).err(), error);
        }
    }
    let loops = [&b"\xa1\x6astatements"[..], &b"\x81\xa1\x64loop\xa1\x64body".repeat(1_000_000)];
    let unbounded = ciborium::de::from_reader_with_recursion_limit::<Program, _>;
    let error = unbounded(&loops.concat()[..], usize::MAX).unwrap_err();
    assert!(error.to_string().contains("nested too deeply"), "{error}");
}

#[test]
fn a_run_with_interrupts_and_partners_opens_whole() {
    let runtime = restore(PARTNERS).unwrap();
    let step = |it: wodloop::Step| {
        let reps = Vec::from_iter(it.done.iter().map(|done| done.reps));
        let marks = (it.ended, it.resumes, it.athlete);
        format!("{} {} {reps:?} {marks:?}\n", it.start_ms, it.text)
    };
    let score = |it: Score| format!("{} {:?}\n", it.text, it.tiebreak_ms);
    let (steps, scores) = (runtime.history().steps(), runtime.scores().into_iter());
    insta::assert_snapshot!(String::from_iter(steps.map(step).chain(scores.map(score))));
}

#[test]
fn a_run_with_attempts_and_typed_scores_opens_whole() {
    let runtime = restore(RESULTS).unwrap();
    let score = |it: Score| format!("{:?}: {}\n", (it.kind, it.level, it.tiebreak_ms), it.text);
    let steps = runtime.history().steps().map(|it| format!("{} {}\n", it.text, it.attempts.len()));
    let totals = runtime.totals().into_iter().map(|it| format!("{it}\n"));
    let scores = runtime.scores().into_iter().map(score);
    insta::assert_snapshot!(String::from_iter(steps.chain(scores).chain(totals)));
}

#[test]
fn a_run_opens_whole() {
    let runtime = restore(RUN).unwrap();
    let step = |it: wodloop::Step| {
        let done = it.done.iter().map(|done| (done.reps, done.load.map(|load| load.to_string())));
        format!("{} {} {:?} {:?}\n", it.start_ms, it.text, Vec::from_iter(done), it.metrics)
    };
    let score =
        |it: Score| format!("{:?}: {}\n", (it.label, it.scored, it.level, it.kind), it.text);
    let (steps, scores) = (runtime.history().steps(), runtime.scores().into_iter());
    assert_eq!(runtime.program(), &monday());
    insta::assert_snapshot!(String::from_iter(steps.map(step).chain(scores.map(score))));
}

#[test]
fn the_fixtures_use_every_field_and_variant_of_version_2() {
    let fields = "level section planned_ms vest recovery loading percent_of by_round targets tempo
        rpe pace per power heart_rate cadence effort then add at_least interrupt later_caps team
        scoring sets bodyweight load_step attempt time_ms clock_ms intervals_begun lowest set_reps
        tiebreak_ms";
    let both = [PROGRAM, PARTNERS, RESULTS].concat();
    let is_set = |field: &str| {
        let key = format!("\"{field}\":");
        both.split(&key).skip(1).any(|value| !value.starts_with("null"))
    };
    assert_eq!(Vec::from_iter(fields.split_whitespace().filter(|it| !is_set(it))), [""; 0]);
    let values = r#""quality" "unstated" "scored":false "assisted":true "implements":2
        "reps":{"then" "calories":{"then" "distance":{"then" "load":{"then" "time":{"then"
        "any_order":true "tiebreak":true "continues":true "of_last_step":true "turns":"rounds"
        "turns":"steps" "trigger":"penalty" "clock" "later_caps":{"add" "later_caps":{"then"
        "input":"penalty" "finish_part" "skip_part" "kind":"distance" "kind":"hold" "total":true
        "conversions":[{ "made":false "is_in_all":true "is_uneven":true "end":"capped" "as_written"
        "unfinished" "sets":"sum" "sets":"best" "sets":"worst" "sets":"mean""#;
    assert_eq!(Vec::from_iter(values.split_whitespace().filter(|it| !both.contains(it))), [""; 0]);
}

#[test]
fn a_score_from_before_sections_is_scored() {
    let shown: Value = include_str!("../fixtures/v1/finished.shown.json").parse().unwrap();
    assert_eq!(shown["scores"][0].get("scored"), None);
    let Score { scored, label, level, level_rank, .. } =
        Score::deserialize(&shown["scores"][0]).unwrap();
    assert_eq!((scored, label, level, level_rank), (true, None, None, None));
}
