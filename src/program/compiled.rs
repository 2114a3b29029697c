//! A workout that can run.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::nodes::{Node, Nodes};
use super::{Conversion, Fault, Level, Movement, Part, ProgramError, Workout, parts, validate};

/// A validated workout, ready to run. It is immutable, and clones share it.
///
/// `Display` prints a script that parses back to the same program. Deserializing validates.
#[derive(Clone, PartialEq, Eq)]
pub struct Program(Arc<Compiled>);

#[derive(PartialEq, Eq)]
struct Compiled {
    title: Option<String>,
    notes: Vec<String>,
    level: Option<Box<Level>>,
    conversions: Box<[Conversion]>,
    nodes: Nodes,
    parts: Box<[Part]>,
    /// The parts that each further score adds up.
    totals: Box<[Range<usize>]>,
}

impl Compiled {
    fn new(Workout { title, statements, notes, level, conversions }: Workout) -> Self {
        let nodes = Nodes::new(statements);
        let parts = parts::divide(&nodes);
        Self {
            title,
            notes,
            totals: parts::totals(&parts, &nodes),
            level: level.map(Box::new),
            conversions: conversions.into(),
            parts: parts.into(),
            nodes,
        }
    }
}

impl Program {
    /// Validates `workout` and fixes its scored parts.
    ///
    /// # Errors
    /// The first rule that it breaks, and where.
    pub fn new(workout: Workout) -> Result<Self, ProgramError> {
        validate::workout(&workout)?;
        Ok(Self::compile(workout))
    }

    /// Like `new`, with the `parts` that were stored, if any were.
    pub(crate) fn with_parts(
        workout: Workout,
        parts: Option<Vec<Part>>,
    ) -> Result<Self, ProgramError> {
        validate::workout(&workout)?;
        let mut compiled = Compiled::new(workout);
        match parts {
            None => {}
            Some(parts) if parts::fit(&parts, &compiled.nodes) => {
                compiled.totals = parts::totals(&parts, &compiled.nodes);
                compiled.parts = parts.into();
            }
            Some(_) => return Err(Fault::Inconsistent("the parts do not fit the steps").into()),
        }
        Ok(Self(Arc::new(compiled)))
    }

    /// The program of a `workout` that is valid.
    pub(super) fn compile(workout: Workout) -> Self {
        Self(Arc::new(Compiled::new(workout)))
    }

    /// A copy to inspect or edit.
    pub fn to_workout(&self) -> Workout {
        let nodes = self.nodes();
        Workout {
            title: self.0.title.clone(),
            statements: nodes.top().map(|id| nodes.rebuild(id)).collect(),
            notes: self.0.notes.clone(),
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

    /// The options of each choice, in the order that
    /// [`Options::choices`](crate::Options::choices) picks from them.
    pub fn choices(&self) -> Vec<Vec<Movement>> {
        let alone = |option: &Movement| Movement { alternatives: Vec::new(), ..option.clone() };
        (self.nodes().with_choices().into_iter().flat_map(Node::movements))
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

    pub(crate) fn parts(&self) -> &[Part] {
        &self.0.parts
    }

    /// For each score that follows those of the parts, the positions of the parts that it adds up.
    pub(crate) fn totals(&self) -> &[Range<usize>] {
        &self.0.totals
    }

    /// The position of the part that holds the work step numbered `work`.
    pub(crate) fn part_of(&self, work: u32) -> usize {
        self.parts().partition_point(|part| part.first_work <= work).saturating_sub(1)
    }

    /// The work steps of the part that holds the one numbered `work`.
    pub(crate) fn part_around(&self, work: u32) -> Range<u32> {
        let (part, end) = (self.part_of(work), self.nodes()[Nodes::ROOT].work.end);
        let first_of = |part: usize| self.parts().get(part).map_or(end, |it| it.first_work);
        first_of(part)..first_of(part + 1)
    }
}
