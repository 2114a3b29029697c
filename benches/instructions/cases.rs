//! What the gate measures.

use std::hint::black_box;

use wodloop::{Input, Load, LoadUnit, Report, Runtime, SharedInput};

use crate::hostile;
use crate::workloads::{self, COMPACT, ENGLISH, LOOP_TYPES, LoopType, Workload};

/// Work that is done this often is not measured on a heap that has never been used.
const TIMES: u64 = 100;

/// How long a run is when it is undone.
const PRESSES: u64 = 100_000;

pub struct Case {
    pub name: String,
    /// What its figure is for.
    pub unit: &'static str,
    /// It calls [`measured`], and gives how many units each such call does.
    pub run: Box<dyn FnOnce() -> u64>,
}

fn case(name: impl Into<String>, unit: &'static str, run: impl FnOnce() -> u64 + 'static) -> Case {
    Case { name: name.into(), unit, run: Box::new(run) }
}

/// Callgrind counts only what runs inside this. Of several calls, the dearest is the figure.
#[inline(never)]
fn measured(work: &mut dyn FnMut()) {
    work();
    black_box(());
}

pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    for (loop_type, name) in LOOP_TYPES.into_iter().zip(["fixed", "rep_scheme", "amrap", "emom"]) {
        // At both lengths, so that a cost which grows with the run fails the gate.
        for rounds in [100, 100_000] {
            let name = format!("next/{name}/{rounds}");
            cases.push(case(name, "a press", move || presses(Workload::new(loop_type, rounds))));
        }
        cases.push(case(format!("next/{name}/unnamed"), "a press", move || {
            presses(Workload { names_the_step: false, ..Workload::new(loop_type, 1000) })
        }));
        cases.push(case(format!("frame/{name}"), "a frame", move || {
            reading(loop_type, workloads::read_frame)
        }));
        cases.push(case(format!("undo/{name}"), "an undo", move || {
            undos(Workload::press, Workload::new(loop_type, PRESSES as usize))
        }));
    }
    cases.extend([
        case("tick", "a tick", ticks),
        case("undo/one_step_emom", "an undo", || undos_of(":06 EMOM Pullups", &[Input::Next])),
        case("undo/nested", "an undo", || {
            undos_of("(100000)\n (2) Dips\n (1) Pullups", &[Input::Next])
        }),
        case("undo/reported", "an undo", || {
            undos_of("(100000) Dips, Pullups", &[Report::reps(5).into(), Input::Next])
        }),
        case("view", "a view", || reading(LoopType::Fixed, |it| drop(black_box(it.view())))),
        case("board", "a board", || reading(LoopType::Fixed, |it| drop(black_box(it.board())))),
        case("save", "a run of 1,000 presses", || {
            reading(LoopType::Fixed, |it| drop(black_box(serde_json::to_string(&it.save()))))
        }),
        case("restore", "a run of 1,000 presses", restore),
        case("fran", "a run from text to score", || {
            repeated(|| drop(black_box(workloads::fran_from_text_to_score())))
        }),
        case("parse/compact", "a byte", || parsing(COMPACT.map(String::from).into())),
        case("parse/strict/long", "a byte", || {
            parsing(vec![untitled(&COMPACT.concat()).repeat(100)])
        }),
        case("print/compact", "a byte", || printing(&COMPACT)),
        case("print/english", "a byte", || printing(&ENGLISH)),
        case("print/long", "a byte", || printing(&[&untitled(&COMPACT.concat()).repeat(100)])),
        case("parse/english", "a byte", || parsing(ENGLISH.map(String::from).into())),
        case("parse/long", "a byte", || parsing(vec![COMPACT.concat().repeat(100)])),
    ]);
    // At both sizes, so that a cost which grows with the program fails the gate.
    for size in [1000, 10_000] {
        cases.push(case(format!("flat/{size}"), "a view and a press", move || {
            through_a_flat_list(size)
        }));
        cases
            .push(case(format!("timed/{size}"), "a view and a tick", move || through_timers(size)));
        cases.push(case(format!("merge/{size}"), "a late input", move || late_merges(size)));
        cases.push(case(format!("back/{size}"), "a back", move || backs(size)));
        cases.push(case(format!("compare/{}", size * 3 / 10), "a line", move || {
            comparing(size as usize * 3 / 10)
        }));
        cases.push(case(format!("keys/{size}"), "a part", move || keys(size)));
        cases.push(case(format!("run_on/{size}"), "a report, scored and added up", move || {
            running_on(size)
        }));
    }
    for &(name, shape) in hostile::SHAPES {
        for kilobytes in [4, 40] {
            cases.push(case(format!("hostile/{name}/{kilobytes}"), "a byte", move || {
                let text = hostile::text(shape, kilobytes * 1000);
                measured(&mut || _ = black_box((wodloop::parse(&text), wodloop::highlight(&text))));
                kilobytes as u64 * 1000
            }));
        }
    }
    cases
}

