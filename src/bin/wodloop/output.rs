//! Prints a plan or a run: as JSON, or as text for people.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use wodloop::{
    Cue, Diagnostic, Ending, Event, Level, Millis, Plan, Runtime, Score, Status, Step, TimerSpan,
    Total,
};

use crate::printable::{PrintableJson, printable};

const MOST_CUES: usize = 256;

pub fn pretty(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(PrintableJson(&mut *out), value)?;
    writeln!(out)
}

pub fn plan(plan: &Plan, levels: &[Level], out: &mut impl Write) -> io::Result<()> {
    plan.to_string().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    let heading =
        if plan.totals_of_one_round { "Totals, with one round of what repeats" } else { "Totals" };
    totals(heading, &plan.totals, out)?;
    let is_other = |it: &&Level| plan.level.as_ref().is_none_or(|own| own.name != it.name);
    let others: Vec<&str> = levels.iter().filter(is_other).map(|it| &*it.name).collect();
    match others.is_empty() {
        true => Ok(()),
        false => writeln!(out, "\nOther levels: {}", printable(&others.join(", "))),
    }
}

fn totals(heading: &str, totals: &[Total], out: &mut impl Write) -> io::Result<()> {
    if !totals.is_empty() {
        writeln!(out, "\n{heading}")?;
    }
    totals.iter().try_for_each(|total| writeln!(out, "  {}", printable(&total.to_string())))
}

pub fn plan_json(
    plan: &Plan,
    levels: &[Level],
    diagnostics: &[Diagnostic],
    out: &mut impl Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Planned<'a> {
        levels: &'a [Level],
        #[serde(flatten)]
        plan: &'a Plan,
        diagnostics: &'a [Diagnostic],
    }
    pretty(&Planned { levels, plan, diagnostics }, out)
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
    spans: Vec<TimerSpan>,
    scores: Vec<Score>,
    totals: Vec<Total>,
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
        spans: runtime.history().spans(),
        scores: runtime.scores(),
        totals: runtime.totals(),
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
    remarks.extend((step.ended == Some(Ending::Interrupted)).then(|| "interrupted".into()));
    remarks.extend(marks(step));
    let tries = step
        .attempts
        .iter()
        .map(|it| format!("{} {}", if it.made { "made" } else { "missed" }, it.load));
    remarks.extend(tries);
    let is_finished = matches!(step.ended, Some(Ending::Done | Ending::Expired));
    for (effort, done) in step.movements.iter().zip(&step.done) {
        let written = effort.reps.or(effort.calories).or(effort.distance.map(|_| 1));
        let expected = written.filter(|_| is_finished).unwrap_or(0);
        remarks.extend(
            (done.reps != expected && step.attempts.is_empty())
                .then(|| format!("did {}", done.reps)),
        );
        remarks.extend(
            done.load
                .filter(|&load| Some(load) != effort.load && step.attempts.is_empty())
                .map(|load| format!("at {load}")),
        );
        remarks.extend(
            done.distance.filter(|&it| Some(it) != effort.distance).map(|it| format!("over {it}")),
        );
    }
    if remarks.is_empty() { String::new() } else { format!("  ({})", remarks.join(", ")) }
}

/// What there is to know of a step beyond its movements.
pub fn marks(step: &Step) -> impl Iterator<Item = String> + use<> {
    let flags = [
        (step.resumes.is_some(), "resumed"),
        (step.any_order, "any order"),
        (step.tiebreak, "tiebreak"),
    ];
    let athlete = step.athlete.map(|athlete| format!("athlete {athlete}"));
    athlete.into_iter().chain(flags.into_iter().filter(|it| it.0).map(|it| it.1.into()))
}

/// ` (tiebreak 1:10)`, or nothing.
pub fn tiebreak(score: &Score) -> String {
    let shown = score.tiebreak_ms.map(|time| Millis::from_secs(time.as_secs()));
    shown.map(|time| format!(" (tiebreak {time})")).unwrap_or_default()
}

/// The status and each score, with a table of its splits if asked.
pub fn outcome(runtime: &Runtime, with_splits: bool, out: &mut impl Write) -> io::Result<()> {
    let scores = runtime.scores();
    writeln!(out, "{} at {}", status_name(runtime.status()), runtime.elapsed())?;
    if let Some(level) = runtime.program().level() {
        writeln!(out, "Level: {}", printable(&level.name))?;
    }
    for (index, score) in scores.iter().enumerate() {
        writeln!(out, "{}: {score}{}", score_name(&scores, index), tiebreak(score))?;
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

/// `Score`, `Part 2`, `Metcon`, `Metcon, part 3`, `Total` or `Warm-up (not scored)`.
pub fn score_name(scores: &[Score], index: usize) -> String {
    let (score, number) = (&scores[index], index + 1);
    let nearby = scores
        .iter()
        .take(number + 1)
        .skip(index.saturating_sub(1))
        .filter(|it| it.total_of.is_empty());
    let is_alone = nearby.filter(|it| it.label == score.label).count() == 1;
    let name = match &score.label {
        Some(label) if !score.total_of.is_empty() => format!("{}, total", printable(label)),
        None if !score.total_of.is_empty() => "Total".into(),
        Some(label) if is_alone => printable(label),
        Some(label) => format!("{}, part {number}", printable(label)),
        None if scores.len() == 1 => if score.scored { "Score" } else { "Result" }.into(),
        None => format!("Part {number}"),
    };
    if score.scored { name } else { name + " (not scored)" }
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
