//! Writes a step for a plan, with the amounts of all its rounds on one line.

use alloc::format;
use alloc::string::{String, ToString as _};
use alloc::vec::Vec;
use core::fmt::Display;

use super::words::{capitalized, joined};
use crate::program::{
    ByRound, Division, Loading, Movement, Progression, Proportion, Quantity, Spell, Timer, Value,
};
use crate::runtime::work::{Picked, Spelled};

/// `Rest 1:00`. One that `takes_what_is_left` lasts until the enclosing clock runs out.
pub(crate) fn rest(timer: Timer, takes_what_is_left: bool) -> String {
    match timer {
        _ if takes_what_is_left => "Rest for the remaining time".into(),
        Timer::Countdown(length) => format!("Rest {length}"),
        Timer::Locked(length) => format!("Rest the full {length}"),
        Timer::CountUp(Some(aim)) => format!("Rest about {aim}"),
        Timer::CountUp(None) => "Rest as needed".into(),
        Timer::Proportional(it) => format!("Rest {}", in_proportion(it)),
    }
}

/// `21 Thrusters at 95lb`, or `Max Burpees in the remaining time` if it `takes_what_is_left`.
pub(super) fn work(picked: &Picked<'_>, takes_what_is_left: bool) -> String {
    let (movement, division) = (picked.movement, picked.division());
    let by_round = movement.by_round.as_deref().cloned().unwrap_or_default();
    let mut step = Wording { movement, by_round: &by_round, division, changes: Changes::default() };
    let (count, load, height) = (step.count(), step.load(picked), step.height());
    let (time_before, time_after) = step.time(takes_what_is_left);
    let targets = movement.targets.as_ref().map(|it| it.to_string()).unwrap_or_default();
    let Changes { is_listed, additions } = step.changes;

    let count = if count.starts_with("max") { capitalized(count) } else { count };
    let sides = if movement.each_side { "each side" } else { "" };
    let what = joined(" ", &[&time_before, &count, &movement.name, sides]);
    let how = joined(" ", &[&load, &height, &time_after, if is_listed { "by round" } else { "" }]);
    let line = if what.is_empty() { capitalized(how) } else { joined(" ", &[&what, &how]) };
    let line = joined(" ", &[&line, &targets]);
    match additions.is_empty() {
        true => line,
        false => format!("{line}, adding {} each round", additions.join(" and ")),
    }
}

/// `twice as long as the work took`
fn in_proportion(Proportion { work, rest, of_last_step }: Proportion) -> String {
    let share = match (work, rest) {
        _ if work == rest => String::new(),
        (1, 2) => "twice".into(),
        (2, 1) => "half".into(),
        (1, _) => format!("{rest} times"),
        _ => format!("{rest}/{work}"),
    };
    let basis = if of_last_step { "the step above" } else { "the work" };
    joined(" ", &[&share, "as long as", basis, "took"])
}

struct Wording<'a> {
    movement: &'a Movement,
    by_round: &'a ByRound,
    division: Option<Division>,
    changes: Changes,
}

impl Wording<'_> {
    /// Its reps, distance and calories.
    fn count(&mut self) -> String {
        let (Movement { name, reps, distance, calories, .. }, later) =
            (self.movement, self.by_round);
        // Reps need their unit unless the name comes next.
        let is_bare = name.is_empty() || distance.is_some() || calories.is_some();
        let (unit, open) = if is_bare { (" reps", "max reps") } else { ("", "max") };
        let amounts = [
            reps.map(|it| self.amounts(it, &later.reps, &unit, open)),
            distance.map(|it| self.amounts(it.amount, &later.distance, &it.unit, "max distance")),
            calories.map(|it| self.amounts(it, &later.calories, &" cal", "max calorie")),
        ];
        amounts.into_iter().flatten().collect::<Vec<_>>().join(" of ")
    }

    fn load(&mut self, picked: &Picked<'_>) -> String {
        let Some(load) = self.movement.load else { return String::new() };
        let loading = self.movement.loading.as_deref().cloned().unwrap_or_default();
        let amount = |amount| match picked.for_athlete(Quantity::new(amount, load.unit)) {
            Quantity { amount: Value::Open, .. } => "a load of your choice".into(),
            Quantity { amount, unit } => format!("{}{unit}", Spelled(amount, self.division)),
        };
        let addition = |more| format!("{more}{}", load.unit);
        let amounts = self.changes.series(load.amount, &self.by_round.load, amount, addition);
        match loading {
            Loading { assisted: true, .. } => format!("assisted by {amounts}"),
            Loading { implements: 2, .. } => format!("at 2 x {amounts}"),
            Loading { .. } => match picked.percent_of() {
                Some(lift) => format!("at {amounts} of {lift}"),
                None => format!("at {amounts}"),
            },
        }
    }

    fn height(&mut self) -> String {
        let Some(height) = self.movement.height else { return String::new() };
        format!("to {}", self.amounts(height.amount, &None, &height.unit, "max height"))
    }

    /// What its timer puts before the name, and after.
    fn time(&mut self, takes_what_is_left: bool) -> (String, String) {
        let (later, none) = (&self.by_round.time, String::new());
        let Some(timer) = self.movement.timer else { return (none, String::new()) };
        if let Timer::Proportional(it) = timer {
            return (none, format!("for {}", in_proportion(it)));
        }
        let Some(first) = timer.length() else { return (none, "on a stopwatch".into()) };
        let times = self.changes.series(first, later, |it| it.to_string(), |it| it.to_string());
        match timer {
            _ if takes_what_is_left => (none, "in the remaining time".into()),
            Timer::CountUp(_) => (none, format!("in about {times}")),
            Timer::Locked(_) => (none, format!("for the full {times}")),
            _ if self.movement.has_count() => (none, format!("in {times}")),
            _ => (times, none),
        }
    }

    /// Each amount with its `unit`, or the words `open` where it is the athlete's to report.
    fn amounts<T: Copy + Display + Spell>(
        &mut self,
        first: Value<T>,
        later: &Option<Progression<Value<T>, T>>,
        unit: &dyn Display,
        open: &str,
    ) -> String {
        let amount = |value| match value {
            Value::Open => open.into(),
            value => format!("{}{unit}", Spelled(value, self.division)),
        };
        self.changes.series(first, later, amount, |more| format!("{more}{unit}"))
    }
}

/// What the end of the line has to say of the amounts before it.
#[derive(Default)]
struct Changes {
    /// Whether any is a list by round.
    is_listed: bool,
    /// What each round adds.
    additions: Vec<String>,
}

impl Changes {
    /// The amount of round 1, and any that are listed after it.
    fn series<T: Copy, Increment: Copy>(
        &mut self,
        first: T,
        later: &Option<Progression<T, Increment>>,
        amount: impl Fn(T) -> String,
        addition: impl Fn(Increment) -> String,
    ) -> String {
        let mut amounts = amount(first);
        match later {
            Some(Progression::Then(later)) => {
                self.is_listed = true;
                amounts.extend(later.iter().flat_map(|&it| [", ".into(), amount(it)]));
            }
            Some(Progression::Add(more)) => self.additions.push(addition(*more)),
            None => {}
        }
        amounts
    }
}
