//! What the gate measures.

use std::hint::black_box;

use wodloop::{Input, Runtime};

use crate::hostile;
use crate::workloads::{self, COMPACT, ENGLISH, LOOP_TYPES, LoopType, Workload};

/// Work that is done this often is not measured on a heap that has never been used.
const TIMES: u64 = 100;

/// How many units the work does, and the work.
type Ready = (u64, Box<dyn FnMut()>);

pub struct Case {
    pub name: String,
    /// What its figure is for.
    pub unit: &'static str,
    pub set_up: Box<dyn FnOnce() -> Ready>,
}

fn case(
    name: impl Into<String>,
    unit: &'static str,
    set_up: impl FnOnce() -> Ready + 'static,
) -> Case {
    Case { name: name.into(), unit, set_up: Box::new(set_up) }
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
        cases.push(case(format!("undo/{name}"), "an undo", move || undo(loop_type)));
    }
    cases.extend([
        case("tick", "a tick", ticks),
        case("undo/in_a_row", "an undo", undos),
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
        case("parse/english", "a byte", || parsing(ENGLISH.map(String::from).into())),
        case("parse/long", "a byte", || parsing(vec![COMPACT.concat().repeat(100)])),
    ]);
    for &(name, shape) in hostile::SHAPES {
        for kilobytes in [4, 40] {
            cases.push(case(format!("hostile/{name}/{kilobytes}"), "a byte", move || {
                let text = hostile::text(shape, kilobytes * 1000);
                let read =
                    move || _ = black_box((wodloop::parse(&text), wodloop::highlight(&text)));
                (kilobytes as u64 * 1000, Box::new(read))
            }));
        }
    }
    cases
}

fn repeated(mut work: impl FnMut() + 'static) -> Ready {
    (TIMES, Box::new(move || (0..TIMES).for_each(|_| work())))
}

fn presses(mut workload: Workload) -> Ready {
    (workload.presses, Box::new(move || workload.press_through()))
}

/// A run that has had so many `presses`, and has as many to come.
fn half_done(loop_type: LoopType, presses: u64) -> Runtime {
    let mut workload = Workload::new(loop_type, presses as usize);
    (0..presses).for_each(|number| workload.press(number));
    // An interval then has its next step.
    workload.runtime.handle(Input::Tick, presses / 2 * 6000, &mut ());
    workload.runtime
}

fn reading(loop_type: LoopType, read: fn(&Runtime)) -> Ready {
    let runtime = half_done(loop_type, 1000);
    repeated(move || read(&runtime))
}

/// The dearest one: the last before a checkpoint, which is taken every 140 presses.
fn undo(loop_type: LoopType) -> Ready {
    let mut runtime = half_done(loop_type, 100_098);
    (1, Box::new(move || assert!(runtime.handle(Input::Undo, 0, &mut ()).is_applied())))
}

/// Their mean, which sees a change in the spacing of checkpoints wherever that puts the dearest.
fn undos() -> Ready {
    let mut runtime = half_done(LoopType::Fixed, 100_000);
    let mut undo = move || assert!(runtime.handle(Input::Undo, 0, &mut ()).is_applied());
    (1000, Box::new(move || (0..1000).for_each(|_| undo())))
}

fn ticks() -> Ready {
    let Workload { mut runtime, mut events, .. } = Workload::new(LoopType::TimeBound, 1);
    repeated(move || {
        events.clear();
        runtime.handle(black_box(Input::Tick), black_box(1), &mut events);
    })
}

fn restore() -> Ready {
    let json = serde_json::to_string(&half_done(LoopType::Fixed, 1000).save()).expect("it saves");
    repeated(move || {
        let saved = serde_json::from_str(&json).expect("it was just saved");
        black_box(Runtime::restore(saved).expect("it was just saved"));
    })
}

fn parsing(scripts: Vec<String>) -> Ready {
    workloads::parse_all(&scripts);
    (scripts.concat().len() as u64, Box::new(move || workloads::parse_all(&scripts)))
}
