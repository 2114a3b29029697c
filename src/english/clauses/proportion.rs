//! A time that follows from the work before it: `1:1`, `as long as the run took`.

use crate::english::atoms::Atoms;
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;
use crate::program::{Proportion, Timer};

/// `1:2`, `2:1 work:rest`, `1:1 of the last step`, `equal`, `twice as long as it took`.
pub fn timer(reader: &mut Atoms<'_>) -> Option<Timer> {
    reader.attempt(ratio).or_else(|| reader.attempt(in_words)).map(Timer::Proportional)
}

/// `1:2 work to rest`, `Work:rest ratio of 1:1`, which is all of a rest.
pub fn work_to_rest(reader: &mut Atoms<'_>) -> Option<Timer> {
    let proportion = match reader.attempt(both_words) {
        Some(order) => {
            reader.skip_words("of|is|=");
            order(shares(reader)?)
        }
        None => {
            let shares = shares(reader)?;
            both_words(reader)?(shares)
        }
    };
    Some(Timer::Proportional(proportion))
}

/// Whether a ratio comes next, and then a word that shows it to be one.
pub fn opens_a_rest(mut reader: Atoms<'_>) -> bool {
    shares(&mut reader).is_some() && matches!(reader.peek(), Rest | Work)
}

fn shares(reader: &mut Atoms<'_>) -> Option<Proportion> {
    let digit =
        |it: &mut Atoms<'_>| it.count().filter(|it| (1..=9).contains(it)).map(|it| it as u8);
    require(reader.peek_at(1) == Colon)?;
    let work = digit(reader)?;
    require(reader.is_tight() && reader.eat(Colon))?;
    Some(Proportion::new(work, digit(reader)?))
}

/// `work to rest` or `rest:work`, with what makes a proportion of shares in that order.
fn both_words(reader: &mut Atoms<'_>) -> Option<fn(Proportion) -> Proportion> {
    require(
        matches!(reader.peek(), Work | Rest) || reader.written().len() >= "work to rest".len(),
    )?;
    let is_rest_first = reader.peek() == Rest || reader.is_one_of("rest to work");
    let [first, second] = if is_rest_first { [Rest, Work] } else { [Work, Rest] };
    require(
        reader.eat_one_of("work to rest|rest to work")
            || (reader.eat(first) && reader.eat_any(&[Colon, Slash, To]) && reader.eat(second)),
    )?;
    reader.eat_word("ratio");
    Some(if is_rest_first { |it| Proportion::new(it.rest, it.work) } else { |it| it })
}

fn ratio(reader: &mut Atoms<'_>) -> Option<Proportion> {
    let shares = shares(reader)?;
    let order = |it: &mut Atoms<'_>| it.bracketed()?.wholly(both_words);
    // Coaches write `2:1` both for twice the rest and for half.
    let order = reader.attempt(both_words).or_else(|| reader.attempt(order));
    let proportion = order.map(|it| it(shares)).or((shares.work == 1).then_some(shares))?;
    let last_step = |it: &mut Atoms<'_>| {
        require(it.eat_all(&[Of, The]) && it.eat_word("last") && it.eat_word("step"))
    };
    Some(Proportion { of_last_step: reader.attempt(last_step).is_some(), ..proportion })
}

fn in_words(reader: &mut Atoms<'_>) -> Option<Proportion> {
    const WORK: &str = "work|worked|working|took|takes|round|interval|set|effort|rep";
    const SMALL_WORDS: &str = "same|equal|long|the|an|a|amount|length|duration|of|time|as|to|it|\
        that|take|did|you|your|complete|completed|finish|do|previous|preceding";
    let is_small = |it: Atoms<'_>| it.is_one_of(SMALL_WORDS) || it.is_one_of(WORK);
    require(reader.peek().is_word() && reader.peek() != Rest)?;
    let (work, rest) = match reader.peek() {
        Half => (2, 1),
        _ if reader.is_one_of("twice|double") => (1, 2),
        _ => (1, 1),
    };
    reader.advance(usize::from(work != rest));
    let words = reader.take_until(|it| !is_small(it));

    // `as the 400m run took`
    let named = reader.attempt(|it| {
        require(!words.is_done())?;
        it.eat(Number);
        let name =
            it.take_until(|it| !matches!(it.peek(), Other | Common | Manner) || is_small(it));
        it.take_until(|it| !it.is_one_of("time|took|takes|you"));
        require(name.describe_ahead().is_known())
    });
    let is_alike = words.has_one_of("same|equal|long") || words.has_one_of("time");
    let says_of_what = named.is_some() || words.has_one_of(WORK) || words.has_one_of("equal");
    let is_all = !reader.peek().is_word() || matches!(reader.peek(), Rest | Between | After);
    require(is_alike && says_of_what && is_all && reader.peek() != Number)?;
    Some(Proportion { of_last_step: named.is_some(), ..Proportion::new(work, rest) })
}
