//! Pace, effort and tempo. They describe a step, and are never its timer, distance, load or reps.

use crate::program::LoadUnit;
use crate::syntax::atoms::{Atoms, Figure, Unit};
use crate::syntax::kind::Kind::*;
use crate::syntax::reader::require;

/// Takes one target: `@ 5k pace`, `at 8:00/mi`, `80% effort`, `RPE 7-8`.
pub fn target(reader: &mut Atoms<'_>) -> Option<()> {
    require(reader.kinds().take(6).any(|kind| matches!(kind, Gauge | At | Effort)))?;
    reader.attempt(|reader| {
        reader.eat(Or);
        let is_tied = reader.eat(At);
        reader
            .attempt(gauge_and_value)
            .or_else(|| reader.attempt(|it| value_and_gauge(it, is_tied)))
    })
}

/// `RPE 7`, `zone 2`, `tempo 31X1`
fn gauge_and_value(reader: &mut Atoms<'_>) -> Option<()> {
    reader.need(Gauge)?;
    reader.eat(Colon);
    let is_a_value = |it: &Figure| it.is_bare() || matches!(it, Figure::List(_));
    reader.take(|figure| require(is_a_value(figure)))?;
    if reader.eat_glued(X) {
        reader.eat_glued(Number);
    }
    // The 5 of `Tempo 5 back squats` is their reps.
    require(!matches!(reader.peek(), Other | Manner))
}

/// `5k pace`, `@ 1:30`, `@ marathon pace`, `80% effort`, `200 watts`
fn value_and_gauge(reader: &mut Atoms<'_>, is_tied: bool) -> Option<()> {
    // With no tie, the `5k` that opens `5k pace run` may be how far to go.
    let may_be_a_pace = is_tied || reader.previous().is_word() || reader.previous() == Open;
    match reader.bump()?.figure() {
        Some(Figure::Quantity(_, Unit::Load(LoadUnit::Percent))) => {
            reader.need_any(&[Effort, Gauge])
        }
        _ if !may_be_a_pace => None,
        Some(Figure::Timer(_) | Figure::Window(_)) => {
            let is_per_length = reader.attempt(per_length).is_some();
            require(reader.eat_word("pace") || is_per_length || is_tied)
        }
        Some(Figure::Quantity(_, Unit::None)) => {
            require(!reader.next_is("tempo") && reader.peek_at(1) != Number)?;
            reader.need(Gauge)
        }
        Some(_) => require(reader.eat_word("pace")),
        None => require(is_tied && reader.eat_word("pace")),
    }
}

/// `/mi`, `per km`, `/500m`
fn per_length(reader: &mut Atoms<'_>) -> Option<()> {
    reader.need_any(&[Slash, Each])?;
    let is_a_length = matches!(reader.peek(), Length(_))
        || reader.next_is("k")
        || matches!(reader.figure(), Some(Figure::Quantity(_, Unit::M)));
    require(is_a_length && reader.bump().is_some())
}
