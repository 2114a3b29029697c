//! Times: `:30`, `1:30:00`, `90s`, `1h15m`, `2-3 min`, and the timers `*`, `^` and `:?`.

use alloc::vec::Vec;

use super::figure::Figure;
use super::number;
use crate::lex::kind::Kind::*;
use crate::lex::lexer::Tokens;
use crate::lex::reader::require;
use crate::program::{Millis, Timer, limits};

/// Any time. Its length is as written, and may be out of range.
pub fn any(reader: &mut Tokens<'_>) -> Option<Figure> {
    if let Some(figure) = reader.attempt(time_of_day).or_else(|| reader.attempt(window)) {
        return Some(figure);
    }
    let Some(first) = reader.attempt(timer) else { return reader.attempt(range) };
    // `60s+` is at least that long.
    if reader.is_glued() && !reader.is_glued_at(1) && reader.eat(Plus) {
        return first.length().map(Figure::TimeRange);
    }
    let mut choice = Vec::new();
    while let Some(other) = reader.attempt(|it| it.need(Pipe).and_then(|()| timer(it))) {
        choice.push(Figure::Timer(other));
    }
    if choice.is_empty() {
        return Some(Figure::Timer(first));
    }
    choice.insert(0, Figure::Timer(first));
    Some(Figure::Choice(choice))
}

/// Whether a field of a clock is above 59, as in `1:75`. `reader` holds one time.
pub fn has_bad_field(reader: Tokens<'_>) -> bool {
    reader.rest().windows(3).any(|it| {
        (it[0].kind, it[1].kind, it[2].kind) == (Number, Colon, Number) && it[2].value >= 60_000
    })
}

pub fn timer(reader: &mut Tokens<'_>) -> Option<Timer> {
    if reader.eat(Star) {
        length(reader).map(Timer::Locked)
    } else if reader.eat(Caret) {
        length(reader).map(|aim| Timer::CountUp(Some(aim)))
    } else if reader.peek_at(1) == Question && reader.is_glued_at(1) {
        reader.eat_all(&[Colon, Question]).then_some(Timer::CountUp(None))
    } else {
        length(reader).map(Timer::Countdown)
    }
}

pub fn length(reader: &mut Tokens<'_>) -> Option<Millis> {
    reader.attempt(clock).or_else(|| reader.attempt(with_units)).map(millis)
}

pub fn millis(millis: u64) -> Millis {
    Millis::from_millis(u32::try_from(millis).unwrap_or(u32::MAX))
}

/// `23.07.2025`, which the lexer has taken for two decimals.
pub fn dotted_date(reader: &mut Tokens<'_>) -> Option<Figure> {
    let is_dotted = reader.peek_at(1) == Number && reader.is_glued_at(1);
    require(is_dotted && reader.written().contains('.') && reader.eat_all(&[Number, Number]))?;
    Some(Figure::Date)
}

/// `6:30 am`, `5pm`
fn time_of_day(reader: &mut Tokens<'_>) -> Option<Figure> {
    require(reader.peek_at(1) == Term || reader.peek_at(3) == Term)?;
    reader.attempt(clock).or_else(|| number::digits(reader))?;
    (reader.eat_word("am") || reader.eat_word("pm")).then_some(Figure::Date)
}

/// `0:00-5:00`, `1:00 to 1:30`
fn window(reader: &mut Tokens<'_>) -> Option<Figure> {
    let is_a_pace = reader.previous() == At;
    let from = clock(reader)?;
    reader.need_any(&[Dash, To])?;
    let to = clock(reader).filter(|&to| to > from || is_a_pace)?;
    Some(Figure::Window(millis(from), millis(to)))
}

