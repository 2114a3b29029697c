//! `plan`, `--section` and `--level`.

use serde_json::json;

use crate::{json, wodloop};

const MONDAY: &str = "tests/fixtures/v2/program.json";

#[test]
fn a_plan_has_the_levels_the_sections_and_the_diagnostics() {
    let line = |depth, text| json!({ "depth": depth, "text": text, "notes": [] });
    let level = json!({ "name": "Scaled", "rank": 2 });
    let lines = [
        line(0, "2 rounds for time, 10:00 cap"),
        line(1, "Wear a 14lb vest"),
        line(1, "5 Burpees, adding 5 each round"),
        line(1, "10 Dumbbell Thrusters at 2 x 35lb"),
    ];
    let section = json!({ "label": "Metcon", "planned_ms": null, "scored": true, "notes": [], "lines": lines });
    assert_eq!(
        json(&["plan", MONDAY, "--section", "3", "--division", "women"], ""),
        json!({
            "levels": [level], "title": "Monday", "level": level, "sections": [section],
            "notes": [], "diagnostics": [],
        })
    );
    assert_eq!(
        json(&["plan", "-e", "(1000000) 5 dips"], "")["diagnostics"][0]["code"],
        "run-limit"
    );
    assert_eq!(wodloop(&["plan", "-e", "5 Dips | 9 Rows", "--choose", "2"], "").1, "9 Rows\n");
}

#[test]
fn a_name_that_is_not_there_is_a_wrong_call_on_every_command() {
    let flags = [("--section", "1. Warm-up, 2. Strength, 3. Metcon"), ("--level", "1. Scaled")];
    for command in ["run", "simulate", "check", "fmt", "plan"] {
        for (flag, names) in flags {
            let (status, out, errors) = wodloop(&[command, MONDAY, flag, "yoga"], "");
            assert_eq!((status, &*out), (2, ""), "{command} {flag}");
            assert!(
                errors.contains(&format!("{flag} yoga: ")) && errors.contains(names),
                "{errors}"
            );
        }
    }
}

#[test]
fn scores_are_named_by_their_sections() {
    let ending = "Level: Scaled
Warm-up (not scored): 1:10
Strength, part 2: 85%
Strength, part 3 (not scored): 0:40 (clock 6:20)
Metcon: 0:40 (clock 7:00)
Part 5: 3:00 (clock 10:00)
";
    let whole = wodloop(&["simulate", MONDAY], "").1;
    assert!(whole.ends_with(ending), "{whole}");
    let one = wodloop(&["simulate", MONDAY, "--section", "metcon", "--level", "scaled"], "").1;
    assert!(one.ends_with("Finished at 0:40\nLevel: Scaled\nMetcon: 0:40\n"), "{one}");
}

#[test]
fn a_label_or_a_level_cannot_reorder_the_line() {
    let mark = "\u{200f}";
    let program = std::fs::read_to_string(MONDAY).unwrap();
    let marked = program.replace("Metcon", mark).replace("Scaled", mark);
    let file = tempfile::Builder::new().suffix(".json").tempfile().unwrap();
    std::fs::write(&file, marked).unwrap();
    for command in ["plan", "simulate"] {
        let (status, out, _) = wodloop(&[command, file.path().to_str().unwrap()], "");
        assert!(status == 0 && !out.contains(mark), "{out}");
    }
}
