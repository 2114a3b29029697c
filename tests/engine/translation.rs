//! The prompt, the check of a script against its text, and the loop of the two.

use proptest::prelude::*;
use wodloop::strategies::{self, Shape};
use wodloop::{Translation, compare, limits, parse_strict};

use crate::properties::search;

const TEXT: &str = "\
Strength (15 min)
Back squat 5x3 @ 80%, rest 2 min between sets

Metcon: 3 rounds for time, 12 min cap
400m run
21 kettlebell swings (53/35 lb)
12 hang power cleans
30s side plank each side
Couch stretch
Aim for 9 minutes!";

const SCRIPT: &str = "\
section [Strength] 15:00
  (5) for load
    3 Back squat 80%
    2:00 Rest between rounds
section [Metcon]
  (3) for time cap 12:00
    400m run
    21 kettlebell swings 53/35lb
    12 hang power cleans
    0:30 side plank
    0:30 side plank // each side
    Couch stretch
// Aim for 9 minutes!
";

/// What each warning is at: `+` for the script's, and `-` for the text's.
fn differences(script: &str, text: &str) -> Vec<String> {
    let found = compare(script, text).unwrap_or_else(|error| panic!("{script}: {error}"));
    let added = found.not_in_source.iter().map(|it| format!("+{}", &script[it.span.clone()]));
    added.chain(found.left_out.iter().map(|it| format!("-{}", &text[it.span.clone()]))).collect()
}

#[test]
fn the_guide_is_short_and_its_examples_pass_the_check() {
    let translation = Translation::new("5 dips").unwrap();
    let (guide, text) = translation.prompt().split_once("# The workout").unwrap();
    assert!(guide.split_whitespace().count() <= 1500 && text.ends_with("\n1| 5 dips\n"));
    let examples = Vec::from_iter(guide.split("\n\n").filter_map(|it| it.strip_prefix("> ")));
    assert!(examples.len() >= 12);
    for (text, script) in examples.iter().map(|it| it.split_once('\n').unwrap()) {
        let reply = Translation::new(text).unwrap().with_tries(1).reply(script);
        assert!(matches!(reply, Ok(Some(_))), "{text}: {reply:?}");
        assert_eq!(parse_strict(script).unwrap().warnings, [], "{script}");
    }
    let steps = guide.split("\n\n").find(|it| it.starts_with("21 thrusters")).unwrap();
    assert_eq!(parse_strict(steps).unwrap().warnings, []);
}

#[test]
fn each_kind_of_change_is_found_at_its_place() {
    assert_eq!(differences(SCRIPT, TEXT), [""; 0]);
    let cases: &[(&str, &str, &[&str])] = &[
        ("21 kettlebell", "12 kettlebell", &["+12 kettlebell swings 53/35lb", "-21"]),
        ("(3) for", "(4) for", &["+(4) for time cap 12:00", "-3"]),
        ("35lb", "35kg", &["+21 kettlebell swings 53/35kg", "-53/35 lb"]),
        ("400m", "400yd", &["+400yd run", "-400m"]),
        ("400m run", "400m row", &["+400m row", "-400m run"]),
        ("hang power cleans", "power cleans", &["-12 hang power cleans"]),
        ("Back squat", "Front squat", &["+3 Front squat 80%", "-Back squat 5x3 @ 80%"]),
        ("    400m run\n", "", &["-400m run"]),
        ("    400m run\n", "    // 400m run\n", &["-400m run"]),
        ("    Couch stretch\n", "", &["-Couch stretch"]),
        ("    0:30 side plank\n", "", &["-30s side plank each side"]),
        ("    2:00 Rest between rounds\n", "", &["-2 min"]),
        (" cap 12:00", "", &["-12 min"]),
        (" cap 12:00", " // 12 min cap", &["-12 min cap"]),
        ("// Aim for 9 minutes!\n", "", &["-9 minutes"]),
        ("for load", "for load cap 15:00", &["+(5) for load cap 15:00"]),
        ("400m run", "400m run\n    400m run", &["+400m run"]),
        ("400m run", "400m run\n    1:00 Rest", &["+1:00 Rest"]),
        ("cleans", "cleans 95lb", &["+12 hang power cleans 95lb"]),
    ];
    for &(old, new, expected) in cases {
        assert_eq!(differences(&SCRIPT.replace(old, new), TEXT), expected, "{old} to {new}");
    }
}

