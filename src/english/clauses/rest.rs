//! `1:00 Rest`, `Rest as needed`, `Rest 2 minutes between rounds`.

use alloc::vec::Vec;

use super::clause::{Clause, Window};
use super::proportion;
use super::step::StepClause;
use crate::english::atoms::Atoms;
use crate::english::claim::{Claim, Harmless, Remark};
use crate::lex::figures::Figure;
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;
use crate::lex::span::Spanned;
use crate::program::{Millis, Timer};

/// From later than this, `Rest 5:00-7:00` is a stretch of the clock and not a range.
const LATEST_RANGE: Millis = Millis::from_secs(3 * 60);

/// Makes the clause of a rest that is not taken where it is written.
type Placement = fn(Timer) -> Clause;

/// A rest that is a step, with whatever is said of it up to the next comma.
pub fn step(reader: &mut Atoms<'_>) -> Option<StepClause> {
    let start = *reader;
    let (timer, None) = bare(reader)? else { return None };
    let span = reader.since(start).span();
    let mut remarks = Vec::from_iter(unkept(reader.since(start)));
    let tail = reader.take_until(|it| it.peek() == Comma).unpunctuated();
    if !tail.is_done() {
        // Without a time, `Rest day` and `Rest the remainder of the minute` are prose.
        require(timer.value != Timer::CountUp(None) || tail.peek().opens_brackets())?;
        // `Rest 30s per movement` says where it goes.
        let says_where = tail.kinds().any(|kind| kind == Each);
        remarks.push(tail.harmless(if says_where { Harmless::Manner } else { Harmless::Aside }));
    }
    Some(StepClause::Rest { timer, span, remarks })
}

/// A rest between rounds or after each. `3 min between sets` needs no word for it.
pub fn clause(reader: &mut Atoms<'_>) -> Option<Clause> {
    // In `jog 90s between sets`, the time is the jog's.
    let is_after_name =
        reader.previous().is_word() && !matches!(reader.previous(), With | Rounds | Sets);
    if reader.peek_at(1) == Between
        && !is_after_name
        && let Some(timer) = reader.attempt(length)
    {
        return Some(placement(reader)?(timer));
    }
    let (timer, placement) = bare(reader)?;
    Some(placement?(timer.value))
}

/// A rest with a time and no word on where it goes.
pub fn timed(reader: &mut Atoms<'_>) -> Option<Timer> {
    let (timer, None) = bare(reader)? else { return None };
    Some(timer.value).filter(|timer| *timer != Timer::CountUp(None))
}

/// The part of a rest that says more than its timer can: `as needed`, `2-3 minutes`.
pub fn unkept(rest: Atoms<'_>) -> Option<Remark> {
    let says_more =
        |it: &Atoms<'_>| it.peek() == AsNeeded || it.figure().is_some_and(Figure::is_abridged);
    let mut place = rest.places().find(says_more)?;
    let start = place;
    place.bump();
    Some(place.since(start).remark(Claim::None))
}

/// A rest, its time and its placement, and nothing more.
fn bare(reader: &mut Atoms<'_>) -> Option<(Spanned<Timer>, Option<Placement>)> {
    // On a line of its own, `2:00 recovery` is the name of a step.
    let is_tied =
        matches!(reader.peek(), With) || matches!(reader.previous(), With | Slash | Comma | Open);
    if let Some(timer) = reader.spanned(|it| {
        it.eat(With);
        proportion::work_to_rest(it)
    }) {
        return Some((timer, reader.attempt(placement)));
    }
    require(
        reader.kinds().take(5).any(|kind| matches!(kind, Rest | Off))
            || (is_tied && reader.places().take(4).any(is_recovery)),
    )?;
    if reader.eat(With) || reader.eat_word("take") {
        reader.eat(A);
    }
    // `5:00-7:00 Rest` is a stretch of the clock.
    require(!matches!(reader.figure(), Some(Figure::Window(..))))?;
    let before = reader.spanned(length);
    reader.eat(Of);
    let is_off = |it: &mut Atoms<'_>| before.is_some() && it.eat(Off) && !it.peek().is_word();
    let is_idle =
        |it: &mut Atoms<'_>| before.is_some() && is_tied && is_recovery(*it) && it.bump().is_some();
    if before.is_some() && matches!(reader.peek_at(1), Rest) {
        _ = ["standing", "walking", "full"].iter().any(|word| reader.eat_word(word));
    }
    let word = reader.spanned(|it| require(it.eat(Rest) || is_idle(it) || is_off(it)))?;
    let placed_early = reader.attempt(placement);
    let timer = before.or_else(|| {
        reader.attempt(|reader| {
            reader.eat_any(&[Colon, Dash, For]);
            reader.spanned(length)
        })
    });
    if timer.is_none() {
        reader.attempt(|it| require(it.eat_all(&[Colon, AsNeeded]) || it.eat(AsNeeded)));
        reader.attempt(as_long_as_needed);
    }
    let placement = placed_early.or_else(|| reader.attempt(placement));
    Some((timer.unwrap_or(word.span.holding(Timer::CountUp(None))), placement))
}

