//! What the English reader gives besides a program: fixes, days, levels and a host's own words.

use wodloop::{HostMovement, Vocabulary, WeightUnit, limits, parse};

use crate::phrasings::essence_of;
use crate::program;

fn codes(script: &str) -> Vec<&'static str> {
    parse(script).unwrap().warnings.iter().map(|it| it.code).collect()
}

#[test]
fn each_fix_gives_the_reading_that_its_label_names() {
    let cases = [
        ("21-15-9\ndips\nEnlarge image", "It is a step", "(21-15-9) dips, `Enlarge image`"),
        ("21-15-9\ndips\nEnlarge image", "It is only a remark", "(21-15-9) dips"),
        ("3 rounds\n5 dips\nMidline burner", "It is a step", "(3) 5 dips, `Midline burner`"),
        ("5 dips\nStop if you drop the bar", "It is only a remark", "5 dips"),
        ("5 rows (to 3 targets)", "It is only a remark", "5 rows"),
        ("20:00\n5 dips\n5 rows", "It is a time cap", "cap 20:00\n  5 dips\n  5 rows"),
        ("20:00\n5 dips\n5 rows", "Repeat the steps for that long", "20:00 AMRAP 5 dips, 5 rows"),
        ("5 rounds\n10 dips\n15:00", "It is a time cap", "(5) cap 15:00 10 dips"),
        ("400m run / 500m row", "Do one after the other", "400m run\n500m row"),
        ("400m run / 500m row", "Choose one", "400m run | 500m row"),
        (
            "400m run | 21 swings | 12 dips",
            "Do one after the other",
            "400m run\n21 swings\n12 dips",
        ),
        ("400m run | 21 swings | 12 dips", "Choose one", "400m `run` | 21 `swings` | 12 `dips`"),
        ("Squat 3x100", "It is a load in kilograms", "for load\n  3 Squat 100kg"),
        ("Squat 3x100", "It is a load in pounds", "for load\n  3 Squat 100lb"),
        ("Snatch\n70/3", "It is a load and its reps", "for load\n  3 Snatch @70"),
        ("40 run", "It is metres", "40m run"),
        ("40 run", "It is minutes", "40:00 run"),
        ("40 run", "It is seconds", ":40 run"),
        ("40 bike", "It is calories", "40cal bike"),
        ("5m run", "It is minutes", "5:00 run"),
        ("1.000 m run", "It is thousands", "1000m run"),
        ("5-1 reps of:\ndips", "Do every number down to 1", "(5-4-3-2-1) dips"),
        ("10 cleans [45 kg]", "It is part of the workout", "10 cleans 45kg"),
        ("3 rounds [12 min cap]\n5 dips", "It is part of the workout", "(3) cap 12:00 5 dips"),
        ("400m Run 1:30", "It is a pace", "400m Run @ 1:30 pace"),
        (
            "Squat 2x5\nRest 2 min\nPress 2x5",
            "Rest between the sets",
            "(2) for load 5 Squat, Rest 2:00 between rounds\n(2) for load 5 Press",
        ),
        (
            "Squat 2x5\nRest 2 min\nPress 2x5",
            "Rest once",
            "(2) for load 5 Squat\n2:00 Rest\n(2) for load 5 Press",
        ),
        (
            "2 rounds\n5 dips\nRest 2 min\n2 rounds\n5 rows",
            "Rest in every round",
            "(2) 5 dips, 2:00 Rest\n(2) 5 rows",
        ),
        (
            "2 rounds\n5 dips\nRest 2 min\n2 rounds\n5 rows",
            "Rest once",
            "(2) 5 dips\n2:00 Rest\n(2) 5 rows",
        ),
        (
            "9-6\ncleans\ndips\n30-20\nsit-ups",
            "Do one after the other",
            "(9-6) cleans, dips\n(30-20) sit-ups",
        ),
        (
            "For time\n30 cleans\nEvery 30 seconds, 3 cleans",
            "It breaks into the work above",
            "for time\n  30 cleans\n  interrupt every 0:30\n    3 cleans",
        ),
    ];
    let mut faults = Vec::new();
    for (script, label, meaning) in cases {
        let warnings = parse(script).unwrap().warnings;
        let fix = warnings.iter().flat_map(|it| &it.fixes).find(|it| it.label == label);
        let fixed = fix.and_then(|it| it.apply(script));
        let read = fixed.as_deref().and_then(|it| parse(it).ok());
        let meant = essence_of(&meaning.parse().unwrap());
        if !read
            .as_ref()
            .is_some_and(|it| it.warnings.is_empty() && essence_of(&it.program) == meant)
        {
            faults.push(format!(
                "{script:?}, {label}: {fixed:?}, read as {:?}",
                read.map(|it| it.to_string())
            ));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_fix_for_another_script_is_not_applied() {
    let fix = parse("5 dips\nStop if you drop the bar").unwrap().warnings[0].fixes[0].clone();
    assert_eq!(fix.apply("5 dips"), None);
}

const WEEK: &str = "Monday\nRest day\n\nTuesday\n3 rounds\n10 dips\n\nWednesday 6 May\nRx: 30 rows\nScaled: 20 rows";

#[test]
fn a_pasted_week_is_read_day_by_day() {
    let week = parse(WEEK).unwrap();
    let names = Vec::from_iter(week.days.iter().map(|it| (&*it.name, it.workout.is_some())));
    assert_eq!(names, [("Monday", false), ("Tuesday", true), ("Wednesday 6 May", true)]);
    assert_eq!(week.program, program("(3) 10 dips"));
    assert_eq!(Vec::from_iter(week.warnings.iter().map(|it| (it.code, it.line))), [("days", 8)]);
    assert_eq!(week.days[2].workout.as_ref().unwrap().levels.len(), 2);
    assert_eq!(week.to_string(), parse(&week.to_string()).unwrap().to_string());
}

#[test]
fn a_week_may_have_one_line_for_each_day() {
    let meant = "day [Mon]\n5mi run\n\nday [Tue]\n(6)\n  400m run\n\nday [Wed rest]\n\nday [Thu]\n5km run\n\nday [Fri]\n(21-15-9)\n  dips\n";
    let text = "Mon: 5 mile run\nTue: 6 x 400m run\nWed rest\nThu 5k run\nFri - 21-15-9\ndips";
    assert_eq!(parse(text).unwrap().to_string(), meant);
    for (text, names) in [
        ("Day 1: Rest\nDay 2: Fran", ["Day 1: Rest", "Day 2"]),
        ("240304\n5 dips\n240305\n5 rows", ["240304", "240305"]),
        ("Day,Exercise,Reps\nMon,dips,5\nMon,rows,5\nTue,dips,9", ["Mon", "Tue"]),
    ] {
        let days = parse(text).unwrap().days;
        assert_eq!(Vec::from_iter(days.iter().map(|it| &*it.name)), names);
        assert!(days[1].workout.is_some(), "{text}");
    }
}

#[test]
fn a_level_on_one_row_changes_what_it_names_and_leaves_rx_as_written() {
    let steps = "400m run\n10 cleans 135/95 lb\n10 pull-ups\n10 box jumps 24/20 in";
    for (header, level, from, to) in [
        ("3 rounds", "Rx+: 10 muscle-ups\nScaled: 10 ring rows", "pull-ups", "ring rows"),
        ("3 rounds", "Advanced: 20 pull-ups\nScaled: 5 pull-ups", "10 pull", "5 pull"),
        ("3 rounds", "Scaled: 500m row", "400m run", "500m row"),
        ("3 rounds", "Scaled: 20/16", "24/20", "20/16"),
        ("3 rounds", "Scaled: (95, 65)", "135/95", "95/65"),
        ("3 rounds", "Scaled: 2 rounds\nTime cap 15", "(3)", "(2)"),
        ("AMRAP 20", "Scaled: 12 minutes", "20:00", "12:00"),
    ] {
        let parsed = parse(&format!("{header}\n{steps}\n{level}")).unwrap();
        let cap = if level.contains("cap") { "\nTime cap 15" } else { "" };
        let rx = parse(&format!("{header}\n{steps}{cap}")).unwrap().to_string();
        let scaled = parsed.level("scaled").unwrap();
        assert_eq!((&parsed.warnings, &scaled.warnings), (&vec![], &vec![]), "{level}");
        assert!(parsed.program.to_string().ends_with(&rx), "{level}: {}", parsed.program);
        let printed = scaled.program.to_string();
        assert!(printed.ends_with(&rx.replace(from, to)), "{level}: {printed}");
    }
}

#[test]
fn a_doubt_about_which_level_a_line_is_for_is_in_the_warnings_of_each() {
    let parsed = wodloop::parse("Rx\n10 pull-ups\n\nScaled\n10 ring rows\n\n400m run").unwrap();
    let codes = parsed.levels.iter().map(|it| Vec::from_iter(it.warnings.iter().map(|it| it.code)));
    assert_eq!(Vec::from_iter(codes), [["level"], ["level"]]);
}

#[test]
fn a_version_for_home_is_a_level() {
    let parsed = parse("AMRAP 12\n10 cleans\nAt home:\nAMRAP 9\n10 squats").unwrap();
    assert_eq!(
        essence_of(&parsed.program),
        essence_of(&program("level [Rx] rank 1\n12:00 AMRAP 10 cleans"))
    );
    assert!(
        parsed.level("at home").unwrap().program.to_string().ends_with("9:00 AMRAP\n  10 squats\n")
    );
}

#[test]
fn a_pattern_goes_on_only_from_steps_that_have_counts() {
    assert!(
        codes("AMRAP 8\n2 cleans, burpees\n4 cleans, 4 burpees\n...").contains(&"not-understood")
    );
}

#[test]
fn easy_work_in_brackets_may_have_more_words_after_it() {
    assert!(parse("4 x 400m (200m jog), 5% incline").is_ok());
}

#[test]
fn caps_that_each_hold_for_all_above_them_nest_only_to_the_limit() {
    let error = parse(&"5 dips\nIn teams of 2\nIn any order\ncap 5\n".repeat(5000)).unwrap_err();
    assert!(error.diagnostics.iter().any(|it| it.code == "too-deep"));
}

#[test]
fn a_level_with_a_time_and_a_stray_list_is_no_error() {
    assert!(parse("400m run\nBeginner: 30-3 6 minutes").unwrap().level("beginner").is_ok());
}

#[test]
fn a_line_of_bars_gets_one_warning() {
    assert_eq!(codes(&"10 dips | ".repeat(50)).iter().filter(|&&it| it == "bar").count(), 1);
}

#[test]
fn days_may_stand_side_by_side_in_a_table() {
    let markdown = "| Mon | Tue |\n|---|---|\n| 3 rounds<br>5 dips | 400m run |\n| 9 rows | |";
    for table in [markdown, "Mon\tTue\n3 rounds\t400m run\n5 dips\n9 rows\t"] {
        let printed = parse(table).unwrap().to_string();
        assert_eq!(printed, "day [Mon]\n(3)\n  5 dips\n  9 rows\n\nday [Tue]\n400m run\n");
    }
}

#[test]
fn a_day_that_cannot_be_read_is_named_in_the_warnings_of_the_first() {
    let week = parse("Monday\n5 dips\n\nTuesday\n3 rounds").unwrap();
    let first = week.days[0].workout.as_ref().unwrap();
    assert_eq!((first.warnings[0].code, first.warnings[0].line), ("lost-day", 4));
    assert_eq!(week.days[1].notes, ["3 rounds"]);
}

#[test]
fn a_scaled_athlete_gets_the_load_and_the_substitute_of_that_level() {
    let parsed =
        parse("3 rounds\n10 thrusters 95/65 lb\n10 pull-ups\nScaled: 65/45, ring rows").unwrap();
    let scaled = parsed.level("scaled").unwrap();
    assert_eq!(scaled.warnings, []);
    assert!(scaled.program.to_string().ends_with("(3)\n  10 thrusters 65/45lb\n  10 ring rows\n"));
}

#[test]
fn a_level_keeps_its_own_loads_for_men_and_women() {
    let level = |name, men, women| {
        format!("{name}For time:\n30 cleans\n\nWomen: {women} lb\nMen: {men} lb\n\n")
    };
    let parsed = parse(&(level("", 135, 95) + &level("Intermediate option:\n", 95, 65))).unwrap();
    for (level, loads) in parsed.levels.iter().zip(["♀95/♂135lb", "♀65/♂95lb"]) {
        assert_eq!(level.warnings, []);
        assert!(level.program.to_string().contains(loads), "{}", level.program);
    }
    assert_eq!(parsed.levels.len(), 2);
}

#[test]
fn english_reads_the_compact_form_of_each_ramp_and_limit() {
    let gauges = [
        "_ km/h",
        "_ mph",
        "_% incline",
        "_% FTP",
        "_% HRmax",
        "_ watts",
        "_ bpm",
        "_ rpm",
        "RPE _",
    ];
    let targets =
        gauges.iter().flat_map(|it| ["6 to 8", "8 to 6", "6-8"].map(|ends| it.replace('_', ends)));
    let limits = gauges
        .iter()
        .flat_map(|it| ["under", "over"].map(|word| format!("{word} {}", it.replace('_', "8"))));
    let paces =
        ["4:00 to 4:30/km pace", "5:00 to 4:30/km pace", "under 5:00/km pace"].map(String::from);
    for target in targets.chain(limits).chain(paces) {
        let strict = format!("10:00 Run @ {target}\n");
        assert_eq!(strict.parse::<wodloop::Program>().unwrap().to_string(), strict);
        assert_eq!(program(&format!("Run for 10 minutes @ {target}")).to_string(), strict);
    }
}

#[test]
fn a_classic_alone_has_its_name_as_the_title() {
    assert_eq!(program("murph").title(), Some("Murph"));
    assert_eq!(program("Fight Gone Bad").title(), Some("Fight Gone Bad"));
}

#[test]
fn a_line_that_is_too_long_is_refused() {
    let line = |words: usize| format!("Goal:{}\n5 dips", " x".repeat(words - 2));
    assert!(parse(&line(limits::LINE_WORDS)).is_ok());
    assert_eq!(parse(&line(limits::LINE_WORDS + 1)).unwrap_err().diagnostics[0].code, "too-long");
}

#[test]
fn a_load_for_more_steps_than_are_in_sight_gets_a_warning() {
    let script = |steps| format!("For time\n{}Barbell: 95 lb", "5 thrusters\n".repeat(steps));
    assert_eq!(codes(&script(127)), [""; 0]);
    assert_eq!(codes(&script(128)), ["unbound-load"]);
}

#[test]
fn a_repeat_of_work_that_is_only_a_note_is_no_panic() {
    let script = "Against a 3-minute clock, complete:\\nRow 500m\\nRest 3 minutes between sets, and complete a total of four sets.";
    assert!(parse(script).map_or(true, |it| !it.warnings.is_empty()));
}

fn gym() -> Vocabulary {
    let mut gym = Vocabulary::default();
    gym.movements.push(HostMovement::new("ex-17", vec!["Zorp".into()], Some("thruster".into())));
    gym.abbreviations.insert("PC".into(), "power cleans".into());
    gym.keywords.insert("varv".into(), "rounds".into());
    gym.levels = vec!["Peak".into(), "Base Camp".into()];
    gym.unit = Some(WeightUnit::Kilograms);
    gym
}

#[test]
fn a_vocabulary_adds_movements_abbreviations_keywords_levels_and_a_unit() {
    let parsed = gym().parse("3 VARV\n5 zorps\n5 pc\nBase camp: 30\nPeak: 50").unwrap();
    let levels =
        Vec::from_iter(parsed.levels.iter().map(|it| (it.program.to_string(), it.warnings.len())));
    let level = |name, rank, kg| {
        (format!("level [{name}] rank {rank}\n(3)\n  5 zorps {kg}kg\n  5 power cleans {kg}kg\n"), 0)
    };
    assert_eq!(levels, [level("Base Camp", 2, 30), level("Peak", 1, 50)]);
}

#[test]
fn a_vocabulary_bears_on_strict_text_too() {
    assert_eq!(gym().parse("(3)\n  5 PC @60").unwrap().to_string(), "(3)\n  5 power cleans 60kg\n");
}

#[test]
fn a_name_is_looked_up_among_a_hosts_movements_and_then_in_the_catalogue() {
    let id = |name| gym().look_up(name).map(|it| it.id);
    assert_eq!(
        [id("ZORPS"), id("pc"), id("T2B"), id("Blorp")].each_ref().map(|it| it.as_deref()),
        [Some("ex-17"), Some("power-clean"), Some("toes-to-bar"), None]
    );
    let all = gym().known_movements();
    assert_eq!(all.len(), Vocabulary::default().known_movements().len() + 1);
    assert!(all[0].id == "ex-17" && all[0].takes_load);
}

#[test]
fn a_vocabulary_that_cannot_be_used_names_its_fault() {
    for (word, keyword, fault) in [
        ("two words", "rounds", "not one word"),
        ("rest", "rounds", "a keyword already"),
        ("varv", "zorp", "no English keyword"),
    ] {
        let mut gym = Vocabulary::default();
        gym.keywords.insert(word.into(), keyword.into());
        let error = gym.parse("5 dips").unwrap_err().diagnostics.remove(0);
        assert!(error.code == "bad-vocabulary" && error.message.contains(fault), "{error}");
    }
    let mut gym = Vocabulary::default();
    gym.movements.push(HostMovement::new("curl-21", vec!["21s".into()], None));
    assert!(gym.parse("3 x 21s").unwrap_err().diagnostics[0].message.contains("as an amount"));
}
