//! Says whether prose may change the workout. If it may, keeping it as a note needs a warning.

use super::asides::has_a_typo;
pub use super::asides::is_a_clause;
use super::signs;
use crate::english::page::{Atoms, Page};
use crate::english::phrasing::{CLAUSES, Says, pattern};
use crate::english::problem::Problem;
use crate::lex::figures::{Figure, Unit};
use crate::lex::kind::Kind::*;

/// A sentence of more words than this describes a workout, and rarely prescribes one.
const LONGEST_ORDER: usize = 14;

/// What is doubtful in the prose `words`. It may have announced its `kind`, or stand under one.
pub fn doubt(page: &Page<'_>, words: Atoms<'_>, kind: Option<Says>) -> Option<Problem> {
    let length = words.kinds().filter(|it| it.is_word()).count();
    let is_hedged = words
        .has_like(pattern!("should|goal|try|about|target|today|stimulus|ideally|athletes"))
        || words.has_like(pattern!("next week|time"))
        || words.opens_like(pattern!("i|you|dont|keep")) && length > 5;
    let sets_a_rule =
        || words.has(Rule) || words.has(Then) || words.has(Every) || words.has_like(pattern!("if"));
    match kind {
        _ if offers_a_choice(words) => Some(Problem::Alternative),
        None if opens_a_list(words) => Some(Problem::UnreadHeader),
        Some(Says::Scaling) => words.has(Team).then_some(Problem::Team),
        Some(Says::Optional) => None,
        Some(Says::Detail) if words.figures().all(|it| it.is_bare() || *it == Figure::Date) => {
            doubt_of_a_title(words)
        }
        Some(Says::Aim) => (length < 10 && sets_a_rule())
            .then_some(Problem::Condition)
            .or_else(|| words.has_like(pattern!("cap of|is? <Cap>")).then_some(Problem::UnreadCap)),
        _ if words.opens_like(pattern!("every_time")) && words.has(Number) => {
            Some(Problem::Interruption)
        }
        _ if length > LONGEST_ORDER || is_hedged || (kind == Some(Says::Advice) && length > 3) => {
            order(words)
        }
        _ => hint(page, words)
            .filter(|&it| it == Problem::Team)
            .or_else(|| order(words))
            .or_else(|| hint(page, words)),
    }
}

/// The problem of any phrasing in `words` that sets a cap, a rest, a clock or a penalty.
fn order(words: Atoms<'_>) -> Option<Problem> {
    words.places().find_map(|mut place| {
        let is_about_it = matches!(place.previous(), The | Talk)
            || place.taken().iter().rev().take(3).any(|it| it.kind == Condition);
        let clauses = CLAUSES.take(&mut place).filter(|_| !is_about_it || words.has(Cap))?;
        Some(match clauses.0.iter().find(|it| it.value > 0 || it.says == Says::Penalty)?.says {
            Says::Cap => Problem::UnreadCap,
            Says::Rest | Says::Rests | Says::Off => Problem::UnreadRest,
            Says::Every => Problem::UnreadHeader,
            Says::Penalty => Problem::Interruption,
            _ => return None,
        })
    })
}

