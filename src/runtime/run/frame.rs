//! What a screen redraws many times a second, borrowed from the run.

use core::fmt;

use super::runtime::Runtime;
use super::scene::{Scene, StepAtHand};
use crate::program::{Length, Load, Millis};
use crate::runtime::engine::progress;
use crate::runtime::work::Picked;
use crate::runtime::{Round, Status};

/// The clocks, the round and the step, as of the latest input. It allocates nothing.
///
/// [`Runtime::view`] has more, of which only the clocks change between events.
///
/// ```
/// use wodloop::{Input, Options, Runtime};
///
/// let cindy = wodloop::parse("20:00 AMRAP 5 Pullups, 10 Pushups")?.program;
/// let mut runtime = Runtime::new(cindy, Options::default());
/// runtime.handle(Input::Start, 0, &mut ());
/// runtime.handle(Input::Tick, 1500, &mut ());
///
/// let frame = runtime.frame();
/// let (round, movement) = (frame.round.unwrap(), frame.movements().next().unwrap());
/// assert_eq!(format!("{}, {round}: {movement}", frame.clock_ms), "19:59, Round 1: 5 Pullups");
/// # Ok::<(), wodloop::ParseError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Where the run stands.
    pub status: Status,
    /// The workout clock.
    pub elapsed_ms: Millis,
    /// What the big clock shows, to the second: the innermost timer, or else the time since
    /// the section or the run began.
    pub clock_ms: Millis,
    /// The time left of the innermost cap, to the second.
    pub cap_left_ms: Option<Millis>,
    /// How far along the run is, from 0 to 1.
    pub progress: f64,
    /// The current round of the innermost loop that has rounds.
    pub round: Option<Round>,
    /// The number of the open step, for [`Input::NextFor`](crate::Input::NextFor).
    pub step: Option<u32>,
    scene: Scene<'a>,
}

/// An [`Effort`](crate::Effort) that is worked out as it is asked for, and displays as its text.
#[derive(Clone, Copy)]
pub struct EffortRef<'a>(Picked<'a>);

impl Runtime {
    /// What changes from one moment to the next, for a screen that redraws often.
    #[inline(always)]
    pub fn frame(&self) -> Frame<'_> {
        let (engine, scene) = (&self.engine, self.scene());
        let (clock_ms, cap_left_ms) = scene.clocks();
        Frame {
            status: self.status(),
            elapsed_ms: engine.now,
            clock_ms,
            cap_left_ms,
            progress: progress(engine),
            round: engine.stack.loops().rev().find_map(|open| scene.round_of(open)),
            step: engine.stack.step().map(|step| step.leaf.number),
            scene,
        }
    }
}

impl<'a> Frame<'a> {
    /// What the open step asks for. A rest has no movements.
    #[inline(always)]
    pub fn movements(&self) -> impl Iterator<Item = EffortRef<'a>> + use<'a> {
        let mut tallies = self.scene.step().map(StepAtHand::tallies);
        core::iter::from_fn(move || Some(EffortRef(tallies.as_mut()?.next()?.picked)))
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { status, clock_ms, round, step, .. } = self;
        f.debug_tuple("Frame").field(status).field(clock_ms).field(round).field(step).finish()
    }
}

impl<'a> EffortRef<'a> {
    /// What to do.
    pub fn name(&self) -> &'a str {
        &self.0.movement.name
    }

    /// The reps: the movement's own, or those inherited from a loop such as `(21-15-9)`.
    pub fn reps(&self) -> Option<u32> {
        self.0.reps()
    }

    /// How many calories.
    pub fn calories(&self) -> Option<u32> {
        self.0.calories()
    }

    /// How far.
    pub fn distance(&self) -> Option<Length> {
        self.0.distance()
    }

    /// How heavy each implement is.
    pub fn load(&self) -> Option<Load> {
        self.0.load()
    }

    /// How many implements have that load, as two dumbbells do.
    pub fn implements(&self) -> u32 {
        self.0.implements()
    }
}

impl fmt::Display for EffortRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for EffortRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EffortRef({self})")
    }
}
