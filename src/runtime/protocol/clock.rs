//! The host's clock, and how it maps to the workout clock.

use alloc::vec::Vec;

use core::ops::Range;
use core::time::Duration;

use serde::{Deserialize, Serialize};

use crate::program::Millis;

/// A reading of the host's clock, in whole milliseconds from any origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[serde(from = "u64")]
pub struct HostTime(u64);

impl HostTime {
    /// The greatest host time, which JSON still holds exactly. Any later time is clamped to it.
    pub const MAX: Self = Self((1 << 53) - 1);

    /// That many milliseconds.
    pub fn from_millis(millis: u64) -> Self {
        Self(millis.min(Self::MAX.0))
    }

    /// The number of milliseconds.
    pub const fn as_millis(self) -> u64 {
        self.0
    }

    pub(crate) const fn moment(self) -> Moment {
        self.0.cast_signed()
    }

    pub(crate) fn at(moment: Moment) -> Self {
        Self::from_millis(moment.max(0).cast_unsigned())
    }
}

impl From<u64> for HostTime {
    fn from(millis: u64) -> Self {
        Self::from_millis(millis)
    }
}

/// The time since the origin, rounded down to a millisecond.
///
/// ```
/// # use {std::time::Duration, wodloop::HostTime};
/// assert_eq!(HostTime::from(Duration::from_micros(1999)), HostTime::from(1));
/// assert_eq!(HostTime::from(Duration::MAX), HostTime::MAX);
/// ```
impl From<Duration> for HostTime {
    fn from(elapsed: Duration) -> Self {
        u64::try_from(elapsed.as_millis()).map_or(Self::MAX, Self::from_millis)
    }
}

/// Host time as a run keeps it. A run moved to a younger clock began before that clock's zero.
pub type Moment = i64;

/// A stretch of host time in which a timer ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TimerSpan {
    /// When it started or was resumed.
    pub start: HostTime,
    /// When it stopped, unless it still runs.
    pub end: Option<HostTime>,
}

/// A stretch in which the workout clock ran.
pub struct ClockSpan {
    pub readings: Range<Millis>,
    /// When the clock would have read zero, had it not been paused before.
    pub zero: Moment,
}

impl ClockSpan {
    pub fn moment_of(&self, reading: Millis) -> Moment {
        self.zero + Moment::from(reading.as_millis())
    }

    pub(crate) fn on_host_clock(&self) -> TimerSpan {
        let [start, end] =
            [self.readings.start, self.readings.end].map(|it| HostTime::at(self.moment_of(it)));
        TimerSpan { start, end: Some(end) }
    }
}

#[derive(Clone, Copy, Debug)]
struct Pause {
    at: Millis,
    /// When the workout clock read zero, had there been no pause before this one.
    zero_before: Moment,
}

#[derive(Clone, Debug)]
pub struct Clock {
    seen: Moment,
    /// While the clock runs: when it would have read zero, had it never been paused.
    zero: Option<Moment>,
    pauses: Vec<Pause>,
    /// Unix time less uptime, as the run's times have it. Only setting the system clock moves it.
    pub boot: Option<Moment>,
}

/// Enough to go back to, with no host time in it that setting the system clock would move.
#[derive(Clone, Copy, Debug)]
pub struct ClockCheckpoint {
    pauses: usize,
    is_running: bool,
}

impl Clock {
    const EARLIEST: Moment = -HostTime::MAX.moment();

    pub const fn new() -> Self {
        Self { seen: Self::EARLIEST, zero: None, pauses: Vec::new(), boot: None }
    }

    pub const fn seen(&self) -> Moment {
        self.seen
    }

    pub const fn is_running(&self) -> bool {
        self.zero.is_some()
    }

    /// Notes the host's time, and gives the workout time if the clock runs.
    pub fn advance(&mut self, now: Moment) -> Option<Millis> {
        self.seen = self.seen.max(now);
        let elapsed = self.seen - self.zero?;
        Some(Millis::from_millis(u32::try_from(elapsed).unwrap_or(u32::MAX)))
    }

    pub fn run_from(&mut self, reading: Millis) {
        self.zero = Some(self.seen - Moment::from(reading.as_millis()));
    }

    pub fn pause(&mut self, at: Millis) {
        self.pauses.extend(self.zero.take().map(|zero_before| Pause { at, zero_before }));
    }

    pub fn checkpoint(&self) -> ClockCheckpoint {
        ClockCheckpoint { pauses: self.pauses.len(), is_running: self.is_running() }
    }

    pub fn go_back_to(&mut self, ClockCheckpoint { pauses, is_running }: ClockCheckpoint) {
        let zero = self.pauses.get(pauses).map(|next| next.zero_before).or(self.zero);
        (self.seen, self.zero) = (Self::EARLIEST, zero.filter(|_| is_running));
        self.pauses.truncate(pauses);
    }

    /// Moves each of its host times by `shift`, which leaves the workout clock as it is.
    pub fn shift(&mut self, shift: Moment) {
        self.seen += shift;
        self.zero = self.zero.map(|zero| zero + shift);
        self.pauses.iter_mut().for_each(|pause| pause.zero_before += shift);
    }

    /// When the running clock will read `reading`.
    pub fn host_time_of(&self, reading: Millis) -> Option<HostTime> {
        self.zero.map(|zero| host_time(zero, reading))
    }

    /// When the clock last read `reading` and ran on from there. It must have passed that reading.
    pub fn moment_of_leaving(&self, reading: Millis) -> Option<Moment> {
        let next_pause = self.pauses.get(self.pauses.partition_point(|it| it.at <= reading));
        let zero = next_pause.map(|it| it.zero_before).or(self.zero)?;
        Some(zero + Moment::from(reading.as_millis()))
    }

    /// Each stretch in which it has run, until it read `now`.
    pub fn spans(&self, now: Millis) -> impl Iterator<Item = ClockSpan> {
        let paused = self.pauses.iter().map(|pause| (pause.at, pause.zero_before));
        paused.chain(self.zero.map(|zero| (now, zero))).scan(Millis::ZERO, |start, (end, zero)| {
            Some(ClockSpan { readings: core::mem::replace(start, end)..end, zero })
        })
    }

    /// The spans in which the clock has run since it read `start`.
    pub fn spans_since(&self, start: Millis) -> Vec<TimerSpan> {
        let pauses = &self.pauses[self.pauses.partition_point(|pause| pause.at <= start)..];
        let mut from = start;
        let mut spans = Vec::with_capacity(pauses.len() + 1);
        for &Pause { at, zero_before: zero } in pauses {
            spans.push(TimerSpan { start: host_time(zero, from), end: Some(host_time(zero, at)) });
            from = at;
        }
        spans.extend(self.host_time_of(from).map(|start| TimerSpan { start, end: None }));
        spans
    }
}

fn host_time(zero: Moment, reading: Millis) -> HostTime {
    HostTime::at(zero + Moment::from(reading.as_millis()))
}
