//! A value and its unit: `400m`, `95/65 lb`, `2x50#`, `6-10`, `10|20kg`, `?lb`, `1.5 x bodyweight`.

use alloc::vec::Vec;
use core::iter;

use super::figure::{Figure, Unit, labelled_pair};
use super::number;
use super::time;
use crate::lex::kind::Kind::{self, *};
use crate::lex::lexer::Token;
use crate::lex::lexer::Tokens;
use crate::lex::reader::require;
use crate::program::{Amount, Division, LengthUnit, LoadUnit, Value};

pub fn quantity(reader: &mut Tokens<'_>) -> Option<Figure> {
    [ordinal, two_weights, for_each_division]
        .into_iter()
        .find_map(|it| reader.attempt(it))
        .or_else(|| measured(reader))
}

/// `M: 95 lb, W: 65 lb`, `Men 135 / Women 95`, `24kg men, 16kg women`
fn for_each_division(reader: &mut Tokens<'_>) -> Option<Figure> {
    let side = |reader: &mut Tokens<'_>| {
        if reader.peek() == Number
            && matches!(
                (reader.peek_at(2), reader.peek_at(3)),
                (Men | Women, _) | (For, Men | Women)
            )
        {
            let (amount, unit) = (number::amount(number::any(reader)?), unit(reader)?);
            reader.eat(For);
            return Some((division(reader)?, amount, Some(unit)));
        }
        let division = (division(reader))
            .or_else(|| reader.eat(M).then_some(Division::Men))
            .or_else(|| reader.eat_one_of("w|f").then_some(Division::Women))?;
        reader.eat_any(&[Colon, Dash, Symbol]);
        Some((division, number::amount(number::any(reader)?), reader.attempt(unit)))
    };
    let (first, a, own_unit) = side(reader)?;
    reader.eat_any(&[Comma, Slash, Pipe, And]);
    let (second, b, unit) = side(reader)?;
    require(first != second && own_unit.is_none_or(|it| Some(it) == unit))?;
    let (unit, scale) = unit.unwrap_or((Unit::None, 1));
    Some(Figure::Quantity(divided(labelled_pair(first, a, b), scale), unit))
}

/// `1st`, `22nd`
fn ordinal(reader: &mut Tokens<'_>) -> Option<Figure> {
    let number = number::amount(number::digits(reader)?).whole()?;
    let ending = ["th", "st", "nd", "rd"].get(number as usize % 10).unwrap_or(&"th");
    let is_ordinal = reader.is_glued() && (reader.eat_word(ending) || reader.eat_word("th"));
    is_ordinal.then_some(Figure::Ordinal(number))
}

/// `2x50/35 lb`
fn two_weights(reader: &mut Tokens<'_>) -> Option<Figure> {
    require(number::digits(reader)? == 2000 && reader.eat(X))?;

    match measured(reader)? {
        Figure::Quantity(value, Unit::Load(unit)) if unit != LoadUnit::Percent => {
            Some(Figure::TwoWeights(value, unit))
        }
        _ => None,
    }
}

