//! Strict scripts, whole scripts with their days and levels, and the checks of many files.

use std::fs;

use tempfile::TempDir;

use crate::{json, wodloop};

const WEEK: &str = "\
day [Monday]
level [Rx] rank 1
(21-15-9)
  Thrusters 95lb

level [Scaled] rank 2
(15-12-9)
  Thrusters 65lb

day [Tuesday]
// Rest day

day [Wednesday]
(2) 1:00 EMOM
  0:45 Row
  0:45 Plank
";

/// A folder with `files`, and the path of each.
fn saved<const N: usize>(files: [(&str, &str); N]) -> (TempDir, [String; N]) {
    let folder = TempDir::new().unwrap();
    let paths = files.map(|(name, text)| {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        path.display().to_string()
    });
    (folder, paths)
}

#[test]
fn every_command_that_takes_a_script_can_refuse_english() {
    let (folder, []) = saved([]);
    let output = folder.path().join("out.fit").display().to_string();
    let commands: [&[&str]; 7] = [
        &["run"],
        &["simulate"],
        &["check"],
        &["plan"],
        &["fmt"],
        &["score", "--entry", "5:00"],
        &["export", "-o", &output],
    ];
    for command in commands {
        let call = |script| wodloop(&[command, &["--strict", "-e", script]].concat(), "");
        let (status, _, errors) = call("(3)\n  10 Dips\nPost your score");
        assert!(status == 1 && errors.contains("<text>:3:"), "{command:?}: {errors}");
        assert!(command == ["run"] || call("(3) 10 Dips").0 == 0, "{command:?}");
    }
}

#[test]
fn formatting_keeps_every_day_and_level() {
    assert_eq!(wodloop(&["fmt", "-"], WEEK).1, WEEK);
    let english = "Rx:\n30 thrusters 95 lb\nScaled:\n20 thrusters 65 lb";
    let printed =
        "level [Rx] rank 1\n30 thrusters 95lb\n\nlevel [Scaled] rank 2\n20 thrusters 65lb\n";
    assert_eq!(wodloop(&["fmt", "-"], english).1, printed);
    let scaled = wodloop(&["fmt", "-", "--day", "mon", "--level", "scaled"], WEEK).1;
    assert_eq!(scaled, "level [Scaled] rank 2\n(15-12-9)\n  Thrusters 65lb\n");
}

#[test]
fn a_program_as_json_names_what_it_leaves_out() {
    let (_, program, notes) = wodloop(&["fmt", "-", "--json", "--level", "2"], WEEK);
    assert!(program.contains("Scaled") && !program.contains("Rx"));
    let expected = "note: this is the day Monday, and leaves out Wednesday; --day picks one\n\
        note: this is the level Scaled, and leaves out Rx; --level picks one\n";
    assert_eq!(notes, expected);
    assert_eq!(wodloop(&["fmt", "-e", "5 Dips", "--json"], "").2, "");
}

#[test]
fn a_day_is_picked_by_number_or_name_and_the_first_is_not_taken_in_silence() {
    assert_eq!(json(&["plan", "-"], WEEK)["diagnostics"][0]["code"], "days");
    assert!(wodloop(&["plan", "-", "--day", "3"], WEEK).1.contains("Plank"));
    let (status, _, error) = wodloop(&["plan", "-", "--day", "tue"], WEEK);
    assert_eq!((status, &*error), (2, "error: --day tue: Tuesday is a rest day\n"));
}

#[test]
fn a_markdown_block_belongs_to_the_last_day_that_was_named() {
    let blocks = ["day [Mon]\n5 Dips", "10 Pushups", "day [Tue]\n(2) 1:00 EMOM\n  2:00 Row"];
    let post = blocks.map(|it| format!("```wod\n{it}\n```\n")).concat();
    let printed = "day [Mon]\n5 Dips\n10 Pushups\n\nday [Tue]\n(2) 1:00 EMOM\n  2:00 Row\n";
    assert_eq!(wodloop(&["fmt", "-"], &*post).1, printed);
    assert_eq!(json(&["check", "-"], &*post)["diagnostics"][0]["line"], 10);
    let (status, _, error) = wodloop(&["plan", "-"], &*post);
    assert_eq!((status, &*error), (2, "error: there is work on Mon, Tue; pick one with --day\n"));
}

