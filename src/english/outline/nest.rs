//! Puts entries under their headers, by indentation and by the conventions of a whiteboard.
//!
//! ```text
//! node      = steps | modifier | slot | block
//! block     = header (inline | indented | paragraph | lasting)
//! paragraph = node (steps | sets | slot | modifier)*
//! ```

use alloc::vec::{IntoIter, Vec};
use core::mem;

use super::entry::{Entry, EntryKind};
use super::tree::{Block, Heading, Lead, Margin, Node, NodeKind, Place, Reach, first_work};
use crate::english::clauses::{Clause, Field, Header, StepClause, Style, Timing, Window, has};
use crate::english::problem::Problem;
use crate::english::rows::Bullet;
use crate::program::limits;
use crate::reading::Mistake;

pub fn nest(entries: Vec<Entry>, margin: &mut Margin) -> Vec<Node> {
    let mut descent = Descent { entries: entries.into_iter(), margin, is_too_deep: false };
    descent.body(Scope::default(), Vec::new(), |_, _| false)
}

struct Descent<'a> {
    entries: IntoIter<Entry>,
    margin: &'a mut Margin,
    is_too_deep: bool,
}

/// What the lines around a node have settled.
#[derive(Clone, Copy, Default)]
struct Scope {
    /// The indent of the nearest header that takes only indented lines.
    floor: Option<u32>,
    depth: usize,
    is_in_slot: bool,
    is_repeated: bool,
}

impl Scope {
    fn holds(self, entry: &Entry) -> bool {
        self.floor.is_none_or(|floor| entry.place.least_indent > floor)
    }
}

impl Descent<'_> {
    /// Adds nodes to `body` until the scope is over, or `ends` holds of it and the entries to come.
    fn body(
        &mut self,
        scope: Scope,
        mut body: Vec<Node>,
        ends: impl Fn(&[Node], &[Entry]) -> bool,
    ) -> Vec<Node> {
        while let [next, ..] = self.entries.as_slice()
            && scope.holds(next)
            && !ends(&body, self.entries.as_slice())
        {
            body.extend(self.entries.next().map(|entry| self.node(entry, scope)));
        }
        body
    }

    fn node(&mut self, Entry { place, has_children, kind }: Entry, outer: Scope) -> Node {
        let mut scope = Scope { depth: outer.depth + 1, ..outer };
        if has_children {
            scope.floor = Some(place.layout.indent);
        }
        let kind = match kind {
            EntryKind::Steps(steps) => NodeKind::Steps(steps),
            EntryKind::Modifier(clause) => NodeKind::Modifier(clause),
            _ if outer.depth == limits::DEPTH => {
                if !mem::replace(&mut self.is_too_deep, true) {
                    self.margin.doubt(place.span, Mistake::TooDeep.into());
                }
                NodeKind::Steps(Vec::new())
            }
            EntryKind::Slot(slot) => {
                let ends = |body: &[Node], ahead: &[Entry]| !has_children && ends_slot(body, ahead);
                NodeKind::Slot(
                    slot,
                    self.body(Scope { is_in_slot: true, ..scope }, Vec::new(), ends),
                )
            }
            EntryKind::Header(header, steps) => {
                let inner =
                    Scope { is_repeated: outer.is_repeated || header.count().is_some(), ..scope };
                NodeKind::Block(self.block(header, steps, place, has_children, (outer, inner)))
            }
        };
        Node { place, kind }
    }

    fn block(
        &mut self,
        header: Header,
        steps: Vec<StepClause>,
        place: Place,
        has_children: bool,
        (outer, scope): (Scope, Scope),
    ) -> Block {
        let reach = self.reach(&header, &steps, has_children);
        let mut body = Vec::with_capacity(if reach == Reach::Inline { 1 } else { 4 });
        body.extend(
            (!steps.is_empty())
                .then(|| Node { place: place.within(), kind: NodeKind::Steps(steps) }),
        );
        let is_outdented = |body: &[Node], next: &Entry| {
            body.first().is_some_and(|first| {
                next.place.least_indent < place.layout.indent.min(first.place.layout.indent)
            })
        };
        let body = match reach {
            Reach::Inline => body,
            Reach::Indented => self.body(scope, body, |_, _| false),
            Reach::Paragraph => self.body(scope, body, |body, ahead| {
                is_outdented(body, &ahead[0])
                    || (ends_paragraph(body, &ahead[0], outer)
                        && !is_next_in_amrap(&header, body, &ahead[0]))
                    || is_rest_after(&header, body, ahead, outer)
                    || is_after_rounds(&header, body, &ahead[0])
                    || is_further_sets(&header, body, &ahead[0])
            }),
            Reach::Lasting => self.body(scope, body, |body, ahead| {
                is_outdented(body, &ahead[0])
                    || ends_lasting(&header, body, &ahead[0])
                    || is_between_clocks(&header, body, ahead)
            }),
        };
        if reach == Reach::Inline && has_children && header.style != Style::Sets {
            self.margin.doubt(place.span, Problem::IndentedUnderList);
        }
        Block { header, body, reach }
    }

    fn reach(&self, header: &Header, steps: &[StepClause], has_children: bool) -> Reach {
        let has_steps = !steps.is_empty();
        let next = self.entries.as_slice().first();
        let lasts = !header.repeats() && (header.goal().is_some() || header.limit().is_some());
        // A buy-in right under an AMRAP is done once, on its clock.
        let is_bought_in = header.is_amrap()
            && header.count().is_none()
            && next.is_some_and(|it| it.place.lead == Some(Lead::BuyIn));
        let first = header.clauses.first().zip(steps.iter().find_map(StepClause::exercise));
        let follows_steps =
            first.is_some_and(|(clause, exercise)| exercise.span.precedes(clause.span));
        // On a rower's board, `3 x 4' on, 1' off` needs nothing below it.
        let is_all = has!(header, Clause::WorkAndRest(..)) && next.is_some_and(is_timed_or_apart);
        match (has_steps, has_children) {
            (false, false) if is_all => Reach::Inline,
            (true, _) if follows_steps || header.style == Style::Sets => Reach::Inline,
            (true, true) if header.style == Style::Compact && !lasts => Reach::Inline,
            (_, true) => Reach::Indented,
            _ if lasts || (is_bought_in && !has_steps) => Reach::Lasting,
            (true, false) => Reach::Inline,
            (false, false) => Reach::Paragraph,
        }
    }
}

