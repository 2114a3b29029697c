//! A set for each step, and for the work that counts as done without one.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use rustyfit::profile::mesgdef::Set;
use rustyfit::profile::typedef::SetType;

use super::retiming::{Change, Retiming};
use super::set::{SetDone, is_some_work};
use super::timeline::Timeline;
use super::typed;
use crate::fit::exercises::Titles;
use crate::fit::file;
use crate::fit::load;
use crate::fit::losses::{Loss, Losses};
use crate::program::{Amount, Load, Millis, ScoreKind};
use crate::runtime::history::StepDone;
use crate::runtime::work::Amounts;
use crate::runtime::{Attempt, Runtime};
use crate::score::TypedPart;

/// In the order that they ended.
pub struct Sets<'a>(pub Vec<SetDone<'a>>);

impl<'a> Sets<'a> {
    pub fn of(
        runtime: &'a Runtime,
        typed: &[TypedPart<'a>],
        retiming: &Retiming,
        losses: &mut Losses,
    ) -> Self {
        let (history, parts) = (runtime.history(), runtime.resolved().parts());
        let (mut all, run_ons) = (Vec::new(), history.run_ons());
        let mut of_typed = BTreeMap::from_iter(typed.iter().map(|it| (it.position, Vec::new())));
        history.for_each_step(&run_ons, |step| {
            let is_in_a_part = !step.node.is_rest() && !step.is_an_interrupt();
            let part = is_in_a_part.then(|| parts.position_of(step.node.work.start));
            let sets = part.and_then(|it| of_typed.get_mut(&it)).unwrap_or(&mut all);
            add_step(sets, step, history.attempts(step.number), losses);
        });
        for (credit, stretches) in history.credits_with(&run_ons) {
            let steady = history.amounts_in_stretches(&[(credit, stretches)]);
            let done = steady.into_iter().chain(history.amounts_of(credit)).filter(is_some_work);
            let sets = of_typed.get_mut(&parts.position_of(credit.work)).unwrap_or(&mut all);
            sets.extend(done.map(|it| SetDone::untimed(it, credit.at)));
        }
        all.retain(|set| set.work.is_some() || !retiming.drops(&set.readings));
        all.iter_mut().for_each(|set| set.readings = retiming.range(set.readings.clone()));
        for (part, mut sets) in typed.iter().zip(of_typed.into_values()) {
            typed::correct(&mut sets, part, retiming.part_ends[part.position]);
            retime(&mut sets, part, retiming, losses);
            all.append(&mut sets);
        }
        let untimed = all.iter().filter(|set| set.readings.is_empty()).flat_map(|set| set.work);
        untimed.filter(is_some_work).for_each(|it| losses.add(Loss::Untimed, name(&it)));
        all.sort_by_key(|set| set.readings.end);
        Self(all)
    }

    /// The end of each, with the reach of all so far.
    pub fn distances(&self) -> Vec<(Millis, u64)> {
        let mut so_far = 0_u64;
        let point = |set: &SetDone<'_>| {
            so_far = so_far.saturating_add(set.work.map_or(0, |it| it.reach));
            (set.readings.end, so_far)
        };
        self.0.iter().map(point).collect()
    }

    /// Each as a message, whose exercise is added to `titles`.
    pub fn messages(
        &self,
        timeline: &Timeline,
        titles: &mut Titles<'a>,
        losses: &mut Losses,
    ) -> impl Iterator<Item = Set> {
        self.0.iter().enumerate().map(move |(position, SetDone { readings, work, .. })| {
            let mut set = Set {
                message_index: file::index(position),
                start_time: timeline.date_of(readings.start),
                timestamp: timeline.date_of(readings.end),
                duration: readings.end.since(readings.start).as_millis(),
                set_type: SetType::REST,
                ..Set::new()
            };
            work.iter().for_each(|amounts| fill(&mut set, amounts, titles, losses));
            set
        })
    }
}