#[test]
fn a_number_in_the_wrong_role_or_place_is_found() {
    let cases = [
        ("12 min AMRAP\n5 dips", "(12)\n  5 dips"),
        ("12 min AMRAP\n5 dips", "for time cap 12:00\n  5 dips"),
        ("AMRAP 12\n5 dips", "(12) 1:00 EMOM\n  5 dips"),
        ("5 rounds\n9 dips", "(5) 1:00 EMOM\n  9 dips"),
        ("EMOM 10\n5 dips", "(10)\n  5 dips"),
        ("EMOM 12\nMin 1: 5 dips\nMin 2: 9 rows", "(12) 1:00 EMOM\n  - 5 dips\n  - 9 rows"),
        ("Teams of 2\n30 burpees", "(2)\n  30 burpees"),
        ("30 burpees", "teams of 2\n  30 burpees"),
        ("40s on 20s off x 3\nburpees", "(3) :20 Work / :40 Rest\n  burpees"),
        ("21-15-9\ndips", "(9-15-21)\n  dips"),
        ("21-15-9\ndips", "(21-18-15-12-9)\n  dips"),
        ("500m row\nRest 1:1", "500m row\nRest 1:2"),
        ("21 thrusters 95/65lb", "21 thrusters // 95/65lb"),
        ("15 squats\n10 frog pumps", "15 squats\n// 10 frog pumps"),
        ("15 sentadillas\n10 flexiones", "10 sentadillas\n15 flexiones"),
        ("Deadlift 3 @ 90%\nDeadlift 10 @ 50%", "3 Deadlift 50%\n10 Deadlift 90%"),
        ("3 cleans 135 lb\n5 burpees", "3 cleans 135lb\n5 burpees 135lb"),
        ("15 deadlifts 225 lb", "convert 225lb = 120kg\n15 deadlifts 225lb"),
        ("10 lunges each side", "10 lunges"),
        ("10 lunges", "10 lunges each side"),
        ("Side plank 30s/side", ":30 Side plank"),
        ("10 DB snatches 50lb", "10 DB snatches 2x50lb"),
        ("200m farmers carry 2x24kg", "200m farmers carry 24kg"),
        ("Swim 400m\nSwim 200m\nTotal 600m", "400m swim\n200m swim\n600m swim"),
        ("Fran", "21 thrusters"),
        ("Rx\n30 muscle-ups\nScaled\n30 pull-ups", "30 muscle-ups\n30 pull-ups"),
        (
            "Rx\n30 cleans 95lb\nScaled\n30 cleans 65lb",
            "level [Rx] rank 1\n30 cleans 65lb\nlevel [Scaled] rank 2\n30 cleans 95lb",
        ),
        (
            "For time\n9 cleans 95lb\n5 dips\nScaled: 65lb",
            "level [Rx] rank 1\n9 cleans 95lb\n5 dips\nlevel [Scaled] rank 2\n9 cleans 65lb",
        ),
        ("Monday\n5 km run\nSaturday\n12 km run", "5km run\n12km run"),
        ("Mon: 5 km run\nSat: 12 km run", "day [Mon]\n12km run\nday [Sat]\n5km run"),
        ("Monday\n5 km run\nTuesday\nRest day", "day [Monday]\n5km run\nday [Tuesday]\n5km run"),
    ];
    let passed =
        Vec::from_iter(cases.iter().filter(|(text, script)| differences(script, text).is_empty()));
    assert!(passed.is_empty(), "{passed:#?}");
}

#[test]
fn what_a_text_implies_gets_no_warning() {
    let cases = [
        ("Fran", "(21-15-9)\n  Thrusters 95/65lb\n  Pull-ups"),
        ("Twenty burpees, 8/8 lunges", "20 burpees\n16 lunges"),
        ("5 x 800 w/ 90s rest", "(5)\n  800m run\n  Rest 1:30 between rounds"),
        ("E2MOM x 5: 3 cleans 135 lb (61 kg)", "(5) 2:00 EMOM\n  3 cleans 135lb"),
        ("1:00 each\nplank\nwall sit", "1:00 plank\n1:00 wall sit"),
        ("Squat\nSet 1: 60 kg x 5\nSet 2: 60 kg x 5", "(2)\n  5 Squat 60kg"),
        ("9 dips\n9 rows\n6 dips\n6 rows", "(9-6)\n  dips\n  rows"),
        ("A1. 4x6 bench press\nA2. 4x8 pull-ups", "(4)\n  6 bench press\n  8 pull-ups"),
        (
            "Back squat 3x3\nEvery 2:00 x 3\n3 back squats",
            "// Back squat 3x3\n(3) 2:00 EMOM\n  3 back squats",
        ),
        ("500m row\nRest 1:1", "500m row\nRest 1:1"),
        ("8 bodyweight deadlifts", "8 deadlifts 1bw"),
        ("Cinco rondas\n10 flexiones\n1.000 m remo", "(5)\n  10 flexiones\n  1000m remo"),
        ("3 varv\n10 armhävningar\nVila 60 sekunder", "(3)\n  10 armhävningar\n  1:00 Rest"),
        ("10 to 1 of burpees", "(10-9-8-7-6-5-4-3-2-1)\n  burpees"),
        ("2026-03-14, week 3\n10 T2B", "10 toes-to-bar"),
        (
            "20 pull-ups\nScaled: ring rows",
            "level [Rx] rank 1\n20 pull-ups\nlevel [Scaled] rank 2\n20 ring rows",
        ),
    ];
    for (text, script) in cases {
        assert_eq!(differences(script, text), [""; 0], "{text}");
    }
}

