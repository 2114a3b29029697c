//! An aside that only breaks an amount down or sums it up. The arithmetic must show that it does.

use alloc::vec::Vec;

use super::field::Field;
use super::step::Exercise;
use crate::english::atoms::{Atom, Atoms};
use crate::lex::kind::Kind::*;
use crate::lex::kind::Significance;
use crate::program::Value;

/// A breakdown has no more atoms than this.
const LONGEST: usize = 12;

/// Whether `words` add up to an amount of `exercise`: `10 each leg`, `2 x 15 ft`, `60 total`.
pub fn adds_up(words: Atoms<'_>, exercise: &Exercise) -> bool {
    let is_plain = |it: &Atom| it.kind == Number || it.significance() <= Significance::Word;
    if words.rest().len() > LONGEST || !words.rest().iter().all(is_plain) || words.peek() != Number
    {
        return false;
    }
    let fields = words.rest().iter().filter_map(|it| it.figure()).map(Field::of);
    let Some(fields) = fields.collect::<Option<Vec<Field>>>() else { return false };
    let has = |kind| words.kinds().any(|it| it == kind);
    let breaks_down = |whole: Field| {
        let total = size(whole)?;
        let alike = |field: Field| size(field).filter(|_| field.is_like(whole));
        let matches = match fields[..] {
            [Field::Reps(Value::Exactly(times)), each] if has(X) => {
                alike(each)?.checked_mul(times.into())? == total
            }
            [part] if has(Each) || has(Limb) => alike(part)? * 2 == total,
            [sum] if has(Total) => [total, total * 2].contains(&alike(sum)?),
            [_] => false,
            _ => fields.iter().map(|&it| alike(it)).sum::<Option<u64>>()? == total,
        };
        matches.then_some(())
    };
    exercise.fields().any(|whole| breaks_down(whole).is_some()) && !words.names_a_movement()
}

/// A count or a length as one number, to compare with others of its sort.
fn size(field: Field) -> Option<u64> {
    match field {
        Field::Reps(Value::Exactly(count)) | Field::Calories(Value::Exactly(count)) => {
            Some(count.into())
        }
        Field::Distance(distance) => Some(distance.resolve(None)?.reach()),
        _ => None,
    }
}
