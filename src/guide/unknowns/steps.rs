//! The questions about one step: its distances, reps and loads.

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::fmt::Display;

use super::is_all_distance;
use super::stations::{self, Station};
use crate::catalogue;
use crate::guide::loads;
use crate::guide::question::{Question, QuestionKind, length_unit, on_the_bar};
use crate::program::{LoadUnit, Measure, Movement, ScoreKind, Value};
use crate::runtime::Runtime;
use crate::runtime::history::WorkStep;
use crate::runtime::work::{Picked, Tally};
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

    let words_of = |picked: Picked<'_>| picked.plainly().to_string();

    let mut fields = Vec::new();
    for (index, tally) in tallies.iter().enumerate() {
        let words = words_of(tally.picked);
        let runs_on = is_last
            && (contest.work.len() > 1 || round.is_some())
            && is_all_distance(runtime, contest);
        let reach = if runs_on { format!("{words} and all after it") } else { words.clone() };
        fields.extend(distance(tally, contest, is_last).map(|it| (it, index, reach)));
        fields.extend(reps(tally, contest, step.is_cut).map(|it| (it, index, words)));

        let bar: Vec<usize> = on_the_bar(&tallies, index).collect();
        if bar.first() == Some(&index) {
            let words = Vec::from_iter(bar.iter().map(|&it| words_of(tallies[it].picked)));
            fields.push((load(runtime, step, index, tally, contest), index, words.join(" + ")));
        }
    }
    if contest.kind == ScoreKind::Reps
        && let Some(station) = stations::unreached(runtime, step)
    {
        fields.push((reps_beyond(&station, &tallies), 0, words_of(station.picked)));
    }

    let question = |(field, movement, words): (Field, usize, String)| {
        let text = format!("{} {words}", round.as_deref().unwrap_or_default());
        Question {
            kind: field.kind,
            part: position as u32 + 1,
            step: Some(step.number),
            movement: movement as u32,
            text: text.trim().trim_end_matches(':').into(),
            unit: Some(field.unit).filter(|it| !it.is_empty()),
            optional: !(field.is_unknown && contest.scored),
            assumed: field.known.filter(|_| field.said.is_none()),
            answer: field.said,
        }
    };
    fields.into_iter().map(question).collect()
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
        unit: unit_of_count(movement),
        said: tally.reported.reps.map(|it| it.to_string()),
        known: tally.picked.worth().filter(|_| !is_cut).map(|it| it.to_string()),
    })
}

fn reps_beyond(Station { picked, reps_before }: &Station<'_>, cut: &[Tally<'_>]) -> Field {
    let reported = cut.iter().filter_map(|it| it.reported.reps).reduce(u32::saturating_add);
    Field {
        kind: QuestionKind::RepsBeyond,
        is_unknown: true,
        unit: unit_of_count(picked.movement),
        said: reported.and_then(|it| it.checked_sub(*reps_before)).map(|it| it.to_string()),
        known: None,
    }
}

fn unit_of_count(movement: &Movement) -> String {
    if movement.is_in_calories() { "cal" } else { "reps" }.into()
}

fn load(
    runtime: &Runtime,
    step: WorkStep<'_>,
    movement: usize,
    Tally { picked, reported, .. }: &Tally<'_>,
    contest: &Contest<'_>,
) -> Field {
    let unit = picked.weight_unit().unwrap_or(LoadUnit::Unstated);
    let carried = step.is_open.then(|| loads::carried(runtime, step.number, movement)).flatten();
    let said = reported.load.filter(|_| !runtime.has_load_by_attempts(step.number));
    Field {
        kind: QuestionKind::Load,
        is_unknown: loads::is_load_unknown(picked, contest),
        unit: unit.to_string(),
        said: typed(said, &unit),
        known: typed(
            reported.load.or(carried).or(picked.load().filter(|it| it.unit == unit)),
            &unit,
        ),
    }
}

/// `measure` as it is typed into a field whose bare numbers are in `unit`.
fn typed<U: PartialEq + Display>(measure: Option<Measure<U>>, unit: &U) -> Option<String> {
    measure.map(|it| if it.unit == *unit { it.amount.to_string() } else { it.to_string() })
}
