//! An activity file: a run as a timer's events, laps, sets and totals.

mod laps;
mod retiming;
mod set;
mod sets;
mod sum;
mod timeline;
mod timer;
mod typed;

use alloc::vec::Vec;
use core::iter;

use rustyfit::profile::mesgdef::{Activity, DeviceInfo, Session, Workout};
use rustyfit::profile::typedef::{
    self, DateTime, DeviceIndex, EventType, File, LocalDateTime, Manufacturer,
};

use self::laps::Laps;
use self::retiming::Retiming;
use self::sets::Sets;
use self::timeline::Timeline;
use self::timer::Stamped;
use super::exercises::Titles;
use super::file::{self, NAME_BYTES, PRODUCT};
use super::intensity::Intensities;
use super::losses::{Loss, Losses};
use super::{FitError, FitFile, FitSettings, sport, swim};
use crate::plan::Header;
use crate::program::Millis;
use crate::runtime::Runtime;
use crate::score::Contest;

/// That of the device, which a log takes together with the start time to spot a duplicate.
const SERIAL_NUMBER: u32 = 1;

pub fn write(runtime: &Runtime, settings: &FitSettings) -> Result<FitFile, FitError> {
    let (resolved, history) = (runtime.resolved(), runtime.history());
    let contests = Contest::all(resolved);
    let typed = Vec::from_iter(runtime.typed_parts(&contests));
    let retiming = Retiming::of(runtime, &typed);
    let timeline = Timeline::of(history, &retiming, settings.date)?;
    let (start_time, timestamp) = (timeline.start(), timeline.end());
    let (intensities, mut losses) = (Intensities::of(resolved.nodes()), Losses::default());
    let profile = sport::recorded(sport::of(resolved, &intensities, settings, &mut losses));
    let name = settings.name_of(resolved.program());
    if !runtime.status().is_over() && typed.len() < resolved.parts().all().len() {
        losses.add(Loss::Unfinished, name);
    }
    warn_of_what_has_no_field(runtime, &mut losses);

    let sets = Sets::of(runtime, &typed, &retiming, &mut losses);
    let mut laps = Laps::of(runtime, &retiming, profile, &intensities, &mut losses);
    laps.add_up(&sets, history, &retiming);
    let total_timer_time = retiming.total().as_millis();
    let mut session = Session::new();
    (session.sport, session.sub_sport) = profile;
    (session.event, session.event_type) = (typedef::Event::SESSION, EventType::STOP);
    (session.message_index, session.first_lap_index) = (file::index(0), 0);
    (session.start_time, session.timestamp) = (start_time, timestamp);
    session.total_elapsed_time = timeline.elapsed(Millis::ZERO..retiming.total());
    (session.total_timer_time, session.num_laps) = (total_timer_time, laps.count());
    (session.total_cycles, session.total_calories, session.total_distance) =
        laps.sum().fields(profile, &mut losses);
    if let Some(pool) =
        settings.pool_length.map(swim::pool).transpose()?.filter(|_| profile == sport::SWIM)
    {
        (session.pool_length, session.pool_length_unit) = pool;
    }
    let local = settings.utc_offset_seconds.and_then(|it| timestamp.0.checked_add_signed(it));

    let bytes = file::encode(File::ACTIVITY, SERIAL_NUMBER, start_time, |file| {
        file.add(device(start_time));
        file.add(Workout { wkt_name: losses.cut(name, NAME_BYTES), ..Workout::new() });
        let (mut titles, distances) = (Titles::default(), sets.distances());
        let laps = laps.messages(&timeline, profile, &mut losses).into_iter();
        let sets = sets.messages(&timeline, &mut titles, &mut losses);
        let summaries = merged(
            sets.map(|it| (it.timestamp, it.into())),
            laps.map(|it| (it.timestamp, it.into())),
        );
        merged(timer::messages(&timeline, &distances), summaries).for_each(|it| file.add(it.1));
        titles.write(file);
        file.add(session);
        file.add(Activity {
            timestamp,
            total_timer_time,
            num_sessions: 1,
            r#type: typedef::Activity::MANUAL,
            event: typedef::Event::ACTIVITY,
            event_type: EventType::STOP,
            local_timestamp: local.map_or_else(LocalDateTime::default, LocalDateTime),
            ..Activity::new()
        });
    })?;
    Ok(FitFile { bytes, warnings: losses.warnings })
}

fn warn_of_what_has_no_field(runtime: &Runtime, losses: &mut Losses) {
    if let Some(metric) = runtime.history().metrics().next() {
        losses.add(Loss::Metrics, &metric.name);
    }
    let resolved = runtime.resolved();
    for (node, header) in resolved.nodes().all().filter_map(|it| Some((it, it.header()?))) {
        let worded = || Header::new(resolved, node, header);
        header.team.iter().for_each(|_| losses.add(Loss::Team, &worded().words()));
        header.vest.iter().for_each(|_| losses.add(Loss::Vest, &worded().vest()));
    }
}

fn device(timestamp: DateTime) -> DeviceInfo {
    DeviceInfo {
        timestamp,
        device_index: DeviceIndex::CREATOR,
        manufacturer: Manufacturer::DEVELOPMENT,
        product: PRODUCT,
        product_name: "wodloop".into(),
        serial_number: SERIAL_NUMBER,
        ..DeviceInfo::new()
    }
}

/// Two series of messages as one in order of time, as FIT asks for. In a tie, `first` goes first.
fn merged(
    first: impl Iterator<Item = Stamped>,
    second: impl Iterator<Item = Stamped>,
) -> impl Iterator<Item = Stamped> {
    let (mut first, mut second) = (first.peekable(), second.peekable());
    iter::from_fn(move || {
        let due = first.peek().map_or(u32::MAX, |it| it.0.0);
        second.next_if(|it| it.0.0 < due).or_else(|| first.next())
    })
}
