//! What a step asks of this athlete, once the division, the choices and the round are known.

use alloc::string::{String, ToString as _};
use core::fmt;

use serde::Serialize;

use super::loads;
use crate::catalogue;
use crate::program::nodes::{Content, Node};
use crate::program::{
    Amount, ByRound, Division, Grows, Length, LengthUnit, Load, LoadUnit, Loading, Millis,
    Movement, Program, Progression, Quantity, Targets, Timer, Value,
};
use crate::runtime::Options;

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
    /// How many, its own or inherited.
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
    /// The lift that a percentage is of, if it names one.
    pub percent_of: Option<String>,
    /// How high.
    pub height: Option<Length>,
    /// How hard or how fast.
    pub targets: Option<Targets>,
    /// The remark written beside it.
    pub note: Option<String>,
    /// All but the note on one line, with any range, and `?` for a value to report.
    pub text: String,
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
}

/// A movement with all that is needed to resolve it.
#[derive(Clone, Copy)]
pub struct Picked<'a> {
    pub movement: &'a Movement,
    step: &'a Node,
    program: &'a Program,
    options: &'a Options,
    briefing: Briefing,
    pub(crate) taken: Taken,
}

/// The movements of `step`, ready to resolve.
pub fn pick<'a>(
    program: &'a Program,
    step: &'a Node,
    briefing: Briefing,
    options: &'a Options,
) -> impl Iterator<Item = Picked<'a>> {
    let taken = Taken::default();
    chosen(step, options).map(move |movement| Picked {
        movement,
        step,
        program,
        options,
        briefing,
        taken,
    })
}

/// The movements of `node`, with each choice made.
pub fn chosen<'a>(node: &'a Node, options: &'a Options) -> impl Iterator<Item = &'a Movement> {
    let mut choices = options.choices.iter().skip(node.choices_before as usize);
    node.movements().iter().map(move |first| {
        let choice = if first.alternatives.is_empty() { None } else { choices.next() };
        choice.and_then(|&option| first.options().nth(option as usize)).unwrap_or(first)
    })
}

#[inline(always)]
pub fn timer_of(node: &Node, round: u32, options: &Options) -> Option<Timer> {
    match &node.content {
        _ if !node.is_timed => None,
        Content::Rest(rest) => Some(rest.timer),
        // Only a lone movement has a timer.
        _ => chosen(node, options).next()?.timer_in(round),
    }
}

impl<'a> Picked<'a> {
    /// The movements of another `step` of the same round.
    pub fn beside(self, step: &'a Node) -> impl Iterator<Item = Self> {
        pick(self.program, step, self.briefing, self.options)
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

    pub fn reps_value(&self) -> Option<Value<u32>> {
        let inherited = self.briefing.reps.filter(|_| !self.movement.has_own_work());
        let own = self.movement.reps.map(|first| self.in_round(first, |it| &it.reps));
        own.or(inherited.map(Value::Exactly)).map(|reps| self.less_taken(reps))
    }

    pub fn calories_value(&self) -> Option<Value<u32>> {
        let calories = self.in_round(self.movement.calories?, |it| &it.calories);
        Some(if self.reps().is_some() { calories } else { self.less_taken(calories) })
    }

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

    pub fn load_value(&self) -> Option<Quantity<LoadUnit>> {
        let Quantity { amount, unit } = self.movement.load?;
        Some(self.for_athlete(Quantity::new(self.in_round(amount, |it| &it.load), unit)))
    }

    /// What one of its `written` loads is for this athlete.
    pub fn for_athlete(&self, written: Quantity<LoadUnit>) -> Quantity<LoadUnit> {
        let max = || loads::max_for(self.movement, self.step.as_work()?, self.options);
        loads::for_athlete(written, max, self.program, self.options)
    }

    /// The unit of its load for this athlete.
    pub fn load_unit(&self) -> Option<LoadUnit> {
        self.load_value().map(|load| load.unit)
    }

    /// The unit that a bare number is in, when the athlete gives it as the load.
    pub fn weight_unit(&self) -> Option<LoadUnit> {
        self.load_unit().filter(|it| it.is_a_weight()).or(self.options.unit.map(LoadUnit::from))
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
        self.reps_value()?.resolve(self.options.division)
    }

    pub fn calories(&self) -> Option<u32> {
        self.calories_value()?.resolve(self.options.division)
    }

    pub fn distance(&self) -> Option<Length> {
        self.distance_value()?.resolve(self.options.division)
    }

    pub fn load(&self) -> Option<Load> {
        self.load_value()?.resolve(self.options.division)
    }

    pub(crate) fn to_effort(self) -> Effort {
        let Loading { implements, assisted, percent_of } =
            self.movement.loading.as_deref().cloned().unwrap_or_default();
        Effort {
            implements,
            assisted,
            percent_of,
            targets: self.movement.targets.as_deref().cloned(),
            name: self.movement.name.clone(),
            id: catalogue::id(&self.movement.name),
            reps: self.reps(),
            calories: self.calories(),
            distance: self.distance(),
            load: self.load(),
            load_unit: self.load_unit(),
            height: self.movement.height.and_then(|height| height.resolve(self.options.division)),
            note: self.movement.note.clone(),
            text: self.to_string(),
        }
    }

    /// The length of its timer.
    pub fn length(&self) -> Option<Millis> {
        self.movement.timer_in(self.briefing.round).and_then(Timer::length).or(self.briefing.length)
    }

    /// Its text with no time, and with words in the place of each `?`.
    pub fn plainly(self) -> impl fmt::Display {
        self.plainly_with(None)
    }

    /// Like `plainly`, with any `load` in the place of the written one.
    pub fn plainly_with(self, load: Option<Load>) -> impl fmt::Display {
        Words { picked: self, is_plain: true, load }
    }
}

/// A value as a division reads it: `21`, `6-10`, `5+` or `?`.
pub struct Spelled<T>(pub Value<T>, pub Option<Division>);

impl<T: Copy + fmt::Display> fmt::Display for Spelled<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0, self.0.resolve(self.1)) {
            (Value::Range(low, high), _) => write!(f, "{low}-{high}"),
            (Value::AtLeast(least), _) => write!(f, "{least}+"),
            (_, Some(number)) => write!(f, "{number}"),
            (_, None) => f.write_str("?"),
        }
    }
}

