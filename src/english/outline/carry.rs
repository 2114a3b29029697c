//! Copies a load that is written once to later steps of the same movement or named equipment.

use alloc::vec::Vec;

use crate::catalogue::Equipment;
use crate::english::tree::{self, Exercise, Node};

type Carried = (Option<&'static str>, Option<Equipment>);

/// Carries a load that is written once to later lines of the same movement or named equipment.
/// `loads` has each so far, unless there have been two.
pub fn carry(nodes: &mut [Node], loads: &mut Vec<(Carried, Option<Exercise>)>) {
    for node in nodes {
        let step = match node {
            Node::Block(block)
                if !(block.is_compact
                    || block.is_sets && block.only_step().is_some()
                    || block.is_a_group()) =>
            {
                carry(&mut block.body, loads);
                continue;
            }
            Node::Step(step) if step.movement.load.is_some() || !loads.is_empty() => step,
            _ => continue,
        };
        let key = match step.known.named_equipment.filter(|it| it.is_lifted()) {
            Some(equipment) => (None, Some(equipment)),
            None if step.known.is_plain
                && (step.known.takes_a_load() || step.known.is_carried_in()) =>
            {
                (step.known.entry.map(|it| it.id()), None)
            }
            None => continue,
        };
        // A load that changes by round is for its own step, and a note such as `empty bar` may give another.
        let is_steady = step.movement.by_round.as_ref().is_none_or(|it| it.load.is_none());
        match (loads.iter_mut().find(|it| it.0 == key), step.movement.load) {
            (None, Some(_)) => loads.push((key, is_steady.then(|| (**step).clone()))),
            (Some((_, known)), Some(own)) => _ = known.take_if(|it| it.movement.load != Some(own)),
            (Some((_, Some(known))), None)
                if step.movement.note.is_none() && step.link != tree::Link::Option =>
            {
                step.take_load(known, None)
            }
            _ => {}
        }
    }
}
