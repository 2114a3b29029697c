//! Tests the durations that a plan and a view predict against what the machines then do.

use proptest::prelude::*;

use super::seeded;
use crate::strategies::{self, Shape};
use crate::{Input, Millis, Runtime, Status, Timer, limits};

/// Goes on from the time `now` as an athlete who skips no timer, and takes each of `paces` in turn
/// over the other steps. It gives the workout clock at the end, unless that is too far off.
fn work_out(mut runtime: Runtime, mut now: u64, paces: &[u64]) -> Option<Millis> {
    runtime.handle(
        if runtime.status() == Status::Ready { Input::Start } else { Input::Resume },
        now,
        &mut (),
    );
    for &pace in paces.iter().cycle().take(2000) {
        let (step, deadline) = (runtime.frame().step, runtime.view().remaining_ms);
        let timer = step.and_then(|it| runtime.history().step(it)).map(|it| it.timer);
        let deadline = deadline.map_or(u64::MAX, |it| it.as_millis().into());
        let waits = matches!(timer, Some(None | Some(Timer::CountUp(_))));
        match step.filter(|_| waits && pace < deadline) {
            _ if runtime.status().is_over() => return Some(runtime.elapsed()),
            Some(step) => {
                now += pace;
                runtime.handle(Input::NextFor(step), now, &mut ());
            }
            None => {
                now += deadline;
                runtime.handle(Input::Tick, now, &mut ());
            }
        }
    }
    None
}

fn paces() -> impl Strategy<Value = Vec<u64>> {
    proptest::collection::vec(proptest::sample::select(&[0, 1, 5000, 30_000, 1_000_000][..]), 1..4)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_run_lasts_as_long_as_its_plan_says(program in strategies::program(), options in strategies::options(), paces in paces()) {
        let duration = program.plan(&options).duration;
        let ready = Runtime::new(program.clone(), options.clone());
        prop_assert_eq!(ready.view().time_left_ms, duration.most_ms.filter(|&it| it == duration.least_ms));
        if let Some(end) = work_out(ready, 0, &paces) {
            let is_within = duration.least_ms <= end && duration.most_ms.is_none_or(|it| end <= it);
            prop_assert!(is_within, "{end} is not {duration}, for {options:?} and\n{program}");
        }
    }

    #[test]
    fn a_run_ends_when_its_view_says(case in strategies::case(&Shape::default().with_depth(2)), paces in paces()) {
        let (mut runtime, mut now) = (case.runtime(), 0);
        for (input, at) in &case.inputs {
            now = now.max(at.as_millis());
            runtime.handle(input.clone(), now, &mut ());
            let Some(left) = runtime.view().time_left_ms else { continue };
            let end = work_out(runtime.clone(), now, &paces);
            prop_assert!(end.is_none_or(|it| it.since(runtime.elapsed()) == left), "{end:?} is not {left} after {}", runtime.elapsed());
        }
    }

    #[test]
    fn a_plan_of_one_length_has_a_time_left_throughout(program in strategies::program_of(&Shape::default().with_depth(2)), options in strategies::options()) {
        let mut runtime = Runtime::new(program.clone(), options);
        let Some(length) = runtime.view().time_left_ms.filter(|&it| it < limits::LONGEST_TIME) else { return Ok(()) };
        runtime.handle(Input::Start, 0, &mut ());
        for now in (0..length.as_millis()).step_by(2500).take(200) {
            runtime.handle(Input::Tick, u64::from(now), &mut ());
            prop_assert_eq!(runtime.view().time_left_ms, Some(length.since(runtime.elapsed())), "\n{}", program);
        }
    }
}
