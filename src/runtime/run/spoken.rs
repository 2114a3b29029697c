//! The cues to come, each with words for a voice to say.

use alloc::format;
use alloc::string::{String, ToString as _};

use serde::Serialize;

use super::cues::{Coming, Cue};
use super::runtime::Runtime;
use super::scene::{Scene, StepAtHand};
use crate::program::{LengthUnit, Millis};
use crate::runtime::work::{Picked, pick};
use crate::runtime::{CueKind, Event, HostTime};

/// The work after a rest is looked for beyond no more rests than this.
const MOST_RESTS: usize = 8;

/// A cue that is yet to come, and what to say at it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(rename = "Cue"))]
#[non_exhaustive]
pub struct SpokenCue {
    /// When, on the workout clock.
    pub at_ms: Millis,
    /// When, on the host's clock.
    pub host_time: HostTime,
    /// Which sound.
    pub kind: CueKind,
    /// What begins then, with its times and units in full: `3`, `400 meters Run`, `Halfway` or
    /// `Rest 30 seconds. Next: 15 Thrusters`. A later release may change the words.
    pub words: String,
}

impl Runtime {
    /// The [`cues`](Self::cues) to come, each with words for a voice to say.
    ///
    /// ```
    /// use wodloop::{Input, Options, Runtime};
    ///
    /// let program = wodloop::parse("(3) :20 Plank, :10 Rest, 15 Thrusters 95lb")?.program;
    /// let mut runtime = Runtime::new(program, Options::default());
    /// runtime.handle(Input::Start, 0, &mut ());
    /// let words: Vec<_> = runtime.spoken_cues().take(4).map(|it| it.words).collect();
    /// assert_eq!(words, ["3", "2", "1", "Rest 10 seconds. Next: 15 Thrusters"]);
    /// # Ok::<(), wodloop::ParseError>(())
    /// ```
    pub fn spoken_cues(&self) -> impl Iterator<Item = SpokenCue> {
        let mut coming = Coming::of(self);
        core::iter::from_fn(move || {
            let (mut previous, mut announced) = (None, None);
            let Cue { at_ms, host_time, kind } = coming.next(&mut |Event { kind, .. }| {
                announced = kind.announced_after(previous.replace(kind)).or(announced);
            })?;
            let (engine, scene) = (&coming.engine, self.scene().at(&coming.engine));
            let words = match kind {
                CueKind::Countdown => engine.remaining().unwrap_or_default().as_secs().to_string(),
                CueKind::Work | CueKind::Rest => at_a_boundary(scene, announced),
                CueKind::Finish => "Time".into(),
                CueKind::Halfway => "Halfway".into(),
                CueKind::Warning => time(engine.alert_now(kind).unwrap_or_default()) + " left",
            };
            Some(SpokenCue { at_ms, host_time, kind, words })
        })
    }
}

/// What begins in `scene`. The interrupt of the block that is `announced` comes first.
fn at_a_boundary(scene: Scene<'_>, announced: Option<u32>) -> String {
    let (engine, mut words) = (scene.engine, String::new());
    if let Some(open) = engine.stack.loops().find(|it| Some(it.block.id) == announced) {
        let (nodes, briefing) = (engine.resolved.nodes(), open.rounds().briefing());
        let steps = nodes[open.block.node]
            .interrupt()
            .map_or(&[][..], |it| nodes.children_of(&nodes[it.0]));
        for step in steps {
            pick(&engine.resolved, step, briefing).for_each(|it| add_movement(&mut words, it));
        }
        // A step that was already under way has been named.
        if scene.step().is_none_or(|it| it.leaf.entry.start < engine.now) {
            return words;
        }
        words += ". Then: ";
    }
    match scene.step() {
        Some(step) if !step.node().is_rest() => return words + &work(step),
        _ => words += "Rest",
    }
    if let Some(left) = scene.length_of_rest() {
        words = words + " " + &time(left);
    }
    let mut ahead = scene.ahead();
    for _ in 0..MOST_RESTS {
        match ahead.next_step() {
            Some(step) if step.node().is_rest() => {}
            Some(step) => return words + ". Next: " + &work(step),
            None => break,
        }
    }
    words
}

fn work(step: StepAtHand<'_>) -> String {
    let mut words = String::new();
    step.tallies().for_each(|it| add_movement(&mut words, it.picked));
    let length = step.tallies().find_map(|it| it.picked.length());
    match length.filter(|_| !step.node().takes_what_is_left()) {
        Some(length) => format!("{words}, {}", time(length)),
        None => words,
    }
}

/// Adds the amount and the name of a movement. Loads and targets are left to the screen.
fn add_movement(words: &mut String, picked: Picked<'_>) {
    let distance = picked.distance().map(|it| counted(&it.amount.to_string(), unit(it.unit)));
    let calories = picked.calories().map(|it| counted(&it.to_string(), ["calorie", "calories"]));
    let reps = picked.reps().map(|it| it.to_string());
    let max = picked.movement.is_max_effort().then_some("Max");
    let name = if picked.movement.name.is_empty() { "Work" } else { &picked.movement.name };
    let sides = picked.movement.each_side.then_some("each side");
    let all =
        [reps.as_deref().or(max), distance.as_deref(), calories.as_deref(), Some(name), sides];
    let mut gap = if words.is_empty() { "" } else { " and " };
    for word in all.into_iter().flatten() {
        *words += core::mem::replace(&mut gap, " ");
        *words += word;
    }
}

/// `1 minute 30 seconds`, to the nearest second.
fn time(length: Millis) -> String {
    let seconds = length.as_millis().saturating_add(500) / 1000;
    let minutes = counted(&(seconds / 60).to_string(), ["minute", "minutes"]);
    let rest = counted(&(seconds % 60).to_string(), ["second", "seconds"]);
    match (seconds / 60, seconds % 60) {
        (0, _) => rest,
        (_, 0) => minutes,
        _ => format!("{minutes} {rest}"),
    }
}

fn counted(number: &str, [one, several]: [&str; 2]) -> String {
    format!("{number} {}", if number == "1" { one } else { several })
}

fn unit(unit: LengthUnit) -> [&'static str; 2] {
    match unit {
        LengthUnit::Meters => ["meter", "meters"],
        LengthUnit::Kilometers => ["kilometer", "kilometers"],
        LengthUnit::Miles => ["mile", "miles"],
        LengthUnit::Feet => ["foot", "feet"],
        LengthUnit::Yards => ["yard", "yards"],
        LengthUnit::Inches => ["inch", "inches"],
        LengthUnit::Centimeters => ["centimeter", "centimeters"],
    }
}
