//! Workout files.

use rustyfit::profile::mesgdef::{ExerciseTitle, FileId, Workout, WorkoutStep};
use rustyfit::profile::typedef::{MesgNum, WktStepDuration};
use wodloop::{Division, FitError, FitFile, FitSettings, Load, LoadUnit, Millis, Options};

use crate::{all, codes, program};

fn export_with(script: &str, options: &Options) -> FitFile {
    program(script).to_fit(options, &FitSettings::default()).unwrap()
}

fn export(script: &str) -> FitFile {
    export_with(script, &Options::default())
}

fn steps(file: &FitFile) -> Vec<WorkoutStep> {
    all(file, MesgNum::WORKOUT_STEP)
}

/// Each step as its name and what ends it, and each repeat as the step that it goes back to.
fn outline(file: &FitFile) -> String {
    let words = |step: &WorkoutStep| {
        let (name, value, limit) = (&step.wkt_step_name, step.duration_value, step.target_value);
        match step.duration_type {
            WktStepDuration::REPEAT_UNTIL_STEPS_CMPLT => format!("<{value} x{limit}"),
            WktStepDuration::REPEAT_UNTIL_TIME => {
                format!("<{value} {}", Millis::from_millis(limit))
            }
            WktStepDuration::TIME => format!("{name} [{}]", Millis::from_millis(value)),
            WktStepDuration::OPEN => format!("{name} [open]"),
            kind => format!("{name} [{value} {kind}]"),
        }
    };
    steps(file).iter().map(words).collect::<Vec<_>>().join("; ")
}

#[test]
fn what_fit_can_say_is_said_with_no_warning() {
    let cases = [
        ("(3) 400m Run, 10 Dips", "400m Run [40000 distance]; 10 Dips [10 reps]; <0 x3"),
        ("(3)\n  (2) 9cal Row\n  :30 Rest", "9cal Row [9 calories]; <0 x2; Rest [0:30]; <0 x3"),
        ("20:00 AMRAP 5 Dips, ? Burpees", "5 Dips [5 reps]; Max Burpees [open]; <0 20:00"),
        ("7:00 AMRAP ? Burpees", "Max Burpees [7:00]"),
        ("(5-5-5-3) Dips", "5 Dips [5 reps]; <0 x3; 3 Dips [3 reps]"),
        ("(21-15-9) 5 Dips", "5 Dips [5 reps]; <0 x3"),
        ("(4) 9>7 Dips", "9 Dips [9 reps]; 7 Dips [7 reps]; <1 x3"),
        ("(100000) 5 Dips", "5 Dips [5 reps]; <0 x100000"),
        ("(10) :60 EMOM 5 Dips", "5 Dips [1:00]; <0 x10"),
        ("(10) :60 EMOM :40 Plank", "Plank [0:40]; Rest [0:20]; <0 x10"),
        ("5 Dips + 3 Burpees", "5 Dips [5 reps]; 3 Burpees [3 reps]"),
        (
            "4 rounds: 5 dips, rest 1:00 between rounds",
            "5 dips [5 reps]; Rest [1:00]; <0 x3; 5 dips [5 reps]",
        ),
        (
            "EMOM 5\nOdd: 5 dips\nEven: 3 burpees",
            "5 dips [1:00]; 3 burpees [1:00]; <0 x2; 5 dips [1:00]",
        ),
        ("// Aim for 4-6 minutes at RPE 7-8\n(4) 5 Dips", "5 Dips [5 reps]; <0 x4"),
        ("(2) cap 5:00\n  1:00 Plank", "Plank [1:00]; <0 x2"),
    ];
    for (script, expected) in cases {
        let file = export(script);
        assert_eq!((&*outline(&file), codes(&file)), (expected, vec![]), "{script}");
    }
}

