//! Reads all that people write beyond the strict grammar, and says where it is unsure.
//!
//! ```text
//! text ─▶ page ─▶ line ─▶ versions ─▶ outline ─▶ lower ─▶ Program
//!         atoms   lines   the lines   a tree     statements
//!                         of one day
//!                         and level
//! ```
//!
//! The wording that it knows is in the tables of `phrasing`, and `line/roles.rs` has the table that
//! tells work from headings and prose. Each stage leaves its notes and doubts in the `ledger`, which
//! at the end warns of any figure that has reached neither the program nor a note.

mod fixes;
mod ledger;
mod line;
mod lower;
mod outline;
mod page;
mod phrasing;
mod problem;
mod read;
mod tree;
mod versions;
mod vocabulary;

pub use page::{Atoms, Page};
pub use read::{highlight, read};
pub use vocabulary::{Glossary, HostMovement, KnownMovement, Vocabulary};
