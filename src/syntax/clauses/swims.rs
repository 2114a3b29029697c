//! The strokes and drills of a pool, whose bare numbers are no reps: `100 free`, `50 kick`.

use super::step::Exercise;
use crate::catalogue;

/// The shortest pool, of whose lengths every swim is made.
const POOL: u32 = 25;

const STROKES: &[&str] = &[
    "swim",
    "free",
    "freestyle",
    "back",
    "backstroke",
    "breast",
    "breaststroke",
    "fly",
    "butterfly",
    "im",
    "kick",
    "pull",
    "drill",
    "choice",
];

/// Whether `number` is whole lengths of a pool, and `exercise` names a way to swim them.
pub fn is_in_lengths(number: u32, exercise: &Exercise) -> bool {
    let is_a_stroke = |word: &str| STROKES.iter().any(|it| it.eq_ignore_ascii_case(word));
    let mut words = exercise.name.split([' ', '/']);
    number.is_multiple_of(POOL)
        && words.clone().any(is_a_stroke)
        && words.all(|word| is_a_stroke(word) || catalogue::says_nothing(word))
}
