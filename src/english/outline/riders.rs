//! Gives each rider to the workout that it is about. It stays a note, and changes no layout.

use alloc::vec::Vec;

use super::tree::{Heading, Margin, Node, NodeKind, Piece, Section};
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Harmless, Remark};
use crate::english::clauses::{Clause, Pick, Rider, ScoreLine, has};
use crate::english::problem::Problem;
use crate::lex::kind::Kind;
use crate::lex::span::{Span, Spanned};
use crate::sort;

pub fn hand_out(page: &Page<'_>, sections: &mut [Section], margin: &mut Margin) {
    let mut pieces: Vec<&mut Piece> = sections.iter_mut().flat_map(|it| &mut it.pieces).collect();
    if pieces.is_empty() {
        return;
    }
    for Piece { nodes, riders, .. } in &mut pieces {
        in_headers(page, nodes, riders);
    }
    let first = |piece: &Piece| piece.nodes.first().map(|it| it.place).unwrap_or_default();
    // The team that is named above a workout does those after it too, up to the next heading.
    let mut teams = Vec::new();
    for rider in margin.remarks.iter_mut().filter_map(|it| take(page, it)) {
        let span = rider.span;
        let below = pieces.partition_point(|it| first(it).span.range().start <= span.range().start);
        // Who does a workout is said above it, and how it is run below.
        let is_of_athletes = matches!(rider.value, Rider::Team(_) | Rider::Turns(..));
        let introduces = pieces.get(below).is_some_and(|next| {
            below == 0
                || first(next).heading.is_some_and(|it| it.span.precedes(span))
                || (is_of_athletes
                    && opens_paragraph(page, span)
                    && !ends_after(&pieces[below - 1].nodes, span))
        });
        if introduces && matches!(rider.value, Rider::Team(_)) {
            teams.push((below, rider));
        } else {
            pieces[if introduces { below } else { below - 1 }].riders.push(rider);
        }
    }
    sort::by_key(&mut teams, |(below, _)| *below);
    let (mut teams, mut latest) = (teams.into_iter().peekable(), None);
    for (index, piece) in pieces.into_iter().enumerate() {
        latest.take_if(|_| first(piece).heading.is_some_and(|it| it.value != Heading::Part));
        while let Some((_, team)) = teams.next_if(|(below, _)| *below == index) {
            latest = Some(team);
        }
        piece.riders.splice(..0, latest.clone());
        let has_team =
            piece.riders.iter().any(|it| matches!(it.value, Rider::Team(_) | Rider::Turns(..)));
        doubt_rounds_each(page, &piece.nodes, has_team, margin);
    }
}

/// In a team, `5 rounds each` may be five for each athlete.
fn doubt_rounds_each(page: &Page<'_>, nodes: &[Node], has_team: bool, margin: &mut Margin) {
    for node in nodes {
        let Some(block) = node.block() else { continue };
        let has_team = has_team || has!(block.header, Clause::Team(_));
        let kinds = page.read(node.place.span).kinds();
        if has_team && kinds.clone().zip(kinds.skip(1)).any(|it| it == (Kind::Rounds, Kind::Each)) {
            margin.doubt(node.place.span, Problem::RoundsEach);
        }
        doubt_rounds_each(page, &block.body, has_team, margin);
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
    let Some(rider) = is_prose.then(|| Rider::read(page.read(remark.span)))? else {
        let is_of_the_score = remark.claim == Claim::Harmless(Harmless::Score);
        let line = is_of_the_score.then(|| ScoreLine::read(page.read(remark.span)))?;
        // The audit doubts the numbers of a score line, and would take `last` for a rule.
        if line.pick == Some(Pick::Last) && !line.is_doubtful {
            remark.claim = Claim::Harmless(Harmless::Restatement);
        }
        return Some(remark.span.holding(Rider::Score(line)));
    };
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
