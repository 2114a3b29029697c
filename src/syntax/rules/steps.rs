//! A list of steps on one line: `5 Pullups, + 10 Pushups | 10 Dips, :30 Rest`.

use alloc::vec::Vec;
use core::ops::Range;

use super::phrase::{self, Phrase};
use super::prose::Wording;
use super::rest::{self, RestPhrase};
use super::{aside, clause, number};
use crate::program::{Millis, Movement, limits};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::Reader;
use crate::syntax::words::{Loading, Word};

/// One entry of a list.
#[derive(Debug)]
pub enum Piece {
    Work { movement: Movement, joins: bool },
    Rest(RestPhrase),
    Cap(Millis),
}

#[derive(Debug, Default)]
pub struct Steps {
    pub pieces: Vec<Piece>,
    pub tokens: Range<usize>,
    /// Whether any piece can be trusted to be a step.
    pub is_sure: bool,
    /// Whether any name is in backticks.
    pub is_literal: bool,
    /// The words of the first movement.
    pub wording: Wording,
}

/// How readily a name with no quantity is taken as a further step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// After a header, where a comma always separates steps.
    Body,
    /// On a line of its own, which may be a sentence.
    Line,
}

/// Reads to the end of the line, or to a `then`. Prose does not match.
pub fn steps(reader: &mut Reader<'_>, setting: Setting) -> Option<Steps> {
    reader.attempt(|reader| {
        let mut steps = Steps { pieces: Vec::with_capacity(1), ..Steps::default() };
        let start = reader.at;
        loop {
            let joins = reader.eat(Kind::Plus);
            skip_introduction(reader);
            if let Some(piece) = rest_or_cap(reader) {
                steps.is_sure = true;
                steps.pieces.push(piece);
            } else {
                let phrase = choice(reader, setting)?;
                if steps.pieces.is_empty() {
                    steps.wording = phrase.wording;
                    steps.is_sure = phrase.is_sure();
                }
                steps.is_sure |= phrase.is_measured;
                steps.is_literal |= phrase.is_literal;
                steps.pieces.push(Piece::Work { movement: phrase.movement, joins });
            }
            if !separator(reader) {
                return Some(Steps { tokens: start..reader.at, ..steps });
            }
        }
    })
}

fn rest_or_cap(reader: &mut Reader<'_>) -> Option<Piece> {
    let mentions = |word: Word| reader.kinds(reader.rest()).take(12).any(|it| it == word.into());
    let (mentions_rest, mentions_cap) = (mentions(Word::Rest), mentions(Word::Cap));
    let ends =
        |reader: &Reader<'_>| matches!(reader.peek(), Kind::LineEnd | Kind::Comma | Kind::Dot);
    (mentions_rest.then(|| rest::rest(reader)).flatten().map(Piece::Rest)).or_else(|| {
        let cap = |reader: &mut Reader<'_>| clause::cap(reader).filter(|_| ends(reader));
        mentions_cap.then(|| reader.attempt(cap)).flatten().map(Piece::Cap)
    })
}

/// The `Perform` of `Perform 10 burpees`, and the `a` of `a 400m run`.
fn skip_introduction(reader: &mut Reader<'_>) {
    if matches!(reader.peek(), Kind::Word(Word::Complete | Word::A)) {
        reader.attempt(|reader| {
            reader.eat(Word::Complete);
            reader.eat(Word::A);
            (number::may_start(reader.peek()) || reader.peek() == Word::Max.into()).then_some(())
        });
    }
}

/// Takes what stands between two pieces, and says whether another follows.
fn separator(reader: &mut Reader<'_>) -> bool {
    if reader.peek() == Kind::Slash {
        reader.flag(reader.at..reader.at + 1, Problem::Slash);
    }
    reader.skip_while(|kind| {
        matches!(kind, Kind::Comma | Kind::Dot | Kind::Slash | Kind::Dash | Kind::Word(Word::And))
    });
    !matches!(reader.peek(), Kind::LineEnd | Kind::Word(Word::Then))
}

/// A movement and its alternatives.
fn choice(reader: &mut Reader<'_>, setting: Setting) -> Option<Phrase> {
    let start = reader.at;
    let mut first = movement(reader, setting)?;
    if first.variants.is_empty() && !matches!(reader.peek(), Kind::Pipe | Kind::Word(Word::Or)) {
        return Some(first);
    }
    let mut options = Vec::new();
    let mut is_literal = first.is_literal;
    unfold(reader, &mut first, &mut options);
    while reader.eat(Kind::Pipe) || reader.eat(Word::Or) {
        let mut other = movement(reader, setting)?;
        is_literal |= other.is_literal;
        first.is_measured |= other.is_measured;
        unfold(reader, &mut other, &mut options);
    }
    if options.len() > limits::WIDTH {
        reader.flag_since(start, Problem::TooWide);
        options.truncate(limits::WIDTH);
    }
    if !is_literal {
        share_work(&mut options);
    }
    first.movement = options.remove(0);
    first.movement.alternatives = options;
    Some(first)
}

