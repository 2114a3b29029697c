//! Sets as a lifter logs them, with the load first or last: `225x5`, `70% x 2 x 3`, `5 x 315lb`.

use alloc::vec::Vec;

use super::clause::{Clause, Header, Style};
use super::counts::MOST_SETS;
use super::field::Field;
use super::header::{self, Setting};
use super::line::{LineKind, Surroundings};
use super::sets::LIGHTEST_LOGGED_LOAD;
use super::standard::Standard;
use super::step::{Exercise, StepClause};
use super::steps::{self, Standing};
use crate::catalogue::Loading;
use crate::english::atoms::Atoms;
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;
use crate::lex::span::Spanned;
use crate::program::{Goal, LoadUnit, Quantity, Value};

/// A lift's name has no more atoms than this, with its asides.
const LONGEST_LIFT: usize = 16;

/// One group of sets, after the name of its lift if that is on this line.
pub fn logged_sets(line: Atoms<'_>, _: Surroundings) -> Option<LineKind> {
    let may_begin =
        |it: &Atoms<'_>| it.peek_at(1) == X || matches!(it.figure(), Some(Figure::TwoWeights(..)));
    let mut reader = line.places().take(LONGEST_LIFT).find(may_begin)?;
    let name = reader.since(line).trimmed(|it| it.is_punctuation() || it == At);
    let mut lift = match name.is_done() {
        true => Exercise::default(),
        false => StepClause::only(&steps::steps(name, Standing::Line)?.steps)?.clone(),
    };
    let description = lift.description;
    let is_weighed = reader.figure().is_some_and(|it| !it.is_bare());
    require(lift.fields.is_empty() && !lift.is_literal)?;
    require(
        description.loading() != Some(Loading::Unloaded)
            || (is_weighed && !description.is_endurance()),
    )?;
    let Spanned { value: (load, reps), span } =
        reader.spanned(load_by_reps).or_else(|| reader.spanned(|it| reps_by_load(it, &lift)))?;
    lift.span = reader.since(line).span();
    lift.fields.extend([span.holding(reps), span.holding(load.field)]);
    lift.details.extend(load.details.into_iter().map(|it| span.holding(it)));

    let sets = reader.spanned(|it| {
        it.need(X)?;
        let sets = it.count()?;
        it.eat(Sets);
        Some(Clause::Sets(sets))
    });
    let goal = span.holding(Clause::Goal(Goal::Load));
    let mut header = Header { style: Style::Sets, ..Header::of([sets.unwrap_or(goal)]) };
    if !reader.unpunctuated().is_done() {
        reader.eat(Comma);
        let setting = Setting { is_after_steps: true, has_children: false };
        header = reader.wholly(|it| header::extended(it, header, setting))?;
    }
    Some(LineKind::Header(header, Vec::from([lift.into()])))
}

/// `225x5`, `70% x 5+`. A bare load is above any count of sets.
fn load_by_reps(reader: &mut Atoms<'_>) -> Option<(Standard, Field)> {
    let is_heavy = |it: &Figure| matches!(it, Figure::Quantity(it, _) if it.resolve(None) > Some((MOST_SETS as u16).into()));
    let is_expected = reader.previous() == At || reader.figure().is_some_and(is_heavy);
    let load = Standard::load(reader, is_expected)?;
    reader.need(X)?;
    if reader.eat_any(&[Max, Amrap]) {
        reader.eat(Reps);
        return Some((load, Field::Reps(Value::Open)));
    }
    let reps = reader.take(Field::of).filter(|it| matches!(it, Field::Reps(_)))?;
    Some((load, reps))
}

/// `5 x 315lb`, `3x80%`, `5x135`. Of a weight in each hand, the `2x` is no reps.
fn reps_by_load(reader: &mut Atoms<'_>, lift: &Exercise) -> Option<(Standard, Field)> {
    let is_on_a_bar = lift.description.may_be_on_a_bar();
    if let Some(&Figure::TwoWeights(value, unit)) = reader.figure() {
        require(is_on_a_bar && reader.bump().is_some())?;
        return Some((
            Standard::new(Field::Load(Quantity::new(value, unit))),
            Field::Reps(2.into()),
        ));
    }
    let reps = reader.take(Field::of).filter(|it| matches!(it, Field::Reps(_)))?;
    reader.need(X)?;
    // Nobody does a set of 135 thrusters, though some do one of 100.
    let is_heavy =
        |it: &Figure| it.count().is_some_and(|it| it >= LIGHTEST_LOGGED_LOAD && it != 100);
    let is_expected =
        is_on_a_bar && lift.description.takes_a_load() && reader.figure().is_some_and(is_heavy);
    let load = Standard::load(reader, is_expected)?;
    let is_a_share = matches!(load.field, Field::Load(it) if it.unit == LoadUnit::Percent);
    (is_on_a_bar || is_a_share || reps != Field::Reps(1.into())).then_some((load, reps))
}

/// Whether a group of sets or of repeats comes next, and names nothing before it.
pub fn opens_sets(mut reader: Atoms<'_>) -> bool {
    let is_counted = reader.take(|it| Field::of(it).or(Field::load(it))).is_some();
    let is_by = reader.eat(X) && matches!(reader.peek(), Number | Max | Amrap | Open);
    is_counted
        && (is_by || (reader.eat(At) && reader.peek() == Number) || reader.eat_all(&[Sets, Of]))
}
