//! The observations of a run on which the reference model and the runtime are compared.

use crate::{Ending, RecordStatus};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeenStep {
    pub start: u32,
    pub end: Option<(u32, Ending)>,
    pub rounds: Vec<u32>,
    /// For each movement, its name and the reps that count as done.
    pub done: Vec<(String, u32)>,
    pub countdown: Option<u32>,
    pub resumes: Option<u32>,
    pub interrupt: bool,
    pub athlete: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub label: String,
    pub parent: Option<usize>,
    pub start: u32,
    pub end: Option<u32>,
    pub status: RecordStatus,
}

/// Each with its time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoundEvent {
    Began(u32, u32),
    Ended(u32, u32, Ending),
}
