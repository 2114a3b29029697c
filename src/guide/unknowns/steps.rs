//! The questions about one step: its distances, reps and loads.

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::fmt::Display;

use super::is_all_distance;
use super::stations::{self, Station};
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
    unit: String,
    said: Option<String>,
    known: Option<String>,
}

/// Which questions to ask of a step.
#[derive(Clone, Copy)]
pub(super) enum Asking {
    /// Only those that are not optional, while the run goes on.
    Unknowns,
    /// `is_last` says that its part ended by cutting it.
    All { is_last: bool },
}

pub(super) fn questions(
    runtime: &Runtime,
    contests: &[Contest<'_>],
    step: WorkStep<'_>,
    asking: Asking,
) -> Vec<Question> {
    let position = runtime.resolved().parts().position_of(step.node.work.start);
    let (contest, tallies) = (&contests[position], runtime.history().tallies_of(step.number));
    let round = runtime.history().round_around(step.number);
    let is_last = matches!(asking, Asking::All { is_last: true });
    // A Tabata that is over is asked for its total instead.
    let has_a_total = contest.is_a_tabata && matches!(asking, Asking::All { .. });
    let is_optional = |is_unknown: bool| !(is_unknown && contest.scored) || has_a_total;
    let is_asked = |is_unknown| matches!(asking, Asking::All { .. }) || !is_optional(is_unknown);

    let mut questions = Vec::new();
    let mut ask = |field: Field, is_unknown: bool, movement: usize, words: String| {
        let noun = if contest.kind == ScoreKind::Load { "Set" } else { "Round" };
        let text = round.map(|it| format!("{noun} {it}: ")).unwrap_or_default() + &words;
        questions.push(Question {
            kind: field.kind,
            part: position as u32 + 1,
            step: Some(step.number),
            movement: movement as u32,
            text: text.trim().trim_end_matches(':').into(),
            unit: Some(field.unit).filter(|it| !it.is_empty()),
            optional: is_optional(is_unknown),
            assumed: field.known.filter(|_| field.said.is_none()),
            answer: field.said,
        });
    };
    for (index, tally @ Tally { picked, .. }) in tallies.iter().enumerate() {
        let is_unknown = is_distance_unknown(picked, contest, is_last);
        if (is_unknown || picked.movement.distance.is_some()) && is_asked(is_unknown) {
            let runs_on = is_last
                && (contest.work.len() > 1 || round.is_some())
                && is_all_distance(runtime, contest);
            let words = picked.plainly() + if runs_on { " and all after it" } else { "" };
            ask(distance(tally), is_unknown, index, words);
        }
        let is_unknown = are_reps_unknown(picked, contest);
        if !picked.movement.is_a_distance() && is_asked(is_unknown) {
            ask(reps(tally, step.is_cut), is_unknown, index, picked.plainly());
        }
        let is_unknown = loads::is_load_unknown(picked, contest);
        if is_asked(is_unknown) && on_the_bar(&tallies, index).next() == Some(index) {
            let words = on_the_bar(&tallies, index).map(|it| tallies[it].picked.plainly());
            let field = load(runtime, step, tally);
            ask(field, is_unknown, index, Vec::from_iter(words).join(" + "));
        }
    }
    if contest.kind == ScoreKind::Reps
        && is_asked(true)
        && let Some(station) = stations::unreached(runtime, step)
    {
        ask(reps_beyond(&station, &tallies), true, 0, station.picked.plainly());
    }
    questions
}

/// Whether it lasts for a countdown, in which there is something to count or to measure.
fn is_a_station(picked: &Picked<'_>, contest: &Contest<'_>) -> bool {
    let (movement, description) = (picked.movement, picked.description());
    // `2:00 easy` between the efforts of a run is running too.
    let is_idle =
        description.has_no_result() && contest.kind == ScoreKind::Reps && !contest.is_a_tabata;
    movement.is_only_timed() && contest.counts(movement) && !description.is_a_hold() && !is_idle
}

fn is_distance_unknown(picked: &Picked<'_>, contest: &Contest<'_>, is_last: bool) -> bool {
    let movement = picked.movement;
    let was_cut = is_last && movement.is_a_distance();
    movement.is_max_distance()
        || match contest.kind {
            ScoreKind::Distance => was_cut || is_a_station(picked, contest),
            ScoreKind::Time | ScoreKind::Rounds => was_cut,
            _ => false,
        }
}

fn are_reps_unknown(picked: &Picked<'_>, contest: &Contest<'_>) -> bool {
    let movement = picked.movement;
    let is_open =
        matches!(movement.reps.or(movement.calories), Some(Value::Open | Value::AtLeast(_)));
    (is_open && !picked.description().is_a_hold())
        || (contest.kind == ScoreKind::Reps && is_a_station(picked, contest))
}

fn distance(tally: &Tally<'_>) -> Field {
    let unit = length_unit(&tally.picked);
    Field {
        kind: QuestionKind::Distance,
        unit: unit.to_string(),
        said: typed(tally.reported.distance, &unit),
        known: typed(tally.done().distance, &unit),
    }
}

fn reps(tally: &Tally<'_>, is_cut: bool) -> Field {
    Field {
        kind: QuestionKind::Reps,
        unit: unit_of_count(tally.picked.movement),
        said: tally.reported.reps.map(|it| it.to_string()),
        known: tally.picked.worth().filter(|_| !is_cut).map(|it| it.to_string()),
    }
}

fn reps_beyond(Station { picked, reps_before }: &Station<'_>, cut: &[Tally<'_>]) -> Field {
    let reported = cut.iter().filter_map(|it| it.reported.reps).reduce(u32::saturating_add);
    Field {
        kind: QuestionKind::RepsBeyond,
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
    Tally { picked, reported, carried, .. }: &Tally<'_>,
) -> Field {
    let unit = picked.weight_unit().unwrap_or(LoadUnit::Unstated);
    let will_carry = || runtime.history().carried_load(picked, step.node.work.start, step.number);
    let carried = if step.is_open { will_carry() } else { *carried };
    let said = reported.load.filter(|_| !runtime.has_load_by_attempts(step.number));
    Field {
        kind: QuestionKind::Load,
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
