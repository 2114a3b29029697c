//! Makes each part last as long as its typed score says, and moves what comes after it.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::program::Millis;
use crate::runtime::Runtime;
use crate::score::TypedPart;

/// Turns readings of the run's clock into readings of the activity's timer.
pub struct Retiming {
    /// In the order of the parts.
    pub changes: Vec<Change>,
    /// When each part ended on the run's clock. One that was never reached ends with the run.
    pub part_ends: Vec<Millis>,
    elapsed: Millis,
}

/// A part whose typed time differs from the time between its presses.
pub struct Change {
    pub part: usize,
    pressed: Range<Millis>,
    pub typed: Range<Millis>,
    /// Whether the presses timed the work, and only its end is corrected. Otherwise they say
    /// nothing of when each step was done.
    pub keeps_splits: bool,
}

/// What the presses say of one part.
#[derive(Clone)]
struct Pressed {
    readings: Range<Millis>,
    last_step_start: Millis,
    /// The least time that any of its steps of work took.
    shortest_step: Millis,
    /// The time spent on its steps of work.
    work: Millis,
}

impl Pressed {
    /// A part that took no time.
    fn at(reading: Millis) -> Self {
        let none = Millis::ZERO;
        Self {
            readings: reading..reading,
            last_step_start: reading,
            shortest_step: none,
            work: none,
        }
    }
}

impl Retiming {
    pub fn of(runtime: &Runtime, typed: &[TypedPart<'_>]) -> Self {
        let pressed = pressed(runtime);
        let part_ends = pressed.iter().map(|it| it.readings.end).collect();
        let mut retiming = Self { changes: Vec::new(), part_ends, elapsed: runtime.elapsed() };
        for part in typed {
            let Pressed { readings, last_step_start, shortest_step, .. } =
                pressed[part.position].clone();
            let took = readings.end.since(readings.start);
            let Some(length) = length(part, &pressed[part.position]).filter(|&it| it != took)
            else {
                continue;
            };
            // The last step takes all of the difference, which must not make it much the quickest.
            let last_step = length.since(last_step_start.since(readings.start));
            let keeps_splits = is_most_of(took, length)
                && last_step > Millis::ZERO
                && is_most_of(last_step, shortest_step);
            let start = retiming.start(readings.start);
            let typed = start..start.plus(length);
            retiming.changes.push(Change {
                part: part.position,
                pressed: readings,
                typed,
                keeps_splits,
            });
        }
        retiming
    }

    /// The timer's reading for something that begins at `reading`.
    pub fn start(&self, reading: Millis) -> Millis {
        self.after(self.changes.partition_point(|it| it.pressed.start <= reading), reading)
    }

    /// The timer's reading for something that ends at `reading`. It is earlier than
    /// [`start`](Self::start) where a part that took no time is given some.
    pub fn end(&self, reading: Millis) -> Millis {
        self.after(self.changes.partition_point(|it| it.pressed.start < reading), reading)
    }

    pub fn range(&self, readings: Range<Millis>) -> Range<Millis> {
        let start = self.start(readings.start);
        start..self.end(readings.end).max(start)
    }

    pub fn change_of(&self, part: usize) -> Option<&Change> {
        self.changes.binary_search_by_key(&part, |it| it.part).ok().map(|it| &self.changes[it])
    }

    /// Whether these `readings` lie in a part whose presses did not time it.
    pub fn drops(&self, readings: &Range<Millis>) -> bool {
        let begun = self.changes.partition_point(|it| it.pressed.start <= readings.start);
        let change = self.changes[..begun].last();
        change.is_some_and(|it| !it.keeps_splits && readings.end <= it.pressed.end)
    }

    /// The timer's last reading.
    pub fn total(&self) -> Millis {
        self.start(self.elapsed)
    }

    /// `reading` as the first so many `changes` move it.
    fn after(&self, changes: usize, reading: Millis) -> Millis {
        let Some(Change { pressed, typed, keeps_splits, .. }) = self.changes[..changes].last()
        else {
            return reading;
        };
        if reading >= pressed.end {
            typed.end.plus(reading.since(pressed.end))
        } else if *keeps_splits || reading == pressed.start {
            typed.start.plus(reading.since(pressed.start)).min(typed.end)
        } else {
            typed.end
        }
    }
}

/// How long a part lasted with its rests, if its typed score tells.
fn length(typed: &TypedPart<'_>, pressed: &Pressed) -> Option<Millis> {
    let took = pressed.readings.end.since(pressed.readings.start);
    let with_rests = |work: Millis| match is_most_of(pressed.work, work) {
        true => work.plus(took.since(pressed.work)),
        false => work.plus(typed.least_time),
    };
    (typed.score.own_time())
        .or_else(|| typed.has_set_time.then(|| typed.least_time.max(took)))
        .or_else(|| typed.score.work_ms.map(with_rests))
}

/// Whether `time` is at least nine tenths of `whole`.
fn is_most_of(time: Millis, whole: Millis) -> bool {
    u64::from(time.as_millis()) * 10 >= u64::from(whole.as_millis()) * 9
}

/// What the presses say of each part. The first part begins with the run, as its score does.
fn pressed(runtime: &Runtime) -> Vec<Pressed> {
    let (history, parts, end) = (runtime.history(), runtime.resolved().parts(), runtime.elapsed());
    let mut all: Vec<Option<Pressed>> = vec![None; parts.all().len()];
    history.for_each_step(&Default::default(), |step| {
        let Some(work) = step.node.work.clone().next() else { return };
        let position = parts.position_of(work);
        let start = if position == 0 { Millis::ZERO } else { step.start };
        let took = step.end.since(step.start);
        let part =
            all[position].get_or_insert(Pressed { shortest_step: took, ..Pressed::at(start) });
        (part.readings.end, part.last_step_start) = (step.end, step.start);
        (part.work, part.shortest_step) = (part.work.plus(took), part.shortest_step.min(took));
    });
    // An interval goes on after its last step.
    for round in history.rounds_done() {
        let work = &runtime.resolved().nodes()[round.node].work;
        let position = work.clone().next_back().map(|last| parts.position_of(last));
        if let Some(part) = position.and_then(|it| all[it].as_mut()) {
            part.readings.end = part.readings.end.max(round.end().unwrap_or(end));
        }
    }
    // A part with no step lies where the next one begins, and no part reaches into the next.
    let mut next_start = end;
    let settle = |part: Option<Pressed>| {
        let mut part = part.unwrap_or(Pressed::at(next_start));
        part.readings = part.readings.start.min(next_start)..part.readings.end.min(next_start);
        next_start = part.readings.start;
        part
    };
    let mut all: Vec<Pressed> = all.into_iter().rev().map(settle).collect();
    all.reverse();
    all
}