fn is_timed_or_apart(entry: &Entry) -> bool {
    let has_own_time = |it: &StepClause| {
        it.exercise().is_some_and(|it| it.timer().is_some() && it.names_only_an_effort())
    };
    entry.header().is_some_and(|it| has!(it, Clause::WorkAndRest(..)))
        || (entry.place.is_introduced() && entry.place.layout.after_gap)
        || entry.any_steps().first().is_some_and(has_own_time)
}

/// Whether the heading before `next` is one of those that the parts of `body` have.
fn is_another_part(body: &[Node], next: &Entry) -> bool {
    let is_a_part = |place: Place| place.heading.is_some_and(|it| it.value == Heading::Part);
    is_a_part(next.place) && first_work(body).is_some_and(|first| is_a_part(first.place))
}

/// Whether a new section begins at `next`. A word right under a header begins none.
fn begins_section(body: &[Node], next: &Entry) -> bool {
    match next.place.heading.map(|heading| heading.value) {
        Some(Heading::Section(_)) if first_work(body).is_none() => {
            next.place.layout.after_gap && next.header().is_some()
        }
        heading => heading.is_some() && first_work(body).is_some() && !is_another_part(body, next),
    }
}

fn opens_with_window(body: &[Node]) -> bool {
    matches!(body.first().and_then(Node::modifier), Some(Clause::Window(_)))
}

fn ends_slot(body: &[Node], ahead: &[Entry]) -> bool {
    let next = &ahead[0];
    let is_before_header = ahead.get(1).is_some_and(|it| it.header().is_some());
    match next.steps() {
        _ if matches!(next.kind, EntryKind::Slot(_) | EntryKind::Modifier(_)) => true,
        _ if body.is_empty() => false,
        Some([StepClause::Rest { .. }]) if is_before_header && !next.place.is_continuation => true,
        Some(_) if next.place.is_continuation => false,
        steps => steps.is_none() || next.place.layout.after_gap || next.place.is_introduced(),
    }
}

fn ends_paragraph(body: &[Node], next: &Entry, outer: Scope) -> bool {
    let place = next.place;
    match &next.kind {
        _ if begins_section(body, next) => true,
        EntryKind::Slot(_) => outer.is_in_slot,
        _ if first_work(body).is_none() => false,
        EntryKind::Modifier(clause) => {
            matches!(clause.value, Clause::Cap(_))
                || (clause.value.is_a_mark() && !opens_with_window(body))
        }
        _ if matches!(place.lead, Some(Lead::Then | Lead::BuyIn | Lead::CashOut | Lead::Or))
            || place.layout.after_gap =>
        {
            true
        }
        // Sets of one movement are a step of the loop around them.
        EntryKind::Header(header, steps) => header.style != Style::Sets || steps.is_empty(),
        EntryKind::Steps(_) => false,
    }
}

