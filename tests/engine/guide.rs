//! The board, questions and keys of generated runs, and the lifts of a plan.

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use wodloop::strategies::{self, Case, Shape};
use wodloop::{Division, Input, Options, Question, QuestionKind, Runtime, Standing, WeightUnit};

use crate::properties::search;
use crate::{program, reloaded, runtime, visible};

#[track_caller]
fn check(property: impl Fn(Case) -> TestCaseResult) {
    search(strategies::case(&Shape::default()), property).unwrap_or_else(|it| panic!("{it}"));
}

#[test]
fn the_board_marks_the_open_step_and_offers_only_presses_that_apply() {
    check(|case| {
        let (mut runtime, mut seen) = (case.runtime(), 0);
        for (input, now) in case.inputs {
            seen = now.as_millis().max(seen);
            runtime.handle(input, now, &mut ());
            let (board, step) = (runtime.board(), runtime.view().step);
            let marked = board.lines.iter().filter(|it| it.standing == Standing::Current);
            prop_assert_eq!(marked.count(), step.map_or(0, |it| it.movements.len().max(1)));

            let applies = |input| runtime.clone().handle(input, seen, &mut ()).is_applied();
            prop_assert_eq!(runtime.view().can_finish_round, applies(Input::FinishRound));
            prop_assert!(board.press.is_none_or(applies));
        }
        Ok(())
    });
}

#[test]
fn the_big_button_passes_over_no_timer() {
    check(|case| {
        let mut runtime = case.play(&mut ());
        let before = runtime.history().steps().len();
        if runtime.board().press == Some(Input::FinishRound) {
            runtime.handle(Input::FinishRound, 0, &mut ());
            let mut passed = runtime.history().steps().skip(before).filter(|it| it.ended.is_some());
            prop_assert!(passed.all(|it| it.timer.is_none() || it.interrupt));
        }
        Ok(())
    });
}

#[test]
fn an_answer_is_saved_and_leaves_no_trace_once_it_is_cleared() {
    check(|mut case| {
        case.inputs.retain(|(it, _)| !matches!(it, Input::Report(_) | Input::Attempt(_)));
        let mut runtime = case.play(&mut ());
        runtime.handle(Input::Abort, 0, &mut ());
        let (saved, asked) = (runtime.save(), runtime.questions());
        let fields = |all: &[Question]| {
            let of_parts = all.iter().filter(|it| it.step.is_none());
            Vec::from_iter(of_parts.map(|it| (it.kind, it.part, it.optional)))
        };
        let whole = |it: &&Question| it.step.is_none() && it.kind != QuestionKind::Score;
        for question in asked.iter().filter(whole).take(3).chain(asked.iter().rev().take(3)) {
            let text = if question.kind == QuestionKind::RoundsAndReps {
                "1+1"
            } else if question.kind == QuestionKind::AsWritten {
                "yes"
            } else {
                "3"
            };
            if runtime.answer(question, text).is_ok() {
                prop_assert!(visible(&reloaded(&runtime)) == visible(&runtime));
                if whole(&question) {
                    prop_assert_eq!(fields(&runtime.questions()), fields(&asked));
                }
                prop_assert_eq!(runtime.answer(question, ""), Ok(()));
            }
            prop_assert_eq!(&runtime.save(), &saved);
        }
        Ok(())
    });
}

#[test]
fn a_question_of_another_run_is_refused() {
    let mut lift = runtime("Back squat 5x5");
    (0..3).for_each(|_| _ = lift.handle(Input::Next, 0, &mut ()));
    let error = runtime("5 Dips").answer(&lift.board().questions[0], "100").unwrap_err();
    assert_eq!(error.code, "no-part");
}

#[test]
fn a_long_list_is_cut_down_to_the_lines_around_the_open_step() {
    let script: String = (1..=300).map(|reps| format!("{reps} Dips\n")).collect();
    let mut runtime = runtime(&script);
    (0..150).for_each(|_| _ = runtime.handle(Input::Next, 0, &mut ()));
    let lines = runtime.board().lines;
    assert_eq!(
        (lines.len(), &*lines[16].text, lines[16].standing),
        (64, "150 Dips", Standing::Current)
    );
}

#[test]
fn each_score_has_a_key_that_outlasts_printing() {
    check(|Case { program, options, .. }| {
        let keys = program.work_keys(&options);
        prop_assert_eq!(keys.len(), Runtime::new(program.clone(), options.clone()).scores().len());
        let printed = wodloop::parse(&program.to_string()).unwrap().program;
        prop_assert_eq!(printed.work_keys(&options), keys);
        Ok(())
    });
}

#[test]
fn keys_agree_where_the_athlete_does_the_same() {
    let plain = Options::default;
    let key = |script: &str, options: Options| program(script).work_keys(&options).pop().unwrap();
    let fran = "(21-15-9) Thrusters 95/65lb, Pullups | Ring Rows";
    let same = [
        key("Fran\n21-15-9 for time\nthruster (95#)\npull-ups", plain()),
        key("(21-15-9) cap 9:00 Thrusters 95lb, Pullups", plain()),
        key("(21-15-9) Thrusters @43, Pullups", plain().with_unit(WeightUnit::Kilograms)),
        key(&format!("Warm-up\n10 squats\n\nMetcon\n{fran}"), plain().with_division(Division::Men)),
    ];
    let others = [
        key(fran, plain().with_division(Division::Women)),
        key(fran, plain().with_choices(vec![1])),
        key("(21-15-9) Thrusters 95lb, Pullups (banded)", plain()),
        key("(21-15-9) Thrusters @95, Pullups", plain().with_unit(WeightUnit::Kilograms)),
        key("(21-15-9) Thrusters 95lb, Pullups each side", plain()),
        key("(21-15-9) for reps Thrusters 95lb, Pullups", plain()),
    ];
    assert!(same.iter().all(|it| *it == key(fran, plain())), "{same:?}");
    assert!(others.iter().all(|it| *it != key(fran, plain())), "{others:?}");
    let twice = program("(2)\n  1:00 AMRAP 5 Dips\n  1:00 AMRAP 5 Rows").work_keys(&plain());
    assert_ne!(twice[0], twice[1]);
}

#[test]
fn a_max_for_each_lift_of_a_plan_leaves_no_percentage() {
    let day = program(
        "Squat clean 5x2 @ 80%\nPaused back squat 3x3 @ 60%\nSnatch pull 3x3 @ 100% of snatch\n\
         Clean & jerk 3x1 @ 80%\nDumbbell bench press 3x8 @ 30%",
    );
    let plan = day.plan(&Options::default());
    assert_eq!(plan.lifts[..3], ["back squat", "clean", "clean and jerk"]);
    let with_max = |options: Options, lift| options.with_max(lift, "100kg".parse().unwrap());
    let worked_out = day.plan(&plan.lifts.iter().fold(Options::default(), with_max));
    assert!(!worked_out.to_string().contains('%'), "{worked_out}");
    assert_eq!((worked_out.lifts, plan.uses_bodyweight), (plan.lifts, false));
    assert!(program("5 Deadlifts 1.5BW").plan(&Options::default()).uses_bodyweight);
}
