//! Assistance that is said in words, and not by a minus sign.

use super::detail::Detail;
use super::field::Field;
use super::step::Exercise;
use crate::english::atoms::Atoms;
use crate::lex::span::Span;
use crate::program::LoadUnit;

/// Makes assistance of the load of `exercise`, if its `words` say that it is.
pub fn mark(exercise: &mut Exercise, words: Atoms<'_>) {
    let load = exercise.fields.iter().find(|it| is_assistance(it.value, it.span, exercise, words));
    let is_plain = |it: &Detail| !matches!(it, Detail::Assisted | Detail::TwoImplements);
    if let Some(load) = load.filter(|_| exercise.details.iter().all(|it| is_plain(&it.value))) {
        exercise.details.push(load.span.holding(Detail::Assisted));
    }
}

/// `assisted dips 20kg`, `dips (20kg assistance)`. The `field` is at `span`, among `words`.
pub fn is_assistance(field: Field, span: Span, exercise: &Exercise, words: Atoms<'_>) -> bool {
    let is_a_weight = matches!(field, Field::Load(it) if !matches!(it.unit, LoadUnit::Percent | LoadUnit::Bodyweight));
    let is_named_so = || {
        let mut name = exercise.name.split([' ', '-']);
        let is_denied = |it: &str| it.eq_ignore_ascii_case("non");
        !name.clone().any(is_denied) && name.any(|it| it.eq_ignore_ascii_case("assisted"))
    };
    let is_followed_so = || {
        let mut after = words;
        after.advance(span.range().end.saturating_sub(words.at()));
        after.eat_word("of");
        ["assist", "assisted", "assistance"].iter().any(|word| after.next_is(word))
    };
    is_a_weight
        && !exercise.is_literal
        && !exercise.description.takes_a_load()
        && (is_named_so() || is_followed_so())
}
