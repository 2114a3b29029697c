//! The second stage: each row is chunked once into figures, keywords, words and brackets.

mod atom;
mod figure;
mod list;
mod number;
mod page;
mod quantity;
mod series;
mod tempo;
mod text;
mod time;
mod word;

pub use atom::{Atom, Atoms, LONGEST_NAME};
pub use figure::{Figure, Joint, List, Unit, labelled_pair};
pub use page::Page;
pub use text::{append, comment, tidy};
