//! Wall-clock figures, and the two original budgets. The gate is benches/instructions.

mod workloads;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use wodloop::{Input, Runtime};
use workloads::{COMPACT, ENGLISH, LOOP_TYPES, LoopType, Workload};

const ROUNDS: usize = 1000;

/// A budget holds if it is met in any one of this many tries, so a hiccup cannot fail it.
const TRIES: usize = 9;

fn parsing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parse");
    for (name, scripts) in [("compact", &COMPACT[..]), ("english", &ENGLISH)] {
        group.throughput(Throughput::Bytes(scripts.concat().len() as u64));
        group.bench_function(name, |bencher| bencher.iter(|| workloads::parse_all(scripts)));
    }
    group.finish();
    criterion.bench_function("fran from text to score", |bencher| {
        bencher.iter(workloads::fran_from_text_to_score)
    });
}

fn stepping(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("2000 nexts");
    group.throughput(Throughput::Elements(2 * ROUNDS as u64));
    for loop_type in LOOP_TYPES {
        let workload = Workload::new(loop_type, ROUNDS);
        group.bench_function(format!("{loop_type:?}"), |bencher| {
            bencher.iter_batched_ref(
                || workload.clone(),
                Workload::press_through,
                BatchSize::SmallInput,
            );
        });
    }
    group.bench_function("bare loop", |bencher| {
        bencher.iter(|| bare_loop(black_box(2), ROUNDS as u32))
    });
}

/// The floor: a fixed loop's events from `%` and `/` alone, with no machines and no history.
fn bare_loop(groups: u32, rounds: u32) {
    let mut events: Vec<(&str, u32, u32)> = Vec::with_capacity(16);
    for index in 1..=groups * rounds {
        let (at, position, completed) = (index * 1000, index % groups, index / groups);
        events.clear();
        events.push(("block:complete", at, index));
        if completed == rounds {
            let ending =
                ["rounds:complete", "children:complete", "block:complete", "status:changed"];
            events.extend(ending.map(|name| (name, at, completed)));
        } else {
            events.extend((position == 0).then_some(("rounds:changed", at, completed + 1)));
            events.push(("step:started", at, index + 1));
        }
        black_box(&events);
    }
}

fn replaying(criterion: &mut Criterion) {
    let mut bench = |name: &str, runtime: &Runtime, input: Input, now: u64| {
        let handle = |runtime: &mut Runtime| {
            assert!(runtime.handle(input.clone(), now, &mut ()).is_applied())
        };
        criterion.bench_function(name, |bencher| {
            bencher.iter_batched_ref(|| runtime.clone(), handle, BatchSize::SmallInput)
        });
    };
    bench(
        "catch up 1000 intervals",
        &Workload::new(LoopType::Interval, ROUNDS).runtime,
        Input::Tick,
        6_000_000,
    );
    let mut finished = Workload::new(LoopType::Fixed, ROUNDS);
    finished.press_through();
    bench("undo after 2000 nexts", &finished.runtime, Input::Undo, 0);
    let saved = finished.runtime.save();
    criterion.bench_function("restore 2000 nexts", |bencher| {
        bencher.iter_batched(
            || saved.clone(),
            |saved| Runtime::restore(saved).expect("it was just saved"),
            BatchSize::SmallInput,
        );
    });
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The loop state at index 1000, with all the rest of the view, in under 0.1 ms.
fn state_budget(criterion: &mut Criterion) {
    let mut workload = Workload::new(LoopType::Fixed, ROUNDS);
    (0..1000).for_each(|number| workload.press(number));
    let view = || drop(black_box(workload.runtime.view()));
    criterion.bench_function("frame at index 1000", |bencher| {
        bencher.iter(|| workloads::read_frame(&workload.runtime))
    });
    criterion.bench_function("view at index 1000", |bencher| bencher.iter(view));
    let best = (0..TRIES).map(|_| timed(view)).min().unwrap_or_default();
    within_budget("state calculation", best, Duration::from_micros(100));
}

/// Every `next` of 1000 rounds in under 1 ms. Each press counts with its own best try.
fn next_budget(_: &mut Criterion) {
    for loop_type in LOOP_TYPES {
        let mut best = vec![Duration::MAX; 2 * ROUNDS];
        for _ in 0..TRIES {
            let mut workload = Workload::new(loop_type, ROUNDS);
            for (number, best) in (0..).zip(&mut best) {
                *best = timed(|| workload.press(number)).min(*best);
            }
        }
        let slowest = best.into_iter().max().unwrap_or_default();
        within_budget(&format!("slowest next, {loop_type:?}"), slowest, Duration::from_millis(1));
    }
}

/// `cargo test --benches` also runs this file, unoptimised, and no test may depend on time.
fn within_budget(name: &str, taken: Duration, budget: Duration) {
    println!("budget: {name}: {taken:?} of {budget:?}");
    assert!(
        taken < budget || !std::env::args().any(|arg| arg == "--bench"),
        "{name} is over budget"
    );
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = parsing, stepping, replaying, state_budget, next_budget
}
criterion_main!(benches);
