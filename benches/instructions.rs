//! The regression gate: instruction counts under valgrind, each with an absolute ceiling.
//! docs/performance.md says how to move one.

mod workloads;

use std::hint::black_box;

use gungraun::{
    Callgrind, EventKind, LibraryBenchmarkConfig, library_benchmark, library_benchmark_group, main,
};
use wodloop::Input;
use workloads::{COMPACT, LoopType, Workload};

const FRANS: u64 = 100;
const TICKS: u64 = 1000;
const COMPACT_BYTES: u64 = {
    let (mut bytes, mut index) = (0, 0);
    while index < COMPACT.len() {
        bytes += COMPACT[index].len() as u64;
        index += 1;
    }
    bytes
};

/// At most `each` instructions, `times` over.
fn ceiling(each: u64, times: u64) -> LibraryBenchmarkConfig {
    let mut config = LibraryBenchmarkConfig::default();
    // glibc raises this threshold when a setup frees a large buffer, and then copies the history
    // to grow it. Pinned at its first value, every workload meets the same allocator.
    config.env("MALLOC_MMAP_THRESHOLD_", "131072");
    config.tool(
        Callgrind::with_args(["--cache-sim=no"]).hard_limits([(EventKind::Ir, each * times)]),
    );
    config
}

// A type's two lengths share one ceiling, so cost that grows with the round breaks it.
const FIXED: u64 = 1160;
const REP_SCHEME: u64 = 1170;
const TIME_BOUND: u64 = 1145;
const INTERVAL: u64 = 1595;

#[library_benchmark(setup = Workload::new)]
#[bench::fixed_100(args = (LoopType::Fixed, 100), config = ceiling(FIXED, 200))]
#[bench::fixed_100_000(args = (LoopType::Fixed, 100_000), config = ceiling(FIXED, 200_000))]
#[bench::rep_scheme_100(args = (LoopType::RepScheme, 100), config = ceiling(REP_SCHEME, 200))]
#[bench::rep_scheme_100_000(args = (LoopType::RepScheme, 100_000), config = ceiling(REP_SCHEME, 200_000))]
#[bench::time_bound_100(args = (LoopType::TimeBound, 100), config = ceiling(TIME_BOUND, 200))]
#[bench::time_bound_100_000(args = (LoopType::TimeBound, 100_000), config = ceiling(TIME_BOUND, 200_000))]
#[bench::interval_100(args = (LoopType::Interval, 100), config = ceiling(INTERVAL, 200))]
#[bench::interval_100_000(args = (LoopType::Interval, 100_000), config = ceiling(INTERVAL, 200_000))]
fn next(mut workload: Workload) -> Workload {
    workload.press_through();
    workload
}

#[library_benchmark(setup = Workload::new)]
#[bench::nothing_due(args = (LoopType::TimeBound, 1), config = ceiling(93, TICKS))]
fn tick(mut workload: Workload) -> Workload {
    for now in 0..TICKS {
        workload.events.clear();
        workload.runtime.handle(black_box(Input::Tick), black_box(now), &mut workload.events);
    }
    workload
}

const PARSE: u64 = 2420;

fn joined(copies: usize) -> Vec<String> {
    vec![COMPACT.concat().repeat(copies)]
}

#[library_benchmark]
#[bench::compact(args = (COMPACT.map(String::from).to_vec()), config = ceiling(PARSE, COMPACT_BYTES))]
#[bench::joined_10_times(args = (joined(10)), config = ceiling(PARSE, 10 * COMPACT_BYTES))]
#[bench::joined_100_times(args = (joined(100)), config = ceiling(PARSE, 100 * COMPACT_BYTES))]
fn parse(scripts: Vec<String>) -> Vec<String> {
    workloads::parse_all(&scripts);
    scripts
}

/// `shape`, with its parts in braces repeated until they fill `bytes` bytes.
fn hostile(shape: &str, bytes: u64) -> String {
    let share = bytes as usize / shape.matches('{').count();
    let parts = shape.split(['{', '}']).zip([false, true].into_iter().cycle());
    parts.map(|(part, repeats)| part.repeat(if repeats { share / part.len() } else { 1 })).collect()
}

