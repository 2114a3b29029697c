//! Phrasings as data. Each is a pattern, the clauses that it gives, and an example that is its test.

mod clause;
mod clauses;
mod labels;
mod matcher;
mod pattern;
mod sentences;

pub use clause::{Clause, Clauses, Reach, Says};
pub use clauses::CLAUSES;
pub use labels::LABELS;
pub(crate) use pattern::pattern;
pub use pattern::{Pattern, compile};
pub use sentences::{OPENERS, RULES};
