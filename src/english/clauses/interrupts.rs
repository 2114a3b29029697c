//! Work that breaks into other work: on the clock, or as a penalty.
//!
//! A plain `Every 2:00, 10 dips` is read as any header is. Its place makes it an interrupt.

use alloc::vec::Vec;

use super::clause::{Clause, Header};
use super::clocks;
use super::counts::Context;
use super::line::{LineKind, Surroundings};
use super::marks::opening;
use super::step::StepClause;
use super::steps::{self, Standing};
use crate::english::atoms::Atoms;
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;
use crate::lex::span::Span;
use crate::program::{Millis, Trigger};

/// No more atoms than this say when an interrupt comes.
const LONGEST_TRIGGER: usize = 20;

/// What calls for a penalty.
const FAULTS: &str = "break|breaks|drop|drops|dropped|put|puts|set|sets|stop|stops|rest|rests|off|\
    let|lets|miss|misses|missed|trip|trips|fall|falls|touch|touches|fail|fails|pause|pauses";

/// A trigger with its steps before it or after it, or with its steps on the lines below.
pub fn sentence(sentence: Atoms<'_>, around: Surroundings) -> Option<LineKind> {
    let may_be_one = |kind| matches!(kind, Every | Each | Emom | Condition);
    require(sentence.kinds().any(may_be_one) || sentence.places().any(|it| it.next_is("e")))?;
    let words = sentence.unbracketed().unpunctuated();
    let (trigger, spans, steps) = trigger_first(words).or_else(|| steps_first(words))?;
    require(!steps.is_empty() || around.is_followed)?;

    let clauses = spans.map(|span| span.holding(Clause::Interrupt(trigger)));
    Some(LineKind::Header(Header::of(clauses), steps))
}

/// A trigger, the words for it before and after the steps, and those steps.
type Read = (Trigger, [Span; 2], Vec<StepClause>);

/// `Every time you break, do 5 burpees`, `At the top of each minute, stop and do:`
fn trigger_first(mut reader: Atoms<'_>) -> Option<Read> {
    let start = reader;
    let is_said = reader.eat_word("interrupt");
    let marks = reader.attempt(marks);
    let trigger = marks.or_else(|| reader.attempt(penalty))?;
    let stops = reader.attempt(stop_and).is_some();
    reader.skip_words("you|must|complete|perform|do|following|the|a|penalty|of|is|add");
    let (span, body) = (reader.since(start).span(), reader);
    // `…, do 5 burpees (starting at 0:00)`
    let mut ends = body.places().skip(1).filter(|it| it.rest().len() <= LONGEST_TRIGGER);
    let late_opening = ends.find_map(|it| Some((it, it.unbracketed().wholly(opening)?)));
    if let (Trigger::Clock { every, .. }, Some((end, first))) = (trigger, late_opening) {
        let steps = measured_steps(end.since(body))?;
        return Some((Trigger::Clock { first, every }, [span, end.span()], steps));
    }
    // `Penalty: 5 burpees for each drop`
    if let (Trigger::Penalty, Some((Trigger::Penalty, [_, end], steps))) =
        (trigger, steps_first(body))
    {
        return Some((trigger, [span, end], steps));
    }
    let is_plain = start.peek() != After && !start.sees(opening);
    require(marks.is_none() || is_said || stops || !is_plain)?;
    Some((trigger, [span; 2], if body.is_done() { Vec::new() } else { measured_steps(body)? }))
}

/// `4 burpees at the top of each minute`, `5 burpees for every drop`
fn steps_first(mut line: Atoms<'_>) -> Option<Read> {
    let start = line;
    line.attempt(stop_and);
    let mut ends = line.places().skip(1).filter(|it| it.rest().len() <= LONGEST_TRIGGER);
    ends.find_map(|end| {
        let trigger = end.unbracketed().wholly(|it| it.attempt(marks).or_else(|| penalty(it)))?;
        let steps = measured_steps(end.since(line))?;
        Some((trigger, [line.since(start).span(), end.span()], steps))
    })
}

fn measured_steps(reader: Atoms<'_>) -> Option<Vec<StepClause>> {
    let list = steps::steps(reader, Standing::Body)?;
    let is_measured = list
        .exercises()
        .all(|it| it.has_work() && !it.name.is_empty() && !it.name.ends_with("reps"));
    (is_measured && list.modifiers.is_empty()).then_some(list.steps)
}

fn stop_and(reader: &mut Atoms<'_>) -> Option<()> {
    reader.skip_words("you|must");
    require(reader.eat_word("stop") && reader.eat_any(&[And, To]))
}

/// `every 2:00 from 0:00`, `to start and at the top of each minute`, `after each 3 minutes`
fn marks(reader: &mut Atoms<'_>) -> Option<Trigger> {
    let before =
        reader.attempt(|it| opening(it).inspect(|_| it.skip_words("and|then|and then|again")));
    let is_introduced = reader.eat(After);
    let header = &Header::default();
    let context = Context { header, is_after_steps: false, has_children: false };
    let every = match reader.attempt(|it| clocks::every(it, context)) {
        Some(Clause::Every(every)) => every,
        _ if is_introduced && reader.eat(Each) => reader.loose_time()?,
        _ => reader.need(Emom).map(|()| Millis::MINUTE)?,
    };
    reader.eat(Emom);
    let first = before.or_else(|| {
        reader.attempt(|it| {
            it.eat(Comma);
            it.attempt(|it| it.bracketed()?.wholly(opening)).or_else(|| opening(it))
        })
    });
    Some(Trigger::Clock { first: first.unwrap_or(every), every })
}

/// `penalty`, `every time you break`, `if the bar is dropped`, `penalty for each miss`
fn penalty(reader: &mut Atoms<'_>) -> Option<Trigger> {
    let is_named = reader.eat_word("penalty");
    let cause = reader.attempt(|it| {
        it.eat_any(&[For, At, On]);
        require(it.eat_any(&[Every, Each]) || it.eat_one_of("if|when|whenever|any|anytime"))?;
        let start = it.at();
        let ends = |it: Atoms<'_>| {
            matches!(it.peek(), Comma | Colon | Dash | Complete | Number)
                || it.at() > start + LONGEST_TRIGGER
        };
        let cause = it.take_until(ends);
        // `Every set` and `if you need a rest` are no faults.
        let is_an_event = cause.kinds().any(|it| matches!(it, Time | Talk | The));
        let is_a_fault =
            cause.has_one_of(if is_an_event { FAULTS } else { "break|drop|miss|trip|fall" });
        let is_plain =
            cause.kinds().all(|it| !matches!(it, Rounds | Condition | Pattern | After | Cap));
        require(
            is_a_fault && is_plain && !cause.has_one_of("need|cant|can't|cannot|not|don't|finish"),
        )
    });
    (is_named || cause.is_some()).then_some(Trigger::Penalty)
}
