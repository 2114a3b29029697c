//! Finds the level that a typed score names.

use alloc::vec::Vec;

use super::error::Refusal;
use super::tokens::{self, Token};
use crate::program::Level;

/// The levels that any gym has, hardest first: the name to show, and its spellings.
const USUAL: [(&str, &[&str]); 5] = [
    ("Rx+", &["rx+", "rxd+", "rx plus", "rxplus"]),
    ("Rx", &["rx", "rxd", "as prescribed", "prescribed"]),
    ("Intermediate", &["intermediate", "int"]),
    ("Scaled", &["scaled", "scale", "sc", "sx", "modified", "mod"]),
    ("Beginner", &["beginner", "beginners", "foundations"]),
];

/// Where Rx is among those.
const RX: usize = 1;

/// Takes the name of a level out of `tokens`. It is one of those `offered`, or else a usual one.
pub fn take(tokens: &mut Vec<Token>, offered: &[&Level]) -> Result<Option<Level>, Refusal> {
    let level = take_one(tokens, offered)?;
    match level.is_some().then(|| take_one(tokens, offered)) {
        None | Some(Ok(None)) => Ok(level),
        Some(_) => Err(Refusal::TwoLevels),
    }
}

fn take_one(tokens: &mut Vec<Token>, offered: &[&Level]) -> Result<Option<Level>, Refusal> {
    let own = offered.iter().map(|&it| (&*it.name, Ok(it.clone())));
    let usual = (0..USUAL.len())
        .flat_map(|tier| USUAL[tier].1.iter().map(move |&it| (it, usual(tier, offered))));
    // `Masters` is enough for `Masters 55+`.
    let short = offered.iter().filter_map(|&it| {
        let word = it.name.split(' ').next()?;
        let is_unique = offered.iter().filter(|it| it.name.starts_with(word)).count() == 1;
        (is_unique && word.chars().all(super::tokens::is_a_letter)).then(|| (word, Ok(it.clone())))
    });
    let found = own.chain(usual).chain(short).filter_map(|(name, level)| {
        // The `no` of `no load` is not short for a level such as `No equipment`.
        let is_telling = |it: &Token| matches!(it, Token::Word(word) if word != "no");
        let name = tokens::read(name).ok().filter(|it| it.iter().any(is_telling))?;
        let start = tokens.windows(name.len()).position(|it| it == name)?;
        Some((start..start + name.len(), level))
    });
    // Of the longest, the first.
    let Some((range, level)) = found.min_by_key(|(range, _)| usize::MAX - range.len()) else {
        return Ok(None);
    };
    tokens.drain(range);
    level.map(Some)
}

/// The usual level at `tier` among those `offered`, if its place there is plain.
fn usual(tier: usize, offered: &[&Level]) -> Result<Level, Refusal> {
    let tier_of = |level: &Level| {
        let name = crate::catalogue::lower_case(&level.name).replace(['\'', '\u{2019}'], "");
        USUAL.iter().position(|it| it.1.contains(&&*name))
    };
    if let Some(&level) = offered.iter().find(|it| tier_of(it) == Some(tier)) {
        return Ok(level.clone());
    }
    // A workout with no levels is written as Rx.
    let place =
        |level: Option<&&Level>| level.map_or(Some((RX, 1)), |it| Some((tier_of(it)?, it.rank)));
    let hardest = place(offered.iter().min_by_key(|it| it.rank));
    let easiest = place(offered.iter().max_by_key(|it| it.rank));
    let rank = match (hardest, easiest) {
        (_, Some((own, rank))) if tier >= own => rank + (tier - own) as u32,
        (Some((own, rank)), _) if tier + 1 == own => rank - 1,
        _ => return Err(not_offered(offered)),
    };
    Ok(Level::new(USUAL[tier].0, rank))
}

fn not_offered(offered: &[&Level]) -> Refusal {
    Refusal::NoSuchLevel(offered.iter().map(|it| &*it.name).collect::<Vec<_>>().join(", "))
}
