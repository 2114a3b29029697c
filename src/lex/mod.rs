//! What both parsers read with: tokens, the classes of words, figures, and a cursor over them.

pub mod figures;
pub mod kind;
mod letters;
mod lexer;
mod measure;
pub mod reader;
pub mod span;
mod spelling;
pub mod text;
mod typo;
pub mod vocabulary;
pub mod word;

pub use letters::plain;
pub use lexer::{Lexer, Token, Tokens, is_line_end};
pub use measure::MeasureError;
pub use spelling::{IndexSlot, Spelling, Word, are_equal};
pub use typo::is_a_typo;
