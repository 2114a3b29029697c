//! A lap for each round or interval, and for each stretch between them.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use rustyfit::profile::mesgdef::Lap;
use rustyfit::profile::typedef::{Event, EventType, Intensity};

use super::Sum;
use super::timeline::Timeline;
use crate::fit::file::{self, MOST_INDEXED, Messages};
use crate::fit::intensity::Intensities;
use crate::fit::losses::{Loss, Losses};
use crate::fit::sport::Profile;
use crate::program::Millis;
use crate::runtime::History;
use crate::runtime::account::StepDone;

/// At least one. They cover the run with no gap or overlap, so inner rounds divide the outer ones.
pub struct Laps<'a> {
    laps: Vec<Stretch>,
    round_starts: Vec<Millis>,
    intensities: &'a Intensities,
}

struct Stretch {
    readings: Range<Millis>,
    /// That of its first step of work.
    intensity: Intensity,
    sum: Sum,
}

impl<'a> Laps<'a> {
    pub fn of(
        history: History<'_>,
        end: Millis,
        intensities: &'a Intensities,
        losses: &mut Losses,
    ) -> Self {
        let mut starts = BTreeSet::from([Millis::ZERO]);
        starts.extend(history.rounds_done().flat_map(|it| [it.start, it.end().unwrap_or(end)]));
        // A warm-up or a cool-down is a lap too, also where it has no rounds.
        let mut latest = None;
        history.for_each_step(&BTreeMap::new(), |step| {
            let intensity = Some(intensities.of_step(step.node));
            if !step.node.work.is_empty() && core::mem::replace(&mut latest, intensity) != intensity
            {
                starts.insert(step.start);
            }
        });
        starts.retain(|&start| start < end || start == Millis::ZERO);
        if starts.len() > MOST_INDEXED {
            losses.add(Loss::Laps, &format!("{} laps", starts.len()));
        }
        let starts = starts.into_iter().take(MOST_INDEXED).collect::<Vec<_>>();
        let ends = starts.iter().skip(1).chain([&end]);
        let stretch = |(&start, &end)| Stretch {
            readings: start..end,
            intensity: Intensity::REST,
            sum: Sum::default(),
        };
        Self {
            laps: starts.iter().zip(ends).map(stretch).collect(),
            round_starts: history.rounds_done().map(|it| it.start).collect(),
            intensities,
        }
    }

    pub fn count(&self) -> u16 {
        self.laps.len() as u16
    }

    pub fn sum(&self) -> Sum {
        self.laps.iter().fold(Sum::default(), |sum, lap| sum.plus(lap.sum))
    }

    pub fn add_step(&mut self, step: &StepDone<'_, '_>, sum: Sum) {
        let intensity = self.intensities.of_step(step.node);
        // One press for a round leaves steps that took no time, at its end.
        let opens_round = step.round.is_some_and(|it| self.round_starts[it] == step.start);
        let lap = self.lap_at(step.start, step.start < step.end || opens_round);
        lap.sum = lap.sum.plus(sum);
        if lap.intensity == Intensity::REST {
            lap.intensity = intensity;
        }
    }

    /// Adds work that was declared done at `reading`.
    pub fn add_work(&mut self, reading: Millis, sum: Sum) {
        let lap = self.lap_at(reading, false);
        lap.sum = lap.sum.plus(sum);
    }

    /// Where one lap ends at `reading` and the next begins, `is_the_later` picks between them.
    fn lap_at(&mut self, reading: Millis, is_the_later: bool) -> &mut Stretch {
        let has_begun = |lap: &Stretch| {
            lap.readings.start < reading || (is_the_later && lap.readings.start == reading)
        };
        let position = self.laps.partition_point(has_begun).saturating_sub(1);
        &mut self.laps[position]
    }

    pub fn write(
        self,
        timeline: &Timeline,
        profile: Profile,
        file: &mut Messages<'_>,
        losses: &mut Losses,
    ) {
        for (position, Stretch { readings, intensity, sum }) in self.laps.into_iter().enumerate() {
            let mut lap = Lap::new();
            (lap.message_index, lap.intensity) = (file::index(position), intensity);
            (lap.event, lap.event_type) = (Event::LAP, EventType::STOP);
            (lap.sport, lap.sub_sport) = profile;
            lap.start_time = timeline.date_of(readings.start);
            lap.timestamp = timeline.date_of(readings.end);
            lap.total_timer_time = readings.end.since(readings.start).as_millis();
            lap.total_elapsed_time = timeline.elapsed(readings);
            (lap.total_cycles, lap.total_calories, lap.total_distance) = sum.fields(losses);
            file.add(lap);
        }
    }
}