/// Adds an option for each value of `10|20lb`.
fn unfold(reader: &mut Reader<'_>, phrase: &mut Phrase, options: &mut Vec<Movement>) {
    options.push(phrase.movement.clone());
    for variant in phrase.variants.iter().take(limits::WIDTH) {
        let mut option = phrase.movement.clone();
        if let Err(problem) = variant.put(&mut option) {
            reader.flag(reader.at - 1..reader.at, problem);
        }
        options.push(option);
    }
}

/// In `10 Pullups | Ring Rows` and `Run or row 5k`, the amount holds for both.
fn share_work(options: &mut [Movement]) {
    let timer = options[0].timer;
    let counted = options.iter().find(|option| option.has_count());
    let (reps, calories, distance) =
        counted.map_or((None, None, None), |it| (it.reps, it.calories, it.distance));
    let first_is_timed_only = timer.is_some() && !options[0].has_count();
    for (position, option) in options.iter_mut().enumerate() {
        let is_open = distance.is_some_and(|it| it.amount == crate::program::Value::Open);
        let lacks_count = !option.has_own_work() || (position == 0 && is_open);
        if !option.has_own_work() || is_open {
            option.timer = option.timer.or(timer);
        }
        if lacks_count && (!first_is_timed_only || is_open) {
            (option.reps, option.calories, option.distance) = (reps, calories, distance);
        }
    }
}

/// A phrase, and the qualifiers that follow it after commas.
fn movement(reader: &mut Reader<'_>, setting: Setting) -> Option<Phrase> {
    let start = reader.at;
    let end = second_name(reader).unwrap_or(reader.end);
    let (mut phrase, at) = reader.within(start..end, |it| (phrase::phrase(it), it.at));
    reader.at = at;
    while reader.peek() == Kind::Comma && reader.peek_at(1) != Kind::LineEnd {
        let comma = reader.at;
        reader.at += 1;
        if !trailing_remark(reader, &mut phrase, setting) {
            reader.at = comma;
            break;
        }
    }
    let movement = &phrase.movement;
    let is_empty = movement.name.is_empty() && !movement.has_quantity();
    (!is_empty && !phrase.is_prose()).then_some(phrase)
}

/// Adds what follows a comma to `phrase`, unless it is a step of its own.
fn trailing_remark(reader: &mut Reader<'_>, phrase: &mut Phrase, setting: Setting) -> bool {
    let stretch = reader.kinds(reader.rest()).take_while(|&kind| kind != Kind::Comma);
    let (length, wording) = (stretch.clone().count(), Wording::of(stretch.clone()));
    let is_measured = stretch.clone().any(|kind| kind == Kind::Number || kind == Word::Max.into());
    let opens_a_remark = matches!(
        reader.peek(),
        Kind::Word(
            Word::With
                | Word::Each
                | Word::At
                | Word::To
                | Word::For
                | Word::On
                | Word::As
                | Word::In
                | Word::Use
        ) | Kind::At
    );
    let is_a_step = match reader.peek() {
        Kind::Plus | Kind::Literal | Kind::Word(Word::Then | Word::Rest) => return false,
        Kind::Word(Word::And) => true,
        _ if opens_a_remark => false,
        _ => {
            is_measured || wording.is_known() || (setting == Setting::Body && wording.has_substance)
        }
    };
    if !wording.names_a_movement && aside::qualifier(reader, phrase) {
        return true;
    }
    let is_named = wording.has_substance
        || wording.is_known()
        || stretch.clone().any(|it| it == Word::Cap.into());
    let is_lone_time = reader.peek() == Kind::Colon || reader.peek_at(1) == Kind::Colon;
    if is_a_step
        && (is_named
            || is_lone_time
            || (setting == Setting::Body && phrase.movement.name.is_empty()))
    {
        // Among measured steps on a line of its own, a bare name is more likely an explanation.
        if is_measured || setting == Setting::Body || !phrase.movement.has_count() {
            return false;
        }
        reader.flag(reader.at..reader.at + length, Problem::Aside);
    }
    reader.at += length;
    aside::remark(reader, reader.at - length..reader.at, phrase);
    true
}

/// The `and` of `thrusters and pull-ups`, but not that of `clean and jerk`.
fn second_name(reader: &Reader<'_>) -> Option<usize> {
    let mut previous = Kind::LineEnd;
    for index in reader.rest() {
        match reader.tokens[index].kind {
            Kind::Word(Word::And)
                if reader.tokens[index.max(1) - 1].end < reader.tokens[index].start =>
            {
                let after = reader.kinds(index + 1..reader.end).take(6);
                let words = after.take_while(|it| matches!(it, Kind::Word(_) | Kind::Dash));
                let is_plural = reader.raw(index - 1..index).ends_with(['s', 'S']);
                let is_one_lift = previous == Word::Move(Loading::Lift).into() && !is_plural;
                let both_move =
                    Wording::of([previous].into_iter()).is_known() && Wording::of(words).is_known();
                let is_counted = reader.tokens[reader.at].kind == Kind::Number;
                return (both_move && !is_one_lift && !is_counted && is_plural).then_some(index);
            }
            kind @ (Kind::Word(_) | Kind::Dash) => previous = kind,
            _ => return None,
        }
    }
    None
}
