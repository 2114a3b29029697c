//! A `Contest`: the work that one score covers (a part, or a total of parts) and its scoring rules.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::catalogue;
use crate::program::nodes::{Node, Nodes};
use crate::program::{Goal, Movement, Repeat, ScoreKind, Scoring, Sets, kind_of_total};
use crate::resolved::Resolved;
use crate::runtime::work::{Briefing, Picked, pick};

/// A part, or a total of several.
#[derive(Clone)]
pub(crate) struct Contest<'a> {
    /// Its work steps, by their numbers in the program.
    pub work: Range<u32>,
    pub kind: ScoreKind,
    pub is_a_tabata: bool,
    pub scored: bool,
    /// Whether it is written to be for time, under a cap or as a ladder.
    pub is_a_race: bool,
    pub label: Option<&'a str>,
    pub sets: Option<Sets>,
    /// The positions of the parts that a total adds up.
    pub parts: Range<usize>,
    /// The only movements that count, if it names any.
    pub only: &'a [String],
    has_max_reps: bool,
    has_max_hold: bool,
    /// Whether any of its work is in a loop of several rounds.
    repeats: bool,
    /// Whether it is for load, and all its loads help the athlete.
    pub is_assisted: bool,
    has_lifted_load: bool,
    /// Whether the workout says that all its reps count, beside those of any max effort.
    pub counts_all_reps: bool,
}

/// Whether a larger value is a better one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Better {
    More,
    Less,
}

impl<'a> Contest<'a> {
    /// Those of the parts, and then those of the totals.
    pub fn all(resolved: &'a Resolved) -> Vec<Self> {
        let parts = resolved.parts().all().iter().map(|part| Self {
            work: resolved.part_around(part.first_work),
            kind: part.kind,
            is_a_tabata: part.tabata,
            scored: part.scored,
            is_a_race: false,
            label: None,
            sets: None,
            parts: 0..0,
            only: &[],
            has_max_reps: false,
            has_max_hold: false,
            repeats: false,
            is_assisted: false,
            has_lifted_load: false,
            counts_all_reps: false,
        });
        let mut all: Vec<Self> = parts.collect();
        note_rules(&mut all, resolved, &resolved.nodes()[Nodes::ROOT], None);
        all.iter_mut().for_each(Self::settle);
        for parts in resolved.parts().totals() {
            let (first, last) = (&all[parts.start], &all[parts.end - 1]);
            let kind = kind_of_total(&resolved.parts().all()[parts.clone()]).unwrap_or(first.kind);
            let mut total = Self {
                work: first.work.start..last.work.end,
                kind,
                is_a_tabata: false,
                sets: Some(Sets::Sum),
                parts: parts.clone(),
                only: &[],
                is_assisted: all[parts.clone()].iter().all(|it| it.is_assisted),
                ..*first
            };
            total.settle();
            all.push(total);
        }
        all
    }

    /// Whether the time, load, distance or reps of `movement` make the score.
    pub fn counts(&self, movement: &Movement) -> bool {
        let is_named =
            |name: &String| catalogue::identity(name) == catalogue::identity(&movement.name);
        (self.only.is_empty() || self.only.iter().any(is_named))
            && match self.kind {
                ScoreKind::Reps => !(self.has_max_reps && movement.is_a_distance()),
                ScoreKind::Distance => {
                    movement.is_max_distance() || !movement.has_count() || !self.only.is_empty()
                }
                ScoreKind::Hold if self.has_max_hold => movement.is_max_hold(),
                ScoreKind::Hold => !catalogue::describe(&movement.name).has_no_result(),
                ScoreKind::Load => self.is_assisted || !movement.is_assisted(),
                _ => true,
            }
    }

    /// Whether the reps of `movement` are among those of the score.
    pub fn counts_reps_of(&self, movement: &Movement) -> bool {
        match self.kind {
            ScoreKind::Reps => self.counts(movement),
            ScoreKind::Distance => self.counts(movement) && !movement.is_a_distance(),
            _ => true,
        }
    }

