//! Applies one header to its body: what it hands down, its format, and then its other clauses.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use super::format::{Format, Reps, Unused, take};
use super::ledger::Ledger;
use super::loops::{Body, Builder, Numbering};
use super::sets::{self, Sets};
use super::steps::Steps;
use super::{
    by_round, groups, inherit, loads, patterns, remaining, riders, scoring, standards, steps,
};
use crate::english::claim::Claim;
use crate::english::clauses::{Clause, Field, Header, Series, Standard, Style, Timing, Which, has};
use crate::english::problem::Problem;
use crate::lex::kind::Kind;
use crate::lex::span::{Span, Spanned};
use crate::program::{
    Goal, Loop, Millis, Movement, Repeat, Rest, Statement, Timer, Work, validate,
};

/// Where a header stands.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: Span,
    /// The time that an AMRAP with none of its own takes.
    pub clock: Option<Millis>,
    pub is_outermost: bool,
    /// Whether a loop around it has rounds, a clock or a goal, which its sets are then a part of.
    /// A time to post makes a workout of them too.
    pub is_in_a_workout: bool,
}

/// The loop that `header` makes of `steps`, and the clauses that had no place in it.
///
/// `layout` says how the lines of `steps` are laid out.
pub fn apply(
    header: Header,
    mut steps: Steps,
    mut layout: Body,
    position: Position,
    ledger: &mut Ledger<'_>,
) -> (Loop, Vec<Spanned<Clause>>) {
    let Position { line, clock, is_outermost, is_in_a_workout } = position;
    let (style, sets) = (header.style, Sets::of(&header, ledger.page.read(line), is_in_a_workout));
    let counts_each = ledger.page.read(line).unpunctuated().last() == Kind::Each;
    let unused = &mut Unused { page: ledger.page, header, claims: &mut ledger.claims };
    // `3 sets, cap 3:00 each`
    let is_for_each = |it: &Spanned<Clause>| {
        matches!(it.value, Clause::Cap(_))
            && unused.page.read(it.span).unpunctuated().last() == Kind::Each
    };
    if unused.header.clauses.iter().any(is_for_each) {
        unused.claims.report(line, Problem::ClockForEachRound);
    }
    let written_goal = unused.header.goal();
    let is_of_sets = sets::are_efforts(&unused.header, unused.page.read(line));
    let is_a_build = has!(unused.header, Clause::RepMax(_) | Clause::Complex);
    let recovery = place_periodic(unused, &mut steps);
    let vest =
        take!(unused, Clause::Standard(it) if standards::vest(it).is_some() => standards::vest(it));
    if reshape(unused, &mut steps.statements) {
        layout = Body::default();
    }
    let lists = hand_down(unused, style, &mut steps.statements);
    let scored = take!(unused, &Clause::Scored(it) => it).map(|it| it.value);
    let goal_of_sets =
        sets.filter(|_| recovery.is_none()).and_then(|it| it.goal(&steps.statements, scored));
    place_rests(unused, &mut steps.statements);

    // A line that has an interval of its own cannot close the others.
    steps.remaining.take_if(|_| {
        unused.header.has_intervals()
            && (layout.numbering == Numbering::All || layout.is_dashed || !layout.slots.is_empty())
    });
    if steps.remaining.is_some() {
        share_work_time(&mut unused.header, &mut steps.statements);
    }
    let (format, own_clock) = Format::with_clock(unused, clock, steps.remaining.is_some(), line);
    if let Some((step, clock)) = steps.remaining.zip(own_clock) {
        remaining::fill(step, clock, &mut steps.statements, unused.claims);
    }
    let has_rounds = !matches!(format, Format::Rounds { count: None, reps: Reps::None });
    let rest = take!(unused, &(Clause::RestBetween(it) | Clause::RestBetweenSteps(it)) if has_rounds && recovery.is_none() => it);
    let rest_between = rest.and_then(|it| steps::rest(it.value, it.span, unused.claims));
    let report = &mut |problem| unused.claims.report(line, problem);
    let (is_compact, planned) = (style == Style::Compact, clock.filter(|_| is_outermost));
    let mut builder = Builder { report, is_compact, rest_between, clock, planned, counts_each };
    let mut looped = builder.build(format, Body { statements: steps.statements, ..layout });
    match (builder.rest_between, &looped.repeat) {
        (rest, Repeat::Once) if rest.is_some() || recovery.is_some() => {
            unused.claims.report(line, Problem::Clash)
        }
        (rest_between, _) => (looped.rest_between, looped.recovery) = (rest_between, recovery),
    }
    for list in lists.iter().filter(|it| !by_round::loads_fit_in(&it.value, &mut looped)) {
        unused.claims.report(list.span, Problem::ListLength);
    }

    // The attempts at a heavy lift are one step, so a rest between them is advice.
    if looped.repeat == Repeat::Once
        && is_a_build
        && let Some(rest) = take!(unused, Clause::RestBetween(_) => ())
    {
        looped.notes.push(unused.page.read(rest.span).text());
    }
    let scored = scored.filter(|&it| {
        it == Goal::Load || (it == Goal::Time && matches!(looped.repeat, Repeat::Intervals { .. }))
    });
    let goal = looped.goal.or(written_goal).or(scored).or(goal_of_sets);
    let goal = goal.or_else(|| sets::builds(&mut looped).then_some(Goal::Load));
    // A Tabata's score is reps too.
    let is_met = |it| Some(it) == goal || (it, goal) == (Goal::Reps, Some(Goal::Tabata));
    take!(unused, &Clause::Goal(it) if is_met(it) => ());
    looped.goal = goal;
    looped.label = take!(unused, Clause::Label(it) => it.clone()).map(|it| it.value);
    looped.cap = looped.cap.or_else(|| unused.limit());
    apply_riders(unused, &mut looped, line);
    looped.scoring = take!(unused, Clause::Scoring(it) => Box::new(it.clone())).map(|it| it.value);
    if is_of_sets || (style == Style::English && matches!(looped.repeat, Repeat::Intervals { .. }))
    {
        scoring::leave_out_rests(&mut looped);
    }
    if written_goal == Some(Goal::Reps)
        && unused.page.read(line).kinds().any(|it| it == Kind::Total)
    {
        scoring::count_all_reps(&mut looped);
    }
    looped.vest = vest.and_then(|it| it.value);
    let is_plain = is_outermost
        && unused.header.clauses.len() == 1
        && looped.cap.is_none()
        && looped.vest.is_none()
        && looped.team.is_none()
        && looped.scoring.is_none()
        && looped.goal.is_none()
        && looped.repeat == Repeat::Once;
    looped.section =
        take!(unused, Clause::Section(it) if is_plain => Box::new(it.clone())).map(|it| it.value);
    (looped, mem::take(&mut unused.header.clauses))
}

