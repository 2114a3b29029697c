//! A time for each side is a timer for each side.

use alloc::vec::Vec;
use core::mem;

use super::tree::{Block, Margin, Node, NodeKind};
use crate::syntax::atoms::{Atom, Figure, Page};
use crate::syntax::claim::{Claim, Remark};
use crate::syntax::clauses::{Clause, Exercise, Field, Header, StepClause, each_side, has};
use crate::syntax::problem::Problem;
use crate::syntax::span::Span;

/// What the header above a list says of its steps.
#[derive(Clone, Copy, Default)]
pub struct Context {
    is_english: bool,
    /// It gives each step a time.
    is_timed: bool,
    /// Where it says that this time is for each side.
    sides: Option<Span>,
}

impl Context {
    pub fn at_top(is_english: bool) -> Self {
        Self { is_english, ..Self::default() }
    }
}

pub fn double(page: &Page<'_>, nodes: &mut [Node], context: Context, margin: &mut Margin) {
    for Node { place, kind } in nodes {
        match kind {
            NodeKind::Block(block) => {
                let inner = within(page, place.span, block, margin);
                double(page, &mut block.body, inner, margin);
            }
            NodeKind::Slot(_, body) => double(page, body, context, margin),
            NodeKind::Steps(steps) => {
                let each = mem::take(steps)
                    .into_iter()
                    .flat_map(|it| for_each_side(page, it, context, margin));
                *steps = each.flatten().collect();
            }
            NodeKind::Modifier(_) => {}
        }
    }
}

fn within(page: &Page<'_>, line: Span, block: &Block, margin: &mut Margin) -> Context {
    let header: &Header = &block.header;
    let is_timed = has!(header, Clause::Each(Field::Timer(_)));
    let sides = each_side(page.read(line));
    // The intervals of these are not for the text to double.
    if has!(header, Clause::WorkAndRest(..) | Clause::Tabata)
        && (sides.is_some()
            || block.body.iter().any(|it| each_side(page.read(it.place.span)).is_some()))
    {
        margin.doubt(line, Problem::EachSide);
    }
    Context { is_english: block.is_english(), is_timed, sides: sides.filter(|_| is_timed) }
}

/// `step`, and a copy for its second side if it has one.
fn for_each_side(
    page: &Page<'_>,
    mut step: StepClause,
    context: Context,
    margin: &mut Margin,
) -> [Option<StepClause>; 2] {
    let Some(exercise) = step.exercise() else { return [Some(step), None] };
    let timer = exercise
        .fields
        .iter()
        .find(|it| matches!(it.value, Field::Timer(_)))
        .map(|it| page.read(it.span));
    let is_inherited =
        context.is_timed && (!exercise.has_work() || (timer.is_none() && exercise.is_max_effort()));
    if timer.is_none() && !is_inherited {
        return [Some(step), None];
    }
    let is_written_twice = timer.is_some_and(|it| {
        matches!(it.rest().last().and_then(Atom::figure), Some(Figure::TwoTimes(_)))
    });
    let words = each_side(page.read(exercise.span)).or(context.sides.filter(|_| is_inherited));
    // `:30 plank each side` is also how a step with that name is printed.
    let is_english = context.is_english || timer.is_none_or(|it| !it.written().contains(':'));
    match words {
        None if !is_written_twice => return [Some(step), None],
        Some(_) if !is_english || step.options_mut().len() > 1 => {
            margin.doubt(step.options_mut()[0].span, Problem::EachSide);
            return [Some(step), None];
        }
        _ => {}
    }
    let first = &mut step.options_mut()[0];
    if let Some(words) = words {
        leave_out(page, words, first);
    }
    let mut second = Exercise { remarks: Vec::new(), doubts: Vec::new(), ..first.clone() };
    for (side, text) in [(first, "first side"), (&mut second, "second side")] {
        side.remarks.push(Remark {
            span: words.unwrap_or_default(),
            text: text.into(),
            claim: Claim::Field,
        });
    }
    [Some(step), Some(second.into())]
}

/// Takes `words` out of the name or the notes of `exercise`.
fn leave_out(page: &Page<'_>, words: Span, exercise: &mut Exercise) {
    let written = page.read(words).name();
    if let Some(name) = exercise
        .name
        .strip_suffix(&written)
        .map(|it| it.trim_end_matches([' ', '-', ',']))
        .filter(|it| !it.is_empty())
    {
        exercise.name = name.into();
    }
    exercise.remarks.retain(|it| it.span != words);
}
