//! Puts phrases together.

use alloc::string::String;
use alloc::vec::Vec;

/// The `phrases` that say anything, with `gap` between them.
pub(super) fn joined(gap: &str, phrases: &[&str]) -> String {
    phrases.iter().copied().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(gap)
}

/// For a line that begins with our words. The coach's own keep their case.
pub(super) fn capitalized(mut words: String) -> String {
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}
