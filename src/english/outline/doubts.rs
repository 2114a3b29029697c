//! Layouts in which a line may belong to another loop than the one that the rules give it.

use super::readings::{self, Doubt};
use super::tree::{Block, Heading, Lead, Margin, Node, NodeKind, Reach, Section};
use crate::english::atoms::Page;
use crate::english::clauses::{self, Clause, Exercise, Field, Header, StepClause, Style, has};
use crate::english::problem::Problem;
use crate::lex::kind::Kind;
use crate::program::{Goal, LengthUnit, Millis};

pub fn in_section(page: &Page<'_>, section: &Section, margin: &mut Margin) {
    let mut nodes = section.nodes();
    if let (Some(heading), Some(first)) = (section.heading, nodes.clone().next())
        && let Some(planned) = section.planned()
        && follows_a_step(first, planned)
    {
        margin.doubt(heading.span, Problem::PlannedTime);
    }
    in_list(page, &mut nodes, None, margin);
}

/// Whether `first` is too long for the time of its heading, which may then be a step before it.
fn follows_a_step(first: &Node, planned: Millis) -> bool {
    let are_repeats =
        first.block().is_some_and(|it| it.header.style == Style::Sets && !it.header.is_clocked());
    let is_long = |field| match field {
        Field::Timer(timer) => timer.length() >= Some(planned),
        Field::Distance(distance) => {
            matches!(distance.unit, LengthUnit::Kilometers | LengthUnit::Miles)
        }
        _ => false,
    };
    first.has_exercise(&|it| {
        let is_paced = it.description.is_endurance() || !it.description.is_known();
        is_paced && (are_repeats || (first.block().is_none() && it.fields().any(is_long)))
    })
}

/// The doubts about the first node of `section`, which follows the last of the one `before`.
pub fn between_sections(page: &Page<'_>, before: &Section, section: &Section, margin: &mut Margin) {
    let above = before.pieces.last().and_then(|piece| piece.nodes.last()).and_then(Node::block);
    let first = section.pieces.first().and_then(|piece| piece.nodes.first());
    // `Core` in the middle of a list may be no heading.
    if let (Some(above), Some(first), Some(heading)) = (above, first, section.heading)
        && matches!(above.reach, Reach::Paragraph | Reach::Lasting)
        && !first.place.layout.after_gap
        && first.block().is_none_or(|it| {
            it.header.style == Style::Sets
                && (heading.value == Heading::Part
                    || page.read(heading.span).last() == Kind::Occasion)
        })
    {
        margin.doubt(heading.span, Problem::Scope);
    }
}

/// A node among its siblings, modifiers aside.
#[derive(Clone, Copy)]
struct Neighbours<'a> {
    above: &'a Node,
    node: &'a Node,
    below: Option<&'a Node>,
}

fn in_list(
    page: &Page<'_>,
    nodes: &mut dyn Iterator<Item = &Node>,
    parent: Option<&Block>,
    margin: &mut Margin,
) {
    let (mut earlier, mut previous): (Option<&Node>, Option<&Node>) = (None, None);
    let mut nodes = nodes.peekable();
    let is_grouped = parent.is_some_and(|it| has!(it.header, Clause::Groups));
    while let Some(node) = nodes.next() {
        let below = nodes.peek().copied().filter(|it| !it.is_modifier());
        let neighbours = previous.map(|above| Neighbours { above, node, below });
        let doubts = match &node.kind {
            NodeKind::Modifier(_) => [
                earlier
                    .zip(previous)
                    .filter(|_| !is_grouped)
                    .and_then(|loops| rest_for_several(node, loops)),
                None,
                None,
                None,
            ],
            _ if node.is_interrupt() => [None; 4],
            _ => [
                neighbours.and_then(|it| after_paragraph(it).or_else(|| after_line(page, it))),
                neighbours
                    .and_then(|it| after_steps(it).or_else(|| after_warm_up(page, it)))
                    .or_else(|| previous.and_then(|above| summary(above, node))),
                in_block(node, previous, parent),
                match node.block() {
                    Some(block) => readings::of_header(page, node, block, previous.is_some()),
                    None => readings::of_line(page, node, parent),
                },
            ],
        };
        doubts.into_iter().flatten().for_each(|(span, problem)| margin.doubt(span, problem));
        in_list(page, &mut node.body().iter(), node.block().or(parent), margin);
        if !node.is_modifier() {
            (earlier, previous) = (previous, Some(node));
        } else if is_a_rest(node) {
            (earlier, previous) = (None, previous.filter(|it| it.block().is_none()));
        }
    }
}

fn is_a_rest(node: &Node) -> bool {
    node.modifier().is_some_and(Clause::is_a_rest)
}

