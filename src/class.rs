//! Scores typed text at the level that it names, as in `7:10 scaled`. It stands apart because
//! `reading` and `score` do not import each other.

use alloc::vec::Vec;

use crate::{Options, Parsed, ScoreError, TypedScore};

impl Parsed {
    /// Like [`Program::score`](crate::Program::score), but for the level that the text names, as
    /// `7:10 scaled` does. If the text names no level, the default level is used.
    ///
    /// # Errors
    /// As for [`Program::score`](crate::Program::score).
    pub fn score(
        &self,
        text: &str,
        part: Option<u32>,
        options: &Options,
    ) -> Result<TypedScore, ScoreError> {
        let levels: Vec<_> = self.levels.iter().map(|it| &it.program).collect();
        self.program.score_among(&levels, text, part, options)
    }
}
