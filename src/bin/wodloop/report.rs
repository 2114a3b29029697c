//! Prints a plan or a run as text for people.

use std::io::{self, Write};

use wodloop::{Ending, Level, Plan, Runtime, Step, Total};

use crate::printable::printable;
use crate::words::{after_score, finishers, length, marks, score_name, status_name, tenths};

pub fn plan(plan: &Plan, levels: &[Level], out: &mut impl Write) -> io::Result<()> {
    plan.to_string().lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    length(plan).map_or(Ok(()), |line| writeln!(out, "\n{line}"))?;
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

/// The status and each score, with a table of its splits if asked.
pub fn outcome(runtime: &Runtime, with_splits: bool, out: &mut impl Write) -> io::Result<()> {
    let scores = runtime.scores();
    writeln!(out, "{} at {}", status_name(runtime.status()), runtime.elapsed())?;
    if let Some(level) = runtime.program().level() {
        writeln!(out, "Level: {}", printable(&level.name))?;
    }
    for (index, score) in scores.iter().enumerate() {
        writeln!(out, "{}: {score}{}", score_name(&scores, index), after_score(score))?;
        finishers(score).map_or(Ok(()), |line| writeln!(out, "  {line}"))?;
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