/// A rest between sets under two loops on a line each.
fn rest_for_several(modifier: &Node, (first, second): (&Node, &Node)) -> Doubt {
    let lacks_rest = |node: &Node| {
        node.block().is_some_and(|it| {
            it.reach == Reach::Inline
                && it.header.repeats()
                && !has!(it.header, Clause::RestBetween(_))
        })
    };
    (is_a_rest(modifier) && lacks_rest(first) && lacks_rest(second))
        .then_some((modifier.place.span, Problem::RestForLastSets))
}

/// Whether `node` is really outside the loop on one line `above` it.
fn after_line(page: &Page<'_>, Neighbours { above, node, below }: Neighbours<'_>) -> Doubt {
    let header =
        &above.block().filter(|it| it.reach == Reach::Inline && it.header.repeats())?.header;
    let place = node.place;
    let is_on_its_row =
        || page.read(above.place.span.through(place.span)).kinds().all(|it| it != Kind::LineEnd);
    let is_before_then = below.is_some_and(|it| it.place.lead == Some(Lead::Then));
    let problem = match header.style {
        Style::Sets => {
            let is_tight = place.lead.is_none() && !place.layout.after_gap;
            let has_own_rest = has!(header, Clause::RestBetween(_) | Clause::Every(_))
                || above.body()[0].steps().len() > 1;
            // `4 x 3 min, rest 1 min` may be the clock of the lines below.
            let is_only_timed =
                above.has_exercise(&|it| it.name.is_empty() && it.timer().is_some());
            if node.is_rest() {
                (is_tight && !is_before_then && !has_own_rest).then_some(Problem::RestAfterSets)
            } else {
                (is_tight
                    && is_only_timed
                    && node.block().is_none()
                    && node.has_exercise(&|it| {
                        it.timer().is_none()
                            && !it.name.is_empty()
                            && (it.reps().is_some() || !it.has_work())
                    }))
                .then_some(Problem::Scope)
            }
        }
        // `Every minute, do 5 burpees` above the work that it breaks into.
        _ if header.is_endless_emom()
            && !header.has_reps()
            && !node.steps().is_empty()
            && !place.is_introduced() =>
        {
            return Some((above.place.span, Problem::Scope));
        }
        // `3 rounds: 10 dips, then 5 rows`
        _ => (!node.steps().is_empty()
            && !node.is_rest()
            && place.lead != Some(Lead::CashOut)
            && is_on_its_row())
        .then_some(Problem::Scope),
    };
    Some((place.span, problem?))
}

/// Whether `node` is really outside the unindented loop `above` it.
fn after_paragraph(Neighbours { above, node, below }: Neighbours<'_>) -> Doubt {
    let place = node.place;
    let Block { header, body, .. } =
        above.block().filter(|it| it.reach == Reach::Paragraph && place.heading.is_none())?;
    let last = body.iter().rfind(|it| !it.is_modifier())?;
    let has_own_paragraph = last.block().is_some_and(|it| it.reach == Reach::Paragraph);
    let is_tight = !place.layout.after_gap && place.lead.is_none();
    let problem = match node.block().map(|block| &block.header) {
        _ if has_own_paragraph
            && !place.layout.after_gap
            && place.lead != Some(Lead::CashOut)
            && !node.is_rest() =>
        {
            Problem::Scope
        }
        Some(_) if last.is_rest() && place.lead.is_none() && !header.is_clocked() => {
            return Some((last.place.span, Problem::RestInEachRound));
        }
        Some(next) if is_tight && is_stacked(header, next) => Problem::StackedLadders,
        // `10-9-8 burpees` may give the reps of each round.
        Some(next)
            if is_tight
                && next.scheme().is_some_and(|reps| header.count() == Some(reps.len() as u32)) =>
        {
            Problem::Scope
        }
        Some(next)
            if is_tight && header.is_clocked() && !next.is_clocked() && next.goal().is_none() =>
        {
            Problem::Scope
        }
        None if place.layout.after_gap && place.lead.is_none() => {
            let stands_apart = |it: &Node| {
                it.place.layout.after_gap && !it.place.is_introduced() && !it.steps().is_empty()
            };
            let is_spaced =
                body.len() == 1 && (stands_apart(&body[0]) || below.is_some_and(stands_apart));
            let needs_reps = header.gives_work() && node.steps().iter().any(StepClause::is_bare);
            let may_be_inside = needs_reps
                || is_spaced
                || if node.is_rest() {
                    below.is_none() && !header.is_clocked()
                } else {
                    header.is_clocked()
                };
            may_be_inside.then_some(Problem::Scope)?
        }
        _ => return None,
    };
    Some((place.span, problem))
}

