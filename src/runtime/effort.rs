//! What a step asks of this athlete, once the division, the choices and the round are known.

use alloc::string::{String, ToString as _};
use core::fmt;

use serde::Serialize;

use super::Options;
use crate::catalogue;
use crate::program::nodes::Node;
use crate::program::{Division, Length, Load, LoadUnit, Movement, Statement, Timer, Value};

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
    /// How high.
    pub height: Option<Length>,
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

/// A movement with all that is needed to resolve it.
#[derive(Clone, Copy)]
pub(crate) struct Picked<'a> {
    pub movement: &'a Movement,
    inherited_reps: Option<u32>,
    division: Option<Division>,
}

/// The movements of `node`, with each choice made.
pub(crate) fn pick<'a>(
    node: &'a Node,
    inherited_reps: Option<u32>,
    options: &'a Options,
) -> impl Iterator<Item = Picked<'a>> {
    let mut choices = options.choices.iter().skip(node.choices_before as usize);
    node.movements().iter().map(move |first| {
        let choice = if first.alternatives.is_empty() { None } else { choices.next() };
        let chosen = choice.and_then(|&option| first.options().nth(option as usize));
        Picked { movement: chosen.unwrap_or(first), inherited_reps, division: options.division }
    })
}

#[inline]
pub(super) fn timer_of(node: &Node, options: &Options) -> Option<Timer> {
    match &node.statement {
        Statement::Rest(rest) => Some(rest.timer),
        // Only a lone movement has a timer, and few have a choice to look up.
        Statement::Work(work) if work.movements[0].alternatives.is_empty() => {
            work.movements[0].timer
        }
        _ => pick(node, None, options).next()?.movement.timer,
    }
}

impl Picked<'_> {
    fn reps_value(&self) -> Option<Value<u32>> {
        let inherited = self.inherited_reps.filter(|_| !self.movement.has_own_work());
        self.movement.reps.or(inherited.map(Value::Exactly))
    }

    pub fn reps(&self) -> Option<u32> {
        self.reps_value()?.resolve(self.division)
    }

    pub fn calories(&self) -> Option<u32> {
        self.movement.calories?.resolve(self.division)
    }

    pub fn distance(&self) -> Option<Length> {
        self.movement.distance?.resolve(self.division)
    }

    pub fn load(&self) -> Option<Load> {
        self.movement.load?.resolve(self.division)
    }

    pub(super) fn to_effort(self) -> Effort {
        Effort {
            name: self.movement.name.clone(),
            id: catalogue::id(&self.movement.name),
            reps: self.reps(),
            calories: self.calories(),
            distance: self.distance(),
            load: self.load(),
            load_unit: self.movement.load.map(|load| load.unit),
            height: self.movement.height.and_then(|height| height.resolve(self.division)),
            note: self.movement.note.clone(),
            text: self.to_string().trim_start().into(),
        }
    }

    fn write<T: Copy + fmt::Display>(
        &self,
        f: &mut fmt::Formatter<'_>,
        value: Value<T>,
        unit: &dyn fmt::Display,
    ) -> fmt::Result {
        match (value, value.resolve(self.division)) {
            (Value::Range(low, high), _) => write!(f, " {low}-{high}{unit}"),
            (_, Some(number)) => write!(f, " {number}{unit}"),
            (_, None) => write!(f, " ?{unit}"),
        }
    }
}

/// Each word is written after a space.
impl fmt::Display for Picked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Movement { name, timer, calories, distance, load, height, .. } = self.movement;
        timer.and_then(Timer::length).map_or(Ok(()), |length| write!(f, " {length}"))?;
        self.reps_value().map_or(Ok(()), |reps| self.write(f, reps, &""))?;
        distance.map_or(Ok(()), |it| self.write(f, it.amount, &it.unit))?;
        calories.map_or(Ok(()), |calories| self.write(f, calories, &"cal"))?;
        if !name.is_empty() {
            write!(f, " {name}")?;
        }
        load.map_or(Ok(()), |it| self.write(f, it.amount, &it.unit))?;
        height.map_or(Ok(()), |it| self.write(f, it.amount, &it.unit))
    }
}
