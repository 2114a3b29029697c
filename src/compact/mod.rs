//! The compact language: its strict parser and its printer. `spec/language.md` has the grammar.
//!
//! ```text
//! text ─▶ rows ─▶ header, step ─▶ body ─▶ Program ─▶ print ─▶ text
//! ```
//!
//! The parser makes no guesses: what the grammar does not have is an error. A few strict scripts
//! would mean something else in English, as `400 Run` would. Those that cannot are called plain.
//! [`parse`](crate::parse) keeps a strict reading only if it is plain, and the printer puts names in
//! backticks until its text is.

mod amounts;
mod body;
mod figures;
pub mod formats;
mod header;
mod highlight;
mod line;
mod marker;
mod names;
mod open_loop;
mod plain;
mod print;
mod print_step;
mod rows;
mod settings;
mod step;
mod targets;

pub use body::{read, read_if_plain};
pub use header::{Header, conversion_line, header_of, section_line};
pub use highlight::highlight;
pub use marker::{Marker, notes_of_a_rest_day};
pub use open_loop::{Closed, close};
