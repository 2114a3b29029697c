//! What ties the lines below it to the clock: a window, or a stage that must be earned.

use super::clause::{Clause, Stage, Window};
use super::counts::Context;
use crate::english::atoms::Atoms;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;
use crate::program::{Millis, Progression, Value};

/// No more atoms than this say when a stage is earned.
const LONGEST_CONDITION: usize = 12;

/// Takes a mark that opens a sentence, with the punctuation that closes it.
pub fn mark(reader: &mut Atoms<'_>) -> Option<Clause> {
    let clause = match reader.peek() {
        Condition | Common | Other if reader.is_one_of("if|prior|before") => {
            Clause::Stage(stage(reader)?)
        }
        Condition => Clause::Window(elapsed(reader)?),
        _ => Clause::Window(window(reader)?),
    };
    reader.skip_while(|kind| kind.is_punctuation());
    Some(clause)
}

/// `From 0:00-5:00`, `5:00-7:00`, `Minutes 0-5`, `At the 20:00 mark`
fn window(reader: &mut Atoms<'_>) -> Option<Window> {
    if reader.eat(At) {
        reader.eat(The);
        let from = reader
            .time()
            .or_else(|| reader.eat(Minutes).then(|| reader.take(Figure::bare_minutes))?)?;
        let is_named = reader.eat_word("mark") || reader.eat_all(&[On, The, Clock]);
        // `At 8:00 pace` and `at 1:45/500m` are targets.
        require(is_named || matches!(reader.peek(), LineEnd | Comma | Colon | Dash | Complete))?;
        return Some(Window { from, to: None, is_sure: is_named || reader.peek() != LineEnd });
    }
    let is_sure = reader.eat_word("from");
    let in_minutes = reader.eat(Minutes);
    let (from, to) = reader.take(|figure| match *figure {
        Figure::Window(from, to) => Some((from, to)),
        Figure::Quantity(Value::Range(from, to), Unit::None) if in_minutes => {
            let minutes = |it| Figure::Quantity(it, Unit::None).bare_minutes();
            minutes(from.into()).zip(minutes(to.into()))
        }
        _ => None,
    })?;
    require(
        !reader.kinds().take(LONGEST_CONDITION).any(|it| it == Gauge) && reader.peek() != Slash,
    )?;
    reader.attempt(|it| {
        it.bracketed()?.wholly(Atoms::time).filter(|&length| length == to.since(from))
    });
    reader.eat_all(&[On, The, Clock]);
    Some(Window { from, to: Some(to), is_sure: is_sure && !in_minutes })
}

/// `When 30 minutes have elapsed, do one more set of`
fn elapsed(reader: &mut Atoms<'_>) -> Option<Window> {
    require(reader.eat_word("when"))?;
    let from = reader.time()?;
    require(reader.eat_one_of("have|has|are|is") && reader.eat_one_of("elapsed|passed|up"))?;
    reader.attempt(|it| {
        it.skip_words("complete|perform|do|at|least");
        require(it.count() == Some(1) && it.eat_word("more") && it.eat_all(&[Sets, Of]))
    });
    Some(Window { from, to: None, is_sure: true })
}

/// `from 0:00-5:00`, among the clauses of a header.
pub fn inner_window(reader: &mut Atoms<'_>) -> Option<Clause> {
    require(reader.next_is("from"))?;
    window(reader).map(Clause::Window)
}

