//! What hosts may rely on in the types, and programs built without text.

use std::error::Error;
use std::fmt::Debug;

use wodloop::program::{
    Fault, Growth, Loop, Movement, ProgramError, Repeat, Statement, Value, Work, Workout,
};
use wodloop::{
    Amount, Event, HostTime, Ignored, Input, Length, LengthUnit, Load, LoadUnit, MeasureError,
    Metric, Millis, Options, Outcome, ParseError, Parsed, Program, Report, RestoreError, Runtime,
    SavedRun, Score, Timer, View, limits,
};

use crate::{played, program};

#[test]
fn types_cross_threads_and_clone() {
    fn value<T: Send + Sync + Clone + Debug + 'static>() {}
    fn error<T: Error + Send + Sync + Clone + 'static>() {}
    value::<(Program, Parsed, Runtime, Options, Input, Event, View, Score, SavedRun)>();
    _ = (
        error::<ParseError>,
        error::<ProgramError>,
        error::<RestoreError>,
        error::<MeasureError>,
        error::<Ignored>,
    );
}

#[test]
fn an_event_is_24_bytes() {
    assert_eq!(size_of::<Event>(), 24);
}

fn build(statement: impl Into<Statement>) -> Result<Program, ProgramError> {
    Program::new(Workout::new(vec![statement.into()]))
}

#[test]
fn a_built_program_equals_its_script() {
    let run = Movement::new("Run").with_distance(Length::new(400, LengthUnit::Meters));
    let swings =
        Movement::new("Swings").with_reps(21).with_load(Load::new(24, LoadUnit::Kilograms));
    let row = Movement::new("Row")
        .with_calories(Value::Open)
        .with_timer(Timer::Countdown(Millis::from_secs(60)));
    let body = vec![
        Work::new(vec![run, swings]).into(),
        row.into(),
        Statement::rest(Millis::from_secs(30)),
    ];
    let built = build(Loop::new(Repeat::Rounds(3), body)).unwrap();
    assert_eq!(built, program("(3) 400m Run + 21 Swings 24kg, 1:00 ?cal Row, :30 Rest"));
}

#[test]
fn a_program_loads_from_brief_json() {
    let json = r#"{ "version": 1, "statements": [{ "loop": { "repeat": { "rounds": 3 }, "body": [
        { "work": { "movements": [{ "name": "Dips", "reps": { "exactly": 10 } }] } }] } }] }"#;
    assert_eq!(serde_json::from_str::<Program>(json).unwrap(), program("(3) 10 Dips"));
    let error = serde_json::from_str::<Program>(&json.replace("3 }", "0 }")).unwrap_err();
    assert!(
        error.to_string().starts_with("statement 1: a loop needs at least one round"),
        "{error}"
    );
}

#[test]
fn a_built_program_is_validated() {
    let dips = || Movement::new("Dips");
    let over = |repeat| Loop::new(repeat, vec![dips().into()]);
    let timed = |millis| dips().with_timer(Timer::Locked(Millis::from_millis(millis)));
    let mut growing = over(Repeat::Once);
    growing.growth = Some(Growth::new(1, 1));
    let nested = |levels| {
        (0..levels).fold(dips().into(), |inner, _| Loop::new(Repeat::Once, vec![inner]).into())
    };
    let cases: [(Statement, &str); 12] = [
        (Loop::new(Repeat::Rounds(3), vec![]).into(), "no steps"),
        (over(Repeat::Scheme(vec![5])).into(), "two entries"),
        (over(Repeat::Endless).into(), "needs growth"),
        (over(Repeat::Rounds(limits::NUMBER + 1)).into(), "above 1,000,000"),
        (growing.into(), "cannot grow"),
        (timed(999).into(), "from 1 second"),
        (Work::new(vec![timed(1000), dips()]).into(), "cannot be joined"),
        (Work::new(vec![dips(); limits::WIDTH + 1]).into(), "more than 32"),
        (Movement::new("two\nlines").into(), "one line"),
        (Movement::new("").into(), "a name or a quantity"),
        (dips().with_reps(Value::Range(9, 6)).into(), "go upwards"),
        (nested(limits::DEPTH + 1), "32 deep"),
    ];
    for (statement, cause) in cases {
        let error = build(statement).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let deepest = build(nested(limits::DEPTH)).unwrap();
    assert_eq!(program(&deepest.to_string()), deepest);
    assert_eq!(
        crate::reloaded(&Runtime::new(deepest.clone(), Options::default())).program(),
        &deepest
    );

    let error = build(Loop::new(Repeat::Once, vec![dips().into(), timed(0).into()])).unwrap_err();
    assert_eq!((error.fault, error.path), (Fault::TimeOutOfRange, vec![0, 1]));
}

#[test]
fn choices_are_listed_in_the_order_that_options_pick_them() {
    let program = program("(2)\n  (2) 400m Run | 500m Row\n  5 Swings 16|24kg");
    let texts = |options: Vec<Movement>| Vec::from_iter(options.iter().map(Movement::to_string));
    let choices = Vec::from_iter(program.choices().into_iter().map(texts));
    assert_eq!(choices, [["400m Run", "500m Row"], ["5 Swings 16kg", "5 Swings 24kg"]]);

    let options = Options::default().with_choices(vec![1]).with_division(wodloop::Division::Women);
    let runtime = Runtime::new(program, options.clone());
    assert_eq!(runtime.view().upcoming.unwrap().movements[0].to_string(), "500m Row");
    assert_eq!((runtime.options(), options.division.is_some()), (&options, true));
}

#[test]
fn report_builders_fill_their_fields() {
    let distance = Report::distance("1/4 mile".parse().unwrap()).for_step(2).for_movement(1);
    assert_eq!(
        (distance.distance.unwrap().to_string(), distance.step, distance.movement),
        ("0.25mi".into(), Some(2), Some(1))
    );
    assert!(
        ["95", "95/65lb", "5 lb x", "400m", ""].iter().all(|text| text.parse::<Load>().is_err())
    );
}

#[test]
fn amounts_are_exact_and_bounded() {
    assert_eq!(Amount::new(0.1 + 0.2).map(Amount::thousandths), Some(300));
    assert!([f64::NAN, -1.0, 1_000_000.5].into_iter().all(|value| Amount::new(value).is_none()));
}

#[test]
fn host_time_saturates() {
    assert_eq!(HostTime::from_millis(u64::MAX).as_millis(), (1 << 53) - 1);
}

#[test]
fn metrics_are_bounded() {
    let mut runtime = played("5 Dips", [(0, Input::Start)]);
    let mut attach =
        |name: String, value| runtime.handle(Metric::new(name, value).into(), 0, &mut ());
    let refused = Outcome::Ignored(Ignored::OutOfRange);
    assert_eq!(attach("x".into(), f64::NAN), refused);
    assert_eq!(attach("x".repeat(limits::METRICS + 1), 1.0), refused);
    assert!((0..limits::METRICS).all(|number| attach(number.to_string(), 1.0).is_applied()));
    assert_eq!(attach("one more".into(), 1.0), refused);
    assert_eq!(attach("0".into(), 2.0), Outcome::Applied);
}

#[test]
fn a_record_is_found_by_its_id() {
    let runtime = played("(2) 5 Dips", [(0, Input::Start), (10, Input::Next)]);
    let label = |id| runtime.history().record(id).map(|record| record.label);
    assert_eq!(
        [0, 1, 2, 3].map(label),
        [None, Some("Round 1".into()), Some("Round 2".into()), None]
    );
}
