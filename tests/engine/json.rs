//! The schema of a program, and the faults of a bad one.

use proptest::prelude::*;
use serde_json::{Value, json};
use wodloop::{json_schema, parse_json, strategies};

use crate::properties::search;

fn validator() -> impl Fn(&Value) -> bool {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:program", serde_json::from_str(&json_schema()).unwrap()).unwrap();
    let program = compiler.compile("urn:program", &mut schemas).unwrap();
    move |value| schemas.validate(value, program).is_ok()
}

fn step(movement: Value) -> Value {
    json!({"work": {"movements": [movement]}})
}

fn looped(repeat: Value, body: Value) -> Value {
    json!({"loop": {"repeat": repeat, "body": body}})
}

#[test]
fn every_generated_or_released_program_fits_the_schema() {
    let fits = validator();
    assert!(fits(&serde_json::from_str(include_str!("../fixtures/v2/program.json")).unwrap()));
    search(strategies::program(), |program| {
        prop_assert!(fits(&serde_json::to_value(&program).unwrap()), "{program}");
        prop_assert_eq!(
            parse_json(&serde_json::to_string(&program).unwrap()).unwrap().program,
            program
        );
        Ok(())
    })
    .unwrap();
}

#[test]
fn the_schema_and_the_reader_agree_on_bounds() {
    let (fits, dips) = (validator(), json!([step(json!({"name": "Dips"}))]));
    let with = |field: &str, value| step(json!({"name": "Dips", field: value}));
    let cases = [
        (with("reps", json!(1_000_000)), with("reps", json!(1_000_001))),
        (with("reps", json!("open")), with("reps", json!("ten"))),
        (with("reps", json!({"range": [1, 2]})), with("rep", json!(1))),
        (
            with("load", json!({"amount": 2.5, "unit": "kg"})),
            with("load", json!({"amount": -1, "unit": "kg"})),
        ),
        (with("timer", json!({"countdown": 1000})), with("timer", json!({"countdown": 999}))),
        (looped(json!({"rounds": 1}), dips.clone()), looped(json!({"rounds": 0}), dips.clone())),
        (
            looped(json!({"scheme": [2, 1]}), dips.clone()),
            looped(json!({"scheme": [2]}), dips.clone()),
        ),
        (
            looped(json!({"amrap": 604_800_000}), dips.clone()),
            looped(json!({"amrap": 604_800_001}), dips.clone()),
        ),
        (looped(json!("once"), dips), looped(json!("once"), json!([]))),
    ];
    for (statement, is_sound) in
        cases.into_iter().flat_map(|(good, bad)| [(good, true), (bad, false)])
    {
        let program = json!({"statements": [statement]});
        assert_eq!(
            (fits(&program), parse_json(&program.to_string()).is_ok()),
            (is_sound, is_sound),
            "{program}"
        );
    }
}

#[test]
fn each_field_of_the_schema_is_described_with_no_link() {
    let schema: Value = serde_json::from_str(&json_schema()).unwrap();
    for (name, own) in
        schema["$defs"].as_object().unwrap().iter().chain([(&"program".into(), &schema)])
    {
        let fields = own["properties"].as_object().into_iter().flat_map(|it| it.values());
        assert!(fields.chain([own]).all(|it| it["description"].is_string()), "{name}");
    }
    assert!(!json_schema().contains("[`") && !json_schema().contains("super::"));
}

#[test]
fn a_bad_program_gets_a_fault_for_each_bad_statement() {
    let text = "\u{feff}{\"title\": \"Día\", \"statements\": [
  {\"loop\": {\"repeat\": {\"rounds\": 0}, \"body\": [{\"rest\": {\"timer\": {\"countdown\": 9000}}}]}},
  {\"loop\": {\"repeat\": {\"rounds\": 3}, \"body\": [
    {\"work\": {\"movements\": [{\"name\": \"Dips\", \"reps\": \"ten\"}]}},
    {\"work\": {\"movements\": [{\"reps\": 5}]}},
    7
  ]}}
]}";
    let faults = parse_json(text).unwrap_err().diagnostics;
    let places = Vec::from_iter(faults.iter().map(|it| (it.line, it.path.clone().unwrap())));
    assert_eq!(places, [(2, vec![0]), (4, vec![1, 0]), (5, vec![1, 1]), (6, vec![1, 2])]);
    assert_eq!(faults[0].message, "statements[0]: a loop needs at least one round");
    assert_eq!(&text[faults[1].span.clone()], "\"ten\"");
    assert!(
        faults[1]
            .message
            .starts_with("statements[1].loop.body[0].work.movements[0].reps: invalid type")
    );
    assert!(faults[2].message.ends_with("movements[0]: missing field `name`"));
}

#[test]
fn a_fault_of_the_whole_has_its_place_and_no_path() {
    let many = format!("{{\"statements\": [{}]}}", ["1"; 99].join(","));
    assert_eq!(parse_json(&many).unwrap_err().diagnostics.len(), 20);
    let deep = format!("{{\"statements\": {}", "[".repeat(100_000));
    let cases = [
        ("", "bad-json", 1),
        (&deep, "bad-json", 1),
        ("{\n\"title\": \"é\",\n\"statements\": [}", "bad-json", 3),
        ("{\"statements\": []} x", "bad-json", 1),
        ("{\"statements\": []}", "bad-program", 1),
        ("{\n\"version\": 99, \"statements\": [1]}", "bad-program", 2),
        ("{\"statements\": [],\n\"statements\": []}", "bad-program", 1),
    ];
    for (text, code, line) in cases {
        let [only] = &parse_json(text).unwrap_err().diagnostics[..] else { panic!("{text}") };
        assert_eq!((only.code, only.line, &only.path), (code, line, &None), "{text}");
    }
}