/// Whether `next` is further rounds in an AMRAP that opens with as many: `2 rounds`, `Then 2 rounds`.
fn is_next_in_amrap(header: &Header, body: &[Node], next: &Entry) -> bool {
    let rounds = |it: &Header| it.count().filter(|_| it.clauses.len() == 1);
    let opening = body.first().and_then(Node::header).and_then(rounds);
    header.is_amrap()
        && next.place.lead == Some(Lead::Then)
        && next.place.heading.is_none()
        && !next.place.layout.after_gap
        && opening.is_some()
        && opening == next.header().and_then(rounds)
}

/// Whether the next entry is a rest that comes after the loop, though it is written as its last step.
fn is_rest_after(header: &Header, body: &[Node], ahead: &[Entry], outer: Scope) -> bool {
    let ([next, later @ ..], Some(_)) = (ahead, first_work(body)) else { return false };
    // A word on the score or the loads is no work after the rest.
    let is_said_of_all = |it: &&Entry| matches!(&it.kind, EntryKind::Modifier(it) if matches!(it.value, Clause::Scored(_) | Clause::Standard(_)));
    let after = later.iter().find(|it| !is_said_of_all(it)).filter(|it| outer.holds(it));
    if !next.is_rest()
        || next.place.layout.bullet == Bullet::Numbered
        || after.is_some_and(|it| !ends_paragraph(body, it, outer))
    {
        return false;
    }
    let is_timed = (header.is_amrap() && header.count().is_none()) || header.has_intervals();
    let is_before_more =
        after.is_some_and(|it| it.header().is_some() || it.place.heading.is_some());
    after.is_some_and(|it| it.place.lead == Some(Lead::Then))
        || (is_timed && (is_before_more || outer.is_repeated))
}

/// Whether `next` is sets of reps, which are not done in each of the sets above.
fn is_further_sets(header: &Header, body: &[Node], next: &Entry) -> bool {
    let has_reps = next.header().is_some_and(|it| {
        it.style == Style::Sets
            && (has!(it, Clause::Each(Field::Reps(_)))
                || StepClause::only(next.any_steps()).is_some_and(|it| it.reps().is_some()))
    });
    has_reps
        && has!(header, Clause::Sets(_))
        && !header.is_clocked()
        && first_work(body).is_some()
        && next.place.lead.is_none()
}

/// Whether `next` is for the time that remains after rounds which have no clock of their own.
fn is_after_rounds(header: &Header, body: &[Node], next: &Entry) -> bool {
    let is_for_remaining_time = next
        .steps()
        .and_then(StepClause::only)
        .is_some_and(|it| it.is_timed_by(Timing::RemainingTime));
    is_for_remaining_time
        && !header.is_clocked()
        && header.limit().is_none()
        && !has!(header, Clause::WorkAndRest(..))
        && first_work(body).is_some()
}

fn ends_lasting(header: &Header, body: &[Node], next: &Entry) -> bool {
    let is_capped = body.last().is_some_and(Node::is_cap);
    match &next.kind {
        _ if begins_section(body, next) => true,
        _ if first_work(body).is_none() => false,
        EntryKind::Modifier(clause) => {
            let is_staged = has!(header, Clause::LaterCaps(_));
            match clause.value {
                Clause::Window(Window { to: None, .. }) => {
                    header.limit().is_none() && !opens_with_window(body)
                }
                Clause::Window(_) => !opens_with_window(body),
                Clause::Stage(_) => !is_staged,
                _ => false,
            }
        }
        _ if is_capped && next.place.lead.is_none() => true,
        EntryKind::Header(other, _) if !other.repeats() => match (header.goal(), other.goal()) {
            (Some(_), Some(_)) => true,
            // One clock ends the clock before it.
            (None, None) => other.limit().is_some() && !next.has_children,
            (None, Some(_)) => next.place.lead.is_none(),
            (Some(_), None) => false,
        },
        _ => false,
    }
}

/// Whether the next entry is a rest between the clock of `header` and one that ends it.
fn is_between_clocks(header: &Header, body: &[Node], ahead: &[Entry]) -> bool {
    let [next, after, ..] = ahead else { return false };
    header.limit().is_some()
        && next.is_rest()
        && after.header().is_some()
        && ends_lasting(header, body, after)
}
