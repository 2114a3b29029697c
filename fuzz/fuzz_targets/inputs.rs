//! Any inputs, on any script, leave a run that restores to itself.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wodloop::{
    Attempt, Input, Load, LoadUnit, Metric, Millis, Options, Report, Runtime, SharedInput,
};

const DEFAULT_SCRIPT: &str = include_str!("../../tests/fixtures/every-feature.wod");

// The first byte picks the options, and each later pair is an input and a wait. A script may
// follow them, after a zero byte.
fuzz_target!(|bytes: &[u8]| {
    let (inputs, script) =
        bytes.split_at(bytes.iter().position(|&it| it == 0).unwrap_or(bytes.len()));
    let script = script.get(1..).map_or(Ok(DEFAULT_SCRIPT), str::from_utf8).unwrap_or_default();
    let Ok(parsed) = wodloop::parse(script) else { return };
    let mut runtime = Runtime::new(parsed.program, options(inputs.first().copied().unwrap_or(0)));
    let mut now: u64 = 0;
    for (id, &[code, wait]) in (0..).zip(inputs.get(1..).unwrap_or_default().as_chunks().0) {
        // The highest waits are instead how long ago a merged input was made, or how far ahead.
        if let Some(age) = wait.checked_sub(208) {
            let at = now.saturating_add_signed((4 - i64::from(age)) * 3000);
            runtime.merge(SharedInput::new(id, at, input(code)), now, &mut ());
        } else {
            now = now.saturating_add_signed((i64::from(wait) - 8) * 500);
            runtime.handle(input(code), now, &mut ());
        }
        assert!((0.0..=1.0).contains(&runtime.view().progress));
    }
    let restored = Runtime::restore(runtime.save()).expect("a run restores");
    assert_eq!((restored.view(), restored.scores()), (runtime.view(), runtime.scores()));
    assert_eq!(restored.totals(), runtime.totals());
    assert!(restored.spoken_cues().take(16).eq(runtime.spoken_cues().take(16)));
});

fn options(bits: u8) -> Options {
    let mut options = Options::default();
    (options.class_clock, options.halfway_cue) = (bits & 1 > 0, bits & 2 > 0);
    options.changeover_ms = (bits & 4 > 0).then_some(Millis::from_secs(30));
    options.warning_cues_ms.extend((bits & 8 > 0).then_some(Millis::from_secs(10)));
    options
}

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
        14 if number < 14 => Input::Extend((i32::from(code / 16) - 9) * 20_000),
        15 if number < 4 => Input::Back,
        15 if number < 6 => Input::AddRound,
        15 if number < 8 => Input::DropRound,
        15 if number < 9 => Input::NoteFinish,
        _ => Input::Next,
    }
}
