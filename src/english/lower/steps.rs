//! Makes a statement of one step, with its options and the movements that are joined to it.

use alloc::string::String;
use alloc::vec::Vec;

use super::header::Around;
use crate::compact::formats;
use crate::english::ledger::{Claim, Ledger};
use crate::english::problem::Problem;
use crate::english::tree::{Exercise, Link};
use crate::lex::figures::Joint;
use crate::lex::kind::Kind;
use crate::lex::span::Span;
use crate::lex::text;
use crate::program::{LoadUnit, Millis, Movement, Rest, Statement, Timer, Work, limits};
use crate::reading::Mistake;

/// Adds `step` to `statements`.
pub fn add(
    ledger: &mut Ledger<'_>,
    statements: &mut Vec<Statement>,
    step: Exercise,
    around: Around,
) {
    if !around.has_rounds
        && step.list_length().is_some()
        && !step.is_rest
        && step.joint != Some(Joint::Arrow)
    {
        ledger.report(step.span, Problem::ListLength);
    }
    let is_a_single = around.is_english && !around.has_reps && step.known.takes_a_load();
    let (span, link, is_literal, is_tiebreak) =
        (step.span, step.link, step.is_literal, step.is_tiebreak);
    let (mut notes, origin) =
        (ledger.notes_before(span), ledger.origin(own_words(ledger, &step, around)));
    if step.is_rest {
        ledger.claim(span, Claim::Field);
        let timer = step.movement.timer.unwrap_or(Timer::CountUp(None));
        notes.extend(step.movement.note);
        return statements.extend(
            (timer.length() != Some(Millis::ZERO)).then(|| Rest { timer, notes, origin }.into()),
        );
    }
    let Some(movement) = movement(ledger, step, around.has_reps) else { return };
    let is_for_each_side = movement.each_side
        && movement.timer.is_some()
        && (!movement.has_count() || movement.is_max_effort())
        && !is_literal;
    if link == Link::Option && matches!(statements.last(), Some(Statement::Loop(_))) {
        ledger.report(span, Problem::Alternative);
    }
    match (link, statements.last_mut()) {
        (Link::Option, Some(Statement::Work(above)))
            if above.movements.len() == 1 || !movement.is_timed() =>
        {
            above.notes.append(&mut notes);
            above.origin = above.origin.and(origin);
            let last = above.movements.len() - 1;
            offer(&mut above.movements[last], movement, is_literal);
            if above.movements[last].alternatives.len() == limits::WIDTH {
                ledger.report(span, Mistake::TooWide);
            }
        }
        (Link::Joined, Some(Statement::Work(above)))
            if !movement.is_timed() && !above.movements[0].is_timed() =>
        {
            above.notes.append(&mut notes);
            above.origin = above.origin.and(origin);
            above.movements.push(movement);
            above
                .movements
                .iter_mut()
                .filter(|it| is_a_single && !it.has_own_work())
                .for_each(|it| it.reps = Some(1.into()));
            if above.movements.len() == limits::WIDTH + 1 {
                ledger.report(span, Mistake::TooWide);
            }
        }
        _ if is_for_each_side
            && link != Link::Option
            && !ledger
                .page
                .atoms
                .get(span.range().end)
                .is_some_and(|it| matches!(it.kind, Kind::Or | Kind::Pipe)) =>
        {
            for side in ["first side", "second side"] {
                let mut note = movement.note.clone().unwrap_or_default();
                text::append(&mut note, "; ", side);
                let own = Movement { each_side: false, note: Some(note), ..movement.clone() };
                statements.push(
                    Work {
                        notes: core::mem::take(&mut notes),
                        origin,
                        ..Work::new(Vec::from([own]))
                    }
                    .into(),
                );
            }
        }
        _ => statements.push(
            Work { notes, tiebreak: is_tiebreak, origin, ..Work::new(Vec::from([movement])) }
                .into(),
        ),
    }
}

/// The span of `step`, less any header that opens it, as in `3 rounds of 400m run`.
fn own_words(ledger: &Ledger<'_>, step: &Exercise, around: Around) -> Span {
    let (start, end) = (step.span.range().start, step.span.range().end);
    if !(start + 1..=step.name_span.range().start.min(end)).contains(&around.header_end) {
        return step.span;
    }
    let mut words = ledger.page.read(Span::new(around.header_end..end));
    words.skip_while(|it| it == Kind::Of || it.is_punctuation());
    words.span()
}

/// The movement of `step`, unless it has neither a name nor an amount.
pub fn movement(ledger: &mut Ledger<'_>, step: Exercise, has_reps: bool) -> Option<Movement> {
    ledger.claim(step.name_span, Claim::Name);
    ledger.claim(step.span, Claim::Field);
    let (is_nameless, mut movement) = (step.is_nameless(), step.movement);
    if step.takes_remaining {
        ledger.report(step.span, Problem::NoClock);
    } else if is_nameless
        && (movement.reps.is_some() || movement.timer.is_none())
        && movement.distance.is_none()
    {
        ledger.report(step.span, Problem::NoName);
    } else if step.needs_work && !has_reps && !movement.has_own_work() && step.link == Link::None {
        ledger.report(step.span, Problem::NoAmount);
    }
    if let Some((load, unit)) = movement
        .load
        .as_mut()
        .filter(|it| it.unit == LoadUnit::Unstated)
        .zip(ledger.page.glossary.unit)
    {
        load.unit = unit.into();
    }
    let is_a_share = movement.load.is_some_and(|it| it.unit == LoadUnit::Percent);
    movement
        .loading
        .take_if(|it| is_a_share != it.percent_of.is_some() || it.assisted && it.implements > 1);
    movement.note.take_if(|it: &mut String| it.is_empty());
    (!movement.name.is_empty() || movement.has_quantity()).then_some(movement)
}

/// Adds `option` to the choice that `first` opens. Amounts that only one has hold for both.
fn offer(first: &mut Movement, option: Movement, is_literal: bool) {
    let mut options = core::mem::take(&mut first.alternatives);
    options.insert(0, core::mem::take(first));
    let is_timed_last = !options[0].has_own_work() && option.is_only_timed();
    options[0].timer = options[0].timer.or(option.timer.filter(|_| is_timed_last && !is_literal));
    options.push(option);
    if !is_literal && options.len() <= limits::WIDTH {
        formats::share_work(&mut options);
    }
    *first = Movement { alternatives: options.split_off(1), ..options.remove(0) };
}
