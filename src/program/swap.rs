//! Puts one movement in the place of another, and keeps only what fits both.

use alloc::boxed::Box;
use alloc::string::String;

use super::{ByRound, Fault, Gauge, Goal, Load, Movement, Statement, Targets, Value};
use crate::catalogue::{self, Description, Dimension, Equipment};

impl Movement {
    /// A copy with another `name`, and without the amounts and targets that do not fit that movement.
    ///
    /// Nothing is converted: 21 thrusters at 95 lb become a row with no amount, and not 21
    /// calories. A timer, a remark and the other options of a choice always stay. So does everything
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
        // The name's spaces are tidied without `join`, which would make the wasm core larger.
        let spaced = name.split_whitespace().fold(String::new(), |all, word| all + " " + word);
        let name = spaced.get(1..).unwrap_or_default();
        let mut swapped = Self { name: name.into(), ..self.clone() };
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
        let is_a_pair = self.loading.as_ref().is_some_and(|it| it.implements > 1);
        if !is_loaded_alike(old, new) || is_a_pair && takes_one_weight(name) {
            (swapped.load, swapped.loading, later.load) = (None, None, None);
            // The note of `95 lb (43 kg)` is that load again.
            swapped.note.take_if(|it| self.load.is_some() && it.parse::<Load>().is_ok());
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
        _ if !old.is_known() => may_be_loaded(new),
        _ if is_on_a_bar(old) => is_on_a_bar(new),
        (Some(held), Some(other)) if new.takes_a_load() => held.is_lifted() && held.overlaps(other),
        _ => hangs(old) && hangs(new) || old.is_carried_in() && new.is_carried_in(),
    }
}

fn takes_one_weight(name: &str) -> bool {
    has_word(name, &["goblet", "single", "one", "snatch", "swing", "get", "windmill", "suitcase"])
        && !has_word(name, &["double", "dual"])
}

/// Whether the movement called `name` is often done on one side and then on the other.
fn has_sides(name: &str, known: Description) -> bool {
    has_word(name, &["single", "one", "side", "lateral", "lunge", "step", "split", "pistol"])
        || has_word(name, &["stretch", "bird", "bug", "pallof"])
        || known.equipment().is_some_and(|it| it.overlaps(Equipment::HandWeight))
}

fn has_word(name: &str, words: &[&str]) -> bool {
    let (own, usual) = (catalogue::key(name), catalogue::identity_in_any_case(name));
    own.split('-').chain(usual.split('-')).any(|it| words.contains(&it))
}

/// Fits the loops on `path` to the step at its end, whose `old` movement is now the `new`.
pub(super) fn fit_loops(
    body: &mut [Statement],
    path: &[usize],
    (old, new): (&Movement, &Movement),
) -> Result<(), Fault> {
    let [at, inner @ ..] = path else { return Ok(()) };
    let Some(Statement::Loop(looped)) = body.get_mut(*at) else { return Ok(()) };
    let known = catalogue::describe(&new.name);
    let is_counted =
        !known.is_known() || known.takes(Dimension::Reps) || known.takes(Dimension::Calories);
    let is_in_body = inner.first().is_some_and(|&it| it < looped.body.len());
    if is_in_body && looped.reps_after(0).is_some() && new.inherits_reps() && !is_counted {
        return Err(Fault::Inconsistent(
            "its loop counts reps, and that movement has none, so replace the step with one that has an amount",
        ));
    }
    let is_scored = looped.scoring.as_ref().is_some_and(|it| it.movements == [&*new.name]);
    if is_scored && looped.goal == Some(Goal::Reps) && known.is_a_hold() {
        return Err(Fault::Inconsistent("the score counts that step's reps, and a hold has none"));
    }
    // Sets `for load` stay so if one bodyweight lift replaces another, as chin-ups may pull-ups.
    let has_lost_its_load = !is_unloaded(old) || !known.takes(Dimension::Reps);
    if is_in_body
        && looped.goal == Some(Goal::Load)
        && has_lost_its_load
        && has_no_load(&looped.body)
    {
        looped.goal = known.takes(Dimension::Reps).then_some(Goal::Reps);
    }
    fit_loops(&mut looped.body, inner, (old, new))
}

fn has_no_load(body: &[Statement]) -> bool {
    body.iter().all(|it| match it {
        Statement::Work(work) => work.options().all(is_unloaded),
        Statement::Loop(looped) => has_no_load(&looped.body),
        Statement::Rest(_) => true,
    })
}

fn is_unloaded(it: &Movement) -> bool {
    it.load.is_none() && !may_be_loaded(catalogue::describe(&it.name))
}

fn may_be_loaded(it: Description) -> bool {
    !it.is_known() || it.takes_a_load() || it.may_be_on_a_bar()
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
