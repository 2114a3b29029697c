//! Activity files.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustyfit::profile::mesgdef::{Activity, Event, Lap, Record, Session, Set};
use rustyfit::profile::typedef::{DateTime, MesgNum};
use wodloop::Input::{self, Abort, FinishPart, FinishRound, Next, Pause, Resume, Start, Tick};
use wodloop::strategies::{self, Shape};
use wodloop::{Attempt, FitError, FitFile, FitSettings, Load, LoadUnit, Options, Report, Runtime};

use crate::{all, codes, program};

const START_MS: u64 = 1_773_473_400_000;

/// Runs `script` under inputs at times in seconds, on Unix time.
fn played(script: &str, inputs: impl IntoIterator<Item = (u64, Input)>) -> Runtime {
    let mut runtime = Runtime::new(program(script), Options::default());
    for (seconds, input) in [(0, Start)].into_iter().chain(inputs) {
        assert!(runtime.handle(input, START_MS + seconds * 1000, &mut ()).is_applied());
    }
    runtime
}

fn export(runtime: &Runtime) -> FitFile {
    runtime.to_fit(&FitSettings::default()).unwrap()
}

fn second(date: DateTime) -> i64 {
    date.unix_timestamp().unwrap() - START_MS as i64 / 1000
}

fn session(file: &FitFile) -> Session {
    all(file, MesgNum::SESSION).remove(0)
}

/// The start, the seconds with pauses and without, and the intensity of each.
fn laps(file: &FitFile) -> Vec<(i64, u32, u32, u8)> {
    let lap = |it: Lap| {
        let (elapsed, timer) = (it.total_elapsed_time / 1000, it.total_timer_time / 1000);
        (second(it.start_time), elapsed, timer, it.intensity.0)
    };
    all(file, MesgNum::LAP).into_iter().map(lap).collect()
}

/// The seconds, reps and sixteenths of a kilogram of each.
fn sets(file: &FitFile) -> Vec<(u32, Option<u16>, Option<u16>)> {
    let given = |value| (value != u16::MAX).then_some(value);
    let set = |it: Set| (it.duration / 1000, given(it.repetitions), given(it.weight));
    all(file, MesgNum::SET).into_iter().map(set).collect()
}

#[test]
fn a_run_has_its_start_pauses_laps_sets_and_totals() {
    let script = "2 rounds: 400m run, 5 cleans 50kg, rest 1:00 between rounds";
    let inputs = [(90, Next), (100, Pause), (130, Resume), (150, Next), (300, Next), (320, Next)];
    let runtime = played(script, inputs.into_iter().chain([(330, Report::reps(4).into())]));
    let file = runtime.to_fit(&FitSettings::default().with_utc_offset_seconds(-3600)).unwrap();

    let events = all(&file, MesgNum::EVENT).into_iter();
    let events = Vec::from_iter(events.map(|it: Event| (second(it.timestamp), it.event_type.0)));
    assert_eq!(events, [(0, 0), (100, 4), (130, 0), (320, 4)]);
    assert_eq!(laps(&file), [(0, 150, 120, 0), (150, 60, 60, 1), (210, 110, 110, 0)]);
    let run = (90, None, None);
    let expected = [run, (30, Some(5), Some(800)), (60, None, None), run, (20, Some(4), Some(800))];
    assert_eq!((sets(&file), codes(&file)), (expected.into(), vec![]));

    let session = session(&file);
    assert_eq!((session.total_elapsed_time, session.total_timer_time), (320_000, 290_000));
    assert_eq!((session.total_distance, session.total_cycles), (80_000, 9));
    let activity: Activity = all(&file, MesgNum::ACTIVITY).remove(0);
    assert_eq!(activity.timestamp.0 - activity.local_timestamp.0, 3600);
}

