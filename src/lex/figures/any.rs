//! Reads a figure of any sort, such as a time, a list or a quantity, by trying each in turn.

use super::figure::{Figure, Unit};
use super::{list, number, quantity, series, tempo, time};
use crate::lex::kind::Kind::*;
use crate::lex::lexer::Tokens;

/// Takes the figure that comes next, in any spelling.
pub fn any(reader: &mut Tokens<'_>) -> Option<Figure> {
    // Most figures are bare reps before a name, which are spared the other rules.
    let is_plain = matches!(reader.peek_at(1), Other | Drill | Manner | Rounds | Sets | LineEnd);
    if reader.peek() == Number && is_plain && !reader.is_glued_at(1) && reader.written().len() < 3 {
        return Some(Figure::Quantity(number::amount(number::digits(reader)?).into(), Unit::None));
    }
    let opens_a_figure =
        matches!(reader.peek(), Number | Colon | Star | Caret | Question | Men | Women);
    if opens_a_figure && let Some(series) = reader.attempt(series::any) {
        return Some(series);
    }
    match reader.peek() {
        Number => (reader.attempt(time::dotted_date))
            .or_else(|| reader.attempt(tempo::tempo))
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
        Question | Men | Women | M => reader.attempt(quantity::quantity),
        Term if reader.written().len() == 1 => reader.attempt(quantity::quantity),
        _ => None,
    }
}
