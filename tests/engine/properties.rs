//! Invariants over generated programs and inputs. `PROPTEST_CASES` makes a longer run.

use std::collections::HashMap;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestError, TestRunner};
use wodloop::program::{Loop, Repeat, Statement};
use wodloop::strategies::{Case, Shape};
use wodloop::{
    BlockKind, Ending, Event, EventKind, HostTime, Input, RecordKind, RecordStatus, Runtime,
    SavedRun, Status, strategies,
};

use crate::{reloaded, visible};

fn play(case: &Case) -> (Runtime, Vec<Event>) {
    let mut events = Vec::new();
    (case.play(&mut events), events)
}

/// The same run, with a tick for each input that is not to be kept.
fn keeping(mut case: Case, keep: impl Fn(&Input) -> bool) -> Case {
    case.inputs.iter_mut().filter(|(input, _)| !keep(input)).for_each(|it| it.0 = Input::Tick);
    case
}

/// The same run, with no time earlier than the one before it.
fn in_order(mut case: Case) -> Case {
    let mut seen = HostTime::from_millis(0);
    for (_, now) in &mut case.inputs {
        seen = seen.max(*now);
        *now = seen;
    }
    case
}

fn end(case: &Case) -> u64 {
    case.inputs.iter().map(|(_, now)| now.as_millis()).max().unwrap_or(0)
}

fn cases() -> impl Strategy<Value = Case> {
    strategies::case(&Shape::default())
}

pub fn search<S: Strategy>(
    strategy: S,
    property: impl Fn(S::Value) -> TestCaseResult,
) -> Result<(), TestError<S::Value>> {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(21_15_09);
    }
    TestRunner::new(config).run(&strategy, property)
}

#[track_caller]
fn check(property: impl Fn(Case) -> TestCaseResult) {
    search(cases(), property).unwrap_or_else(|failure| panic!("{failure}"));
}

fn same<T: PartialEq + Debug>(left: T, right: T) -> TestCaseResult {
    prop_assert_eq!(left, right);
    Ok(())
}

/// Walks the stack and the statements side by side.
fn rounds_follow_the_index(case: Case) -> TestCaseResult {
    let root = match &case.program.to_workout().statements[..] {
        [Statement::Loop(only)] => only.clone(),
        statements => Loop::new(Repeat::Once, statements.to_vec()),
    };
    let (mut runtime, mut indexes) = (case.runtime(), HashMap::new());
    let mut is_recounted = false;
    for (input, now) in case.inputs {
        if matches!(input, Input::Undo | Input::Back) {
            indexes.clear();
        }
        is_recounted |= matches!(input, Input::AddRound | Input::DropRound);
        runtime.handle(input, now, &mut ());
        let view = runtime.view();
        let (mut looped, mut reps) = (&root, None);
        for block in &view.blocks {
            same(block.context.reps, reps)?;
            same(block.loop_state.is_none(), block.kind == BlockKind::Step)?;
            let Some(state) = &block.loop_state else { break };
            let groups = looped.body.len() as u64;
            same(
                (u64::from(state.position), u64::from(state.rounds)),
                (state.index % groups, state.index / groups),
            )?;
            prop_assert!(indexes.insert(block.id, state.index) <= Some(state.index));

            if state.phase == wodloop::Phase::Interrupted {
                break;
            }
            let round =
                state.rounds.saturating_sub((state.phase == wodloop::Phase::Resting).into());
            match &looped.repeat {
                Repeat::Rounds(_) if is_recounted => {
                    prop_assert!(state.total_rounds > Some(state.rounds))
                }
                Repeat::Rounds(count) => same(state.total_rounds, Some(*count))?,
                Repeat::Scheme(scheme) => {
                    reps = scheme.get(round as usize).or(scheme.last()).copied()
                }
                _ => {}
            }
            reps = looped.growth.map(|it| it.first + it.step * round).or(reps);
            same(state.reps, reps)?;
            if let Statement::Loop(child) = &looped.body[state.position as usize] {
                looped = child;
            }
        }
        prop_assert!((0.0..=1.0).contains(&view.progress));
    }
    Ok(())
}

#[test]
fn position_rounds_and_reps_follow_the_index() {
    check(rounds_follow_the_index);
}