#[test]
fn each_loss_has_a_warning_that_names_it() {
    let cases = [
        ("(3) cap 9:00\n  5 Dips", "cap", "9:00 cap"),
        ("100 dips\nEvery minute, stop and do 5 burpees", "interrupt", "5 burpees"),
        ("In teams of 2:\n100 dips", "team", "teams of 2"),
        ("Death by burpees", "no-end", "until you miss"),
        ("(3) (1-2-3...) :60 EMOM Dips, Burpees", "merged", "1 Dips, 1 Burpees"),
        ("In any order:\n5 dips\n9 burpees", "any-order", "5 dips + 9 burpees"),
        ("(3) 400m Run, Rest 1:1", "proportion", "as long as"),
        ("6-10 Dips", "range", "Dips"),
        ("3 Back squat 80%", "load", "Back squat"),
        ("5 Pull-ups -20kg", "load", "assistance"),
        ("1 Leg press 700kg", "too-large", "Leg press"),
        ("400m Run @ 1:30 pace", "target", "what distance"),
        ("400m Run @ 5k pace", "target", "named effort"),
        ("5:00 Run @ 3% incline", "target", "incline"),
        ("5:00 Bike @ 100 to 200 watts", "target", "ramps"),
        ("5:00 Run @ zone 2", "target", "heart rate"),
        ("5:00 Bike @ 200 watts @ 150 bpm @ 90 rpm", "target", "two targets"),
        ("6 x 400m run on 3:00", "distance", "run"),
        ("1000m swim", "pool", "25m"),
        ("AMRAP 12-15 min: 5 dips, 5 burpees", "range", "12-15 min"),
        ("EMOM 10-12 min: 5 dips", "range", "10-12 min"),
        ("Bike 10 min 200 watts 120% FTP", "target", "another kind"),
        ("8 x 5 dips every 1:40-1:50", "range", "1:40-1:50"),
        ("Run 5k\nCool down 5-10 min", "range", "5-10 min"),
        ("3-4 x 8 pushups", "range", "3-4 rounds"),
        ("5 dips\nRest 1:00-1:30\n5 burpees", "range", "1:00-1:30"),
        ("5 x 400m", "sport", "as running"),
        ("(51) (1-2-3...) Dips", "steps", "51 steps"),
    ];
    for (script, code, words) in cases {
        let file = export(script);
        assert_eq!(codes(&file), [code], "{script}");
        assert!(file.warnings[0].message.contains(words), "{}", file.warnings[0]);
    }
}

#[test]
fn the_remaining_time_keeps_its_clock() {
    let file = export("In 3 minutes: 400m run, max burpees in remaining time");
    assert_eq!((&*outline(&file), codes(&file)), ("400m run, Max burpees [3:00]", vec!["merged"]));
}

#[test]
fn loads_are_this_athletes() {
    let max = Load::new(200, LoadUnit::Kilograms);
    let options = Options::default().with_division(Division::Women).with_max("back squat", max);
    let file = export_with("5 Thrusters 95/65lb\n3 Back squat 80%", &options);
    let weights = steps(&file).into_iter().map(|it| (it.exercise_weight, it.weight_display_unit.0));
    assert_eq!((Vec::from_iter(weights), codes(&file)), (vec![(2948, 2), (16000, 1)], vec![]));
}

#[test]
fn targets_have_fits_units_and_offsets() {
    let targets = |script| {
        let step = steps(&export(script)).remove(0);
        let first = [step.custom_target_value_low, step.custom_target_value_high];
        (step.target_type.0, step.target_value, first, step.secondary_custom_target_value_low)
    };
    assert_eq!(targets("1km Run @ 4:00-5:00/km pace"), (0, 0, [3333, 4167], u32::MAX));
    assert_eq!(targets("5:00 Bike @ 200-250 watts @ 90 rpm"), (4, 0, [1200, 1250], 86));
    assert_eq!(targets("5:00 Run @ 140-150 bpm"), (1, 0, [240, 250], u32::MAX));
    assert_eq!(targets("5:00 Run @ zone 2"), (1, 2, [0, 0], u32::MAX));
}

#[test]
fn intensity_follows_the_section() {
    let script = "Warm-up\n400m run\n\nWOD\n3 x 400m run, 200m jog between\nRest 1:00\n\n\
                  Cool-down\n1:00 couch stretch";
    let intensities =
        |script| Vec::from_iter(steps(&export(script)).iter().map(|it| it.intensity.0));
    assert_eq!(intensities(script), [2, 0, 4, u8::MAX, 0, 1, 3]);
    assert_eq!(intensities("1:00 Run // no warm-up\n200m recovery jog"), [0, 4]);
    assert_eq!(
        intensities("10:00 warm-up\n1mi Run\n1:00 Couch stretch\n5:00 cool down"),
        [2, 0, 0, 3]
    );
}

