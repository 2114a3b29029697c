//! What a step asks of this athlete, once the division, the choices and the round are known.

use alloc::string::String;
use core::fmt::{self, Write};

use serde::Serialize;

use super::words::Words;
use crate::catalogue::{Description, Loading};
use crate::program::nodes::Node;
use crate::program::{
    Amount, ByRound, Division, Grows, Length, LengthUnit, Load, LoadUnit, Millis, Movement,
    Progression, Quantity, Spell, Targets, Timer, Value, display_by_spelling,
};
use crate::resolved::{Known, Resolved};

/// One movement of a step, as prescribed for this run. It displays as `21 Thrusters 95lb`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Effort {
    /// What to do.
    pub name: String,
    /// The movement in the catalogue, such as `pull-up`, however the name spells it.
    ///
    /// A later release may know more movements, but renames none.
    pub id: Option<&'static str>,
    /// The reps: the movement's own, or those inherited from a loop such as `(21-15-9)`.
    pub reps: Option<u32>,
    /// How many calories.
    pub calories: Option<u32>,
    /// How far.
    pub distance: Option<Length>,
    /// How heavy.
    pub load: Option<Load>,
    /// The unit of the load, also where the amount is for the athlete to report.
    pub load_unit: Option<LoadUnit>,
    /// How many of that load there are, such as 2 for a pair of dumbbells.
    pub implements: u32,
    /// Whether the load helps the athlete.
    pub assisted: bool,
    /// The lift whose max a percentage load refers to, if the workout names one.
    pub percent_of: Option<String>,
    /// How high.
    pub height: Option<Length>,
    /// How hard or how fast.
    pub targets: Option<Targets>,
    /// The remark written beside it.
    pub note: Option<String>,
    /// All but the note on one line, with any range, and `?` for a value to report.
    pub text: String,
    /// Whether its amount is done once for each side, and so counts twice in scores and totals.
    pub each_side: bool,
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// What a step is told by the loops around it.
#[derive(Clone, Copy)]
pub struct Briefing {
    /// The round of the nearest loop that has rounds, from 1.
    pub round: u32,
    /// The reps that it hands down.
    pub reps: Option<u32>,
    /// What a timer in proportion came to.
    pub length: Option<Millis>,
}

/// What the earlier pieces of a step have done of one movement.
#[derive(Clone, Copy, Debug, Default)]
pub struct Taken {
    pub reps: u32,
    /// The distance, as [`Length::reach`] measures it.
    pub reach: u64,
}

impl Briefing {
    /// That of a step as it is written.
    pub const FIRST: Self = Self { round: 1, reps: None, length: None };

    /// What the loop at `node`, which was told this, tells its steps after `completed` rounds.
    pub fn inside(self, node: &Node, completed: u32) -> Self {
        if node.is_sequence() {
            return self;
        }
        Self { round: completed + 1, reps: node.reps_after(completed).or(self.reps), length: None }
    }
}

/// A movement of a resolved program, in one round.
#[derive(Clone, Copy)]
pub struct Picked<'a> {
    pub movement: &'a Movement,
    known: &'a Known,
    resolved: &'a Resolved,
    briefing: Briefing,
    pub(crate) taken: Taken,
}

/// The movements of `step`, in the round that `briefing` tells of.
pub fn pick<'a>(
    resolved: &'a Resolved,
    step: &'a Node,
    briefing: Briefing,
) -> impl ExactSizeIterator<Item = Picked<'a>> {
    let (movements, taken) =
        (step.movements().iter().zip(resolved.known_of(step)), Taken::default());
    movements.map(move |(movement, known)| Picked { movement, known, resolved, briefing, taken })
}

impl<'a> Picked<'a> {
    /// The movements of another `step` of the same round.
    pub fn beside(self, step: &'a Node) -> impl Iterator<Item = Self> {
        pick(self.resolved, step, self.briefing)
    }

