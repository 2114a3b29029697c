//! Recognises the words that mark a warm-up or a cool-down.

/// Each is the start of a word, in lower case.
const PREPARATIONS: &[&str] = &["warm", "wu", "w/u", "mobility", "activation", "prep", "primer"];
const ENDINGS: &[&str] = &["cool", "cd", "c/d", "warm down", "warm-down", "stretch"];

/// A cool-down is the greater, as a heading that has words for both is that of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bookend {
    WarmUp,
    CoolDown,
}

impl Bookend {
    /// What a heading that has this word or phrase is of.
    fn of_word(word: &str) -> Option<Self> {
        let word = word.to_ascii_lowercase();
        let opens =
            |start: &&str| if start.len() > 2 { word.starts_with(start) } else { word == *start };
        match ENDINGS.iter().any(opens) {
            true => Some(Self::CoolDown),
            false => PREPARATIONS.iter().any(opens).then_some(Self::WarmUp),
        }
    }

    pub fn of_heading(heading: &str) -> Option<Self> {
        let words = heading.split(|c: char| !c.is_alphabetic() && c != '/');
        words.chain([heading]).filter_map(Self::of_word).max()
    }
}
