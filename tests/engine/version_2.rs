//! Format version 2: its fixtures, and what calls for it.

use serde::Deserialize as _;
use serde_json::{Value, json};
use wodloop::{
    Attempt, Input, Load, LoadUnit, Options, Program, Report, RestoreError, Runtime, SavedRun,
    Score, limits,
};

use crate::day::{dips, looped, stored};
use crate::saving::{restore, sorted};
use crate::{monday, played};

const PROGRAM: &str = include_str!("../fixtures/v2/program.json");
const RUN: &str = include_str!("../fixtures/v2/run.json");
const PARTNERS: &str = include_str!("../fixtures/v2/partners.json");
const RESULTS: &str = include_str!("../fixtures/v2/results.json");

#[test]
fn a_program_opens_in_each_encoding_and_is_written_back_as_it_was() {
    let (program, bytes) = (monday(), include_bytes!("../fixtures/v2/program.postcard"));
    assert_eq!(postcard::from_bytes::<Program>(bytes).unwrap(), program);
    let reordered = sorted(PROGRAM.parse().unwrap());
    assert_eq!(serde_json::from_str::<Program>(&reordered).unwrap(), program);
    assert_eq!(serde_json::to_string(&program).unwrap(), PROGRAM.trim_end());
    assert_eq!(postcard::to_allocvec(&program).unwrap(), bytes);
}

