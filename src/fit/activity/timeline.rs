//! Converts readings of the workout clock to dates and times.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use rustyfit::profile::typedef::DateTime;

use super::retiming::Retiming;
use crate::fit::{FitError, file};
use crate::program::Millis;
use crate::runtime::protocol::ClockSpan;
use crate::runtime::{History, HostTime};

/// At least one span, in Unix time that FIT can hold.
pub struct Timeline(Vec<ClockSpan>);

impl Timeline {
    /// That of a run which began at `start`, or else when its own clock says.
    pub fn of(
        history: History<'_>,
        retiming: &Retiming,
        start: Option<HostTime>,
    ) -> Result<Self, FitError> {
        let mut spans: Vec<ClockSpan> = history.clock_spans().collect();
        // A typed time needs no start.
        if spans.is_empty() && retiming.total() > Millis::ZERO {
            spans.push(ClockSpan { readings: Millis::ZERO..Millis::ZERO, zero: 0 });
        }
        let own_start = spans.first().ok_or(FitError::NotStarted)?.zero;
        let (shift, mut from) = (start.map_or(0, |start| start.moment() - own_start), Millis::ZERO);
        for ClockSpan { readings, zero } in &mut spans {
            let until = retiming.start(readings.end);
            (*readings, *zero) = (mem::replace(&mut from, until)..until, *zero + shift);
        }
        let timeline = Self(spans);
        let (first, last) = (timeline.0[0].zero, timeline.last_moment());
        file::date(first)?;
        if last - first >= u32::MAX.into() {
            return Err(FitError::TooLong);
        }
        file::date(last).map(|_| timeline)
    }

    pub fn spans(&self) -> &[ClockSpan] {
        &self.0
    }

    pub fn start(&self) -> DateTime {
        self.date_of(Millis::ZERO)
    }

    pub fn end(&self) -> DateTime {
        checked(self.last_moment())
    }

    pub fn date_of(&self, reading: Millis) -> DateTime {
        checked(self.moment_of(reading))
    }

    /// The milliseconds between two readings, pauses included.
    pub fn elapsed(&self, readings: Range<Millis>) -> u32 {
        (self.moment_of(readings.end) - self.moment_of(readings.start)) as u32
    }

    /// A pause goes with what comes before it, if anything does.
    fn moment_of(&self, reading: Millis) -> i64 {
        let begun = self.0.partition_point(|span| span.readings.start <= reading);
        self.0[if reading == Millis::ZERO { 0 } else { begun - 1 }].moment_of(reading)
    }

    fn last_moment(&self) -> i64 {
        let last = &self.0[self.0.len() - 1];
        last.moment_of(last.readings.end)
    }
}

impl ClockSpan {
    pub(super) fn date_of(&self, reading: Millis) -> DateTime {
        checked(self.moment_of(reading))
    }
}

/// The date of a moment between the two that `Timeline::of` has checked.
fn checked(unix_ms: i64) -> DateTime {
    file::date(unix_ms).unwrap_or_default()
}
