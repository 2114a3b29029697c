//! The fifth stage: the outline becomes statements.
//!
//! Whatever reaches the program is claimed at the place where it does. All else is left to the
//! audit, so a value that is forgotten here makes a warning, and not a silence.

mod by_round;
mod conversions;
mod format;
mod groups;
mod header;
mod in_turn;
mod inherit;
mod interrupts;
mod ledger;
mod loads;
mod loops;
mod patterns;
mod remaining;
mod riders;
mod scoring;
mod sections;
mod sets;
mod standards;
mod steps;
mod tree;

pub use sections::lower;
