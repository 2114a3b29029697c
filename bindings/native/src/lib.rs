//! The engine for Kotlin and Swift through UniFFI, and for Python through PyO3.
//! It has no rules about workouts.
//!
//! A function that can be given a bad value returns a `Result`, as Swift aborts on an error from
//! any other.

extern crate alloc;

mod arguments;
mod error;
mod fit;
#[path = "../../latest.rs"]
mod latest;
#[path = "../../positions.rs"]
mod positions;
mod program;
#[cfg(feature = "python")]
mod python;
mod runtime;
mod scores;
mod script;
mod translation;
mod twins;
mod values;

uniffi::setup_scaffolding!("wodloop");