#[test]
fn a_week_is_compared_on_all_its_days() {
    let text = "Monday\n5 dips\n\nTuesday\nRest day\n\nWednesday\n2k row";
    let script = "day [Monday]\n5 dips\nday [Tuesday]\n// Rest day\nday [Wednesday]\n2000m row";
    assert_eq!(differences(script, text), [""; 0]);
    assert_eq!(differences(&script.replace("2000", "200"), text), ["+200m row", "-2k"]);
    assert_eq!(
        compare(&script.replace("2000", "200"), text).unwrap().not_in_source[0].path,
        Some(vec![0])
    );
}

#[test]
fn any_script_and_any_text_can_be_compared() {
    let program = || strategies::program_of(&Shape::default());
    search((program(), program()), |(one, other)| {
        let (script, text) = (one.to_string(), other.plan(&Default::default()).to_string());
        let found = compare(&script, &text).unwrap();
        prop_assert!(found.not_in_source.iter().all(|it| script.get(it.span.clone()).is_some()));
        prop_assert!(found.left_out.iter().all(|it| text.get(it.span.clone()).is_some()));
        Ok(())
    })
    .unwrap();
    assert_eq!(differences("5 dips", ""), ["+5 dips"]);
}

#[test]
fn a_reply_is_taken_out_of_its_fence() {
    let replies = [
        "5 dips",
        "Here: ```\n1| 5 dips```",
        "Here you are:\n\n```wod\n5 dips\n```\nEnjoy!",
        "\u{feff}~~~\r\n5 dips\r\n~~~",
        "```\n5 rows\n```\nNo, rather:\n  ```\n  5 dips\n  ```",
    ];
    for reply in replies {
        assert_eq!(
            Translation::new("five dips").unwrap().reply(reply),
            Ok(Some("5 dips\n".into()))
        );
    }
}

#[test]
fn each_later_prompt_lists_the_faults_of_the_reply_before() {
    let mut translation = Translation::new(TEXT).unwrap().with_tries(4);
    let first = translation.prompt().to_owned();
    let tries = [
        (format!("```\n{SCRIPT}"), "The reply ends before its ``` block does."),
        (
            SCRIPT.replace("(5)", "5 sets"),
            "Script line 2, \"sets\": a name cannot hold this keyword.",
        ),
        (
            SCRIPT.replace(" cap 12:00", ""),
            "Workout line 4, \"12 min\": the script lacks this amount.",
        ),
    ];
    for (reply, fault) in tries {
        assert_eq!(translation.reply(&reply), Ok(None));
        assert!(
            translation.prompt().starts_with(&first) && translation.prompt().contains(fault),
            "{}",
            translation.prompt()
        );
    }
    assert_eq!(translation.reply(SCRIPT), Ok(Some(SCRIPT.into())));
}

#[test]
fn the_last_try_fails_with_the_nearest_reply() {
    let mut translation = Translation::new("5 dips, 9 rows").unwrap();
    assert_eq!(
        (translation.reply("5 dips"), translation.reply("Sorry, I can't.")),
        (Ok(None), Ok(None))
    );
    let error = translation.reply("6 dips").unwrap_err();
    assert_eq!((error.draft.as_deref(), error.faults.len()), (Some("5 dips\n"), 1));
}

#[test]
fn a_text_with_no_work_is_not_asked_about_again() {
    assert_eq!(Translation::new(" \n").unwrap_err().diagnostics[0].code, "empty-script");
    let error = Translation::new("Gym closed").unwrap().reply("// Gym closed").unwrap_err();
    assert_eq!(error.faults, ["The model found no work in the text."]);
}

