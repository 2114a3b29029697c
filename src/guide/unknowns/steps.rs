//! The questions about one step: its distances, reps and loads.

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::fmt::Display;

use crate::catalogue;
use crate::guide::question::{Question, QuestionKind, length_unit, on_the_bar};
use crate::program::{LoadUnit, Measure, Movement, ScoreKind, Value};
use crate::runtime::Runtime;
use crate::runtime::amend::WorkStep;
use crate::runtime::effort::Picked;
use crate::runtime::tally::Tally;
use crate::score::Contest;

/// One value of a movement.
struct Field {
    kind: QuestionKind,
    is_unknown: bool,
    unit: String,
    said: Option<String>,
    known: Option<String>,
}

/// `is_last` says that its part ended by cutting it.
pub(super) fn questions(
    runtime: &Runtime,
    contests: &[Contest<'_>],
    step: WorkStep<'_>,
    is_last: bool,
) -> Vec<Question> {
    let position = runtime.program().part_of(step.node.work.start);
    let (contest, tallies) = (&contests[position], runtime.history().tallies_of(step.number));
    let noun = if contest.kind == ScoreKind::Load { "Set" } else { "Round" };
    let round = runtime.history().round_around(step.number).map(|it| format!("{noun} {it}:"));

    let mut questions = Vec::new();
    for (index, tally) in tallies.iter().enumerate() {
        let bar: Vec<usize> = on_the_bar(&tallies, index).collect();
        let counts = [distance(tally, contest, is_last), reps(tally, contest, step.is_cut)];
        let load = (bar.first() == Some(&index)).then(|| load(tally, contest));
        let counts = counts.into_iter().flatten().map(|it| (it, Vec::from([index])));
        for (Field { kind, is_unknown, unit, said, known }, about) in
            counts.chain(load.zip(Some(bar)))
        {
            let words =
                Vec::from_iter(about.iter().map(|&it| tallies[it].picked.plainly().to_string()));
            let text = format!("{}{}", round.as_deref().unwrap_or_default(), words.join(" +"));
            questions.push(Question {
                kind,
                part: position as u32 + 1,
                step: Some(step.number),
                movement: index as u32,
                text: text.trim_start().trim_end_matches(':').into(),
                unit: Some(unit).filter(|it| !it.is_empty()),
                optional: !(is_unknown && contest.scored),
                assumed: known.filter(|_| said.is_none()),
                answer: said,
            });
        }
    }
    questions
}

fn distance(tally: &Tally<'_>, contest: &Contest<'_>, is_last: bool) -> Option<Field> {
    let movement = tally.picked.movement;
    let was_cut = is_last && movement.is_a_distance();
    let is_unknown = movement.is_max_distance()
        || match contest.kind {
            ScoreKind::Distance => {
                was_cut || (movement.is_only_timed() && contest.counts(movement))
            }
            ScoreKind::Time | ScoreKind::Rounds => was_cut,
            _ => false,
        };
    let unit = length_unit(&tally.picked);
    (is_unknown || movement.distance.is_some()).then(|| Field {
        kind: QuestionKind::Distance,
        is_unknown,
        unit: unit.to_string(),
        said: typed(tally.reported.distance, &unit),
        known: typed(tally.done().distance, &unit),
    })
}

fn reps(tally: &Tally<'_>, contest: &Contest<'_>, is_cut: bool) -> Option<Field> {
    let movement = tally.picked.movement;
    let is_a_station = movement.is_only_timed() && contest.kind == ScoreKind::Reps;
    let is_open =
        matches!(movement.reps.or(movement.calories), Some(Value::Open | Value::AtLeast(_)));
    (!movement.is_a_distance()).then(|| Field {
        kind: QuestionKind::Reps,
        is_unknown: (is_open || (is_a_station && contest.counts(movement)))
            && !catalogue::describe(&movement.name).is_a_hold(),
        unit: if movement.is_in_calories() { "cal" } else { "reps" }.into(),
        said: tally.reported.reps.map(|it| it.to_string()),
        known: tally.picked.worth().filter(|_| !is_cut).map(|it| it.to_string()),
    })
}

fn load(Tally { picked, reported, .. }: &Tally<'_>, contest: &Contest<'_>) -> Field {
    let unit = picked.weight_unit().unwrap_or(LoadUnit::Unstated);
    Field {
        kind: QuestionKind::Load,
        is_unknown: is_load_unknown(picked, contest),
        unit: unit.to_string(),
        said: typed(reported.load, &unit),
        known: typed(picked.load().filter(|it| it.unit == unit), &unit),
    }
}

/// Whether it is a lift whose load is taken set by set. Nobody stops for that in a race.
pub(in crate::guide) fn is_load_unknown(picked: &Picked<'_>, contest: &Contest<'_>) -> bool {
    let Movement { name, load, .. } = picked.movement;
    let is_in_sets = contest.kind == ScoreKind::Intervals
        || (contest.kind == ScoreKind::Time && !contest.is_a_race);
    match picked.load_unit() {
        _ if contest.kind == ScoreKind::Load => contest.counts(picked.movement),
        Some(LoadUnit::Percent) => is_in_sets,
        Some(_) => load.is_some_and(|it| it.amount == Value::Open),
        None => is_in_sets && catalogue::describe(name).is_a_barbell_lift(),
    }
}

/// `measure` as it is typed into a field whose bare numbers are in `unit`.
fn typed<U: PartialEq + Display>(measure: Option<Measure<U>>, unit: &U) -> Option<String> {
    measure.map(|it| if it.unit == *unit { it.amount.to_string() } else { it.to_string() })
}
