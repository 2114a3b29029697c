//! What a screen redraws many times a second, borrowed from the run.

use core::fmt;

use super::runtime::Runtime;
use crate::program::{Length, Load, Millis};
use crate::runtime::engine::{Block, Engine, progress};
use crate::runtime::machines::{Leaf, Machine, NEVER, Stopwatch};
use crate::runtime::work::{Briefing, Picked};
use crate::runtime::{RecordKind, Round, Status};

/// The clocks, the round and the step, as of the latest input. It allocates nothing, but to look
/// up the athlete's max for a percentage.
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
    /// That of the innermost loop which has rounds.
    pub round: Option<Round>,
    /// The number of the open step, for [`Input::NextFor`](crate::Input::NextFor).
    pub step: Option<u32>,
    runtime: &'a Runtime,
}

/// An [`Effort`](crate::Effort) that is worked out as it is asked for, and displays as its text.
#[derive(Clone, Copy)]
pub struct EffortRef<'a>(Picked<'a>);

impl Runtime {
    /// What changes from one moment to the next, for a screen that redraws often.
    pub fn frame(&self) -> Frame<'_> {
        let engine = &self.engine;
        let (mut timer, mut cap, mut round) = (None, None, None);
        let (mut first_end, mut section_start) = (NEVER, Millis::ZERO);
        for block in engine.stack.blocks() {
            (timer, cap) = (block.timers.own().or(timer), block.timers.cap().or(cap));
            first_end = first_end.min(block.timers.end());
            round = Round::of(block, engine).or(round);
            if engine.node_of(block).section().is_some() {
                section_start = block.start;
            }
        }
        let shown = match timer {
            None => Stopwatch { start: section_start, end: NEVER },
            Some(timer @ Stopwatch { end: NEVER, .. }) => timer,
            // An enclosing deadline that comes first is the one that the athlete must watch.
            Some(timer) => Stopwatch { end: first_end, ..timer },
        };
        Frame {
            status: self.status(),
            elapsed_ms: engine.now,
            clock_ms: shown.face(engine.now),
            cap_left_ms: cap.map(|cap| cap.face(engine.now)),
            progress: progress(engine),
            round,
            step: engine.open_step().map(|_| engine.ledger.step_count()),
            runtime: self,
        }
    }
}

impl<'a> Frame<'a> {
    /// What the open step asks for. A rest has no movements.
    pub fn movements(&self) -> impl Iterator<Item = EffortRef<'a>> + use<'a> {
        let Runtime { engine, remarks, .. } = self.runtime;
        let (leaf, briefing) = engine.open_leaf().unwrap_or((&Leaf::BLANK, Briefing::FIRST));
        let tallies = remarks.tallies(engine, leaf.number, &leaf.entry, leaf.detail, briefing);
        tallies.map(|tally| EffortRef(tally.picked))
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { status, clock_ms, round, step, .. } = self;
        f.debug_tuple("Frame").field(status).field(clock_ms).field(round).field(step).finish()
    }
}

impl Round {
    /// A sequence has none, nor has an AMRAP whose rounds are a ladder's rungs.
    pub(super) fn of(block: &Block, engine: &Engine) -> Option<Self> {
        let rounds = block.counted_rounds()?;
        let (kind, number, total) = match &block.machine {
            Machine::Interval(it) => {
                (RecordKind::Interval, rounds.handed_down.context.interval?, it.count)
            }
            Machine::TimeBound(_)
                if engine.program.nodes().ends_in_ladder(engine.node_of(block)) =>
            {
                return None;
            }
            _ => (RecordKind::Round, rounds.round(), rounds.total),
        };
        Some(Self { kind, number, total })
    }
}

impl<'a> EffortRef<'a> {
    /// What to do.
    pub fn name(&self) -> &'a str {
        &self.0.movement.name
    }

    /// How many, its own or inherited.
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
        self.0.movement.implements()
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
