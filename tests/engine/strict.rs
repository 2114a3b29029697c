//! The strict grammar, its printer, and the checks that run on any program.

use proptest::prelude::*;
use serde_json::json;
use wodloop::{HighlightKind, Program, Severity, parse, parse_strict, strategies};

use crate::program;
use crate::properties::search;

/// The cells of each row of the table under `heading` in the specification, as scripts.
fn table(heading: &str) -> Vec<Vec<String>> {
    let page = include_str!("../../spec/language.md").split_once(heading).unwrap().1;
    let rows = page.lines().skip_while(|it| !it.starts_with("|-")).skip(1);
    let line = |it: &str| it.trim_matches('`').trim_matches(' ').replace('·', " ");
    let script = |cell: &str| Vec::from_iter(cell.split("<br>").map(line)).join("\n");
    let cells = |row: &str| row.trim_matches(['|', ' ']).split(" | ").map(script).collect();
    rows.take_while(|it| it.starts_with('|')).map(cells).collect()
}

#[test]
fn every_program_prints_as_strict_text_that_both_parsers_read_back() {
    let found = search(strategies::program(), |program| {
        let text = program.to_string();
        prop_assert_eq!(text.parse(), Ok(program.clone()), "{}", text);
        prop_assert_eq!(parse(&text).map(|it| it.program), Ok(program), "{}", text);
        Ok(())
    });
    found.unwrap();
}

#[test]
fn each_refusal_of_the_specification_has_its_code_and_its_mend_is_strict() {
    let rows = table("### What it refuses");
    assert!(rows.len() > 12);
    for row in rows {
        let errors = parse_strict(&row[0]).expect_err(&row[0]).diagnostics;
        assert_eq!(Vec::from_iter(errors.iter().map(|it| it.code)), [&row[1]], "{row:?}");
        assert_eq!(parse_strict(&row[2]).map(|it| it.warnings), Ok(vec![]), "{row:?}");
    }
}

#[test]
fn every_error_comes_at_once_with_the_text_at_fault() {
    let text = "(3\n  10 Dips\n(2)\n  1:75 Row\n  Deadlift 5\n  5 Dips then rest\nGood luck";
    let errors = parse_strict(text).unwrap_err().diagnostics;
    assert!(errors.iter().all(|it| it.severity == Severity::Error && !it.help.is_empty()));
    let found = Vec::from_iter(errors.iter().map(|it| (it.line, &text[it.span.clone()])));
    assert_eq!(found, [(1, "(3"), (4, "1:75"), (5, "5"), (6, "then"), (7, "Good luck")]);
}

#[test]
fn text_keeps_its_english_meaning_and_warnings_where_it_is_also_strict() {
    let read = |text: &str| {
        assert!(parse_strict(text).is_ok(), "{text}");
        let parsed = parse(text).unwrap();
        (parsed.program.to_string(), Vec::from_iter(parsed.warnings.iter().map(|it| it.code)))
    };
    assert_eq!(read("(3)\n  10 Dips\n  Go hard").0, "(3)\n  10 Dips\n// Go hard\n");
    assert_eq!(read("(2)\n  40 Run").1, ["no-unit"]);
    assert_eq!(read("(2)\n  40 `Run`").1, [""; 0]);
    let sides = "0:30 Plank // first side\n0:30 Plank // second side\n";
    assert_eq!(read(":30 Plank each side"), (sides.into(), vec![]));
}

#[test]
fn the_way_a_strict_script_is_saved_makes_no_difference() {
    let clean = "day [Mon]\nlevel [Rx] rank 1\n(3) for time\n  10 Dips\n  1:00 Rest\n";
    let saved = [
        format!("\u{feff}\n{}\n\n", clean.replace('\n', " \r\n")),
        clean.replace('\n', "\r").replace("  ", "\t"),
        clean.replace("day", "DAY").replace("rank", "Rank").replace("for time", "FOR TIME"),
        clean.replace(' ', "\u{a0}").replace('\n', "\n\n"),
    ];
    for text in saved {
        assert_eq!(parse_strict(&text).map(|it| it.to_string()).as_deref(), Ok(clean), "{text:?}");
    }
}

