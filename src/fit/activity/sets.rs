//! A set for each step, and for the work that counts as done without one.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use core::ptr;

use rustyfit::profile::mesgdef::Set;
use rustyfit::profile::typedef::SetType;

use super::timeline::Timeline;
use crate::fit::exercises::Titles;
use crate::fit::file::{self, Messages};
use crate::fit::load;
use crate::fit::losses::{Loss, Losses};
use crate::program::{Amount, Load, Millis, Movement};
use crate::runtime::history::StepDone;
use crate::runtime::work::Amounts;
use crate::runtime::{Attempt, Runtime};
use crate::score::Contest;

/// In the order that they ended.
pub struct Sets<'a>(pub Vec<Entry<'a>>);

pub struct Entry<'a> {
    pub readings: Range<Millis>,
    /// What was done, unless it is a rest.
    pub work: Option<Amounts<'a>>,
    /// The position of its round, if it is a step in one.
    pub round: Option<usize>,
}

impl<'a> Sets<'a> {
    pub fn of(runtime: &'a Runtime, contests: &'a [Contest<'a>], losses: &mut Losses) -> Self {
        let (history, resolved) = (runtime.history(), runtime.resolved());
        let (mut sets, run_ons) = (Self(Vec::new()), history.run_ons());
        let mut part_ends = vec![runtime.elapsed(); resolved.parts().all().len()];
        history.for_each_step(&run_ons, |step| {
            sets.add_step(step, history.attempts(step.number), losses);
            if !step.node.work.is_empty() {
                part_ends[resolved.parts().position_of(step.node.work.start)] = step.end;
            }
        });
        for (credit, stretches) in history.credits_with(&run_ons) {
            let steady = history.amounts_in_stretches(&[(credit, stretches)]);
            for amounts in steady.into_iter().chain(history.amounts_of(credit)) {
                sets.add_untimed(amounts, credit.at, losses);
            }
        }
        let mut pressed = sets.by_movement();
        for (part, typed) in runtime.typed_work(contests) {
            losses.add(Loss::Typed, contests[part].label.unwrap_or("The typed score"));
            for amounts in typed {
                let pressed = pressed.entry(ptr::from_ref(amounts.picked.movement)).or_default();
                sets.add_untimed(beyond(amounts, pressed), part_ends[part], losses);
            }
        }
        sets.0.sort_by_key(|set| set.readings.end);
        sets
    }

    fn add_step(&mut self, step: &StepDone<'a, '_>, attempts: &[Attempt], losses: &mut Losses) {
        let (round, took) = (step.round, step.end.since(step.start));
        if step.node.is_rest() {
            self.0.push(Entry { readings: step.start..step.end, work: None, round });
        }
        let count = step.node.movements().len() as u64;
        let after =
            |shares| step.start.plus(Millis::at_most(u64::from(took.as_millis()) * shares / count));
        for (before, (amounts, _)) in (0..).zip(step.amounts()) {
            let lost = [
                (count > 1 && before == 0, Loss::Joined),
                (step.is_timed && took == Millis::ZERO, Loss::Untimed),
                (attempts.len() > 1 || attempts.iter().any(|it| !it.made), Loss::Attempts),
            ];
            lost.iter().filter(|it| it.0).for_each(|it| losses.add(it.1, name(&amounts)));
            let readings = after(before)..after(before + 1);
            self.0.push(Entry { readings, work: Some(amounts), round });
        }
    }

    fn add_untimed(&mut self, amounts: Amounts<'a>, at: Millis, losses: &mut Losses) {
        if amounts.reps > 0 || amounts.reach > 0 {
            losses.add(Loss::Untimed, name(&amounts));
            self.0.push(Entry { readings: at..at, work: Some(amounts), round: None });
        }
    }

    /// The reps and the reach of each movement of the program.
    fn by_movement(&self) -> BTreeMap<*const Movement, [u64; 2]> {
        let mut sums = BTreeMap::<_, [u64; 2]>::new();
        for amounts in self.0.iter().flat_map(|set| &set.work) {
            let [reps, reach] = sums.entry(ptr::from_ref(amounts.picked.movement)).or_default();
            (*reps, *reach) =
                (reps.saturating_add(amounts.reps), reach.saturating_add(amounts.reach));
        }
        sums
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
        for (position, Entry { readings, work, .. }) in self.0.iter().enumerate() {
            let mut set = Set {
                message_index: file::index(position),
                start_time: timeline.date_of(readings.start),
                timestamp: timeline.date_of(readings.end),
                duration: readings.end.since(readings.start).as_millis(),
                set_type: SetType::REST,
                ..Set::new()
            };
            work.iter().for_each(|amounts| fill(&mut set, amounts, &mut titles, losses));
            file.add(set);
        }
        titles.write(file);
    }
}

/// What is left of `typed` after the reps and the reach that were `pressed`, which it uses up.
fn beyond<'a>(typed: Amounts<'a>, pressed: &mut [u64; 2]) -> Amounts<'a> {
    let [reps, reach] = *pressed;
    *pressed = [reps.saturating_sub(typed.reps), reach.saturating_sub(typed.reach)];
    let (reps, reach) = (typed.reps.saturating_sub(reps), typed.reach.saturating_sub(reach));
    let moved = typed.moved.map(|moved| moved * reps as f64 / typed.reps as f64);
    Amounts { reps, reach, moved, ..typed }
}

fn fill<'a>(set: &mut Set, amounts: &Amounts<'a>, titles: &mut Titles<'a>, losses: &mut Losses) {
    let (picked, mut lose) = (&amounts.picked, |loss| losses.add(loss, name(amounts)));
    let (category, exercise) = titles.exercise(name(amounts), picked.implements() == 2);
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
