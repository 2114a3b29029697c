//! The kinds of prose that leave a workout as it is, each known by how it opens.
//!
//! These rules only name the kind. Whether all that a sentence contains suits that kind is for the
//! audit to say.

use crate::syntax::atoms::{Atoms, Figure, List};
use crate::syntax::claim::Harmless;
use crate::syntax::kind::Kind::*;
use crate::syntax::kind::Significance;

/// A kind that shows in the first words, which no step or header begins with.
pub fn announced(sentence: Atoms<'_>) -> Option<Harmless> {
    let mut words = unbracketed(sentence);
    words.eat_any(&[The, Talk]);
    let next = words.peek_at(1);
    // `Log press` and `Scale hold` are movements.
    let opens_a_name =
        || next == Other && words.describe_ahead().is_plain && words.kinds().all(|it| it != To);
    match words.peek() {
        SignOff if !matches!(next, Dash | Number | X) && !opens_a_name() => Some(Harmless::SignOff),
        Greeting if !words.names_a_movement() && words.kinds().all(|it| it != Number) => {
            Some(Harmless::Greeting)
        }
        Score => Some(Harmless::Score),
        Goal => Some(Harmless::Goal),
        Manner if words.next_is("target") && next == Colon => Some(Harmless::Goal),
        Scale if next != LineEnd && !opens_a_name() => Some(Harmless::Scaling),
        Level if next == Colon && words.peek_at(2) != LineEnd => Some(Harmless::Scaling),
        // `Tempo: 3 miles` is a run.
        Gauge if next == Colon => {
            let is_work = words.next_is("tempo") && words.significance() > Significance::Number;
            (!is_work && !words.names_a_movement()).then_some(Harmless::Target)
        }
        _ if is_a_date(words) => Some(Harmless::Date),
        _ => None,
    }
}

/// A kind for a sentence that no other rule reads.
pub fn otherwise(sentence: Atoms<'_>) -> Option<Harmless> {
    let words = unbracketed(sentence);
    let is_a_cue = match words.peek() {
        Cue => true,
        // `Build in weight`
        Find => !words.names_a_movement(),
        // `Go heavy` and `Begin the climbs seated` say how. `Finish with a run` is more work.
        Instruction => matches!(words.peek_at(1), Manner | Heavy | The | Talk),
        Use => !words.places().any(|it| it.next_is("vest")),
        _ => words.places().any(|it| it.next_is("should")),
    };
    if is_a_cue {
        Some(Harmless::Cue)
    } else {
        (words.kinds().any(|kind| kind == Link) && words.significance() <= Significance::Word)
            .then_some(Harmless::SignOff)
    }
}

/// `Aerobic power [VO2 max]`, `hypertrophy & strength`.
pub fn is_stimulus(sentence: Atoms<'_>) -> bool {
    sentence.kinds().any(|kind| kind == Stimulus)
        && sentence.kinds().all(|kind| kind != Number)
        && !sentence.names_a_movement()
}

/// `Monday 12/25`, `February 19, 2026`, `2026-12-25`, `Tuesday 6 am`.
fn is_a_date(words: Atoms<'_>) -> bool {
    let is_a_part = |it: Atoms<'_>| match it.figure() {
        Some(Figure::List(List { entries, .. })) => {
            entries.len() <= 3
                && entries.iter().take(2).any(|&it| it <= 12)
                && it.written().contains('/')
        }
        Some(figure) => figure.is_bare(),
        None => {
            it.peek().is_punctuation()
                || matches!(it.peek(), Calendar | The | Of | Slash)
                || it.next_is("march")
        }
    };
    let says_so = |it: Atoms<'_>| it.peek() == Calendar || it.figure() == Some(&Figure::Date);
    words.places().all(is_a_part) && words.places().any(says_so)
}

/// What is inside the parentheses, if they hold the whole sentence.
fn unbracketed(sentence: Atoms<'_>) -> Atoms<'_> {
    let inside =
        (sentence.peek() == Open).then(|| sentence.unpunctuated().wholly(Atoms::bracketed));
    inside.flatten().unwrap_or(sentence)
}
