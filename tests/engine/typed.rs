//! Scores as people type them, and whether two programs are the same workout.

use wodloop::{Options, Score, ScoreKind, places};

use crate::{played, program, runtime};

/// The text of the score, with its level and tiebreak, or the code that refuses it.
fn read(script: &str, text: &str) -> String {
    match wodloop::parse(script).unwrap().score(text, None, &Options::default()) {
        Ok(typed) => {
            let Score { text, level, tiebreak_ms, .. } = typed.score;
            let more = level.into_iter().chain(tiebreak_ms.map(|it| it.to_string()));
            more.fold(text, |all, it| format!("{all} / {it}"))
        }
        Err(error) => error.code.into(),
    }
}

/// Each row has a reading, and the texts that have it, with bars between them.
fn check(script: &str, rows: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (meaning, text) in
        rows.iter().flat_map(|(it, texts)| texts.split('|').map(move |text| (it, text)))
    {
        let spaced = format!("\u{feff} {}\r\n", text.replace(' ', "\u{a0} "));
        for text in [text.into(), text.to_uppercase(), text.to_lowercase(), spaced] {
            let found = read(script, &text);
            wrong
                .extend((found != *meaning).then(|| format!("{text:?} is {found}, not {meaning}")));
        }
    }
    assert!(wrong.is_empty(), "{script}\n{}", wrong.join("\n"));
}

#[test]
fn times() {
    check(
        "(21-15-9) cap 10:00 Thrusters, Pullups",
        &[
            (
                "8:42",
                "8:42|08:42|0:08:42|8m42s|8m42|8 min 42 sec|8'42\"|8’42”|522s|Time: 8:42|8:42!|８：４２|8 : 42|finished in 8:42",
            ),
            ("8:42.5", "8:42.5|8:42,5"),
            ("8:42 / Rx", "8:42 Rx|8:42rx|Rx: 8:42|8:42 (Rx'd)|8:42 - as prescribed|8:42 Rx PR!"),
            ("8:42 / Rx+", "8:42 Rx+|Rx+ 8:42"),
            ("8:42 / 3:05", "8:42, tiebreak 3:05|8:42 TB: 3:05|8:42 (tie-break time 3:05)"),
            (
                "capped, 80 reps",
                "capped 80|Cap: 80 reps|80 reps|time capped at 80|80 cap|CAP+10|cap + 10|10 reps short|capped 80/90|capped 2+8|capped at 10:00, 80 reps|10:00 (2+8)",
            ),
            ("capped", "capped|capped at 10:00"),
            ("DNF", "DNF|did not finish"),
            ("unfinished, 53 reps", "DNF 53|unfinished, 53 reps"),
            ("ambiguous", "842|8.42|80|8|8:42 tb 58|capped +80|CAP + 80 reps|10:00 + 4"),
            (
                "impossible",
                "10:01|0:00|0:20|8:42 9:00|capped 91|CAP+91|8:42 tb 9:00|8:42 tb 91 reps|capped 32, tb 33 reps|capped 4+0|8:42:10|99999999999999999999 reps",
            ),
            (
                "unreadable",
                "|Rx|8:4|8:75|225lb|fast|CAP-4|-8:42|8:42 rx scaled|capped 8:42 9:00 225lb",
            ),
        ],
    );
    check(
        "(3) 10 Dips",
        &[
            ("impossible", "capped 10|CAP+2"),
            ("unfinished, 10 reps", "10 reps"),
            ("1:02:03", "1:02:03|62:03|1h 2m 3s"),
        ],
    );
}

