//! What the riders of a workout do to its statements, and the headers that do the same.

use alloc::vec::Vec;
use core::mem;

use super::{scoring, steps};
use crate::catalogue;
use crate::english::claim::Claims;
use crate::english::clauses::{Rider, Which};
use crate::english::problem::Problem;
use crate::lex::span::Spanned;
use crate::program::{
    Interrupt, Loop, Millis, Repeat, Statement, Team, Trigger, Turns, Work, validate,
};
use crate::sort;

/// Each rider goes through all of its workout, so no more are applied.
const MOST_RIDERS: usize = 16;

/// Applies `riders` to the workout that begins at `start` among the `statements` of its section.
pub fn apply(
    mut riders: Vec<Spanned<Rider>>,
    statements: &mut Vec<Statement>,
    start: usize,
    claims: &mut Claims,
) {
    riders
        .drain(riders.len().min(MOST_RIDERS)..)
        .for_each(|it| claims.report(it.span, Problem::Condition));
    let mut own = statements.split_off(start);
    let (mut continued, mut score_lines) = (None, Vec::new());
    // Steps are marked before they are joined, and turns need their team.
    sort::by_key(&mut riders, |it| matches!(it.value, Rider::AnyOrder(_) | Rider::Turns(..)));
    for Spanned { value, span } in riders {
        let (is_applied, problem) = match value {
            Rider::Continues => {
                continued = Some(span);
                continue;
            }
            Rider::Score(line) => {
                score_lines.push(span.holding(line));
                continue;
            }
            Rider::AnyOrder(steps) => {
                (in_innermost(&mut own, &|it| any_order(&steps, it)), Problem::Condition)
            }
            Rider::Tiebreak(steps) => (tiebreak(&steps, &mut own), Problem::Condition),
            Rider::Bookends(id) => {
                (in_innermost(&mut own, &|it| has_bookends(id, it)), Problem::Condition)
            }
            Rider::Cap(cap) => (loops(&mut own).any(|it| it.cap == Some(cap)), Problem::UnreadCap),
            Rider::Team(team) => (share(team, &mut own), Problem::Team),
            Rider::OpensWith(id) => (opens_with(id, &mut own), Problem::Condition),
            Rider::Turns(turns, size) => (take_turns(turns, size, &mut own), Problem::Team),
        };
        if !is_applied {
            claims.report(span, problem);
        }
    }
    statements.append(&mut own);
    if let Some(span) = continued.filter(|_| !carry_on(statements, false)) {
        claims.report(span, Problem::Condition);
    }
    for Spanned { value, span } in score_lines {
        // A total of earlier workouts has made one statement of them.
        let start = start.min(statements.len().saturating_sub(1));
        if !scoring::apply(&value, statements, start) {
            claims.report(span, Problem::ScoreLine);
        }
    }
}

/// Calls `change` on the body of the one loop that `statements` are, and so on inwards.
fn in_innermost(
    statements: &mut Vec<Statement>,
    change: &dyn Fn(&mut Vec<Statement>) -> bool,
) -> bool {
    match &mut statements[..] {
        [Statement::Loop(only)] => in_innermost(&mut only.body, change),
        _ => change(statements),
    }
}

fn is_of(id: &str, statement: &Statement) -> bool {
    let Statement::Work(work) = statement else { return false };
    work.movements.iter().any(|it| catalogue::describe(&it.name).is_kind_of(id))
}

fn has_bookends(id: &str, body: &[Statement]) -> bool {
    matches!(body, [first, .., last] if is_of(id, first) && is_of(id, last))
}

/// Moves the first mark to 0:00 if `id` is what breaks in. Otherwise it must be the first step.
fn opens_with(id: &str, statements: &mut [Statement]) -> bool {
    let Some(Statement::Loop(looped)) = statements.first_mut() else {
        return statements.first().is_some_and(|it| is_of(id, it));
    };
    match looped.interrupt.as_deref_mut() {
        Some(Interrupt { trigger: Trigger::Clock { first, .. }, steps })
            if is_of(id, &steps[0]) =>
        {
            *first = Millis::ZERO;
            true
        }
        _ => opens_with(id, &mut looped.body),
    }
}

