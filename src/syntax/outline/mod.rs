//! The fourth stage: lines become a spanned tree of sections, blocks and steps.
//!
//! Each pass has one job. Remarks are set aside first, so that prose cannot change the structure.

mod attach;
mod buy_in;
mod doubts;
mod entry;
mod join;
mod lookalikes;
mod nest;
mod passes;
mod readings;
mod sections;
mod tree;
mod vague_steps;

pub use passes::outline;
pub use tree::{Block, Heading, Lead, Node, NodeKind, Outline, Piece, Reach};
