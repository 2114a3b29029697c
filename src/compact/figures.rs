//! Numbers, times and units, each in its one strict shape.

use alloc::vec::Vec;

use super::line::{Error, Line};
use crate::lex::Tokens;
use crate::lex::figures::{Unit, labelled_pair, may_be_thousands, number, quantity};
use crate::lex::kind::Kind::{self, *};
use crate::program::{
    Amount, Division, LengthUnit, LoadUnit, Millis, Progression, Proportion, Timer, Value, validate,
};
use crate::reading::Mistake;

/// `21` or `1.5`.
pub fn amount(line: &mut Line<'_>) -> Result<Amount, Error> {
    let (digits, written) = (line.item().filter(|it| it.kind == Number), line.written());
    // The `000` of `1 000` or `1,000` is no number of its own.
    let is_padded = matches!(written.as_bytes(), [b'0', b'0'..=b'9', ..]);
    let digits = digits.filter(|_| !is_padded).ok_or_else(|| line.error(Mistake::BadNumber))?;
    let amount = Amount::from_thousandths(digits.value);
    let amount = amount.ok_or_else(|| line.error(Mistake::NumberOutOfRange))?;
    line.plain_if(|| !may_be_thousands(written));
    line.bump();
    Ok(amount)
}

pub fn whole(line: &mut Line<'_>) -> Result<u32, Error> {
    let start = **line;
    amount(line)?.whole().ok_or_else(|| line.error_since(start, Mistake::NotWhole))
}

/// Whether a [`value`] comes next.
pub fn opens_a_value(line: Tokens<'_>) -> bool {
    match line.peek() {
        Number | Question => true,
        Men | Women => !line.written().is_ascii(),
        _ => false,
    }
}

/// `21`, `6-10`, `5+`, `?`, `95/65`, `♀65/♂95`, or before a fitting unit `1/4`.
pub fn value(line: &mut Line<'_>) -> Result<Value<Amount>, Error> {
    let start = **line;
    if line.eat(Question) {
        return Ok(Value::Open);
    } else if let Some(fraction) = line.attempt(number::fraction) {
        // `1 1/2 mile` is not one rep of half a mile.
        return match start.previous() == Number || start.peek() == Fraction {
            true => Err(line.error_since(start, Mistake::BadNumber)),
            false => Ok(number::amount(fraction).into()),
        };
    }
    let division = quantity::division(line);
    let first = amount(line)?;
    let value = if line.is_tight() && line.eat(Slash) {
        let is_matched = quantity::division(line) == division.map(other_division);
        let second = amount(line)?;
        let pair =
            division.map_or(quantity::pair(first, second), |it| labelled_pair(it, first, second));
        Some(pair).filter(|_| is_matched && first != second)
    } else if division.is_some() {
        None
    } else if line.is_tight() && line.peek_at(1) == Number && line.eat(Dash) {
        Some(amount(line)?).filter(|&high| first < high).map(|high| Value::Range(first, high))
    } else {
        Some(if line.eat_glued(Plus) { Value::AtLeast(first) } else { first.into() })
    };
    value.ok_or_else(|| line.error_since(start, Mistake::BadNumber))
}

fn other_division(division: Division) -> Division {
    if division == Division::Men { Division::Women } else { Division::Men }
}

/// The unit of the value that has just been taken.
pub fn unit(line: &mut Tokens<'_>) -> Unit {
    let unit = line.attempt(|line| {
        let is_attached = line.eat_glued(Dash) || line.is_glued();
        // `10 K-Tucks`, `20 bodyweight squats` and `10 in and outs` have no unit.
        let is_before_a_word = line.peek_at(1).is_word();
        let is_in_a_word = line.is_glued_at(1) && matches!(line.peek_at(1), Dash | Number);
        let unit = match line.bump()?.kind {
            _ if is_in_a_word => return None,
            In | Weight(LoadUnit::Bodyweight) if is_before_a_word && !is_attached => return None,
            In => Unit::Length(LengthUnit::Inches),
            M => Unit::Length(LengthUnit::Meters),
            Length(unit) => Unit::Length(unit),
            Weight(unit) => Unit::Load(unit),
            Percent => Unit::Load(LoadUnit::Percent),
            Calories => Unit::Calories,
            _ => return None,
        };
        Some(unit)
    });
    unit.unwrap_or(Unit::None)
}

