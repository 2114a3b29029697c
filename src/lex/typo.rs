//! Detects words that are one typo away from a keyword or a unit.

use super::spelling::Spelling;
use crate::catalogue;

/// These are looked for anywhere. The vocabulary lists the everyday words that are close to them.
const KEYWORDS: &[&str] = &[
    "amrap", "emom", "round", "rounds", "tabata", "every", "time", "rest", "minute", "minutes",
    "second", "seconds", "between", "death",
];

/// These are looked for only after a number, since many words are close to them.
const UNITS: &[&str] = &[
    "rft", "rds", "sets", "reps", "times", "min", "mins", "sec", "secs", "meter", "meters",
    "metre", "metres", "mile", "miles", "yards", "feet", "cal", "cals", "calorie", "calories",
    "lbs", "pounds", "pood", "kgs", "kilos", "inch", "inches", "cap",
];

/// Whether an unknown word is one typo from a keyword, or from a unit if it `follows_a_number`.
pub fn is_a_typo(written: &str, follows_a_number: bool) -> bool {
    let Some(spelling) = Spelling::of(written) else { return false };
    let units = if follows_a_number { UNITS } else { &[] };
    let is_close = |keyword: &&str| catalogue::is_one_edit(spelling.as_bytes(), keyword.as_bytes());
    KEYWORDS.iter().chain(units).any(is_close) && !catalogue::is_a_word(written)
}
