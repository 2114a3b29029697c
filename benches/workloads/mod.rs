//! What both benchmarks run.

use std::hint::black_box;

use wodloop::{Event, Input, Options, Runtime, Score};

pub const FRAN: &str = "(21-15-9) Thrusters 95lb, Pullups";

/// The classics that are written in the compact form.
pub const COMPACT: [&str; 12] = [
    include_str!("../../examples/workouts/annie.wod"),
    include_str!("../../examples/workouts/barbara.wod"),
    include_str!("../../examples/workouts/chelsea.wod"),
    include_str!("../../examples/workouts/cindy.wod"),
    include_str!("../../examples/workouts/diane.wod"),
    include_str!("../../examples/workouts/fight-gone-bad.wod"),
    include_str!("../../examples/workouts/fran.wod"),
    include_str!("../../examples/workouts/grace.wod"),
    include_str!("../../examples/workouts/helen.wod"),
    include_str!("../../examples/workouts/jackie.wod"),
    include_str!("../../examples/workouts/linda.wod"),
    include_str!("../../examples/workouts/nicole.wod"),
];

/// Those that are written in English.
pub const ENGLISH: [&str; 6] = [
    include_str!("../../examples/workouts/dt.wod"),
    include_str!("../../examples/workouts/kalsu.wod"),
    include_str!("../../examples/workouts/murph.wod"),
    include_str!("../../examples/workouts/open-14.2.wod"),
    include_str!("../../examples/workouts/open-19.2.wod"),
    include_str!("../../examples/workouts/open-23.3.wod"),
];

pub const LOOP_TYPES: [LoopType; 4] =
    [LoopType::Fixed, LoopType::RepScheme, LoopType::TimeBound, LoopType::Interval];

#[derive(Clone, Copy, Debug)]
pub enum LoopType {
    Fixed,
    RepScheme,
    TimeBound,
    Interval,
}

/// A started run of two steps a round, and a buffer for its events.
#[derive(Clone)]
pub struct Workload {
    pub runtime: Runtime,
    pub events: Vec<Event>,
    pub presses: u64,
    /// Whether a press names its step, as a timer's does.
    pub names_the_step: bool,
}

impl Workload {
    pub fn new(loop_type: LoopType, rounds: usize) -> Self {
        let header = match loop_type {
            LoopType::Fixed => format!("({rounds})"),
            LoopType::RepScheme => format!("({})", vec!["5"; rounds].join("-")),
            LoopType::TimeBound => "168:00:00 AMRAP".into(),
            LoopType::Interval => format!("({rounds}) :06 EMOM"),
        };
        Self {
            presses: 2 * rounds as u64,
            ..Self::of(&format!("{header} Thrusters 95lb, Pullups"))
        }
    }

    /// Any `script`, with no presses planned.
    pub fn of(script: &str) -> Self {
        let mut runtime = new_runtime(script);
        runtime.handle(Input::Start, 0, &mut ());
        Self { runtime, events: Vec::with_capacity(16), presses: 0, names_the_step: true }
    }

    /// Two presses in each six seconds, so that in an EMOM every other one also fires a boundary.
    #[inline]
    pub fn press(&mut self, number: u64) {
        self.events.clear();
        let input =
            if self.names_the_step { Input::NextFor(number as u32 + 1) } else { Input::Next };
        let outcome =
            self.runtime.handle(black_box(input), number / 2 * 6000 + 1000, &mut self.events);
        assert!(outcome.is_applied());
        black_box(&self.events);
    }

    pub fn press_through(&mut self) {
        (0..self.presses).for_each(|number| self.press(number));
    }
}

pub fn new_runtime(script: &str) -> Runtime {
    Runtime::new(wodloop::parse(script).expect("the script is valid").program, Options::default())
}

/// Reads all that a frame has.
pub fn read_frame(runtime: &Runtime) {
    let frame = black_box(black_box(runtime).frame());
    for it in frame.movements() {
        black_box((it.name(), it.reps(), it.calories(), it.distance(), it.load()));
    }
}

pub fn fran_from_text_to_score() -> Vec<Score> {
    let (mut runtime, mut events) = (new_runtime(black_box(FRAN)), Vec::<Event>::with_capacity(8));
    for press in 0..7 {
        events.clear();
        runtime.handle(Input::Next, press * 30_000, &mut events);
    }
    runtime.scores()
}

pub fn parse_all(scripts: &[impl AsRef<str>]) {
    for script in scripts {
        black_box(wodloop::parse(black_box(script.as_ref())).expect("the script is valid"));
    }
}
