//! Cuts a pasted week at its weekdays and dates.

use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use crate::english::line::{Content, Line};
use crate::english::page::{Atoms, Page};
use crate::english::phrasing::pattern;
use crate::lex::kind::Kind;
use crate::lex::span::Span;

/// The most bytes above the first day that are repeated in the text of each later one.
const LONGEST_PREFACE: usize = 1024;

#[derive(Default)]
pub struct Day {
    /// Its heading. Work above the first heading has none.
    pub heading: Option<Span>,
    /// The line such as `Week 2` that it opens with, above its heading.
    week: Option<Span>,
    pub lines: Vec<Line>,
}

/// The days of `lines`. A text that has only one keeps its heading as a title.
pub fn divide(page: &Page<'_>, lines: Vec<Line>) -> Vec<Day> {
    let is_work = |it: &Line| it.has_work() || it.header().is_some();
    let opens = |at: &usize| {
        let goes_on = |above: &Line| {
            above.header().is_some_and(|it| it.is_empty())
                || matches!(above.content, Content::Day)
                    && !says_rest(page, above.span)
                    && is_one_day(page.read(above.span), page.read(lines[*at].span))
        };
        matches!(lines[*at].content, Content::Day)
            && (lines[*at].layout.after_gap || !lines[..*at].last().is_some_and(goes_on))
    };
    let mut starts = Vec::from_iter((0..lines.len()).filter(opens));
    // One at the very end only dates the post, unless it says more and other days are named too.
    let has_others = starts.len() > 1;
    starts.pop_if(|&mut last| {
        !(has_others && (last + 1 < lines.len() || says_more(page, lines[last].span)))
            && !lines[last..].iter().any(is_work)
            && !is_a_rest_day(page, &lines[last..])
            && lines[last + 1..].iter().all(Line::is_a_note)
    });
    let has_work_above = starts.first().is_some_and(|&first| lines[..first].iter().any(is_work));
    if starts.len() + usize::from(has_work_above) < 2 {
        return Vec::from([Day { lines, ..Day::default() }]);
    }
    let mut days = Vec::from([Day::default()]);
    for (at, line) in lines.into_iter().enumerate() {
        let last = days.last_mut().expect("there is a first day");
        let Ok(count) = starts.binary_search(&at) else {
            last.lines.push(line);
            continue;
        };
        let after_work = last.lines.iter().rposition(is_work).map_or(0, |it| it + 1);
        let is_a_week = |it: &Line| page.read(it.span).opens_like(pattern!("week <Aside>"));
        let week = (after_work..last.lines.len()).find(|&it| is_a_week(&last.lines[it]));
        let day = Day {
            heading: Some(line.span),
            week: week.map(|it| last.lines[it].span),
            lines: Vec::new(),
        };
        if count == 0 && !has_work_above {
            *last = Day { lines: mem::take(&mut last.lines), ..day };
        } else {
            let lines = last.lines.split_off(week.unwrap_or(last.lines.len()));
            days.push(Day { lines, ..day });
        }
    }
    days
}

/// Whether a heading straight `below` another is of the same day, as a date under a weekday is.
fn is_one_day(above: Atoms<'_>, below: Atoms<'_>) -> bool {
    let weekday = |it: Atoms<'_>| {
        let name = it.places().find(|it| it.peek() == Kind::Weekday)?.written();
        name.get(..2).map(str::to_ascii_lowercase)
    };
    match (weekday(above), weekday(below)) {
        (None, None) => above.peek() != below.peek(),
        (Some(first), Some(second)) => first == second,
        _ => true,
    }
}

