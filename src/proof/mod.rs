//! Holds the runtime to a reference model: for generated runs, and for every small one.
//!
//! It is inside the crate only so that it can watch the states that last no time.

mod agreement;
mod diagrams;
mod exhaustive;
mod model;
mod rewinding;

pub(crate) use diagrams::watch;
