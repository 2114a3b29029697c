//! Reads one load or length, as an athlete types it into a report.

use core::str::FromStr;

use super::atoms::Page;
use super::clauses::Field;
use super::kind::Kind;
use super::span::Span;
use super::tokens::Rows;
use crate::program::{Length, Load, Measure, Quantity, Value};

/// Text that is not one number and a fitting unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number and a unit, such as `{example}`")]
pub struct MeasureError {
    example: &'static str,
}

/// No measure needs more bytes.
const LONGEST: usize = 64;

fn read(text: &str) -> Option<Field> {
    let page = (text.len() <= LONGEST).then(|| Page::new(text, Rows::read(text)))?;
    let atoms =
        page.read(Span::new(page.rows.first()?.items.clone())).trimmed(|it| it == Kind::Dot);
    let [only] = atoms.rest() else { return None };
    // Nothing may have been taken for decoration, such as the sign of `-5kg`.
    let is_all = text.trim().trim_end_matches('.') == atoms.written() && page.flaws.is_empty();
    Field::of(only.figure().filter(|figure| is_all && !figure.is_abridged())?)
}

/// Reads `225lb`, `47,5 kg` and every other spelling that a script may use.
impl FromStr for Load {
    type Err = MeasureError;

    fn from_str(text: &str) -> Result<Self, MeasureError> {
        match read(text) {
            Some(Field::Load(Quantity { amount: Value::Exactly(amount), unit })) => {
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
                Field::Distance(Quantity { amount: Value::Exactly(amount), unit })
                | Field::Height(Quantity { amount: Value::Exactly(amount), unit }),
            ) => Ok(Measure::new(amount, unit)),
            _ => Err(MeasureError { example: "400m" }),
        }
    }
}
