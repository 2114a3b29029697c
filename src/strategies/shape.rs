//! What kind of programs and inputs to generate.

use proptest::option::weighted;
use proptest::prelude::*;
use serde::Serialize;

use crate::{BlockKind, ScoreKind};

/// Narrows down the programs and inputs that are generated. The default allows all.
///
/// ```
/// use wodloop::strategies::{Feature, InputKind, Shape, case, program_of};
/// use wodloop::{BlockKind, ScoreKind};
///
/// let amraps = Shape::default().with_loops([BlockKind::TimeBound]).with_depth(1);
/// let programs = program_of(&amraps.with_score(ScoreKind::Rounds).with_realistic_names());
///
/// let alone = Shape::default().without_features([Feature::Teams]);
/// let cases = case(&alone.with_inputs([InputKind::Pause, InputKind::Undo]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// The kinds of loop that may be generated. If the list is empty, there are only steps.
    pub loops: Vec<BlockKind>,
    /// How many loops may sit inside one another, sections aside.
    pub depth: u32,
    /// Makes each program a single part with this kind of score. Its outermost loop is then of a
    /// kind that gives that score, with a goal and a first step to suit, whatever `loops` and
    /// `features` say. That loop counts towards `depth`.
    pub score: Option<ScoreKind>,
    /// Whether each movement is a known one with an amount that suits it. Otherwise names and
    /// notes also look like syntax or markup, and amounts are mixed at random.
    pub realistic_names: bool,
    /// What a case may have beyond one loop, the loops inside it, and steps with names and reps.
    pub features: Vec<Feature>,
    /// The inputs that may be generated besides `start` and `next`.
    pub inputs: Vec<InputKind>,
}

/// Declares an enum of things that a [`Shape`] can leave out, and the list of them all.
macro_rules! optional {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

optional! {
    /// Something that a generated program, its options or its clock may have.
    Feature {
        /// Steps of work with a countdown.
        Timers,
        /// Timers that are locked, count up or are in proportion, wherever a step may have one.
        SpecialTimers,
        /// Now and then, an outermost loop of a real workout's size, and inputs far enough apart
        /// to see it through. Otherwise counts and lists stay under 6, and clocks within a minute.
        LargeNumbers,
        /// Steps that join several movements.
        JoinedSteps,
        /// Steps of rest, and rests between rounds.
        Rests,
        /// Caps on loops.
        Caps,
        /// Intervals in which the groups take turns.
        Alternating,
        /// Intervals with no count, which end with the first that is left unfinished.
        DeathBy,
        /// Reps that grow each round, and rounds with no end.
        Ladders,
        /// Work that breaks in, by the clock or as a penalty.
        Interrupts,
        /// AMRAPs that continue, and with [`Self::Caps`] caps that extend.
        Stages,
        /// Loops that athletes share.
        Teams,
        /// Sections with their labels, and more than one statement at the top of a program.
        Sections,
        /// Movements with alternatives.
        Choices,
        /// Loads, distances, calories, ranges, pairs, targets, vests and easy work between rounds.
        /// With realistic names, a movement has only a plain load or distance.
        Amounts,
        /// Goals, ways of scoring, tiebreaks and work in any order.
        Scoring,
        /// Titles, loops' labels, levels and notes.
        Notes,
        /// Options other than the default ones.
        Options,
        /// A host whose clock begins anywhere and may jump back, and that need not send `start` first.
        UntidyHost,
    }
}

optional! {
    /// A kind of [`Input`](crate::Input) that may be generated.
    InputKind {
        /// `tick`
        Tick,
        /// `pause` and `resume`
        Pause,
        /// `undo`
        Undo,
        /// `next_for`
        NextFor,
        /// `finish_round`
        FinishRound,
        /// `finish_part`
        FinishPart,
        /// `skip_part`
        SkipPart,
        /// `stop`
        Stop,
        /// `abort`
        Abort,
        /// `penalty`
        Penalty,
        /// `extend`
        Extend,
        /// `add_round` and `drop_round`
        Recount,
        /// `back`
        Back,
        /// `note_finish`
        NoteFinish,
        /// `report`
        Report,
        /// `attempt`
        Attempt,
        /// `metric`
        Metric,
    }
}

impl Default for Shape {
    fn default() -> Self {
        use BlockKind::{Fixed, Interval, RepScheme, Sequence, TimeBound};
        Self {
            loops: vec![Sequence, Fixed, RepScheme, TimeBound, Interval],
            depth: 4,
            score: None,
            realistic_names: false,
            features: Feature::ALL.into(),
            inputs: InputKind::ALL.into(),
        }
    }
}

impl Shape {
    /// Plain loops and plain presses: the four loop types, nested, with reps, countdowns and joined
    /// steps, under `start`, `next` and `tick`. It is the `loops` profile of `wodloop conform`.
    pub fn plain() -> Self {
        use BlockKind::{Fixed, Interval, RepScheme, TimeBound};
        let loops = Self::default().with_loops([Fixed, RepScheme, TimeBound, Interval]);
        let program =
            loops.with_features([Feature::Timers, Feature::LargeNumbers, Feature::JoinedSteps]);
        program.with_realistic_names().with_inputs([InputKind::Tick])
    }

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

    /// Allows only these features.
    #[must_use]
    pub fn with_features(self, features: impl IntoIterator<Item = Feature>) -> Self {
        Self { features: features.into_iter().collect(), ..self }
    }

    /// Leaves these features out.
    #[must_use]
    pub fn without_features(mut self, features: impl IntoIterator<Item = Feature>) -> Self {
        features.into_iter().for_each(|feature| self.features.retain(|it| *it != feature));
        self
    }

    /// Allows only these inputs beside `start` and `next`.
    #[must_use]
    pub fn with_inputs(self, inputs: impl IntoIterator<Item = InputKind>) -> Self {
        Self { inputs: inputs.into_iter().collect(), ..self }
    }

    /// Leaves these inputs out.
    #[must_use]
    pub fn without_inputs(mut self, inputs: impl IntoIterator<Item = InputKind>) -> Self {
        inputs.into_iter().for_each(|input| self.inputs.retain(|it| *it != input));
        self
    }

    pub(super) fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// `value` with that `chance`, or never if its `feature` is left out.
    pub(super) fn maybe<S: Strategy + 'static>(
        &self,
        feature: Feature,
        chance: f64,
        value: S,
    ) -> BoxedStrategy<Option<S::Value>> {
        match self.has(feature) {
            true => weighted(chance, value).boxed(),
            false => proptest::strategy::LazyJust::new(|| None).boxed(),
        }
    }

    /// True with that `chance`, or never if `feature` is left out.
    pub(super) fn flag(&self, feature: Feature, chance: f64) -> proptest::bool::Weighted {
        proptest::bool::weighted(if self.has(feature) { chance } else { 0.0 })
    }
}
