//! `Program`: a validated, immutable workout that is ready to run.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::nodes::Nodes;
use super::{Conversion, Level, Movement, ProgramError, Workout, validate};

/// A validated workout, ready to run. It is immutable, and clones share it.
///
/// `Display` prints a script that parses back to the same program. Deserializing validates.
#[derive(Clone, PartialEq, Eq)]
pub struct Program(Arc<Compiled>);

#[derive(PartialEq, Eq)]
struct Compiled {
    title: Option<Box<str>>,
    notes: Box<[String]>,
    level: Option<Box<Level>>,
    conversions: Box<[Conversion]>,
    nodes: Nodes,
}

impl Program {
    /// Validates `workout`.
    ///
    /// # Errors
    /// The first rule that it breaks, and where.
    pub fn new(workout: Workout) -> Result<Self, ProgramError> {
        validate::workout(&workout)?;
        Ok(Self::compile(workout))
    }

    /// The program of a workout that is valid.
    pub(super) fn compile(
        Workout { title, statements, notes, level, conversions }: Workout,
    ) -> Self {
        let (title, notes) = (title.map(String::into_boxed_str), notes.into());
        let (level, conversions) = (level.map(Box::new), conversions.into());
        Self(Arc::new(Compiled { title, notes, level, conversions, nodes: Nodes::new(statements) }))
    }

    /// A copy to inspect or edit.
    pub fn to_workout(&self) -> Workout {
        let nodes = self.nodes();
        Workout {
            title: self.title().map(String::from),
            statements: nodes.top().map(|id| nodes.rebuild(id)).collect(),
            notes: self.notes().to_vec(),
            level: self.level().cloned(),
            conversions: self.conversions().into(),
        }
    }

    /// Its name.
    pub fn title(&self) -> Option<&str> {
        self.0.title.as_deref()
    }

    /// The notes written below the last statement.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// Which version of the workout it is, if there are several.
    pub fn level(&self) -> Option<&Level> {
        self.0.level.as_deref()
    }

    /// The options of each choice in the workout, such as `Pullups | Ring Rows`, in the order that
    /// [`Options::choices`](crate::Options::choices) picks from them.
    pub fn choices(&self) -> Vec<Vec<Movement>> {
        let alone = |option: &Movement| Movement { alternatives: Vec::new(), ..option.clone() };
        (self.nodes().with_choices().into_iter().flat_map(|step| self.nodes()[step].movements()))
            .filter(|movement| !movement.alternatives.is_empty())
            .map(|movement| movement.options().map(alone).collect())
            .collect()
    }

    pub(crate) fn conversions(&self) -> &[Conversion] {
        &self.0.conversions
    }

    pub(crate) fn nodes(&self) -> &Nodes {
        &self.0.nodes
    }
}
