//! The workout in plain words.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wodloop::{Division, Options, strategies};

use crate::{monday, program};

/// The plan of `script` on one line, with a `>` for each step of depth.
fn words(script: &str, options: &Options) -> String {
    program(script).plan(options).to_string().trim_end().replace("  ", "> ").replace('\n', " / ")
}

fn assert_words(cases: &[(&str, &str)]) {
    for (script, expected) in cases {
        assert_eq!(words(script, &Options::default()), *expected, "{script:?}");
    }
}

#[test]
fn a_class_reads_as_its_whiteboard() {
    insta::assert_snapshot!(monday().plan(&Options::default().with_division(Division::Women)));
}

#[test]
fn each_header_has_its_words() {
    let cases = [
        ("(3) for time cap 10:00", "3 rounds for time, 10:00 cap"),
        ("(1) for load [Opener]", "Opener: 1 round for load"),
        ("(21-15-9)", "21-15-9 reps of"),
        ("(21-15-9) for time", "21-15-9 reps for time"),
        ("(3-6-9...)", "3-6-9... reps of"),
        ("(3-6-9...) cap 7:00", "3-6-9... reps, 7:00 cap"),
        ("(4) (2-4-6...)", "4 rounds, starting at 2 reps and adding 2 each round"),
        ("12:00 AMRAP", "As many rounds as possible in 12:00"),
        ("12:00 AMRAP for reps", "As many reps as possible in 12:00"),
        ("(5) 2:00 EMOM", "Every 2:00 for 5 rounds"),
        ("(10) 1:00 EMOM", "Every minute for 10 minutes"),
        ("(1) 6:00 EMOM for time", "A 6:00 window for time"),
        ("Every 0:30", "Every 0:30 until you miss one"),
        ("(8) for Tabata score", "8 rounds for a Tabata score"),
        ("for reps", "For reps"),
        ("cap 5:00", "5:00 cap"),
    ];
    for (header, expected) in cases {
        let plan = program(&format!("{header}\n  Dips")).plan(&Options::default());
        assert_eq!(plan.to_string(), format!("{expected}\n  Dips\n"));
    }
}

#[test]
fn each_step_has_its_words() {
    assert_words(&[
        ("6-10 Box Jumps 24in + 400m Run", "6-10 Box Jumps to 24in + 400m Run"),
        ("? burpees", "Max burpees"),
        ("1:00 ?cal Row", "Max calorie Row in 1:00"),
        ("?m Row", "Max distance Row"),
        ("10 25ft Shuttles", "10 reps of 25ft Shuttles"),
        ("1 Snatch ?kg", "1 Snatch at a load of your choice"),
        ("1:00 Plank, *1:00 Hang", "1:00 Plank / Hang for the full 1:00"),
        (":? Plank, ^2:00 400m Run", "Plank on a stopwatch / 400m Run in about 2:00"),
        ("5 Dips, :30 Rest, *:30 Rest", "5 Dips / Rest 0:30 / Rest the full 0:30"),
        ("5 Dips, ^:30 Rest, Rest", "5 Dips / Rest about 0:30 / Rest as needed"),
    ]);
}

#[test]
fn intervals_that_take_turns_are_numbered() {
    assert_words(&[
        (
            "(2) 1:00 EMOM\n  - 5 Dips\n  - ()\n    5 Rows\n    5 Squats",
            "Every minute for 4 minutes / > Minute 1: 5 Dips / > Minute 2 / > > 5 Rows / > > 5 Squats",
        ),
        (
            "(2) 1:00 EMOM\n  - 5 Dips\n  - (2)\n    5 Rows\n  1:00 Rest between rounds",
            "Every 1:00 for 4 intervals / > Interval 1: 5 Dips / > Interval 2: 2 rounds / > > 5 Rows \
             / > Rest 1:00 between rounds",
        ),
    ]);
}

#[test]
fn a_step_as_long_as_a_clock_that_has_been_running_has_the_remaining_time() {
    let cases = [
        ("cap 2:00\n  5 Dips\n  2:00 ? Burpees", "Max Burpees in the remaining time"),
        ("2:00 AMRAP\n  5 Dips\n  ()\n    2:00 Plank", "Plank in the remaining time"),
        ("cap 9:00\n  (3) 2:00 EMOM\n    5 Dips\n    2:00 Rest", "Rest for the remaining time"),
        ("cap 2:00\n  5 Dips\n  1:00 ? Burpees", "Max Burpees in 1:00"),
        ("(3) 1:00 EMOM\n  - 5 Dips\n  - 1:00 Plank", "Minute 2: 1:00 Plank"),
    ];
    for (script, expected) in cases {
        let mut plan = program(script).plan(&Options::default());
        assert_eq!(plan.sections[0].lines.pop().unwrap().text, expected);
    }
}

#[test]
fn a_bare_sequence_has_no_line_and_loses_no_note() {
    assert_words(&[(
        "// first\n()\n  5 Dips // strict\n  5 Rows",
        "5 Dips / > (first) / > (strict) / 5 Rows",
    )]);
}

#[test]
fn it_is_for_the_athlete_that_the_options_describe() {
    let script =
        "(21-15-9)\n  400m Run | 20/15cal Row\n  Thrusters 95/65lb\n  1:00 Rest between rounds";
    let mut options = Options::default().with_division(Division::Women).with_choices(vec![1]);
    let steps = "> 15 cal Row / > > (or 400m Run) / > Thrusters at 65lb";
    assert_eq!(
        words(script, &options),
        format!("21-15-9 reps of / {steps} / > Rest 1:00 between rounds")
    );
    options.use_new_loop_behavior = false;
    assert_eq!(words(script, &options), format!("1 round / {steps}"));
}

#[test]
fn nothing_is_unrolled() {
    assert_words(&[("(500)\n  (400) Dips", "500 rounds / > 400 rounds / > > Dips")]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_plan_is_an_outline_in_words(program in strategies::program(), options in strategies::options()) {
        let plan = program.plan(&options);
        prop_assert_eq!(plan.sections.len(), program.sections().len());
        // Only the coach's own words may have a question mark.
        let may_ask = serde_json::to_string(&program).unwrap().contains('?');
        for section in &plan.sections {
            let mut deepest = 0;
            for line in &section.lines {
                prop_assert!(line.depth <= deepest && !line.text.is_empty(), "{plan}");
                prop_assert!(may_ask || !line.text.contains('?'), "{plan}");
                deepest = line.depth + 1;
            }
        }
    }
}

#[test]
fn a_ladder_that_no_step_takes_is_only_its_rounds() {
    let plan = program("(800-400) 800>400m Run").plan(&Options::default());
    assert_eq!(plan.to_string(), "2 rounds\n  800m, 400m Run by round\n");
}

#[test]
fn interrupts_stages_and_teams_are_spelled_out() {
    let examples = ["kalsu", "murph", "open-14.2", "open-23.3"]
        .map(|name| std::fs::read_to_string(format!("examples/workouts/{name}.wod")).unwrap());
    let saved: serde_json::Value = include_str!("../fixtures/v2/partners.json").parse().unwrap();
    let partners = serde_json::from_value(saved["program"].clone()).unwrap();
    let programs = examples.iter().map(|it| program(it)).chain([partners]);
    let plans = programs.map(|it| it.plan(&Options::default()).to_string());
    insta::assert_snapshot!(Vec::from_iter(plans).join("\n"));
}
