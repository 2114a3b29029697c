//! What may open a row: a day, a level, the heading of a section, or a prefix such as `Min 1:`.

use alloc::string::String;

use super::headings::{ends_a_label, heading};
use super::model::{Content, Heading, Version};
use crate::english::page::{Atoms, Layout, Page};
use crate::english::phrasing::{Clause, LABELS, Reach, Says, pattern};
use crate::lex::figures::{Figure, Unit, is_a_date};
use crate::lex::kind::Kind::*;
use crate::lex::reader::require;
use crate::lex::text;
use crate::program::{Division, LengthUnit, Value};

/// Takes the label that comes next. It is `None` if it says nothing.
pub fn label(
    page: &Page<'_>,
    row: &mut Atoms<'_>,
    layout: Layout,
    before: Option<&Content>,
) -> Option<Option<Content>> {
    let is_first = matches!(before, None | Some(Content::Day));
    let may_be_a_heading = !matches!(before, Some(Content::Prefix(it)) if it.says != Says::Then);
    if row.peek() == Number
        && !matches!(row.peek_at(1), Colon | Dash | Close | Month | Minutes | To | LineEnd | Of)
        && !row.is_glued_at(1)
    {
        return None;
    }
    row.attempt(|it| host_level(page, it).map(Some))
        .or_else(|| row.attempt(|it| day(page, it).filter(|_| is_first).map(Some)))
        .or_else(|| row.attempt(|it| phrased(page, it, is_first)))
        .or_else(|| row.attempt(|it| lettered(it).filter(|_| is_first)))
        .or_else(|| {
            row.attempt(|it| {
                heading(page, it, layout)
                    .filter(|_| may_be_a_heading)
                    .map(|it| Some(Content::Heading(it)))
            })
        })
}

fn host_level(page: &Page<'_>, row: &mut Atoms<'_>) -> Option<Content> {
    page.glossary.levels.first()?;
    let words = row
        .take_until(|it| ends_a_label(it) || it.figure().is_some_and(|it| it.count().is_none()))
        .text();
    let level = page.glossary.levels.iter().find(|it| it.eq_ignore_ascii_case(&words))?;
    Some(Content::Version(Version {
        level: Some(text::tidy(level.as_str())),
        ..Version::default()
    }))
}

/// A weekday straight before work, as in `Tuesday 5k run`, or a date such as `240304`.
fn day(page: &Page<'_>, row: &mut Atoms<'_>) -> Option<Content> {
    let first = row.bump()?;
    if let Some(number) =
        first.figure().and_then(Figure::count).filter(|_| first.bytes().len() == 6)
    {
        let is_a_date = is_a_date(&[2000 + number / 10_000, number / 100 % 100, number % 100]);
        return (is_a_date && row.is_done()).then_some(Content::Day);
    }
    require(first.kind == Weekday)?;
    let work = row.skipping(usize::from(matches!(row.peek(), Colon | Dash)));
    let after = work.skipping(1);
    let is_work = match work.figure() {
        // `12-9-24` is a date, and `9-15-21` a ladder.
        Some(Figure::List(list)) => {
            !list.is_slashed
                && !matches!(list.entries[..], [a, b, year] if year >= 10 && a + year != 2 * b)
        }
        Some(figure) if figure.is_bare() => {
            figure.count().is_some()
                && (matches!(after.peek(), X | Rounds | Sets | Rft)
                    || page.movements({ after }.take(3)).any(|it| it.is_exact))
        }
        Some(figure) => {
            !work.written().contains(':')
                && (figure.time().is_some()
                    || matches!(figure, Figure::Quantity(_, Unit::Length(_) | Unit::M)))
        }
        None if work.unpunctuated().is_like(pattern!("rest|off")) => {
            return row.bump().map(|_| Content::Day);
        }
        None => work.opens_like(pattern!("amrap|emom|for_time|tabata")),
    };
    is_work.then_some(Content::Day)
}

