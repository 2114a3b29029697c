//! The tempo of a lift: `@ 31X1`, `tempo 3-1-1`, `4010 tempo`.

use alloc::string::String;

use super::figure::Figure;
use crate::lex::kind::Kind::*;
use crate::lex::lexer::Tokens;
use crate::lex::reader::require;
use crate::program::Targets;

/// `3-1-X-1` has this many tokens.
const LONGEST: usize = 7;

pub fn tempo(reader: &mut Tokens<'_>) -> Option<Figure> {
    require(
        reader.kinds().take(LONGEST + 1).any(|it| matches!(it, X | Term)) || is_named(*reader),
    )?;
    let start = *reader;
    let mut code = String::new();
    for _ in 0..LONGEST {
        let goes_on = matches!(reader.peek(), Number | X | A | Other)
            || (reader.peek() == Dash && reader.is_tight());
        if !goes_on || !(code.is_empty() || reader.is_glued()) {
            break;
        }
        code.extend(reader.written().chars().take(5).filter(|&c| c != '-'));
        reader.bump();
    }
    code.make_ascii_uppercase();
    // In `Tempo 400 m` and `Tempo 100 squats`, the number is an amount.
    let is_an_amount = matches!(reader.peek(), M | Length(_) | Weight(_) | Percent | Other | Colon);
    let is_said =
        (is_named(start) && !is_an_amount) || (reader.next_is("tempo") && code.len() == 4);
    // Without the word, it must be unlike the load and reps of `@ 95x5` and the sets of `10x3`.
    let is_likely = matches!(code.as_bytes(), [b'2'..=b'5', b'0'..=b'3', b'X', b'0'..=b'2'])
        && (matches!(start.previous(), At | Open)
            || (start.previous() != LineEnd && !code.starts_with("20")));
    (Targets::is_a_tempo(&code) && (is_said || is_likely)).then_some(Figure::Tempo(code))
}

/// Whether `tempo` comes right before the reader.
fn is_named(reader: Tokens<'_>) -> bool {
    let mut behind =
        reader.taken().iter().rev().take(2).skip_while(|it| matches!(it.kind, Colon | At | Of));
    behind.next().is_some_and(|it| reader.written_as(it).eq_ignore_ascii_case("tempo"))
}