/// Joins some of `body` into one step. Those that cannot be joined stay in the order written,
/// which is one of the orders allowed.
pub fn any_order(steps: &Which, body: &mut Vec<Statement>) -> bool {
    let name = |it: Option<&Statement>| match it {
        Some(Statement::Work(work)) => catalogue::id(&work.movements[0].name),
        _ => None,
    };
    let has_bookends =
        body.len() > 3 && name(body.first()).is_some_and(|it| Some(it) == name(body.last()));
    let range = match steps {
        Which::Every => 0..body.len(),
        Which::All if !has_bookends => 0..body.len(),
        Which::All | Which::Middle => 1..body.len().saturating_sub(1),
        Which::Named(ids) => {
            let is_named = |it: &Statement| ids.iter().any(|id| is_of(id, it));
            let range = body.iter().position(is_named).zip(body.iter().rposition(is_named));
            let all_exist = ids.iter().all(|id| body.iter().any(|it| is_of(id, it)));
            match range
                .filter(|&(first, last)| all_exist && body[first..=last].iter().all(is_named))
            {
                Some((first, last)) => first..last + 1,
                None => return false,
            }
        }
    };
    if range.is_empty() {
        return false;
    }
    let mut joined: Vec<Statement> = body.drain(range.clone()).collect();
    if let Some(work) = steps::join(&mut joined) {
        work.any_order = work.movements.len() > 1;
    }
    body.splice(range.start..range.start, joined);
    true
}

/// Marks the steps of a movement, or else the last step.
pub fn tiebreak(steps: &Which, statements: &mut [Statement]) -> bool {
    let mut is_marked = false;
    for statement in statements.iter_mut().rev() {
        let is_it = match steps {
            Which::Named(ids) => is_of(ids[0], statement),
            _ if is_marked => break,
            _ => true,
        };
        is_marked |= match statement {
            Statement::Work(Work { tiebreak, .. }) => {
                *tiebreak |= is_it;
                is_it
            }
            Statement::Loop(looped) => tiebreak(steps, &mut looped.body),
            Statement::Rest(_) => false,
        };
    }
    is_marked
}

/// Gives `team` to each loop of a workout, or to a sequence of all its steps.
fn share(team: Team, statements: &mut Vec<Statement>) -> bool {
    if statements.iter().any(|it| matches!(it, Statement::Loop(it) if it.section.is_some())) {
        return false;
    } else if statements.iter().any(|it| matches!(it, Statement::Work(_))) {
        *statements = Vec::from([Loop::new(Repeat::Once, mem::take(statements)).into()]);
    }
    loops(statements).map(|looped| give(team, looped)).filter(|fits| !fits).count() == 0
}

fn take_turns(turns: Turns, otherwise: Option<u32>, statements: &mut Vec<Statement>) -> bool {
    let size = team_in(statements).map(|team| team.size).or(otherwise);
    size.is_some_and(|size| share(Team::new(size).with_turns(turns), statements))
}

fn team_in(statements: &mut [Statement]) -> Option<Team> {
    loops(statements).find_map(|it| it.team.or_else(|| team_in(&mut it.body)))
}

fn loops(statements: &mut [Statement]) -> impl Iterator<Item = &mut Loop> {
    statements
        .iter_mut()
        .filter_map(|it| if let Statement::Loop(it) = it { Some(it) } else { None })
}

/// Gives `team` to `looped`, and any turns to the one loop in it that can have them. Says whether
/// there was such a loop.
pub fn give(team: Team, looped: &mut Loop) -> bool {
    let is_repeated_amrap = team.turns.is_some()
        && matches!(&looped.body[..], [Statement::Loop(it)] if matches!(it.repeat, Repeat::Amrap(_)));
    if validate::team(team, looped).is_ok() && !is_repeated_amrap {
        looped.team = Some(team);
        return true;
    }
    looped.team = Some(Team::new(team.size));
    let mut loops = loops(&mut looped.body);
    let (Some(only), None) = (loops.next(), loops.next()) else { return false };
    give(team, only)
}

/// Lets the AMRAPs that end `statements` continue, and says whether any has one before it.
fn carry_on(statements: &mut [Statement], is_repeated: bool) -> bool {
    let mut loops = statements.iter_mut().rev().filter(|it| !matches!(it, Statement::Rest(_)));
    let Some(Statement::Loop(last)) = loops.next() else { return false };
    if !matches!(last.repeat, Repeat::Amrap(_)) {
        return carry_on(&mut last.body, is_repeated || last.repeat != Repeat::Once);
    }
    let (mut later, mut is_applied) = (last, is_repeated);
    later.continues |= is_repeated;
    while let Some(Statement::Loop(earlier)) = loops.next()
        && matches!(earlier.repeat, Repeat::Amrap(_))
        && (is_repeated || earlier.has_body_of(later))
    {
        (later.continues, is_applied) = (true, true);
        earlier.continues |= is_repeated;
        later = earlier;
    }
    is_applied
}
