//! The sections of a class day, and the level that a program is for.

use alloc::string::String;

use serde::{Deserialize, Serialize};

use super::Millis;

/// A section of a class, such as its warm-up. No scored part spans two sections.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Section {
    /// The section's heading as written, without any planned time.
    pub label: Option<String>,
    /// The time that the coach set aside for the section. It is a plan, and not a timer.
    pub planned_ms: Option<Millis>,
    /// Whether the section's work is scored. A warm-up's is not.
    pub scored: bool,
}

impl Section {
    /// A scored section with no time set aside for it.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..Self::default() }
    }
}

/// The section of what stands under no heading.
impl Default for Section {
    fn default() -> Self {
        Self { label: None, planned_ms: None, scored: true }
    }
}

/// Which version of a workout a program is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "_typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Level {
    /// As written: `Rx`, `Scaled`, `Option B`.
    pub name: String,
    /// Its place among the levels of its workout, from 1 for the hardest.
    pub rank: u32,
}

impl Level {
    /// The level `name`, whose place is `rank`.
    pub fn new(name: impl Into<String>, rank: u32) -> Self {
        Self { name: name.into(), rank }
    }
}
