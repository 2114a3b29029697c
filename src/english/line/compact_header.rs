//! A header in the compact form, at the start of a line of English.

use alloc::boxed::Box;

use super::amounts;
use super::amounts::{Field, Numbers};
use crate::compact;
use crate::english::page::Atoms;
use crate::english::phrasing::{CLAUSES, Reach, Says, pattern};
use crate::english::tree::{Block, Exercise};
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::*;
use crate::program::Value;

/// Takes a header that is written in the compact form.
pub fn compact_header(sentence: &mut Atoms<'_>, has_children: bool) -> Option<Block> {
    let start = *sentence;
    let is_a_clock =
        start.figure().is_some_and(|it| it.time().is_some()) && start.written().contains(':');
    let has_ladder = start.peek() == Every
        && start.peek_at(2) == Open
        && matches!(start.skipping(3).figure(), Some(Figure::List(_)));
    let is_bracketed = has_ladder
        || start.peek() == Open && (has_children || matches!(start.peek_at(1), Number | Close));
    if !(is_bracketed
        || has_children
        || (is_a_clock && start.peek_at(2) != Colon && start.rest().len() > 2))
    {
        return None;
    }
    let mut block = Block { is_compact: true, ..Block::default() };
    let strict = compact::header_of(start.source()).filter(|(header, length)| {
        let rest = sentence.places().find(|it| it.bytes().start >= start.bytes().start + length);
        let rest = rest.unwrap_or(start.skipping(start.rest().len()));
        let opens_a_step = rest.figure().is_some_and(Figure::is_bare)
            || rest.peek().is_in_a_name()
            || rest.peek() == Plus
            || rest.kinds().eq([Rest]);
        let is_whole = rest.is_done() || rest.peek() == Comment;
        let mut clause = rest;
        clause.bracketed();
        let has_clause = CLAUSES
            .take(&mut clause)
            .is_some_and(|it| it.reaches(Reach::Loop) || it.reaches(Reach::Workout));
        let fits = if is_bracketed {
            !has_clause
        } else {
            is_whole && has_children
                || is_a_clock && opens_a_step && !has_clause && header.looped.repeat.is_clocked()
        };
        fits.then(|| *sentence = rest).is_some()
    });
    match strict {
        Some((header, _)) => block.strict = Some(Box::new(header)),
        // `20:00 Main`
        None if has_children
            && is_a_clock
            && start.skipping(1).kinds().all(|it| it.is_in_a_name() || it == Number)
            && CLAUSES.take(&mut { start }).is_none()
            && start.figures().skip(1).all(|it| matches!(it, Figure::Quantity(Value::Open, _))) =>
        {
            block.header.add(
                Says::Total,
                start.figure()?.time()?.as_millis(),
                sentence.take(1).span(),
            );
        }
        None => {
            // `(3 Sets)` and `(21-15-9) 9:00` are compact, though not strict.
            let inside = sentence.attempt(|it| {
                it.bracketed()
                    .filter(|it| is_bracketed && it.is_like(pattern!("<Aside> rounds|sets?")))
            });
            let inside = inside?;
            match inside.figure()?.count() {
                Some(count) => block.header.add(Says::Rounds, count, inside.span()),
                None => {
                    let numbers = Numbers::of(inside.figure()?)
                        .filter(|_| matches!(inside.figure(), Some(Figure::List(_))));
                    let mut ladder = Exercise { span: inside.span(), ..Exercise::default() };
                    if numbers
                        .and_then(|it| amounts::put(&mut ladder, Field::Reps, &it, None).ok())
                        .is_none()
                    {
                        *sentence = start;
                        return None;
                    }
                    block.amounts = Some(Box::new(ladder));
                }
            }
        }
    }
    block.span = sentence.since(start).span();
    Some(block)
}
