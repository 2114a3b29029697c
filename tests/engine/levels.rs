//! Which lines each level of a script runs.

use crate::phrasings::essence_of;
use crate::program;

/// Checks the name, the rank and the compact form of each level, and which is the default.
#[track_caller]
fn offers(script: &str, default: &str, levels: &[(&str, u32, &str)]) {
    let parsed = wodloop::parse(script).unwrap();
    assert_eq!(parsed.levels.len(), levels.len(), "{script:?}");
    for (read, (name, rank, body)) in parsed.levels.iter().zip(levels) {
        let meant = program(&format!("level [`{name}`] rank {rank}\n{body}"));
        assert!(essence_of(&read.program) == essence_of(&meant), "{name} is\n{}", read.program);
        assert_eq!(read.warnings, [], "{name}");
    }
    assert_eq!(parsed.program, parsed.level(default).unwrap().program);
}

#[test]
fn a_level_may_be_a_whole_block() {
    offers(
        "Beginner:\nAMRAP 5\n5 squats\n\nRx+:\nAMRAP 9\n5 pistols\n\nRx:\nAMRAP 7\n9 squats",
        "rx",
        &[
            ("Beginner", 3, "5:00 AMRAP 5 squats"),
            ("Rx+", 1, "9:00 AMRAP 5 pistols"),
            ("Rx", 2, "7:00 AMRAP 9 squats"),
        ],
    );
}

#[test]
fn with_no_rx_the_first_written_runs() {
    offers(
        "400m jog\n\nPerformance:\n3 rounds\n5 dips\n\nFitness:\n2 rounds\n5 push-ups",
        "performance",
        &[("Performance", 1, "400m jog\n(3) 5 dips"), ("Fitness", 2, "400m jog\n(2) 5 push-ups")],
    );
}

#[test]
fn the_workout_above_a_label_is_rx_and_lends_its_header_and_cap() {
    offers(
        "Deadlift 2x5\n\n3 rounds\n5 dips\nTime cap: 4 min\n\nScaled:\n5 push-ups\n\n3 x 10 curls",
        "rx",
        &[
            ("Rx", 1, "Deadlift 2x5\n(3) cap 4:00 5 dips\n3 x 10 curls"),
            ("Scaled", 2, "Deadlift 2x5\n(3) cap 4:00 5 push-ups\n3 x 10 curls"),
        ],
    );
}

#[test]
fn a_level_may_be_one_step_of_a_list() {
    offers(
        "3 rounds\n200m run\nRx: 5 dips\nScaled: 9 push-ups\n20 squats",
        "rx",
        &[
            ("Rx", 1, "(3) 200m run, 5 dips, 20 squats"),
            ("Scaled", 2, "(3) 200m run, 9 push-ups, 20 squats"),
        ],
    );
}

#[test]
fn the_loads_of_a_level_replace_those_written_in_order_or_by_name() {
    offers(
        "2 rounds\n5 deadlifts 100kg\n5 DB cleans 2x20kg\nScaled: 60, 12\nMasters 55+: 15 kg dumbbells",
        "rx",
        &[
            ("Rx", 1, "(2) 5 deadlifts 100kg, 5 DB cleans 2x20kg"),
            ("Scaled", 3, "(2) 5 deadlifts 60kg, 5 DB cleans 2x12kg"),
            ("Masters 55+", 2, "(2) 5 deadlifts 100kg, 5 DB cleans 2x15kg"),
        ],
    );
}

#[test]
fn a_section_with_no_version_for_a_level_gives_the_nearest() {
    let day = |lift, step| {
        format!("section [Strength]\n  (3) for load 5 Press {lift}\nsection [Metcon]\n  {step}")
    };
    offers(
        "Strength\nPress 3x5\nRx: 50 kg\nScaled: 30 kg\n\nMetcon\nRx:\n50 dips\nBeginner:\n20 push-ups",
        "rx",
        &[
            ("Rx", 1, &day("50kg", "50 dips")),
            ("Scaled", 2, &day("30kg", "20 push-ups")),
            ("Beginner", 3, &day("30kg", "20 push-ups")),
        ],
    );
}

