//! What may stand before a line's content: `Then,`, `Buy-in:`, `Part A:`, `Odd:`, `Min 2:`.

use super::number;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::words::Word::{self, *};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Then,
    BuyIn,
    CashOut,
    /// `Part A`, `B)` or `Strength:`, which begins a workout of its own.
    Part,
    /// `Round 2:`, a heading for the steps that follow.
    Round,
    /// The interval, from 1, that the line fills in an alternating EMOM.
    Slot(u32),
    /// The line is an alternative to the one above.
    Or,
}

pub fn lead(reader: &mut Reader<'_>) -> Option<Lead> {
    let rule: fn(&mut Reader<'_>) -> Option<Lead> = match reader.peek() {
        Kind::Word(Then | Directly | And) => then,
        Kind::Word(Buy | Cash) => buy_in_or_cash_out,
        Kind::Word(Odd | Even | Minutes) | Kind::Number => slot,
        Kind::Word(Part | Section) => part,
        Kind::Word(Rounds | Sets) => round,
        Kind::Word(Or) => |reader| reader.need(Or).map(|()| Lead::Or),
        Kind::Word(_) => lettered_part,
        _ => return None,
    };
    let lead = reader.attempt(rule)?;
    while is_punctuation(reader) {
        reader.at += 1;
    }
    Some(lead)
}

/// Whether a mark that only closes a label comes next, and not the colon of `:30`.
fn is_punctuation(reader: &Reader<'_>) -> bool {
    match reader.peek() {
        Kind::Colon | Kind::Star => reader.is_glued() || !reader.is_glued_at(1),
        kind => matches!(kind, Kind::Comma | Kind::Dash | Kind::Dot | Kind::Close | Kind::Ellipsis),
    }
}

fn closes_label(reader: &Reader<'_>) -> Option<()> {
    let is_hyphen = reader.peek() == Kind::Dash && reader.is_glued() && reader.is_glued_at(1);
    require(reader.is_done() || (is_punctuation(reader) && !is_hyphen))
}

/// `Then`, `And then`, `Directly into`, `Immediately followed by`.
fn then(reader: &mut Reader<'_>) -> Option<Lead> {
    reader.eat_any(&[And, Directly]);
    reader.need(Then)?;
    reader.eat(By);
    reader.attempt(|reader| {
        reader.eat(Kind::Comma);
        reader.eat(Directly);
        let says_no_more = |reader: &Reader<'_>| closes_label(reader).is_some();
        require(reader.eat(Then) || (reader.eat(Complete) && says_no_more(reader)))
    });
    Some(Lead::Then)
}

fn buy_in_or_cash_out(reader: &mut Reader<'_>) -> Option<Lead> {
    let is_buy = reader.peek() == Buy.into();
    if reader.bump().len() > 4 {
        return Some(if is_buy { Lead::BuyIn } else { Lead::CashOut });
    }
    reader.eat(Kind::Dash);
    let lead =
        if reader.eat(In) { Lead::BuyIn } else { reader.need(Out).map(|()| Lead::CashOut)? };
    reader
        .attempt(|reader| reader.need_any(&[With, Of]).filter(|()| reader.peek() == Kind::Number));
    Some(lead)
}

/// `Odd:`, `Even minutes:`, `Min 1:`, `2nd minute:`.
fn slot(reader: &mut Reader<'_>) -> Option<Lead> {
    let slot = if reader.eat(Minutes) {
        reader.eat(Kind::Dot);
        number::plain(reader)?
    } else if reader.peek() == Kind::Number {
        require(reader.peek_at(2) == Minutes.into() && reader.is_glued_at(1))?;
        let slot = number::plain(reader)?;
        reader.need_any(&[Other, Rounds])?;
        reader.need(Minutes).map(|()| slot)?
    } else {
        let slot = if reader.eat(Odd) { 1 } else { reader.need(Even).map(|()| 2)? };
        reader.eat_any(&[Minutes, Rounds, Intervals]);
        slot
    };
    let is_range = reader.peek() == Kind::Comma
        || (reader.peek() == Kind::Dash && reader.is_glued() && reader.is_glued_at(1));
    let is_before_count = reader.peek() == Kind::Number;
    (!is_range && (is_before_count || closes_label(reader).is_some())).then_some(Lead::Slot(slot))
}

/// `Part A`, `Block 2`, `Strength:`, `Warm-up:`.
fn part(reader: &mut Reader<'_>) -> Option<Lead> {
    let is_numbered = reader.eat(Part);
    if !is_numbered {
        let is_compound = reader.bump().len() == 4;
        reader.attempt(|reader| {
            reader.eat(Kind::Dash);
            let second = (is_compound && !reader.is_done()).then(|| reader.bump())?;
            require(["up", "down"].iter().any(|word| second.eq_ignore_ascii_case(word)))
        });
    }
    let is_named = reader.attempt(identifier).is_some();
    (if is_numbered { require(is_named) } else { closes_label(reader) }).map(|()| Lead::Part)
}

/// `A`, `2`, `II` or `two`.
fn identifier(reader: &mut Reader<'_>) -> Option<()> {
    let kind = reader.peek();
    let is_short = matches!(kind, Kind::Number | Kind::Word(_)) && reader.bump().len() <= 3;
    require(is_short || matches!(kind, Kind::Word(Word::Count(_))))
}

/// `A)`, `B.`, `C1:`.
fn lettered_part(reader: &mut Reader<'_>) -> Option<Lead> {
    require(matches!(reader.bump().as_bytes(), [b'A'..=b'E' | b'a'..=b'e']))?;
    _ = reader.need_glued(Kind::Number);
    let is_closed =
        matches!(reader.peek(), Kind::Close | Kind::Dot | Kind::Colon) && !reader.is_glued_at(1);
    is_closed.then_some(Lead::Part)
}

/// `Round 1:`.
fn round(reader: &mut Reader<'_>) -> Option<Lead> {
    reader.at += 1;
    number::whole(reader)?;
    closes_label(reader).map(|()| Lead::Round)
}
