//! What a host says of the athlete, and of how to run the workout.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::program::{Division, Load, WeightUnit};

/// Settings that are fixed when a run is created.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS), ts(rename = "AllOptions"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Picks a side of each pair. Without it, the side written first applies.
    pub division: Option<Division>,
    /// For each of [`Program::choices`](crate::Program::choices), the option to take, from 0.
    /// A choice that is missing here, or out of range, takes its first option.
    pub choices: Vec<u32>,
    /// When off, fixed and rep-scheme loops make one pass and hand down no reps.
    pub use_new_loop_behavior: bool,
    /// The athlete's best lifts, by any spelling of their names. A percentage of one becomes a
    /// load.
    pub maxes: BTreeMap<String, Load>,
    /// Turns a multiple of bodyweight into a load.
    pub bodyweight: Option<Load>,
    /// The unit to give every weight in. Without it, each keeps its own.
    pub unit: Option<WeightUnit>,
    /// What a load that is worked out from a max or a bodyweight is rounded to. The default is
    /// 5 lb or 2.5 kg.
    pub load_step: Option<Load>,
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
        }
    }
}

impl Options {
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
}