/// Defines a benchmark for each shape of text, at two sizes that share a ceiling for each byte.
macro_rules! hostile_shapes {
    ($($name:ident: $shape:literal, $ceiling:literal;)*) => {
        $(
            #[library_benchmark(setup = hostile)]
            #[bench::short(args = ($shape, HOSTILE), config = ceiling($ceiling, HOSTILE))]
            #[bench::ten_times(args = ($shape, 10 * HOSTILE), config = ceiling($ceiling, 10 * HOSTILE))]
            fn $name(text: String) -> String {
                black_box((wodloop::parse(&text).is_ok(), wodloop::highlight(&text).len()));
                text
            }
        )*
        library_benchmark_group!(name = linear, benchmarks = [$($name),*]);
    };
}

const HOSTILE: u64 = 4000;

hostile_shapes! {
    thens: "{5 dips, then }", 5550;
    one_word: "{漢}", 1550;
    open_brackets: "{((3) }", 2800;
    one_list: "{5 dips (a), }", 7800;
    one_name: "{dips and }", 9900;
    choices: "{5 dips | }", 3750;
    amounts: "{Men 95 lb }", 1650;
    sentences: "{Go on. a: }", 8250;
    numbers: "{1-}", 815;
    decoration: "{*a ~b [c](/}", 2450;
    headers: "{3 rounds\n}", 5450;
    idle_headers: "{3 rounds\nWarm-up\n\nFor time\n\n}", 5700;
    modifiers: "{5 dips\nrest 1:00 between rounds\ncap 5\nMen: 95 lb\n}", 5600;
    bare_names: "{foo\n\n}", 11_500;
    lifts: "{squat\n5x5\n}", 12_950;
    labels: "5 dips\n{Rx. }{, }", 9200;
    timed_labels: "{Core 5:00. }{, }", 6500;
    score_lines: "{AMRAP 1\n5 dips\nRest 1:00\nScore is the sum of both parts\n}", 7500;
    long_heading: "# 3 rounds: {5 dips, }\n{5 burpees, }", 8050;
    levels: "{Rx:\n5 dips\nScaled:\n5 rows\nRx+: 9 kg\n}", 9550;
    one_level: "{5 dips\n}{Scaled:\n}", 10_700;
    options: "{3 rounds\n5 dips\nor\n}", 15_100;
    sets: "squat\n{5 @ 60%\nrest 1:00\n}", 7100;
    supersets: "{A1. dips 3x5\n}", 10_400;
    ladders: "{3-2-1 dips\n9-6-3 rows\n}", 8950;
    shared_ladder: "{9-}9\n{Cal row\n}", 4900;
    shared_loads: "3 rounds @ {9-}9\n{5 cleans\n}", 4550;
    commas: "{dips, 4 x 9m, }", 8500;
    windows: "{5 dips\nrest until 9:00\n}", 5400;
    stretches: "{From 0:00-5:00:\n5 dips\nAt 9:00\n}", 4600;
    stages: "cap 1:00\n{5 dips\nIf done in time, add 1:00:\n}", 3400;
    interrupts: "{AMRAP 9\n5 dips\nEvery 1:00, 5 rows\n}", 7400;
    riders: "{5 dips\nIn teams of 2\nIn any order\n}", 6450;
    overviews: "{2 AMRAPs\nAMRAP 1\n5 dips\nRest 1:00\nRepeat\n}", 7000;
    definitions: "{5 dips\nOne foo is 5 dips\n}", 4850;
    warm_ups: "{Warm-up 5 min\n5 dips\n\n}", 6600;
    linked_loads: "{AMRAP 1\n5 DB rows\nrest 1:00\n}DB: 9 kg", 7800;
}

// Repeated, so that the figure is not that of a heap which has never been used.
#[library_benchmark(config = ceiling(111_000, FRANS))]
fn fran() {
    (0..FRANS).for_each(|_| drop(black_box(workloads::fran_from_text_to_score())));
}

library_benchmark_group!(name = gate, benchmarks = [next, tick, parse, fran]);
main!(library_benchmark_groups = [gate, linear]);
