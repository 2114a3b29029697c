//! What stands beside a movement: `(95/65 lb)`, `, 21 reps`, `(easy)`, `[a note]`.

use core::ops::Range;

use super::phrase::{self, Phrase};
use super::prose::{self, Wording};
use super::quantity::{self, Amounted};
use super::{loads, number};
use crate::program::{LoadUnit, Movement, Value};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::{Reader, require};
use crate::syntax::text;
use crate::syntax::words::Word;

/// An aside with more numbers than this is a table.
const MOST_NUMBERS: usize = 6;

/// The tokens `inside` a pair of brackets that were just taken.
pub fn bracketed(reader: &mut Reader<'_>, inside: Range<usize>, phrase: &mut Phrase) {
    match reader.raw(inside.end..inside.end + 1) {
        "]" => text::remark(&mut phrase.movement.note, &reader.text(inside)),
        "}" => {
            text::remark(&mut phrase.movement.note, &reader.text(inside.start - 1..inside.end + 1))
        }
        _ if may_hold_quantities(reader.kinds(inside.clone())) => {
            reader.within(inside, |reader| quantities(reader, phrase));
        }
        _ => remark(reader, inside, phrase),
    }
}

fn may_hold_quantities(mut kinds: impl Iterator<Item = Kind> + Clone) -> bool {
    let is_quantity = |kind| {
        quantity::may_start(kind)
            || matches!(kind, Kind::Word(Word::Weight(_) | Word::Body | Word::Max))
    };
    kinds.clone().any(is_quantity)
        && kinds.clone().filter(|&kind| kind == Kind::Number).count() <= MOST_NUMBERS
        && kinds.all(|kind| kind != Kind::Open)
}

fn quantities(reader: &mut Reader<'_>, phrase: &mut Phrase) {
    reader.attempt(|reader| by_division(reader, phrase));
    while !reader.is_done() {
        if !qualifier(reader, phrase) {
            let start = reader.at;
            reader.skip_while(|kind| kind != Kind::Comma);
            remark(reader, start..reader.at, phrase);
        }
        reader.eat(Kind::Comma);
    }
}

/// `M: 95 lb, W: 65 lb`
fn by_division(reader: &mut Reader<'_>, phrase: &mut Phrase) -> Option<()> {
    require(matches!(reader.peek(), Kind::Word(Word::Men | Word::Women | Word::M)))?;
    let [first, second] = &loads::loads(reader)?[..] else { return None };
    let pair = first.paired_with(second)?.amounted;
    require(!pair.is_taken_in(&phrase.movement))?;
    pair.put(&mut phrase.movement).ok()
}

/// Takes a stretch that only adds quantities or manner to `phrase`, such as `1.5 pood` or
/// `left arm`, up to the next comma.
pub fn qualifier(reader: &mut Reader<'_>, phrase: &mut Phrase) -> bool {
    let start = reader.at;
    let movement = &mut phrase.movement;
    if reader.attempt(|reader| harmless_count(reader, movement)).is_some() {
        text::remark(&mut movement.note, &reader.text(start..reader.at));
        return true;
    }
    let Some(extra) = reader.attempt(|reader| addition(reader, movement)) else { return false };
    let adds = extra.movement;
    if movement.load.is_some() && adds.load.is_some() {
        text::remark(&mut movement.note, &reader.text(start..reader.at));
    } else {
        text::remark(&mut movement.note, &adds.name);
        text::remark(&mut movement.note, adds.note.as_deref().unwrap_or_default());
    }
    movement.timer = movement.timer.or(adds.timer);
    movement.reps = movement.reps.or(adds.reps);
    movement.calories = movement.calories.or(adds.calories);
    movement.distance = movement.distance.or(adds.distance);
    movement.load = movement.load.or(adds.load);
    movement.height = movement.height.or(adds.height);
    phrase.is_measured |= extra.is_measured;
    if adds.distance.is_some() {
        phrase.raise_feet();
    }
    true
}

