//! Errors, warnings and highlights, and the compact form's corner cases.

use wodloop::{Diagnostic, limits};

use crate::program;

fn diagnostics(script: &str) -> Vec<Diagnostic> {
    wodloop::parse(script).map_or_else(|error| error.diagnostics, |parsed| parsed.warnings)
}

/// Each diagnostic as `line:column code`, and the text that it underlines.
fn found(script: &str) -> Vec<String> {
    let show =
        |it: Diagnostic| format!("{}:{} {} {}", it.line, it.column, it.code, &script[it.span]);
    diagnostics(script).into_iter().map(show).map(|it| it.trim_end().into()).collect()
}

#[test]
fn each_mistake_has_its_code_and_place() {
    let cases = [
        ("", "1:1 empty-script"),
        ("// only a note", "1:1 empty-script"),
        ("(3)", "1:1 no-steps (3)"),
        ("(0) 5 Dips", "1:2 zero-rounds 0"),
        ("(1000001) Dips", "1:2 number-out-of-range 1000001"),
        ("99999999999999999999m Run", "1:1 number-out-of-range 99999999999999999999m"),
        ("AMRAP 5 Dips", "1:1 amrap-without-time AMRAP 5 Dips"),
        ("(3) :00 EMOM\n  5 Dips", "1:5 time-out-of-range :00 EMOM"),
        ("0.5s Row", "1:1 time-out-of-range 0.5s"),
        ("169:00:00 Rest", "1:1 time-out-of-range 169:00:00 Rest"),
        ("\u{feff}5 Dips\r\n俯卧撑 1:75", "2:5 bad-time 1:75"),
        ("2.5 cal Row", "1:1 not-whole 2.5 cal"),
        ("(3) 9:00\n  5 Dips", "1:1 long-interval (3) 9:00"),
        ("(3) 5 Dips, 5 Rows\n  5 Squats", "1:1 indented-under-list (3) 5 Dips, 5 Rows"),
        ("(3) 5 Dips\n  5 Squats", "1:5 step-as-label 5 Dips"),
        ("5 Dips\nBonus: 10 Burpees", "2:1 property Bonus"),
        ("Thrusters 95", "1:11 guessed-reps 95"),
        ("1.000m Row", "1:1 dotted-thousands 1.000m"),
        ("3 sets of 3 rounds\n5 Dips", "1:11 clash 3 rounds"),
        ("(3) (3) 5 Dips", "1:6 aside 3"),
        ("5 Dips\n5 Rows if tired 3 times", "2:8 aside if tired 3 times"),
        ("5 Dips / 5 Rows", "1:8 slash /"),
        ("5 Dips\n5 @ 70%", "2:1 no-name 5 @ 70%"),
        ("20:00\n5 Dips", "1:1 bare-time 20:00"),
        ("Every 4 min for 10 min\n5 Dips", "1:1 uneven-intervals Every 4 min for 10 min"),
        ("5 Dips\nRest 1:00 between rounds", "2:1 no-rounds Rest 1:00"),
        ("(3) cap 5:00 5 Dips\ncap 6:00", "2:1 clash cap 6:00"),
        ("5 \u{1b}[2JDips", "1:3 control-character \u{1b}"),
    ];
    for (script, expected) in cases {
        assert_eq!(found(script).first().map(String::as_str), Some(expected), "{script:?}");
        assert!(diagnostics(script).iter().all(|it| !it.help.is_empty()));
    }
}

#[test]
fn the_help_fits_the_cause() {
    let cases = [
        ("Time cap:", "`Time cap: 12:00`"),
        ("Rest briefly", "`Rest 2:00`"),
        ("From 8:00-4:00:", "each stretch"),
        ("Each time that you fall, the class gets 5 more", "`Penalty: 5 burpees`"),
        ("Stop if you drop the bar", "before the rule"),
        ("And so on", "`AMRAP 10: 3-6-9...`"),
        ("We did 4 rounds", "write the header"),
        ("We go AMRAP 9", "write the header"),
        ("We like 20 lb", "beside its movement"),
        ("We went 110 yards", "only a remark"),
        ("Partners swap every 30 seconds", "teams of 2"),
        ("5 Mace 360 swings", "add a unit"),
        ("5 rows (to 3 targets)", "a step of its own"),
        ("5 rows are nice", "a step of its own"),
    ];
    for (line, help) in cases {
        let found = diagnostics(&format!("3 rounds\n10 dips\n{line}"));
        assert!(
            matches!(&found[..], [only] if only.line == 3 && only.help.contains(help)),
            "{line}: {found:?}"
        );
    }
}