#[test]
fn an_interval_is_a_lap_with_its_wait() {
    let file = export(&played("(2) :60 EMOM 5 Dips", [(20, Next), (75, Next), (500, Tick)]));
    assert_eq!(laps(&file), [(0, 60, 60, 0), (60, 60, 60, 0)]);
}

#[test]
fn a_round_that_one_press_ends_keeps_its_work() {
    let file = export(&played("(2) 5 Dips, 200m Run", [(50, FinishRound), (90, FinishRound)]));
    let work = |it: Lap| (it.total_cycles, it.total_distance);
    assert_eq!(Vec::from_iter(all(&file, MesgNum::LAP).into_iter().map(work)), [(5, 20_000); 2]);
}

#[test]
fn work_with_no_presses_is_logged_with_a_warning() {
    let done = export(&played("(21-15-9) Dips", [(200, FinishPart)]));
    assert_eq!(sets(&done), [(200, Some(21), None), (0, Some(24), None)]);
    assert_eq!(codes(&done), ["untimed"]);
}

#[test]
fn a_typed_score_adds_to_the_sets_of_its_own_part() {
    let inputs = [(20, Next), (90, Report::load(Load::new(9, LoadUnit::Kilograms)).into())];
    let inputs = inputs.into_iter().chain([(90, Next), (400, Next)]);
    let mut runtime = played("5:00 AMRAP 5 Dips, 10 Curls\n1:00 Rest\n7 Burpees", inputs);
    runtime.enter_score("3+2", Some(1)).unwrap();
    let file = export(&runtime);
    let pressed = [(20, Some(5), None), (70, Some(10), Some(144))];
    assert_eq!(sets(&file)[..2], pressed);
    let reps = Vec::from_iter(all::<Lap>(&file, MesgNum::LAP).iter().map(|it| it.total_cycles));
    assert_eq!((reps, codes(&file)), (vec![15, 32, 7], vec!["untimed", "untimed"]));

    let mut runtime = played("(2) 1:00 ? Dips, 1:00 ? Burpees", [(240, Tick)]);
    runtime.enter_score("90", None).unwrap();
    assert_eq!((sets(&export(&runtime)).len(), codes(&export(&runtime))), (4, vec!["typed"; 2]));
}

/// The file of a run that has a typed score for each of its first parts.
fn typed(script: &str, inputs: &[(u64, Input)], scores: &[&str]) -> FitFile {
    let mut runtime = played(script, inputs.iter().cloned());
    (1..).zip(scores).for_each(|(part, it)| _ = runtime.enter_score(it, Some(part)).unwrap());
    export(&runtime)
}

#[test]
fn a_typed_time_corrects_only_the_end_of_a_part_that_was_timed() {
    let script = "2 rounds for time: 400m run";
    for (last_press, typed_time, second_lap) in
        [(200, "3:15", 95), (500, "3:15", 95), (190, "3:20", 100)]
    {
        let file = typed(script, &[(100, Next), (last_press, Next)], &[typed_time]);
        assert_eq!(laps(&file), [(0, 100, 100, 0), (100, second_lap, second_lap, 0)]);
        assert_eq!(codes(&file), ["typed"]);
    }
    let too_quick = typed(script, &[(100, Next), (200, Next)], &["2:30"]);
    assert_eq!(laps(&too_quick), [(0, 150, 150, 0)]);
}

#[test]
fn presses_that_timed_nothing_make_no_splits() {
    let inputs = [(1, Next), (2, Next), (3, Next)];
    let file = typed("2 rounds for time: 400m run, rest 0:30 between rounds", &inputs, &["4:00"]);
    assert_eq!((laps(&file), sets(&file)), (vec![(0, 270, 270, 0)], vec![(0, None, None); 2]));
    assert_eq!((session(&file).total_distance, codes(&file)[0]), (80_000, "typed"));
}

