//! The script's own words, as a program keeps them.

use alloc::string::String;

use crate::program::validate::{is_control, is_space, is_tidy};

/// `raw` with one plain space for each run of gaps and control characters, and none at the ends.
pub(super) fn tidy(raw: &str) -> String {
    if is_tidy(raw) {
        return raw.into();
    }
    let mut tidied = String::new();
    raw.split(|c| is_space(c) || is_control(c)).for_each(|word| append(&mut tidied, " ", word));
    tidied
}

/// A movement's name, in which typographic dashes and quotes make no difference.
pub(super) fn name(raw: &str) -> String {
    let plain = |c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        c => c,
    };
    if raw.bytes().all(|byte| byte.is_ascii_graphic()) {
        raw.into()
    } else if raw.is_ascii() {
        tidy(raw)
    } else {
        tidy(raw).chars().map(plain).collect()
    }
}

/// The text between a literal's backticks.
pub(super) fn literal(raw: &str) -> String {
    tidy(&raw[1..raw.len() - 1].replace("``", "`"))
}

/// Adds `more` to `text`, with `separator` if both have something.
pub(super) fn append(text: &mut String, separator: &str, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push_str(separator);
    }
    text.push_str(more);
}

/// Adds a remark to a movement's note.
pub(super) fn remark(note: &mut Option<String>, more: &str) {
    if !more.is_empty() {
        append(note.get_or_insert_default(), "; ", more);
    }
}