/// Whether the loose steps `above` a header are really apart from it.
fn after_steps(Neighbours { above, node, .. }: Neighbours<'_>) -> Doubt {
    let step = above.steps().last()?.exercise()?;
    let Block { header, body, reach } = node.block().filter(|_| !node.place.is_introduced())?;
    let is_spelled_out = |only: &Node| {
        StepClause::only(only.steps()).is_some_and(|it| {
            it.description.is_known() && it.description.entry == step.description.entry
        })
    };
    match &body[..] {
        // `5k row` above `For time`, `Row 5000m`.
        [only] if !header.repeats() && *reach != Reach::Indented && is_spelled_out(only) => {
            Some((above.place.span, Problem::Summary))
        }
        // `10 squats (3 rounds)` may close a list.
        [only]
            if *reach == Reach::Inline
                && has!(header, Clause::Rounds(_))
                && !node.place.layout.after_gap =>
        {
            let follows_step = only.has_exercise(&|it| it.span.precedes(header.clauses[0].span));
            follows_step.then_some((node.place.span, Problem::Scope))
        }
        _ => None,
    }
}

/// Whether the steps after the repeats of `2 mi easy, 4 x 1k, 1 mi easy` are really in them. One
/// easy step is, if the cool-down is still to come.
fn after_warm_up(page: &Page<'_>, Neighbours { above, node, below }: Neighbours<'_>) -> Doubt {
    let is_after_comma = |span| page.read(span).previous() == Kind::Comma;
    let sets =
        node.block().filter(|_| above.block().is_none() && is_after_comma(node.place.span))?;
    let later = sets.body.first()?.steps().iter().filter_map(StepClause::exercise).skip(1);
    let mut listed = later.map(|it| it.span).filter(|&it| is_after_comma(it));
    let first = listed.next()?;
    let is_closed = below.is_some_and(|it| is_after_comma(it.place.span));
    let is_a_recovery = is_closed && clauses::is_easy(page.read(first)) && listed.next().is_none();
    (!is_a_recovery).then_some((first, Problem::Scope))
}

/// Whether two ladders have as many rungs as each other.
fn is_stacked(above: &Header, below: &Header) -> bool {
    let rungs =
        |header: &Header| header.scheme().filter(|_| !header.is_compact()).map(<[u32]>::len);
    rungs(above).is_some() && rungs(above) == rungs(below)
}

/// `Front squat 4x2` above `Every 2:00 x 4`, `2 front squats`.
fn summary(above: &Node, node: &Node) -> Doubt {
    let sets = above.block().filter(|it| it.reach == Reach::Inline)?;
    if node
        .block()
        .is_some_and(|it| it.reach == Reach::Inline && is_stacked(&sets.header, &it.header))
    {
        let are_lifts = [above, node]
            .iter()
            .all(|it| it.block().is_some_and(|it| it.header.style == Style::Sets));
        return (!are_lifts && !node.place.layout.after_gap && node.place.lead.is_none())
            .then_some((node.place.span, Problem::StackedLadders));
    }
    let is_loaded =
        has!(sets.header, Clause::Standard(_)) || above.has_exercise(&Exercise::has_load);
    let is_other_sets =
        node.block().is_some_and(|it| it.header.style == Style::Sets && !it.header.is_clocked());
    let may_be_one =
        sets.header.style == Style::Sets && sets.header.has_reps() && !is_loaded && !is_other_sets;
    let lift = sets.body.first()?.steps().first()?.exercise().filter(|_| may_be_one)?;
    // `Sweet spot 3x12` above a ride.
    if !lift.description.is_known()
        && node.has_exercise(&|it| {
            it.timer().is_some() && (it.description.is_endurance() || it.names_only_an_effort())
        })
        && node.place.lead.is_none()
    {
        return Some((above.place.span, Problem::Summary));
    }
    let is_apart = node.place.lead.is_some()
        || (node.place.layout.after_gap && node.block().is_some_and(|it| it.body.len() > 1));
    (!is_apart
        && node.has_exercise(&|it| {
            it.description.family() == lift.description.family() || it.name.is_empty()
        }))
    .then_some((above.place.span, Problem::Summary))
}

/// Whether `node` is really inside `parent`.
fn in_block(node: &Node, previous: Option<&Node>, parent: Option<&Block>) -> Doubt {
    let (place, own) = (node.place, node.block().map(|block| &block.header));
    let Block { header, reach, .. } = parent?;
    let is_doubtful = match (place.lead, own) {
        (Some(Lead::Round), _) => header.repeats(),
        (Some(Lead::BuyIn), _) => *reach != Reach::Lasting && header.repeats(),
        (_, Some(own)) if *reach == Reach::Lasting => {
            let is_tied = place.is_introduced()
                || previous.is_none()
                || matches!(header.goal(), Some(Goal::Reps | Goal::Tabata));
            let has_own_clock =
                own.is_clocked() && !own.lacks_amrap_time() && !own.is_endless_emom();
            !is_tied && (has_own_clock || (own.goal().is_some() && place.layout.after_gap))
        }
        // Under a count, a ladder may give the reps of each round. One clock may sum up another.
        (_, Some(own)) if *reach == Reach::Paragraph => {
            (own.scheme().is_some() && header.count().is_some())
                || (own.is_clocked() && header.is_clocked())
        }
        _ => false,
    };
    is_doubtful.then_some((place.span, Problem::Scope))
}
