//! A set for each step, and for the work that counts as done without one.

use alloc::vec::Vec;
use core::ops::Range;

use rustyfit::profile::mesgdef::Set;
use rustyfit::profile::typedef::SetType;

use super::Sum;
use super::laps::Laps;
use super::timeline::Timeline;
use crate::fit::exercises::Titles;
use crate::fit::file::{self, Messages};
use crate::fit::load;
use crate::fit::losses::{Loss, Losses};
use crate::program::{Amount, Load, Millis};
use crate::runtime::Runtime;
use crate::runtime::account::StepDone;
use crate::runtime::share::Amounts;
use crate::score::Contest;

/// In the order that they ended.
pub struct Sets<'a>(Vec<Entry<'a>>);

struct Entry<'a> {
    readings: Range<Millis>,
    /// What was done, unless it is a rest.
    work: Option<Amounts<'a>>,
}

impl<'a> Sets<'a> {
    /// The work that [`Runtime::totals`] adds up, which is added to its `laps` too.
    pub fn of(
        runtime: &'a Runtime,
        contests: &'a [Contest<'a>],
        laps: &mut Laps<'_>,
        losses: &mut Losses,
    ) -> Self {
        let (history, mut sets) = (runtime.history(), Self(Vec::new()));
        let run_ons = history.run_ons();
        history.for_each_step(&run_ons, |step| {
            let is_replaced = !step.node.is_rest() && !runtime.counts_presses_of(step);
            let sum = if is_replaced { Sum::default() } else { sets.add_step(step, losses) };
            laps.add_step(step, sum);
            if history.attempts(step.number).len() > 1 {
                step.amounts().for_each(|(it, _)| losses.add(Loss::Attempts, name(&it)));
            }
        });
        runtime.for_each_unpressed(contests, &run_ons, |amounts, at| {
            if amounts.reps > 0 || amounts.reach > 0 {
                losses.add(if at.is_some() { Loss::Untimed } else { Loss::Typed }, name(amounts));
                let at = at.unwrap_or(runtime.elapsed());
                laps.add_work(at, Sum::of(amounts));
                sets.0.push(Entry { readings: at..at, work: Some(*amounts) });
            }
        });
        sets.0.sort_by_key(|set| set.readings.end);
        sets
    }

    fn add_step(&mut self, step: &StepDone<'a, '_>, losses: &mut Losses) -> Sum {
        if step.node.is_rest() {
            self.0.push(Entry { readings: step.start..step.end, work: None });
        }
        let (count, took) = (step.node.movements().len() as u64, step.end.since(step.start));
        let after =
            |shares| step.start.plus(Millis::at_most(u64::from(took.as_millis()) * shares / count));
        let mut sum = Sum::default();
        for (before, (amounts, _)) in (0..).zip(step.amounts()) {
            if count > 1 && before == 0 {
                losses.add(Loss::Joined, name(&amounts));
            }

            sum = sum.plus(Sum::of(&amounts));
            self.0.push(Entry { readings: after(before)..after(before + 1), work: Some(amounts) });
        }
        sum
    }

    /// The end of each, with the reach of all so far.
    pub fn distances(&self) -> Vec<(Millis, u64)> {
        let mut so_far = 0_u64;
        let point = |set: &Entry<'_>| {
            so_far = so_far.saturating_add(set.work.map_or(0, |it| it.reach));
            (set.readings.end, so_far)
        };
        self.0.iter().map(point).collect()
    }

    pub fn write(&self, timeline: &Timeline, file: &mut Messages<'_>, losses: &mut Losses) {
        let mut titles = Titles::default();
        for (position, Entry { readings, work }) in self.0.iter().enumerate() {
            let rest = Set {
                message_index: file::index(position),
                start_time: timeline.date_of(readings.start),
                timestamp: timeline.date_of(readings.end),
                duration: readings.end.since(readings.start).as_millis(),
                set_type: SetType::REST,
                ..Set::new()
            };
            file.add(match work {
                Some(amounts) => of_work(amounts, rest, &mut titles, losses),
                None => rest,
            });
        }
        titles.write(file);
    }
}

fn of_work<'a>(
    amounts: &Amounts<'a>,
    set: Set,
    titles: &mut Titles<'a>,
    losses: &mut Losses,
) -> Set {
    let (picked, mut lose) = (&amounts.picked, |loss| losses.add(loss, name(amounts)));
    let (category, exercise) = titles.exercise(name(amounts));
    let mut set = Set {
        set_type: SetType::ACTIVE,
        category: [category].into(),
        category_subtype: [exercise].into(),
        ..set
    };
    let (reps, _) = amounts.reps_and_calories();
    if reps > 0 || picked.reps().is_some() {
        set.repetitions = u16::try_from(reps).unwrap_or(u16::MAX);
        (set.repetitions == u16::MAX).then(|| lose(Loss::TooLarge));
    }
    if let Some(weight) = load::weight(picked, mean_load(amounts), 16, &mut lose) {
        (set.weight, set.weight_display_unit) = weight;
        let has_two = picked.movement.loading.as_ref().is_some_and(|it| it.implements > 1);
        has_two.then(|| lose(Loss::TwoImplements));
    }
    set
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
