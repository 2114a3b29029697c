//! The warnings that are about a program and not its text, and so hold wherever it came from.
//!
//! A parser checks each statement as it makes it, since it then knows the line.

use alloc::vec::Vec;
use core::slice;

use super::diagnostic::Diagnostic;
use super::mistake::Mistake;
use crate::program::{
    Demand, Loop, Millis, Movement, Program, Repeat, Statement, Timer, Trigger, Work,
};

/// A shorter AMRAP or cap is most likely a mistake of unit, such as seconds given as milliseconds.
const SHORTEST_CLOCK: Millis = Millis::from_secs(5);

impl Program {
    /// Warnings about the program itself, such as steps that outlast their interval.
    ///
    /// [`parse`](crate::parse) gives these with their lines. Call this on a program that was built
    /// or loaded as data. Each message then begins with the number of its statement.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let statements = self.to_workout().statements;
        let mut found = Vec::new();
        in_body(&statements, &[], &mut found);
        let mut run = RunLength::default();
        for (position, statement) in statements.chunks(1).enumerate() {
            found.extend(run.add(statement).map(|it| about(Vec::from([position]), it)));
        }
        found
    }
}

/// Checks the `body` of the loop at the path `outer`, at every depth.
fn in_body(body: &[Statement], outer: &[usize], found: &mut Vec<Diagnostic>) {
    for (position, own) in body.iter().enumerate() {
        let path = || [outer, &[position]].concat();
        found.extend(statement(own, &body[..position]).into_iter().map(|it| about(path(), it)));
        if let Statement::Loop(looped) = own {
            in_body(&looped.body, &path(), found);
        }
    }
}

/// `mistake` in the statement at `path`, of a program that has no text.
fn about(path: Vec<usize>, mistake: Mistake) -> Diagnostic {
    Diagnostic::new(mistake, 0..0, (1, 1)).about(path)
}

/// What is doubtful in `statement` itself, which follows those `above` it in its loop.
pub fn statement(statement: &Statement, above: &[Statement]) -> Vec<Mistake> {
    let (timer, is_one_sided) = match statement {
        Statement::Loop(looped) => {
            let mut found = header(looped);
            found.extend(is_cut_off(looped, above).then_some(Mistake::NotContinued));
            return found;
        }
        Statement::Work(work) => (work.movements[0].timer, is_timed_once_for_both_sides(work)),
        Statement::Rest(rest) => (Some(rest.timer), false),
    };
    let lacks_work = matches!(timer, Some(Timer::Proportional(_))) && !ends_in_work(above);
    those_that_hold(&[(is_one_sided, Mistake::EachSide), (lacks_work, Mistake::NoWorkBefore)])
}

fn those_that_hold(checks: &[(bool, Mistake)]) -> Vec<Mistake> {
    checks.iter().filter(|(holds, _)| *holds).map(|&(_, mistake)| mistake).collect()
}

/// Whether `looped` is meant to continue an AMRAP close `above` it, and cannot.
fn is_cut_off(looped: &Loop, above: &[Statement]) -> bool {
    const CLOSE_BY: usize = 16;
    let before = above.iter().rev().take(CLOSE_BY).filter(|it| !matches!(it, Statement::Rest(_)));
    let mut amraps = before.map(|it| match it {
        Statement::Loop(other @ Loop { repeat: Repeat::Amrap(_), .. }) => Some(other),
        _ => None,
    });
    // Two AMRAPs that share no step may take turns in a loop, and each continue itself.
    let is_meant =
        |it: &Loop| !it.continues || it.body.iter().zip(&looped.body).any(|it| it.0 == it.1);
    looped.continues
        && !amraps.clone().next().flatten().is_some_and(|it| it.has_body_of(looped))
        && amraps.any(|it| it.is_some_and(is_meant))
}

/// Whether a timer in proportion that follows `statements` has work to go by.
pub fn ends_in_work(statements: &[Statement]) -> bool {
    !matches!(
        statements.last(),
        None | Some(Statement::Rest(_) | Statement::Loop(Loop { section: Some(_), .. }))
    )
}

fn is_timed_once_for_both_sides(work: &Work) -> bool {
    work.movements[0].options().any(|it| it.each_side && it.timer.is_some() && !it.has_count())
}