    /// What the catalogue says of its name.
    pub fn description(&self) -> &'a Description {
        &self.known.description
    }

    /// Whether it is a position to hold for as long as possible.
    pub fn is_max_hold(&self) -> bool {
        self.movement.has_no_limit() && self.description().is_a_hold()
    }

    /// Whether its reps are the athlete's to count: it is a max effort, or a station on a countdown.
    pub fn leaves_reps_open(&self) -> bool {
        let (movement, description) = (self.movement, self.description());
        (movement.is_max_effort() || movement.is_only_timed()) && !description.is_a_hold()
    }

    /// How often its amount is done: once, or once for each side.
    pub fn sides(&self) -> u64 {
        1 + u64::from(self.movement.each_side)
    }

    /// How many implements have its load: the two of `2x24kg`, or of `double kettlebell cleans`.
    pub fn implements(&self) -> u32 {
        let written = self.movement.loading.as_ref().map_or(1, |it| it.implements);
        if self.description().names_a_pair { 2 } else { written }
    }

    /// Whether it has a load, or may be given one.
    pub fn may_be_loaded(&self) -> bool {
        self.movement.load.is_some()
            || self.movement.is_assisted()
            || self.description().loading() != Some(Loading::Unloaded)
    }

    /// The best of `loads`: the heaviest, or the least assistance.
    pub fn best_of(&self, loads: impl Iterator<Item = Load>) -> Option<Load> {
        loads.max_by_key(|it| it.merit(self.movement.is_assisted()))
    }

    pub fn division(&self) -> Option<Division> {
        self.resolved.options().division
    }

    pub(crate) fn with_briefing(self, briefing: Briefing) -> Self {
        Self { briefing, ..self }
    }

    /// The reps that it is worth as written, if it says. A calorie is one, and so is a distance.
    pub fn worth(&self) -> Option<u32> {
        let is_a_distance = self.movement.distance.is_some() && !self.movement.is_max_effort();
        self.reps().or(self.calories()).or(is_a_distance.then_some((self.taken.reps == 0).into()))
    }

    /// What is left of a `count` after the earlier pieces.
    fn less_taken(&self, count: Value<u32>) -> Value<u32> {
        count.try_map(|it| Some(it.saturating_sub(self.taken.reps))).unwrap_or(count)
    }

    /// What `first` has become in this round, by the progression that `of` finds.
    fn in_round<T: Grows<Increment>, Increment: Copy>(
        &self,
        first: T,
        of: fn(&ByRound) -> &Option<Progression<T, Increment>>,
    ) -> T {
        let progression = self.movement.by_round.as_deref().and_then(|it| of(it).as_ref());
        progression.map_or(first, |it| it.in_round(first, self.briefing.round))
    }

    #[inline]
    pub fn reps_value(&self) -> Option<Value<u32>> {
        let inherited = self.briefing.reps.filter(|_| self.movement.inherits_reps());
        let own = self.movement.reps.map(|first| self.in_round(first, |it| &it.reps));
        own.or(inherited.map(Value::Exactly)).map(|reps| self.less_taken(reps))
    }

    #[inline]
    pub fn calories_value(&self) -> Option<Value<u32>> {
        let calories = self.in_round(self.movement.calories?, |it| &it.calories);
        Some(if self.reps().is_some() { calories } else { self.less_taken(calories) })
    }

    #[inline]
    pub fn distance_value(&self) -> Option<Quantity<LengthUnit>> {
        let Quantity { amount, unit } = self.movement.distance?;
        let whole = self.in_round(amount, |it| &it.distance);
        let left = |amount: Amount| match self.taken {
            // Beside a count, the distance is that of each rep.
            _ if self.movement.reps.or(self.movement.calories).is_some() => amount,
            Taken { reps: 0, reach } => {
                Length::of_reach(Length::new(amount, unit).reach().saturating_sub(reach), unit)
                    .amount
            }
            _ => Amount::default(),
        };
        Some(Quantity::new(whole.try_map(|it| Some(left(it)))?, unit))
    }

    #[inline]
    pub fn load_value(&self) -> Option<Quantity<LoadUnit>> {
        Some(self.for_athlete(self.written_load()?))
    }

    /// Its load in this round, before the athlete's maxes and unit are applied.
    #[inline]
    pub fn written_load(&self) -> Option<Quantity<LoadUnit>> {
        let Quantity { amount, unit } = self.movement.load?;
        Some(Quantity::new(self.in_round(amount, |it| &it.load), unit))
    }

    /// What one of its `written` loads is for this athlete.
    pub fn for_athlete(&self, written: Quantity<LoadUnit>) -> Quantity<LoadUnit> {
        self.resolved.load(written, self.known.max)
    }

    /// The unit of its load for this athlete.
    pub fn load_unit(&self) -> Option<LoadUnit> {
        self.load_value().map(|load| load.unit)
    }

    /// The unit that a bare number is in, when the athlete gives it as the load.
    pub fn weight_unit(&self) -> Option<LoadUnit> {
        self.load_unit().filter(|it| it.is_a_weight()).or(self
            .resolved
            .options()
            .unit
            .map(LoadUnit::from))
    }

    /// `load`, with the unit that a bare number has here.
    pub fn with_unit(&self, load: Load) -> Load {
        let unit = (load.unit == LoadUnit::Unstated).then(|| self.weight_unit()).flatten();
        Load::new(load.amount, unit.unwrap_or(load.unit))
    }

    /// The lift that its percentage is of, unless that has been worked out.
    pub fn percent_of(&self) -> Option<&str> {
        let lift = self.movement.loading.as_ref()?.percent_of.as_deref();
        lift.filter(|_| self.load_unit() == Some(LoadUnit::Percent))
    }

    pub fn reps(&self) -> Option<u32> {
        self.reps_value()?.resolve(self.division())
    }

    pub fn calories(&self) -> Option<u32> {
        self.calories_value()?.resolve(self.division())
    }

    pub fn distance(&self) -> Option<Length> {
        self.distance_value()?.resolve(self.division())
    }

    pub fn load(&self) -> Option<Load> {
        self.load_value()?.resolve(self.division())
    }

    pub(crate) fn effort(&self) -> Effort {
        let (Movement { name, height, note, loading, targets, .. }, division) =
            (self.movement, self.division());
        let words = self.words();
        Effort {
            name: name.clone(),
            id: self.description().id(),
            reps: words.reps.and_then(|it| it.resolve(division)),
            calories: words.calories.and_then(|it| it.resolve(division)),
            distance: words.distance.and_then(|it| it.resolve(division)),
            load: words.load.and_then(|it| it.resolve(division)),
            load_unit: words.load.map(|it| it.unit),
            implements: self.implements(),
            assisted: self.movement.is_assisted(),
            percent_of: loading.as_ref().and_then(|it| it.percent_of.clone()),
            height: height.and_then(|it| it.resolve(division)),
            targets: targets.as_deref().cloned(),
            note: note.clone(),
            text: words.to_text(),
            each_side: self.movement.each_side,
        }
    }

    fn words(&self) -> Words<'a> {
        Words {
            movement: self.movement,
            division: self.division(),
            length: self.length(),
            reps: self.reps_value(),
            calories: self.calories_value(),
            distance: self.distance_value(),
            load: self.load_value(),
            is_plain: false,
        }
    }

    /// The length of its timer.
    pub fn length(&self) -> Option<Millis> {
        self.movement.timer_in(self.briefing.round).and_then(Timer::length).or(self.briefing.length)
    }

    /// Its text with no time, and with words in the place of each `?`.
    pub fn plainly(self) -> String {
        self.plainly_with(None)
    }

    /// Like `plainly`, with any `load` in the place of the written one.
    pub fn plainly_with(self, load: Option<Load>) -> String {
        let given = load.map(|it| Quantity::new(Value::Exactly(it.amount), it.unit));
        let words = self.words();
        Words { length: None, load: given.or(words.load), is_plain: true, ..words }.to_text()
    }
}

impl Spell for Picked<'_> {
    fn spell(&self, out: &mut impl Write) -> fmt::Result {
        self.words().spell(out)
    }
}

display_by_spelling!(Picked<'_>);
