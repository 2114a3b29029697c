//! A lap for each round or interval, and for each stretch between them.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use rustyfit::profile::mesgdef::Lap;
use rustyfit::profile::typedef::{Event, EventType, Intensity};

use super::retiming::{Change, Retiming};
use super::sets::Sets;
use super::sum::Sum;
use super::timeline::Timeline;
use crate::fit::file::{self, MOST_INDEXED};
use crate::fit::intensity::Intensities;
use crate::fit::losses::{Loss, Losses};
use crate::fit::sport::{self, Profile};
use crate::program::Millis;
use crate::runtime::{History, Runtime};

/// At least one. They cover the run with no gap or overlap, so inner rounds divide the outer ones.
pub struct Laps(Vec<Stretch>);

struct Stretch {
    readings: Range<Millis>,
    /// That of its first step of work.
    intensity: Intensity,
    sum: Sum,
}

impl Laps {
    pub fn of(
        runtime: &Runtime,
        retiming: &Retiming,
        profile: Profile,
        intensities: &Intensities,
        losses: &mut Losses,
    ) -> Self {
        let (history, end) = (runtime.history(), runtime.elapsed());
        let mut starts = BTreeSet::from([Millis::ZERO]);
        starts.extend(history.rounds_done().flat_map(|it| [it.start, it.end().unwrap_or(end)]));
        // A warm-up is a lap too. Where a log shows a pace, a rest must not slow that of the work.
        let (has_pace, mut steps, mut latest) = (sport::has_a_pace(profile), Vec::new(), None);
        history.for_each_step(&Default::default(), |step| {
            let intensity = intensities.of_step(step.node);
            if has_pace || !step.node.work.is_empty() {
                let has_changed = latest.replace(intensity).is_some_and(|it| it != intensity);
                starts.extend(
                    (has_changed || has_pace && step.round.is_none()).then_some(step.start),
                );
            }
            let readings = retiming.range(step.start..step.end);
            steps.extend((!readings.is_empty()).then_some((readings.start, intensity)));
        });
        let mut starts = BTreeSet::from_iter(starts.into_iter().map(|it| retiming.start(it)));
        for Change { part, typed, .. } in retiming.changes.iter().filter(|it| !it.keeps_splits) {
            starts.extend([typed.start, typed.end]);
            let first_work = runtime.resolved().parts().all()[*part].first_work;
            steps.push((typed.start, intensities.of_work(first_work)));
        }
        steps.sort_by_key(|it| it.0);
        let end = retiming.total();
        starts.retain(|&start| start < end || start == Millis::ZERO);
        if starts.len() > MOST_INDEXED {
            losses.add(Loss::Laps, &format!("{} laps", starts.len()));
        }

        let starts = starts.into_iter().take(MOST_INDEXED).collect::<Vec<_>>();
        let stretch = |(&start, &end)| {
            let later = &steps[steps.partition_point(|it| it.0 < start)..];
            let mut own = later.iter().take_while(|it| it.0 < end).map(|it| it.1);
            let intensity = own.find(|&it| it != Intensity::REST).unwrap_or(Intensity::REST);
            Stretch { readings: start..end, intensity, sum: Sum::default() }
        };
        Self(starts.iter().zip(starts.iter().skip(1).chain([&end])).map(stretch).collect())
    }

    /// Adds the work of each set to its lap.
    pub fn add_up(&mut self, sets: &Sets<'_>, history: History<'_>, retiming: &Retiming) {
        let round_starts = Vec::from_iter(history.rounds_done().map(|it| retiming.start(it.start)));
        for set in &sets.0 {
            let Range { start, end } = set.readings;
            // What took no time goes with the lap that it ends, unless it opens its round.
            let is_in_next = start < end || set.round.is_some_and(|it| round_starts[it] == start);
            let has_begun = |lap: &Stretch| {
                lap.readings.start < start || (is_in_next && lap.readings.start == start)
            };
            let position = self.0.partition_point(has_begun).saturating_sub(1);
            let sum = &mut self.0[position].sum;
            *sum = set.work.iter().map(Sum::of).fold(*sum, Sum::plus);
        }
    }

    pub fn count(&self) -> u16 {
        self.0.len() as u16
    }

    pub fn sum(&self) -> Sum {
        self.0.iter().fold(Sum::default(), |sum, lap| sum.plus(lap.sum))
    }

    pub fn messages(self, timeline: &Timeline, profile: Profile, losses: &mut Losses) -> Vec<Lap> {
        let message = |(position, Stretch { readings, intensity, sum })| {
            let mut lap = Lap::new();
            (lap.message_index, lap.intensity) = (file::index(position), intensity);
            (lap.event, lap.event_type) = (Event::LAP, EventType::STOP);
            (lap.sport, lap.sub_sport) = profile;
            lap.start_time = timeline.date_of(readings.start);
            lap.timestamp = timeline.date_of(readings.end);
            lap.total_timer_time = readings.end.since(readings.start).as_millis();
            lap.total_elapsed_time = timeline.elapsed(readings);
            (lap.total_cycles, lap.total_calories, lap.total_distance) =
                sum.fields(profile, losses);
            lap
        };
        self.0.into_iter().enumerate().map(message).collect()
    }
}
