//! Parts the buy-in of an AMRAP from the lines that repeat.

use alloc::vec::Vec;

use super::tree::{Block, Lead, Margin, Node, NodeKind, Place, Reach};
use crate::english::claim::Claim;
use crate::english::clauses::{Clause, Header};
use crate::english::problem::Problem;
use crate::lex::span::{Span, Spanned};

pub fn set_apart(nodes: &mut [Node], margin: &mut Margin) {
    for Node { place, kind } in nodes {
        match kind {
            NodeKind::Block(block) => {
                set_apart(&mut block.body, margin);
                if block.header.is_amrap() && block.reach == Reach::Lasting {
                    split(block, place.span, margin);
                }
            }
            NodeKind::Slot(_, body) => set_apart(body, margin),
            NodeKind::Steps(_) | NodeKind::Modifier(_) => {}
        }
    }
}

/// Makes an AMRAP's header the clock around its buy-in, and an AMRAP of the lines after that.
fn split(Block { header, body, .. }: &mut Block, line: Span, margin: &mut Margin) {
    let Some(start) = end_of_buy_in(body) else { return margin.doubt(line, Problem::Scope) };
    let is_of_the_loop = |it: &mut Spanned<Clause>| {
        it.value.limit().is_none() && !matches!(it.value, Clause::Standard(_))
    };
    let clauses: Vec<_> = header.clauses.extract_if(.., is_of_the_loop).collect();
    if body[start..].iter().filter_map(Node::block).any(|it| it.header.is_amrap()) {
        return clauses.iter().for_each(|it| margin.claim(it.span, Claim::Field));
    }
    let header = Header { clauses, ..Header::default() };
    let repeated = Block { header, body: body.split_off(start), reach: Reach::Paragraph };
    let place = Place { span: line, ..Place::default() };
    body.push(Node { place, kind: NodeKind::Block(repeated) });
}

/// Where the lines that repeat begin, if that is marked and they go on to the end.
fn end_of_buy_in(body: &[Node]) -> Option<usize> {
    let is_inline = body.first()?.place.is_continuation;
    let ends_buy_in = |it: &Node| {
        it.place.lead.is_some()
            || it.place.layout.after_gap
            || it.block().is_some()
            || (is_inline && !it.place.is_continuation)
    };
    let has_cash_out = body.iter().any(|it| it.place.lead == Some(Lead::CashOut));
    body[1..].iter().position(ends_buy_in).map(|it| it + 1).filter(|_| !has_cash_out)
}
