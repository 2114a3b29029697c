//! Cuts a pasted week at its weekdays and dates.

use alloc::string::String;
use alloc::vec::Vec;

use crate::english::line::{Content, Item, Line};
use crate::english::page::Page;
use crate::english::phrasing::pattern;
use crate::lex::kind::Kind;
use crate::lex::span::Span;

/// The most bytes above the first day that are repeated in the text of each later one.
const LONGEST_PREFACE: usize = 1024;

pub struct Day {
    /// Its heading. Work above the first heading has none.
    pub heading: Option<Span>,
    pub lines: Vec<Line>,
}

/// The days of `lines`. A text that has only one keeps its heading as a title.
pub fn divide(page: &Page<'_>, lines: Vec<Line>) -> Vec<Day> {
    let is_work = |it: &Line| it.has_work() || it.header().is_some();
    // A date straight under a weekday is of the same day.
    let opens = |at: &usize| {
        let goes_on = |above: &Line| {
            above.header().is_some_and(|it| it.is_empty())
                || matches!(above.content, Content::Day) && !says_rest(page, above.span)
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
        return Vec::from([Day { heading: None, lines }]);
    }
    let mut days = Vec::from([Day { heading: None, lines: Vec::new() }]);
    for (at, line) in lines.into_iter().enumerate() {
        let last = days.len() - 1;
        match starts.binary_search(&at) {
            Ok(0) if !has_work_above => days[last].heading = Some(line.span),
            Ok(_) => days.push(Day { heading: Some(line.span), lines: Vec::new() }),
            Err(_) => days[last].lines.push(line),
        }
    }
    days
}

/// Each of `days` as it is written, under what stands above them all, such as a table's column
/// names. Days side by side have a line for each cell.
pub fn texts(page: &Page<'_>, days: &[Day]) -> Vec<String> {
    let (source, bytes) = (page.source, |span| page.read(span).bytes());
    let end = |day: &Day| day.spans().map(|it| bytes(it).end).max().unwrap_or(0);
    let are_side_by_side =
        days.windows(2).any(|it| it[1].heading.is_some_and(|next| bytes(next).start < end(&it[0])));
    // A day begins with the marks before its heading, such as `## ` or `| `.
    let is_a_mark = |c: char| !c.is_alphanumeric() && !matches!(c, '\n' | '\r');
    let start = |day: &Day| {
        let heading = day.heading.map_or(0, |it| bytes(it).start);
        let before = source[..heading].trim_end_matches(is_a_mark);
        if before.ends_with(char::is_alphanumeric) { heading } else { before.len() }
    };
    let above = &source[..start(&days[0])];
    let text = |(at, day): (usize, &Day)| {
        // A long preface would be copied for each day.
        let above = if at == 0 || above.len() <= LONGEST_PREFACE { above } else { "" };
        if are_side_by_side {
            let cells = day.spans().map(bytes).filter(|it| it.start >= start(&days[0]));
            return [above, &Vec::from_iter(cells.map(|it| &source[it])).join("\n")].concat();
        }
        let next = days.get(at + 1).map_or(source.len(), start);
        [above, source[start(day)..next.max(start(day))].trim_end()].concat()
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

    pub fn has_header(&self) -> bool {
        self.lines
            .iter()
            .filter_map(Line::reading)
            .any(|it| matches!(it.items.first(), Some(Item::Header { .. })))
    }

    /// Whether it is empty, or says that it is a day of rest.
    pub fn is_for_rest(&self, page: &Page<'_>) -> bool {
        let is_said =
            self.heading.is_some_and(|it| says_rest(page, it)) || is_a_rest_day(page, &self.lines);
        let is_a_workout = |it: &Line| {
            it.has_work()
                || it.header().is_some()
                || page.read(it.span).opens_like(pattern!("rest until|<Aside>"))
        };
        let is_empty = self.lines.is_empty() && !self.heading.is_some_and(|it| says_more(page, it));
        is_empty || is_said && !self.lines.iter().any(is_a_workout)
    }
}

fn is_a_rest_day(page: &Page<'_>, lines: &[Line]) -> bool {
    lines.iter().take(2).any(|it| says_rest(page, it.span))
}

/// Whether a `heading` has words besides its date, as `Tuesday - go for a swim` has.
fn says_more(page: &Page<'_>, heading: Span) -> bool {
    let is_more = |it: Kind| it.is_word() && !matches!(it, Kind::Weekday | Kind::Month);
    page.read(heading).places().filter(|it| is_more(it.peek())).count() > 1
}

fn says_rest(page: &Page<'_>, span: Span) -> bool {
    page.read(span).has_like(pattern!("rest|rest_day|off|recovery"))
}
