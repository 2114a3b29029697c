//! Amounts in a row: `70-80-90%`, `250m/500m/750m`, `1/2/1 minutes`, `30>20>10`, `5>+5`.

use alloc::vec;
use alloc::vec::Vec;

use super::figure::{Figure, Joint, Unit};
use super::number;
use super::{quantity, time};
use crate::lex::kind::Kind::{self, *};
use crate::lex::lexer::Tokens;
use crate::lex::reader::require;
use crate::program::{Amount, LoadUnit, Millis, Timer, Value};

/// No first entry has more tokens, with its unit and its joint.
const LONGEST_ENTRY: usize = 10;
/// A longer row in English is a table. This keeps trying at each of its numbers linear.
const MOST_ENTRIES: usize = 24;

const PERCENT: Unit = Unit::Load(LoadUnit::Percent);

pub fn any(reader: &mut Tokens<'_>) -> Option<Figure> {
    let ahead = || reader.kinds().take(LONGEST_ENTRY);
    let has_arrow = ahead().any(|kind| kind == Arrow);
    let joint = ahead().take(5).find(|kind| matches!(kind, Dash | Slash | Comma));
    if has_arrow && let Some(series) = reader.attempt(timers).or_else(|| reader.attempt(values)) {
        return Some(series);
    }
    let joint = joint?;
    // In `135/95-155/105`, the slash is that of a pair.
    let joints = if joint == Slash { &[Slash, Dash, Comma][..] } else { &[joint] };
    (reader.attempt(plurals))
        .or_else(|| reader.attempt(two_times))
        .or_else(|| reader.attempt(|it| times(it, joint)))
        .or_else(|| joints.iter().find_map(|&joint| reader.attempt(|it| amounts(it, joint))))
}

/// `first` and the entries after each `>`, or the one after `>+`.
fn with_arrows<T>(
    reader: &mut Tokens<'_>,
    first: T,
    entry: impl Fn(&mut Tokens<'_>) -> Option<T>,
) -> Option<(Vec<T>, Joint)> {
    if reader.eat_all(&[Arrow, Plus]) {
        return Some((vec![first, entry(reader)?], Joint::Growth));
    }
    let mut entries = vec![first];
    while let Some(more) = reader.attempt(|it| it.eat_glued(Arrow).then(|| entry(it))?) {
        entries.push(more);
    }
    (entries.len() > 1).then_some((entries, Joint::Arrow))
}

/// `1:00>0:45>0:30`
fn timers(reader: &mut Tokens<'_>) -> Option<Figure> {
    let first = time::timer(reader).filter(|it| it.length().is_some())?;
    let (timers, joint) = with_arrows(reader, first, |it| time::length(it).map(Timer::Countdown))?;
    Some(Figure::Series(timers.into_iter().map(Figure::Timer).collect(), joint))
}

/// `95/65>115/75lb`
fn values(reader: &mut Tokens<'_>) -> Option<Figure> {
    let value = |it: &mut Tokens<'_>| quantity::value(it).map(|(value, _)| value);
    let first = value(reader)?;
    let (values, joint) = with_arrows(reader, first, value)?;
    Some(quantities(values, reader.attempt(quantity::unit).unwrap_or((Unit::None, 1)), joint))
}

fn quantities(values: Vec<Value<Amount>>, (unit, scale): (Unit, u32), joint: Joint) -> Figure {
    let quantity = |value| Figure::Quantity(quantity::divided(value, scale), unit);
    Figure::Series(values.into_iter().map(quantity).collect(), joint)
}

/// All the entries that `joint` parts.
fn row<T>(
    reader: &mut Tokens<'_>,
    joint: Kind,
    entry: impl Fn(&mut Tokens<'_>) -> Option<T>,
) -> Option<(Vec<T>, Joint)> {
    let first = entry(reader)?;
    let next = |reader: &mut Tokens<'_>| {
        require(reader.eat(joint) | (joint == Comma && reader.eat(And)))?;
        entry(reader)
    };
    require(reader.sees(next))?;
    let mut entries = vec![first];
    while let Some(more) = reader.attempt(next) {
        require(entries.len() < MOST_ENTRIES)?;
        entries.push(more);
    }
    Some((entries, if joint == Slash { Joint::Slash } else { Joint::DashOrComma }))
}

/// `50's/35's`
fn plurals(reader: &mut Tokens<'_>) -> Option<Figure> {
    let plural = |it: &mut Tokens<'_>| {
        number::digits(it).filter(|_| it.eat_all(&[Prime, Seconds])).map(number::amount)
    };
    let first = plural(reader)?;
    reader.need(Slash)?;
    Some(Figure::Plurals(quantity::pair(first, plural(reader)?)))
}

