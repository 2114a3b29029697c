//! Helpers for a script's raw text: lines, indents, and tidying the names and notes of a program.

use alloc::string::String;

use super::lexer::is_line_end;
use crate::program::validate::{is_control, is_space, is_tidy};

const TAB_WIDTH: u32 = 4;

/// How many columns the `gap` at the start of a line indents it by.
pub fn width(gap: &str) -> u32 {
    gap.chars().fold(0, |column, c| match c {
        '\t' => (column + 1).next_multiple_of(TAB_WIDTH),
        '\u{feff}' | '\u{200b}' | '\u{2060}' => column,
        _ => column + 1,
    })
}

/// `raw` with one plain space for each run of gaps and control characters, and none at the ends.
pub fn tidy(raw: impl AsRef<str> + Into<String>) -> String {
    if is_tidy(raw.as_ref()) {
        return raw.into();
    }
    let mut tidied = String::new();
    let words = raw.as_ref().split(|c| is_space(c) || is_control(c));
    words.for_each(|word| append(&mut tidied, " ", word));
    tidied
}

/// The text between a literal's backticks.
pub fn literal(raw: &str) -> String {
    // A backtick inside is written twice.
    let (mut text, mut is_first) = (String::from(&raw[1..raw.len() - 1]), false);
    text.retain(|c| {
        is_first = c == '`' && !is_first;
        c != '`' || is_first
    });
    tidy(text)
}

/// The text after a comment's slashes.
pub fn comment(raw: &str) -> String {
    tidy(&raw[2..])
}

/// Adds `more` to `text`, with `separator` if both have something.
pub fn append(text: &mut String, separator: &str, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push_str(separator);
    }
    text.push_str(more);
}

/// Each line of `text`, with its line end.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let length = text.split_inclusive(is_line_end).next()?.len();
        let has_two_ends = text[..length].ends_with('\r') && text[length..].starts_with('\n');
        let line;
        (line, text) = text.split_at(length + usize::from(has_two_ends));
        Some(line)
    })
}