/// A phrase that is no movement itself, and says nothing that `movement` says already.
fn addition(reader: &mut Reader<'_>, movement: &Movement) -> Option<Phrase> {
    let (start, is_bracketed) = (reader.at, reader.previous() == Kind::Open);
    let extra = reader.attempt(lone_bodyweight).unwrap_or_else(|| phrase::phrase(reader));
    let (adds, wording) = (&extra.movement, &extra.wording);
    require(reader.at > start && matches!(reader.peek(), Kind::Comma | Kind::LineEnd | Kind::Dot))?;
    require(
        !extra.has_stray_number && !extra.is_literal && !wording.schedules && !wording.has_team,
    )?;
    require(extra.variants.is_empty() && fits(movement, adds))?;

    // The number of `Thrusters (95)` may be anything, as that of `(21 reps)` may not.
    let says_reps = |kind| matches!(kind, Kind::Word(Word::Reps | Word::X | Word::Max));
    require(adds.reps.is_none() || reader.kinds(start..reader.at).any(says_reps))?;

    // `(45 lb plate overhead)` describes what is lifted, as `85% of broad jump` does not.
    let weighs = adds.height.is_some() || adds.load.is_some_and(|it| it.unit != LoadUnit::Percent);
    let is_equipment = weighs
        && !adds.has_own_work()
        && wording.count <= 3
        && (!wording.names_a_movement || (is_bracketed && wording.gear.is_some()));
    (is_equipment || !(wording.has_substance || wording.is_known())).then_some(extra)
}

fn lone_bodyweight(reader: &mut Reader<'_>) -> Option<Phrase> {
    let mut phrase = Phrase::default();
    quantity::bodyweight(reader)?.first.put(&mut phrase.movement).ok()?;
    Some(phrase)
}

fn fits(has: &Movement, adds: &Movement) -> bool {
    let counts = |it: &Movement| it.reps.is_some() || it.calories.is_some();
    let clashes = (counts(adds) && counts(has))
        || (adds.timer.is_some() && has.has_own_work())
        || (adds.distance.is_some() && has.distance.is_some())
        || (adds.height.is_some() && has.height.is_some());
    !clashes
        && has
            .load
            .zip(adds.load)
            .is_none_or(|(first, second)| quantity::is_conversion(first, second))
}

/// A number that leaves the step as it is: `7 each arm` of 14 reps, or `4-count`.
fn harmless_count(reader: &mut Reader<'_>, movement: &Movement) -> Option<()> {
    let count = number::whole(reader)?;
    reader.eat(Word::Reps);
    let is_half = movement.reps == Some(Value::Exactly(count * 2));
    if is_half && (reader.eat(Word::Each) || reader.eat(Kind::Slash)) {
        reader.eat(Word::Limb);
    } else {
        reader.eat(Kind::Dash);
        require(reader.eat_word("count"))?;
    }
    require(matches!(reader.peek(), Kind::Comma | Kind::LineEnd))
}

/// Keeps `tokens` as a note on the movement, with a warning if they may change it.
pub fn remark(reader: &mut Reader<'_>, tokens: Range<usize>, phrase: &mut Phrase) {
    let note = prose::note(reader, tokens, Problem::Aside);
    text::remark(&mut phrase.movement.note, &note);
}

/// Words after a complete movement. In `Row 500m and burpees`, they are more work.
pub fn tail(reader: &mut Reader<'_>, tokens: Range<usize>, phrase: &mut Phrase) {
    let adds_on = matches!(
        reader.tokens[tokens.start].kind,
        Kind::Word(Word::And | Word::Move(_)) | Kind::Plus
    );
    if adds_on && Wording::of(reader.kinds(tokens.clone())).names_a_movement {
        reader.flag(tokens.clone(), Problem::Aside);
    }
    remark(reader, tokens, phrase);
}

/// Keeps a quantity that has no place in the movement as a note.
pub fn surplus(
    reader: &mut Reader<'_>,
    tokens: Range<usize>,
    extra: Amounted,
    phrase: &mut Phrase,
) {
    let is_conversion = matches!((phrase.movement.load, extra),
        (Some(first), Amounted::Load(second)) if quantity::is_conversion(first, second));
    if !is_conversion {
        phrase.has_stray_number = true;
        reader.flag(tokens.clone(), Problem::StrayNumber);
    }
    text::remark(&mut phrase.movement.note, reader.text(tokens).trim_start_matches(['/', ' ']));
}