/// The clauses that say how a loop is run, once it is known what loop it is.
fn apply_riders(unused: &mut Unused<'_>, looped: &mut Loop, line: Span) {
    let extends = |later: &_| validate::later_caps(later, looped).is_ok();
    let later = take!(unused, Clause::LaterCaps(it) if extends(it) => it.clone());
    looped.later_caps = later.map(|it| Box::new(it.value));
    // The caps of stages have no words of their own for the audit to warn of.
    let is_of_stages = |it: &Spanned<Clause>| {
        matches!(it.value, Clause::LaterCaps(_)) && it.span.range().is_empty()
    };
    if unused.header.clauses.iter().any(is_of_stages) {
        unused.claims.report(line, Problem::Stage);
    }
    let is_an_amrap = matches!(looped.repeat, Repeat::Amrap(_));
    looped.continues = take!(unused, Clause::Continues if is_an_amrap => ()).is_some();
    if take!(unused, Clause::Tiebreak | Clause::TimeBreaksTies => ()).is_some() {
        riders::tiebreak(&Which::All, &mut looped.body);
    }
    take!(unused, Clause::FirstMark(Millis::ZERO) => ());
    let is_compact = unused.header.is_compact();
    match take!(unused, &Clause::Team(it) => it) {
        Some(team) if is_compact && validate::team(team.value, looped).is_ok() => {
            looped.team = Some(team.value)
        }
        Some(team) if !riders::give(team.value, looped) || is_compact => {
            unused.claims.report(line, Problem::Team)
        }
        _ => {}
    }
}

/// Moves each step that is done after each round to the end, and takes out one that comes between.
fn place_periodic(unused: &mut Unused<'_>, steps: &mut Steps) -> Option<Box<Movement>> {
    let [(timing, index)] = steps.periodic[..] else { return None };
    let is_by_step = timing.value.is_by_step();
    if !(is_by_step || unused.header.repeats())
        || steps.statements.len() < 2
        || steps.remaining.is_some()
    {
        return None;
    }
    let Statement::Work(Work { movements, .. }) = &steps.statements[index] else { return None };
    let is_one_amount =
        matches!(&movements[..], [only] if only.has_own_work() && only.alternatives.is_empty());
    if !groups::has_a_place(index, timing.value, &steps.statements) {
        return None;
    }
    let is_between = is_one_amount.then_some(timing.value == Timing::BetweenRounds)?;
    unused.claims.take(timing);
    match steps.statements.remove(index) {
        Statement::Work(Work { mut movements, mut notes, .. }) if is_between => {
            steps.statements[0].notes_mut().append(&mut notes);
            movements.pop().map(Box::new)
        }
        step => {
            groups::place(step, timing.value, &mut steps.statements);
            None
        }
    }
}

/// Where a step is for the remaining time, `3:00 on / 1:00 off` is one clock for all the lines.
fn share_work_time(header: &mut Header, body: &mut Vec<Statement>) {
    let has_rounds = header.count().is_some() && !header.is_clocked() && !header.has_reps();
    let own_rest = match body.last() {
        Some(Statement::Rest(rest)) => Some(rest.timer),
        _ => header.find(|it| if let Clause::RestBetween(it) = *it { Some(it) } else { None }),
    };
    for clause in header.clauses.iter_mut().filter(|_| has_rounds) {
        if let Clause::WorkAndRest(work, rest) = clause.value
            && validate::time(rest).is_ok()
            && own_rest.is_none_or(|it| it == Timer::Countdown(rest))
        {
            clause.value = Clause::Every(work);
            // A rest that is written again is taken once.
            body.extend(own_rest.is_none().then(|| Statement::rest(rest)));
        }
    }
}

