//! Words of several tokens: `time cap`, `w/`, `touch-and-go`, `T2B`.

use super::lexer::{Token, Tokens};
use super::spelling::Spelling;
use super::vocabulary::LONGEST_KEYWORD;
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::{Reader, require};

/// Makes each keyword of several tokens one token, and gives how many are left at the front.
pub fn join_keywords(source: &str, row: &mut [Token]) -> usize {
    let (mut next, mut kept) = (0, 0);
    while let Some(&first) = row.get(next) {
        let mut reader = Reader::new(source, row, next..row.len());
        let kind = keyword(&mut reader).unwrap_or(first.kind);
        next = reader.at().max(next + 1);
        row[kept] = Token { kind, end: row[next - 1].end, ..first };
        kept += 1;
    }
    kept
}

/// Takes the longest keyword of the vocabulary that has several tokens.
pub fn keyword(reader: &mut Tokens<'_>) -> Option<Kind> {
    if reader.peek() == Number {
        return reader
            .attempt(ninety_ninety)
            .or_else(|| reader.attempt(two_for_one))
            .or_else(|| reader.attempt(counted_weights));
    }
    if is_short_for_rest(*reader) {
        return reader.bump().map(|_| Rest);
    }
    require(reader.peek().is_word() && reader.peek() != Other)?;
    // The `in` of `24in between rounds` is a unit.
    require(
        !(reader.peek() == In
            && reader.is_glued()
            && matches!(reader.previous(), Number | Question | Plus)),
    )?;
    let mut ahead = *reader;
    let mut spelling = Spelling::of(ahead.written())?;
    ahead.bump();
    let mut longest = None;
    for _ in 1..LONGEST_KEYWORD {
        let is_apart = (ahead.is_tight() && ahead.eat(Dash)) || !ahead.is_glued();
        let may_follow =
            ahead.peek().is_word() || (!is_apart && matches!(ahead.peek(), Slash | Plus | Number));
        let longer = spelling.and(if is_apart { " " } else { "" });
        let Some(longer) = longer.filter(|_| may_follow).and_then(|it| it.and(ahead.written()))
        else {
            break;
        };
        spelling = longer;
        ahead.bump();
        longest = spelling.look_up().map(|kind| (kind, ahead)).or(longest);
    }
    let (kind, after) = longest?;
    *reader = after;
    Some(kind)
}

/// Takes one word, with those that hyphens join to it, and any `2` that stands for "to".
pub fn word(reader: &mut Tokens<'_>) -> Option<Kind> {
    let first = reader.item().filter(|token| token.kind.is_word())?;
    let is_initial = first.end - first.start == 1;
    // The `2` of `x2` and `E2M` is a number.
    let may_abbreviate =
        is_initial && !matches!(first.kind, X | Rest | At | And) && !reader.next_is("e");
    reader.bump();
    if may_abbreviate && reader.attempt(to_somewhere).is_some() {
        return Some(Other);
    }
    let mut kind = match first.kind {
        // With no number before it, such a letter is no unit. A number in words begins a name.
        Seconds | Hours | Length(_) if is_initial => Other,
        Spelled(_) => Manner,
        // What these are joined to is what they are about: `Max-calorie`, `AMRAP-style`.
        Max | Amrap | Emom | Tabata | Rft | ForTime | Cap => return Some(first.kind),
        At | X if reader.peek_at(1) == Men || reader.peek_at(1) == Women => {
            return Some(first.kind);
        }
        kind => kind,
    };
    while reader.peek() == Dash && reader.is_tight() && reader.peek_at(1).is_word() {
        let is_manner = |kind| matches!(kind, Manner | Limb | Heavy);
        kind = if is_manner(kind) && is_manner(reader.peek_at(1)) { Manner } else { Other };
        reader.advance(2);
    }
    Some(kind)
}

/// The `R` of `R5'`, `r1:30` and `2:00r`. That of `r24` is a stroke rate.
fn is_short_for_rest(reader: Tokens<'_>) -> bool {
    let is_a_unit = |kind| matches!(kind, Prime | DoublePrime | Seconds | Minutes);
    let is_before_time = reader.peek_at(1) == Number
        && reader.is_glued_at(1)
        && (is_a_unit(reader.peek_at(2)) || reader.peek_at(2) == Colon);
    let is_after_time = match reader.taken() {
        [.., before, last] => {
            matches!(last.kind, Prime | DoublePrime) && before.kind == Number
                || (before.kind, last.kind) == (Colon, Number) && reader.is_glued()
        }
        _ => false,
    };
    reader.peek() == Common
        && reader.next_is("r")
        && (is_before_time || (is_after_time && !reader.is_glued_at(1)))
}

/// `90/90`, which names a stretch and counts nothing.
fn ninety_ninety(reader: &mut Tokens<'_>) -> Option<Kind> {
    require(reader.eat_word("90") && reader.eat(Slash) && reader.eat_word("90"))?;
    matches!(reader.peek(), Other | LineEnd).then_some(Other)
}

/// `2-for-1's`, which names a way to do a movement.
fn two_for_one(reader: &mut Tokens<'_>) -> Option<Kind> {
    require(reader.eat_all(&[Number, Dash, For, Dash, Number]))?;
    _ = reader.eat_all(&[Prime, Seconds]) || reader.eat_glued(Seconds);
    Some(Other)
}

/// The `1DB` of `10 1DB snatches`, which says how many are held.
fn counted_weights(reader: &mut Tokens<'_>) -> Option<Kind> {
    require(
        reader.previous() == Number
            && !reader.is_glued()
            && (reader.eat_word("1") || reader.eat_word("2")),
    )?;
    (reader.is_glued() && (reader.eat_word("db") || reader.eat_word("kb"))).then_some(Other)
}

/// The `2B` of `T2B`.
fn to_somewhere(reader: &mut Tokens<'_>) -> Option<()> {
    require(reader.is_tight() && reader.eat_word("2") && reader.written().len() <= 2)?;
    require(reader.peek().is_word() && reader.peek() != X).and_then(|()| reader.bump()).map(drop)
}
