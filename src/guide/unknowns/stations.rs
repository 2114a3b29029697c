//! Finds a max effort that follows fixed reps, where the clock cut the round before a press reached
//! it. The athlete may still have got there, and so can be asked for its reps.

use crate::program::nodes::{Node, Nodes};
use crate::program::{Repeat, Value};
use crate::runtime::Runtime;
use crate::runtime::history::WorkStep;
use crate::runtime::work::Picked;

pub(in crate::guide) struct Station<'a> {
    pub picked: Picked<'a>,
    /// The set reps from the cut step up to it, which a report on that step fills first.
    pub reps_before: u32,
}

/// The station after a cut `step`, in a round that its clock has only one of.
pub(in crate::guide) fn unreached<'a>(
    runtime: &'a Runtime,
    step: WorkStep<'a>,
) -> Option<Station<'a>> {
    if !step.is_cut {
        return None;
    }
    let nodes = runtime.resolved().nodes();
    let parent = parent_of(nodes, step.node);
    let is_one_round = matches!(parent.header()?.repeat, Repeat::Once | Repeat::Intervals { .. });
    if !is_one_round || parent.alternates() {
        return None;
    }
    let own = runtime.history().tallies_of(step.number);
    // A report on a step for each side cannot say an odd number of reps.
    let worth = |it: &Picked<'_>| it.worth().filter(|_| !it.movement.each_side);
    let mut reps_before =
        own.iter().try_fold(0_u32, |sum, it| sum.checked_add(worth(&it.picked)?))?;
    let first = own.first()?.picked;
    let later = nodes.children_of(parent).iter().filter(|it| it.work.start >= step.node.work.end);
    for picked in later.take_while(|it| it.is_a_step()).flat_map(|it| first.beside(it)) {
        if picked.movement.reps.or(picked.movement.calories) == Some(Value::Open) {
            return (!picked.movement.each_side).then_some(Station { picked, reps_before });
        }
        reps_before =
            reps_before.checked_add(picked.worth()?.checked_mul(picked.sides() as u32)?)?;
    }
    None
}

fn parent_of<'a>(nodes: &'a Nodes, step: &Node) -> &'a Node {
    let mut parent = &nodes[Nodes::ROOT];
    let holder = |parent: &'a Node| {
        let children = nodes.children_of(parent);
        children.get(children.partition_point(|it| it.work.end <= step.work.start))
    };
    while let Some(inner) = holder(parent).filter(|it| it.header().is_some()) {
        parent = inner;
    }
    parent
}
