//! Tests an app's own integration against generated workouts and inputs:
//! `cargo run --example test_your_app --features proptest`.

use proptest::prelude::*;
use wodloop::strategies::{self, Shape};
use wodloop::{Event, EventKind, Runtime};

/// The part of an app that follows events to keep a counter on its screen.
#[derive(Default)]
struct StepCounter {
    steps: usize,
    is_stale: bool,
}

impl StepCounter {
    fn hear(&mut self, event: Event) {
        match event.kind {
            EventKind::StepStarted { .. } => self.steps += 1,
            // Leave this out, and the test finds the undo that proves the counter wrong.
            EventKind::Undone { .. } => self.is_stale = true,
            _ => {}
        }
    }

    fn refresh(&mut self, runtime: &Runtime) {
        if std::mem::take(&mut self.is_stale) {
            self.steps = runtime.history().steps().len();
        }
    }
}

fn main() {
    proptest!(|(case in strategies::case(&Shape::default().with_realistic_names()))| {
        let mut runtime = case.runtime();
        let mut counter = StepCounter::default();
        for (input, now) in case.inputs {
            runtime.handle(input, now, &mut |event| counter.hear(event));
            counter.refresh(&runtime);
            prop_assert_eq!(counter.steps, runtime.history().steps().len());
        }
        strategies::check_invariants(&runtime)?;
    });
    println!("The counter agreed with the engine in every case.");
}
