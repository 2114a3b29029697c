//! What can be wrong with the way a figure is written.

use super::figure::{Figure, Unit};
use super::{number, time};
use crate::lex::lexer::Tokens;
use crate::program::LengthUnit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// `1:75`
    BadClock,
    /// `1.000m`, which may be one metre or a thousand.
    DottedThousands,
    NumberOutOfRange,
}

/// What is wrong with `figure`, which `written` holds the tokens of.
pub fn flaw(figure: &Figure, mut written: Tokens<'_>) -> Option<Flaw> {
    let is_dotted = may_be_thousands(written.written());
    match figure {
        Figure::Timer(_)
        | Figure::Window(..)
        | Figure::Choice(_)
        | Figure::Series(..)
        | Figure::TwoTimes(_)
            if time::has_bad_field(written) =>
        {
            return Some(Flaw::BadClock);
        }
        Figure::Timer(_) | Figure::TimeRange(_) | Figure::Window(..) => return None,
        Figure::Quantity(_, Unit::M | Unit::Length(LengthUnit::Meters)) if is_dotted => {
            return Some(Flaw::DottedThousands);
        }
        _ => {}
    }
    let number = if matches!(figure, Figure::List(_) | Figure::Series(..)) {
        number::digits
    } else {
        number::any
    };
    while !written.is_done() {
        match number(&mut written) {
            Some(number) if !number::is_in_range(number) => return Some(Flaw::NumberOutOfRange),
            Some(_) => {}
            None => written.advance(1),
        }
    }
    None
}

/// Whether the dot of `digits` may part thousands, as in `1.500`.
pub fn may_be_thousands(digits: &str) -> bool {
    matches!(digits.as_bytes(), [b'1'..=b'9', b'.', _, _, b'0'] | [_, _, b'.', _, _, b'0'])
}
