//! Records what a press changes besides steps and rounds: a block's work or clock, a loop's count
//! of rounds, or the time at which an athlete of a class finished.

use core::ops::Range;

use crate::program::Millis;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amendment {
    /// The work or the clock of these work steps was changed, by their numbers in the program.
    Change(Range<u32>),
    /// One run of a loop, by its position in the ledger, has another number of rounds than is written.
    Recount { looped: u32, rounds: u32 },
    /// An athlete of a class finished the part that holds this work step.
    Finish { work: u32, at: Millis },
}
