//! The first stage: text to rows of atoms, with decoration taken out and tables spelled out.

mod atoms;
mod chunk;
mod decoration;
mod margin;
mod rows;
mod tables;

pub use atoms::{Atom, Atoms};
pub use chunk::Page;
pub use margin::Bullet;
pub use rows::Layout;