fn measured(reader: &mut Tokens<'_>) -> Option<Figure> {
    let (first, is_doubled) = value(reader)?;
    let mut others = Vec::new();
    while let Some((other, _)) =
        reader.attempt(|it| (it.is_tight() && it.eat(Pipe)).then(|| value(it))?)
    {
        others.push(other);
    }
    let is_two_sided = is_doubled || !matches!(first, Value::Exactly(_) | Value::Open);
    if is_two_sided && let Some(seconds) = seconds_in(reader.peek()) {
        reader.bump();
        return Some(match first {
            Value::Exactly(side) => {
                Figure::TwoTimes(time::millis(u64::from(side.thousandths()) * seconds))
            }
            _ => Figure::Unread,
        });
    }
    let (unit, scale) = reader.attempt(unit).unwrap_or((Unit::None, 1));
    let scaled = |value| Figure::Quantity(divided(value, scale), unit);
    Some(match (first, unit) {
        _ if !others.is_empty() => {
            Figure::Choice(iter::once(first).chain(others).map(scaled).collect())
        }
        // With a unit, equal sides are simply the same for both divisions.
        (Value::Exactly(side), Unit::None | Unit::Reps) if is_doubled => {
            Amount::from_thousandths(side.thousandths() * 2)
                .map_or(Figure::Unread, Figure::BothSides)
        }
        (Value::Exactly(first), _) if unit != Unit::None => {
            // `75%-80%`
            let upper = |it: &mut Tokens<'_>| {
                further_side(it, Dash, (unit, scale))
                    .filter(|&it| it > first && matches!(unit, Unit::Load(_)))
            };
            if let Some(last) = reader.attempt(upper) {
                return Some(scaled(Value::Range(first, last)));
            }
            let mut sides =
                iter::from_fn(|| reader.attempt(|it| further_side(it, Slash, (unit, scale))));
            match (sides.next(), sides.count()) {
                (None, _) => scaled(first.into()),
                (Some(second), 0) => scaled(pair(first, second)),
                (Some(_), _) => Figure::Unread,
            }
        }
        _ => scaled(first),
    })
}

pub fn seconds_in(unit: Kind) -> Option<u64> {
    match unit {
        Seconds => Some(1),
        Minutes => Some(60),
        Hours => Some(3600),
        _ => None,
    }
}

/// `/65lb` of `95lb/65lb`.
fn further_side(reader: &mut Tokens<'_>, joint: Kind, expected: (Unit, u32)) -> Option<Amount> {
    reader.need(joint)?;
    let side = number::amount(number::any(reader)?);
    (unit(reader)? == expected).then_some(side)
}

/// The larger side is the men's.
pub fn pair(first: Amount, second: Amount) -> Value<Amount> {
    labelled_pair(if first >= second { Division::Men } else { Division::Women }, first, second)
}

/// A value, and whether it was written twice, as in `8/8`.
pub fn value(reader: &mut Tokens<'_>) -> Option<(Value<Amount>, bool)> {
    let amount = |reader: &mut Tokens<'_>| number::any(reader).map(number::amount);
    if reader.eat(Question) {
        return Some((Value::Open, false));
    } else if let Some(division) = division(reader) {
        let first = amount(reader)?;
        reader.need(Slash)?;
        self::division(reader).filter(|&other| other != division)?;
        return Some((labelled_pair(division, first, amount(reader)?), false));
    }
    let opens_a_phrase = !matches!(reader.previous(), Sets | Rounds | Minutes | Term | Other);
    let is_first = reader.previous() == LineEnd;
    let first = amount(reader)?;
    // The plus of `1+1` and of `1+clean` joins two things.
    let is_joining =
        reader.is_glued_at(1) && (reader.peek_at(1) == Number || reader.peek_at(1).is_in_a_name());
    if !is_joining && reader.eat_glued(Plus) {
        return Some((Value::AtLeast(first), false));
    }
    // `8+8 lunges` is for each side.
    let is_doubled = |it: &mut Tokens<'_>| {
        require(
            is_first
                && first > 3.into()
                && it.is_tight()
                && it.eat(Plus)
                && amount(it)? == first
                && it.peek().is_word(),
        )
    };
    if is_joining && reader.attempt(is_doubled).is_some() {
        return Some((Value::Exactly(first), true));
    }
    let two_sided = reader.attempt(|reader| {
        let (joint, is_tight) = (reader.peek(), reader.is_tight());
        reader.need_any(&[Slash, Dash, To])?;
        let second = amount(reader)?;
        // `AMRAP 10 / 5 dips` has no pair, `10 - 20in Box Jumps` no range, and `5/1:00` neither.
        let is_one_value = match joint {
            Slash => is_tight || !reader.peek().is_word() || reader.sees(unit),
            // `7 – 10 seconds` is a range, and `Set 1 - 5 reps` is none.
            _ => {
                first < second
                    && (is_tight || joint == To || (opens_a_phrase && is_counted(*reader)))
            }
        };
        require(is_one_value && !(reader.peek() == Colon && reader.is_tight()))?;
        Some(match joint {
            Slash => (pair(first, second), first == second),
            _ => (Value::Range(first, second), false),
        })
    });
    Some(two_sided.unwrap_or((Value::Exactly(first), false)))
}

