//! A wall and two phones follow one class, over a channel that delays, reorders and repeats.

use wodloop::{Input, Options, Runtime, SharedInput};

const DEVICES: [&str; 3] = ["wall", "coach's phone", "athlete's phone"];

/// When each input is made, in seconds on the shared clock, and on which device.
const PRESSES: [(u64, usize, Input); 5] = [
    (0, 0, Input::Start),
    (60, 1, Input::Pause),
    (70, 1, Input::Resume),
    (75, 0, Input::Extend(30_000)),
    (78, 2, Input::NoteFinish),
];

fn main() -> Result<(), wodloop::ParseError> {
    let program = wodloop::parse("(21-15-9) cap 10:00 Thrusters 95lb, Pullups")?.program;
    let options = Options::default().with_class_clock();
    let mut runs = DEVICES.map(|_| Runtime::new(program.clone(), options.clone()));

    // Each message is when it arrives, where, and what it holds.
    let mut channel: Vec<(u64, usize, SharedInput)> = Vec::new();
    for (count, (second, maker, input)) in (0..).zip(PRESSES) {
        // No two devices may make the same id, so each has a range of its own.
        let shared = SharedInput::new((maker as u64) << 32 | count, second * 1000, input);
        for device in 0..DEVICES.len() {
            let delay = if device == maker { 0 } else { (count * 13 + device as u64 * 7) % 20 };
            let arrivals = [second + delay, second + 2 * delay];
            channel.extend(arrivals.map(|second| (second, device, shared.clone())));
        }
    }

    for second in 0..=120 {
        for (_, device, shared) in channel.extract_if(.., |it| it.0 == second) {
            runs[device].merge(shared, second * 1000, &mut ());
        }
        runs.iter_mut().for_each(|run| _ = run.handle(Input::Tick, second * 1000, &mut ()));
        if second % 20 == 0 {
            let clocks =
                DEVICES.iter().zip(&runs).map(|(name, run)| format!("{name} {}", run.view().clock));
            println!("{second:>4} s: {}", Vec::from_iter(clocks).join(", "));
        }
    }
    assert!(runs.iter().all(|run| run.save() == runs[0].save()), "all have the same run");
    println!("Finished in {}", runs[0].scores()[0].finishes_ms[0]);
    Ok(())
}
