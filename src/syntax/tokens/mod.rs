//! The first stage: text to rows of tokens, with all decoration taken out.

mod decoration;
mod letters;
mod lexer;
mod margin;
mod rows;
mod vocabulary;

pub use letters::plain;
pub use lexer::{Token, is_line_end};
pub use margin::Bullet;
pub use rows::{Layout, Row, Rows};
pub use vocabulary::{LONGEST_KEYWORD, Spelling};
