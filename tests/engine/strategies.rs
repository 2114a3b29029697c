//! The generators that the `proptest` feature exports.

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use wodloop::program::{Repeat, Statement};
use wodloop::strategies::{Case, Shape, case, finished_case, program_of};
use wodloop::{BlockKind, Input, Options, Report, Runtime, ScoreKind, Status};

use crate::program;
use crate::properties::search;

#[track_caller]
fn check<S: Strategy>(strategy: S, property: impl Fn(S::Value) -> TestCaseResult) {
    search(strategy, property).unwrap_or_else(|failure| panic!("{failure}"));
}

/// Each loop, sections aside, with how many are around it.
fn loops(statements: &[Statement], depth: u32) -> Vec<(Repeat, u32)> {
    let of = |statement: &Statement| match statement {
        Statement::Loop(it) if it.section.is_some() => loops(&it.body, depth),
        Statement::Loop(it) => {
            [vec![(it.repeat.clone(), depth)], loops(&it.body, depth + 1)].concat()
        }
        _ => Vec::new(),
    };
    statements.iter().flat_map(of).collect()
}

#[test]
fn a_shape_limits_the_loops_and_their_depth() {
    let shape = Shape::default().with_loops([BlockKind::TimeBound, BlockKind::RepScheme]);
    let allowed = |(repeat, depth): &(Repeat, u32)| {
        matches!(repeat, Repeat::Amrap(_) | Repeat::Scheme(_)) && *depth < 2
    };
    let programs = || program_of(&shape.clone().with_depth(2));
    check(programs(), |it| {
        prop_assert!(loops(&it.to_workout().statements, 0).iter().all(allowed));
        Ok(())
    });
    let is_flat = |it: wodloop::Program| {
        prop_assert!(loops(&it.to_workout().statements, 0).iter().all(|it| it.1 == 0));
        Ok(())
    };
    assert!(search(programs().no_shrink(), is_flat).is_err(), "the depth is never reached");
}

#[test]
fn a_shape_sets_the_kind_of_score() {
    use ScoreKind::{Intervals, Load, Reps, Rounds, Time};
    for kind in [Time, Rounds, Intervals, Reps, Load] {
        check(program_of(&Shape::default().with_depth(2).with_score(kind)), |it| {
            let scores = Runtime::new(it, Options::default()).scores();
            prop_assert_eq!(Vec::from_iter(scores.iter().map(|it| it.kind)), [kind]);
            Ok(())
        });
    }
}

#[test]
fn realistic_names_are_in_the_catalogue() {
    check(case(&Shape::default().with_depth(2).with_realistic_names()), |case| {
        let runtime = case.play(&mut ());
        prop_assert!(
            runtime.history().steps().flat_map(|it| it.movements).all(|it| it.id.is_some())
        );
        Ok(())
    });
}

#[test]
fn a_finished_case_finishes() {
    check(finished_case(&Shape::default().with_depth(3)), |case| {
        prop_assert_eq!(case.play(&mut ()).status(), Status::Finished);
        Ok(())
    });
}

#[test]
fn a_case_prints_as_its_script_and_its_inputs() {
    let inputs = [(Input::Start, 5000), (Report::reps(3).into(), 6500), (Input::FinishPart, 9000)];
    let inputs = inputs.map(|(input, at)| (input, at.into())).into();
    let case = Case::new(program("(2) 5 Dips"), Options::default(), inputs);
    assert_eq!(format!("{case:?}"), "\n(2)\n  5 Dips\ninputs: start@0 reps=3@1.5 finish_part@4");
}
