//! Lines and clauses that change a workout as a whole: a vest, a growing amount, a section.

use alloc::vec::Vec;

use super::clause::{Clause, Increase};
use super::counts::Context;
use super::detail::Series;
use super::field::Field;
use super::standard::Standard;
use super::{marks, rest};
use crate::catalogue::Equipment;
use crate::compact;
use crate::english::atoms::Atoms;
use crate::lex::figures::{Figure, List, Unit};
use crate::lex::kind::Kind::{self, *};
use crate::lex::kind::Significance;
use crate::lex::reader::require;
use crate::program::{Division, Value};

/// What a sentence says of the workout above it, if it is all of one of these kinds.
pub fn sentence(sentence: Atoms<'_>) -> Option<Vec<Clause>> {
    let words = sentence.unbracketed();
    let words = if words.kinds().eq([Ellipsis]) { words } else { words.unpunctuated() };
    let one =
        |rule: fn(&mut Atoms<'_>) -> Option<Clause>| words.wholly(rule).map(|it| Vec::from([it]));
    if words.kinds().any(|it| it == Rounds)
        && let Some(clauses) = one(marks::time_for_each_round)
    {
        return Some(clauses);
    }
    match words.peek() {
        Instruction => one(stop_at).or_else(|| one(first_reps)),
        On | In => one(exception).or_else(|| one(worn_vest)),
        Rest => one(rest::until),
        Women => words.wholly(womens_calories),
        Pattern | Plus | Ellipsis | Each | Every | After => {
            one(increase).or_else(|| one(go_on)).or_else(|| one(again))
        }
        _ => one(worn_vest),
    }
}

/// `Stop at 20 minutes`
fn stop_at(reader: &mut Atoms<'_>) -> Option<Clause> {
    require(reader.eat_word("stop") && reader.eat(At))?;
    reader.time().map(Clause::Cap)
}

/// `Start with 1 rep each`
fn first_reps(reader: &mut Atoms<'_>) -> Option<Clause> {
    require(reader.eat_one_of("start|begin") && reader.eat(With))?;
    let Field::Reps(Value::Exactly(reps)) = reader.take(Field::of)? else { return None };
    reader.eat(Of);
    reader.need(Each)?;
    reader.eat_one_of("movement|exercise");
    Some(Clause::FirstReps(reps))
}

/// `Repeat`, `Repeat (5 times total)`. With no `total`, a count may be of the further times.
fn again(reader: &mut Atoms<'_>) -> Option<Clause> {
    let in_all = |it: &mut Atoms<'_>| {
        let is_said = it.eat_all(&[For, A, Total, Of]);
        let count = it.count()?;
        (it.eat_any(&[Times, Rounds, Sets]) && (is_said || it.eat(Total))).then_some(count)
    };
    require(reader.eat_word("repeat"))?;
    let count = if reader.is_done() { 2 } else { reader.unbracketed().wholly(in_all)? };
    reader.take_until(|_| false);
    Some(Clause::Again(count))
}

/// `On the 6th round, complete 11 burpees (instead of 9)`
fn exception(reader: &mut Atoms<'_>) -> Option<Clause> {
    reader.bump();
    let round = match reader.eat(The) {
        true => reader
            .take(|it| if let Figure::Ordinal(it) = *it { Some(it) } else { None })
            .filter(|_| reader.eat(Rounds))?,
        false => reader.need(Rounds).and_then(|()| reader.count())?,
    };
    reader.skip_while(|it| matches!(it, Comma | Complete));
    let reps = reader.count()?;
    let name = reader.take_until(|it| !matches!(it.peek(), Other | Common | Manner));
    let instead = |it: &mut Atoms<'_>| {
        require(it.eat_word("instead") && (it.is_done() || it.eat(Of) && it.count().is_some()))
    };
    reader.take_until(|_| false).unbracketed().wholly(instead)?;
    Some(Clause::Exception { round, reps, movement: name.describe_ahead().entry? })
}

/// `section [Warm-up] 5:00 not scored`
pub fn section(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    require(
        context.header.clauses.is_empty()
            && !context.is_after_steps
            && reader.peek() == Kind::Section,
    )?;
    compact::section_line(reader.take_until(|_| false).source()).map(Clause::Section)
}

pub fn vest(reader: &mut Atoms<'_>, _: Context<'_>) -> Option<Clause> {
    worn_vest(reader)
}

