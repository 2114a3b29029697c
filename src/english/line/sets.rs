//! Numbers with an `x` between them: `3x5`, `225x5`, `70% x 2 x 5`, `400m x 4`.

use alloc::vec::Vec;

use super::piece::{Mention, Piece};
use crate::catalogue::Dimension;
use crate::english::phrasing::{Reach, Says};
use crate::english::problem::Problem;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind;
use crate::lex::span::Spanned;
use crate::program::Value;

/// A bare number from here on is a weight, and no count of sets. A lighter bar is rare.
const LIGHTEST_BAR: u32 = 45;
/// Nobody does more sets of a lift.
const MOST_SETS: u32 = 20;
/// Nobody does so many reps of a lift in each set.
const TOO_MANY_REPS: u32 = 95;

/// Gives a `max` or an `AMRAP` in `piece` the sense that it has beside a movement with no amount.
pub fn open_reps(piece: &mut Piece<'_>) {
    let is_timed = piece.clauses.has_any(&[Says::Total, Says::Cap, Says::Clock])
        || piece.mentions.iter().any(|it| it.figure.least_time().is_some());
    let is_counted = piece.mentions.iter().any(|it| it.is_work() && !it.multiplies);
    let is_a_test = piece.known.is_a_barbell_lift() && piece.mentions.is_empty();
    let is_alone = piece.clauses.0.len() == 1;
    for clause in
        piece.clauses.0.iter_mut().filter(|_| piece.known.is_known() && !is_timed && !is_counted)
    {
        let words = piece.sentence.of(clause.span);
        match clause.says {
            Says::Amrap if words.rest().len() == 1 => clause.says = Says::Max,
            // `Snatch - max`, `3 attempts at a max snatch`
            Says::Max
                if is_a_test
                    && words.rest().len() == 1
                    && (is_alone && piece.name_span.precedes(clause.span)
                        || words.previous() == Kind::A) =>
            {
                (clause.says, clause.value) = (Says::Heavy, 1)
            }
            _ => {}
        }
    }
}

