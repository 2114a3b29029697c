//! Format version 1. It is released: change no name, type or order in `program` or `run`.
//!
//! `Millis` and `Amount` are plain numbers, which cannot grow, and so stand for themselves.

mod convert;
mod program;
mod run;

pub(crate) use convert::Frozen;
pub use program::Program;
pub use run::Run;
