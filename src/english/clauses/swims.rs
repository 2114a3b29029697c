//! The strokes and drills of a pool, whose bare numbers are no reps: `100 free`, `50 kick`.

use super::step::Exercise;
use crate::catalogue;
use crate::english::atoms::{Atom, Atoms};
use crate::lex::figures::{Figure, Unit};
use crate::program::LengthUnit::Yards;

/// The shortest pool, of whose lengths every swim is made.
const POOL: u32 = 25;

/// How many atoms before a line are searched for yards.
const REACH: usize = 128;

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
    "scy",
    "scm",
    "lcm",
];

/// Whether `number` is whole lengths of a pool, and `exercise` names a way to swim them.
pub fn is_in_lengths(number: u32, exercise: &Exercise) -> bool {
    let is_a_stroke = |word: &str| STROKES.iter().any(|it| it.eq_ignore_ascii_case(word));
    let mut words = exercise.name.split([' ', '/']);
    number.is_multiple_of(POOL)
        && words.clone().any(is_a_stroke)
        && words.all(|word| is_a_stroke(word) || catalogue::says_nothing(word))
}

/// Like `is_in_lengths`, unless yards are named near `line`, or it may be a gym's `3 x 25 fly`.
pub fn is_surely_in_meters(number: u32, exercise: &Exercise, line: Atoms<'_>) -> bool {
    let is_yards = |it: &Atom| {
        matches!(it.figure(), Some(Figure::Quantity(_, Unit::Length(Yards))))
            || ["scy", "yards"].iter().any(|word| line.written_as(it).eq_ignore_ascii_case(word))
    };
    let mut near = line.taken().iter().rev().take(REACH).chain(line.rest().iter().take(REACH));
    number > POOL && is_in_lengths(number, exercise) && !near.any(is_yards)
}
