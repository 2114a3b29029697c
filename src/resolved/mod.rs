//! A program as one athlete does it. The engine, scores, plans, the guide and FIT all read this.
//!
//! Resolving takes the choices, applies the legacy switch and looks each movement up, once. The
//! parts are those of the program as it is written.
//! A program with nothing to choose shares its nodes with the result.

mod loads;
mod options;

use alloc::boxed::Box;
use alloc::vec;
use core::ops::Range;

use once_cell::race::OnceBox;

use self::loads::Maxes;
pub use self::loads::{lift_of, near_spelling};
pub use self::options::{Options, OptionsError};
use crate::catalogue::{self, Description};
use crate::program::nodes::{Finish, Node, NodeId, Nodes, Siblings, Timetable, Timing};
use crate::program::{Load, LoadUnit, Part, Parts, Program, Quantity};

#[derive(Clone, Debug)]
pub(crate) struct Resolved {
    program: Program,
    options: Options,
    nodes: Nodes,
    parts: Parts,
    /// For each movement, by its number in the program.
    known: Box<[Known]>,
    /// For each node: what ends it and the later work of its loop, as far as its part goes.
    onward: Box<[Finish]>,
    /// It is worked out when a plan or a view first asks how long something takes.
    timetable: OnceBox<Timetable>,
}

/// What the catalogue and the athlete's maxes say of one movement.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Known {
    pub description: Description,
    /// The max that its percentage is of.
    pub max: Option<Load>,
}

impl Resolved {
    pub fn new(program: Program, options: Options) -> Self {
        Self::with_parts(Parts::of(program.nodes()), program, options)
    }

    /// Like `new`, with the `parts` that a saved run has kept.
    pub fn with_parts(parts: Parts, program: Program, options: Options) -> Self {
        let nodes = program.nodes().resolve(&options.choices, !options.use_new_loop_behavior);
        let nodes = nodes.for_a_day(options.changeover_ms, options.class_clock);
        let count = nodes.all().map(|it| it.movements().len()).sum();
        let (mut known, maxes) = (vec![Known::default(); count], Maxes::of(&options));
        for step in nodes.all() {
            let Some(work) = step.as_work() else { continue };
            let own = &mut known[step.first_movement as usize..][..work.movements.len()];
            for (known, movement) in own.iter_mut().zip(&work.movements) {
                known.description = catalogue::describe(&movement.name);
            }
            maxes.of_step(work, |position, max| own[position].max = max);
        }
        let onward = finishes_onward(&nodes, &parts);
        Self {
            program,
            options,
            nodes,
            parts,
            known: known.into(),
            onward,
            timetable: OnceBox::new(),
        }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn nodes(&self) -> &Nodes {
        &self.nodes
    }

    pub fn parts(&self) -> &Parts {
        &self.parts
    }

    pub fn timing(&self) -> Timing<'_> {
        self.timetable.get_or_init(|| Box::new(Timetable::of(&self.nodes))).timing(&self.nodes)
    }

    /// Follows a run that has changed the count of the loop `id`. See [`Nodes::recount`].
    pub fn recount(&mut self, id: NodeId, count: Option<u32>) {
        self.nodes.recount(id, count, &self.program.nodes()[id]);
    }

    /// Follows a run that has moved the clock of the loop `id`. See [`Nodes::retime`].
    pub fn retime(&mut self, id: NodeId, by: i32) {
        self.nodes.retime(id, by);
    }

    /// The part that holds the work step numbered `work`, unless the program has no work.
    pub fn part_holding(&self, work: u32) -> Option<&Part> {
        self.parts.all().get(self.parts.position_of(work))
    }

    /// The work steps of the part that holds the one numbered `work`.
    pub fn part_around(&self, work: u32) -> Range<u32> {
        let (parts, end) = (self.parts.all(), self.nodes.work().end);
        let first_of = |part: usize| parts.get(part).map_or(end, |it| it.first_work);
        let position = self.parts.position_of(work);
        first_of(position)..first_of(position + 1)
    }

    /// What ends `siblings`, which reach to the end of their loop or of their part.
    pub fn finish_of(&self, mut siblings: Siblings) -> Finish {
        siblings.next().map(|first| self.onward[first.index()]).unwrap_or_default()
    }

    /// What is known of each movement of `step`.
    pub fn known_of(&self, step: &Node) -> &[Known] {
        &self.known[step.first_movement as usize..][..step.movements().len()]
    }

    /// What a `written` load is for this athlete. `max` is what a percentage is of.
    pub fn load(&self, written: Quantity<LoadUnit>, max: Option<Load>) -> Quantity<LoadUnit> {
        loads::for_athlete(written, max, self.program.conversions(), &self.options)
    }

    /// The vest that this athlete wears in the loop at `node`.
    pub fn vest(&self, node: &Node) -> Option<Quantity<LoadUnit>> {
        Some(self.load(**node.header()?.vest.as_ref()?, None))
    }
}

/// A view asks what ends the rest of a part, and must not go through a long list for that.
fn finishes_onward(nodes: &Nodes, parts: &Parts) -> Box<[Finish]> {
    let mut onward = vec![Finish::default(); nodes.ids().len()];
    for parent in nodes.all() {
        let (mut later, mut part_of_later) = (Finish::default(), usize::MAX);
        for id in parent.children().rev() {
            let Node { work, facts, .. } = &nodes[id];
            if !work.is_empty() {
                let is_one_part = parts.position_of(work.start) == part_of_later;
                later = if is_one_part { facts.finish.then(later) } else { facts.finish };
                part_of_later = parts.position_of(work.end - 1);
                // What reaches into a later part follows no work of an earlier one.
                if parts.position_of(work.start) != part_of_later {
                    part_of_later = usize::MAX;
                }
            }
            onward[id.index()] = later;
        }
    }
    onward.into()
}

impl Program {
    pub(crate) fn resolve(&self, options: &Options) -> Resolved {
        Resolved::new(self.clone(), options.clone())
    }
}
