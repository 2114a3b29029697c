//! The fifth stage: the tree to statements. A clause that no statement takes gets a warning.

mod arrange;
mod blocks;
mod conversions;
mod formats;
mod header;
mod intervals;
mod remaining;
mod score_line;
mod scoring;
mod sections;
mod sets;
mod settings;
mod steps;

pub use sections::lower;
