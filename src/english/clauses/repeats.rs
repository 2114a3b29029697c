//! Repeats whose body is in brackets, and so may hold repeats itself: `3 x [4 x (20s on, 40s off)]`.

use super::clause::{Clause, Header, Style};
use super::field::Field;
use super::header::{self, Setting};
use super::lifts;
use super::step::StepClause;
use super::steps::{self, Standing};
use crate::english::atoms::Atoms;
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;

/// The header around a bracket, and what is inside that.
pub fn bracketed(sentence: Atoms<'_>) -> Option<(Header, Atoms<'_>)> {
    let mut reader = sentence.places().take(6).find(|it| matches!(it.peek(), Open | OpenNote))?;
    let opening = reader.since(sentence);
    let inside = reader.bracketed().filter(|it| it.peek() == Number && !opening.is_done())?;
    let listed = || steps::steps(inside, Standing::Body).map(|list| list.steps);
    let is_measured = |step: &StepClause| step.exercise().is_none_or(|it| it.has_work());
    require(
        lifts::opens_sets(inside)
            || listed().is_some_and(|it| it.len() > 1 && it.iter().all(is_measured)),
    )?;
    let counted = opening.wholly(|it| header::header(it, Setting::default()));
    let header = match counted {
        Some(header) => Some(header)
            .filter(|it| matches!(&it.clauses[..], [only] if only.value.count().is_some()))?,
        None => Header::of([opening.span().holding(Clause::Sets(fitting(opening, &listed()?)?))]),
    };

    let mut header = Header { style: Style::English, ..header };
    if !reader.unpunctuated().is_done() {
        reader.eat(Comma);
        let setting = Setting { is_after_steps: true, has_children: false };
        header = reader.wholly(|it| header::extended(it, header, setting))?;
    }
    Some((header, inside))
}

/// How many rounds of `steps` make the total of `6 miles of alternating`.
fn fitting(mut opening: Atoms<'_>, steps: &[StepClause]) -> Option<u32> {
    let total = opening.take(Field::of)?;
    opening.eat(Of);
    require(opening.eat(Alternating) && opening.is_done())?;
    let size = |field| match field {
        Field::Distance(it) => Some(it.resolve(None)?.reach()),
        Field::Timer(it) => Some(it.length()?.as_millis().into()),
        _ => None,
    };
    let round: u64 = steps.iter().map(|it| size(it.exercise()?.like(total)?)).sum::<Option<_>>()?;
    let total = size(total).filter(|it| round > 0 && it.is_multiple_of(round))?;
    u32::try_from(total / round).ok()
}
