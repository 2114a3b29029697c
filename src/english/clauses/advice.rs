//! Prose that names movements or amounts, but leaves the choice to the athlete or only says how.

use super::field::Field;
use crate::catalogue;
use crate::english::atoms::Atoms;
use crate::english::claim::Harmless;
use crate::lex::kind::Kind::*;
use crate::lex::kind::Significance;

/// No advice has more atoms.
const LONGEST: usize = 40;

/// The kind of `words`, if they are advice.
pub fn kind(words: Atoms<'_>) -> Option<Harmless> {
    if words.rest().len() > LONGEST || words.peek() == Number {
        None
    } else if is_optional(words) || is_for_others(words) {
        Some(Harmless::Scaling)
    } else {
        (names_equipment(words) || denies_a_rest(words)).then_some(Harmless::Restatement)
    }
}

/// `If you have a 20 lb vest, wear it`, `A vest is optional`, `Ideally, use a bar 6 inches high`
fn is_optional(words: Atoms<'_>) -> bool {
    let has_it = words.peek() == Condition
        && words.next_is("if")
        && words.has_one_of("have|got")
        && words
            .unpunctuated()
            .places()
            .filter(|it| it.rest().len() == 2)
            .any(|mut it| it.eat_word("wear") && it.eat_word("it"));
    let last = words.unpunctuated().places().filter(|it| it.peek() != Open).last();
    let is_ideal = words.peek() == Cue
        && words.next_is("ideally")
        && words.kinds().take(3).any(|it| it == Use)
        && !words.rest().iter().filter_map(|it| it.figure()).any(|it| Field::load(it).is_some());
    is_ideal
        || ((has_it || last.is_some_and(|it| it.next_is("optional"))) && words.has_one_of("vest"))
}

/// `Includes Masters Men 55+`, `M/F teams: 45/40 cal`, `For full details, including Scaled, …`
fn is_for_others(mut words: Atoms<'_>) -> bool {
    if words.eat_word("includes") {
        return words.peek() == Level;
    } else if words.eat(For) {
        return words.eat_one_of("full|more") && words.eat_word("details");
    }
    words.peek_at(1) == Slash
        && words.eat_one_of("m|f")
        && words.eat(Slash)
        && words.eat_word("f")
        && words.take_until(|it| it.peek() == Colon).has_one_of("team|teams|pairs|f")
}

/// `Use two dumbbells`, `Use one pair of dumbbells throughout (pick your own weight)`
fn names_equipment(mut words: Atoms<'_>) -> bool {
    words.eat(Star);
    words.eat(Use)
        && words.attempt(|it| it.count().filter(|&it| it <= 2)).is_some()
        && {
            words.skip_words("pair|of");
            catalogue::is_equipment(words.written())
        }
        && words.significance() <= Significance::Word
        && !words.names_a_movement()
}

/// `No rest between movements`
fn denies_a_rest(mut words: Atoms<'_>) -> bool {
    words.eat_one_of("no rest") && words.eat(Between) && {
        words.skip_words("the|each|movements|exercises|stations|reps|lifts");
        words.is_done()
    }
}

/// `On the burpees, jump over the box`, `Rope climbs begin seated`, `Take as few steps as you can`
pub fn says_how(mut words: Atoms<'_>) -> bool {
    let is_a_place = words.eat_all(&[On, The]);
    let is_for_each_rep = words.unpunctuated().kinds().rev().take(2).eq([Reps, Each]);
    let is_named = || words.describe_ahead().is_known();
    let says_where_it_begins =
        || words.has_one_of("begins|starts") && words.has_one_of("seated|standing|from");
    match words.peek() {
        _ if is_a_place => is_named() && words.kinds().any(|it| it == Comma),
        Instruction => words.peek_at(1) == As,
        _ => (says_where_it_begins() || is_for_each_rep) && is_named(),
    }
}
