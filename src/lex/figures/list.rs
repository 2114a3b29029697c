//! Lists: `21-15-9`, `21/15/9`, `3-6-9...`, `10-9-8...1`, `10 down to 1`.

use alloc::vec::Vec;

use super::figure::{Figure, List, Unit};
use super::number;
use crate::lex::kind::Kind::{self, *};
use crate::lex::lexer::Tokens;
use crate::lex::reader::require;

/// A few characters may not stand for more entries than this.
const LONGEST_ELISION: u32 = 100;

/// A list, which may be left open or have its middle left out.
///
/// Two numbers that could be a pair or a range are left to be read as one.
pub fn list(reader: &mut Tokens<'_>) -> Option<Figure> {
    let joint = reader.peek_at(1);
    require(matches!(joint, Dash | Comma | Slash))?;
    let is_in_brackets = reader.previous() == Open;
    let is_tight = reader.is_glued_at(1) && reader.is_glued_at(2);
    let mut entries = entries(reader, joint)?;
    let mut is_open = reader.attempt(ellipsis).is_some();
    if is_open && let Some(end) = reader.attempt(|reader| after_ellipsis(reader, joint)) {
        let Some(filled) = fill_in(&entries, &end) else { return Some(Figure::Unread) };
        (entries, is_open) = (filled, false);
    }
    let is_whole_bracket = is_in_brackets && reader.peek() == Close;
    match (&entries[..], joint) {
        ([_], _) => return None,
        _ if is_a_date(&entries) => {
            return Some(Figure::Date);
        }
        _ if is_open => {}
        ([_, _], Slash) => return None,
        ([_, _], Comma) => require(is_whole_bracket)?,
        ([1, last @ 3..=30], Dash) if reader.next_is("ladder") => entries = (1..=*last).collect(),
        ([low, high], _) => require(if is_tight { low >= high } else { is_whole_bracket })?,
        _ => {}
    }
    let unit = counted(reader);
    if unit == Unit::None && reader.attempt(measure).is_some() {
        return Some(Figure::Unread);
    }
    Some(Figure::List(List { entries, is_open, is_slashed: joint == Slash, unit }))
}

/// Whether a list of these `numbers` is a date, such as `2026-12-25`.
pub fn is_a_date(numbers: &[u32]) -> bool {
    matches!(numbers, [1900..=2100, 1..=12, 1..=31] | [1..=31, 1..=31, 1900..=2100])
}

/// `10 to 1`, `10 down to 1`, `1 up to 10`.
pub fn ladder(reader: &mut Tokens<'_>) -> Option<Figure> {
    require(reader.peek_at(1) == To || reader.peek_at(2) == To)?;
    let first = whole(reader)?;
    let has_direction = reader.eat_word("down") || reader.eat_word("up");
    reader.need(To)?;
    let last = whole(reader)?;
    let unit = counted(reader);
    // `1 to 3 rope climbs` is a range.
    require((has_direction || last == 1 || (first == 1 && last >= 5)) && !reader.sees(measure))?;
    let second = if first > last { first - 1 } else { first + 1 };
    let entries = fill_in(&[first, second], &[last])?;
    Some(Figure::List(List { entries, is_open: false, is_slashed: false, unit }))
}

fn counted(reader: &mut Tokens<'_>) -> Unit {
    if reader.eat(Reps) {
        // `21-15-9 rep rounds`
        reader.eat(Rounds);
        Unit::Reps
    } else if reader.eat(Calories) {
        Unit::Calories
    } else {
        Unit::None
    }
}

fn whole(reader: &mut Tokens<'_>) -> Option<u32> {
    number::amount(number::digits(reader)?).whole()
}

fn entries(reader: &mut Tokens<'_>, joint: Kind) -> Option<Vec<u32>> {
    let mut entries = Vec::with_capacity(4);
    entries.push(whole(reader)?);
    let entry = |reader: &mut Tokens<'_>| {
        require(
            reader.eat(joint) | ((joint == Comma || reader.peek_at(2) == Reps) && reader.eat(And)),
        )?;
        // `1,000` is one number, and so is the `1:00` of `3, 1:00 Rest`.
        let is_a_time =
            (reader.peek_at(1), reader.peek_at(2)) == (Colon, Number) && reader.is_glued_at(2);
        require(!reader.written().starts_with("00") && !is_a_time)?;
        whole(reader)
    };
    while let Some(more) = reader.attempt(entry) {
        entries.push(more);
    }
    Some(entries)
}

/// `...` or `etc.`
fn ellipsis(reader: &mut Tokens<'_>) -> Option<()> {
    reader.eat_any(&[Dash, Comma]);
    reader.need(Ellipsis)?;
    reader.eat(Ellipsis);
    Some(())
}

/// The `2-1` of `10-9-8-...-2-1`, but not the time or step that follows an open ladder.
fn after_ellipsis(reader: &mut Tokens<'_>, joint: Kind) -> Option<Vec<u32>> {
    let is_joined = reader.eat_any(&[joint, To]) || reader.is_glued();
    let end = entries(reader, joint)?;
    let is_before_name = reader.peek().is_in_a_name();
    (!reader.sees(measure) && (is_joined || !is_before_name)).then_some(end)
}

/// The even steps that begin with `start` and finish with `end`.
fn fill_in(start: &[u32], end: &[u32]) -> Option<Vec<u32>> {
    let (first, second, last) = (*start.first()?, *start.get(1)?, *end.last()?);
    let step = first.abs_diff(second);
    let steps =
        first.abs_diff(last).checked_div(step).filter(|it| (1..=LONGEST_ELISION).contains(it))?;
    let entry = |n| if last > first { first + n * step } else { first - n * step };
    let entries: Vec<u32> = (0..=steps).map(entry).collect();
    (entries.starts_with(start) && entries.ends_with(end)).then_some(entries)
}

/// A unit which shows that the numbers so far are not reps.
fn measure(reader: &mut Tokens<'_>) -> Option<()> {
    reader.eat_glued(Dash);
    let is_a_unit = match reader.peek() {
        Weight(_) | Length(_) | M | Seconds | Minutes | Percent => true,
        Hash | Prime | DoublePrime | In => reader.is_glued(),
        _ => false,
    };
    require(is_a_unit).and_then(|()| reader.bump()).map(drop)
}
