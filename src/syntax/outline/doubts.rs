//! Layouts that the rules read one way, but that coaches often mean another. Each gets a warning.

use core::iter;

use super::tree::{Block, Heading, Lead, Margin, Node, NodeKind, Reach, Section};
use crate::program::{Goal, LoadUnit, Millis};
use crate::syntax::atoms::Page;
use crate::syntax::clauses::{Clause, Exercise, Field, Header, Step, Style, has};
use crate::syntax::kind::Kind;
use crate::syntax::problem::Problem;
use crate::syntax::span::Span;
use crate::syntax::tokens::Bullet;

/// Up to this, a clock above rounds is as likely for each of them as for all.
const LONGEST_ROUND: Millis = Millis::from_secs(5 * 60);
/// Up to this, the max effort that closes an AMRAP lasts until its end.
const LONGEST_ONE_ROUND_AMRAP: Millis = Millis::from_secs(6 * 60);

type Doubt = Option<(Span, Problem)>;

pub fn in_section(page: &Page<'_>, section: &Section, margin: &mut Margin) {
    let mut nodes = section.pieces.iter().flat_map(|piece| &piece.nodes);
    if let (Some(heading), Some(first)) = (section.heading, nodes.clone().next())
        && let Heading::Section(Some(_)) = heading.value
        && first.block().is_some_and(|it| it.header.style == Style::Sets)
        && first.has_exercise(&|it| it.description.is_endurance() || it.name.is_empty())
    {
        margin.doubt(heading.span, Problem::PlannedTime);
    }
    in_list(page, &mut nodes, None, margin);
}

