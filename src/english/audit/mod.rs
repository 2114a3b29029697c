//! The last stage: silence has to be earned.
//!
//! Each run of atoms under one claim may hold only what that claim excuses. A run that holds more,
//! or that nobody claimed, gets a warning that names its likeliest cause.

mod cause;
mod excuses;

pub use excuses::audit;
