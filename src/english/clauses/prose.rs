//! The kinds of prose that leave a workout as it is, each known by how it opens.
//!
//! These rules only name the kind. Whether all that a sentence contains suits that kind is for the
//! audit to say.

use super::field::Field;
use super::{advice, definitions, target, teams};
use crate::english::atoms::{Atom, Atoms};
use crate::english::claim::Harmless;
use crate::lex::figures::{Figure, List};
use crate::lex::kind::Kind::{self, *};
use crate::lex::kind::Significance;
use crate::lex::reader::require;
use crate::program::Goal;

/// A kind that shows in the first words, which no step or header begins with.
pub fn announced(sentence: Atoms<'_>) -> Option<Harmless> {
    let mut words = sentence.unbracketed();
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
        Kind::Goal => Some(Harmless::Goal),
        Manner
            if words.next_is("target")
                && (next == Colon || words.kinds().any(|it| it == Gauge)) =>
        {
            Some(Harmless::Goal)
        }
        Scale if next != LineEnd && !opens_a_name() => Some(Harmless::Scaling),
        Level if next == Colon && words.peek_at(2) != LineEnd => Some(Harmless::Scaling),
        Condition if words.next_is("swap") && words.places().any(|it| it.next_is("if")) => {
            Some(Harmless::Scaling)
        }
        Level if next == Scale && words.peek_at(2) == Colon => Some(Harmless::Scaling),
        // `Tempo: 3 miles` is a run.
        Gauge if next == Colon => {
            let is_work = words.next_is("tempo") && words.significance() > Significance::Number;
            let is_work = is_work && !target::is_a_slow_phase(words, false);
            (!is_work && !words.names_a_movement()).then_some(Harmless::Target)
        }
        _ if is_a_date(words) => Some(Harmless::Date),
        Total if is_a_total(words) => Some(Harmless::Restatement),
        // `…, then complete Part 2`
        Complete if next == Part && words.unpunctuated().rest().len() == 3 => Some(Harmless::Label),
        Off | Rest
            if words.unpunctuated().rest().len() == 2 && words.unpunctuated().last() == Key =>
        {
            Some(Harmless::Scaling)
        }
        Condition
            if words.next_is("optional")
                && next != LineEnd
                && (next != Colon || words.peek_at(2) != LineEnd) =>
        {
            Some(Harmless::Scaling)
        }
        On | With if is_a_running_clock(words) => Some(Harmless::Restatement),
        _ if words.unpunctuated().wholly(teams::team).is_some() => Some(Harmless::Team),
        _ if teams::is_of_sharing(words)
            || teams::is_of_the_others(words)
            || definitions::is_of_a_movement(words) =>
        {
            Some(Harmless::Restatement)
        }
        _ if is_of_a_partner(words) || words.unpunctuated().wholly(team).is_some() => {
            Some(Harmless::Team)
        }
        _ => advice::kind(words),
    }
}

/// A kind for a sentence that no other rule reads.
pub fn otherwise(sentence: Atoms<'_>) -> Option<Harmless> {
    let words = sentence.unbracketed();
    let is_a_cue = match words.peek() {
        Cue => true,
        // `Build in weight`
        Find => !words.names_a_movement(),
        // `Go heavy` and `Begin the climbs seated` say how. `Finish with a run` is more work.
        Instruction => matches!(words.peek_at(1), Manner | Heavy | The | Talk),
        Use => !words.places().any(|it| it.next_is("vest")),
        _ => words.places().any(|it| it.next_is("should")),
    };
    let is_only_words = words.significance() <= Significance::Word;
    if is_about_effort(words) {
        Some(Harmless::Effort)
    } else if is_a_cue || advice::says_how(words) || is_chat(words) {
        Some(Harmless::Cue)
    } else if is_only_words && (words.peek(), words.last()) == (DoublePrime, DoublePrime) {
        Some(Harmless::Title)
    } else {
        (words.kinds().any(|kind| kind == Link) && is_only_words).then_some(Harmless::SignOff)
    }
}

