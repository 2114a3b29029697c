//! Warns where the words taken as a step's name may be a typo or no movement, as in `1:00 Pause`.

use super::asides;
use super::piece::Piece;
use crate::english::phrasing::{Reach, pattern};
use crate::english::problem::Problem;
use crate::lex::kind::Kind::*;
use crate::lex::span::Spanned;

/// What is doubtful in the name of `piece`, which is one of so many that are `named` in its sentence.
pub fn doubts(
    piece: &Piece<'_>,
    follows_a_step: bool,
    named: usize,
) -> impl Iterator<Item = Spanned<Problem>> {
    let (name, known) = (piece.sentence.of(piece.name_span), piece.known);
    let (length, is_sets) = (name.rest().len(), piece.sentence.has(X));
    let is_unknown = !known.is_known() && !name.has(Drill);
    let is_counted = piece.has_work() || !piece.mentions.is_empty();
    let is_late = follows_a_step
        && is_unknown
        && !known.is_only_an_effort
        && !name.has(Section)
        && !name.source().ends_with(['s', 'S']);
    let has_small_words = || name.kinds().any(|it| matches!(it, The | A | In | For | Small));
    let is_wordy = !known.is_plain
        && !is_sets
        && (name.has(Verb) || length > 5 || length > 3 && has_small_words());
    // Such words say how or when something is done: `4 time`, `1:00 Pause`, `3R`.
    let is_a_term = is_unknown
        && name.places().all(|it| {
            matches!(it.peek(), Term | Section | Small | Work) || it.written().len() == 1
        })
        && !name.has_like(pattern!(
            "warmup|cooldown|trial|recovery|jog|practice|activity|active|efforts"
        ))
        && !name.has_like(pattern!("pace|css|tempo|hold|shuttle|mobility|prep|core|skill"));
    let is_wordy =
        is_wordy || follows_a_step && length > 1 && (name.peek() == Verb || name.is_one_of("pace"));
    // `with two kettlebells`, `Hold 2k pace`
    let is_a_detail = follows_a_step
        && known.named_equipment.is_some()
        && piece.is_unnamed()
        && piece.joint == Some(With)
        || name.is_like(pattern!("hold")) && piece.clauses.reaches(Reach::Target);
    let is_guessed = length > 0
        && !name.has(Literal)
        && (piece.has_work() && is_late
            || is_counted && (is_wordy || is_a_detail)
            || is_a_term && (is_counted || named > 1));
    let is_run_on = length > 1
        && name.kinds().any(|it| matches!(it, Colon | Literal | Month | Weekday))
        && !(known.is_known() && is_sets);
    let is_run_on = is_run_on
        || name.source().starts_with("e.g")
        || piece.sentence.opens_like(pattern!("x <Times> ="));
    let is_misspelt = !known.is_exact && asides::has_a_typo(name);
    [
        (is_misspelt, piece.name_span.holding(Problem::Misspelt)),
        (is_run_on, piece.name_span.holding(Problem::GuessedStep)),
        (is_guessed, piece.span.holding(Problem::GuessedStep)),
    ]
    .into_iter()
    .filter_map(|(is_so, doubt)| is_so.then_some(doubt))
}
