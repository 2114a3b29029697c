//! What stands beside a movement: `(95/65 lb)`, `, 21 reps`, `(easy)`, `[a note]`.

use core::ops::Range;

use super::phrase::{self, Phrase};
use super::quantity::{self, Amounted};
use super::{number, prose};
use crate::program::{Movement, Value};
use crate::syntax::diagnostic::Problem;
use crate::syntax::lexer::Kind;
use crate::syntax::reader::Reader;
use crate::syntax::text;
use crate::syntax::words::Word;

/// The tokens `inside` a pair of brackets that were just taken.
pub fn bracketed(reader: &mut Reader<'_>, inside: Range<usize>, phrase: &mut Phrase) {
    if reader.tokens[inside.end].kind == Kind::CloseNote {
        let is_property = reader.raw(inside.end..inside.end + 1) == "}";
        let shown = if is_property { inside.start - 1..inside.end + 1 } else { inside };
        return text::remark(&mut phrase.movement.note, &reader.text(shown));
    }
    let has_quantity = reader.kinds(inside.clone()).any(|kind| {
        quantity::may_start(kind)
            || matches!(kind, Kind::Word(Word::Weight(_) | Word::Body | Word::Max))
    });
    let is_flat = reader.kinds(inside.clone()).all(|kind| kind != Kind::Open);
    let is_list = reader.kinds(inside.clone()).filter(|&kind| kind == Kind::Number).count() > 6;
    if !has_quantity || !is_flat || is_list {
        return remark(reader, inside, phrase);
    }
    reader.within(inside, |reader| {
        while !reader.is_done() {
            if !qualifier(reader, phrase) {
                let start = reader.at;
                reader.skip_while(|kind| kind != Kind::Comma);
                remark(reader, start..reader.at, phrase);
            }
            reader.eat(Kind::Comma);
        }
    });
}

/// Takes a stretch that only adds quantities or manner to `phrase`, such as `1.5 pood` or
/// `left arm`, up to the next comma.
pub fn qualifier(reader: &mut Reader<'_>, phrase: &mut Phrase) -> bool {
    let start = reader.at;
    if reader.attempt(|reader| harmless_count(reader, &phrase.movement)).is_some() {
        text::remark(&mut phrase.movement.note, &reader.text(start..reader.at));
        return true;
    }
    let extra = reader.attempt(|reader| {
        let extra = reader.attempt(lone_bodyweight).unwrap_or_else(|| phrase::phrase(reader));
        let (has, adds) = (&phrase.movement, &extra.movement);
        let is_weight_only = (adds.load.is_some() || adds.height.is_some()) && !adds.has_own_work();
        let is_a_name = extra.wording.has_substance || extra.wording.is_known();
        let is_bare_count = adds.reps.is_some_and(|reps| reps != Value::Open)
            && !reader
                .kinds(start..reader.at)
                .any(|kind| matches!(kind, Kind::Word(Word::Reps | Word::X)));
        let is_clear =
            !(extra.has_stray_number || extra.is_literal || extra.is_prose() || is_bare_count);
        let is_whole =
            matches!(reader.peek(), Kind::Comma | Kind::LineEnd | Kind::Dot) && reader.at > start;
        let is_percentage =
            adds.load.is_some_and(|it| it.unit == crate::program::LoadUnit::Percent);
        let is_equipment = is_weight_only
            && (extra.wording.count <= 3 && !is_percentage)
            && (!extra.wording.names_a_movement
                || extra.wording.gear.is_some()
                    && phrase.movement.has_own_work()
                    && reader.tokens[start - 1].kind == Kind::Open);
        (is_clear
            && is_whole
            && (!is_a_name || is_equipment)
            && fits(has, adds)
            && extra.variants.is_empty())
        .then_some(extra)
    });
    let Some(Phrase { movement: extra, is_measured, .. }) = extra else { return false };
    let movement = &mut phrase.movement;
    let is_conversion = movement.load.is_some() && extra.load.is_some();
    movement.timer = movement.timer.or(extra.timer);
    movement.reps = movement.reps.or(extra.reps);
    movement.calories = movement.calories.or(extra.calories);
    movement.distance = movement.distance.or(extra.distance);
    movement.load = movement.load.or(extra.load);
    movement.height = movement.height.or(extra.height);
    if is_conversion {
        text::remark(&mut movement.note, &reader.text(start..reader.at));
    } else {
        text::remark(&mut movement.note, &extra.name);
        text::remark(&mut movement.note, extra.note.as_deref().unwrap_or_default());
    }
    phrase.is_measured |= is_measured;
    if extra.distance.is_some() {
        phrase::raise_feet(phrase);
    }
    true
}

fn lone_bodyweight(reader: &mut Reader<'_>) -> Option<Phrase> {
    let mut phrase = Phrase::default();
    quantity::bodyweight(reader)?.first.put(&mut phrase.movement).ok()?;
    Some(phrase)
}

/// Whether `adds` says nothing that `has` says already.
fn fits(has: &Movement, adds: &Movement) -> bool {
    let repeats_load = match (has.load, adds.load) {
        (Some(first), Some(second)) => !quantity::is_conversion(first, second),
        _ => false,
    };
    let repeats_work = ((adds.reps.is_some() || adds.calories.is_some())
        && (has.reps.is_some() || has.calories.is_some()))
        || (adds.timer.is_some() && has.has_own_work())
        || (adds.distance.is_some() && has.distance.is_some());
    !(repeats_load || repeats_work || (has.height.is_some() && adds.height.is_some()))
}

/// A number that leaves the step as it is: `7 each arm` of 14 reps, or `4-count`.
fn harmless_count(reader: &mut Reader<'_>, movement: &Movement) -> Option<()> {
    let count = number::whole(reader)?;
    reader.eat(Word::Reps);
    let is_half = movement.reps == Some(Value::Exactly(count * 2))
        && (reader.eat(Word::Each) || reader.eat(Kind::Slash));
    if is_half {
        reader.eat(Word::Limb);
    } else {
        reader.eat(Kind::Dash);
        (!reader.is_done() && reader.bump().eq_ignore_ascii_case("count")).then_some(())?;
    }
    matches!(reader.peek(), Kind::Comma | Kind::LineEnd).then_some(())
}

/// Keeps `tokens` as a note on the movement, with a warning if they may change it.
pub fn remark(reader: &mut Reader<'_>, tokens: Range<usize>, phrase: &mut Phrase) {
    let note = prose::note(reader, tokens, Problem::Aside);
    text::remark(&mut phrase.movement.note, &note);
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
    let note = reader.text(tokens);
    text::remark(&mut phrase.movement.note, note.trim_start_matches(['/', ' ']));
}
