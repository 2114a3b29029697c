//! Keeps control characters in outside text, such as a file's name, from reaching the terminal.

use std::io::{self, Write};

/// Whether `c` is a control, or could break or reorder the line around it.
pub fn can_steer(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn printable(text: &str) -> String {
    text.replace(can_steer, "\u{fffd}")
}

/// The beginning of `text`, to quote in a message.
pub fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 200;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// Takes serde_json's output, which escapes only the controls below the space, and escapes the rest.
pub struct PrintableJson<W>(pub W);

impl<W: Write> Write for PrintableJson<W> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        // serde_json promises whole characters in each write.
        let mut rest = str::from_utf8(json).map_err(io::Error::other)?;
        while let Some((at, c)) = rest.char_indices().find(|&(_, c)| c > ' ' && can_steer(c)) {
            write!(self.0, "{}\\u{:04x}", &rest[..at], u32::from(c))?;
            rest = &rest[at + c.len_utf8()..];
        }
        self.0.write_all(rest.as_bytes()).map(|()| json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