fn repeated(mut work: impl FnMut()) -> u64 {
    measured(&mut || (0..TIMES).for_each(|_| work()));
    TIMES
}

/// Checks a script against a text of so many `lines`, in which each line has look-alikes close by.
fn comparing(lines: usize) -> u64 {
    let line = |number: usize| {
        format!("{} {}\n", 5 + number % 7, ["dips", "thrusters 95lb", "lunges"][number % 3])
    };
    let text = String::from_iter((0..lines).map(line));
    measured(&mut || {
        assert!(wodloop::compare(&text, &text).is_ok_and(|it| it.left_out.is_empty()))
    });
    lines as u64
}

fn presses(mut workload: Workload) -> u64 {
    measured(&mut || workload.press_through());
    workload.presses
}

/// A run that has had 1,000 presses, and has as many to come.
fn half_done(loop_type: LoopType) -> Runtime {
    let presses: u64 = 1000;
    let mut workload = Workload::new(loop_type, presses as usize);
    (0..presses).for_each(|number| workload.press(number));
    // An interval then has its next step.
    workload.runtime.handle(Input::Tick, presses / 2 * 6000, &mut ());
    workload.runtime
}

fn reading(loop_type: LoopType, read: fn(&Runtime)) -> u64 {
    let runtime = half_done(loop_type);
    repeated(move || read(&runtime))
}

/// Undoes the latest press, at each place from one checkpoint to well past the next.
fn undos(mut press: impl FnMut(&mut Workload, u64), mut workload: Workload) -> u64 {
    for number in 0..PRESSES + 500 {
        press(&mut workload, number);
        if number >= PRESSES {
            measured(&mut || {
                assert!(workload.runtime.handle(Input::Undo, 0, &mut ()).is_applied())
            });
            press(&mut workload, number);
        }
    }
    1
}

/// Like `undos`, with `inputs` each six seconds.
fn undos_of(script: &str, inputs: &[Input]) -> u64 {
    let press = |Workload { runtime, .. }: &mut Workload, number| {
        for input in inputs {
            assert!(runtime.handle(input.clone(), number * 6000 + 1000, &mut ()).is_applied());
        }
    };
    undos(press, Workload::of(script))
}

/// Goes through so many `lines` as `wodloop simulate` does.
fn through_a_flat_list(lines: u64) -> u64 {
    let Workload { mut runtime, .. } = Workload::of(&"5 Dips\n".repeat(lines as usize));
    measured(&mut || {
        for second in 0..lines {
            black_box(runtime.view());
            runtime.handle(Input::Next, second * 1000, &mut ());
        }
    });
    lines
}

/// Goes through so many `lines` with timers, so that each view has a time left.
fn through_timers(lines: u64) -> u64 {
    let Workload { mut runtime, .. } = Workload::of(&":05 Plank\n".repeat(lines as usize));
    measured(&mut || {
        for line in 1..=lines {
            assert!(black_box(runtime.view()).time_left_ms.is_some());
            runtime.handle(Input::Tick, line * 5000, &mut ());
        }
    });
    lines
}

