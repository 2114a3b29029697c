//! Cuts a pasted week at its weekdays and dates.

use alloc::string::String;
use alloc::vec::Vec;

use crate::english::line::{Content, Item, Line};
use crate::english::page::Page;
use crate::english::phrasing::pattern;
use crate::lex::span::Span;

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
    // One at the very end only dates the post.
    starts.pop_if(|&mut last| {
        !lines[last..].iter().any(is_work)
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

/// The lines of each of `days` as they are written. Days side by side have a line for each cell.
pub fn texts(page: &Page<'_>, days: &[Day]) -> Vec<String> {
    let bytes = |it: &Line| page.read(it.span).bytes();
    let heading = |day: &Day| day.heading.map_or(0..0, |it| page.read(it).bytes());
    let end = |day: &Day| day.lines.last().map_or(0, |it| bytes(it).end);
    let are_side_by_side = days.windows(2).any(|it| heading(&it[1]).start < end(&it[0]));
    let text = |day: &Day| match day.lines.first().map(bytes) {
        Some(first) if !are_side_by_side => {
            let start = if heading(day).end <= first.start { heading(day).end } else { 0 };
            page.source[start..end(day).max(start)]
                .trim_start_matches([':', '*', '\r', '\n'])
                .into()
        }
        _ => Vec::from_iter(day.lines.iter().map(|it| &page.source[bytes(it)])).join("\n"),
    };
    days.iter().map(text).collect()
}

impl Day {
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
        self.lines.is_empty() || is_said && !self.lines.iter().any(is_a_workout)
    }
}

fn is_a_rest_day(page: &Page<'_>, lines: &[Line]) -> bool {
    lines.iter().take(2).any(|it| says_rest(page, it.span))
}

fn says_rest(page: &Page<'_>, span: Span) -> bool {
    page.read(span).has_like(pattern!("rest|rest_day|off|recovery"))
}
