//! A time for each side is a timer for each side. Reps or a distance for each side count twice.

use alloc::vec::Vec;
use core::mem;

use super::tree::{Block, Margin, Node, NodeKind};
use crate::catalogue::{self, Description, Equipment};
use crate::english::atoms::{Atom, Atoms, Page};
use crate::english::claim::{Claim, Harmless, Remark};
use crate::english::clauses::{
    Clause, Detail, Exercise, Field, Header, StepClause, each_side, has,
};
use crate::lex::figures::Figure;
use crate::lex::kind::Kind;
use crate::lex::span::Span;
use crate::reading::Mistake;

/// What the header above a list says of its steps.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// It gives each step a time.
    is_timed: bool,
    /// Where it says that its time is for each side.
    sides: Option<Span>,
    /// Where it has such words that are no step's own.
    words: Option<Span>,
    /// Whether they say that the reps or the distance which it gives are for each side.
    counts_each_side: bool,
    /// Whether it has intervals of work and rest.
    has_stations: bool,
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

fn within(page: &Page<'_>, line: Span, block: &mut Block, margin: &mut Margin) -> Context {
    let header: &mut Header = &mut block.header;
    let is_timed = has!(header, Clause::Each(Field::Timer(_)));
    let sides = each_side(page.read(line));
    // The intervals of these are not for the text to double.
    let has_stations = has!(header, Clause::WorkAndRest(..) | Clause::Tabata);
    if has_stations
        && (sides.is_some()
            || block.body.iter().any(|it| each_side(page.read(it.place.span)).is_some()))
    {
        margin.doubt(line, Mistake::EachSide.into());
    }
    let gives_a_count = header.has_reps() || has!(header, Clause::Each(Field::Distance(_)));
    // `3x10 (5 each side)` breaks its reps down, and `3x5 (5 each side)` says them again.
    let breaks_down = |words: Span, it: &Remark| {
        it.claim != Claim::Harmless(Harmless::Restatement) && has_a_number_before(page, words, it)
    };
    let words = sides.filter(|&words| {
        header.remarks.iter().any(|it| it.span.overlaps(words))
            || header.clauses.iter().any(|it| it.span.overlaps(words))
    });
    let own = words.filter(|&words| {
        gives_a_count
            && !is_timed
            && !has_stations
            && !header.remarks.iter().any(|it| breaks_down(words, it))
            && meaning(page.read(line), words, &described(&block.body)) == Some(Meaning::Sides)
    });
    own.into_iter().for_each(|words| unshow(words, &mut header.remarks));
    Context {
        is_timed,
        sides: sides.filter(|_| is_timed),
        words,
        counts_each_side: own.is_some(),
        has_stations,
    }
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
    if (timer.is_none() && !is_inherited) || exercise.is_literal {
        if !context.has_stations {
            step.options_mut().iter_mut().for_each(|it| count_sides(page, it, context, margin));
        }
        return [Some(step), None];
    }
    let is_written_twice = timer.is_some_and(|it| {
        matches!(it.rest().last().and_then(Atom::figure), Some(Figure::TwoTimes(_)))
    });
    let words = each_side(page.read(exercise.span)).or(context.sides.filter(|_| is_inherited));

    match words {
        None if !is_written_twice => return [Some(step), None],
        Some(_) if step.options_mut().len() > 1 => {
            margin.doubt(step.options_mut()[0].span, Mistake::EachSide.into());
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

/// What words such as `each side` are about.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Sides,
    /// `50 lb in each hand`
    TwoWeights,
}

/// Marks `exercise` if its amount is for each side, or its load for each hand.
fn count_sides(page: &Page<'_>, exercise: &mut Exercise, context: Context, margin: &mut Margin) {
    if let Some(words) = context.words.filter(|_| context.counts_each_side && !exercise.has_work())
    {
        exercise.each_side = true;
        leave_out(page, words, exercise);
    }
    let line = page.read(exercise.span);
    let Some(words) =
        each_side(line).filter(|it| context.words.is_none_or(|own| !own.overlaps(*it)))
    else {
        return;
    };
    let is_a_sum = line.rest().iter().any(|it| matches!(it.figure(), Some(Figure::BothSides(_))))
        || exercise.remarks.iter().any(|it| has_a_number_before(page, words, it));
    match meaning(line, words, &exercise.description).filter(|_| !is_a_sum) {
        Some(Meaning::Sides) => {
            exercise.each_side = true;
            leave_out(page, words, exercise);
            if exercise.timer().is_some()
                && exercise.fields().filter(|it| it.is_work()).count() == 1
            {
                margin.doubt(exercise.span, Mistake::EachSide.into());
            }
        }
        Some(Meaning::TwoWeights) if exercise.has_load() && exercise.details.is_empty() => {
            exercise.details.push(words.holding(Detail::TwoImplements));
            leave_out(page, words, exercise);
        }
        _ => {}
    }
}

/// What `words` on `line` say of a `movement`. The plates on each side of a bar say nothing here,
/// and nor do `both legs`, `L+R=1` and `front/side raises`.
fn meaning(line: Atoms<'_>, words: Span, movement: &Description) -> Option<Meaning> {
    let mut place = line;
    place.advance(words.range().start - line.at());
    let (before, said) = (place.since(line).unpunctuated(), line.of(words));
    let figure = before.rest().last().and_then(Atom::figure);
    let is_a_weight = |it| matches!(it, Field::Load(it) if it.unit.is_a_weight());
    let follows_a_load = figure.and_then(Field::of).is_some_and(is_a_weight);
    let is_bare = !said.kinds().any(|it| matches!(it, Kind::Limb | Kind::BothSides));
    let is_in_a_hand = movement.equipment().is_some_and(|it| it.overlaps(Equipment::HandWeight));
    let is_on_one_leg = movement.family() == Some("lunge") || movement.is_kind_of("box-step-up");
    if (is_bare || said.has_one_of("hand")) && (follows_a_load || before.last() == Kind::In) {
        return Some(Meaning::TwoWeights).filter(|_| is_in_a_hand || movement.is_carried_in());
    }
    let is_in_a_name = said.peek() == Kind::Slash && figure.is_none() && place.peek_at(2).is_word();
    let mut after = place;
    after.advance(words.range().len());
    let is_one_rep =
        after.written() == "=" || said.next_is("both") && said.has_one_of("arms|legs|hands");
    let is_of_plates = follows_a_load && said.has_one_of("side") && !is_in_a_hand && !is_on_one_leg;
    let is_of_sides = !(is_in_a_name || is_one_rep || is_of_plates) && (!is_bare || is_on_one_leg);
    is_of_sides.then_some(Meaning::Sides)
}

/// Whether `remark` has a number of its own for `words`, as `(10 each leg)` does.
fn has_a_number_before(page: &Page<'_>, words: Span, remark: &Remark) -> bool {
    let (own, words) = (remark.span.range(), words.range());
    own.start < words.start
        && words.end <= own.end
        && page.read(Span::new(own.start..words.start)).kinds().any(|it| it == Kind::Number)
}

/// The first movement of `body`.
fn described(body: &[Node]) -> Description {
    match body.first().map(|it| &it.kind) {
        Some(NodeKind::Steps(steps)) => steps.iter().find_map(StepClause::exercise),
        _ => None,
    }
    .map(|it| it.description)
    .unwrap_or_default()
}

/// Takes `words` out of the name or the notes of `exercise`.
fn leave_out(page: &Page<'_>, words: Span, exercise: &mut Exercise) {
    let written = page.read(words).name();
    let written = written.trim_start_matches(['/', ' ']);
    let name = exercise.name.strip_suffix(written).or(exercise.name.strip_prefix(written));
    let name = name.map(|it| it.trim_matches([' ', '-', ',', '/'])).filter(|it| !it.is_empty());
    if let Some(name) = name.filter(|_| !exercise.is_literal && words.overlaps(exercise.name_span))
    {
        exercise.name = name.into();
        exercise.description = catalogue::describe(&exercise.name);
    }
    unshow(words, &mut exercise.remarks);
}

/// Keeps the `remarks` that are only `words` from becoming notes.
fn unshow(words: Span, remarks: &mut [Remark]) {
    let is_inside = |it: &&mut Remark| it.span.through(words) == words;
    remarks
        .iter_mut()
        .filter(is_inside)
        .for_each(|it| *it = Remark::unshown(it.span, Claim::Field));
}