    /// How a larger value ranks: a time, a load, or whatever else its kind measures.
    pub(super) fn better(&self) -> Better {
        if self.kind == ScoreKind::Time || self.is_assisted { Better::Less } else { Better::More }
    }

    /// Whether all the work of `node` is its own.
    pub fn holds(&self, node: &Node) -> bool {
        !node.work.is_empty()
            && self.work.start <= node.work.start
            && node.work.end <= self.work.end
    }

    /// Leaves `sets` only where it changes the score of its kind.
    fn settle(&mut self) {
        self.is_assisted &= !self.has_lifted_load;
        let is_one_step = self.work.len() == 1 && !self.repeats;
        self.counts_all_reps = self.sets == Some(Sets::Sum);
        self.sets = match (self.kind, self.sets) {
            (ScoreKind::Hold, None) if self.has_max_hold || is_one_step => Some(Sets::Best),
            (ScoreKind::Hold, None) => Some(Sets::Sum),
            (ScoreKind::Rounds | ScoreKind::Intervals, _)
            | (ScoreKind::Reps | ScoreKind::Distance, Some(Sets::Sum))
            | (ScoreKind::Load, Some(Sets::Best)) => None,
            (_, sets) => sets,
        };
    }

    fn note(&mut self, picked: Picked<'_>) {
        let movement = picked.movement;
        self.has_max_reps |= movement.is_max_effort();
        match self.kind {
            ScoreKind::Hold => {
                self.has_max_hold |= picked.is_max_hold() && !picked.description().has_no_result();
            }
            ScoreKind::Load if movement.is_assisted() => self.is_assisted = true,
            ScoreKind::Load => self.has_lifted_load |= picked.may_be_loaded(),
            _ => {}
        }
    }

    /// Takes on what `scoring` says at `node`, under the nearest `goal` above that.
    fn follow(&mut self, scoring: &'a Scoring, node: &Node, goal: Option<Goal>) {
        let is_for_all = node.work.start <= self.work.start && self.work.end <= node.work.end;
        // Sets among other work that is for time are part of one race.
        let applies = match goal {
            None => is_for_all || self.kind == ScoreKind::Time,
            Some(goal) => is_for_all && matches!(goal, Goal::Time | Goal::Quality),
        };
        if applies {
            self.sets = self.sets.or(scoring.sets);
            self.only = if self.only.is_empty() { &scoring.movements } else { self.only };
        }
    }
}

fn note_rules<'a>(
    all: &mut [Contest<'a>],
    resolved: &'a Resolved,
    node: &'a Node,
    goal: Option<Goal>,
) {
    if node.work.is_empty() {
        return;
    }
    let own = &mut all[resolved.parts().position_of(node.work.start)
        ..=resolved.parts().position_of(node.work.end - 1)];
    let Some(header) = node.header() else {
        own[0].is_a_race |= goal == Some(Goal::Time);
        pick(resolved, node, Briefing::FIRST).for_each(|it| own[0].note(it));
        return;
    };
    own.iter_mut().for_each(|it| it.repeats |= node.facts.rounds != Some(1));
    own[0].is_a_race |= matches!(header.repeat, Repeat::Scheme(_)) || header.cap.is_some();
    if let Some(section) = &header.section {
        own.iter_mut().for_each(|it| it.label = section.label.as_deref());
    } else if let Some(scoring) = &header.scoring {
        own.iter_mut().for_each(|it| it.follow(scoring, node, goal));
    }
    for child in resolved.nodes().children_of(node) {
        note_rules(all, resolved, child, header.goal.or(goal));
    }
}

/// Whether `node` is an AMRAP, a ladder or an interval loop.
pub(super) fn sets_the_rounds(node: &Node) -> bool {
    node.header().is_some_and(|it| it.repeat.is_clocked() || it.repeat == Repeat::Endless)
}
