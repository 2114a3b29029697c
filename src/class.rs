//! Joins the reader's levels to typed scores, since neither of those knows the other.

use alloc::vec::Vec;

use crate::{Options, Parsed, ScoreError, TypedScore};

impl Parsed {
    /// Like [`Program::score`](crate::Program::score), by the level that the text names, as
    /// `7:10 scaled` does. With none named, it is the default level.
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
