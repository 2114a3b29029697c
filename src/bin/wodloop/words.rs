//! The wording that printed reports share with the timer.

use wodloop::{Millis, Options, Plan, PlanSection, Score, Status, Step};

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

/// What follows a score: ` (tiebreak 1:10)`, ` (tiebreak 80 reps, modified)`, or nothing.
pub fn after_score(score: &Score) -> String {
    let time = score.tiebreak_ms.map(|time| whole_seconds(time).to_string());
    let tiebreak = time.or(score.tiebreak_reps.map(|reps| format!("{reps} reps")));
    let tiebreak = tiebreak.map(|it| format!("tiebreak {it}"));
    let remarks =
        Vec::from_iter(tiebreak.into_iter().chain(score.modified.then(|| "modified".into())));
    if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) }
}

/// `Finishers: 7:41, 8:05`, if any was noted.
pub fn finishers(score: &Score) -> Option<String> {
    let times = score.finishes_ms.iter().map(|&it| whole_seconds(it).to_string());
    times.reduce(|all, it| all + ", " + &it).map(|all| format!("Finishers: {all}"))
}

pub fn whole_seconds(time: Millis) -> Millis {
    Millis::from_secs(time.as_secs())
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
    format!("{}.{}", whole_seconds(time), time.as_millis() % 1000 / 100)
}

/// `Length: 3:00 to 10:00`, unless no clock has a say in it.
pub fn length(Plan { duration, .. }: &Plan) -> Option<String> {
    (duration.least_ms > Millis::ZERO || duration.most_ms.is_some())
        .then(|| format!("Length: {duration}"))
}

/// On a class clock, a warning of each section that only a press can end.
pub fn waits_for_a_press(plan: &Plan, options: &Options) -> Vec<String> {
    let open = (1..)
        .zip(&plan.sections)
        .filter(|(_, it)| options.class_clock && it.duration.most_ms.is_none());
    let warning = |(number, section): (u32, &PlanSection)| {
        let name = match &section.label {
            Some(label) => format!("`{}`", printable(label)),
            None if plan.sections.len() > 1 => format!("section {number}"),
            None => "the workout".into(),
        };
        format!("no clock ends {name}, so it waits for a press")
    };
    open.map(warning).collect()
}