/// Each of `days` as it is written, under what stands above them all, such as a table's column
/// names, and the heading of its week. Days side by side have a line for each cell.
pub fn texts(page: &Page<'_>, days: &[Day]) -> Vec<String> {
    let (source, bytes) = (page.source, |span| page.read(span).bytes());
    let end = |day: &Day| day.spans().map(|it| bytes(it).end).max().unwrap_or(0);
    let are_side_by_side =
        days.windows(2).any(|it| it[1].heading.is_some_and(|next| bytes(next).start < end(&it[0])));
    // A heading begins with the marks before it, such as `## `, `| ` or `2. `.
    let is_a_mark = |c: char| !c.is_alphabetic() && !matches!(c, '\n' | '\r');
    let start = |heading: Option<Span>| {
        let heading = heading.map_or(0, |it| bytes(it).start);
        let before = source[..heading].trim_end_matches(is_a_mark);
        if before.ends_with(char::is_alphabetic) { heading } else { before.len() }
    };
    let top = |day: &Day| start(day.week.or(day.heading));
    let (above_all, mut week) = (&source[..top(&days[0])], "");
    let text = |(at, day): (usize, &Day)| {
        let own = start(day.heading);
        week = day.week.and_then(|_| source.get(top(day)..own)).unwrap_or(week);
        // Later days leave out a long preface or week's heading, which each would have to copy.
        let above = [(above_all, at == 0), (week, day.week.is_some())]
            .map(|(it, is_its_own)| if is_its_own || it.len() <= LONGEST_PREFACE { it } else { "" })
            .concat();
        if are_side_by_side {
            let cells = day.spans().map(bytes).filter(|it| it.start >= start(days[0].heading));
            return above + &Vec::from_iter(cells.map(|it| &source[it])).join("\n");
        }
        let next = days.get(at + 1).map_or(source.len(), top);
        above + source[own..next.max(own)].trim_end()
    };
    days.iter().enumerate().map(text).collect()
}

impl Day {
    fn spans(&self) -> impl Iterator<Item = Span> {
        self.heading.into_iter().chain(self.lines.iter().map(|it| it.span))
    }

    pub fn name(&self, page: &Page<'_>) -> String {
        self.heading.map_or("Day 1".into(), |it| page.read(it).unpunctuated().text())
    }

    /// Its lines, as they are kept if it has no workout.
    pub fn notes(&self, page: &Page<'_>) -> Vec<String> {
        self.lines.iter().map(|it| page.read(it.span).text()).filter(|it| !it.is_empty()).collect()
    }

    /// Whether it is empty, or says that it is a day of rest.
    pub fn is_for_rest(&self, page: &Page<'_>) -> bool {
        let is_above = |it: &&Line| self.heading.is_some_and(|own| it.span.precedes(own));
        let own = &self.lines[self.lines.iter().take_while(is_above).count()..];
        let is_said =
            self.heading.is_some_and(|it| says_rest(page, it)) || is_a_rest_day(page, own);
        let is_a_workout = |it: &Line| {
            it.has_work()
                || it.header().is_some()
                || page.read(it.span).opens_like(pattern!("rest until|<Aside>"))
        };
        let is_empty = own.is_empty() && !self.heading.is_some_and(|it| says_more(page, it));
        is_empty || is_said && !own.iter().any(is_a_workout)
    }
}

fn is_a_rest_day(page: &Page<'_>, lines: &[Line]) -> bool {
    let is_a_title = |it: &Line| matches!(it.content, Content::Day | Content::Heading(_));
    match lines {
        [first, ..] if says_rest(page, first.span) => true,
        [first, second, ..] if is_a_title(first) => says_rest(page, second.span),
        [_, second, ..] => page.read(second.span).has_like(pattern!("rest_day")),
        _ => false,
    }
}

/// How many words `line` has besides those of a date.
fn count_words(line: Atoms<'_>) -> usize {
    let is_of_a_date = |it: &Atoms<'_>| {
        matches!(it.peek(), Kind::Weekday | Kind::Month)
            || it.is_one_of("day|week|of|and|at|am|pm|sat|sun|march|may|tomorrow")
    };
    line.places().filter(|it| it.peek().is_word() && !is_of_a_date(it)).count()
}

/// Whether a `heading` has words besides its date, as `Tuesday - swim` has.
fn says_more(page: &Page<'_>, heading: Span) -> bool {
    count_words(page.read(heading)) > 0
}

/// Whether `line` is like `Rest day` or `Active recovery`, and not `Recovery swim` or `Rest as needed`.
fn says_rest(page: &Page<'_>, line: Span) -> bool {
    let line = page.read(line);
    line.has_like(pattern!("rest_day"))
        || line.has_like(pattern!("rest|off|recovery"))
            && count_words(line) <= 2
            && !page.movements(line).any(|it| it.is_known() && !it.is_only_an_effort)
}
