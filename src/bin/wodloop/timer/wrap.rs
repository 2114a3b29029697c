//! Wraps and shortens a step's text. It cuts the middle, to keep the reps (first) and load (last).

use std::borrow::Cow;

use textwrap::{Options, WordSplitter};
use unicode_truncate::UnicodeTruncateStr as _;

/// Breaks `line` at spaces into rows of at most `columns`, where its words allow.
pub fn wrap(line: &str, columns: usize) -> Vec<Cow<'_, str>> {
    textwrap::wrap(line, options(columns).break_words(false))
}

/// Breaks `line` into rows of at most `columns`, each further in than the first.
pub fn wrap_indented(line: &str, columns: usize) -> Vec<String> {
    let indent = " ".repeat((line.len() - line.trim_start().len() + 2).min(columns / 2));
    let rows = textwrap::wrap(line, options(columns).subsequent_indent(&indent));
    rows.into_iter().map(Cow::into_owned).collect()
}

/// Breaks `lines` into at most `height` rows of `columns`, within words where it must.
pub fn wrap_within(lines: &[&str], columns: usize, height: usize) -> Vec<String> {
    let joined = lines.join(" + ");
    let lines = if lines.len() > height { &[&*joined] } else { lines };
    let rows_of = |most: usize| -> Vec<String> {
        let rows = |line: &&str| -> Vec<String> {
            let line = shorten(line, most.saturating_mul(columns));
            textwrap::wrap(&line, options(columns)).into_iter().map(Cow::into_owned).collect()
        };
        lines.iter().flat_map(rows).collect()
    };
    (1..=height).rev().map(rows_of).find(|rows| rows.len() <= height).unwrap_or_default()
}

/// `text` in at most `columns`.
pub fn shorten(text: &str, columns: usize) -> String {
    if text.unicode_truncate(columns).0 == text {
        return text.into();
    }
    let Some(room) = columns.checked_sub(1) else { return String::new() };
    let (start, width) = text.unicode_truncate(room / 2);
    format!("{start}…{}", text.unicode_truncate_start(room - width).0)
}

fn options(columns: usize) -> Options<'static> {
    Options::new(columns).word_splitter(WordSplitter::NoHyphenation)
}