#[test]
fn so_is_a_run() {
    let runs = [
        (RUN, &include_bytes!("../fixtures/v2/run.postcard")[..]),
        (PARTNERS, include_bytes!("../fixtures/v2/partners.postcard")),
        (RESULTS, include_bytes!("../fixtures/v2/results.postcard")),
    ];
    for (text, bytes) in runs {
        let saved = restore(text).unwrap().save();
        assert_eq!(postcard::from_bytes::<SavedRun>(bytes).unwrap(), saved);
        assert_eq!(restore(&sorted(text.parse().unwrap())).unwrap().save(), saved);
        assert_eq!(serde_json::to_string(&saved).unwrap(), text.trim_end());
        assert_eq!(postcard::to_allocvec(&saved).unwrap(), bytes);
        assert!((0..bytes.len()).all(|it| postcard::from_bytes::<SavedRun>(&bytes[..it]).is_err()));
    }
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
fn the_fixtures_use_every_field_and_variant_that_is_new() {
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
fn each_new_feature_alone_makes_version_2() {
    let load = |unit| json!({ "amount": { "exactly": 20 }, "unit": unit });
    let version = |statement: Value| {
        json!(stored(json!({ "statements": [statement] })).unwrap())["version"].clone()
    };
    assert_eq!(version(looped(json!({ "body": [dips(json!({ "load": load("kg") }))] }))), 1);
    let features = [
        looped(json!({ "repeat": "once", "section": { "scored": true } })),
        looped(json!({ "goal": "quality" })),
        looped(json!({ "scoring": { "sets": "worst" } })),
        looped(json!({ "vest": load("lb") })),
        looped(json!({ "recovery": { "name": "Jog", "timer": { "countdown": 60_000 } } })),
        looped(json!({ "interrupt": { "trigger": "penalty", "steps": [dips(json!({}))] } })),
        looped(json!({ "cap": 60_000, "later_caps": { "add": 60_000 } })),
        looped(json!({ "team": { "size": 2 } })),
        looped(json!({ "repeat": { "amrap": 60_000 }, "continues": true })),
        looped(
            json!({ "rest_between": { "proportional": { "work": 1, "rest": 1, "of_last_step": false } } }),
        ),
        json!({ "work": { "movements": [{ "name": "Dips" }], "tiebreak": true } }),
        json!({ "work": { "movements": [{ "name": "Dips" }, { "name": "Rows" }], "any_order": true } }),
        dips(json!({ "reps": { "at_least": 5 } })),
        dips(json!({ "load": load("unstated") })),
        dips(json!({ "load": load("kg"), "loading": { "assisted": true } })),
        dips(json!({ "by_round": { "reps": { "add": 1 } } })),
        dips(json!({ "targets": { "tempo": "31X1" } })),
        dips(json!({ "alternatives": [{ "name": "Rows", "targets": { "rpe": [7, 7] } }] })),
    ];
    for statement in features {
        assert_eq!(version(statement.clone()), 2, "{statement}");
    }
    let part = json!({ "kind": "time", "first_work": 0, "tabata": false, "scored": false });
    for fields in [json!({ "level": { "name": "Rx", "rank": 1 } }), json!({ "parts": [part] })] {
        assert_eq!(json!(stored(fields.clone()).unwrap())["version"], 2, "{fields}");
    }
}

#[test]
fn a_report_with_no_unit_makes_the_run_version_2_and_not_its_program() {
    let report = Report::load(Load::new(135, LoadUnit::Unstated));
    let saved = played("5 Squats", [(0, Input::Start), (1, report.into())]).save();
    let file = json!(saved);
    assert_eq!([&file["version"], &file["program"]["version"]], [2, 1]);
    let bytes = postcard::to_allocvec(&saved).unwrap();
    assert_eq!(postcard::from_bytes::<SavedRun>(&bytes).unwrap(), saved);
}

#[test]
fn so_does_a_press_that_is_new() {
    for press in [Input::FinishPart, Input::SkipPart] {
        let file = json!(played("5 Squats", [(0, Input::Start), (1, press)]).save());
        assert_eq!([&file["version"], &file["program"]["version"]], [2, 1]);
    }
}

#[test]
fn so_do_the_athlete_an_attempt_and_a_typed_score() {
    let (load, plain) =
        (Load::new(80, LoadUnit::Kilograms), played("5 Squats", [(0, Input::Start)]));
    let mut runs = [(); 3].map(|()| plain.clone());
    runs[0] = Runtime::new(plain.program().clone(), Options::default().with_bodyweight(load));
    runs[1].handle(Attempt::made(load).into(), 1, &mut ());
    runs[2].enter_score("0:30", None).unwrap();
    assert_eq!(runs.map(|run| json!(run.save())["version"].clone()), [2, 2, 2]);
    assert_eq!(json!(plain.save())["version"], 1);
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
fn version_1_refuses_what_is_new() {
    let mut file: Value = PROGRAM.parse().unwrap();
    file["version"] = json!(1);
    let error = Program::deserialize(file).unwrap_err().to_string();
    assert!(error.contains("unknown field"), "{error}");
}

#[test]
fn a_score_or_a_part_from_before_sections_is_scored() {
    let shown: Value = include_str!("../fixtures/v1/finished.shown.json").parse().unwrap();
    assert_eq!(shown["scores"][0].get("scored"), None);
    let Score { scored, label, level, level_rank, .. } =
        Score::deserialize(&shown["scores"][0]).unwrap();
    assert_eq!((scored, label, level, level_rank), (true, None, None, None));

    let mut file = json!(crate::program("5 Dips"));
    file["version"] = json!(2);
    assert_eq!(Program::deserialize(file).unwrap(), crate::program("5 Dips"));
}

#[test]
fn a_stored_part_cannot_cross_a_section() {
    // The third part is the only one that begins inside a section.
    for (dropped, fits) in [(1, false), (2, true), (3, false), (4, false)] {
        let mut file: Value = PROGRAM.parse().unwrap();
        file["parts"].as_array_mut().unwrap().remove(dropped);
        let error = Program::deserialize(file).err().map(|error| error.to_string());
        assert_eq!(
            error.as_deref(),
            (!fits).then_some("the parts do not fit the steps"),
            "{dropped}"
        );
    }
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
    let bytes = postcard::to_allocvec(&saved).unwrap();
    assert_eq!(postcard::from_bytes::<SavedRun>(&bytes).unwrap(), saved);
    for text in [serde_json::to_string(&saved).unwrap(), sorted(json!(saved))] {
        assert_eq!(restore(&text).unwrap().save(), saved);
    }
}

#[test]
fn nesting_is_bounded_while_reading() {
    // Version 2, no title, and then one statement that is a loop, run once over one more.
    let loops = [&[2, 0, 1][..], &[2, 0, 1].repeat(1_000_000)].concat();
    assert_eq!(postcard::from_bytes::<Program>(&loops), Err(postcard::Error::SerdeDeCustom));
    let run = [&[2][..], &loops].concat();
    assert_eq!(postcard::from_bytes::<SavedRun>(&run), Err(postcard::Error::SerdeDeCustom));
}
