//! The scroll position of a page. Its limit is known only once the page has been drawn.

use std::cell::Cell;

use ratatui::crossterm::event::KeyCode;

#[derive(Debug, Default)]
pub struct Scroll {
    first: Cell<usize>,
    /// The rows that were last shown.
    height: Cell<usize>,
}

impl Scroll {
    pub fn press(&mut self, code: KeyCode) {
        let (first, page) = (self.first.get(), self.height.get());
        self.first.set(match code {
            KeyCode::Up => first.saturating_sub(1),
            KeyCode::Down => first.saturating_add(1),
            KeyCode::PageUp => first.saturating_sub(page),
            KeyCode::PageDown => first.saturating_add(page),
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            _ => first,
        });
    }

    /// The first of `rows` to show, where there is room for `height`.
    pub fn fit(&self, rows: usize, height: usize) -> usize {
        self.height.set(height);
        self.first.set(self.first.get().min(rows.saturating_sub(height)));
        self.first.get()
    }
}
