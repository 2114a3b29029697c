//! Converts a movement's targets, such as pace or heart rate, to those of a FIT workout step.

use alloc::vec::Vec;

use rustyfit::profile::mesgdef::WorkoutStep;
use rustyfit::profile::typedef::WktStepTarget;

use crate::fit::losses::Loss;
use crate::fit::sport::{self, Profile};
use crate::fit::swim;
use crate::program::{Amount, Gauge, Length, LengthUnit, Movement, Targets};

/// Its kind, its zone or stroke or else 0, and its lowest and highest value.
type Target = (WktStepTarget, u32, [u32; 2]);

/// How FIT holds a gauge.
struct Scale {
    gauge: Gauge,
    kind: WktStepTarget,
    /// What is added to a value. One that is below the offset of its kind is a percentage.
    offset: u32,
    most: u32,
    /// How far a band reaches to each side of a single value, in thousandths of it.
    leeway: u32,
}

/// In the order in which they take the two places of a step.
const SCALES: [Scale; 8] = {
    use WktStepTarget as Kind;
    const fn scale(gauge: Gauge, kind: Kind, offset: u32, most: u32, leeway: u32) -> Scale {
        Scale { gauge, kind, offset, most, leeway }
    }
    [
        scale(Gauge::Pace, Kind::SPEED, 0, 65_000, 25),
        scale(Gauge::Kph, Kind::SPEED, 0, 65_000, 25),
        scale(Gauge::Mph, Kind::SPEED, 0, 65_000, 25),
        scale(Gauge::Power, Kind::POWER, 1000, 60_000, 50),
        scale(Gauge::Ftp, Kind::POWER, 0, 1000, 50),
        scale(Gauge::HeartRate, Kind::HEART_RATE, 100, 254, 30),
        scale(Gauge::MaxHeartRate, Kind::HEART_RATE, 0, 100, 30),
        scale(Gauge::Cadence, Kind::CADENCE, 0, 254, 40),
    ]
};

/// Gives `step` the targets of `movement`, which is done in `sport`. Tempo and RPE are for the
/// athlete to read, and stay in the step's text.
pub fn set(
    movement: &Movement,
    sport: Option<Profile>,
    step: &mut WorkoutStep,
    lose: &mut impl FnMut(Loss),
) {
    let stroke = swim::stroke(movement).filter(|_| sport == Some(sport::SWIM));
    let stroke: Option<Target> =
        stroke.map(|it| (WktStepTarget::SWIM_STROKE, it.0.into(), [u32::MAX; 2]));
    let none = Targets::default();
    let targets = movement.targets.as_deref().unwrap_or(&none);
    let bands = SCALES.map(|scale| {
        let [low, high] = band(targets, &scale, sport).map_err(&mut *lose).ok()??;
        Some((scale.kind, 0, [low + scale.offset, high + scale.offset]))
    });
    let is_taken = |kind| bands.iter().flatten().any(|it| it.0 == kind);
    let zone = targets.effort.as_deref().and_then(|effort| {
        let zone = zone(effort, movement.note.as_deref().unwrap_or_default());
        let kind = zone.map(|it| it.0.unwrap_or(WktStepTarget::HEART_RATE));
        let Some((kind, (named, number))) = kind.filter(|&it| !is_taken(it)).zip(zone) else {
            lose(Loss::NamedEffort);
            return None;
        };
        named.is_none().then(|| lose(Loss::Zone));
        Some((kind, number, [0, 0]))
    });
    targets.incline.inspect(|_| lose(Loss::Incline));
    targets.rises.or(targets.falls).filter(|&it| it != Gauge::Rpe).inspect(|_| lose(Loss::Ramp));

    let mut all = stroke.into_iter().chain(bands.into_iter().flatten()).chain(zone);
    if let Some((kind, value, [low, high])) = all.next() {
        (step.target_type, step.target_value) = (kind, value);
        (step.custom_target_value_low, step.custom_target_value_high) = (low, high);
    }
    let others = Vec::from_iter(all);
    let second = others.iter().copied().find(|it| it.0 != step.target_type);
    if let Some((kind, value, [low, high])) = second {
        (step.secondary_target_type, step.secondary_target_value) = (kind, value);
        step.secondary_custom_target_value_low = low;
        step.secondary_custom_target_value_high = high;
    }
    (others.len() > usize::from(second.is_some())).then(|| lose(Loss::ThirdTarget));
}

