//! Checks the invariants that every run must keep, at any point.

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use crate::{Ending, Input, Record, RecordStatus, Runtime, Status, Step, View};

/// Checks all that wodloop promises of a run as it stands: of its steps, records, view and scores,
/// and that it is the same after saving and restoring.
///
/// # Errors
/// The first promise that is broken, which is a bug in wodloop.
pub fn check_invariants(runtime: &Runtime) -> TestCaseResult {
    let (view, history) = (runtime.view(), runtime.history());
    let (steps, records): (Vec<_>, Vec<_>) =
        (history.steps().collect(), history.records().collect());
    steps_follow_each_other(&steps, &view)?;
    records_nest(&records, &view)?;
    the_view_is_sound(&view)?;
    the_view_says_which_changes_apply(runtime, &view)?;

    let in_frame =
        Vec::from_iter(runtime.frame().movements().map(|it| (it.to_string(), it.reps())));
    let in_view = view.step.iter().flat_map(|step| &step.movements);
    prop_assert_eq!(in_frame, Vec::from_iter(in_view.map(|it| (it.text.clone(), it.reps))));

    let scores = runtime.scores();
    for score in &scores {
        let in_splits: u64 = score.splits.iter().map(|split| split.reps).sum();
        prop_assert!(in_splits <= score.reps, "the splits have more reps than {score:?}");
        prop_assert!(!(score.modified && score.can_be_best), "a modified best: {score:?}");
        prop_assert!(!(score.finished && score.capped), "finished and capped: {score:?}");
        prop_assert!(
            score.time_ms <= Some(view.elapsed_ms),
            "a time that is yet to come: {score:?}"
        );
    }

    let restored =
        Runtime::restore(runtime.save()).map_err(|it| TestCaseError::fail(it.to_string()))?;
    prop_assert_eq!((restored.view(), restored.scores()), (view, scores));
    prop_assert_eq!(Vec::from_iter(restored.history().steps()), steps);
    prop_assert_eq!(Vec::from_iter(restored.history().records()), records);
    prop_assert_eq!(restored.history().spans(), history.spans());
    prop_assert_eq!(restored.totals(), runtime.totals());
    Ok(())
}

fn steps_follow_each_other(steps: &[Step], view: &View) -> TestCaseResult {
    for (step, next) in steps.iter().zip(steps.iter().skip(1)) {
        let is_in_order =
            step.end_ms.is_some_and(|end| step.start_ms <= end && end <= next.start_ms);
        prop_assert!(is_in_order, "steps {} and {} overlap", step.number, next.number);
    }
    for step in steps {
        let Some(earlier) = step.resumes.map(|number| &steps[number as usize - 1]) else {
            continue;
        };
        let was_broken_off = matches!(earlier.ended, Some(Ending::Interrupted | Ending::Cut));
        let names = |step: &Step| Vec::from_iter(step.movements.iter().map(|it| it.name.clone()));
        prop_assert!(
            was_broken_off && names(earlier) == names(step),
            "step {} resumes another",
            step.number
        );
    }
    prop_assert_eq!(view.step.as_ref(), steps.last().filter(|step| step.ended.is_none()));
    Ok(())
}

fn records_nest(records: &[Record], view: &View) -> TestCaseResult {
    for record in records {
        let is_active = record.status == RecordStatus::Active;
        prop_assert!(
            !(is_active && view.status.is_over()),
            "record {} outlives the run",
            record.id
        );
        let Some(parent) = record.parent_id.map(|id| &records[id as usize - 1]) else { continue };
        let is_inside = parent.start_ms <= record.start_ms
            && parent.end_ms.is_none_or(|outer| record.end_ms.is_some_and(|end| end <= outer));
        prop_assert!(is_inside, "record {} is not inside its parent", record.id);
    }
    Ok(())
}

fn the_view_is_sound(view: &View) -> TestCaseResult {
    let is_under_way = matches!(view.status, Status::Running | Status::Paused);
    prop_assert_eq!(view.blocks.is_empty(), !is_under_way);
    prop_assert!((0.0..=1.0).contains(&view.progress), "progress is {}", view.progress);
    prop_assert!(view.remaining_ms.is_none_or(|it| it.as_millis() > 0), "a deadline has not fired");
    let loops = view.blocks.len() - usize::from(view.step.is_some());
    for block in &view.blocks[..loops] {
        let Some(state) = &block.loop_state else {
            return Err(TestCaseError::fail(format!("block {} is doing nothing", block.id)));
        };
        let groups = u64::from(state.groups);
        let cursor = (u64::from(state.position), u64::from(state.rounds));
        prop_assert_eq!(cursor, (state.index % groups, state.index / groups));
    }
    for timer in view.blocks.iter().flat_map(|block| block.timer.iter().chain(&block.cap)) {
        prop_assert!(
            timer.duration_ms.is_none_or(|it| timer.elapsed_ms < it),
            "overdue: {timer:?}"
        );
    }
    Ok(())
}

fn the_view_says_which_changes_apply(runtime: &Runtime, view: &View) -> TestCaseResult {
    let changes = [
        (Input::Extend(1), view.can_extend),
        (Input::AddRound, view.can_add_round),
        (Input::DropRound, view.can_drop_round),
        (Input::Back, view.can_go_back),
    ];
    for (input, is_offered) in changes {
        let outcome = runtime.clone().handle(input.clone(), 0, &mut ());
        prop_assert_eq!(outcome.is_applied(), is_offered, "{:?} is {:?}", input, outcome);
    }
    Ok(())
}
