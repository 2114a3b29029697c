//! Memory and work, by counting. benches/instructions.rs counts instructions.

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
        let mut allocating = Vec::new();
        for number in 1..=2000 {
            let mut events = 0;
            let allocations = measure(|| events = press(&mut runtime, number)).count_total;
            assert!(events <= 8 && allocations <= 3, "{script:.20}: press {number}");
            allocating.extend((allocations > 0).then_some(number));
        }
        // Three lists that grow by half each grow at most twice as their length doubles.
        assert!(allocating.iter().filter(|&&number| number > 1000).count() <= 6, "{allocating:?}");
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
fn history_takes_at_most_128_bytes_a_step() {
    // One step a round is the worst case, as each step then has a record too.
    let mut runtime = started("(100000) Pullups");
    let (mut bytes, mut worst) = (0, 0);
    for number in 1..=20_000 {
        bytes += measure(|| _ = press(&mut runtime, number)).bytes_current;
        worst = worst.max(if number < 100 { 0 } else { bytes / number as i64 });
    }
    println!("history per step: {worst} bytes at worst");
    assert!(worst <= 128, "{worst}");
}

#[test]
fn a_live_fran_takes_about_2_kib() {
    let mut fran = None;
    let usage = measure(|| {
        let runtime = fran.insert(started("(21-15-9) Thrusters 95lb, Pullups"));
        (1..=6).for_each(|number| _ = press(runtime, number));
    });
    println!("heap of Fran after its last press: {} bytes", usage.bytes_current);
    assert!(usage.bytes_current <= 2150, "{usage:?}");
}

#[test]
fn looking_ahead_costs_the_same_at_any_round() {
    let mut runtime = started("(5000) :02 EMOM Pullups, Pushups");
    let mut cost_at = |number: u64| {
        runtime.handle(Input::Tick, number * 2000, &mut ());
        measure(|| drop((runtime.view(), runtime.cues().nth(20)))).bytes_total
    };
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
