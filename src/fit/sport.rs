//! The sport that a workout's movements make it.

use alloc::vec::Vec;

use rustyfit::profile::typedef::{Intensity, Sport, SubSport};

use super::intensity::Intensities;
use super::losses::{Loss, Losses};
use crate::catalogue;
use crate::program::nodes::Node;
use crate::program::{Goal, Loop, Movement, Program, Repeat, ScoreKind};
use crate::runtime::Options;
use crate::runtime::effort::chosen;

pub type Profile = (Sport, SubSport);

const RUN: Profile = (Sport::RUNNING, SubSport::GENERIC);
const WALK: Profile = (Sport::WALKING, SubSport::GENERIC);
const CARDIO: Profile = (Sport::TRAINING, SubSport::CARDIO_TRAINING);
const STRENGTH: Profile = (Sport::TRAINING, SubSport::STRENGTH_TRAINING);
const HIIT: Profile = (Sport::TRAINING, SubSport::HIIT);

/// A warm-up and a cool-down have a say only if the work itself names no movement.
pub fn of(
    program: &Program,
    options: &Options,
    intensities: &Intensities,
    losses: &mut Losses,
) -> Profile {
    let steps = || program.nodes().all().filter(|node| node.header().is_none());
    let is_main = |step: &&Node| intensities.of_step(step) == Intensity::ACTIVE;
    let main = steps().filter(is_main).flat_map(|it| chosen(it, options));
    let main: Vec<&Movement> = main.filter(|it| !catalogue::says_nothing(&it.name)).collect();
    let all = || steps().flat_map(|it| chosen(it, options));
    let profiles: Vec<Option<Profile>> = match main.is_empty() {
        true => all().filter_map(endurance).map(Some).collect(),
        false => main.iter().copied().map(endurance).collect(),
    };
    match profiles.into_iter().reduce(together) {
        Some(Some(profile)) => profile,
        Some(None) if is_lifting(program, &main) => STRENGTH,
        None if all().any(|it| it.distance.is_some() && it.name.is_empty()) => {
            losses.add(Loss::Sport, "A distance with no name");
            RUN
        }
        _ => HIIT,
    }
}

/// The sport of a movement that goes by distance or time alone.
pub fn endurance(movement: &Movement) -> Option<Profile> {
    let described = catalogue::describe(&movement.name);
    Some(match described.entry?.id {
        "ruck" => WALK,
        _ if !described.is_endurance() => return None,
        "run" | "jog" | "sprint" | "hill-sprint" => RUN,
        "walk" if described.is_exact => WALK,
        "row" => (Sport::ROWING, SubSport::INDOOR_ROWING),
        "bike" => (Sport::CYCLING, SubSport::GENERIC),
        "air-bike" | "bike-erg" => (Sport::CYCLING, SubSport::INDOOR_CYCLING),
        "swim" | "freestyle" | "backstroke" | "breaststroke" | "butterfly" => {
            (Sport::SWIMMING, SubSport::LAP_SWIMMING)
        }
        "ski" | "paddle" => CARDIO,
        _ => return None,
    })
}

fn together(first: Option<Profile>, second: Option<Profile>) -> Option<Profile> {
    Some(match (first?, second?) {
        (first, second) if first.0 == second.0 => first,
        (RUN, WALK) | (WALK, RUN) => RUN,
        _ => CARDIO,
    })
}

/// Whether something is lifted for load, with no race and no endurance work beside it.
fn is_lifting(program: &Program, main: &[&Movement]) -> bool {
    let is_raced = |it: &Loop| {
        matches!(it.goal, Some(Goal::Time | Goal::Tabata)) || matches!(it.repeat, Repeat::Amrap(_))
    };
    program.parts().iter().any(|part| part.kind == ScoreKind::Load)
        && !program.nodes().all().filter_map(Node::header).any(is_raced)
        && main.iter().copied().all(|it| endurance(it).is_none())
}