/// Takes the count of sets out of the amounts of `piece`, and ties its loads on with an `@`.
/// Says whether the amounts are a set or several, as a lifter writes them.
pub fn separate(piece: &mut Piece<'_>, doubts: &mut Vec<Spanned<Problem>>) -> bool {
    let mentions = &mut piece.mentions;
    let (is_a_lift, is_nameless) = (piece.known.takes_a_load(), piece.name.is_empty());
    let may_be_lifted =
        is_a_lift || is_nameless || piece.known.may_be_on_a_bar() || !piece.known.is_known();
    let has_clock =
        piece.clauses.0.iter().any(|it| it.says.reach() == Reach::Loop && it.says != Says::ForTime);
    let Some(second) = mentions.iter().position(|it| it.tie == Some(Kind::X)) else {
        // `3 x burpees` is reps, unless something else says how much to do.
        let has_more =
            mentions.iter().filter(|it| it.is_work()).count() > 1 || piece.clauses.has(Says::Max);
        let is_a_count = |it: &Mention<'_>| match it.multiplies {
            true => is_nameless || has_more || has_clock || piece.group.is_some() || !it.leads,
            // `Five 3-minute AMRAPs`
            false => piece.clauses.0.iter().any(|clause| {
                it.written.span().touches(clause.span)
                    && matches!(clause.says, Says::Total | Says::Clock | Says::Tabata)
            }),
        };
        let count =
            mentions.iter().position(|it| it.figure.least_count().is_some() && is_a_count(it));
        return count.is_some_and(|index| count_sets(piece, index));
    };
    let last = (second..mentions.len())
        .take_while(|&it| mentions[it].tie == Some(Kind::X))
        .last()
        .unwrap_or(second);
    let bare = |index: usize| mentions[index].figure.least_count();
    let is_a_weight = |index: usize, least: u32| match mentions[index].figure.first() {
        Figure::Quantity(_, Unit::Load(_)) | Figure::TwoWeights(..) => true,
        Figure::Quantity(Value::Pair { men, .. }, Unit::None) => {
            is_a_lift && men.whole() > Some(MOST_SETS)
        }
        Figure::Quantity(Value::Exactly(it), Unit::None) => {
            mentions[index].tie == Some(Kind::At)
                || it.whole().is_none()
                || (may_be_lifted && it.whole() >= Some(least))
        }
        _ => false,
    };
    let Some(first) = second.checked_sub(1) else {
        // `Burpees x10`, `Tabata x 6`, `Bench x8 x3`
        let is_reps = !is_nameless
            && !has_clock
            && !piece.clauses.has(Says::Max)
            && piece.group.is_none()
            && mentions.iter().filter(|it| it.is_work()).count() == 1;
        return !is_reps && bare(last).is_some() && count_sets(piece, last);
    };
    // `Box jumps 24" x 15`
    if last == second
        && !mentions[first].is_work()
        && !is_a_weight(first, LIGHTEST_BAR)
        && piece.known.takes(Dimension::Height)
    {
        return false;
    }
    let is_far = is_nameless
        && bare(second).is_some_and(|it| it % 25 == 0)
        && bare(first) < Some(LIGHTEST_BAR);
    let (sets, load) = match last - first {
        // `2x20kg 3 min on, 3 min off x 3`
        1 if piece.clauses.has(Says::Work) && !mentions[first].is_work() => (Some(second), None),
        1 if is_a_weight(
            first,
            if mentions[first].leads && !is_nameless {
                u32::MAX
            } else if is_a_lift {
                MOST_SETS + 1
            } else {
                LIGHTEST_BAR
            },
        ) && bare(first).is_none_or(|it| it < 400 || !is_nameless || it % 100 != 0) =>
        {
            (None, Some(first))
        }
        // `24 * 10, 9, 8` under a lift
        1 if is_nameless
            && bare(first) > Some(20)
            && bare(first) < Some(100)
            && (bare(second).is_some_and(|it| it < 20)
                || matches!(mentions[second].figure, Figure::List(_))) =>
        {
            (None, Some(first))
        }
        1 if !is_far
            && is_a_weight(
                second,
                if is_a_lift || is_nameless { TOO_MANY_REPS } else { u32::MAX },
            ) =>
        {
            (None, Some(second))
        }
        1 if bare(first).is_none_or(|it| it >= 100)
            || !mentions[first].written.span().touches(mentions[second].written.span())
                && bare(second).is_some() =>
        {
            (Some(second), None)
        }
        1 => (Some(first), None),
        _ if is_a_weight(first, LIGHTEST_BAR) => (Some(second + 1), Some(first)),
        _ if is_a_weight(second + 1, 15) => (Some(first), Some(second + 1)),
        _ => (Some(first), None),
    };
    if last == second && sets == Some(first) && !piece.known.is_endurance() {
        let span = mentions[first].written.span().through(mentions[second].written.span());
        match bare(first).zip(bare(second)) {
            Some((13.., 6..25)) if is_a_lift || is_nameless => {
                doubts.push(span.holding(Problem::SetsOrReps))
            }
            _ if is_nameless => {}
            Some((sets, reps)) if sets > 12 && reps < sets && !is_a_lift => {
                doubts.push(span.holding(Problem::SetsOrReps))
            }
            Some((sets, reps))
                if piece.known.may_be_on_a_bar()
                    && (reps >= TOO_MANY_REPS || is_a_lift && sets > 4 && reps >= LIGHTEST_BAR) =>
            {
                doubts.push(span.holding(Problem::GuessedReps))
            }
            _ => {}
        }
    }
    if let Some(load) = load {
        mentions[load].tie = Some(Kind::At);
        mentions[first].tie.get_or_insert(Kind::X);
    }
    sets.filter(|&it| mentions[it].figure.least_count().is_some())
        .is_none_or(|index| count_sets(piece, index))
}

fn count_sets(piece: &mut Piece<'_>, index: usize) -> bool {
    let Mention { figure, written, .. } = piece.mentions.remove(index);
    piece.clauses.add(Says::Times, figure.least_count().unwrap_or(1), written.span());
    true
}