#[test]
fn a_warning_that_may_be_true_of_the_text_is_asked_about_and_then_accepted() {
    let mut translation = Translation::new("Every 20 s x 4: 30 s plank").unwrap().with_tries(2);
    let script = "(4) 0:20 EMOM\n  0:30 plank\n";
    assert_eq!(
        (translation.reply(script), translation.reply(script)),
        (Ok(None), Ok(Some(script.into())))
    );
}

#[test]
fn input_past_a_limit_is_refused_and_no_prompt_can_steer_a_terminal() {
    let long = "a".repeat(limits::SOURCE_BYTES + 1);
    assert_eq!(Translation::new(&long).unwrap_err().diagnostics[0].code, "too-long");
    assert_eq!(compare("5 dips", &long).unwrap_err().diagnostics[0].code, "too-long");
    assert_eq!(
        compare(&"5 dips\n".repeat(10_001), "5 dips").unwrap_err().diagnostics[0].code,
        "too-long"
    );
    let mut translation = Translation::new("5 \x1b[2J dips\r\n\u{202e}9 rows").unwrap();
    assert_eq!(translation.reply("5 `\x1b]0;dips`"), Ok(None));
    assert!(
        translation.prompt().contains("\n2| ")
            && !translation.prompt().contains(['\x1b', '\r', '\u{202e}'])
    );
}

#[test]
fn tildes_in_a_note_are_no_fence_and_backticks_hide_no_amount() {
    let reply = |it| Translation::new("five dips").unwrap().reply(it).unwrap();
    assert!(reply("```\n// Warm up ~~~\n5 dips\n```").is_some());
    assert!(reply("``` wod\n5 dips\n```").is_some());
    assert!(reply("Here it is, in one ``` block\n```\n5 dips\n```").is_some());
    assert_eq!(reply("`5 dips`"), None);
}

#[test]
fn a_cap_or_a_rest_that_one_level_lacks_is_found() {
    let text = "3 rounds, 12 min cap\n10 cleans\nRest 1:00\nRx: 60 kg\nScaled: 40 kg";
    let rx = "level [Rx] rank 1\n(3) cap 12:00\n  10 cleans 60kg\n  1:00 Rest\n";
    let scaled = "level [Scaled] rank 2\n(3) cap 12:00\n  10 cleans 40kg\n  1:00 Rest\n";
    let without = |part| differences(&[rx, &scaled.replace(part, "")].concat(), text);
    assert_eq!(without("nothing"), [""; 0]);
    assert_eq!(without(" cap 12:00"), ["-12 min"]);
    assert_eq!(without("  1:00 Rest\n"), ["-1:00"]);
}

#[test]
fn only_a_day_that_is_empty_or_says_so_is_a_rest_day() {
    for (tuesday, is_unread) in [
        ("Same as Monday", true),
        ("Go for a long wander with your mates.", true),
        ("俯卧撑二十个", true),
        ("Hill sprints with Sam, rest on the way down", true),
        ("Partner throwdown, see whiteboard\nRest as needed", true),
        ("Kick off with the Frobnicator", true),
        ("Rest day", false),
        ("Active recovery", false),
        ("Off", false),
        ("Today is a rest day, so put your feet up.", false),
    ] {
        let week = wodloop::parse(&format!("Monday\n10 dips\nTuesday\n{tuesday}")).unwrap();
        assert_eq!(week.days[1].is_unread, is_unread, "{tuesday}");
        assert_eq!(week.warnings.iter().any(|it| it.code == "lost-day"), is_unread, "{tuesday}");
    }
}

#[test]
fn a_heading_with_only_a_name_after_it_is_an_unread_day_of_its_own() {
    for (week, is_unread) in [
        ("Monday: 5k run\nTuesday: swim\nWednesday: 20 dips", true),
        ("Monday: 5k run\nTuesday - recovery swim\nWednesday: 20 dips", true),
        ("Day 1: 5k run\nDay 2: yoga\nDay 3: 20 dips", true),
        ("Monday: 5k run\nTuesday\nWednesday: 20 dips", false),
        ("Monday: 5k run\nTuesday: rest\nWednesday\n6 May\n20 dips", false),
    ] {
        let days = wodloop::parse(week).unwrap().days;
        let found = Vec::from_iter(days.iter().map(|it| (it.workout.is_some(), it.is_unread)));
        assert_eq!(found, [(true, false), (false, is_unread), (true, false)], "{week}");
    }
}