#[test]
fn rounds() {
    check(
        "20:00 AMRAP 5 Pullups, 10 Pushups, 15 Squats",
        &[
            (
                "12+7",
                "12+7|12 + 7|12 rounds + 7 reps|12 rds 7|12r+7|12 rounds and 7 reps|12 plus 7|367|367 reps|12+7 = 367|11+37",
            ),
            ("12+0", "12 rounds|12+0|360|completed 12 rounds"),
            ("0+12", "12 reps"),
            ("ambiguous", "12|25|12 7|12/7|12.7|12,7|12.5 rounds"),
            ("impossible", "capped 12|12+7 tb 21:00|2000000"),
            ("unreadable", "8:42|12+|+7|12+7+1|as written|12+200m"),
        ],
    );
    check(
        "Death by Burpees",
        &[("14+3", "14+3|108"), ("ambiguous", "14"), ("impossible", "13+17")],
    );
    check("AMRAP 7\nburpees", &[("0+105", "105|105 reps")]);
    check(
        "AMRAP 20\n15 dips\n400m run",
        &[
            ("5+15", "5+15|5+0m"),
            ("5+15 + 200m", "5+200m|5+15+200m|5 rounds 15 reps + 200m"),
            ("6+0", "5 rounds + 400m"),
            ("ambiguous", "5+200"),
            ("impossible", "5+500m|5+3 + 200m|300+0"),
        ],
    );
    check(
        "(4) cap 8:00 500m Row",
        &[
            ("capped, 1900m", "capped 1,900m|capped 3 rounds + 400m"),
            ("ambiguous", "capped 1900|CAP+100|7m"),
        ],
    );
    check(
        "(3)\n  3:00 AMRAP 10 Dips\n  1:00 Rest",
        &[("5+17", "5+17|2+9, 2+0, 1+8"), ("ambiguous", "67")],
    );
    check("2:00 AMRAP 5 Dips, :20 Plank", &[("2+5", "2+5"), ("3+1", "2+6")]);
}

#[test]
fn intervals_and_reps() {
    check(
        "(2)\n  (5) 1:00 EMOM 5 Dips\n  1:00 Rest",
        &[
            ("10 of 10 intervals", "as written|done|10|10/10"),
            ("10 of 10 intervals / Rx", "Rx"),
            ("8 of 10 intervals", "8|8/10|8 of 10 intervals|8 out of 10 rounds"),
            ("impossible", "11|8/12"),
        ],
    );
    check(
        "Tabata squats",
        &[
            ("130 reps", "130|130 reps"),
            (
                "130 reps, lowest 14",
                "130 reps, lowest 14|130 (low 14)|20,18,17,16,15,15,15,14|20/18/17/16/15/15/15/14",
            ),
            ("impossible", "20, 18|13, lowest 17"),
            ("unreadable", "lowest 12"),
        ],
    );
    check(
        "5:00 AMRAP for reps\n  10 Dips\n  5 Rows",
        &[("50 reps", "50|3+5|3 rounds + 5"), ("1000 reps", "1,000")],
    );
    check(
        "AMRAP 20\nRun 400m\nMax pull-ups",
        &[("60 reps", "60"), ("ambiguous", "5+60"), ("unreadable", "as written")],
    );
}

#[test]
fn rounds_of_intervals_lists_and_races_for_reps() {
    check(
        "(4) 1:00 EMOM\n  - 5 Dips\n  - 5 Rows\n  - 5 Squats",
        &[
            ("12 of 12 intervals", "4 rounds|4/4 rounds|12|12 rounds|12/12 rounds"),
            ("4 of 12 intervals", "4 intervals|4/12"),
            ("ambiguous", "4"),
        ],
    );
    check(
        "(2) 3:00 ? Double-unders",
        &[("195 reps", "95,100|95+100|95, 100 = 195"), ("impossible", "2000000")],
    );
    check(
        "(2) 60:00 ?m Bike",
        &[("12500m", "12,500m"), ("100000m", "100,000m"), ("ambiguous", "120,500m")],
    );
    check(
        "(3) for reps cap 9:00\n  10 Dips",
        &[
            ("30 reps / 8:00", "8:00|30 reps, 8:00"),
            ("26 reps", "CAP+4"),
            ("impossible", "31|9:01"),
        ],
    );
    check(
        "Every 3:00 x 2\n400m run\nScore is slowest round",
        &[
            ("2:10", "2:10|1:50, 2:10"),
            ("impossible", "3:01|1:50, 3:10"),
            ("unreadable", "1:50, 2:10 = 4:00|1:50, 2:10 with rests"),
        ],
    );
    check("Tabata squats\nScore is lowest round", &[("12 reps", "12|102, lowest 12")]);
    check("AMRAP 12\n10 pull-ups\n20 squats\nScore is total pull-ups", &[("60 reps", "60|5+25")]);
    check("Deadlift 5-3-1", &[("405lb", "405lb x1|315x5, 365x3, 405#x1"), ("unreadable", "405x2")]);
    check(
        "For time\n30 cleans\nLevel 1: 65 lb\nLevel 2: 95 lb",
        &[("3:00 / Level 2", "3:00 L2|level 2, 3:00")],
    );
}

