//! The max effort that closes a short clock lasts until the time is up.

use super::tree::{Block, Margin, Node, NodeKind, Reach};
use crate::english::clauses::{Clause, Field, Style, Timing, has};
use crate::english::problem::Problem;
use crate::lex::span::Span;
use crate::program::{Goal, Millis, Value};

/// Up to this, an AMRAP that closes with a max effort has time for one round only.
const LONGEST_ONE_ROUND_AMRAP: Millis = Millis::from_secs(6 * 60);

pub fn mark(nodes: &mut [Node], margin: &mut Margin) {
    for node in nodes {
        if let NodeKind::Block(block) = &mut node.kind {
            in_block(block, margin);
        }
        if let Some(body) = node.body_mut() {
            mark(body, margin);
        }
    }
}

fn in_block(block: &mut Block, margin: &mut Margin) -> Option<()> {
    let is_english = block.is_english()
        || (block.header.style == Style::Clock && block.reach == Reach::Paragraph);
    let Block { header, body, .. } = block;
    let mut work =
        body.iter_mut().filter(|it| !it.is_modifier() && !it.is_rest() && !it.is_interrupt());
    let steps = work.next_back()?.steps_mut();
    let is_alone = steps.len() == 1 && work.next().is_none();
    let last = steps.iter_mut().rfind(|it| !it.is_rest())?.options_mut().first_mut()?;
    if !is_english
        || !last.is_max_effort()
        || last.timer().is_some()
        || last.timing.is_some()
        || header.has_intervals()
    {
        return None;
    }
    let is_one_round = match header.is_amrap() {
        // That format gives a lone movement all of its time.
        true if is_alone && has!(header, Clause::MostReps) && header.count().is_none() => {
            return None;
        }
        true => {
            is_alone
                || header.limit().is_some_and(|it| it <= LONGEST_ONE_ROUND_AMRAP)
                || header.goal() == Some(Goal::Reps)
                || has!(header, Clause::Scored(Goal::Reps))
        }
        false => has!(header, Clause::Within(_) | Clause::Total(_)),
    };
    if is_one_round {
        last.timing = Some(Span::default().holding(Timing::RemainingTime));
    } else if header.is_amrap() && last.fields().any(|it| it == Field::Calories(Value::Open)) {
        // Nobody rows to failure.
        margin.doubt(last.span, Problem::RemainingTime);
    }
    Some(())
}
