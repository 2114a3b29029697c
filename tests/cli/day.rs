//! `plan`, `--section` and `--level`.

use serde_json::json;

use crate::{json, wodloop};

const MONDAY: &str = "tests/fixtures/v2/program.json";

#[test]
fn a_plan_has_the_levels_the_sections_and_the_diagnostics() {
    let line = |depth, text, path: &[u32]| json!({ "depth": depth, "text": text, "notes": [], "path": path });
    let level = json!({ "name": "Scaled", "rank": 2 });
    let lines = [
        line(0, "2 rounds for time, 10:00 cap", &[0, 0]),
        line(1, "Wear a 14lb vest", &[0, 0]),
        line(1, "5 Burpees, adding 5 each round", &[0, 0, 0]),
        line(1, "10 Dumbbell Thrusters at 2 x 35lb", &[0, 0, 1]),
    ];
    let duration = json!({ "least_ms": 0, "most_ms": 600_000 });
    let section = json!({
        "label": "Metcon", "planned_ms": null, "scored": true, "notes": [], "lines": lines, "duration": duration,
    });
    assert_eq!(
        json(&["plan", MONDAY, "--section", "3", "--division", "women"], ""),
        json!({
            "levels": [level], "title": "Monday", "level": level, "sections": [section], "duration": duration,
            "notes": [], "diagnostics": [], "spans": [], "lifts": [], "missing_maxes": [], "uses_bodyweight": false,
            "totals_of_one_round": false, "totals": [
                { "id": "burpee", "name": "Burpees", "reps": 15, "calories": 0, "distance": null, "volume": null },
                {
                    "id": "dumbbell-thruster", "name": "Dumbbell Thrusters", "reps": 20, "calories": 0,
                    "distance": null, "volume": { "amount": 1400.0, "unit": "lb" },
                },
            ],
        })
    );
    assert_eq!(
        json(&["plan", "-e", "(1000000) 5 dips"], "")["diagnostics"][0]["code"],
        "run-limit"
    );
    assert_eq!(
        wodloop(&["plan", "-e", "5 Dips | 9 Rows", "--choose", "2"], "").1,
        "9 Rows\n  (or 5 Dips)\n\nTotals\n  Rows: 9 reps\n"
    );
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
Strength, part 2: no load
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

#[test]
fn a_level_has_its_own_steps_and_warnings() {
    let script = "Rx:\n(1000000) 5 pull-ups\n\nScaled:\n(3) 5 ring rows";
    let plan = json(&["plan", "-", "--level", "scaled"], script);
    assert_eq!(
        plan["levels"],
        json!([{ "name": "Rx", "rank": 1 }, { "name": "Scaled", "rank": 2 }])
    );
    assert_eq!(plan["sections"][0]["lines"][1]["text"], "5 ring rows");
    assert_eq!((&plan["level"], &plan["diagnostics"]), (&plan["levels"][1], &json!([])));
    assert_eq!(
        json(&["check", "-", "--level", "rx"], script)["diagnostics"][0]["code"],
        "run-limit"
    );
}

#[test]
fn each_markdown_block_takes_the_level_if_it_has_it() {
    let blocks = [
        "10 squats",
        "Rx:\n10 dips\n\nScaled:\n10 push-ups",
        "RX:\n10 pull-ups\n\nIntermediate:\n(1000000) 5 pull-ups\n\nSCALED:\n10 ring rows",
    ];
    let page = blocks.map(|block| format!("```wod\n{block}\n```\n")).concat();
    let cases: [(&[&str], _, _); 3] = [
        (&[], ["10 dips", "10 pull-ups"], 1),
        (&["--level", "scaled"], ["10 push-ups", "10 ring rows"], 3),
        (&["--level", "inter"], ["10 dips", "1000000 rounds"], 2),
    ];
    for (flags, steps, rank) in cases {
        let plan = json(&[&["plan", "-"], flags].concat(), &*page);
        let lines = &plan["sections"][0]["lines"];
        assert_eq!([&lines[1]["text"], &lines[2]["text"]], steps, "{flags:?}");
        assert_eq!(plan["level"]["rank"], rank, "{flags:?}");
        assert_eq!(plan["levels"].as_array().unwrap().len(), 3);
    }
    let warning = &json(&["check", "-", "--level", "inter"], &*page)["diagnostics"][0];
    assert_eq!(warning["span"]["start"], page.find("(1000000)").unwrap());
    assert_eq!(wodloop(&["check", "-", "--block", "2", "--level", "inter"], page).0, 2);
}

#[test]
fn with_no_level_chosen_check_warns_of_all_and_a_plan_names_the_others() {
    let script = "AMRAP 9\n5 dips\n9 squats\n\nScaled:\n5 push-ups";
    assert_eq!(json(&["check", "-"], script)["diagnostics"][0]["code"], "level");
    assert_eq!(json(&["check", "-", "--level", "rx"], script)["diagnostics"], json!([]));
    assert_eq!(json(&["plan", "-"], script)["diagnostics"], json!([]));
    assert!(
        wodloop(&["plan", "-"], script).1.ends_with("squats: 9 reps\n\nOther levels: Scaled\n")
    );
}

#[test]
fn a_name_is_found_in_any_case_and_alphabet() {
    let script = "section [Échauffement]\n  5 dips\nsection [Force]\n  5 rows";
    assert!(wodloop(&["fmt", "-", "--section", "échauffement"], script).1.contains("5 dips"));
}

#[test]
fn a_class_clock_warns_of_a_section_that_nothing_ends() {
    let (status, _, warnings) = wodloop(&["plan", "examples/class-day.wod", "--class-clock"], "");
    assert_eq!((status, warnings.matches("warning[no-end]").count()), (0, 1));
    assert!(warnings.contains("no clock ends `Strength`"), "{warnings}");
}
