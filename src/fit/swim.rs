//! What only a swim has: a stroke and a pool.

use rustyfit::profile::typedef::{DisplayMeasure, SwimStroke};

use super::{FitError, file};
use crate::program::{Amount, Length, LengthUnit, Movement};
use crate::resolved::Resolved;

/// The words by which swimmers name a stroke. A drill comes first, as `fly drill` is one.
const STROKES: [(&str, SwimStroke); 6] = [
    ("drill drills kick scull", SwimStroke::DRILL),
    ("free freestyle crawl", SwimStroke::FREESTYLE),
    ("back backstroke", SwimStroke::BACKSTROKE),
    ("breast breaststroke", SwimStroke::BREASTSTROKE),
    ("fly butterfly", SwimStroke::BUTTERFLY),
    ("im medley", SwimStroke::IM),
];

/// The stroke that `movement` names, if it is swum.
pub fn stroke(movement: &Movement) -> Option<SwimStroke> {
    let words = || movement.name.split(|c: char| !c.is_alphabetic());
    let is_named = |names: &str| {
        names.split(' ').any(|name| words().any(|word| word.eq_ignore_ascii_case(name)))
    };
    let mut named = STROKES.into_iter().filter(|it| is_named(it.0)).map(|it| it.1);
    let first = named.next()?;
    let is_mixed = first != SwimStroke::DRILL && named.next().is_some();
    Some(if is_mixed { SwimStroke::MIXED } else { first })
}

/// Whether `movement` is a distance of a stroke that has only its short name, as in `100m fly`. A
/// sprinter's `30m fly` is no count of pool lengths, and `200m back` may be run.
pub fn is_a_short_name(movement: &Movement) -> bool {
    let length = movement.distance.and_then(|it| it.amount.resolve(None)?.whole());
    length.is_some_and(|it| it.is_multiple_of(25))
        && ["free", "breast", "fly", "im"].iter().any(|it| it.eq_ignore_ascii_case(&movement.name))
}

/// The commonest pool for a workout in these units.
pub fn usual_pool(resolved: &Resolved) -> Length {
    let mut distances =
        resolved.nodes().all().flat_map(|it| it.movements()).flat_map(|it| it.distance);
    let is_in_yards = distances.any(|it| it.unit == LengthUnit::Yards);
    Length::new(Amount::from(25), if is_in_yards { LengthUnit::Yards } else { LengthUnit::Meters })
}

/// A pool's `length` in centimetres, and how a watch shows it.
pub fn pool(length: Length) -> Result<(u16, DisplayMeasure), FitError> {
    let centimeters = file::centimeters(length.reach()).and_then(|it| u16::try_from(it).ok());
    let centimeters = centimeters.filter(|it| (100..=65_500).contains(it));
    let is_statute = matches!(length.unit, LengthUnit::Yards | LengthUnit::Feet);
    let measure = if is_statute { DisplayMeasure::STATUTE } else { DisplayMeasure::METRIC };
    Ok((centimeters.ok_or(FitError::PoolLength)?, measure))
}
