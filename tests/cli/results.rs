//! `score`, and the athlete's own loads.

use serde_json::json;

use crate::{json, wodloop};

const DAY: &str = "examples/class-day.wod";

#[test]
fn json_has_the_scores_in_the_order_given() {
    let args =
        ["score", DAY, "--section", "metcon", "--entry", "9+1 scaled", "--entry", "5+3", "5+3"];
    let scores = json(&args, "")["scores"].take();
    let column =
        |key: &str| json!(Vec::from_iter(scores.as_array().unwrap().iter().map(|it| &it[key])));
    assert_eq!(column("place"), json!([3, 1, 1]));
    assert_eq!(column("entry"), json!(["9+1 scaled", "5+3", "5+3"]));
    assert_eq!(scores[0]["totals"][0]["volume"], json!({ "amount": 91.0 * 65.0, "unit": "lb" }));
}

#[test]
fn every_entry_that_is_refused_is_named() {
    let args = ["score", "-e", "Fran", "--entry", "842", "3:00", "\u{1b}[2Jcapped"];
    let found = json(&args, "");
    let named =
        |index: usize| (&found["diagnostics"][index]["line"], &found["diagnostics"][index]["code"]);
    assert_eq!(
        [named(0), named(1)],
        [(&json!(1), &json!("ambiguous")), (&json!(3), &json!("unreadable"))]
    );
    assert_eq!(found.get("scores"), None);
    let (status, out, errors) = wodloop(&args, "");
    assert_eq!((status, &*out), (1, ""));
    assert!(
        errors.starts_with("error[ambiguous]: entry 1, \"842\": ") && !errors.contains('\u{1b}'),
        "{errors}"
    );
}

#[test]
fn loads_that_cannot_be_compared_need_a_unit() {
    let args = ["score", "-e", "1RM clean", "--entry", "100kg", "225"];
    assert_eq!(json(&args, "")["diagnostics"][0]["code"], "incomparable");
    assert_eq!(json(&[&args[..], &["--unit", "LB"]].concat(), "")["scores"][1]["place"], 1);
}

#[test]
fn a_wrong_part_or_max_is_a_wrong_call() {
    let calls: [&[&str]; 5] = [
        &["score", DAY, "--entry", "5+3"],
        &["score", DAY, "--part", "3", "--entry", "5+3"],
        &["plan", DAY, "--max", "315lb"],
        &["plan", DAY, "--max", "back squat=315"],
        &["plan", DAY, "--bodyweight", "80%"],
    ];
    assert_eq!(calls.map(|call| wodloop(call, "").0), [2; 5]);
    assert!(wodloop(calls[0], "").2.contains("1. Strength (load), 2. Metcon (rounds)"));
}

#[test]
fn a_percentage_that_finds_no_max_is_named_with_a_near_spelling() {
    let plan = |max| wodloop(&["plan", "-e", "Back squat 5x5 @ 80%", "--max", max], "");
    let (status, _, warning) = plan("bak squat=315lb");
    assert!(
        status == 0 && warning.contains("`back squat`") && warning.contains("`bak squat`"),
        "{warning}"
    );
    assert_eq!(plan("squat=315lb").2, "");
}

#[test]
fn a_simulation_takes_attempts_and_typed_scores() {
    let inputs = "start@0 made=245@1 missed:1=265lb@2 score:2=4+3,scaled@3";
    let text = wodloop(&["simulate", DAY, "--unit", "lb", "--do", inputs], "").1;
    assert!(
        text.contains("(made 245lb, missed 265lb)")
            && text.ends_with("Strength: 245lb\nMetcon: 4+3\n"),
        "{text}"
    );
    assert_eq!(wodloop(&["simulate", DAY, "--do", "score:2=fast@0"], "").0, 2);
}