#[test]
fn loads_distances_and_holds() {
    check(
        "Find a 1RM clean",
        &[
            (
                "225lb",
                "225#|225lb|225 lbs.|225 pounds|205, 215, 225 lb|225lb, missed 235|225# 235 (miss)",
            ),
            ("102.5kg", "102.5kg|102,5 kg|102,50kg"),
            ("225", "225"),
            ("no load", "no lift|missed 225"),
            ("unreadable", "225x5|5 @ 225|8:42"),
            ("230", "225, 235 missed, 230"),
            ("ambiguous", "225 missed 235"),
        ],
    );
    check(
        "Deadlift 3x5 @ 100 kg",
        &[("100kg", "as written|100|100x5|5 @ 100kg|3x5 @ 100"), ("impossible", "100, 110")],
    );
    check(
        "20:00 ?m Row",
        &[
            ("5000m", "5000m|5,000 m|5000|5000 meters"),
            ("5.2km", "5.2k|5,2 km"),
            ("ambiguous", "5|5.000m"),
            ("unreadable", "20:00|100kg"),
        ],
    );
    check("Max L-sit", &[("0:45", "0:45|:45|45s|45 seconds"), ("ambiguous", "45")]);
}

#[test]
fn levels() {
    let script = "For time\n30 cleans\nRx: 135 lb\nMasters 55+: 95 lb\nScaled: 65 lb";
    check(
        script,
        &[
            ("3:00 / Rx", "3:00|3:00 rxd"),
            ("3:00 / Masters 55+", "3:00 Masters 55+|masters 3:00"),
            ("3:00 / Scaled", "3:00 sc"),
            ("3:00 / Beginner", "3:00 beginner"),
            ("3:00 / Rx+", "3:00 rx+"),
            ("no-level", "3:00 intermediate"),
        ],
    );
}

#[test]
fn a_part_must_be_named_where_several_count() {
    let day = program("Warm-up\n400m run\n\nStrength\nDeadlift 5x5\n\nMetcon\nAMRAP 5\n5 dips");
    let score = |part, text| day.score(text, part, &Options::default());
    let error = score(None, "3+1").unwrap_err();
    assert_eq!(error.code, "no-part");
    assert!(error.message.ends_with("1. Warm-up (time), 2. Strength (load), 3. Metcon (rounds)"));
    assert_eq!([0, 4].map(|it| score(Some(it), "3+1").unwrap_err().code), ["no-part"; 2]);
    assert_eq!(score(Some(3), "3+1").unwrap().score.label.as_deref(), Some("Metcon"));
    assert_eq!(score(Some(3), &"1".repeat(257)).unwrap_err().code, "unreadable");
}

#[test]
fn a_typed_score_can_be_taken_back() {
    let mut run = played("5 Dips", [(0, wodloop::Input::Start), (9, wodloop::Input::Next)]);
    run.enter_score("0:07", None).unwrap();
    assert_eq!(
        [run.clear_score(None), run.clear_score(Some(1)), run.clear_score(Some(2))],
        [true, false, false]
    );
    assert_eq!(run.scores()[0].text, "0:09");
}

#[test]
fn scores_of_different_kinds_have_no_places() {
    let scores = ["5 Dips", "9 Rows", "1:00 AMRAP 5 Dips"].map(|it| runtime(it).scores().remove(0));
    assert_eq!(scores[2].kind, ScoreKind::Rounds);
    let error = places(&scores).unwrap_err();
    assert_eq!((error.first, error.second), (0, 2));
    assert_eq!(places(&scores[..2]), Ok(vec![1, 1]));
    assert_eq!(places(&[]), Ok(Vec::new()));
}