/// `2-3 minutes`. With any other numbers before it, such as `40/20 sec`, a unit makes no value.
fn range(reader: &mut Tokens<'_>) -> Option<Figure> {
    let opens_row = reader.previous() == LineEnd;
    let follows_a_verb = matches!(reader.previous(), For | Of | Rest);
    let low = number::any(reader)?;
    // `Set 1 - 5 min` has no range.
    require(reader.peek() == To || reader.is_tight() || follows_a_verb)?;
    reader.need_any(&[Dash, To])?;
    let high = number::any(&mut reader.clone()).filter(|&high| high > low)?;
    let longest = with_units(reader)?;
    let shortest = millis(longest.saturating_mul(low) / high);
    // `0-10 min: run` is a stretch of the clock.
    if opens_row && reader.previous() == Minutes && (reader.peek() == Colon || low == 0) {
        return Some(Figure::Window(shortest, millis(longest)));
    }
    Some(Figure::TimeRange(shortest.max(limits::SHORTEST_TIME)))
}

/// `:90`, `1:30` or `1:30:00`.
fn clock(reader: &mut Tokens<'_>) -> Option<u64> {
    let field = |reader: &mut Tokens<'_>, least_digits| {
        require(reader.is_glued_at(1) && reader.eat(Colon))?;
        require(reader.written().chars().count() >= least_digits)?;
        number::digits(reader)
    };
    let millis = match reader.peek() {
        // The colon of `Odd:12 cal Row` and `(3):10 Dips` belongs to what stands before it.
        Colon if reader.is_glued() && closes_a_label(*reader) => return None,
        Colon => field(reader, 1)?,
        _ => {
            require(reader.peek_at(1) == Colon && reader.is_glued_at(1))?;
            let (first, second) = (number::digits(reader)?, field(reader, 2)?);
            let third = reader.attempt(|it| it.is_glued().then(|| field(it, 2))?);
            [second].into_iter().chain(third).fold(first, |sum, field| sum * 60 + field)
        }
    };
    // `20:00 minutes` says it twice, but the S of `:30 S-Curves` is a name.
    if reader.written().len() > 1 || reader.is_glued() {
        reader.eat_any(&[Minutes, Seconds]);
    }
    Some(millis)
}

/// Whether the colon that comes next, and touches what is before it, cannot open a time.
fn closes_a_label(reader: Tokens<'_>) -> bool {
    match reader.previous() {
        // `Rest:30`, but not `Rest:2 min` or `Rest:1:30`.
        Rest => matches!(reader.peek_at(2), Minutes | Colon),
        kind => kind.is_word() || kind == Number,
    }
}

/// `2 min`, or several falling units, as in `1 min 30 sec`, `1h15` and `1'30"`.
fn with_units(reader: &mut Tokens<'_>) -> Option<u64> {
    let (mut total, mut unit) = part(reader, None)?;
    while let Some((more, smaller)) = reader.attempt(|reader| {
        reader.eat(And);
        part(reader, Some(unit)).filter(|&(more, smaller)| smaller < unit && more < unit * 1000)
    }) {
        (total, unit) = (total.saturating_add(more), smaller);
    }
    Some(total)
}

/// One number and its unit, as milliseconds and the unit's seconds. `above` is the unit before.
fn part(reader: &mut Tokens<'_>, above: Option<u64>) -> Option<(u64, u64)> {
    let goes_on = above.is_some() && reader.is_glued();
    let count = number::any(reader)?;
    reader.eat_glued(Dash);
    let has_seconds = reader.peek_at(1) == Number && reader.is_glued_at(1);
    let seconds = match reader.peek() {
        Hours => 3600,
        Minutes => 60,
        Seconds => 1,
        M if above == Some(3600) || (has_seconds && reader.peek_at(2) == Seconds) => 60,
        Prime if has_seconds => 60,
        DoublePrime if goes_on => 1,
        _ => {
            let seconds = above.filter(|&above| goes_on && above > 1)? / 60;
            return Some((count.saturating_mul(seconds), seconds));
        }
    };
    // The H of `10 H-Drills` and the S of `10 S Curves` are names.
    let is_apart = !reader.is_glued() && above.is_none();
    let begins_a_name = matches!(reader.peek_at(1), Dash) && reader.is_glued_at(1);
    require(!(is_apart && reader.written().len() == 1 && (begins_a_name || is_capital(*reader))))?;
    reader.bump();
    Some((count.saturating_mul(seconds), seconds))
}

fn is_capital(reader: Tokens<'_>) -> bool {
    reader.written().starts_with(char::is_uppercase) && reader.peek_at(1) == Other
}
