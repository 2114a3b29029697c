//! The wording that printed reports share with the timer.

use wodloop::{Millis, Score, Status, Step};

use crate::printable::printable;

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

/// ` (tiebreak 1:10)`, ` (tiebreak 80 reps)`, or nothing.
pub fn tiebreak(score: &Score) -> String {
    let time = score.tiebreak_ms.map(|time| Millis::from_secs(time.as_secs()).to_string());
    let shown = time.or(score.tiebreak_reps.map(|reps| format!("{reps} reps")));
    shown.map(|it| format!(" (tiebreak {it})")).unwrap_or_default()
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
