//! Lists of reps: `21-15-9`, `21/15/9`, `3-6-9...`, `10-9-8...1`, `10 down to 1`.

use alloc::vec::Vec;

use super::clause::is_before_name;
use super::header::Header;
use super::number;
use crate::program::Growth;
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::words::Word::{self, *};

/// A few characters may not stand for more rounds than this.
const LONGEST_ELISION: u32 = 100;

/// A list, which may be left open or have its middle left out.
pub fn list(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let (start, joint) = (reader.at, reader.peek_at(1));
    require(matches!(joint, Kind::Dash | Kind::Comma | Kind::Slash) && !header.has_reps())?;
    let mut reps = entries(reader, joint)?;
    if reader.attempt(ellipsis).is_some() {
        let Some(end) = reader.attempt(|reader| after_ellipsis(reader, joint)) else {
            header.growth = Some(growth(&reps)?);
            reader.eat(Reps);
            return Some(());
        };
        reps = fill_in(&reps, &end)?;
    }
    let is_counted = reader.eat_any(&[Reps, Calories]);
    let is_inline = is_before_name(reader);
    require(is_counted || !is_before_unit(reader))?;
    require(match reps[..] {
        [_] | [1900..=2100, _, _] | [_, _, 1900..=2100] => false,
        // Two numbers around a slash are a pair, and two rising ones before a name a range.
        [_, _] if joint == Kind::Slash => false,
        [low, high] if low < high && is_inline => false,
        _ if header.is_compact => true,
        [low, high] => joint == Kind::Dash && (low >= high || header.is_alone),
        _ => joint != Kind::Slash || is_counted || !is_inline,
    })?;
    if matches!(reps[..], [1, 6..=u32::MAX] | [6..=u32::MAX, 1]) && !header.is_compact {
        reader.flag_since(start, Problem::ShortLadder);
    }
    header.scheme = Some(reps);
    Some(())
}

/// `10 to 1`, `10 down to 1`, `1 up to 10`.
pub fn ladder(reader: &mut Reader<'_>, header: &mut Header) -> Option<()> {
    let first = number::plain(reader)?;
    let has_direction = reader.eat_word("down") || reader.eat_word("up");
    reader.need(To)?;
    let last = number::plain(reader)?;
    reader.eat(Reps);
    require(!header.has_reps() && !is_before_unit(reader))?;
    require(has_direction || (first.min(last) == 1 && (last == 1 || !is_before_name(reader))))?;
    let second = if first > last { first - 1 } else { first + 1 };
    header.scheme = Some(fill_in(&[first, second], &[last])?);
    Some(())
}

fn entries(reader: &mut Reader<'_>, joint: Kind) -> Option<Vec<u32>> {
    let mut reps = Vec::with_capacity(4);
    reps.push(number::plain(reader)?);
    let entry = |reader: &mut Reader<'_>| {
        reader.need(joint)?;
        reader.eat(And);
        // `(1,000)` is a count.
        require(joint != Kind::Comma || !reader.raw(reader.rest()).starts_with("00"))?;
        number::plain(reader)
    };
    while let Some(more) = reader.attempt(entry) {
        reps.push(more);
    }
    Some(reps)
}

/// `...` or `etc.`
fn ellipsis(reader: &mut Reader<'_>) -> Option<()> {
    _ = reader.eat(Kind::Dash) || reader.eat(Kind::Comma);
    require(reader.eat(Kind::Ellipsis) | reader.eat(Etc))
}

/// The `2-1` of `10-9-8-...-2-1`, but not the time or step that follows an open ladder.
fn after_ellipsis(reader: &mut Reader<'_>, joint: Kind) -> Option<Vec<u32>> {
    let is_joined = reader.eat(joint) || reader.is_glued();
    let end = entries(reader, joint)?;
    (!is_before_unit(reader) && (is_joined || !is_before_name(reader))).then_some(end)
}

fn growth(reps: &[u32]) -> Option<Growth> {
    let step = reps.get(1)?.checked_sub(reps[0]).filter(|&step| step > 0)?;
    reps.windows(2).all(|pair| pair[0] + step == pair[1]).then(|| Growth::new(reps[0], step))
}

/// The even steps that begin with `start` and finish with `end`.
fn fill_in(start: &[u32], end: &[u32]) -> Option<Vec<u32>> {
    let (first, second, last) = (start[0], *start.get(1)?, *end.last()?);
    let step = first.abs_diff(second);
    let steps =
        first.abs_diff(last).checked_div(step).filter(|it| (1..=LONGEST_ELISION).contains(it))?;
    let entry = |n| if last > first { first + n * step } else { first - n * step };
    let reps: Vec<u32> = (0..=steps).map(entry).collect();
    (reps.starts_with(start) && reps.ends_with(end)).then_some(reps)
}

/// Whether the numbers so far are not reps, but have a unit or go on in another way.
fn is_before_unit(reader: &Reader<'_>) -> bool {
    match reader.peek() {
        Kind::Word(Weight(_) | Word::Length(_) | M | Seconds | Minutes | Rounds | Sets) => true,
        Kind::Percent | Kind::Hash | Kind::DoublePrime | Kind::Slash => true,
        Kind::Colon => reader.is_glued() && reader.is_glued_at(1),
        Kind::Word(In) => reader.peek_at(1) != Kind::Number,
        _ => false,
    }
}
