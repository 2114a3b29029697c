//! Headers and steps that the rules read one way, but that coaches often mean another.

use core::iter;

use super::tree::{Block, Node, NodeKind, Reach};
use crate::english::atoms::Page;
use crate::english::clauses::{
    Clause, Exercise, Field, Header, SHORTEST_BARE_DISTANCE, StepClause, Style, Timing, has,
};
use crate::english::problem::Problem;
use crate::english::rows::Bullet;
use crate::lex::kind::Kind;
use crate::lex::span::{Span, Spanned};
use crate::program::{Millis, Value};

/// Up to this, a clock above rounds is as likely for each of them as for all.
const LONGEST_ROUND: Millis = Millis::from_secs(5 * 60);

/// More sets than this are rare, so the first number of `15x3` is as likely reps.
const MOST_USUAL_SETS: u32 = 10;
/// A Tabata of fewer intervals than this is hardly one.
const FEWEST_TABATA_ROUNDS: u32 = 4;

pub type Doubt = Option<(Span, Problem)>;

/// What is doubtful in the header of `block`. With `follows_work`, steps come before it.
pub fn of_header(page: &Page<'_>, node: &Node, block: &Block, follows_work: bool) -> Doubt {
    let Block { header, reach, .. } = block;
    let is_indented = *reach == Reach::Indented;
    let is_a_lone_limit =
        has!(header, Clause::Total(_)) || (!is_indented && header.limit().is_some());
    let is_a_rest_for_all = |it: &Spanned<Clause>| {
        let words = page.read(it.span);
        it.value.is_a_rest()
            && words
                .taken()
                .last()
                .into_iter()
                .chain(words.rest())
                .any(|it| words.written_as(it).eq_ignore_ascii_case("all"))
    };
    let problem = if header.is_endless_emom() && follows_work && !is_indented && !header.has_reps()
    {
        Problem::EndlessIntervals
    } else if block.body.is_empty()
        && has!(header, Clause::WorkAndRest(..))
        && follows_work
        && page.read(node.place.span).wholly(|it| it.bracketed()).is_some()
    {
        Problem::Restated
    } else if follows_work && header.clauses.iter().any(is_a_rest_for_all) {
        Problem::RestForLastSets
    } else if !header.is_unmistakable() && is_a_lone_limit {
        Problem::BareTime
    } else if may_have_clock_for_each_round(page, block) {
        Problem::ClockForEachRound
    } else if !header.is_compact() && may_be_distances(node, header) {
        Problem::NoUnit
    } else {
        of_english(page, header).filter(|_| !header.is_compact())?
    };
    Some((node.place.span, problem))
}

/// What a compact header would say for certain, and an English one does not.
fn of_english(page: &Page<'_>, header: &Header) -> Option<Problem> {
    let is_after_load = |span: Span| page.read(span).previous() == Kind::X;
    let sets = header.clauses.iter().find_map(|it| match it.value {
        Clause::Sets(sets) if header.style == Style::Sets => Some((sets, is_after_load(it.span))),
        _ => None,
    });
    let reps = header.find(|it| {
        if let Clause::Each(Field::Reps(Value::Exactly(reps))) = *it { Some(reps) } else { None }
    });
    let is_between_reps = |it: &Spanned<Clause>| {
        it.value.is_a_rest() && page.read(it.span).kinds().any(|kind| kind == Kind::Reps)
    };
    if matches!(header.scheme(), Some([1, 6..=u32::MAX] | [6..=u32::MAX, 1] | [1, 4..=u32::MAX, 1]))
    {
        Some(Problem::ShortLadder)
    } else if sets.zip(reps).is_some_and(|((sets, is_after_load), reps)| {
        is_after_load || sets > MOST_USUAL_SETS.max(reps)
    }) {
        Some(Problem::SetsOrReps)
    } else if reps > Some(1) && header.clauses.iter().any(is_between_reps) {
        Some(Problem::RestBetweenReps)
    } else if header.has_intervals() && !header.is_clocked() {
        Some(Problem::ImpliedInterval)
    } else {
        let is_short = header.count().is_some_and(|it| it < FEWEST_TABATA_ROUNDS);
        (is_short && has!(header, Clause::Tabata)).then_some(Problem::ShortTabata)
    }
}

/// `800-400-200` above `Run`.
fn may_be_distances(node: &Node, header: &Header) -> bool {
    header.scheme().is_some_and(|rungs| rungs.iter().any(|&it| it >= SHORTEST_BARE_DISTANCE))
        && node.has_exercise(&|it| it.description.is_endurance() && !it.has_work())
}

/// `On a 2:00 clock` above `4 rounds of`, on a line of its own.
fn may_have_clock_for_each_round(page: &Page<'_>, Block { header, body, reach }: &Block) -> bool {
    let inner = body.first().and_then(Node::block).filter(|_| *reach != Reach::Indented);
    let closes_with_max =
        body.last().is_some_and(|it| it.has_exercise(&|it| it.is_timed_by(Timing::RemainingTime)));
    header.count().is_none()
        && inner.is_some_and(|it| it.header.count().is_some())
        && !closes_with_max
        && header.clauses.iter().any(|it| {
            matches!(it.value, Clause::Within(length) if length <= LONGEST_ROUND)
                && page.read(it.span).kinds().any(|kind| kind == Kind::Clock)
        })
}

/// What is doubtful in one line of steps, which stands in `parent`.
pub fn of_line(page: &Page<'_>, node: &Node, parent: Option<&Block>) -> Doubt {
    let NodeKind::Steps(steps) = &node.kind else { return None };
    if node.place.layout.bullet == Bullet::Footnote
        && StepClause::only(steps).is_none_or(|it| it.timing.is_none())
    {
        return Some((node.place.span, Problem::GuessedStep));
    }
    let header = parent.filter(|it| it.reach == Reach::Paragraph).map(|it| &it.header);
    let is_among_sets = parent.is_some_and(|it| it.header.style == Style::Sets);
    let has_company = steps.len() > 1 || parent.is_some_and(|it| it.body.len() > 1);
    let problem = |exercise: &Exercise| {
        let name = page.read(exercise.name_span);
        let is_multiplied = |span| page.read(span).kinds().any(|kind| kind == Kind::X);
        let is_paced = exercise.names_only_an_effort() || exercise.description.is_on_foot();
        if ((is_among_sets && exercise.name.is_empty())
            || (is_paced && steps.len() > 1 && exercise.fields.len() > 1))
            && exercise.fields.iter().any(|it| is_multiplied(it.span))
        {
            // `4x400m, 2x800m`
            Some(Problem::Scope)
        } else if has_company && exercise.has_load() && names_a_vest(page, exercise) {
            Some(Problem::Vest)
        } else if header?.scheme().is_some()
            && exercise.fields.iter().any(|it| is_multiplied(it.span))
        {
            Some(Problem::Multiplier)
        } else {
            let closes = name.last() == Kind::Total || is_a_closing(&exercise.name);
            (closes && !exercise.is_literal && header?.repeats()).then_some(Problem::OnceOnly)
        }
    };
    let mut exercises = steps.iter().filter_map(StepClause::exercise);
    exercises.find_map(|it| Some((it.span, problem(it)?)))
}

fn names_a_vest(page: &Page<'_>, exercise: &Exercise) -> bool {
    let mut spans = iter::once(exercise.span).chain(exercise.remarks.iter().map(|it| it.span));
    !exercise.is_literal && spans.any(|span| page.read(span).places().any(|it| it.next_is("vest")))
}

fn is_a_closing(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name == "cd" || ["cool", "finisher"].iter().any(|word| name.contains(word))
}
