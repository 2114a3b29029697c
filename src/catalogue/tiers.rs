//! Ranks a level's difficulty by its name, such as `Rx+`, `Scaled` or `Beginner`.

/// How hard a level is, hardest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Elite,
    Rx,
    Intermediate,
    Scaled,
    Beginner,
}

const TIERS: [(Tier, &[&str]); 4] = [
    (Tier::Elite, &["rx+", "rx plus", "elite", "competitor"]),
    (Tier::Beginner, &["beginner", "novice", "foundations"]),
    (Tier::Scaled, &["scaled", "fitness"]),
    (Tier::Intermediate, &["intermediate", "masters", "teens"]),
];

/// Whether `name` is that of the level which runs unless another is picked.
pub fn is_rx(name: &str) -> bool {
    let mut words = name.split(|c: char| !super::spelling::is_in_a_word(c) && c != '+');
    words.any(|it| it.eq_ignore_ascii_case("rx") || it.eq_ignore_ascii_case("rxd"))
        && tier(name) == Tier::Rx
        && !super::mentions(&name.to_ascii_lowercase(), "women")
}

pub fn tier(name: &str) -> Tier {
    let name = name.to_ascii_lowercase();
    // `Int` and `Beg` are the first three letters of a name.
    let names_it = |word: &&str| name.contains(word) || name.len() == 3 && word.starts_with(&name);
    let named = TIERS.iter().find(|(_, words)| words.iter().any(names_it));
    named.map_or(Tier::Rx, |&(tier, _)| tier)
}
