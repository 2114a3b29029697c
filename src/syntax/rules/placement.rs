//! What a quantity means where it stands in a movement, and whether it is one at all.

use core::ops::Range;

use super::phrase::Phrase;
use super::quantity::{self, Amounted, Reading};
use crate::program::{Amount, Movement, Value};
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::words::Word;

/// A quantity of `phrase`, with the small word that ties it to the name.
#[inline]
pub fn quantity(reader: &mut Reader<'_>, phrase: &Phrase) -> Option<Reading> {
    let kind = reader.peek();
    require(quantity::may_start(kind) || is_tie(kind) || kind == Word::Max.into())?;
    reader.attempt(|reader| max_effort(reader, phrase)).or_else(|| {
        reader.attempt(|reader| {
            let glued_to = reader.glued_to().filter(|_| phrase.is_in_words());
            let is_in_a_word = glued_to.is_some() && reader.raw(reader.at - 1..reader.at).len() < 3;
            let (tie, mut reading) = match quantity::any(reader) {
                Some(reading) => (None, reading),
                None => tied(reader, phrase)?,
            };
            reading.first = match (reading.first, tie) {
                (Amounted::Length(length), Some(Kind::Word(Word::To))) => Amounted::Height(length),
                // `At 10:00` is a moment, not a length.
                (Amounted::Timer(_), Some(Kind::At | Kind::Word(Word::At))) => return None,
                (Amounted::Bare(value), Some(Kind::Word(Word::X))) => Amounted::Reps(value),
                (Amounted::Bare(value), None) if !phrase.has_words() => {
                    leading(reader, kind, value, phrase)?
                }
                (Amounted::Bare(_), None) if glued_to.is_some() => return None,
                (Amounted::Bare(value), _) => trailing(reader, kind, value)?,
                // The 2 of `T2B` counts nothing.
                (_, None) if is_in_a_word => return None,
                (amounted, _) => amounted,
            };
            Some(reading)
        })
    })
}

/// Whether `movement` can take `amounted`, which was written as `tokens`.
pub fn has_room(
    reader: &Reader<'_>,
    tokens: Range<usize>,
    amounted: Amounted,
    movement: &Movement,
) -> bool {
    match amounted {
        // `Thrusters 95/65` and `Thrusters @ 95` are loads that lack a unit.
        Amounted::Bare(value) => {
            matches!(value, Value::Exactly(number) if number.whole().is_some())
                && !movement.has_own_work()
                && reader.tokens[tokens.start].kind != Kind::At
        }
        // `Max Pushups ?` says it twice.
        Amounted::Reps(Value::Open) if movement.is_max_effort() => true,
        _ => !amounted.is_taken_in(movement),
    }
}

/// A number before the name is reps, unless it begins a word such as `1st` or `2-for-1`.
fn leading(
    reader: &mut Reader<'_>,
    first: Kind,
    value: Value<Amount>,
    phrase: &Phrase,
) -> Option<Amounted> {
    let begins_a_word = reader.is_glued()
        && match reader.peek() {
            Kind::Dash => reader.is_glued_at(1),
            Kind::Slash => true,
            Kind::Word(Word::Other | Word::Rounds | Word::Rm | Word::A) => {
                reader.raw(reader.at..reader.at + 1).len() <= 2
            }
            _ => false,
        };
    let is_second_count = is_spelled(first) && phrase.movement.has_count();
    require(!begins_a_word && !is_second_count && value.try_map(Amount::whole).is_some())?;
    reader.eat(Word::X);
    Some(Amounted::Reps(value))
}

/// A number with no unit after the name: `Pullups ?`, `Pullups 10x`, `Pullups: 10`.
fn trailing(reader: &mut Reader<'_>, first: Kind, value: Value<Amount>) -> Option<Amounted> {
    use Kind::{At, Colon, Comma, Dash, Dot, LineEnd, Open, Pipe};
    if value == Value::Open || reader.eat(Word::X) {
        return Some(Amounted::Reps(value));
    }
    let is_last = matches!(reader.peek(), LineEnd | Comma | Open | Pipe | Dot | At);
    require(is_last && matches!(first, Kind::Number | Colon | Dash | At))?;
    Some(Amounted::Bare(value))
}

fn is_spelled(kind: Kind) -> bool {
    matches!(kind, Kind::Word(Word::Count(_) | Word::Half))
}

fn is_tie(kind: Kind) -> bool {
    use Word::{At, For, In, To, Use, With, X};
    matches!(
        kind,
        Kind::At | Kind::Dash | Kind::Slash | Kind::Word(At | With | To | For | In | X | Use)
    )
}

/// `@ 80%`, `with a 45-lb`, `w/ 95 lb`, `for 2 minutes`, `x 10`, `: 400m`, `at bodyweight`.
fn tied(reader: &mut Reader<'_>, phrase: &Phrase) -> Option<(Option<Kind>, Reading)> {
    let tie = reader.peek();
    let is_hyphen =
        matches!(tie, Kind::Dash | Kind::Slash) && reader.is_glued() && reader.is_glued_at(1);
    let may_lead = matches!(tie, Kind::At | Kind::Word(Word::X | Word::With | Word::At | Word::To));
    let is_short_with = reader.next_is("w") && reader.peek_at(1) == Kind::Slash;
    require(is_tie(tie) || tie == Kind::Colon || is_short_with)?;
    require(!is_hyphen && (may_lead || phrase.has_words()))?;
    reader.at += 1 + usize::from(is_short_with);
    reader.eat(Word::A);
    let reading = quantity::any(reader).or_else(|| quantity::bodyweight(reader))?;
    Some((Some(tie), reading))
}

/// `Max`, `Max reps of`, `Max-calorie`, and after the name `for reps` or `for calories`.
fn max_effort(reader: &mut Reader<'_>, phrase: &Phrase) -> Option<Reading> {
    let (has_for, has_max) = (reader.eat(Word::For), reader.eat(Word::Max));
    require((has_for || has_max) && !phrase.movement.has_count())?;
    reader.eat(Kind::Dash);
    let is_effort = reader.eat(Word::Effort);
    if reader.eat(Word::Calories) {
        return Some(Amounted::Calories(Value::Open).into());
    }
    let is_counted = reader.eat_any(&[Word::Reps, Word::Sets]) || reader.eat_word("number");
    let is_uncounted = ["distance", "duration", "time", "height", "load", "weight", "hold"]
        .iter()
        .any(|word| reader.next_is(word));
    let leads_the_name = has_max && !phrase.has_words() && !reader.is_done();
    require(is_counted || (leads_the_name && (is_effort || !is_uncounted)))?;
    Some(Amounted::Reps(Value::Open).into())
}