#[test]
fn levels_share_what_stands_above_them_and_keep_their_own_places() {
    let text =
        "# Title\n400m Run\nlevel [Scaled] rank 2\n5 Dips\nlevel [Rx] rank 1\n:02 AMRAP 9 Dips";
    let parsed = parse_strict(text).unwrap();
    let scaled = parsed.level("scaled").unwrap();
    assert_eq!(scaled.program.to_string(), "# Title\nlevel [Scaled] rank 2\n400m Run\n5 Dips\n");
    assert_eq!(parsed.program.level().unwrap().name, "Rx");
    assert_eq!((scaled.warnings.len(), parsed.warnings[0].line), (0, 6));
}

#[test]
fn several_days_of_work_are_no_one_program() {
    let (one, two) = ("day [Mon]\n// Rest\nday [Tue]\n5 Dips\n", "day [Wed]\n5 Rows\n");
    assert_eq!(one.parse(), Ok(program("5 Dips")));
    let error = format!("{one}{two}").parse::<Program>().unwrap_err();
    assert_eq!((error.diagnostics[0].code, error.diagnostics[0].line), ("days", 5));
}

#[test]
fn a_program_from_json_gets_the_warnings_that_its_script_would() {
    let step = json!({"work": {"movements": [{"name": "Row", "timer": {"countdown": 45_000}}]}});
    let warnings = |repeat| {
        let data = json!({"statements": [{"loop": {"repeat": repeat, "body": [step, step]}}]});
        let program: Program = serde_json::from_value(data).unwrap();
        let of_script = parse(&program.to_string()).unwrap().warnings;
        let codes = Vec::from_iter(program.warnings().iter().map(|it| it.code));
        assert_eq!(codes, Vec::from_iter(of_script.iter().map(|it| it.code)));
        codes
    };
    let emom = |turns| json!({"intervals": {"every": 60_000, "count": 4, "alternating": turns}});
    assert_eq!(warnings(emom(false)), ["outlasts"]);
    assert_eq!(warnings(emom(true)), [""; 0]);
    assert_eq!(warnings(json!({"amrap": 1200})), ["short-clock"]);
    assert_eq!(warnings(json!({"amrap": 1_200_000})), [""; 0]);
}

#[test]
fn a_strict_script_is_coloured_with_no_english() {
    let text = "(3) for time\n  10 Dips 20kg // slow";
    let found = wodloop::highlight_strict(text);
    let kind_of = |word| found.iter().find(|it| text[it.span.clone()].contains(word)).unwrap().kind;
    assert_eq!(kind_of("Dips"), HighlightKind::Movement);
    for word in ["3", "for time", "10", "20kg", "slow"] {
        let english =
            wodloop::highlight(text).into_iter().find(|it| text[it.span.clone()].contains(word));
        assert_eq!(Some(kind_of(word)), english.map(|it| it.kind), "{word}");
    }
}

#[test]
fn a_marker_may_have_a_comment_and_a_title_waits_for_a_day_of_work() {
    let text = "# Week\nday [Mon] // off\nday [Tue]\nlevel [Rx] rank 1 // hard\n:02 AMRAP 5 Dips";
    let printed = "day [Mon]\n// off\n\nday [Tue]\n# Week\nlevel [Rx] rank 1\n// hard\n0:02 AMRAP\n  5 Dips\n";
    for parsed in [parse(text).unwrap(), parse_strict(text).unwrap()] {
        assert_eq!((&*parsed.to_string(), parsed.warnings[0].line), (printed, 5));
    }
}

#[test]
fn timed_work_that_must_be_cut_is_warned_of() {
    let cases = [
        ("(10) 1:00 EMOM :45 Row, 1:00 Bike", true),
        ("(10) 1:00 EMOM 5 Dips, 1:00 Bike", false),
        ("cap 2:00\n  :45 Row\n  *2:00 ?cal Bike", false),
        ("(5) cap 10:00\n  3:00 Row", true),
        ("(3) cap 11:00\n  3:00 Row\n  1:00 Rest", false),
        ("(3) cap 6:00\n  3:00>2:00>1:00 Row", false),
    ];
    for (text, is_cut) in cases {
        let warnings = parse(text).unwrap().warnings;
        assert_eq!(warnings.iter().any(|it| it.code == "outlasts"), is_cut, "{text}");
    }
}

#[test]
fn english_lines_leave_a_compact_header_its_meaning() {
    let printed = |text| parse(text).unwrap().program.to_string();
    assert_eq!(printed("3 rounds\n(3-2-1)\n  Dips"), "(3)\n  (3-2-1)\n    Dips\n");
    assert_eq!(printed("Run\n(3)\n  Run\n  20cal Bike"), "# Run\n(3)\n  Run\n  20cal Bike\n");
}
