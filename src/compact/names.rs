//! Parses free text in a strict script: names, and the labels and notes in square brackets.

use alloc::string::String;

use super::figures;
use super::line::{Error, Line};
use crate::lex::kind::Kind::{self, *};
use crate::lex::{self, Tokens, text};
use crate::reading::Mistake;

/// Whether a word of this kind can be in a name only in backticks, or joined on by a hyphen.
pub fn is_a_keyword(kind: Kind) -> bool {
    kind.is_a_unit()
        || matches!(kind, Calories | Reps)
        || matches!(kind, Rounds | Sets | Times | Intervals | Rft | ForTime | Amrap | Emom | Tabata)
        || matches!(
            kind,
            Every | Cap | Rest | Max | X | At | For | Each | Or | Between | After | Then
        )
}

/// Takes the words of a name with no backticks, which may be none.
pub fn words<'a>(line: &mut Tokens<'a>) -> Tokens<'a> {
    let start = *line;
    while line.peek().is_word() && !figures::opens_a_value(*line) {
        let mut after = *line;
        after.bump();
        let word = after;
        while after.peek() == Dash && after.is_tight() && after.peek_at(1).is_word() {
            after.advance(2);
        }
        let is_a_height = line.peek() == To && figures::opens_a_value(after);
        if after.at() == word.at() && (is_a_keyword(line.peek()) || is_a_height) {
            break;
        }
        *line = after;
    }
    line.since(start)
}

/// The name that `words` spell, in which typographic dashes and quotes make no difference.
pub fn spelled(words: Tokens<'_>) -> String {
    match words.source() {
        ascii if ascii.is_ascii() => text::tidy(ascii),
        written => text::tidy(written.chars().map(lex::plain).collect::<String>()),
    }
}

/// Takes a name in backticks.
pub fn literal(line: &mut Tokens<'_>) -> Option<String> {
    let written = line.written();
    line.eat(Literal).then(|| text::literal(written))
}

/// Takes text in square brackets, which may be empty. With no backticks around it, the line stays
/// plain only if `is_plain` holds of it.
pub fn bracketed(line: &mut Line<'_>, is_plain: fn(Tokens<'_>) -> bool) -> Result<String, Error> {
    let opening = **line;
    line.bump();
    let start = **line;
    line.skip_while(|kind| !matches!(kind, OpenNote | CloseNote));
    let mut inside = line.since(start);
    if !line.eat(CloseNote) {
        return Err(line.error_since(opening, Mistake::Unclosed));
    }
    if inside.rest().len() == 1
        && let Some(text) = literal(&mut inside)
    {
        return Ok(text);
    }
    line.plain_if(|| is_plain(inside));
    Ok(text::tidy(inside.source()))
}