/// Applies the clauses that change the steps themselves, and says whether there are fewer now.
fn reshape(unused: &mut Unused<'_>, body: &mut Vec<Statement>) -> bool {
    let before = body.len();
    let is_alone = unused.header.clauses.len() == 1;
    let are_timed = has!(unused.header, Clause::Each(Field::Timer(_)));
    if take!(unused, Clause::AnyOrder => ()).is_some() && !are_timed {
        riders::any_order(if is_alone { &Which::Every } else { &Which::All }, body);
    }
    if has!(unused.header, Clause::Complex) {
        steps::join_complex(body);
        take!(unused, Clause::Complex => ());
    }
    let header = &mut unused.header;
    if has!(header, Clause::Continue) && (header.is_clocked() || header.limit().is_some()) {
        let ladder = header.clauses.iter_mut().find(|it| matches!(it.value, Clause::Scheme(_)));
        let goes_on = match ladder.map(|it| &mut it.value) {
            Some(ladder) => {
                patterns::growth_of(ladder).map(|it| *ladder = Clause::Growth(it)).is_some()
            }
            None => {
                has!(header, Clause::Growth(_))
                    || has!(header, Clause::Add(_))
                    || patterns::fold(body)
            }
        };
        if goes_on && !header.is_clocked() {
            header.clauses.push(Span::default().holding(Clause::Amrap));
        }
        take!(unused, Clause::Continue if goes_on => ());
    }
    body.len() != before
}

/// Gives the header's own amounts, loads and targets to its steps. Those that reach none stay
/// unused. It gives back the lists of loads, which must fit the rounds.
fn hand_down(
    unused: &mut Unused<'_>,
    style: Style,
    body: &mut [Statement],
) -> Vec<Spanned<Series>> {
    let claims = &mut *unused.claims;
    let (has_rounds, rounds) = (unused.header.repeats(), unused.header.count());
    let mut lists = Vec::new();
    unused.header.clauses.retain(|clause| {
        let is_used = match clause.value {
            Clause::Each(field) => {
                let field = steps::checked_field(field, clause.span, claims);
                inherit::hand_down(&Standard::new(field), body)
            }
            Clause::Exception { round, reps, movement } => {
                by_round::except(rounds, round, reps, movement, body)
            }
            Clause::RepMax(reps) | Clause::FirstReps(reps) => {
                inherit::hand_down(&Standard::new(Field::Reps(reps.into())), body)
            }
            Clause::Standard(ref standard) => {
                let is_used =
                    standard.rounds.is_none() && hand_down_standard(standard, style, body);
                lists.extend(
                    standard.list().filter(|_| is_used).map(|it| clause.span.holding(it.clone())),
                );
                is_used
            }
            Clause::Target(ref target) => inherit::hand_down_target(target, body),
            Clause::Add(increase) => has_rounds && patterns::increase(increase, body),
            _ => false,
        };
        if is_used {
            claims.claim(clause.span, Claim::Field);
        }
        !is_used
    });
    lists
}

fn hand_down_standard(standard: &Standard, style: Style, body: &mut [Statement]) -> bool {
    if !matches!(style, Style::English | Style::Clock) {
        return inherit::hand_down(standard, body);
    }
    // On a whiteboard, a load in the header is not for the pull-ups.
    let is_alone =
        matches!(body, [Statement::Work(Work { movements, .. })] if movements.len() == 1);
    let is_for_all = (is_alone || style == Style::Clock) && standard.equipment.is_none();
    loads::bind(standard, body) || (is_for_all && inherit::hand_down(standard, body))
}

/// Puts the rests that come within a round among the steps.
fn place_rests(unused: &mut Unused<'_>, body: &mut Vec<Statement>) {
    let is_grouped = take!(unused, Clause::Groups => ()).is_some();
    let timer = |unused: &mut Unused<'_>, rest: Option<Spanned<Timer>>| {
        rest.and_then(|it| steps::rest(it.value, it.span, unused.claims))
    };
    if is_grouped {
        *body = groups::ungrouped(mem::take(body));
    }
    let is_spread = body.len() > 1 || matches!(body[..], [Statement::Loop(_)]);
    let rest = take!(unused, &Clause::RestBetweenSteps(it) if is_spread => it)
        .or_else(|| take!(unused, &(Clause::RestBetween(it) | Clause::RestAfterEach(it)) if is_grouped => it));
    if let Some(timer) = timer(unused, rest) {
        groups::within_loops(timer, body);
        groups::between_steps(timer, body);
    }
    let rest = take!(unused, &Clause::RestAfterEach(it) => it);
    body.extend(timer(unused, rest).map(|it| Rest::new(it).into()));
}
