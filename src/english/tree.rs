//! Steps and blocks as they are written, before they are lowered to statements.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::phrasing::{Clauses, Says};
use crate::catalogue::Description;
use crate::compact;
use crate::lex::figures::Joint;
use crate::lex::span::Span;
use crate::program::{Millis, Movement, Progression, Repeat};

#[derive(Clone)]
pub enum Node {
    Step(Box<Exercise>),
    Block(Block),
    /// A line such as `Score is slowest set`, about the workout of so many nodes above it.
    Score(Span, usize),
    /// Words that other nodes have taken up, and that remain only to be claimed.
    Said(Span),
}

/// One movement or rest.
#[derive(Clone, Default)]
pub struct Exercise {
    pub movement: Movement,
    pub known: Description,
    pub span: Span,
    pub name_span: Span,
    pub link: Link,
    /// When it comes, if not where it stands: between rounds, after each step, and so on.
    pub timing: Clauses,
    /// What parts the entries of an amount that is a list.
    pub joint: Option<Joint>,
    /// The first and the last of the rounds that its line is for.
    pub rounds: Option<(u32, u32)>,
    /// The 2 of `weight 2`.
    pub weight_number: Option<u32>,
    pub is_rest: bool,
    /// Whether its name is in backticks, so that nothing is inferred of it.
    pub is_literal: bool,
    /// Whether a word such as `max`, and not a `?`, leaves its amount open.
    pub is_max: bool,
    pub takes_remaining: bool,
    /// Whether the numbers that a header gives it are calories.
    pub is_in_calories: bool,
    /// Whether it is a weight for every lift: `Use one dumbbell throughout`.
    pub is_for_every_lift: bool,
    /// Whether its words name no more than a manner or equipment.
    pub is_unnamed: bool,
    /// Whether it is easy work that stands for a rest.
    pub is_easy: bool,
    /// Whether it stands among counted steps, and so needs an amount too.
    pub needs_work: bool,
    pub is_after_gap: bool,
    pub is_tiebreak: bool,
    /// Whether a level has given it another load.
    pub is_changed: bool,
    /// Whether a nearer header says how much to do of it.
    pub has_work_from_above: bool,
}

/// How an exercise goes with the one before it.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Link {
    #[default]
    None,
    Joined,
    Option,
}

/// Nodes under a header.
#[derive(Clone, Default)]
pub struct Block {
    pub header: Clauses,
    /// The amounts of the header, which go to steps that lack them. A ladder is a list of reps.
    pub amounts: Option<Box<Exercise>>,
    /// A header that the strict parser has read.
    pub strict: Option<Box<compact::Header>>,
    pub label: Option<String>,
    pub body: Vec<Node>,
    /// That of its header.
    pub span: Span,
    /// Whether its header is in the compact form, under which nothing is inferred.
    pub is_compact: bool,
    /// Whether it is sets of one movement, or of a few that take turns.
    pub is_sets: bool,
    /// Whether its lines are not indented, so that the last may not belong to it.
    pub is_loose: bool,
    pub follows_then: bool,
    /// Whether it is ladders that take turns.
    pub is_stacked: bool,
    /// Whether its step is the lift that was named above it.
    pub is_of_subject: bool,
}

/// How many steps or lines a line can refer back to.
pub const IN_SIGHT: usize = 128;

pub const COUNTS: &[Says] = &[Says::Rounds, Says::Sets, Says::Times, Says::Intervals];
pub const BETWEEN: &[Says] = &[Says::BetweenRounds, Says::BetweenSets, Says::BetweenReps];
pub const AMRAPS: &[Says] = &[Says::Amrap, Says::MostReps];
pub const INTERVALS: &[Says] = &[Says::Emom, Says::Every, Says::DeathBy];
pub const GOALS: &[Says] =
    &[Says::ForTime, Says::ForReps, Says::ForLoad, Says::ForQuality, Says::Heavy];

impl Node {
    pub fn step(&self) -> Option<&Exercise> {
        if let Self::Step(step) = self { Some(step) } else { None }
    }

    pub fn block(&self) -> Option<&Block> {
        if let Self::Block(block) = self { Some(block) } else { None }
    }

