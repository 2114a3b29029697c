//! The sport that a workout's movements make it.

use alloc::vec::Vec;

use rustyfit::profile::typedef::{Intensity, Sport, SubSport};

use super::intensity::Intensities;
use super::losses::{Loss, Losses};
use super::{FitSettings, swim};
use crate::catalogue;
use crate::program::nodes::Node;
use crate::program::{Goal, Loop, Movement, Repeat, ScoreKind};
use crate::resolved::Resolved;

pub type Profile = (Sport, SubSport);

pub const RUN: Profile = (Sport::RUNNING, SubSport::GENERIC);
pub const SWIM: Profile = (Sport::SWIMMING, SubSport::LAP_SWIMMING);
pub const WALK: Profile = (Sport::WALKING, SubSport::GENERIC);
const CARDIO: Profile = (Sport::TRAINING, SubSport::CARDIO_TRAINING);
const STRENGTH: Profile = (Sport::TRAINING, SubSport::STRENGTH_TRAINING);
const HIIT: Profile = (Sport::TRAINING, SubSport::HIIT);

/// What one movement says of the sport.
#[derive(Clone, Copy, PartialEq)]
enum Vote {
    Endurance(Profile),
    Gym,
    /// A distance or a time that suits any sport: `200m easy`, `50m kick`, `2:00 sprint`.
    Blank,
}

/// A warm-up, a recovery and a cool-down have a say only if the work itself has none.
pub fn of(
    resolved: &Resolved,
    intensities: &Intensities,
    settings: &FitSettings,
    losses: &mut Losses,
) -> Profile {
    let is_main = |step: &&Node| intensities.of_step(step) == Intensity::ACTIVE;
    let main: Vec<&Movement> =
        resolved.nodes().all().filter(is_main).flat_map(Node::movements).collect();
    let all = || resolved.nodes().all().flat_map(Node::movements);
    let aside = || all().map(vote).filter(|&it| it != Vote::Gym).fold(Vote::Blank, together);
    // A swimmer who names a pool may have some work on land too.
    let may_be_swum =
        |it| matches!(vote(it), Vote::Endurance(SWIM) | Vote::Blank) && it.distance.is_some();
    match main.iter().copied().map(vote).fold(Vote::Blank, together) {
        Vote::Gym | Vote::Blank if settings.pool_length.is_some() && all().any(may_be_swum) => SWIM,
        Vote::Endurance(profile) => profile,
        Vote::Gym if is_strength(resolved, &main) => STRENGTH,
        Vote::Gym => HIIT,
        Vote::Blank => match aside() {
            Vote::Endurance(profile) => profile,
            _ if all().all(|it| it.distance.is_none()) => HIIT,
            _ => {
                losses.add(Loss::Sport, "The sport");
                RUN
            }
        },
    }
}

/// The sport under which watches record a workout of this `profile`.
pub fn recorded(profile: Profile) -> Profile {
    if profile == HIIT { (Sport::HIIT, SubSport::HIIT) } else { profile }
}

/// Whether a log reads the cycles of an activity as reps.
pub fn counts_reps(profile: Profile) -> bool {
    profile.0 == Sport::HIIT || profile == STRENGTH
}

/// Whether a log shows a pace or a speed for each lap of an activity.
pub fn has_a_pace((sport, _): Profile) -> bool {
    !matches!(sport, Sport::TRAINING | Sport::HIIT)
}

/// The endurance sport of `movement` in a workout of this `profile`, unless it is gym work.
pub fn of_movement(movement: &Movement, profile: Profile) -> Option<Profile> {
    match vote(movement) {
        Vote::Endurance(own) => Some(own),
        Vote::Blank => Some(profile),
        Vote::Gym => None,
    }
}

/// Whether it is a run, a swim or the like, for which a watch measures the distance.
pub fn goes_by_distance(movement: &Movement) -> bool {
    vote(movement) != Vote::Gym
}

fn vote(movement: &Movement) -> Vote {
    let described = catalogue::describe(&movement.name);
    let is_only_long = movement.load.is_none()
        && (movement.distance.is_some() || movement.timer.is_some() && movement.reps.is_none());
    Vote::Endurance(match described.entry.map_or("", |entry| entry.id()) {
        "ruck" => WALK,
        "stride" => RUN,
        _ if swim::is_a_short_name(movement) => SWIM,
        "" | "sprint" | "kick" | "drill" | "pull" if is_only_long => return Vote::Blank,
        _ if !described.is_endurance() => return Vote::Gym,
        "run" | "jog" | "sprint" | "hill-sprint" => RUN,
        "walk" if described.is_exact => WALK,
        "row" => (Sport::ROWING, SubSport::INDOOR_ROWING),
        "bike" => (Sport::CYCLING, SubSport::GENERIC),
        "air-bike" | "bike-erg" => (Sport::CYCLING, SubSport::INDOOR_CYCLING),
        "swim" | "freestyle" | "backstroke" | "breaststroke" | "butterfly" => SWIM,
        "ski" | "paddle" => CARDIO,
        _ => return Vote::Gym,
    })
}

fn together(first: Vote, second: Vote) -> Vote {
    use Vote::{Blank, Endurance, Gym};
    match (first, second) {
        (Blank, only) | (only, Blank) => only,
        (Gym, _) | (_, Gym) => Gym,
        (Endurance(own), Endurance(other)) if own.0 == other.0 => first,
        (Endurance(RUN | WALK), Endurance(RUN | WALK)) => Endurance(RUN),
        _ => Endurance(CARDIO),
    }
}

/// Whether the work is done in sets, and none of it is a race or a run. That holds if something is
/// lifted for load, if all is lifted with rests, or if no clock runs and no part is timed.
fn is_strength(resolved: &Resolved, main: &[&Movement]) -> bool {
    let headers = || resolved.nodes().all().filter_map(Node::header);
    let is_raced = |it: &Loop| {
        matches!(it.goal, Some(Goal::Time | Goal::Tabata)) || matches!(it.repeat, Repeat::Amrap(_))
    };
    let has_rests = resolved.nodes().all().any(Node::is_rest)
        || headers().any(|it| matches!(it.repeat, Repeat::Intervals { .. }));
    let is_all_lifted = main.iter().all(|it| catalogue::describe(&it.name).takes_a_load());
    let parts = || resolved.parts().all().iter();
    let is_for_load = parts().any(|part| part.kind == ScoreKind::Load);
    let is_a_set = |it: &&Movement| it.timer.is_none() || catalogue::describe(&it.name).is_a_hold();
    let is_unhurried = !headers().any(Loop::has_clock)
        && main.iter().all(is_a_set)
        && parts().all(|part| part.kind != ScoreKind::Time || !part.scored);
    (is_for_load || is_all_lifted && has_rests || is_unhurried)
        && !headers().any(is_raced)
        && !main.iter().any(|it| matches!(vote(it), Vote::Endurance(_)))
}
