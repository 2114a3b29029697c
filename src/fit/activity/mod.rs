//! An activity file: a run as a timer's events, laps, sets and totals.

mod laps;
mod sets;
mod sum;
mod timeline;

use alloc::vec::Vec;

use rustyfit::profile::mesgdef::{Activity, DeviceInfo, Event, Record, Session, Workout};
use rustyfit::profile::typedef::{
    self, DateTime, DeviceIndex, EventType, File, LocalDateTime, Manufacturer,
};

use self::laps::Laps;
use self::sets::Sets;
use self::timeline::Timeline;
use super::file::{self, Messages, NAME_BYTES, PRODUCT};
use super::intensity::Intensities;
use super::losses::{Loss, Losses};
use super::{FitError, FitFile, FitSettings, sport};
use crate::plan::Header;
use crate::program::Millis;
use crate::runtime::Runtime;
use crate::score::Contest;

/// That of the device, which a log takes together with the start time to spot a duplicate.
const SERIAL_NUMBER: u32 = 1;

pub fn write(runtime: &Runtime, settings: &FitSettings) -> Result<FitFile, FitError> {
    let (resolved, history) = (runtime.resolved(), runtime.history());
    let timeline = Timeline::of(history, settings.date)?;
    let (start_time, timestamp) = (timeline.start(), timeline.end());
    let (intensities, mut losses) = (Intensities::of(resolved.nodes()), Losses::default());
    let profile = sport::of(resolved, &intensities, &mut losses);
    let name = settings.name_of(resolved.program());
    warn_of_what_has_no_field(runtime, name, &mut losses);

    let contests = Contest::all(resolved);
    let sets = Sets::of(runtime, &contests, &mut losses);
    let mut laps = Laps::of(runtime, profile, &intensities, &mut losses);
    laps.add_up(&sets, history);
    let total_timer_time = runtime.elapsed().as_millis();
    let mut session = Session::new();
    (session.sport, session.sub_sport) = profile;
    (session.event, session.event_type) = (typedef::Event::SESSION, EventType::STOP);
    (session.message_index, session.first_lap_index) = (file::index(0), 0);
    (session.start_time, session.timestamp) = (start_time, timestamp);
    session.total_elapsed_time = timeline.elapsed(Millis::ZERO..runtime.elapsed());
    (session.total_timer_time, session.num_laps) = (total_timer_time, laps.count());
    (session.total_cycles, session.total_calories, session.total_distance) =
        laps.sum().fields(&mut losses);
    let local = settings.utc_offset_seconds.and_then(|it| timestamp.0.checked_add_signed(it));

    let bytes = file::encode(File::ACTIVITY, SERIAL_NUMBER, start_time, |file| {
        file.add(device(start_time));
        file.add(Workout { wkt_name: losses.cut(name, NAME_BYTES), ..Workout::new() });
        write_timer(&timeline, &sets.distances(), file);
        sets.write(&timeline, file, &mut losses);
        laps.write(&timeline, profile, file, &mut losses);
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
    });
    Ok(FitFile { bytes, warnings: losses.warnings })
}

fn warn_of_what_has_no_field(runtime: &Runtime, name: &str, losses: &mut Losses) {
    if !runtime.status().is_over() {
        losses.add(Loss::Unfinished, name);
    }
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

/// Each start and stop of the timer, with a record at both and at the end of each set in between.
/// `distances` has those ends in order, each with the reach so far.
fn write_timer(timeline: &Timeline, distances: &[(Millis, u64)], file: &mut Messages<'_>) {
    let event = |timestamp, event_type| {
        let mut event = Event::new();
        (event.timestamp, event.event, event.event_type) =
            (timestamp, typedef::Event::TIMER, event_type);
        event
    };
    let has_distance = distances.last().is_some_and(|last| last.1 > 0);
    let (mut distances, mut reach) = (distances.iter().peekable(), 0);
    for span in timeline.spans() {
        let mut points = Vec::from([(span.date_of(span.readings.start), reach)]);
        while let Some(&(at, so_far)) = distances.next_if(|it| it.0 <= span.readings.end) {
            reach = so_far;
            points.push((span.date_of(at), reach));
        }
        let (start, stop) = (points[0].0, span.date_of(span.readings.end));
        points.push((stop, reach));

        file.add(event(start, EventType::START));
        // Times are in whole seconds, and the last point of each stands for it.
        for &(timestamp, reach) in points.chunk_by(|a, b| a.0 == b.0).filter_map(<[_]>::last) {
            let mut record = Record::new();
            record.timestamp = timestamp;
            record.distance = file::centimeters(reach).filter(|_| has_distance).unwrap_or(u32::MAX);
            file.add(record);
        }
        file.add(event(stop, EventType::STOP_ALL));
    }
}