#[test]
fn the_legacy_switch_breaks_the_rounds_property() {
    let legacy = cases().prop_map(|mut case| {
        case.options.use_new_loop_behavior = false;
        case
    });
    assert!(matches!(
        search(legacy.no_shrink(), rounds_follow_the_index),
        Err(TestError::Fail(..))
    ));
}

#[test]
fn the_exported_invariants_hold_after_every_input() {
    check(|case| {
        let mut runtime = case.runtime();
        case.inputs.into_iter().try_for_each(|(input, now)| {
            runtime.handle(input, now, &mut ());
            strategies::check_invariants(&runtime)
        })
    });
}

#[test]
fn ticks_change_nothing_but_tick_events_and_cues() {
    check(|case| {
        let mut sparse = in_order(case);
        let end = (Input::Tick, end(&sparse).into());
        sparse.inputs.retain(|(input, _)| *input != Input::Tick);
        sparse.inputs.push(end);

        // This host wakes for every deadline, and so hears every cue that the list promised.
        let (mut eager, mut eager_events) = (sparse.runtime(), Vec::new());
        for (input, now) in &sparse.inputs {
            let promised = Vec::from_iter(eager.cues().take_while(|cue| cue.host_time <= *now));
            let mut heard = Vec::new();
            while let Some(due) = eager.next_deadline().filter(|due| due <= now) {
                eager.handle(Input::Tick, due, &mut |event: Event| {
                    if let EventKind::Cue { kind, .. } = event.kind {
                        heard.push((event.at_ms, due, kind));
                    }
                    eager_events.push(event);
                });
                prop_assert!(eager.next_deadline() != Some(due));
            }
            same(heard, promised.iter().map(|it| (it.at_ms, it.host_time, it.kind)).collect())?;
            eager.handle(input.clone(), *now, &mut eager_events);
        }
        let (lazy, lazy_events) = play(&sparse);
        let essential = |mut events: Vec<Event>| {
            events.retain(|it| {
                !matches!(it.kind, EventKind::TimerTick { .. } | EventKind::Cue { .. })
            });
            events
        };
        same((visible(&eager), essential(eager_events)), (visible(&lazy), essential(lazy_events)))
    });
}

#[test]
fn a_pause_changes_nothing_on_the_workout_clock() {
    check(|case| {
        let plain = in_order(keeping(case, |input| !matches!(input, Input::Pause | Input::Resume)));
        let mut paused = Case::new(plain.program.clone(), plain.options.clone(), Vec::new());
        for ((input, now), lost) in plain.inputs.iter().zip((0..).step_by(7777)) {
            let (before, after) =
                ((now.as_millis() + lost).into(), (now.as_millis() + lost + 7777).into());
            paused.inputs.extend([
                (Input::Pause, before),
                (Input::Resume, after),
                (input.clone(), after),
            ]);
        }
        // A run that an undo reopens has run through the pauses that it had ignored.
        let (plain, paused) =
            (keeping(plain, |it| *it != Input::Undo), keeping(paused, |it| *it != Input::Undo));
        let on_the_clock = |(runtime, _): (Runtime, _)| {
            let history = runtime.history();
            (
                runtime.elapsed(),
                Vec::from_iter(history.steps()),
                Vec::from_iter(history.records()),
                runtime.scores(),
            )
        };
        same(on_the_clock(play(&paused)), on_the_clock(play(&plain)))
    });
}

#[test]
fn a_press_and_its_undo_equal_no_press() {
    check(|case| {
        let mut runtime = case.runtime();
        for (input, now) in in_order(case).inputs {
            for press in
                [Input::Next, Input::Stop, Input::Penalty, Input::FinishPart, Input::SkipPart]
                    .into_iter()
                    .filter(|_| runtime.status() != Status::Ready)
            {
                let (mut pressed, mut untouched) = (runtime.clone(), runtime.clone());
                if pressed.handle(press, now, &mut ()).is_applied() {
                    prop_assert!(
                        pressed.handle(Input::Undo, now.as_millis() + 5000, &mut ()).is_applied()
                    );
                    untouched.handle(Input::Tick, now.as_millis() + 5000, &mut ());
                    same((pressed.view(), pressed.save()), (untouched.view(), untouched.save()))?;
                }
            }
            runtime.handle(input, now, &mut ());
        }
        Ok(())
    });
}

