//! A host written against the first release. It must compile and pass as it stands: only add to it.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wodloop::program::{
    Fault, Goal, Growth, Loop, Movement, ProgramError, Quantity, Repeat, Rest, Statement, Value,
    Work, Workout,
};
use wodloop::{
    Amount, BlockKind, BlockView, Context, Cue, CueKind, Diagnostic, Division, Done, Effort,
    Ending, Event, EventKind, EventSink, Highlight, HighlightKind, History, HostTime, Ignored,
    Input, Length, LengthUnit, Load, LoadUnit, LoopState, MeasureError, Metric, Millis, Options,
    Outcome, ParseError, Parsed, Phase, Program, Record, RecordKind, RecordStatus, Report,
    RestoreError, Runtime, SavedRun, Score, ScoreKind, Severity, Split, Status, Step, Timer,
    TimerSpan, TimerState, View,
};

/// Compiles only if each type has all the traits.
macro_rules! implement {
    ($($($trait:path),+ : $($type:ty),+;)*) => {$(
        const _: fn() = || {
            fn require<T: $($trait +)+>() {}
            $(require::<$type>();)+
        };
    )*};
}

implement! {
    Copy, Eq, Debug: Value<u32>, Quantity<LoadUnit>, Timer, Growth, Goal, Report, Context, Done,
        Event, EventKind, Cue, TimerSpan, Outcome, Ignored, Fault, RestoreError, MeasureError;
    Copy, Eq, Hash, Serialize: Load, Length, LoadUnit, LengthUnit, Division, ScoreKind, Status,
        Ending, CueKind, BlockKind, Phase, RecordKind, RecordStatus, Severity, HighlightKind;
    Copy, Ord, Hash, Serialize: Millis, Amount, HostTime;
    Copy, Debug: History<'static>;
    Clone, Eq: Program, Workout, Statement, Work, Rest, Loop, Repeat, Movement, Options, Score, Split,
        Effort, LoopState, TimerState, Diagnostic, Highlight, Parsed, ParseError, ProgramError;
    Clone, PartialEq, Serialize: Input, Metric, View, BlockView, Step, Record, SavedRun;
    Serialize, DeserializeOwned: Program, SavedRun, Statement, Work, Rest, Loop, Repeat, Growth, Goal,
        Movement, Timer, Value<u32>, Quantity<LoadUnit>, Load, Length, Millis, Amount, Division,
        Options, Input, Report, Metric, Score, Split, ScoreKind;
    Default: Workout, Movement, Repeat, Options, Report, Millis, Amount;
    Display: Program, Movement, Effort, Score, Millis, Amount, Load, Length, Diagnostic;
}

/// A variant with data would end a cast, and one put before these would change their numbers.
#[test]
fn plain_enums_keep_their_numbers() {
    let lasts = [
        (Status::Aborted as u8, 4),
        (Ending::Cut as u8, 5),
        (CueKind::Finish as u8, 3),
        (BlockKind::Step as u8, 5),
        (Phase::Waiting as u8, 2),
        (RecordKind::Interval as u8, 1),
        (RecordStatus::Cut as u8, 2),
        (Ignored::OutOfRange as u8, 9),
        (ScoreKind::Load as u8, 4),
        (Goal::Tabata as u8, 3),
        (Division::Women as u8, 1),
        (LoadUnit::Percent as u8, 4),
        (LengthUnit::Centimeters as u8, 6),
        (Severity::Warning as u8, 1),
        (HighlightKind::Note as u8, 4),
    ];
    assert_eq!(lasts.map(|it| it.0), lasts.map(|it| it.1));
}

#[test]
fn variants_are_built_and_matched_with_all_their_fields() {
    let minute = Millis::from_secs(60);
    let repeats = [
        Repeat::Once,
        Repeat::Rounds(3),
        Repeat::Scheme(vec![2, 1]),
        Repeat::Amrap(minute),
        Repeat::Intervals { every: minute, count: Some(2), alternating: false },
    ];
    let pair = Value::Pair { men: 20, women: 15, first: Division::Men };
    let body: Vec<Statement> = vec![
        Movement::new("Row").with_calories(pair).with_timer(Timer::Locked(minute)).into(),
        Statement::Work(Work::new(vec![Movement::new("Dips").with_reps(Value::Range(6, 9))])),
        Statement::Rest(Rest::new(Timer::CountUp(None))),
    ];
    let loops = repeats.map(|repeat| Statement::Loop(Loop::new(repeat, body.clone())));
    let workout = Program::new(Workout::new(loops.into())).unwrap().to_workout();

    let Some(Statement::Loop(Loop { repeat, body, .. })) = workout.statements.last() else {
        panic!("{workout:?}");
    };
    let (&Repeat::Intervals { every, count, alternating }, Statement::Work(row)) =
        (repeat, &body[0])
    else {
        panic!("{workout:?}");
    };
    let Some(Value::Pair { men, women, first }) = row.movements[0].calories else {
        panic!("{row:?}");
    };
    assert_eq!((every, count, alternating), (minute, Some(2), false));
    assert_eq!((men, women, first), (20, 15, Division::Men));
}

/// The trait can gain no required method.
struct Beeps(Vec<CueKind>);

impl EventSink for Beeps {
    fn emit(&mut self, event: Event) {
        if let EventKind::Cue { kind, .. } = event.kind {
            self.0.push(kind);
        }
    }
}

#[test]
fn a_timer_runs_saves_and_scores() {
    let Parsed { program, warnings, .. } =
        wodloop::parse("(2) 5 Cleans 95/65lb, :30 Rest").unwrap();
    let mut runtime = Runtime::new(program, Options::default().with_division(Division::Women));
    let mut beeps = Beeps(Vec::new());
    let report = Report::reps(4).for_step(1).for_movement(0);
    let inputs = [Input::Pause, Input::Start, Input::NextFor(1), report.into()];
    let answers = Vec::from_iter(inputs.into_iter().zip(0..).map(|(input, index)| {
        match runtime.handle(input, Duration::from_secs(30 * index), &mut beeps) {
            Outcome::Applied => None,
            Outcome::Ignored(reason) => Some(reason),
        }
    }));
    assert_eq!(answers, [Some(Ignored::NotStarted), None, None, None]);
    assert_eq!((warnings, beeps.0.last()), (vec![], Some(&CueKind::Work)));

    let saved: SavedRun = runtime.save();
    assert_eq!(Runtime::restore(saved.clone()).unwrap().view(), runtime.view());
    let mut runtime = Runtime::restore_after(saved, 0, Duration::ZERO).unwrap();
    runtime.handle(Input::Next, 5000, &mut |_: Event| {});
    assert_eq!(runtime.next_deadline(), runtime.cues().next().map(|cue: Cue| cue.host_time));

    let Step { movements, done, .. } = runtime.history().step(1).unwrap();
    assert_eq!((movements[0].load, done[0].reps), (Some(Load::new(65, LoadUnit::Pounds)), 4));
    let scores: Vec<Score> = runtime.scores();
    let (reps, elapsed): (u64, Millis) = (scores[0].reps, runtime.elapsed());
    assert_eq!((reps, elapsed.as_secs(), runtime.status().is_over()), (9, 65, false));
    assert!(scores[0].rank(&scores[0]).is_eq());
}
