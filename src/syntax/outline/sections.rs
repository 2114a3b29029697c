//! Divides the top of the tree into sections, and each section into its workouts.

use alloc::vec::Vec;

use super::tree::{Lead, Node, Piece, Section};
use crate::program::Goal;
use crate::syntax::clauses::{Clause, Style, has};

pub fn divide(nodes: Vec<Node>) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::with_capacity(1);
    for node in nodes {
        let heading = node.place.heading;
        let section = match sections.last_mut() {
            // A load under a heading hands that heading on to the next line.
            Some(latest) if heading.is_none() || heading == latest.heading => latest,
            _ => push(&mut sections, Section { heading, pieces: Vec::with_capacity(1) }),
        };
        let piece = match section.pieces.last_mut() {
            Some(latest) if !begins_piece(&node, &latest.nodes) => latest,
            _ => push(&mut section.pieces, Piece::default()),
        };
        piece.nodes.push(node);
    }
    sections
}

fn push<T>(list: &mut Vec<T>, item: T) -> &mut T {
    let index = list.len();
    list.push(item);
    &mut list[index]
}

/// A header with a clock or a goal of its own begins a workout, unless a label ties it on.
fn begins_piece(node: &Node, above: &[Node]) -> bool {
    let mut recent = above.iter().rev().take(64);
    let is_over = recent.clone().take_while(|it| it.is_modifier()).any(Node::is_cap);
    let Some(previous) = recent.find(|it| !it.is_modifier()) else { return false };
    let is_over =
        is_over || previous.block().is_some_and(|it| it.body.last().is_some_and(Node::is_cap));
    let header = node.block().map(|block| &block.header);
    match node.place.lead {
        _ if node.is_modifier() => false,
        Some(Lead::BuyIn) => true,
        Some(Lead::Then | Lead::CashOut) => false,
        _ if is_over => true,
        _ => header.is_some_and(|header| {
            let stands_alone =
                header.is_clocked() || header.goal().is_some() || header.style == Style::Sets;
            let follows_a_lift = previous.block().is_some_and(|it| {
                it.header.style == Style::Sets || has!(it.header, Clause::Goal(Goal::Load))
            });
            let is_bought_in =
                above[0].place.lead == Some(Lead::BuyIn) && previous.block().is_none();
            follows_a_lift || (stands_alone && !is_bought_in)
        }),
    }
}