/// What an amount becomes in later rounds: `>20>10`, or `>+5`.
pub fn later<T, Increment>(
    line: &mut Line<'_>,
    entry: fn(&mut Line<'_>) -> Result<T, Error>,
    increment: fn(&mut Line<'_>) -> Result<Increment, Error>,
) -> Result<Option<Progression<T, Increment>>, Error> {
    if line.peek() != Arrow {
        return Ok(None);
    } else if line.eat_all(&[Arrow, Plus]) {
        return Ok(Some(Progression::Add(increment(line)?)));
    }
    let mut entries = Vec::new();
    line.check(line.is_glued(), Mistake::AfterStep)?;
    while line.eat_glued(Arrow) {
        entries.push(entry(line)?);
    }
    Ok(Some(Progression::Then(entries)))
}

/// Whether a [`time`] comes next.
pub fn opens_a_time(line: Tokens<'_>) -> bool {
    match (line.peek(), line.peek_at(1)) {
        (Colon, Number) => line.is_glued_at(1),
        (Number, Colon) => line.is_glued_at(1) && !opens_a_ratio(line),
        // The S of `10 S-Curves` is no unit.
        (Number, Seconds | Minutes | Hours) => {
            line.is_glued_at(1) || line.rest()[1].bytes().len() > 1
        }
        _ => false,
    }
}

/// `:30`, `1:30`, `1:30:00`, `30s` or `2 min`, within the limits on a timer.
pub fn time(line: &mut Line<'_>) -> Result<Millis, Error> {
    let start = **line;
    let time = time_or_zero(line)?;
    validate::time(time).map(|()| time).map_err(|fault| line.error_since(start, fault.into()))
}

pub fn time_or_zero(line: &mut Line<'_>) -> Result<Millis, Error> {
    line.check(opens_a_time(**line), Mistake::NeedsTime)?;
    let (start, is_in_seconds) = (**line, line.eat(Colon));
    let mut millis = number::digits(line).unwrap_or_default();
    if is_in_seconds {
        return Ok(Millis::at_most(millis));
    } else if let Some(seconds) = quantity::seconds_in(line.peek()) {
        line.bump();
        // To English, `50s` may be a pair of dumbbells.
        line.plain_if(|| start.previous() == LineEnd);
        return Ok(Millis::at_most(millis * seconds));
    }
    let (mut is_sound, mut fields) = (true, 0);
    while fields < 2 && line.is_tight() && line.eat(Colon) {
        let has_two_digits =
            matches!(line.written().as_bytes(), [_, b'0'..=b'9'] | [_, _, b'.', ..]);
        let field = number::digits(line).filter(|&it| has_two_digits && it < 60_000);
        is_sound &= field.is_some() && millis.is_multiple_of(1000);
        (millis, fields) = (millis * 60 + field.unwrap_or_default(), fields + 1);
    }
    match is_sound && fields > 0 {
        true => Ok(Millis::at_most(millis)),
        false => Err(line.error_since(start, Mistake::BadClock)),
    }
}

/// Whether a [`timer`] comes next.
pub fn opens_a_timer(line: Tokens<'_>) -> bool {
    match line.peek() {
        Star | Caret => line.is_glued_at(1) && line.written().len() == 1,
        Colon if line.peek_at(1) == Question => line.is_glued_at(1),
        _ => opens_a_time(line),
    }
}

/// `1:00`, `*1:00`, `^1:00` or `:?`.
pub fn timer(line: &mut Line<'_>) -> Result<Timer, Error> {
    if line.eat(Star) {
        time(line).map(Timer::Locked)
    } else if line.eat(Caret) {
        time(line).map(|aim| Timer::CountUp(Some(aim)))
    } else if line.eat_all(&[Colon, Question]) {
        Ok(Timer::CountUp(None))
    } else {
        time(line).map(Timer::Countdown)
    }
}

/// Whether a [`ratio`] comes next.
pub fn opens_a_ratio(line: Tokens<'_>) -> bool {
    let is_a_digit = |at: usize| line.rest()[at].bytes().len() == 1;
    const SHAPE: [Kind; 3] = [Number, Colon, Number];
    line.kinds().take(3).eq(SHAPE) && is_a_digit(0) && is_a_digit(2)
}

/// `1:2`, or `2:1 work:rest`, and then perhaps `of the last step`.
pub fn ratio(line: &mut Line<'_>) -> Result<Timer, Error> {
    line.check(opens_a_ratio(**line), Mistake::NeedsTime)?;
    let start = **line;
    let work = whole(line)? as u8;
    let is_tight = line.is_tight() && line.eat(Colon);
    let rest = whole(line)? as u8;
    // Coaches write `2:1` both for twice the rest and for half, so it must say which.
    let is_clear = line.eat_all(&[Work, Colon, Rest]) || work == 1;
    if !(is_tight && is_clear && work > 0 && rest > 0) {
        return Err(line.error_since(start, Mistake::BadRatio));
    }
    let of_last_step = line.eat_words(&["of", "the", "last", "step"]);
    Ok(Timer::Proportional(Proportion { of_last_step, ..Proportion::new(work, rest) }))
}
