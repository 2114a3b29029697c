//! Prints a run: as JSON, as a timeline, or as its scores and splits.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use wodloop::{Cue, Diagnostic, Ending, Event, Millis, Runtime, Score, Status, Step};

use crate::printable::PrintableJson;

const MOST_CUES: usize = 256;

pub fn pretty(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(PrintableJson(&mut *out), value)?;
    writeln!(out)
}

/// A list that is made while it is written, since a run may have a million steps.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct Run<'a, Steps, Records> {
    status: Status,
    elapsed_ms: Millis,
    steps: Steps,
    events: &'a [Event],
    records: Records,
    scores: Vec<Score>,
    cues: Vec<Cue>,
    diagnostics: &'a [Diagnostic],
}

pub fn json(
    runtime: &Runtime,
    events: &[Event],
    diagnostics: &[Diagnostic],
    out: &mut impl Write,
) -> io::Result<()> {
    let run = Run {
        status: runtime.status(),
        elapsed_ms: runtime.elapsed(),
        steps: Lazy(|| runtime.history().steps()),
        events,
        records: Lazy(|| runtime.history().records()),
        scores: runtime.scores(),
        cues: runtime.cues().take(MOST_CUES).collect(),
        diagnostics,
    };
    pretty(&run, out)
}

pub fn timeline(runtime: &Runtime, out: &mut impl Write) -> io::Result<()> {
    runtime.program().title().map_or(Ok(()), |title| writeln!(out, "{title}\n"))?;
    writeln!(out, "{:>5}  {:>8}  {:>8}  {:<6} Work", "Step", "Start", "End", "Round")?;
    for step in runtime.history().steps() {
        let end = step.end_ms.map(|end| end.to_string()).unwrap_or_default();
        let rounds: Vec<String> = step.rounds.iter().map(u32::to_string).collect();
        let (start, rounds) = (step.start_ms.to_string(), rounds.join("."));
        writeln!(
            out,
            "{:>5}  {start:>8}  {end:>8}  {rounds:<6} {}{}",
            step.number,
            step.text,
            remarks(&step)
        )?;
    }
    writeln!(out)?;
    outcome(runtime, false, out)
}

/// How the step differs from what was prescribed.
fn remarks(step: &Step) -> String {
    let mut remarks: Vec<String> = Vec::new();
    remarks.extend((step.ended == Some(Ending::Cut)).then(|| "cut".into()));
    let is_finished = matches!(step.ended, Some(Ending::Done | Ending::Expired));
    for (effort, done) in step.movements.iter().zip(&step.done) {
        let written = effort.reps.or(effort.calories).or(effort.distance.map(|_| 1));
        let expected = written.filter(|_| is_finished).unwrap_or(0);
        remarks.extend((done.reps != expected).then(|| format!("did {}", done.reps)));
        remarks.extend(
            done.load.filter(|&load| Some(load) != effort.load).map(|load| format!("at {load}")),
        );
        remarks.extend(
            done.distance.filter(|&it| Some(it) != effort.distance).map(|it| format!("over {it}")),
        );
    }
    if remarks.is_empty() { String::new() } else { format!("  ({})", remarks.join(", ")) }
}

/// The status and each score, with a table of its splits if asked.
pub fn outcome(runtime: &Runtime, with_splits: bool, out: &mut impl Write) -> io::Result<()> {
    let scores = runtime.scores();
    writeln!(out, "{} at {}", status_name(runtime.status()), runtime.elapsed())?;
    for (index, score) in scores.iter().enumerate() {
        writeln!(out, "{}: {score}", score_name(index, scores.len()))?;
        if with_splits && !score.splits.is_empty() {
            writeln!(out, "\n  {:<14}{:>9}{:>9}{:>7}", "Split", "Start", "Time", "Reps")?;
            for split in &score.splits {
                let (start, time) = (tenths(split.start_ms), tenths(split.duration_ms));
                let remark = if split.whole { "" } else { "  unfinished" };
                writeln!(out, "  {:<14}{start:>9}{time:>9}{:>7}{remark}", split.label, split.reps)?;
            }
            writeln!(out)?;
        }
    }
    Ok(())
}

pub fn score_name(index: usize, count: usize) -> String {
    if count == 1 { "Score".into() } else { format!("Part {}", index + 1) }
}

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Ready => "Ready",
        Status::Paused => "Paused",
        Status::Finished => "Finished",
        Status::Aborted => "Aborted",
        _ => "Running",
    }
}

/// `0:41.3`, so that a column lines up.
pub fn tenths(time: Millis) -> String {
    format!("{}.{}", Millis::from_secs(time.as_secs()), time.as_millis() % 1000 / 100)
}