/// The problem of any keyword or amount in a few `words`.
fn hint(page: &Page<'_>, words: Atoms<'_>) -> Option<Problem> {
    let figures = || {
        words.figures().filter(|it| {
            !matches!(it, Figure::Date | Figure::Ordinal(_)) && !signs::is_a_result(it)
        })
    };
    let (has_figure, has) = (figures().next().is_some(), |kind| words.has(kind));
    let is_a_load = |it: &Figure| {
        matches!(it.first(), Figure::Quantity(_, Unit::Load(unit)) if unit.is_a_weight())
            || matches!(it, Figure::TwoWeights(..))
    };
    let is_a_measure =
        |it: &Figure| !it.is_bare() && !matches!(it.first(), Figure::Quantity(_, Unit::Load(_)));
    let has_a_rest = has(Rest) && !words.has_like(pattern!("rest as_needed|of"));
    let is_a_cue =
        words.opens_like(pattern!("keep|start|build|increase|add|try|go")) && !words.has(Rule);
    Some(match () {
        _ if words.opens_like(pattern!("<Aside>? ~you"))
            && words.peek() != Number
            && !has_figure
            && !has(Rule)
            && !has(Cap) =>
        {
            return None;
        }
        _ if has_a_typo(words) && words.rest().len() <= 6 && has_figure => Problem::Misspelt,
        _ if has(Team) && (has_figure || has(Rule) || has(Every)) => Problem::Team,
        _ if has(Cap) => Problem::UnreadCap,
        _ if has_a_rest => Problem::UnreadRest,
        _ if has(Ellipsis) && words.rest().len() < 3
            || words.has_like(pattern!("repeat|continue|pattern|again")) =>
        {
            Problem::Pattern
        }
        _ if has(Rule) || (has(Condition) && words.has_like(pattern!("stop|complete|time"))) => {
            Problem::Condition
        }
        _ if has(Amrap) || has(Emom) || has(Tabata) || has(Rft) || has(ForTime) => {
            Problem::UnreadHeader
        }
        _ if figures().any(is_a_load) => Problem::UnreadLoad,
        _ if is_a_cue && !words.has_like(pattern!("add|with <Aside>")) => return None,
        _ if has_figure && (has(Rounds) || has(Sets) || has(Times) || has(Every)) => {
            Problem::UnreadHeader
        }
        _ if figures().any(is_a_measure)
            || (has_figure && page.movements(words).next().is_some()) =>
        {
            Problem::Prose
        }
        _ => return None,
    })
}

/// Whether `words` go on from a movement as talk does: `Row like you mean it`, `Push the floor`.
pub fn is_chatty(mut words: Atoms<'_>) -> bool {
    let name =
        words.take_until(|it| matches!(it.peek(), Open | Comma | Dash | Colon | Dot | Comment));
    name.has(Talk) || name.opens_like(pattern!("% to? the "))
}

fn offers_a_choice(words: Atoms<'_>) -> bool {
    words.opens_like(pattern!("keep|pick <One> of|from"))
}

/// Whether `words` may count the rounds of the lines below in unknown words: `4 laps:`.
fn opens_a_list(words: Atoms<'_>) -> bool {
    words.last() == Colon && words.figure().and_then(Figure::count).is_some_and(|it| it <= 12)
}

/// What is doubtful in the `words` of a title or a heading.
pub fn doubt_of_a_title(words: Atoms<'_>) -> Option<Problem> {
    let has_figure = words.figures().any(|it| !matches!(it, Figure::Date | Figure::Ordinal(_)));
    let has_keyword =
        words.kinds().any(|it| it.shapes_a_run() || matches!(it, Rounds | Sets | Every));
    let is_a_typo = has_figure && has_a_typo(words);
    let sets_a_rule = words.last() == Colon
        && (words.has(Cap)
            || words.has(Every)
            || words.has(Condition)
            || words.has_like(pattern!("every_time")));
    is_a_typo
        .then_some(Problem::Misspelt)
        .or(offers_a_choice(words).then_some(Problem::Alternative))
        .or((has_figure && has_keyword
            || words.is_like(pattern!("% rounds :?"))
            || opens_a_list(words))
        .then_some(Problem::HeadingAsHeader))
        .or(sets_a_rule.then_some(if words.has(Cap) {
            Problem::UnreadCap
        } else {
            Problem::Condition
        }))
}

/// What is doubtful in the `words` of a line that says how to score.
pub fn doubt_of_a_score(words: Atoms<'_>) -> Option<Problem> {
    let is_a_result = words.is_like(pattern!("score <Aside>|,|+|reps|rounds|rx*"));
    let has_measure = words.figures().any(|it| !it.is_bare());
    (!is_a_result && (has_measure || words.has_like(pattern!("penalty|subtract"))))
        .then_some(Problem::Condition)
}
