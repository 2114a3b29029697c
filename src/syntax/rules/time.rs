//! Times: `:30`, `1:30:00`, `90s`, `1 min 30 sec`, `20-minute`, and the timers `*`, `^` and `:?`.

use super::number;
use crate::program::{Millis, Timer, limits, validate};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::words::Word;

/// A time as written, which may be out of range.
pub fn unchecked(reader: &mut Reader<'_>) -> Option<Millis> {
    let millis = reader.attempt(clock).or_else(|| reader.attempt(|it| with_units(it, false)))?;
    Some(clamp(millis))
}

/// A time where no length could be meant, so that `2m` and `20'` are minutes and `30"` seconds.
pub fn unchecked_loosely(reader: &mut Reader<'_>) -> Option<Millis> {
    reader.attempt(|it| with_units(it, true)).map(clamp).or_else(|| unchecked(reader))
}

/// A time, with an error if it is out of range.
pub fn duration(reader: &mut Reader<'_>) -> Option<Millis> {
    checked(reader, unchecked)
}

pub fn duration_loosely(reader: &mut Reader<'_>) -> Option<Millis> {
    checked(reader, unchecked_loosely)
}

/// A bare number that counts minutes, as in `AMRAP 20`.
pub fn bare_minutes(reader: &mut Reader<'_>) -> Option<Millis> {
    checked(reader, |reader| number::any(reader).map(|minutes| clamp(minutes.saturating_mul(60))))
}

/// The timer of a step. `length` reads its time.
pub fn timer(
    reader: &mut Reader<'_>,
    length: fn(&mut Reader<'_>) -> Option<Millis>,
) -> Option<Timer> {
    reader.attempt(|reader| match reader.peek() {
        Kind::Star if reader.is_glued_at(1) => {
            reader.bump();
            length(reader).map(Timer::Locked)
        }
        Kind::Caret => {
            reader.bump();
            duration(reader).map(|aim| Timer::CountUp(Some(aim)))
        }
        Kind::Colon if reader.peek_at(1) == Kind::Question => {
            reader.bump();
            reader.need_glued(Kind::Question).map(|()| Timer::CountUp(None))
        }
        _ => length(reader).map(Timer::Countdown),
    })
}

pub fn checked(
    reader: &mut Reader<'_>,
    rule: impl FnOnce(&mut Reader<'_>) -> Option<Millis>,
) -> Option<Millis> {
    let start = reader.at;
    let length = rule(reader)?;
    if validate::time(length).is_err() {
        reader.flag_since(start, Problem::TimeOutOfRange);
    }
    Some(length.clamp(limits::SHORTEST_TIME, limits::LONGEST_TIME))
}

fn clamp(millis: u64) -> Millis {
    Millis::from_millis(u32::try_from(millis).unwrap_or(u32::MAX))
}

/// `:90`, `1:30` or `1:30:00`.
fn clock(reader: &mut Reader<'_>) -> Option<u64> {
    let start = reader.at;
    let field = |reader: &mut Reader<'_>, least_digits| {
        require(reader.peek_at(1) == Kind::Number && reader.is_glued_at(1))?;
        reader.need(Kind::Colon)?;
        let digits = reader.number().filter(|it| it.end - it.start >= least_digits)?;
        Some(u64::from(digits.value))
    };
    let millis = match (reader.peek(), reader.glued_to()) {
        // The colon of `Odd:12 cal Row` belongs to the label.
        (Kind::Colon, Some(Kind::Word(word))) if word != Word::Rest => return None,
        (Kind::Colon, _) => field(reader, 1)?,
        (Kind::Number, _) if reader.peek_at(1) == Kind::Colon && reader.is_glued_at(1) => {
            let first = u64::from(reader.number()?.value);
            let second = field(reader, 2)?;
            let third = reader.attempt(|it| it.is_glued().then(|| field(it, 2))?);
            if second.max(third.unwrap_or(0)) >= 60_000 {
                reader.flag_since(start, Problem::BadClock);
            }
            let shift = |sum: u64, field| sum.saturating_mul(60).saturating_add(field);
            [second].into_iter().chain(third).fold(first, shift)
        }
        _ => return None,
    };
    // `20:00 minutes` says it twice, but the S of `:30 S-Curves` is a name.
    if !(reader.peek_at(1) == Kind::Dash && reader.is_glued_at(1)) {
        reader.eat_any(&[Word::Minutes, Word::Seconds]);
    }
    Some(millis)
}

/// `2 min`, or several falling units, as in `1 min 30 sec`.
fn with_units(reader: &mut Reader<'_>, loosely: bool) -> Option<u64> {
    let part = |reader: &mut Reader<'_>| {
        let count = number::any(reader)?;
        reader.eat(Kind::Dash);
        let seconds = match reader.peek() {
            Kind::Word(Word::Hours) => 3600,
            Kind::Word(Word::Minutes) => 60,
            Kind::Word(Word::Seconds) => 1,
            Kind::Word(Word::M)
                if reader.peek_at(2) == Word::Seconds.into() && reader.is_glued_at(1) =>
            {
                60
            }
            Kind::Word(Word::M) | Kind::Prime if loosely && count <= 90_000 => 60,
            Kind::DoublePrime if loosely => 1,
            _ => return None,
        };
        // The H of `10 H-Drills` and the S of `10 S Curves` are names.
        let is_glued = reader.is_glued();
        let unit = reader.bump();
        let is_initial = unit.len() == 1 && !is_glued && unit != "s" && unit != "h" && !loosely;
        _ = reader.need_glued(Kind::Dot);
        (!is_initial).then(|| (count.saturating_mul(seconds), seconds))
    };
    require(number::may_start(reader.peek()) && reader.peek_at(1) != Kind::Colon)?;
    let (mut total, mut unit) = part(reader)?;
    while let Some((more, smaller)) = reader.attempt(|reader| {
        reader.eat(Word::And);
        part(reader).filter(|&(more, smaller)| smaller < unit && more < unit * 1000)
    }) {
        (total, unit) = (total.saturating_add(more), smaller);
    }
    Some(total)
}