#[test]
fn the_same_workout_is_known_in_any_wording() {
    let groups: &[&[&str]] = &[
        &[
            "(21-15-9) Thrusters 95/65lb, Pullups",
            "Fran",
            "Metcon (10 min)\nFor time:\n21-15-9\nthruster (♀65/♂95 lb)\nPull Ups // unbroken",
            "(21-15-9) cap 9:00 Thrusters 95/65lb, Pullups",
            "For time, cap 9:00\n  21-15-9\n    Thrusters 95/65lb\n    Pull-ups",
            "21-15-9\nThrusters 95/65\nPull-ups",
            "21-15-9\nThrusters 43/30 kg\nPull-ups",
            "For time\n21 thrusters 95/65\n21 pull-ups\n15 thrusters\n15 pull-ups\n9 thrusters\n9 pull-ups",
        ],
        &["(21-15-9) Thrusters 75/55lb, Pullups"],
        &["(21-15-9) Pullups, Thrusters 95/65lb"],
        &["(21-15-9) Thrusters 95/55lb, Pullups"],
        &["(21-15-9) Thrusters 95/65lb, Pullups | Ring rows"],
        &[
            "Back squat 5x5",
            "Back squats 5-5-5-5-5",
            "Back squat 5x5, rest 3 min",
            "(5) 5 Back squat ?kg",
        ],
        &["Back squat 5x3"],
        &["Row 20 min", "20:00 Row ?m"],
        &["1:00 Burpees", "1:00 max burpees"],
        &["Run 1 mile", "Run 1609m"],
        &["50 wall balls"],
        &["50 unbroken wall balls"],
        &["(3) for time\n  1:00 Rest\n  10 Burpees"],
        &["(3) for time\n  10 Burpees"],
        &["Back squat 5x5 @ 75%"],
        &["Pull-ups 5x5", "Pull-ups 5-5-5-5-5"],
        &["50 lunges"],
        &["50 lunges each leg", "50 lunges (per side)", "50 `lunges each leg`"],
        &["30 wall balls 20 lb to 10 ft", "30 wall balls 9 kg to 10 ft"],
        &["30 wall balls 14 lb to 10 ft"],
        &["30 box jumps 24 in", "30 box jumps 60 cm"],
        &["(9) for reps cap 5:00 5 Dips"],
        &["(9) for reps cap 6:00 5 Dips"],
        &["(900) 5 Dips"],
        &["(901) 5 Dips"],
        &["5:00 AMRAP 5>+1 Dips"],
        &["5:00 AMRAP 5>+2 Dips"],
        &["1:00 AMRAP 5 Dips\n1:00 Rest\n1:00 AMRAP 5 Rows"],
        &["1:00 AMRAP 5 Dips\n2:00 Rest\n1:00 AMRAP 5 Rows"],
        &["2 x 500m row", "2 rounds for time\n500m row"],
        &["1km Row", "Row 1,000 m for time"],
        &["(2) 1:00 EMOM 5 Dips, 5 Zorbs", "EMOM 2\n5 dips\n5 ZORB"],
        &["(2) 1:00 EMOM 5 Dips, 5 Zarbs"],
        &["5:00 AMRAP 5 Dips"],
        &["5:00 AMRAP for reps\n  5 Dips"],
        &["(2) 500m Row, Rest 1:00 between rounds"],
        &["2 x 500m row, rest 1 min"],
    ];
    let all = || {
        groups
            .iter()
            .enumerate()
            .flat_map(|(group, scripts)| scripts.iter().map(move |it| (group, *it)))
    };
    for ((group, script), (other_group, other)) in
        all().flat_map(|it| all().map(move |other| (it, other)))
    {
        assert_eq!(
            program(script).has_same_work(&program(other)),
            group == other_group,
            "{script:?}, {other:?}"
        );
    }
}
