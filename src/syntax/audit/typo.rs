//! Words that are one slip of the finger from a keyword or a unit.

use crate::catalogue;
use crate::syntax::atoms::Atoms;
use crate::syntax::kind::Kind;
use crate::syntax::tokens::Spelling;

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

/// Whether any unknown word of `atoms` is one typo from a keyword, or from a unit after a number.
pub fn is_among(mut atoms: Atoms<'_>) -> bool {
    while !atoms.is_done() {
        let follows_a_number = atoms.taken().last().is_some_and(|it| it.kind == Kind::Number);
        if atoms.peek() == Kind::Other && is_a_typo(atoms.written(), follows_a_number) {
            return true;
        }
        atoms.bump();
    }
    false
}

fn is_a_typo(written: &str, follows_a_number: bool) -> bool {
    let Some(spelling) = Spelling::default().and(written) else { return false };
    let units = if follows_a_number { UNITS } else { &[] };
    let is_close = |keyword: &&str| is_one_edit(spelling.as_bytes(), keyword.as_bytes());
    KEYWORDS.iter().chain(units).any(is_close) && !catalogue::is_a_word(written)
}

/// Whether one letter added, dropped or changed, or two swapped, make `word` of `keyword`.
///
/// In a keyword of three letters, a changed or dropped one makes too many real words to count.
fn is_one_edit(word: &[u8], keyword: &[u8]) -> bool {
    if word.len().abs_diff(keyword.len()) > 1 {
        return false;
    }
    let same = word.iter().zip(keyword).take_while(|(a, b)| a == b).count();
    let is_long = keyword.len() > 3;
    match (&word[same..], &keyword[same..]) {
        ([a, b, rest @ ..], [c, d, kept @ ..]) if (a, b) == (d, c) && rest == kept => true,
        ([_, rest @ ..], kept) if rest == kept => {
            is_long || word[same - usize::from(same > 0)] == word[same]
        }
        ([_, rest @ ..], [_, kept @ ..]) if rest == kept => is_long,
        (rest, [_, kept @ ..]) => is_long && rest == kept,
        _ => false,
    }
}
