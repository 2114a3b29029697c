//! Puts one movement in the place of another, and keeps only what fits both.

use alloc::boxed::Box;

use super::{ByRound, Gauge, Movement, Targets, Value};
use crate::catalogue::{self, Description, Dimension, Equipment};

impl Movement {
    /// A copy with another `name`, and without the amounts and targets that do not fit that movement.
    ///
    /// Nothing is converted: 21 thrusters at 95 lb become a row with no amount, and not 21
    /// calories. A timer, a note and the other options of a choice always stay. So does everything
    /// else, if nothing is known of `name`.
    ///
    /// ```
    /// use wodloop::program::Movement;
    /// use wodloop::{Load, LoadUnit};
    ///
    /// let thrusters = Movement::new("Thrusters").with_reps(21).with_load(Load::new(95, LoadUnit::Pounds));
    /// assert_eq!(thrusters.swapped("Front squats").to_string(), "21 Front squats 95lb");
    /// assert_eq!(thrusters.swapped("Burpees").to_string(), "21 Burpees");
    /// ```
    #[must_use]
    pub fn swapped(&self, name: &str) -> Self {
        let mut swapped = Self { name: name.trim().into(), ..self.clone() };
        let (old, new) = (catalogue::describe(&self.name), catalogue::describe(name));
        if !new.is_known()
            || catalogue::identity_in_any_case(name) == catalogue::identity_in_any_case(&self.name)
        {
            return swapped;
        }
        let mut later = swapped.by_round.take().unwrap_or_default();
        if !new.takes(Dimension::Reps) {
            (swapped.reps, later.reps) = (None, None);
        }
        if !new.takes(Dimension::Calories) {
            (swapped.calories, later.calories) = (None, None);
        }
        if !new.takes(Dimension::Distance) {
            (swapped.distance, later.distance) = (None, None);
        }
        // As many calories as possible become as many reps as possible.
        let counts = |it: &Self| [it.reps, it.calories];
        if counts(self).contains(&Some(Value::Open)) && counts(&swapped) == [None; 2] {
            if new.takes(Dimension::Reps) {
                swapped.reps = Some(Value::Open);
            } else if new.takes(Dimension::Calories) {
                swapped.calories = Some(Value::Open);
            }
        }
        if !is_loaded_alike(old, new) {
            (swapped.load, swapped.loading, later.load) = (None, None, None);
        }
        swapped.by_round = Some(later).filter(|it| **it != ByRound::default());
        swapped
            .height
            .take_if(|_| new.raised().is_none() || old.is_known() && old.raised() != new.raised());
        swapped.each_side &= has_sides(name, new);
        swapped.targets = self.targets.as_ref().and_then(|it| targets_for(new, it));
        swapped
    }
}

/// Whether a load for `old` says as much of `new`. That of a barbell says nothing of a dumbbell.
fn is_loaded_alike(old: Description, new: Description) -> bool {
    let hangs = |it: Description| matches!(it.equipment(), Some(Equipment::Bar | Equipment::Rings));
    let is_on_a_bar = |it: Description| {
        it.may_be_on_a_bar()
            && it.equipment().is_none_or(|it| it == Equipment::Barbell || !it.is_lifted())
    };
    match (old.equipment(), new.equipment()) {
        _ if !old.is_known() => new.takes_a_load() || new.may_be_on_a_bar(),
        _ if is_on_a_bar(old) => is_on_a_bar(new),
        (Some(held), Some(other)) if new.takes_a_load() => held.is_lifted() && held.overlaps(other),
        _ => hangs(old) && hangs(new) || old.is_carried_in() && new.is_carried_in(),
    }
}

/// Whether the movement called `name` is often done on one side and then on the other.
fn has_sides(name: &str, known: Description) -> bool {
    let name = catalogue::identity_in_any_case(name);
    let words = ["single", "one", "side", "lateral", "lunge", "step", "split", "pistol", "stretch"];
    name.split('-').any(|it| words.contains(&it))
        || known.equipment().is_some_and(|it| it.overlaps(Equipment::HandWeight))
}

/// Those of `targets` that are about the athlete's effort, and a tempo if `new` has reps. A pace or
/// a power holds for one sport alone.
fn targets_for(new: Description, targets: &Targets) -> Option<Box<Targets>> {
    let is_kept = |it: &Gauge| matches!(it, Gauge::Rpe | Gauge::HeartRate | Gauge::MaxHeartRate);
    let kept = Targets {
        tempo: targets.tempo.clone().filter(|_| new.takes(Dimension::Reps)),
        effort: targets.effort.clone().filter(|it| !it.ends_with("pace")),
        rpe: targets.rpe,
        heart_rate: targets.heart_rate,
        max_heart_rate: targets.max_heart_rate,
        rises: targets.rises.filter(is_kept),
        falls: targets.falls.filter(is_kept),
        at_most: targets.at_most.filter(is_kept),
        at_least: targets.at_least.filter(is_kept),
        ..Targets::default()
    };
    (kept != Targets::default()).then(|| kept.into())
}
