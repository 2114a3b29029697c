//! Tries each sort of figure in turn.

use super::figure::Figure;
use super::{list, quantity, series, tempo, time};
use crate::lex::kind::Kind::*;
use crate::lex::lexer::Tokens;

/// Takes the figure that comes next, in any spelling.
pub fn any(reader: &mut Tokens<'_>) -> Option<Figure> {
    let opens_a_figure =
        matches!(reader.peek(), Number | Colon | Star | Caret | Question | Men | Women);
    if opens_a_figure && let Some(series) = reader.attempt(series::any) {
        return Some(series);
    }
    match reader.peek() {
        Number => (reader.attempt(tempo::tempo))
            .or_else(|| reader.attempt(time::any))
            .or_else(|| reader.attempt(list::list))
            .or_else(|| reader.attempt(list::ladder))
            .or_else(|| reader.attempt(quantity::quantity)),
        Colon | Star | Caret => reader.attempt(time::any),
        Fraction | Spelled(_) | Half | A => {
            reader.attempt(time::any).or_else(|| reader.attempt(quantity::quantity))
        }
        // One that touches a word ends a question.
        Question
            if reader.is_glued()
                && reader.previous().is_word()
                && !matches!(reader.previous(), At | X) =>
        {
            None
        }
        Question | Men | Women => reader.attempt(quantity::quantity),
        _ => None,
    }
}
