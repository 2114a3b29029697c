//! Reads the amounts of sets again, once their movement is known.

use super::assistance::is_assistance;
use super::clause::{Clause, Header};
use super::detail::Detail;
use super::field::Field;
use super::mention::Mention;
use super::placement::{LIGHTEST_BARE_LOAD, Placed, SHORTEST_BARE_DISTANCE, place};
use super::standard::Standard;
use super::step::Exercise;
use super::swims;
use crate::english::atoms::{Atom, Atoms};
use crate::english::claim::Claim;
use crate::english::problem::Problem;
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;
use crate::lex::span::Spanned;
use crate::program::{Amount, LengthUnit, LoadUnit, Quantity, Value};

/// From here on, the second number of `Leg press 10x180` is likelier a load than reps.
pub const LIGHTEST_LOGGED_LOAD: u32 = 65;

/// Fits the clauses of `header`, which are on `page`, to its one `exercise`.
pub fn fit_sets(header: &mut Header, page: Atoms<'_>, exercise: &mut Exercise) {
    header.clauses.retain_mut(|Spanned { value, span }| {
        let written = page.of(*span).unpunctuated();
        let fits = match value {
            Clause::Each(field) => {
                exercise
                    .doubts
                    .extend(fit_amount(field, written, exercise).map(|it| span.holding(it)));
                true
            }
            Clause::Standard(standard) => {
                let fits = fit_load(standard, written, exercise);
                if standard.details.is_empty()
                    && is_assistance(standard.field, *span, exercise, page)
                {
                    standard.details.push(Detail::Assisted);
                }
                fits
            }
            _ => true,
        };
        header.remarks.extend((!fits).then(|| written.remark(Claim::Doubt(Problem::StrayNumber))));
        fits
    });
}

/// `Row 4 x 500`, `Bike 3 x 10'`. It gives back what is doubtful in the amount.
fn fit_amount(field: &mut Field, written: Atoms<'_>, exercise: &Exercise) -> Option<Problem> {
    let figure = written.rest().last().and_then(Atom::figure)?;
    let mention =
        Mention { figure, tie: None, leads: false, is_an_aside: false, implements: None, written };
    match place(mention, exercise) {
        Placed::Field(placed) => *field = placed,
        Placed::Doubtful(_, Problem::NoUnit) => return Some(Problem::NoUnit),
        _ => {}
    }
    may_be_a_load(*field, exercise).then_some(Problem::GuessedReps)
}

/// Whether a load that only a sign ties on is one for `exercise`.
///
/// `+20kg` and `-20kg` are added to the body or taken off it, but on a bar they count from another
/// day's load. The last number of `3x4x100` is a load only on a lift.
fn fit_load(standard: &mut Standard, written: Atoms<'_>, exercise: &Exercise) -> bool {
    let Field::Load(Quantity { unit, .. }) = standard.field else { return true };
    let is_a_lift = exercise.description.takes_a_load() || exercise.description.may_be_on_a_bar();
    let is_on_the_body = !is_a_lift && unit != LoadUnit::Percent;
    match written.peek() {
        _ if written.kinds().any(|it| it == Plus) => is_on_the_body,
        Dash if !written.is_glued() && written.is_glued_at(1) => {
            standard.details.push(Detail::Assisted);
            is_on_the_body
        }
        X => is_a_lift || unit != LoadUnit::Unstated,
        _ => true,
    }
}

/// Makes metres of the bare number of a repeat on `line`: `8 x 400 run`, `10 x 100 free`.
pub fn fit_repeat(line: Atoms<'_>, exercise: &mut Exercise) -> Option<()> {
    let Value::Exactly(number) = exercise.reps()? else { return None };
    let is_far = exercise.description.is_endurance() && number >= SHORTEST_BARE_DISTANCE;
    require(is_far || swims::is_surely_in_meters(number, exercise, line))?;
    let meters = Quantity::new(Amount::new(number.into())?.into(), LengthUnit::Meters);
    let [only] = &mut exercise.fields[..] else { return None };
    require(exercise.details.iter().all(|it| matches!(it.value, Detail::Target(_))))?;
    exercise.doubts.pop_if(|it| it.value == Problem::NoUnit)?;
    only.value = Field::Distance(meters);
    Some(())
}

/// Reads the reps of `set` again, now that it has been given its lift.
pub fn doubt_many_reps(set: &mut Exercise) {
    if set.fields().any(|it| may_be_a_load(it, set)) {
        set.doubts.push(set.span.holding(Problem::GuessedReps));
    }
}

/// Whether the reps of a set are so many that they may be its weight: `Squat 3x100`.
fn may_be_a_load(field: Field, exercise: &Exercise) -> bool {
    let reaches = |least| matches!(field, Field::Reps(reps) if reps.resolve(None) >= Some(least));
    let description = exercise.description;
    !exercise.has_load()
        && ((description.may_be_on_a_bar() && reaches(LIGHTEST_BARE_LOAD))
            || (description.takes_a_load() && reaches(LIGHTEST_LOGGED_LOAD)))
}
