//! The first stage: text to rows of tokens, with all decoration taken out.

mod decoration;
mod margin;
mod split;

pub use margin::Bullet;
pub use split::{Layout, Row, Rows};