/// The values between which a watch does not alert, if `targets` have the gauge of `scale`.
fn band(
    targets: &Targets,
    scale: &Scale,
    sport: Option<Profile>,
) -> Result<Option<[u32; 2]>, Loss> {
    let Scale { gauge, most, leeway, .. } = *scale;
    let Some([low, high]) = values(targets, gauge, sport)? else { return Ok(None) };
    if low > most {
        return Err(Loss::TooLarge);
    }
    // A pace is a time, so its upper limit is a lower limit on speed.
    let (at_most, at_least) = match gauge {
        Gauge::Pace => (targets.at_least, targets.at_most),
        _ => (targets.at_most, targets.at_least),
    };
    let leeway = ((low * leeway + 500) / 1000).max(1);
    let band = match Some(gauge) {
        it if it == at_most => [low / 10, high],
        it if it == at_least => [low, low * 3],
        _ if low == high => [low.saturating_sub(leeway), high + leeway],
        _ => [low, high],
    };
    Ok(Some(band.map(|it| it.clamp(1, most))))
}

/// The two ends of `gauge` in FIT's unit, which for a speed is millimetres a second.
fn values(
    targets: &Targets,
    gauge: Gauge,
    sport: Option<Profile>,
) -> Result<Option<[u32; 2]>, Loss> {
    let Some([low, high]) = targets.range(gauge) else { return Ok(None) };
    let hourly = |unit| [low, high].map(|it| speed(Length::new(it, unit), 3_600_000));
    let wholes = [low, high].map(|it| it.thousandths().saturating_add(500) / 1000);
    Ok(Some(match gauge {
        Gauge::Pace => {
            let per = targets.pace.and_then(|it| it.per).ok_or(Loss::BarePace)?;
            [high, low].map(|seconds| speed(per, seconds.thousandths()))
        }
        Gauge::Kph => hourly(LengthUnit::Kilometers),
        Gauge::Mph => hourly(LengthUnit::Miles),
        Gauge::Cadence if counts_steps(wholes[1], sport) => wholes.map(|it| it.div_ceil(2)),
        _ => wholes,
    }))
}

/// Whether `cadence` counts the steps of both feet, where FIT counts strides of two steps. Coaches
/// write either, but nobody takes this many strides a minute.
fn counts_steps(cadence: u32, sport: Option<Profile>) -> bool {
    match sport {
        Some(sport::RUN) => cadence > 120,
        Some(sport::WALK) => cadence > 80,
        _ => false,
    }
}

/// The millimetres a second of one who covers `length` in so many `millis`.
fn speed(length: Length, millis: u32) -> u32 {
    let meter = u128::from(Length::new(Amount::ONE, LengthUnit::Meters).reach());
    let divisor = meter * u128::from(millis.max(1));
    u32::try_from((u128::from(length.reach()) * 1_000_000 + divisor / 2) / divisor)
        .unwrap_or(u32::MAX)
}

/// What an `effort` such as `zone 2`, `Z2` or `zone 2 HR` is a zone of, if it says, and its number.
/// The `power` of `power zone 3` is read as the movement's `note`.
fn zone(effort: &str, note: &str) -> Option<(Option<WktStepTarget>, u32)> {
    let kind_of = |words: &str| match words.trim().to_ascii_lowercase().as_str() {
        "power" | "ftp" | "watts" => Some(WktStepTarget::POWER),
        "hr" | "heart rate" => Some(WktStepTarget::HEART_RATE),
        _ => None,
    };
    let effort = effort.to_ascii_lowercase();
    let (before, after) = effort.split_once("zone").or_else(|| effort.split_once('z'))?;
    let (number, after) = after.trim_start().split_at_checked(1)?;
    let said = [before, after].into_iter().find(|it| !it.trim().is_empty());
    let kind = match said {
        Some(words) => Some(kind_of(words)?),
        None if note.eq_ignore_ascii_case("pace") => return None,
        None => note.split([',', ';']).find_map(kind_of),
    };
    let most = if kind == Some(WktStepTarget::POWER) { 7 } else { 5 };
    Some((kind, number.parse().ok().filter(|it| (1..=most).contains(it))?))
}