#[test]
fn a_check_of_formatting_names_the_first_line_that_would_change() {
    let windows = format!("\u{feff}{}", WEEK.replace('\n', "\r\n"));
    let (_folder, [tidy, loose, post]) = saved([
        ("tidy.wod", &windows),
        ("loose.wod", "5 Dips\n(3) 5 Rows\n"),
        ("post.md", "Hello\n\n```wod\n5 Dips\n```\n```wod\n:30 Row\n```\n"),
    ]);
    assert_eq!(wodloop(&["fmt", "--check", &tidy], ""), (0, String::new(), String::new()));
    let errors = format!(
        "error: {loose} is not formatted: line 2 would be `(3)`\n\
        error: {post} is not formatted: line 7 would be `0:30 Row`\n"
    );
    assert_eq!(wodloop(&["fmt", "--check", &loose, &tidy, &post], ""), (1, String::new(), errors));
    assert_eq!(wodloop(&["fmt", &loose, &tidy], "").0, 2);
}

#[test]
fn every_file_is_checked_whatever_is_wrong_with_another() {
    let (_folder, [good, bad, week]) =
        saved([("good.wod", "5 Dips"), ("bad.wod", "(0) 5 Dips"), ("week.wod", WEEK)]);
    let (status, verdicts, errors) = wodloop(&["check", &bad, "absent.wod", &week, &good], "");
    assert_eq!((status, verdicts), (2, format!("{week}: ok, with 1 warning\n{good}: ok\n")));
    assert!(errors.contains("bad.wod:1:") && errors.contains("cannot read absent.wod"), "{errors}");

    let found = json(&["check", &bad, &good, &week], "")["diagnostics"].clone();
    assert_eq!((&found[0]["file"], &found[1]["file"]), (&bad.into(), &week.clone().into()));
    assert_eq!((&found[1]["code"], &found[1]["line"]), (&"outlasts".into(), &14.into()));

    assert_eq!(wodloop(&["check", &week, &good], "").0, 0);
    assert_eq!(wodloop(&["check", "--deny-warnings", &week, &good], "").0, 1);
    assert_eq!(wodloop(&["check", "--deny-warnings", &good], "").0, 0);
}

#[test]
fn a_program_as_json_gets_the_warnings_of_its_script() {
    let program = wodloop(&["fmt", "-", "--json", "--day", "3"], WEEK).1;
    let (_folder, [path]) = saved([("program.json", &program)]);
    for command in ["check", "plan", "simulate"] {
        let warning = wodloop(&[command, &path], "").2;
        assert!(warning.starts_with("warning[outlasts]: statement 1: "), "{command}: {warning}");
    }
}

#[test]
fn markdown_blocks_of_one_level_each_are_versions_of_one_another() {
    let block = |level: &str, reps| format!("```wod\nlevel [{level}] rank 1\n{reps} Dips\n```\n");
    let post = format!("```wod\n400m Run\n```\n{}{}", block("Scaled", 3), block("Rx", 5));
    let printed =
        "level [Scaled] rank 1\n400m Run\n3 Dips\n\nlevel [Rx] rank 1\n400m Run\n5 Dips\n";
    assert_eq!(wodloop(&["fmt", "-"], &*post).1, printed);
    assert_eq!(json(&["fmt", "-"], &*post)["level"]["name"], "Rx");
    let many: String = (1..=13).map(|number| block(&format!("L{number}"), number)).collect();
    assert_eq!(wodloop(&["check", "-"], many).2, "error: the blocks have more than 12 levels\n");
}

#[test]
fn formatting_refuses_to_lose_a_level_and_keeps_a_day_that_has_none() {
    let (status, printed, _) = wodloop(&["fmt", "-"], "Rx\n10 dips\nScaled\n1:75 dips");
    assert_eq!((status, &*printed), (1, ""));
    let scaled = wodloop(&["fmt", "-", "--level", "scaled"], WEEK).1;
    assert!(scaled.contains("65lb") && scaled.contains("Plank") && !scaled.contains("95lb"));
}
