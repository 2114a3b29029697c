//! Takes the script out of what a language model has written.

use alloc::string::String;

use crate::lex::text;

/// The last block of Markdown code in `reply`, or all of it if it has none. A block that is not
/// closed gives `None`.
pub fn script_in(reply: &str) -> Option<String> {
    let (mut script, mut opened, mut start) = (reply, None, 0);
    for line in text::lines(reply) {
        match (fence_in(line), opened) {
            (Some(at), Some(first)) => (script, opened) = (&reply[first..start + at], None),
            (Some(_), None) => opened = Some(start + line.len()),
            (None, _) => {}
        }
        start += line.len();
    }
    opened.is_none().then(|| text::lines(script).map(without_citation).collect())
}

/// Where a fence begins that ends `line`, with or without the name of a language.
fn fence_in(line: &str) -> Option<usize> {
    let marks = line.trim_end().trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    // A space may stand before the language only if the fence opens the line, and so is in no sentence.
    let marks = if line.trim_start().starts_with(['`', '~']) { marks.trim_end() } else { marks };
    let before = marks.trim_end_matches(['`', '~']);
    // A name in backticks may end in three of them.
    let is_fence = marks.len() >= before.len() + 3 && !before.contains('`');
    // Tildes after words are the decoration of a note.
    (is_fence && (marks.ends_with('`') || text::tidy(before).is_empty())).then_some(before.len())
}

/// `line` without the number of the line of text that it came from, as in `3| 10 burpees`.
fn without_citation(line: &str) -> &str {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    after_digits.strip_prefix("| ").filter(|_| after_digits.len() < line.len()).unwrap_or(line)
}