/// `If completed before 8:00, add 4 minutes and proceed to`, `Prior to 12 minutes`
fn stage(reader: &mut Atoms<'_>) -> Option<Stage> {
    const CLOCK_WORDS: &str = "to|the|your|clock|time|time cap|cap|mark|more|extra|additional";
    if !reader.eat_word("if") {
        reader.bump();
        reader.skip_words("to|the");
        let until = reader.time()?;
        reader.eat_word("mark");
        reader.skip_words("complete|perform|do");
        return Some(Stage { before: None, cap: Progression::Then([until].into()) });
    }
    let start = reader.at();
    let condition = reader.take_until(|it| {
        it.peek() == Comma || it.is_one_of("add|then") || it.at() > start + LONGEST_CONDITION
    });
    let before = finished_in_time(condition)?;
    reader.skip_words("then|you");
    let cap = if reader.eat_one_of("add|earn|get") {
        reader.skip_words("an|another|extra|additional");
        Progression::Add(more_time(reader)?)
    } else {
        reader.skip_words(
            "continue|keep going|go|on|work|have|the|time cap|cap|clock|is|extends|extended",
        );
        require(reader.eat_one_of("until|to"))?;
        Progression::Then([reader.time()?].into())
    };
    reader.skip_words(CLOCK_WORDS);
    reader.skip_words(
        "and|then|and then|proceed|continue|go|move|on|to|with|complete|perform|do|following|the|for",
    );
    Some(Stage { before, cap })
}

/// `3 minutes`, `3 more minutes`
fn more_time(reader: &mut Atoms<'_>) -> Option<Millis> {
    reader.time().or_else(|| {
        let minutes = reader.take(Figure::bare_minutes)?;
        (reader.eat_one_of("more|extra|additional") && reader.eat(Minutes)).then_some(minutes)
    })
}

/// `completed before 8 minutes`, `you finish in time`, with the time if it names one.
fn finished_in_time(mut words: Atoms<'_>) -> Option<Option<Millis>> {
    const DONE: &str = "completed|complete|finished|finish|done";
    const SMALL_WORDS: &str = "completed|complete|finished|finish|done|you|all|the|reps|work|is|are|\
        that|this|it|before|by|within|in|under|inside|prior|to|time|time cap|cap|mark";
    require(words.has_one_of(DONE))?;
    words.skip_words(SMALL_WORDS);
    let before = words.time();
    words.skip_words(SMALL_WORDS);
    words.is_done().then_some(before)
}

/// `Add 2:00 to the cap for each round completed`, `Each finished round earns 3 minutes`
pub fn time_for_each_round(reader: &mut Atoms<'_>) -> Option<Clause> {
    const SMALL_WORDS: &str = "add|adds|added|earn|earns|extend|extends|by|to|the|your|clock|time|\
        time cap|cap|more|extra|additional|an|another|for|after|each|every|per|round|you|is|are|\
        completed|complete|finished|finish|full|in|within|before";
    let words = *reader;
    reader.skip_words(SMALL_WORDS);
    let more = more_time(reader)?;
    reader.skip_words(SMALL_WORDS);
    let is_of_the_cap = words.has_one_of("clock|cap|time cap|earn|earns");
    let is_said = is_of_the_cap && words.has_one_of("round") && words.has_one_of("each|every|per");
    is_said.then_some(Clause::LaterCaps(Progression::Add(more)))
}

/// `starting at 0:00`, among the clauses of a header.
pub fn first_mark(reader: &mut Atoms<'_>, context: Context<'_>) -> Option<Clause> {
    require(context.header.is_emom())?;
    opening(reader).map(Clause::FirstMark)
}

/// `starting at 0:00`, `including the start`, `to start`
pub fn opening(reader: &mut Atoms<'_>) -> Option<Millis> {
    if reader.eat_any(&[To, At]) {
        reader.eat(The);
        let is_zero = reader.eat_word("start") || reader.time() == Some(Millis::ZERO);
        return is_zero.then_some(Millis::ZERO);
    }
    require(reader.eat_one_of("starting|beginning|including|start|begin|from"))?;
    reader.skip_words("at|from|on|with|the");
    let is_zero = reader.eat_one_of("start|beginning|0|zero")
        || reader.attempt(|it| require(it.eat(Minutes) && it.eat_word("0"))).is_some();
    let first = if is_zero { Millis::ZERO } else { reader.time()? };
    reader.eat_word("mark");
    Some(first)
}
