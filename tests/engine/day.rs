//! Sections, levels and the other things that a class adds to a program, built without text.

use serde::Deserialize as _;
use serde_json::{Value, json};
use wodloop::{Division, Input, Options, Parsed, Program, Runtime};

use crate::monday;

/// `base`, with `fields` set.
fn with(mut base: Value, fields: Value) -> Value {
    base.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    base
}

/// A step of 5 dips, but for the `fields` of its movement.
pub fn dips(fields: Value) -> Value {
    let movement = with(json!({ "name": "Dips", "reps": { "exactly": 5 } }), fields);
    json!({ "work": { "movements": [movement] } })
}

/// Two rounds of dips, but for `fields`.
pub fn looped(fields: Value) -> Value {
    json!({ "loop": with(json!({ "repeat": { "rounds": 2 }, "body": [dips(json!({}))] }), fields) })
}

/// A program of dips, but for `fields`.
pub fn stored(fields: Value) -> Result<Program, String> {
    let file = with(json!({ "statements": [dips(json!({}))] }), fields);
    Program::deserialize(file).map_err(|error| error.to_string())
}

fn section(label: &str) -> Value {
    looped(json!({ "repeat": "once", "section": { "label": label, "scored": true } }))
}

fn assert_refused(cases: impl IntoIterator<Item = (Value, &'static str)>) {
    for (statement, cause) in cases {
        let error = stored(json!({ "statements": [statement] })).unwrap_err();
        assert!(error.contains(cause), "{statement}: {error}");
    }
}

#[test]
fn a_loop_is_validated() {
    let plain = json!({ "scored": true });
    let jog = json!({ "name": "Jog", "timer": { "countdown": 60_000 } });
    let once = |fields| with(json!({ "repeat": "once" }), fields);
    let cases = [
        (json!({ "body": [section("Inner")] }), "cannot be inside a loop"),
        (json!({ "section": plain }), "a plain sequence"),
        (once(json!({ "section": plain, "cap": 60_000 })), "a plain sequence"),
        (once(json!({ "section": plain, "label": "A" })), "a plain sequence"),
        (once(json!({ "section": { "scored": true, "planned_ms": 0 } })), "from 1 second"),
        (once(json!({ "section": { "scored": true, "label": "\u{1b}" } })), "no control"),
        (once(json!({ "recovery": jog })), "no rounds to rest between"),
        (json!({ "recovery": jog, "rest_between": { "countdown": 1000 } }), "only one step"),
        (
            json!({ "recovery": with(jog.clone(), json!({ "alternatives": [jog] })) }),
            "only one step",
        ),
        (json!({ "recovery": { "name": "Jog" } }), "a time or an amount"),
        (json!({ "recovery": { "name": "Jog", "timer": { "countdown": 1 } } }), "from 1 second"),
        (json!({ "vest": { "amount": "open", "unit": "lb" } }), "needs a weight"),
        (json!({ "vest": { "amount": { "range": [9, 6] }, "unit": "lb" } }), "go upwards"),
    ];
    assert_refused(cases.map(|(fields, cause)| (looped(fields), cause)));
}

#[test]
fn a_loading_is_validated() {
    let cases = [
        ("kg", json!({}), "a loading needs a load"),
        ("kg", json!({ "implements": 3 }), "one implement or two"),
        ("kg", json!({ "implements": 2, "assisted": true }), "assistance of one"),
        ("kg", json!({ "percent_of": "Clean" }), "a percentage is of a lift"),
        ("%", json!({ "implements": 2 }), "a percentage is of a lift"),
        ("%", json!({ "percent_of": "" }), "one line"),
    ];
    assert_refused(cases.map(|(unit, loading, cause)| {
        let load = json!({ "amount": { "exactly": 20 }, "unit": unit });
        (dips(json!({ "load": load, "loading": loading })), cause)
    }));
    assert_refused([(dips(json!({ "loading": { "implements": 2 } })), "a loading needs a load")]);
}

#[test]
fn amounts_by_round_are_validated() {
    let cases = [
        (json!({}), "no amount changes"),
        (json!({ "load": { "add": 5 } }), "one for round 1"),
        (json!({ "time": { "add": 5000 } }), "one for round 1"),
        (json!({ "reps": { "then": [] } }), "two entries"),
        (json!({ "reps": { "then": [{ "range": [9, 6] }] } }), "go upwards"),
        (json!({ "reps": { "add": 0 } }), "a step above 0"),
        (json!({ "reps": { "add": 1_000_001 } }), "above 1,000,000"),
    ];
    assert_refused(cases.map(|(it, cause)| (dips(json!({ "by_round": it })), cause)));
}

#[test]
fn targets_are_validated() {
    let per_inch = json!({ "ms": [1000, 1000], "per": { "amount": 1, "unit": "in" } });
    let cases = [
        (json!({}), "at least one target"),
        (json!({ "tempo": "slow" }), "`31X1`"),
        (json!({ "rpe": [8, 7] }), "go upwards"),
        (json!({ "cadence": [30, 20] }), "go upwards"),
        (json!({ "pace": { "ms": [2000, 1000] } }), "go upwards"),
        (json!({ "pace": { "ms": [0, 1000] } }), "from 1 second"),
        (json!({ "pace": per_inch }), "for heights"),
        (json!({ "power": [1, 1_000_001] }), "above 1,000,000"),
        (json!({ "effort": "two\nlines" }), "one line"),
    ];
    assert_refused(cases.map(|(it, cause)| (dips(json!({ "targets": it })), cause)));
}

#[test]
fn a_level_is_validated() {
    let cases = [("", 1, "one line"), ("Rx", 0, "from 1"), ("Rx", 1_000_001, "above 1,000,000")];
    for (name, rank, cause) in cases {
        let error = stored(json!({ "level": { "name": name, "rank": rank } })).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn what_stands_under_no_heading_is_a_section_with_no_label() {
    let loose = dips(json!({}));
    let program = stored(json!({ "statements": [loose, loose, section("A"), loose] })).unwrap();
    let labels = Vec::from_iter(program.sections().into_iter().map(|it| it.label));
    assert_eq!(labels, [None, Some("A".into()), None]);
    assert_eq!(program.section("1").unwrap(), crate::program("5 Dips\n5 Dips"));
}

#[test]
fn a_section_is_found_by_its_number_its_label_or_a_part_of_that() {
    let statements = ["Warm-up", "Strength", "Strength 2", "2026"].map(section);
    let program = stored(json!({ "statements": statements })).unwrap();
    let label = |name| program.section(name).map(|it| it.sections().remove(0).label.unwrap());
    let found = [
        ("2", "Strength"),
        ("WARM UP", "Warm-up"),
        ("warm", "Warm-up"),
        ("strength", "Strength"),
        ("2026", "2026"),
    ];
    for (name, expected) in found {
        assert_eq!(label(name).unwrap(), expected);
    }
    let refused =
        [("yoga", "no such"), ("0", "no such"), ("", "no such"), ("str", "more than one")];
    for (name, fault) in refused {
        let names = "1. Warm-up, 2. Strength, 3. Strength 2, 4. 2026";
        let message = format!("there is {fault} section; the sections are: {names}");
        assert_eq!(label(name).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_section_keeps_the_title_and_level_and_only_the_last_has_the_closing_notes() {
    let class = monday();
    let [first, last] = ["1", "4"].map(|number| class.section(number).unwrap());
    assert_eq!((first.title(), first.level()), (class.title(), class.level()));
    assert_eq!(first.sections(), class.sections()[..1]);
    assert_eq!((first.notes().len(), last.notes()), (0, class.notes()));
}

#[test]
fn a_section_has_its_own_clock_and_shows_its_label_and_vest() {
    let options = Options::default().with_division(Division::Women);
    let mut runtime = Runtime::new(monday().section("metcon").unwrap(), options);
    runtime.handle(Input::Start, 0, &mut ());
    let blocks = runtime.view().blocks;
    assert_eq!(blocks[0].label.as_deref(), Some("Metcon"));
    assert_eq!(blocks[1].vest.unwrap().to_string(), "14lb");
    (1..=4).for_each(|press| _ = runtime.handle(Input::Next, press * 45_000, &mut ()));
    let [score] = &runtime.scores()[..] else { panic!("a section of one part") };
    assert_eq!((&*score.text, score.reps, score.level_rank), ("3:00", 35, Some(2)));
}

#[test]
fn a_stored_program_offers_only_its_own_level() {
    let parsed = Parsed::from(monday());
    assert_eq!(parsed.level("scaled").unwrap().program, parsed.program);
    assert_eq!(parsed.level("rx").unwrap_err().names, ["Scaled"]);
    let error = Parsed::from(crate::program("5 Dips")).level("rx").unwrap_err();
    assert_eq!(error.to_string(), "the workout has no levels");
}

#[test]
fn interrupts_teams_and_later_caps_are_validated() {
    let interrupt = |trigger, step| json!({ "interrupt": { "trigger": trigger, "steps": step } });
    let (penalty, steps) = (json!("penalty"), json!([dips(json!({}))]));
    let marked = json!([{ "work": { "movements": [{ "name": "Dips" }], "tiebreak": true } }]);
    let intervals = json!({ "intervals": { "every": 60_000, "count": 2, "alternating": false } });
    let ratio = json!({ "proportional": { "work": 0, "rest": 1, "of_last_step": false } });
    let cases = [
        (interrupt(&penalty, &json!([])), "no steps"),
        (interrupt(&penalty, &json!([looped(json!({}))])), "cannot hold a loop"),
        (interrupt(&penalty, &marked), "cannot be a tiebreak"),
        (interrupt(&json!({ "clock": { "first": 0, "every": 0 } }), &steps), "time"),
        (json!({ "team": { "size": 1 } }), "from 2 to 32"),
        (json!({ "repeat": "once", "team": { "size": 2, "turns": "rounds" } }), "no rounds"),
        (
            json!({ "body": [looped(json!({}))], "team": { "size": 2, "turns": "steps" } }),
            "have a loop",
        ),
        (json!({ "cap": 9000, "later_caps": { "then": [8000] } }), "cannot shrink"),
        (
            json!({ "repeat": intervals, "cap": 9000, "later_caps": { "add": 1000 } }),
            "cannot extend",
        ),
        (json!({ "continues": true }), "only an AMRAP"),
        (json!({ "rest_between": ratio }), "from 1 to 9"),
    ];
    assert_refused(cases.map(|(fields, cause)| (looped(fields), cause)));
    let alone = json!({ "work": { "movements": [{ "name": "Dips" }], "any_order": true } });
    assert_refused([(alone, "two movements")]);
}