fn phrased(page: &Page<'_>, row: &mut Atoms<'_>, is_first: bool) -> Option<Option<Content>> {
    let start = *row;
    if row.figure() == Some(&Figure::Date) && !row.written().ends_with(['m', 'M']) {
        row.bump();
        return (is_first && !row.peek().is_word() || row.eat(Weekday))
            .then_some(Some(Content::Day));
    }
    if is_first
        && row.figure().is_some_and(Figure::may_be_a_date)
        && row.peek_at(1) == Colon
        && row.peek_at(2) != LineEnd
    {
        return row.bump().map(|_| Some(Content::Day));
    }
    if matches!(row.figure(), Some(Figure::Window(..))) && row.rest().len() == 1 && is_first {
        return row.bump().map(|_| {
            Some(Content::Prefix(Clause { says: Says::Stretch, value: 0, span: start.span() }))
        });
    }
    // `M 95 lb`
    let load = row.skipping(1 + usize::from(row.peek_at(1) == Colon)).figure();
    if row.is_one_of("m|w|f") && matches!(load, Some(Figure::Quantity(_, Unit::Load(_)))) {
        let division = Some(if row.bump()?.kind == M { Division::Men } else { Division::Women });
        return Some(Some(Content::Version(Version { division, ..Version::default() })));
    }
    if row.kinds().eq([Plus]) {
        return row.bump().map(|_| {
            Some(Content::Prefix(Clause { says: Says::Then, value: 0, span: start.span() }))
        });
    }
    let clauses = LABELS.take(row)?;
    let written = row.since(start);
    let clause =
        *clauses.0.iter().find(|it| it.says.reach() != Reach::Step).unwrap_or(&clauses.0[0]);
    let prefix = |says, value| Some(Some(Content::Prefix(Clause { says, value, ..clause })));
    match clause.says {
        Says::Day => {
            let mut date = { written }.take_until(|it| it.peek() == At).figures();
            require(
                is_first
                    && date.all(|it| it.is_bare() || matches!(it, Figure::List(_) | Figure::Date)),
            )?;
            // A few more words are a part of its title: `Friday Fun`.
            require(
                ends_a_label(*row)
                    || row.peek() == Comma
                    || row.previous() == Colon
                    || !row.has(Number) && row.rest().len() < 4 && !row.has(Tabata),
            )?;
            Some(Some(Content::Day))
        }
        Says::Level => version(start, row).map(|it| Some(Content::Version(it))),
        Says::Part => Some(Some(Content::Heading(Heading {
            label: clause.span,
            is_a_part: true,
            ..Heading::default()
        }))),
        Says::Stretch
            if !matches!(page.figure(clause.value), Figure::Window(..)) && clauses.0.len() < 2 =>
        {
            None
        }
        Says::Stretch
            if start.peek() == Number
                && row.previous() == Dash
                && start.figure().is_some_and(|it| it.least_time().is_some()) =>
        {
            None
        }
        Says::Slot
            if !(is_first
                || start.previous() == Comma
                || matches!(start.previous(), Colon | Dash | Pipe | Dot)
                    && start.peek() != Number)
                || !(1..=60).contains(&clause.value)
                || row.is_glued() && row.previous() == Colon && start.peek() == Number =>
        {
            None
        }
        Says::Glue | Says::Aside => {
            // What the other partner does meanwhile is no step.
            row.advance(if start.peek() == Team && start.skipping(1).is_one_of("2|b") {
                row.rest().len()
            } else {
                0
            });
            Some(None)
        }
        says => prefix(says, clause.value),
    }
}

