//! Words that say what a movement or a format is, and so add no work.

use super::field::Field;
use crate::english::atoms::{Atoms, LONGEST_NAME};
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::*;
use crate::lex::kind::Significance;
use crate::lex::reader::require;
use crate::program::Millis;

/// What is defined is looked for in no more atoms above than this.
const REACH: usize = 400;
/// No definition has more atoms.
const LONGEST: usize = 60;

/// `One shuttle is 25 feet out and back`, `Bear complex consists of: 1 clean, …`, of a step above.
pub fn is_of_a_movement(sentence: Atoms<'_>) -> bool {
    sentence.rest().len() <= LONGEST && sentence.sees(of_a_movement)
}

fn of_a_movement(reader: &mut Atoms<'_>) -> Option<()> {
    let above = reader.taken();
    reader.skip_while(|it| it == Star);
    let is_of_one = reader.attempt(|it| it.count().filter(|&it| it == 1)).is_some();
    let start = *reader;
    let is_in_a_name = |kind| matches!(kind, Other | Common | Manner | A | DoublePrime | And);
    reader.advance(reader.kinds().take(LONGEST_NAME).take_while(|&it| is_in_a_name(it)).count());
    let name = reader.since(start);
    require(matches!(reader.peek(), Talk | Condition | Symbol))?;
    let is_equal = reader.eat_word("=");
    let is = reader.eat_word("is") && is_of_one;
    let lists_parts = reader.eat_one_of("consists|comprised|composed|made");
    require(lists_parts || ((is || is_equal) && matches!(reader.peek(), Number | A)))?;
    require(reader.last() != Colon && reader.significance() <= Significance::Measure)?;
    let word = name.written_as(name.rest().iter().find(|it| it.kind == Other)?).as_bytes();
    let begins_so =
        |it: &str| it.as_bytes().get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    require(above.iter().rev().take(REACH).any(|it| begins_so(name.written_as(it))))
}

/// `Each Tabata is 20 seconds of work and 10 seconds of rest for 8 rounds`, as any Tabata is.
pub fn is_of_a_tabata(sentence: Atoms<'_>) -> bool {
    let figures = sentence.rest().iter().filter_map(|it| it.figure());
    let times = figures.filter(|it| it.count() != Some(8)).map(Figure::time);
    let mut words = sentence;
    words.eat_any(&[Each, A, The]);
    words.eat(Tabata)
        && {
            words.eat(Intervals);
            words.eat_one_of("is|consists|=")
        }
        && times.eq([20, 10].map(|it| Some(Millis::from_secs(it))))
        && words.kinds().all(|it| !matches!(it, Other | Condition | Pattern | Between | After))
}

/// `50 yards there and back twice`: how a shuttle is laid out.
pub fn is_a_course(mut words: Atoms<'_>) -> bool {
    let is_a_length = |it: &Figure| matches!(Field::of(it.first()), Some(Field::Distance(_)));
    let is_one_amount = words.wholly(|it| it.take(Field::of)).is_some();
    let has_a_length =
        !is_one_amount && words.rest().iter().filter_map(|it| it.figure()).any(is_a_length);
    while has_a_length && !words.is_done() {
        let is_times = words.previous() == X && words.count().is_some();
        let is_known = is_times
            || words.take(|it| require(is_a_length(it))).is_some()
            || words.eat_any(&[X, And, Comma, Plus])
            || words.eat_one_of("out|down|there|back|twice");
        if !is_known {
            return false;
        }
    }
    has_a_length
}

/// `L+R=1`, `left and right = 1 rep`
pub fn is_a_way_to_count(mut words: Atoms<'_>) -> bool {
    let is_one_or_two = |it: &Figure| {
        require(
            matches!(Field::of(it), Some(Field::Reps(it)) if matches!(it.resolve(None), Some(1 | 2))),
        )
    };
    words.eat(BothSides)
        && words.eat_word("=")
        && words.wholly(|it| it.take(is_one_or_two)).is_some()
}
