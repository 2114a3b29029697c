//! Divides the top of the tree into sections, and each section into its workouts.

use alloc::vec::Vec;

use super::headings;
use super::tree::{Heading, Lead, Margin, Node, Piece, Section, Standing, first_work};
use crate::english::atoms::Page;
use crate::english::claim::{Claim, Harmless};
use crate::english::clauses::{Clause, Exercise, Style, has};
use crate::lex::span::Spanned;
use crate::program::{self, Goal};
use crate::sort;

pub fn divide(page: &Page<'_>, nodes: Vec<Node>) -> Vec<Section> {
    let is_scored = |it: Spanned<Heading>| headings::is_scored(page, it.span);
    let last_scored = nodes.iter().rposition(|it| it.place.heading.is_some_and(is_scored));
    let mut sections: Vec<Section> = Vec::with_capacity(1);
    for (index, node) in nodes.into_iter().enumerate() {
        let heading = node.place.heading;
        let goes_on = sections.last().is_some_and(|latest| match heading {
            // A load under a heading hands that heading on to the next line.
            Some(_) => heading == latest.heading,
            None => !ends_before(page, latest, &node, last_scored > Some(index)),
        });
        let section = match sections.last_mut() {
            Some(latest) if goes_on => latest,
            _ => push(&mut sections, Section { heading, ..Section::default() }),
        };
        let piece = match section.pieces.last_mut() {
            Some(latest) if !begins_piece(&node, &latest.nodes) => latest,
            _ => push(&mut section.pieces, Piece::default()),
        };
        piece.nodes.push(node);
    }
    sections
}

/// Whether `section` ends before `node`, which has no heading. With `awaits_work`, the heading of
/// scored work is still to come.
fn ends_before(page: &Page<'_>, section: &Section, node: &Node, awaits_work: bool) -> bool {
    let is_a_section = |it: &Node| it.header().is_some_and(|it| has!(it, Clause::Section(_)));
    let Some(first) =
        section.nodes().next().filter(|_| !node.is_modifier() && !node.is_interrupt())
    else {
        return false;
    };
    let Some(heading) = section.heading.filter(|_| !is_a_section(node)) else {
        return is_a_section(node) || is_a_section(first);
    };
    let is_indented = first.place.layout.indent > first.place.least_indent;
    if is_indented
        && node.place.least_indent <= first.place.least_indent
        && node.place.lead.is_none()
    {
        return true;
    }
    // Coaches often give a heading to the warm-up alone.
    let is_on_its_row = first.place.is_continuation && !node.place.is_continuation;
    let is_apart = (node.place.layout.after_gap
        || is_on_its_row
        || node.place.is_lettered != first.place.is_lettered)
        && !node.is_rest();
    let is_a_workout = node.header().is_some_and(|header| {
        let is_a_lift = header.style == Style::Sets
            && node.has_exercise(&|it: &Exercise| it.description.takes_a_load());
        header.goal().is_some_and(|it| it != Goal::Quality) || (is_a_lift && is_apart)
    });
    headings::prepares(page, heading.span) && (is_a_workout || (is_apart && !awaits_work))
}

/// Settles which of `sections` are sections of the program. Their headings are then no notes.
pub fn name(page: &Page<'_>, sections: &mut [Section], margin: &mut Margin) {
    let is_one_of_several = sections.len() > 1;
    sort::by_key(&mut margin.remarks, |it| it.span);
    // The section above opened with a part, as `Metcon`, `Part A` does.
    let mut has_parts = false;
    for section in sections {
        let is_lettered = section.nodes().next().is_some_and(|it| it.place.is_lettered);
        let Some(heading) = section.heading else {
            has_parts = false;
            continue;
        };
        if heading.value == Heading::Part && has_parts {
            section.standing = Standing::GoesOn;
            continue;
        }
        let scored = headings::is_scored(page, heading.span);
        let start = margin.remarks.partition_point(|it| it.span < heading.span);
        let remark = margin.remarks.get_mut(start).filter(|it| it.span == heading.span);
        let is_a_title =
            remark.as_ref().is_some_and(|it| it.claim == Claim::Harmless(Harmless::Title));
        let label = Some(headings::label(page, heading)).filter(|it| !it.is_empty());
        if is_one_of_several || !scored || (heading.value != Heading::Part && !is_a_title) {
            if let Some(it) = remark {
                it.text.clear();
            }
            section.standing =
                Standing::Named(program::Section { label, planned_ms: section.planned(), scored });
            has_parts = is_lettered && heading.value != Heading::Part;
        }
    }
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
    // A cap between loose steps and a header may be for either, so it ends nothing.
    let may_be_capped = previous.block().is_none()
        && !node.place.layout.after_gap
        && header.is_some_and(|it| !it.is_clocked());
    match node.place.lead {
        _ if node.is_modifier() || node.is_interrupt() => false,
        Some(Lead::BuyIn) => true,
        Some(Lead::Then | Lead::CashOut) => false,
        _ if is_over => !may_be_capped,
        _ => header.is_some_and(|header| {
            let stands_alone =
                header.is_clocked() || header.goal().is_some() || header.style == Style::Sets;
            let follows_a_lift = previous.block().is_some_and(|it| {
                it.header.style == Style::Sets || has!(it.header, Clause::Goal(Goal::Load))
            });
            let is_bought_in = first_work(above)
                .is_some_and(|it| it.place.lead == Some(Lead::BuyIn))
                && previous.block().is_none();
            follows_a_lift || (stands_alone && !is_bought_in)
        }),
    }
}
