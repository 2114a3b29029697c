//! Reads one load or length, as an athlete types it into a report.

use alloc::vec::Vec;
use core::str::FromStr;

use super::figures::{Figure, Unit, flaw, quantity};
use super::lexer::{Lexer, Tokens};
use super::word;
use crate::program::{Amount, Length, Load, Measure, Value};

/// The error for text that is not one number with a unit that suits a load or a length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number and a unit, such as `{example}`")]
pub struct MeasureError {
    example: &'static str,
}

/// No measure needs more bytes.
const LONGEST: usize = 64;

fn read(text: &str) -> Option<(Amount, Unit)> {
    let text = (text.len() <= LONGEST).then(|| text.trim().trim_end_matches('.'))?;
    let mut tokens: Vec<_> = Lexer::new(text).collect();
    let length = word::join_keywords(text, &mut tokens);
    let tokens = Tokens::new(text, &tokens, 0..length);
    match tokens.wholly(quantity::quantity)? {
        figure if flaw(&figure, tokens).is_some() => None,
        Figure::Quantity(Value::Exactly(amount), unit) => Some((amount, unit)),
        Figure::TwoWeights(Value::Exactly(amount), unit) => Some((amount, Unit::Load(unit))),
        _ => None,
    }
}

/// Reads `225lb`, `47,5 kg` and every other spelling that a script may use.
impl FromStr for Load {
    type Err = MeasureError;

    fn from_str(text: &str) -> Result<Self, MeasureError> {
        match read(text) {
            Some((amount, Unit::Load(unit))) => Ok(Measure::new(amount, unit)),
            _ => Err(MeasureError { example: "225lb" }),
        }
    }
}

/// Reads `400m`, `1/4 mile` and every other spelling that a script may use.
impl FromStr for Length {
    type Err = MeasureError;

    fn from_str(text: &str) -> Result<Self, MeasureError> {
        let length =
            read(text).and_then(|(amount, unit)| Some(Measure::new(amount, unit.length()?)));
        length.ok_or(MeasureError { example: "400m" })
    }
}