#[test]
fn a_typed_time_moves_the_pauses_and_parts_after_it() {
    let script =
        "Part A\nFor time: 1 mile run\n\nPart B\n5:00 AMRAP 5 dips\n\nPart C\nFor time: 50 burpees";
    let inputs = [(5, Next), (10, Pause), (70, Resume), (75, Abort)];
    let file = typed(script, &inputs, &["7:00", "40 reps", "3:00"]);
    assert_eq!(laps(&file), [(0, 420, 420, 0), (420, 360, 300, 0), (780, 180, 180, 0)]);
    assert_eq!(sets(&file).last(), Some(&(180, Some(50), None)));
    assert_eq!(session(&file).total_cycles, 90);
}

#[test]
fn a_typed_score_stands_in_the_place_of_more_that_was_pressed() {
    let presses = Vec::from_iter((1..=6).map(|it| (it * 40, Next)).chain([(300, Tick)]));
    let file = typed("5:00 AMRAP 5 Dips, 10 Burpees", &presses, &["1+7"]);
    let reps = Vec::from_iter(sets(&file).into_iter().flat_map(|it| it.1));
    assert_eq!((reps, session(&file).total_cycles), (vec![5, 10, 5, 2], 22));

    let file = typed("2:00 max burpees", &[(120, Tick)], &["40"]);
    assert_eq!((sets(&file), codes(&file)), (vec![(120, Some(40), None)], vec![]));
    let file = typed("For time: 30 cleans 60kg", &[(120, Next)], &["2:00 scaled"]);
    assert_eq!(sets(&file), [(120, Some(30), None)]);
}

#[test]
fn a_typed_time_needs_no_start() {
    let mut runtime = Runtime::new(program("5k run"), Options::default());
    runtime.enter_score("22:10", None).unwrap();
    let file = runtime.to_fit(&FitSettings::default().with_date(START_MS)).unwrap();
    assert_eq!((laps(&file), codes(&file)), (vec![(0, 1330, 1330, 0)], vec![]));
}

#[test]
fn a_typed_total_is_shared_by_the_sets_that_have_no_amount() {
    let file = typed("3 sets max pull-ups", &[(10, Next), (20, Next), (30, Next)], &["12,10,9"]);
    let expected = [11, 10, 10].map(|reps| (10, Some(reps), None));
    assert_eq!((sets(&file), codes(&file)), (expected.into(), vec!["typed"]));
}

#[test]
fn a_set_that_was_missed_or_never_begun_is_left_out() {
    let presses = [(10, Next), (30, Next), (60, Next)];
    let file = typed("Back squat 3x3", &presses, &["100kg, missed 110kg, 105kg"]);
    assert_eq!(sets(&file), [(10, Some(3), Some(1600)), (30, Some(3), Some(1680))]);
    let file = typed("Back squat 3x3", &[(10, Next), (30, Abort)], &["100kg, 110kg, 120kg"]);
    assert_eq!(Vec::from_iter(sets(&file).iter().map(|it| it.2)), [1600, 1760, 1920].map(Some));
}

#[test]
fn a_rest_does_not_slow_the_pace_of_a_lap() {
    let inputs = [(80, Next), (220, Next), (370, Next), (400, Next)];
    let file = export(&played("(2) 400m Run, 1:00 Rest\n400m Run\n100m Run", inputs));
    let laps = Vec::from_iter(laps(&file).into_iter().map(|(_, _, time, kind)| (time, kind)));
    assert_eq!(laps, [(80, 0), (60, 1), (80, 0), (60, 1), (90, 0), (30, 0)]);
}

#[test]
fn an_interrupt_begins_no_lap() {
    let kalsu = include_str!("../../examples/workouts/kalsu.wod");
    assert_eq!(laps(&export(&played(kalsu, [(15, Next), (50, Next)]))), [(0, 50, 50, 0)]);
}

