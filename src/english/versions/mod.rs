//! The third stage: which lines are for which day, level and division.

pub mod days;
pub mod divisions;
mod forks;
mod levels;

pub use levels::Offer;