#[test]
fn a_day_has_the_heading_of_its_own_week() {
    let texts =
        |text| Vec::from_iter(wodloop::parse(text).unwrap().days.into_iter().map(|it| it.text));
    let block =
        "Plan\nWeek 1 - 70%\nMonday\n5 dips\n\n# Week 2 - 80%\nMonday\n6 dips\nFriday\n7 dips";
    let expected = [
        "Plan\nWeek 1 - 70%\nMonday\n5 dips",
        "Plan\n# Week 2 - 80%\nMonday\n6 dips",
        "Plan\n# Week 2 - 80%\nFriday\n7 dips",
    ];
    assert_eq!(texts(block), expected);
    assert!(!wodloop::parse(block).unwrap().program.to_string().contains("Week 2"));
    assert_eq!(
        texts("1. Monday\n5 dips\n2. Tuesday\n6 dips"),
        ["1. Monday\n5 dips", "2. Tuesday\n6 dips"]
    );
}

#[test]
fn rounds_that_a_text_writes_out_need_no_count_and_must_all_be_there() {
    for (text, body) in [
        ("Squat\n135x5\n135x5\n135x5", "  5 Squat @135"),
        ("Squat 100kg 5,5,5", "  5 Squat 100kg"),
        ("Ring rows: 12/12/12", "  12 Ring rows"),
        ("Plank 60s, 60s, 60s", "  1:00 Plank"),
        ("400m run\n10 dips\n400m run\n10 dips\n400m run\n10 dips", "  400m run\n  10 dips"),
    ] {
        let passes = |rounds| differences(&format!("({rounds})\n{body}"), text).is_empty();
        assert_eq!([2, 3, 4].map(passes), [false, true, false], "{text}");
    }
    assert_ne!(differences("(2)\n  400m run\n  10 dips", "400m run\n10 dips\n400m run"), [""; 0]);
}

#[test]
fn dates_idioms_results_tempos_and_a_written_out_ladder_are_no_differences() {
    for (text, script) in [
        ("1/8/24\n5 dips", "5 dips"),
        (
            "Get through 4 laps, and we pull the plug at 20 minutes\n5 dips",
            "(4) cap 20:00\n  5 dips",
        ),
        ("AMRAP 9\n5 dips\n-> 5 Runden + 9", "9:00 AMRAP\n  5 dips\n// -> 5 Runden + 9"),
        ("5 squats, tempo 3-1-1-0", "5 squats @ tempo 3110"),
        ("AMRAP 9\n3 dips\n3 rows\n6 dips\n6 rows\netc.", "9:00 AMRAP (3-6-9...)\n  dips\n  rows"),
    ] {
        assert_eq!(differences(script, text), [""; 0], "{text}");
    }
    assert_ne!(differences("5 squats @ tempo 4110", "5 squats, tempo 3-1-1-0"), [""; 0]);
}

#[test]
fn each_day_of_a_week_gives_its_own_text_to_translate() {
    let texts = |week| {
        Vec::from_iter(
            wodloop::parse(week).unwrap().days.into_iter().map(|it| (it.text, it.is_unread)),
        )
    };
    let expected = [
        ("Loads in kg\n**Monday:**\n3 rounds\n  5 dips".into(), false),
        ("Loads in kg\n## Tuesday\nRest day".into(), false),
        ("Loads in kg\nFriday - go for a wander".into(), true),
    ];
    let week = "Loads in kg\n**Monday:**\n3 rounds\n  5 dips\n\n## Tuesday\nRest day\n\nFriday - go for a wander";
    assert_eq!(texts(week), expected);
    let expected = [("Monday\n5 dips\n9 rows".into(), false), ("Tuesday\n400m run".into(), false)];
    assert_eq!(
        texts("| Monday | Tuesday |\n|--|--|\n| 5 dips | 400m run |\n| 9 rows | |"),
        expected
    );
    assert_eq!(
        texts("Day,Exercise,Sets,Reps\nMonday,Squat,3,5\nTuesday,Press,3,5\n,Deadlift,1,5")[1].0,
        "Day,Exercise,Sets,Reps\nTuesday,Press,3,5\n,Deadlift,1,5"
    );
    assert_eq!(texts("400m Run\nday [A]\n5 Dips\nday [B]\n9 Rows")[0].0, "400m Run\n5 Dips\n");
    assert_eq!(
        texts("day [A]\nlevel [Rx] rank 1\n5 Dips\nday [B]\n9 Rows")[0].0,
        "level [Rx] rank 1\n5 Dips\n"
    );
}
