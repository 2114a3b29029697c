//! A workout file: the program as steps and repeats.

mod changes;
mod item;
mod ranges;
mod step;
mod targets;
mod unroll;

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;

use rustyfit::profile::mesgdef::{Workout, WorkoutStep};
use rustyfit::profile::typedef::{DateTime, File, WktStepDuration};

use self::item::{Item, Until};
use super::exercises::Titles;
use super::file::{self, MOST_INDEXED, NAME_BYTES, TEXT_BYTES};
use super::intensity::Intensities;
use super::losses::{Loss, Losses};
use super::sport::{self, Profile};
use super::{FitError, FitFile, FitSettings, swim};
use crate::program::Program;
use crate::resolved::Resolved;

/// As many as Garmin Connect's editor allows.
const WATCH_STEPS: usize = 50;

pub fn write(resolved: &Resolved, settings: &FitSettings) -> Result<FitFile, FitError> {
    let date = settings.date.map(|it| file::date(it.moment())).transpose()?;
    let (intensities, mut losses) = (Intensities::of(resolved.nodes()), Losses::default());
    let profile = sport::of(resolved, &intensities, settings, &mut losses);
    let items = unroll::program(resolved, profile, &intensities, &mut losses)?;
    ranges::warn(resolved.nodes(), &mut losses);

    let mut flat = Flat { profile, steps: Vec::new(), titles: Titles::default(), losses };
    items.iter().for_each(|item| flat.add(item));
    let Flat { steps, titles, mut losses, .. } = flat;
    match steps.len() {
        count if count > MOST_INDEXED => return Err(FitError::TooManySteps),
        count if count > WATCH_STEPS => losses.add(Loss::WatchLimit, &format!("{count} steps")),
        _ => {}
    }

    let name = settings.name_of(resolved.program());
    let mut workout = Workout {
        sport: profile.0,
        sub_sport: profile.1,
        num_valid_steps: steps.len() as u16,
        wkt_name: losses.cut(name, NAME_BYTES),
        wkt_description: losses.cut(&description(resolved.program()), TEXT_BYTES),
        ..Workout::new()
    };
    let length = settings.pool_length.unwrap_or_else(|| swim::usual_pool(resolved));
    let pool = swim::pool(length)?;
    if profile == sport::SWIM {
        (workout.pool_length, workout.pool_length_unit) = pool;
        settings.pool_length.is_none().then(|| losses.add(Loss::Pool, &length.to_string()));
    }
    let pool = workout.pool_length.to_string();
    let serial = serial_number(&[name, &resolved.plan().to_string(), &pool]);
    let bytes = file::encode(File::WORKOUT, serial, date.unwrap_or(DateTime(u32::MAX)), |file| {
        file.add(workout);
        steps.into_iter().for_each(|step| file.add(step));
        titles.write(file);
    })?;
    Ok(FitFile { bytes, warnings: losses.warnings })
}

/// The steps as a file has them, where a repeat follows its body and points back to its start.
struct Flat<'a> {
    profile: Profile,
    steps: Vec<WorkoutStep>,
    titles: Titles<'a>,
    losses: Losses,
}

impl<'a> Flat<'a> {
    fn add(&mut self, item: &'a Item<'_>) {
        let step = match item {
            Item::Step(step) => step.message(self.profile, &mut self.titles, &mut self.losses),
            Item::SendOff(swim, every) => {
                let swim = swim.message(self.profile, &mut self.titles, &mut self.losses);
                self.push(swim);
                step::send_off(*every)
            }
            Item::Repeat(body, until) => {
                let duration_value = self.steps.len() as u32;
                body.iter().for_each(|item| self.add(item));
                let (duration_type, target_value) = match *until {
                    Until::Rounds(count) => (WktStepDuration::REPEAT_UNTIL_STEPS_CMPLT, count),
                    Until::Time(time) => (WktStepDuration::REPEAT_UNTIL_TIME, time.as_millis()),
                };
                WorkoutStep { duration_type, duration_value, target_value, ..step::blank() }
            }
        };
        self.push(step);
    }

    fn push(&mut self, step: WorkoutStep) {
        self.steps.push(WorkoutStep { message_index: file::index(self.steps.len()), ..step });
    }
}

fn description(program: &Program) -> String {
    let level = program.level().map(|level| format!("Level: {}", level.name));
    level.iter().chain(program.notes()).map(String::as_str).collect::<Vec<_>>().join(step::GAP)
}

/// A watch tells workouts apart by this. It is their FNV-1a hash, but never 0, which means none.
fn serial_number(texts: &[&str]) -> u32 {
    let bytes = texts.iter().flat_map(|text| text.bytes());
    bytes.fold(0x811c_9dc5, |hash: u32, it| (hash ^ u32::from(it)).wrapping_mul(0x0100_0193)).max(1)
}