#[test]
fn what_a_set_cannot_hold_is_named() {
    let attempt = |kilograms| Attempt::made(Load::new(kilograms, LoadUnit::Kilograms)).into();
    let cases = [
        ("5 Dips + 5 Burpees", vec![(9, Next)], "joined"),
        ("5 DB Snatches 2x20kg", vec![(9, Next)], "load"),
        ("1 Snatch ?kg", vec![(1, attempt(60)), (2, attempt(70)), (9, Next)], "attempts"),
        ("5 Dips", vec![(1, wodloop::Metric::new("hr", 150.0).into()), (9, Next)], "metrics"),
        (
            "1 Snatch ?kg",
            vec![(1, Attempt::missed("60kg".parse().unwrap()).into()), (9, Next)],
            "attempts",
        ),
        ("In teams of 2:\n100 dips", vec![(9, Next)], "team"),
        ("For time with 20lb vest: 20 pullups", vec![(9, Next)], "load"),
        ("(1) 5 Dips, 5 Burpees", vec![(9, FinishRound)], "untimed"),
        ("5 Dips", vec![(9, Tick)], "unfinished"),
        ("(5000) :01 Row", vec![(5000, Tick)], "laps"),
    ];
    for (script, inputs, code) in cases {
        assert_eq!(codes(&export(&played(script, inputs))), [code], "{script}");
    }
}

#[test]
fn a_run_needs_a_start_and_a_date() {
    let mut runtime = Runtime::new(program("5 Dips"), Options::default());
    assert_eq!(runtime.to_fit(&FitSettings::default()), Err(FitError::NotStarted));
    runtime.handle(Start, 5000, &mut ());
    assert_eq!(runtime.to_fit(&FitSettings::default()), Err(FitError::Date));
    let dated = runtime.to_fit(&FitSettings::default().with_date(START_MS)).unwrap();
    assert_eq!(second(session(&dated).start_time), 0);

    let weeks = 50 * 24 * 3600;
    let forgotten = played("5 Dips", [(1, Pause), (weeks, Resume), (weeks, Abort)]);
    assert_eq!(forgotten.to_fit(&FitSettings::default()), Err(FitError::TooLong));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(200) })]

    #[test]
    fn laps_and_records_cover_any_run(
        case in strategies::case(&Shape::default()),
        scores in prop::collection::vec(prop::sample::select(&["0:59", "30:00", "2+1", "9", "capped", "50kg"]), 0..3),
    ) {
        let mut runtime = case.play(&mut ());
        // Whichever of these suit a part are entered for it.
        let entered = (1..).zip(scores).filter_map(|(part, it)| runtime.enter_score(it, Some(part)).ok());
        let (is_typed, is_told) = entered.fold((false, true), |all, it| (true, all.1 && it.totals_complete));
        prop_assume!(!runtime.history().spans().is_empty());
        let file = runtime.to_fit(&FitSettings::default().with_date(START_MS)).unwrap();
        let (session, laps) = (session(&file), all::<Lap>(&file, MesgNum::LAP));
        let sum = |time: fn(&Lap) -> u32| laps.iter().map(time).sum::<u32>();
        prop_assert_eq!(sum(|it| it.total_timer_time), session.total_timer_time);
        prop_assert!(is_typed || session.total_timer_time == runtime.elapsed().as_millis());
        prop_assert_eq!(sum(|it| it.total_elapsed_time), session.total_elapsed_time);

        let counts_reps = session.sport.0 == 62 || session.sub_sport.0 == 20;
        let reps: u64 = runtime.totals().iter().filter(|_| counts_reps).map(|it| it.reps).sum();
        let cycles = if reps == 0 { u32::MAX.into() } else { reps };
        prop_assert!(!is_told || u64::from(session.total_cycles) == cycles, "{} for {cycles}", session.total_cycles);
        let times = Vec::from_iter(all::<Record>(&file, MesgNum::RECORD).iter().map(|it| it.timestamp.0));
        prop_assert!(times.is_sorted());
        prop_assert_eq!([times[0], times[times.len() - 1]], [session.start_time.0, session.timestamp.0]);
    }
}