/// `vest 20lb`, `wearing a 20/14 lb vest`, `Wear a weight vest (20/14) throughout`
fn worn_vest(reader: &mut Atoms<'_>) -> Option<Clause> {
    let is_a_pack = |it: Atoms<'_>| it.next_is("ruck") && reader.next_is("wear");
    require(reader.places().take(6).any(|it| it.next_is("vest") || is_a_pack(it)))?;
    _ = reader.eat_any(&[With, In, Use]) || reader.eat_word("wear") || reader.eat_word("wearing");
    reader.eat_any(&[A, Talk]);
    let before = reader.attempt(|it| Standard::load(it, true));
    reader.attempt(worn_weight)?;
    reader.attempt(|it| {
        it.need(Or)?;
        it.eat(A);
        worn_weight(it)
    });
    let standard = before.or_else(|| match reader.bracketed() {
        Some(inside) => inside.wholly(|it| Standard::load(it, true)),
        None => {
            reader.eat_any(&[Colon, At, Dash, Comma]);
            Standard::load(reader, true)
        }
    })?;
    reader.attempt(|it| require(it.eat(Or) && it.eat_word("body") && it.eat(Other)));
    reader.eat_word("throughout");
    let vest = Standard { equipment: Some(Equipment::Vest), ..standard };
    vest.details.is_empty().then_some(Clause::Standard(vest))
}

fn worn_weight(reader: &mut Atoms<'_>) -> Option<()> {
    _ = reader.eat(Load) || reader.eat_word("weighted");
    require(reader.eat_one_of("vest|ruck"))?;
    reader.eat_word("pack");
    Some(())
}

/// `Women's calories: 16-12-8`, with a list for each ladder or one for all.
fn womens_calories(reader: &mut Atoms<'_>) -> Option<Vec<Clause>> {
    reader.need(Women)?;
    let mut is_of_calories = reader.eat(Calories);
    let mut standards = Vec::new();
    reader.eat_any(&[Colon, Dash, Complete]);
    while let Some(figure @ Figure::List(List { unit, .. })) = reader.figure() {
        is_of_calories |= *unit == Unit::Calories;
        let (entries, joint) = figure.series()?;
        let calories = |it: &Figure| match Field::of(it)? {
            Field::Reps(count) | Field::Calories(count) => Some(Field::Calories(count)),
            _ => None,
        };
        let series = Series::new(entries.iter().map(calories).collect::<Option<_>>()?, joint)?;
        standards.push(Clause::Standard(Standard {
            division: Some(Division::Women),
            ..Standard::of(series)
        }));
        reader.bump();
        reader.eat_any(&[Comma, And]);
    }
    (is_of_calories && !standards.is_empty()).then_some(standards)
}

/// `And so on`, `…`, `Continue this pattern until time runs out`
fn go_on(reader: &mut Atoms<'_>) -> Option<Clause> {
    const WORDS: &[&str] = &[
        "continue",
        "continuing",
        "keep going",
        "pattern",
        "this",
        "that",
        "same",
        "until",
        "is",
        "up",
        "runs",
        "out",
        "expires",
        "sequence",
        "ladder",
        "climbing",
        "ends",
        "progression",
    ];
    let says_so = reader.peek() == Ellipsis || WORDS[..3].iter().any(|word| reader.next_is(word));
    let is_in_it = |it: Atoms<'_>| {
        matches!(it.peek(), Ellipsis | Time | Clock | Cap | The | In | With | Comma | Dot)
            || WORDS.iter().any(|word| it.next_is(word))
    };
    reader.take_until(|it| !is_in_it(it));
    says_so.then_some(Clause::Continue)
}

/// `Add 5 burpees after each round`, `Increase by 2 reps every round`, `+10 lb per set`
fn increase(reader: &mut Atoms<'_>) -> Option<Clause> {
    let is_periodic = reader.attempt(each_round).is_some();
    reader.eat(Comma);
    let goes_on = reader.attempt(go_on).is_some();
    reader.eat(By);
    let is_a_verb = |it: Atoms<'_>| {
        ["add", "adding", "increase", "increasing"].iter().any(|word| it.next_is(word))
    };
    require(is_a_verb(*reader) || reader.peek() == Plus)?;
    reader.bump();
    let mut words = reader.take_until(|it| it.peek() == Number);
    let step = reader.take(Field::of)?;
    let after = reader.take_until(|it| it.sees(each_round));
    require(reader.attempt(each_round).is_some() || is_periodic || goes_on)?;
    let is_plain =
        |it: Atoms<'_>| it.significance() <= Significance::Word && it.kinds().all(|it| it != Or);
    require(is_plain(words) && is_plain(after))?;
    if !words.names_a_movement() {
        words = after;
    }
    words.skip_while(|it: Kind| !matches!(it, Other | Common | Manner));
    let is_for_all = words.is_done()
        || ["movement", "movements", "exercise", "exercises"].iter().any(|it| words.next_is(it));
    let movement = if is_for_all { None } else { Some(words.describe_ahead().entry?) };
    Some(Clause::Add(Increase { step, movement }))
}

/// `after each round`, `every minute`, `per set`
fn each_round(reader: &mut Atoms<'_>) -> Option<()> {
    reader.eat_any(&[After, For, On, In]);
    reader.need_any(&[Each, Every])?;
    _ = ["subsequent", "completed", "following"].iter().any(|word| reader.eat_word(word));
    reader.need_any(&[Rounds, Sets, Minutes, Intervals, Time])
}
