//! A load that stands apart from its movement, and the ways in which any load may be written.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::detail::{Detail, Series};
use super::field::Field;
use crate::catalogue::Equipment;
use crate::english::atoms::Atoms;
use crate::lex::figures::{Figure, labelled_pair};
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;
use crate::program::{Division, LoadUnit, Movement, Quantity, Value};

/// A load, a height or the women's calories, and what is said of where it goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Standard {
    pub field: Field,
    pub details: Vec<Detail>,
    pub division: Option<Division>,
    pub equipment: Option<Equipment>,
    /// The ids of the movements that it names.
    pub movements: Vec<&'static str>,
    /// The rounds that it is for, if not all.
    pub rounds: Option<RangeInclusive<u32>>,
    /// It is the one weight of all the lifts: `Use a single kettlebell`.
    pub is_for_every_lift: bool,
    /// It is a level's, and so takes the place of a movement's own.
    pub replaces: bool,
}

impl Standard {
    pub fn new(field: Field) -> Self {
        Self {
            field,
            details: Vec::new(),
            division: None,
            equipment: None,
            movements: Vec::new(),
            rounds: None,
            is_for_every_lift: false,
            replaces: false,
        }
    }

    /// Takes a load or a series of them, with what it is a percentage of. Only if `is_expected`
    /// may it lack a unit.
    pub fn load(reader: &mut Atoms<'_>, is_expected: bool) -> Option<Self> {
        let figure = reader.bump()?.figure()?;
        let mut standard = match figure.series() {
            Some((entries, _)) if entries.len() > Series::LONGEST_SHARED => return None,
            Some((entries, joint)) => Self::of(Series::new(
                entries.iter().map(Field::load).collect::<Option<_>>()?,
                joint,
            )?),
            None => Self::new(Field::load(figure)?),
        };
        let Field::Load(Quantity { unit, .. }) = standard.field else { return None };
        require(is_expected || unit != LoadUnit::Unstated)?;
        if matches!(figure, Figure::TwoWeights(..) | Figure::Plurals(_)) {
            standard.details.push(Detail::TwoImplements);
        } else if unit == LoadUnit::Percent {
            standard
                .details
                .extend(reader.attempt(lift_of_percentage).flatten().map(Detail::PercentOf));
        }
        Some(standard)
    }

    pub fn of(series: Series) -> Self {
        Self {
            details: Vec::from([Detail::Series(series.clone())]),
            ..Self::new(series.entries[0])
        }
    }

    /// Its amounts for each round, if it has several.
    pub fn list(&self) -> Option<&Series> {
        self.details.iter().find_map(Detail::list)
    }

    pub fn put(&self, movement: &mut Movement) {
        self.field.put(movement);
        self.details.iter().for_each(|detail| detail.put(movement));
    }

    /// One standard for both divisions, from the two that each have one.
    pub fn paired_with(&self, later: &Self) -> Option<Self> {
        let first = self.division.filter(|&it| later.division.is_some_and(|other| other != it))?;
        require(self.equipment.zip(later.equipment).is_none_or(|(a, b)| a == b))?;
        require(self.rounds == later.rounds)?;
        let pair = |a: Field, b| a.paired(first, b);
        let details = match (self.list(), later.list()) {
            (Some(a), Some(b)) if a.entries.len() == b.entries.len() => {
                let entries = a.entries.iter().zip(&b.entries).map(|(&a, &b)| pair(a, b));
                Self::of(Series::new(entries.collect::<Option<_>>()?, a.joint)?).details
            }
            _ => (self.details == later.details).then(|| self.details.clone())?,
        };
        let movements = match (&self.movements[..], &later.movements[..]) {
            ([], named) | (named, []) => named,
            (a, b) => (a == b).then_some(a)?,
        };
        Some(Self {
            field: pair(self.field, later.field)?,
            details,
            division: None,
            equipment: self.equipment.or(later.equipment),
            movements: movements.into(),
            ..self.clone()
        })
    }
}

