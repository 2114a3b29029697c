//! A timer app in miniature, on a virtual clock: `cargo run --example embed`.

use std::error::Error;

use wodloop::{Event, EventKind, Input, Options, Runtime};

fn main() -> Result<(), Box<dyn Error>> {
    let parsed = wodloop::parse("Every 20 seconds for 1 minute:\n5 burpees")?;
    for warning in &parsed.warnings {
        eprintln!("warning: {warning}");
    }
    let mut runtime = Runtime::new(parsed.program, Options::default());
    let mut beep = |event: Event| {
        if let EventKind::Cue { kind, .. } = event.kind {
            println!("{}  beep: {kind:?}", event.at_ms);
        }
    };

    // A real host reads its clock here, sleeps until each deadline, and passes on presses.
    let mut now_ms = 0;
    runtime.handle(Input::Start, now_ms, &mut beep);
    while let Some(deadline) = runtime.next_deadline() {
        let frame = runtime.frame();
        if let Some(step) = frame.step {
            frame.movements().for_each(|movement| println!("{}  {movement}", frame.elapsed_ms));
            runtime.handle(Input::NextFor(step), now_ms + 12_000, &mut beep);
        } else {
            now_ms = deadline.as_millis();
            runtime.handle(Input::Tick, now_ms, &mut beep);
        }
    }
    println!("Score: {}", runtime.scores()[0]);
    Ok(())
}
