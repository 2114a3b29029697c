//! Words of several tokens: `time cap`, `w/`, `touch-and-go`, `T2B`.

use super::lexer::{Token, Tokens};
use super::spelling::{IndexSlot, Spelling};
use crate::lex::kind::Kind::{self, *};
use crate::lex::reader::{Reader, require};

/// Makes each keyword of several tokens one token, and gives how many are left at the front.
pub fn join_keywords(source: &str, row: &mut [Token]) -> usize {
    let (mut next, mut kept) = (0, 0);
    while let Some(&first) = row.get(next) {
        let mut reader = Reader::new(source, row, next..row.len());
        let token = match keyword(&mut reader) {
            Some(entry) => Token { kind: entry.word().kind(), value: entry.0, ..first },
            None => first,
        };
        next = reader.at().max(next + 1);
        row[kept] = Token { end: row[next - 1].end, ..token };
        kept += 1;
    }
    kept
}

/// Takes the longest keyword of several tokens, or a name that a number begins.
pub fn keyword(reader: &mut Tokens<'_>) -> Option<IndexSlot> {
    let first = reader.item()?;
    if first.kind == Number {
        return [ninety_ninety, two_for_one, counted_weights]
            .into_iter()
            .find_map(|it| reader.attempt(it))
            .map(|()| IndexSlot::default());
    }
    if first.end - first.start == 1
        && let Some(entry) = reader.attempt(initials)
    {
        return Some(entry);
    }
    // The `in` of `24in between rounds` is a unit.
    let is_inches =
        first.kind == In && first.is_glued && matches!(reader.previous(), Number | Question | Plus);
    require(IndexSlot(first.value).opens_a_keyword() && first.kind != Keycap && !is_inches)?;
    let (mut ahead, mut spelling, mut longest) = (*reader, Spelling::of(reader.written())?, None);
    ahead.bump();
    loop {
        let is_apart = (ahead.is_tight() && ahead.eat(Dash)) || !ahead.is_glued();
        let may_follow = ahead.peek().is_word()
            || ahead.peek() == Number
            || (!is_apart && matches!(ahead.peek(), Slash | Plus));
        let longer = spelling.and(if is_apart { "_" } else { "" }).filter(|_| may_follow);
        let Some(longer) = longer.and_then(|it| it.and(ahead.written())) else { break };
        let entry = longer.look_up();
        ahead.bump();
        longest = Some((entry, ahead)).filter(|_| entry.word().kind() != Other).or(longest);
        spelling = longer;
        if !entry.opens_a_keyword() && ahead.previous() != Slash {
            break;
        }
    }
    let (entry, after) = longest?;
    *reader = after;
    Some(entry)
}

/// Takes one word, with those that hyphens join to it, and any `2` that stands for "to".
pub fn word(reader: &mut Tokens<'_>) -> Option<Kind> {
    let first = reader.item().filter(|token| token.kind.is_word())?;
    // The `2` of `x2`, `E2M` and `R2m` is a number.
    let may_abbreviate = first.end - first.start == 1
        && !matches!(first.kind, X | At | And)
        && !reader.is_one_of("e|r");
    reader.bump();
    if may_abbreviate && reader.attempt(to_somewhere).is_some() {
        return Some(Other);
    }
    let mut kind = match first.kind {
        // A number in words that is no figure begins a name.
        Spelled(_) => Manner,
        // What these are joined to is what they are about: `Max-calorie`, `AMRAP-style`.
        Max | Amrap | Emom | Tabata | Rft | ForTime | Cap | At | X => return Some(first.kind),
        kind => kind,
    };
    while reader.peek() == Dash && reader.is_tight() && reader.peek_at(1).is_word() {
        let is_manner = |kind| matches!(kind, Manner | Limb);
        kind = if is_manner(kind) && is_manner(reader.peek_at(1)) { Manner } else { Other };
        reader.advance(2);
    }
    Some(kind)
}

/// `E.M.O.M.`, which is the word of its letters.
fn initials(reader: &mut Tokens<'_>) -> Option<IndexSlot> {
    let is_a_letter = |it: &Tokens<'_>| it.peek().is_word() && it.written().len() == 1;
    require(
        reader.peek_at(1) == Dot
            && reader.is_glued_at(1)
            && reader.is_glued_at(2)
            && is_a_letter(reader),
    )?;
    let (mut spelling, mut count) = (Spelling::of("")?, 0);
    while is_a_letter(reader) && (count == 0 || reader.is_glued() && reader.previous() == Dot) {
        (spelling, count) = (spelling.and(reader.written())?, count + 1);
        reader.bump();
        reader.eat_glued(Dot);
    }
    (count > 1).then(|| spelling.look_up())
}

/// `90/90`, which names a stretch and counts nothing.
fn ninety_ninety(reader: &mut Tokens<'_>) -> Option<()> {
    require(reader.eat_word("90") && reader.eat_any(&[Slash, Colon]) && reader.eat_word("90"))?;
    reader.eat_glued(Seconds);
    require(matches!(reader.peek(), Other | Drill | With | Dash | LineEnd))
}

/// `2-for-1's`, which names a way to do a movement.
fn two_for_one(reader: &mut Tokens<'_>) -> Option<()> {
    require(reader.eat_all(&[Number, Dash, For, Dash, Number]))?;
    _ = reader.eat_all(&[Prime, Seconds]) || reader.eat_glued(Seconds);
    Some(())
}

/// The `1DB` of `10 1DB snatches`, which says how many are held, and that of `3-position snatch`.
fn counted_weights(reader: &mut Tokens<'_>) -> Option<()> {
    let follows_reps = reader.previous() == Number && !reader.is_glued();
    require(reader.bump()?.value < 10_000)?;
    let is_held = follows_reps && reader.is_glued() && reader.eat_one_of("db|kb");
    reader.eat_glued(Dash);
    require(
        is_held
            || reader.eat_one_of("way|position")
            || (reader.eat_word("count") && reader.peek().is_in_a_name()),
    )
}

/// The `2B` of `T2B`.
fn to_somewhere(reader: &mut Tokens<'_>) -> Option<()> {
    require(reader.is_tight() && reader.eat_word("2") && reader.written().len() <= 2)?;
    require(reader.peek().is_word() && reader.peek() != X).and_then(|()| reader.bump()).map(drop)
}