#[test]
fn a_word_one_slip_from_a_keyword_or_a_unit_is_named() {
    let is_named =
        |line: &str| diagnostics(&format!("{line}\n5 dips")).iter().any(|it| it.code == "misspelt");
    let slips = [
        "AMRPA 9",
        "AMRP 9",
        "AMRAPP 9",
        "ANRAP 9",
        "MRAP 9",
        "3 rounds for tiem",
        "9 clas row",
        "2 mni plank",
        "2 miin plank",
        "2 mmin plank",
        "(3 ronuds) 5 rows",
        "5 rows (95 punds)",
    ];
    let words = [
        "ARMPA 9",
        "5 ground-to-overheads",
        "5 cat cows",
        "5 car pushes",
        "5 coal carries",
        "5 scap pulls",
        "Mils",
        "5 `ronuds`",
        "// AMRPA",
        "Post your tiem",
    ];
    assert_eq!(Vec::from_iter(slips.into_iter().filter(|it| !is_named(it))), [""; 0]);
    assert_eq!(Vec::from_iter(words.into_iter().filter(|it| is_named(it))), [""; 0]);
}

#[test]
fn prose_refuses_no_workout() {
    let prose =
        ["Goal: 0 rounds", "Compare to 20261225", "Post 1:75 to comments", "AMRAP", "6 rounds"];
    for line in prose {
        assert!(wodloop::parse(&format!("3 rounds\n10 dips\n\n{line}")).is_ok(), "{line}");
    }
}

#[test]
fn a_long_run_of_one_character_needs_no_stack() {
    let runs = ["漢", "é", "𝗔", "9", "９", " ", "\u{a0}", ".", "*", "#", "(", "~", "🔥", "1️⃣"];
    let read_all =
        move || runs.map(|run| wodloop::parse(&format!("5 dips {}", run.repeat(100_000))).is_ok());
    let is_read =
        std::thread::Builder::new().stack_size(256 << 10).spawn(read_all).unwrap().join().unwrap();
    assert!(is_read[0] && is_read[1]);
}

#[test]
fn one_pass_finds_every_error() {
    let script = "(0)\n  1:75 Row, 2:99 Ski\n(3)\n\nAMRAP\n5 Dips\n(2)";
    let codes = Vec::from_iter(diagnostics(script).into_iter().map(|it| it.code));
    assert_eq!(codes[..3], ["zero-rounds", "bad-time", "bad-time"]);
    assert!(codes.contains(&"amrap-without-time") && codes.contains(&"no-steps"));
    assert!(
        wodloop::parse(script)
            .unwrap_err()
            .to_string()
            .starts_with("line 1, column 2: there must be")
    );
}

#[test]
fn each_limit_is_reached_and_not_passed() {
    let nested = |levels: usize| {
        String::from_iter(
            (0..=levels)
                .map(|it| format!("{:it$}{}\n", "", if it < levels { "(1)" } else { "Dips" })),
        )
    };
    let padded = |bytes: usize| format!("Dips{}", " ".repeat(bytes - 4));
    let limits = [
        (&nested as &dyn Fn(usize) -> String, limits::DEPTH, "too-deep"),
        (&padded, limits::TEXT_BYTES, "too-long"),
        (&|rounds| format!("({rounds}) Dips"), limits::NUMBER as usize, "number-out-of-range"),
        (&|width| "+ 5 Dips\n".repeat(width), limits::WIDTH, "too-wide"),
        (&|width| vec!["5 Dips"; width].join(" | "), limits::WIDTH, "too-wide"),
    ];
    for (script, limit, code) in limits {
        let warnings = wodloop::parse(&script(limit)).unwrap().warnings;
        // The most rounds that can be written are more than a run can hold.
        let expected = (code == "number-out-of-range").then_some("run-limit");
        assert_eq!(Vec::from_iter(warnings.iter().map(|it| it.code)), expected.as_slice());
        assert_eq!(diagnostics(&script(limit + 1))[0].code, code);
    }
}

#[test]
fn a_script_that_must_pass_a_limit_on_a_run_is_warned_of() {
    let cases = [
        ("(499999) 5 Dips\n5 Rows", None),
        ("(499999) 5 Dips\n5 Rows\n5 Squats\n5 Lunges", Some((3, "steps"))),
        ("(1000000) 5 dips", Some((1, "steps"))),
        ("5 Rows\n(1000)\n  (1000) 5 Dips", Some((2, "steps"))),
        ("(333333)\n  5 Dips\n  Rest between rounds", None),
        ("(333334)\n  5 Dips\n  Rest between rounds", Some((1, "steps"))),
        ("(604800) :01 EMOM 5 Dips", Some((1, "steps"))),
        ("(400000) :01 EMOM 5 Dips, 5 Rows", None),
        ("168:00:00 AMRAP 5 Dips", None),
        ("168:00:00 AMRAP :01 Dips", Some((1, "steps"))),
        ("(1000000) cap 20:00 5 Dips", None),
        ("cap 168:00:00\n  (1000000) :01 Dips", Some((1, "steps"))),
        ("cap 100:00:00\n  (1000000) :01 Dips", None),
        ("(168) 1:00:00 Row", None),
        ("(168) 1:00:00 Row\n:01 Plank", Some((2, "days"))),
        ("(169) 1:00:00 Row | 5 Dips", None),
        ("(169) ^1:00:00 Row", None),
        ("(10081) 1:00 EMOM 5 Dips", Some((1, "days"))),
        ("(2)\n  100:00:00 AMRAP 5 Dips", Some((1, "days"))),
        ("(1000000)\n (1000000)\n  (1000000)\n   (1000000) 9:00 Row", Some((1, "days"))),
    ];
    for (script, expected) in cases {
        let limit = |it: &Diagnostic| {
            assert_eq!(it.code, "run-limit", "{script}");
            (it.line, if it.message.contains("days") { "days" } else { "steps" })
        };
        let all = diagnostics(script);
        let found = Vec::from_iter(all.iter().filter(|it| it.code != "outlasts").map(limit));
        assert_eq!(found, expected.as_slice(), "{script}");
    }
}

