//! The cues to come, each with words for a voice to say.

use alloc::format;
use alloc::string::{String, ToString as _};

use serde::Serialize;

use super::cues::{Coming, Cue};
use super::runtime::Runtime;
use super::scene::{Scene, StepAtHand};
use crate::program::nodes::Node;
use crate::program::{LengthUnit, Millis, Repeat, Value};
use crate::runtime::work::{Picked, pick};
use crate::runtime::{CueKind, Event, HostTime};

/// The work after a rest is looked for beyond no more rests than this.
const MOST_RESTS: usize = 8;
/// So many steps are named after the one that begins.
const MOST_STEPS: usize = 5;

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
        for step in steps.iter().filter(|it| !it.is_rest()) {
            add(
                &mut words,
                ", then ",
                &step_in_words(step, &mut pick(&engine.resolved, step, briefing)),
            );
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
    scene.length_of_rest().into_iter().for_each(|left| add(&mut words, " ", &time(left)));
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

/// The `step` that begins, after any section or AMRAP that begins with it. No cue will tell of the
/// untimed steps that follow it in its round, so they are named too.
fn work(step: StepAtHand<'_>) -> String {
    let (engine, mut words) = (step.scene().engine, String::new());
    for open in engine.stack.loops().filter(|it| it.block.start == engine.now) {
        let Some(header) = engine.node_of(&open.block).header() else { continue };
        let label = header.section.as_ref().and_then(|it| it.label.as_deref());
        add(&mut words, ". ", label.unwrap_or_default());
        if let Repeat::Amrap(length) = header.repeat {
            add(&mut words, ". ", &(time(length) + " on the clock"));
        }
    }
    add(&mut words, ". ", &step_in_words(step.node(), &mut step.tallies().map(|it| it.picked)));
    let Some(parent) = engine.stack.loops().next_back() else { return words };
    let (round, nodes) = (&engine.resolved.nodes()[parent.block.node], engine.resolved.nodes());
    let mut before = step.node();
    for next in round
        .children_from(parent.rounds().cursor.position() + 1)
        .take(MOST_STEPS)
        .map(|it| &nodes[it])
    {
        let is_cued = before.timer_in(1).is_some() || round.alternates();
        if is_cued || next.movements().is_empty() {
            break;
        }
        add(
            &mut words,
            ", then ",
            &step_in_words(next, &mut pick(&engine.resolved, next, step.briefing)),
        );
        before = next;
    }
    words
}

/// The amounts and names of a step's `movements`, and its time. Loads and targets are left to the screen.
fn step_in_words(step: &Node, movements: &mut dyn Iterator<Item = Picked<'_>>) -> String {
    let mut all = String::new();
    for picked in movements {
        let (movement, mut words) = (picked.movement, String::new());
        let count = |value: Option<Value<u32>>, resolved: Option<u32>| match value {
            Some(Value::Range(low, high)) => format!("{low} to {high}"),
            _ => resolved.map(|it| it.to_string()).unwrap_or_default(),
        };
        let (reps, calories) = (
            count(picked.reps_value(), picked.reps()),
            count(picked.calories_value(), picked.calories()),
        );
        add(
            &mut words,
            " ",
            if reps.is_empty() && movement.is_max_effort() { "Max" } else { &reps },
        );
        if let Some(distance) = picked.distance() {
            add(&mut words, " ", &counted(&distance.amount.to_string(), unit(distance.unit)));
        }
        if !calories.is_empty() {
            add(&mut words, " ", &counted(&calories, ["calorie", "calories"]));
        }
        let nameless = if words.is_empty() {
            "Work"
        } else if words == reps {
            "reps"
        } else {
            ""
        };
        add(&mut words, " ", if movement.name.is_empty() { nameless } else { &movement.name });
        add(&mut words, " ", if movement.each_side { "each side" } else { "" });
        // The two steps of a timed hold on each side differ only by their notes.
        add(
            &mut words,
            ", ",
            movement.note.as_deref().filter(|it| it.ends_with(" side")).unwrap_or_default(),
        );
        let length = picked.length().filter(|_| !step.takes_what_is_left());
        add(&mut words, ", ", &length.map(time).unwrap_or_default());
        add(&mut all, " and ", &words);
    }
    all
}

/// Adds `more` to `words`, with a `gap` if both have something.
fn add(words: &mut String, gap: &str, more: &str) {
    if !words.is_empty() && !more.is_empty() {
        *words += gap;
    }
    *words += more;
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