/// After so many merged `presses`, merges pairs of which the earlier comes second.
fn late_merges(presses: u64) -> u64 {
    let Workload { mut runtime, .. } = Workload::of("(100000) Dips, Pullups");
    let mut merge = |id: u64, now: u64| {
        let shared = SharedInput::new(id, id * 1000, Input::Next);
        assert!(runtime.merge(shared, now * 1000, &mut ()).is_applied());
    };
    (1..presses).for_each(|id| merge(id, id));
    for id in (presses..presses + 300).step_by(2) {
        merge(id + 1, id + 1);
        measured(&mut || merge(id, id + 1));
    }
    1
}

/// After so many `presses`, goes back in each step.
fn backs(presses: u64) -> u64 {
    let Workload { mut runtime, .. } = Workload::of("(100000) Dips, Pullups");
    for number in 1..presses + 300 {
        runtime.handle(Input::Next, number * 9000, &mut ());
        if number >= presses {
            measured(&mut || {
                assert!(runtime.handle(Input::Back, number * 9000 + 4000, &mut ()).is_applied())
            });
        }
    }
    1
}

/// So many AMRAPs, each of as many steps, and each with a report that runs on for a round or more.
/// All carry the load of the first.
fn running_on(size: u64) -> u64 {
    let script = format!("({size})\n 0:10 AMRAP\n{}", "  1 Dips\n".repeat(size as usize));
    let Workload { mut runtime, .. } = Workload::of(&script);
    runtime.handle(Report::load(Load::new(10, LoadUnit::Kilograms)).into(), 0, &mut ());
    for number in 0..size {
        let report = Report::reps((size + number) as u32);
        assert!(runtime.handle(report.into(), number * 10_000 + 5000, &mut ()).is_applied());
    }
    runtime.handle(Input::Tick, size * 10_000, &mut ());
    measured(&mut || {
        let all = size * size + size * (size - 1) / 2;
        assert_eq!((runtime.scores()[0].reps, runtime.totals()[0].reps), (all, all));
    });
    size
}

/// The keys of so many `parts`, which share the rounds of one loop.
fn keys(parts: u64) -> u64 {
    let script = format!(
        "(2)\n{}",
        " 0:10 AMRAP 1 Dips\n (1) for load 1 Snatch\n".repeat(parts as usize / 2)
    );
    let Workload { runtime, .. } = Workload::of(&script);
    measured(&mut || assert_eq!(runtime.work_keys().len() as u64, parts));
    parts
}

fn ticks() -> u64 {
    let Workload { mut runtime, mut events, .. } = Workload::new(LoopType::TimeBound, 1);
    repeated(move || {
        events.clear();
        runtime.handle(black_box(Input::Tick), black_box(1), &mut events);
    })
}

fn restore() -> u64 {
    let json = serde_json::to_string(&half_done(LoopType::Fixed).save()).expect("it saves");
    repeated(move || {
        let saved = serde_json::from_str(&json).expect("it was just saved");
        black_box(Runtime::restore(saved).expect("it was just saved"));
    })
}

/// `script` without its titles, of which the strict grammar has only one.
fn untitled(script: &str) -> String {
    script.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect()
}

/// Counts by the bytes that are printed.
fn printing(scripts: &[&str]) -> u64 {
    let parse = |it: &&str| wodloop::parse(it).expect("an example parses").program;
    let programs = Vec::from_iter(scripts.iter().map(parse));
    let print = || programs.iter().map(|it| black_box(it.to_string()).len() as u64).sum();
    measured(&mut || _ = print());
    print()
}

fn parsing(scripts: Vec<String>) -> u64 {
    workloads::parse_all(&scripts);
    measured(&mut || workloads::parse_all(&scripts));
    scripts.concat().len() as u64
}
