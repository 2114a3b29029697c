//! Paths, spans, and changes to one statement.

use proptest::prelude::*;
use wodloop::program::{Fault, Movement, Statement};
use wodloop::{Millis, Options, Parsed, Program, parse, parse_strict, strategies};

use crate::program;
use crate::properties::search;

const KALSU: &str = "\
(2) for time
  50 thrusters 135lb
  2:00 Rest between rounds
  interrupt every 1:00
    5 burpees
";

/// The words and the path of each line of the plan.
fn lines(program: &Program) -> Vec<(String, Vec<usize>)> {
    let sections = program.plan(&Options::default()).sections.into_iter();
    sections.flat_map(|it| it.lines).map(|it| (it.text, it.path)).collect()
}

/// The text of the statement of each line of the plan.
fn written<'a>(parsed: &Parsed, text: &'a str) -> Vec<&'a str> {
    lines(&parsed.program).iter().map(|(_, path)| &text[parsed.spans.get(path).unwrap()]).collect()
}

#[test]
fn each_line_of_a_plan_has_the_path_of_its_statement() {
    let class = program(&format!("section [Warm-up]\n  400m run\n  10 lunges\n5 dips\n{KALSU}"));
    let paths = Vec::from_iter(lines(&class).into_iter().map(|it| it.1));
    assert_eq!(paths, [&[0, 0][..], &[0, 1], &[1], &[2], &[2, 0], &[2, 1], &[2], &[2, 2]]);
    assert_eq!(class.statement(&[2, 1]).unwrap().to_string(), "2:00 Rest\n");
    assert_eq!(class.statement(&[2, 2]).unwrap().to_string(), "5 burpees\n");
}

