//! A step as it is written.

use alloc::string::String;
use alloc::vec::Vec;

use super::detail::{Detail, Series};
use super::field::Field;
use super::timing::Timing;
use crate::catalogue::benchmarks::{self, Benchmark, Rounds};
use crate::catalogue::{self, Description};
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Remark};
use crate::english::problem::Problem;
use crate::lex::span::{Span, Spanned};
use crate::program::{Timer, Value};

#[derive(Clone, Debug)]
pub enum StepClause {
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
    pub details: Vec<Spanned<Detail>>,
    pub timing: Option<Spanned<Timing>>,
    pub each_side: bool,
    pub remarks: Vec<Remark>,
    /// What may be wrong with it, if it turns out to be a step and not a title.
    pub doubts: Vec<Spanned<Problem>>,
}

impl From<Exercise> for StepClause {
    fn from(exercise: Exercise) -> Self {
        Self::Work { options: Vec::from([exercise]), joins: false }
    }
}

impl StepClause {
    /// Its exercise and any others to choose instead, of which a rest has none.
    pub fn options_mut(&mut self) -> &mut [Exercise] {
        match self {
            Self::Work { options, .. } => options,
            Self::Rest { .. } => &mut [],
        }
    }

    /// Its first option, unless it is a rest.
    pub fn exercise(&self) -> Option<&Exercise> {
        match self {
            Self::Work { options, .. } => options.first(),
            Self::Rest { .. } => None,
        }
    }

    /// Its own timer, or that of its first option.
    pub fn timer(&self) -> Option<Spanned<Timer>> {
        let of_field = |it: &Spanned<Field>| match it.value {
            Field::Timer(timer) => Some(it.span.holding(timer)),
            _ => None,
        };
        match self {
            Self::Work { options, .. } => options.first()?.fields.iter().find_map(of_field),
            Self::Rest { timer, .. } => Some(*timer),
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

    /// Like `only`, to change.
    pub fn only_mut(steps: &mut [Self]) -> Option<&mut Exercise> {
        Self::only(steps)?;
        steps[0].options_mut().first_mut()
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

    /// Its first list of amounts, which may be for the rounds of a loop.
    pub fn list(&self) -> Option<Spanned<&Series>> {
        self.details.iter().find_map(|it| Some(it.span.holding(it.value.list()?)))
    }

    pub fn is_timed_by(&self, timing: Timing) -> bool {
        self.timing.is_some_and(|it| it.value == timing)
    }

    /// Whether its name is at most a word such as `easy` or `hard`.
    pub fn names_only_an_effort(&self) -> bool {
        const EFFORTS: &[&str] = &[
            "warm up",
            "warm-up",
            "warmup",
            "cool down",
            "cool-down",
            "cooldown",
            "wu",
            "cd",
            "steady",
            "steady state",
            "tempo",
            "recovery",
            "all out",
        ];
        !self.is_literal
            && (!self.description.is_known() && catalogue::says_nothing(&self.name)
                || EFFORTS.iter().any(|it| it.eq_ignore_ascii_case(&self.name)))
    }

    /// Gives it the name of `other`.
    pub fn name_after(&mut self, other: &Self) {
        self.name.clone_from(&other.name);
        (self.name_span, self.description) = (other.name_span, other.description);
    }

    /// Whether its name was written on another line, or before another step.
    pub fn is_named_above(&self) -> bool {
        !self.name.is_empty() && self.name_span.precedes(self.span)
    }

    /// Gives it an amount for each round, which `span` says.
    pub fn give(&mut self, series: Series, span: Span) {
        self.fields.push(span.holding(series.entries[0]));
        self.details.push(span.holding(Detail::Series(series)));
    }

    /// Takes the unit out of a name such as `Calorie Row`, and says whether it had one.
    pub fn take_calories(&mut self) -> bool {
        let is_the_unit = |word: &str| {
            ["cal", "cals", "calorie", "calories"]
                .iter()
                .any(|it| word.trim_end_matches('.').eq_ignore_ascii_case(it))
        };
        let after = self.name.split_once(' ').filter(|it| is_the_unit(it.0)).map(|it| it.1);
        let before = self.name.rsplit_once(' ').filter(|it| is_the_unit(it.1)).map(|it| it.0);
        let name = after.or(before).filter(|_| !self.is_literal).map(String::from);
        name.map(|name| self.name = name).is_some()
    }

    /// Whether it says how much to do.
    pub fn has_work(&self) -> bool {
        self.fields().any(Field::is_work)
    }

    pub fn reps(&self) -> Option<Value<u32>> {
        self.fields().find_map(|it| if let Field::Reps(reps) = it { Some(reps) } else { None })
    }

    pub fn has_load(&self) -> bool {
        self.fields().any(|it| matches!(it, Field::Load(_)))
    }

    pub fn timer(&self) -> Option<Timer> {
        self.fields().find_map(|it| if let Field::Timer(timer) = it { Some(timer) } else { None })
    }

    /// Whether its load is that of a vest, which a word beside it names.
    pub fn is_in_a_vest(&self, page: &Page<'_>) -> bool {
        let names_one = |it: &Remark| {
            it.claim != Claim::Note && page.read(it.span).places().any(|it| it.next_is("vest"))
        };
        let is_only_a_load = self.details.iter().all(|it| matches!(it.value, Detail::Target(_)));
        self.has_load()
            && is_only_a_load
            && !self.description.takes_a_load()
            && self.remarks.iter().any(names_one)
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

    /// The workout that it names, if it says no more than how often, and how heavy.
    pub fn benchmark(&self) -> Option<&'static Benchmark> {
        let benchmark = benchmarks::benchmark(&self.name).filter(|_| !self.is_literal)?;
        let fits = |field| match field {
            Field::Load(_) => benchmark.steps.iter().any(|(.., pounds)| pounds.is_some()),
            // `2 x DT` may be two of its rounds, or ten.
            Field::Reps(Value::Exactly(1..)) => {
                matches!(benchmark.rounds, Rounds::Count(1) | Rounds::Amrap(_))
            }
            _ => false,
        };
        (self.details.is_empty() && self.fields().all(fits)).then_some(benchmark)
    }
}