fn as_long_as_needed(reader: &mut Atoms<'_>) -> Option<()> {
    require(reader.eat(As) && reader.eat_one_of("long|much|little"))?;
    require(
        reader.eat(AsNeeded)
            || (reader.eat(As) && reader.eat_word("you") && reader.eat_one_of("need|like|want")),
    )
}

/// `recovery`, with no jog or the like after it.
fn is_recovery(reader: Atoms<'_>) -> bool {
    let next = reader.peek_at(1);
    ["recovery", "rec", "ri"].iter().any(|word| reader.next_is(word))
        && (!next.is_word() || next == Between)
}

/// `Rest until 10:00`, `rest till the 12:00 mark`
pub fn until(reader: &mut Atoms<'_>) -> Option<Clause> {
    reader.need(Rest)?;
    require(["until", "till", "til"].iter().any(|word| reader.eat_word(word)))?;
    reader.eat(The);
    let mark = reader
        .time()
        .or_else(|| reader.eat(Minutes).then(|| reader.take(Figure::bare_minutes))?)?;
    _ = reader.eat_word("mark") || reader.eat_all(&[On, The, Clock]);
    Some(Clause::Window(Window { from: mark, to: None, is_sure: true }))
}

fn length(reader: &mut Atoms<'_>) -> Option<Timer> {
    if let Some(timer) = reader.attempt(proportion::timer) {
        return Some(timer);
    }
    // `1:1.5` is a ratio that no timer holds, and no time.
    require(!matches!(reader.written().as_bytes(), [_, b':', _, b'.', ..]))?;
    let timer = reader.take(|figure| match *figure {
        Figure::Timer(timer) => Some(timer),
        Figure::Window(from, _) if from > LATEST_RANGE => None,
        Figure::TimeRange(shortest) | Figure::Window(shortest, _) => {
            Some(Timer::Countdown(shortest))
        }
        _ => figure.loose_time().map(Timer::Countdown),
    })?;
    // `2 min. rest`
    reader.attempt(|it| require(it.eat_glued(Dot) && !it.is_done()));
    Some(timer)
}

fn placement(reader: &mut Atoms<'_>) -> Option<Placement> {
    let is_between = reader.peek() == Between;
    let placement: Placement = match reader.bump()?.kind {
        After => Clause::RestAfterEach,
        Between => Clause::RestBetween,
        _ => return None,
    };
    reader.eat_any(&[Each, Every, The]);
    let is_any = |it: &mut Atoms<'_>, words: &[&str]| words.iter().any(|word| it.eat_word(word));
    if is_between && (reader.eat(Reps) || is_any(reader, &["movements", "exercises", "stations"])) {
        return Some(Clause::RestBetweenSteps);
    }
    let names_rounds = reader.eat_any(&[Rounds, Sets, Intervals, Effort, Amrap, Emom])
        || is_any(reader, &["attempts", "singles", "lifts", "pieces", "repeats"]);
    _ = names_rounds && reader.eat_word("station");
    let says_no_more = matches!(reader.peek(), LineEnd | Dot | Close | Comma | Dash);
    (names_rounds || says_no_more).then_some(placement)
}