/// Whether what comes next says what a number counts.
fn is_counted(reader: Tokens<'_>) -> bool {
    matches!(reader.peek(), Sets | Rounds | Reps | Percent | Length(LengthUnit::Miles))
}

pub fn division(reader: &mut Tokens<'_>) -> Option<Division> {
    (reader.eat(Men).then_some(Division::Men))
        .or_else(|| reader.eat(Women).then_some(Division::Women))
}

/// A unit, and what to divide its number by: `40% BW` is 0.4 times the body weight.
pub fn unit(reader: &mut Tokens<'_>) -> Option<(Unit, u32)> {
    let is_attached = reader.eat_glued(Dash) || reader.is_glued();
    let next = reader.peek_at(1);
    let unit = match reader.peek() {
        Percent => return percentage(reader),
        X if next == Weight(LoadUnit::Bodyweight) => {
            reader.bump();
            Unit::Load(LoadUnit::Bodyweight)
        }
        Weight(LoadUnit::Bodyweight) if !is_attached && counts_reps(*reader) => return None,
        Weight(unit) => Unit::Load(unit),
        Length(unit) => Unit::Length(unit),
        M => Unit::M,
        Calories => Unit::Calories,
        Reps => Unit::Reps,
        // The `in` of `10 in a row` and `20 in and out squats` is a word.
        In if is_attached || !matches!(next, Number | A | The | Each | Small | And) => {
            Unit::Length(LengthUnit::Inches)
        }
        Other if is_attached && reader.next_is("p") => Unit::Load(LoadUnit::Pood),
        Other if is_attached && reader.next_is("y") => Unit::Length(LengthUnit::Yards),
        Hash if is_attached || next != Number => Unit::Load(LoadUnit::Pounds),
        Prime if is_attached && next != Seconds => Unit::Prime,
        DoublePrime if is_attached => Unit::DoublePrime,
        _ => return None,
    };
    // The unit of `10 K-Tucks` begins a name, as that of `400-meter-run` does not.
    require(is_attached || !(reader.is_glued_at(1) && matches!(next, Dash | Number)))?;
    reader.bump();
    Some((unit, 1))
}

/// Whether the number before `bodyweight` is reps, as in `20 bodyweight squats`.
fn counts_reps(reader: Tokens<'_>) -> bool {
    let mut behind = reader.taken().iter().rev();
    let is_whole =
        |it: &Token| it.kind == Question || (it.kind == Number && it.value.is_multiple_of(1000));
    reader.peek_at(1).is_word()
        && behind.next().is_some_and(is_whole)
        && behind.next().is_none_or(|it| it.kind != Slash)
}

/// `%`, with what it is a share of: `% BW`, `% of 1RM`.
fn percentage(reader: &mut Tokens<'_>) -> Option<(Unit, u32)> {
    reader.need(Percent)?;
    let of_what = reader.attempt(|reader| {
        reader.eat(Of);
        reader.eat(Talk);
        if reader.eat(Weight(LoadUnit::Bodyweight)) {
            return Some((Unit::Load(LoadUnit::Bodyweight), 100));
        }
        if !reader.eat(Max) {
            require(number::any(reader)? == 1000)?;
            reader.eat(Dash);
            reader.need(RepMax)?;
        }
        let names_another_lift = reader.peek().is_word();
        (!names_another_lift).then_some((Unit::Load(LoadUnit::Percent), 1))
    });
    Some(of_what.unwrap_or((Unit::Load(LoadUnit::Percent), 1)))
}

pub fn divided(value: Value<Amount>, by: u32) -> Value<Amount> {
    let share = |it: Amount| Amount::from_thousandths((it.thousandths() + by / 2) / by);
    match value.try_map(share).unwrap_or(value) {
        Value::Pair { men: low, women: high, .. } | Value::Range(low, high) if low == high => {
            Value::Exactly(low)
        }
        value => value,
    }
}
