//! The generators that the `proptest` feature exports.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree as _;
use proptest::test_runner::{TestCaseResult, TestRunner};
use serde_json::{Value, json};
use wodloop::program::{Repeat, Statement};
use wodloop::strategies::{Case, Feature, InputKind, Shape, case, finished_case, program_of};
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
    assert_eq!(format!("{case:?}"), "\n(2)\n  5 Dips\ninputs: start@5 reps=3@6.5 finish_part@9");
}

#[test]
fn a_case_passes_through_json_and_has_options_that_suit_its_program() {
    check(case(&Shape::default()), |case| {
        prop_assert_eq!(case.options.check(&case.program), Ok(()));
        let line = serde_json::to_string(&case).unwrap();
        prop_assert_eq!(serde_json::from_str::<Case>(&line).unwrap(), case.clone());
        let bytes = postcard::to_allocvec(&case).unwrap();
        prop_assert_eq!(postcard::from_bytes::<Case>(&bytes).unwrap(), case);
        Ok(())
    });
}

fn drawn(shape: &Shape, count: usize) -> impl Iterator<Item = Case> + use<> {
    let (cases, mut runner) = (case(shape), TestRunner::deterministic());
    (0..count).map(move |_| cases.new_tree(&mut runner).unwrap().current())
}

/// The name of each field and variant that is set in any of `cases`.
fn words(cases: impl Iterator<Item = Case>) -> BTreeSet<String> {
    fn add(json: &Value, words: &mut BTreeSet<String>) {
        let blanks = [json!(null), json!(false), json!([]), json!({})];
        json.as_array().into_iter().flatten().for_each(|it| add(it, words));
        for (name, value) in json.as_object().into_iter().flatten() {
            let variant = value.as_str().filter(|_| name == "input" || name == "repeat");
            let has_no_count = name == "intervals" && value["count"].is_null();
            words.extend(variant.or(has_no_count.then_some("no_count")).map(String::from));
            words.extend((!blanks.contains(value)).then(|| name.clone()));
            add(value, words);
        }
    }
    let mut words = BTreeSet::new();
    cases.for_each(|case| add(&json!(case), &mut words));
    words
}

const PLAIN: &str = "amrap at_ms body count countdown every exactly input inputs intervals loop \
    movements name next options program repeat reps rounds scheme script start statements tick \
    timer use_new_loop_behavior version work";

fn set(words: &str) -> BTreeSet<String> {
    words.split_whitespace().map(String::from).collect()
}

#[test]
fn a_plain_case_has_only_plain_loops_and_plain_presses_even_when_shrunk() {
    assert_eq!(words(drawn(&Shape::plain(), 200)), set(PLAIN));
    for case in drawn(&Shape::plain(), 20) {
        let mut tried = vec![case.clone()];
        let steps = |it: &Case| it.play(&mut ()).history().steps().len();
        let enough = steps(&case).min(3);
        _ = case.shrunk(|it| {
            tried.push(it.clone());
            steps(it) >= enough
        });
        for Case { program, inputs, .. } in &tried {
            assert!(matches!(program.to_workout().statements[..], [Statement::Loop(_)]));
            assert!(inputs[0] == (Input::Start, 0.into()) && inputs.is_sorted_by_key(|it| it.1));
        }
        assert!(words(tried.into_iter()).is_subset(&set(PLAIN)));
    }
}

#[test]
fn a_section_is_never_shrunk_to_a_plain_sequence() {
    let cases = drawn(&Shape::plain().with_features([Feature::Sections]), 30);
    let kept = cases.map(|it| it.shrunk(|it| it.program.to_string().contains("section")));
    let has_once = |it: &Case| words([it.clone()].into_iter()).contains("once");
    let sections = Vec::from_iter(kept.filter(has_once));
    assert!(!sections.is_empty());
    for case in sections {
        assert!(case.shrunk(has_once).program.to_string().starts_with("section"));
    }
}

#[test]
fn each_feature_and_each_kind_of_input_adds_only_its_own() {
    let added = |shape: Shape| &words(drawn(&shape, 100)) - &set(PLAIN);
    let features = [
        (Feature::SpecialTimers, "count_up locked of_last_step proportional rest"),
        (Feature::Rests, "rest rest_between"),
        (Feature::Caps, "cap"),
        (Feature::Alternating, "alternating"),
        (Feature::DeathBy, "no_count"),
        (Feature::Ladders, "endless first growth step"),
        (Feature::Interrupts, "clock first interrupt steps trigger"),
        (Feature::Stages, "continues"),
        (Feature::Teams, "size team turns"),
        (Feature::Sections, "label once planned_ms scored section"),
        (Feature::Choices, "alternatives"),
        (Feature::Scoring, "any_order goal scoring sets tiebreak total"),
        (Feature::Notes, "label level notes rank title"),
    ];
    for (feature, words) in features {
        let shape = Shape::plain().with_features([Feature::Timers, Feature::JoinedSteps, feature]);
        assert_eq!(added(shape), set(words), "{feature:?}");
    }
    for kind in Shape::default().inputs {
        let name = json!(kind).as_str().unwrap().to_owned();
        let own = match kind {
            InputKind::Tick => "",
            InputKind::Pause => "pause resume",
            InputKind::Recount => "add_round drop_round",
            InputKind::Report => "amount distance load movement report step unit",
            InputKind::Attempt => "amount attempt load made step unit",
            InputKind::Metric => "metric value",
            _ => &name,
        };
        assert_eq!(added(Shape::plain().with_inputs([kind])), set(own));
    }
}

#[test]
fn a_shape_leaves_out_what_it_is_told_to() {
    let shape = Shape::default()
        .without_features([Feature::Timers, Feature::Rests, Feature::Amounts, Feature::Options])
        .without_inputs([InputKind::Tick, InputKind::Report, InputKind::Attempt]);
    let left_out =
        set("timer load distance targets vest recovery division class_clock tick report");
    assert!(words(drawn(&Shape::default(), 100)).is_superset(&left_out));
    assert_eq!(&words(drawn(&shape, 100)) & &left_out, set(""));
}

#[test]
fn shrinking_leaves_only_what_a_failure_needs() {
    let has_a_second_interval = |case: &Case| {
        case.play(&mut ()).history().records().any(|record| record.label == "Interval 2")
    };
    let cases = drawn(&Shape::default(), 200).filter(has_a_second_interval);
    let shrunk = Vec::from_iter(cases.take(8).map(|it| it.shrunk(has_a_second_interval)));
    assert_eq!(shrunk.len(), 8);
    for case in shrunk {
        let is_small = case.program.to_string().lines().count() <= 3 && case.inputs.len() <= 3;
        assert!(is_small && has_a_second_interval(&case), "{case:?}");
    }
}
