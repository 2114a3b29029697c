//! A movement's targets as those of a step.

use rustyfit::profile::mesgdef::WorkoutStep;
use rustyfit::profile::typedef::WktStepTarget;

use crate::fit::losses::Loss;
use crate::program::{Amount, Length, LengthUnit, Pace, Targets};

/// A value up to these is read as a percentage of the athlete's maximum.
const HEART_RATE_OFFSET: u32 = 100;
const POWER_OFFSET: u32 = 1000;

/// Its kind, its zone or else 0, and its lowest and highest value.
type Target = (WktStepTarget, u32, [u32; 2]);

/// Tempo and RPE are for the athlete to read, and stay in the step's text.
pub fn set(targets: &Targets, step: &mut WorkoutStep, lose: &mut impl FnMut(Loss)) {
    let band = |kind, band: Option<[u32; 2]>, offset: u32| {
        band.map(|band| (kind, 0, band.map(|it| it + offset)))
    };
    let speed = targets.pace.and_then(|pace| speed(pace).map_err(&mut *lose).ok());
    let zone = targets.effort.as_deref().and_then(|effort| {
        let zone = zone(effort).filter(|_| targets.heart_rate.is_none());
        lose(if zone.is_some() { Loss::Zone } else { Loss::NamedEffort });
        zone
    });
    let Targets { kph, mph, incline, ftp, max_heart_rate, rises, falls, at_most, at_least, .. } =
        targets;
    if kph.or(*mph).or(*incline).or(*ftp).or(*max_heart_rate).is_some() {
        lose(Loss::OtherTarget);
    }
    if rises.or(*falls).or(*at_most).or(*at_least).is_some() {
        lose(Loss::RampOrLimit);
    }
    let all: [Option<Target>; 5] = [
        band(WktStepTarget::SPEED, speed, 0),
        band(WktStepTarget::POWER, targets.power, POWER_OFFSET),
        band(WktStepTarget::HEART_RATE, targets.heart_rate, HEART_RATE_OFFSET),
        zone.map(|zone| (WktStepTarget::HEART_RATE, zone, [0, 0])),
        band(WktStepTarget::CADENCE, targets.cadence, 0),
    ];
    let mut all = all.into_iter().flatten();
    if let Some((kind, zone, [low, high])) = all.next() {
        (step.target_type, step.target_value) = (kind, zone);
        (step.custom_target_value_low, step.custom_target_value_high) = (low, high);
    }
    if let Some((kind, zone, [low, high])) = all.next() {
        (step.secondary_target_type, step.secondary_target_value) = (kind, zone);
        step.secondary_custom_target_value_low = low;
        step.secondary_custom_target_value_high = high;
    }
    if all.next().is_some() {
        lose(Loss::ThirdTarget);
    }
}

/// In millimetres a second, the slower first.
fn speed(Pace { ms: [fast, slow], per }: Pace) -> Result<[u32; 2], Loss> {
    let meter = u128::from(Length::new(Amount::ONE, LengthUnit::Meters).reach());
    let reach = u128::from(per.ok_or(Loss::BarePace)?.reach());
    let at = |ms: u32| {
        let divisor = meter * u128::from(ms);
        u32::try_from((reach * 1_000_000 + divisor / 2) / divisor).map_err(|_| Loss::TooLarge)
    };
    Ok([at(slow.as_millis())?, at(fast.as_millis())?])
}

/// The number of `zone 2` or `Z2`.
fn zone(effort: &str) -> Option<u32> {
    let effort = effort.to_ascii_lowercase();
    let number = effort.strip_prefix("zone").or(effort.strip_prefix('z'))?;
    number.trim().parse().ok().filter(|zone| (1..=5).contains(zone))
}