#[test]
fn saving_and_restoring_anywhere_changes_nothing() {
    check(|case| {
        let (mut nomad, mut events) = (case.runtime(), Vec::new());
        for (input, now) in &case.inputs {
            nomad.handle(input.clone(), *now, &mut events);
            nomad =
                Runtime::restore(SavedRun::from_bytes(&nomad.save().to_bytes()).unwrap()).unwrap();
        }
        let (settled, settled_events) = play(&case);
        same((visible(&reloaded(&nomad)), events), (visible(&settled), settled_events))
    });
}

#[test]
fn an_ignored_input_is_only_a_tick() {
    check(|case| {
        let mut runtime = case.runtime();
        for (input, now) in case.inputs {
            let mut ticked = runtime.clone();
            if !runtime.handle(input, now, &mut ()).is_applied() {
                ticked.handle(Input::Tick, now, &mut ());
                same((runtime.view(), runtime.save()), (ticked.view(), ticked.save()))?;
            }
        }
        Ok(())
    });
}

/// The engine itself asserts, in debug builds, that its arena holds exactly the stack.
#[test]
fn events_pair_up_with_records_and_blocks() {
    check(|case| {
        let mut case = keeping(case, |input| !matches!(input, Input::Undo | Input::Back));
        case.inputs.push((Input::Abort, end(&case).into()));
        let (runtime, events) = play(&case);
        let records = Vec::from_iter(runtime.history().records());
        same(runtime.view().blocks, Vec::new())?;
        prop_assert!(records.iter().all(|it| it.status != RecordStatus::Active));

        let (mut popped, mut ended_loops) = (Vec::new(), Vec::new());
        for event in &events {
            match event.kind {
                EventKind::BlockComplete { block_id, .. } => popped.push(block_id),
                EventKind::RoundsComplete { block_id, rounds, ended, .. } => {
                    ended_loops.push(block_id);
                    let own = Vec::from_iter(records.iter().filter(|it| it.block_id == block_id));
                    let changes = events.iter().filter(|it| matches!(it.kind, EventKind::RoundsChanged { block_id: id, .. } if id == block_id));
                    let changes = Vec::from_iter(changes.map(|it| it.at_ms));
                    prop_assert!(changes.iter().all(|&at| own.iter().any(|it| it.start_ms == at)));
                    if own[0].kind == RecordKind::Round {
                        // An AMRAP that continues may begin in a later round, and says so.
                        let later = Vec::from_iter(own[1..].iter().map(|it| it.start_ms));
                        let began = [&[own[0].start_ms], &later[..]].concat();
                        let first: u32 = own[0].label["Round ".len()..].parse().unwrap();
                        same(changes, if first > 1 { began } else { later })?;
                        let rounds = rounds + 1 - first;
                        // `finish_part` may complete the open round, which the event leaves out.
                        let pressed = own.len()
                            - usize::from(ended == Ending::Finished && own.len() > rounds as usize);
                        same(
                            own[..pressed]
                                .iter()
                                .filter(|it| it.status == RecordStatus::Completed)
                                .count(),
                            rounds as usize,
                        )?;
                        prop_assert!(ended != Ending::Done || own.len() == rounds as usize);
                    }
                }
                _ => {}
            }
        }
        popped.sort_unstable();
        same(popped.clone(), (1..=popped.len() as u32).collect())?;
        prop_assert!(
            records
                .iter()
                .all(|it| ended_loops.iter().filter(|&&id| id == it.block_id).count() == 1)
        );
        Ok(())
    });
}

#[test]
fn the_upcoming_step_is_the_one_that_comes() {
    check(|case| {
        let (mut runtime, _) = play(&case);
        let view = runtime.view();
        let is_untimed =
            |step: &wodloop::Step| matches!(step.timer, None | Some(wodloop::Timer::CountUp(_)));
        let begun = runtime.history().steps().len() as u32;
        if view.status == Status::Ready || view.step.as_ref().is_some_and(is_untimed) {
            runtime.handle(Input::Next, end(&case), &mut ());
        }
        runtime.handle(Input::Resume, end(&case), &mut ());
        runtime.handle(Input::Tick, end(&case) + 100_000, &mut ());
        let outline = |step: wodloop::Step| (step.number, step.start_ms, step.rounds, step.text);
        same(view.upcoming.map(outline), runtime.history().step(begun + 1).map(outline))
    });
}
