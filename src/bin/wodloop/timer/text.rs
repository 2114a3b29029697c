//! Text in the middle of an area, as large as it fits.

use ratatui::Frame;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::{Style, Stylize as _};
use ratatui::text::{Line, Text};
use tui_big_text::{BigText, PixelSize};

use super::wrap::{shorten, wrap, wrap_within};

/// The sizes of big text, largest first, with the cells that one character takes.
const SIZES: [(PixelSize, u16, u16); 3] =
    [(PixelSize::Full, 8, 8), (PixelSize::HalfHeight, 8, 4), (PixelSize::Quadrant, 4, 4)];

/// `text` in the middle of `row`, shortened to fit it.
pub fn centered(text: &str, row: Rect) -> Line<'static> {
    Line::from(shorten(text, row.width.into())).centered()
}

/// Draws `lines` in big letters, or else in plain ones.
pub fn draw_big(frame: &mut Frame<'_>, area: Rect, lines: &[&str], style: Style) {
    if !draw_only_big(frame, area, lines, style) {
        let rows = Text::from_iter(wrap_within(lines, area.width.into(), area.height.into()));
        let area = middle(area, rows.height());
        frame.render_widget(rows.style(style).bold().centered(), area);
    }
}

/// Draws `lines` if they fit in big letters, and says whether they do.
pub fn draw_only_big(frame: &mut Frame<'_>, area: Rect, lines: &[&str], style: Style) -> bool {
    let wrapped = |columns: u16| lines.iter().flat_map(move |line| wrap(line, columns.into()));
    // The big font has only ASCII.
    for (size, width, height) in SIZES.into_iter().filter(|_| lines.iter().all(|it| it.is_ascii()))
    {
        let columns = area.width / width;
        let rows: Vec<Line<'_>> = wrapped(columns).map(Line::from).collect();
        let needed = rows.len() * usize::from(height);
        if needed <= area.height.into() && rows.iter().all(|row| row.width() <= columns.into()) {
            let text =
                BigText::builder().pixel_size(size).style(style).centered().lines(rows).build();
            frame.render_widget(text, middle(area, needed));
            return true;
        }
    }
    false
}

/// Draws `lines` flush left, in columns as high as `area`, in the middle of its width.
pub fn draw_columns(frame: &mut Frame<'_>, area: Rect, lines: &[Line<'_>], gap: u16) {
    let texts =
        Vec::from_iter(lines.chunks(area.height.max(1).into()).map(|it| Text::from(it.to_vec())));
    let widths = texts.iter().map(|it| Length(it.width().min(area.width.into()) as u16));
    let columns = Layout::horizontal(widths).flex(Flex::Center).spacing(gap).split(area);
    texts.into_iter().zip(&*columns).for_each(|(text, &column)| frame.render_widget(text, column));
}

fn middle(area: Rect, height: usize) -> Rect {
    let [middle] = Layout::vertical([Length(height as u16)]).flex(Flex::Center).areas(area);
    middle
}