/// A movement's text.
struct Words<'a> {
    picked: Picked<'a>,
    /// Whether it has no time, and words in the place of each `?`.
    is_plain: bool,
    load: Option<Load>,
}

/// Puts a space between words.
struct Spaced<'a, 'b> {
    out: &'a mut fmt::Formatter<'b>,
    gap: &'static str,
}

impl Spaced<'_, '_> {
    fn add(&mut self, word: impl fmt::Display) -> fmt::Result {
        write!(self.out, "{}{word}", core::mem::replace(&mut self.gap, " "))
    }
}

impl Words<'_> {
    /// Writes `value` for this division, between `before` and `unit`. `open` is a plain `?`.
    fn write<T: Copy + fmt::Display>(
        &self,
        words: &mut Spaced<'_, '_>,
        (before, value, unit): (&str, Value<T>, &dyn fmt::Display),
        open: &str,
    ) -> fmt::Result {
        match value {
            Value::Open if self.is_plain && open.is_empty() => Ok(()),
            Value::Open if self.is_plain => words.add(open),
            _ => words.add(format_args!(
                "{before}{}{unit}",
                Spelled(value, self.picked.options.division)
            )),
        }
    }
}

impl fmt::Display for Words<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (picked, words) = (&self.picked, &mut Spaced { out: f, gap: "" });
        let Movement { name, height, loading, targets, .. } = picked.movement;
        if let Some(length) = picked.length().filter(|_| !self.is_plain) {
            words.add(length)?;
        }
        if let Some(reps) = picked.reps_value() {
            self.write(words, ("", reps, &""), "Max")?;
        }
        if let Some(Quantity { amount, unit }) = picked.distance_value() {
            self.write(words, ("", amount, &unit), "Max distance")?;
        }
        if let Some(calories) = picked.calories_value() {
            self.write(words, ("", calories, &"cal"), "Max calorie")?;
        }
        if !name.is_empty() {
            words.add(name)?;
        }
        let given = self.load.map(|it| Quantity::new(Value::Exactly(it.amount), it.unit));
        if let Some(Quantity { amount, unit }) = given.or_else(|| picked.load_value()) {
            self.write(words, (loading.as_deref().map_or("", Loading::sign), amount, &unit), "")?;
        }
        if let Some(lift) = picked.percent_of().filter(|_| given.is_none()) {
            words.add(format_args!("of {lift}"))?;
        }
        if let Some(Quantity { amount, unit }) = height {
            self.write(words, ("", *amount, unit), "for max height")?;
        }
        targets.iter().try_for_each(|targets| words.add(targets))
    }
}

impl fmt::Display for Picked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Words { picked: *self, is_plain: false, load: None }.fmt(f)
    }
}
