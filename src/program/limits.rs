//! The bounds on scripts, programs and runs. They keep the work of any one call finite.

use super::Millis;

/// The longest script, in bytes.
pub const TEXT_BYTES: usize = 1 << 20;

/// The longest text that a script is translated from or compared with, in bytes.
pub const SOURCE_BYTES: usize = 1 << 16;

/// How many words, numbers and marks one line of English may have.
pub const LINE_WORDS: usize = 2000;

/// The longest typed score, in bytes.
pub const SCORE_BYTES: usize = 256;

/// How many loops may sit inside one another.
pub const DEPTH: usize = 32;

/// The largest count of rounds or reps, and the largest load or distance.
pub const NUMBER: u32 = 1_000_000;

/// How many movements one step may join, and how many options one choice may have.
pub const WIDTH: usize = 32;

/// How many levels one script may have.
pub const LEVELS: usize = 12;

/// How many athletes a team may have.
pub const TEAM: u32 = 32;

/// The shortest timer.
pub const SHORTEST_TIME: Millis = Millis::from_secs(1);

/// The longest timer, and the time on the workout clock at which a run is aborted.
pub const LONGEST_TIME: Millis = Millis::from_secs(7 * 24 * 60 * 60);

/// A run is aborted once it has this many steps and records of rounds or intervals.
pub const HISTORY: u32 = 1_000_000;

/// How many metrics a host may attach to one step or record, and the longest name in bytes.
pub const METRICS: usize = 64;
