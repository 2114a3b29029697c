//! Applies one header to its body: what it hands down, its format, and then its other clauses.

use alloc::vec::Vec;

use super::format::{Format, Reps, Unused, take};
use super::loops::{Body, Builder};
use super::{inherit, loads, steps};
use crate::catalogue::{self, Loading};
use crate::program::{Goal, Loop, Millis, Repeat, Rest, Statement, Work};
use crate::syntax::claim::{Claim, Claims};
use crate::syntax::clauses::{Clause, Field, Header, Style, has};
use crate::syntax::problem::Problem;
use crate::syntax::span::{Span, Spanned};

/// Sets of more reps than this are not for a heavy lift.
const MOST_HEAVY_REPS: u32 = 10;

/// The loop that `header` makes of `body`, and the clauses that had no place in it.
///
/// `clock` is the time that an AMRAP with none of its own takes.
pub fn apply(
    header: Header,
    mut body: Body,
    line: Span,
    clock: Option<Millis>,
    claims: &mut Claims,
) -> (Loop, Vec<Spanned<Clause>>) {
    let (style, written_goal, may_be_a_lift) =
        (header.style, header.goal(), describes_sets(&header));
    let mut unused = Unused { header, claims };
    hand_down(&mut unused, style, &mut body.statements);
    let is_a_lift = may_be_a_lift && is_a_lift(&body.statements, &unused.header);
    if let Some(rest) = take!(unused, &Clause::RestAfterEach(it) => it) {
        let timer = steps::rest(rest.value, rest.span, unused.claims);
        body.statements.extend(timer.map(|it| Rest::new(it).into()));
    }

    let format = Format::of(&mut unused, clock, line);
    let has_rounds = !matches!(format, Format::Rounds { count: None, reps: Reps::None });
    let rest = take!(unused, &Clause::RestBetween(it) if has_rounds => it);
    let rest_between = rest.and_then(|it| steps::rest(it.value, it.span, unused.claims));
    let report = &mut |problem| unused.claims.report(line, problem);
    let mut builder = Builder { report, is_compact: style == Style::Compact, rest_between };
    let mut looped = builder.build(format, body);
    match (builder.rest_between, &looped.repeat) {
        (Some(_), Repeat::Once) => unused.claims.report(line, Problem::Clash),
        (rest_between, _) => looped.rest_between = rest_between,
    }

    let goal = looped.goal.or(written_goal).or(is_a_lift.then_some(Goal::Load));
    // A Tabata's score is reps too.
    let is_met = |it| Some(it) == goal || (it, goal) == (Goal::Reps, Some(Goal::Tabata));
    take!(unused, &Clause::Goal(it) if is_met(it) => ());
    looped.goal = goal;
    looped.label = take!(unused, Clause::Label(it) => it.clone()).map(|it| it.value);
    looped.cap = looped.cap.or_else(|| unused.limit());
    (looped, unused.header.clauses)
}

/// Gives the header's own amounts and loads to its steps. Those that reach none stay unused.
fn hand_down(unused: &mut Unused<'_>, style: Style, body: &mut [Statement]) {
    let claims = &mut *unused.claims;
    unused.header.clauses.retain(|clause| {
        let is_used = match clause.value {
            Clause::Each(field) => inherit::hand_down(steps::checked_field(field, clause.span, claims), body),
            Clause::RepMax(reps) => inherit::hand_down(Field::Reps(reps.into()), body),
            // On a whiteboard, a load in the header is not for the pull-ups.
            Clause::Standard(ref standard) if matches!(style, Style::English | Style::Clock) => {
                let is_alone = matches!(body, [Statement::Work(Work { movements, .. })] if movements.len() == 1);
                loads::bind(standard, body) || ((is_alone || style == Style::Clock) && standard.equipment.is_none() && inherit::hand_down(standard.field, body))
            }
            Clause::Standard(ref standard) => inherit::hand_down(standard.field, body),
            _ => false,
        };
        if is_used {
            claims.claim(clause.span, Claim::Field);
        }
        !is_used
    });
}

/// Whether `header` gives sets in English, as `5x5` and `5-3-1` do.
fn describes_sets(header: &Header) -> bool {
    let is_heavy =
        header.scheme().is_some_and(|reps| reps.iter().all(|&reps| reps <= MOST_HEAVY_REPS));
    let has_sets = header.style == Style::Sets || has!(header, Clause::Sets(_)) || is_heavy;
    has_sets && header.style != Style::Compact && !header.is_clocked()
}

/// Whether `body` is one lift or one complex, so that its sets are scored by their load.
fn is_a_lift(body: &[Statement], header: &Header) -> bool {
    let mut work = body.iter().filter(|statement| !matches!(statement, Statement::Rest(_)));
    let (Some(Statement::Work(Work { movements, .. })), None) = (work.next(), work.next()) else {
        return false;
    };
    movements.iter().all(|movement| {
        let inherited = header.scheme().filter(|_| !movement.has_own_work()).map(|reps| reps[0]);
        let Some(reps) = movement.reps.and_then(|it| it.resolve(None)).or(inherited) else {
            return false;
        };
        let takes_a_load = match catalogue::describe(&movement.name).loading() {
            Some(Loading::Unloaded) => false,
            // `Squat 3x10` is a lift, and `3x10 squats` is none.
            Some(Loading::Either) => {
                reps <= MOST_HEAVY_REPS / 2 || !movement.name.ends_with(['s', 'S'])
            }
            Some(Loading::Loaded) | None => true,
        };
        movement.distance.is_none() && (takes_a_load || movement.load.is_some())
    })
}
