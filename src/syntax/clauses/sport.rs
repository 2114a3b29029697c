//! Repeats as runners and swimmers write them: after a warm-up, or after the name of the sport.

use core::mem;

use super::field::Field;
use super::line::{LineKind, Surroundings};
use super::steps::{self, Standing};
use super::{header_line, lifts};
use crate::catalogue::{self, Dimension};
use crate::syntax::atoms::{Atoms, LONGEST_NAME};
use crate::syntax::claim::{Claim, Remark};
use crate::syntax::kind::Kind::*;
use crate::syntax::reader::require;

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
    let is_of_it = !first.description.is_known() || first.description.takes(Dimension::Distance);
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

/// Whether all up to the first comma is a distance or a time to do: `2 mi easy`.
pub fn opens_with_length(mut reader: Atoms<'_>) -> bool {
    let start = reader.at();
    let first = reader.take_until(|it| it.peek() == Comma || it.at() > start + LONGEST_NAME);
    reader.peek() == Comma
        && steps::steps(first, Standing::Line)
            .is_some_and(|list| list.exercises().any(|it| it.fields().any(is_a_length)))
}

/// Whether `10 min cool down` or `1 mi easy CD` comes next.
pub fn opens_cool_down(reader: Atoms<'_>) -> bool {
    let names_it = |it: Atoms<'_>| {
        it.next_is("cd") || it.written().get(..4).is_some_and(|it| it.eq_ignore_ascii_case("cool"))
    };
    reader.places().take(4).take_while(|it| it.peek() != Comma).any(names_it)
}
