//! One step of a workout file.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

use rustyfit::profile::mesgdef::WorkoutStep;
use rustyfit::profile::typedef::{Intensity, WktStepDuration, WktStepTarget};

use super::targets;
use crate::fit::exercises::Titles;
use crate::fit::file::{self, TEXT_BYTES};
use crate::fit::load;
use crate::fit::losses::{Loss, Losses};
use crate::fit::sport::{self, Profile};
use crate::plan;
use crate::program::{Millis, Timer, Value};
use crate::runtime::work::Picked;

/// What stands between the notes of one step.
pub const GAP: &str = " | ";

/// What ends a step, and at how much.
type End = (WktStepDuration, u32);

pub struct Step<'a> {
    /// Its movement, unless it is a rest or stands for several.
    pub work: Option<Picked<'a>>,
    /// What it asks for, all but its `time`.
    pub text: String,
    pub notes: Vec<String>,
    /// The countdown that ends it.
    pub time: Option<Millis>,
    pub intensity: Intensity,
}

impl<'a> Step<'a> {
    pub fn work(picked: Picked<'a>, timer: Option<Timer>, intensity: Intensity) -> Self {
        let words = picked.plainly();
        let words = if words.is_empty() { "Work" } else { &words };
        let text = match timer {
            Some(Timer::CountUp(Some(aim))) => format!("{words} in about {aim}"),
            Some(Timer::Proportional(ratio)) => format!("{words} for {ratio}"),
            _ => words.into(),
        };
        let (notes, time) =
            (picked.movement.note.iter().cloned(), timer.and_then(Timer::countdown));
        Self { work: Some(picked), text, notes: notes.collect(), time, intensity }
    }

    pub fn rest(timer: Option<Timer>) -> Self {
        let time = timer.and_then(Timer::countdown);
        let untimed = timer.filter(|_| time.is_none());
        let text = untimed.map_or("Rest".into(), |timer| plan::rest(timer, false));
        Self { work: None, text, notes: Vec::new(), time, intensity: Intensity::REST }
    }

    /// Whether only the lap button ends it.
    pub fn has_no_end(&self) -> bool {
        matches!(self.end(), Ok(None))
    }

    /// Whether it has a distance that a watch would measure.
    pub fn is_measured(&self) -> bool {
        self.work.is_some_and(|it| it.distance().is_some() && sport::goes_by_distance(it.movement))
    }

    fn end(&self) -> Result<Option<End>, Loss> {
        match (self.time, &self.work) {
            (Some(time), _) => Ok(Some((WktStepDuration::TIME, time.as_millis()))),
            (None, work) => work.as_ref().map_or(Ok(None), amount),
        }
    }

    /// Whether a field is given the lowest number of a range.
    fn has_a_range(&self) -> bool {
        self.work.is_some_and(|it| {
            let counts = [it.reps_value(), it.calories_value()];
            let ends_in_one = counts.into_iter().flatten().any(is_a_range)
                || it.distance_value().is_some_and(|it| is_a_range(it.amount));
            (ends_in_one && self.time.is_none())
                || it.load_value().is_some_and(|it| is_a_range(it.amount))
        })
    }

    pub fn message<'b>(
        &'b self,
        profile: Profile,
        titles: &mut Titles<'b>,
        losses: &mut Losses,
    ) -> WorkoutStep {
        let said = iter::once(&self.text).chain(&self.notes).map(String::as_str);
        let mut step = WorkoutStep {
            wkt_step_name: losses.cut(&self.text, TEXT_BYTES),
            notes: losses.cut(&said.collect::<Vec<_>>().join(GAP), TEXT_BYTES),
            duration_type: WktStepDuration::OPEN,
            intensity: self.intensity,
            ..blank()
        };
        let mut lose = |loss| losses.add(loss, self.subject());
        if let Ok(Some(end)) = self.end().map_err(&mut lose) {
            (step.duration_type, step.duration_value) = end;
        }
        if self.has_a_range() {
            lose(Loss::Range);
        }
        if self.time.is_some() && self.is_measured() {
            lose(Loss::TimedDistance);
        }
        if self.intensity != Intensity::REST {
            let has_two = self.work.is_some_and(|it| it.implements() == 2);
            (step.exercise_category, step.exercise_name) = titles.exercise(self.subject(), has_two);
        }
        if let Some(picked) = &self.work {
            if let Some(weight) = load::weight(picked, picked.load(), 100, &mut lose) {
                (step.exercise_weight, step.weight_display_unit) = weight;
            }
            // Only a swimming workout can have a stroke.
            let sport = sport::of_movement(picked.movement, profile);
            let sport = sport.filter(|&it| it != sport::SWIM || profile == sport::SWIM);
            targets::set(picked.movement, sport, &mut step, &mut lose);
        }
        step
    }

    fn subject(&self) -> &str {
        let name = self.work.map(|it| &it.movement.name);
        name.filter(|name| !name.is_empty()).unwrap_or(&self.text)
    }
}

/// A step with no target.
pub fn blank() -> WorkoutStep {
    WorkoutStep { target_type: WktStepTarget::OPEN, target_value: 0, ..WorkoutStep::new() }
}

/// The rest that lasts until `every` has passed since the swim before it began.
pub fn send_off(every: Millis) -> WorkoutStep {
    WorkoutStep {
        wkt_step_name: format!("Go on {every}").into(),
        duration_type: WktStepDuration::REPETITION_TIME,
        duration_value: every.as_millis(),
        intensity: Intensity::REST,
        ..blank()
    }
}

/// The amount that ends an untimed step. Runs and the like go by their distance, which a watch
/// measures, and other movements by their reps.
fn amount(picked: &Picked<'_>) -> Result<Option<End>, Loss> {
    if [picked.reps_value(), picked.calories_value()].contains(&Some(Value::Open)) {
        return Ok(None);
    }
    let is_measured = sport::goes_by_distance(picked.movement);
    // A watch counts on through the second side.
    let of_all_sides = |count: u32| count.saturating_mul(picked.sides() as u32);
    let counts = (picked.reps().map(of_all_sides), picked.calories().map(of_all_sides));
    let (kind, value) = match (counts.0, picked.distance(), counts.1) {
        (reps, Some(distance), _) if is_measured || reps.is_none() => {
            let reach = distance.reach().saturating_mul(reps.map_or(picked.sides(), u64::from));
            (WktStepDuration::DISTANCE, file::centimeters(reach))
        }
        (reps @ Some(_), ..) => (WktStepDuration::REPS, reps),
        (.., calories @ Some(_)) => (WktStepDuration::CALORIES, calories),
        _ => return Ok(None),
    };
    Ok(Some((kind, value.filter(|&it| it != u32::MAX).ok_or(Loss::TooLarge)?)))
}

fn is_a_range<T>(value: Value<T>) -> bool {
    matches!(value, Value::Range(..) | Value::AtLeast(_))
}
