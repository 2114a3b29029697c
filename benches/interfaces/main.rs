//! Rust's driver for table.py. With `json`, each call also writes what it gives as JSON, and reads
//! any scores from it, which is the least that a call from another language can cost.

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

use serde::Serialize;
use wodloop::{FitSettings, Input, Options, Runtime, Score, SharedInput};

const START: u64 = 1_800_000_000_000;
const PACE: u64 = 20_000;

/// Prints the best time of `work`, for each of its `units`.
fn report<T>(size: &str, feature: &str, units: u64, mut work: impl FnMut() -> T) {
    let (begun, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || begun.elapsed() < Duration::from_millis(300) {
        let start = Instant::now();
        black_box(work());
        times.push(start.elapsed());
    }
    let best = times.into_iter().min().unwrap_or_default();
    println!("{size} {feature} {}", best.as_secs_f64() * 1e6 / units as f64);
}

fn give(is_json: bool, value: impl Serialize) {
    black_box(is_json.then(|| serde_json::to_vec(&value)));
    black_box(value);
}

fn main() {
    let folder = env::var("INPUTS").expect("table.py names a folder");
    let is_json = env::args().any(|it| it == "json");
    for size in ["small", "large"] {
        let read = |kind| fs::read_to_string(format!("{folder}/{size}.{kind}")).unwrap();
        features(size, &read("wod"), &read("scores"), is_json);
    }
}

fn features(size: &str, text: &str, typed: &str, is_json: bool) {
    let (program, options) = (wodloop::parse(text).unwrap().program, Options::default());
    let play = |send: &dyn Fn(&mut Runtime, u64, u64)| {
        let mut run = Runtime::new(program.clone(), options.clone());
        for number in 0.. {
            send(&mut run, number, START + number * PACE);
            if run.status().is_over() {
                break;
            }
        }
        run
    };
    let press = |run: &mut Runtime, _, now| {
        let mut events = Vec::new();
        run.handle(Input::Next, now, &mut events);
        give(is_json, events);
    };
    let screen = |run: &mut Runtime, number, now| {
        press(run, number, now);
        give(is_json, (run.view(), run.board()));
    };
    let merge = |run: &mut Runtime, number, now| {
        let mut events = Vec::new();
        run.merge(SharedInput::new(number, now, Input::Next), now, &mut events);
        give(is_json, events);
    };
    let run = play(&press);
    let (presses, saved) =
        (run.history().steps().len() as u64, serde_json::to_string(&run.save()).unwrap());
    let score = |text: &str| program.score(text, None, &options).unwrap();
    let scores = Vec::from_iter(typed.lines().map(|it| score(it).score));
    let scores_as_json = serde_json::to_string(&scores).unwrap();
    let (history, first) = (run.history(), typed.lines().next().unwrap());

    report(size, "parse", 1, || give(is_json, wodloop::parse(text).unwrap().program));
    report(size, "print", 1, || program.to_string());
    report(size, "plan", 1, || give(is_json, program.plan(&options)));
    report(size, "press", presses, || play(&press));
    report(size, "screen", presses, || play(&screen));
    report(size, "questions", 1, || give(is_json, run.questions()));
    report(size, "scores", 1, || give(is_json, run.scores()));
    report(size, "typed", 1, || give(is_json, score(first)));
    report(size, "places", 1, || {
        let read: Option<Vec<Score>> =
            is_json.then(|| serde_json::from_str(&scores_as_json).unwrap());
        give(is_json, wodloop::places(read.as_ref().unwrap_or(&scores)).unwrap());
    });
    report(size, "history", 1, || {
        give(is_json, (Vec::from_iter(history.steps()), Vec::from_iter(history.records())));
    });
    report(size, "save", 1, || serde_json::to_string(&run.save()));
    report(size, "restore", 1, || Runtime::restore(serde_json::from_str(&saved).unwrap()).unwrap());
    report(size, "merge", presses, || play(&merge));
    report(size, "export", 1, || run.to_fit(&FitSettings::default()).unwrap());
}
