//! A list of steps on one line: `5 Pullups, + 10 Pushups | 10 Dips, :30 Rest`.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::phrase::{self, Phrase};
use super::prose::Wording;
use super::rest::{self, Placement, RestPhrase};
use super::{aside, clause, number};
use crate::program::{Millis, Movement, Value, limits};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::text;
use crate::syntax::words::Word;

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

impl Steps {
    /// The movement, if there is one with a plain name and nothing more.
    pub fn only_movement(&self) -> Option<&Movement> {
        match &self.pieces[..] {
            [Piece::Work { movement, joins: false }] if !self.is_literal => Some(movement),
            _ => None,
        }
    }

    /// Gives a comment at the end of the line to the last step, or hands it back.
    pub fn take_comment(&mut self, comment: String) -> Option<String> {
        match self.pieces.last_mut() {
            Some(Piece::Work { movement, .. }) => text::remark(&mut movement.note, &comment),
            Some(Piece::Rest(rest)) => rest.notes.push(comment),
            _ => return Some(comment),
        }
        None
    }

    /// Whether it is only names.
    pub fn is_bare(&self) -> bool {
        self.movements().filter(|it| !it.has_quantity()).count() == self.pieces.len()
    }

    /// Whether it only says something of the workout above.
    pub fn is_trailing(&self) -> bool {
        self.pieces.iter().all(|piece| match piece {
            Piece::Work { .. } => false,
            Piece::Rest(rest) => rest.placement != Placement::Here,
            Piece::Cap(_) => true,
        })
    }

    pub fn movements(&self) -> impl Iterator<Item = &Movement> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Work { movement, .. } => Some(movement),
            _ => None,
        })
    }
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
        let mut steps = Steps { pieces: Vec::with_capacity(2), ..Steps::default() };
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

/// Steps that take all the tokens within reach.
pub fn whole(reader: &mut Reader<'_>, setting: Setting) -> Option<Steps> {
    steps(reader, setting).filter(|_| reader.is_done())
}

/// Steps in parentheses that reach to the end of the line.
pub fn parenthesised(reader: &mut Reader<'_>, setting: Setting) -> Option<Steps> {
    require(reader.peek() == Kind::Open)?;
    let inside = reader.bracketed().filter(|_| reader.is_done())?;
    reader.within(inside, |reader| whole(reader, setting))
}

fn rest_or_cap(reader: &mut Reader<'_>) -> Option<Piece> {
    let is_marker = |kind: &Kind| matches!(kind, Kind::Word(Word::Rest | Word::Cap) | Kind::Comma);
    match reader.kinds(reader.rest()).take(12).find(is_marker)? {
        Kind::Word(Word::Rest) => rest::rest(reader).map(Piece::Rest),
        Kind::Word(_) => reader.attempt(|reader| {
            let cap = clause::cap(reader)?;
            matches!(reader.peek(), Kind::LineEnd | Kind::Comma | Kind::Dot)
                .then_some(Piece::Cap(cap))
        }),
        _ => None,
    }
}

/// The `Perform` of `Perform 10 burpees`, and the `a` of `a 400m run`.
fn skip_introduction(reader: &mut Reader<'_>) {
    if matches!(reader.peek(), Kind::Word(Word::Complete | Word::A)) {
        reader.attempt(|reader| {
            reader.eat(Word::Complete);
            reader.eat(Word::A);
            require(number::may_start(reader.peek()) || reader.peek() == Word::Max.into())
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

/// In `10 Pullups | Ring Rows`, `Run or row 5k` and `1:00 Run | Row ?m`, amounts hold for both.
fn share_work(options: &mut [Movement]) {
    let timer = options[0].timer;
    let counted = options.iter().find(|option| option.has_count());
    let count = counted.map(|it| (it.reps, it.calories, it.distance)).unwrap_or_default();
    // An amount to report goes with a time. A fixed amount is instead of one.
    let is_open = count.2.is_some_and(|it| it.amount == Value::Open)
        || counted.is_some_and(Movement::is_max_effort);
    for option in options {
        let is_bare = !option.has_own_work();
        if is_bare || is_open {
            option.timer = option.timer.or(timer);
        }
        if !option.has_count() && (is_open || (is_bare && timer.is_none())) {
            (option.reps, option.calories, option.distance) = count;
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
    use Word::{As, At, Each, For, In, On, To, Use, With};
    let opens_a_remark = match reader.peek() {
        Kind::Plus | Kind::Literal | Kind::Word(Word::Then | Word::Rest) => return false,
        kind => {
            matches!(kind, Kind::Word(With | Each | At | To | For | On | As | In | Use) | Kind::At)
        }
    };
    let stretch = reader.kinds(reader.rest()).take_while(|&kind| kind != Kind::Comma);
    let (tokens, wording) =
        (reader.at..reader.at + stretch.clone().count(), Wording::of(stretch.clone()));
    if wording.names_a_movement && !opens_a_remark && setting == Setting::Body {
        return false;
    } else if !wording.names_a_movement && aside::qualifier(reader, phrase) {
        return true;
    }
    let has = |wanted: Kind| stretch.clone().any(|kind| kind == wanted);
    let is_measured = has(Kind::Number) || has(Word::Max.into());
    let is_named =
        wording.is_known() || (wording.has_substance && (is_measured || setting == Setting::Body));
    let is_a_timer = is_measured && (has(Kind::Colon) || has(Word::Cap.into()));
    if !opens_a_remark && (is_named || is_a_timer || phrase.movement.name.is_empty()) {
        // After a measured step on a line of its own, a bare name is more likely an explanation.
        if is_measured || setting == Setting::Body || !phrase.movement.has_own_work() {
            return false;
        }
        reader.flag(tokens.clone(), Problem::Aside);
    }
    reader.at = tokens.end;
    aside::remark(reader, tokens, phrase);
    true
}

/// The `and` of `thrusters and pull-ups`, but not that of `clean and jerk`.
fn second_name(reader: &Reader<'_>) -> Option<usize> {
    let name =
        reader.kinds(reader.rest()).take_while(|kind| matches!(kind, Kind::Word(_) | Kind::Dash));
    let ahead =
        name.take(12).position(|kind| kind == Word::And.into()).filter(|&ahead| ahead > 0)?;
    let (last, and) = (reader.at + ahead - 1, reader.at + ahead);
    let ends_a_plural = reader.raw(last..and).ends_with(['s', 'S']) && !reader.is_glued_at(ahead);
    let both_move = Wording::of(reader.kinds(last..and)).is_known()
        && Wording::ahead(reader, ahead + 1).is_known();
    (ends_a_plural && both_move).then_some(and)
}
