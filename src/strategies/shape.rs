//! What kind of programs to generate.

use crate::{BlockKind, ScoreKind};

/// Narrows down the programs that are generated. The default allows all.
///
/// ```
/// use wodloop::strategies::{Shape, program_of};
/// use wodloop::{BlockKind, ScoreKind};
///
/// let amraps = Shape::default().with_loops([BlockKind::TimeBound]).with_depth(1);
/// let strategy = program_of(&amraps.with_score(ScoreKind::Rounds).with_realistic_names());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// The kinds of loop that may come. With none, there are only steps.
    pub loops: Vec<BlockKind>,
    /// How many loops may sit inside one another, sections aside.
    pub depth: u32,
    /// Makes each program one part that is scored so. Its outermost loop is then of a kind that
    /// gives that score, whatever `loops` says, and counts towards `depth`.
    pub score: Option<ScoreKind>,
    /// Whether each movement is a known one with an amount that suits it. Otherwise names and
    /// notes also look like syntax or markup, and amounts are mixed at random.
    pub realistic_names: bool,
}

impl Default for Shape {
    fn default() -> Self {
        use BlockKind::{Fixed, Interval, RepScheme, Sequence, TimeBound};
        let loops = vec![Sequence, Fixed, RepScheme, TimeBound, Interval];
        Self { loops, depth: 4, score: None, realistic_names: false }
    }
}

impl Shape {
    /// Sets the kinds of loop.
    #[must_use]
    pub fn with_loops(self, loops: impl IntoIterator<Item = BlockKind>) -> Self {
        Self { loops: loops.into_iter().collect(), ..self }
    }

    /// Sets the depth.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// Sets the kind of score.
    #[must_use]
    pub fn with_score(self, score: ScoreKind) -> Self {
        Self { score: Some(score), ..self }
    }

    /// Asks for realistic names.
    #[must_use]
    pub fn with_realistic_names(self) -> Self {
        Self { realistic_names: true, ..self }
    }
}
