//! Runs the files in spec/scenarios. spec/README.md describes their format.

use std::fs;

use serde::Deserialize;
use serde_json::{Map, Value, json};
use wodloop::{
    Diagnostic, Event, Ignored, Input, Millis, Options, Outcome, Parsed, Question, Runtime,
    SharedInput,
};

use crate::{reloaded, visible};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scenario {
    script: String,
    #[serde(default)]
    warnings: Vec<String>,
    #[serde(default)]
    options: Options,
    #[serde(default)]
    play: Vec<Vec<Value>>,
    #[serde(default)]
    entries: Vec<String>,
    part: Option<u32>,
    #[serde(default)]
    expect: Map<String, Value>,
}

fn scenarios() -> Vec<(String, Scenario)> {
    let mut all = Vec::new();
    for file in fs::read_dir("spec/scenarios").unwrap() {
        let path = file.unwrap().path();
        let table: toml::Table = fs::read_to_string(&path).unwrap().parse().unwrap();
        let topic = path.file_stem().unwrap().display();
        all.extend(
            table
                .into_iter()
                .map(|(name, it)| (format!("{topic}/{name}"), it.try_into().expect(&name))),
        );
    }
    all
}

#[test]
fn every_scenario_holds() {
    let scenarios = scenarios();
    assert!(scenarios.len() > 100);
    let faults: Vec<String> = (scenarios.iter())
        .flat_map(|(name, scenario)| {
            faults(scenario).into_iter().map(move |it| format!("{name}: {it}"))
        })
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_table_of_requirements_names_real_checks() {
    let names: Vec<String> = scenarios().into_iter().map(|(name, _)| name).collect();
    let table = fs::read_to_string("spec/requirements.md").unwrap();
    let checks = table.lines().filter_map(|row| row.strip_suffix(" |")?.rsplit(" | ").next());
    let checks: Vec<&str> = checks.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert!(checks.len() > 50);
    for check in checks {
        let exists = match check.split_once("::") {
            Some((file, function)) => {
                fs::read_to_string(file).unwrap().contains(&format!("fn {function}("))
            }
            None => names.iter().any(|name| name == check),
        };
        assert!(exists, "{check}");
    }
}

fn faults(scenario: &Scenario) -> Vec<String> {
    let is_expected = |warnings: &[Diagnostic]| {
        let mut codes: Vec<&str> = warnings.iter().map(|it| it.code).collect();
        codes.dedup();
        codes == scenario.warnings
    };
    let parsed = match wodloop::parse(&scenario.script) {
        Ok(parsed) if is_expected(&parsed.warnings) => parsed,
        other => return vec![format!("does not read as it should: {other:?}")],
    };
    let program = parsed.program.clone();
    assert_eq!(program.to_string().parse().as_ref(), Ok(&program), "printing and parsing");
    assert!(!scenario.expect.is_empty() || scenario.play.iter().any(|entry| entry.len() == 3));

    let mut faults = Vec::new();
    let mut runtime = Runtime::new(program, scenario.options.clone());
    let mut all_events = Vec::new();
    for entry in &scenario.play {
        let now = (entry[0].as_f64().unwrap() * 1000.0).round() as u64;

        let (mut events, mut twin_events) = (Vec::new(), Vec::new());
        let mut twin = reloaded(&runtime);
        let (ignored, refused) = act(&mut runtime, &entry[1], now, &mut events);
        assert_eq!(act(&mut twin, &entry[1], now, &mut twin_events), (ignored, refused));
        assert_eq!(
            (visible(&twin), &twin_events),
            (visible(&runtime), &events),
            "restored before {entry:?}"
        );

        let mut expected =
            entry.get(2).map(|it| it.as_object().unwrap().clone()).unwrap_or_default();
        expected.entry("ignored").or_insert("none".into());
        let mut seen = observe(&runtime, &events);
        expected.entry("refused").or_insert("none".into());
        (seen["ignored"], seen["refused"]) = (json!(ignored), json!(refused));
        faults.extend(mismatches(&expected, &seen).map(|it| format!("at {}: {it}", entry[0])));
        all_events.extend(events);
    }
    assert_eq!(visible(&reloaded(&runtime)), visible(&runtime), "restored at the end");
    let mut seen = observe(&runtime, &all_events);
    (seen["typed"], seen["places"]) = leaderboard(&parsed, scenario);
    faults.extend(mismatches(&scenario.expect, &seen));
    faults
}

/// Gives why an input was ignored, or why a typed score was refused.
fn act(
    runtime: &mut Runtime,
    act: &Value,
    now: u64,
    events: &mut Vec<Event>,
) -> (Option<Ignored>, Option<&'static str>) {
    if let Some(text) = act["enter"].as_str() {
        let part = act["part"].as_u64().map(|it| it as u32);
        return (None, runtime.enter_score(text, part).err().map(|it| it.code));
    }
    if let Some(text) = act["answer"].as_str() {
        let question = &needed(runtime)[act["question"].as_u64().unwrap_or(1) as usize - 1];
        return (None, runtime.answer(question, text).err().map(|it| it.code));
    }
    if act == "reopen" {
        runtime.reopen(now, events);
        return (None, None);
    }
    let outcome = match act["id"].as_u64().zip(act["at"].as_u64()) {
        Some((id, at)) => {
            let input = Input::deserialize(&act["merge"]).unwrap();
            runtime.merge(SharedInput::new(id, at * 1000, input), now, events)
        }
        None => runtime.handle(Input::deserialize(act).unwrap(), now, events),
    };
    match outcome {
        Outcome::Applied => (None, None),
        Outcome::Ignored(reason) => (Some(reason), None),
    }
}

fn needed(runtime: &Runtime) -> Vec<Question> {
    runtime.questions().into_iter().filter(|it| !it.optional).collect()
}

/// What each entry is read as, and the places of those that are not refused.
fn leaderboard(parsed: &Parsed, scenario: &Scenario) -> (Value, Value) {
    let mut scores = Vec::new();
    let read = |text: &String| match parsed.score(text, scenario.part, &scenario.options) {
        Ok(typed) => {
            let mut seen = json!(typed.score);
            (seen["totals"], seen["totals_complete"]) =
                (json!(typed.totals), json!(typed.totals_complete));
            scores.push(typed.score);
            seen
        }
        Err(error) => json!({ "refused": error.code }),
    };
    let typed = scenario.entries.iter().map(read).collect();
    (typed, wodloop::places(&scores).map_or(json!("refused"), |places| json!(places)))
}

fn observe(runtime: &Runtime, events: &[Event]) -> Value {
    let seconds = |time: Millis| (f64::from(time.as_millis()) / 1000.0).to_string();
    let span = |start, end: Option<Millis>| {
        format!("{}-{}", seconds(start), end.map(seconds).unwrap_or_default())
    };
    let cut = |how: Value| match how.as_str() {
        Some(how @ ("cut" | "interrupted")) => format!(" {how}"),
        _ => String::new(),
    };
    let (view, history) = (runtime.view(), runtime.history());
    let events: Vec<Value> = events.iter().map(|event| json!(event)).collect();
    let named = |prefix| {
        events
            .iter()
            .filter(|it| it["name"].as_str().unwrap().starts_with(prefix))
            .collect::<Vec<_>>()
    };
    let states = view.blocks.iter().filter_map(|block| block.loop_state.as_ref());
    json!({
        "status": view.status,
        "work": Vec::from_iter(history.steps().map(|step| step.text)),
        "timeline": Vec::from_iter(history.steps().map(|it| format!("{} {}{}", span(it.start_ms, it.end_ms), it.text, cut(json!(it.ended))))),
        "rounds": Vec::from_iter(history.records().map(|it| format!("{} {}{}", span(it.start_ms, it.end_ms), it.label, cut(json!(it.status))))),
        "loops": Vec::from_iter(states.map(|it| [it.index, it.position.into(), it.rounds.into()])),
        "context": view.blocks.last().map(|block| block.context),
        "cues": Vec::from_iter(runtime.cues().take(32).map(|it| format!("{} {}", seconds(it.at_ms), json!(it.kind).as_str().unwrap()))),
        "spoken": Vec::from_iter(runtime.spoken_cues().take(6).map(|it| it.words)),
        "next_deadline": runtime.next_deadline(),
        "steps": Vec::from_iter(history.steps()),
        "records": Vec::from_iter(history.records()),
        "scores": runtime.scores(), "totals": runtime.totals(),
        "round_events": named("rounds:"),
        "timer_events": named("timer:"),
        "cue_events": named("cue"),
        "events": events,
        "view": view,
        "board": runtime.board(),
        "controls": runtime.controls(),
        "questions": needed(runtime),
    })
}

fn mismatches<'a>(
    expected: &'a Map<String, Value>,
    seen: &'a Value,
) -> impl Iterator<Item = String> {
    let wrong =
        expected.iter().filter(|(key, want)| !seen.get(key).is_some_and(|got| matches(want, got)));
    wrong.map(|(key, want)| format!("{key}\n  want {want}\n  got  {:.1500}", seen[key].to_string()))
}

fn matches(want: &Value, got: &Value) -> bool {
    match (want, got) {
        (Value::Object(want), Value::Object(_)) => mismatches(want, got).next().is_none(),
        (Value::Array(want), Value::Array(got)) => {
            want.len() == got.len() && want.iter().zip(got).all(|(a, b)| matches(a, b))
        }
        (Value::Number(want), Value::Number(got)) => {
            (want.as_f64().unwrap() - got.as_f64().unwrap()).abs() < 1e-9
        }
        (Value::String(_), Value::Object(it)) => it.get("name").or(it.get("text")) == Some(want),
        (_, Value::Null) => want == "none",
        _ => want == got,
    }
}
