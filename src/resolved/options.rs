//! `Options`: the athlete's division, choices and maxes, and the settings of a run.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::program::{Division, Load, Millis, Program, WeightUnit, limits};

/// Settings that are fixed when a run is created.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(rename = "AllOptions"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Picks the men's or the women's side of each pair, such as `95/65 lb`. Without a division,
    /// the side written first applies.
    pub division: Option<Division>,
    /// For each of [`Program::choices`](crate::Program::choices), the option to take, from 0.
    /// A choice that is missing here takes its first option.
    pub choices: Vec<u32>,
    /// When off, fixed and rep-scheme loops make one pass and hand down no reps.
    pub use_new_loop_behavior: bool,
    /// The athlete's best lifts, by any spelling of their names. They turn percentages into loads.
    pub maxes: BTreeMap<String, Load>,
    /// Turns a multiple of bodyweight into a load.
    pub bodyweight: Option<Load>,
    /// The unit to give every weight in. Without it, each keeps its own.
    pub unit: Option<WeightUnit>,
    /// What a load that is worked out from a max or a bodyweight is rounded to. The default is
    /// 5 lb or 2.5 kg.
    pub load_step: Option<Load>,
    /// The length of a rest before each section but the first. No score includes this rest.
    pub changeover_ms: Option<Millis>,
    /// Whether each timer of more than 6 seconds has a cue at its middle.
    #[serde(default)]
    pub halfway_cue: bool,
    /// Times left at which to sound a warning cue. Each applies to every timer that is longer.
    pub warning_cues_ms: Vec<Millis>,
    /// Whether the run is a wall clock for a class, which goes on with nobody pressing.
    #[serde(default)]
    pub class_clock: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            division: None,
            choices: Vec::new(),
            use_new_loop_behavior: true,
            maxes: BTreeMap::new(),
            bodyweight: None,
            unit: None,
            load_step: None,
            changeover_ms: None,
            halfway_cue: false,
            warning_cues_ms: Vec::new(),
            class_clock: false,
        }
    }
}

/// Why [`Options`] do not fit a program. It names the setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionsError(String);

impl Options {
    /// Checks for settings that would do nothing for `program`. A run or a plan ignores them.
    ///
    /// # Errors
    /// If `program` has no such choice or option, a max names no lift, or a max, the bodyweight or
    /// the load step is no weight above 0. Also if a changeover or a warning is no time that a timer
    /// can have.
    pub fn check(&self, program: &Program) -> Result<(), OptionsError> {
        let offered = if self.choices.is_empty() { Vec::new() } else { program.choices() };
        for (choice, &option) in self.choices.iter().enumerate() {
            if option as usize >= offered.get(choice).map_or(1, Vec::len) {
                let fault =
                    format!("`choices[{choice}]` is {option}, but the workout has no such option");
                return Err(OptionsError(fault));
            }
        }
        let maxes = self.maxes.iter().map(|(lift, max)| ("the max for", &**lift, Some(*max)));
        let others = [("the", "bodyweight", self.bodyweight), ("the", "load_step", self.load_step)];
        for (what, name, load) in maxes.chain(others) {
            if name.trim().is_empty() {
                return Err(OptionsError("a max needs the name of its lift".into()));
            } else if load.is_some_and(|it| !it.unit.is_a_weight() || it.amount.thousandths() == 0)
            {
                return Err(OptionsError(format!(
                    "{what} `{name}` must be above 0, in kg, lb or pood"
                )));
            }
        }
        let is_a_length = |it: &Millis| (limits::SHORTEST_TIME..=limits::LONGEST_TIME).contains(it);
        if self.changeover_ms.iter().chain(&self.warning_cues_ms).all(is_a_length) {
            return Ok(());
        }
        Err(OptionsError(
            "`changeover_ms` and `warning_cues_ms` are in milliseconds, from 1 second to 7 days"
                .into(),
        ))
    }

    /// Whether it asks for cues other than countdowns and boundaries.
    pub(crate) fn has_alerts(&self) -> bool {
        self.halfway_cue || !self.warning_cues_ms.is_empty()
    }

    /// Sets the division.
    #[must_use]
    pub fn with_division(self, division: Division) -> Self {
        Self { division: Some(division), ..self }
    }

    /// Sets the choices.
    #[must_use]
    pub fn with_choices(self, choices: Vec<u32>) -> Self {
        Self { choices, ..self }
    }

    /// Adds the athlete's max for a lift, in kg, lb or pood.
    #[must_use]
    pub fn with_max(mut self, lift: impl Into<String>, max: Load) -> Self {
        self.maxes.insert(lift.into(), max);
        self
    }

    /// Sets the bodyweight, in kg, lb or pood.
    #[must_use]
    pub fn with_bodyweight(self, bodyweight: Load) -> Self {
        Self { bodyweight: Some(bodyweight), ..self }
    }

    /// Sets the unit.
    #[must_use]
    pub fn with_unit(self, unit: WeightUnit) -> Self {
        Self { unit: Some(unit), ..self }
    }

    /// Sets what worked-out loads are rounded to.
    #[must_use]
    pub fn with_load_step(self, step: Load) -> Self {
        Self { load_step: Some(step), ..self }
    }

    /// Sets the changeover between sections.
    #[must_use]
    pub fn with_changeover(self, length: Millis) -> Self {
        Self { changeover_ms: Some(length), ..self }
    }

    /// Asks for a cue halfway through each timer.
    #[must_use]
    pub fn with_halfway_cue(self) -> Self {
        Self { halfway_cue: true, ..self }
    }

    /// Adds a warning cue for when a timer has `left` to go.
    #[must_use]
    pub fn with_warning_cue(mut self, left: Millis) -> Self {
        self.warning_cues_ms.push(left);
        self
    }

    /// Makes the run a wall clock for a class, which goes on with nobody pressing.
    #[must_use]
    pub fn with_class_clock(self) -> Self {
        Self { class_clock: true, ..self }
    }
}
