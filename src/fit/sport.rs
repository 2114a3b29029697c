//! The sport that a workout's movements make it.

use alloc::vec::Vec;

use rustyfit::profile::typedef::{Intensity, Sport, SubSport};

use super::intensity::Intensities;
use super::losses::{Loss, Losses};
use crate::catalogue;
use crate::program::nodes::Node;
use crate::program::{Goal, Loop, Movement, Repeat, ScoreKind};
use crate::resolved::Resolved;

pub type Profile = (Sport, SubSport);

const RUN: Profile = (Sport::RUNNING, SubSport::GENERIC);
const WALK: Profile = (Sport::WALKING, SubSport::GENERIC);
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
pub fn of(resolved: &Resolved, intensities: &Intensities, losses: &mut Losses) -> Profile {
    let is_main = |step: &&Node| intensities.of_step(step) == Intensity::ACTIVE;
    let main: Vec<&Movement> =
        resolved.nodes().all().filter(is_main).flat_map(Node::movements).collect();
    let all = || resolved.nodes().all().flat_map(Node::movements);
    let aside = || all().map(vote).filter(|&it| it != Vote::Gym).fold(Vote::Blank, together);
    match main.iter().copied().map(vote).fold(Vote::Blank, together) {
        Vote::Endurance(profile) => profile,
        Vote::Gym if is_lifting(resolved, &main) => STRENGTH,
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
        "" | "sprint" | "kick" | "drill" | "pull" if is_only_long => return Vote::Blank,
        _ if !described.is_endurance() => return Vote::Gym,
        "run" | "jog" | "sprint" | "hill-sprint" => RUN,
        "walk" if described.is_exact => WALK,
        "row" => (Sport::ROWING, SubSport::INDOOR_ROWING),
        "bike" => (Sport::CYCLING, SubSport::GENERIC),
        "air-bike" | "bike-erg" => (Sport::CYCLING, SubSport::INDOOR_CYCLING),
        "swim" | "freestyle" | "backstroke" | "breaststroke" | "butterfly" => {
            (Sport::SWIMMING, SubSport::LAP_SWIMMING)
        }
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

/// Whether something is lifted for load, or all is lifted with rests, and nothing is a race or a run.
fn is_lifting(resolved: &Resolved, main: &[&Movement]) -> bool {
    let headers = || resolved.nodes().all().filter_map(Node::header);
    let is_raced = |it: &Loop| {
        matches!(it.goal, Some(Goal::Time | Goal::Tabata)) || matches!(it.repeat, Repeat::Amrap(_))
    };
    let has_rests = resolved.nodes().all().any(Node::is_rest)
        || headers().any(|it| matches!(it.repeat, Repeat::Intervals { .. }));
    let is_all_lifted = main.iter().all(|it| catalogue::describe(&it.name).takes_a_load());
    let is_for_load = resolved.parts().all().iter().any(|part| part.kind == ScoreKind::Load);
    (is_for_load || is_all_lifted && has_rests)
        && !headers().any(is_raced)
        && !main.iter().any(|it| matches!(vote(it), Vote::Endurance(_)))
}
