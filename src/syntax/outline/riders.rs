//! Gives each rider to the workout that it is about. It stays a note, and changes no layout.

use alloc::vec::Vec;

use super::tree::{Margin, Node, NodeKind, Piece, Section};
use crate::syntax::atoms::Page;
use crate::syntax::claim::{Claim, Harmless, Remark};
use crate::syntax::clauses::Rider;
use crate::syntax::kind::Kind;
use crate::syntax::span::{Span, Spanned};

pub fn hand_out(page: &Page<'_>, sections: &mut [Section], margin: &mut Margin) {
    let mut pieces: Vec<&mut Piece> = sections.iter_mut().flat_map(|it| &mut it.pieces).collect();
    for Piece { nodes, riders, .. } in &mut pieces {
        in_headers(page, nodes, riders);
    }
    let start = |piece: &Piece| piece.nodes.first().map(|it| it.place.span).unwrap_or_default();
    let last_above = |pieces: &[&mut Piece], span: Span| {
        pieces.partition_point(|it| start(it).range().start <= span.range().start)
    };
    for remark in margin.remarks.iter_mut().filter(|_| !pieces.is_empty()).collect::<Vec<_>>() {
        let Some(rider) = take(page, remark) else { continue };
        let below = last_above(&pieces, rider.span);
        // Who does a workout is said above it, and how it is run below.
        let is_of_athletes = matches!(rider.value, Rider::Team(_) | Rider::Turns(_));
        let introduces = pieces.get(below).is_some_and(|next| {
            let heading = next.nodes.first().and_then(|it| it.place.heading);
            let is_under_its_heading = heading.is_some_and(|it| it.span.precedes(rider.span));
            let is_right_above =
                heading.is_none() && is_of_athletes && opens_paragraph(page, rider.span);
            is_under_its_heading
                || is_right_above && !ends_after(&pieces[below.saturating_sub(1)].nodes, rider.span)
        });
        pieces[if introduces { below } else { below.saturating_sub(1) }].riders.push(rider);
    }
}

/// The rider that `remark` is, which then needs no warning for its words.
fn take(page: &Page<'_>, remark: &mut Remark) -> Option<Spanned<Rider>> {
    let is_prose = !matches!(
        remark.claim,
        Claim::Note
            | Claim::Field
            | Claim::Name
            | Claim::Harmless(Harmless::OtherLevel | Harmless::Heading)
    );
    let rider = is_prose.then(|| Rider::read(page.read(remark.span)))??;
    remark.claim = Claim::Harmless(Harmless::Restatement);
    Some(remark.span.holding(rider))
}

/// `5:00 AMRAP (pick up where you left off)`
fn in_headers(page: &Page<'_>, nodes: &mut [Node], riders: &mut Vec<Spanned<Rider>>) {
    for node in nodes {
        if let NodeKind::Block(block) = &mut node.kind {
            riders.extend(block.header.remarks.iter_mut().filter_map(|it| take(page, it)));
            in_headers(page, &mut block.body, riders);
        }
    }
}

fn opens_paragraph(page: &Page<'_>, span: Span) -> bool {
    let row =
        page.rows.partition_point(|it| it.items.start <= span.range().start).saturating_sub(1);
    page.rows[row].layout.after_gap || page.read(span).last() == Kind::Colon
}

/// Whether any of `nodes` is written after `span`.
fn ends_after(nodes: &[Node], span: Span) -> bool {
    nodes.last().is_some_and(|it| span.precedes(it.place.span) || ends_after(it.body(), span))
}
