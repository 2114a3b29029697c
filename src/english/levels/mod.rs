//! Between the third stage and the fourth: the lines of each level, which is then read on its own.
//!
//! A script is lines that all levels share, and forks. A fork has a version for each level.

mod divisions;
mod extent;
mod fork;
mod offer;
mod ranks;
mod version;

pub use offer::{Offer, Selection};