    pub fn block_mut(&mut self) -> Option<&mut Block> {
        if let Self::Block(block) = self { Some(block) } else { None }
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Step(step) => step.span,
            Self::Block(block) => block.span,
            Self::Score(span, _) | Self::Said(span) => *span,
        }
    }

    pub fn is_rest(&self) -> bool {
        self.step().is_some_and(|it| it.is_rest)
    }
}

impl From<Exercise> for Node {
    fn from(exercise: Exercise) -> Self {
        Self::Step(Box::new(exercise))
    }
}

/// Each movement of `nodes` at any depth, which leaves out the rests.
pub fn exercises(nodes: &[Node]) -> Vec<&Exercise> {
    let mut all = Vec::new();
    visit(nodes, &mut |it| all.push(it));
    all
}

/// Gives each of the [`exercises`] of `nodes` to `visitor`.
pub fn visit<'a>(nodes: &'a [Node], visitor: &mut dyn FnMut(&'a Exercise)) {
    for node in nodes {
        match node {
            Node::Step(step) if !step.is_rest => visitor(step),
            Node::Block(block) => visit(&block.body, visitor),
            _ => {}
        }
    }
}

/// How many blocks the deepest step of `nodes` is in.
pub fn depth(nodes: &[Node]) -> usize {
    nodes.iter().filter_map(Node::block).map(|it| 1 + depth(&it.body)).max().unwrap_or(0)
}

/// The last movements of `nodes`, latest first. Lines look no further back, which bounds the work.
pub fn latest(nodes: &[Node]) -> Vec<&Exercise> {
    fn gather<'a>(nodes: &'a [Node], all: &mut Vec<&'a Exercise>) {
        for node in nodes.iter().rev().take(IN_SIGHT) {
            match node {
                _ if all.len() == IN_SIGHT => return,
                Node::Step(step) if !step.is_rest => all.push(step),
                Node::Block(block) => gather(&block.body, all),
                _ => {}
            }
        }
    }
    let mut all = Vec::with_capacity(IN_SIGHT);
    gather(nodes, &mut all);
    all
}

/// Like [`exercises`], to change them.
pub fn exercises_mut(nodes: &mut [Node]) -> Vec<&mut Exercise> {
    let mut all = Vec::new();
    for node in nodes {
        match node {
            Node::Step(step) if !step.is_rest => all.push(&mut **step),
            Node::Block(block) => all.append(&mut exercises_mut(&mut block.body)),
            _ => {}
        }
    }
    all
}

impl Exercise {
    pub fn is_nameless(&self) -> bool {
        self.movement.name.is_empty() && !self.is_literal && !self.is_rest
    }

    pub fn has_work(&self) -> bool {
        self.movement.has_own_work() || self.takes_remaining
    }

    /// Whether its name comes before its amounts.
    pub fn opens_with_its_name(&self) -> bool {
        self.span.range().start == self.name_span.range().start
    }

    /// The length of its timer.
    pub fn time(&self) -> Option<Millis> {
        self.movement.timer?.length()
    }

    /// Whether it is only a load or a height, for steps that stand elsewhere.
    pub fn is_a_load(&self) -> bool {
        self.is_unnamed
            && !self.has_work()
            && (self.movement.load.is_some() || self.movement.height.is_some())
    }

    /// Whether it is a run or the like, or a length of one with no name: `400m`, `3 min hard`.
    pub fn is_paced(&self) -> bool {
        let has_length = self.movement.distance.is_some() || self.movement.timer.is_some();
        self.known.is_endurance() || (has_length && self.known.is_only_an_effort)
    }

    /// Whether it is the same movement as `other`, or a variant of it.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_of =
            |a: &Self, b: &Self| a.known.entry.is_some_and(|it| b.known.is_kind_of(it.id()));
        is_of(self, other)
            || is_of(other, self)
            || self.movement.name.eq_ignore_ascii_case(&other.movement.name)
    }

    /// Takes the name of `other`, and what it has that this lacks but for its work.
    pub fn name_after(&mut self, other: &Self) {
        let (own, others) = (&mut self.movement, &other.movement);
        (own.name, self.known) = (others.name.clone(), other.known);
        let tempo = others.targets.as_ref().and_then(|it| it.tempo.clone());
        // An RPE is that of one load.
        let is_another_set =
            own.load.is_some() && others.targets.as_ref().is_some_and(|it| it.rpe.is_some());
        own.targets =
            own.targets.take().or_else(|| others.targets.clone().filter(|_| !is_another_set));
        own.targets.iter_mut().zip(tempo).for_each(|(it, tempo)| _ = it.tempo.get_or_insert(tempo));
        own.each_side |= others.each_side;
        self.is_unnamed = other.is_unnamed;
        self.is_in_calories |= other.is_in_calories;
    }

    /// How many entries the longest list among its amounts has.
    pub fn list_length(&self) -> Option<usize> {
        let by_round = self.movement.by_round.as_deref()?;
        let times =
            if let Some(Progression::Then(later)) = &by_round.time { later.len() } else { 0 };
        Some(times.max(by_round.longest_list() as usize) + 1).filter(|&it| it > 1)
    }

    /// Whether its work, and not only its load, changes by round.
    pub fn is_a_ladder(&self) -> bool {
        self.movement.by_round.as_deref().is_some_and(|it| {
            it.reps.is_some() || it.calories.is_some() || it.distance.is_some() || it.time.is_some()
        })
    }
}