#[test]
fn a_cap_in_the_header_of_rx_holds_for_a_level_with_no_clock_of_its_own() {
    offers(
        "Rx:\n3 rounds (9 min cap)\n5 dips\nScaled:\n2 rounds\n5 rows\nBeginner:\nAMRAP 5\n5 squats",
        "rx",
        &[
            ("Rx", 1, "(3) cap 9:00 5 dips"),
            ("Scaled", 2, "(2) cap 9:00 5 rows"),
            ("Beginner", 3, "5:00 AMRAP 5 squats"),
        ],
    );
}

#[test]
fn numbered_levels_rank_by_their_loads_and_else_as_written() {
    let (heavy, light) = ("5 cleans 60kg", "5 cleans 40kg");
    offers(&format!("L1:\n{heavy}\nL2:\n{light}"), "l1", &[("L1", 1, heavy), ("L2", 2, light)]);
    offers(&format!("L1:\n{light}\nL2:\n{heavy}"), "l1", &[("L1", 2, light), ("L2", 1, heavy)]);
    let as_written = [("Level 1", 1, "5 cleans 50kg"), ("Level 2", 2, "5 cleans 75lb")];
    offers("Level 1:\n5 cleans 50kg\nLevel 2:\n5 cleans 75lb", "level 1", &as_written);
}

#[test]
fn loads_in_another_order_than_those_of_rx_replace_none() {
    let parsed = wodloop::parse("5 deadlifts 100kg\n5 DB cleans 20kg\nScaled: 12, 60").unwrap();
    let scaled = parsed.level("scaled").unwrap();
    assert!(scaled.program.to_string().contains("deadlifts 100kg"));
    assert_eq!(scaled.warnings[0].code, "unbound-load");
}

#[test]
fn blocks_for_men_and_women_make_pairs_within_each_level() {
    offers(
        "Rx Men:\n30 cleans 60 kg\nRx Women:\n30 cleans 40 kg\nScaled Men:\n20 cleans 40 kg\nScaled Women:\n15 cleans 25 kg",
        "rx",
        &[("Rx", 1, "30 cleans 60/40kg"), ("Scaled", 2, "20/15 cleans 40/25kg")],
    );
}

#[test]
fn what_is_doubtful_at_one_level_is_no_warning_at_another() {
    let parsed = wodloop::parse("AMRAP 9\n5 dips\n9 squats\n\nScaled:\n5 push-ups").unwrap();
    let codes = |it: &wodloop::ParsedLevel| Vec::from_iter(it.warnings.iter().map(|it| it.code));
    assert_eq!(Vec::from_iter(parsed.levels.iter().map(codes)), [vec![], vec!["level"]]);
}

#[test]
fn a_level_that_cannot_run_or_is_one_too_many_is_left_out_with_a_warning() {
    let parsed = wodloop::parse("Rx:\n3 rounds\n5 dips\nScaled:\n0 rounds\n5 dips").unwrap();
    assert_eq!(
        (parsed.levels.len(), parsed.warnings[0].code, parsed.warnings[0].line),
        (1, "lost-level", 4)
    );
    let many = String::from_iter((1..=13).map(|it| format!("Level {it}:\n{it} dips\n")));
    let parsed = wodloop::parse(&many).unwrap();
    assert_eq!((parsed.levels.len(), parsed.warnings[0].line), (12, 25));
}

#[test]
fn a_word_for_a_level_hides_no_work_in_silence() {
    for line in ["10 zottmans (scaled)", "Advanced flow", "Elite gymnastics:", "(2) [Scaled]"] {
        let parsed = wodloop::parse(&format!("5 dips\n{line}\n  9 squats")).unwrap();
        let is_run = parsed.program.to_string().contains("9 squats");
        assert!(is_run || !parsed.warnings.is_empty(), "{line}");
    }
}

#[test]
fn each_level_is_highlighted_as_it_is_read() {
    let script = "Rx:\n5 dips\nScaled:\n9 push-ups";
    let last = wodloop::highlight(script).pop().unwrap();
    assert_eq!((last.kind, &script[last.span]), (wodloop::HighlightKind::Movement, "push-ups"));
}