#[test]
fn each_statement_has_its_span() {
    let cases: &[(&str, &[&str])] = &[
        ("(3) 5 Dips, 10 Rows // slow", &["(3) 5 Dips, 10 Rows", "5 Dips", "10 Rows"]),
        ("1 Clean\n+ 2 Jerks\n1:00 Rest", &["1 Clean\n+ 2 Jerks", "1:00 Rest"]),
        (
            "🔥 Día\n3 rounds of 400m run and 10 burpees",
            &["3 rounds of 400m run and 10 burpees", "400m run", "10 burpees"],
        ),
        (
            "For time\n30 cleans\n8 min cap\nHave fun!",
            &["For time\n30 cleans\n8 min cap", "30 cleans"],
        ),
        ("Tabata\n  Squats", &["Tabata\n  Squats", "Squats", "Tabata"]),
        (
            "4 rounds\n400m run\nRest 2:00 between rounds",
            &[
                "4 rounds\n400m run\nRest 2:00 between rounds",
                "400m run",
                "Rest 2:00 between rounds",
            ],
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(written(&parse(text).unwrap(), text), *expected);
    }
}

#[test]
fn spans_are_in_the_whole_text_on_each_day_and_level() {
    let text = "day [Mon]\n5 Dips\n\nday [Tue]\n400m Run\nlevel [Rx] rank 1\n9 Rows\nlevel [Easy] rank 2\n3 Rows\n";
    let week = parse_strict(text).unwrap();
    let tuesday = week.day("tue").unwrap().workout.clone().unwrap();
    let easy = tuesday.level("easy").unwrap().clone();
    assert_eq!(written(&week, text), ["5 Dips"]);
    assert_eq!(written(&tuesday.at_level(easy), text), ["400m Run", "3 Rows"]);
}

#[test]
fn a_warning_has_the_path_of_its_statement() {
    let text = "Warm-up\n400m run\n\nMetcon\n3 rounds\n5 dips\n40 run";
    let parsed = parse(text).unwrap();
    assert_eq!(parsed.warnings[0].path, Some(vec![1, 0, 1]));
    let [warm_up, metcon] = ["warm", "metcon"].map(|it| parsed.section(it).unwrap());
    assert_eq!(warm_up.warnings[0].path, None);
    assert_eq!(metcon.warnings[0].path, Some(vec![0, 0, 1]));
    assert_eq!(&text[metcon.spans.get(&[0, 0, 1]).unwrap()], "40 run");

    let outlasting = parse("5 Dips\n(4) :20 EMOM\n  :30 Plank").unwrap();
    assert_eq!(outlasting.warnings[0].path, Some(vec![1]));
    assert_eq!(outlasting.program.warnings()[0].path, Some(vec![1]));
    assert_eq!(Parsed::from(outlasting.program).spans.get(&[0]), None);
}

#[test]
fn a_statement_is_replaced_inserted_or_removed_by_its_path() {
    let kalsu = program(KALSU);
    let dips = || Movement::new("dips").with_reps(9);
    let rest = Statement::rest(Millis::from_secs(30));
    let cases = [
        (kalsu.replace(&[0, 0], dips()), KALSU.replace("50 thrusters 135lb", "9 dips")),
        (kalsu.insert(&[0, 1], dips()), KALSU.replace("135lb", "135lb\n  9 dips")),
        (kalsu.insert(&[1], dips()), format!("{KALSU}9 dips\n")),
        (kalsu.replace(&[0, 1], rest), KALSU.replace("2:00", "0:30")),
        (kalsu.replace(&[0, 1], program("200m jog")), KALSU.replace("2:00 Rest", "200m jog")),
        (kalsu.remove(&[0, 1]), KALSU.replace("  2:00 Rest between rounds\n", "")),
        (kalsu.insert(&[0, 3], dips()), format!("{KALSU}    9 dips\n")),
        (kalsu.remove(&[0, 2]), KALSU.replace("  interrupt every 1:00\n    5 burpees\n", "")),
        (
            kalsu.replace(&[0], program("# Easy\n5 dips\n5 rows\n// done")),
            "// Easy\n// done\n5 dips\n5 rows\n".into(),
        ),
    ];
    for (edited, expected) in cases {
        assert_eq!(edited.unwrap().to_string(), expected);
    }
}

#[test]
fn an_edit_that_cannot_be_made_says_why() {
    let kalsu = program(KALSU);
    for path in [&[][..], &[1], &[0, 3], &[0, 0, 0], &[0, 2, 0], &[usize::MAX], &[0, usize::MAX]] {
        let edits = [kalsu.statement(path), kalsu.remove(path), kalsu.swap(path, 0, "Row")];
        assert!(
            edits.into_iter().all(|it| it.unwrap_err().fault == Fault::NoSuchStatement),
            "{path:?}"
        );
    }
    assert_eq!(kalsu.remove(&[0, 0]).unwrap_err().to_string(), "statement 1: there are no steps");
    assert!(kalsu.insert(&[0, 0], program("section [A]\n  5 dips")).is_err());
    assert!(kalsu.replace(&[0, 1], program("5 dips\n5 rows")).is_err());
    assert!(kalsu.swap(&[0, 0], 1, "Row").is_err() && kalsu.swap(&[0], 0, "Row").is_err());
}

#[test]
fn a_swap_drops_what_no_longer_fits() {
    let cases = [
        ("21 Thrusters 95lb", "Row", "Row"),
        ("21 Thrusters 95lb", "Front squats", "21 Front squats 95lb"),
        ("21 Thrusters 95lb", "Squats", "21 Squats 95lb"),
        ("21 Thrusters 95lb", "Air squats", "21 Air squats"),
        ("21 Thrusters 95lb", "Dumbbell thrusters", "21 Dumbbell thrusters"),
        ("21 Thrusters 95lb", "thruster", "21 thruster 95lb"),
        ("21 Thrusters 95lb", "Zottmans", "21 Zottmans 95lb"),
        (
            "5 Back squats 60>70% @ tempo 31X1 @ RPE 8",
            "Push-ups",
            "5 Push-ups @ tempo 31X1 @ RPE 8",
        ),
        ("400m Run @ 8:00/mi pace @ 150 bpm", "Row", "400m Row @ 150 bpm"),
        ("20cal Row", "Bike", "20cal Bike"),
        ("20cal Row", "Run", "Run"),
        ("1:00 ? Burpees", "Plank", "1:00 Plank"),
        ("10 Box jumps 24in", "Box step-ups", "10 Box step-ups 24in"),
        ("10 Box jumps 24in", "Wall balls", "10 Wall balls"),
        ("5 Pull-ups -20kg", "Ring dips", "5 Ring dips -20kg"),
        ("10 Lunges 20kg each side", "Step-ups", "10 Step-ups 20kg each side"),
        ("10 Lunges 20kg each side", "Burpees", "10 Burpees"),
    ];
    for (step, name, expected) in cases {
        let within = |step| format!("(3)\n  {step}\n").parse::<Program>().unwrap();
        assert_eq!(
            within(step).swap(&[0, 0], 0, name).unwrap(),
            within(expected),
            "{step} to {name}"
        );
    }
}

#[test]
fn a_swapped_movement_still_counts_in_the_score() {
    let scored = program("(3) for reps scored on [Dips]\n  ? Dips\n  10 Lunges");
    assert!(scored.swap(&[0, 0], 0, "Push-ups").unwrap().to_string().contains("[Push-ups]"));
    assert!(!scored.swap(&[0, 1], 0, "Push-ups").unwrap().to_string().contains("[Push-ups]"));
}

#[test]
fn an_edit_keeps_the_movements_that_are_scored_true() {
    let scored = |on: &str, step: &str| {
        program(&format!("(3) for reps scored on [{on}]\n  ? {step}\n  10 Lunges"))
    };
    let dips = scored("Dips", "Dips");
    assert_eq!(dips.swap(&[0, 0], 0, "Burpees"), Ok(scored("Burpees", "Burpees")));
    assert_eq!(dips.replace(&[0, 0], program("? Burpees")), Ok(scored("Burpees", "Burpees")));
    assert!(dips.remove(&[0, 0]).unwrap_err().to_string().contains("counts nothing but"));
    assert!(dips.swap(&[0, 0], 0, "Lunges").unwrap_err().to_string().contains("is not scored"));
    for more in [dips.swap(&[0, 1], 0, "dip"), dips.insert(&[0, 2], program("5 Dips"))] {
        assert!(more.unwrap_err().to_string().contains("that is scored"));
    }
    assert!(dips.swap(&[0, 0], 0, "Plank").unwrap_err().to_string().contains("a hold has none"));
    for name in [" ", "Rest"] {
        assert!(dips.swap(&[0, 1], 0, name).unwrap_err().to_string().contains("needs a name"));
    }
}

#[test]
fn a_swap_keeps_an_open_count_and_drops_the_pace_of_another_sport() {
    let swapped = |step, name| program(step).swap(&[0], 0, name).unwrap();
    assert_eq!(swapped("1:00 max cal row", "burpees"), program("1:00 max burpees"));
    assert_eq!(swapped("1:00 max burpees", "row"), program("1:00 max cal row"));
    assert_eq!(swapped("400m run @ 5k pace", "swim"), program("400m swim"));
}

#[test]
fn a_swap_drops_a_pair_of_weights_and_a_converted_load_that_no_longer_fit() {
    let swapped = |step, name| program(step).swap(&[0], 0, name).unwrap().to_string();
    assert_eq!(swapped("10 dumbbell squats 2x50lb", "goblet  squats"), "10 goblet squats\n");
    assert_eq!(swapped("10 db thrusters 2x50lb", "db snatches"), "10 db snatches\n");
    assert_eq!(swapped("21 thrusters 95 lb (43 kg)", "burpees"), "21 burpees\n");
    assert_eq!(swapped("8 lunges each side", "bird dogs"), "8 bird dogs each side\n");
}

#[test]
fn a_swap_fits_the_loop_around_it() {
    let fran = program("(21-15-9) Thrusters 95lb, Pullups");
    for name in ["Run", "Plank"] {
        assert!(fran.swap(&[0, 0], 0, name).unwrap_err().to_string().contains("loop counts reps"));
    }
    let sets = program("(5) for load\n  5 Back squats");
    let swapped = |name| sets.swap(&[0, 0], 0, name).unwrap().to_string();
    assert_eq!(swapped("Deadlifts"), "(5) for load\n  5 Deadlifts\n");
    assert_eq!(swapped("Burpees"), "(5) for reps\n  5 Burpees\n");
    assert_eq!(swapped("Row"), "(5)\n  Row\n");
    for (body, path, name, is_for_load) in [
        ("5 Pull-ups\n  5 Dips", &[0, 0][..], "Chin-ups", true),
        ("5 Pull-ups\n  200m Jog between rounds", &[0, 1], "Row", true),
        ("(2)\n    5 Back squats 100kg", &[0, 0, 0], "Burpees", false),
    ] {
        let edited = program(&format!("(5) for load\n  {body}")).swap(path, 0, name).unwrap();
        assert_eq!(edited.to_string().contains("for load"), is_for_load, "{body}");
    }
}

#[test]
fn an_edit_that_cuts_an_amrap_off_from_the_one_it_continues_gets_a_warning() {
    let codes = |it: &Program| Vec::from_iter(it.warnings().into_iter().map(|it| it.code));
    let linked = program("5:00 AMRAP\n  5 Dips\n1:00 Rest\n5:00 AMRAP continued\n  5 Dips");
    let halfway = linked.swap(&[0, 0], 0, "Push-ups").unwrap();
    assert_eq!(codes(&halfway), ["not-continued"]);
    assert_eq!(parse(&halfway.to_string()).unwrap().warnings[0].code, "not-continued");
    assert_eq!(codes(&linked.insert(&[1], program("400m Run")).unwrap()), ["not-continued"]);
    assert!(codes(&halfway.swap(&[2, 0], 0, "Push-ups").unwrap()).is_empty());
    let both = program(&"2:00 AMRAP continued\n  5 Dips\n  5 Rows\n".repeat(2));
    assert_eq!(codes(&both.swap(&[0, 0], 0, "Push-ups").unwrap()), ["not-continued"]);
}

#[test]
fn any_statement_can_be_put_back_and_is_where_its_span_says() {
    search(strategies::program(), |program| {
        let text = program.to_string();
        let spans = parse_strict(&text).unwrap().spans;
        for (_, path) in lines(&program).into_iter().take(12) {
            let own = program.statement(&path).unwrap();
            prop_assert_eq!(&program.replace(&path, own.clone()).unwrap(), &program);
            if let Statement::Work(work) = &own.to_workout().statements[0] {
                let name = work.movements[0].name.replace('`', "``");
                prop_assert!(text[spans.get(&path).unwrap()].contains(&name), "{path:?} in {text}");
            }
        }
        Ok(())
    })
    .unwrap();
}
