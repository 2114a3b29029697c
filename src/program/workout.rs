//! A workout that is yet to be validated.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Conversion, Level, Statement};

/// The editable form of a [`Program`](super::Program).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Workout {
    /// Its name.
    pub title: Option<String>,
    /// What to do, in order.
    pub statements: Vec<Statement>,
    /// The notes written below the last statement.
    pub notes: Vec<String>,
    /// Which version of the workout it is, if there are several.
    pub level: Option<Level>,
    /// The loads that the workout gives in both pounds and kilograms, as in `135 lb (60 kg)`.
    pub conversions: Vec<Conversion>,
}

impl Workout {
    /// A workout with no title or notes.
    pub fn new(statements: Vec<Statement>) -> Self {
        Self { statements, ..Self::default() }
    }
}