fn add_step<'a>(
    sets: &mut Vec<SetDone<'a>>,
    step: &StepDone<'a, '_>,
    attempts: &[Attempt],
    losses: &mut Losses,
) {
    let (round, took) = (step.round, step.end.since(step.start));
    if step.node.is_rest() {
        sets.push(SetDone { readings: step.start..step.end, work: None, round });
    }
    let count = step.node.movements().len() as u64;
    let after =
        |shares| step.start.plus(Millis::at_most(u64::from(took.as_millis()) * shares / count));
    for (before, (amounts, _)) in (0..).zip(step.amounts()) {
        let lost = [
            (count > 1 && before == 0, Loss::Joined),
            (attempts.len() > 1 || attempts.iter().any(|it| !it.made), Loss::Attempts),
        ];
        lost.iter().filter(|it| it.0).for_each(|it| losses.add(it.1, name(&amounts)));
        sets.push(SetDone {
            readings: after(before)..after(before + 1),
            work: Some(amounts),
            round,
        });
    }
}

/// Puts the `sets` of a typed `part` on the activity's timer.
fn retime(
    sets: &mut [SetDone<'_>],
    part: &TypedPart<'_>,
    retiming: &Retiming,
    losses: &mut Losses,
) {
    let subject = part.score.label.as_deref().unwrap_or("The typed score");
    if !part.work.is_complete {
        losses.add(Loss::Typed, subject);
    }
    // A run keeps the sum of a typed list of times, reps or distances, and not each of them.
    let is_a_sum = matches!(
        part.score.kind,
        ScoreKind::Time | ScoreKind::Hold | ScoreKind::Reps | ScoreKind::Distance
    );
    let is_dropped = retiming.change_of(part.position).is_some_and(|it| !it.keeps_splits);
    if is_a_sum && sets.len() > 1 && !is_dropped {
        losses.add(Loss::Total, subject);
    }
    match (retiming.change_of(part.position), sets) {
        (Some(Change { keeps_splits: false, typed, .. }), [only]) => only.readings = typed.clone(),
        (Some(Change { keeps_splits: false, typed, .. }), sets) => {
            losses.add(Loss::Splits, subject);
            sets.iter_mut().for_each(|it| (it.readings, it.round) = (typed.end..typed.end, None));
        }
        (_, sets) => {
            sets.iter_mut().for_each(|it| it.readings = retiming.range(it.readings.clone()))
        }
    }
}

fn fill<'a>(set: &mut Set, amounts: &Amounts<'a>, titles: &mut Titles<'a>, losses: &mut Losses) {
    let (picked, mut lose) = (&amounts.picked, |loss| losses.add(loss, name(amounts)));
    let (category, exercise) = titles.exercise(name(amounts), picked.implements() == 2);
    if name(amounts).len() > file::TEXT_BYTES {
        lose(Loss::Text);
    }
    (set.set_type, set.category, set.category_subtype) =
        (SetType::ACTIVE, [category].into(), [exercise].into());
    // No reps may only mean that nobody counted them.
    match u16::try_from(amounts.reps_and_calories().0) {
        Ok(0) => {}
        Ok(u16::MAX) | Err(_) => lose(Loss::TooLarge),
        Ok(reps) => set.repetitions = reps,
    }
    if let Some(weight) = load::weight(picked, mean_load(amounts), 16, &mut lose) {
        (set.weight, set.weight_display_unit) = weight;
        if picked.implements() == 2 {
            lose(Loss::TwoImplements);
        }
    }
}

/// The load that keeps the volume, where one set stands for several.
fn mean_load(amounts: &Amounts<'_>) -> Option<Load> {
    let heaviest = amounts.heaviest?;
    let mean = amounts.moved.and_then(|moved| Amount::new(moved / amounts.reps as f64));
    Some(Load::new(mean.unwrap_or(heaviest.amount), heaviest.unit))
}

fn name<'a>(amounts: &Amounts<'a>) -> &'a str {
    Some(amounts.picked.movement.name.as_str()).filter(|it| !it.is_empty()).unwrap_or("Work")
}
