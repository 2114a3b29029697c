//! A line on the terminal that says how far a long job has come.

use std::fmt;
use std::io::{self, IsTerminal as _, Write as _};
use std::time::{Duration, Instant};

const REDRAW: Duration = Duration::from_millis(100);
const ERASE_LINE: &str = "\r\x1b[K";

/// It shows nothing unless standard error is a terminal, and is erased when it is dropped.
#[derive(Default)]
pub struct Progress {
    drawn: Option<Instant>,
}

impl Progress {
    pub fn show(&mut self, text: fmt::Arguments<'_>) {
        if self.drawn.is_none_or(|it| it.elapsed() >= REDRAW) && io::stderr().is_terminal() {
            self.drawn = Some(Instant::now());
            _ = write!(io::stderr(), "{ERASE_LINE}{text}… ");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.drawn.is_some() {
            _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }
}