impl Block {
    pub fn new(header: Clauses, body: Vec<Node>, span: Span) -> Self {
        Self { header, body, span, ..Self::default() }
    }

    /// One whose header says only `says`.
    pub fn of(says: Says, value: u32, body: Vec<Node>, span: Span) -> Self {
        let mut block = Self::new(Clauses::default(), body, span);
        block.header.add(says, value, span);
        block
    }

    /// Whether it has no steps yet, but for any that come between them.
    pub fn is_empty(&self) -> bool {
        self.body.iter().take(IN_SIGHT).all(|it| {
            it.step().is_some_and(|it| {
                !it.timing.0.is_empty() && !it.timing.has_any(&[Says::BuyIn, Says::CashOut])
            })
        })
    }

    pub fn count(&self) -> Option<u32> {
        match self.strict.as_ref().map(|it| &it.looped.repeat) {
            Some(&Repeat::Rounds(count)) => Some(count),
            Some(Repeat::Scheme(reps)) => Some(reps.len() as u32),
            _ => self.header.find(COUNTS).map(|it| it.value),
        }
    }

    pub fn has_ladder(&self) -> bool {
        self.amounts.as_ref().is_some_and(|it| it.is_a_ladder())
    }

    /// How many rounds it has, by its ladder or its count.
    pub fn rounds(&self) -> Option<usize> {
        let listed =
            self.amounts.as_ref().filter(|it| it.is_a_ladder()).and_then(|it| it.list_length());
        listed.or(self.count().map(|it| it as usize))
    }

    /// Whether a clock decides when its rounds end.
    pub fn is_clocked(&self) -> bool {
        self.header.has_any(AMRAPS)
            || self.header.has_any(INTERVALS)
            || self.header.has_any(&[Says::Tabata, Says::Work, Says::Window])
            || self.strict.as_ref().is_some_and(|it| it.looped.repeat.is_clocked())
    }

    pub fn has_intervals(&self) -> bool {
        let is_strict = |it: &compact::Header| matches!(it.looped.repeat, Repeat::Intervals { .. });
        self.header.has_any(INTERVALS) || self.strict.as_deref().is_some_and(is_strict)
    }

    /// Whether it has rounds, of any number.
    pub fn repeats(&self) -> bool {
        let is_strict = self.strict.as_ref().is_some_and(|it| it.looped.repeat != Repeat::Once);
        is_strict
            || self.count().is_some()
            || self.has_ladder()
            || (self.is_clocked() && !self.header.has(Says::Window))
    }

    /// Whether it says how much to do of a step that has only a name.
    pub fn gives_work(&self) -> bool {
        use Says::*;
        self.header.has_any(&[Tabata, Work, EachFor, DeathBy, MostReps, Slot, Heavy])
            || self.amounts.as_ref().is_some_and(|it| it.has_work())
            || self.strict.as_ref().is_some_and(|it| it.gives_work())
    }

    /// Its steps of work, if they are in sight and it holds no block.
    pub fn steps(&self) -> Option<Vec<&Exercise>> {
        (self.body.len() < IN_SIGHT && self.body.iter().all(|it| it.block().is_none()))
            .then(|| exercises(&self.body))
    }

    /// Its one movement, with any that are joined to it, if it has no other.
    pub fn only_step(&self) -> Option<&Exercise> {
        let steps = self.steps()?;
        steps.iter().skip(1).all(|it| it.link != Link::None).then(|| steps.first().copied())?
    }
}
