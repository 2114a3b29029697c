//! A step as it is written.

use alloc::string::String;
use alloc::vec::Vec;

use super::field::Field;
use crate::catalogue::Description;
use crate::program::{Timer, Value};
use crate::syntax::claim::Remark;
use crate::syntax::problem::Problem;
use crate::syntax::span::{Span, Spanned};

#[derive(Clone, Debug)]
pub enum Step {
    /// An exercise and any others to choose instead. With `joins`, a `+` comes before it.
    Work {
        options: Vec<Exercise>,
        joins: bool,
    },
    Rest {
        timer: Spanned<Timer>,
        span: Span,
        remarks: Vec<Remark>,
    },
}

/// One movement with its amounts.
#[derive(Clone, Debug, Default)]
pub struct Exercise {
    pub span: Span,
    pub name: String,
    pub name_span: Span,
    /// The name touches what stands before it.
    pub is_name_glued: bool,
    /// The name is in backticks, so nothing is guessed from it.
    pub is_literal: bool,
    pub description: Description,
    /// No two of one sort.
    pub fields: Vec<Spanned<Field>>,
    pub remarks: Vec<Remark>,
    /// What may be wrong with it, if it turns out to be a step and not a title.
    pub doubts: Vec<Spanned<Problem>>,
}

impl Step {
    /// Its first option, unless it is a rest.
    pub fn exercise(&self) -> Option<&Exercise> {
        match self {
            Self::Work { options, .. } => options.first(),
            Self::Rest { .. } => None,
        }
    }

    /// Whether it is work that does not say how much.
    pub fn is_bare(&self) -> bool {
        matches!(self, Self::Work { options, .. } if !options.iter().any(Exercise::has_work))
    }

    pub fn is_rest(&self) -> bool {
        matches!(self, Self::Rest { .. })
    }

    /// Adds a remark on all of it, which work keeps on its first option.
    pub fn remark(&mut self, remark: Remark) {
        match self {
            Self::Work { options, .. } => options[0].remarks.push(remark),
            Self::Rest { remarks, .. } => remarks.push(remark),
        }
    }

    /// The exercise of a list that has one and nothing more.
    pub fn only(steps: &[Self]) -> Option<&Exercise> {
        match steps {
            [Self::Work { options, joins: false }] if options.len() == 1 => options.first(),
            _ => None,
        }
    }
}

impl Exercise {
    pub fn fields(&self) -> impl Iterator<Item = Field> + Clone {
        self.fields.iter().map(|field| field.value)
    }

    /// The field that it has of the same sort as `field`.
    pub fn like(&self, field: Field) -> Option<Field> {
        self.fields().find(|it| it.is_like(field))
    }

    /// Whether it says how much to do.
    pub fn has_work(&self) -> bool {
        self.fields().any(Field::is_work)
    }

    pub fn has_load(&self) -> bool {
        self.fields().any(|it| matches!(it, Field::Load(_)))
    }

    pub fn timer(&self) -> Option<Timer> {
        self.fields().find_map(|it| if let Field::Timer(timer) = it { Some(timer) } else { None })
    }

    /// Whether it asks for as many reps or calories as possible.
    pub fn is_max_effort(&self) -> bool {
        self.fields()
            .any(|it| matches!(it, Field::Reps(Value::Open) | Field::Calories(Value::Open)))
    }

    /// Whether its name alone shows that it is something to do.
    pub fn is_plainly_a_movement(&self) -> bool {
        self.is_literal || self.description.is_plain
    }

    /// Whether it can be trusted to be an exercise: by its name, or by an amount.
    pub fn is_sure(&self) -> bool {
        self.is_plainly_a_movement() || !self.fields.is_empty()
    }
}
