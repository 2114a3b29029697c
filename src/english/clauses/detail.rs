//! What is said of a movement beyond its amounts in round 1.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::field::Field;
use super::target::Target;
use crate::lex::figures::Joint;
use crate::program::{ByRound, Movement, Progression, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    Series(Series),
    /// `2x50 lb`
    TwoImplements,
    /// `-20 kg`
    Assisted,
    /// `of 1RM back squat`
    PercentOf(String),
    Target(Target),
}

/// Amounts of one sort and unit: one for each round, or the first and what each round adds.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub entries: Vec<Field>,
    pub joint: Joint,
}

impl Detail {
    /// Gives it to `movement`, which has the amount that it is about.
    pub fn put(&self, movement: &mut Movement) {
        match self {
            Self::Series(series) => series.put(movement),
            Self::TwoImplements => movement.loading.get_or_insert_default().implements = 2,
            Self::Assisted => movement.loading.get_or_insert_default().assisted = true,
            Self::PercentOf(lift) => {
                movement.loading.get_or_insert_default().percent_of = Some(lift.clone());
            }
            Self::Target(target) => _ = target.put(movement.targets.get_or_insert_default()),
        }
    }

    /// Its list, if it is one that does not say by itself that it goes by round.
    pub fn list(&self) -> Option<&Series> {
        match self {
            Self::Series(list @ Series { joint: Joint::Slash | Joint::DashOrComma, .. }) => {
                Some(list)
            }
            _ => None,
        }
    }
}

impl Series {
    /// The longest list that a header or a line of loads hands on, since each step gets a copy.
    pub const LONGEST_SHARED: usize = 50;

    /// `None` unless all of `entries` are of one sort, and a step is a plain number above 0.
    pub fn new(entries: Vec<Field>, joint: Joint) -> Option<Self> {
        let is_even = entries.windows(2).all(|pair| pair[0].has_unit_of(pair[1]));
        let series = Self { entries, joint };
        (is_even && series.by_round() != ByRound::default()).then_some(series)
    }

    /// Gives `movement` its amounts for every round.
    pub fn put(&self, movement: &mut Movement) {
        self.entries[0].put(movement);
        let (new, old) = (self.by_round(), movement.by_round.take().unwrap_or_default());
        movement.by_round = Some(Box::new(ByRound {
            reps: new.reps.or(old.reps),
            calories: new.calories.or(old.calories),
            distance: new.distance.or(old.distance),
            load: new.load.or(old.load),
            time: new.time.or(old.time),
        }));
    }

    fn by_round(&self) -> ByRound {
        macro_rules! progression {
            ($pattern:pat => $amount:expr, $step:expr) => {
                self.progression(|field| if let $pattern = field { $amount } else { None }, $step)
            };
        }
        ByRound {
            reps: progression!(Field::Reps(it) => Some(it), exactly),
            calories: progression!(Field::Calories(it) => Some(it), exactly),
            distance: progression!(Field::Distance(it) => Some(it.amount), exactly),
            load: progression!(Field::Load(it) => Some(it.amount), exactly),
            time: progression!(Field::Timer(it) => it.length(), Some),
        }
    }

    fn progression<T, Increment: Default + PartialEq>(
        &self,
        amount: fn(Field) -> Option<T>,
        step: fn(T) -> Option<Increment>,
    ) -> Option<Progression<T, Increment>> {
        let mut later = self.entries.get(1..)?.iter().map(|&field| amount(field));
        match self.joint {
            Joint::Growth => {
                step(later.next()??).filter(|it| *it != Increment::default()).map(Progression::Add)
            }
            _ => {
                later.collect::<Option<Vec<T>>>().filter(|it| !it.is_empty()).map(Progression::Then)
            }
        }
    }
}

fn exactly<T>(value: Value<T>) -> Option<T> {
    if let Value::Exactly(number) = value { Some(number) } else { None }
}
