//! Reads one load or length, as an athlete types it into a report.

use core::str::FromStr;

use super::lexer;
use super::reader::Reader;
use super::rules::quantity::{self, Amounted};
use crate::program::{Length, Load, Measure, Quantity, Value};

/// Text that is not one number and a fitting unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number and a unit, such as `{example}`")]
pub struct MeasureError {
    example: &'static str,
}

/// No measure needs more bytes.
const LONGEST: usize = 64;

fn read(text: &str) -> Option<Amounted> {
    let tokens = (text.len() <= LONGEST).then(|| lexer::lex(text))?;
    let mut reader = Reader::new(text, &tokens);
    let reading = quantity::any(&mut reader)?;
    let is_plain = reader.findings.is_empty() && reading.others.is_empty() && !reading.is_abridged;
    (is_plain && reader.is_done()).then_some(reading.first)
}

/// Reads `225lb`, `47,5 kg` and every other spelling that a script may use.
impl FromStr for Load {
    type Err = MeasureError;

    fn from_str(text: &str) -> Result<Self, MeasureError> {
        match read(text) {
            Some(Amounted::Load(Quantity { amount: Value::Exactly(amount), unit })) => {
                Ok(Measure::new(amount, unit))
            }
            _ => Err(MeasureError { example: "225lb" }),
        }
    }
}

/// Reads `400m`, `1/4 mile` and every other spelling that a script may use.
impl FromStr for Length {
    type Err = MeasureError;

    fn from_str(text: &str) -> Result<Self, MeasureError> {
        match read(text) {
            Some(
                Amounted::Length(Quantity { amount: Value::Exactly(amount), unit })
                | Amounted::Height(Quantity { amount: Value::Exactly(amount), unit }),
            ) => Ok(Measure::new(amount, unit)),
            _ => Err(MeasureError { example: "400m" }),
        }
    }
}
