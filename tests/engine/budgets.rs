//! Memory and work, by counting. benches/instructions counts instructions.

use std::fmt::Write as _;

use allocation_counter::measure;
use wodloop::{Event, Input, Runtime, Status, limits};

use crate::runtime;

/// A loop of each type with `rounds` rounds of two steps, or time for them.
fn loops(rounds: usize) -> [String; 4] {
    let scheme = vec!["5"; rounds].join("-");
    [
        format!("({rounds})"),
        format!("({scheme})"),
        "160:00:00 AMRAP".into(),
        format!("({rounds}) :02 EMOM"),
    ]
    .map(|header| format!("{header} Pullups, Pushups"))
}

fn press(runtime: &mut Runtime, number: u64) -> usize {
    let mut events = 0;
    assert!(
        runtime.handle(Input::Next, number * 1000 - 1, &mut |_: Event| events += 1).is_applied()
    );
    events
}

fn started(script: &str) -> Runtime {
    let mut runtime = runtime(script);
    runtime.handle(Input::Start, 0, &mut ());
    runtime
}

#[test]
fn a_next_allocates_only_when_history_grows() {
    for script in loops(1000) {
        let mut runtime = started(&script);
        let is_allocating = |&number: &u64| {
            let mut events = 0;
            let allocations = measure(|| events = press(&mut runtime, number)).count_total;
            assert!(events <= 8 && allocations <= 9, "{script:.20}: press {number}");
            allocations > 0 && number > 1000
        };
        // Steps, records and the log grow by chunks of 32, and there is a checkpoint for 120 presses.
        let allocating = Vec::from_iter((1..=2000).filter(is_allocating));
        assert!(allocating.len() <= 1000 / 32 * 5 / 2 + 1000 / 120 + 2, "{allocating:?}");
    }
}

#[test]
fn a_frame_allocates_nothing() {
    for script in loops(3).into_iter().chain([crate::monday().to_string()]) {
        let mut runtime = started(&script);
        for number in 1..=30 {
            let mut text = String::with_capacity(500);
            let usage = measure(|| {
                let frame = runtime.frame();
                write!(text, "{}", frame.clock_ms).unwrap();
                frame.round.iter().for_each(|round| write!(text, " {round}").unwrap());
                frame.movements().for_each(|it| write!(text, " {it}").unwrap());
            });
            assert_eq!(usage.count_total, 0, "{text}");
            runtime.handle(Input::Next, number * 1000, &mut ());
        }
    }
}

#[test]
fn a_run_leaks_nothing() {
    for script in loops(1000) {
        let usage = measure(|| {
            let mut runtime = started(&script);
            (1..=2000).for_each(|number| _ = press(&mut runtime, number));
            runtime.handle(Input::Undo, 0, &mut ());
        });
        assert_eq!((usage.count_current, usage.bytes_current), (0, 0));
    }
}

#[test]
fn history_takes_at_most_64_bytes_a_step() {
    // One step a round is the worst case, as each step then has a record too.
    for script in loops(30_000).map(|it| it.replace(", Pushups", "").replace(":02", ":01")) {
        let mut runtime = started(&script);
        let (mut bytes, mut worst) = (0, 0);
        for number in 1..=20_000 {
            bytes += measure(|| _ = press(&mut runtime, number)).bytes_current;
            worst = worst.max(if number < 500 { 0 } else { bytes / number as i64 });
        }
        println!("history per step: {worst} bytes at worst");
        assert!(worst <= 64, "{script:.20}: {worst}");
    }
}

#[test]
fn a_live_fran_takes_about_2_kib() {
    let mut fran = None;
    let usage = measure(|| {
        let runtime = fran.insert(started("(21-15-9) Thrusters 95lb, Pullups"));
        (1..=6).for_each(|number| _ = press(runtime, number));
    });
    println!("heap of Fran after its last press: {} bytes", usage.bytes_current);
    assert!(usage.bytes_current <= 2110, "{usage:?}");
}

#[test]
fn looking_ahead_costs_the_same_at_any_round() {
    let mut runtime = started("(5000) :02 EMOM Pullups, Pushups");
    let mut cost_at = |number: u64| {
        runtime.handle(Input::Tick, number * 2000, &mut ());
        measure(|| drop((runtime.view(), runtime.cues().nth(20)))).bytes_total
    };
    // The first view also works out how long the program's statements take.
    cost_at(1);
    assert_eq!(cost_at(1000), cost_at(4000));
}

#[test]
fn a_run_is_aborted_at_the_limit_on_history() {
    let program = wodloop::parse("(1000000) :01 Row").unwrap().program;
    let mut runtime = Runtime::new(program, wodloop::Options::default());
    runtime.handle(Input::Start, 0, &mut ());
    runtime.handle(Input::Tick, u64::MAX, &mut ());
    let history = runtime.history();
    assert_eq!(runtime.status(), Status::Aborted);
    assert_eq!(history.steps().len() + history.records().len(), limits::HISTORY as usize);
}