/// The level or division from `start` to `row`, if what follows shows that it is a label.
fn version<'a>(start: Atoms<'a>, row: &mut Atoms<'a>) -> Option<Version> {
    let is_an_age = |it: &Figure| {
        matches!(it, Figure::Quantity(Value::AtLeast(age) | Value::Range(age, _), Unit::None)
        if age.whole() >= Some(14))
    };
    let mut name = start;
    // Any other figure is the first of its loads, unless it numbers the level.
    let name = name.take_until(|it| {
        it.at() >= row.at()
            || it.peek() == Colon
            || it.at() > start.at()
                && matches!(start.peek(), Level | Men | Women)
                && it.figure().is_some_and(|it| !is_an_age(it))
    });
    *row = start.skipping(name.rest().len());
    let division = name.kinds().find_map(|it| {
        (it == Men).then_some(Division::Men).or((it == Women).then_some(Division::Women))
    });
    let is_a_level =
        name.kinds().any(|it| it != Men && it != Women) && (division.is_none() || name.has(Level));
    let has_loads = row.figure().is_some_and(|it| {
        !it.is_bare() || it.count().is_none_or(|it| it >= 20 || row.rest().len() == 1)
    });
    let is_a_sentence = !is_a_level && row.has(Number) && !row.has(Talk);
    require(
        ends_a_label(*row)
            || matches!(row.peek(), Comma | At | Symbol)
            || has_loads && !row.skipping(1).peek().shapes_a_run()
            || is_a_sentence,
    )?;
    let mut level = String::new();
    let name = name.unpunctuated();
    for word in name.places().filter(|it| {
        !it.opens_like(pattern!("men|women|load|option|program"))
            || it.at() == start.at() && is_a_level && division.is_none()
    }) {
        text::append(&mut level, if word.is_glued() { "" } else { " " }, word.written());
    }
    Some(Version { level: is_a_level.then(|| text::tidy(level)), division, ..Version::default() })
}

/// `A.`, `B)`, `A1.`, `4a -`, and the `1 -` that only numbers a line.
fn lettered(row: &mut Atoms<'_>) -> Option<Option<Content>> {
    let start = *row;
    let letter = |it: Atoms<'_>| match it.written().as_bytes() {
        [letter @ (b'a'..=b'h' | b'A'..=b'H')] => {
            Some(u32::from(letter.to_ascii_lowercase() - b'a' + 1))
        }
        _ => None,
    };
    let count = |it: Atoms<'_>| it.figure()?.count().filter(|&it| it < 20);
    let is_a_tier = start.is_one_of("t|p")
        && row.is_glued_at(1)
        && count(row.skipping(1)).is_some()
        && row.peek_at(2) != LineEnd
        && (row.peek_at(2) == Colon || !row.is_glued_at(2));
    if is_a_tier {
        // `T1` is a tier of lifts, and what `P2` does meanwhile is no step.
        row.advance(if start.is_one_of("p") && count(start.skipping(1)) == Some(2) {
            row.rest().len()
        } else {
            2
        });
        return Some(None);
    }

    if row.attempt(|it| require(it.eat_one_of("i|ii|iii|iv|v") && it.eat_glued(Dot))).is_some() {
        return Some(Some(Content::Heading(Heading {
            label: row.since(start).span(),
            is_a_part: true,
            ..Heading::default()
        })));
    }
    let is_paired = row.is_glued_at(1) && row.peek_at(1) != Dash;
    let second = row.skipping(1);
    let pair = letter(start)
        .filter(|_| count(second).is_some())
        .or(count(start).filter(|_| letter(second).is_some()))
        .filter(|_| is_paired);
    row.advance(1 + usize::from(pair.is_some()));
    let span = row.since(start).span();
    let is_closed = (row.is_glued() && row.eat_any(&[Dot, Close, Colon]))
        || (!row.is_tight() && row.eat_any(&[Dash, Slash]));
    Some(match pair {
        Some(value)
            if is_closed || start.peek() != Number && row.peek() != LineEnd && !row.is_glued() =>
        {
            Some(Content::Prefix(Clause { says: Says::Pair, value, span }))
        }
        _ if is_closed && letter(start).is_some() => {
            Some(Content::Heading(Heading { label: span, is_a_part: true, ..Heading::default() }))
        }
        _ => {
            // With no other amount of work, the number of `12 - Thrusters 95 lb` is reps.
            let is_work = |it: &Figure| {
                it.least_time().is_some()
                    || matches!(
                        it.first(),
                        Figure::Quantity(
                            _,
                            Unit::M
                                | Unit::Reps
                                | Unit::Calories
                                | Unit::Length(
                                    LengthUnit::Meters | LengthUnit::Kilometers | LengthUnit::Miles
                                )
                        )
                    )
            };
            let own = { *row }.take_until(|it| it.peek() == Comma);
            let has_work = own.figures().any(is_work)
                || own.has(X)
                || own.peek() != Rounds && (own.has(Rounds) || own.has(Sets));
            return (count(start).is_some_and(|it| it < 10)
                && row.previous() == Dash
                && row.peek().is_word()
                && has_work)
                .then_some(None);
        }
    })
}