/// `:30/:30` and `50s/35s`, where no word follows to say that the second is a rest.
fn two_times(reader: &mut Tokens<'_>) -> Option<Figure> {
    let start = *reader;
    let first = time::length(reader)?;
    require(reader.is_tight() && reader.eat(Slash))?;
    let second = time::length(reader)?;
    let is_plural = reader.since(start).kinds().eq([Number, Seconds, Slash, Number, Seconds])
        && reader.since(start).rest().iter().all(|it| it.kind != Seconds || it.bytes().len() == 1);
    require(!matches!(reader.peek(), Rest | Slash | Manner | X) && !reader.next_is("off"))?;
    let number = |it: Millis| Amount::from_thousandths(it.as_millis());
    if first == second {
        Some(Figure::TwoTimes(first))
    } else {
        require(is_plural && first > second && !reader.peek().is_word())?;
        Some(Figure::Plurals(quantity::pair(number(first)?, number(second)?)))
    }
}

/// `1:00/2:00/3:00`
fn times(reader: &mut Tokens<'_>, joint: Kind) -> Option<Figure> {
    let (lengths, joint) = row(reader, joint, time::length).filter(|_| joint != Comma)?;
    let timers = lengths.iter().map(|&it| Figure::Timer(Timer::Countdown(it)));
    (lengths.len() > 2).then(|| Figure::Series(timers.collect(), joint))
}

/// Numbers or pairs with a unit after the last, or after each. Whole ones with none are a list.
fn amounts(reader: &mut Tokens<'_>, joint: Kind) -> Option<Figure> {
    let entry = |reader: &mut Tokens<'_>| {
        // `1,000` is one number, and the `1` of `1:00` is none.
        require(!reader.written().starts_with("00") && reader.peek_at(1) != Colon)?;
        let first = number::amount(number::digits(reader)?);
        let second = reader.attempt(|it| {
            require(joint != Slash && it.is_tight() && it.eat(Slash))?;
            number::digits(it).map(number::amount)
        });
        let value = second.map_or(first.into(), |second| quantity::pair(first, second));
        Some((value, reader.attempt(quantity::unit)))
    };
    let (entries, kind) = row(reader, joint, entry)?;
    let values: Vec<Value<Amount>> = entries.iter().map(|entry| entry.0).collect();
    let unit = entries.last()?.1;
    let has_own_units = entries[0].1.is_some();
    require(entries.iter().rev().skip(1).all(|it| it.1 == unit.filter(|_| has_own_units)))?;
    let pairs = values.iter().filter(|it| matches!(it, Value::Pair { .. })).count();
    let is_a_load = matches!(unit, Some((Unit::Load(_), _)));
    // Two numbers are a pair or a range, unless they are rising percentages in a list.
    let rises = values[0].resolve(None) < values[1].resolve(None);
    let is_two_of_a_list = rises
        && (pairs == 2
            || (unit == Some((PERCENT, 1)) && joint != Dash && (joint == Slash || has_own_units)));
    require((values.len() > 2 || is_two_of_a_list) && (pairs == 0 || pairs == values.len()))?;
    // `300m, 200m, 100m` are steps.
    require(joint != Comma || !has_own_units || is_a_load)?;
    let is_whole = values.iter().all(|it| matches!(it, Value::Exactly(it) if it.whole().is_some()));
    match (unit, quantity::seconds_in(reader.peek())) {
        (None, Some(seconds)) if pairs == 0 && reader.bump().is_some() => {
            let length = |it: Amount| time::millis(u64::from(it.thousandths()) * seconds);
            let lengths = values.iter().filter_map(|it| it.resolve(None)).map(length);
            Some(Figure::Series(
                lengths.map(|it| Figure::Timer(Timer::Countdown(it))).collect(),
                kind,
            ))
        }
        (None | Some((Unit::Reps | Unit::Calories, _)), _) if is_whole && !has_own_units => None,
        _ => Some(quantities(values, unit.unwrap_or((Unit::None, 1)), kind)),
    }
}
