//! How far some reps and a distance take an athlete in work for time.

use super::Written;
use crate::program::{Length, LengthUnit};
use crate::runtime::protocol::Entered;

/// How far an athlete got in work for time.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub reps: u64,
    /// All that was covered, and the share of that which made no whole rep.
    pub covered: Option<Length>,
    pub beyond: Option<Length>,
    /// Whether the part is nothing but distances, so that `covered` says it all.
    pub is_all_distance: bool,
}

impl Written<'_> {
    /// The distance that the first `reps` cover.
    pub fn reach_of(&self, reps: u64) -> u64 {
        let fill = self.first(reps);
        fill.done.reach()
    }

    /// That of its first distance. A total has none, as its parts may each have been cut anywhere.
    pub fn length_unit(&self) -> Option<LengthUnit> {
        self.scored_amounts()
            .find_map(|it| it.length_unit)
            .filter(|_| self.contest.parts.is_empty())
    }

    pub fn is_all_distance(&self) -> bool {
        self.most_reps().is_some()
            && self.length_unit().is_some()
            && self.scored_amounts().all(|it| it.picked.movement.is_a_distance() && it.reach > 0)
    }

    /// Where `reps` and the distance `reach` leave an athlete, within what there is to do.
    pub fn progress(&self, reps: u64, reach: u64, unit: Option<LengthUnit>) -> Progress {
        let mut reps = self.most_reps().map_or(reps, |most| most.min(reps));
        let Some(unit) = self.length_unit().map(|written| unit.unwrap_or(written)) else {
            return Progress { reps, ..Progress::default() };
        };
        let is_all_distance = self.is_all_distance();
        if is_all_distance && reach > self.reach_of(reps) {
            let mut most = self.most_reps().unwrap_or(reps);
            while reps < most {
                let middle = most - (most - reps) / 2;
                (reps, most) = if self.reach_of(middle) <= reach {
                    (middle, most)
                } else {
                    (reps, middle - 1)
                };
            }
        }
        let whole = self.reach_of(reps);
        let covered = if (whole..self.reach_of(reps.saturating_add(1))).contains(&reach) {
            reach
        } else {
            whole
        };
        let length = |reach| (reach > 0).then(|| Length::of_reach(reach, unit));
        Progress {
            reps,
            covered: length(covered),
            beyond: length(covered.saturating_sub(whole)),
            is_all_distance,
        }
    }

    /// Where what was `entered` leaves an athlete.
    pub fn progress_of(&self, entered: &Entered) -> Progress {
        let whole = entered.reps.map_or(0, |reps| self.reach_of(reps));
        let reach = whole.saturating_add(entered.distance.map_or(0, |it| it.reach()));
        self.progress(entered.reps.unwrap_or(0), reach, entered.distance.map(|it| it.unit))
    }
}
