//! What a header says besides its format: its goal, cap, vest and team, and its rests.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::header::Header;
use super::{scoring, steps};
use crate::english::ledger::Claim;
use crate::english::line::Numbers;
use crate::english::phrasing::Says;
use crate::english::problem::Problem;
use crate::english::tree::{Exercise, GOALS};
use crate::lex::figures::Unit;
use crate::lex::kind::Kind;
use crate::program::{
    Goal, LoadUnit, Loop, Millis, Progression, Quantity, Repeat, Statement, Team, Timer, Turns,
    validate,
};

/// Gives `looped` the step that comes `between` its rounds, unless its format has placed that.
pub fn between(header: &mut Header<'_, '_>, looped: &mut Loop, between: Option<Exercise>) {
    let is_placed = header.take(&[Says::BetweenSteps]).is_some();
    let Some(step) = between else { return };
    let span = step.span;
    looped.origin_between = header.ledger.origin_with(span, &step.timing);
    if is_placed {
        header.ledger.claim(span, Claim::Field);
    } else if looped.repeat == Repeat::Once
        || looped.has_step_between()
        || !(step.is_rest || step.has_work())
    {
        header.ledger.set_aside(span, Problem::NoRoundsToRest);
    } else if step.is_rest {
        header.ledger.claim(span, Claim::Field);
        looped.notes.extend(step.movement.note);
        looped.rest_between = Some(step.movement.timer.unwrap_or(Timer::CountUp(None)))
            .filter(|it| it.length() != Some(Millis::ZERO));
    } else {
        looped.recovery = steps::movement(header.ledger, step, false).map(Box::new);
    }
}

pub fn apply(header: &mut Header<'_, '_>, looped: &mut Loop) {
    header.take(&[Says::Kept]);
    let is_for_each = header.take(&[Says::EachForTime]).is_some();
    if let Some(clause) = header
        .clauses
        .find(GOALS)
        .filter(|_| looped.goal != Some(Goal::Tabata) || header.clauses.has(Says::ForQuality))
    {
        looped.goal = Some(match clause.says {
            Says::ForTime => Goal::Time,
            Says::ForReps => Goal::Reps,
            Says::ForQuality => Goal::Quality,
            _ => Goal::Load,
        });
    }
    header.take(if looped.goal == Some(Goal::Tabata) { &[Says::ForReps] } else { GOALS });
    let builds = |it: &Statement| {
        matches!(it, Statement::Work(it)
        if it.movements.iter().any(|it| it.load.is_some()
            && it.note.as_deref().is_some_and(|it| it.to_ascii_lowercase().contains("build"))))
    };
    if matches!(looped.repeat, Repeat::Intervals { .. })
        && looped.growth.is_none()
        && looped.body.iter().all(builds)
        && !header.is_compact
    {
        looped.goal.get_or_insert(Goal::Load);
    }
    if looped.goal == Some(Goal::Load) {
        header.take(&[Says::ForLoad, Says::Heavy]);
    }
    if looped.cap.is_none() {
        let says_each = header
            .clauses
            .find(&[Says::Cap])
            .is_some_and(|it| header.ledger.page.atoms[it.span.range().end].kind == Kind::Each);
        if says_each {
            header.doubt(Problem::ClockForEachRound);
        }
        looped.cap = header.time(&[Says::Cap]).or_else(|| header.time(&[Says::Total, Says::Clock]));
    }
    // `3 rounds in 12 minutes, cap 12:00` says one thing.
    for says in [Says::Cap, Says::Total, Says::Clock] {
        let length =
            if let Repeat::Amrap(length) = looped.repeat { Some(length) } else { looped.cap };
        if header.clauses.get(says).is_some()
            && header.clauses.get(says) == length.map(Millis::as_millis)
        {
            header.take(&[says]);
        }
    }
    later_caps(header, looped);
    let vest =
        header.take(&[Says::Vest]).and_then(|it| Numbers::of(header.ledger.page.figure(it.value)));
    if let Some(Numbers { first, unit, .. }) = vest {
        let unstated = header.ledger.page.glossary.unit.map_or(LoadUnit::Unstated, Into::into);
        looped.vest = Some(Box::new(Quantity::new(
            first,
            if let Some(Unit::Load(unit)) = unit { unit } else { unstated },
        )));
    }
    if matches!(looped.repeat, Repeat::Amrap(_)) {
        looped.continues |= header.take(&[Says::Continued]).is_some();
    }
    team(header, looped);
    let has_only_distances = looped.body.iter().all(|it| {
        matches!(it, Statement::Rest(_))
            || matches!(it, Statement::Work(it) if it.movements[0].is_a_distance())
    });
    if !header.is_compact
        && (is_for_each
            || header.is_sets && (!header.around.is_scored || has_only_distances)
            || has_only_distances && looped.has_step_between()
            || matches!(looped.repeat, Repeat::Intervals { .. }))
    {
        scoring::leave_out_rests(looped);
    }
}

fn later_caps(header: &mut Header<'_, '_>, looped: &mut Loop) {
    let listed = Vec::from_iter(core::iter::from_fn(|| header.time(&[Says::LaterCap])));
    let later = match header.time(&[Says::CapGrowth]) {
        Some(step) => Progression::Add(step),
        None if listed.is_empty() => return,
        None => Progression::Then(listed),
    };
    if validate::later_caps(&later, looped).is_err() {
        return header.doubt(Problem::Stage);
    }
    let is_a_stage = |it: &Statement| {
        matches!(it, Statement::Loop(it)
        if it.body.iter().all(|it| !matches!(it, Statement::Loop(it) if it.repeat.is_clocked())))
    };
    if matches!(later, Progression::Then(_)) && !looped.body.iter().all(is_a_stage) {
        header.doubt(Problem::Stage);
    }
    looped.later_caps = Some(Box::new(later));
    // Of those who finish every stage, and so have the same reps, the quickest wins.
    let mut last = looped.body.last_mut().filter(|_| looped.goal == Some(Goal::Reps));
    while let Some(statement) = last.take() {
        match statement {
            Statement::Loop(inner) => last = inner.body.last_mut(),
            Statement::Work(step) => step.tiebreak = true,
            Statement::Rest(_) => {}
        }
    }
}

fn team(header: &mut Header<'_, '_>, looped: &mut Loop) {
    let turns = header
        .take(&[Says::TurnsByRound, Says::TurnsByStep])
        .map(|it| if it.says == Says::TurnsByRound { Turns::Rounds } else { Turns::Steps });
    let size = header.take(&[Says::Team]).map(|it| it.value).or(looped.team.map(|it| it.size));
    let Some(size) = size.or(turns.map(|_| 2)) else { return };
    if header.take(&[Says::ForEachLine]).is_some() {
        header.doubt(Problem::RoundsEach);
    }
    let teams =
        [Team { size, turns: turns.or(looped.team.and_then(|it| it.turns)) }, Team::new(size)];
    looped.team = teams.into_iter().find(|&it| validate::team(it, looped).is_ok());
    if looped.team != Some(teams[0]) {
        header.doubt(Problem::Team);
    }
}
