//! The second stage: each row is chunked once into figures, keywords, words and brackets.

mod atom;
mod page;

pub use atom::{Atom, Atoms, LONGEST_NAME};
pub use page::Page;