/// What is doubtful in the header of `looped`, given its body.
pub fn header(looped: &Loop) -> Vec<Mistake> {
    let (own, takes_turns) = match looped.repeat {
        Repeat::Amrap(length) => (Some(length), false),
        Repeat::Intervals { every, alternating, .. } => (Some(every), alternating),
        _ => (None, false),
    };
    let cap = looped.cap.filter(|_| looped.later_caps.is_none());
    let clock = own.into_iter().chain(cap).min();
    let mut turns = looped.body.chunks(if takes_turns { 1 } else { looped.body.len().max(1) });
    let is_outlasted = |clock| turns.any(|turn| end_of(turn, 0, clock).is_none());
    let is_short = matches!(looped.repeat, Repeat::Amrap(length) if length < SHORTEST_CLOCK)
        || looped.cap.is_some_and(|cap| cap < SHORTEST_CLOCK);
    those_that_hold(&[
        (is_short, Mistake::ShortClock),
        (
            !is_short
                && !looped.continues
                && (clock.is_some_and(is_outlasted)
                    || cap.is_some_and(|cap| rounds_outlast(looped, cap))),
            Mistake::Outlasts,
        ),
        (looped.growth.is_some() && !looped.uses_its_rounds(), Mistake::NoGrowth),
        (is_never_due(looped), Mistake::NeverDue),
    ])
}

/// The earliest millisecond at which `statements` end if they begin at `now`, unless `clock` must
/// cut one of them. One that is as long as the clock fills the time that remains, unless timed
/// work comes before it and it can be skipped.
fn end_of(statements: &[Statement], mut now: u64, clock: Millis) -> Option<u64> {
    let end = u64::from(clock.as_millis());
    for statement in statements {
        now = match statement {
            Statement::Loop(Loop { repeat: Repeat::Once, cap: None, body, .. }) => {
                end_of(body, now, clock)?
            }
            Statement::Rest(rest) if rest.timer.countdown().is_none() => now,
            _ if now >= end => return None,
            _ => match Demand::default().followed_by(slice::from_ref(statement)).millis() {
                length if length == end && (now == 0 || is_locked(statement)) => end,
                length => now.saturating_add(length),
            },
        };
    }
    (now <= end).then_some(now)
}

fn is_locked(statement: &Statement) -> bool {
    matches!(statement, Statement::Work(it) if matches!(it.movements[0].timer, Some(Timer::Locked(_))))
}

/// Whether `cap` must cut the timed work of all the rounds of `looped`. It may cut a closing rest.
fn rounds_outlast(looped: &Loop, cap: Millis) -> bool {
    let millis = |statements: &[Statement]| Demand::default().followed_by(statements).millis();
    let has_rounds = matches!(looped.repeat, Repeat::Rounds(2..) | Repeat::Scheme(_));
    let closing_rest = looped.body.last().filter(|it| matches!(it, Statement::Rest(_)));
    let allowed =
        u64::from(cap.as_millis()) + closing_rest.map_or(0, |it| millis(slice::from_ref(it)));
    has_rounds
        && millis(&looped.body) > 0
        && millis(&[Loop { cap: None, ..looped.clone() }.into()]) > allowed
}

/// Whether each mark of an interrupt falls on a bell, where nothing breaks in.
fn is_never_due(looped: &Loop) -> bool {
    match (looped.interrupt.as_ref().map(|it| it.trigger), &looped.repeat) {
        (Some(Trigger::Clock { first, every }), Repeat::Intervals { every: bell, .. }) => {
            [first, every].iter().all(|it| it.as_millis().is_multiple_of(bell.as_millis()))
        }
        _ => false,
    }
}

impl Loop {
    /// Whether any step takes the reps that it hands down, or has amounts of its own by round.
    pub(crate) fn uses_its_rounds(&self) -> bool {
        let is_by_round = |statement: &Statement| matches!(statement, Statement::Work(work) if work.options().any(|it| it.by_round.is_some()));
        takes_reps(&self.body) || self.body.iter().any(is_by_round)
    }
}

/// Whether any step of `body` has no work of its own, nor a nearer loop that gives it reps.
fn takes_reps(body: &[Statement]) -> bool {
    body.iter().any(|statement| match statement {
        Statement::Work(work) => work.options().any(Movement::inherits_reps),
        Statement::Loop(looped) => looped.reps_after(0).is_none() && takes_reps(&looped.body),
        Statement::Rest(_) => false,
    })
}

/// What the outermost statements so far ask of a run.
#[derive(Default)]
pub struct RunLength {
    demand: Demand,
    is_past_a_limit: bool,
}

impl RunLength {
    /// Adds `statements`, and gives a warning if they are the ones that take a run past a limit.
    pub fn add(&mut self, statements: &[Statement]) -> Option<Mistake> {
        if self.is_past_a_limit {
            return None;
        }
        self.demand = self.demand.followed_by(statements);
        let limit = match self.demand.is_too_long() {
            true => Some(Mistake::TooManyDays),
            false => self.demand.has_too_many_steps().then_some(Mistake::TooManySteps),
        };
        self.is_past_a_limit = limit.is_some();
        limit
    }
}