#[test]
fn the_sport_follows_from_the_movements() {
    let cases = [
        ("(5) 400m Run, 200m Walk", (1, 0)),
        ("Warm-up\n10 air squats\n\nWOD\n2000m Row", (15, 14)),
        ("30:00 Bike", (2, 0)),
        ("(4) 100m Swim", (5, 17)),
        ("1mi Run\n1000m Row", (10, 26)),
        ("Back squat 5x5\nPull-ups 3x8", (10, 20)),
        ("5 rounds\n3:00 run hard\n2:00 recovery", (1, 0)),
        ("200m Freestyle\n4 x 50m kick\n200m IM", (5, 17)),
        ("Warm-up:\n200m swim\nMain:\n4 x 25m Sprint", (5, 17)),
        ("3 sets: 10 bench press 60kg, 10 bent over row 50kg, rest 90s", (10, 20)),
        ("200 free\n100 fly\n100 fly drill", (5, 17)),
        ("10 x 100 fly on 1:30\n4 x 50 kick easy", (5, 17)),
        ("4 x 50m breast", (5, 17)),
        ("3x10 push-ups\n3 x 30s plank", (10, 20)),
        ("3 rounds: 10 push-ups, 10 sit-ups", (10, 70)),
        ("Fight Gone Bad", (10, 70)),
        ("Fran", (10, 70)),
        ("Grace", (10, 70)),
    ];
    for (script, expected) in cases {
        let workout: Workout = all(&export(script), MesgNum::WORKOUT).remove(0);
        assert_eq!((workout.sport.0, workout.sub_sport.0), expected, "{script}");
    }
}

#[test]
fn each_exercise_has_a_title_that_suits_all_its_steps() {
    let file = export("5 Thrusters\n5 俯卧撑\n5 Pullups\n5 pull ups\n5 Korean dips\n9 俯卧撑");
    let title =
        |it: ExerciseTitle| (it.exercise_category.0, it.exercise_name, it.wkt_step_name.concat());
    let titles = Vec::from_iter(all(&file, MesgNum::EXERCISE_TITLE).into_iter().map(title));
    let expected = [
        (21, 38, "pull up"),
        (28, 79, "Thrusters"),
        (65534, 1, "俯卧撑"),
        (65534, 3, "Korean dips"),
    ];
    assert_eq!(titles, expected.map(|(category, name, text)| (category, name, text.into())));
}

#[test]
fn two_weights_are_no_barbell() {
    let categories = steps(&export("5 Bench press 2x30kg\n5 Bench press 60kg\n5 DB snatch 2x9kg"));
    assert_eq!(Vec::from_iter(categories.iter().map(|it| it.exercise_category.0)), [65534, 0, 18]);
}

#[test]
fn names_are_cut_at_a_character_boundary() {
    let settings = FitSettings::default().with_name("漢".repeat(20));
    let workout = program(&format!("5 `{}`", "é".repeat(300)));
    let file = workout.to_fit(&Options::default(), &settings).unwrap();
    assert_eq!(*all::<Workout>(&file, MesgNum::WORKOUT)[0].wkt_name, "漢".repeat(10));
    assert_eq!(*steps(&file)[0].notes, format!("5 {}", "é".repeat(98)));
    assert_eq!(codes(&file), ["text", "text"]);
}

#[test]
fn workouts_differ_in_their_serial_numbers() {
    let serial = |script| all::<FileId>(&export(script), MesgNum::FILE_ID)[0].serial_number;
    assert_eq!(serial("5 Dips"), serial("5 Dips"));
    assert_ne!(serial("5 Dips"), serial("6 Dips"));
}

#[test]
fn a_workout_that_unrolls_without_bound_is_refused() {
    let nested: String = (0..31).map(|depth| format!("{}(2-1)\n", " ".repeat(depth))).collect();
    let doubling =
        nested.replace("(2-1)", "(3) rest 1:00 between rounds") + &" ".repeat(31) + "Dips";
    for script in ["(100000) 1>+1 Dips", &doubling] {
        let refusal = wodloop::parse(script)
            .unwrap()
            .program
            .to_fit(&Options::default(), &FitSettings::default());
        assert_eq!(refusal, Err(FitError::TooManySteps));
    }
}
