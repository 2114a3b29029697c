//! Repeats as runners and swimmers write them: after a warm-up, or after the name of the sport.

use core::mem;

use super::field::Field;
use super::line::{LineKind, Surroundings};
use super::step::Exercise;
use super::steps::{self, Standing};
use super::{header_line, lifts, phrase};
use crate::catalogue;
use crate::english::atoms::{Atoms, LONGEST_NAME};
use crate::english::claim::{Claim, Remark};
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;

/// The movements that are only a way of doing a sport.
const MANNERS: &[&str] = &["sprint", "stride", "backstroke", "breaststroke"];

/// `Run 6 x 200m strides`, `Swim 8 x 50m free on 1:00`: the sport, and then its repeats.
pub fn named_first(line: Atoms<'_>, around: Surroundings) -> Option<LineKind> {
    let mut reader = line;
    reader.bump();
    require(line.peek() == Other && lifts::opens_sets(reader))?;
    let (sport, description) = (reader.since(line), catalogue::describe(line.written()));
    require(description.is_exact && description.is_endurance())?;
    let LineKind::Header(mut header, mut steps) = header_line::header_first(reader, around)? else {
        return None;
    };
    let has_more = steps.len() > 1;
    let first = steps.first_mut()?.options_mut().first_mut()?;
    let is_of_it = first.description.entry.is_none_or(|it| MANNERS.contains(&it.id()));
    require(is_of_it && first.fields().any(is_a_length) && (has_more || !first.name.is_empty()))?;

    let manner = mem::replace(&mut first.name, sport.name());
    first.remarks.push(Remark { span: first.name_span, text: manner, claim: Claim::Name });
    first.description = description;
    header.remarks.push(Remark::unshown(sport.span(), Claim::Name));
    Some(LineKind::Header(header, steps))
}

fn is_a_length(field: Field) -> bool {
    matches!(field, Field::Distance(_) | Field::Timer(_))
}

/// Whether `4 x 400m` or `3 x 10 min` comes next.
pub fn opens_repeats(mut reader: Atoms<'_>) -> bool {
    reader.count().is_some() && reader.eat(X) && reader.take(Field::of).is_some_and(is_a_length)
}

/// Whether all up to the first comma is a warm-up: `2 mi easy`, `800m jog`.
pub fn opens_with_warm_up(mut reader: Atoms<'_>) -> bool {
    let is_easy = phrase::is_easy(reader);
    let is_one = |it: &Exercise| {
        let warms_up = it.names_only_an_effort() || it.name.to_ascii_lowercase().contains("warm");
        it.fields().any(is_a_length) && (is_easy || warms_up)
    };
    let start = reader.at();
    let first = reader.take_until(|it| it.peek() == Comma || it.at() > start + LONGEST_NAME);
    reader.peek() == Comma
        && steps::steps(first, Standing::Line).is_some_and(|list| list.exercises().any(is_one))
}

/// Whether `10 min cool down` or `1 mi easy CD` comes next.
pub fn opens_cool_down(reader: Atoms<'_>) -> bool {
    let names_it = |it: Atoms<'_>| {
        let word = it.written().to_ascii_lowercase();
        word == "cd"
            || word.starts_with("cool")
            || (word.starts_with("warm") && word.ends_with("down"))
    };
    reader.places().take(LONGEST_NAME).take_while(|it| it.peek() != Comma).any(names_it)
}
