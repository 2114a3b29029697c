//! `1:00 Rest`, `Rest as needed`, `Rest 2 minutes between rounds`.

use alloc::string::String;
use alloc::vec::Vec;

use super::quantity::{self, Amounted};
use super::{prose, time};
use crate::program::{Millis, Timer, validate};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::words::Word;

/// Where a rest goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Here,
    BetweenRounds,
    /// At the end of each round of the loop above, the last one too.
    AfterEachRound,
}

#[derive(Debug)]
pub struct RestPhrase {
    /// `None` for a rest of no length, which is dropped.
    pub timer: Option<Timer>,
    pub placement: Placement,
    pub notes: Vec<String>,
}

/// A rest, with whatever is said of it up to the next comma.
pub fn rest(reader: &mut Reader<'_>) -> Option<RestPhrase> {
    reader.attempt(|reader| {
        let mut rest = bare(reader)?;
        let start = reader.at;
        while !matches!(reader.peek(), Kind::LineEnd | Kind::Comma | Kind::Word(Word::Then)) {
            if reader.bracketed().is_none() {
                reader.at += 1;
            }
        }
        let trails = |kind| matches!(kind, Kind::Dot | Kind::Colon | Kind::Star | Kind::Dash);
        let tail = reader.trim_end(start..reader.at, trails);
        if tail.is_empty() {
            return Some(rest);
        }
        // Without a time, `Rest day` and `Rest the remainder of the minute` are prose.
        let is_untimed = rest.timer == Some(Timer::CountUp(None));
        let is_aside = matches!(reader.tokens[start].kind, Kind::Open | Kind::OpenNote);
        require(!is_untimed || is_aside)?;
        rest.notes.push(prose::note(reader, tail, Problem::Aside));
        Some(rest)
    })
}

/// A rest, its time and its placement, and nothing more.
pub fn bare(reader: &mut Reader<'_>) -> Option<RestPhrase> {
    let mut notes = Vec::new();
    reader.eat(Word::With);
    let before = length(reader, &mut notes);
    reader.eat(Word::Of);
    reader.need(Word::Rest)?;
    if reader.peek() == Kind::Dash
        && reader.is_glued()
        && matches!(reader.peek_at(1), Kind::Word(_))
    {
        return None;
    }
    let placed_early = reader.attempt(placement);
    let timer = before.or_else(|| length(reader, &mut notes)).or_else(|| {
        reader.attempt(|reader| {
            _ = reader.eat(Kind::Colon) || reader.eat(Kind::Dash) || reader.eat(Word::For);
            length(reader, &mut notes)
        })
    });
    if timer.is_none() && reader.eat_all(&[Word::As, Word::Talk]) {
        notes.push(reader.text(reader.at - 2..reader.at));
    }
    let placement = placed_early.or_else(|| reader.attempt(placement)).unwrap_or(Placement::Here);
    let timer = Some(timer.unwrap_or(Timer::CountUp(None)));
    Some(RestPhrase {
        timer: timer.filter(|it| it.length() != Some(Millis::ZERO)),
        placement,
        notes,
    })
}

fn length(reader: &mut Reader<'_>, notes: &mut Vec<String>) -> Option<Timer> {
    let start = reader.at;
    if let Some(Amounted::Timer(timer)) = reader.attempt(quantity::time_range).map(|it| it.first) {
        notes.push(reader.text(start..reader.at));
        return Some(timer);
    }
    let timer = time::timer(reader, time::unchecked_loosely)?;
    if timer.length().is_some_and(|it| it != Millis::ZERO && validate::time(it).is_err()) {
        reader.flag_since(start, Problem::TimeOutOfRange);
        return Some(Timer::CountUp(None));
    }
    Some(timer)
}

fn placement(reader: &mut Reader<'_>) -> Option<Placement> {
    reader.eat(Word::In);
    let is_short = reader.peek_at(1) == Kind::Slash && reader.next_is("b");
    let placement = if reader.eat(Word::After) {
        Placement::AfterEachRound
    } else if is_short && matches!(reader.peek_at(2), Kind::Word(_)) {
        reader.at += 3;
        Placement::BetweenRounds
    } else {
        reader.need(Word::Between).map(|()| Placement::BetweenRounds)?
    };
    reader.eat_any(&[Word::Each, Word::Every, Word::The]);
    let names_rounds =
        reader.eat_any(&[Word::Rounds, Word::Sets, Word::Intervals, Word::Effort, Word::Amrap]);
    let says_no_more =
        matches!(reader.peek(), Kind::LineEnd | Kind::Dot | Kind::Close | Kind::Comma);
    (names_rounds || says_no_more).then_some(placement)
}
