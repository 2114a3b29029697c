//! The fourth stage: lines become a spanned tree of sections, blocks and steps.
//!
//! Each pass has one job. Remarks are set aside first, so that prose cannot change the structure.

mod attach;
mod benchmarks;
mod buy_in;
mod closing;
mod doubts;
mod entry;
mod headings;
mod interrupts;
mod join;
mod lifts;
mod lists;
mod lookalikes;
mod nest;
mod overviews;
mod passes;
mod readings;
mod regroup;
mod riders;
mod rungs;
mod sections;
mod sides;
mod stages;
mod summaries;
mod tree;
mod turns;
mod vague_steps;
mod verdict;
mod windows;

pub use passes::outline;
pub use tree::{Block, Node, NodeKind, Outline, Piece, Reach, Section, Standing};