impl Field {
    /// One amount for both divisions, of which this is for `first`.
    pub fn paired(self, first: Division, other: Self) -> Option<Self> {
        fn pair<T: Copy + PartialEq>(
            first: Division,
            a: Value<T>,
            b: Value<T>,
        ) -> Option<Value<T>> {
            match (a, b) {
                _ if a == b => Some(a),
                (Value::Exactly(a), Value::Exactly(b)) => Some(labelled_pair(first, a, b)),
                _ => None,
            }
        }
        fn both<U: Copy + PartialEq>(
            first: Division,
            a: Quantity<U>,
            b: Quantity<U>,
        ) -> Option<Quantity<U>> {
            pair(first, a.amount, b.amount)
                .filter(|_| a.unit == b.unit)
                .map(|it| Quantity::new(it, a.unit))
        }
        match (self, other) {
            (Self::Reps(a), Self::Reps(b)) => pair(first, a, b).map(Self::Reps),
            (Self::Calories(a), Self::Calories(b)) => pair(first, a, b).map(Self::Calories),
            (Self::Distance(a), Self::Distance(b)) => both(first, a, b).map(Self::Distance),
            (Self::Height(a), Self::Height(b)) => both(first, a, b).map(Self::Height),
            (Self::Load(a), Self::Load(b)) => both(first, a, b).map(Self::Load),
            _ => (self == other).then_some(self),
        }
    }
}

/// `of your 1RM back squat`, `of best clean`, `of back squat max`, after a percentage. It gives
/// the lift, if one is named.
pub fn lift_of_percentage(reader: &mut Atoms<'_>) -> Option<Option<String>> {
    let maximum = |reader: &mut Atoms<'_>| {
        let is_a_rep_max = |it: &mut Atoms<'_>| {
            it.count().filter(|&reps| reps == 1)?;
            it.eat(Dash);
            it.need(RepMax)
        };
        reader.attempt(is_a_rep_max).is_some()
            || reader.eat(Max)
            || reader.eat_word("best")
            || reader.eat_word("pr")
    };
    let has_of = reader.eat(Of);
    if has_of && let Some(basis) = reader.attempt(other_basis) {
        return Some(Some(basis));
    }
    reader.eat_any(&[Talk, The]);
    let is_of_maximum = maximum(reader);
    require(has_of || is_of_maximum)?;
    let start = *reader;
    if reader.eat(Literal) {
        return Some(reader.since(start).text()).filter(|it| !it.is_empty()).map(Some);
    }

    reader.advance(
        reader.kinds().take(5).take_while(|it| matches!(it, Other | Common | Manner | And)).count(),
    );
    let lift = reader.since(start);
    if lift.is_done() {
        return is_of_maximum.then_some(None);
    }
    require(lift.describe_ahead().is_known())?;
    _ = is_of_maximum || maximum(reader);
    Some(Some(lift.name()))
}

/// `today's heavy single`, `part A`, `3RM`: what a percentage is of, if that is no best lift.
fn other_basis(reader: &mut Atoms<'_>) -> Option<String> {
    let words = reader.take_until(|it| {
        it.peek().is_punctuation() || matches!(it.peek(), Open | Close | For | X | With | At)
    });
    let is_of_several_reps = words.kinds().any(|it| it == RepMax)
        && words.rest().iter().any(|it| it.figure().and_then(Figure::count) > Some(1));
    let is_such = is_of_several_reps
        || words.kinds().any(|it| matches!(it, Part | Heavy))
        || words.has_one_of("today|today's|todays|top|above|heaviest");
    (is_such && words.rest().len() <= 6).then(|| words.name())
}

/// The 2 of `weight 2` or `second weight`, which is one of the loads listed below the workout.
pub fn load_number(words: &str) -> Option<usize> {
    const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
    let is_the_word = |it: &str| it.eq_ignore_ascii_case("weight");
    match words.split_once(' ')? {
        (word, number) if is_the_word(word) => {
            number.parse().ok().filter(|it| (1..=9).contains(it))
        }
        (ordinal, word) if is_the_word(word) => {
            ORDINALS.iter().position(|it| it.eq_ignore_ascii_case(ordinal)).map(|it| it + 1)
        }
        _ => None,
    }
}
