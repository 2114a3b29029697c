//! The first screen: the levels and sections to pick from, the warnings and the plan.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize as _};
use ratatui::text::{Line, Span, Text};

use super::session::Session;
use super::text::{centered, draw_columns};
use super::wrap::{shorten, wrap_indented};
use crate::printable::printable;
use crate::words::{length, waits_for_a_press};

/// `wodloop check` has them all.
const MOST_WARNINGS: usize = 100;

pub fn draw(frame: &mut Frame<'_>, area: Rect, session: &Session) {
    let (level, section) = session.day.picked();
    let pickers =
        [("Level", session.day.levels(), level), ("Section", session.day.sections(), section)];
    let pickers = pickers.iter().filter(|(_, names, _)| names.len() > 1);
    let pickers: Text<'_> =
        pickers.map(|(noun, names, picked)| picker(noun, names, *picked, area)).collect();
    let [top, mut page] = Layout::vertical([Length(pickers.height() as u16), Fill(1)]).areas(area);
    frame.render_widget(pickers, top);

    let mut text = rows(session, area.width.into());
    let (all, width) = (text.height(), text.width());
    if all > page.height.into() && page.height > 1 {
        let [above, below] = Layout::vertical([Fill(1), Length(1)]).areas(page);
        let first = session.scroll.fit(all, above.height.into());
        let place =
            format!("↑↓ lines {}-{} of {all}", first + 1, first + usize::from(above.height));
        frame.render_widget(centered(&place, below).dim(), below);
        text.lines.drain(..first);
        // A last row as wide as the widest keeps the column still.
        text.push_line(" ".repeat(width));
        page = above;
    }
    draw_columns(frame, page, &text.lines[..text.lines.len().min(page.height.into())], 0);
}

/// All the `names`, or only the one that is `picked` if they do not fit.
fn picker(noun: &str, names: &[String], picked: usize, area: Rect) -> Line<'static> {
    let name = |(position, name): (usize, &String)| {
        let name = Span::from(format!(" {} ", printable(name)));
        if position == picked { name.reversed().bold() } else { name }
    };
    let line = Line::from_iter(
        [format!("{noun}: ").dim()].into_iter().chain(names.iter().enumerate().map(name)),
    );
    let alone =
        || format!("{noun} {} of {}: {}", picked + 1, names.len(), printable(&names[picked]));
    if line.width() <= area.width.into() { line.centered() } else { centered(&alone(), area) }
}

fn rows(Session { day, runtime, .. }: &Session, columns: usize) -> Text<'static> {
    let mut text = Text::default();
    let mut write = |line: &str, style: Style| {
        let rows = wrap_indented(&printable(line), columns).into_iter();
        text.extend(rows.map(|row| Line::styled(row, style)));
    };
    for warning in day.warnings().iter().take(MOST_WARNINGS) {
        let quote = day.quote(warning);
        let place =
            if quote.is_empty() { String::new() } else { format!(", line {}", warning.line) };
        write(&format!("warning{place}: {}", warning.message), Style::new().yellow());
        if !quote.is_empty() {
            write(&format!("  > {}", shorten(quote, 3 * columns)), Style::new().italic());
        }
    }
    if let Some(more @ 1..) = day.warnings().len().checked_sub(MOST_WARNINGS) {
        write(&format!("and {more} more warnings"), Style::new().yellow());
    }
    let mut plan = runtime.program().plan(runtime.options());
    for fault in waits_for_a_press(&plan, runtime.options()) {
        write(&format!("warning: {fault}"), Style::new().yellow());
    }
    write("", Style::new());
    // The top row has these.
    (plan.title, plan.level) = (None, None);
    plan.to_string().lines().for_each(|line| write(line, Style::new()));
    for line in length(&plan).iter().flat_map(|it| ["", it]) {
        write(line, Style::new().dim());
    }
    text
}
