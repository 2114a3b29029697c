//! Any inputs, on any script, leave a run that restores to itself.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wodloop::{Attempt, Input, Load, LoadUnit, Metric, Options, Report, Runtime};

const DEFAULT_SCRIPT: &str = include_str!("../../tests/fixtures/every-feature.wod");

// Each pair of bytes is an input and a wait. A script may follow them, after a zero byte.
fuzz_target!(|bytes: &[u8]| {
    let (inputs, script) =
        bytes.split_at(bytes.iter().position(|&it| it == 0).unwrap_or(bytes.len()));
    let script = script.get(1..).map_or(Ok(DEFAULT_SCRIPT), str::from_utf8).unwrap_or_default();
    let Ok(parsed) = wodloop::parse(script) else { return };
    let mut runtime = Runtime::new(parsed.program, Options::default());
    let mut now: u64 = 0;
    for &[code, wait] in inputs.as_chunks().0 {
        now = now.saturating_add_signed((i64::from(wait) - 8) * 500);
        runtime.handle(input(code), now, &mut ());
        assert!((0.0..=1.0).contains(&runtime.view().progress));
    }
    let restored = Runtime::restore(runtime.save()).expect("a run restores");
    assert_eq!((restored.view(), restored.scores()), (runtime.view(), runtime.scores()));
    assert_eq!(restored.totals(), runtime.totals());
    assert!(restored.cues().take(16).eq(runtime.cues().take(16)));
});

fn input(code: u8) -> Input {
    let number = u32::from(code / 16);
    match code % 16 {
        0 => Input::Start,
        1 => Input::Tick,
        2 => Input::Pause,
        3 => Input::Resume,
        4 => Input::FinishRound,
        5 => Input::Stop,
        6 => Input::Abort,
        7 => Input::Undo,
        8 => Input::NextFor(number),
        9 => Report::reps(number).into(),
        10 => Report::reps(3).for_step(number).for_movement(number % 3).into(),
        11 => Report::load(Load::new(u16::from(code), LoadUnit::Pounds)).into(),
        12 => Metric::new("hr", number.into()).into(),
        13 if number < 8 => Input::Penalty,
        13 if number < 10 => Input::FinishPart,
        13 if number < 12 => Input::SkipPart,
        14 if number < 2 => Attempt::made(Load::new(u16::from(code), LoadUnit::Unstated)).into(),
        14 if number < 4 => Attempt::missed(Load::new(100, LoadUnit::Kilograms)).into(),
        14 if number < 6 => Report::reps(number * 91).into(),
        _ => Input::Next,
    }
}
