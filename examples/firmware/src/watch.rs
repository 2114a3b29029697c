//! The watch app. It knows nothing of the chip, and so also runs in a test.

use core::fmt::{self, Write};

use wodloop::{Event, EventKind, Frame, Input, Options, Program, Runtime, SavedRun};

/// A run is ended after so many steps, at which saving it takes up to 56 KB of heap.
const MOST_STEPS: u32 = 500;

/// What the app needs of a watch.
pub trait Watch {
    /// The time in milliseconds, from a clock that runs on through a restart.
    fn now(&self) -> u64;
    /// What the athlete has pressed since the last call.
    fn take_press(&mut self) -> Option<Input>;
    /// What a phone has sent, from `Program::to_bytes`.
    fn workout(&self) -> &[u8];
    /// What was last given to `save`.
    fn saved(&self) -> &[u8];
    fn save(&mut self, bytes: &[u8]);
    /// Clears the screen, and gives it to be written on.
    fn screen(&mut self) -> impl Write;
    fn buzz(&mut self);
}

/// The run that was under way before a restart, or else a new one of the phone's workout.
pub fn open(watch: &impl Watch) -> Option<Runtime> {
    let saved = SavedRun::from_bytes(watch.saved()).ok().and_then(|it| Runtime::restore(it).ok());
    saved.filter(|run| !run.status().is_over()).or_else(|| {
        let program = Program::from_bytes(watch.workout()).ok()?;
        Some(Runtime::new(program, Options::default()))
    })
}

/// Brings the run up to date, saves it after a press and at its end, and draws it.
pub fn update(run: &mut Runtime, watch: &mut impl Watch) -> fmt::Result {
    let input = match (watch.take_press(), run.frame().step) {
        (_, Some(MOST_STEPS..)) => Input::Abort,
        // A press that comes just after a bell must not end the step after the one on the screen.
        (Some(Input::Next), Some(shown)) => Input::NextFor(shown),
        (press, _) => press.unwrap_or(Input::Tick),
    };
    let (is_a_press, status) = (!matches!(input, Input::Tick), run.status());
    let outcome = run.handle(input, watch.now(), &mut |event: Event| {
        if matches!(event.kind, EventKind::Cue { .. }) {
            watch.buzz();
        }
    });
    if (is_a_press && outcome.is_applied()) || run.status() != status {
        watch.save(&run.save().to_bytes());
    }
    draw(run, &mut watch.screen())
}

fn draw(run: &Runtime, screen: &mut impl Write) -> fmt::Result {
    // The frame is taken apart where it is made, so that the floats of its progress are not linked.
    let frame @ Frame { clock_ms, round, .. } = run.frame();
    writeln!(screen, "{clock_ms}")?;
    round.iter().try_for_each(|round| writeln!(screen, "{round}"))?;
    frame.movements().try_for_each(|movement| writeln!(screen, "{movement}"))
}
