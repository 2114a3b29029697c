//! The starts and stops of an activity's timer, and the records between them.

use alloc::vec::Vec;

use rustyfit::profile::mesgdef::{Event, Record};
use rustyfit::profile::typedef::{self, DateTime, EventType};
use rustyfit::proto::Message;

use super::timeline::Timeline;
use crate::fit::file;
use crate::program::Millis;

/// A message, and its timestamp.
pub type Stamped = (DateTime, Message);

/// Each start and stop of the timer, with a record at both and at the end of each set in between.
/// `distances` has those ends in order, each with the reach so far.
pub fn messages(timeline: &Timeline, distances: &[(Millis, u64)]) -> impl Iterator<Item = Stamped> {
    let has_distance = distances.last().is_some_and(|last| last.1 > 0);
    let (mut distances, mut reach) = (distances.iter().peekable(), 0);
    timeline.spans().iter().flat_map(move |span| {
        let (start, stop) = (span.date_of(span.readings.start), span.date_of(span.readings.end));
        let mut points = Vec::from([(start, reach)]);
        while let Some(&(at, so_far)) = distances.next_if(|it| it.0 <= span.readings.end) {
            reach = so_far;
            points.push((span.date_of(at), reach));
        }
        points.push((stop, reach));
        // Times are in whole seconds, and the last point of each stands for it.
        points.reverse();
        points.dedup_by_key(|it| it.0);
        let records = points.into_iter().rev();
        let records = records.map(move |(at, reach)| record(at, has_distance.then_some(reach)));
        let [start, stop] = [event(start, EventType::START), event(stop, EventType::STOP_ALL)];
        [start].into_iter().chain(records).chain([stop])
    })
}

fn event(timestamp: DateTime, event_type: EventType) -> Stamped {
    let mut event = Event::new();
    (event.timestamp, event.event, event.event_type) =
        (timestamp, typedef::Event::TIMER, event_type);
    (timestamp, event.into())
}

fn record(timestamp: DateTime, reach: Option<u64>) -> Stamped {
    let mut record = Record::new();
    (record.timestamp, record.distance) =
        (timestamp, reach.and_then(file::centimeters).unwrap_or(u32::MAX));
    (timestamp, record.into())
}
