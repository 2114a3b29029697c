//! What a list of amounts beside a movement is for: each round, each athlete, or a row of efforts.

use alloc::vec::Vec;
use core::mem;

use super::tree::{Block, Node, NodeKind, Reach, Section};
use crate::english::atoms::Page;
use crate::english::claim::Claim;
use crate::english::clauses::{Clause, Exercise, Field, Header, StepClause, Style};
use crate::english::problem::Problem;
use crate::lex::figures::Joint;
use crate::lex::kind::Kind;
use crate::lex::reader::require;
use crate::lex::span::{Span, Spanned};

#[derive(Clone, Copy)]
struct Context<'a> {
    page: &'a Page<'a>,
    /// The nearest loop that has rounds, with their number if that is known.
    rounds: Option<Option<usize>>,
    is_for_teams: bool,
}

pub fn settle(page: &Page<'_>, sections: &mut [Section]) {
    let mut end = page.atoms.len();
    for (index, section) in sections.iter_mut().enumerate().rev() {
        let first =
            section.heading.map(|it| it.span).or(section.nodes().next().map(|it| it.place.span));
        let start = first.filter(|_| index > 0).map_or(0, |it| it.range().start).min(end);
        let is_for_teams = page.atoms[start..end].iter().any(|it| it.kind == Kind::Team);
        let context = Context { page, rounds: None, is_for_teams };
        section.pieces.iter_mut().for_each(|piece| in_list(&mut piece.nodes, context));
        end = start;
    }
}

fn in_list(nodes: &mut [Node], context: Context<'_>) {
    for index in 0..nodes.len() {
        let has_rest_below =
            nodes.get(index + 1).and_then(Node::modifier).is_some_and(Clause::is_a_rest);
        let rungs = |it: &Node| {
            it.header().and_then(Header::rounds).filter(|_| {
                it.header().is_some_and(|it| it.scheme().is_some())
                    && !it.place.layout.after_gap
                    && !it.place.is_introduced()
            })
        };
        let ladder_below = nodes.get(index + 1).and_then(rungs);
        let node = &mut nodes[index];
        match &mut node.kind {
            NodeKind::Block(Block { header, body, .. }) if header.repeats() => {
                let rounds = header.passes().is_some()
                    || header.is_clocked()
                    || header.has_reps() && header.style != Style::Sets;
                in_list(
                    body,
                    Context {
                        rounds: rounds.then(|| header.passes()).or(context.rounds),
                        ..context
                    },
                );
            }
            NodeKind::Block(Block { body, .. }) | NodeKind::Slot(_, body) => in_list(body, context),
            NodeKind::Steps(steps) => match row_of_efforts(steps, has_rest_below, context) {
                Some(header) => {
                    if header.rounds() == ladder_below {
                        steps[0].options_mut()[0]
                            .doubts
                            .push(node.place.span.holding(Problem::StackedLadders));
                    }
                    let line = Node {
                        place: node.place.within(),
                        kind: NodeKind::Steps(mem::take(steps)),
                    };
                    node.kind = NodeKind::Block(Block {
                        header,
                        body: Vec::from([line]),
                        reach: Reach::Inline,
                    });
                }
                None => steps
                    .iter_mut()
                    .flat_map(StepClause::options_mut)
                    .for_each(|it| beside(it, context)),
            },
            NodeKind::Modifier(_) => {}
        }
    }
}

/// The header of `2000/1000/500m, rest 2:00` or `5 squats @ 60-70-80%`, which takes the rest.
fn row_of_efforts(
    steps: &mut Vec<StepClause>,
    has_rest_below: bool,
    context: Context<'_>,
) -> Option<Header> {
    let (first, others) = steps.split_at_checked(1)?;
    let Spanned { value: list, span } = StepClause::only(first)?.list()?;
    // In brackets, a list breaks one effort down.
    require(context.page.read(span).previous() != Kind::Open)?;
    let has_rest = has_rest_below || !others.is_empty();
    let is_a_row = match list.entries[0] {
        Field::Distance(_) | Field::Timer(_) => has_rest || list.joint != Joint::Slash,
        Field::Load(_) => {
            list.joint != Joint::Slash && context.rounds.is_none() && !first[0].is_bare()
        }
        _ => false,
    };
    let sets = list.entries.len();
    if !is_a_row
        || others.len() > 1
        || context.rounds == Some(Some(sets))
        || others.iter().any(|it| !it.is_rest() && it.is_bare())
    {
        return None;
    }
    let mut header = Header {
        style: Style::Sets,
        ..Header::of([Span::default().holding(Clause::Sets(sets as u32))])
    };
    if let Some(StepClause::Rest { timer, span, remarks }) = steps.pop_if(|it| it.is_rest()) {
        header.clauses.push(span.holding(Clause::RestBetween(timer.value)));
        header.remarks = remarks;
    }
    Some(header)
}

/// Keeps each list of `exercise` that goes by round. Of any other, the first amount is run.
fn beside(exercise: &mut Exercise, context: Context<'_>) {
    let Exercise { details, remarks, doubts, .. } = exercise;
    // `20/15/10 cal row (Rx/Int/Beg)`
    let names_levels = remarks.iter().any(|it| {
        context.page.read(it.span).kinds().any(|it| matches!(it, Kind::Rx | Kind::Level))
    });
    details.retain(|Spanned { value, span }| {
        let Some(list) = value.list() else { return true };
        let is_for_athletes = context.is_for_teams && list.joint == Joint::Slash;
        if !is_for_athletes && !names_levels && context.rounds == Some(Some(list.entries.len())) {
            return true;
        }
        remarks.push(context.page.read(*span).remark(Claim::None));
        doubts.extend((!is_for_athletes).then(|| span.holding(Problem::ListLength)));
        false
    });
}
