//! Garmin's FIT files: a workout for a watch, and a run for a training log.
//!
//! docs/fit.md says what each part of a workout becomes.

mod activity;
mod bookend;
mod exercises;
mod file;
mod intensity;
mod load;
mod losses;
mod sport;
mod swim;
mod workout;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Serialize};

use crate::program::{Length, Program};
use crate::resolved::Options;
use crate::runtime::{HostTime, Runtime};

/// What a FIT file needs that a program or a run does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FitSettings {
    /// The name that the watch or the log shows. The default is the workout's title.
    pub name: Option<String>,
    /// In Unix time: when the workout file is made, or when the run began. A run whose host times
    /// are Unix time needs no date.
    pub date: Option<HostTime>,
    /// How many seconds the athlete's clock was ahead of UTC. Without it, a log may show a run at
    /// its UTC hour.
    pub utc_offset_seconds: Option<i32>,
    /// The length of the pool, by which a watch measures a swim. The default for a workout is 25
    /// metres, or 25 yards if it is written in yards.
    pub pool_length: Option<Length>,
}

impl FitSettings {
    /// Sets the name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the date.
    #[must_use]
    pub fn with_date(self, unix_time: impl Into<HostTime>) -> Self {
        Self { date: Some(unix_time.into()), ..self }
    }

    /// Sets the offset from UTC.
    #[must_use]
    pub fn with_utc_offset_seconds(self, seconds: i32) -> Self {
        Self { utc_offset_seconds: Some(seconds), ..self }
    }

    /// Sets the length of the pool.
    #[must_use]
    pub fn with_pool_length(self, length: Length) -> Self {
        Self { pool_length: Some(length), ..self }
    }

    fn name_of<'a>(&'a self, program: &'a Program) -> &'a str {
        let given = self.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        given.or(program.title()).unwrap_or("Workout")
    }
}

/// A FIT file, and what it could not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FitFile {
    /// The content of a `.fit` file.
    pub bytes: Vec<u8>,
    /// What is lost or approximated in it. Show these to the user.
    pub warnings: Vec<FitWarning>,
}

/// Something that a FIT file leaves out or approximates. It displays as its message.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FitWarning {
    /// Its kind, such as `cap`. A later release may add kinds.
    pub code: &'static str,
    /// What it is about, and what the file has in its place.
    pub message: String,
}

impl fmt::Display for FitWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Why there can be no FIT file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    /// The workout comes to more steps than FIT can number.
    #[error("the workout unrolls to more than the 4,095 steps that a FIT file can number")]
    TooManySteps,
    /// The run has not started.
    #[error("the run has not started, so it has no time to log")]
    NotStarted,
    /// The run's clock is not Unix time and no date was given, or the date is out of range.
    #[error("FIT needs a date from July 1998 to 2125")]
    Date,
    /// The run's pauses make it too long.
    #[error("with its pauses, the run is longer than the 49 days that FIT can time")]
    TooLong,
    /// The pool's length is zero or too great.
    #[error("FIT needs a pool of 1 to 655 metres")]
    PoolLength,
    /// The encoder refused a message, which is a bug in wodloop.
    #[error("the FIT file could not be encoded; please report this workout")]
    Encoding,
}

impl Program {
    /// A workout file for a Garmin watch, with what `options` make of loads and choices.
    ///
    /// ```
    /// use wodloop::{FitSettings, Options};
    ///
    /// let workout = wodloop::parse("5 rounds for time, 12:00 cap: 400m run, 15 burpees")?.program;
    /// let file = workout.to_fit(&Options::default(), &FitSettings::default().with_name("Monday"))?;
    /// assert_eq!(&file.bytes[8..12], b".FIT");
    /// assert_eq!(file.warnings[0].code, "cap");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it has too many steps, or the date or the pool's length is out of range.
    pub fn to_fit(&self, options: &Options, settings: &FitSettings) -> Result<FitFile, FitError> {
        workout::write(&self.resolve(options), settings)
    }
}

impl Runtime {
    /// An activity file for a training log, of the run as of its latest input.
    ///
    /// A part that has a [typed score](Self::enter_score) is logged with that time, work and load.
    ///
    /// # Errors
    /// If the run has not started, has no date, or was paused for weeks.
    pub fn to_fit(&self, settings: &FitSettings) -> Result<FitFile, FitError> {
        activity::write(self, settings)
    }
}
