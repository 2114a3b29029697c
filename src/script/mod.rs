//! Reads a whole script: divides it into its days and levels, and gives each to a parser.

#[cfg(test)]
mod agreement;
mod days;
mod entry;
mod stretch;

pub use entry::{highlight, highlight_strict, parse, parse_strict};