/// `Start light and add each set`, `Build to heavy (RPE 8)`, `increase the pace as you go`
pub fn is_about_effort(words: Atoms<'_>) -> bool {
    let opens = matches!(words.peek(), Find)
        || ["start", "add", "increase", "go"].iter().any(|it| words.next_is(it));
    let says_how_hard = |it: Atoms<'_>| {
        matches!(it.peek(), Heavy | Load | Find)
            || ["light", "moderate", "pace", "heavier"].iter().any(|word| it.next_is(word))
    };
    let is_an_amount = |it: &[Atom]| it[1].kind == Number && it[0].kind != Gauge;
    opens
        && words.places().any(says_how_hard)
        && !words.rest().windows(2).any(is_an_amount)
        && ((words.peek_at(1), words.peek_at(2)) == (Load, To) || !words.names_a_movement())
}

/// Whether `words` are an English sentence that names no movement and gives no order.
pub fn is_chat(words: Atoms<'_>) -> bool {
    let is_english = words.kinds().any(|it| matches!(it, Talk | The | A));
    let is_an_order = words.kinds().any(|it| {
        matches!(
            it,
            Complete
                | Instruction
                | Reps
                | Calories
                | Load
                | Each
                | Part
                | Section
                | Half
                | Max
                | Ladder
                | Alternating
                | Off
                | Literal
                | Plus
                | X
                | Or
        )
    });
    let multiplies = words.places().any(|it| {
        ["double", "triple", "backwards", "reverse", "vest"].iter().any(|word| it.next_is(word))
    });
    is_english
        && words.significance() <= Significance::Word
        && words.rest().len() > 3
        && words.last() != Colon
        && !is_an_order
        && !multiplies
        && !words.names_a_movement()
}

/// `On a running clock:`, as every workout is.
fn is_a_running_clock(mut words: Atoms<'_>) -> bool {
    words.skip_words("on|with|a|one|continuously|continuous");
    words.eat_one_of("running clock") && words.unpunctuated().is_done()
}

/// `Total: 1700m`, `Total distance 5 miles`
fn is_a_total(mut words: Atoms<'_>) -> bool {
    words.bump();
    _ = words.eat_word("distance") || words.eat_word("yardage");
    words.skip_while(Kind::is_punctuation);
    matches!(words.unpunctuated().wholly(|it| it.take(Field::of)), Some(Field::Distance(_)))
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

/// `in teams of 2`, `with a partner`, `Partner WOD`: the work is shared, and runs as written.
pub fn team(reader: &mut Atoms<'_>) -> Option<()> {
    reader.eat_any(&[In, With, As]);
    reader.eat(A);
    require(
        ["team", "teams", "pairs", "partner", "partners"].iter().any(|it| reader.eat_word(it)),
    )?;
    reader.attempt(|it| it.need(Of).and_then(|()| it.take(|size| require(size.is_bare()))));
    reader.eat(Section);
    // `Partner 1` names one of them.
    let is_numbered =
        reader.previous() == Team && reader.peek() == Number && reader.peek_at(1) != Rounds;
    require(!is_numbered && !matches!(reader.peek(), Other | Common | Manner | Talk | A))
}

/// `Partner is rowing`, `One partner holds a plank`, `Split the reps as you like`
fn is_of_a_partner(mut words: Atoms<'_>) -> bool {
    let is_any = |it: Atoms<'_>, words: &[&str]| words.iter().any(|word| it.next_is(word));
    let is_shared = is_any(words, &["split", "share", "divide"])
        && matches!(words.peek_at(1), The | Reps | Work | Complete);
    _ = words.eat_word("one") || words.eat_word("other") || words.eat_word("non-working");
    is_shared
        || (words.eat_word("partner")
            && is_any(words, &["is", "holds", "must", "can", "rests", "works"]))
}

/// What a line that says how to score makes the goal.
pub fn scored_by(sentence: Atoms<'_>) -> Option<Goal> {
    let has = |kind| sentence.unbracketed().kinds().any(|it| it == kind);
    let is_of_load = has(Load) || sentence.unbracketed().places().any(|it| it.next_is("heaviest"));
    match (has(Time), is_of_load) {
        _ if has(Plus) || (has(Rounds) && has(Reps)) => None,
        (false, false) if has(Reps) || has(Calories) => Some(Goal::Reps),
        _ if has(Reps) || has(Calories) => None,
        (true, false) => Some(Goal::Time),
        (false, true) => Some(Goal::Load),
        _ => None,
    }
}