/// The doubts about the first node of `section`, which follows the last of the one `before`.
pub fn between_sections(before: &Section, section: &Section, margin: &mut Margin) {
    let above = before.pieces.last().and_then(|piece| piece.nodes.last()).and_then(Node::block);
    let first = section.pieces.first().and_then(|piece| piece.nodes.first());
    // `Core` in the middle of a list may be no heading.
    if let (Some(above), Some(first), Some(heading)) = (above, first, section.heading)
        && matches!(above.reach, Reach::Paragraph | Reach::Lasting)
        && !first.place.layout.after_gap
        && first
            .block()
            .is_none_or(|it| it.header.style == Style::Sets && heading.value == Heading::Part)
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
    while let Some(node) = nodes.next() {
        let below = nodes.peek().copied().filter(|it| !it.is_modifier());
        let neighbours = previous.map(|above| Neighbours { above, node, below });
        let doubts = match &node.kind {
            NodeKind::Modifier(_) => [
                earlier.zip(previous).and_then(|loops| rest_for_several(node, loops)),
                None,
                None,
                None,
            ],
            _ => [
                neighbours.and_then(|it| after_paragraph(it).or_else(|| after_line(page, it))),
                previous.and_then(|above| summary(above, node)),
                in_block(node, previous, parent),
                match node.block() {
                    Some(block) => of_header(page, node, block, previous.is_some()),
                    None => of_line(page, node),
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

fn is_a_rest(modifier: &Node) -> bool {
    matches!(&modifier.kind, NodeKind::Modifier(it) if matches!(it.value, Clause::RestBetween(_) | Clause::RestAfterEach(_)))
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
            (node.is_rest() && place.lead.is_none() && !is_before_then && !place.layout.after_gap)
                .then_some(Problem::RestAfterSets)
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
            let needs_reps = header.gives_work() && node.steps().iter().any(Step::is_bare);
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

/// Whether two ladders have as many rungs as each other.
fn is_stacked(above: &Header, below: &Header) -> bool {
    let rungs =
        |header: &Header| header.scheme().filter(|_| !header.is_compact()).map(<[u32]>::len);
    rungs(above).is_some() && rungs(above) == rungs(below)
}

/// `Front squat 4x2` above `Every 2:00 x 4`, `2 front squats`.
fn summary(above: &Node, node: &Node) -> Doubt {
    let sets = above.block().filter(|it| it.reach == Reach::Inline && !it.header.is_compact())?;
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
    let family = |it: &Exercise| it.description.entry.and_then(|entry| entry.id.rsplit('-').next());
    let is_loaded =
        has!(sets.header, Clause::Standard(_)) || above.has_exercise(&Exercise::has_load);
    let is_other_sets =
        node.block().is_some_and(|it| it.header.style == Style::Sets && !it.header.is_clocked());
    let may_be_one =
        sets.header.style == Style::Sets && sets.header.has_reps() && !is_loaded && !is_other_sets;
    let lift = sets.body.first()?.steps().first()?.exercise().filter(|_| may_be_one)?;
    let is_apart = node.place.lead.is_some()
        || (node.place.layout.after_gap && node.block().is_some_and(|it| it.body.len() > 1));
    (!is_apart && node.has_exercise(&|it| family(it) == family(lift) || it.name.is_empty()))
        .then_some((above.place.span, Problem::Summary))
}

/// Whether `node` is really inside `parent`.
fn in_block(node: &Node, previous: Option<&Node>, parent: Option<&Block>) -> Doubt {
    let (place, own) = (node.place, node.block().map(|block| &block.header));
    if place.lead == Some(Lead::Superset) && own.is_some() {
        return Some((place.span, Problem::Superset));
    }
    let Block { header, reach, .. } =
        parent.filter(|it| it.reach != Reach::Indented || !it.header.is_compact())?;
    let is_doubtful = match (place.lead, own) {
        (Some(Lead::Round), _) => header.repeats(),
        (Some(Lead::BuyIn), _) => *reach != Reach::Lasting && header.repeats(),
        (_, Some(own)) if *reach == Reach::Lasting => {
            let is_tied =
                place.is_introduced() || previous.is_none() || header.goal() == Some(Goal::Reps);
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

fn of_header(page: &Page<'_>, node: &Node, block: &Block, follows_work: bool) -> Doubt {
    let Block { header, body, reach } = block;
    let is_indented = *reach == Reach::Indented;
    let first = body.first().and_then(Node::block).filter(|_| !is_indented);
    let is_a_clock = |it: &Span| page.read(*it).kinds().any(|kind| kind == Kind::Clock);
    let has_short_clock = header.clauses.iter().any(|it| {
        matches!(it.value, Clause::Within(length) if length <= LONGEST_ROUND)
            && is_a_clock(&it.span)
    });
    let is_timed =
        has!(header, Clause::Each(Field::Timer(_)) | Clause::WorkAndRest(..) | Clause::Tabata);
    let problem = if header.is_endless_emom() && follows_work && !is_indented && !header.has_reps()
    {
        Problem::EndlessIntervals
    } else if !header.is_unmistakable()
        && (has!(header, Clause::Total(_)) || (!is_indented && header.limit().is_some()))
    {
        Problem::BareTime
    } else if has_short_clock
        && (header.count().is_some() || first.is_some_and(|it| it.header.count().is_some()))
    {
        Problem::ClockForEachRound
    } else if header.style == Style::English
        && header.scheme().is_some_and(|it| matches!(it, [1, 6..=u32::MAX] | [6..=u32::MAX, 1]))
    {
        Problem::ShortLadder
    } else if is_timed
        && iter::once(node).chain(body).any(|it| names_each_side(page, it.place.span))
    {
        Problem::EachSide
    } else {
        return closing_max(block);
    };
    Some((node.place.span, problem))
}

/// `Max burpees` at the end of a short clock, where there is time for one round only.
fn closing_max(block: &Block) -> Doubt {
    let header = &block.header;
    let last = block
        .body
        .iter()
        .rfind(|it| !it.is_modifier() && !it.is_rest())?
        .steps()
        .last()?
        .exercise()?;
    let is_short = header.limit().is_some_and(|it| it <= LONGEST_ONE_ROUND_AMRAP);
    let is_one_round = has!(header, Clause::Within(_)) && !header.is_amrap()
        || header.is_amrap() && (is_short || header.goal() == Some(Goal::Reps));
    let is_alone = has!(header, Clause::MostReps)
        && matches!(&block.body[..], [only] if only.steps().len() == 1);
    let is_open = last.is_max_effort() && last.timer().is_none();
    (is_open
        && is_one_round
        && !is_alone
        && block.reach != Reach::Indented
        && !(header.is_compact() && block.reach == Reach::Inline))
        .then_some((last.span, Problem::RemainingTime))
}

fn names_each_side(page: &Page<'_>, span: Span) -> bool {
    use Kind::{BothSides, Close, Each, Limb, LineEnd, Other, Slash};
    let words = page.read(span);
    let kinds = words.kinds().chain([LineEnd]);
    let is_after_name = words.kinds().any(|kind| kind == Other);
    let says_so = |pair| {
        matches!(pair, (Each | Slash, Limb) | (BothSides, _))
            || (is_after_name && matches!(pair, (Each, LineEnd | Close)))
    };
    kinds.clone().zip(kinds.skip(1)).any(says_so)
}

/// What is doubtful in one line of steps, wherever it stands.
fn of_line(page: &Page<'_>, node: &Node) -> Doubt {
    let NodeKind::Steps(steps) = &node.kind else { return None };
    let exercises = || steps.iter().filter_map(Step::exercise);

    let is_a_lift = |it: &Exercise| it.description.takes_a_load();
    let is_listed = |it: &Step| matches!(it, Step::Work { joins: false, .. });
    let has_share = |it: &Exercise| {
        it.fields().any(|it| matches!(it, Field::Load(it) if it.unit == LoadUnit::Percent))
    };
    if node.place.layout.bullet == Bullet::Footnote {
        Some((node.place.span, Problem::GuessedStep))
    } else if let Some(timed) =
        exercises().filter(|it| it.timer().is_some()).find(|it| names_each_side(page, it.span))
    {
        Some((timed.span, Problem::EachSide))
    } else {
        // `Clean pull, hang clean, jerk @ 80%`
        let (last, earlier) = steps.split_last()?;
        let is_a_complex = !earlier.is_empty()
            && is_listed(last)
            && exercises().all(is_a_lift)
            && exercises().filter(|it| it.has_load()).count() == 1;
        last.exercise()
            .filter(|it| is_a_complex && has_share(it))
            .map(|it| (it.span, Problem::SharedLoad))
    }
}
