//! Lays a tree of statements out flat, and numbers its work steps and its movements.

use alloc::vec::Vec;
use core::{iter, mem};

use super::node::{Content, Node, NodeId, Role};
use crate::program::{Loop, Repeat, Statement};

/// The nodes of a validated `root`, whose depth bounds the recursion. The root's node is the first.
pub fn flatten(root: Statement) -> Vec<Node> {
    let mut nodes = Vec::with_capacity(size(&root));
    nodes.push(Node::new(root, Role::Plain));
    lay_out(&mut nodes, 0, &mut Counts::default());
    nodes
}

/// How many work steps and movements have been written so far.
#[derive(Default)]
struct Counts {
    work: u32,
    movements: u32,
}

fn size(statement: &Statement) -> usize {
    let Statement::Loop(looped) = statement else { return 1 };
    let interrupt = looped.interrupt.as_ref().map_or(0, |it| 1 + it.steps.len());
    1 + usize::from(looped.has_step_between())
        + interrupt
        + looped.body.iter().map(size).sum::<usize>()
}

fn lay_out(nodes: &mut Vec<Node>, at: usize, counts: &mut Counts) {
    let (first_work, first_child, role) = (counts.work, nodes.len(), nodes[at].role);
    nodes[at].first_movement = counts.movements;
    match &mut nodes[at].content {
        Content::Work(work) => {
            counts.movements += work.movements.len() as u32;
            counts.work += u32::from(role != Role::BreaksIn);
        }
        Content::Rest(_) => {}
        Content::Loop(looped) => {
            let (body, between) = (mem::take(&mut looped.body), looped.step_between());
            let interrupt = looped.interrupt.as_mut().map(|it| mem::take(&mut it.steps));
            let children = first_child..first_child + body.len();
            let roles = roles(&body, role, first_child);
            nodes[at].children = children.start as u32..children.end as u32;
            nodes.extend(body.into_iter().map(|it| Node::new(it, Role::Plain)));
            nodes[first_child..].iter_mut().zip(roles).for_each(|(node, role)| node.role = role);
            if let Some(step) = between {
                let step = Node::new(step, Role::Plain);
                let first_movement = counts.movements;
                counts.movements += step.movements().len() as u32;
                // The rest comes before the work of the next round, so all of that work follows it.
                nodes.push(Node { work: first_work..first_work, first_movement, ..step });
            }
            let breaks_in = interrupt.map(|steps| {
                nodes.push(Node::new(Loop::new(Repeat::Once, steps).into(), Role::BreaksIn));
                nodes.len() - 1
            });
            children.for_each(|child| lay_out(nodes, child, counts));
            if let Some(sequence) = breaks_in {
                // Like the rest, it stands where its loop's work begins. With none, it is in no part.
                let work = if counts.work > first_work { first_work } else { u32::MAX };
                let mut own = Counts { work, movements: counts.movements };
                lay_out(nodes, sequence, &mut own);
                counts.movements = own.movements;
            }
        }
    }
    nodes[at].work = first_work..counts.work;
}

/// The role of each statement of `body`, whose first is to lie at `first`.
fn roles(body: &[Statement], parent: Role, first: usize) -> impl Iterator<Item = Role> + use<> {
    let mut relays = Vec::new();
    let mut above: Option<(usize, &Loop)> = None;
    for (position, statement) in body.iter().enumerate() {
        let amrap = match statement {
            Statement::Loop(looped @ Loop { repeat: Repeat::Amrap(_), .. }) => looped,
            Statement::Rest(_) => continue,
            _ => {
                above = None;
                continue;
            }
        };
        if amrap.continues {
            relays.resize(body.len(), None);
            let twin = above.filter(|(_, above)| above.has_body_of(amrap));
            let before = twin.map_or(position, |(before, _)| before);
            relays[position] = Some(*relays[before].get_or_insert(NodeId((first + before) as u32)));
        }
        above = Some((position, amrap));
    }
    let otherwise = if parent == Role::BreaksIn { parent } else { Role::Plain };
    relays
        .into_iter()
        .map(move |it| it.map_or(otherwise, Role::Relay))
        .chain(iter::repeat(otherwise))
}