#[test]
fn the_compact_form_prints_as_it_is_meant() {
    let cases = [
        ("(5,5,3) Dips", "(5-5-3)\n  Dips\n"),
        ("(1,000) Dips", "(1000)\n  Dips\n"),
        ("(2 Sets) + 1,000m Row, + 47,5 kg Carry", "(2)\n  1000m Row\n  + Carry 47.5kg\n"),
        ("5 Dips\n    5 Rows\n  5 Squats", "5 Dips\n5 Rows\n5 Squats\n"),
        ("(4) Warmup\n\t100m Swim (easy)", "(4) [Warmup]\n  100m Swim // easy\n"),
        ("20:00 Main\n  5 Dips", "cap 20:00 [Main]\n  5 Dips\n"),
        ("95lb\n(3) 5 Thrusters, :30 Rest", "(3)\n  5 Thrusters 95lb\n  0:30 Rest\n"),
        ("(4) 100m\n  Swim\n  50m Kick", "(4)\n  100m Swim\n  50m Kick\n"),
        ("10:00 EMOM\n  3 Cleans", "(10) 1:00 EMOM\n  3 Cleans\n"),
        ("1:30 EMOM\n  3 Cleans", "Every 1:30\n  3 Cleans\n"),
        (
            "(2) :60\n  - 5 Dips, 5 Rows\n  - 5 Squats",
            "(2) 1:00 EMOM\n  - ()\n    5 Dips\n    5 Rows\n  - 5 Squats\n",
        ),
        (
            "# Day 1\nrpe: 8\n5 Dips {\"tempo\": 3}\n[end]",
            "# Day 1\n// rpe: 8\n5 Dips // {\"tempo\": 3}\n// end\n",
        ),
        ("1:00 Run | Row ?m", "1:00 ?m Run | 1:00 ?m Row\n"),
        ("1:00 Plank | 30 Situps", "1:00 Plank | 30 Situps\n"),
        ("5 Dips [slow; 3x; deep]", "5 Dips // slow; 3x; deep\n"),
        ("5 Dips [`Odd: 5`] | 5 Rows", "5 Dips [`Odd: 5`] | 5 Rows\n"),
        ("♂1/♀2cal `` | :? ``", "♂1/♀2cal `` | :? ``\n"),
        (
            "A)\nMetcon (Time):\n(2) 5 Dips",
            "# `A)`\nsection [`Metcon (Time)`]\n  (2)\n    5 Dips\n",
        ),
        ("(2)\n  5 Dips // what for", "(2)\n  5 Dips // what for\n"),
        ("section [`Day 3333333`]\n  5 Dips", "section [Day 3333333]\n  5 Dips\n"),
        (
            "Fran\n\nBuy-in: 1k Row\n5 Thrusters (2x50 lb) (slow)",
            "# Fran\n// Buy-in\n1km Row\n5 Thrusters 2x50lb // slow\n",
        ),
        ("5 `Mace 360` 15lb", "5 `Mace 360` 15lb\n"),
        ("2026-12-25\nAMRAP 10\n5 Dips", "# 2026-12-25\n10:00 AMRAP\n  5 Dips\n"),
    ];
    for (script, printed) in cases {
        assert_eq!(program(script).to_string(), printed);
    }
}

#[test]
fn highlights_name_each_role() {
    let script = "# Day 1\nBuy-in: 400m Run // easy\n12 min AMRAP: 5 Wall Balls";
    let show = |it: wodloop::Highlight| format!("{:?} {}", it.kind, &script[it.span]);
    let expected = "Note Day 1|Keyword Buy-in|Quantity 400m|Movement Run|Note // easy|\
                    Time 12 min|Keyword AMRAP|Quantity 5|Movement Wall Balls";
    assert_eq!(
        Vec::from_iter(wodloop::highlight(script).into_iter().map(show)).join("|"),
        expected
    );
}
